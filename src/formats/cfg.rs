//! The context-free grammar with the same strings, as NLTK's `CFG.fromstring` reads it.

use std::fmt::Write;

use itertools::Itertools;

use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{Grammar, Notation, Type, TypeId};
use crate::theory::Productions;

/// Writing rules into one another can double their length each time. Past this many symbols it is refused.
const MOST_SYMBOLS: usize = 20_000_000;

/// Which of the two grammars in the proof of Kanazawa's Proposition 41 to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Chomsky normal form: a nonterminal for each subtype that a sentence uses.
    Chomsky,
    /// Each nonterminal with one rule is replaced by that rule, which leaves at most 2k|Σ|−1 rules.
    Small,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unwritable {
    #[error(
        "NLTK has no escapes for the word {}, which holds a control character or both kinds of quotation mark",
        print::quoted(.0)
    )]
    Word(String),
    #[error("the rules of the small grammar would hold over {MOST_SYMBOLS} symbols; Chomsky normal form is shorter")]
    TooLong,
}

/// The grammar as text, with a rule a line. Every sense of a word is that word's terminal.
/// Comments give the type of each nonterminal, in `notation`.
pub fn write(grammar: &Grammar, form: Form, notation: Notation) -> Result<String, Unwritable> {
    let (rules, goal) = (Productions::new(grammar), grammar.goal());
    let is_kept =
        |ty: TypeId| form == Form::Chomsky || ty == goal || rules.words(ty).len() + rules.giving(ty).len() > 1;
    let kept: Vec<TypeId> =
        std::iter::once(goal).chain(rules.used_types().filter(|&ty| ty != goal && is_kept(ty))).collect();
    let mut out = String::new();
    let names = name_nonterminals(grammar, &kept, notation, &mut out);
    let start = &names[goal.index()];
    let _ = writeln!(out, "%start {start}");
    if !rules.usage.is_used(goal) {
        let _ = writeln!(out, "# The language is empty, but NLTK needs a rule.\n{start} -> {start} {start}");
    }
    let text = |word| grammar.vocabulary().spelling(word).0;
    let mut symbols = 0;
    for &ty in &kept {
        for rule in rules.giving(ty) {
            let _ = write!(out, "{} ->", names[ty.index()]);
            let mut pending = Vec::from_iter(rule.daughters().into_iter().rev());
            while let Some(ty) = pending.pop() {
                match rules.giving(ty) {
                    _ if is_kept(ty) => out.extend([" ", &names[ty.index()]]),
                    [only] => pending.extend(only.daughters().into_iter().rev()),
                    _ => out.extend([" ", &terminal(text(rules.words(ty)[0]))?]),
                }
                symbols += 1;
                if symbols > MOST_SYMBOLS {
                    return Err(Unwritable::TooLong);
                }
            }
            out.push('\n');
        }
        for word in rules.words(ty).iter().map(|&word| text(word)).dedup() {
            let _ = writeln!(out, "{} -> {}", names[ty.index()], terminal(word)?);
        }
    }
    Ok(out)
}

/// A name for each of `kept`, by index: its own if NLTK can read that, or else one that a comment explains.
fn name_nonterminals(grammar: &Grammar, kept: &[TypeId], notation: Notation, comments: &mut String) -> Vec<String> {
    let (types, printer) = (grammar.types(), TypePrinter::new(grammar.types(), notation));
    let mut spare = (1..).map(|number| format!("N{number}")).filter(|name| types.find_constant(name).is_none());
    let mut names = vec![String::new(); types.len()];
    for &ty in kept {
        let written = printer.brief(ty);
        let is_plain = !matches!(types[ty], Type::Functor { .. }) && written.chars().all(|c| c.is_ascii_alphanumeric());
        names[ty.index()] = if is_plain {
            written
        } else {
            let name = spare.next().unwrap_or_default();
            let _ = writeln!(comments, "# {name} is {written}");
            name
        };
    }
    names
}

fn terminal(word: &str) -> Result<String, Unwritable> {
    let has_control = word.contains(|c: char| c.is_control() && c != '\t');
    let quote = ['\'', '"'].into_iter().find(|&quote| !has_control && !word.contains(quote));
    quote.map(|quote| format!("{quote}{word}{quote}")).ok_or_else(|| Unwritable::Word(word.to_owned()))
}
