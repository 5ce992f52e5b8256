//! The tokens of a meaning.

use logos::Logos;

use super::term::{Binder, Connective};

#[derive(Clone, Copy, Debug, Logos, PartialEq)]
#[logos(skip r"[\s\u{feff}]+")]
#[logos(subpattern letter = r"[^-\\.(),!&^|<>={}∀∃∧∨¬→↔≠\s\u{feff}\x00-\x1f\x7f]")]
#[logos(subpattern foreign = r"[[^\x00-\x7f]--[∀∃∧∨¬→↔≠\s\u{feff}]]")]
pub(super) enum Token<'a> {
    // `λ` is a binder in `λxλy`, but a letter in a Greek word.
    #[regex(r##"[A-Za-z0-9_"#$%'*+/:;?@\[\]`~][^-\\.(),!&^|<>={}∀∃∧∨¬→↔≠λ\s\u{feff}\x00-\x1f\x7f]*"##)]
    #[regex(r"[[^\x00-\x7f]--[∀∃∧∨¬→↔≠λ\s\u{feff}]](?&letter)*")]
    #[regex(r"λ(?&foreign)(?&letter)*")]
    Name(&'a str),
    #[regex(r"\\|λ", |_| Binder::Lambda)]
    #[regex("all|forall|∀", |_| Binder::All, priority = 20)]
    #[regex("exists?|some|∃", |_| Binder::Exists, priority = 20)]
    #[token("iota", |_| Binder::Iota)]
    Binder(Binder),
    #[regex(r"and|[&^∧]", |_| Connective::And, priority = 20)]
    #[regex(r"or|[|∨]", |_| Connective::Or, priority = 20)]
    #[regex("implies|->|=>|→", |_| Connective::Implies, priority = 20)]
    #[regex("iff|<->|<=>|↔", |_| Connective::Iff, priority = 20)]
    Connective(Connective),
    #[regex("not|[-!¬]", priority = 20)]
    Not,
    #[regex("==?")]
    Equal,
    #[regex("!=|≠")]
    Unequal,
    #[token(".")]
    Dot,
    #[token(",")]
    Comma,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
}

/// Whether the text is one name, and nothing else.
pub(super) fn is_name(text: &str) -> bool {
    Token::lexer(text).next() == Some(Ok(Token::Name(text)))
}
