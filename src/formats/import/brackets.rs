//! Labelled brackets, cut into trees so that a missing or spare bracket harms one tree only.

use super::{Damage, numbered_lines};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// With the label, which may be empty, and the line.
    Open(&'a str, usize),
    Close,
    Word(&'a str),
}

/// Calls `visit` with the tokens of each run of whole trees, or with what is wrong with them.
pub fn each_run<'a>(text: &'a str, mut visit: impl FnMut(Result<&[Token<'a>], Damage>)) {
    let mut run = Run::default();
    let mut follows_blank = false;
    for (number, line) in numbered_lines(text) {
        let content = line.trim_start();
        let is_outside = run.depth <= 0 || run.tokens.is_empty();
        if content.is_empty() || (is_outside && ["#", ";", "*x*"].iter().any(|start| content.starts_with(start))) {
            follows_blank = true;
            continue;
        }
        let indentation = line.len() - content.len();
        let starts_tree = || {
            let label = content.strip_prefix('(').map(label_of);
            let repeats_root = matches!(run.tokens.first(), Some(&Token::Open(root, _)) if Some(root) == label);
            (is_outside && !content.starts_with(')')) || (label.is_some() && (follows_blank || repeats_root))
        };
        if run.tokens.is_empty() || (indentation <= run.indentation && starts_tree()) {
            run.finish(&mut visit);
            (run.line, run.indentation) = (number, indentation);
        }
        run.add(number, content);
        follows_blank = false;
    }
    run.finish(&mut visit);
}

fn label_of(text: &str) -> &str {
    &text[..text.find(|c: char| c.is_whitespace() || matches!(c, '(' | ')')).unwrap_or(text.len())]
}

/// Tokenisers keep a word such as `1 1/2` whole with a no-break space.
fn word_of(text: &str) -> &str {
    let is_end = |byte: u8| byte.is_ascii_whitespace() || matches!(byte, b'(' | b')');
    text[..text.bytes().position(is_end).unwrap_or(text.len())].trim_end()
}

#[derive(Debug, Default)]
struct Run<'a> {
    line: usize,
    indentation: usize,
    depth: isize,
    tokens: Vec<Token<'a>>,
    damage: Option<Damage>,
}

impl<'a> Run<'a> {
    fn add(&mut self, line: usize, mut rest: &'a str) {
        while let Some(&first) = rest.as_bytes().first() {
            let (token, length) = match (first, self.tokens.last()) {
                // Some treebanks leave a bracket that is a word as it is: `(-LRB- ()`.
                (b'(' | b')', Some(&Token::Open(label, _))) if !label.is_empty() && is_bare_bracket(rest, label) => {
                    (Token::Word(&rest[..1]), 1)
                }
                (b'(', _) => {
                    let after = rest[1..].trim_start();
                    let label = label_of(after);
                    self.depth += 1;
                    (Token::Open(label, line), rest.len() - after.len() + label.len())
                }
                (b')', _) => {
                    self.depth -= 1;
                    (Token::Close, 1)
                }
                _ => {
                    let word = word_of(rest);
                    (Token::Word(word), word.len())
                }
            };
            match token {
                Token::Close if self.depth < 0 => self.fail("this tree closes more brackets than it opens".into()),
                Token::Word(word) if self.depth <= 0 => self.fail(format!("`{word}` stands outside any tree")),
                _ => {}
            }
            self.tokens.push(token);
            rest = rest[length..].trim_start();
        }
    }

    fn fail(&mut self, message: String) {
        self.damage.get_or_insert(Damage::new(self.line, message));
    }

    fn finish(&mut self, visit: &mut impl FnMut(Result<&[Token<'a>], Damage>)) {
        if self.depth > 0 {
            self.fail("this tree opens more brackets than it closes".into());
        }
        visit(self.damage.take().map_or(Ok(&self.tokens), Err));
        self.tokens.clear();
        self.depth = 0;
    }
}

fn is_bare_bracket(rest: &str, label: &str) -> bool {
    rest.starts_with("()") || (rest.starts_with("))") && (label.contains("RRB") || label == "PUNCT"))
}
