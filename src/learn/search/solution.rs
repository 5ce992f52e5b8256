//! The choices that a search makes, and the most general grammar that follows from them.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::problem::{Limits, Problem, Sample, Slot};
use crate::grammar::{Chart, Grammar, Node, Phrase, Senses, Slash, WordId};
use crate::learn::typing::{Tying, Typing};
use crate::learn::unifier::{Reason, Term};
use crate::learn::{Budget, Corpus};

/// A full structure for a sample, with its annotations, and the entry that each word uses.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub structure: Phrase,
    pub slots: SmallVec<[Slot; 6]>,
}

/// The entries of all words, as terms of the unifier. Each counts as a word of its own there, as in
/// Kanazawa's disambiguated alphabet.
#[derive(Clone, Debug)]
pub struct Lexicon {
    pub typing: Typing,
    symbols: FxHashMap<WordId, SmallVec<[WordId; 3]>>,
    symbol_count: usize,
}

impl Default for Lexicon {
    fn default() -> Self {
        Self { typing: Typing::new(Tying::All), symbols: FxHashMap::default(), symbol_count: 0 }
    }
}

impl AsMut<Typing> for Lexicon {
    fn as_mut(&mut self) -> &mut Typing {
        &mut self.typing
    }
}

impl Lexicon {
    /// The term of an entry, which is in use from now on.
    pub fn entry(&mut self, corpus: &Corpus, word: WordId, slot: Slot) -> Term {
        let symbols = self.symbols.entry(word).or_default();
        while symbols.len() <= slot as usize {
            symbols.push(WordId::from_index(self.symbol_count));
            self.symbol_count += 1;
        }
        let symbol = symbols[slot as usize];
        self.typing.known_entry(symbol).unwrap_or_else(|| {
            let term = match corpus.assigned(word).get(slot as usize) {
                Some(&(ty, _)) => self.typing.written(corpus, ty),
                None => self.typing.unifier.variable(),
            };
            self.typing.set_entry(symbol, term);
            term
        })
    }

    pub fn known_entry(&self, word: WordId, slot: Slot) -> Option<Term> {
        self.typing.known_entry(*self.symbols.get(&word)?.get(slot as usize)?)
    }

    /// The word's entries that are in use.
    pub fn entries(&self, word: WordId) -> impl Iterator<Item = (Slot, Term)> + '_ {
        let symbols = self.symbols.get(&word).into_iter().flatten();
        (0..).zip(symbols).filter_map(|(slot, &symbol)| Some((slot, self.typing.known_entry(symbol)?)))
    }

    /// The first slot past all that are in use.
    pub fn next_slot(&self, word: WordId) -> Slot {
        let symbols = self.symbols.get(&word).map_or(&[][..], |symbols| symbols);
        symbols.iter().rposition(|&symbol| self.typing.known_entry(symbol).is_some()).map_or(0, |last| last as Slot + 1)
    }

    /// Gives a slot that is not in use each time that it is called.
    pub fn fresh_slots(&self) -> impl FnMut(WordId) -> Slot + '_ {
        let mut next = FxHashMap::default();
        move |word| {
            let slot = next.entry(word).or_insert_with(|| self.next_slot(word));
            std::mem::replace(slot, *slot + 1)
        }
    }

    /// Adds the equations of an analysis, or none of them if they fail.
    pub fn teach(&mut self, corpus: &Corpus, analysis: &Analysis) -> bool {
        let mark = self.typing.mark();
        let terms = analysis.structure.words().zip(&analysis.slots).map(|(word, &slot)| self.entry(corpus, word, slot));
        let mut terms = terms.collect::<SmallVec<[Term; 32]>>().into_iter();
        let taught = self
            .typing
            .teach_with(corpus, &analysis.structure, Reason::GIVEN, |_, _| terms.next().expect("a slot a word"));
        taught.inspect_err(|_| self.typing.undo(mark)).is_ok()
    }

    pub fn grammar(&mut self, corpus: &Corpus, words: &[WordId]) -> Grammar {
        let symbols = &self.symbols;
        self.typing.grammar(corpus, words, |typing, word, terms| {
            terms.extend(symbols.get(&word).into_iter().flatten().filter_map(|&symbol| typing.known_entry(symbol)));
        })
    }

    /// The index of the first of the starred phrases that is generated.
    pub fn first_generated(&mut self, corpus: &Corpus, stars: &[Phrase]) -> Option<usize> {
        if stars.is_empty() {
            return None;
        }
        let with_senses = |word| std::iter::once(word).chain(corpus.vocabulary().senses(word).iter().copied());
        let words = stars.iter().flat_map(Phrase::words).flat_map(with_senses).unique().collect_vec();
        let grammar = self.grammar(corpus, &words);
        let mut chart = Chart::new(&grammar, Senses::Any);
        stars.iter().position(|star| chart.parse(star, corpus.types()))
    }

    /// What [`Lexicon::first_generated`] costs, in steps.
    pub fn cost_of_checking(&self, corpus: &Corpus, stars: &[Phrase]) -> u64 {
        let parsing: usize = stars.iter().map(|star| star.nodes().len().pow(2) + 10).sum();
        (100 + parsing + (self.typing.unifier.len() + corpus.vocabulary().len()) / 16) as u64
    }
}

/// An analysis for each sample that is covered, all of them consistent.
#[derive(Clone, Debug)]
pub struct Solution {
    analyses: Vec<Option<Analysis>>,
    covered: usize,
    pub lexicon: Lexicon,
    /// Whether its categories were told apart on the evidence of counts, and so should stay apart.
    pub is_refined: bool,
}

impl Solution {
    pub fn new(problem: &Problem) -> Self {
        Self { analyses: vec![None; problem.phrases.len()], covered: 0, lexicon: Lexicon::default(), is_refined: false }
    }

    pub fn of(problem: &Problem, analyses: Vec<(Sample, Analysis)>) -> Self {
        let mut solution = Self::new(problem);
        analyses.into_iter().for_each(|(sample, analysis)| _ = solution.add(problem, sample, analysis));
        solution
    }

    /// Covers a sample without looking at any choice, if that works: a word with a limit uses its first
    /// entry, any other gets a new one, and open structure branches to the right.
    pub fn add_plainly(&mut self, problem: &Problem, limits: &Limits, sample: Sample) -> bool {
        let phrase = problem.phrases[sample];
        let close = |&node: &Node| match node {
            Node::Open(count) => std::iter::repeat_n(Node::Apply(Slash::Forward), count as usize - 1),
            _ => std::iter::repeat_n(node, 1),
        };
        let structure = if phrase.is_full() {
            phrase.clone()
        } else {
            Phrase::new(&phrase.nodes().iter().flat_map(close).collect_vec())
        };
        let slots = self.slots_for(phrase, |_, word| problem.capacity(limits, word).map(|_| 0));
        self.add(problem, sample, Analysis { structure, slots })
    }

    /// The slot that `chosen` gives for each position and word, or else a new one.
    fn slots_for(&self, phrase: &Phrase, chosen: impl Fn(usize, WordId) -> Option<Slot>) -> SmallVec<[Slot; 6]> {
        let mut fresh = self.lexicon.fresh_slots();
        phrase
            .words()
            .enumerate()
            .map(|(position, word)| chosen(position, word).unwrap_or_else(|| fresh(word)))
            .collect()
    }

    /// The same structures, with an entry for each use of a word that has no assignments.
    pub fn unmerged(&self, problem: &Problem) -> Self {
        let mut general = Self::new(problem);
        for (sample, Analysis { structure, slots }) in self.analyses() {
            let slots = general.slots_for(structure, |position, word| {
                (!problem.corpus.assigned(word).is_empty()).then(|| slots[position])
            });
            general.add(problem, sample, Analysis { structure: structure.clone(), slots });
        }
        general
    }

    /// Covers a sample, unless the analysis does not fit those so far.
    pub fn add(&mut self, problem: &Problem, sample: Sample, analysis: Analysis) -> bool {
        let fits = self.lexicon.teach(problem.corpus, &analysis);
        if fits {
            self.covered += usize::from(self.analyses[sample].replace(analysis).is_none());
        }
        fits
    }

    /// The same choices for the samples that `keeps` lets through.
    pub fn restricted(&self, problem: &Problem, keeps: impl Fn(Sample) -> bool) -> Self {
        let mut smaller = Self { is_refined: self.is_refined, ..Self::new(problem) };
        for (sample, analysis) in self.analyses().filter(|&(sample, _)| keeps(sample)) {
            smaller.add(problem, sample, analysis.clone());
        }
        smaller
    }

    pub fn analysis(&self, sample: Sample) -> Option<&Analysis> {
        self.analyses[sample].as_ref()
    }

    pub fn covers(&self, sample: Sample) -> bool {
        self.analyses[sample].is_some()
    }

    pub fn covered(&self) -> usize {
        self.covered
    }

    pub fn analyses(&self) -> impl Iterator<Item = (Sample, &Analysis)> {
        self.analyses.iter().enumerate().filter_map(|(sample, analysis)| Some((sample, analysis.as_ref()?)))
    }

    pub fn samples(&self) -> Vec<Sample> {
        self.analyses().map(|(sample, _)| sample).collect()
    }

    pub fn grammar(&mut self, problem: &Problem) -> Grammar {
        self.lexicon.grammar(problem.corpus, &problem.corpus.words_in_order())
    }

    /// Unifies entries of a word for as long as any will, unless that generates one of `stars`.
    /// Written entries stay apart. Says whether all that could be unified were.
    pub fn merge_entries(&mut self, problem: &Problem, stars: &[Phrase], budget: &mut Budget) -> bool {
        let (corpus, lexicon) = (problem.corpus, &mut self.lexicon);
        let mut is_optimal = true;
        for word in corpus.words_in_order() {
            let assigned = corpus.assigned(word);
            let is_written = |slot: Slot| assigned.get(slot as usize).is_some_and(|&(ty, _)| !corpus.is_room(ty));
            let loose = lexicon.entries(word).filter(|&(slot, _)| !is_written(slot)).collect_vec();
            let written = (0..assigned.len() as Slot).filter(|&slot| !loose.is_empty() && is_written(slot));
            let mut kept: Vec<Term> = written.map(|slot| lexicon.entry(corpus, word, slot)).collect();
            for (_, term) in loose {
                let fitting =
                    kept.iter().filter_map(|&other| Some((lexicon.typing.unifier.trial(term, other)?, other)));
                let nearest_first = fitting.sorted_by_key(|&(bound, _)| bound).collect_vec();
                let merged = nearest_first.iter().any(|&(_, other)| {
                    let mark = lexicon.typing.mark();
                    let is_harmless = lexicon.typing.unifier.unify(term, other, Reason::GIVEN).is_ok()
                        && (stars.is_empty() || budget.spend(lexicon.cost_of_checking(corpus, stars)).is_ok())
                        && lexicon.first_generated(corpus, stars).is_none();
                    if !is_harmless {
                        lexicon.typing.undo(mark);
                    }
                    is_harmless
                });
                is_optimal &= merged || nearest_first.is_empty() || !assigned.is_empty();
                kept.extend((!merged).then_some(term));
            }
        }
        is_optimal
    }
}
