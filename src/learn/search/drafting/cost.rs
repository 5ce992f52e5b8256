//! The description length of a grammar: what it takes to write it, and then the samples with its help.
//!
//! A phrase of a type is one of the type's words, or a functor with its argument. Each such choice costs
//! less the more often it has been made, so a grammar pays for all that it allows and the samples never do.
//! Costs are in nats.

use indexmap::IndexSet;
use itertools::Itertools;

use super::draft::{Draft, Shape};
use super::extension::Extension;
use super::lesson::{Lesson, renamed};
use crate::budget::Budget;
use crate::grammar::{Grammar, Slash, WordId};
use crate::learn::search::solution::Solution;
use crate::learn::tuning::{
    ATOM_COST, BACKWARD_COST, BINDING_COST, FUNCTOR_COST, FURTHER_ENTRY_COST, LEXICAL_COST, MODIFIER_SIZE, SIZE_COST,
    STAR_COST, UNUSUAL_ARGUMENT,
};

/// What size costs in the types of a symbol that stands for so many words, with this many uses a sample.
/// Few and common words are the likelier to be functors, and many rare ones to be their arguments.
pub fn size_cost(words: usize, uses: f64) -> f64 {
    let (breadth, share) = (if words == 1 { 0.0 } else { libm::log(words as f64) }, uses / words as f64);
    SIZE_COST * (1.0 + 0.3 * breadth) / (1.0 + share * share)
}

/// The description length of a solution with its grammar, or infinity if that has too many types to weigh.
pub fn description_length(solution: &Solution, grammar: &Grammar, budget: &mut Budget) -> f64 {
    let goal = IndexSet::from([grammar.goal()]);
    // Words are numbered as the samples mention them, since their own ids depend on earlier edits.
    let words: IndexSet<WordId> = solution.analyses().flat_map(|(_, analysis)| analysis.structure.words()).collect();
    let symbol = |word| WordId::from_index(words.get_index_of(&word).expect("all words are listed"));
    let entries = words.iter().flat_map(|&word| grammar.entries(word).iter().map(move |&ty| (symbol(word), ty)));
    let Some(mut draft) = Draft::of_written(grammar.types(), &goal, &entries.collect_vec()) else {
        return f64::INFINITY;
    };
    let (mut extension, mut uses) = (Extension::default(), vec![0u32; words.len()]);
    for (_, analysis) in solution.analyses() {
        // The structure fits its annotations, so they need not be checked.
        let lesson = Lesson::new(renamed(&analysis.structure, symbol), 1, 0.0, &IndexSet::new());
        if lesson.is_readable() && extension.parse(&draft, &lesson) {
            extension.count(&mut draft);
        }
        for word in lesson.phrase.words() {
            uses[word.index()] += 1;
        }
    }
    let _ = budget.spend(extension.steps + uses.len() as u64 / 4);
    let size_costs = uses.iter().map(|&uses| size_cost(1, f64::from(uses) / solution.covered() as f64)).collect_vec();
    Scales::new(&size_costs).weigh(&draft)
}

/// Remembers logarithms, and holds a scratch table by type.
pub struct Scales<'a> {
    /// By word.
    size_costs: &'a [f64],
    /// ln n! for each n so far.
    factorials: Vec<f64>,
    tallies: Vec<Tally>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    /// The ways to make a phrase of the type, and how often any is taken.
    ways: u32,
    uses: u32,
    size: f64,
}

impl<'a> Scales<'a> {
    pub fn new(size_costs: &'a [f64]) -> Self {
        Self { size_costs, factorials: Vec::new(), tallies: Vec::new() }
    }

    pub fn weigh(&mut self, draft: &Draft) -> f64 {
        let types = self.weigh_types(draft);
        let entries = self.weigh_entries(draft);
        let free = draft.written.iter().enumerate().filter(|&(index, ty)| {
            draft.shapes[*ty as usize] == Shape::Variable && !draft.written[..index].contains(ty)
        });
        let bound = BINDING_COST * (draft.written.len() - free.count()) as f64;
        types + entries + bound + self.weigh_choices(draft) + draft.spelled + STAR_COST * draft.stars as f64
    }

    fn weigh_types(&mut self, draft: &Draft) -> f64 {
        let mut cost = 0.0;
        self.tallies.clear();
        for &shape in &draft.shapes {
            let Shape::Functor { slash, result, argument } = shape else {
                cost += ATOM_COST;
                self.tallies.push(Tally { size: 1.0, ..Tally::default() });
                continue;
            };
            let wanted = match draft.shapes[argument as usize] {
                _ if argument == result => MODIFIER_SIZE,
                Shape::Functor { .. } => UNUSUAL_ARGUMENT * self.tallies[argument as usize].size,
                _ if argument == draft.written[0] => UNUSUAL_ARGUMENT,
                _ => 1.0,
            };
            cost += FUNCTOR_COST + if slash == Slash::Backward { BACKWARD_COST } else { 0.0 };
            // Written out, a type can be exponentially long, and costs must stay finite.
            let size = (self.tallies[result as usize].size + wanted).min(1e6);
            self.tallies.push(Tally { size, ..Tally::default() });
        }
        cost
    }

    fn weigh_entries(&mut self, draft: &Draft) -> f64 {
        let (mut cost, mut previous) = (0.0, None);
        for entry in &draft.entries {
            let tally = &mut self.tallies[entry.ty as usize];
            if tally.ways == 0 {
                cost += LEXICAL_COST;
            }
            if previous.replace(entry.word) == Some(entry.word) {
                cost += FURTHER_ENTRY_COST;
            }
            (tally.ways, tally.uses) = (tally.ways + 1, tally.uses + entry.uses);
            cost += self.size_costs[entry.word.index()] * tally.size;
            cost -= self.ln_factorial(entry.uses);
        }
        cost
    }

    /// With a flat prior, n uses of m ways cost ln (n + m − 1)! − ln (m − 1)!, less ln k! for each way's k uses.
    fn weigh_choices(&mut self, draft: &Draft) -> f64 {
        let mut cost = 0.0;
        for ty in (0..draft.shapes.len()).rev() {
            let Tally { ways, uses, .. } = self.tallies[ty];
            if ways == 0 {
                continue;
            }
            cost += self.ln_factorial(uses + ways - 1) - self.ln_factorial(ways - 1);
            if let Shape::Functor { result, .. } = draft.shapes[ty] {
                let (tally, count) = (&mut self.tallies[result as usize], draft.applications[ty]);
                (tally.ways, tally.uses) = (tally.ways + 1, tally.uses + count);
                cost -= self.ln_factorial(count);
            }
        }
        cost
    }

    fn ln_factorial(&mut self, n: u32) -> f64 {
        while self.factorials.len() <= n as usize {
            self.factorials.push(libm::lgamma(self.factorials.len() as f64 + 1.0));
        }
        self.factorials[n as usize]
    }
}
