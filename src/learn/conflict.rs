//! Why a definite sample cannot join the kept lines.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::evidence::shrink;
use super::finish::Extractor;
use super::misfits::Misfits;
use super::neighbours::Neighbours;
use super::typing::{Failure, Tying, Typing};
use super::unifier::{Clash, Reason, Term};
use super::{Corpus, LineId};
use crate::grammar::{Node, TypeId, Types, WordId};

/// Why two types cannot be one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// These parts of them differ at the top: by a slash, by a constant, or as a constant from a functor.
    Parts(TypeId, TypeId),
    /// A type would be inside itself.
    Cycle,
}

/// A failed unification, in terms of just the lines that cause it.
#[derive(Clone, Debug)]
pub struct Conflict {
    /// The kept lines that suffice for it, in order. With none, the sample contradicts itself.
    pub lines: Vec<LineId>,
    /// The node of the sample that would need two types: a word, unless annotations clash.
    pub node: usize,
    /// The other words of the sample that bear on it, with the types that they have there.
    pub given: Vec<(WordId, TypeId)>,
    /// The table of the types below. Its variables are the conflict's own.
    pub types: Types,
    /// The type that the lines, and the rest of the sample, give it.
    pub has: TypeId,
    /// The type that its place in the sample needs.
    pub needs: TypeId,
    pub mismatch: Mismatch,
}

/// Finds conflicts by reading a sample's neighbours, and remembers them while those stay the same.
///
/// A few conflicts rest on a line that is nowhere near. Then the first line of the text that does not
/// fit with the sample is *pinned*, and the earlier neighbours of both are read; and so on. Either way
/// the lines cited depend on the text alone, and an edit elsewhere leaves the work done for them valid.
#[derive(Debug)]
pub struct Conflicts {
    typing: Typing,
    known: FxHashMap<LineId, SmallVec<[Known; 1]>>,
    misfits: Misfits,
}

/// What came of reading these lines, of which the first few were pinned.
#[derive(Debug)]
struct Known {
    pinned: usize,
    read: Vec<LineId>,
    conflict: Option<Arc<Conflict>>,
}

/// A sample is explained against each of the few sets of kept lines that blame weighs.
const KNOWN_PER_SAMPLE: usize = 12;
/// How many neighbours a word are tried one by one, since one line is the clearest cause.
const DIRECT_TRIES: usize = 3;
/// How many neighbours are read before a line is pinned. Each pin doubles it.
const NEAR: usize = 512;

impl Conflicts {
    pub fn new(tying: Tying) -> Self {
        Self { typing: Typing::explaining(tying), known: FxHashMap::default(), misfits: Misfits::default() }
    }

    pub fn forget(&mut self, still_matters: impl Fn(LineId) -> bool) {
        self.known.retain(|&id, _| still_matters(id));
        self.misfits.forget(still_matters);
    }

    /// The conflict of a sample with the kept lines, of which there must be one.
    pub fn explain(&mut self, corpus: &Corpus, id: LineId, is_kept: impl Fn(LineId) -> bool) -> Arc<Conflict> {
        self.find(corpus, id, is_kept).expect("a left-out sample has a conflict")
    }

    /// The conflict of a sample with the kept lines, if it has one.
    pub fn find(&mut self, corpus: &Corpus, id: LineId, is_kept: impl Fn(LineId) -> bool) -> Option<Arc<Conflict>> {
        let mut given = vec![id];
        loop {
            let end = given[1..].last().map_or(corpus.sequence().len(), |&pin| corpus.position(pin));
            if let Some(conflict) = self.find_near(corpus, &given, end, &is_kept) {
                return Some(conflict);
            }
            match self.misfits.first(corpus, self.typing.tying, &given, end, &is_kept) {
                Some(pin) => given.push(pin),
                None if given.len() == 1 => return None,
                // A pin was too early, by a line that has since gone.
                None => {
                    self.misfits.forget(|line| line != id);
                    given.truncate(1);
                }
            }
        }
    }

    /// The conflict of the first of `given` with the others and their neighbours before position `end`.
    fn find_near(
        &mut self,
        corpus: &Corpus,
        given: &[LineId],
        end: usize,
        is_kept: impl Fn(LineId) -> bool,
    ) -> Option<Arc<Conflict>> {
        let (tying, id, pins) = (self.typing.tying, given[0], &given[1..]);
        let most = NEAR << pins.len();
        let candidates = || {
            let words = given.iter().rev().flat_map(|&line| corpus[line].words());
            pins.iter().copied().chain(Neighbours::new(corpus, tying, words, &is_kept).before(end)).take(most)
        };
        let still_true = |known: &&Known| {
            known.pinned == pins.len()
                && candidates().take(known.read.len()).eq(known.read.iter().copied())
                && known.conflict.iter().all(|conflict| conflict.lines.is_sorted_by_key(|&line| corpus.position(line)))
        };
        if let Some(known) = self.known.get(&id).and_then(|known| known.iter().rfind(still_true)) {
            return known.conflict.clone();
        }
        let (mut read, mut candidates) = (Vec::new(), candidates());
        let lines = self.witnesses(corpus, id, &mut candidates, &mut read);
        let conflict = lines.map(|lines| Arc::new(self.describe(corpus, id, lines)));
        // Had there been more neighbours to try, the answer might have been another.
        if read.len() == most || conflict.iter().any(|it| it.lines.len() < 2) || candidates.next().is_some() {
            let known = self.known.entry(id).or_default();
            if known.len() == KNOWN_PER_SAMPLE {
                known.remove(0);
            }
            known.push(Known { pinned: pins.len(), read, conflict: conflict.clone() });
        }
        conflict
    }

    /// Some of `candidates` that conflict with the sample, none of them spare. Those tried go into `read`.
    pub fn witnesses(
        &mut self,
        corpus: &Corpus,
        id: LineId,
        candidates: &mut impl Iterator<Item = LineId>,
        read: &mut Vec<LineId>,
    ) -> Option<Vec<LineId>> {
        self.typing.attempt(|typing| {
            if !typing.teach(corpus, id) {
                return Some(Vec::new());
            }
            for line in candidates.take(DIRECT_TRIES * corpus[id].words().count().min(100)) {
                read.push(line);
                if !typing.attempt(|typing| typing.teach(corpus, line)) {
                    return Some(vec![line]);
                }
            }
            let tried = read.clone();
            let suspects = typing.attempt(|typing| {
                tried.into_iter().chain(candidates.inspect(|&line| read.push(line))).find_map(|line| {
                    let failure = typing.teach_until_failure(corpus, line).err()?;
                    let mut reasons = typing.unifier.explain_failure(failure.has, failure.needs);
                    reasons.push(Reason(line.0));
                    reasons.sort_unstable();
                    Some(reasons)
                })
            })?;
            let suspects: Vec<LineId> =
                read.iter().copied().filter(|line| suspects.binary_search(&Reason(line.0)).is_ok()).collect();
            Some(shrink(typing, &suspects, &|typing, line| typing.teach(corpus, line), &|_| false))
        })
    }

    fn describe(&mut self, corpus: &Corpus, id: LineId, mut lines: Vec<LineId>) -> Conflict {
        if self.typing.tying == Tying::Assigned {
            cite_what_ties(corpus, id, &mut lines);
        }
        lines.sort_by_key(|&line| corpus.position(line));
        self.typing.attempt(|typing| {
            lines.iter().for_each(|&line| _ = typing.teach(corpus, line));
            let (Failure { node, has, needs, clash }, given) = failure_at_word(typing, corpus, id);
            let (mut extractor, mut types) = (Extractor::new(&typing.unifier, corpus.types()), Types::default());
            let mut extract = |term| extractor.extract(term, &mut types);
            let (has, needs) = (extract(has), extract(needs));
            let mismatch = match clash {
                Clash::Shapes(first, second) => Mismatch::Parts(extract(first), extract(second)),
                Clash::Cycle => Mismatch::Cycle,
            };
            let given = given.into_iter().map(|(word, term)| (word, extract(term))).collect();
            Conflict { lines: lines.clone(), node, given, types, has, needs, mismatch }
        })
    }
}

/// Where only an assignment keeps a word to one type, a conflict that rests on that needs the assignment.
fn cite_what_ties(corpus: &Corpus, id: LineId, lines: &mut Vec<LineId>) {
    let samples: Vec<LineId> =
        lines.iter().copied().filter(|&line| corpus.sample(line).is_some()).chain([id]).collect();
    let mut untied: Vec<LineId> = (samples.iter().flat_map(|&line| corpus[line].words()))
        .filter_map(|word| Some(corpus.assigned(word).first()?.1))
        .filter(|line| !lines.contains(line))
        .collect();
    untied.sort_by_key(|&line| corpus.position(line));
    untied.dedup();
    let witnesses = lines.clone();
    lines.extend(&untied);
    let mut typing = Typing::new(Tying::Assigned);
    let mut drop_if_spare = |lines: &mut Vec<LineId>, spare: LineId| {
        let rest: Vec<LineId> = lines.iter().copied().filter(|&line| line != spare).collect();
        let holds = typing.attempt(|typing| {
            rest.iter().chain([&id]).all(|&line| match corpus.sample(line) {
                None => typing.teach(corpus, line),
                Some(phrase) => {
                    (typing.teach_with(corpus, phrase, Reason::GIVEN, |typing, word| match corpus.assigned(word) {
                        [(_, assignment)] if rest.contains(assignment) => typing.entry(word),
                        _ => typing.unifier.variable(),
                    }))
                    .is_ok()
                }
            })
        });
        if !holds {
            *lines = rest;
        }
    };
    untied.into_iter().for_each(|line| drop_if_spare(lines, line));
    // An assignment that had to stay may say as much as a witness did.
    if lines.len() > witnesses.len() {
        witnesses.into_iter().for_each(|line| drop_if_spare(lines, line));
    }
}

/// Types the sample by itself, then meets its words one by one with what the taught lines say of them.
fn failure_at_word(typing: &mut Typing, corpus: &Corpus, id: LineId) -> (Failure, Vec<(WordId, Term)>) {
    let phrase = corpus.sample(id).expect("only samples are left out");
    if let Err(failure) = typing.teach_with(corpus, phrase, Reason::GIVEN, |typing, _| typing.unifier.variable()) {
        return (failure, Vec::new());
    }
    let words = phrase
        .nodes()
        .iter()
        .enumerate()
        .filter_map(|(node, &kind)| if let Node::Word(word) = kind { Some((node, word)) } else { None });
    let mut uses: Vec<_> =
        words.zip(typing.leaves.clone()).filter(|&((_, word), _)| typing.tying.ties(corpus, word)).collect();
    // A word that clashes all by itself tells the plainest story.
    let clashes = |&((_, word), needs): &_| {
        typing.known_entry(word).is_some_and(|has| typing.unifier.trial(has, needs).is_none())
    };
    if let Some(plainest) = uses.iter().position(clashes) {
        uses = vec![uses[plainest]];
    }
    let meet = |typing: &mut Typing, ((node, word), needs)| {
        let has = typing.entry(word);
        typing.unifier.unify(has, needs, Reason::GIVEN).map_err(|clash| Failure { node, has, needs, clash })
    };
    let uses = shrink(typing, &uses, &|typing, each| meet(typing, each).is_ok(), &|_| false);
    let failure = uses.iter().find_map(|&each| meet(typing, each).err()).expect("the witnesses suffice for a conflict");
    let given = uses.iter().filter(|&&((node, _), _)| node != failure.node);
    let subject = phrase.nodes()[failure.node];
    (
        failure,
        given.filter(|&&((_, word), _)| Node::Word(word) != subject).map(|&((_, word), term)| (word, term)).collect(),
    )
}
