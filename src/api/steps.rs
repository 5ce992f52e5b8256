//! RG worked through, as a handout.

use itertools::Itertools;

use super::{Corpus, Document, Error, Note};
use crate::formats::handout::{Block, Handout, Span};
use crate::formats::picture::Picture;
use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{TypeId, Vocabulary, WordId};
use crate::learn::{self, Effect, Equation, NoSteps, Solution};

/// The words of all the samples together. No one would read the working for more.
const MOST_WORDS: usize = 2_000;
/// A longer type is cut short.
const MOST_ATOMS: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HandoutFormat {
    #[default]
    Text,
    /// A whole document.
    Latex,
    /// A page that needs no other file.
    Html,
}

impl Corpus {
    /// Works RG through on the samples, whatever the class: the labelled structures, the general form, the equations,
    /// the unifier and the grammar. If RG fails, the working ends there, and has a warning.
    pub fn steps(&self, format: HandoutFormat) -> Result<Document, Error> {
        let corpus = self.snapshot().corpus();
        match corpus.samples().map(|(_, phrase)| phrase.words().count()).sum() {
            0 => return Err(Error::Invalid(format!("{} has no sample to learn from", self.name().display()))),
            1..=MOST_WORDS => {}
            words => {
                return Err(Error::Limit(format!(
                    "the samples have {words} words, and steps are shown for at most {MOST_WORDS}"
                )));
            }
        }
        let steps = learn::steps(corpus).map_err(|why| self.refusal(why))?;
        let writer =
            Writer { vocabulary: corpus.vocabulary(), printer: TypePrinter::new(&steps.types, self.notation()) };
        let name = self.name().file_name().unwrap_or_default().display();
        let mut handout = Handout { title: format!("Learning a rigid grammar from {name}"), blocks: Vec::new() };

        handout.heading("1. Label the structures");
        handout.say([
            Span::text("The root of each structure gets "),
            Span::Type(TypePrinter::new(corpus.types(), self.notation()).whole(corpus.goal())),
            Span::text(" and each argument a new variable. The type of each functor follows from those."),
        ]);
        if corpus.samples().any(|(_, phrase)| phrase.annotations().next().is_some()) {
            handout.say([Span::text("An annotated node gets the type that is written on it.")]);
        }
        for structure in &steps.structures {
            let caption = Span::Code(print::phrase(&structure.structure(), writer.vocabulary, |_| String::new()));
            handout
                .blocks
                .push(Block::Figure(vec![caption], Picture::new(structure, writer.vocabulary, &writer.printer)));
        }

        handout.heading("2. Collect the general form");
        let assigned = if corpus.assignments().is_empty() { "" } else { ", after any that the file assigns to it" };
        handout.say([Span::Text(format!("In GF(D) a word has the type of each of its uses{assigned}."))]);
        let entries = steps.general_form.iter().map(|(word, types)| writer.entry(*word, types));
        handout.blocks.push(Block::List(entries.collect()));

        handout.heading("3. Unify the types of each word");
        writer.equations(&steps.equations, &mut handout);
        let mut notes = Vec::new();
        match &steps.solution {
            Some(solution) => writer.solution(solution, &mut handout),
            None => {
                handout.say([Span::text(
                    "There is no unifier, so RG fails: no rigid grammar generates all these structures.",
                )]);
                notes.push(Note::warning("warning: RG fails, as the types of a word do not unify"));
            }
        }
        let text = match format {
            HandoutFormat::Text => handout.text(),
            HandoutFormat::Latex => handout.latex(),
            HandoutFormat::Html => handout.html(),
        };
        Ok(Document { text, notes })
    }

    fn refusal(&self, why: NoSteps) -> Error {
        let (id, fault) = match why {
            NoSteps::Indefinite(id) if self.snapshot().corpus().sample(id).is_some_and(|it| it.is_full()) => {
                (id, "RG gives a word one type, and a word of this sample is assigned a choice of types")
            }
            NoSteps::Indefinite(id) => {
                (id, "RG learns from full structures, and this sample lacks a bracket or a mark")
            }
            NoSteps::Open(id) => {
                (id, "RG knows neither features nor schemata, and this sample or a word of it has one")
            }
            NoSteps::Annotations(id) => (id, "this sample cannot be labelled, as its annotations cannot all hold"),
        };
        let (file, line) = self.snapshot().line_number(id);
        Error::Invalid(format!("{}:{line}: {fault}", self.snapshot().path(file).display()))
    }
}

struct Writer<'a> {
    vocabulary: &'a Vocabulary,
    printer: TypePrinter<'a>,
}

impl Writer<'_> {
    fn ty(&self, ty: TypeId) -> Span {
        Span::Type(self.printer.within(ty, MOST_ATOMS))
    }

    fn word(&self, word: WordId) -> Vec<Span> {
        vec![Span::word(self.vocabulary.spelling(word))]
    }

    fn entry(&self, word: WordId, types: &[TypeId]) -> (Vec<Span>, Vec<Span>) {
        let types = Span::types(types.iter().map(|&ty| self.printer.within(ty, MOST_ATOMS)));
        (self.word(word), [vec![Span::text("↦ ")], types].concat())
    }

    fn pair(&self, [left, right]: [TypeId; 2], sign: &str) -> [Span; 3] {
        [self.ty(left), Span::text(sign), self.ty(right)]
    }

    fn equations(&self, equations: &[Equation], handout: &mut Handout) {
        if equations.is_empty() {
            return handout.say([Span::text("No word has two types, so there is no equation to solve.")]);
        }
        handout.say([Span::text("A rigid grammar gives a word one type, so these equations are solved in turn.")]);
        let mut rows = Vec::new();
        for Equation { word, sides, so_far, effect } in equations {
            rows.push((self.word(*word), self.pair(*sides, " = ").into()));
            if so_far != sides {
                rows.push((Vec::new(), [&[Span::text("is now ")], &self.pair(*so_far, " = ")[..]].concat()));
            }
            rows.push((Vec::new(), self.effect(effect)));
        }
        handout.blocks.push(Block::List(rows));
    }

    fn effect(&self, effect: &Effect) -> Vec<Span> {
        match effect {
            Effect::Binds(bindings) if bindings.is_empty() => vec![Span::text("holds already")],
            Effect::Binds(bindings) => {
                let lead = |index| Span::text(if index == 0 { "gives " } else { ", " });
                let bindings = bindings.iter().map(|&(variable, image)| self.pair([variable, image], " ↦ "));
                bindings.enumerate().flat_map(|(index, binding)| [lead(index)].into_iter().chain(binding)).collect_vec()
            }
            Effect::Clashes(parts) => {
                [&[Span::text("fails, as ")], &self.pair(*parts, " and ")[..], &[Span::text(" cannot be one type")]]
                    .concat()
            }
            Effect::Loops => vec![Span::text("fails, as a type would be a part of itself")],
        }
    }

    fn solution(&self, Solution { unifier, grammar }: &Solution, handout: &mut Handout) {
        if unifier.is_empty() {
            handout.say([Span::text("The most general unifier σ changes nothing.")]);
        } else {
            handout.say([Span::text("The most general unifier σ is this, and leaves any other variable as it is.")]);
            let rows = unifier.iter().map(|&(variable, image)| {
                (vec![Span::text("σ("), self.ty(variable), Span::text(")")], vec![Span::text("= "), self.ty(image)])
            });
            handout.blocks.push(Block::List(rows.collect()));
        }
        handout.heading("4. Apply the unifier");
        handout.say([Span::text("The grammar is RG(D) = σ[GF(D)].")]);
        handout.blocks.push(Block::List(grammar.iter().map(|&(word, ty)| self.entry(word, &[ty])).collect()));
    }
}
