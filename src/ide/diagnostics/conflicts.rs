//! The warnings on left-out samples, in a linguist's words.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::citations::cite;
use super::searches::{impossible_warning, undecided_warning};
use crate::grammar::{Phrase, Type, print};
use crate::ide::diagnostic::{Code, Finding};
use crate::ide::location::Spot;
use crate::ide::project::statement::Statement;
use crate::ide::prose::{code, count, list};
use crate::ide::snapshot::{Derived, Snapshot};
use crate::ide::wording::features::describe_learned_clash;
use crate::ide::wording::phrases::excerpt;
use crate::ide::wording::types::lettered;
use crate::ide::wording::verdict::describe_suggestions;
use crate::learn;
use crate::learn::{Conflict, LeftOut, LineId, Mismatch, Why};
use crate::parse::Forest;

/// Of the conflicts with an assignment, this many are looked at for a missing directive. It would mend them all.
const ADVISED: usize = 20;

/// The warning on each left-out sample that is not deferred. One is worded again only when its conflict
/// or its advice is another.
#[derive(Clone, Debug, Default)]
pub struct Wordings(FxHashMap<LineId, Wording>);

#[derive(Clone, Debug)]
struct Wording {
    why: Why,
    advice: Option<String>,
    finding: Finding,
}

impl Derived for Wordings {
    fn derive(snapshot: &Snapshot) -> Self {
        let mut wordings: Self = snapshot.take_earlier();
        if snapshot.is_learned() {
            wordings.update(snapshot);
        }
        wordings
    }
}

impl Wordings {
    fn update(&mut self, snapshot: &Snapshot) {
        let (mut old, (all, _)) = (std::mem::take(&mut self.0), explained_and_deferred(snapshot));
        let is_assignment = |&line: &LineId| snapshot.corpus.sample(line).is_none();
        let with_assignments =
            all.iter().filter(|it| matches!(&it.why, Why::Conflict(it) if it.lines.iter().any(is_assignment)));
        let mut advice: FxHashMap<LineId, String> =
            with_assignments.take(ADVISED).filter_map(|it| Some((it.line, advise(snapshot, it.line)?))).collect();
        for left_out in all {
            let advice = advice.remove(&left_out.line);
            let is_current = |old: &Wording| {
                old.advice == advice
                    && matches!((&old.why, &left_out.why), (Why::Conflict(a), Why::Conflict(b)) if Arc::ptr_eq(a, b))
            };
            let wording = old.remove(&left_out.line).filter(is_current).unwrap_or_else(|| Wording {
                why: left_out.why.clone(),
                finding: left_out_warning(snapshot, left_out, advice.as_deref()),
                advice,
            });
            self.0.insert(left_out.line, wording);
        }
    }

    pub fn get(&self, id: LineId) -> Option<&Finding> {
        self.0.get(&id).map(|wording| &wording.finding)
    }
}

/// The left-out samples that learning explained, and the later ones that it did not.
pub fn explained_and_deferred(snapshot: &Snapshot) -> (&[LeftOut], &[LeftOut]) {
    let all = &snapshot.outcome.left_out;
    all.split_at(all.partition_point(|left_out| !matches!(left_out.why, Why::Deferred(_))))
}

/// These left-out samples with their reasons. While a search runs, the deferred ones have none.
pub fn with_reasons(snapshot: &Snapshot, wanted: &[LeftOut]) -> Vec<LeftOut> {
    match snapshot.is_searching() {
        true => wanted.to_vec(),
        false => learn::explain_deferred(&snapshot.corpus, &snapshot.outcome.left_out, wanted),
    }
}

pub fn deferred_warnings(snapshot: &Snapshot, deferred: &[LeftOut]) -> Vec<Finding> {
    let explained = with_reasons(snapshot, deferred);
    crate::parallel::map(&explained, |left_out| left_out_warning(snapshot, left_out, None))
}

/// The warning on a sample, if it is left out.
pub fn warning_on(snapshot: &Snapshot, id: LineId) -> Option<Finding> {
    let deferred = || deferred_warnings(snapshot, std::slice::from_ref(snapshot.left_out(id)?)).pop();
    snapshot.get::<Wordings>().get(id).cloned().or_else(deferred)
}

fn advise(snapshot: &Snapshot, id: LineId) -> Option<String> {
    let (phrase, chart) = snapshot.parsed(id)?;
    describe_suggestions(snapshot, &chart, snapshot.question(phrase, snapshot.home(id).0))
}

fn left_out_warning(snapshot: &Snapshot, left_out: &LeftOut, advice: Option<&str>) -> Finding {
    let statement = snapshot.sound_statement(left_out.line);
    let phrase = snapshot.corpus.sample(left_out.line).expect("only samples are left out");
    match &left_out.why {
        Why::Conflict(conflict) => {
            let word = phrase.subphrase(conflict.node).words().next();
            let message =
                [&*describe_conflict(snapshot, &statement, phrase, conflict)].into_iter().chain(advice).join("; ");
            let mut finding = Finding::new(Code::NotLearnable, place(snapshot, &statement, phrase, conflict), message);
            finding.related = cite(snapshot, left_out.line, &conflict.lines, word);
            finding
        }
        Why::Impossible { lines, crowding } => {
            impossible_warning(snapshot, &statement, phrase, lines, crowding.as_deref())
        }
        Why::Deferred(_) => {
            Finding::new(Code::NotLearnable, statement.whole(), "this sample conflicts with kept lines")
        }
        Why::Undecided => undecided_warning(snapshot, &statement, phrase),
    }
}

/// The sample, or in a treebank, where that has many lines, just the words in question.
fn place(snapshot: &Snapshot, statement: &Statement, phrase: &Phrase, conflict: &Conflict) -> Spot {
    if !snapshot.is_imported(statement.file) {
        return statement.whole();
    }
    let forest = Forest::new(phrase);
    statement.spot(statement.words_range(forest.words(forest.of_node(conflict.node))))
}

fn describe_conflict(snapshot: &Snapshot, statement: &Statement, phrase: &Phrase, conflict: &Conflict) -> String {
    let printer = lettered(&conflict.types, snapshot.notation(statement.file));
    let ty = |ty| code(printer.brief(ty));
    let forest = Forest::new(phrase);
    let subject = code(excerpt(&snapshot.corpus, phrase, forest.words(forest.of_node(conflict.node))));
    let cause = match conflict.mismatch {
        Mismatch::Feature(feature, sides) => return describe_learned_clash(&snapshot.corpus, feature, sides),
        Mismatch::Cycle => "a type would be inside itself".into(),
        Mismatch::Parts(a, b) => {
            let is_whole = (a, b) == (conflict.has, conflict.needs);
            match (conflict.types[a], conflict.types[b]) {
                (Type::Functor { slash, .. }, Type::Functor { slash: other, .. }) => format!(
                    "they have different slashes, as {} takes its argument on the {} and {} on the {}",
                    if is_whole { "the first".into() } else { ty(a) },
                    slash.side(),
                    if is_whole { "the second".into() } else { ty(b) },
                    other.side(),
                ),
                (Type::Functor { .. }, _) => {
                    format!("{} takes an argument, and the constant {} takes none", ty(a), ty(b))
                }
                (_, Type::Functor { .. }) => {
                    format!("{} takes an argument, and the constant {} takes none", ty(b), ty(a))
                }
                _ => format!("{} and {} are different constants", ty(a), ty(b)),
            }
        }
    };
    let (has, needs) = (ty(conflict.has), ty(conflict.needs));
    let types = match conflict.lines.len() {
        0 => format!("{has} and {needs}, in this sample alone"),
        _ if !conflict.given.is_empty() => {
            format!("{has} to agree with {} and {needs} in this one", count(conflict.lines.len(), "other line"))
        }
        1 => format!("{has} by another line and {needs} here"),
        _ => format!("{has} by other lines and {needs} here"),
    };
    let given = conflict
        .given
        .iter()
        .map(|&(word, its)| format!("{} is {}", code(print::word(snapshot.corpus.vocabulary(), word)), ty(its)));
    let given = if conflict.given.is_empty() { String::new() } else { format!("here {}, so ", list(given, 3, "and")) };
    format!("{given}{subject} would need two types, {types}. They cannot be one: {cause}")
}
