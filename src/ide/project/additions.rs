//! What a problem adds to the grammar that is learned from it. Learning knows of none of it.

use std::sync::Arc;

use itertools::Itertools;

use super::Project;
use super::meanings::Meanings;
use crate::corpus::{Line, LineId};
use crate::grammar::{Entry, Grammar, TypeId, WordId};
use crate::meaning::Meaning;

impl Project {
    /// Gives a learned grammar the rules and the further goals that checks may use, and its entries their meanings.
    pub(in crate::ide) fn complete(&self, grammar: &mut Arc<Grammar>) {
        let has_meanings = self.meanings.values().any(|meanings| matches!(meanings, Meanings::Assigned(_)));
        if self.lowering.rules.is_empty() && self.lowering.goals.len() <= 1 && !has_meanings {
            return;
        }
        let grammar = Arc::make_mut(grammar);
        grammar.set_rules(self.lowering.rules);
        for &goal in &self.lowering.goals {
            let goal = grammar.types_mut().copy_leaf(self.corpus.types(), goal);
            grammar.add_goal(goal);
        }
        if has_meanings {
            for &id in self.corpus.assignments() {
                self.give_meanings(grammar, id);
            }
        }
    }

    fn give_meanings(&self, grammar: &mut Grammar, id: LineId) {
        let Line::Assignment(entries) = &self.corpus[id] else { return };
        let meanings = match self.meanings.get(&id) {
            Some(Meanings::Assigned(meanings)) => &meanings[..],
            _ => &[None],
        };
        // Each word of the line has all of its types in turn.
        for (&(word, written), meaning) in entries.iter().zip(meanings.iter().cycle()) {
            for ty in self.learned_as(grammar, word, written) {
                grammar.add_meaning(Entry { word, ty }, meaning.clone());
            }
        }
    }

    /// What learning made of an assigned type. A lone `_` is whatever the word's other assignments are not.
    fn learned_as(&self, grammar: &Grammar, word: WordId, written: TypeId) -> Vec<TypeId> {
        let corpus = &self.corpus;
        let is_written = |ty, written| !corpus.is_room(written) && grammar.fits(ty, corpus.types(), written);
        let is_meant = |&ty: &TypeId| match corpus.is_room(written) {
            true => !corpus.assigned(word).iter().any(|&(other, _)| is_written(ty, other)),
            false => is_written(ty, written),
        };
        grammar.entries(word).iter().copied().filter(is_meant).collect_vec()
    }

    /// In the order of the text.
    pub fn lines_with_meanings(&self) -> Vec<LineId> {
        self.meanings.keys().copied().sorted_by_key(|&id| self.corpus.position(id)).collect()
    }

    /// The meaning that a `?` line asks for, or that a `*` line forbids.
    pub fn meaning_at_stake(&self, id: LineId) -> Option<&Meaning> {
        match self.meanings.get(&id)? {
            Meanings::Required(meaning) | Meanings::Denied(meaning) => Some(meaning),
            Meanings::Assigned(_) => None,
        }
    }

    /// Whether it is a `*` line. One with a meaning is a [`Line::Check`], as it must not steer learning from its words.
    pub fn is_starred(&self, id: LineId) -> bool {
        matches!(self.corpus[id], Line::Star(_)) || matches!(self.meanings.get(&id), Some(Meanings::Denied(_)))
    }
}
