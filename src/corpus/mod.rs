//! What there is to learn from: lines in order, with the indexes that make an edit cheap.
//!
//! A sample is *definite* if it leaves a learner no choice: it is a full structure, and its annotations settle the
//! entry of any word that is assigned several. Only the other samples take a search under `rigid`.

mod demands;
mod entries;
mod line;
mod words;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

pub use self::demands::DemandTable;
pub use self::line::{Line, LineId};
use self::words::WordIndexes;
use crate::grammar::{Grammar, Phrase, Type, TypeId, Types, Variable, Vocabulary, WordId};

/// What has happened to a corpus since a learner last saw it.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub removed: Vec<LineId>,
    pub added: Vec<LineId>,
    /// Whether any of those lines is one that a learner reads.
    lessons: bool,
    pub(crate) assignments: bool,
    /// Whether samples that did not change now say something else: they have started or stopped being definite, or an
    /// entry that is made afresh is another.
    pub(crate) meanings: bool,
    /// Whether words may now first appear in another order.
    pub(crate) word_order: bool,
}

/// Samples, assignments and checks, in the order of their text.
#[derive(Clone, Debug)]
pub struct Corpus {
    vocabulary: Arc<Vocabulary>,
    types: Types,
    goal: TypeId,
    lines: Vec<Line>,
    sequence: Vec<LineId>,
    position: Vec<u32>,
    // These lists are all in the order of `sequence`.
    assignments: Vec<LineId>,
    stars: Vec<LineId>,
    checks: Vec<LineId>,
    indefinite: Vec<LineId>,
    sample_count: usize,
    assigned: Vec<SmallVec<[(TypeId, LineId); 1]>>,
    has_choices: bool,
    has_schemata: bool,
    /// Where it is worked out whether a sample is definite.
    demands: DemandTable,
    indexes: WordIndexes,
    changes: Changes,
}

const GONE: u32 = u32::MAX;

impl Default for Corpus {
    /// An empty corpus whose goal is `t`.
    fn default() -> Self {
        let mut types = Types::default();
        Self {
            vocabulary: Arc::default(),
            goal: types.constant("t"),
            types,
            lines: Vec::new(),
            sequence: Vec::new(),
            position: Vec::new(),
            assignments: Vec::new(),
            stars: Vec::new(),
            checks: Vec::new(),
            indefinite: Vec::new(),
            sample_count: 0,
            assigned: Vec::new(),
            has_choices: false,
            has_schemata: false,
            demands: DemandTable::default(),
            indexes: WordIndexes::default(),
            changes: Changes::default(),
        }
    }
}

impl Corpus {
    /// A corpus with this one's words, types and goal, and these lines.
    pub fn with_lines(&self, lines: impl IntoIterator<Item = Line>) -> Self {
        Self::over(self.vocabulary.clone(), self.types.clone(), self.goal, lines)
    }

    /// The same with no lines, for a few more words that are to be forgotten again.
    pub fn scratch(&self) -> Self {
        let vocabulary = Vocabulary::extending(self.vocabulary.clone()).into();
        Self { vocabulary, types: self.types.clone(), goal: self.goal, ..Self::default() }
    }

    /// A corpus with a grammar's words, types and goal, and these lines.
    pub fn over_grammar(grammar: &Grammar, lines: impl IntoIterator<Item = Line>) -> Self {
        Self::over(grammar.vocabulary().clone(), grammar.types().clone(), grammar.goal(), lines)
    }

    fn over(vocabulary: Arc<Vocabulary>, types: Types, goal: TypeId, lines: impl IntoIterator<Item = Line>) -> Self {
        let mut corpus = Self { vocabulary, types, goal, ..Self::default() };
        corpus.splice(0..0, lines);
        corpus
    }

    pub fn word(&mut self, text: &str, sense: Option<&str>) -> WordId {
        // Grammars share the vocabulary, so it is copied only for a word that is really new.
        self.vocabulary.get(text, sense).unwrap_or_else(|| Arc::make_mut(&mut self.vocabulary).intern(text, sense))
    }

    pub fn vocabulary(&self) -> &Arc<Vocabulary> {
        &self.vocabulary
    }

    /// The table of the types that lines write.
    pub fn types(&self) -> &Types {
        &self.types
    }

    pub fn types_mut(&mut self) -> &mut Types {
        &mut self.types
    }

    pub fn goal(&self) -> TypeId {
        self.goal
    }

    /// Call this before any learning. `goal` is a constant.
    pub fn set_goal(&mut self, goal: TypeId) {
        self.goal = goal;
    }

    pub fn push(&mut self, line: Line) -> LineId {
        self.splice(self.sequence.len()..self.sequence.len(), [line]);
        self.sequence[self.sequence.len() - 1]
    }

    /// Replaces the lines at these positions.
    pub fn splice(&mut self, range: Range<usize>, lines: impl IntoIterator<Item = Line>) {
        let first = self.lines.len();
        self.lines.extend(lines);
        let added: Vec<LineId> = (first..self.lines.len()).map(|id| LineId(id as u32)).collect();
        let removed = self.sequence[range.clone()].to_vec();
        self.splice_lists(&range, &removed, &added);
        let moved_words = self.splice_words(&range, &removed, &added);

        let moved_to = if added.len() == removed.len() { range.end } else { usize::MAX };
        self.sequence.splice(range.clone(), added.iter().copied());
        self.position.resize(self.lines.len(), GONE);
        for (position, id) in self.sequence.iter().enumerate().take(moved_to).skip(range.start) {
            self.position[id.index()] = position as u32;
        }
        let reassigned = removed.iter().chain(&added).any(|&id| matches!(self[id], Line::Assignment(_)));
        self.changes.lessons |=
            removed.iter().chain(&added).any(|&id| !matches!(self[id], Line::Check(_) | Line::Other));
        for id in &removed {
            self.position[id.index()] = GONE;
            self.lines[id.index()] = Line::Other;
        }
        if reassigned {
            self.gather_assignments();
        }
        if let Some(words) = &moved_words {
            self.reorder(words);
        }
        self.changes.word_order |= moved_words.is_none_or(|words| !words.is_empty());
        self.changes.removed.extend(removed);
        self.changes.added.extend(added);
    }

    /// Updates the lists of lines, while the positions are still the old ones.
    fn splice_lists(&mut self, range: &Range<usize>, removed: &[LineId], added: &[LineId]) {
        let (mut assignments, mut stars, mut checks, mut indefinite) = (vec![], vec![], vec![], vec![]);
        for &id in added {
            match self[id] {
                Line::Assignment(_) => assignments.push(id),
                Line::Star(_) => stars.push(id),
                Line::Check(_) => checks.push(id),
                Line::Sample(_) => {
                    self.sample_count += 1;
                    if self.is_indefinite(id) {
                        indefinite.push(id);
                    }
                }
                Line::Other => {}
            }
        }
        self.sample_count -= removed.iter().filter_map(|&id| self.sample(id)).count();
        let lists = [&mut self.assignments, &mut self.stars, &mut self.checks, &mut self.indefinite];
        for (list, new) in lists.into_iter().zip([assignments, stars, checks, indefinite]) {
            list.splice(places(list, &self.position, range), new);
        }
    }

    fn gather_assignments(&mut self) {
        let entries_where = |corpus: &Self, is_listed: fn(&Self, WordId) -> bool| -> Vec<(WordId, TypeId)> {
            let words = (0..corpus.assigned.len()).map(WordId::from_index).filter(|&word| is_listed(corpus, word));
            words.flat_map(|word| corpus.assigned(word).iter().map(move |&(ty, _)| (word, ty))).collect()
        };
        let with_choices = |corpus: &Self| entries_where(corpus, |corpus, word| corpus.assigned(word).len() > 1);
        let afresh = |corpus: &Self| entries_where(corpus, |corpus, word| corpus.afresh_entry(word).is_some());
        let (before, afresh_before) = (with_choices(self), afresh(self));
        self.assigned.clear();
        self.assigned.resize(self.vocabulary.len(), SmallVec::new());
        let mut seen = FxHashSet::default();
        for &id in &self.assignments {
            let Line::Assignment(entries) = &self.lines[id.index()] else { continue };
            for &(word, ty) in entries.iter().filter(|&&entry| seen.insert(entry)) {
                self.assigned[word.index()].push((ty, id));
            }
        }
        self.changes.assignments = true;
        let after = with_choices(self);
        self.has_choices = !after.is_empty();
        self.has_schemata = self.assigned.iter().flatten().any(|&(ty, _)| self.types.is_schema(ty));
        self.changes.meanings |= afresh(self) != afresh_before;
        if after != before {
            let mut indefinite = self.sequence.clone();
            indefinite.retain(|&id| self.is_indefinite(id));
            self.changes.meanings |= indefinite != self.indefinite;
            self.indefinite = indefinite;
        }
    }

    /// Whether a sample, an assignment or a star has come or gone since the changes were last taken.
    pub fn has_new_lessons(&self) -> bool {
        self.changes.lessons
    }

    /// What has changed since this was last called.
    pub fn take_changes(&mut self) -> Changes {
        let mut changes = std::mem::take(&mut self.changes);
        changes.added.retain(|&id| self.contains(id));
        changes
    }

    /// Every line, in order.
    pub fn sequence(&self) -> &[LineId] {
        &self.sequence
    }

    pub fn contains(&self, id: LineId) -> bool {
        self.position[id.index()] != GONE
    }

    /// The line's index in [`Corpus::sequence`].
    pub fn position(&self, id: LineId) -> usize {
        self.position[id.index()] as usize
    }

    /// How many lines there have ever been, the removed ones included.
    pub fn ids_used(&self) -> usize {
        self.lines.len()
    }

    /// The lines that have come since this many ids were used, and have not gone again.
    pub fn added_since(&self, ids_used: usize) -> impl Iterator<Item = LineId> {
        (ids_used..self.lines.len()).map(|id| LineId(id as u32)).filter(|&id| self.contains(id))
    }

    pub fn sample(&self, id: LineId) -> Option<&Phrase> {
        self[id].sample()
    }

    pub fn samples(&self) -> impl Iterator<Item = (LineId, &Phrase)> {
        self.sequence.iter().filter_map(|&id| Some((id, self.sample(id)?)))
    }

    pub fn sample_count(&self) -> usize {
        self.sample_count
    }

    pub fn assignments(&self) -> &[LineId] {
        &self.assignments
    }

    pub fn stars(&self) -> &[LineId] {
        &self.stars
    }

    pub fn checks(&self) -> &[LineId] {
        &self.checks
    }

    /// The samples that leave a choice: of a structure, or among a word's assigned entries.
    pub fn indefinite(&self) -> &[LineId] {
        &self.indefinite
    }

    fn is_indefinite(&mut self, id: LineId) -> bool {
        let Some(phrase) = self.lines[id.index()].sample() else { return false };
        if !self.has_choices {
            return !phrase.is_full();
        }
        let mut demands = std::mem::take(&mut self.demands);
        let is_settled = self.settled_entries(phrase, &mut demands).is_some();
        self.demands = demands;
        !is_settled
    }

    pub fn definite(&self) -> impl Iterator<Item = LineId> {
        self.sequence.iter().copied().filter(|&id| self.is_definite(id))
    }

    pub fn is_definite(&self, id: LineId) -> bool {
        self.sample(id).is_some()
            && self.indefinite.binary_search_by_key(&self.position(id), |&it| self.position(it)).is_err()
    }

    /// The word's distinct assigned types, each with the first line that gives it.
    pub fn assigned(&self, word: WordId) -> &[(TypeId, LineId)] {
        self.assigned.get(word.index()).map_or(&[], |entries| entries)
    }

    /// Whether an assigned type is a lone `_`, which only leaves room for an entry.
    pub fn is_room(&self, ty: TypeId) -> bool {
        matches!(self.types[ty], Type::Variable(Variable::Fresh(_)))
    }
}

/// Where a list in the order of the text has the lines at these positions.
fn places(list: &[LineId], position: &[u32], range: &Range<usize>) -> Range<usize> {
    let at = |bound: usize| list.partition_point(|id| (position[id.index()] as usize) < bound);
    at(range.start)..at(range.end)
}

impl std::ops::Index<LineId> for Corpus {
    type Output = Line;

    fn index(&self, id: LineId) -> &Line {
        &self.lines[id.index()]
    }
}
