//! Whether one grammar is a substitution instance of another, or a variant of it.

use super::rewrite::Image;
use super::{Budget, Exhausted, Grammar, Type, TypeId, WordId};

/// The primitive types that a substitution may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replaceable {
    Variables,
    /// As in the papers. One grammar's goal stands for the other's.
    AllButGoal,
}

impl Grammar {
    /// Whether this grammar ⊑ `other`: a substitution takes each word's entries to distinct entries of `other`.
    pub fn is_more_general(&self, other: &Grammar, free: Replaceable, budget: &mut Budget) -> Result<bool, Exhausted> {
        Matcher::new(self, other, free, false).embed(budget)
    }

    /// Whether the grammars differ only by a renaming.
    pub fn is_variant(&self, other: &Grammar, free: Replaceable, budget: &mut Budget) -> Result<bool, Exhausted> {
        Ok(self.assignments().count() == other.assignments().count()
            && Matcher::new(self, other, free, true).embed(budget)?)
    }

    /// A variant in which as many entries as can quickly be found are just as in `earlier`.
    /// Its table extends that of `earlier`, and its other variables are new to that table.
    pub fn renamed_like(&self, earlier: &Grammar) -> Grammar {
        let mut matcher = Matcher::new(self, earlier, Replaceable::Variables, true);
        for (word, ty) in matcher.entries() {
            let _ = earlier.entries_like(self, word).iter().any(|&old| matcher.pair(ty, old));
        }
        self.rewritten(earlier.types().clone(), self.assignments(), |ty| match self.types()[ty] {
            Type::Variable(_) => matcher.images[ty.index()].map_or(Image::Fresh, Image::Is),
            _ => Image::Copy,
        })
    }

    /// A variant whose variables have the names of the primitive types that they become in `instance`.
    /// Of several that become one type, the first has its name. `pairs` says what each entry becomes.
    pub fn named_after(&self, instance: &Grammar, pairs: impl IntoIterator<Item = (TypeId, TypeId)>) -> Grammar {
        let mut matcher = Matcher::new(self, instance, Replaceable::Variables, false);
        pairs.into_iter().for_each(|(entry, image)| _ = matcher.pair(entry, image));
        let mut is_free: Vec<bool> = instance.types().ids().map(|ty| instance.rule(ty).is_none()).collect();
        is_free[instance.goal().index()] = false;
        self.rewritten(instance.types().clone(), self.assignments(), |ty| match self.types()[ty] {
            Type::Variable(_) => (matcher.images[ty.index()])
                .filter(|name| std::mem::take(&mut is_free[name.index()]))
                .map_or(Image::Fresh, Image::Is),
            _ => Image::Copy,
        })
    }
}

type Entry = (WordId, TypeId);

/// A substitution from one grammar's types to another's, grown entry by entry.
struct Matcher<'a> {
    from: &'a Grammar,
    to: &'a Grammar,
    free: Replaceable,
    is_renaming: bool,
    images: Vec<Option<TypeId>>,
    /// Which types of `to` are images. Only a renaming minds.
    taken: Vec<bool>,
    trail: Vec<TypeId>,
    steps: u64,
}

/// An entry with several possible images, of which these are still to be tried.
struct Branch {
    entry: Entry,
    images: Vec<TypeId>,
    others: Vec<Entry>,
    trail: usize,
}

impl<'a> Matcher<'a> {
    fn new(from: &'a Grammar, to: &'a Grammar, free: Replaceable, is_renaming: bool) -> Self {
        let (images, taken) = (vec![None; from.types().len()], vec![false; to.types().len()]);
        Self { from, to, free, is_renaming, images, taken, trail: Vec::new(), steps: 0 }
    }

    /// Those with the fewest possible images first, and of those functors, which say the most.
    fn entries(&self) -> Vec<Entry> {
        let words = self.from.sorted_words().into_iter();
        let mut entries: Vec<Entry> =
            words.flat_map(|word| self.from.entries(word).iter().map(move |&ty| (word, ty))).collect();
        entries.sort_by_cached_key(|&(word, ty)| {
            (self.to.entries_like(self.from, word).len(), self.from.rule(ty).is_none())
        });
        entries
    }

    fn embed(&mut self, budget: &mut Budget) -> Result<bool, Exhausted> {
        if !self.pair(self.from.goal(), self.to.goal()) {
            return Ok(false);
        }
        let (mut open, mut branches) = (self.entries(), Vec::new());
        loop {
            if self.settle(&mut open, budget)? {
                let Some((&entry, others)) = open.split_first() else { return Ok(true) };
                budget.spend(16 * others.len() as u64)?;
                let images = self.possible_images(entry).into_iter().rev().collect();
                branches.push(Branch { entry, images, others: others.to_vec(), trail: self.trail.len() });
            }
            open = loop {
                let Some(branch) = branches.last_mut() else { return Ok(false) };
                if let Some(image) = branch.images.pop() {
                    self.undo(branch.trail);
                    self.pair(branch.entry.1, image);
                    break branch.others.clone();
                }
                branches.pop();
            };
        }
    }

    /// Matches each open entry that has only one possible image, until none is left. False if one has none.
    fn settle(&mut self, open: &mut Vec<Entry>, budget: &mut Budget) -> Result<bool, Exhausted> {
        loop {
            let before = open.len();
            for entry in std::mem::take(open) {
                match self.possible_images(entry)[..] {
                    [] => return Ok(false),
                    [only] => _ = self.pair(entry.1, only),
                    _ => open.push(entry),
                }
                budget.spend(std::mem::take(&mut self.steps) + 4)?;
            }
            if open.len() == before {
                return Ok(true);
            }
        }
    }

    fn possible_images(&mut self, (word, ty): Entry) -> Vec<TypeId> {
        let (siblings, trail) = (self.from.entries(word), self.trail.len());
        let mut images = self.to.entries_like(self.from, word).to_vec();
        self.steps += (siblings.len() * images.len()) as u64 / 8;
        images.retain(|&image| {
            let fits = self.pair(ty, image)
                && siblings.iter().all(|&sibling| sibling == ty || self.images[sibling.index()] != Some(image));
            self.undo(trail);
            fits
        });
        images
    }

    /// Extends the substitution so that it takes `ty` to `image`. If it cannot, nothing changes.
    fn pair(&mut self, ty: TypeId, image: TypeId) -> bool {
        let (trail, mut pending) = (self.trail.len(), smallvec::SmallVec::<[_; 8]>::from_elem((ty, image), 1));
        while let Some((ty, image)) = pending.pop() {
            self.steps += 1;
            let known = self.images[ty.index()];
            if known == Some(image) {
                continue;
            }
            if known.is_some() || (self.is_renaming && self.taken[image.index()]) || !self.tops_agree(ty, image) {
                self.undo(trail);
                return false;
            }
            (self.images[ty.index()], self.taken[image.index()]) = (Some(image), true);
            self.trail.push(ty);
            if let Some((rule, other)) = self.from.rule(ty).zip(self.to.rule(image)) {
                pending.extend([(rule.result, other.result), (rule.argument, other.argument)]);
            }
        }
        true
    }

    fn tops_agree(&self, ty: TypeId, image: TypeId) -> bool {
        let (from, to) = (self.from.types(), self.to.types());
        match (from[ty], to[image], self.free) {
            (Type::Functor { slash, .. }, ..) => to.parts(image, slash).is_some(),
            (Type::Constant(a), Type::Constant(b), Replaceable::Variables) => from.name(a) == to.name(b),
            (Type::Constant(_), _, Replaceable::Variables) => false,
            (_, Type::Functor { .. }, _) | (_, Type::Constant(_), Replaceable::Variables) => !self.is_renaming,
            _ => true,
        }
    }

    fn undo(&mut self, trail: usize) {
        for ty in self.trail.drain(trail..) {
            if let Some(image) = self.images[ty.index()].take() {
                self.taken[image.index()] = false;
            }
        }
    }
}
