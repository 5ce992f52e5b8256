//! The warnings on `?` and `*` lines. Most `?` lines are checked again only if one of their words has changed.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::searches::describe_avoidance;
use crate::corpus::{Corpus, Line, LineId};
use crate::grammar::{Grammar, WordChange, WordId, print};
use crate::ide::diagnostic::{Code, Finding};
use crate::ide::lookup::census::Census;
use crate::ide::project::reader::Question;
use crate::ide::prose::code;
use crate::ide::snapshot::{Derived, Snapshot};
use crate::ide::wording::advice::needs_no_directive;
use crate::ide::wording::verdict::{Verdict, describe_means, examine};
use crate::learn::Evidence;
use crate::parse::{Chart, Derivation};

#[derive(Clone, Debug, Default)]
pub struct Checks {
    /// The grammar of the last update, and how many lines there had been by then.
    judged: Option<(Arc<Grammar>, usize)>,
    /// The `?` lines that hold each word, and those that write a variable. Some may have gone since.
    by_word: FxHashMap<WordId, Vec<LineId>>,
    with_variables: Vec<LineId>,
    failing: FxHashMap<LineId, Failure>,
    starred: Vec<Finding>,
}

#[derive(Clone, Debug)]
struct Failure {
    finding: Finding,
    /// Whether it tells only of the types of the line's own words. Advice rests on the whole grammar.
    is_local: bool,
}

impl Derived for Checks {
    fn derive(snapshot: &Snapshot) -> Self {
        let mut checks: Self = snapshot.take_earlier();
        if snapshot.is_learned() {
            checks.update(snapshot);
        }
        checks
    }
}

impl Checks {
    fn update(&mut self, snapshot: &Snapshot) {
        let (corpus, grammar) = (&snapshot.corpus, snapshot.grammar());
        let (old, ids_used) = self.judged.replace((grammar.clone(), corpus.ids_used())).unzip();
        self.failing.retain(|&id, _| corpus.contains(id));
        let old = old.filter(|old| !Arc::ptr_eq(old, grammar) && !corpus.checks().is_empty());
        let mut stale = old.map_or(Vec::new(), |old| self.stale(snapshot, &old));
        if !corpus.checks().is_empty() {
            stale.extend(corpus.added_since(ids_used.unwrap_or(0)).filter(|&id| self.enter(corpus, id)));
        }
        let mut chart = snapshot.chart();
        for (id, phrase) in stale.into_iter().filter_map(|id| Some((id, corpus[id].phrase()?))) {
            let Some(finding) = fault(snapshot, &mut chart, id) else {
                self.failing.remove(&id);
                continue;
            };
            let is_known = |word| !grammar.entries(word).is_empty();
            let is_local = phrase.words().all(is_known) && needs_no_directive(snapshot, phrase);
            self.failing.insert(id, Failure { finding, is_local });
        }
        self.starred = corpus.stars().iter().filter_map(|&id| fault(snapshot, &mut chart, id)).collect();
    }

    /// Indexes a new line if it is a `?` line, and says whether it is.
    fn enter(&mut self, corpus: &Corpus, id: LineId) -> bool {
        let Line::Check(phrase) = &corpus[id] else { return false };
        for word in phrase.words() {
            self.by_word.entry(word).or_default().push(id);
        }
        if phrase.writes_variables(corpus.types()) {
            self.with_variables.push(id);
        }
        true
    }

    /// The lines whose verdict, or its wording, may differ under the new grammar.
    fn stale(&self, snapshot: &Snapshot, old: &Grammar) -> Vec<LineId> {
        let (corpus, new) = (&snapshot.corpus, snapshot.grammar());
        // Any entry may be the one that writes a feature on a stem, which shows in the types of other words.
        // Nor does a comparison of types tell whose meaning has changed.
        if !new.types().features().is_empty() || new.has_meanings() || old.has_meanings() {
            return corpus.checks().to_vec();
        }
        let (changes, vocabulary) = (new.changes_since(old, &corpus.words_by_frequency()), new.vocabulary());
        let changed = vocabulary.ids().filter(|word| changes[word.index()] == WordChange::Changed);
        let written_as = changed.flat_map(|word| [Some(word), vocabulary.get(vocabulary.spelling(word).0, None)]);
        let holding = written_as.flatten().dedup().filter_map(|word| self.by_word.get(&word)).flatten();
        // A variable may have a new name, which shows in a warning and matters to a line that writes one.
        let is_same = |word| vocabulary.readings(word).all(|it| changes[it.index()] == WordChange::Same);
        let reworded = self.failing.iter().filter(|&(&id, failure)| {
            !(failure.is_local && snapshot.get::<Census>().yields_goal && corpus[id].words().all(is_same))
        });
        holding
            .chain(&self.with_variables)
            .chain(reworded.map(|(id, _)| id))
            .copied()
            .sorted_unstable()
            .dedup()
            .collect()
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.failing.values().map(|failure| &failure.finding).chain(&self.starred)
    }
}

/// What is wrong with a `?` line or a `*` line, if anything.
fn fault(snapshot: &Snapshot, chart: &mut Chart, id: LineId) -> Option<Finding> {
    let (question, is_starred, grammar) = (snapshot.question_on(id)?, snapshot.is_starred(id), snapshot.grammar());
    if !chart.parse(question.phrase, question.corpus.types()) && is_starred && !chart.is_cut_short() {
        return None;
    }
    let (code, message) = match examine(snapshot, chart, question) {
        Ok(found) if is_starred => return Some(overgenerated(snapshot, id, question, found.or(chart.derivation())?)),
        Ok(None) if grammar.has_meanings() => {
            (Code::Limit, chart.derivation()?.meaning(grammar.vocabulary()).err()?.to_string().into())
        }
        Ok(_) | Err(Verdict::Generated { .. }) => return None,
        Err(Verdict::Rejected(_)) if is_starred => return None,
        Err(Verdict::Rejected(reason)) => (Code::NotGenerated, format!("not generated: {}", reason.marked()).into()),
        Err(Verdict::Undecided(reason)) => (Code::Undecided, format!("undecided: {}", reason.marked()).into()),
        Err(Verdict::PastLimit(reason)) => (Code::Limit, reason),
    };
    Some(Finding::new(code, snapshot.sound_statement(id).whole(), message))
}

fn overgenerated(snapshot: &Snapshot, id: LineId, question: Question, derivation: Derivation) -> Finding {
    let (statement, phrase) = (snapshot.sound_statement(id), question.phrase);
    let structure = print::phrase(&derivation.structure(), snapshot.corpus.vocabulary(), |_| String::new());
    if question.meaning.is_some() {
        let message = format!("the grammar gives this phrase that meaning, as {}", code(structure));
        return Finding::new(Code::Overgenerated, statement.whole(), message);
    }
    let is_other_goal = phrase.is_sentence() && snapshot.grammar().goals().len() > 1 && {
        derivation.types.outline(derivation.root().ty) != derivation.types.outline(snapshot.grammar().goal())
    };
    // Learning knows of neither, so it can say nothing of how to avoid the phrase.
    if is_other_goal || !derivation.rules().is_empty() {
        let message = format!(
            "the grammar generates this, as {}, {}",
            code(structure),
            describe_means(snapshot, &derivation, statement.file)
        );
        return Finding::new(Code::Overgenerated, statement.whole(), message);
    }
    let verdict = describe_avoidance(snapshot, id);
    let mut finding = Finding::new(
        Code::Overgenerated,
        statement.whole(),
        format!("the grammar generates this, as {}; {verdict}", code(structure)),
    );
    for line in Evidence::new(&snapshot.corpus, snapshot.grammar(), |line| snapshot.left_out(line).is_none())
        .lines_generating(phrase, &derivation)
    {
        finding = finding.with_related(snapshot.sound_statement(line).whole(), "this line helps to bring it about");
    }
    finding
}
