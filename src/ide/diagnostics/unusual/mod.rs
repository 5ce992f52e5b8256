//! The notes on uses of words that are probably mistakes.
//!
//! They take seconds on a treebank and are no faults, so `check` leaves them out. The editor shows the striking ones.

mod links;
mod types;

use crate::budget::Monitor;
use crate::corpus::LineId;
use crate::ide::diagnostic::{Diagnostic, Finding};
use crate::ide::location::Spot;
use crate::ide::slow::Slow;
use crate::ide::snapshot::{Derived, Snapshot};
use crate::learn::Class;
use crate::weights::suspects::{OVERWHELMING, Suspect};

/// The most notes that the editor shows.
const MOST_SHOWN: usize = 100;

#[derive(Clone, Debug)]
pub struct Note {
    pub finding: Finding,
    doubt: f64,
    /// The likelier analysis, to be written in place of the sample's phrase.
    pub rewriting: Option<String>,
}

/// Which suspects are wanted.
#[derive(Clone, Copy)]
struct Wanted {
    count: usize,
    only_striking: bool,
}

impl Wanted {
    fn accepts<Slip>(self, suspect: &Suspect<Slip>) -> bool {
        !self.only_striking || suspect.is_striking()
    }
}

/// The notes that the editor shows.
#[derive(Debug, Default)]
pub struct Unusual(Vec<Note>);

impl Derived for Unusual {
    const OUTLIVES_CHECKS: bool = true;

    fn derive(snapshot: &Snapshot) -> Self {
        Self::derive_unless_cancelled(snapshot, &Monitor::default()).unwrap_or_default()
    }
}

impl Slow for Unusual {
    /// Learning the models takes too long for an edit even on a small corpus, so all that is quick is to find none.
    fn is_slow(snapshot: &Snapshot) -> bool {
        let is_common = |uses: usize| uses > OVERWHELMING as usize;
        if snapshot.files().any(|file| snapshot.is_imported(file)) {
            return is_common(snapshot.corpus.sample_count());
        }
        let grammar = snapshot.grammar();
        let may_slip = |word| grammar.entries(word).len() > 1 && is_common(snapshot.corpus.uses(word).len());
        snapshot.settings().class != Class::RIGID && grammar.words().any(may_slip)
    }

    fn derive_unless_cancelled(snapshot: &Snapshot, monitor: &Monitor) -> Option<Self> {
        if !Self::is_slow(snapshot) {
            return Some(Self::default());
        }
        find(snapshot, Wanted { count: MOST_SHOWN, only_striking: true }, monitor).map(Self)
    }
}

pub fn unusual_notes(snapshot: &Snapshot) -> Vec<Finding> {
    let notes = snapshot.at_hand::<Unusual>().unwrap_or_default();
    notes.0.iter().map(|note| &note.finding).filter(|finding| finding.is_in(&snapshot.corpus)).cloned().collect()
}

/// The note that the editor shows on a sample.
pub fn unusual_note(snapshot: &Snapshot, id: LineId) -> Option<Note> {
    let notes = snapshot.at_hand::<Unusual>()?;
    notes.0.iter().find(|note| note.finding.place.line == id && note.finding.is_in(&snapshot.corpus)).cloned()
}

/// The `count` uses that are most likely to be mistakes, the worst first. `None` if it was cancelled.
pub fn suspects(snapshot: &Snapshot, count: usize, monitor: &Monitor) -> Option<Vec<Diagnostic>> {
    let notes = find(snapshot, Wanted { count, only_striking: false }, monitor)?;
    Some(notes.iter().map(|note| note.finding.moved(|spot| snapshot.locate(spot))).collect())
}

/// A sample that was a dependency tree is judged as that, and any other with a full structure by its derivation.
fn find(snapshot: &Snapshot, wanted: Wanted, monitor: &Monitor) -> Option<Vec<Note>> {
    let (mut trees, mut structures) = (Vec::new(), Vec::new());
    for &id in snapshot.corpus.sequence() {
        if let Some(phrase) = snapshot.corpus.sample(id) {
            match snapshot.annotations(id) {
                Some((map, annotations)) => trees.push(links::Sentence { id, phrase, map, annotations }),
                None if phrase.is_full() => structures.push(id),
                None => {}
            }
        }
    }
    let mut notes = links::notes(snapshot, &trees, wanted, monitor)?;
    notes.append(&mut types::notes(snapshot, &structures, wanted, monitor)?);
    notes.sort_by(|a, b| b.doubt.total_cmp(&a.doubt));
    notes.truncate(wanted.count);
    Some(notes)
}

fn word_spot(snapshot: &Snapshot, id: LineId, position: usize) -> Spot {
    let statement = snapshot.sound_statement(id);
    statement.spot(statement.words_range(position..position + 1))
}

/// How often the suspect use occurs.
fn seldom(count: u32) -> String {
    if count == 1 { "only here".into() } else { format!("{count} times") }
}
