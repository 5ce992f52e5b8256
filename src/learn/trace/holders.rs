//! Which classes of terms and which words of a hypothesis hold each class, so that a change can be followed upwards.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::grammar::WordId;
use crate::unify::Term;

/// A class is known by the representative that it had when its type was written.
#[derive(Default)]
pub struct Holders(FxHashMap<Term, Held>);

/// The functors of which a class is a part, and the words whose type it is. Some may be listed twice.
#[derive(Default)]
struct Held {
    wholes: SmallVec<[Term; 2]>,
    words: SmallVec<[WordId; 2]>,
}

impl Holders {
    pub fn add_whole(&mut self, part: Term, whole: Term) {
        self.0.entry(part).or_default().wholes.push(whole);
    }

    pub fn add_word(&mut self, class: Term, word: WordId) {
        self.0.entry(class).or_default().words.push(word);
    }

    /// Forgets these classes and all that hold them. Gives each of them to `visit`, with the words whose type it was.
    pub fn remove(&mut self, mut classes: Vec<Term>, mut visit: impl FnMut(Term, &[WordId])) {
        while let Some(class) = classes.pop() {
            let Held { wholes, words } = self.0.remove(&class).unwrap_or_default();
            visit(class, &words);
            classes.extend(wholes);
        }
    }

    /// How many words hold each of two sets of classes. That costs only as much as the smaller count, so the larger
    /// may be given as `usize::MAX`.
    pub fn compare(&self, sets: [&[Term]; 2]) -> [usize; 2] {
        let mut steps = 64;
        loop {
            let counts = sets.map(|classes| self.count_words(classes, steps));
            if counts != [None; 2] {
                return counts.map(|count| count.unwrap_or(usize::MAX));
            }
            steps *= 4;
        }
    }

    /// `None` if that takes more steps.
    fn count_words(&self, classes: &[Term], mut steps: usize) -> Option<usize> {
        steps = steps.checked_sub(classes.len())?;
        let (mut pending, mut seen, mut count) = (classes.to_vec(), FxHashSet::default(), 0);
        while let Some(class) = pending.pop() {
            if let Some(Held { wholes, words }) = self.0.get(&class).filter(|_| seen.insert(class)) {
                steps = steps.checked_sub(wholes.len() + words.len())?;
                count += words.len();
                pending.extend(wholes);
            }
        }
        Some(count)
    }
}
