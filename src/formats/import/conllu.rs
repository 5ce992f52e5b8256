//! CoNLL-U and CoNLL-U Plus: the basic dependency tree of each sentence.

use itertools::Itertools;
use smallvec::SmallVec;

use super::dependencies::{self, Token};
use super::writer::{Origin, Writer};
use super::{Damage, Words, given, numbered_lines, relations};

/// Where ID, FORM, LEMMA, UPOS, HEAD and DEPREL stand in a line, if they do.
#[derive(Clone, Copy, Debug)]
struct Columns {
    places: [Option<usize>; 6],
    count: usize,
}

impl Columns {
    const USUAL: &str = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC";

    fn named(names: &str) -> Self {
        let place = |wanted| names.split_whitespace().position(|name| name == wanted);
        Self {
            places: ["ID", "FORM", "LEMMA", "UPOS", "HEAD", "DEPREL"].map(place),
            count: names.split_whitespace().count(),
        }
    }

    /// Fields after the last that is read may be missing.
    fn pick(self, line: &str) -> Result<[Option<&str>; 6], String> {
        let needed = self.places.into_iter().flatten().max().map_or(0, |last| last + 1);
        let fields: SmallVec<[&str; 10]> = line.split('\t').take(needed).collect();
        let count = self.count;
        match fields.len() {
            found if found == needed => Ok(self.places.map(|place| place.map(|place| trimmed(fields[place])))),
            1 => Err(format!("this line has no tabs, and a word has {count} fields with tabs between them")),
            found => Err(format!("this line has {found} fields, and a word has {count}")),
        }
    }
}

/// A token can be a space outside ASCII, such as the ideographic one.
fn trimmed(field: &str) -> &str {
    Some(field.trim()).filter(|field| !field.is_empty()).unwrap_or(field.trim_ascii())
}

/// A line of a sentence that is a word.
#[derive(Debug)]
struct Row<'a> {
    line: usize,
    form: &'a str,
    lemma: &'a str,
    tag: &'a str,
    /// Counted from 1; the root has 0.
    head: Option<usize>,
    relation: &'a str,
}

#[derive(Debug, Default)]
struct Sentence<'a> {
    label: Option<&'a str>,
    rows: Vec<Row<'a>>,
    damage: Option<Damage>,
}

pub fn read(text: &str, writer: &mut Writer) {
    let (mut sentence, mut columns) = (Sentence::default(), Columns::named(Columns::USUAL));
    for (number, line) in numbered_lines(text) {
        let line = line.trim();
        let comment = line.strip_prefix('#').map(str::trim_start);
        if let Some(names) = comment.and_then(|comment| comment.strip_prefix("global.columns")) {
            columns = Columns::named(names.trim_start().trim_start_matches('='));
        }
        let label = comment.filter(|comment| comment.starts_with("sent_id"));
        // A lost blank line does not join two sentences.
        if line.is_empty() || (sentence.has_begun() && (label.is_some() || starts_sentence(line, &sentence))) {
            sentence.finish(writer);
        }
        if line.is_empty() || comment.is_some() {
            sentence.label = label.or(sentence.label);
        } else if let Err(message) = columns.pick(line).and_then(|fields| sentence.add(number, fields)) {
            sentence.damage.get_or_insert(Damage::new(number, message));
        }
    }
    sentence.finish(writer);
}

fn starts_sentence(line: &str, sentence: &Sentence) -> bool {
    line.starts_with("1\t") && sentence.rows.len() > 1
}

impl<'a> Sentence<'a> {
    fn has_begun(&self) -> bool {
        !self.rows.is_empty() || self.damage.is_some()
    }

    fn add(&mut self, line: usize, [id, form, others @ ..]: [Option<&'a str>; 6]) -> Result<(), String> {
        let (id, form) = id.zip(form).ok_or("`global.columns` must name ID and FORM")?;
        let [lemma, tag, head, relation] = others.map(Option::unwrap_or_default);
        let is_number = |text: &str| text.parse::<usize>().is_ok();
        // The words of a multiword token follow it, and an empty node is no part of the basic tree.
        if id.split_once(['-', '.']).is_some_and(|(from, to)| is_number(from) && is_number(to)) {
            return Ok(());
        }
        let expected = self.rows.len() + 1;
        if id.parse() != Ok(expected) {
            return Err(format!("this word has the ID `{id}` where {expected} was expected"));
        }
        if form.is_empty() {
            return Err("this word has no FORM".into());
        }
        let head = given(head).map(|head| head.parse().map_err(|_| format!("the HEAD `{head}` is not a number")));
        self.rows.push(Row { line, form, lemma, tag, head: head.transpose()?, relation });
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
        self.label = None;
    }

    fn write(&self, writer: &mut Writer) -> Result<(), Damage> {
        let origin = Origin { line: self.rows[0].line, label: self.label };
        // Some treebanks come without their text, which they may not pass on.
        let is_blanked = |row: &Row| writer.spelling(row.form, given(row.lemma), given(row.tag)) == "_";
        if self.rows.len() > 1 && self.rows.iter().all(is_blanked) {
            let advice = if writer.options.words == Words::Tag { "" } else { "; `--words tag` takes its tags instead" };
            return Err(Damage::new(origin.line, format!("every word of this sentence is `_`{advice}")));
        }
        let mut tokens = Vec::with_capacity(self.rows.len());
        for row in &self.rows {
            if let Some(head) = row.head.filter(|&head| head > self.rows.len()) {
                return Err(Damage::new(row.line, format!("the HEAD {head} is no word of this sentence")));
            }
            let is_dropped = writer.options.no_punctuation && (row.tag == "PUNCT" || row.relation == "punct");
            tokens.push(Token {
                word: (!is_dropped).then(|| writer.token(row.form, given(row.lemma), given(row.tag))),
                head: row.head.and_then(|head| head.checked_sub(1)),
                tag: row.tag,
                relation: relations::simplified(row.relation, row.tag),
            });
        }
        if self.rows.iter().any(|row| row.head.is_none()) {
            let kept = self.rows.iter().zip(&tokens).filter(|(_, token)| token.word.is_some());
            let words = kept.map(|(row, _)| writer.spelling(row.form, given(row.lemma), given(row.tag))).collect_vec();
            writer.string(origin, &words);
        } else {
            let cycle = |index: usize| Damage::new(self.rows[index].line, "the HEADs from this word run in a circle");
            let root = dependencies::structure(&tokens, writer).map_err(cycle)?;
            writer.structure(origin, root);
        }
        Ok(())
    }
}
