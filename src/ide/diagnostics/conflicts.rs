//! The warnings on left-out samples, in a linguist's words.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::accounts::{Account, Support, Tallies};
use super::citations::cite;
use super::searches::{impossible_warning, undecided_warning};
use crate::corpus::LineId;
use crate::grammar::{Grammar, WordChange, WordId};
use crate::ide::diagnostic::{Code, Finding};
use crate::ide::lookup::spelling::Spellings;
use crate::ide::snapshot::{Derived, Snapshot};
use crate::ide::wording::verdict::describe_suggestions;
use crate::learn;
use crate::learn::{LeftOut, Why};

/// Of the conflicts with an assignment, this many are looked at for a missing directive. It would mend them all.
const ADVISED: usize = 20;

/// The warning on each left-out sample that is not deferred. The search for its slip is made again only when its
/// conflict is another, or a word that the search looked at has changed.
#[derive(Clone, Debug, Default)]
pub struct Wordings {
    by_line: FxHashMap<LineId, Wording>,
    /// The grammar that they are in terms of.
    grammar: Option<Arc<Grammar>>,
}

#[derive(Clone, Debug)]
struct Wording {
    why: Why,
    /// For a conflict: the account, and the counts and the advice that the finding gives with it.
    account: Option<Account>,
    said: Option<(Support, Option<String>)>,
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
        let (mut old, (all, deferred)) = (std::mem::take(&mut self.by_line), explained_and_deferred(snapshot));
        let earlier = self.grammar.replace(snapshot.grammar().clone());
        if all.is_empty() {
            return;
        }
        let spellings = snapshot.get::<Spellings>();
        let earlier = earlier.filter(|_| !old.is_empty());
        let changed = earlier.map_or_else(FxHashSet::default, |it| changed_words(snapshot, &spellings, &it));
        let mut unworded = Vec::new();
        for left_out in all {
            let is_current = |old: &Wording| {
                matches!((&old.why, &left_out.why), (Why::Conflict(a), Why::Conflict(b)) if Arc::ptr_eq(a, b))
                    && (changed.is_empty()
                        || !old.account.iter().flat_map(|it| &it.consulted).any(|word| changed.contains(word)))
            };
            match old.remove(&left_out.line).filter(is_current) {
                Some(wording) => {
                    self.by_line.insert(left_out.line, wording);
                }
                None if matches!(left_out.why, Why::Conflict(_)) => unworded.push(left_out),
                None => {
                    self.by_line.insert(left_out.line, Wording::new(snapshot, &spellings, left_out));
                }
            }
        }
        let worded = crate::parallel::map(&unworded, |left_out| Wording::new(snapshot, &spellings, left_out));
        self.by_line.extend(unworded.iter().map(|left_out| left_out.line).zip(worded));

        let is_assignment = |&line: &LineId| snapshot.corpus.sample(line).is_none();
        let with_assignments =
            all.iter().filter(|it| matches!(&it.why, Why::Conflict(it) if it.lines.iter().any(is_assignment)));
        let mut advice: FxHashMap<LineId, String> =
            with_assignments.take(ADVISED).filter_map(|it| Some((it.line, advise(snapshot, it.line)?))).collect();
        let tallies = Tallies::new(snapshot, self.accounts(), !deferred.is_empty());
        let supports = self.by_line.values().map(|it| Some(tallies.support(it.account.as_ref()?, true))).collect_vec();
        for ((line, wording), support) in self.by_line.iter_mut().zip(supports) {
            wording.say(snapshot, support.unwrap_or_default(), advice.remove(line));
        }
    }

    fn accounts(&self) -> impl Iterator<Item = &Account> {
        self.by_line.values().filter_map(|wording| wording.account.as_ref())
    }

    pub fn get(&self, id: LineId) -> Option<&Finding> {
        self.by_line.get(&id).map(|wording| &wording.finding)
    }
}

/// The words whose types are not as they were, and those that a new word is spelt nearly like.
fn changed_words(snapshot: &Snapshot, spellings: &Spellings, earlier: &Arc<Grammar>) -> FxHashSet<WordId> {
    let (grammar, mut changed) = (snapshot.grammar(), FxHashSet::default());
    let vocabulary = snapshot.corpus.vocabulary();
    if !Arc::ptr_eq(earlier, grammar) {
        let changes = grammar.vocabulary().ids().zip(grammar.changes_since(earlier, &[]));
        changed.extend(changes.filter(|&(_, change)| change != WordChange::Same).map(|(word, _)| word));
    }
    for new in vocabulary.ids().skip(earlier.vocabulary().len()) {
        changed.extend(spellings.near(vocabulary.spelling(new).0).into_iter().map(|(word, _)| word));
    }
    changed
}

impl Wording {
    /// The warning on a conflict has no message until [`Wording::say`].
    fn new(snapshot: &Snapshot, spellings: &Spellings, left_out: &LeftOut) -> Self {
        let statement = snapshot.sound_statement(left_out.line);
        let phrase = snapshot.corpus.sample(left_out.line).expect("only samples are left out");
        let mut account = None;
        let finding = match &left_out.why {
            Why::Conflict(conflict) => {
                let node = account.insert(Account::new(snapshot, spellings, left_out.line, conflict)).node;
                // A treebank's sentence has many lines, and the word's own is the one to look at.
                let place = match snapshot.is_imported(statement.file) {
                    true => statement.spot(statement.words_range(phrase.word_ranges().swap_remove(node))),
                    false => statement.whole(),
                };
                let related = cite(snapshot, left_out.line, &conflict.lines, phrase.subphrase(node).words().next());
                Finding { related, ..Finding::new(Code::NotLearnable, place, "") }
            }
            Why::Impossible { lines, crowding } => {
                impossible_warning(snapshot, &statement, phrase, lines, crowding.as_deref())
            }
            Why::Deferred(_) => {
                Finding::new(Code::NotLearnable, statement.whole(), "this sample conflicts with kept lines")
            }
            Why::Undecided => undecided_warning(snapshot, &statement, phrase),
        };
        Self { why: left_out.why.clone(), account, said: None, finding }
    }

    fn say(&mut self, snapshot: &Snapshot, support: Support, advice: Option<String>) {
        let Some(account) = &self.account else { return };
        let said = (support, advice);
        if self.said.as_ref() != Some(&said) {
            self.finding.message = [&account.message(snapshot, support)].into_iter().chain(&said.1).join("; ").into();
            self.said = Some(said);
        }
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
    if deferred.is_empty() {
        return Vec::new();
    }
    let (wordings, spellings) = (snapshot.get::<Wordings>(), snapshot.get::<Spellings>());
    let tallies = Tallies::new(snapshot, wordings.accounts(), true);
    crate::parallel::map(&with_reasons(snapshot, deferred), |left_out| {
        let mut wording = Wording::new(snapshot, &spellings, left_out);
        let support = wording.account.as_ref().map(|account| tallies.support(account, false));
        wording.say(snapshot, support.unwrap_or_default(), None);
        wording.finding
    })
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
