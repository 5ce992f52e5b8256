//! What a problem adds to the grammar that is learned from it. Learning knows of none of it.

use std::sync::Arc;

use super::Project;
use crate::grammar::Grammar;

impl Project {
    /// Gives a learned grammar the rules and the further goals that checks may use.
    pub(in crate::ide) fn complete(&self, grammar: &mut Arc<Grammar>) {
        if self.lowering.rules.is_empty() && self.lowering.goals.len() <= 1 {
            return;
        }
        let grammar = Arc::make_mut(grammar);
        grammar.set_rules(self.lowering.rules);
        for &goal in &self.lowering.goals {
            let goal = grammar.types_mut().copy_leaf(self.corpus.types(), goal);
            grammar.add_goal(goal);
        }
    }
}
