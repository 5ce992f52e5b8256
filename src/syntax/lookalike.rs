//! Statements that hold a lookalike of a sign, such as `＜` for `<`, `[ ]` for `( )` or `=` for `:`.
//!
//! Imported text has all of these as words. So a statement is read a second time with the signs in their place,
//! and is reported only if that reading is well formed and is likelier than the first.

use itertools::Itertools;

use super::error::excerpt;
use super::lexer::{Lexeme, Token, is_blank, tokens_of};
use super::signs::{self, Family, Sign};
use super::{Edit, ErrorKind, Fix, Kind, NodeKind, Parser, SyntaxError, Tree};
use crate::grammar::print;

/// The families that each reading leaves as words, the boldest reading first.
const LEFT_AS_WORDS: [&[Family]; 4] = {
    use Family::*;
    [
        &[],
        &[Equals, Comma, Sense],
        &[Equals, Comma, Sense, Round, Square],
        &[Equals, Comma, Sense, Round, Square, Mark, Colon, Comment],
    ]
};
const SHORT_WORD: usize = 6;
const SENTENCE_PUNCTUATION: [char; 12] = ['.', ',', ';', '!', '?', '…', '。', '、', '，', '．', '！', '？'];

/// How sure it is that signs were meant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    None,
    Doubtful,
    Clear,
}

/// A statement with some of its lookalikes taken as signs.
struct Reading {
    signs: Vec<Sign>,
    /// The texts that parse. There are several if the signs lay bare an error that has several fixes.
    texts: Vec<String>,
    needs_mending: bool,
    /// Of the first text. `None` for a comment.
    tree: Option<Tree>,
}

impl Parser {
    /// What to say of a statement that parses as `tree`, if it seems to take a sign for a word.
    pub fn lookalike(&mut self, text: &str, tree: &Tree) -> Option<SyntaxError> {
        if !may_hold_sign(text, tree) {
            return None;
        }
        let tokens = tokens_of(text);
        let mut signs = signs::find(text, &tokens);
        // A learned grammar gives a type to any word at all.
        if tree.kind == Kind::Assignment {
            signs.retain(|sign| matches!(sign.family, Family::InType | Family::Comma | Family::Sense));
        }
        let stray = stray_sign(text, &signs, tree);
        let Some(reading) = self.reading(text, &tokens, signs) else { return stray };
        let (kind, ending) = match reading.evidence(text, &tokens, tree) {
            Evidence::None => return None,
            Evidence::Doubtful => (ErrorKind::DoubtfulLookalike, "if a sign is meant, write"),
            Evidence::Clear => (ErrorKind::Lookalike, "write"),
        };
        let mut found = SyntaxError { kind, ..reading.describe(text, ending) };
        if let Some(edit) = reading.quoting(text, tree) {
            found.fixes.push(Fix { title: "Quote it as a word".into(), edit });
        }
        Some(found)
    }

    /// The error for a statement that does not parse, if lookalikes are the cause.
    pub(super) fn lookalike_in_error(&mut self, text: &str) -> Option<SyntaxError> {
        let tokens = tokens_of(text);
        Some(self.reading(text, &tokens, signs::find(text, &tokens))?.describe(text, "write"))
    }

    /// The boldest reading that is well formed.
    fn reading(&mut self, text: &str, tokens: &[Lexeme], mut signs: Vec<Sign>) -> Option<Reading> {
        if signs.first().is_some_and(|first| first.family == Family::Prefix && !could_be_prefix(first, text)) {
            signs.retain(|sign| sign.family != Family::Prefix);
        }
        let kept = |words: &[Family]| signs.iter().filter(|sign| !words.contains(&sign.family)).cloned().collect_vec();
        let choices = LEFT_AS_WORDS.into_iter().map(kept).dedup_by(|a, b| a.len() == b.len());
        (choices.filter(|signs| !signs.is_empty()))
            .find_map(|signs| self.read_with(text, tokens, signs).filter(Reading::is_plausible))
    }

    fn read_with(&mut self, text: &str, tokens: &[Lexeme], signs: Vec<Sign>) -> Option<Reading> {
        let narrowed = narrowed(text, tokens, &signs);
        if signs[0].family == Family::Prefix && signs[0].meant == "#" {
            return Some(Reading { signs, texts: vec![narrowed], needs_mending: false, tree: None });
        }
        let error = match self.parse_or_cause(&narrowed) {
            Ok(tree) => return Some(Reading { signs, texts: vec![narrowed], needs_mending: false, tree: Some(tree) }),
            Err(error) => error,
        };
        // Only these tell enough to be believed in a statement that then has an error.
        let has = |families: &[Family]| signs.iter().any(|sign| families.contains(&sign.family));
        let is_check = matches!(signs[0].meant, "?" | "*") && !has(&[Family::Round, Family::Square]);
        if !is_check && !has(&[Family::Mark, Family::Equals]) {
            return None;
        }
        let mended = error.fixes.iter().map(|fix| fix.edit.apply(&narrowed));
        let (trees, texts): (Vec<Tree>, _) = mended.filter_map(|it| Some((self.parse(&it, false).ok()?, it))).unzip();
        Some(Reading { signs, texts, needs_mending: true, tree: Some(trees.into_iter().next()?) })
    }
}

/// A quick test that most statements fail.
fn may_hold_sign(text: &str, tree: &Tree) -> bool {
    if text.is_ascii() && memchr::memchr2(b'[', b'=', text.as_bytes()).is_none() {
        return false;
    }
    let is_wide = |c: char| !c.is_ascii() && signs::narrow(c).is_some();
    // In a full structure, a word of one character is a daughter of a mark, where no sign can stand.
    let is_full = has_node(tree, is_mark) && !has_node(tree, |kind| matches!(kind, NodeKind::Open(_)));
    tree.nodes.iter().any(|node| match (node.kind, &text[node.range()]) {
        (NodeKind::Word, word) if is_full && word.chars().nth(1).is_none() => false,
        (NodeKind::Word, word) => word.contains(|c| c == '[' || c == '=' || is_wide(c)),
        (NodeKind::Name, name) => name.contains(is_wide),
        _ => false,
    })
}

/// The note on a mark, colon or `％` in a line that would not be well formed with the sign either, as when
/// it is half typed. Running text has `＜` and `＞` as a pair of quotation marks.
fn stray_sign(text: &str, signs: &[Sign], tree: &Tree) -> Option<SyntaxError> {
    if !is_string(tree) || text[tree.range.clone()].ends_with(SENTENCE_PUNCTUATION) {
        return None;
    }
    let is_quotation = text.split_once('＜').is_some_and(|(_, rest)| rest.contains('＞'));
    let sign = signs.iter().find(|sign| {
        let after = &text[sign.range.end..];
        match (sign.family, sign.meant) {
            (Family::Mark, _) => !is_quotation,
            (Family::Colon, ":") => after.trim_start().starts_with(|c: char| c.is_ascii_lowercase() || c == '（'),
            (Family::Prefix, "%") => after.starts_with(char::is_alphabetic),
            _ => false,
        }
    })?;
    Some(SyntaxError { kind: ErrorKind::DoubtfulLookalike, ..SyntaxError::new(sign.range.clone(), cause(text, sign)) })
}

fn cause(text: &str, sign: &Sign) -> String {
    let written = excerpt(&text[sign.range.clone()]);
    match sign.family {
        Family::Square => "brackets are round, so a square one is read as a word or as part of one".into(),
        Family::Equals => format!("a type is assigned with a colon, so `{written}` is read as a word"),
        _ if written.is_ascii() => "brackets are round in a type too".into(),
        _ => format!("`{written}` is not the sign `{}`, so it is read as a word or as part of one", sign.meant.trim()),
    }
}

/// Whether something follows that a check, a directive or a comment could start with.
fn could_be_prefix(sign: &Sign, text: &str) -> bool {
    let rest = text[sign.range.end..].trim_start_matches(is_blank);
    match sign.meant {
        "#" => !rest.starts_with(['<', '>', ':']),
        _ => rest.starts_with(|c: char| c.is_alphanumeric() || "(（[［\"".contains(c)),
    }
}

/// The text with the signs in their place, plain spaces for ideographic ones, and no labels on its brackets.
fn narrowed(text: &str, tokens: &[Lexeme], signs: &[Sign]) -> String {
    let mut changes = signs.iter().map(|sign| (sign.range.clone(), sign.meant)).collect_vec();
    let squares = signs.iter().filter(|sign| sign.family == Family::Square && sign.meant == "(");
    let label = |square: &Sign| {
        let rest = &text[square.range.end..];
        let after = rest.trim_start_matches(|c: char| c.is_ascii_uppercase() || "._'".contains(c));
        let daughter = after.trim_start_matches(is_blank);
        let is_label = after.len() < rest.len() && daughter.len() < after.len() && !daughter.starts_with(['<', '>']);
        is_label.then(|| square.range.end..text.len() - daughter.len())
    };
    // One capital alone is as likely the word `I` or `A`.
    if let Some(labels) = squares.map(label).collect::<Option<Vec<_>>>()
        && labels.iter().any(|label| text[label.clone()].trim_end().len() > 1)
    {
        changes.extend(labels.into_iter().map(|label| (label, "")));
    } else {
        let gaps = tokens.windows(2).map(|pair| pair[0].range.end..pair[1].range.start);
        changes.extend(gaps.filter(|gap| &text[gap.clone()] == "\u{3000}").map(|gap| (gap, " ")));
    }
    changes.sort_by_key(|(range, _)| range.start);
    Edit::joining(text, changes).map_or(text.into(), |edit| edit.apply(text))
}

fn is_mark(kind: NodeKind) -> bool {
    matches!(kind, NodeKind::Apply { .. })
}

fn has_node(tree: &Tree, is_wanted: impl Fn(NodeKind) -> bool) -> bool {
    tree.nodes.iter().any(|node| is_wanted(node.kind))
}

/// Whether there is nothing but words.
fn is_string(tree: &Tree) -> bool {
    tree.nodes.iter().all(|node| matches!(node.kind, NodeKind::Word | NodeKind::Open(_)))
}

/// How many pairs of brackets hold more than a word.
fn constituents(tree: &Tree) -> usize {
    let is_phrase = |kind| matches!(kind, NodeKind::Apply { .. } | NodeKind::Open(_) | NodeKind::Annotate);
    tree.nodes.windows(2).filter(|pair| is_phrase(pair[0].kind) && pair[1].kind == NodeKind::Group).count()
}

impl Reading {
    fn has(&self, family: Family) -> bool {
        self.signs.iter().any(|sign| sign.family == family)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let nodes = self.tree.iter().flat_map(|tree| &tree.nodes);
        nodes
            .filter(|node| matches!(node.kind, NodeKind::Name | NodeKind::Underscore))
            .map(|node| &self.texts[0][node.range()])
    }

    /// Whether its words are words, and not the clauses of a text that is written without spaces.
    fn has_short_words(&self) -> bool {
        let words = self.tree.iter().flat_map(|tree| &tree.nodes).filter(|node| node.kind == NodeKind::Word);
        let mut words = words.map(|node| &self.texts[0][node.range()]);
        words.all(|word| word.is_ascii() || word.chars().count() <= SHORT_WORD)
    }

    /// Whether commas, colons and `=` stand where a writer would put them, and what they start looks like a type.
    fn is_plausible(&self) -> bool {
        let Some(tree) = &self.tree else { return true };
        let is_assignment = tree.kind == Kind::Assignment;
        let is_usual = |name: &str| name == "_" || print::is_variable_name(name) || print::constant(name) == name;
        let has_usual_type = self.names().next().is_some() && self.names().all(is_usual);
        (is_assignment || !self.has(Family::Comma))
            && (is_assignment || has_node(tree, is_mark) || !self.has(Family::Equals))
            && (has_usual_type || !(self.has(Family::Colon) || self.has(Family::Equals)))
    }

    /// How much likelier this reading is than the statement's own, `written`.
    fn evidence(&self, text: &str, tokens: &[Lexeme], written: &Tree) -> Evidence {
        use Evidence::{Clear, Doubtful};
        let clear_if = |is_clear: bool| if is_clear { Clear } else { Doubtful };
        let is_string = is_string(written);
        let is_sign = |end: usize| self.signs.binary_search_by_key(&end, |sign| sign.range.end).is_ok();
        let ends_clause = |lexeme: &Lexeme| {
            let word = text[lexeme.range.clone()].trim_end_matches(['"', ']', '）', '」', '”']);
            lexeme.token != Token::Question && word.ends_with(SENTENCE_PUNCTUATION) && !is_sign(lexeme.range.end)
        };
        let is_assignment = self.tree.as_ref().is_some_and(|tree| tree.kind == Kind::Assignment);
        let has_marks = self.tree.as_ref().is_some_and(|tree| has_node(tree, is_mark));
        // The commas of `a, b = n` are no sign of running text.
        let is_prose = match is_assignment {
            true => written.kind == Kind::Assignment && tokens.iter().any(ends_clause),
            false => is_string && tokens.iter().any(ends_clause),
        };
        let gained = self.tree.as_ref().map_or(0, constituents).saturating_sub(constituents(written));
        // Running text seldom opens one square bracket inside another, as a labelled tree does.
        let is_nested = self.signs.windows(2).any(|pair| pair.iter().all(|sign| sign.meant == "("));
        let of_sign = |sign: &Sign| {
            let (before, after) = (&text[..sign.range.start], &text[sign.range.end..]);
            let touches_next = after.starts_with(|c| !is_blank(c));
            let is_spaced = before.ends_with(is_blank) || !touches_next;
            match sign.family {
                Family::InType => Clear,
                Family::Prefix => {
                    clear_if(matches!(sign.meant, "?" | "%") || (!is_prose && (is_string || !touches_next)))
                }
                _ if self.needs_mending && is_string && is_prose => Evidence::None,
                _ if self.needs_mending && is_string => Doubtful,
                Family::Mark => clear_if(!is_prose || gained > 0),
                _ if is_prose => Evidence::None,
                Family::Colon if sign.meant == ":" => {
                    clear_if(has_marks || self.names().all(|name| name.is_ascii()) || after.contains(['／', '＼']))
                }
                Family::Equals if sign.meant == ":" && is_spaced => Clear,
                // Glosses join a clitic with `=`.
                Family::Equals if sign.meant == ":" && is_assignment => Doubtful,
                Family::Comma if written.kind != Kind::Assignment => Clear,
                Family::Comma if self.has_short_words() => Doubtful,
                Family::Round | Family::Square if sign.meant == "(" && gained > 0 => match sign.family {
                    Family::Round => clear_if(touches_next),
                    _ => clear_if((touches_next && has_marks) || (is_string && (gained > 1 || is_nested))),
                },
                Family::Comment if !is_string => Clear,
                Family::Comment if !touches_next => Doubtful,
                Family::Sense if after.starts_with(|c: char| c.is_ascii_digit()) => Doubtful,
                _ => Evidence::None,
            }
        };
        self.signs.iter().map(of_sign).max().unwrap_or(Evidence::None)
    }

    fn describe(&self, text: &str, advice: &str) -> SyntaxError {
        let first = &self.signs[0];
        let cause = cause(text, first);
        let shown = |text: &str| format!("`{}`", excerpt(text.trim_matches(is_blank)));
        let message = format!("{cause}; {advice} {}", self.texts.iter().map(|text| shown(text)).join(" or "));
        let fix = |mended: &String| Fix {
            title: format!("Write “{}”", excerpt(mended.trim_matches(is_blank))),
            edit: Edit::between(text, mended),
        };
        SyntaxError { fixes: self.texts.iter().map(fix).collect(), ..SyntaxError::new(first.range.clone(), message) }
    }

    /// Puts quotes round the words and names that hold the signs, which keeps the statement as it is read now.
    fn quoting(&self, text: &str, written: &Tree) -> Option<Edit> {
        let leaves = written.nodes.iter().filter(|node| matches!(node.kind, NodeKind::Word | NodeKind::Name));
        let stems = leaves.map(|node| {
            let range = node.range();
            range.start..text[range.clone()].find('@').map_or(range.end, |at| range.start + at)
        });
        let flagged = stems.filter(|stem| {
            let next = self.signs.partition_point(|sign| sign.range.start < stem.start);
            self.signs.get(next).is_some_and(|sign| sign.range.start < stem.end)
        });
        Edit::joining(text, flagged.map(|stem| (stem.clone(), print::quoted(&text[stem]))))
    }
}
