//! A conditional random field over labelled brackets: how likely each span of a sentence is to be a phrase.

use std::ops::Range;

use super::features::{self, OfPlace, ROLES, Role, Word};
use super::row::{add, exponentials, product};
use super::spans::{Chances, Factors, Inside, LABELS, Labelled, Mothers, NONE};
use super::table::{Feature, Gradient, Table};
use crate::budget::Monitor;
use crate::weights::hash::Key;
use crate::weights::schedule::schedule;
use crate::weights::triangle::Triangle;

/// Time is cubic in a lesson's width, so a wider sample is learned from its largest phrases within this.
const WIDEST_LESSON: usize = 30;
/// How many brackets it reads. A second pass over a whole treebank finds only 2 more phrases in 1,000.
const BUDGET: usize = 200_000;
const RATE: f32 = 0.15;
/// The weights between labels meet every lesson, so at the common rate they would stop moving too soon.
const MOTHERS_HASTE: f32 = 3.0;
/// A bracket brings about this many features that no other has.
const FEATURES_PER_BRACKET: usize = 16;

/// An application in a sample.
#[derive(Clone, Copy)]
pub struct Bracket {
    pub start: usize,
    pub split: usize,
    pub end: usize,
    pub label: usize,
}

/// A phrase to learn from, with the sentence around it.
struct Lesson<'a> {
    words: &'a [Word],
    /// In post-order.
    brackets: &'a [Bracket],
}

fn lessons(samples: &[(Vec<Word>, Vec<Bracket>)]) -> Vec<Lesson<'_>> {
    let mut lessons = Vec::new();
    for (words, brackets) in samples {
        let mut rest = &brackets[..];
        while let Some((root, below)) = rest.split_last() {
            let width = root.end - root.start;
            if width > WIDEST_LESSON {
                rest = below;
            } else {
                let (before, brackets) = rest.split_at(rest.len() + 1 - width);
                lessons.push(Lesson { words, brackets });
                rest = before;
            }
        }
    }
    lessons
}

pub struct Bracketer {
    table: Table<LABELS>,
    mother_weights: [[Feature<LABELS>; LABELS]; 2],
    mothers: Mothers,
}

/// The features of each place in each role.
type Places = Vec<[OfPlace; ROLES.len()]>;

fn places(words: &[Word], part: &Range<usize>) -> Places {
    (part.start..=part.end).map(|place| ROLES.map(|role| features::of_place(words, place, role))).collect()
}

impl Bracketer {
    /// Learns from sentences with their brackets in post-order. `None` if it was cancelled.
    pub fn learn(samples: &[(Vec<Word>, Vec<Bracket>)], monitor: &Monitor) -> Option<Self> {
        let lessons = lessons(samples);
        let sizes: Vec<usize> = lessons.iter().map(|lesson| lesson.brackets.len()).collect();
        let mut bracketer = Self {
            table: Table::new(FEATURES_PER_BRACKET * sizes.iter().sum::<usize>()),
            mother_weights: [[Feature::NEW; LABELS]; 2],
            mothers: [[[1.0; LABELS]; LABELS]; 2],
        };
        let order = schedule(&sizes, BUDGET);
        for (done, &index) in order.iter().enumerate() {
            if monitor.is_cancelled() {
                return None;
            }
            // Slowing to a stop over the second half does the work of averaging the weights.
            let remaining = 1.0 - done as f32 / order.len() as f32;
            bracketer.study(&lessons[index], RATE * (2.0 * remaining).min(1.0));
        }
        Some(bracketer)
    }

    /// The chance that each span is a phrase with each label.
    pub fn phrases(&self, words: &[Word]) -> Triangle<Labelled> {
        let all = 0..words.len();
        self.chances(words, &all, &places(words, &all)).phrases
    }

    fn chances(&self, words: &[Word], part: &Range<usize>, places: &Places) -> Chances {
        self.table.fetch(places.iter().flatten().flatten());
        let factors = |role: Role| -> Vec<Labelled> {
            places.iter().map(|place| exponentials(&self.table.scores(&place[role as usize]))).collect()
        };
        let [starts, ends, splits, lefts, rights] = ROLES.map(factors);
        let daughters = lefts.into_iter().zip(rights).map(<[_; 2]>::from).take(part.len()).collect();
        let factors = Factors { words: daughters, splits, mothers: &self.mothers };
        let span_factors = |end: usize| {
            let spans: Vec<_> =
                (0..end - 1).map(|start| features::of_span(words, part.start + start, part.start + end)).collect();
            self.table.fetch(spans.as_flattened());
            let factor = |(span, start): (&[Key; _], _)| {
                product(&exponentials(&self.table.scores(span)), &product(start, &ends[end]))
            };
            spans.iter().zip(&starts).map(factor).collect()
        };
        Inside::new(factors, span_factors).chances()
    }

    /// One step down the gradient of a lesson's log loss.
    fn study(&mut self, lesson: &Lesson, rate: f32) {
        let Some(root) = lesson.brackets.last() else { return };
        let part = root.start..root.end;
        let places = places(lesson.words, &part);
        let mut excess = self.chances(lesson.words, &part, &places);
        subtract_truth(&mut excess, lesson.brackets, part.start);
        let mut by_place = vec![[NONE; ROLES.len()]; places.len()];
        for end in 1..=part.len() {
            let [left, right] = excess.daughters[(end - 1, end)];
            by_place[end - 1][Role::LeftWord as usize] = left;
            by_place[end - 1][Role::RightWord as usize] = right;
            for start in 0..end {
                let phrase = &excess.phrases[(start, end)];
                add(&mut by_place[start][Role::Start as usize], phrase);
                add(&mut by_place[end][Role::End as usize], phrase);
                add(&mut by_place[start][Role::Split as usize], &excess.daughters[(start, end)][1]);
                if let Some(gradient) = Gradient::new(*phrase, -rate) {
                    self.table.learn(&features::of_span(lesson.words, part.start + start, part.start + end), &gradient);
                }
            }
        }
        for (features, &row) in places.iter().flatten().zip(by_place.iter().flatten()) {
            if let Some(gradient) = Gradient::new(row, -rate) {
                self.table.learn(features, &gradient);
            }
        }
        self.learn_mothers(&excess.mothers, rate * MOTHERS_HASTE);
    }

    fn learn_mothers(&mut self, excess: &Mothers, rate: f32) {
        for (side, rows) in excess.iter().enumerate() {
            for (label, &row) in rows.iter().enumerate() {
                if let Some(gradient) = Gradient::new(row, -rate) {
                    self.mother_weights[side][label].learn(&gradient);
                    self.mothers[side][label] = exponentials(&self.mother_weights[side][label].weights);
                }
            }
        }
    }
}

/// Turns the chances into what the model expects beyond what is so.
fn subtract_truth(chances: &mut Chances, brackets: &[Bracket], offset: usize) {
    let mut finished = Vec::new();
    for bracket in brackets {
        let (start, split, end) = (bracket.start - offset, bracket.split - offset, bracket.end - offset);
        chances.phrases[(start, end)][bracket.label] -= 1.0;
        for (side, (from, to)) in [(1, (split, end)), (0, (start, split))] {
            chances.daughters[(from, to)][side][bracket.label] -= 1.0;
            if to - from > 1 {
                let daughter: usize = finished.pop().expect("daughters come before their mother");
                chances.mothers[side][daughter][bracket.label] -= 1.0;
            }
        }
        finished.push(bracket.label);
    }
}
