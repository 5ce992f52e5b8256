//! What becomes of types under unification and under the rules. Each question is worked out once.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::rule::{Glance, Rule};
use crate::grammar::{Instance, Mismatch, Rules, Slash, Type, TypeId, Types, Unifier};

/// What it costs, in steps, to try the rules on a new pair of types, and to unify and write down one atom or slash.
const PAIR_STEPS: u64 = 30;
const NODE_STEPS: u64 = 12;

/// A type that was made, and how many clashes of features were let pass for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Made {
    pub ty: TypeId,
    pub clashes: u8,
}

/// Where the results of a pair of types are, and the steps that they took.
#[derive(Clone, Debug)]
struct Tried {
    results: Range<u32>,
    steps: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Combiner<'a> {
    /// The grammar's table, with the types that the phrase has made after it.
    pub table: Cow<'a, Types>,
    pub steps: u64,
    /// Whether something was passed over because a type was too large.
    pub has_skipped: bool,
    unifier: Unifier,
    rules: Vec<Rule>,
    pairs: FxHashMap<(TypeId, TypeId), Tried>,
    results: Vec<(Rule, Made)>,
    /// The functors over which a primitive type may be raised.
    takers: Vec<TypeId>,
    raisings: FxHashMap<TypeId, Vec<(Slash, TypeId)>>,
}

impl<'a> Combiner<'a> {
    pub fn new(types: &'a Types) -> Self {
        let (unifier, rules, pairs, results, takers, raisings) = Default::default();
        Self {
            table: Cow::Borrowed(types),
            steps: 0,
            has_skipped: false,
            unifier,
            rules,
            pairs,
            results,
            takers,
            raisings,
        }
    }

    /// Forgets the last phrase, so that no id depends on it.
    pub fn reset(&mut self, types: &'a Types, rules: Rules, is_lenient: bool) {
        (self.table, self.steps, self.has_skipped) = (Cow::Borrowed(types), 0, false);
        self.unifier.is_lenient = is_lenient;
        self.rules.clear();
        self.rules.extend(Rule::all(rules));
        self.pairs.clear();
        self.results.clear();
        self.takers.clear();
        self.raisings.clear();
    }

    /// Lets a primitive type be raised over each part of these types that takes it.
    pub fn raise_over(&mut self, roots: impl IntoIterator<Item = TypeId>) {
        let types = &*self.table;
        let takes_primitive = |&ty: &TypeId| match types[ty] {
            Type::Functor { argument, .. } => is_primitive(types, argument) && !types.has_wildcard(ty),
            _ => false,
        };
        let takers = types.subtypes(roots).into_iter().filter(takes_primitive);
        self.takers = takers.unique_by(|&ty| (types.outline(ty), types.is_schema(ty).then_some(ty))).collect();
        self.raisings.clear();
    }

    /// Each rule that combines the two types, with its result.
    pub fn combine(&mut self, left: TypeId, right: TypeId) -> &[(Rule, Made)] {
        self.combine_with_steps(left, right).0
    }

    /// The same, with the steps that it took the first time.
    #[inline]
    pub fn combine_with_steps(&mut self, left: TypeId, right: TypeId) -> (&[(Rule, Made)], u64) {
        let Tried { results, steps } = match self.pairs.get(&(left, right)) {
            Some(tried) => tried.clone(),
            None => self.try_rules(left, right),
        };
        (&self.results[results.start as usize..results.end as usize], steps.into())
    }

    pub fn pairs_tried(&self) -> usize {
        self.pairs.len()
    }

    fn try_rules(&mut self, left: TypeId, right: TypeId) -> Tried {
        let (start, steps_before) = (self.results.len() as u32, self.steps);
        self.steps += PAIR_STEPS;
        for index in 0..self.rules.len() {
            let rule = self.rules[index];
            if rule.apply(&mut Glance(&self.table), left, right).is_err() {
                continue;
            }
            let made = self.make(|unifier, types| {
                let (left, right) = (unifier.instance(types, left)?, unifier.instance(types, right)?);
                rule.apply(&mut (unifier, types), left, right)
            });
            self.results.extend(made.map(|made| (rule, made)));
        }
        let tried = Tried { results: start..self.results.len() as u32, steps: (self.steps - steps_before) as u32 };
        self.pairs.insert((left, right), tried.clone());
        tried
    }

    /// The raised forms of a type, each with its outer slash.
    pub fn raise(&mut self, ty: TypeId) -> &[(Slash, TypeId)] {
        if self.takers.is_empty() || !is_primitive(&self.table, ty) {
            return &[];
        }
        if !self.raisings.contains_key(&ty) {
            let raised =
                self.takers.clone().into_iter().filter_map(|taker| self.raise_by(ty, taker)).unique().collect();
            self.raisings.insert(ty, raised);
        }
        &self.raisings[&ty]
    }

    fn raise_by(&mut self, ty: TypeId, taker: TypeId) -> Option<(Slash, TypeId)> {
        let Type::Functor { slash, argument, .. } = self.table[taker] else { return None };
        if self.table.outline(argument) != self.table.outline(ty) {
            return None;
        }
        let made = self.make(|unifier, types| {
            let primitive = unifier.instance(types, ty)?;
            raised(unifier, types, primitive, taker, slash.flipped())
        });
        Some((slash.flipped(), made?.ty))
    }

    /// Whether a phrase of the type has the goal type too.
    pub fn is_goal(&mut self, ty: TypeId, goal: TypeId) -> bool {
        ty == goal || ((self.table.is_open(ty) || self.table.is_open(goal)) && self.narrow(ty, goal).is_some())
    }

    /// What a type becomes by unifying with another.
    pub fn narrow(&mut self, ty: TypeId, wanted: TypeId) -> Option<Made> {
        self.make(|unifier, types| {
            let (has, wanted) = (unifier.instance(types, ty)?, unifier.instance(types, wanted)?);
            unifier.unify(types, wanted, has)?;
            Ok(has)
        })
    }

    fn make(&mut self, build: impl FnOnce(&mut Unifier, &Types) -> Result<Instance, Mismatch>) -> Option<Made> {
        self.unifier.clear();
        let built = build(&mut self.unifier, &self.table);
        let made = built.and_then(|instance| self.unifier.resolve(self.table.to_mut(), instance));
        self.steps += NODE_STEPS * self.unifier.size() as u64;
        self.has_skipped |= made == Err(Mismatch::TooLarge);
        Some(Made { ty: made.ok()?, clashes: self.unifier.clashes.len().min(u8::MAX.into()) as u8 })
    }
}

fn is_primitive(types: &Types, ty: TypeId) -> bool {
    matches!(types[ty], Type::Constant(_) | Type::Variable(_))
}

/// `T/(A\T)` or `(T/A)\T` for a primitive `A`, where the inner functor has the shape of `taker` but not its features.
pub(super) fn raised(
    unifier: &mut Unifier,
    types: &Types,
    primitive: Instance,
    taker: TypeId,
    slash: Slash,
) -> Result<Instance, Mismatch> {
    let taker = unifier.instance_from(types, taker, None)?;
    let (result, wanted) = unifier.parts(types, taker, slash.flipped())?;
    unifier.unify(types, wanted, primitive)?;
    Ok(unifier.functor(slash, result, taker))
}
