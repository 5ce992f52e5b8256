//! The derivations that depccg writes as bracketed trees or in columns. They are read as the AUTO that they stand for.

use super::auto::Reader;
use super::brackets::{Run, Token};
use super::dialects::{ROOTS, fits};
use super::writer::{Origin, Writer};
use super::{Damage, numbered_lines};

/// Whether a label is a category with a slash.
pub fn is_functor(label: &str) -> bool {
    ["\\N", "\\S", "\\(", "/(", "/S["].iter().any(|part| label.contains(part))
        || ["/N", "/NP", "/S"].iter().any(|end| label.ends_with(end))
}

pub fn read_trees<'a>(runs: impl Iterator<Item = Result<Run<'a>, Damage>>, writer: &mut Writer) {
    let mut reader = Reader::new(writer);
    for run in runs {
        match run {
            Ok(run) => {
                for tree in run.trees() {
                    let Token::Open(_, line) = tree[0] else { unreachable!("a tree starts with a bracket") };
                    reader.sentence(Origin { line, label: run.header }, &fields_of(tree));
                }
            }
            Err(damage) => reader.damaged(damage),
        }
    }
}

/// The fields that the tree would have in AUTO.
fn fields_of<'a>(tree: &[Token<'a>]) -> Vec<&'a str> {
    const DAUGHTERS: [&str; 4] = ["0>", "1>", "2>", "3>"];
    let mut rest = match tree {
        [Token::Open(root, _), inner @ .., Token::Close] if fits(ROOTS, root) => inner,
        _ => tree,
    };
    // For each open node, the field that counts its daughters, and that count.
    let (mut fields, mut open) = (Vec::new(), Vec::<(usize, usize)>::new());
    while let [first, after @ ..] = rest {
        if let (Token::Open(..), Some((field, count))) = (first, open.last_mut()) {
            *count = (*count + 1).min(DAUGHTERS.len() - 1);
            fields[*field] = DAUGHTERS[*count];
        }
        rest = after;
        match (*first, after) {
            (Token::Open(category, _), [Token::Word(word), Token::Close, after @ ..]) => {
                fields.extend(["(<L", category, "XX", "XX", word, "X>)"]);
                rest = after;
            }
            (Token::Open(category, _), _) => {
                fields.extend(["(<T", category, "0", DAUGHTERS[0]]);
                open.push((fields.len() - 1, 0));
            }
            (Token::Word(word), _) => fields.push(word),
            (Token::Close, _) => {
                open.pop();
                fields.push(")");
            }
        }
    }
    fields
}

/// The piece of AUTO in the last column of a line.
fn piece_of(line: &str) -> Option<&str> {
    let last = line.trim_end().rsplit('\t').next()?.trim_start();
    (last.starts_with("(<T") || last.starts_with("(<L")).then_some(last)
}

pub fn is_in_columns(text: &str) -> bool {
    let mut lines = numbered_lines(text).map(|(_, line)| line.trim());
    lines.find(|line| !line.is_empty() && !line.starts_with('#')).and_then(piece_of).is_some()
}

pub fn read_columns(text: &str, writer: &mut Writer) {
    let mut reader = Reader::new(writer);
    let (mut origin, mut pieces) = (Origin { line: 0, label: None }, Vec::new());
    for (number, line) in numbered_lines(text).chain([(0, "")]) {
        let line = line.trim();
        let comment = line.strip_prefix('#').map(str::trim_start);
        if !pieces.is_empty() && (line.is_empty() || comment.is_some() || line.starts_with("1\t")) {
            reader.sentence(origin, &pieces);
            pieces.clear();
            origin.label = None;
        }
        match comment {
            // The second of these marks a failure.
            Some(comment) if comment.starts_with("ID=") || comment.ends_with("=-inf") => origin.label = Some(comment),
            None if !line.is_empty() => {
                if pieces.is_empty() {
                    origin.line = number;
                }
                pieces.push(piece_of(line).unwrap_or(line));
            }
            _ => {}
        }
    }
}
