//! A model of heads and relations, which judges sentences that it has not learned from.

use super::features::options;
use super::softmax::Softmax;
use super::tree::{Link, Tree};
use crate::budget::Monitor;
use crate::weights::schedule::schedule;

/// How many words a judge learns from, counting each pass. A larger treebank takes no longer.
const BUDGET: usize = 200_000;
/// A treebank's further relations are taken as one. Universal Dependencies has 37.
const MOST_RELATIONS: usize = 128;
/// No link is less likely than this, so that every logarithm is finite.
const LEAST_CHANCE: f64 = 1e-12;

pub struct Judge {
    heads: Softmax,
    relations: Softmax,
}

pub struct Verdict {
    /// The logarithms of the chances of the word's own link, and of the likeliest one.
    pub own: f64,
    pub best: f64,
    /// The likeliest link, if that is another.
    pub likelier: Option<Link>,
}

impl Judge {
    /// `None` if it was cancelled.
    pub fn learn(trees: &[&Tree], relations: usize, monitor: &Monitor) -> Option<Self> {
        let sizes: Vec<usize> = trees.iter().map(|tree| tree.words.len()).collect();
        let (words, labels) = (sizes.iter().sum(), relations.min(MOST_RELATIONS) + 1);
        let mut judge = Self { heads: Softmax::new(1, words), relations: Softmax::new(labels, words) };
        for index in schedule(&sizes, BUDGET) {
            if monitor.is_cancelled() {
                return None;
            }
            for (position, link) in trees[index].links() {
                let (_, features) = options(trees[index], position, link.head);
                judge.heads.learn(&features, 0);
                judge.relations.learn(&features[..1], label(link));
            }
        }
        Some(judge)
    }

    pub fn verdict(&self, tree: &Tree, position: usize, link: Link) -> Verdict {
        let (heads, features) = options(tree, position, link.head);
        let (of_heads, of_relations) = (self.heads.chances(&features), self.relations.chances(&features[..1]));
        let own = of_heads[0] * of_relations[label(link)];
        let (mut best, mut likelier) = (own, None);
        for (option, &head) in heads.iter().enumerate() {
            // No relation can make up for a head that is less likely than the best link so far.
            if of_heads[option] <= best {
                continue;
            }
            let of_other = (option > 0).then(|| self.relations.chances(&features[option..=option]));
            let (_, named) = of_other.as_ref().unwrap_or(&of_relations).split_last().expect("one label is for others");
            for (relation, chance) in named.iter().enumerate() {
                if of_heads[option] * chance > best {
                    (best, likelier) = (of_heads[option] * chance, Some(Link { head, relation }));
                }
            }
        }
        let [own, best] = [own, best].map(|chance| libm::log(f64::from(chance) + LEAST_CHANCE));
        Verdict { own, best, likelier }
    }
}

fn label(link: Link) -> usize {
    link.relation.min(MOST_RELATIONS)
}
