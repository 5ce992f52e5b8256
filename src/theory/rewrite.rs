//! Grammars made from others: without what no sentence uses, without senses, or with other names.

use super::Usage;
use crate::grammar::{Grammar, Type, TypeId, Types, Variable, WordId};

/// What a subtype becomes.
pub(super) enum Image {
    /// The same type, of the images of its parts.
    Copy,
    /// A variable that the new table does not have yet.
    Fresh,
    /// This type of the new table.
    Is(TypeId),
}

impl Grammar {
    /// The adequate grammar with the same structures (Corollary 12, and for any grammar as in
    /// Proposition 41). Entries that no sentence uses go, and a functor that none applies becomes a variable.
    pub fn adequate(&self) -> Grammar {
        let usage = Usage::new(self);
        let entries = self.assignments().filter(|&(_, ty)| usage.is_used(ty));
        self.rewritten(self.types().clone(), entries, |ty| match self.production(ty) {
            Some(production) if usage.is_used(ty) && !usage.is_applied(production) => Image::Fresh,
            _ => Image::Copy,
        })
    }

    pub fn has_senses(&self) -> bool {
        self.words().any(|word| self.vocabulary().spelling(word).1.is_some())
    }

    /// amb\[G\]: each word has the types of all its senses.
    pub fn ambiguated(&self) -> Grammar {
        let vocabulary = self.vocabulary();
        let plain = |word| vocabulary.get(vocabulary.spelling(word).0, None).unwrap_or(word);
        let words = self.sorted_words().into_iter();
        let entries = words.flat_map(|word| self.entries(word).iter().map(move |&ty| (plain(word), ty)));
        self.rewritten(self.types().clone(), entries, |_| Image::Copy)
    }

    /// The grammar of the images of `entries`, whose types are this grammar's, in a table that starts as `types`.
    pub(super) fn rewritten(
        &self,
        mut types: Types,
        entries: impl Iterator<Item = (WordId, TypeId)>,
        mut image: impl FnMut(TypeId) -> Image,
    ) -> Grammar {
        let entries = Vec::from_iter(entries);
        let (mut images, mut number) = (vec![self.goal(); self.types().len()], 1);
        for ty in self.types().subtypes(entries.iter().map(|&(_, ty)| ty).chain(self.goals().iter().copied())) {
            images[ty.index()] = match (image(ty), self.types()[ty]) {
                (Image::Is(image), _) => image,
                (Image::Fresh, _) => {
                    while types.find(Type::Variable(Variable::Numbered(number))).is_some() {
                        number += 1;
                    }
                    types.variable(number)
                }
                (Image::Copy, Type::Functor { slash, result, argument }) => {
                    types.functor(slash, images[result.index()], images[argument.index()])
                }
                (Image::Copy, _) => types.copy_leaf(self.types(), ty),
            };
        }
        let mut grammar = Grammar::new(self.vocabulary().clone(), types, images[self.goal().index()]);
        for goal in self.goals() {
            grammar.add_goal(images[goal.index()]);
        }
        for (word, ty) in entries {
            grammar.assign(word, images[ty.index()]);
        }
        grammar
    }
}
