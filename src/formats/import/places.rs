//! Where the samples of an imported text come from.

use std::ops::Range;

use super::annotations::{Annotation, Names};

/// Where a word is written in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// In bytes from the start of the line.
    pub columns: Range<usize>,
}

/// Where one sample comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SampleSource {
    /// The sample's own line in the imported text, counted from 1.
    pub written_at: usize,
    /// Which of the files that were added, counted from 0.
    pub file: usize,
    /// The line of that file on which the sentence starts, after its comments, counted from 1.
    pub line: usize,
    pub(super) words: Range<usize>,
    pub(super) annotations: Range<usize>,
}

/// Where a lexicon has an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntrySource {
    /// As it was imported.
    pub word: String,
    pub file: usize,
    pub place: Place,
}

#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// In the order of the files.
    pub entries: Vec<EntrySource>,
    pub(super) samples: Vec<SampleSource>,
    pub(super) places: Vec<Place>,
    pub(super) annotations: Vec<Annotation>,
    pub relations: Names,
    pub tags: Names,
}

impl SourceMap {
    /// In the order of the imported text.
    pub fn samples(&self) -> &[SampleSource] {
        &self.samples
    }

    /// The sample on this line of the imported text, counted from 1.
    pub fn sample_at(&self, line: usize) -> Option<&SampleSource> {
        self.samples.binary_search_by_key(&line, |sample| sample.written_at).ok().map(|at| &self.samples[at])
    }

    /// A place for each of the sample's words, in order.
    pub fn words(&self, sample: &SampleSource) -> &[Place] {
        &self.places[sample.words.clone()]
    }

    /// One for each of the sample's words if it was a dependency tree, and otherwise none.
    pub fn annotations(&self, sample: &SampleSource) -> &[Annotation] {
        &self.annotations[sample.annotations.clone()]
    }
}

/// Where `part` starts, if it is a slice of `text`.
pub fn offset_in(text: &str, part: &str) -> Option<usize> {
    part.as_ptr().addr().checked_sub(text.as_ptr().addr()).filter(|offset| offset + part.len() <= text.len())
}

/// The places of ranges of bytes, which come in order and were counted without the text's byte-order marks.
pub fn locate(ranges: &[Range<usize>], original: &str, places: &mut Vec<Place>) {
    let mark_length = super::BYTE_ORDER_MARK.len_utf8();
    let marks = original.match_indices(super::BYTE_ORDER_MARK).enumerate();
    let marks: Vec<usize> = marks.map(|(before, (at, _))| at - before * mark_length).collect();
    let mut lines = (1..).zip(crate::syntax::lines(original)).peekable();
    for range in ranges {
        let start = range.start + mark_length * marks.partition_point(|&mark| mark <= range.start);
        let end = range.end + mark_length * marks.partition_point(|&mark| mark < range.end);
        while lines.next_if(|(_, line)| line.end < start).is_some() {}
        let (number, line) = lines.peek().expect("each word is on a line");
        places.push(Place { line: *number, columns: start - line.start..end.max(start) - line.start });
    }
}
