//! What each file's types mean: its `%notation`, the `%type` lines that it can see, and the problem's features, goals
//! and rules.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::feature_lists::declared;
use super::loading::{Site, Written, reachable};
use super::lower::{Lowering, Scope, name_of};
use super::settings::Precedence;
use crate::corpus::Corpus;
use crate::grammar::{Type, TypeId, is_generic_name, print};
use crate::ide::diagnostic::{Code, Diagnostic};
use crate::ide::location::FileId;
use crate::ide::prose::code;
use crate::syntax::{Directive, NodeKind, Role};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    Started,
    Done(Option<TypeId>),
}

/// Sets the scope of each file, and the corpus's goal.
pub fn resolve(precedence: &mut Precedence, roots: &[FileId], directives: &[Written], corpus: &mut Corpus) -> Lowering {
    let files = (0..precedence.files.len()).map(FileId);
    let mut lowering = Lowering::default();
    lowering.main = roots.first().copied().unwrap_or_default();
    corpus.types_mut().declare(declared(precedence, roots, directives));
    let added = directives.iter().filter_map(|written| match written.directive {
        Directive::Rules(rules) => Some(rules.families()),
        _ => None,
    });
    lowering.rules = added.flatten().collect();
    for file in files.clone() {
        let own = directives.iter().filter(|written| written.file == file);
        let notations: Vec<_> = own
            .filter_map(|written| {
                if let Directive::Notation(notation) = written.directive { Some((written, notation)) } else { None }
            })
            .collect();
        lowering
            .scopes
            .push(Scope { notation: precedence.choose(&[file], &notations).unwrap_or_default(), ..Scope::default() });
    }

    let definitions: Vec<(&Written, String)> = (directives.iter())
        .filter_map(|written| {
            if let Directive::Type { name } = &written.directive {
                Some((written, name_of(&written.text[name.clone()]).into()))
            } else {
                None
            }
        })
        .collect();
    let visible: Vec<FxHashMap<&str, usize>> = (files.clone())
        .map(|file| {
            // The nearest definition goes in last, and so stays.
            let farthest_first = reachable(precedence.files, &[file]).into_iter().rev();
            let own = |file| definitions.iter().enumerate().rev().filter(move |(_, (written, _))| written.file == file);
            farthest_first.flat_map(own).map(|(index, (_, name))| (name.as_str(), index)).collect()
        })
        .collect();
    let meanings = define(&definitions, &visible, &mut lowering, corpus, precedence.problems);
    for file in files {
        let defined = visible[file.0].iter().filter_map(|(&name, &index)| Some((name.to_owned(), meanings[index]?)));
        lowering.scopes[file.0].abbreviations = defined.collect();
    }
    let mut by_name: IndexMap<&str, Vec<(&Written, TypeId)>> = IndexMap::new();
    for ((written, name), meaning) in definitions.iter().zip(&meanings) {
        by_name.entry(name).or_default().extend(meaning.map(|ty| (*written, ty)));
    }
    for rivals in by_name.values().filter(|rivals| rivals.len() > 1) {
        for &root in roots {
            precedence.choose(&[root], rivals);
        }
    }

    let mut goals = Vec::new();
    for written in directives.iter().filter(|written| written.directive == Directive::Goal) {
        let Some(listed) = lower(written, &mut lowering, corpus, precedence.problems) else { continue };
        if listed.iter().all(|&ty| matches!(corpus.types()[ty], Type::Constant(_))) {
            goals.push((written, listed));
        } else {
            let message = "a goal is one constant, such as `s`; a phrase of another type takes an annotation, as in `the > man : np`";
            precedence.problems.push(Diagnostic::new(Code::Syntax, written.whole(), message));
        }
    }
    let goals: Vec<_> = goals.iter().map(|(written, listed)| (*written, &listed[..])).collect();
    if let Some(listed) = precedence.choose(roots, &goals) {
        corpus.set_goal(listed[0]);
        lowering.goals = listed.to_vec();
    }
    lowering
}

/// The meaning of each definition. They may stand in any order, but none may need itself.
fn define(
    definitions: &[(&Written, String)],
    visible: &[FxHashMap<&str, usize>],
    lowering: &mut Lowering,
    corpus: &mut Corpus,
    problems: &mut Vec<Diagnostic<Site>>,
) -> Vec<Option<TypeId>> {
    let mut states = vec![State::Waiting; definitions.len()];
    let mut pending: Vec<usize> = (0..definitions.len()).rev().collect();
    while let Some(&index) = pending.last() {
        let (written, name) = &definitions[index];
        let names = written
            .tree
            .nodes
            .iter()
            .filter(|node| node.kind == NodeKind::Name)
            .map(|node| name_of(&written.text[node.range()]));
        let needed = names.filter_map(|name| visible[written.file.0].get(&*name).copied());
        match states[index] {
            State::Done(_) => drop(pending.pop()),
            State::Waiting => {
                states[index] = State::Started;
                pending.extend(needed.filter(|&other| states[other] == State::Waiting));
            }
            State::Started => {
                let mut fault = (print::is_variable_name(name) || is_generic_name(name))
                    .then_some("is the name of a variable, and cannot abbreviate a type");
                for other in needed {
                    match states[other] {
                        State::Done(meaning) => {
                            lowering.scopes[written.file.0]
                                .abbreviations
                                .extend(meaning.map(|ty| (definitions[other].1.clone(), ty)));
                        }
                        _ => fault = Some("is defined in terms of itself, and an abbreviation cannot be recursive"),
                    }
                }
                problems
                    .extend(fault.map(|fault| {
                        Diagnostic::new(Code::Syntax, written.whole(), format!("{} {fault}", code(name)))
                    }));
                let meaning = fault.is_none().then(|| lower(written, lowering, corpus, problems)?.pop());
                states[index] = State::Done(meaning.flatten());
            }
        }
    }
    states.into_iter().map(|state| if let State::Done(meaning) = state { meaning } else { None }).collect()
}

fn lower(
    written: &Written,
    lowering: &mut Lowering,
    corpus: &mut Corpus,
    problems: &mut Vec<Diagnostic<Site>>,
) -> Option<Vec<TypeId>> {
    let types = lowering.types(corpus.types_mut(), written.file, &written.text, &written.tree.nodes, Role::Sample);
    types.map_err(|error| problems.push(Diagnostic::from_syntax(&error, written.site(error.range.clone())))).ok()
}
