//! Reads lessons one by one, and keeps the drafts with the shortest descriptions so far.

use std::ops::ControlFlow::Continue;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::cost::Scales;
use super::course::Course;
use super::draft::Draft;
use super::extension::Extension;
use super::lesson::Lesson;
use crate::budget::{Budget, Exhausted};
use crate::grammar::WordId;
use crate::learn::tuning::{DRAFT_GAP, DRAFT_RESERVE, LESSON_STEPS, MOST_CHANGES};

/// The cheapest drafts that have been offered, each grammar once.
struct Pool {
    drafts: IndexMap<u64, Draft, FxBuildHasher>,
    width: usize,
    /// No draft that costs this much will be kept.
    bar: f64,
}

impl Pool {
    fn offer(&mut self, draft: Draft) {
        if draft.cost >= self.bar {
            return;
        }
        self.bar = self.bar.min(draft.cost + DRAFT_GAP);
        let fingerprint = draft.fingerprint();
        if self.drafts.get(&fingerprint).is_none_or(|same| draft.cost < same.cost) {
            self.drafts.insert(fingerprint, draft);
        }
        if self.drafts.len() >= 2 * self.width {
            self.thin();
        }
    }

    fn thin(&mut self) {
        self.drafts.sort_by(|_, a, _, b| a.cost.total_cmp(&b.cost));
        let near = self.drafts.partition_point(|_, draft| draft.cost <= self.bar);
        self.drafts.truncate(self.width.min(near));
        if self.drafts.len() == self.width {
            self.bar = self.drafts[self.width - 1].cost;
        }
    }
}

pub struct Beam<'a> {
    course: &'a Course<'a>,
    scales: Scales<'a>,
    extension: Extension,
    /// Parses while `extension` is in the middle of something else.
    checker: Extension,
    child: Draft,
}

impl<'a> Beam<'a> {
    pub fn new(course: &'a Course<'a>) -> Self {
        Self {
            course,
            scales: Scales::new(&course.size_costs),
            extension: Extension::default(),
            checker: Extension::default(),
            child: Draft::default(),
        }
    }

    /// The best drafts for all the lessons, cheapest first.
    pub fn read(
        &mut self,
        start: Draft,
        lessons: &[&Lesson],
        width: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Draft>, Exhausted> {
        let mut drafts = vec![start];
        for &lesson in lessons {
            let mut pool = Pool { drafts: IndexMap::default(), width: DRAFT_RESERVE * width, bar: f64::INFINITY };
            let mut lacking = Vec::new();
            for mut draft in drafts {
                if self.extension.parse(&draft, lesson) {
                    self.extension.count(&mut draft);
                    draft.cost = self.scales.weigh(&draft);
                    pool.offer(draft);
                } else {
                    lacking.push(draft);
                }
                self.pay(budget)?;
            }
            for (rank, mut draft) in lacking.into_iter().enumerate() {
                if draft.cost < pool.bar {
                    if rank < width {
                        self.extend(&draft, lesson, &mut pool);
                    }
                    draft.spelled += lesson.spelling;
                    draft.cost += lesson.spelling;
                    pool.offer(draft);
                    self.pay(budget)?;
                }
            }
            pool.thin();
            drafts = pool.drafts.into_values().collect();
        }
        Ok(drafts)
    }

    /// The most general draft for what `draft` derives without these symbols, and the other lessons.
    pub fn forget<'l>(
        &mut self,
        draft: &Draft,
        lessons: &[&'l Lesson],
        symbols: &[WordId],
    ) -> Option<(Draft, Vec<&'l Lesson>)> {
        let (start, mut rest, mut loosened) = (&self.course.start, Vec::new(), Draft::default());
        self.extension.begin(start, (u32::MAX, u64::MAX / 2));
        let mut places = vec![None; draft.entries.len()];
        for &lesson in lessons {
            if lesson.phrase.words().any(|symbol| symbols.contains(&symbol)) || !self.checker.parse(draft, lesson) {
                rest.push(lesson);
            } else {
                self.extension.replay(start, (draft, &mut places), lesson, &self.checker.moves);
            }
        }
        if !self.extension.write(start, &mut loosened) {
            return None;
        }
        loosened.stars = self.course.stars.iter().filter(|star| self.checker.parse(&loosened, star)).count();
        loosened.cost = self.scales.weigh(&loosened);
        Some((loosened, rest))
    }

    fn pay(&mut self, budget: &mut Budget) -> Result<(), Exhausted> {
        budget.spend(std::mem::take(&mut self.extension.steps) + std::mem::take(&mut self.checker.steps))
    }

    pub fn generates(&mut self, draft: &Draft, lesson: &Lesson) -> bool {
        self.checker.parse(draft, lesson)
    }

    /// Offers the extensions with the fewest changes, and those with one more.
    fn extend(&mut self, draft: &Draft, lesson: &Lesson, pool: &mut Pool) {
        let Self { course, scales, extension, checker, child } = self;
        let (mut last, start) = (MOST_CHANGES, extension.steps);
        for changes in 0.. {
            let left = LESSON_STEPS.saturating_sub(extension.steps - start);
            if changes > last || left == 0 {
                break;
            }
            extension.derive(draft, lesson, &course.capacities, (changes, left), |extension| {
                if extension.changes == changes && extension.write(draft, child) {
                    child.cost = scales.weigh(child);
                    if child.cost < pool.bar {
                        child.stars = course.stars.iter().filter(|star| checker.parse(child, star)).count();
                        if child.stars != draft.stars {
                            child.cost = scales.weigh(child);
                        }
                        pool.offer(child.clone());
                    }
                    if child.stars == draft.stars {
                        last = last.min(changes + 1);
                    }
                }
                Continue(())
            });
        }
    }
}
