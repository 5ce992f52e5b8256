//! What the unknown words of a check were meant to be.

use itertools::Itertools;

use crate::grammar::{Node, Phrase, WordId};
use crate::ide::lookup::spelling::Spellings;
use crate::ide::project::reader::Question;
use crate::ide::snapshot::Snapshot;

/// How many spellings of an unknown word are tried, and in a phrase of how many words at most.
const TRIED: usize = 8;
const LONGEST_TRIED: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Correction {
    pub written: WordId,
    pub meant: WordId,
}

/// What the unknown words of a check were meant to be. A word with other letters counts only if the phrase
/// is then generated, or if the phrase is starred and so need not be.
pub fn corrections(snapshot: &Snapshot, question: Question, is_starred: bool) -> Vec<Correction> {
    let (phrase, vocabulary) = (question.phrase, question.corpus.vocabulary());
    let is_known = |word: WordId| vocabulary.readings(word).any(|word| !snapshot.grammar().entries(word).is_empty());
    let candidates = |written: WordId| {
        let (text, sense) = vocabulary.spelling(written);
        let near = snapshot.get::<Spellings>().near(text).into_iter().filter_map(|(plain, slip)| {
            Some((slip, vocabulary.get(vocabulary.spelling(plain).0, sense).filter(|&meant| is_known(meant))?))
        });
        (written, near.k_smallest_by_key(TRIED, |&(slip, meant)| (slip, vocabulary.spelling(meant))).collect_vec())
    };
    let unknown = phrase.words().filter(|&word| !is_known(word)).unique().map(candidates).collect_vec();
    if unknown.is_empty() {
        return Vec::new();
    }
    if phrase.words().count() <= LONGEST_TRIED {
        let choices = unknown
            .iter()
            .map(|(written, near)| near.iter().map(|&(_, meant)| Correction { written: *written, meant }));
        let mut chart = snapshot.chart();
        let mut tried = choices.multi_cartesian_product().take(TRIED);
        if let Some(passing) = tried.find(|choice| chart.generates(&corrected(phrase, choice), question.corpus.types()))
        {
            return passing;
        }
    }
    let likeliest = unknown.iter().filter_map(|(written, near)| {
        let &(slip, meant) = near.first()?;
        (slip.keeps_letters() || is_starred).then_some(Correction { written: *written, meant })
    });
    likeliest.collect()
}

fn corrected(phrase: &Phrase, corrections: &[Correction]) -> Phrase {
    let correct = |&node: &Node| {
        let correction = corrections.iter().find(|correction| node == Node::Word(correction.written));
        correction.map_or(node, |correction| Node::Word(correction.meant))
    };
    Phrase::new(&phrase.nodes().iter().map(correct).collect_vec())
}
