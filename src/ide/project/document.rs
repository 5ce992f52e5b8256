//! The text of one file, and the places of its statements as it is edited.

use std::borrow::Cow;
use std::ops::Range;

use ropey::Rope;

use crate::syntax;
use crate::syntax::{Extent, TextRange};

/// The lines of a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    first_line: u32,
    line_count: u32,
    pub is_directive: bool,
}

impl Place {
    fn new(&Extent { first_line, line_count, is_directive, .. }: &Extent, from_line: usize) -> Self {
        Self { first_line: (from_line + first_line) as u32, line_count: line_count as u32, is_directive }
    }

    pub fn lines(self) -> Range<usize> {
        self.first_line as usize..(self.first_line + self.line_count) as usize
    }
}

/// Statements that have not been parsed yet: a text, and the range of each in it.
#[derive(Debug, Default)]
pub struct Unparsed {
    pub text: String,
    pub ranges: Vec<TextRange>,
}

/// What an edit did to the statements.
#[derive(Debug, Default)]
pub struct Replacement {
    pub removed: Range<usize>,
    pub added: Unparsed,
    pub touches_directives: bool,
}

#[derive(Clone, Debug)]
pub struct Document {
    text: Rope,
    places: Vec<Place>,
}

impl Document {
    pub fn new(rope: Rope) -> (Self, Unparsed) {
        let text = String::from(&rope);
        let (places, ranges) = syntax::statements(&text).map(|extent| (Place::new(&extent, 0), extent.range)).unzip();
        (Self { text: rope, places }, Unparsed { text, ranges })
    }

    /// A text in another language, which has no statements.
    pub fn foreign(text: Rope) -> Self {
        Self { text, places: Vec::new() }
    }

    pub fn text(&self) -> &Rope {
        &self.text
    }

    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The offset at which a statement starts.
    pub fn start(&self, statement: usize) -> usize {
        self.text.line_to_byte(self.places[statement].lines().start)
    }

    pub fn statement(&self, statement: usize) -> Cow<'_, str> {
        let lines = self.places[statement].lines();
        match self.text.byte_slice(self.start(statement)..self.text.line_to_byte(lines.end)).into() {
            Cow::Borrowed(text) => text.trim_end_matches(['\r', '\n']).into(),
            Cow::Owned(text) => text.trim_end_matches(['\r', '\n']).to_owned().into(),
        }
    }

    /// The statements that have a part in these lines.
    pub fn statements_in(&self, lines: Range<usize>) -> Range<usize> {
        let first = self.places.partition_point(|place| place.lines().end <= lines.start);
        first..self.places.partition_point(|place| place.lines().start < lines.end).max(first)
    }

    /// Takes on a new text, and splits again only the part that differs. `is_sound` says whether the statement at an
    /// index is read without an error or a doubt.
    pub fn replace(&mut self, new: Rope, is_sound: impl Fn(usize) -> bool) -> Replacement {
        let Some(differing) = differing_bytes(&self.text, &new) else { return Replacement::default() };
        // A line before and after as well, since an edit can part or join a CR and an LF.
        let first_line = self.text.byte_to_line(differing.start).saturating_sub(1);
        let touched = self.statements_in(first_line..self.text.byte_to_line(differing.end) + 2);
        // The statement before may have an open bracket, and take in lines that are now indented.
        let first = touched.start.saturating_sub(1);
        let from_line = self.places.get(first).map_or(0, |place| place.lines().start).min(first_line);
        let shift = new.len_lines() as isize - self.text.len_lines() as isize;
        let moved = |place: &Place| place.lines().start.wrapping_add_signed(shift);

        // Read on until a statement starts where an untouched one did; all that follows is as before.
        let mut lookahead = 1;
        let (text, mut extents, mut end) = loop {
            let untouched = &self.places[touched.end..(touched.end + lookahead).min(self.places.len())];
            let to_line = self.places.get(touched.end + lookahead).map_or(new.len_lines(), moved);
            let text = String::from(new.byte_slice(new.line_to_byte(from_line)..new.line_to_byte(to_line)));
            let mut extents: Vec<Extent> = syntax::statements(&text).collect();
            let in_step = extents.iter().enumerate().find_map(|(index, extent)| {
                Some((index, untouched.binary_search_by_key(&(from_line + extent.first_line), moved).ok()?))
            });
            if let Some((count, skipped)) = in_step {
                extents.truncate(count);
                break (text, extents, touched.end + skipped);
            } else if to_line == new.len_lines() && touched.end + lookahead >= self.places.len() {
                break (text, extents, self.places.len());
            }
            lookahead *= 2;
        };
        let places: Vec<Place> = extents.iter().map(|extent| Place::new(extent, from_line)).collect();
        let resplit = first..end;

        // A statement whose text is as it was keeps its identity, and a sound one does whatever comment ends it.
        let same = |old: usize, extent: &Extent| {
            let (before, after) = (self.statement(old), &text[extent.range.clone()]);
            before == after || (!extent.is_directive && is_sound(old) && syntax::differ_only_at_end(&before, after))
        };
        let kept_front = (first..end).zip(&extents).take_while(|&(old, extent)| same(old, extent)).count();
        extents.drain(..kept_front);
        let kept_back = (first + kept_front..end)
            .rev()
            .zip(extents.iter().rev())
            .take_while(|&(old, extent)| same(old, extent))
            .count();
        extents.truncate(extents.len() - kept_back);
        end -= kept_back;
        let removed = first + kept_front..end;
        let touches_directives = self.places[removed.clone()]
            .iter()
            .chain(&places[kept_front..][..extents.len()])
            .any(|place| place.is_directive);

        if shift != 0 {
            for place in &mut self.places[resplit.end..] {
                place.first_line = place.first_line.wrapping_add_signed(shift as i32);
            }
        }
        self.places.splice(resplit, places);
        self.text = new;
        Replacement {
            removed,
            added: Unparsed { text, ranges: extents.into_iter().map(|extent| extent.range).collect() },
            touches_directives,
        }
    }
}

/// The bytes of `old` between what it shares with `new` at the start and at the end, if they differ.
pub fn differing_bytes(old: &Rope, new: &Rope) -> Option<TextRange> {
    let prefix = shared_length(old.chunks(), new.chunks(), false);
    if prefix == old.len_bytes() && prefix == new.len_bytes() {
        return None;
    }
    let (old_back, new_back) =
        (old.chunks_at_byte(old.len_bytes()).0.reversed(), new.chunks_at_byte(new.len_bytes()).0.reversed());
    let suffix = shared_length(old_back, new_back, true).min(old.len_bytes().min(new.len_bytes()) - prefix);
    Some(prefix..old.len_bytes() - suffix)
}

/// How many bytes two runs of chunks share. Versions of one rope share most chunks, which are not read.
fn shared_length<'a>(mut a: ropey::iter::Chunks<'a>, mut b: ropey::iter::Chunks<'a>, from_end: bool) -> usize {
    let cut = |chunk: &'a [u8], length: usize| match from_end {
        false => chunk.split_at(length),
        true => (&chunk[chunk.len() - length..], &chunk[..chunk.len() - length]),
    };
    let (mut rest_a, mut rest_b, mut shared): (&[u8], &[u8], usize) = (&[], &[], 0);
    loop {
        for (rest, chunks) in [(&mut rest_a, &mut a), (&mut rest_b, &mut b)] {
            while rest.is_empty() {
                let Some(chunk) = chunks.next() else { return shared };
                *rest = chunk.as_bytes();
            }
        }
        let length = rest_a.len().min(rest_b.len());
        let (part_a, part_b);
        ((part_a, rest_a), (part_b, rest_b)) = (cut(rest_a, length), cut(rest_b, length));
        if !std::ptr::eq(part_a, part_b) && part_a != part_b {
            let pairs = part_a.iter().zip(part_b);
            let equal = |(x, y): &(&u8, &u8)| x == y;
            return shared
                + if from_end { pairs.rev().take_while(equal).count() } else { pairs.take_while(equal).count() };
        }
        shared += length;
    }
}
