//! The classes that ask for the fewest entries: to a word, or in all.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::attempt::attempt;
use super::prefer::{prefer, try_rigid};
use super::problem::{Limits, Problem, Sample, Total};
use super::refute::shrink_core;
use super::solution::{Ending, Solution};
use crate::budget::Budget;
use crate::grammar::{Grammar, WordId};
use crate::learn::class::Class;
use crate::learn::outcome::Least;

/// The words of the samples, in code point order.
fn words(problem: &Problem, samples: &[Sample]) -> Vec<WordId> {
    problem.words(samples).sorted_by_cached_key(|&word| problem.corpus.vocabulary().spelling(word)).collect()
}

fn written(problem: &Problem, word: WordId) -> usize {
    problem.corpus.assigned(word).iter().filter(|&&(ty, _)| !problem.corpus.is_room(ty)).count()
}

/// The entries that each word needs, whatever the others have.
fn needs(problem: &Problem, samples: &[Sample], words: &[WordId], budget: &mut Budget) -> FxHashMap<WordId, usize> {
    let is_member = problem.membership(samples);
    let mut demanded = |word| match budget.charge(problem.demands.cost(word)) {
        Ok(()) => problem.demands.exclusive(word, |sample| is_member[sample], None).len(),
        Err(_) => 1,
    };
    words.iter().map(|&word| (word, demanded(word).max(written(problem, word)))).collect()
}

/// The entries that each word has.
fn counts(problem: &Problem, solution: &mut Solution, words: &[WordId]) -> Vec<usize> {
    let grammar = solution.lexicon.grammar(problem.corpus, words);
    words.iter().map(|&word| grammar.entries(word).len().max(written(problem, word))).collect()
}

/// `least-valued`. The solution becomes one for the least k that is found, and the limits say that k.
/// The grammars are its rivals.
pub fn per_word(
    problem: &Problem,
    solution: &mut Solution,
    limits: &mut Limits,
    budget: &mut Budget,
) -> (Least, Vec<Grammar>) {
    let samples = solution.samples();
    let mut words = words(problem, &samples);
    words.retain(|&word| problem.corpus.assigned(word).is_empty());
    let valence = |solution: &mut Solution| counts(problem, solution, &words).into_iter().max().unwrap_or(1);
    solution.merge_entries(problem, &[], budget);
    let mut least = Least {
        bound: needs(problem, &samples, &words, budget).into_values().max().unwrap_or(1),
        found: valence(solution),
        is_first: true,
    };
    let mut is_plain = true;
    // Each k gets a few steps, then the ones still in doubt get more.
    let mut share = budget.left() / 128;
    while (least.bound < least.found || is_plain) && budget.left() > 0 {
        let (mut k, is_last_round) = (least.bound, share >= budget.left());
        while k < least.found + usize::from(is_plain) {
            match budget.within(share.max(1), |budget| attempt(problem, &Limits::valued(k), &samples, budget)) {
                Ending::Found(found) => (least.found, *solution, is_plain) = (k, *found, false),
                Ending::Impossible(_) => least.bound = k + 1,
                Ending::Unknown => k += (least.found - k) / 4,
            }
            k += 1;
        }
        if is_last_round {
            break;
        }
        (share, is_plain) =
            (if least.bound + 1 == least.found { budget.left() } else { share.max(1).saturating_mul(4) }, false);
    }
    *limits = Limits::valued(least.found);
    if budget.is_cancelled() {
        return (least, Vec::new());
    }
    let rivals = prefer(problem, solution, limits, budget);
    (Least { found: valence(solution), ..least }, rivals)
}

/// `minimal` and `minimal-lex`. The solution becomes the best that is found, and the limits those
/// that another must keep to be as good. The grammars are its rivals.
pub fn in_all(
    problem: &Problem,
    solution: &mut Solution,
    limits: &mut Limits,
    class: Class,
    budget: &mut Budget,
) -> (Least, Vec<Grammar>) {
    let samples = solution.samples();
    let words = words(problem, &samples);
    let mut search = Fewest {
        problem,
        needs: needs(problem, &samples, &words, budget),
        samples,
        words,
        solution,
        spare: usize::MAX,
    };
    try_rigid(problem, search.solution, budget);
    search.solution.merge_entries(problem, &[], budget);
    search.count_spare();
    let mut bound = budget.within(budget.left() / 4, |budget| search.disjoint_cores(budget));
    // Down from the best so far, which improves it; then up from the bound, which is the easier to prove.
    budget.within(budget.left() / 2, |budget| {
        while bound < search.spare {
            match search.ask(search.spare - 1, &FxHashMap::default(), budget) {
                Some(true) => {}
                Some(false) => bound = search.spare,
                None => break,
            }
        }
    });
    while bound < search.spare && search.ask(bound, &FxHashMap::default(), budget) == Some(false) {
        bound += 1;
    }
    let (mut fixed, mut is_first) = (FxHashMap::default(), true);
    if class == Class::MinimalLex {
        is_first = bound >= search.spare && search.fewest_for_early_words(&mut fixed, budget);
    }
    *limits = search.limits(search.spare, &fixed);
    let mut rivals = Vec::new();
    if !budget.is_cancelled() {
        // With no more entries for any word, a grammar is as good by either order.
        let of_word = search.words.iter().copied().zip(counts(problem, search.solution, &search.words)).collect();
        rivals = prefer(problem, search.solution, &Limits { of_word, ..Limits::default() }, budget);
        search.count_spare();
    }
    let found = search.solution.grammar(problem).assignments().count();
    (Least { found, bound: found - search.spare.saturating_sub(bound), is_first }, rivals)
}

struct Fewest<'a> {
    problem: &'a Problem<'a>,
    samples: Vec<Sample>,
    words: Vec<WordId>,
    needs: FxHashMap<WordId, usize>,
    solution: &'a mut Solution,
    /// How many more entries the solution has than its words need one by one.
    spare: usize,
}

impl Fewest<'_> {
    fn spare_among(&self, counts: Vec<usize>) -> usize {
        counts.into_iter().sum::<usize>().saturating_sub(self.needs.values().sum())
    }

    fn count_spare(&mut self) {
        let counts = counts(self.problem, self.solution, &self.words);
        self.spare = self.spare_among(counts);
    }

    fn offer(&mut self, mut solution: Solution, budget: &mut Budget) {
        solution.merge_entries(self.problem, &[], budget);
        let spare = self.spare_among(counts(self.problem, &mut solution, &self.words));
        if spare <= self.spare {
            (self.spare, *self.solution) = (spare, solution);
        }
    }

    fn limits(&self, spare: usize, fixed: &FxHashMap<WordId, usize>) -> Limits {
        let of_word =
            self.needs.iter().map(|(&word, &need)| (word, fixed.get(&word).copied().unwrap_or(need + spare))).collect();
        Limits { of_word, total: Some(Total { least: self.needs.clone(), spare }), ..Limits::default() }
    }

    /// Whether there is a grammar with at most this many spare entries. One that is found is kept.
    fn ask(&mut self, spare: usize, fixed: &FxHashMap<WordId, usize>, budget: &mut Budget) -> Option<bool> {
        match attempt(self.problem, &self.limits(spare, fixed), &self.samples, budget) {
            Ending::Found(found) => self.offer(*found, budget),
            Ending::Impossible(_) => return Some(false),
            Ending::Unknown => return None,
        }
        Some(true)
    }

    /// Holds every word to its need, and frees the words of each refuted set in turn. Some word of
    /// each set needs more, so the number of sets is a lower bound on the spare entries.
    fn disjoint_cores(&mut self, budget: &mut Budget) -> usize {
        let mut limits = Limits { of_word: self.needs.clone(), ..Limits::default() };
        for bound in 0..self.spare {
            match attempt(self.problem, &limits, &self.samples, budget) {
                Ending::Impossible(core) => {
                    let core = budget
                        .within(budget.left() / 4, |budget| shrink_core(self.problem, &limits, core, None, budget));
                    for word in core.into_iter().flat_map(|sample| self.problem.phrases[sample].words()) {
                        limits.of_word.remove(&word);
                    }
                }
                Ending::Found(found) => {
                    self.offer(*found, budget);
                    return bound;
                }
                Ending::Unknown => return bound,
            }
        }
        self.spare
    }

    /// Gives each word in turn as few entries as the total allows. Says whether all that was proved.
    fn fewest_for_early_words(&mut self, fixed: &mut FxHashMap<WordId, usize>, budget: &mut Budget) -> bool {
        let mut have = counts(self.problem, self.solution, &self.words);
        for (index, word) in self.words.clone().into_iter().enumerate() {
            while have[index] > self.needs[&word] {
                fixed.insert(word, have[index] - 1);
                let answer = self.ask(self.spare, fixed, budget);
                have = counts(self.problem, self.solution, &self.words);
                match answer {
                    Some(true) => {}
                    Some(false) => break,
                    None => {
                        fixed.extend(self.words.iter().copied().zip(have));
                        return false;
                    }
                }
            }
            fixed.insert(word, have[index]);
        }
        true
    }
}
