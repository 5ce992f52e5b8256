//! The grammar with the relative frequencies of its entries and rules: a probabilistic context-free grammar.

use crate::grammar::{Entry, Node, TypeId, Types};
use crate::parse::{Combination, Semiring};
use crate::weights::entries::Entries;
use crate::weights::lattice::Lattice;
use crate::weights::samples::Tree;
use crate::weights::tokens::Token;
use crate::weights::triangle::Triangle;

/// A longer phrase is weighed in pieces of this length, which bounds the time and keeps weights within an `f64`.
const PIECE: usize = 40;
/// A span keeps so many types, and none that is this much less likely than its best. More changes no measure.
const BEAM: usize = 30;
const FLOOR: f64 = 1e-3;
/// The price of each phrase in a string that is read as loose phrases, so that every string has some weight.
const LOOSE_PHRASE: f64 = 0.05;
/// What stands in for the count of a type, and of a functor, that no sample has.
const UNSEEN_TYPE: f64 = 0.5;
const UNSEEN_FUNCTOR: f64 = 0.01;

pub struct Frequencies {
    /// How often each type is that of a word or phrase, of a functor, and of a whole sample.
    nodes: Vec<f64>,
    functors: Vec<f64>,
    roots: Vec<f64>,
    /// The numbers of words and samples, and one more.
    words: f64,
    samples: f64,
}

impl Frequencies {
    pub fn learn(types: &Types, samples: &[&Tree]) -> Self {
        let [mut nodes, mut functors, mut roots] =
            [UNSEEN_TYPE, UNSEEN_FUNCTOR, 0.0].map(|count| vec![count; types.len()]);
        let mut words = 1.0;
        for sample in samples {
            roots[sample.root().ty.index()] += 1.0;
            for (index, step) in sample.steps.iter().enumerate() {
                nodes[step.ty.index()] += 1.0;
                match step.node {
                    Node::Apply(slash) => {
                        let (left, right) = sample.daughters(index);
                        functors[sample.steps[slash.orient(left, right).0].ty.index()] += 1.0;
                    }
                    _ => words += 1.0,
                }
            }
        }
        Self { nodes, functors, roots, words, samples: samples.len() as f64 + 1.0 }
    }

    /// The log of how much likelier the grammar makes these words than their plain frequencies do.
    pub fn gain(&self, types: &Types, entries: &Entries, tokens: &[Token]) -> f64 {
        tokens.chunks(PIECE).map(|piece| self.gain_of_piece(types, entries, piece)).sum()
    }

    fn gain_of_piece(&self, types: &Types, entries: &Entries, tokens: &[Token]) -> f64 {
        // By Bayes's rule, the chance of the word given the type, over its chance anywhere.
        let weighted = |(ty, chance): (TypeId, f64)| (ty, chance * self.words / self.nodes[ty.index()]);
        let lattice = Lattice::new(
            types,
            tokens.iter().map(|it| entries.chances(it).into_iter().map(weighted).collect()).collect(),
        );
        let chart = lattice.parse_string(Inside { frequencies: self, lattice: &lattice });
        let weigh = |span, counts: &[f64]| -> f64 { chart.values(span).map(|(ty, it)| it * counts[ty.index()]).sum() };
        let mut phrases = Triangle::new(tokens.len(), 0.0);
        for span in 0..chart.forest().spans().len() {
            let words = chart.forest().words(span);
            // A corpus has about twice as many nodes as words.
            phrases[(words.start, words.end)] = weigh(span, &self.nodes) / (2.0 * self.words);
        }
        // The weight of the first words as loose phrases.
        let mut loose = vec![1.0];
        for end in 1..=tokens.len() {
            loose.push(LOOSE_PHRASE * (0..end).map(|start| loose[start] * phrases[(start, end)]).sum::<f64>());
        }
        libm::log(weigh(chart.forest().root(), &self.roots) / self.samples + loose[tokens.len()] + f64::MIN_POSITIVE)
    }
}

/// The weight of all derivations together, within a beam.
struct Inside<'a> {
    frequencies: &'a Frequencies,
    lattice: &'a Lattice,
}

impl Semiring for Inside<'_> {
    type Value = f64;

    fn entry(&self, position: usize, entry: Entry) -> f64 {
        self.lattice.weight(position, entry.ty)
    }

    fn product(&self, step: &Combination, left: f64, right: f64) -> f64 {
        let (functor, _) = step.rule.slash().orient(step.left, step.right);
        left * right * self.frequencies.functors[functor.index()] / self.frequencies.nodes[step.result.index()]
    }

    fn sum(one: f64, other: f64) -> f64 {
        one + other
    }

    fn prune(&self, items: &mut Vec<(TypeId, f64)>) {
        items.sort_by_key(|&(ty, _)| ty);
        items.dedup_by(|next, kept| {
            if next.0 == kept.0 {
                kept.1 += next.1;
            }
            next.0 == kept.0
        });
        let merit = |&(ty, weight): &(TypeId, f64)| weight * self.frequencies.nodes[ty.index()];
        let least = FLOOR * items.iter().map(merit).fold(0.0, f64::max);
        items.retain(|item| merit(item) > least);
        if items.len() > BEAM {
            items.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
            items.truncate(BEAM);
        }
    }
}
