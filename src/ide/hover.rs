//! What is shown for the word, mark or bracket under the cursor.

use std::ops::Range;

use itertools::Itertools;

use super::prose::{backticks_around, code, count};
use super::statement::Statement;
use super::{FileId, Location, Project, Prose, Verdict};
use crate::formats::picture::Picture;
use crate::grammar::{Chart, Derivation, Node, Phrase, Senses, TypeId, WordId, print};
use crate::learn::Line;
use crate::syntax::TextRange;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    pub range: TextRange,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    /// Lines of the `.abg` language.
    Code(String),
    /// Text for a fixed-width font.
    Picture(String),
    Paragraph(Prose),
    /// A list of other places, each with what it says.
    Links(Vec<(Location, Prose)>),
}

/// How many of a word's types, and how many other lines, a hover lists.
const LISTED: usize = 8;
/// The atoms of the type that a hover is about, past which it is cut short.
const ATOMS: usize = 60;

impl Project {
    pub fn hover(&self, file: FileId, offset: usize) -> Option<Hover> {
        let statement = self.statement_at(file, offset)?;
        let line = &self.corpus[statement.id];
        let target = statement.node_at(offset);
        let mut blocks = Vec::new();
        match line {
            Line::Other => return None,
            Line::Assignment(_) => {
                blocks.extend(self.show_entries(self.words_of(&statement).nth(target.as_ref()?.0)?, None, file))
            }
            Line::Sample(phrase) => {
                let mut chart = Chart::new(self.grammar(), Senses::Exact);
                chart.parse(phrase, self.corpus.types());
                let derivation = chart.derivation();
                blocks.extend(
                    target
                        .iter()
                        .flat_map(|&(node, _)| self.show_node(phrase, node, &chart, derivation.as_ref(), file)),
                );
                blocks.extend(self.show_left_out(&statement));
            }
            Line::Check(phrase) | Line::Star(phrase) => {
                let mut chart = self.chart();
                let verdict = self.judge(&mut chart, phrase, file);
                let derivation =
                    if let Verdict::Generated { derivation, .. } = &verdict { Some(derivation) } else { None };
                blocks.extend(
                    target.iter().flat_map(|&(node, _)| self.show_node(phrase, node, &chart, derivation, file)),
                );
                blocks.extend(self.show_verdict(&verdict, matches!(line, Line::Star(_)), file));
            }
        }
        if self.is_searching() {
            blocks.push(Block::Paragraph("A search is running, so this is from the last result.".into()));
        }
        let range = statement.location(target.map_or(statement.tree.range.clone(), |(_, range)| range)).range;
        (!blocks.is_empty() && (range.start..=range.end).contains(&offset)).then_some(Hover { range, blocks })
    }

    /// The type that a word or bracket has in the derivation or, with none, those that it could have.
    fn show_node(
        &self,
        phrase: &Phrase,
        node: usize,
        chart: &Chart,
        derivation: Option<&Derivation>,
        file: FileId,
    ) -> Vec<Block> {
        let span = chart.forest().of_node(node);
        let words: Range<usize> = chart.forest().words(span);
        let used = derivation.and_then(|derivation| derivation.steps.iter().find(|step| step.words == words));
        match (used.map_or(phrase.nodes()[node], |step| step.node), chart.types(span)) {
            (Node::Word(word), types) if types.is_empty() || !self.grammar().entries(word).is_empty() => {
                self.show_entries(word, used.map(|step| step.ty), file)
            }
            (_, []) => {
                vec![Block::Paragraph(format!("{} has no type.", code(self.word_stretch(phrase, words))).into())]
            }
            (_, types) => {
                let name = self.word_stretch(phrase, words);
                self.show_types(&name, used.map_or(types, |step| std::slice::from_ref(&step.ty)), file)
            }
        }
    }

    fn show_entries(&self, word: WordId, used: Option<TypeId>, file: FileId) -> Vec<Block> {
        let name = print::word(self.corpus.vocabulary(), word);
        let others = self.grammar().entries(word).iter().copied().filter(|&ty| Some(ty) != used).collect_vec();
        match used {
            None if others.is_empty() => {
                vec![Block::Paragraph(format!("{} has no type: no kept line uses it.", code(name)).into())]
            }
            None => self.show_types(&name, &others, file),
            Some(used) => {
                let mut blocks = self.show_types(&name, &[used], file);
                if !others.is_empty() {
                    blocks.push(Block::Paragraph(
                        format!("Elsewhere it has {}:", count(others.len(), "other type")).into(),
                    ));
                    blocks.extend(self.show_types(&name, &others, file));
                }
                blocks
            }
        }
    }

    fn show_types(&self, name: &str, types: &[TypeId], file: FileId) -> Vec<Block> {
        let printer = self.printer(file);
        let atoms = if types.len() == 1 { ATOMS } else { print::BRIEF_TYPE_ATOMS };
        let lines = types
            .iter()
            .map(|&ty| format!("{name} : {}", printer.within(ty, atoms)))
            .sorted_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        let more = (types.len() > LISTED).then(|| format!("# and {} more", types.len() - LISTED));
        vec![Block::Code(lines.take(LISTED).chain(more).join("\n"))]
    }

    fn show_left_out(&self, statement: &Statement) -> Vec<Block> {
        let Some(finding) = self.wordings.get(statement.id) else { return Vec::new() };
        let related = finding.related.iter().filter(|related| self.corpus.contains(related.place.line));
        let links =
            related.take(LISTED).map(|related| (self.locate(&related.place), related.message.clone())).collect_vec();
        let heading = Block::Paragraph(format!("This sample is left out: {}.", finding.message.marked()).into());
        std::iter::once(heading).chain((!links.is_empty()).then_some(Block::Links(links))).collect()
    }

    fn show_verdict(&self, verdict: &Verdict, is_star: bool, file: FileId) -> Vec<Block> {
        match verdict {
            Verdict::Generated { derivation, derivations, types } => {
                let generated = self.word_generated(types, *derivations, file);
                let heading = format!("{}{}", generated.marked(), if is_star { ", though it is starred" } else { "" });
                let picture = Picture::new(derivation, self.grammar(), self.notation(file)).text();
                vec![Block::Paragraph(Prose::from(heading).sentence()), Block::Picture(picture)]
            }
            Verdict::Rejected(reason) => {
                let heading = if is_star { "Not generated, as it should be" } else { "Not generated" };
                vec![Block::Paragraph(format!("{heading}: {}.", reason.marked()).into())]
            }
        }
    }

    /// "line 7", or "lexicon.abg:7" for a place in another file than `from`.
    fn word_place(&self, location: &Location, from: FileId) -> String {
        let line = self.text(location.file).byte_to_line(location.range.start) + 1;
        let name = self.path(location.file).file_name().unwrap_or_default().display();
        if location.file == from { format!("line {line}") } else { code(format!("{name}:{line}")) }
    }

    /// Blocks about `file` as plain text.
    pub fn plain_text(&self, blocks: &[Block], file: FileId) -> String {
        let text = |block: &Block| match block {
            Block::Code(text) | Block::Picture(text) => text.clone(),
            Block::Paragraph(prose) => prose.to_string(),
            Block::Links(links) => links
                .iter()
                .map(|(place, prose)| format!("- {}: {prose}", Prose::from(self.word_place(place, file))))
                .join("\n"),
        };
        blocks.iter().map(text).join("\n\n")
    }

    /// Blocks about `file` as Markdown. `address` gives the target of a link.
    pub fn markdown(&self, blocks: &[Block], file: FileId, address: impl Fn(&Location) -> String) -> String {
        let fenced = |language: &str, text: &str| format!("{0}{language}\n{text}\n{0}", backticks_around(text, 3));
        let link = |(place, prose): &(Location, Prose)| {
            format!(
                "- [{}](<{}>): {}",
                Prose::from(self.word_place(place, file)).markdown(),
                address(place),
                prose.markdown()
            )
        };
        let text = |block: &Block| match block {
            Block::Code(text) => fenced("abgram", text),
            Block::Picture(text) => fenced("text", text),
            Block::Paragraph(prose) => prose.markdown(),
            Block::Links(links) => links.iter().map(link).join("\n"),
        };
        blocks.iter().map(text).join("\n\n")
    }
}
