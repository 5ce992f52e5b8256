//! The warnings on `?` and `*` lines. A passing `?` line is checked again only if one of its words has changed.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::diagnostic::Finding;
use super::prose::code;
use super::{Code, Project};
use crate::grammar::{Chart, Grammar, Node, Phrase, WordChange, print};
use crate::learn::{Evidence, LineId};

#[derive(Debug, Default)]
pub(super) struct Checks {
    /// The grammar of the last update, and how many lines there had been by then.
    judged: Option<(Arc<Grammar>, usize)>,
    failing: FxHashMap<LineId, Finding>,
    overgenerated: Vec<Finding>,
}

impl Checks {
    pub fn update(&mut self, project: &Project) {
        let (corpus, grammar) = (&project.corpus, project.grammar());
        let judged = self.judged.replace((grammar.clone(), corpus.ids_used()));
        self.failing.retain(|&id, _| corpus.contains(id));
        let mut changes = Vec::new();
        if let Some((old, _)) =
            judged.as_ref().filter(|(old, _)| !Arc::ptr_eq(old, grammar) && !corpus.checks().is_empty())
        {
            changes = grammar.changes_since(old, &corpus.words_by_frequency());
            for word in grammar.vocabulary().ids() {
                changes[word.index()] = grammar
                    .vocabulary()
                    .senses(word)
                    .iter()
                    .fold(changes[word.index()], |worst, sense| worst.max(changes[sense.index()]));
            }
        }
        let mut chart = project.chart();
        for &id in corpus.checks() {
            let Some(phrase) = corpus[id].phrase() else { continue };
            // A new name for a variable matters to an annotation that writes one.
            let is_stale = || {
                let change = phrase.nodes().iter().map(|&node| match node {
                    Node::Word(word) => changes.get(word.index()).copied().unwrap_or(WordChange::Same),
                    Node::Annotate(ty) if !corpus.types().is_ground(ty) => WordChange::Changed,
                    _ => WordChange::Same,
                });
                // The advice on a failing line depends on the whole grammar.
                self.failing.contains_key(&id) || change.max() == Some(WordChange::Changed)
            };
            if judged.as_ref().is_none_or(|&(_, ids)| id.index() >= ids) || (!changes.is_empty() && is_stale()) {
                if chart.parse(phrase, corpus.types()) {
                    self.failing.remove(&id);
                } else {
                    self.failing.insert(id, project.not_generated(id, phrase, &chart));
                }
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

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.failing.values().chain(&self.overgenerated)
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
