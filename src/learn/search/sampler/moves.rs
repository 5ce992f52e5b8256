//! Redrawing samples, singly and in blocks, until no word has too many types.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::draw::{Drawer, Reach};
use super::state::State;
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Phrase, TypeId};
use crate::learn::tuning::{
    BLOCK_SIZE, BLOCKS, BYSTANDERS, DROPPING_TRIES, LEANED_ON, LONGEST_STRING, OWN_TYPES_FIRST, PRESSING, RELAXING,
};
use crate::random::Random;

pub fn can_draw(phrase: &Phrase) -> bool {
    phrase.is_full() || phrase.words().count() <= LONGEST_STRING
}

pub struct Mover {
    pub rng: Random,
    drawer: Drawer,
    /// How many rounds without progress end a settling.
    patience: u64,
    /// Whether a new type is made up only for a sample that the known ones cannot derive.
    pub is_conservative: bool,
}

impl Mover {
    pub fn new(rng: Random, patience: u64) -> Self {
        Self { rng, drawer: Drawer::default(), patience, is_conservative: false }
    }

    /// Call this when types have changed all over.
    pub fn forget_menu(&mut self) {
        self.drawer.forget_menu();
    }

    pub fn redraw(&mut self, state: &mut State, sample: usize, budget: &mut Budget) -> Result<(), Exhausted> {
        if !can_draw(state.phrase(sample)) {
            return budget.spend(1);
        }
        let saved = state.is_placed[sample].then(|| state.save(sample));
        state.lift(sample);
        let is_drawn = (self.rng.fraction() < OWN_TYPES_FIRST
            && self.drawer.draw(state, sample, Reach::Own, &mut self.rng))
            || (self.is_conservative && self.drawer.draw(state, sample, Reach::Known, &mut self.rng))
            || self.drawer.draw(state, sample, Reach::Any, &mut self.rng);
        // The beam can lose a string's only derivation.
        if !is_drawn && let Some(saved) = saved {
            state.restore(sample, &saved);
        }
        budget.spend(std::mem::take(&mut self.drawer.steps))
    }

    /// Redraws every placed sample.
    pub fn sweep(&mut self, state: &mut State, budget: &mut Budget) -> Result<(), Exhausted> {
        let placed = (0..state.samples.len()).filter(|&sample| state.is_placed[sample]).collect();
        self.redraw_all(state, placed, budget)
    }

    fn redraw_all(&mut self, state: &mut State, mut samples: Vec<usize>, budget: &mut Budget) -> Result<(), Exhausted> {
        self.rng.shuffle(&mut samples);
        samples.into_iter().try_for_each(|sample| self.redraw(state, sample, budget))
    }

    /// Presses on the words that have too many types, until none has or their number stops falling.
    pub fn settle(&mut self, state: &mut State, budget: &mut Budget) -> Result<(), Exhausted> {
        let (mut least, mut stalled, least_patience) = (state.excess, 0, self.patience);
        // In a large corpus the last few are cheap to press on, and joining categories for them is costly.
        let patience = |state: &State| {
            if state.excess * 1_000 <= state.samples.len() { 5 * least_patience } else { least_patience }
        };
        while state.excess > 0 && stalled < patience(state) {
            for word in &mut state.words {
                word.tolerance = if word.excess() > 0 {
                    (word.tolerance * PRESSING).max(1e-9)
                } else {
                    (word.tolerance * RELAXING).min(1.0)
                };
            }
            budget.spend((state.words.len() / 2 + state.samples.len() / 16 + 10) as u64)?;
            let culprits = self.culprits(state);
            self.redraw_all(state, culprits, budget)?;
            self.move_blocks(state, budget)?;
            stalled = if state.excess < least - least / 20 { 0 } else { stalled + 1 };
            least = least.min(state.excess);
        }
        Ok(())
    }

    /// The samples that use a type too many, and some others of the same words.
    fn culprits(&mut self, state: &State) -> Vec<usize> {
        let mut is_culprit = vec![false; state.samples.len()];
        for (index, word) in state.words.iter().enumerate().filter(|(_, word)| word.excess() > 0) {
            let uses: u32 = word.entries.iter().map(|&(_, count)| count).sum();
            self.drawer.steps += word.samples.len() as u64 / 2;
            for sample in word.samples.iter().map(|&sample| sample as usize).filter(|&sample| state.is_placed[sample]) {
                is_culprit[sample] |= self.rng.below(uses as usize) < BYSTANDERS
                    || state.types_of(index, sample).any(|ty| word.overflows_with(ty));
            }
        }
        (0..is_culprit.len()).filter(|&sample| is_culprit[sample]).collect()
    }

    /// Takes out all the samples that use one entry of an overfull word, and often those of an entry
    /// that they lean on, and draws them again together. That stands unless there is more excess.
    fn move_blocks(&mut self, state: &mut State, budget: &mut Budget) -> Result<(), Exhausted> {
        let overfull: Vec<usize> = (0..state.words.len()).filter(|&word| state.words[word].excess() > 0).collect();
        for _ in 0..BLOCKS.min(10 * overfull.len()).min(2 * state.samples.len()) {
            let Some(block) = self.choose_block(state, &overfull) else { continue };
            let before = state.excess + state.unplaced;
            self.redraw_block(state, block, |state| state.excess + state.unplaced <= before, budget)?;
        }
        Ok(())
    }

    /// Tries to do without each type that few samples use.
    pub fn drop_rare_types(&mut self, state: &mut State, budget: &mut Budget) -> Result<(), Exhausted> {
        let mut users: IndexMap<TypeId, Vec<usize>, FxBuildHasher> = IndexMap::default();
        for sample in (0..state.samples.len()).filter(|&sample| state.is_placed[sample]) {
            for at in state.uses(sample) {
                let samples = users.entry(state.use_types[at]).or_default();
                if samples.last() != Some(&sample) {
                    samples.push(sample);
                }
            }
        }
        users.retain(|_, samples| samples.len() <= BLOCK_SIZE);
        users.sort_by_key(|_, samples| samples.len());
        for (ty, block) in users {
            for _ in 0..DROPPING_TRIES {
                if !state.holders.contains_key(&ty) {
                    break;
                }
                let (excess, unplaced, types) = (state.excess, state.unplaced, state.holders.len());
                let stands =
                    |now: &State| now.excess <= excess && now.unplaced <= unplaced && now.holders.len() < types;
                self.redraw_block(state, block.clone(), stands, budget)?;
            }
        }
        Ok(())
    }

    /// Takes out these samples and draws them again together. Unless the result stands, they are put back.
    fn redraw_block(
        &mut self,
        state: &mut State,
        mut block: Vec<usize>,
        stands: impl Fn(&State) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        self.rng.shuffle(&mut block);
        let saved: Vec<_> = block.iter().map(|&sample| state.save(sample)).collect();
        for &sample in &block {
            state.lift(sample);
        }
        let drawn = block.iter().try_for_each(|&sample| self.redraw(state, sample, budget));
        if !stands(state) {
            for (&sample, saved) in block.iter().zip(&saved) {
                state.restore(sample, saved);
            }
        }
        drawn
    }

    fn choose_block(&mut self, state: &State, overfull: &[usize]) -> Option<Vec<usize>> {
        let &word = self.rng.choice(overfull).filter(|&&word| state.words[word].excess() > 0)?;
        let &entry = self.rng.choice(&state.words[word].entries)?;
        let mut block = self.users(state, word, entry)?;
        if self.rng.fraction() < LEANED_ON {
            let &sample = self.rng.choice(&block)?;
            let at = state.uses(sample).start + self.rng.below(state.uses(sample).len());
            let entry = state.word(at).entries.iter().find(|&&(ty, _)| ty == state.use_types[at]);
            block.extend(
                entry.and_then(|&entry| self.users(state, state.use_words[at] as usize, entry)).into_iter().flatten(),
            );
            block.sort_unstable();
            block.dedup();
        }
        Some(block)
    }

    /// The samples that use an entry. The more there are, the more often it is `None` instead.
    fn users(&mut self, state: &State, word: usize, (ty, count): (TypeId, u32)) -> Option<Vec<usize>> {
        if self.rng.below(count as usize) >= BLOCK_SIZE || self.rng.below(count as usize) >= 3 * BLOCK_SIZE {
            return None;
        }
        let samples = state.words[word].samples.iter().map(|&sample| sample as usize);
        self.drawer.steps += samples.len() as u64 / 2;
        Some(
            samples
                .filter(|&sample| state.is_placed[sample] && state.types_of(word, sample).any(|other| other == ty))
                .collect(),
        )
    }
}
