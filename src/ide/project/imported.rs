//! Files of other formats in a project.
//!
//! The project holds the `.abg` text that they import to, and features work on that. The files themselves, the
//! *originals*, are in it too, with no statements. [`Project::in_original`] takes a location from the one to the other.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Project;
use super::loading::Source;
use crate::corpus::LineId;
use crate::formats::import::{Annotation, Importer, Loss, Note, Place, Report, SampleSource, SourceMap};
use crate::ide::diagnostic::{Code, Diagnostic};
use crate::ide::location::{FileId, Location};

/// How an imported text stands to the files that it was made from.
#[derive(Debug)]
pub struct Import {
    pub originals: Vec<(Source, Report)>,
    map: SourceMap,
    /// The indices of the map's samples, in the order of the originals.
    by_place: Vec<usize>,
    /// The index among the map's entries of each word's first.
    first_entries: FxHashMap<String, usize>,
}

/// The imported sentence at a place in an original.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub id: LineId,
    /// The position of the word that is there, or else of the nearest one on its line.
    pub word: Option<usize>,
    /// The original's lines from the sentence's start to its last word, counted from 0.
    pub lines: Range<usize>,
}

impl Source {
    /// What an importer has made of these files, in this order. It goes by the name of the first.
    pub fn imported(importer: Importer, originals: Vec<(Source, Report)>) -> Self {
        let (text, map) = importer.finish_with_map();
        let by_place = (0..map.samples().len()).sorted_by_key(|&index| start(&map, &map.samples()[index])).collect();
        let first_entries = map.entries.iter().enumerate().rev().map(|(at, entry)| (entry.word.clone(), at)).collect();
        let first = originals[0].0.clone();
        Self { text: text.into(), import: Some(Arc::new(Import { originals, map, by_place, first_entries })), ..first }
    }
}

/// The original, line and column of a sample's first word.
fn start(map: &SourceMap, sample: &SampleSource) -> (usize, usize, usize) {
    let first = &map.words(sample)[0];
    (sample.file, first.line, first.columns.start)
}

impl Project {
    /// Whether the file's text was made by an import, so that no edit of it would reach a file.
    pub fn is_imported(&self, file: FileId) -> bool {
        self.import(file).is_some()
    }

    fn import(&self, file: FileId) -> Option<&Import> {
        self.files[file.0].import.as_deref()
    }

    /// The files that a text was imported from. They follow it in the project.
    pub fn originals(&self, file: FileId) -> impl Iterator<Item = FileId> + use<> {
        let count = self.import(file).map_or(0, |import| import.originals.len());
        (0..count).map(move |index| original(file, index))
    }

    /// The file that the user knows by this one's name: its first original, or else itself.
    pub fn written_file(&self, file: FileId) -> FileId {
        self.originals(file).next().unwrap_or(file)
    }

    /// Where the user sees a location. In an imported text, that is at the words that it covers or follows.
    pub fn in_original(&self, location: &Location) -> Location {
        let Some(import) = self.import(location.file) else { return location.clone() };
        let words = self.places_of(import, location).map(|(index, first, last)| {
            let file = original(location.file, index);
            let offset = |place: &Place, column: usize| self.text(file).line_to_byte(place.line - 1) + column;
            Location { file, range: offset(first, first.columns.start)..offset(last, last.columns.end) }
        });
        words.unwrap_or(Location { file: self.written_file(location.file), range: 0..0 })
    }

    /// The index of the original, and the places of the first and the last word.
    fn places_of<'a>(&self, import: &'a Import, location: &Location) -> Option<(usize, &'a Place, &'a Place)> {
        let Location { file, range } = location;
        let statement = self.statement_at(*file, range.start)?;
        let words = statement.words().map(|word| statement.location(word).range).collect_vec();
        let last = words.partition_point(|word| word.start < range.end).saturating_sub(1);
        let first = words.partition_point(|word| word.end <= range.start).min(last);
        if let Some(sample) = self.sample_source(statement.id) {
            let places = import.map.words(sample);
            return Some((sample.file, places.get(first)?, places.get(last)?));
        }
        // An assignment is shown at its word's first entry in a lexicon, or else at its first use.
        let word = self.words_of(&statement).nth(first)?;
        if let Some(&at) = import.first_entries.get(self.corpus.vocabulary().spelling(word).0) {
            let entry = &import.map.entries[at];
            return Some((entry.file, &entry.place, &entry.place));
        }
        let &user = self.corpus.uses(word).iter().find(|&&user| self.home(user).0 == *file)?;
        let (sample, position) = (self.sample_source(user)?, self.corpus[user].words().position(|it| it == word)?);
        let place = import.map.words(sample).get(position)?;
        Some((sample.file, place, place))
    }

    /// What a dependency treebank says of each word of a sample, and the map that has its names.
    pub fn annotations(&self, id: LineId) -> Option<(&SourceMap, &[Annotation])> {
        let map = &self.import(self.home(id).0)?.map;
        let annotations = map.annotations(self.sample_source(id)?);
        (!annotations.is_empty()).then_some((map, annotations))
    }

    fn sample_source(&self, id: LineId) -> Option<&SampleSource> {
        let (file, statement) = self.home(id);
        let line = self.files[file.0].document.places()[statement].lines().start;
        self.import(file)?.map.sample_at(line + 1)
    }

    /// The imported sentence at an offset of the file's first original. The comments above it are part of it.
    pub fn sentence_at(&self, file: FileId, offset: usize) -> Option<Sentence> {
        let (import, text) = (self.import(file)?, self.text(self.written_file(file)));
        let line = text.byte_to_line(offset) + 1;
        let column = offset - text.line_to_byte(line - 1);
        let Import { map, by_place, originals, .. } = import;
        let begun = by_place.partition_point(|&index| start(map, &map.samples()[index]) <= (0, line, column));
        let sample = |rank: usize| by_place.get(rank).map(|&index| &map.samples()[index]).filter(|it| it.file == 0);
        let last_line = |sample: &SampleSource| map.words(sample).last().map_or(sample.line, |last| last.line);
        let leads_to = |next: &&SampleSource| {
            let between = line..next.line;
            let is_parted = |note: &Note| note.loss.is_left_out() && between.contains(&note.line);
            !originals[0].1.notes.iter().any(is_parted) && !between.clone().any(|line| is_blank(text.line(line - 1)))
        };
        let around = begun.checked_sub(1).and_then(sample).filter(|sample| line <= last_line(sample));
        let sample = around.or_else(|| sample(begun).filter(leads_to))?;

        let on_line = map.words(sample).iter().enumerate().filter(|(_, place)| place.line == line);
        let distance = |&(_, place): &(usize, &Place)| {
            place.columns.start.saturating_sub(column) + (column + 1).saturating_sub(place.columns.end)
        };
        let written = self.text(file).line_to_byte(sample.written_at - 1);
        Some(Sentence {
            id: self.lines_in(file, written..written).next()?,
            word: on_line.min_by_key(distance).map(|(position, _)| position),
            lines: sample.line - 1..last_line(sample),
        })
    }

    /// The word whose entry is on a line of the file's first original, counted from 0.
    pub fn entry_on(&self, file: FileId, line: usize) -> Option<&str> {
        let mut entries = self.import(file)?.map.entries.iter();
        entries.find(|entry| entry.file == 0 && entry.place.line == line + 1).map(|entry| &*entry.word)
    }

    /// What the import has lost of the sentence on a line of the file's first original, counted from 0.
    pub fn losses_at(&self, file: FileId, line: usize) -> Vec<&Note> {
        let Some(import) = self.import(file) else { return Vec::new() };
        let (text, notes) = (self.text(self.written_file(file)), import.originals[0].1.notes.iter());
        if let Some(sentence) = self.sentence_at(file, text.line_to_byte(line)) {
            return notes.filter(|note| sentence.lines.contains(&(note.line - 1))).collect();
        }
        let nearest = notes.filter(|note| note.loss.is_left_out()).min_by_key(|note| note.line.abs_diff(line + 1));
        let is_adjoining = |note: &&Note| {
            !(line.min(note.line - 1)..=line.max(note.line - 1)).any(|line| text.get_line(line).is_none_or(is_blank))
        };
        nearest.filter(is_adjoining).into_iter().collect()
    }

    /// A warning on each sentence of an original that cannot be read.
    pub fn not_imported(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (file, import) in self.files().filter_map(|file| Some((file, self.import(file)?))) {
            for (file, (_, report)) in self.originals(file).zip(&import.originals) {
                for note in report.notes.iter().filter(|note| note.loss == Loss::Damaged) {
                    let message = format!("this cannot be read, and is left out: {}", note.message);
                    warnings.push(Diagnostic::new(Code::NotImported, self.whole_line(file, note.line - 1), message));
                }
            }
        }
        warnings
    }

    /// A line of a file, counted from 0, without its line break.
    pub fn whole_line(&self, file: FileId, line: usize) -> Location {
        let text = self.text(file);
        let line = line.min(text.len_lines() - 1);
        let length = String::from(text.line(line)).trim_end_matches(['\r', '\n']).len();
        Location { file, range: text.line_to_byte(line)..text.line_to_byte(line) + length }
    }
}

fn original(imported: FileId, index: usize) -> FileId {
    FileId(imported.0 + 1 + index)
}

fn is_blank(line: ropey::RopeSlice) -> bool {
    line.chars().all(char::is_whitespace)
}
