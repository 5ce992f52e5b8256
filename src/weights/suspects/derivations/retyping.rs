//! Whether a word of a sample would do better with a type that it has more often.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::grammar::{Entry, Phrase, Type, TypeId, WordId};
use crate::parse::Derivation;
use crate::weights::entries::Entries;
use crate::weights::lattice::Lattice;
use crate::weights::samples::Samples;
use crate::weights::structure::Reading;
use crate::weights::suspects::{Counts, MOST_EXAMPLES, Suspect, Use};
use crate::weights::tokens::{Token, Tokens, at};

/// In a sample of more words than this, unlikely spans are left out of the search, to bound its time.
const LONGEST_COMPLETE: usize = 15;
const LEAST_SPAN: f64 = 0.001;
/// A slip is local. A derivation that changes the types of more words has only found another way through the sentence.
const MOST_RETYPED: usize = 4;
/// Nor may it be expected to have this many fewer right phrases than the sample's own.
const TOLERANCE: f64 = 0.1;

/// Its types are of the samples' table.
#[derive(Debug)]
pub struct Slip {
    pub here: TypeId,
    pub usual: TypeId,
    /// Its words are numbered by position. There is none if the words seem to be in the wrong order.
    pub likelier: Option<Derivation>,
}

/// What the other samples make of a sample's words.
pub enum Rival {
    None,
    /// A derivation that is no better than the sample's own.
    Poor,
    Likelier(Box<Derivation>),
}

/// Where each word has each of its types.
pub struct Places<'a> {
    samples: &'a Samples,
    uses: FxHashMap<(WordId, TypeId), Vec<Use>>,
    /// How often each word has its commonest type.
    most: FxHashMap<WordId, u32>,
    assigned: FxHashSet<(WordId, TypeId)>,
}

impl<'a> Places<'a> {
    pub fn new(samples: &'a Samples) -> Self {
        let (mut uses, mut most) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, u32>::default());
        for (sample, tree) in samples.trees.iter().enumerate() {
            for (position, (word, ty)) in tree.leaves().enumerate() {
                let (alike, most) = (uses.entry((word, ty)).or_default(), most.entry(word).or_default());
                alike.push(Use { sample, position });
                *most = (*most).max(alike.len() as u32);
            }
        }
        Self { samples, uses, most, assigned: samples.assignments.iter().copied().collect() }
    }

    fn of(&self, word: WordId, ty: TypeId) -> &[Use] {
        self.uses.get(&(word, ty)).map_or(&[], Vec::as_slice)
    }

    fn count(&self, word: WordId, ty: TypeId) -> u32 {
        self.of(word, ty).len() as u32
    }

    /// A use is meant, however rare, if it has a sense, or the type of an assignment, or an instance of a schema.
    fn is_meant(&self, entry: Entry, leaf: (WordId, TypeId)) -> bool {
        (entry.word, entry.ty) != leaf || self.assigned.contains(&leaf)
    }

    /// The words of a sample that much more often have another type.
    pub fn rare_in(&self, sample: usize) -> impl Iterator<Item = Use> {
        let tree = &self.samples.trees[sample];
        let is_rare = |(&entry, (word, ty))| {
            !self.is_meant(entry, (word, ty)) && Counts::if_lopsided(self.count(word, ty), self.most[&word]).is_some()
        };
        tree.entries.iter().zip(tree.leaves()).positions(is_rare).map(move |position| Use { sample, position })
    }
}

pub struct Retyping<'a> {
    places: &'a Places<'a>,
    sentences: &'a [Vec<Token>],
    entries: Entries,
}

impl<'a> Retyping<'a> {
    pub fn new(places: &'a Places, tokens: &Tokens, sentences: &'a [Vec<Token>]) -> Self {
        let Samples { trees, assignments, .. } = places.samples;
        Self { places, sentences, entries: Entries::learn(tokens, &trees.iter().collect_vec(), assignments) }
    }

    /// `reading` is by a parser that has not seen the sample.
    pub fn rival(&self, sample: usize, reading: &Reading) -> Rival {
        let Some(derivation) = self.likeliest(sample, reading) else { return Rival::None };
        let own = &self.places.samples.trees[sample];
        let retyped = own.leaves().zip(derivation.entries()).filter(|((_, ty), other)| *ty != other.ty).count();
        let gains = derivation.steps.iter().zip(&own.steps);
        let gain: f64 = gains.map(|(other, own)| reading.of_span(&other.words) - reading.of_span(&own.words)).sum();
        if retyped <= MOST_RETYPED && gain > -TOLERANCE { Rival::Likelier(derivation.into()) } else { Rival::Poor }
    }

    /// The likeliest derivation of a sample's words by the entries of the other samples.
    fn likeliest(&self, sample: usize, reading: &Reading) -> Option<Derivation> {
        let (tree, tokens) = (&self.places.samples.trees[sample], &self.sentences[sample]);
        let elsewhere = |(token, &entry, (word, own)): (&Token, &Entry, (WordId, TypeId))| {
            if entry.word != word {
                return vec![(own, 1.0)];
            }
            let mut types = self.entries.attested(token);
            for (ty, count) in &mut types {
                *count -= tree.leaves().filter(|&leaf| leaf == (word, *ty)).count() as f64;
            }
            types.retain(|&(_, count)| count > 0.0);
            // The other samples say too little of a rare word to hold anything against it.
            if token.is_rare() {
                types.extend(self.entries.chances(token).into_iter().filter(|&(ty, _)| ty != own));
            }
            if token.is_rare() || self.places.is_meant(entry, (word, own)) {
                types.push((own, 1.0));
            }
            types.into_iter().unique_by(|&(ty, _)| ty).collect()
        };
        let entries = itertools::izip!(tokens, &tree.entries, tree.leaves()).map(elsewhere).collect();
        let least_span = if tokens.len() > LONGEST_COMPLETE { LEAST_SPAN } else { 0.0 };
        let (types, string) = (&self.places.samples.types, Phrase::string(tree.leaves().map(|(word, _)| word)));
        reading.best_in(&Lattice::new(types, entries), (&string, types), &[tree.root().ty], least_span)
    }

    /// The use as a suspect, if the word has a much commoner type in the sample's rival.
    pub fn suspect(&self, at: Use, doubt: f64, rival: &Rival) -> Option<Suspect<Slip>> {
        let (word, here) = self.places.samples.trees[at.sample].leaves().nth(at.position)?;
        let likelier = match rival {
            Rival::None => None,
            Rival::Poor => return None,
            Rival::Likelier(derivation) => Some(derivation.as_ref()),
        };
        let usual = match likelier {
            Some(derivation) => derivation.entries().nth(at.position)?.ty,
            // Words in the wrong order have no better analysis, but one of them looks the wrong way.
            None => self.entries.counts(Some(word)).iter().find(|&&(ty, _)| self.are_mirrored(ty, here))?.0,
        };
        let counts = Counts::if_lopsided(self.places.count(word, here), self.places.count(word, usual))?;
        let (slip, examples) = (Slip { here, usual, likelier: likelier.cloned() }, self.examples(at, word, usual));
        Some(Suspect { at, doubt, slip, counts, examples })
    }

    fn are_mirrored(&self, first: TypeId, second: TypeId) -> bool {
        let types = &self.places.samples.types;
        let Type::Functor { slash, result, argument } = types[first] else { return false };
        types.parts(second, slash.flipped()) == Some((result, argument))
    }

    /// Uses of the entry in other samples: those whose neighbouring words are most alike, and then the shortest.
    fn examples(&self, suspect: Use, word: WordId, ty: TypeId) -> Vec<Use> {
        let neighbour = |it: &Use, offset| at(&self.sentences[it.sample], it.position, offset).form;
        let others = self.places.of(word, ty).iter().copied().filter(|other| other.sample != suspect.sample);
        let likeness = |other: &Use| {
            let alike = [-1, 1, -2, 2].into_iter().filter(|&it| neighbour(&suspect, it) == neighbour(other, it));
            (Reverse(alike.count()), self.sentences[other.sample].len(), other.sample)
        };
        others.dedup_by(|a, b| a.sample == b.sample).k_smallest_by_key(MOST_EXAMPLES, likeness).collect()
    }
}
