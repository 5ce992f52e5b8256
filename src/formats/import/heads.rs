//! A phrase of a bracketed tree, made binary around its head daughter.

use super::Annotate;
use super::dialects::{Dialect, End, NO_TAGS, PENN_TAGS, ROOTS, Rule, fits};
use super::tree::Part;
use super::writer::{Unknown, Writer};
use crate::grammar::{Slash, TypeId, Types};

/// The most complements that the category of a modified head shows.
const MOST_COMPLEMENTS: usize = 8;

/// A finished daughter.
#[derive(Clone, Copy, Debug)]
pub struct Constituent<'a> {
    /// Without function tags and indices.
    pub label: &'a str,
    pub part: Part,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Punctuation,
    Phrase,
    /// A phrase whose function tag says that it is a complement.
    Argument,
    /// A phrase whose function tag says that it modifies.
    Adjunct,
}

/// The head takes its sisters from the nearest outwards: those on its right, those on its left, and last the
/// punctuation that ends the phrase.
pub fn binarise(label: &str, line: usize, daughters: &[Constituent], dialect: &Dialect, writer: &mut Writer) -> Part {
    let rule = dialect.rule(label);
    let at = head_of(label, rule, daughters, dialect).unwrap_or_else(|| {
        let at = guessed_head(rule, daughters, dialect);
        if let Some(unknown) = unknown_label(label, rule, daughters[at], dialect) {
            writer.unknown(Unknown::Label, unknown, line);
        }
        at
    });
    let end = daughters.iter().rposition(|daughter| daughter.kind != Kind::Punctuation).unwrap_or(at).max(at) + 1;
    let mut category = match daughters[at].kind {
        Kind::Word if label.ends_with("NP") => "N",
        Kind::Word | Kind::Punctuation => label,
        Kind::Phrase | Kind::Argument | Kind::Adjunct => daughters[at].label,
    };
    let side_of = |index: usize| if index > at { Slash::Forward } else { Slash::Backward };
    let is_complement = |sister: Constituent| match sister.kind {
        Kind::Argument => true,
        Kind::Phrase => rule.is_some_and(|rule| fits(rule.complements, sister.label)),
        _ => false,
    };

    let mut whole = daughters[at].part;
    let mut sisters = (at + 1..end).chain((0..at).rev()).chain(end..daughters.len()).peekable();
    // The complements that are still to be taken, the outermost first.
    let mut lacking = Vec::new();
    if dialect.is_flat {
        lacking.extend(sisters.clone().filter(|&index| is_complement(daughters[index])));
        lacking.reverse();
    }
    while let Some(index) = sisters.next() {
        let (sister, side) = (daughters[index], side_of(index));
        let mut part = sister.part;
        let is_conjunction = index > at && fits(dialect.conjunctions, sister.label);
        if is_conjunction && sisters.next_if_eq(&(index + 1)).is_some() {
            let conjunct = daughters[index + 1];
            let taken = if conjunct.kind == Kind::Word { category } else { conjunct.label };
            let taken = |types: &mut Types| category_of(taken, dialect, types);
            part = writer.apply(part, Slash::Forward, conjunct.part, Annotate::Arguments, taken);
            lacking.pop_if(|next| *next == index + 1);
        }
        if is_complement(sister) {
            let taken = |types: &mut Types| category_of(sister.label, dialect, types);
            whole = writer.apply(whole, side, part, Annotate::Arguments, taken);
            lacking.pop();
            category = label;
        } else {
            let modified = |types: &mut Types| {
                let mut ty = category_of(if lacking.is_empty() { category } else { label }, dialect, types);
                for &index in lacking.iter().take(MOST_COMPLEMENTS) {
                    let complement = category_of(daughters[index].label, dialect, types);
                    ty = types.functor(side_of(index), ty, complement);
                }
                ty
            };
            whole = writer.apply(part, side.flipped(), whole, Annotate::All, modified);
            if fits(dialect.determiners, sister.label) {
                category = label;
            }
        }
    }
    whole
}

/// The type of a phrase with this label.
fn category_of(label: &str, dialect: &Dialect, types: &mut Types) -> TypeId {
    match label {
        "VP" => {
            let (clause, subject) = (types.constant("s"), types.constant("np"));
            types.functor(Slash::Backward, clause, subject)
        }
        "" => types.constant("x"),
        _ if fits(dialect.clauses, label) => types.constant("s"),
        _ => types.constant(&label.to_lowercase()),
    }
}

/// The daughters that may be the head. The conjuncts after a conjunction belong to it.
fn candidates<'d, 'a>(daughters: &'d [Constituent<'a>], dialect: &Dialect) -> &'d [Constituent<'a>] {
    let conjunction = daughters.iter().skip(1).position(|daughter| fits(dialect.conjunctions, daughter.label));
    &daughters[..conjunction.map_or(daughters.len(), |at| at + 1)]
}

fn find(daughters: &[Constituent], end: End, is_wanted: impl Fn(&Constituent) -> bool) -> Option<usize> {
    match end {
        End::First => daughters.iter().position(is_wanted),
        End::Last => daughters.iter().rposition(is_wanted),
    }
}

/// The daughter that the rule names, or else one with the phrase's own label.
fn head_of(label: &str, rule: Option<&Rule>, daughters: &[Constituent], dialect: &Dialect) -> Option<usize> {
    let candidates = candidates(daughters, dialect);
    let named = |rule: &Rule| {
        rule.heads.iter().find_map(|heads| find(candidates, rule.end, |daughter| fits(heads, daughter.label)))
    };
    rule.and_then(named).or_else(|| find(candidates, dialect.usual_end, |daughter| daughter.label == label))
}

/// A word without a tag, which may be what the rule looks for, or else anything but punctuation.
fn guessed_head(rule: Option<&Rule>, daughters: &[Constituent], dialect: &Dialect) -> usize {
    let candidates = candidates(daughters, dialect);
    let is_untagged = |daughter: &Constituent| daughter.kind == Kind::Word && fits(NO_TAGS, daughter.label);
    (rule.and_then(|rule| find(candidates, rule.end, is_untagged)))
        .or_else(|| find(candidates, dialect.usual_end, |daughter| daughter.kind != Kind::Punctuation))
        .unwrap_or(0)
}

/// The label that is to blame for a guess, if the tables lack it.
fn unknown_label<'a>(label: &'a str, rule: Option<&Rule>, head: Constituent<'a>, dialect: &Dialect) -> Option<&'a str> {
    let is_known = |label: &str| {
        dialect.rule(label).is_some()
            || [PENN_TAGS, dialect.determiners, dialect.conjunctions].iter().any(|tags| fits(tags, label))
            || dialect.rules.iter().flat_map(|rule| rule.heads).any(|heads| fits(heads, label))
    };
    match rule {
        None => (!fits(ROOTS, label)).then_some(label),
        Some(rule) if rule.heads.is_empty() || head.kind == Kind::Punctuation || is_known(head.label) => None,
        Some(_) => Some(head.label),
    }
}
