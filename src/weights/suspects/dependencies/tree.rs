//! A sentence of a dependency treebank.

use std::ops::Range;

use crate::weights::hash::{Key, key, text_key};

/// What a treebank says of a word. Relations and tags are numbered in the order of the text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Word {
    pub(super) form: Key,
    /// Its last two letters, and whether it has a capital.
    pub(super) shape: Key,
    /// Counted from 1, as the ends of the sentence have 0.
    pub(super) tag: Key,
    pub(super) link: Option<Link>,
    /// Whether it has a letter or a digit, as punctuation has not.
    pub(super) has_letters: bool,
}

/// How a word hangs from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// A position in the sentence.
    pub head: usize,
    pub relation: usize,
}

impl Word {
    pub fn new(spelling: &str, tag: usize, link: Option<Link>) -> Self {
        let lower = spelling.to_lowercase();
        Self {
            form: text_key(lower.chars()),
            shape: key([text_key(lower.chars().rev().take(2)), Key::from(lower != spelling)]),
            tag: tag as Key + 1,
            link,
            has_letters: spelling.chars().any(char::is_alphanumeric),
        }
    }

    pub(super) fn head(&self) -> Option<usize> {
        self.link.map(|link| link.head)
    }

    /// Its relation, counted from 1, as a root has 0.
    pub(super) fn role(&self) -> Key {
        self.link.map_or(0, |link| link.relation as Key + 1)
    }
}

/// Punctuation is neither judged nor looked at as a dependent, since where it hangs is a matter of habit.
pub struct Tree<'a> {
    pub words: &'a [Word],
    pub dependents: Vec<Vec<usize>>,
    /// From the first to the last word of each word's phrase.
    pub spans: Vec<Range<usize>>,
}

impl<'a> Tree<'a> {
    /// The heads run in no circle.
    pub fn new(words: &'a [Word]) -> Self {
        let spans = (0..words.len()).map(|position| position..position + 1).collect();
        let mut tree = Self { words, dependents: vec![Vec::new(); words.len()], spans };
        for (position, link) in tree.links() {
            tree.dependents[link.head].push(position);
        }
        for position in 0..words.len() {
            for head in std::iter::successors(words[position].head(), |&head| words[head].head()) {
                let span = &mut tree.spans[head];
                *span = span.start.min(position)..span.end.max(position + 1);
            }
        }
        tree
    }

    /// The positions of the words that are judged, with their links.
    pub fn links(&self) -> impl Iterator<Item = (usize, Link)> + use<'a> {
        let words = self.words.iter().enumerate().filter(|(_, word)| word.has_letters);
        words.filter_map(|(position, word)| Some((position, word.link?)))
    }

    /// The heads that a word's phrase can reach without crossing an arc.
    pub fn heads_in_reach(&self, position: usize) -> Vec<usize> {
        let (span, mut heads) = (&self.spans[position], Vec::new());
        let neighbours = [span.start.checked_sub(1), Some(span.end).filter(|&end| end < self.words.len())];
        for neighbour in neighbours.into_iter().flatten() {
            for head in std::iter::successors(Some(neighbour), |&head| self.words[head].head()) {
                if !heads.contains(&head) {
                    heads.push(head);
                }
                // The arc to this head passes over the word, and hides all that lies beyond.
                if (head < position) != (neighbour < position) {
                    break;
                }
            }
        }
        heads
    }

    /// The word at a position, or a blank beyond either end.
    pub fn at(&self, position: usize) -> Word {
        self.words.get(position).copied().unwrap_or_default()
    }
}
