//! Buszkowski's RG and Kanazawa's RG₂: one type a word, by unification.

use rustc_hash::FxHashSet;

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
    /// Each with the state before it.
    basis: Vec<(LineId, Mark)>,
    /// Grows whenever the grammar may have changed.
    revision: u64,
}

/// With more samples than this left to try again, it pays to check whether the old grammar is back.
const WORTH_COMPARING: usize = 4_000;

impl Rigid {
    /// The grammar of the assignments alone.
    pub fn new(corpus: &Corpus) -> Self {
        Self::tying(corpus, Tying::Rigid)
    }

    pub(super) fn tying(corpus: &Corpus, tying: Tying) -> Self {
        let typing = Typing::new(tying);
        let mut rigid = Self { start: typing.mark(), typing, basis: Vec::new(), revision: 0 };
        rigid.teach_assignments(corpus);
        rigid
    }

    fn teach_assignments(&mut self, corpus: &Corpus) {
        self.typing.undo(self.start);
        corpus.assignments().iter().for_each(|&id| _ = self.typing.teach(corpus, id));
    }

    /// Adds a definite sample, and says whether that changed the grammar. On a conflict it is not added.
    pub fn add(&mut self, corpus: &Corpus, id: LineId) -> Option<bool> {
        let (before, progress) = (self.typing.mark(), self.typing.progress());
        if !self.typing.teach(corpus, id) {
            return None;
        }
        let is_news = self.typing.progress() != progress;
        // What a sample says of a written variable does not show in any word, so it is always replayed.
        if is_news
            || corpus[id].phrase().is_some_and(|phrase| phrase.annotations().any(|ty| !corpus.types().is_ground(ty)))
        {
            self.basis.push((id, before));
            self.revision += 1;
        }
        Some(is_news)
    }

    pub fn grammar(&mut self, corpus: &Corpus) -> Grammar {
        self.typing.tied_grammar(corpus, &corpus.words_in_order())
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// Catches up with a corpus from which samples have gone, or whose assignments have changed.
    /// `is_kept` says which samples are to stay. Returns those of them that no longer fit.
    pub(super) fn withdraw(
        &mut self,
        corpus: &Corpus,
        reassigned: bool,
        is_kept: impl Fn(LineId) -> bool,
    ) -> Vec<LineId> {
        let first_gone = self.basis.iter().position(|&(id, _)| !corpus.contains(id) || !is_kept(id));
        let Some(from) = reassigned.then_some(0).or(first_gone) else { return Vec::new() };
        self.revision += 1;
        let words = corpus.words_by_frequency();
        let old = self.taught_grammar(corpus, &words);
        let replay = self.basis.split_off(from);
        match replay.first() {
            Some(&(_, before)) if !reassigned => self.typing.undo(before),
            _ => self.teach_assignments(corpus),
        }
        let mut tried: FxHashSet<LineId> = FxHashSet::default();
        let mut misfits: Vec<LineId> =
            replay.iter().map(|&(id, _)| id).filter(|&id| corpus.contains(id) && is_kept(id)).collect();
        misfits.retain(|&id| self.add(corpus, id).is_none());
        tried.extend(&misfits);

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
