//! The warnings on left-out samples, in a linguist's words.

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::diagnostic::{Finding, Related, Spot};
use super::left_out::lettered;
use super::prose::{code, count, list};
use super::statement::Statement;
use super::{Code, Project};
use crate::grammar::print;
use crate::grammar::{Forest, Node, Phrase, Type, WordId};
use crate::learn::{self, Conflict, LeftOut, Line, LineId, Mismatch, Why};

/// Of the conflicts with an assignment, this many are looked at for a missing directive. It would mend them all.
const ADVISED: usize = 20;

/// The warning on each left-out sample that is not deferred. One is worded again only when its conflict
/// or its advice is another.
#[derive(Debug, Default)]
pub(super) struct Wordings(FxHashMap<LineId, Wording>);

#[derive(Debug)]
struct Wording {
    why: Why,
    advice: Option<String>,
    finding: Finding,
}

impl Wordings {
    pub fn update(&mut self, project: &Project) {
        let (mut old, (all, _)) = (std::mem::take(&mut self.0), project.explained_and_deferred());
        let is_assignment = |&line: &LineId| project.corpus.sample(line).is_none();
        let with_assignments =
            all.iter().filter(|it| matches!(&it.why, Why::Conflict(it) if it.lines.iter().any(is_assignment)));
        let mut advice: FxHashMap<LineId, String> =
            with_assignments.take(ADVISED).filter_map(|it| Some((it.line, project.advise(it.line)?))).collect();
        for left_out in all {
            let advice = advice.remove(&left_out.line);
            let is_current = |old: &Wording| {
                old.advice == advice
                    && matches!((&old.why, &left_out.why), (Why::Conflict(a), Why::Conflict(b)) if Arc::ptr_eq(a, b))
            };
            let wording = old.remove(&left_out.line).filter(is_current).unwrap_or_else(|| Wording {
                why: left_out.why.clone(),
                finding: project.word_left_out(left_out, advice.as_deref()),
                advice,
            });
            self.0.insert(left_out.line, wording);
        }
    }

    pub fn get(&self, id: LineId) -> Option<&Finding> {
        self.0.get(&id).map(|wording| &wording.finding)
    }
}

impl Project {
    /// The left-out samples that learning explained, and the later ones that it did not.
    pub(super) fn explained_and_deferred(&self) -> (&[LeftOut], &[LeftOut]) {
        let all = &self.outcome.left_out;
        all.split_at(all.partition_point(|left_out| !matches!(left_out.why, Why::Deferred(_))))
    }

    /// These left-out samples with their reasons. While a search runs, the deferred ones have none.
    pub(super) fn with_reasons(&self, wanted: &[LeftOut]) -> Vec<LeftOut> {
        match self.is_searching() {
            true => wanted.to_vec(),
            false => learn::explain_deferred(&self.corpus, &self.outcome.left_out, wanted),
        }
    }

    pub(super) fn word_deferred(&self, deferred: &[LeftOut]) -> Vec<Finding> {
        // Most projects have none, and should not start threads to find that out.
        if deferred.is_empty() {
            return Vec::new();
        }
        let explained = self.with_reasons(deferred);
        explained.par_iter().with_min_len(64).map(|left_out| self.word_left_out(left_out, None)).collect()
    }

    /// The warning on a sample, if it is left out.
    pub(super) fn warning_on(&self, id: LineId) -> Option<Cow<'_, Finding>> {
        let deferred = || self.word_deferred(std::slice::from_ref(self.left_out(id)?)).pop().map(Cow::Owned);
        self.wordings.get(id).map(Cow::Borrowed).or_else(deferred)
    }

    fn advise(&self, id: LineId) -> Option<String> {
        let (phrase, chart) = self.parsed(id)?;
        self.word_suggestions(&chart, phrase, self.home(id).0)
    }

    fn word_left_out(&self, left_out: &LeftOut, advice: Option<&str>) -> Finding {
        let statement = self.sound_statement(left_out.line);
        let phrase = self.corpus.sample(left_out.line).expect("only samples are left out");
        match &left_out.why {
            Why::Conflict(conflict) => {
                let word = phrase.subphrase(conflict.node).words().next();
                let message = [&*self.word_conflict(&statement, phrase, conflict)].into_iter().chain(advice).join("; ");
                let mut finding = Finding::new(Code::NotLearnable, statement.whole(), message);
                finding.related = self.cite(left_out.line, &conflict.lines, word);
                finding
            }
            Why::Impossible { lines, crowding } => self.word_impossible(&statement, phrase, lines, crowding.as_deref()),
            Why::Deferred(_) => {
                Finding::new(Code::NotLearnable, statement.whole(), "this sample conflicts with kept lines")
            }
            Why::Undecided => self.word_undecided(&statement, phrase),
        }
    }

    fn word_conflict(&self, statement: &Statement, phrase: &Phrase, conflict: &Conflict) -> String {
        let printer = lettered(&conflict.types, self.notation(statement.file));
        let ty = |ty| code(printer.brief(ty));
        let forest = Forest::new(phrase);
        let subject = code(self.word_stretch(phrase, forest.words(forest.of_node(conflict.node))));
        let cause = match conflict.mismatch {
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
            .map(|&(word, its)| format!("{} is {}", code(print::word(self.corpus.vocabulary(), word)), ty(its)));
        let given =
            if conflict.given.is_empty() { String::new() } else { format!("here {}, so ", list(given, 3, "and")) };
        format!("{given}{subject} would need two types, {types}. They cannot be one: {cause}")
    }

    /// Points into each of `lines` at the word that ties it to the sample, `subject` if possible.
    pub(super) fn cite(&self, sample: LineId, lines: &[LineId], subject: Option<WordId>) -> Vec<Related<Spot>> {
        let mut holders: FxHashMap<WordId, usize> = FxHashMap::default();
        for (line, weight) in lines.iter().map(|&line| (line, 1)).chain([(sample, lines.len() + 1)]) {
            self.corpus[line].words().unique().for_each(|word| *holders.entry(word).or_default() += weight);
        }
        let related = |&line: &LineId| {
            let statement = self.sound_statement(line);
            let words: Vec<WordId> = self.words_of(&statement).collect();
            let at =
                (0..words.len()).rev().max_by_key(|&at| (Some(words[at]) == subject, holders[&words[at]])).unwrap_or(0);
            let name = code(print::word(self.corpus.vocabulary(), words[at]));
            let message = match &self.corpus[line] {
                Line::Sample(phrase) => format!("here {name} {}", self.word_role(phrase, at)),
                _ => format!("{name} is assigned its type here"),
            };
            Related { place: statement.spot(statement.words_range(at..at + 1)), message: message.into() }
        };
        lines.iter().map(related).collect()
    }

    /// The word that each word of the statement's text stands for.
    pub(super) fn words_of<'a>(&'a self, statement: &'a Statement) -> impl Iterator<Item = WordId> + 'a {
        statement.words().filter_map(|range| self.word_written(&statement.text[range]))
    }

    /// What the word at a position of a phrase takes, and what takes it.
    pub(super) fn word_role(&self, phrase: &Phrase, position: usize) -> String {
        let forest = Forest::new(phrase);
        let stretch = |span| code(self.word_stretch(phrase, forest.words(span)));
        let mut roles = Vec::new();
        let mut ending = Some("heads the line".to_owned());
        let above = phrase
            .nodes()
            .iter()
            .enumerate()
            .filter(|&(node, _)| forest.words(forest.of_node(node)).contains(&position));
        for (node, &kind) in above {
            match kind {
                Node::Apply(slash) => {
                    let span = forest.of_node(node);
                    let (functor, argument) = slash.orient(forest.part(span, 0, 1), forest.part(span, 1, 1));
                    if forest.words(argument).contains(&position) {
                        ending = Some(format!("is the argument of {}", stretch(functor)));
                        break;
                    }
                    roles.push(format!("{} on its {}", stretch(argument), slash.side()));
                }
                Node::Open(_) => {
                    ending = None;
                    break;
                }
                Node::Word(_) | Node::Annotate(_) => {}
            }
        }
        let takes = (!roles.is_empty()).then(|| format!("takes {}", list(roles.into_iter(), 3, "and")));
        match (takes, ending) {
            (Some(takes), Some(ending)) => format!("{takes}, and then {ending}"),
            (takes, ending) => takes.or(ending).unwrap_or_else(|| "is used".into()),
        }
    }
}
