//! Which diagnostics come first when there are more than an editor can show.

use std::ops::Range;

use itertools::Itertools;

use crate::corpus::LineId;
use crate::ide::location::Location;
use crate::ide::snapshot::Snapshot;

/// So many statements on either side of an edit are likely to be on screen, even if the editor does not say so.
const AROUND_AN_EDIT: usize = 30;

/// Where the user is. With none of either, that is at the top.
#[derive(Clone, Debug, Default)]
pub struct Focus {
    /// The last edit of each file.
    pub edits: Vec<Location>,
    /// What is on screen, the latest first.
    pub screens: Vec<Location>,
}

/// How a line stands to the focus, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nearness {
    Edited,
    /// In this one of the areas.
    InView(usize),
    Away,
}

/// A focus as positions in the corpus.
pub struct Areas<'a> {
    snapshot: &'a Snapshot,
    edited: Vec<LineId>,
    areas: Vec<Range<usize>>,
}

impl<'a> Areas<'a> {
    pub fn new(snapshot: &'a Snapshot, focus: &Focus) -> Self {
        let corpus = &snapshot.corpus;
        let (mut edited, mut areas) = (Vec::new(), Vec::new());
        for Location { file, range } in &focus.edits {
            edited.extend(snapshot.lines_in(*file, range.start..range.start));
            // The edit may be in a comment, or after the last statement.
            let next = snapshot.lines_in(*file, range.start..usize::MAX).next();
            let at = next.map_or(corpus.sequence().len(), |id| corpus.position(id));
            areas.push(at.saturating_sub(AROUND_AN_EDIT)..at + AROUND_AN_EDIT + 1);
        }
        for Location { file, range } in &focus.screens {
            let positions = snapshot.lines_in(*file, range.clone()).map(|id| corpus.position(id));
            if let Some((first, last)) = positions.minmax().into_option() {
                areas.push(first..last + 1);
            }
        }
        Self { snapshot, edited, areas }
    }

    pub fn has_edits(&self) -> bool {
        !self.edited.is_empty()
    }

    pub fn nearness(&self, id: LineId) -> Nearness {
        if self.edited.contains(&id) {
            return Nearness::Edited;
        }
        let position = self.snapshot.corpus.position(id);
        self.areas.iter().position(|area| area.contains(&position)).map_or(Nearness::Away, Nearness::InView)
    }

    /// How many statements the line is from the nearest area, and then from the top.
    pub fn distance(&self, id: LineId) -> (usize, usize) {
        let position = self.snapshot.corpus.position(id);
        let from = |area: &Range<usize>| area.start.saturating_sub(position) + (position + 1).saturating_sub(area.end);
        (self.areas.iter().map(from).min().unwrap_or(0), position)
    }

    /// The items that are in view, and then the nearest until there are `least`. Both lists are in the order of the text.
    pub fn nearest<T: Clone>(&self, items: &[T], line: impl Fn(&T) -> LineId, least: usize) -> Vec<T> {
        if items.len() <= least {
            return items.to_vec();
        }
        let index_at = |bound| items.partition_point(|item| self.snapshot.corpus.position(line(item)) < bound);
        let around = |area: &Range<usize>| {
            index_at(area.start).saturating_sub(least)..(index_at(area.end) + least).min(items.len())
        };
        let mut indexes = self.areas.iter().flat_map(around).chain(0..least).sorted_unstable().dedup().collect_vec();
        indexes.sort_by_cached_key(|&index| self.distance(line(&items[index])));
        let in_view = indexes.iter().filter(|&&index| self.nearness(line(&items[index])) != Nearness::Away).count();
        indexes.truncate(least.max(in_view));
        indexes.into_iter().sorted_unstable().map(|index| items[index].clone()).collect()
    }
}
