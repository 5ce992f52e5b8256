//! All that the weights are learned from: the derivations of the samples, over a table of their own.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::plain::Copies;
use crate::corpus::{Corpus, Line, LineId};
use crate::grammar::{Entry, Grammar, Node, TypeId, Types, Vocabulary, WordId};
use crate::parallel;
use crate::parse::{Chart, Derivation, Senses};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// A word without its sense, or an application.
    pub node: Node,
    pub ty: TypeId,
    pub words: Range<usize>,
}

/// A derivation by application, in post-order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    pub steps: Vec<Step>,
    /// As the grammar has them: a word keeps its sense, and a schema its generics.
    pub entries: Vec<Entry>,
}

impl Tree {
    pub fn root(&self) -> &Step {
        self.steps.last().expect("a tree has a word")
    }

    /// Each word without its sense, and the type that it has here.
    pub fn leaves(&self) -> impl Iterator<Item = (WordId, TypeId)> + '_ {
        self.steps.iter().filter_map(|step| if let Node::Word(word) = step.node { Some((word, step.ty)) } else { None })
    }

    /// The indices of the left and the right daughter of an application.
    pub fn daughters(&self, step: usize) -> (usize, usize) {
        (step - 2 * self.steps[step - 1].words.len(), step - 1)
    }
}

pub struct Samples {
    pub vocabulary: Arc<Vocabulary>,
    /// The table of every type here. Its ids follow the order of the text, and two of its types match only by id.
    pub types: Types,
    /// In the order of the text.
    pub trees: Vec<Tree>,
    /// The line of each tree.
    pub lines: Vec<LineId>,
    /// The entries of the words that have an assignment, without their senses, but for schemata.
    pub assignments: Vec<(WordId, TypeId)>,
    /// The grammar's goals, and the type of each whole sample.
    pub goals: Vec<TypeId>,
}

impl Samples {
    /// Those of `lines` that are samples which the grammar generates.
    pub fn new(grammar: &Grammar, corpus: &Corpus, lines: &[LineId]) -> Self {
        let (vocabulary, mut copies) = (corpus.vocabulary(), Copies::default());
        let mut goals = grammar.goals().iter().map(|&goal| copies.copy(grammar.types(), goal)).collect_vec();
        let (mut trees, mut derived) = (Vec::new(), Vec::new());
        for (line, derivation) in derive(grammar, corpus, lines) {
            trees.push(tree(&derivation, grammar, &mut copies));
            derived.push(line);
        }
        goals.extend(trees.iter().map(|tree| tree.root().ty));
        let assigning =
            corpus.sequence().iter().map(|&id| &corpus[id]).filter(|line| matches!(line, Line::Assignment(_)));
        let mut assignments = Vec::new();
        for word in assigning.flat_map(Line::words).unique() {
            for &ty in grammar.entries(word).iter().filter(|&&ty| !grammar.types().is_schema(ty)) {
                assignments.push((without_sense(vocabulary, word), copies.copy(grammar.types(), ty)));
            }
        }
        let goals = goals.into_iter().unique().collect();
        Self { vocabulary: vocabulary.clone(), types: copies.into_table(), trees, lines: derived, assignments, goals }
    }
}

fn derive(grammar: &Grammar, corpus: &Corpus, lines: &[LineId]) -> Vec<(LineId, Derivation)> {
    let derived = |chart: &mut Chart, &line: &LineId| {
        chart.parse(corpus.sample(line)?, corpus.types());
        Some((line, chart.derivation()?))
    };
    parallel::map_with(lines, || Chart::new(grammar, Senses::Exact), derived).into_iter().flatten().collect()
}

fn tree(derivation: &Derivation, grammar: &Grammar, copies: &mut Copies) -> Tree {
    let mut steps = Vec::with_capacity(derivation.steps.len());
    for step in &derivation.steps {
        let node = match step.node() {
            Node::Word(word) => Node::Word(without_sense(grammar.vocabulary(), word)),
            node => node,
        };
        steps.push(Step { node, ty: copies.copy(&derivation.types, step.ty), words: step.words.clone() });
    }
    copies.forget(grammar.types().len()..derivation.types.len());
    let entries = derivation.entries().map(|entry| Entry { ty: copies.copy(grammar.types(), entry.ty), ..entry });
    Tree { steps, entries: entries.collect() }
}

fn without_sense(vocabulary: &Vocabulary, word: WordId) -> WordId {
    match vocabulary.spelling(word) {
        (text, Some(_)) => vocabulary.get(text, None).unwrap_or(word),
        (_, None) => word,
    }
}
