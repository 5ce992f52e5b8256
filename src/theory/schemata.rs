//! What can be proved of a grammar with schemata, although they have instances without end.
//!
//! A sentence of some instances is a sentence of the grammar, and the chart says for sure that a grammar lacks one. So
//! a difference between languages can be shown. That there is none mostly cannot.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::expansion::TooManyInstances;
use super::{Difference, Usage};
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Grammar, Match, Node, Phrase, Replaceable, Type, TypeId, Types, matches};
use crate::parse::{Chart, Senses};

/// Speed only. The steps, for each entry and type, in which a substitution is looked for before languages are compared.
const EMBEDDING_STEPS: u64 = 100;

/// Whether one grammar has a sentence that another lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outside {
    Nothing,
    /// With schemata, it is only the shortest that their instances over the grammar's parts give.
    Found(Difference),
    /// Those instances give none, but others might.
    Unknown,
}

impl Grammar {
    /// Looks for a structure or, with `strings`, a string of up to that many words. Neither grammar may have rules.
    pub fn outside(&self, other: &Grammar, strings: Option<usize>, budget: &mut Budget) -> Result<Outside, Exhausted> {
        let (Ok(own), Ok(others)) = (self.written_out(strings), other.written_out(strings)) else {
            return Ok(Outside::Unknown);
        };
        budget.spend(4 * (own.assignments().count() + others.assignments().count()) as u64)?;
        let (mut is_exact, mut chart) = (!self.types().has_schemata(), Chart::new(other, Senses::Exact));
        let mut is_lacking = |difference: &Difference, budget: &mut Budget| {
            if !other.types().has_schemata() {
                return Ok(true);
            }
            budget.spend(difference.words.saturating_mul(40))?;
            let is_lacking =
                difference.sentence.as_ref().is_some_and(|sentence| match self.spelt_in(other, sentence) {
                    Some(sentence) => (other.with_each_goal(&sentence, &mut chart).iter())
                        .all(|sentence| !chart.parse(sentence, other.types()) && !chart.is_cut_short()),
                    None => true,
                });
            is_exact &= is_lacking;
            Ok(is_lacking)
        };
        let found = match strings {
            None => own.structure_outside_that(&others, is_lacking, budget)?,
            Some(longest) => match own.string_outside(&others, longest, budget)? {
                Some(difference) if is_lacking(&difference, budget)? => Some(difference),
                _ => None,
            },
        };
        match found {
            Some(difference) => Ok(Outside::Found(difference)),
            None if is_exact => Ok(Outside::Nothing),
            // Instances that only seem to make a difference can hide a real one among the plain entries.
            None if self.assignments().any(|(_, ty)| self.types().is_schema(ty)) => {
                let found = self.keeping(|_, ty| !self.types().is_schema(ty)).outside(other, strings, budget)?;
                Ok(if found == Outside::Nothing { Outside::Unknown } else { found })
            }
            None => Ok(Outside::Unknown),
        }
    }

    /// The sentence annotated with each goal that it may have. `chart` is this grammar's, and reads it as a sample.
    pub fn with_each_goal(&self, sentence: &Phrase, chart: &mut Chart) -> Vec<Phrase> {
        let mut goals = self.goals().to_vec();
        if goals.len() > 1 {
            chart.parse(sentence, self.types());
            let types = chart.types(chart.forest().root());
            if !chart.is_cut_short() && self.types().features().is_empty() {
                goals.retain(|&goal| types.iter().any(|&ty| is_instance(chart.table(), goal, ty)));
            }
        }
        goals.into_iter().map(|goal| Phrase::new(&[sentence.nodes(), &[Node::Annotate(goal)]].concat())).collect()
    }

    /// Whether it is soon seen that `other` holds an instance of this grammar, and so has all of its structures.
    pub fn is_plainly_within(&self, other: &Grammar, budget: &mut Budget) -> bool {
        // One name may mean something else under other `%feature` lines.
        if !self.types().features().is_empty() || !other.types().features().is_empty() {
            return false;
        }
        let steps = EMBEDDING_STEPS * (self.assignments().count() + self.types().len()) as u64;
        let embeds = |budget: &mut _| self.without_instances().is_more_general(other, Replaceable::AllButGoal, budget);
        budget.within(steps.min(budget.left() / 4), embeds) == Ok(true)
    }

    /// The grammar without the plain entries that it surely does not need. Its schemata stay.
    pub fn trimmed(&self) -> Grammar {
        let (grammar, types) = (self.without_instances(), self.types());
        if grammar.assignments().any(|(_, ty)| types.is_schema(ty) && !is_modifier_or_conjunction(types, ty)) {
            return grammar;
        }
        // Such a schema gives back the type that it takes. So further instances give no part a phrase or a context.
        let Ok(instances) = grammar.instances() else { return grammar };
        let usage = Usage::new(&instances.grammar);
        grammar.keeping(|_, ty| types.is_schema(ty) || usage.is_used(ty))
    }

    /// The grammar without the plain entries that a schema of the same word covers.
    fn without_instances(&self) -> Grammar {
        let types = self.types();
        self.keeping(|siblings, ty| {
            types.is_schema(ty)
                || !siblings.iter().any(|&other| types.is_schema(other) && is_instance(types, ty, other))
        })
    }

    /// `keeps` sees all the types of a word, and one of them.
    pub(super) fn keeping(&self, keeps: impl Fn(&[TypeId], TypeId) -> bool) -> Grammar {
        let kept = |word| self.entries(word).iter().copied().filter(|&ty| keeps(self.entries(word), ty)).collect();
        self.retyped(self.types().clone(), self.goals(), kept)
    }

    /// Strings are compared between grammars of one goal.
    fn written_out(&self, strings: Option<usize>) -> Result<Cow<'_, Grammar>, TooManyInstances> {
        if strings.is_some() && !self.is_classical() {
            return self.expanded().map(Cow::Owned);
        }
        Ok(self.instances()?.grammar)
    }

    /// A sentence of this grammar in the vocabulary of another, if that has all its words.
    fn spelt_in(&self, other: &Grammar, sentence: &Phrase) -> Option<Phrase> {
        let respell = |&node: &Node| {
            let Node::Word(word) = node else { return Some(node) };
            let (text, sense) = self.vocabulary().spelling(word);
            other.vocabulary().get(text, sense).map(Node::Word)
        };
        Some(Phrase::new(&sentence.nodes().iter().map(respell).collect::<Option<Vec<_>>>()?))
    }
}

fn is_instance(types: &Types, ty: TypeId, schema: TypeId) -> bool {
    let mut images = FxHashMap::default();
    matches((types, schema), (types, ty), |schema, ty| match types[schema] {
        Type::Generic(name) => (*images.entry(name).or_insert(ty) == ty).into(),
        _ if types.is_schema(schema) => Match::ByParts,
        _ => (schema == ty).into(),
    })
}

/// Whether the type is `?X|?X` or `(?X|?X)|?X`, with any slashes.
fn is_modifier_or_conjunction(types: &Types, ty: TypeId) -> bool {
    let head = types.head(ty);
    let takes_head = |ty| !matches!(types[ty], Type::Functor { argument, .. } if argument != head);
    matches!(types[head], Type::Generic(_))
        && matches!(types.results(ty).count(), 2 | 3)
        && types.results(ty).all(takes_head)
}
