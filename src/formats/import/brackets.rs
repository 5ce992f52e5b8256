//! Labelled brackets, cut into trees so that a missing or spare bracket harms one tree only.

use super::{Damage, numbered_lines};

/// How a line outside a tree starts if it is a comment.
const LINE_COMMENTS: [&str; 4] = ["#", ";", "*x*", "//"];
/// The comments of CorpusSearch, which start a line and may go on over several.
const BLOCK_COMMENTS: [(&str, &str); 3] = [("/*", "*/"), ("/~*", "*~/"), ("<+", "+>")];
/// Tags under which `)` may be a word, besides those with `RRB` in them.
const BRACKET_TAGS: [&str; 7] = ["PUNCT", "PUNC", "PU", "PUR", "grm", "_", "XX"];
/// Leaves whose tag is itself a bracket: how they start, the tag's usual name, and their words.
const BRACKET_LEAVES: [(&str, &str, [&str; 6]); 2] = [
    ("((", "-LRB-", ["(", "[", "{", "-LRB-", "-LSB-", "-LCB-"]),
    ("()", "-RRB-", [")", "]", "}", "-RRB-", "-RSB-", "-RCB-"]),
];
/// A label with brackets of its own is looked for within this many bytes.
const LONGEST_CATEGORY: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// With the label, which may be empty, and the line.
    Open(&'a str, usize),
    Close,
    Word(&'a str),
}

/// Whole trees that follow one another.
#[derive(Debug, Default)]
pub struct Run<'a> {
    /// The line before them, if it starts with `ID=`.
    pub header: Option<&'a str>,
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Run<'a> {
    pub fn trees(&self) -> impl Iterator<Item = &[Token<'a>]> {
        let mut rest = &self.tokens[..];
        std::iter::from_fn(move || rest.split_off(..length_of_tree(rest)?))
    }
}

/// How many tokens the tree at the start has.
pub fn length_of_tree(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let last = tokens.iter().position(|token| {
        match token {
            Token::Open(..) => depth += 1,
            Token::Close => depth -= 1,
            Token::Word(_) => {}
        }
        depth == 0
    })?;
    Some(last + 1)
}

/// Each run of whole trees, or what is wrong with it.
pub fn runs(text: &str) -> impl Iterator<Item = Result<Run<'_>, Damage>> {
    let mut reader = Reader { escapes_brackets: text.contains("\\("), ..Reader::default() };
    let mut lines = numbered_lines(text);
    std::iter::from_fn(move || {
        (lines.find_map(|(number, line)| reader.line(number, line)))
            .or_else(|| reader.finish())
            .or_else(|| reader.comment.take().map(|comment| Err(comment.unclosed())))
    })
}

#[derive(Clone, Copy, Debug)]
struct Comment {
    line: usize,
    end: &'static str,
}

impl Comment {
    fn unclosed(self) -> Damage {
        Damage::new(self.line, format!("the rest of the file, since no `{}` ends this comment", self.end))
    }
}

#[derive(Debug, Default)]
struct Reader<'a> {
    /// Whether the file writes a bracket in a word with a backslash. If not, `\)` is a backslash that ends a leaf.
    escapes_brackets: bool,
    comment: Option<Comment>,
    next_header: Option<&'a str>,
    follows_blank: bool,
    run: Run<'a>,
    line: usize,
    indentation: usize,
    depth: isize,
    damage: Option<Damage>,
}

impl<'a> Reader<'a> {
    /// Reads a line, and gives the run before it if it starts another.
    fn line(&mut self, number: usize, line: &'a str) -> Option<Result<Run<'a>, Damage>> {
        let content = line.trim_start();
        let indentation = line.len() - content.len();
        let content = self.without_comment(number, content);
        let is_outside = self.depth <= 0 || self.run.tokens.is_empty();
        let is_header = content.starts_with("ID=");
        if is_header {
            self.next_header = Some(content.trim_end());
        }
        if content.is_empty() || is_header || (is_outside && is_remark(content)) {
            self.follows_blank = true;
            return None;
        }
        let starts_tree = || {
            let label = content.strip_prefix('(').map(label_of);
            let repeats_root = matches!(self.run.tokens.first(), Some(&Token::Open(root, _)) if Some(root) == label);
            (is_outside && !content.starts_with(')')) || (label.is_some() && (self.follows_blank || repeats_root))
        };
        let mut finished = None;
        if self.run.tokens.is_empty() || (indentation <= self.indentation && starts_tree()) {
            finished = self.finish();
            (self.line, self.indentation, self.run.header) = (number, indentation, self.next_header.take());
        }
        self.add(number, content);
        self.follows_blank = false;
        finished
    }

    fn without_comment(&mut self, number: usize, mut line: &'a str) -> &'a str {
        if self.comment.is_none() {
            let Some(&(start, end)) = BLOCK_COMMENTS.iter().find(|(start, _)| line.starts_with(start)) else {
                return line;
            };
            (self.comment, line) = (Some(Comment { line: number, end }), &line[start.len()..]);
        }
        let Some((_, rest)) = self.comment.and_then(|comment| line.split_once(comment.end)) else { return "" };
        self.comment = None;
        rest.trim_start()
    }

    fn add(&mut self, line: usize, mut rest: &'a str) {
        while let Some(&first) = rest.as_bytes().first() {
            let tag = match self.run.tokens.last() {
                Some(&Token::Open(label, _)) => label,
                _ => "",
            };
            if first == b'('
                && let Some((tag, word, after)) = bracket_leaf(rest)
            {
                self.run.tokens.extend([Token::Open(tag, line), Token::Word(word), Token::Close]);
                rest = after.trim_start();
                continue;
            }
            let (token, after) = match first {
                b'(' | b')' if is_bare_bracket(rest, tag) => (Token::Word(&rest[..1]), &rest[1..]),
                b'(' => {
                    let after = without_number(rest[1..].trim_start());
                    let mut label = label_of(after);
                    if after[label.len()..].starts_with('(') {
                        label = category_of(after).unwrap_or(label);
                    }
                    self.depth += 1;
                    (Token::Open(label, line), &after[label.len()..])
                }
                b')' => {
                    self.depth -= 1;
                    (Token::Close, &rest[1..])
                }
                _ => {
                    let word = word_of(rest, || self.escapes_brackets || tag.contains("RRB"));
                    (Token::Word(word), &rest[word.len()..])
                }
            };
            match token {
                Token::Close if self.depth < 0 => self.fail("this tree closes more brackets than it opens".into()),
                Token::Word(word) if self.depth <= 0 => self.fail(format!("`{word}` stands outside any tree")),
                _ => {}
            }
            self.run.tokens.push(token);
            rest = after.trim_start();
        }
    }

    fn fail(&mut self, message: String) {
        self.damage.get_or_insert(Damage::new(self.line, message));
    }

    fn finish(&mut self) -> Option<Result<Run<'a>, Damage>> {
        if self.run.tokens.is_empty() {
            return None;
        }
        if self.depth > 0 {
            self.fail("this tree opens more brackets than it closes".into());
        }
        self.depth = 0;
        let next = Run { header: None, tokens: Vec::with_capacity(self.run.tokens.len()) };
        let run = std::mem::replace(&mut self.run, next);
        Some(self.damage.take().map_or(Ok(run), Err))
    }
}

/// Whether a line between trees is a comment, or a tag such as `<S ID=1>`.
fn is_remark(line: &str) -> bool {
    LINE_COMMENTS.iter().any(|start| line.starts_with(start))
        || (line.starts_with('<') && line.trim_end().ends_with('>') && !line.contains('('))
}

fn label_of(text: &str) -> &str {
    &text[..text.find(|c: char| c.is_whitespace() || matches!(c, '(' | ')')).unwrap_or(text.len())]
}

/// CorpusSearch can number the nodes: `(3 N owl)`. In `(3 owl)`, the number is the label.
fn without_number(text: &str) -> &str {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return text;
    }
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let label = label_of(after.trim_start());
    let is_last = after.trim_start()[label.len()..].trim_start().starts_with(')');
    if after.starts_with(char::is_whitespace) && !label.is_empty() && !is_last { after.trim_start() } else { text }
}

/// A label that is a category with brackets of its own, such as `(S\NP)/NP`.
fn category_of(text: &str) -> Option<&str> {
    let mut depth = 0;
    for (at, c) in text.char_indices().take_while(|&(at, _)| at < LONGEST_CATEGORY) {
        match c {
            '(' if at == 0 || text[..at].ends_with(['(', '/', '\\']) => depth += 1,
            ')' if depth > 0 => depth -= 1,
            '(' | ')' => return None,
            _ if c.is_whitespace() => {
                let label = &text[..at];
                return (depth == 0 && label.contains('(') && label.contains(['/', '\\'])).then_some(label);
            }
            _ => {}
        }
    }
    None
}

/// Tokenisers keep a word such as `1 1/2` whole with a no-break space.
fn word_of(text: &str, escapes_brackets: impl Fn() -> bool) -> &str {
    let bytes = text.as_bytes();
    let is_escaped = |at: usize| bytes[..at].ends_with(b"\\") && escapes_brackets();
    let is_end = |&at: &usize| bytes[at].is_ascii_whitespace() || (matches!(bytes[at], b'(' | b')') && !is_escaped(at));
    text[..(0..bytes.len()).find(is_end).unwrap_or(text.len())].trim_end()
}

fn is_bracket_tag(tag: &str) -> bool {
    BRACKET_TAGS.contains(&tag) || tag.contains("RRB")
}

/// Some treebanks leave a bracket that is a word as it is: `(-LRB- ()`.
fn is_bare_bracket(rest: &str, tag: &str) -> bool {
    !tag.is_empty() && (rest.starts_with("()") || (rest.starts_with("))") && is_bracket_tag(tag)))
}

/// The tag and word of a leaf such as `(( ()`, and what follows it.
fn bracket_leaf(text: &str) -> Option<(&'static str, &str, &str)> {
    let &(start, tag, words) = BRACKET_LEAVES.iter().find(|(start, ..)| text.starts_with(start))?;
    let rest = text[start.len()..].strip_prefix(char::is_whitespace)?.trim_start();
    words.into_iter().find_map(|word| {
        let after = rest.strip_prefix(word)?.strip_prefix(')')?;
        Some((tag, &rest[..word.len()], after))
    })
}
