//! How often links of each kind occur. These counts bear out a judge's verdict in terms that a reader can check.

use rustc_hash::FxHashMap;

use super::tree::{Link, Tree, Word};
use crate::weights::hash::{Key, key};
use crate::weights::suspects::{Counts, MOST_EXAMPLES, Use};

/// What a pattern knows of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Form,
    Tag,
}

/// Links with one relation, on one side of their heads, between words of which this much is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub word: Known,
    pub head: Known,
}

/// The most telling first.
const PATTERNS: [Pattern; 4] = [
    Pattern { word: Known::Form, head: Known::Form },
    Pattern { word: Known::Form, head: Known::Tag },
    Pattern { word: Known::Tag, head: Known::Form },
    Pattern { word: Known::Tag, head: Known::Tag },
];

impl Pattern {
    fn key(self, tree: &Tree, position: usize, link: Link) -> Key {
        let known = |known, word: &Word| key([known as Key, if known == Known::Form { word.form } else { word.tag }]);
        let (word, head) = (known(self.word, &tree.words[position]), known(self.head, &tree.words[link.head]));
        key([word, head, Key::from(position < link.head), link.relation as Key])
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    count: u32,
    /// The first uses, of different sentences, by sentence and position. Few have more than one, so it is kept small.
    examples: [Option<(u32, u16)>; MOST_EXAMPLES],
}

pub struct Patterns(FxHashMap<Key, Tally>);

impl Patterns {
    pub fn count(trees: &[Tree]) -> Self {
        let mut tallies = FxHashMap::<Key, Tally>::default();
        // Short sentences make the clearest examples.
        let mut order: Vec<usize> = (0..trees.len()).collect();
        order.sort_by_key(|&sample| trees[sample].words.len());
        for sample in order {
            for (position, link) in trees[sample].links() {
                for pattern in PATTERNS {
                    let tally = tallies.entry(pattern.key(&trees[sample], position, link)).or_default();
                    tally.count += 1;
                    let is_open = |example: &&mut Option<(u32, u16)>| example.is_none_or(|it| it.0 == sample as u32);
                    if let Some(example) = tally.examples.iter_mut().find(is_open) {
                        example.get_or_insert((sample as u32, position as u16));
                    }
                }
            }
        }
        Self(tallies)
    }

    fn tally(&self, pattern: Pattern, tree: &Tree, position: usize, link: Link) -> Tally {
        self.0.get(&pattern.key(tree, position, link)).copied().unwrap_or_default()
    }

    /// A pattern in which the likelier link is much the commoner: the most telling with overwhelming counts, if any.
    pub fn compare(&self, tree: &Tree, position: usize, here: Link, likelier: Link) -> Option<(Pattern, Counts)> {
        let lopsided = PATTERNS.into_iter().filter_map(|pattern| {
            let [here, usual] = [here, likelier].map(|link| self.tally(pattern, tree, position, link).count);
            Some((pattern, Counts::if_lopsided(here, usual)?))
        });
        lopsided.min_by_key(|(_, counts)| !counts.are_overwhelming())
    }

    /// Words of other sentences that have the likelier link, the most alike first.
    pub fn examples(&self, trees: &[Tree], at: Use, likelier: Link) -> Vec<Use> {
        let mut examples: Vec<Use> = Vec::new();
        for pattern in PATTERNS {
            let tally = self.tally(pattern, &trees[at.sample], at.position, likelier);
            for (sample, position) in tally.examples.into_iter().flatten() {
                let example = Use { sample: sample as usize, position: position.into() };
                if examples.iter().chain([&at]).all(|known| known.sample != example.sample) {
                    examples.push(example);
                }
            }
        }
        examples.truncate(MOST_EXAMPLES);
        examples
    }
}
