//! The samples and comments that have been written, their order, and where their words come from.

use std::ops::Range;

use super::annotations::Annotation;
use super::places::{self, EntrySource, SampleSource, SourceMap};
use super::selection::SortKey;

#[derive(Debug)]
struct Sample {
    /// Its line, with the comments since the sample before it.
    text: Range<usize>,
    key: SortKey,
    source: SampleSource,
}

#[derive(Debug, Default)]
pub struct Body {
    pub text: String,
    samples: Vec<Sample>,
    map: SourceMap,
    /// The words of the open file's entries, with their bytes.
    entries: Vec<(String, Range<usize>)>,
    /// How many files have been closed.
    files: usize,
    /// The address of the open file's text.
    start: usize,
    /// The bytes of its words so far, and how many of those words are in samples.
    words: Vec<Range<usize>>,
    written_words: usize,
}

impl Body {
    pub fn open(&mut self, text: &str) {
        self.text.reserve(text.len() + text.len() / 4);
        self.start = text.as_ptr().addr();
    }

    /// `written` is a part of the open file's text.
    pub fn place(&mut self, written: &str) {
        let offset = written.as_ptr().addr() - self.start;
        self.words.push(offset..offset + written.len());
    }

    /// Keeps what a dependency treebank says of the next word.
    pub fn annotate(&mut self, id: usize, head: Option<usize>, relation: &str, tag: &str) {
        let (relation, tag) = (self.map.relations.index(relation), self.map.tags.index(tag));
        self.map.annotations.push(Annotation { id: id as u32, head: head.map(|head| head as u32), relation, tag });
    }

    fn written_annotations(&self) -> usize {
        self.samples.last().map_or(0, |last| last.source.annotations.end)
    }

    /// The same for the word of a lexicon's entry.
    pub fn place_entry(&mut self, word: &str, written: &str) {
        let offset = written.as_ptr().addr() - self.start;
        self.entries.push((word.into(), offset..offset + written.len()));
    }

    /// Forgets the words since the last sample.
    pub fn forget_places(&mut self) {
        self.words.truncate(self.written_words);
        self.map.annotations.truncate(self.written_annotations());
    }

    /// Ends the line of a sample whose sentence starts at `line`.
    pub fn end_sample(&mut self, line: usize, key: SortKey) {
        self.text.push('\n');
        let before = self.map.places.len();
        let words = before + self.written_words..before + self.words.len();
        self.written_words = self.words.len();
        let annotations = self.written_annotations()..self.map.annotations.len();
        let source = SampleSource { written_at: 0, file: self.files, line, words, annotations };
        self.samples.push(Sample { text: self.end_of_samples()..self.text.len(), key, source });
    }

    fn end_of_samples(&self) -> usize {
        self.samples.last().map_or(0, |last| last.text.end)
    }

    pub fn close(&mut self, original: &str) {
        places::locate(&self.words[..self.written_words], original, &mut self.map.places);
        self.words.clear();
        self.written_words = 0;
        let ((words, ranges), mut places): ((Vec<_>, Vec<_>), _) = (self.entries.drain(..).unzip(), Vec::new());
        places::locate(&ranges, original, &mut places);
        let entries = words.into_iter().zip(places).map(|(word, place)| EntrySource { word, file: self.files, place });
        self.map.entries.extend(entries);
        self.files += 1;
    }

    /// The whole text, with `head` first.
    pub fn finish(mut self, head: &str) -> (String, SourceMap) {
        let count_lines = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count();
        let rest = &self.text[self.end_of_samples()..];
        let (mut whole, mut line) = (String::with_capacity(head.len() + self.text.len()), count_lines(head));
        whole += head;
        self.samples.sort_by(|one, other| one.key.cmp(&other.key));
        for Sample { text, source, .. } in self.samples {
            line += count_lines(&self.text[text.clone()]);
            whole += &self.text[text];
            self.map.samples.push(SampleSource { written_at: line, ..source });
        }
        (whole + rest, self.map)
    }
}
