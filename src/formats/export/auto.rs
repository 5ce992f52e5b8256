//! Derivations in AUTO, the format of CCGbank.

use std::fmt::Write;

use super::Exported;
use super::names::{printer_with, rename_atoms};
use crate::formats::MOST_CATEGORY_ATOMS;
use crate::formats::escapes::escape;
use crate::grammar::print::TypePrinter;
use crate::grammar::{Entry, Grammar, Phrase, Types, print};
use crate::parse::{Chart, Derivation, Origin, Senses};

/// A derivation of each phrase, whose annotations are of the table `written`. Each comes with a name for messages.
/// The head digit marks the functor.
pub fn auto<'a>(
    grammar: &Grammar,
    phrases: impl IntoIterator<Item = (String, &'a Phrase)>,
    senses: Senses,
    written: &Types,
) -> Exported {
    let atoms = grammar.types().subtypes(grammar.assignments().map(|(_, ty)| ty)).into_iter();
    let names = rename_atoms(grammar.types(), grammar.goal(), atoms, category_name);
    let (plain, mut sizes) = (printer_with(grammar.types(), &names), grammar.types().lengths());
    let mut chart = Chart::new(grammar, senses);
    let mut exported = Exported::default();
    for (number, (name, phrase)) in (1..).zip(phrases) {
        chart.parse(phrase, written);
        let Some(derivation) = chart.derivation() else {
            exported.omissions.push(format!("{name}: the grammar does not generate it"));
            continue;
        };
        sizes.truncate(grammar.types().len());
        derivation.types.measure(&mut sizes);
        if derivation.steps.iter().any(|step| sizes[step.last_type().index()] > MOST_CATEGORY_ATOMS) {
            exported.omissions.push(format!("{name}: it has a type of more than {MOST_CATEGORY_ATOMS} atoms"));
            continue;
        }
        let own = (derivation.types.len() > grammar.types().len()).then(|| printer_with(&derivation.types, &names));
        let _ = writeln!(exported.text, "ID={number} PARSER=abgram NUMPARSE=1");
        write_derivation(&derivation, grammar, own.as_ref().unwrap_or(&plain), &mut exported.text);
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
        if let Some(index) = next {
            if let Some(raised) = &steps[index].raised {
                let _ = write!(out, "(<T {} 0 1> ", printer.whole(raised.ty));
                pending.push(None);
            }
            let category = printer.whole(steps[index].ty);
            let _ = match steps[index].origin {
                Origin::Rule(rule) => {
                    let left = index - 2 * steps[index - 1].words.len();
                    pending.extend([None, Some(index - 1), Some(left)]);
                    write!(out, "(<T {category} {} 2>", rule.slash().orient(0, 1).0)
                }
                Origin::Entry(Entry { word, .. }) => {
                    write!(out, "(<L {category} XX XX {} {category}>)", escape(grammar.vocabulary().spelling(word).0))
                }
            };
        } else {
            out.push(')');
        }
        out.push(if pending.is_empty() { '\n' } else { ' ' });
    }
}
