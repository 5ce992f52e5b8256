//! Tokens. Words and types are spelt differently, so a colon switches between two lexers.

use logos::Logos;

use super::TextRange;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Bare,
    Quoted,
    /// `@` and what follows it.
    Sense,
    Open,
    Close,
    /// `>`
    Forward,
    /// `<`
    Backward,
    Colon,
    Comma,
    /// `?` at the start of a statement.
    Question,
    /// `*` at the start of a statement.
    Star,
    /// `%` and the name after it, at the start of a statement.
    Keyword,
    Equals,
    /// A bare constant, variable, generic or abbreviation, or a word of `%feature` or `%rules`.
    Name,
    Underscore,
    Slash,
    Backslash,
    /// Braces after a type, with all that they hold.
    Meaning,
    UnclosedMeaning,
    Comment,
    /// A `#` that is neither free-standing nor quoted, and the text that sticks to it.
    Hash,
    UnclosedQuote,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lexeme {
    pub token: Token,
    pub range: TextRange,
}

#[derive(Clone, Logos)]
#[logos(skip r"[\s\u{feff}]+")]
#[logos(subpattern letter = r#"[^\s()<>:"@\x00-\x1f\x7f]"#)]
enum PhraseToken {
    #[regex(r##"[^\s()<>:"@#\x00-\x1f\x7f\u{feff}](?&letter)*"##)]
    Bare,
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#)]
    Quoted,
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*"#)]
    UnclosedQuote,
    #[regex(r"@(?&letter)*")]
    Sense,
    #[regex(r"#(?&letter)*")]
    Hash,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token(">")]
    Forward,
    #[token("<")]
    Backward,
    #[token(":")]
    Colon,
}

/// What only a type can hold. Anything else in a type is left to [`PhraseToken`].
#[derive(Logos)]
#[logos(skip r"[\s\u{feff}]+")]
enum TypeToken {
    #[regex(r#"[^\s()<>:"@#/\\,=\[\]{\x00-\x1f\x7f\u{feff}][^\s()<>:"@/\\,=\[\]\x00-\x1f\x7f]*(\[[^\[\]()"\r\n]*\])*"#)]
    Name,
    #[token("_", priority = 10)]
    Underscore,
    #[token("/")]
    Slash,
    #[token("\\")]
    Backslash,
    #[token(",")]
    Comma,
    #[token("=")]
    Equals,
    #[regex(r"\{[^{}]*\}")]
    Meaning,
    #[regex(r"\{[^{}]*")]
    UnclosedMeaning,
}

pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

/// The tokens of one statement, without its comments.
pub(super) fn tokens_of(text: &str) -> Vec<Lexeme> {
    let mut tokens = Vec::new();
    tokenize(text, &mut tokens);
    tokens.retain(|lexeme| lexeme.token != Token::Comment);
    tokens
}

/// Appends the tokens of one statement, comments included, to `out`.
pub fn tokenize(text: &str, out: &mut Vec<Lexeme>) {
    let start = text.len() - text.trim_start_matches(is_blank).len();
    let mut lexer = PhraseToken::lexer(text);
    lexer.bump(start);
    let mut depth = 0usize;
    // The depth of the bracket that the current type ends, if we are in one.
    let mut type_depth = None;
    if let Some((token, length)) = prefix(&text[start..]) {
        out.push(Lexeme { token, range: start..start + length });
        lexer.bump(length);
        if matches!(&text[start..start + length], "%type" | "%goal" | "%feature" | "%rules") {
            type_depth = Some(0);
        }
    }
    loop {
        if type_depth.is_some() {
            let mut types = lexer.clone().morph::<TypeToken>();
            if let Some(Ok(token)) = types.next() {
                out.push(Lexeme { token: token.into(), range: types.span() });
                lexer = types.morph();
                continue;
            }
        }
        // Half of all tokens follow one space, which is quicker to step over than to match.
        lexer.bump(usize::from(lexer.remainder().starts_with(' ')));
        let Some(token) = lexer.next() else { break };
        let mut token = token.map_or(Token::Unknown, Token::from);
        // Brackets and words alternate unpredictably, so telling them apart by a branch would be slow.
        depth = (depth + usize::from(token == Token::Open)).saturating_sub(usize::from(token == Token::Close));
        if let Some(outer) = type_depth {
            type_depth = (outer <= depth).then_some(outer);
        } else if token == Token::Colon {
            type_depth = Some(depth);
        }
        if token == Token::Hash && starts_comment(text, lexer.span()) {
            token = Token::Comment;
            lexer.bump(lexer.remainder().find(['\r', '\n']).unwrap_or(lexer.remainder().len()));
        }
        out.push(Lexeme { token, range: lexer.span() });
    }
}

/// The token, and its length, that can only start a statement.
fn prefix(text: &str) -> Option<(Token, usize)> {
    match text.as_bytes().first()? {
        b'?' => Some((Token::Question, 1)),
        b'*' => Some((Token::Star, 1)),
        b'%' => {
            Some((Token::Keyword, text.find(|c| is_blank(c) || matches!(c, '"' | '(' | ')')).unwrap_or(text.len())))
        }
        _ => None,
    }
}

fn starts_comment(text: &str, hash: TextRange) -> bool {
    let before = &text[..hash.start];
    let line_so_far = before.trim_end_matches(|c| is_blank(c) && c != '\n' && c != '\r');
    let starts_line = line_so_far.is_empty() || line_so_far.ends_with(['\r', '\n']);
    starts_line || (before.ends_with(is_blank) && text[hash.start + 1..].chars().next().is_none_or(is_blank))
}

impl From<PhraseToken> for Token {
    fn from(token: PhraseToken) -> Self {
        match token {
            PhraseToken::Bare => Self::Bare,
            PhraseToken::Quoted => Self::Quoted,
            PhraseToken::UnclosedQuote => Self::UnclosedQuote,
            PhraseToken::Sense => Self::Sense,
            PhraseToken::Hash => Self::Hash,
            PhraseToken::Open => Self::Open,
            PhraseToken::Close => Self::Close,
            PhraseToken::Forward => Self::Forward,
            PhraseToken::Backward => Self::Backward,
            PhraseToken::Colon => Self::Colon,
        }
    }
}

impl From<TypeToken> for Token {
    fn from(token: TypeToken) -> Self {
        match token {
            TypeToken::Name => Self::Name,
            TypeToken::Underscore => Self::Underscore,
            TypeToken::Slash => Self::Slash,
            TypeToken::Backslash => Self::Backslash,
            TypeToken::Comma => Self::Comma,
            TypeToken::Equals => Self::Equals,
            TypeToken::Meaning => Self::Meaning,
            TypeToken::UnclosedMeaning => Self::UnclosedMeaning,
        }
    }
}
