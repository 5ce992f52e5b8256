//! Types in messages: quoted, read out in words, and why one is of no use.

use itertools::Itertools;

use crate::grammar::print::TypePrinter;
use crate::grammar::{Grammar, Notation, Type, TypeId, Types, Value};
use crate::ide::location::FileId;
use crate::ide::prose::{Prose, code, list, write_code, write_list};
use crate::ide::snapshot::Snapshot;
use crate::theory::Gap;

/// How many of a functor's arguments are read out.
const ARGUMENTS: usize = 5;

/// How many of a phrase's types a message names.
const ALTERNATIVES: usize = 3;

/// "takes `np` on its right, then `np` on its left, and gives `t`".
pub fn describe_type(snapshot: &Snapshot, types: &Types, printer: &TypePrinter, ty: TypeId) -> Prose {
    let (mut rest, mut arguments) = (ty, Vec::new());
    while let Type::Functor { slash, result, argument } = types[rest]
        && arguments.len() < ARGUMENTS
    {
        arguments.push(format!("{} on its {}", code(printer.brief(argument)), slash.side()));
        rest = result;
    }
    let is_constant = matches!(types[rest], Type::Constant(_));
    let goals = snapshot.grammar().goals();
    // Further goals are such things as questions and bare noun phrases.
    let goal = goals.iter().position(|&goal| is_constant && snapshot.grammar().fits(goal, types, rest));
    let result = format!("{}{}", if goal == Some(0) { "a sentence, " } else { "" }, code(printer.brief(rest)));
    Prose::from(match types[ty] {
        Type::Functor { .. } => {
            format!(
                "takes {}{} and gives {result}",
                arguments.join(", then "),
                if arguments.len() > 1 { "," } else { "" }
            )
        }
        Type::Constant(_) if goal == Some(0) => {
            let article = if goals.len() == 1 { "the" } else { "a" };
            format!("{} is {article} goal: the type of a sentence", code(printer.brief(ty)))
        }
        Type::Constant(_) if goal.is_some() => {
            format!("{result} is a primitive type and a goal, so it can stand alone")
        }
        Type::Constant(name) if let Some(atom) = types.atom(name) => {
            let values = atom.values.iter().map(|&(feature, value)| {
                let feature = code(&types.features()[usize::from(feature)].name);
                match value {
                    Value::Known(value) => format!("whose {feature} is {}", code(types.name(value))),
                    Value::Variable(name) => {
                        format!("whose {feature} is any value, the same for each {} of one use", code(types.name(name)))
                    }
                }
            });
            format!(
                "{result} is the primitive type {}, {}",
                code(types.name(atom.stem)),
                list(values, ARGUMENTS, "and")
            )
        }
        Type::Constant(_) => format!("{result} is a primitive type, which takes no argument"),
        Type::Variable(_) => format!("{result} is a variable: a kind of phrase that no line has named"),
        Type::Generic(_) => format!("{result} stands for any type, afresh at each use of the word"),
        Type::Wildcard => format!("{result} stands for any type"),
    })
}

/// Why a type of a grammar has no phrase, or no context.
pub fn describe_gap(snapshot: &Snapshot, grammar: &Grammar, ty: TypeId, gap: Gap, file: FileId) -> Prose {
    let printer = TypePrinter::new(grammar.types(), snapshot.notation(file));
    let shown = |ty| code(printer.brief(ty));
    Prose::from(match gap {
        Gap::NeverGiven => "no word has it, or gives it once it has its arguments".into(),
        Gap::GiverStarves { functor, argument } => {
            format!(
                "it would come of {}, and no phrase has the type {} that this takes",
                shown(functor),
                shown(argument)
            )
        }
        Gap::Starves { argument } => format!("it takes {}, and no phrase has that type", shown(argument)),
        Gap::DeadEnd { head, taker } => {
            let subject = if head == ty { "it".into() } else { format!("it gives {}, which", shown(head)) };
            let rest = match taker {
                None => "is no type's argument".into(),
                Some(taker) => {
                    format!("is the argument only of types that no sentence applies, such as {}", shown(taker))
                }
            };
            format!("{subject} is not the goal {} and {rest}", shown(grammar.goal()))
        }
    })
}

/// Some of the grammar's types as alternatives, the shortest first.
pub fn quote_types(snapshot: &Snapshot, types: &[TypeId], file: FileId) -> String {
    quote_types_in(snapshot, snapshot.grammar().types(), types, file)
}

/// The same for types of another table, such as a chart's.
pub fn quote_types_in(snapshot: &Snapshot, table: &Types, types: &[TypeId], file: FileId) -> String {
    let mut out = String::new();
    write_types(&mut out, &TypePrinter::new(table, snapshot.notation(file)), types);
    out
}

/// The same at the end of `out`.
pub fn write_types(out: &mut String, printer: &TypePrinter, types: &[TypeId]) {
    if let &[only] = types {
        return write_code(out, |out| printer.write_brief(out, only));
    }
    let written = types.iter().map(|&ty| printer.brief(ty)).sorted_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    write_list(out, written, ALTERNATIVES, "or", |out, text| write_code(out, |out| out.push_str(&text)));
}

/// Writes a conflict's variables as letters, since they are not the grammar's `x1`, `x2`, ….
pub fn lettered(types: &Types, notation: Notation) -> TypePrinter<'_> {
    let letters = (0..).flat_map(|round| {
        ["X", "Y", "Z", "U", "W"].map(|letter| if round == 0 { letter.into() } else { format!("{letter}{round}") })
    });
    let mut printer = TypePrinter::new(types, notation);
    let variables = types.ids().filter(|&ty| matches!(types[ty], Type::Variable(_)));
    for (ty, letter) in variables.zip(letters.filter(|letter| types.find_constant(letter).is_none())) {
        printer.alias(ty, letter);
    }
    printer
}
