//! Inside and outside over labelled spans, with no lexicon: every bracketing of every string has a weight.
//!
//! A phrase's label weighs each daughter by itself, so a split costs one product of rows and not one for each rule.

use super::row::{Row, add, product, scaled, total};
use crate::weights::triangle::Triangle;

/// A multiple of four. Time grows with its square.
pub const LABELS: usize = 24;
pub type Labelled = Row<LABELS>;
pub const NONE: Labelled = [0.0; LABELS];

/// For the left and the right daughter, and for each of its labels, a number for each label of its mother.
pub type Mothers = [[Labelled; LABELS]; 2];

/// The weights of one sentence, as factors.
pub struct Factors<'a> {
    /// Each word as a left and as a right daughter.
    pub words: Vec<[Labelled; 2]>,
    /// A split before each word.
    pub splits: Vec<Labelled>,
    pub mothers: &'a Mothers,
}

#[derive(Clone)]
struct Cell {
    /// The weight of the span under each label.
    inside: Labelled,
    /// Its weight as a left and as a right daughter, by its mother's label. The right one includes the split.
    daughter: [Labelled; 2],
    /// The sum over its splits, without its own factor, in units of 2 to the `splits_power`.
    splits: Labelled,
    splits_power: i32,
}

/// The chance of each part of a tree.
pub struct Chances {
    pub phrases: Triangle<Labelled>,
    /// That a span is a left or a right daughter, by its mother's label.
    pub daughters: Triangle<[Labelled; 2]>,
    pub mothers: Mothers,
}

/// A split that is this many powers of two below the best one adds nothing worth its time.
const NEGLIGIBLE_POWER: i32 = -24;

/// A span this unlikely hands nothing on, which saves most of the outside pass. At 0.02, two phrases in 100 are lost.
const NEGLIGIBLE_CHANCE: f32 = 5e-4;

fn two_to(power: i32) -> f32 {
    f32::from_bits(((127 + power) as u32) << 23)
}

/// Scales a row to a total between 1 and 2, and gives the power of two that was taken out.
#[inline(never)] // Inlined, it is compiled without vector instructions.
fn normalize(row: &mut Labelled) -> i32 {
    let power = ((total(row).to_bits() >> 23) as i32 - 127).clamp(-126, 126);
    *row = scaled(row, two_to(-power));
    power
}

pub struct Inside<'a> {
    factors: Factors<'a>,
    cells: Triangle<Cell>,
    /// The unit of a cell's two `daughter` rows, as a power of two. Without it, long sentences would overflow.
    powers: Triangle<[i32; 2]>,
}

impl<'a> Inside<'a> {
    /// `span_factors` gives those of the phrases with an end, by their start.
    pub fn new(factors: Factors<'a>, span_factors: impl Fn(usize) -> Vec<Labelled>) -> Self {
        let count = factors.words.len();
        let blank = Cell { inside: NONE, daughter: [NONE; 2], splits: NONE, splits_power: 0 };
        let mut chart = Self { factors, cells: Triangle::new(count, blank), powers: Triangle::new(count, [0; 2]) };
        for end in 1..=count {
            chart.offer(end - 1, end, chart.factors.words[end - 1], 0);
            for (start, factor) in span_factors(end).iter().enumerate().rev() {
                chart.fill(start, end, factor);
            }
        }
        chart
    }

    fn power(&self, start: usize, split: usize, end: usize) -> i32 {
        self.powers[(start, split)][0] + self.powers[(split, end)][1]
    }

    /// The weight of one split, by the mother's label, in units of 2 to the `unit`.
    #[inline(always)]
    fn split(&self, start: usize, split: usize, end: usize, unit: i32) -> Option<Labelled> {
        let power = self.power(start, split, end) - unit;
        if power < NEGLIGIBLE_POWER {
            return None;
        }
        let (left, right) = (&self.cells[(start, split)].daughter[0], &self.cells[(split, end)].daughter[1]);
        Some(scaled(&product(left, right), two_to(power)))
    }

    fn fill(&mut self, start: usize, end: usize, factor: &Labelled) {
        let splits_power = (start + 1..end).map(|split| self.power(start, split, end)).max().unwrap_or(0);
        let mut splits = NONE;
        for split in start + 1..end {
            if let Some(weight) = self.split(start, split, end, splits_power) {
                add(&mut splits, &weight);
            }
        }
        let mut inside = product(&splits, factor);
        let power = splits_power + normalize(&mut inside);
        let daughter = [self.lifted(&inside, 0), self.lifted(&inside, 1)];
        self.cells[(start, end)] = Cell { inside, daughter, splits, splits_power };
        self.offer(start, end, daughter, power);
    }

    /// The weight of a phrase as the daughter on one side, by its mother's label.
    #[inline(always)]
    fn lifted(&self, inside: &Labelled, side: usize) -> Labelled {
        let mut sum = NONE;
        for (mothers, &weight) in self.factors.mothers[side].iter().zip(inside) {
            add(&mut sum, &scaled(mothers, weight));
        }
        sum
    }

    fn offer(&mut self, start: usize, end: usize, [mut left, right]: [Labelled; 2], power: i32) {
        let mut right = product(&right, &self.factors.splits[start]);
        self.powers[(start, end)] = [power + normalize(&mut left), power + normalize(&mut right)];
        self.cells[(start, end)].daughter = [left, right];
    }

    /// The outside pass: from the root down, each span hands its chance on to its daughters.
    pub fn chances(&self) -> Chances {
        let count = self.factors.words.len();
        let mut chances = Chances {
            phrases: Triangle::new(count, NONE),
            daughters: Triangle::new(count, [NONE; 2]),
            mothers: [[NONE; LABELS]; 2],
        };
        for end in (2..=count).rev() {
            for start in 0..end - 1 {
                let cell = &self.cells[(start, end)];
                let mut chance = NONE;
                if end - start == count {
                    chance = scaled(&cell.inside, 1.0 / total(&cell.inside).max(TINY));
                }
                for (side, handed) in chances.daughters[(start, end)].iter().enumerate() {
                    if total(handed) < NEGLIGIBLE_CHANCE {
                        continue;
                    }
                    let share = ratio(handed, &self.lifted(&cell.inside, side));
                    for (label, chance) in chance.iter_mut().enumerate() {
                        let pairs = scaled(&product(&self.factors.mothers[side][label], &share), cell.inside[label]);
                        add(&mut chances.mothers[side][label], &pairs);
                        *chance += total(&pairs);
                    }
                }
                if total(&chance) < NEGLIGIBLE_CHANCE {
                    continue;
                }
                chances.phrases[(start, end)] = chance;
                let share = ratio(&chance, &cell.splits);
                for split in start + 1..end {
                    if let Some(weight) = self.split(start, split, end, cell.splits_power) {
                        let handed = product(&weight, &share);
                        add(&mut chances.daughters[(start, split)][0], &handed);
                        add(&mut chances.daughters[(split, end)][1], &handed);
                    }
                }
            }
        }
        chances
    }
}

/// Keeps a weight that has run out of range from dividing by zero.
const TINY: f32 = 1e-30;

#[inline(always)]
fn ratio(above: &Labelled, below: &Labelled) -> Labelled {
    std::array::from_fn(|label| above[label] / (below[label] + TINY))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::weights::hash::{draw, key};

    const WORDS: usize = 5;
    /// Only so many labels have any weight, so that the trees can be listed.
    const USED: usize = 2;

    type Phrases = Vec<(usize, usize, usize)>;

    fn row(seed: [usize; 3]) -> Labelled {
        let weight = |label: usize| 1.0 + draw(key(seed.into_iter().chain([label]).map(|part| part as u64)), 3) as f32;
        std::array::from_fn(|label| if label < USED { weight(label) } else { 0.0 })
    }

    /// Every labelled tree over a span, with its weight and its phrases, the root last.
    fn trees(start: usize, end: usize) -> Vec<(f32, Phrases)> {
        if end - start == 1 {
            return vec![(1.0, Vec::new())];
        }
        let daughter = |side: usize, first: usize, phrases: &Phrases| match phrases.last() {
            Some(&(_, _, label)) => row([0, side, label]),
            None => row([1, side, first]),
        };
        let mut all = Vec::new();
        for split in start + 1..end {
            for (left_weight, left) in trees(start, split) {
                for (right_weight, right) in trees(split, end) {
                    let rows = [
                        daughter(0, start, &left),
                        daughter(1, split, &right),
                        row([2, 0, split]),
                        row([3, start, end]),
                    ];
                    for label in 0..USED {
                        let weight = left_weight * right_weight * rows.iter().map(|row| row[label]).product::<f32>();
                        all.push((weight, [&left[..], &right, &[(start, end, label)]].concat()));
                    }
                }
            }
        }
        all
    }

    #[test]
    fn chances_are_those_of_listing_every_tree() {
        let mothers = [0, 1].map(|side| std::array::from_fn(|label| row([0, side, label])));
        let words = (0..WORDS).map(|word| [0, 1].map(|side| row([1, side, word]))).collect();
        let factors =
            Factors { words, splits: (0..WORDS).map(|split| row([2, 0, split])).collect(), mothers: &mothers };
        let chances = Inside::new(factors, |end| (0..end - 1).map(|start| row([3, start, end])).collect()).chances();
        let trees = trees(0, WORDS);
        let all: f32 = trees.iter().map(|(weight, _)| weight).sum();
        for &(start, end, label) in trees.iter().flat_map(|(_, phrases)| phrases) {
            let with = trees.iter().filter(|(_, phrases)| phrases.contains(&(start, end, label)));
            let expected = with.map(|(weight, _)| weight).sum::<f32>() / all;
            assert!((chances.phrases[(start, end)][label] - expected).abs() < 1e-3, "{start}..{end} as {label}");
        }
    }
}
