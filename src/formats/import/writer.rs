//! What every reader shares: the options, the language's limits, and the text being written.

use std::fmt::Write;

use super::tree::{Part, Tree};
use super::{Damage, Imported, Loss, Note, Options, Words};
use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{Node, Notation, Phrase, Types, Vocabulary, WordId};
use crate::syntax::limits;

/// Where a sentence starts, and what its file calls it.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    pub line: usize,
    pub label: Option<&'a str>,
}

#[derive(Debug)]
pub struct Writer {
    pub options: Options,
    pub types: Types,
    /// The sentence being built.
    pub tree: Tree,
    vocabulary: Vocabulary,
    imported: Imported,
}

impl Writer {
    pub fn new(options: Options) -> Self {
        let (types, tree, vocabulary, imported) = Default::default();
        Self { options, types, tree, vocabulary, imported }
    }

    /// The word that the options choose for a token.
    pub fn token(&mut self, form: &str, lemma: Option<&str>, tag: Option<&str>) -> WordId {
        let chosen = match self.options.words {
            Words::Form => None,
            Words::Lemma => lemma,
            Words::Tag => tag,
        };
        let text = chosen.unwrap_or(form);
        if self.options.lowercase {
            self.vocabulary.intern(&text.to_lowercase(), None)
        } else {
            self.vocabulary.intern(text, None)
        }
    }

    /// Writes the sentence that `tree` holds.
    pub fn structure(&mut self, origin: Origin, root: Part) {
        let (phrase, depth) = (self.tree.phrase(root), self.tree.depth(root));
        self.tree.clear();
        if depth > limits::NESTING {
            let message = format!("its brackets nest deeper than the limit of {}", limits::NESTING);
            return self.damaged(Damage::new(origin.line, message));
        }
        self.sample(origin, &phrase);
    }

    pub fn sample(&mut self, origin: Origin, phrase: &Phrase) {
        let length = phrase.words().count();
        let open = phrase.nodes().iter().filter(|node| matches!(node, Node::Open(_))).map(|node| node.daughters());
        let limit =
            if open.sum::<usize>() > limits::STRING_WORDS { limits::STRING_WORDS } else { limits::PHRASE_WORDS };
        if self.options.max_length.is_some_and(|most| length > most) {
            return self.filtered(origin, format!("it has {length} words"));
        }
        if length > limit {
            return self.damaged(Damage::new(origin.line, format!("it has {length} words, past the limit of {limit}")));
        }
        if let Some(label) = origin.label {
            self.comment(label);
        }
        let printer = TypePrinter::new(&self.types, Notation::Lambek);
        self.imported.statements += &print::phrase(phrase, &self.vocabulary, |ty| printer.whole(ty));
        self.imported.statements.push('\n');
        self.imported.count += 1;
    }

    pub fn filtered(&mut self, origin: Origin, why: impl Into<String>) {
        self.note(origin.line, Loss::Filtered, why.into());
    }

    pub fn damaged(&mut self, damage: Damage) {
        self.tree.clear();
        self.note(damage.line, Loss::Damaged, damage.message);
    }

    fn note(&mut self, line: usize, loss: Loss, message: String) {
        self.comment(&format!("left out (line {line}): {message}"));
        self.imported.notes.push(Note { line, loss, message });
    }

    fn comment(&mut self, text: &str) {
        let _ = writeln!(self.imported.statements, "# {}", text.replace(char::is_control, " "));
    }

    pub fn finish(self) -> Imported {
        Imported { directives: "%learn optimal\n%goal s\n".into(), ..self.imported }
    }
}
