//! Derivations in AUTO, the format of CCGbank.

use std::fmt::Write;

use super::{Atoms, Exported};
use crate::formats::MOST_CATEGORY_ATOMS;
use crate::formats::escapes::escape;
use crate::grammar::print::TypePrinter;
use crate::grammar::{Grammar, Node, Phrase, Types, print};
use crate::parse::{Chart, Derivation, Senses};

/// A derivation of each phrase, whose annotations are of the table `written`. Each comes with a name for messages.
/// The head digit marks the functor.
pub fn auto<'a>(
    grammar: &Grammar,
    phrases: impl IntoIterator<Item = (String, &'a Phrase)>,
    senses: Senses,
    written: &Types,
) -> Exported {
    let (Atoms { printer, .. }, sizes) = (Atoms::new(grammar, category_name), grammar.types().lengths());
    let mut chart = Chart::new(grammar, senses).with_rules(Default::default());
    let mut exported = Exported::default();
    for (number, (name, phrase)) in (1..).zip(phrases) {
        chart.parse(phrase, written);
        match chart.derivation() {
            None => exported.omissions.push(format!("{name}: the grammar does not generate it")),
            Some(derivation) if derivation.steps.iter().any(|step| step.ty.index() >= sizes.len()) => {
                exported.omissions.push(format!("{name}: it has an instance of a schema or of a feature"));
            }
            Some(derivation) if derivation.steps.iter().any(|step| sizes[step.ty.index()] > MOST_CATEGORY_ATOMS) => {
                exported.omissions.push(format!("{name}: it has a type of more than {MOST_CATEGORY_ATOMS} atoms"));
            }
            Some(derivation) => {
                let _ = writeln!(exported.text, "ID={number} PARSER=abgram NUMPARSE=1");
                write_derivation(&derivation, grammar, &printer, &mut exported.text);
            }
        }
    }
    exported
}

fn category_name(name: &str) -> String {
    // `[conj]` marks a rule here, and an import drops the other two.
    let is_special =
        ["conj", "nb", "X"].iter().any(|special| name.split(['[', ']', ',']).skip(1).any(|it| it == *special));
    if print::is_variable_name(name) || (print::constant(name) == name && !is_special) {
        name.into()
    } else {
        format!("X{}", name.replace(|c: char| !c.is_alphanumeric(), ""))
    }
}

fn write_derivation(derivation: &Derivation, grammar: &Grammar, printer: &TypePrinter, out: &mut String) {
    let steps = &derivation.steps;
    // A step to write, or a closing bracket.
    let mut pending = vec![Some(steps.len() - 1)];
    while let Some(next) = pending.pop() {
        let _ = match next.map(|index| (index, steps[index].node(), printer.whole(steps[index].ty))) {
            Some((index, Node::Apply(slash), category)) => {
                let left = index - 2 * steps[index - 1].words.len();
                pending.extend([None, Some(index - 1), Some(left)]);
                write!(out, "(<T {category} {} 2>", slash.orient(0, 1).0)
            }
            Some((_, Node::Word(word), category)) => {
                write!(out, "(<L {category} XX XX {} {category}>)", escape(grammar.vocabulary().spelling(word).0))
            }
            _ => write!(out, ")"),
        };
        out.push(if pending.is_empty() { '\n' } else { ' ' });
    }
}
