//! Bracketed trees: their words, without what is only markup, and their phrases.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::basic::Basic;
use super::brackets::{self, Run, Token};
use super::dialects::{self, Dialect, LEMMAS, NO_TAGS, POSSESSIVE, PUNCTUATION, fits};
use super::headed::Headed;
use super::heads::{Builder, Constituent, Kind};
use super::writer::{Origin, Writer};
use super::{Damage, Format, Loss, derivations, functors, is_punctuation, labels};
use crate::formats::escapes::unescape;

/// How many trees at the start of a file show its dialect.
const TELLING_TREES: usize = 200;

struct Reader<'w> {
    dialect: &'static Dialect,
    /// Whether leaves are written `form-lemma`.
    joins_lemmas: bool,
    sentence: Headed,
    writer: &'w mut Writer,
}

pub fn read(text: &str, writer: &mut Writer) {
    let mut runs = brackets::runs(text);
    let first = runs.by_ref().take(TELLING_TREES).collect_vec();
    let tokens = || first.iter().flatten().map(|run: &Run| &run.tokens[..]);
    let label = |token| if let &Token::Open(label, _) = token { Some(label) } else { None };
    let labels = Vec::from_iter(tokens().flatten().filter_map(label).collect::<FxHashSet<_>>());
    let is_scored = first.iter().flatten().any(|run| run.header.is_some_and(|header| header.contains("log prob")));
    if is_scored || labels.iter().any(|label| derivations::is_functor(label)) {
        return derivations::read_trees(first.into_iter().chain(runs), writer);
    }
    let leaves = tokens().flat_map(dialects::leaves).collect_vec();
    let dialect = Dialect::of(&labels, &leaves);
    writer.begin(Format::Ptb);
    let joins_lemmas = joins_lemmas(dialect, &leaves);
    if joins_lemmas && let Some(&Token::Open(_, line)) = tokens().flatten().next() {
        writer.note(
            line,
            Loss::Simplified,
            "the words of this file look like `form-lemma`, so each is cut at a hyphen",
        );
    }
    let mut reader = Reader { dialect, joins_lemmas, sentence: Headed::default(), writer };
    for run in first.into_iter().chain(runs) {
        match run {
            Ok(run) => {
                for tree in run.trees() {
                    reader.tree(tree);
                }
            }
            Err(damage) => reader.writer.damaged(damage),
        }
    }
}

/// Whether nearly every word has a hyphen inside, which no language's words do, and most halves start alike.
fn joins_lemmas(dialect: &Dialect, leaves: &[(&str, &str)]) -> bool {
    if !dialect.may_join_lemmas {
        return false;
    }
    let spoken = leaves.iter().filter(|(tag, word)| !dialect.is_remark(tag) && !dialect.is_empty_element(tag, word));
    let joined = spoken.clone().filter_map(|(_, word)| split_lemma(word)).collect_vec();
    let related = joined.iter().filter(|(form, lemma)| initial(form) == initial(lemma)).count();
    joined.len() > 1 && 4 * joined.len() >= 3 * spoken.count() && 2 * related > joined.len()
}

fn initial(text: &str) -> Option<char> {
    text.trim_start_matches(['$', '@']).chars().flat_map(char::to_lowercase).next()
}

/// The halves of `form-lemma`. Either may have hyphens of its own, and then both mostly have as many.
fn split_lemma(leaf: &str) -> Option<(&str, &str)> {
    let inner = leaf.match_indices('-').map(|(at, _)| at).filter(|&at| at > 0 && at + 1 < leaf.len());
    let splits = inner.map(|at| (&leaf[..at], &leaf[at + 1..])).collect_vec();
    if splits.len() % 2 == 1 {
        return Some(splits[splits.len() / 2]);
    }
    splits.iter().find(|(form, lemma)| initial(form) == initial(lemma)).or(splits.last()).copied()
}

/// The words that the tokens start with, as one text.
fn leading_words(tokens: &[Token]) -> (String, usize) {
    let words = tokens.iter().map_while(|token| if let Token::Word(word) = token { Some(*word) } else { None });
    (words.clone().join(" "), words.count())
}

impl Reader<'_> {
    fn tree(&mut self, tokens: &[Token]) {
        let Some(&Token::Open(_, line)) = tokens.first() else { unreachable!("a tree starts with a bracket") };
        if !tokens.iter().any(|token| matches!(token, Token::Word(_))) {
            return self.writer.damaged(Damage::new(line, "this tree is empty, as when a parser finds no parse"));
        }
        self.sentence.phrases.clear();
        // The label of each open bracket, its line, and where its daughters start in `done`.
        let (mut open, mut done) = (Vec::<(&str, usize, usize)>::new(), Vec::<Constituent>::new());
        let (mut rest, mut is_sentence) = (tokens, false);
        while let Some(&token) = rest.first() {
            let mut length = 1;
            match (token, open.last()) {
                (Token::Open(label, _), _) if self.dialect.is_remark(label) => {
                    length = brackets::length_of_tree(rest).unwrap_or(rest.len());
                }
                (Token::Open(label, line), _) => open.push((label, line, done.len())),
                (Token::Word(word), Some(&(tag, ..))) if self.dialect.is_empty_element(tag, word) => {
                    let first_sister = open.iter().rev().nth(1).map_or(0, |&(.., first)| first);
                    self.pass_on_function(word, tag, done[first_sister..].last_mut());
                }
                (Token::Word(word), Some(&(tag, ..))) => {
                    let (first, mut word) = (word, Cow::from(word));
                    if self.dialect.has_spaces_in_words {
                        let (words, count) = leading_words(rest);
                        (word, length) = (words.into(), count);
                    }
                    let lemma = match &rest[length..] {
                        [Token::Open(label, _), words @ ..] if fits(LEMMAS, label) => Some(leading_words(words).0),
                        _ => None,
                    };
                    if let Some(leaf) = self.leaf(&word, lemma.as_deref(), tag) {
                        self.writer.place(first);
                        done.push(leaf);
                    }
                    is_sentence = true;
                }
                (Token::Close, Some(&(label, line, first))) => {
                    open.pop();
                    let whole = self.phrase(label, line, &done[first..]);
                    done.truncate(first);
                    done.extend(whole);
                }
                (_, None) => unreachable!("a tree is whole"),
            }
            rest = &rest[length..];
        }
        if is_sentence {
            let root = done.first().map(|whole| whole.phrase);
            functors::write(&self.sentence, root, Origin { line, label: None }, self.writer);
        }
    }

    /// In `(PP …) (NP-OB1 *を*)`, the empty element says that the PP is the object.
    fn pass_on_function(&self, word: &str, label: &str, before: Option<&mut Constituent>) {
        if self.dialect.empty_arguments.is_some_and(|arguments| !fits(arguments, word))
            && let Some(before) = before.filter(|before| before.label == "PP")
            && self.split_label(label).1 == Kind::Argument
        {
            before.kind = Kind::Argument;
        }
    }

    fn leaf<'a>(&mut self, written: &str, lemma: Option<&str>, tag: &str) -> Option<Constituent<'a>> {
        let split = if self.joins_lemmas { split_lemma(written) } else { None };
        let (form, lemma) = split.map_or((written, lemma), |(form, lemma)| (form, Some(lemma)));
        let (form, lemma) = (self.text_of(form), lemma.filter(|lemma| !lemma.is_empty()).map(|it| self.text_of(it)));
        let tag = Some(tag).filter(|tag| !fits(NO_TAGS, tag));
        let is_mark = match tag {
            // `#` is the tag of the pound sign.
            Some(tag) => fits(PUNCTUATION, tag) || (tag != "#" && tag.chars().all(is_punctuation)),
            None => form.chars().all(is_punctuation),
        };
        if is_mark && self.writer.options.no_punctuation {
            return None;
        }
        let word = self.writer.token(&form, lemma.as_deref(), tag);
        // No label yet: the word's own bracket is still to close.
        let kind = if is_mark { Kind::Punctuation } else { Kind::Word };
        let category = tag.and_then(|tag| labels::tag(self.dialect.usual_name(tag))).map_or(Basic::Adv, Basic::of_tag);
        Some(Constituent { label: "", phrase: self.sentence.word(word, category), kind })
    }

    fn text_of<'t>(&self, written: &'t str) -> Cow<'t, str> {
        let bare = written.trim_matches(self.dialect.editorial_marks);
        let is_marked = bare.len() < written.len() && bare.contains(char::is_alphabetic);
        let mut text = unescape(if is_marked { bare } else { written });
        if text.bytes().any(|byte| matches!(byte, b'\\' | b'&' | b'<')) {
            for (escape, meaning) in self.dialect.escapes {
                text = text.replace(escape, meaning).into();
            }
        }
        text
    }

    /// A label without its function tags and indices, and what those make the phrase.
    fn split_label<'a>(&self, written: &'a str) -> (&'a str, Kind) {
        let mut tags = written.split(['-', '=', ';']);
        let label = tags.next().filter(|label| !label.is_empty()).unwrap_or(written);
        let (label, mut kind) = (self.dialect.usual_name(label), Kind::Phrase);
        for tag in tags {
            if fits(self.dialect.adjunct_tags, tag) {
                return (label, Kind::Adjunct);
            } else if fits(self.dialect.argument_tags, tag) {
                kind = Kind::Argument;
            }
        }
        (label, kind)
    }

    fn phrase<'a>(&mut self, written: &'a str, line: usize, daughters: &[Constituent<'a>]) -> Option<Constituent<'a>> {
        let (label, kind) = self.split_label(written);
        match *daughters {
            [] => None,
            // In `(NP John)`, the label over the word is that of a phrase.
            [only] if only.label.is_empty() && (only.kind != Kind::Word || dialects::category(label).is_none()) => {
                Some(Constituent { label, ..only })
            }
            [.., last] => {
                let mut builder = Builder { dialect: self.dialect, sentence: &mut self.sentence, writer: self.writer };
                let kind = if last.label == POSSESSIVE { Kind::Possessor } else { kind };
                Some(Constituent { label, kind, phrase: builder.phrase(label, line, daughters) })
            }
        }
    }
}
