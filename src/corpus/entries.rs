//! What assignments say of the uses of a word: which entries are made afresh, and which entry a sample settles on.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Corpus, DemandTable, LineId};
use crate::grammar::{Match, Phrase, Type, TypeId, Types, WordId, matches};

/// For each word of a phrase, the number of the assigned entry that it uses, or 0 if it has no choice.
pub type SettledEntries = SmallVec<[u32; 32]>;

impl Corpus {
    /// Whether each use of an assigned type is a new instance of it. That is so for a schema, and for any type once
    /// features are declared, since a feature that is left out fits another value each time.
    pub fn is_afresh(&self, ty: TypeId) -> bool {
        self.types.is_schema(ty) || (!self.types.features().is_empty() && !self.is_room(ty))
    }

    /// The word's only assigned entry, if it is made afresh.
    pub fn afresh_entry(&self, word: WordId) -> Option<(TypeId, LineId)> {
        match *self.assigned(word) {
            [(ty, line)] if self.is_afresh(ty) => Some((ty, line)),
            _ => None,
        }
    }

    /// Whether no entry is a schema and no feature is declared, as in the papers.
    pub fn is_classical(&self) -> bool {
        !self.has_schemata && self.types.features().is_empty()
    }

    /// Whether the phrase bears on a written variable, other than through the one type of a word.
    pub fn shares_variables(&self, phrase: &Phrase) -> bool {
        let has_variables = |word| self.afresh_entry(word).is_some_and(|(ty, _)| !self.types.is_ground(ty));
        phrase.writes_variables(&self.types) || (!self.is_classical() && phrase.words().any(has_variables))
    }

    /// The entries of a full structure, if it leaves no choice among a word's assigned ones. That is so where the
    /// annotations give the word its whole type, as in a treebank, and an entry without variables has that instance.
    pub fn settled_entries(&self, phrase: &Phrase, demands: &mut DemandTable) -> Option<SettledEntries> {
        if !phrase.is_full() {
            return None;
        }
        if !self.has_choices || phrase.words().all(|word| self.assigned(word).len() <= 1) {
            return Some(phrase.words().map(|_| 0).collect());
        }
        // With features, no annotation gives a whole type.
        if !self.types.features().is_empty() {
            return None;
        }
        let mut uses = SmallVec::<[(WordId, TypeId); 32]>::new();
        demands.read(&self.types, self.goal, phrase, |word, demand| uses.push((word, demand)));
        let entry = |&(word, demand): &(WordId, TypeId)| match self.assigned(word) {
            [] | [_] => Some(0),
            _ if demands.types.has_wildcard(demand) => None,
            entries => {
                let fits = |&(entry, _): &(TypeId, LineId)| is_instance(&demands.types, demand, &self.types, entry);
                entries.iter().position(fits).map(|number| number as u32)
            }
        };
        uses.iter().rev().map(entry).collect()
    }
}

/// Whether a type of constants is the entry, or an instance of it that binds no variable.
fn is_instance(types: &Types, ty: TypeId, written: &Types, entry: TypeId) -> bool {
    let mut generics = FxHashMap::default();
    matches((written, entry), (types, ty), |entry, ty| match (written[entry], types[ty]) {
        (Type::Generic(name), _) => (*generics.entry(name).or_insert(ty) == ty).into(),
        (Type::Constant(wanted), Type::Constant(found)) => (written.name(wanted) == types.name(found)).into(),
        _ => Match::ByParts,
    })
}
