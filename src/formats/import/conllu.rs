//! CoNLL-U and its kin: the basic dependency tree of each sentence.

use std::borrow::Cow;

use itertools::Itertools;

use super::columns::{Columns, Fields};
use super::dependencies::{self, Token};
use super::selection::Comments;
use super::writer::{Origin, Unknown, Writer};
use super::{Damage, Format, Loss, Words, derivations, functors, is_punctuation, labels, numbered_lines};

/// A line of a sentence that is a word.
#[derive(Debug)]
struct Row<'a> {
    line: usize,
    fields: Fields<'a>,
    /// The universal tag, if the tables know one of the word's own.
    tag: Option<&'static str>,
    /// Counted from 1; the root has 0.
    head: Option<usize>,
}

#[derive(Debug, Default)]
struct Sentence<'a> {
    label: Option<&'a str>,
    comments: Comments<'a>,
    rows: Vec<Row<'a>>,
    damage: Option<Damage>,
}

pub fn read(text: &str, writer: &mut Writer) {
    if derivations::is_in_columns(text) {
        return derivations::read_columns(text, writer);
    }
    writer.begin(Format::Conllu);
    let (mut sentence, mut named, mut columns) = (Sentence::default(), None, Columns::of_line(""));
    for (number, line) in numbered_lines(text) {
        let line = line.trim();
        let comment = line.strip_prefix('#').map(str::trim_start);
        if let Some(names) = comment.and_then(|comment| comment.strip_prefix("global.columns")) {
            named = Some(Columns::named(names.trim_start().trim_start_matches('=')));
        }
        let label = comment.filter(|comment| comment.starts_with("sent_id"));
        // A lost blank line does not join two sentences.
        if line.is_empty() || (sentence.has_begun() && (label.is_some() || starts_sentence(line, &sentence))) {
            sentence.finish(writer);
        }
        if line.is_empty() || comment.is_some() {
            sentence.label = label.or(sentence.label);
            sentence.comments.add(comment.unwrap_or_default());
            continue;
        }
        if !sentence.has_begun() {
            columns = named.unwrap_or_else(|| Columns::of_line(line));
        }
        if let Err(message) = columns.pick(line).and_then(|fields| sentence.add(number, fields)) {
            sentence.damage.get_or_insert(Damage::new(number, message));
        }
    }
    sentence.finish(writer);
}

fn starts_sentence(line: &str, sentence: &Sentence) -> bool {
    line.starts_with("1\t") && sentence.rows.len() > 1
}

impl<'a> Row<'a> {
    fn written_tag(&self) -> Option<&'a str> {
        self.fields.tags[0].or(self.fields.tags[1])
    }

    fn spelling(&self, writer: &Writer) -> Cow<'a, str> {
        writer.spelling(self.fields.form, self.fields.lemma, self.written_tag())
    }

    /// spaCy makes a token of each run of spare white space.
    fn is_space(&self) -> bool {
        self.fields.form.is_empty() || (self.tag == Some("SPACE") && self.fields.form.trim().is_empty())
    }

    fn is_punctuation(&self, relation: Option<&str>) -> bool {
        relation == Some("punct")
            || self.tag.map_or_else(|| self.fields.form.chars().all(is_punctuation), |tag| tag == "PUNCT")
    }
}

impl<'a> Sentence<'a> {
    fn has_begun(&self) -> bool {
        !self.rows.is_empty() || self.damage.is_some()
    }

    fn add(&mut self, line: usize, fields: Fields<'a>) -> Result<(), String> {
        let (id, is_number) = (fields.id, |text: &str| text.parse::<usize>().is_ok());
        // The words of a multiword token follow it, and an empty node is no part of the basic tree.
        if id.split_once(['-', '.']).is_some_and(|(from, to)| is_number(from) && is_number(to)) {
            return Ok(());
        }
        let expected = self.rows.len() + 1;
        if id.parse() != Ok(expected) {
            return Err(format!("this word has the ID `{id}` where {expected} was expected"));
        }
        let head = fields.head.map(|head| head.parse().map_err(|_| format!("the HEAD `{head}` is not a number")));
        let tag = fields.tags.into_iter().flatten().find_map(labels::tag);
        self.rows.push(Row { line, fields, tag, head: head.transpose()? });
        Ok(())
    }

    fn finish(&mut self, writer: &mut Writer) {
        if !self.has_begun() {
            return;
        }
        if let Err(damage) = self.damage.take().map_or_else(|| self.write(writer), Err) {
            writer.damaged(damage);
        }
        self.rows.clear();
        self.comments.end_sentence();
        self.label = None;
    }

    /// Whether the heads only fill their column, as a tokeniser's do: there are no relations, and each word hangs
    /// from the one before it, or each is a root.
    fn has_dummy_heads(&self) -> bool {
        self.rows.iter().all(|row| row.fields.relation.is_none())
            && (self.rows.iter().enumerate().all(|(before, row)| row.head == Some(before))
                || self.rows.iter().all(|row| row.head == Some(0)))
    }

    fn write(&self, writer: &mut Writer) -> Result<(), Damage> {
        let origin = Origin { line: self.rows[0].line, label: self.label };
        if !writer.selects(origin, &self.comments) {
            return Ok(());
        }
        // Some treebanks come without their text, which they may not pass on.
        if self.rows.len() > 1 && self.rows.iter().all(|row| row.spelling(writer) == "_") {
            let advice = if writer.options.words == Words::Tag { "" } else { "; `--words tag` takes its tags instead" };
            return Err(Damage::new(origin.line, format!("every word of this sentence is `_`{advice}")));
        }
        if self.rows.iter().all(Row::is_space) {
            return Ok(());
        }
        let headless = self.rows.iter().find(|row| row.head.is_none());
        let is_string = headless.is_some() || self.has_dummy_heads();
        let tokens: Vec<Token> = self.rows.iter().map(|row| self.token(row, is_string, writer)).try_collect()?;
        if is_string {
            if let Some(row) = headless.filter(|_| self.rows.iter().any(|row| row.head.is_some())) {
                writer.caveat(row.line, Loss::Simplified, "this word has no HEAD, so its sentence is a plain string");
            }
            let kept = self.rows.iter().zip(&tokens).filter(|(_, token)| token.word.is_some());
            let words = kept.map(|(row, _)| row.spelling(writer)).collect_vec();
            writer.string(origin, &words);
        } else {
            let cycle = |index: usize| Damage::new(self.rows[index].line, "the HEADs from this word run in a circle");
            let structure = dependencies::structure(&tokens).map_err(cycle)?;
            self.note_moves(&tokens, &structure.reattached, writer);
            self.keep_annotations(&tokens, writer);
            functors::write(&structure.sentence, structure.root, origin, writer);
        }
        Ok(())
    }

    fn token(&self, row: &Row, is_string: bool, writer: &mut Writer) -> Result<Token, Damage> {
        let head = row.head.and_then(|head| head.checked_sub(1));
        let missing = |head: usize| Damage::new(row.line, format!("the HEAD {} is no word of this sentence", head + 1));
        let head_row = head.map(|head| self.rows.get(head).ok_or_else(|| missing(head))).transpose()?;
        let (tag, head_tag) = (row.tag.unwrap_or("X"), head_row.and_then(|head| head.tag).unwrap_or("X"));
        let relation = row.fields.relation.and_then(|name| labels::relation(name, tag, head_tag));
        let is_dropped_mark = writer.options.no_punctuation && row.is_punctuation(relation);
        let is_kept = !row.is_space() && !is_dropped_mark;
        if is_kept && !is_string {
            if row.tag.is_none() {
                writer.unknown(Unknown::Tag, row.written_tag().unwrap_or("_"), row.line);
            }
            if relation.is_none() && head.is_some() {
                writer.unknown(Unknown::Relation, row.fields.relation.unwrap_or("_"), row.line);
            }
        }
        if is_kept {
            writer.place(row.fields.form);
        }
        let word = is_kept.then(|| writer.token(row.fields.form, row.fields.lemma, row.written_tag()));
        Ok(Token { word, head, tag, relation: relation.unwrap_or("dep") })
    }

    fn keep_annotations(&self, tokens: &[Token], writer: &mut Writer) {
        let kept = tokens.iter().positions(|token| token.word.is_some()).collect_vec();
        for &index in &kept {
            let (row, head) = (&self.rows[index], tokens[index].head.and_then(|head| kept.binary_search(&head).ok()));
            let written = row.fields.relation.unwrap_or("_");
            let relation = written.split_once(':').map_or(written, |(relation, _subtype)| relation);
            writer.keep_annotation(index + 1, head, relation, row.written_tag().unwrap_or("_"));
        }
    }

    /// Says where the structure departs from the tree.
    fn note_moves(&self, tokens: &[Token], reattached: &[(usize, usize)], writer: &mut Writer) {
        let form = |index: usize| self.rows[index].fields.form;
        let mut roots = tokens.iter().positions(|token| token.head.is_none() && token.word.is_some());
        if let Some((first, second)) = roots.next_tuple() {
            let message =
                format!("this sentence has {} roots, which are joined under `{}`", 2 + roots.count(), form(first));
            writer.caveat(self.rows[second].line, Loss::SeveralRoots, message);
        }
        if let Some(&(word, head)) = reattached.iter().min() {
            let others = match reattached.len() - 1 {
                0 => String::new(),
                count => format!(" (and {count} more in this sentence)"),
            };
            let message =
                format!("a crossing arc cuts `{}` off from its head, so it joins `{}`", form(word), form(head));
            writer.caveat(self.rows[word].line, Loss::CrossingArcs, message + &others);
        }
    }
}
