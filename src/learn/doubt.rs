//! What the samples cannot tell about a word, and the one thing to write that would tell the most.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::outcome::Outcome;
use crate::corpus::{Corpus, LineId};
use crate::grammar::{Grammar, Node, Phrase, Replaceable, Slash, Substitution, Type, WordId};
use crate::parse::{Chart, Senses};

/// Other grammars fit about as well as the learned one, and give the word other types.
#[derive(Clone, Debug)]
pub struct Doubt<'a> {
    /// The best of them.
    pub rival: &'a Grammar,
    /// What would rule out the most of them, if anything would rule out one.
    pub remedy: Option<Remedy>,
}

#[derive(Clone, Debug)]
pub enum Remedy {
    /// Writing a plain string with one bracket and its mark.
    Bracket { line: LineId, phrase: Phrase },
    /// Assigning an atom to a word.
    Atom(WordId),
}

/// The doubt about a word, if the search met any. It compares grammars only in a small corpus.
pub fn doubt<'a>(corpus: &Corpus, outcome: &'a Outcome, word: WordId) -> Option<Doubt<'a>> {
    let (differing, agreeing): (Vec<_>, Vec<_>) =
        outcome.rivals.iter().partition(|rival| !agree_on(word, &outcome.grammar, rival));
    let rival = *differing.first()?;
    let ruled_out =
        |remedy: &Remedy, rivals: &[&Grammar]| rivals.iter().filter(|it| remedy.rules_out(corpus, it)).count();
    let scored = remedies(corpus, outcome).into_iter().map(|remedy| (ruled_out(&remedy, &differing), remedy));
    let best = scored.filter(|&(count, _)| count > 0).max_set_by_key(|&(count, _)| count);
    // Of those, the one that settles the most about other words, and then the nearest to hand.
    let remedy = best.into_iter().map(|(_, remedy)| remedy).min_by_key(|remedy| {
        let (is_near, length) = match remedy {
            Remedy::Bracket { phrase, .. } => (phrase.words().contains(&word), phrase.nodes().len()),
            Remedy::Atom(assigned) => (*assigned == word, 0),
        };
        (Reverse(ruled_out(remedy, &agreeing)), !is_near, length)
    });
    Some(Doubt { rival, remedy })
}

/// Whether the word has the same types in both, but for the names of variables.
fn agree_on(word: WordId, one: &Grammar, other: &Grammar) -> bool {
    let is_variant = |a, b| Substitution::renaming(one.types(), other.types(), Replaceable::Variables).extend(a, b);
    one.entries(word).len() == other.entries(word).len()
        && one.entries(word).iter().all(|&a| other.entries(word).iter().any(|&b| is_variant(a, b)))
}

/// What could be written that the learned grammar agrees with.
fn remedies(corpus: &Corpus, outcome: &Outcome) -> Vec<Remedy> {
    let grammar = &outcome.grammar;
    let is_open = |&word: &WordId| corpus.assigned(word).is_empty() && has_a_variable(grammar, word);
    let mut remedies = corpus.words_in_order().iter().copied().filter(is_open).map(Remedy::Atom).collect_vec();
    let mut chart = Chart::new(grammar, Senses::Exact);
    for (line, phrase) in corpus.samples().unique_by(|&(_, phrase)| phrase) {
        let words = phrase.words().collect_vec();
        if *phrase != Phrase::string(words.iter().copied()) || !chart.parse(phrase, corpus.types()) {
            continue;
        }
        let steps = chart.derivation().map_or(Vec::new(), |derivation| derivation.steps);
        for (right, step) in steps.iter().tuple_windows() {
            if let Node::Apply(slash) = step.node() {
                remedies
                    .push(Remedy::Bracket { line, phrase: bracketed(&words, &step.words, right.words.start, slash) });
            }
        }
    }
    remedies
}

/// Whether the word's one type is a variable.
fn has_a_variable(grammar: &Grammar, word: WordId) -> bool {
    matches!(grammar.entries(word), &[only] if matches!(grammar.types()[only], Type::Variable(_)))
}

/// The string with one bracket, which has its mark before the word at `cut`.
fn bracketed(words: &[WordId], within: &Range<usize>, cut: usize, slash: Slash) -> Phrase {
    let leaves = |words: &[WordId]| words.iter().map(|&word| Node::Word(word)).collect_vec();
    let mut nodes = leaves(&words[..within.start]);
    for side in [within.start..cut, cut..within.end] {
        nodes.extend(Phrase::string(words[side].iter().copied()).nodes());
    }
    nodes.push(Node::Apply(slash));
    nodes.extend(leaves(&words[within.end..]));
    if within.len() < words.len() {
        nodes.push(Node::Open((words.len() - within.len() + 1) as u32));
    }
    Phrase::new(&nodes)
}

impl Remedy {
    fn rules_out(&self, corpus: &Corpus, rival: &Grammar) -> bool {
        match self {
            Self::Bracket { phrase, .. } => !Chart::new(rival, Senses::Exact).parse(phrase, corpus.types()),
            Self::Atom(word) => !has_a_variable(rival, *word),
        }
    }
}
