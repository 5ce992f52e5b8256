//! Whether one grammar is a substitution instance of another, or a variant of it.

use super::rewrite::Image;
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Entry, Grammar, Replaceable, Substitution, Type, TypeId};

impl Grammar {
    /// Whether this grammar ⊑ `other`: a substitution takes each word's entries to distinct entries of `other`.
    pub fn is_more_general(&self, other: &Grammar, free: Replaceable, budget: &mut Budget) -> Result<bool, Exhausted> {
        let substitution = Substitution::new(self.types(), other.types(), free);
        Embedding { from: self, to: other, substitution }.search(budget)
    }

    /// Whether the grammars differ only by a renaming.
    pub fn is_variant(&self, other: &Grammar, free: Replaceable, budget: &mut Budget) -> Result<bool, Exhausted> {
        let substitution = Substitution::renaming(self.types(), other.types(), free);
        Ok(self.assignments().count() == other.assignments().count()
            && self.goals().len() == other.goals().len()
            && Embedding { from: self, to: other, substitution }.search(budget)?)
    }

    /// A variant in which as many entries as can quickly be found are just as in `earlier`.
    /// Its table extends that of `earlier`, and its other variables are new to that table.
    pub fn renamed_like(&self, earlier: &Grammar) -> Grammar {
        let mut renaming = Substitution::renaming(self.types(), earlier.types(), Replaceable::Variables);
        for Entry { word, ty } in easiest_first(self, earlier) {
            for &old in earlier.entries_like(self, word) {
                if renaming.extend(ty, old) {
                    break;
                }
            }
        }
        self.rewritten(earlier.types().clone(), self.assignments(), |ty| match self.types()[ty] {
            Type::Variable(_) => renaming.image(ty).map_or(Image::Fresh, Image::Is),
            _ => Image::Copy,
        })
    }

    /// A variant whose variables have the names of the primitive types that they become in `instance`.
    /// Of several that become one type, the first has its name. `pairs` says what each entry becomes.
    pub fn named_after(&self, instance: &Grammar, pairs: impl IntoIterator<Item = (TypeId, TypeId)>) -> Grammar {
        let mut substitution = Substitution::new(self.types(), instance.types(), Replaceable::Variables);
        for (entry, image) in pairs {
            substitution.extend(entry, image);
        }
        let mut is_free: Vec<bool> = instance.types().ids().map(|ty| instance.production(ty).is_none()).collect();
        for ty in self.types().ids() {
            if let Type::Constant(name) = self.types()[ty]
                && let Some(taken) = instance.types().find_constant(self.types().name(name))
            {
                is_free[taken.index()] = false;
            }
        }
        self.rewritten(instance.types().clone(), self.assignments(), |ty| match self.types()[ty] {
            Type::Variable(_) => (substitution.image(ty))
                .filter(|name| std::mem::take(&mut is_free[name.index()]))
                .map_or(Image::Fresh, Image::Is),
            _ => Image::Copy,
        })
    }
}

/// The entries of `from`: those with the fewest possible images first, and of those functors, which say the most.
fn easiest_first(from: &Grammar, to: &Grammar) -> Vec<Entry> {
    let words = from.sorted_words().into_iter();
    let mut entries: Vec<Entry> =
        words.flat_map(|word| from.entries(word).iter().map(move |&ty| Entry { word, ty })).collect();
    entries.sort_by_cached_key(|entry| (to.entries_like(from, entry.word).len(), from.production(entry.ty).is_none()));
    entries
}

/// A backtracking search for a substitution that takes the entries of one grammar to entries of another.
struct Embedding<'a> {
    from: &'a Grammar,
    to: &'a Grammar,
    substitution: Substitution<'a>,
}

/// An entry with several possible images, of which these are still to be tried.
struct Branch {
    entry: Entry,
    images: Vec<TypeId>,
    others: Vec<Entry>,
    mark: usize,
}

impl Embedding<'_> {
    fn search(&mut self, budget: &mut Budget) -> Result<bool, Exhausted> {
        if !self.match_goals() {
            return Ok(false);
        }
        let (mut open, mut branches) = (easiest_first(self.from, self.to), Vec::new());
        loop {
            if self.settle(&mut open, budget)? {
                let Some((&entry, others)) = open.split_first() else { return Ok(true) };
                budget.spend(16 * others.len() as u64)?;
                let images = self.possible_images(entry).into_iter().rev().collect();
                branches.push(Branch { entry, images, others: others.to_vec(), mark: self.substitution.mark() });
            }
            open = loop {
                let Some(branch) = branches.last_mut() else { return Ok(false) };
                if let Some(image) = branch.images.pop() {
                    self.substitution.undo(branch.mark);
                    self.substitution.extend(branch.entry.ty, image);
                    break branch.others.clone();
                }
                branches.pop();
            };
        }
    }

    /// A goal stands for the goal of its name or, with none, for the one in its place.
    fn match_goals(&mut self) -> bool {
        let (from, to) = (self.from, self.to);
        from.goals().iter().enumerate().all(|(place, &goal)| {
            let namesake = to.goals().iter().find(|&&other| to.fits(other, from.types(), goal));
            namesake.or(to.goals().get(place)).is_some_and(|&image| self.substitution.extend(goal, image))
        })
    }

    /// Matches each open entry that has only one possible image, until none is left. False if one has none.
    fn settle(&mut self, open: &mut Vec<Entry>, budget: &mut Budget) -> Result<bool, Exhausted> {
        loop {
            let before = open.len();
            for entry in std::mem::take(open) {
                match self.possible_images(entry)[..] {
                    [] => return Ok(false),
                    [only] => _ = self.substitution.extend(entry.ty, only),
                    _ => open.push(entry),
                }
                budget.spend(std::mem::take(&mut self.substitution.steps) + 4)?;
            }
            if open.len() == before {
                return Ok(true);
            }
        }
    }

    fn possible_images(&mut self, Entry { word, ty }: Entry) -> Vec<TypeId> {
        let (siblings, substitution) = (self.from.entries(word), &mut self.substitution);
        let mut images = self.to.entries_like(self.from, word).to_vec();
        substitution.steps += (siblings.len() * images.len()) as u64 / 8;
        let mark = substitution.mark();
        images.retain(|&image| {
            let fits = substitution.extend(ty, image)
                && siblings.iter().all(|&sibling| sibling == ty || substitution.image(sibling) != Some(image));
            substitution.undo(mark);
            fits
        });
        images
    }
}
