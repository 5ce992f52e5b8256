//! Changes that make a type general: declaring a feature, and writing a generic for a variable.

use itertools::Itertools;

use super::directives::add_directive;
use super::proposal::{ActionKind, Family, Promise, Proposal};
use crate::corpus::LineId;
use crate::grammar::{Stray, Type, feature_lists, is_generic_name, print};
use crate::ide::diagnostic::Code;
use crate::ide::project::feature_lists::items;
use crate::ide::project::statement::Statement;
use crate::ide::prose::code;
use crate::ide::snapshot::Snapshot;
use crate::ide::wording::features::conventions;
use crate::syntax::{Directive, ErrorKind, Kind, NodeKind, Parser, TextRange};

/// Declares the feature, or the value, that the statement's `undeclared` warning is about.
pub fn declaration(snapshot: &Snapshot, id: LineId) -> Option<Proposal> {
    let warning = snapshot.doubts.get(&id).filter(|warning| warning.kind == ErrorKind::Undeclared)?;
    let (statement, features) = (snapshot.statement(id)?, snapshot.corpus.types().features());
    let names = statement.tree.nodes.iter().filter(|node| node.kind == NodeKind::Name);
    let item = names.flat_map(|node| items(&statement.text, node.range())).find(|item| item.range == warning.range)?;
    let (name, value) = item.text.split_once('=').unwrap_or(("", &item.text));
    let (title, edit) = match features.read_item(&item.text).err()? {
        Stray::Ambiguous => return None,
        Stray::Undeclared => {
            let line =
                format!("%feature {} = {}", feature_name(name, value), values_in_use(snapshot, name, &item.text));
            Parser::default().statement(&line).ok()?;
            (format!("Declare {}", code(&line)), add_directive(snapshot, snapshot.main_file(), &line))
        }
        Stray::UnknownValue(_) => snapshot.directives().find_map(|written| {
            let Directive::Feature { name: declared, values } = &written.directive else { return None };
            let line = snapshot.statement(snapshot.line(written.file, written.statement))?;
            let (end, title) = (values.last()?.end, format!("Add {} to the values of {}", code(value), code(name)));
            let is_wanted = written.file == statement.file && written.text[declared.clone()] == *name;
            is_wanted.then(|| (title, line.edit(end..end, format!(", {value}"))))
        })?,
    };
    let kind = ActionKind::Fix(Code::Undeclared, statement.start);
    Some(Proposal::new(title, kind, vec![edit], Family::Syntax, Promise::Certain))
}

/// A `?n` that stands alone lends its name to the feature.
fn feature_name<'a>(name: &'a str, variable: &'a str) -> &'a str {
    if name.is_empty() { &variable[1..] } else { name }
}

/// The values that the grammar seems to give an undeclared feature: those after `name=`, and those that stand
/// alone on the types that write `item`.
fn values_in_use(snapshot: &Snapshot, name: &str, item: &str) -> String {
    let types = snapshot.grammar().types();
    let names = types.ids().filter_map(|ty| if let Type::Constant(name) = types[ty] { Some(name) } else { None });
    let written = names.filter_map(|name| feature_lists(types.name(name))).map(|(head, lists)| {
        let items = lists.into_iter().flat_map(|list| list.split(','));
        (head, items.filter(|item| types.features().read_item(item).is_err()).collect_vec())
    });
    let written = written.collect_vec();
    let heads = written.iter().filter(|(_, items)| items.contains(&item)).map(|&(head, _)| head).collect_vec();
    let usual = conventions(name).flat_map(|convention| convention.values).map(|&(value, _)| value).collect_vec();
    let (mut named, mut alone) = (Vec::new(), Vec::new());
    for (head, items) in &written {
        for &item in items {
            match item.split_once('=') {
                Some((feature, value)) if feature == name => named.push(value),
                None if usual.contains(&item) => named.push(item),
                None if heads.contains(head) && items.len() == 1 => alone.push(item),
                _ => {}
            }
        }
    }
    let choices = [named, alone, usual.into_iter().take(2).collect(), vec!["yes", "no"]];
    let choices = choices.map(|values| values.into_iter().filter(|value| !is_generic_name(value)).unique().join(", "));
    choices.into_iter().find(|values| !values.is_empty()).unwrap_or_default()
}

/// Where an assignment writes the variable that is at this offset of the file, if it does so more than once.
pub fn repeated_variable(statement: &Statement, offset: usize) -> Option<Vec<TextRange>> {
    let at = offset.checked_sub(statement.start).filter(|_| statement.tree.kind == Kind::Assignment)?;
    let names = statement.tree.nodes.iter().filter(|node| node.kind == NodeKind::Name).map(|node| node.range());
    let own = &statement.text[names.clone().find(|name| (name.start..=name.end).contains(&at))?];
    let ranges = names.filter(|name| statement.text[name.clone()] == *own).collect_vec();
    (print::is_variable_name(own) && ranges.len() > 1).then_some(ranges)
}

/// The first of `?X`, `?Y`, … that the statement does not write.
pub fn unused_generic(statement: &Statement) -> String {
    let mut names = ["?X", "?Y", "?Z"].map(String::from).into_iter().chain((4..).map(|number| format!("?X{number}")));
    names.find(|name| !statement.text.contains(name)).unwrap_or_default()
}

/// Writes a generic for the variable at this offset.
pub fn generalisation(statement: &Statement, offset: usize) -> Option<Proposal> {
    let (ranges, generic) = (repeated_variable(statement, offset)?, unused_generic(statement));
    let variable = code(&statement.text[ranges[0].clone()]);
    let title = format!("Write {} for {variable}: any type, afresh at each use", code(&generic));
    let edits = ranges.into_iter().map(|range| statement.edit(range, &generic)).collect();
    Some(Proposal::new(title, ActionKind::Refactor, edits, Family::Other, Promise::Unknown))
}
