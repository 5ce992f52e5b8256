//! The `%feature` lines of a problem, and what can be wrong in a type's feature lists.

use indexmap::IndexMap;
use itertools::Itertools;

use super::loading::Written;
use super::settings::Precedence;
use crate::grammar::{Feature, Features, MOST_FEATURES, Stray, Type, TypeId, Types, Value, is_generic_name, normalize};
use crate::ide::diagnostic::{Code, Diagnostic};
use crate::ide::location::FileId;
use crate::ide::prose::{Prose, code, list};
use crate::syntax::{self, Directive, ErrorKind, NodeKind, SyntaxError, SyntaxNode, TextRange};

/// How many features or values a message names.
const LISTED: usize = 8;

/// An item of a feature list, such as `sg` or `num=?n`.
pub struct Item {
    /// As it is compared: without blanks.
    pub text: String,
    pub range: TextRange,
}

/// The features that hold in all files of the problem.
pub fn declared(precedence: &mut Precedence, roots: &[FileId], directives: &[Written]) -> Features {
    let mut rivals: IndexMap<String, Vec<(&Written, Vec<String>)>> = IndexMap::new();
    for written in directives {
        let Directive::Feature { name, values } = &written.directive else { continue };
        let text = |range: &TextRange| normalize(&written.text[range.clone()]).into_owned();
        rivals.entry(text(name)).or_default().push((written, values.iter().map(text).unique().collect()));
    }
    let mut features = Vec::new();
    for (name, rivals) in rivals {
        if features.len() == MOST_FEATURES {
            let message = format!("this is past the limit of {MOST_FEATURES} features");
            precedence.problems.push(Diagnostic::new(Code::Limit, rivals[0].0.whole(), message));
            break;
        }
        // Lines that list the same values agree, in whatever order.
        let first_alike = |values: &[String]| rivals.iter().position(|(_, other)| are_alike(values, other));
        let choices = rivals.iter().map(|(written, values)| (*written, first_alike(values))).collect_vec();
        if let Some(chosen) = precedence.choose(roots, &choices).flatten() {
            features.push(Feature { name, values: rivals[chosen].1.clone() });
        }
    }
    Features::new(features)
}

fn are_alike(one: &[String], other: &[String]) -> bool {
    one.iter().sorted().eq(other.iter().sorted())
}

/// The items of the feature lists of the name at this range of a statement.
pub fn items(text: &str, name: TextRange) -> Vec<Item> {
    let written = &text[name.clone()];
    let Some(first) = written.find('[').filter(|_| written.ends_with(']')) else { return Vec::new() };
    let (mut items, mut start) = (Vec::new(), name.start + first + 1);
    for piece in written[first + 1..].split([',', '[', ']']) {
        let from = start + piece.len() - piece.trim_start().len();
        if !piece.trim().is_empty() {
            let text = normalize(piece).split_whitespace().collect();
            items.push(Item { text, range: from..from + piece.trim().len() });
        }
        start += piece.len() + 1;
    }
    items
}

/// Finds a value that could be of several features, or two values of one.
pub(super) fn check_name(features: &Features, text: &str, name: TextRange) -> Result<(), SyntaxError> {
    let mut seen: Vec<(usize, &str)> = Vec::new();
    for item in &items(text, name) {
        match features.read_item(&item.text) {
            Err(Stray::Ambiguous) if !is_generic_name(&item.text) => return Err(ambiguous(features, item)),
            Err(_) => {}
            Ok((feature, value)) => {
                if let Some((_, other)) = seen.iter().find(|&&(known, other)| known == feature && other != value) {
                    let message = format!(
                        "{} is both {} and {} here; leave a feature out to allow any value, or give the word two types",
                        code(&features[feature].name),
                        code(other),
                        code(value)
                    );
                    return Err(error(item.range.clone(), message));
                }
                seen.push((feature, value));
            }
        }
    }
    Ok(())
}

fn ambiguous(features: &Features, item: &Item) -> SyntaxError {
    let spelt = features.iter().map(|feature| format!("{}={}", feature.name, item.text));
    let spelt = spelt.filter(|spelt| features.read_item(spelt).is_ok()).collect_vec();
    let message = format!(
        "{} could be of several features: write {}",
        code(&item.text),
        list(spelt.iter().map(code), LISTED, "or")
    );
    spelt.into_iter().take(LISTED).fold(error(item.range.clone(), message), SyntaxError::with_replacement)
}

/// Finds a `?n` that joins features whose values differ, in the type that is written at `range`.
pub(super) fn check_variables(types: &Types, ty: TypeId, range: TextRange) -> Result<(), SyntaxError> {
    let (features, mut first_uses) = (types.features(), IndexMap::new());
    for part in types.subtypes([ty]) {
        let Type::Constant(name) = types[part] else { continue };
        for &(feature, value) in types.atom(name).iter().flat_map(|atom| &atom.values) {
            let Value::Variable(variable) = value else { continue };
            let (one, other) = (*first_uses.entry(variable).or_insert(feature), feature);
            let [one, other] = [one.min(other), one.max(other)].map(|feature| &features[usize::from(feature)]);
            if !are_alike(&one.values, &other.values) {
                let message = format!(
                    "{} stands for both {} and {}, which have different values; give each a variable of its own",
                    code(types.name(variable)),
                    code(&one.name),
                    code(&other.name)
                );
                return Err(error(range, message));
            }
        }
    }
    Ok(())
}

/// The warning on the first item that is evidently meant as a feature, but is only part of a name.
pub(super) fn undeclared(features: &Features, text: &str, nodes: &[SyntaxNode]) -> Option<SyntaxError> {
    if features.is_empty() && !text.contains('?') {
        return None;
    }
    let names = nodes.iter().filter(|node| node.kind == NodeKind::Name);
    let warning = names.flat_map(|node| items(text, node.range())).find_map(|item| {
        let (name, value) = item.text.split_once('=').unwrap_or(("", &item.text));
        let warn = |message| error(item.range.clone(), message);
        match features.read_item(&item.text).err()? {
            Stray::Ambiguous => Some(ambiguous(features, &item)),
            Stray::UnknownValue(feature) => {
                let values = &features[feature].values;
                let warning = warn(format!(
                    "{} is not a value of {}, which is {}, so it is only part of the type's name",
                    code(value),
                    code(name),
                    list(values.iter().map(code), LISTED, "or")
                ));
                let meant = syntax::closest(value, values.iter().map(String::as_str));
                Some(
                    meant
                        .map(|meant| format!("{name}={meant}"))
                        .into_iter()
                        .fold(warning, SyntaxError::with_replacement),
                )
            }
            Stray::Undeclared if !is_generic_name(value) => None,
            Stray::Undeclared if name.is_empty() => Some(warn(format!(
                "no feature is declared, so {} is only part of the type's name, and stands for no value",
                code(value)
            ))),
            Stray::Undeclared => {
                let warning = warn(format!(
                    "no `%feature` line declares {}, so {} is only part of the type's name, and stands for no value",
                    code(name),
                    code(value)
                ));
                let meant = syntax::closest(name, features.iter().map(|feature| feature.name.as_str()));
                Some(
                    meant
                        .map(|meant| format!("{meant}={value}"))
                        .into_iter()
                        .fold(warning, SyntaxError::with_replacement),
                )
            }
        }
    });
    Some(SyntaxError { kind: ErrorKind::Undeclared, ..warning? })
}

fn error(range: TextRange, message: String) -> SyntaxError {
    SyntaxError::new(range, Prose::from(message).to_string())
}
