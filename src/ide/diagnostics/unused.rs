//! The hint on a written assignment that no sentence can use, and the words for why a type is of no use.

use itertools::Itertools;

use super::focus::Areas;
use crate::corpus::{Line, LineId};
use crate::grammar::{TypeId, WordId};
use crate::ide::diagnostic::{Code, Finding};
use crate::ide::prose::code;
use crate::ide::snapshot::Snapshot;
use crate::ide::wording::types::describe_gap;
use crate::theory::{Gap, Usage};

/// The `cap` hints that are nearest to the focus, and how many more there are.
pub fn unused_assignments(snapshot: &Snapshot, cap: usize, areas: &Areas) -> (Vec<Finding>, usize) {
    // The analysis is of application and plain types, and anything more may put a type to use.
    if snapshot.corpus.assignments().is_empty() || !snapshot.grammar().is_classical() {
        return (Vec::new(), 0);
    }
    let gaps = Usage::new(snapshot.grammar()).context_gaps();
    let (mut findings, mut more) = (Vec::new(), 0);
    for &id in snapshot.corpus.assignments().iter().sorted_by_cached_key(|&&id| areas.distance(id)) {
        let Line::Assignment(entries) = &snapshot.corpus[id] else { continue };
        let unused = (entries.iter().enumerate())
            .filter_map(|(index, &(word, written))| Some((index, unused_entry(snapshot, word, written, &gaps)?)));
        let unused = unused.collect_vec().into_iter().unique_by(|&(_, (ty, _))| ty).collect_vec();
        let shown = unused.len().min(cap - findings.len());
        more += unused.len() - shown;
        if shown > 0 {
            findings.extend(hints_on(snapshot, id, &unused[..shown]));
        }
    }
    (findings, more)
}

/// What learning made of a written type, and why no sentence uses that, if none does.
fn unused_entry(snapshot: &Snapshot, word: WordId, written: TypeId, gaps: &[Option<Gap>]) -> Option<(TypeId, Gap)> {
    let (grammar, corpus) = (snapshot.grammar(), &snapshot.corpus);
    let mut unused = grammar.entries(word).iter().filter_map(|&ty| Some((ty, gaps[ty.index()]?)));
    let entry = unused.find(|&(ty, _)| !corpus.is_room(written) && grammar.fits(ty, corpus.types(), written))?;
    // A sample that is not a sentence may be what the entry is for.
    let is_sentence = |&id: &LineId| corpus.sample(id).is_some_and(|sample| sample.is_sentence());
    corpus.uses(word).iter().all(is_sentence).then_some(entry)
}

/// A hint for each of these entries of an assignment, which are given by their index in it.
fn hints_on(snapshot: &Snapshot, id: LineId, unused: &[(usize, (TypeId, Gap))]) -> Vec<Finding> {
    let statement = snapshot.sound_statement(id);
    let types = statement.tree.types();
    let hint = |&(index, (ty, gap)): &(usize, (TypeId, Gap))| {
        let (written, why) = (
            code(snapshot.printer(statement.file).brief(ty)),
            describe_gap(snapshot, snapshot.grammar(), ty, gap, statement.file),
        );
        let message = format!("no sentence can use the type {written}: {}", why.marked());
        Finding::new(Code::Unused, statement.spot(types[index % types.len()].clone()), message)
    };
    unused.iter().map(hint).collect()
}
