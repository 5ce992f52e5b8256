//! Buszkowski's RG and Kanazawa's RG₂: one type a word, by unification.

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::patch::Patch;
use super::sieve::Sieve;
use super::typing::{Mark, Tying, Typing};
use super::{Corpus, Line, LineId};
use crate::grammar::{Grammar, Phrase, WordChange, WordId};

/// The rigid grammar of the corpus's samples, which must all be full structures, if there is one.
pub fn rg(corpus: &Corpus) -> Option<Grammar> {
    let mut rigid = Rigid::new(corpus);
    corpus
        .samples()
        .all(|(id, _)| corpus.is_definite(id) && rigid.add(corpus, id).is_some())
        .then(|| rigid.grammar(corpus))
}

/// The most general rigid instance of `grammar` that also generates the structures, if there is one.
/// Their words and annotations are of the grammar's vocabulary and types.
pub fn rg2(grammar: &Grammar, structures: &[Phrase]) -> Option<Grammar> {
    // As samples of one word each, a word's several types are unified with one another.
    let annotated = |(word, ty)| Phrase::new(&[crate::grammar::Node::Word(word), crate::grammar::Node::Annotate(ty)]);
    rg(&Corpus::over_grammar(
        grammar,
        grammar.assignments().map(annotated).chain(structures.iter().cloned()).map(Line::Sample),
    ))
}

/// The rigid grammar of a corpus's assignments and of a changing set of its definite samples.
///
/// By Kanazawa's Key Lemma few samples teach anything, however many there are. Those are the basis,
/// and removing any other sample costs nothing.
#[derive(Clone, Debug)]
pub struct Rigid {
    pub(super) typing: Typing,
    start: Mark,
    /// Samples that imply all the others, with their phrases, since the corpus forgets a removed one.
    basis: IndexMap<LineId, Phrase, FxBuildHasher>,
    /// The samples added last, each with the state before it. No other sample rests on what these taught.
    recent: Vec<(LineId, Mark)>,
    /// Where patches are worked out, and how many there have been since the basis was last replayed.
    scratch: Typing,
    patches: usize,
    /// Grows whenever the grammar may have changed.
    revision: u64,
}

/// Most samples of a large corpus teach nothing, and are sifted out this many at a time while others are taught.
const BATCH: usize = 2_048;
/// With more samples than this left to try again, it pays to check whether the old grammar is back.
const WORTH_COMPARING: usize = 4_000;
/// How many of the last samples can be taken back by undoing them.
const RECENT: usize = 256;
/// A patch takes back at most this many samples.
const PATCH_SAMPLES: usize = 8;
/// Patches leave terms behind, so the basis is replayed after this many.
const PATCHES: usize = 1_000;

impl Rigid {
    /// The grammar of the assignments alone.
    pub fn new(corpus: &Corpus) -> Self {
        Self::tying(corpus, Tying::Rigid)
    }

    pub(super) fn tying(corpus: &Corpus, tying: Tying) -> Self {
        let (typing, scratch) = (Typing::new(tying), Typing::new(tying));
        let mut rigid = Self {
            start: typing.mark(),
            typing,
            basis: IndexMap::default(),
            recent: Vec::new(),
            scratch,
            patches: 0,
            revision: 0,
        };
        rigid.teach_assignments(corpus);
        rigid
    }

    fn teach_assignments(&mut self, corpus: &Corpus) {
        self.typing.undo(self.start);
        corpus.assignments().iter().for_each(|&id| _ = self.typing.teach(corpus, id));
    }

    /// Adds a definite sample, and says whether that changed the grammar. On a conflict it is not added.
    pub fn add(&mut self, corpus: &Corpus, id: LineId) -> Option<bool> {
        let (progress, before) = (self.typing.progress(), self.typing.mark());
        if !self.typing.teach(corpus, id) {
            return None;
        }
        if self.recent.len() == RECENT {
            self.recent.drain(..RECENT / 2);
        }
        self.recent.push((id, before));
        let is_news = self.typing.progress() != progress;
        // What a sample says of a written variable does not show in any word, so it is always replayed.
        if let Some(phrase) = corpus.sample(id).filter(|phrase| is_news || phrase.writes_variables(corpus.types())) {
            self.basis.insert(id, phrase.clone());
            self.revision += 1;
        }
        Some(is_news)
    }

    /// Adds definite samples in turn, and gives those that do not fit. It may stop once there are more than `most`.
    pub(super) fn add_all(
        &mut self,
        corpus: &Corpus,
        samples: impl Iterator<Item = LineId> + Send,
        most: usize,
    ) -> Vec<LineId> {
        let (mut samples, mut misfits, mut sieve) = (samples.fuse(), Vec::new(), Sieve::default());
        let mut take = || samples.by_ref().take(BATCH).collect::<Vec<LineId>>();
        let (mut batch, mut next) = (take(), take());
        if next.is_empty() {
            batch.retain(|&id| self.add(corpus, id).is_none());
            return batch;
        }
        rayon::scope(|_| {
            while !(batch.is_empty() && next.is_empty()) && misfits.len() <= most {
                let may_teach = |&id: &LineId| corpus.sample(id).is_some_and(|phrase| !sieve.implies(phrase));
                let (results, sifted): (Vec<Option<bool>>, _) = rayon::join(
                    || batch.iter().map(|&id| self.add(corpus, id)).collect(),
                    || next.par_iter().with_min_len(128).with_max_len(256).copied().filter(may_teach).collect(),
                );
                for (id, result) in std::mem::replace(&mut batch, sifted).into_iter().zip(results) {
                    match result.zip(corpus.sample(id)) {
                        Some((is_news, phrase)) => sieve.copy(&self.typing, corpus, phrase, !is_news),
                        None => misfits.push(id),
                    }
                }
                next = take();
            }
        });
        self.recent.clear();
        misfits
    }

    pub fn grammar(&mut self, corpus: &Corpus) -> Grammar {
        self.typing.tied_grammar(corpus, corpus.words_in_order())
    }

    pub(super) fn basis(&self) -> impl Iterator<Item = LineId> + '_ {
        self.basis.keys().copied()
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// Takes back the samples among `gone`, and catches up if the assignments have changed.
    /// `is_kept` says which samples are to stay. Returns those of them that no longer fit.
    pub(super) fn withdraw(
        &mut self,
        corpus: &Corpus,
        gone: &[LineId],
        reassigned: bool,
        is_kept: impl Fn(LineId) -> bool + Sync,
    ) -> Vec<LineId> {
        if !reassigned && self.undo(corpus, gone, &is_kept) {
            return Vec::new();
        }
        let gone: Vec<Phrase> = gone.iter().filter_map(|id| self.basis.swap_remove(id)).collect();
        let is_patched = !reassigned && self.patch(corpus, &gone, &is_kept);
        let misfits = if is_patched { Vec::new() } else { self.replay(corpus, is_kept) };
        self.recent.clear();
        misfits
    }

    /// Takes back samples if those that taught anything are recent, as while a line is typed, and says whether they were.
    fn undo(&mut self, corpus: &Corpus, gone: &[LineId], is_kept: impl Fn(LineId) -> bool) -> bool {
        let taught = gone.iter().filter(|&id| self.basis.contains_key(id));
        let places = taught.map(|&id| self.recent.iter().position(|&(recent, _)| recent == id));
        let Some(first) = places.min() else { return true };
        let Some(first) = first else { return false };
        let undone = self.recent.split_off(first);
        self.typing.undo(undone[0].1);
        self.revision += 1;
        undone.iter().for_each(|(id, _)| _ = self.basis.swap_remove(id));
        undone.into_iter().filter(|&(id, _)| is_kept(id)).for_each(|(id, _)| _ = self.add(corpus, id));
        true
    }

    /// Takes back samples of the basis if that can be done from their neighbours, and says whether it could.
    fn patch(&mut self, corpus: &Corpus, gone: &[Phrase], is_kept: impl Fn(LineId) -> bool) -> bool {
        if self.patches == PATCHES
            || gone.len() > PATCH_SAMPLES
            || gone.iter().any(|it| it.writes_variables(corpus.types()))
        {
            return false;
        }
        let Some(Patch { loosened, lines }) = Patch::find(&mut self.scratch, corpus, gone, is_kept) else {
            return false;
        };
        self.patches += 1;
        self.revision += u64::from(!loosened.is_empty());
        loosened.into_iter().for_each(|word| self.typing.forget(word));
        for id in lines {
            self.typing.teach(corpus, id);
            self.basis.extend(corpus.sample(id).map(|phrase| (id, phrase.clone())));
        }
        true
    }

    /// Starts again from the assignments and what is left of the basis. Returns the kept samples that do not fit.
    fn replay(&mut self, corpus: &Corpus, is_kept: impl Fn(LineId) -> bool + Sync) -> Vec<LineId> {
        (self.revision, self.patches) = (self.revision + 1, 0);
        let words = corpus.words_by_frequency();
        let old = self.taught_grammar(corpus, &words);
        self.teach_assignments(corpus);
        let mut misfits: Vec<LineId> = self.basis.drain(..).map(|(id, _)| id).collect();
        misfits.retain(|&id| self.add(corpus, id).is_none());
        let mut tried: FxHashSet<LineId> = misfits.iter().copied().collect();

        // Any other sample followed from the old grammar, and still does unless one of its words has changed.
        'compare: loop {
            let changes = self.taught_grammar(corpus, &words).changes_since(&old, &words);
            let changed = words.iter().filter(|word| changes[word.index()] == WordChange::Changed);
            let mut remaining: usize = changed.clone().map(|&word| corpus.uses(word).len()).sum();
            let (mut has_learned, mut since_news) = (false, 0);
            for &id in changed.flat_map(|&word| corpus.uses(word)) {
                remaining -= 1;
                if !is_kept(id) || !tried.insert(id) {
                    continue;
                }
                since_news += 1;
                match self.add(corpus, id) {
                    None => misfits.push(id),
                    Some(true) if !has_learned => (has_learned, since_news) = (true, 0),
                    Some(_) => {}
                }
                if has_learned && since_news > tried.len() / 2 + 100 && remaining > WORTH_COMPARING {
                    continue 'compare;
                }
                if tried.len() > WORTH_COMPARING && remaining > corpus.sample_count() / 4 {
                    let untried = corpus.sequence().iter().copied().filter(|&id| is_kept(id) && !tried.contains(&id));
                    misfits.extend(self.add_all(corpus, untried, usize::MAX));
                    return misfits;
                }
            }
            return misfits;
        }
    }

    /// The types of the words as the unifier has them, whatever the corpus now assigns.
    fn taught_grammar(&self, corpus: &Corpus, words: &[WordId]) -> Grammar {
        let mut types = crate::grammar::Types::default();
        let goal = types.import(corpus.types(), [corpus.goal()])[&corpus.goal()];
        let mut grammar = Grammar::new(corpus.vocabulary().clone(), types, goal);
        let mut extractor = super::finish::Extractor::new(&self.typing.unifier, corpus.types());
        for (word, term) in words.iter().filter_map(|&word| Some((word, self.typing.known_entry(word)?))) {
            let ty = extractor.extract(term, grammar.types_mut());
            grammar.assign(word, ty);
        }
        grammar
    }
}
