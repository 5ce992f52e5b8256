//! The types with which this language can repeat a derivation of CCGbank.

use super::category::split_features;
use crate::grammar::{RuleFamily, Slash, Type, TypeId, Types, WordId};
use crate::parse::Rule;

/// A node of a derivation. Its daughters come before it, and unary rules leave only their result.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub label: Label,
    /// Its category before any unary rule.
    pub first: TypeId,
    pub below: Below,
}

#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub category: TypeId,
    /// Whether it is a conjunction with its right conjunct, which CCGbank marks with `[conj]`.
    pub is_conjunct: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Below {
    Word(WordId),
    /// Indices of steps. The slash names the functor, which under other rules than application is a choice.
    Pair {
        left: usize,
        right: usize,
        slash: Slash,
        is_application: bool,
        modifies: bool,
    },
}

/// The type of each step, and the rules that the derivation then needs besides application.
pub struct Typing {
    pub types: Vec<TypeId>,
    pub rules: Vec<RuleFamily>,
    /// The functors that types are raised over.
    raised_over: Vec<TypeId>,
}

impl Typing {
    /// Each argument keeps its category, or has that of its mother if it is being modified, and the functor's type
    /// follows from the two.
    pub fn by_application(steps: &[Step], table: &mut Types) -> Self {
        Self::new(steps, table, &[])
    }

    /// The same, but a composition stays one, and so does the raising of its primary functor.
    pub fn with_composition(steps: &[Step], table: &mut Types) -> Self {
        let typing = Self::new(steps, table, &[RuleFamily::Composition, RuleFamily::Raising]);
        // The parser raises a type only over a part of an entry.
        let words = steps.iter().zip(&typing.types).filter(|(step, _)| matches!(step.below, Below::Word(_)));
        let parts = table.subtypes(words.map(|(_, &ty)| ty));
        if typing.raised_over.iter().all(|functor| parts.contains(functor)) {
            typing
        } else {
            Self::new(steps, table, &[RuleFamily::Composition])
        }
    }

    fn new(steps: &[Step], table: &mut Types, allowed: &[RuleFamily]) -> Self {
        let types = steps.iter().map(|step| step.label.category).collect();
        let mut typing = Self { types, rules: Vec::new(), raised_over: Vec::new() };
        for (index, step) in steps.iter().enumerate().rev() {
            let Below::Pair { left, right, slash, modifies, is_application } = step.below else { continue };
            let may_compose = allowed.contains(&RuleFamily::Composition) && !is_application;
            let found = may_compose.then(|| Composition::find(steps, [left, right], typing.types[index], table));
            if let Some(composition) = found.flatten() {
                typing.compose(composition, steps, table, allowed.contains(&RuleFamily::Raising));
                continue;
            }
            let (functor, argument) = slash.orient(left, right);
            if modifies {
                typing.types[argument] = typing.types[index];
            }
            typing.types[functor] = table.functor(slash, typing.types[index], typing.types[argument]);
        }
        typing
    }

    fn compose(&mut self, composition: Composition, steps: &[Step], table: &mut Types, may_raise: bool) {
        let Composition { rule, primary, secondary, result, mut middle, passed } = composition;
        let slash = rule.slash();
        let Step { label, first, .. } = steps[primary];
        let is_unary = label.category != first && matches!(table[first], Type::Constant(_));
        match table.parts(middle, slash.flipped()) {
            Some((gives, wanted))
                if may_raise && is_unary && is_alike(table, gives, result) && is_alike(table, wanted, first) =>
            {
                middle = table.functor(slash.flipped(), result, wanted);
                self.types[primary] = wanted;
                self.raised_over.push(middle);
                self.rules.push(RuleFamily::Raising);
            }
            _ => {
                if table.parts(label.category, slash).is_some_and(|(gives, wanted)| gives == wanted) {
                    middle = result;
                }
                self.types[primary] = table.functor(slash, result, middle);
            }
        }
        self.types[secondary] =
            passed.iter().rfold(middle, |ty, &(slash, argument)| table.functor(slash, ty, argument));
        self.rules.extend(rule.family());
    }
}

/// A primary `result|middle` and a secondary `middle|…`, whose further arguments are passed on.
struct Composition {
    rule: Rule,
    primary: usize,
    secondary: usize,
    result: TypeId,
    middle: TypeId,
    /// The outermost first.
    passed: Vec<(Slash, TypeId)>,
}

impl Composition {
    /// The composition by which the daughters' categories give the mother's type, features aside.
    fn find(steps: &[Step], [left, right]: [usize; 2], mother: TypeId, table: &Types) -> Option<Self> {
        if steps[left].label.is_conjunct || steps[right].label.is_conjunct {
            return None;
        }
        itertools::iproduct!(1..=2, Slash::BOTH).find_map(|(degree, slash)| {
            let (primary, secondary) = slash.orient(left, right);
            let (gives, wanted) = table.parts(steps[primary].label.category, slash)?;
            let (mut result, mut middle, mut passed) = (mother, steps[secondary].label.category, Vec::new());
            for _ in 0..degree {
                let Type::Functor { slash, result: inner, argument } = table[result] else { return None };
                middle = table.parts(middle, slash).filter(|&(_, own)| is_alike(table, own, argument))?.0;
                result = inner;
                passed.push((slash, argument));
            }
            let rule =
                Rule::Composition { slash, inner: passed[degree - 1].0, outer: (degree == 2).then(|| passed[0].0) };
            (is_alike(table, gives, result) && is_alike(table, wanted, middle)).then_some(Self {
                rule,
                primary,
                secondary,
                result,
                middle,
                passed,
            })
        })
    }
}

/// Whether two categories differ in their features at most. The limit on a category's atoms bounds the recursion.
pub fn is_alike(types: &Types, one: TypeId, other: TypeId) -> bool {
    one == other
        || match (types[one], types[other]) {
            (Type::Constant(one), Type::Constant(other)) => {
                split_features(types.name(one)).0 == split_features(types.name(other)).0
            }
            (Type::Functor { slash, result, argument }, _) => types
                .parts(other, slash)
                .is_some_and(|parts| is_alike(types, result, parts.0) && is_alike(types, argument, parts.1)),
            _ => false,
        }
}
