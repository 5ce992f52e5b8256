//! What is shown for the word, mark, bracket or type under the cursor, and for a whole line.

use itertools::Itertools;

use super::left_out::show_left_out;
use super::word::{explain_word, show_types, show_word};
use super::written_type::show_type_at;
use crate::corpus::Line;
use crate::grammar::{Node, Phrase, print};
use crate::ide::features::blocks::Block;
use crate::ide::features::drawing::picture;
use crate::ide::location::FileId;
use crate::ide::project::reader::Question;
use crate::ide::project::statement::Statement;
use crate::ide::prose::code;
use crate::ide::snapshot::Snapshot;
use crate::ide::weighing::{self, Patience};
use crate::ide::wording::phrases::excerpt;
use crate::ide::wording::verdict::{BUT_ODD, Verdict, describe_generated, judge};
use crate::parse::{Chart, Derivation, Readings};
use crate::syntax::TextRange;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    pub range: TextRange,
    pub blocks: Vec<Block>,
}

/// The most words of a derivation that a hover draws.
const DRAWN: usize = 40;
/// The most meanings of a phrase that it lists.
const MEANINGS: usize = 5;
const MEANING_SYMBOLS: usize = 300;

pub fn hover(snapshot: &Snapshot, file: FileId, offset: usize) -> Option<Hover> {
    let statement = snapshot.statement_at(file, offset)?;
    let (range, mut blocks) = match (show_type_at(snapshot, &statement, offset), statement.node_at(offset)) {
        (Some(shown), _) => shown,
        (None, Some((node, range))) => (range, show_statement(snapshot, &statement, Some(node), Patience::Hurry)),
        (None, None) => (statement.tree.range.clone(), show_statement(snapshot, &statement, None, Patience::Hurry)),
    };
    if snapshot.is_searching() && !blocks.is_empty() {
        if snapshot.grammar().words().next().is_some() {
            blocks.push(Block::sentence("a search is running, so this is provisional: it is from the last result"));
        } else {
            blocks = vec![Block::sentence("a search is running, and has given no types yet")];
        }
    }
    let range = statement.location(range).range;
    (!blocks.is_empty() && (range.start..=range.end).contains(&offset)).then_some(Hover { range, blocks })
}

/// All that is known of the statement at this offset, if it parses.
pub fn explain_line(snapshot: &Snapshot, file: FileId, offset: usize) -> Vec<Block> {
    let Some(statement) = snapshot.statement_at(file, offset) else { return Vec::new() };
    match &snapshot.corpus[statement.id] {
        Line::Assignment(_) => {
            snapshot.words_of(&statement).flat_map(|word| explain_word(snapshot, word, file)).collect()
        }
        _ => show_statement(snapshot, &statement, None, Patience::Wait),
    }
}

/// A node of the statement if one is given, and then how the whole has fared.
pub(super) fn show_statement(
    snapshot: &Snapshot,
    statement: &Statement,
    node: Option<usize>,
    patience: Patience,
) -> Vec<Block> {
    let (file, line) = (statement.file, &snapshot.corpus[statement.id]);
    let Some(phrase) = line.phrase() else {
        let word = node.and_then(|position| snapshot.words_of(statement).nth(position));
        return word.map_or(Vec::new(), |word| show_word(snapshot, word, None, None, file));
    };
    let mut chart = snapshot.chart_for(statement.id);
    let question = snapshot.question(phrase, file);
    let verdict = snapshot.question_on(statement.id).filter(|_| !matches!(line, Line::Sample(_)));
    let verdict = verdict.map(|question| judge(snapshot, &mut chart, question, MEANINGS, patience));
    if verdict.is_none() {
        chart.parse(phrase, snapshot.corpus.types());
    }
    let readings = match &verdict {
        Some(Verdict::Generated { readings, .. }) => readings.clone(),
        _ => weighing::readings(snapshot, &chart, question, 1, patience),
    };
    let derivation = readings.listed.first();
    let mut blocks = node.map_or(Vec::new(), |node| show_node(snapshot, statement, node, &chart, derivation));
    if let Some(derivation) = derivation.filter(|_| !phrase.is_full()) {
        blocks.push(show_structure(snapshot, phrase, derivation, readings.count));
    }
    let is_drawn = blocks.iter().any(|block| matches!(block, Block::Picture(_)));
    match &verdict {
        None => blocks.extend(show_left_out(snapshot, statement, phrase)),
        Some(verdict) => {
            blocks.push(show_verdict(snapshot, verdict, snapshot.is_starred(statement.id), question, patience))
        }
    }
    blocks.extend(show_meanings(&readings));
    let wants_picture = !is_drawn && (node.is_none() || snapshot.corpus.sample(statement.id).is_none());
    blocks.extend(derivation.filter(|_| wants_picture).and_then(|derivation| draw(snapshot, derivation, file)));
    blocks
}

/// The type that a word or bracket has in the derivation or, with none, those that it could have.
fn show_node(
    snapshot: &Snapshot,
    statement: &Statement,
    node: usize,
    chart: &Chart,
    derivation: Option<&Derivation>,
) -> Vec<Block> {
    let (file, Some(phrase)) = (statement.file, snapshot.corpus[statement.id].phrase()) else { return Vec::new() };
    let span = chart.forest().of_node(node);
    let (words, possible) = (chart.forest().words(span), chart.types(span));
    let alone = || possible.iter().exactly_one().ok().map(|&ty| chart.derive(span, ty));
    let part = derivation.and_then(|whole| whole.part(&words)).or_else(alone);
    let name = excerpt(&snapshot.corpus, phrase, words);
    let used = part.as_ref().map(Derivation::root);
    let printer =
        print::TypePrinter::new(part.as_ref().map_or(chart.table(), |part| &part.types), snapshot.notation(file));
    match (used.map_or(phrase.nodes()[node], |step| step.node()), used) {
        (Node::Word(word), _) if possible.is_empty() || !snapshot.grammar().entries(word).is_empty() => {
            let here = snapshot.corpus.sample(statement.id).and(derivation).map(|_| statement.id);
            let entry = part.as_ref().and_then(|part| part.entries().next()).map(|entry| entry.ty);
            let mut blocks = show_word(snapshot, word, entry, here, file);
            if let Some(step) = used.filter(|step| Some(step.ty) != entry) {
                blocks.insert(
                    blocks.len().min(1),
                    Block::sentence(format!("here it is {}", code(printer.brief(step.ty)))),
                );
            }
            blocks
        }
        (_, Some(step)) => {
            let picture = part.as_ref().and_then(|part| draw(snapshot, part, file));
            std::iter::once(show_types(&printer, &name, &[step.ty])).chain(picture).collect()
        }
        _ if possible.is_empty() => vec![Block::sentence(format!("{} has no type", code(name)))],
        _ => vec![show_types(&printer, &name, possible)],
    }
}

fn show_structure(snapshot: &Snapshot, phrase: &Phrase, derivation: &Derivation, derivations: u128) -> Block {
    let written = print::TypePrinter::new(snapshot.corpus.types(), snapshot.notation(snapshot.main_file()));
    let structure = derivation.structure().annotated_like(phrase, |_| true);
    let structure = code(print::phrase(&structure, snapshot.corpus.vocabulary(), |ty| written.brief(ty)));
    let others = if derivations > 1 { ", by one of several derivations" } else { "" };
    Block::sentence(format!("the structure found is {structure}{others}"))
}

/// The meaning of each listed reading, as a check would write it.
fn show_meanings(readings: &Readings) -> Option<Block> {
    let meanings = readings.listed.iter().filter_map(|reading| reading.root().meaning.as_ref());
    let lines = meanings.filter(|meaning| meaning.size() <= MEANING_SYMBOLS).map(|meaning| format!("{{{meaning}}}"));
    Some(lines.unique().join("\n")).filter(|lines| !lines.is_empty()).map(Block::Code)
}

pub(super) fn draw(snapshot: &Snapshot, derivation: &Derivation, file: FileId) -> Option<Block> {
    (derivation.root().words.len() <= DRAWN).then(|| Block::Picture(picture(snapshot, derivation, file).text()))
}

fn show_verdict(
    snapshot: &Snapshot,
    verdict: &Verdict,
    is_star: bool,
    question: Question,
    patience: Patience,
) -> Block {
    Block::sentence(match verdict {
        Verdict::Generated { readings, types } => {
            let generated = describe_generated(snapshot, readings, types, question.file);
            let starred = if is_star { ", though it is starred" } else { "" };
            let odd =
                if weighing::is_odd(snapshot, question, patience) { format!("; {BUT_ODD}") } else { String::new() };
            format!("{}{starred}{odd}", generated.marked())
        }
        Verdict::Undecided(reason) | Verdict::PastLimit(reason) => format!("undecided: {}", reason.marked()),
        Verdict::Rejected(reason) if is_star => format!("not generated, as it should be: {}", reason.marked()),
        Verdict::Rejected(reason) => format!("not generated: {}", reason.marked()),
    })
}
