//! What is shown for the word, mark, bracket or type under the cursor, and for a whole line.

use itertools::Itertools;

use super::prose::code;
use super::statement::Statement;
use super::{Block, FileId, Project, Verdict};
use crate::formats::picture::Picture;
use crate::grammar::{Chart, Derivation, Node, Phrase, print};
use crate::learn::Line;
use crate::syntax::TextRange;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    pub range: TextRange,
    pub blocks: Vec<Block>,
}

/// The most words of a derivation that a hover draws.
const DRAWN: usize = 40;

impl Project {
    pub fn hover(&self, file: FileId, offset: usize) -> Option<Hover> {
        let statement = self.statement_at(file, offset)?;
        let (range, mut blocks) = match (self.show_type_at(&statement, offset), statement.node_at(offset)) {
            (Some(shown), _) => shown,
            (None, Some((node, range))) => (range, self.show_statement(&statement, Some(node))),
            (None, None) => (statement.tree.range.clone(), self.show_statement(&statement, None)),
        };
        if self.is_searching() && !blocks.is_empty() {
            if self.grammar().words().next().is_some() {
                blocks.push(Block::sentence("a search is running, so this is from the last result"));
            } else {
                blocks = vec![Block::sentence("a search is running, and has given no types yet")];
            }
        }
        let range = statement.location(range).range;
        (!blocks.is_empty() && (range.start..=range.end).contains(&offset)).then_some(Hover { range, blocks })
    }

    /// All that is known of the statement at this offset, if it parses.
    pub fn explain_line(&self, file: FileId, offset: usize) -> Vec<Block> {
        let Some(statement) = self.statement_at(file, offset) else { return Vec::new() };
        match &self.corpus[statement.id] {
            Line::Assignment(_) => self.words_of(&statement).flat_map(|word| self.explain_word(word, file)).collect(),
            _ => self.show_statement(&statement, None),
        }
    }

    /// A node of the statement if one is given, and then how the whole has fared.
    fn show_statement(&self, statement: &Statement, node: Option<usize>) -> Vec<Block> {
        let (file, line) = (statement.file, &self.corpus[statement.id]);
        let Some(phrase) = line.phrase() else {
            let word = node.and_then(|position| self.words_of(statement).nth(position));
            return word.map_or(Vec::new(), |word| self.show_word(word, None, None, file));
        };
        let mut chart = self.chart_for(statement.id);
        chart.parse(phrase, self.corpus.types());
        let derivation = chart.derivation();
        let mut blocks = node.map_or(Vec::new(), |node| self.show_node(statement, node, &chart, derivation.as_ref()));
        if let Some(derivation) = derivation.as_ref().filter(|_| !phrase.is_full()) {
            blocks.push(self.show_structure(phrase, derivation, chart.count()));
        }
        let is_drawn = blocks.iter().any(|block| matches!(block, Block::Picture(_)));
        match line {
            Line::Sample(_) => blocks.extend(self.show_left_out(statement, phrase)),
            _ => blocks.push(self.show_verdict(
                &self.judge(&mut chart, phrase, file),
                matches!(line, Line::Star(_)),
                file,
            )),
        }
        let wants_picture = !is_drawn && (node.is_none() || self.corpus.sample(statement.id).is_none());
        blocks.extend(derivation.filter(|_| wants_picture).and_then(|derivation| self.draw(&derivation, file)));
        blocks
    }

    /// The type that a word or bracket has in the derivation or, with none, those that it could have.
    fn show_node(
        &self,
        statement: &Statement,
        node: usize,
        chart: &Chart,
        derivation: Option<&Derivation>,
    ) -> Vec<Block> {
        let (file, Some(phrase)) = (statement.file, self.corpus[statement.id].phrase()) else { return Vec::new() };
        let span = chart.forest().of_node(node);
        let (words, possible) = (chart.forest().words(span), chart.types(span));
        let alone = || possible.iter().exactly_one().ok().map(|&ty| chart.derive(span, ty));
        let part = derivation.and_then(|whole| whole.part(&words)).or_else(alone);
        let name = self.word_stretch(phrase, words);
        let used = part.as_ref().map(Derivation::root);
        match (used.map_or(phrase.nodes()[node], |step| step.node()), used) {
            (Node::Word(word), _) if possible.is_empty() || !self.grammar().entries(word).is_empty() => {
                let here = self.corpus.sample(statement.id).and(derivation).map(|_| statement.id);
                self.show_word(word, used.map(|step| step.ty), here, file)
            }
            (_, Some(step)) => {
                let picture = part.as_ref().and_then(|part| self.draw(part, file));
                std::iter::once(self.show_types(&name, &[step.ty], file)).chain(picture).collect()
            }
            _ if possible.is_empty() => vec![Block::sentence(format!("{} has no type", code(name)))],
            _ => vec![self.show_types(&name, possible, file)],
        }
    }

    fn show_structure(&self, phrase: &Phrase, derivation: &Derivation, derivations: u128) -> Block {
        let written = print::TypePrinter::new(self.corpus.types(), self.notation(self.main_file()));
        let structure = derivation.structure().annotated_like(phrase, |_| true);
        let structure = code(print::phrase(&structure, self.corpus.vocabulary(), |ty| written.brief(ty)));
        let others = if derivations > 1 { ", by one of several derivations" } else { "" };
        Block::sentence(format!("the structure found is {structure}{others}"))
    }

    fn draw(&self, derivation: &Derivation, file: FileId) -> Option<Block> {
        let picture = || Picture::new(derivation, self.grammar(), self.notation(file)).text();
        (derivation.root().words.len() <= DRAWN).then(|| Block::Picture(picture()))
    }

    fn show_verdict(&self, verdict: &Verdict, is_star: bool, file: FileId) -> Block {
        Block::sentence(match verdict {
            Verdict::Generated { derivations, types, .. } => {
                let generated = self.word_generated(types, *derivations, file);
                format!("{}{}", generated.marked(), if is_star { ", though it is starred" } else { "" })
            }
            Verdict::Rejected(reason) if is_star => format!("not generated, as it should be: {}", reason.marked()),
            Verdict::Rejected(reason) => format!("not generated: {}", reason.marked()),
        })
    }
}
