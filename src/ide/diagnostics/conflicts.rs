//! The warnings on left-out samples, in a linguist's words.

use std::sync::{Arc, Mutex, PoisonError};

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
use crate::learn::{Explainer, FEW_CONFLICTS, LeftOut, Why};

/// Of the conflicts with an assignment, this many are looked at for a missing directive. It would mend them all.
const ADVISED: usize = 20;

/// What was last said of the left-out samples, for the next snapshot to start from.
#[derive(Debug)]
struct LastWordings(Mutex<Wordings>);

impl Derived for LastWordings {
    fn derive(snapshot: &Snapshot) -> Self {
        Self(Mutex::new(snapshot.latest::<Self>().map(|earlier| earlier.take()).unwrap_or_default()))
    }
}

impl LastWordings {
    fn take(&self) -> Wordings {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn put(&self, wordings: Wordings) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = wordings;
    }
}

/// The warnings on some left-out samples. The search for a slip is made again only when the sample's conflict is
/// another, or a word that the search looked at has changed.
#[derive(Debug, Default)]
struct Wordings {
    by_line: FxHashMap<LineId, Wording>,
    /// The grammar that they are in terms of.
    grammar: Option<Arc<Grammar>>,
    explainer: Explainer,
}

#[derive(Clone, Debug)]
struct Wording {
    why: Why,
    /// For a conflict: the account, and the counts and the advice that the finding gives with it.
    account: Option<Account>,
    said: Option<(Support, Option<String>)>,
    finding: Finding,
}

/// Whether too many samples are left out to look at them all. A warning then says nothing that rests on the others.
pub fn has_many_left_out(snapshot: &Snapshot) -> bool {
    snapshot.outcome.left_out.len() > FEW_CONFLICTS
}

/// The warnings on these left-out samples, in order. Until the text is learned from, only earlier ones are at hand.
pub fn warnings(snapshot: &Snapshot, wanted: &[LeftOut]) -> Vec<Finding> {
    let last = snapshot.get::<LastWordings>();
    let mut wordings = last.take();
    if snapshot.is_learned() {
        wordings.update(snapshot, if has_many_left_out(snapshot) { wanted } else { &snapshot.outcome.left_out });
    }
    let found = wanted.iter().filter_map(|it| Some(wordings.by_line.get(&it.line)?.finding.clone())).collect();
    last.put(wordings);
    found
}

/// The warning on a sample, if it is left out.
pub fn warning_on(snapshot: &Snapshot, id: LineId) -> Option<Finding> {
    let wanted = std::slice::from_ref(snapshot.left_out(id)?);
    if !has_many_left_out(snapshot) || !snapshot.is_learned() {
        return warnings(snapshot, wanted).pop();
    }
    // Those that the editor shows stay remembered.
    let mut own = Wordings::default();
    own.update(snapshot, wanted);
    own.by_line.remove(&id).map(|wording| wording.finding)
}

/// These left-out samples with their reasons. Until the text is learned from, the deferred ones have none.
pub fn with_reasons(snapshot: &Snapshot, wanted: &[LeftOut]) -> Vec<LeftOut> {
    match snapshot.is_learned() {
        true => Explainer::default().explain(&snapshot.corpus, &snapshot.outcome.left_out, wanted),
        false => wanted.to_vec(),
    }
}

impl Wordings {
    fn update(&mut self, snapshot: &Snapshot, wanted: &[LeftOut]) {
        let mut old = std::mem::take(&mut self.by_line);
        let wanted = &self.explainer.explain(&snapshot.corpus, &snapshot.outcome.left_out, wanted);
        let earlier = self.grammar.replace(snapshot.grammar().clone());
        if wanted.is_empty() {
            return;
        }
        let spellings = snapshot.get::<Spellings>();
        let is_same_grammar = earlier.as_ref().is_some_and(|earlier| Arc::ptr_eq(earlier, snapshot.grammar()));
        let earlier = earlier.filter(|_| !old.is_empty());
        let changed = earlier.map_or_else(FxHashSet::default, |it| changed_words(snapshot, &spellings, &it));
        let mut unworded = Vec::new();
        for left_out in wanted {
            let is_current = |old: &Wording| match (&old.why, &left_out.why) {
                (Why::Conflict(then), Why::Conflict(now)) => {
                    let mut consulted = old.account.iter().flat_map(|account| &account.consulted);
                    Arc::ptr_eq(then, now) && (changed.is_empty() || !consulted.any(|word| changed.contains(word)))
                }
                // Each search has a grammar of its own.
                _ => is_same_grammar,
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
        self.say(snapshot, wanted);
    }

    /// Gives the warnings their counts and their advice, which nearly any edit may change.
    fn say(&mut self, snapshot: &Snapshot, wanted: &[LeftOut]) {
        let (corpus, are_many) = (&snapshot.corpus, has_many_left_out(snapshot));
        let mut advisable = wanted;
        if are_many {
            let end = corpus.position(snapshot.outcome.left_out[ADVISED].line);
            advisable = &wanted[..wanted.partition_point(|it| corpus.position(it.line) < end)];
        }
        let is_assignment = |&line: &LineId| corpus.sample(line).is_none();
        let with_assignments =
            advisable.iter().filter(|it| matches!(&it.why, Why::Conflict(it) if it.lines.iter().any(is_assignment)));
        let mut advice: FxHashMap<LineId, String> =
            with_assignments.take(ADVISED).filter_map(|it| Some((it.line, advise(snapshot, it.line)?))).collect();
        let counted = self.by_line.values().filter(|_| !are_many).filter_map(|wording| wording.account.as_ref());
        let mut tallies = Tallies::new(snapshot, counted);
        let supports = self.by_line.values().map(|it| Some(tallies.support(it.account.as_ref()?))).collect_vec();
        for ((line, wording), support) in self.by_line.iter_mut().zip(supports) {
            wording.say(snapshot, support.unwrap_or_default(), advice.remove(line));
        }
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
            Why::Deferred(_) => unreachable!("a conflict is explained before it is put into words"),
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

fn advise(snapshot: &Snapshot, id: LineId) -> Option<String> {
    let (phrase, chart) = snapshot.parsed(id)?;
    describe_suggestions(snapshot, &chart, snapshot.question(phrase, snapshot.home(id).0))
}
