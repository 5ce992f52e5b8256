//! The warnings on `?` and `*` lines. Most `?` lines are checked again only if one of their words has changed.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::diagnostic::Finding;
use super::prose::code;
use super::{Code, Project};
use crate::grammar::{Chart, Grammar, Phrase, WordChange, WordId, print};
use crate::learn::{Corpus, Evidence, Line, LineId};

#[derive(Debug, Default)]
pub(super) struct Checks {
    /// The grammar of the last update, and how many lines there had been by then.
    judged: Option<(Arc<Grammar>, usize)>,
    /// The `?` lines that hold each word, and those that write a variable. Some may have gone since.
    by_word: FxHashMap<WordId, Vec<LineId>>,
    with_variables: Vec<LineId>,
    failing: FxHashMap<LineId, Failure>,
    overgenerated: Vec<Finding>,
}

#[derive(Debug)]
struct Failure {
    finding: Finding,
    /// Whether it tells only of the types of the line's own words. Advice rests on the whole grammar.
    is_local: bool,
}

impl Checks {
    pub fn update(&mut self, project: &Project) {
        let (corpus, grammar) = (&project.corpus, project.grammar());
        let (old, ids_used) = self.judged.replace((grammar.clone(), corpus.ids_used())).unzip();
        self.failing.retain(|&id, _| corpus.contains(id));
        let old = old.filter(|old| !Arc::ptr_eq(old, grammar) && !corpus.checks().is_empty());
        let mut stale = old.map_or(Vec::new(), |old| self.stale(project, &old));
        if !corpus.checks().is_empty() {
            stale.extend(corpus.added_since(ids_used.unwrap_or(0)).filter(|&id| self.enter(corpus, id)));
        }
        let mut chart = project.chart();
        for (id, phrase) in stale.into_iter().filter_map(|id| Some((id, corpus[id].phrase()?))) {
            if chart.parse(phrase, corpus.types()) {
                self.failing.remove(&id);
            } else {
                let is_known = |word| !grammar.entries(word).is_empty();
                let is_local = phrase.words().all(is_known) && project.needs_no_directive(phrase);
                self.failing.insert(id, Failure { finding: project.not_generated(id, phrase, &chart), is_local });
            }
        }
        let stars = corpus.stars().iter().filter_map(|&id| Some((id, corpus[id].phrase()?)));
        self.overgenerated.clear();
        for (id, phrase) in stars {
            if chart.parse(phrase, corpus.types()) {
                self.overgenerated.push(project.overgenerated(id, phrase, &chart));
            }
        }
    }

    /// Indexes a new line if it is a `?` line, and says whether it is.
    fn enter(&mut self, corpus: &Corpus, id: LineId) -> bool {
        let Line::Check(phrase) = &corpus[id] else { return false };
        phrase.words().for_each(|word| self.by_word.entry(word).or_default().push(id));
        self.with_variables.extend(phrase.writes_variables(corpus.types()).then_some(id));
        true
    }

    /// The lines whose verdict, or its wording, may differ under the new grammar.
    fn stale(&self, project: &Project, old: &Grammar) -> Vec<LineId> {
        let (corpus, new) = (&project.corpus, project.grammar());
        let (changes, vocabulary) = (new.changes_since(old, &corpus.words_by_frequency()), new.vocabulary());
        let changed = vocabulary.ids().filter(|word| changes[word.index()] == WordChange::Changed);
        let written_as = changed.flat_map(|word| [Some(word), vocabulary.get(vocabulary.spelling(word).0, None)]);
        let holding = written_as.flatten().dedup().filter_map(|word| self.by_word.get(&word)).flatten();
        // A variable may have a new name, which shows in a warning and matters to a line that writes one.
        let is_same = |word| vocabulary.readings(word).all(|it| changes[it.index()] == WordChange::Same);
        let reworded = self
            .failing
            .iter()
            .filter(|&(&id, failure)| !(failure.is_local && project.yields_goal() && corpus[id].words().all(is_same)));
        holding
            .chain(&self.with_variables)
            .chain(reworded.map(|(id, _)| id))
            .copied()
            .sorted_unstable()
            .dedup()
            .collect()
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.failing.values().map(|failure| &failure.finding).chain(&self.overgenerated)
    }
}

impl Project {
    fn not_generated(&self, id: LineId, phrase: &Phrase, chart: &Chart) -> Finding {
        let statement = self.sound_statement(id);
        let reason = self.why_not(chart, phrase, statement.file);
        Finding::new(Code::NotGenerated, statement.whole(), format!("not generated: {}", reason.marked()))
    }

    fn overgenerated(&self, id: LineId, phrase: &Phrase, chart: &Chart) -> Finding {
        let statement = self.sound_statement(id);
        let derivation = chart.derivation().expect("the phrase is generated");
        let structure = print::phrase(&derivation.structure(), self.corpus.vocabulary(), |_| String::new());
        let verdict = self.word_avoidance(id);
        let mut finding = Finding::new(
            Code::Overgenerated,
            statement.whole(),
            format!("the grammar generates this, as {}; {verdict}", code(structure)),
        );
        for line in Evidence::new(&self.corpus, self.grammar(), |line| self.left_out(line).is_none())
            .lines_generating(phrase, &derivation)
        {
            finding = finding.with_related(self.sound_statement(line).whole(), "this line helps to bring it about");
        }
        finding
    }
}
