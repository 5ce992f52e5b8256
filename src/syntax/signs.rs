//! The characters of a statement that could stand for signs of the language: full-width forms, `[ ]` and `=`.

use super::TextRange;
use super::lexer::{Lexeme, Token, is_blank};

/// Signs that are meant as such together or not at all. Those of a type go with the sign that starts the type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    /// `？`, `＊`, `％` or `＃` at the start.
    Prefix,
    Mark,
    Colon,
    Equals,
    Comma,
    Round,
    Square,
    Comment,
    Sense,
    /// In a type or a directive that is read as one already.
    InType,
}

#[derive(Clone, Debug)]
pub(super) struct Sign {
    pub range: TextRange,
    pub meant: &'static str,
    pub family: Family,
}

/// The ASCII sign for a character that a keyboard for Japanese or Chinese types in its place.
pub(super) fn narrow(c: char) -> Option<&'static str> {
    Some(match c {
        '（' => "(",
        '）' => ")",
        '［' => "[",
        '］' => "]",
        '＜' => "<",
        '＞' => ">",
        '：' => ":",
        '，' | '、' => ",",
        '／' => "/",
        '＼' | '￥' | '¥' => "\\",
        '？' => "?",
        '＊' => "*",
        '％' => "%",
        '＃' => "#",
        '＠' => "@",
        '＝' => "=",
        '＿' => "_",
        '＂' => "\"",
        _ => return None,
    })
}

/// Every candidate, from left to right.
pub(super) fn find(text: &str, tokens: &[Lexeme]) -> Vec<Sign> {
    let mut scan = Scan { text, signs: Vec::new(), depth: 0, in_type: None, features: 0 };
    for (index, lexeme) in tokens.iter().enumerate() {
        match lexeme.token {
            Token::Open => scan.depth += 1,
            Token::Close => drop(scan.close(Family::Round)),
            Token::Colon | Token::Keyword => scan.start_type(Family::InType),
            Token::Bare | Token::Name | Token::Sense => {
                scan.features = 0;
                for (offset, c) in text[lexeme.range.clone()].char_indices() {
                    scan.character(c, lexeme.range.start + offset, index == 0 && offset == 0, &lexeme.range);
                    if scan.signs.last().is_some_and(|sign| sign.meant.starts_with('#')) {
                        return scan.signs;
                    }
                }
            }
            _ => {}
        }
    }
    scan.signs
}

struct Scan<'a> {
    text: &'a str,
    signs: Vec<Sign>,
    depth: usize,
    /// The depth at which the current type started, and the family of the sign that started it.
    in_type: Option<(usize, Family)>,
    /// How many square brackets are open inside the current word, as in `S[dcl]`.
    features: usize,
}

impl Scan<'_> {
    fn start_type(&mut self, family: Family) {
        self.in_type.get_or_insert((self.depth, family));
    }

    /// The family of a closing bracket, which is `own` unless the bracket lies within a type.
    fn close(&mut self, own: Family) -> Family {
        self.in_type.take_if(|&mut (depth, _)| depth == self.depth);
        self.depth = self.depth.saturating_sub(1);
        self.in_type.map_or(own, |(_, family)| family)
    }

    fn character(&mut self, c: char, at: usize, is_first: bool, word: &TextRange) {
        let follows_sign = match self.signs.last() {
            Some(sign) if sign.range.end > at => return,
            last => last.is_some_and(|sign| sign.range.end == at),
        };
        let mut range = at..at + c.len_utf8();
        let (before, after) = (&self.text[word.start..at], &self.text[range.end..word.end]);
        let starts_word = before.is_empty() || follows_sign;
        let in_number = before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric);
        let type_family = self.in_type.map(|(_, family)| family);
        let sign = narrow(c).unwrap_or_default();
        let (meant, family) = match (c, type_family) {
            ('？' | '＊', _) if is_first => (sign, Family::Prefix),
            ('％', _) if is_first => {
                self.start_type(Family::Prefix);
                (sign, Family::Prefix)
            }
            ('＃', _) if is_first || (before.is_empty() && self.text[..at].ends_with(is_blank)) => {
                let is_spaced = self.text[range.end..].chars().next().is_none_or(is_blank);
                (
                    if is_spaced || is_first { "#" } else { "# " },
                    if is_first { Family::Prefix } else { Family::Comment },
                )
            }
            ('（', _) => {
                self.depth += 1;
                (sign, type_family.unwrap_or(Family::Round))
            }
            ('）', _) => (sign, self.close(Family::Round)),
            ('[' | '［', _) if starts_word => {
                self.depth += 1;
                ("(", type_family.unwrap_or(Family::Square))
            }
            (']' | '］', _) if self.features == 0 => (")", self.close(Family::Square)),
            ('[' | '［' | ']' | '］', _) => {
                self.features = if matches!(c, '[' | '［') { self.features + 1 } else { self.features - 1 };
                let Some(family) = type_family.filter(|_| !c.is_ascii()) else { return };
                (sign, family)
            }
            ('＜' | '＞', None) => (sign, Family::Mark),
            ('：', None) if !in_number => {
                self.start_type(Family::Colon);
                (sign, Family::Colon)
            }
            ('=' | '＝', None) if self.depth == 0 => {
                let rest = after.trim_start_matches(['=', '＝']);
                range.end = word.end - rest.strip_prefix('＞').unwrap_or(rest).len();
                self.start_type(Family::Equals);
                (":", Family::Equals)
            }
            ('，' | '、', None) if !starts_word && !in_number => {
                (if after.is_empty() { "," } else { ", " }, Family::Comma)
            }
            ('＠', None) if !starts_word && after.starts_with(char::is_alphanumeric) => (sign, Family::Sense),
            ('，' | '、' | '／' | '＼' | '￥' | '¥' | '＝' | '＂', Some(family)) => (sign, family),
            ('＿', Some(family)) if starts_word => (sign, family),
            _ => return,
        };
        self.signs.push(Sign { range, meant, family });
    }
}
