//! How two grammars and their languages relate.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;

use super::corpus::share;
use super::witness::check_length;
use super::{Error, Grammar, Monitor, Note, Witness};
use crate::budget::{Budget, Exhausted};
use crate::grammar::Replaceable;
use crate::theory::Outside;

/// What `abgram compare` says. Each pair is in the order of `names`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Comparison {
    pub names: [String; 2],
    /// Up to how many words strings were compared, if not all structures were.
    pub strings: Option<usize>,
    pub relation: Relation,
    /// A shortest sentence that only this grammar generates.
    pub only_in: [Option<Witness>; 2],
    /// Whether they differ only in the names of variables.
    pub variants: Holds,
    /// Whether this grammar ⊑ the other.
    pub is_more_general: [Holds; 2],
    /// Under ≼₁: -1 if the first comes before the second, 0 if they are level, and 1 if it comes after.
    pub lexicographic_order: i8,
    /// The same under ≼₂, which does not order grammars whose words differ.
    pub cardinality_order: Option<i8>,
    pub notes: Vec<Note>,
}

/// How the first language stands to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    Equal,
    Narrower,
    Wider,
    Incomparable,
    /// They are not equal, and no more is known.
    Different,
    Undecided,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Holds {
    Yes,
    /// Only if named types count as variables, as they do in the papers.
    AsVariables,
    No,
    Undecided,
}

impl Grammar {
    /// Compares all the structures of two grammars or, with `strings`, their strings of up to that many words.
    /// The budget is this grammar's.
    pub fn compare(&self, other: &Self, strings: Option<usize>, monitor: &Monitor) -> Result<Comparison, Error> {
        check_length(strings)?;
        let names = [self, other].map(|grammar| grammar.corpus.name().display().to_string());
        let mut notes = Vec::new();
        let mut grammars = [self.learned(), other.learned()].map(Cow::Borrowed);
        // The orders are defined for grammars without features, so such a one takes part as its expansion.
        let mut ordered = grammars.clone();
        for (grammar, ordered) in [self, other].into_iter().zip(&mut ordered) {
            grammar.refuse_rules("a comparison")?;
            if !grammar.learned().types().features().is_empty() {
                *ordered = Cow::Borrowed(grammar.plain()?);
                notes.extend(grammar.describe_expansion().map(|it| Note::remark(format!("note: {it}"))));
            }
        }
        if grammars[0].has_senses() != grammars[1].has_senses() {
            let with = usize::from(grammars[1].has_senses());
            notes.push(Note::remark(format!("note: only {} has senses, so each stands for its word", names[with])));
            for pair in [&mut grammars, &mut ordered] {
                pair[with] = Cow::Owned(pair[with].ambiguated());
            }
        }
        let ([first, second], budget) = (&grammars, &mut self.corpus.fresh_budget(monitor));
        let outside = [(first, second, 2), (second, first, 1)].map(|(own, other, later)| {
            share(budget, later, |budget| match own.is_plainly_within(other, budget) {
                true => Ok(Outside::Nothing),
                false => own.outside(other, strings, budget),
            })
        });
        let only_in = [0, 1].map(|side| match &outside[side] {
            Ok(Outside::Nothing) => None,
            Ok(Outside::Found(difference)) => Some(Witness::of(difference, &grammars[side])),
            Ok(Outside::Unknown) | Err(Exhausted) => Some(Witness::Undecided),
        });
        let (relation, [first, second]) = (Relation::of(&only_in), &ordered);
        let variants = Holds::ask(budget, 2, |free, budget| first.is_variant(second, free, budget));
        let is_more_general = [(first, second, 1), (second, first, 0)].map(|(own, other, later)| {
            Holds::ask(budget, later, |free, budget| own.is_more_general(other, free, budget))
        });
        if outside.contains(&Err(Exhausted)) {
            let consequence = match relation {
                Relation::Undecided => "the languages may or may not differ",
                _ => "one language may or may not hold the other",
            };
            notes.push(self.corpus.cut_short(monitor, consequence));
        }
        for side in (0..2).filter(|&side| outside[side] == Ok(Outside::Unknown)) {
            notes.push(Note::warning(format!(
                "warning[undecided]: no sentence was found that only {} generates, but a schema has instances without \
                 end, and not all were tried",
                names[side]
            )));
        }
        if self.is_undecided() || other.is_undecided() {
            notes.push(Note::warning("note: learning did not finish, so this compares the best grammar that it found"));
        }
        Ok(Comparison {
            names,
            strings,
            relation,
            only_in,
            variants,
            is_more_general,
            lexicographic_order: first.lexicographic_order(second) as i8,
            cardinality_order: first.cardinality_order(second).map(|order| order as i8),
            notes,
        })
    }
}

impl Relation {
    fn of(only_in: &[Option<Witness>; 2]) -> Self {
        match only_in {
            [None, None] => Self::Equal,
            [None | Some(Witness::Undecided), None | Some(Witness::Undecided)] => Self::Undecided,
            [Some(Witness::Undecided), _] | [_, Some(Witness::Undecided)] => Self::Different,
            [None, Some(_)] => Self::Narrower,
            [Some(_), None] => Self::Wider,
            [Some(_), Some(_)] => Self::Incomparable,
        }
    }
}

impl Holds {
    /// Asks with constants held fixed and, failing that, as the papers would.
    fn ask(
        budget: &mut Budget,
        later: u64,
        holds: impl Fn(Replaceable, &mut Budget) -> Result<bool, Exhausted>,
    ) -> Self {
        let answer: Result<_, Exhausted> =
            share(budget, later, |budget| match holds(Replaceable::Variables, budget)? {
                true => Ok(Self::Yes),
                false if holds(Replaceable::AllButGoal, budget)? => Ok(Self::AsVariables),
                false => Ok(Self::No),
            });
        answer.unwrap_or(Self::Undecided)
    }
}

impl fmt::Display for Holds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Yes => "yes",
            Self::AsVariables => "yes, if named types count as variables",
            Self::No => "no",
            Self::Undecided => "undecided within the budget",
        })
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [a, b] = &self.names;
        let noun = self.strings.map_or("structures".into(), |longest| format!("strings of up to {longest} words"));
        match self.relation {
            Relation::Equal => writeln!(f, "equal: {a} and {b} generate the same {noun}"),
            Relation::Narrower => writeln!(f, "narrower: {a} generates only some of the {noun} of {b}"),
            Relation::Wider => writeln!(f, "wider: {a} generates all the {noun} of {b}, and more"),
            Relation::Incomparable => {
                writeln!(f, "incomparable: each of {a} and {b} generates {noun} that the other does not")
            }
            Relation::Different => writeln!(f, "different: {a} and {b} differ in their {noun}"),
            Relation::Undecided => writeln!(f, "undecided: {a} and {b} may or may not generate the same {noun}"),
        }?;
        for (name, witness) in self.names.iter().zip(&self.only_in) {
            if let Some(witness) = witness {
                writeln!(f, "only in {name}: {witness}")?;
            }
        }
        if let Some(longest) = self.strings {
            writeln!(f, "the comparison looked no further than length {longest}")?;
        }
        writeln!(f, "\nvariants: {}", self.variants)?;
        writeln!(f, "{a} ⊑ {b}: {}", self.is_more_general[0])?;
        writeln!(f, "{b} ⊑ {a}: {}", self.is_more_general[1])?;
        let place = |order| match order {
            Some(..0) => format!("{a} ≺ {b}"),
            Some(0) => format!("{a} ≃ {b}"),
            Some(1..) => format!("{b} ≺ {a}"),
            None => "none, as their words differ".into(),
        };
        writeln!(f, "order under ≼₁: {}", place(Some(self.lexicographic_order)))?;
        writeln!(f, "order under ≼₂: {}", place(self.cardinality_order))
    }
}
