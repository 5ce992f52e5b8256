//! Why a definite sample cannot join the kept lines.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::evidence::shrink;
use super::finish::Extractor;
use super::misfits::{Misfit, Misfits, Remainder};
use super::neighbours::{Footprint, Neighbours, Sweep};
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
/// A few conflicts rest on a line that is nowhere near. Then the first sample of the text that does not
/// fit is *pinned*, and the neighbours of both that are above it are read; and so on. Either way the lines
/// cited depend on the text alone. Each sample reads outwards from its own place, so an edit disturbs few.
#[derive(Debug)]
pub struct Conflicts {
    typing: Typing,
    known: FxHashMap<LineId, SmallVec<[Known; 1]>>,
    misfits: Misfits,
}

/// What came of reading the pinned lines and some neighbours.
#[derive(Debug)]
struct Known {
    pins: Vec<LineId>,
    footprint: Footprint,
    conflict: Option<Arc<Conflict>>,
}

/// A sample is explained against each of the few sets of kept lines that blame weighs.
const KNOWN_PER_SAMPLE: usize = 12;
/// How many neighbours a word are tried one by one, since one line is the clearest cause.
const DIRECT_TRIES: usize = 3;
/// How many neighbours are read before a line is pinned, and how often further pins may double that.
const NEAR: usize = 512;
const DOUBLINGS: usize = 20;

impl Conflicts {
    pub fn new(tying: Tying) -> Self {
        Self { typing: Typing::explaining(tying), known: FxHashMap::default(), misfits: Misfits::default() }
    }

    pub fn forget(&mut self, still_matters: impl Fn(LineId) -> bool) {
        self.known.retain(|&id, _| still_matters(id));
    }

    /// The conflict of a sample with the kept lines, of which there must be one.
    pub fn explain(
        &mut self,
        corpus: &Corpus,
        id: LineId,
        remainder: &mut Option<Remainder>,
        is_kept: impl Fn(LineId) -> bool + Sync,
    ) -> Arc<Conflict> {
        // No guess is too late, and a conflict that ends at one shows that it was not too early either.
        let tying = self.typing.tying;
        self.pinning(corpus, id, &is_kept, |misfits, given| {
            misfits
                .guess(corpus, tying, given, remainder, &is_kept)
                .or_else(|| misfits.first(corpus, tying, given, &is_kept))
        })
        .or_else(|| self.find(corpus, id, &is_kept))
        .expect("a left-out sample has a conflict")
    }

    /// The conflict of a sample with the kept lines, if it has one. This may take a pass over the corpus.
    pub fn find(
        &mut self,
        corpus: &Corpus,
        id: LineId,
        is_kept: impl Fn(LineId) -> bool + Sync,
    ) -> Option<Arc<Conflict>> {
        let tying = self.typing.tying;
        self.pinning(corpus, id, &is_kept, |misfits, given| misfits.first(corpus, tying, given, &is_kept))
    }

    fn pinning(
        &mut self,
        corpus: &Corpus,
        id: LineId,
        is_kept: impl Fn(LineId) -> bool,
        mut first_misfit: impl FnMut(&mut Misfits, &[LineId]) -> Option<Misfit>,
    ) -> Option<Arc<Conflict>> {
        let mut given = vec![id];
        loop {
            if let Some(conflict) = self.find_near(corpus, &given, &is_kept) {
                return Some(conflict);
            }
            match first_misfit(&mut self.misfits, &given)? {
                Misfit::Sample(pin) if given[1..].iter().all(|&it| corpus.position(pin) < corpus.position(it)) => {
                    given.push(pin)
                }
                Misfit::Sample(_) => return None,
                Misfit::Assignments => {
                    return self.among(corpus, id, &mut given[1..].iter().chain(corpus.assignments()).copied());
                }
            }
        }
    }

    /// The conflict of the first of `given` with the others, which are pinned, and their neighbours.
    fn find_near(
        &mut self,
        corpus: &Corpus,
        given: &[LineId],
        is_kept: impl Fn(LineId) -> bool,
    ) -> Option<Arc<Conflict>> {
        let (id, pins) = (given[0], &given[1..]);
        for known in self.known.get_mut(&id).into_iter().flatten().rev() {
            if known.pins == pins && known.footprint.still_holds(corpus, &is_kept) {
                return known.conflict.clone();
            }
        }
        let words = given.iter().rev().flat_map(|&line| corpus[line].words());
        let sweep = pins.last().map_or(Sweep::Around(id), |&pin| Sweep::Above(pin));
        let mut neighbours = Neighbours::new(corpus, self.typing.tying, words, &is_kept).sweeping(sweep);
        let most = NEAR << pins.len().min(DOUBLINGS);
        let conflict = self.among(corpus, id, &mut pins.iter().copied().chain(neighbours.by_ref().take(most)));
        let known = self.known.entry(id).or_default();
        if known.len() == KNOWN_PER_SAMPLE {
            known.remove(0);
        }
        known.push(Known { pins: pins.to_vec(), footprint: neighbours.into_footprint(), conflict: conflict.clone() });
        conflict
    }

    /// The conflict of a sample with some of `candidates`, if it has one.
    pub fn among(
        &mut self,
        corpus: &Corpus,
        id: LineId,
        candidates: &mut impl Iterator<Item = LineId>,
    ) -> Option<Arc<Conflict>> {
        let lines = self.witnesses(corpus, id, candidates)?;
        Some(Arc::new(self.describe(corpus, id, lines)))
    }

    /// Some of `candidates` that conflict with the sample, none of them spare.
    pub fn witnesses(
        &mut self,
        corpus: &Corpus,
        id: LineId,
        candidates: &mut impl Iterator<Item = LineId>,
    ) -> Option<Vec<LineId>> {
        let mut read = Vec::new();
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
