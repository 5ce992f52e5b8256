//! Several readings of a course, and revisions of the best: a few symbols are forgotten and learned again.
//!
//! A symbol that is met early is learned from few lessons. Learned again, it has all the others to go by.

use itertools::Itertools;

use super::beam::Beam;
use super::course::Course;
use super::draft::{Draft, Shape};
use super::lesson::{Lesson, syllabus};
use crate::budget::{Budget, Exhausted};
use crate::grammar::WordId;
use crate::learn::tuning::{FORGOTTEN, FRUITLESS_REVISIONS, HASTY_WIDTH, KEPT_DRAFTS};
use crate::random::Random;

#[derive(Clone, Copy)]
pub struct Effort {
    /// How many drafts are extended at each lesson.
    pub width: usize,
    pub readings: usize,
}

pub struct Reviser<'a> {
    course: &'a Course<'a>,
    beam: Beam<'a>,
    lessons: Vec<&'a Lesson>,
    rng: Random,
    drafts: Vec<Draft>,
}

impl<'a> Reviser<'a> {
    pub fn new(course: &'a Course<'a>, seed: u64) -> Self {
        Self {
            course,
            beam: Beam::new(course),
            lessons: course.core(),
            rng: Random::with_seed(seed),
            drafts: Vec::new(),
        }
    }

    /// The best drafts that are found before the steps run out, cheapest first.
    pub fn run(&mut self, effort: Effort, budget: &mut Budget) -> Vec<Draft> {
        let _ = self.improve(effort, budget);
        std::mem::take(&mut self.drafts)
    }

    fn improve(&mut self, effort: Effort, budget: &mut Budget) -> Result<(), Exhausted> {
        for width in
            [HASTY_WIDTH, effort.width / 3].into_iter().chain(std::iter::repeat_n(effort.width, effort.readings))
        {
            self.read(self.course.start.clone(), self.lessons.clone(), width, budget)?;
        }
        // A word of two kinds is easily missed: one strained type covers both, and bends the others to it.
        for symbol in self.course.capacities.iter().positions(|&most| most > 1) {
            self.revise(&[WordId::from_index(symbol)], effort, budget)?;
        }
        let mut failures = 0;
        while failures < FRUITLESS_REVISIONS {
            let best = self.drafts[0].clone();
            let forgotten = self.choose(&best);
            self.revise(&forgotten, effort, budget)?;
            failures = if self.drafts[0].cost < best.cost - 1.0 { 0 } else { failures + 1 };
        }
        Ok(())
    }

    fn revise(&mut self, forgotten: &[WordId], effort: Effort, budget: &mut Budget) -> Result<(), Exhausted> {
        match self.beam.forget(&self.drafts[0], &self.lessons, forgotten) {
            Some((start, lessons)) => self.read(start, lessons, effort.width / 2, budget),
            None => Ok(()),
        }
    }

    fn read(
        &mut self,
        start: Draft,
        lessons: Vec<&Lesson>,
        width: usize,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        budget.spend((lessons.len() * self.course.uses.len() / 4) as u64)?;
        let lessons = syllabus(&start, lessons, &mut self.rng);
        let found = self.beam.read(start, &lessons, width, budget)?;
        let all = self.drafts.drain(..).chain(found).sorted_by(|a, b| a.cost.total_cmp(&b.cost));
        self.drafts = all.unique_by(Draft::fingerprint).take(KEPT_DRAFTS).collect();
        Ok(())
    }

    /// Symbols to forget: all that one category links, or any few and some of a lesson that is not generated.
    fn choose(&mut self, draft: &Draft) -> Vec<WordId> {
        let variables = draft.shapes.iter().positions(|&shape| shape == Shape::Variable).collect_vec();
        if self.rng.below(4) == 0
            && let Some(&variable) = self.rng.choice(&variables)
        {
            return draft.words_mentioning(variable);
        }
        let count = 1 + self.rng.below(FORGOTTEN);
        let mut chosen = (0..count).filter_map(|_| Some(self.rng.choice(&draft.entries)?.word)).collect_vec();
        let missed = self.lessons.iter().filter(|lesson| !self.beam.generates(draft, lesson)).collect_vec();
        if let Some(lesson) = self.rng.choice(&missed) {
            let rarest_first = lesson.phrase.words().unique().sorted_by_key(|symbol| self.course.uses[symbol.index()]);
            chosen.extend(rarest_first.take(self.rng.below(FORGOTTEN + 1)));
        }
        // Symbols of one type were given it for the same reasons, and hold one another to it.
        if self.rng.below(2) == 0 {
            let types = draft.entries.iter().filter(|it| chosen.contains(&it.word)).map(|it| it.ty).collect_vec();
            chosen.extend(draft.entries.iter().filter(|it| types.contains(&it.ty)).map(|it| it.word));
        }
        chosen
    }
}
