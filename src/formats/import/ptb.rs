//! Bracketed trees, made binary around a head daughter.

use super::brackets::{self, Token};
use super::tree::Part;
use super::writer::{Origin, Writer};
use super::{Annotate, is_punctuation};
use crate::formats::escapes::unescape;
use crate::grammar::{Slash, TypeId, Types};

/// A finished daughter.
#[derive(Clone, Copy, Debug)]
struct Constituent<'a> {
    /// Without function tags and indices.
    label: &'a str,
    part: Part,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Word,
    Punctuation,
    Phrase,
    /// A phrase whose function tag says that it modifies.
    Adjunct,
}

const ADJUNCT_TAGS: [&str; 9] = ["ADV", "VOC", "BNF", "DIR", "EXT", "LOC", "MNR", "PRP", "TMP"];
const VERBS: &[&str] = &["VB", "MD", "TO", "AUX", "V"];

pub fn read(text: &str, writer: &mut Writer) {
    brackets::each_run(text, |run| match run {
        Ok(tokens) => write_trees(tokens, writer),
        Err(damage) => writer.damaged(damage),
    });
}

fn write_trees(tokens: &[Token], writer: &mut Writer) {
    // The label of each open bracket, its line, and where its daughters start in `done`.
    let (mut open, mut done) = (Vec::<(&str, usize, usize)>::new(), Vec::<Constituent>::new());
    for &token in tokens {
        match (token, open.last()) {
            (Token::Open(label, line), _) => open.push((label, line, done.len())),
            (Token::Word(word), Some(&(tag, ..))) => done.extend(leaf(word, tag, writer)),
            (Token::Close, Some(&(label, line, first))) => {
                open.pop();
                let whole = phrase(label, &done[first..], writer);
                done.truncate(first);
                if open.is_empty() {
                    writer.structure(Origin { line, label: None }, whole.map(|whole| whole.part));
                } else {
                    done.extend(whole);
                }
            }
            (_, None) => unreachable!("a run holds whole trees"),
        }
    }
}

fn leaf<'a>(word: &str, tag: &'a str, writer: &mut Writer) -> Option<Constituent<'a>> {
    // `#` is the tag of the pound sign.
    let is_mark = matches!(tag, "-LRB-" | "-RRB-" | "HYPH" | "NFP" | "PU" | "PUNC" | "PUNCT")
        || (tag != "#" && tag.chars().all(is_punctuation));
    if is_unspoken(word, tag) || (is_mark && writer.options.no_punctuation) {
        return None;
    }
    let word = writer.token(&unescape(word), None, Some(tag));
    // No label yet: the word's own bracket is still to close.
    Some(Constituent {
        label: "",
        part: writer.tree.word(word),
        kind: if is_mark { Kind::Punctuation } else { Kind::Word },
    })
}

/// Whether a leaf is a trace or a remark. The historical corpora, in `.psd` files, have no `-NONE-`.
fn is_unspoken(word: &str, tag: &str) -> bool {
    const TRACES: [&str; 7] = ["*T*", "*ICH*", "*CL*", "*con*", "*pro*", "*exp*", "*arb*"];
    matches!(tag, "-NONE-" | "ID" | "CODE")
        || TRACES.iter().any(|trace| word.starts_with(trace))
        || (word == "0" && (matches!(tag, "C" | "P") || tag.starts_with('W')))
        || ((word == "*" || word.starts_with("*-")) && (tag.starts_with("NP") || tag == "TO"))
}

fn phrase<'a>(written: &'a str, daughters: &[Constituent<'a>], writer: &mut Writer) -> Option<Constituent<'a>> {
    let mut tags = written.split(['-', '=']);
    let label = tags.next().filter(|label| !label.is_empty()).unwrap_or(written);
    let kind = if tags.any(|tag| ADJUNCT_TAGS.contains(&tag)) { Kind::Adjunct } else { Kind::Phrase };
    match *daughters {
        [] => None,
        [only] if only.label.is_empty() => Some(Constituent { label, ..only }),
        [only] => Some(Constituent { label, kind, ..only }),
        _ => Some(Constituent { label, kind, part: binarise(label, daughters, writer) }),
    }
}

/// The head takes its sisters from the nearest outwards: those on its right, those on its left, and last the
/// punctuation that ends the phrase.
fn binarise(label: &str, daughters: &[Constituent], writer: &mut Writer) -> Part {
    let at = head_of(label, daughters);
    let end = daughters.iter().rposition(|daughter| daughter.kind != Kind::Punctuation).unwrap_or(at).max(at) + 1;
    let is_noun = daughters[at].kind == Kind::Word && label.ends_with("NP");
    let mut category = match daughters[at].kind {
        Kind::Phrase | Kind::Adjunct => daughters[at].label,
        _ if is_noun => "N",
        _ => label,
    };
    let mut whole = daughters[at].part;
    let sisters = (at + 1..end).chain((0..at).rev()).chain(end..daughters.len());
    let mut sisters = sisters.peekable();
    while let Some(index) = sisters.next() {
        let (sister, side) = (daughters[index], if index > at { Slash::Forward } else { Slash::Backward });
        let mut part = sister.part;
        if sister.label == "CC" && index > at && sisters.next_if_eq(&(index + 1)).is_some() {
            let conjunct = daughters[index + 1];
            let taken = if conjunct.kind == Kind::Word { category } else { conjunct.label };
            part = writer.apply(part, Slash::Forward, conjunct.part, Annotate::Arguments, category_of(taken));
        }
        if is_complement(label, sister) {
            whole = writer.apply(whole, side, part, Annotate::Arguments, category_of(sister.label));
            category = label;
        } else {
            whole = writer.apply(part, side.flipped(), whole, Annotate::All, category_of(category));
            if matches!(sister.label, "DT" | "PRP$" | "POS") {
                category = label;
            }
        }
    }
    whole
}

/// The type of a phrase with this label.
fn category_of(label: &str) -> impl FnOnce(&mut Types) -> TypeId {
    move |types| match label {
        "VP" => {
            let (clause, subject) = (types.constant("s"), types.constant("np"));
            types.functor(Slash::Backward, clause, subject)
        }
        "" => types.constant("x"),
        _ => types.constant(&label.to_lowercase()),
    }
}

/// The index of the head: the first daughter, or in a noun phrase the last, whose label starts in one of the
/// ways that the phrase looks for, in their order.
fn head_of(label: &str, daughters: &[Constituent]) -> usize {
    let (wanted, is_final): (&[&[&str]], bool) = match label {
        "S" => (&[&["VP"], &["S"], &["ADJP"]], false),
        "SQ" | "SINV" | "VP" => (&[VERBS], false),
        "SBAR" | "SBARQ" => (&[&["IN", "WH", "DT"], &["S"]], false),
        "PP" | "WHPP" => (&[&["IN", "TO", "VB"], &["PP"]], false),
        "NP" | "WHNP" | "NML" | "NX" => (&[&["POS"], &["NN", "NML", "NX"]], true),
        "ADJP" => (&[&["JJ", "VBN"], &["ADJP"]], true),
        "ADVP" | "QP" => (&[&["RB", "CD"]], true),
        _ => (&[], false),
    };
    // The conjuncts after a conjunction belong to it.
    let before =
        daughters.iter().skip(1).position(|daughter| daughter.label == "CC").map_or(daughters.len(), |at| at + 1);
    let candidates = &daughters[..before];
    let found = wanted.iter().find_map(|starts| {
        let fits = |daughter: &Constituent| starts.iter().any(|start| daughter.label.starts_with(start));
        if is_final { candidates.iter().rposition(fits) } else { candidates.iter().position(fits) }
    });
    (found.or_else(|| candidates.iter().position(|daughter| daughter.label == label)))
        .or_else(|| candidates.iter().position(|daughter| daughter.kind != Kind::Punctuation))
        .unwrap_or(0)
}

fn is_complement(mother: &str, sister: Constituent) -> bool {
    sister.kind == Kind::Phrase
        && match mother {
            "S" => sister.label == "NP",
            "VP" | "SQ" | "SINV" => matches!(sister.label, "NP" | "S" | "SBAR" | "VP" | "ADJP"),
            "SBAR" | "SBARQ" | "PP" | "WHPP" => true,
            _ => false,
        }
}
