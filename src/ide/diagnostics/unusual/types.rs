//! The note on a word with a rare type, and the likelier analysis of its sample.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Note, Wanted, seldom, word_spot};
use crate::budget::Monitor;
use crate::corpus::LineId;
use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{Node, Phrase, TypeId};
use crate::ide::diagnostic::{Code, Finding};
use crate::ide::prose::code;
use crate::ide::snapshot::Snapshot;
use crate::ide::weighing::model_unless_cancelled;
use crate::ide::wording::phrases::{describe_role, quote_word};
use crate::parse::Derivation;
use crate::weights::Samples;
use crate::weights::suspects::derivations::{self, Slip};
use crate::weights::suspects::{Suspect, Use};

pub fn notes(snapshot: &Snapshot, lines: &[LineId], wanted: Wanted, monitor: &Monitor) -> Option<Vec<Note>> {
    if lines.is_empty() {
        return Some(Vec::new());
    }
    let (model, lines) = (model_unless_cancelled(snapshot, monitor)?, FxHashSet::from_iter(lines));
    let samples = model.samples();
    let judged = samples.lines.iter().positions(|line| lines.contains(line)).collect_vec();
    let accepts = |suspect: &Suspect<Slip>| {
        // If the likelier analysis is written as the sample is, the rare type was the learner's choice and no slip.
        let sample = Sample::new(snapshot, samples, suspect.at.sample);
        wanted.accepts(suspect) && suspect.slip.likelier.as_ref().is_none_or(|it| sample.would_change(it))
    };
    let suspects = derivations::suspects(&model, &judged, wanted.count, accepts, monitor)?;
    Some(suspects.iter().map(|suspect| note(snapshot, samples, suspect)).collect())
}

fn note(snapshot: &Snapshot, samples: &Samples, suspect: &Suspect<Slip>) -> Note {
    let Suspect { at: Use { sample, position }, ref slip, counts, .. } = *suspect;
    let (sample, corpus) = (Sample::new(snapshot, samples, sample), &snapshot.corpus);
    let word = quote_word(corpus, sample.phrase.words().nth(position).expect("the position is that of a word"));
    let [here, usual] = [slip.here, slip.usual].map(|ty| code(sample.printer().whole(ty)));
    let advice = match &slip.likelier {
        Some(likelier) => format!("More likely: {}", code(sample.difference(likelier, position))),
        None => "The words may be in the wrong order".into(),
    };
    let message = format!(
        "{word} has the type {here} {}, and {usual} {} times. Here it {}. {advice}",
        seldom(counts.here),
        counts.usual,
        describe_role(corpus, sample.phrase, position),
    );
    let mut finding = Finding::new(Code::Unusual, word_spot(snapshot, sample.id, position), message);
    for &Use { sample, position } in &suspect.examples {
        let other = Sample::new(snapshot, samples, sample);
        let message =
            format!("here {word} has the type {usual}, and {}", describe_role(corpus, other.phrase, position));
        finding = finding.with_related(word_spot(snapshot, other.id, position), message);
    }
    let rewriting = slip.likelier.as_ref().map(|likelier| sample.text(&sample.rewritten(likelier)));
    Note { finding, doubt: suspect.doubt, rewriting }
}

/// A sample as it is written and as it is derived. The phrases made here have types of the samples' table.
struct Sample<'a> {
    snapshot: &'a Snapshot,
    samples: &'a Samples,
    index: usize,
    id: LineId,
    phrase: &'a Phrase,
}

impl<'a> Sample<'a> {
    fn new(snapshot: &'a Snapshot, samples: &'a Samples, index: usize) -> Self {
        let id = samples.lines[index];
        Self { snapshot, samples, index, id, phrase: snapshot.corpus.sample(id).expect("a tree is that of a sample") }
    }

    fn printer(&self) -> TypePrinter<'a> {
        TypePrinter::new(&self.samples.types, self.snapshot.notation(self.snapshot.home(self.id).0))
    }

    fn text(&self, phrase: &Phrase) -> String {
        let printer = self.printer();
        print::phrase(phrase, self.snapshot.corpus.vocabulary(), |ty| printer.whole(ty))
    }

    /// The words of each phrase that has an annotation.
    fn annotated(&self) -> Vec<Range<usize>> {
        let nodes = self.phrase.nodes().iter().zip(self.phrase.word_ranges());
        nodes.filter(|(node, _)| matches!(node, Node::Annotate(_))).map(|(_, words)| words).collect()
    }

    /// The type that the sample's own derivation gives to these words, if they are a phrase of it.
    fn own_type(&self, words: &Range<usize>) -> Option<TypeId> {
        self.samples.trees[self.index].steps.iter().find(|step| step.words == *words).map(|step| step.ty)
    }

    fn would_change(&self, likelier: &Derivation) -> bool {
        let (annotated, own) = (self.annotated(), &self.samples.trees[self.index].steps);
        own.iter().zip(&likelier.steps).any(|(own, other)| {
            own.words != other.words
                || (own.words.len() > 1 && own.node != other.node())
                || (own.ty != other.ty && annotated.contains(&own.words))
        })
    }

    /// The sample with another derivation's structure. If it has annotations, so has each argument that is new.
    fn rewritten(&self, likelier: &Derivation) -> Phrase {
        let (annotated, steps) = (self.annotated(), &likelier.steps);
        let has_inner_annotation = annotated.iter().any(|words| *words != likelier.root().words);
        let mut is_argument = vec![false; steps.len()];
        for (index, step) in steps.iter().enumerate() {
            if let Node::Apply(slash) = step.node() {
                is_argument[slash.orient(index - 2 * steps[index - 1].words.len(), index - 1).1] = true;
            }
        }
        let (mut words, mut nodes) = (self.phrase.words(), Vec::new());
        for (index, step) in steps.iter().enumerate() {
            nodes.push(match step.node() {
                Node::Word(_) => Node::Word(words.next().expect("the derivation is of the sample's words")),
                node => node,
            });
            let needs_annotation = match self.own_type(&step.words) == Some(step.ty) {
                true => annotated.contains(&step.words),
                false => has_inner_annotation && is_argument[index],
            };
            // A learned variable means nothing in the text.
            if needs_annotation && self.samples.types.is_ground(step.ty) {
                nodes.push(Node::Annotate(step.ty));
            }
        }
        Phrase::new(&nodes)
    }

    /// The smallest phrase around a word that the likelier derivation has too, with the same type, as it has it.
    fn difference(&self, likelier: &Derivation, position: usize) -> String {
        let mut around = likelier.steps.iter().filter(|step| step.words.contains(&position));
        let shared = around.find(|step| self.own_type(&step.words) == Some(step.ty)).unwrap_or(likelier.root());
        let rewritten = self.rewritten(likelier);
        let root = rewritten.word_ranges().iter().position(|words| *words == shared.words);
        self.text(&root.map_or(rewritten.clone(), |root| rewritten.subphrase(root)))
    }
}
