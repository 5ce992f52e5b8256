//! Classes of words that have like types and like neighbours, by predictive exchange (Uszkoreit and Brants 2008).

use rustc_hash::FxHashMap;

use super::hash::{Key, key};
use super::ranked::ranked;
use super::samples::Tree;
use crate::grammar::WordId;

/// So many of the commonest words are clues to their neighbours by name, and the others by their types.
const NAMED_NEIGHBOURS: usize = 200;
/// Few words move after this.
const PASSES: usize = 3;

/// What is known of each word's uses: numbered clues, with counts.
pub struct Clues {
    /// Commonest word first.
    words: Vec<(WordId, Vec<(u32, u32)>)>,
    kinds: usize,
    vocabulary: usize,
    /// n ln n, for every count that a class can have.
    entropy: Vec<f64>,
}

impl Clues {
    pub fn new(samples: &[&Tree], vocabulary: usize) -> Self {
        let words = ranked(samples.iter().flat_map(|derivation| derivation.leaves()).map(|(word, _)| word));
        let mut is_common = vec![false; vocabulary];
        for (word, _) in words.iter().take(NAMED_NEIGHBOURS) {
            is_common[word.index()] = true;
        }
        let mut numbers = FxHashMap::<Key, u32>::default();
        let mut uses = vec![Vec::new(); vocabulary];
        for derivation in samples {
            let leaves: Vec<_> = derivation.leaves().collect();
            let neighbour = |at: usize| match leaves.get(at) {
                Some((word, _)) if is_common[word.index()] => key([0, word.index() as Key]),
                Some((_, ty)) => key([1, ty.index() as Key]),
                None => 0,
            };
            for (at, (word, ty)) in leaves.iter().enumerate() {
                // Its own type counts twice, to weigh as much as the two neighbours.
                let clues = [ty.index() as Key, ty.index() as Key, neighbour(at.wrapping_sub(1)), neighbour(at + 1)];
                for (kind, clue) in (0..).zip(clues) {
                    let next = numbers.len() as u32;
                    uses[word.index()].push(*numbers.entry(key([kind, clue])).or_insert(next));
                }
            }
        }
        let most: usize = uses.iter().map(Vec::len).sum();
        let tally = |uses: &mut Vec<u32>| {
            uses.sort_unstable();
            uses.chunk_by(u32::eq).map(|run| (run[0], run.len() as u32)).collect()
        };
        Self {
            words: words.iter().map(|&(word, _)| (word, tally(&mut uses[word.index()]))).collect(),
            kinds: numbers.len(),
            vocabulary,
            entropy: (0..=most).map(|count| count as f64 * libm::log(count.max(1) as f64)).collect(),
        }
    }

    /// The words of the samples, commonest first.
    pub fn words(&self) -> impl Iterator<Item = WordId> {
        self.words.iter().map(|&(word, _)| word)
    }

    /// Each word's class, of at most 256. A word goes, again and again, to the class where its clues are likeliest.
    pub fn classes(&self, count: usize) -> Vec<u8> {
        let mut classes = vec![0; self.vocabulary];
        let (mut counts, mut sizes) = (vec![0; self.kinds * count], vec![0; count]);
        let growth = |from: u32, by: u32| self.entropy[(from + by) as usize] - self.entropy[from as usize];
        let growths_by_one: Vec<f64> = self.entropy.windows(2).map(|pair| pair[1] - pair[0]).collect();
        // What each class would lose by a word of the last size. Most words are as large as the one before them.
        let (mut losses, mut last_size, mut last_class) = (vec![0.0; count], 0, 0);
        let mut gains = vec![0.0; count];
        for pass in 0..PASSES {
            for (word, clues) in &self.words {
                let size: u32 = clues.iter().map(|(_, times)| times).sum();
                let old = usize::from(classes[word.index()]);
                if pass > 0 {
                    sizes[old] -= size;
                    for &(clue, times) in clues {
                        counts[clue as usize * count + old] -= times;
                    }
                }
                let changed =
                    if size == last_size { [old..old + 1, last_class..last_class + 1] } else { [0..count, 0..0] };
                for class in changed.into_iter().flatten() {
                    losses[class] = -growth(sizes[class], size);
                }
                gains.copy_from_slice(&losses);
                for &(clue, times) in clues {
                    let rows = gains.iter_mut().zip(&counts[clue as usize * count..]);
                    if times == 1 {
                        for (gain, &from) in rows {
                            *gain += growths_by_one[from as usize];
                        }
                    } else {
                        for (gain, &from) in rows {
                            *gain += growth(from, times);
                        }
                    }
                }
                let new = first_greatest(&gains);
                classes[word.index()] = new as u8;
                sizes[new] += size;
                for &(clue, times) in clues {
                    counts[clue as usize * count + new] += times;
                }
                (last_size, last_class) = (size, new);
            }
        }
        classes
    }
}

fn first_greatest(gains: &[f64]) -> usize {
    let (mut best, mut greatest) = (0, gains[0]);
    for (class, &gain) in gains.iter().enumerate() {
        if gain > greatest {
            (best, greatest) = (class, gain);
        }
    }
    best
}
