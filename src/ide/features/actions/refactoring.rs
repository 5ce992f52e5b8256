//! Changes that write down what has been learned.

use itertools::Itertools;

use super::declarations::generalisation;
use super::edits::{line_before, rewritten};
use super::proposal::{ActionKind, Family, Promise, Proposal};
use crate::grammar::print::TypePrinter;
use crate::grammar::{Slash, Type, TypeId, WordId, print};
use crate::ide::project::statement::Statement;
use crate::ide::prose::code;
use crate::ide::snapshot::Snapshot;
use crate::ide::weighing::likeliest;
use crate::learn::Class;

/// A type with more atoms than this is not written out.
const ATOMS: usize = 200;
/// How many of a word's variables can be named at once.
const VARIABLES: usize = 3;

pub fn refactorings(snapshot: &Snapshot, statement: &Statement, offset: usize) -> Vec<Proposal> {
    let mut found = Vec::from_iter(fill_structure(snapshot, statement));
    found.extend(generalisation(statement, offset));
    let at = statement.node_at(offset).and_then(|(_, range)| statement.words().position(|word| word == range));
    if let Some(word) = at.and_then(|position| snapshot.words_of(statement).nth(position)) {
        let pinned = assignment(snapshot, word, &snapshot.printer(statement.file));
        found.extend(pinned.map(|line| assign(snapshot, statement, word, format!("Pin {}", code(&line)), &line)));
        let variables = variables_of(snapshot, word).into_iter().take(VARIABLES);
        found.extend(variables.filter_map(|variable| name_variable(snapshot, statement, word, variable)));
    }
    found
}

fn fill_structure(snapshot: &Snapshot, statement: &Statement) -> Option<Proposal> {
    let phrase = snapshot.corpus[statement.id].phrase().filter(|phrase| !phrase.is_full())?;
    let edit = rewritten(
        snapshot,
        statement,
        &likeliest(snapshot, statement.id)?.structure().annotated_like(phrase, |_| true),
    )?;
    let title = format!("Fill in the structure: {}", code(&edit.text));
    Some(Proposal::new(title, ActionKind::Refactor, vec![edit], Family::Other, Promise::Generated))
}

/// The line that assigns all of its learned types to a word, unless it has an assignment.
fn assignment(snapshot: &Snapshot, word: WordId, printer: &TypePrinter) -> Option<String> {
    let types = snapshot.grammar().entries(word).iter().map(|&ty| printer.within(ty, ATOMS)).join(", ");
    let is_whole = !types.is_empty() && !types.contains('…');
    (is_whole && snapshot.corpus.assigned(word).is_empty())
        .then(|| format!("{} : {types}", print::word(snapshot.corpus.vocabulary(), word)))
}

fn assign(snapshot: &Snapshot, statement: &Statement, word: WordId, title: String, line: &str) -> Proposal {
    // Where the learner has choices, a new line may lead it to others, under which a check fails.
    let has_choices = snapshot.settings().class != Class::RIGID || !snapshot.corpus.indefinite().is_empty();
    let has_checks = !snapshot.corpus.checks().is_empty() || !snapshot.corpus.stars().is_empty();
    let is_safe = snapshot.grammar().entries(word).len() == 1 && !(has_choices && has_checks);
    let promise = if is_safe { Promise::Generated } else { Promise::Unknown };
    Proposal::new(title, ActionKind::Refactor, vec![line_before(snapshot, statement, line)], Family::Other, promise)
}

/// In the order of their numbers.
fn variables_of(snapshot: &Snapshot, word: WordId) -> Vec<TypeId> {
    let types = snapshot.grammar().types();
    let parts = types.subtypes(snapshot.grammar().entries(word).iter().copied()).into_iter();
    let variables = parts.filter_map(|ty| if let Type::Variable(name) = types[ty] { Some((name, ty)) } else { None });
    variables.sorted().map(|(_, ty)| ty).collect()
}

/// Binds a variable to a new constant, by an assignment to a word of the statement: the plainest that has it.
fn name_variable(snapshot: &Snapshot, statement: &Statement, asked: WordId, variable: TypeId) -> Option<Proposal> {
    let mut printer = snapshot.printer(statement.file);
    let (old, new) = (printer.brief(variable), fresh_name(snapshot, variable));
    printer.alias(variable, new.clone());
    let words = std::iter::once(asked).chain(snapshot.words_of(statement)).unique();
    let lines = words.filter(|&word| variables_of(snapshot, word).contains(&variable));
    let lines = lines.filter_map(|word| Some((word, assignment(snapshot, word, &printer)?)));
    let (word, line) = lines.min_by_key(|&(word, _)| {
        snapshot.grammar().types().subtypes(snapshot.grammar().entries(word).iter().copied()).len()
    })?;
    let title = format!("Call {} {} everywhere, by adding {}", code(old), code(new), code(&line));
    Some(assign(snapshot, statement, word, title, &line))
}

/// `np` for what a verb phrase takes, `n` for what a determiner takes, and otherwise `c1`, `c2`, ….
fn fresh_name(snapshot: &Snapshot, variable: TypeId) -> String {
    let (types, goal) = (snapshot.grammar().types(), snapshot.grammar().goal());
    let functor = |slash, result, argument| types.find(Type::Functor { slash, result, argument });
    let is_subject = |ty| functor(Slash::Backward, goal, ty).is_some();
    let is_noun_phrase = |ty| {
        let raised = types.parts(ty, Slash::Forward).filter(|&(result, _)| result == goal);
        is_subject(ty) || raised.is_some_and(|(_, argument)| types.parts(argument, Slash::Backward).is_some())
    };
    let determines = |ty| {
        types.parts(ty, Slash::Forward).is_some_and(|(result, argument)| argument == variable && is_noun_phrase(result))
    };
    let usual = if is_subject(variable) { Some("np") } else { types.ids().any(determines).then_some("n") };
    let abbreviations = &snapshot.lowering.scopes[snapshot.main_file().0].abbreviations;
    let mut names = usual.map(String::from).into_iter().chain((1..).map(|number| format!("c{number}")));
    names.find(|name| types.find_constant(name).is_none() && !abbreviations.contains_key(name)).unwrap_or_default()
}
