//! Suspects of a dependency treebank, by its own heads, relations and tags. Most relations leave no trace in a type.
//!
//! Each word's link is predicted from the rest of its tree, by a judge that has learned from other sentences.

mod features;
mod judge;
mod patterns;
mod softmax;
mod tree;

use self::judge::{Judge, Verdict};
use self::patterns::Patterns;
pub use self::patterns::{Known, Pattern};
use self::tree::Tree;
pub use self::tree::{Link, Word};
use super::{Suspect, Use, fold_of};
use crate::budget::Monitor;
use crate::parallel;
use crate::weights::MOST_WORDS;

const FOLDS: usize = 3;
/// A relation's usual surprise is reckoned as if it had so many more uses, all foreseen. So a misspelt one has none.
const FORESEEN_USES: f64 = 10.0;
/// From this logarithm of the odds against a link, it is worth a note that nobody has asked for.
const STRIKING: f64 = 3.5;
/// The bar rises by so many times the surprise at an average link, as a judge that often errs is to be trusted less.
const CAUTION: f64 = 6.0;

#[derive(Clone, Copy, Debug)]
pub struct Slip {
    pub here: Link,
    pub likelier: Link,
    /// What was counted.
    pub pattern: Pattern,
}

/// At most one for each sentence, the worst first. `None` if it was cancelled.
pub fn suspects(sentences: &[Vec<Word>], monitor: &Monitor) -> Option<Vec<Suspect<Slip>>> {
    let trees: Vec<Tree> =
        sentences.iter().map(|words| Tree::new(if words.len() <= MOST_WORDS { words } else { &[] })).collect();
    let relations = trees.iter().flat_map(Tree::links).map(|(_, link)| link.relation + 1).max().unwrap_or(0);
    let folds = parallel::jobs(FOLDS, |fold| judge_fold(&trees, relations, fold, monitor));
    let verdicts: Vec<_> = folds.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flatten().collect();

    // Some relations, such as those of repairs and ellipses, can never be foreseen. They are no slips for that.
    let mut surprises = vec![(0.0, FORESEEN_USES); relations];
    for (_, link, verdict) in &verdicts {
        let (sum, uses) = &mut surprises[link.relation];
        (*sum, *uses) = (*sum - verdict.own, *uses + 1.0);
    }
    let average = surprises.iter().map(|&(sum, _)| sum).sum::<f64>() / verdicts.len().max(1) as f64;
    let striking = STRIKING + CAUTION * average;

    let (patterns, mut suspects) = (Patterns::count(&trees), Vec::new());
    for of_sentence in verdicts.chunk_by(|a, b| a.0.sample == b.0.sample) {
        let borne_out = of_sentence.iter().filter_map(|&(at, here, Verdict { own, best, likelier })| {
            let (likelier, (sum, uses)) = (likelier?, surprises[here.relation]);
            let (pattern, counts) = patterns.compare(&trees[at.sample], at.position, here, likelier)?;
            Some(Suspect {
                at,
                doubt: (best - own - sum / uses) / striking,
                slip: Slip { here, likelier, pattern },
                counts,
                examples: patterns.examples(&trees, at, likelier),
            })
        });
        suspects.extend(borne_out.filter(|it| it.doubt > 0.0).max_by(|a, b| a.doubt.total_cmp(&b.doubt)));
    }
    suspects.sort_by(|a, b| b.doubt.total_cmp(&a.doubt).then(a.at.sample.cmp(&b.at.sample)));
    Some(suspects)
}

/// The verdict on each link of a fold's sentences.
fn judge_fold(trees: &[Tree], relations: usize, fold: usize, monitor: &Monitor) -> Option<Vec<(Use, Link, Verdict)>> {
    let (own, others): (Vec<usize>, Vec<usize>) = (0..trees.len()).partition(|&it| fold_of(it, FOLDS) == fold);
    let judge = Judge::learn(&others.iter().map(|&sample| &trees[sample]).collect::<Vec<_>>(), relations, monitor)?;
    let mut verdicts = Vec::new();
    for sample in own {
        if monitor.is_cancelled() {
            return None;
        }
        for (position, link) in trees[sample].links() {
            verdicts.push((Use { sample, position }, link, judge.verdict(&trees[sample], position, link)));
        }
    }
    Some(verdicts)
}
