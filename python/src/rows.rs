//! The library's results as tuples.

use std::sync::Arc;

use abgram::{Answer, Comparison, Diagnostic, Entry, Evaluation, Holds, Note, Parse, Relation, Score, Style, Witness};

use crate::forms::Forms;

pub type NoteRow = (bool, String);
pub type EntryRow = (String, String, usize, Option<String>);
type RelatedRow = (String, usize, usize, String);
pub type DiagnosticRow = ((String, usize, usize, &'static str, &'static str, String), Vec<RelatedRow>, Forms);
type DerivationRow = (String, String, Option<String>, Forms);
pub type ParseRow = ((String, bool, bool, bool, u64, bool, String, Vec<String>), Vec<DerivationRow>, Forms);
pub type AnswerRow = (bool, bool, bool, Option<String>);
pub type ComparisonRow =
    (&'static str, Option<String>, Option<String>, &'static str, &'static str, &'static str, i8, Option<i8>, Forms);
/// The name of a measure, its count, its total and its percentage.
type ShareRow = (&'static str, usize, usize, Option<f64>);
type ScoreRow = ((usize, usize, usize, Option<f64>, Option<f64>), Vec<ShareRow>);
pub type EvaluationRow = (String, Vec<ScoreRow>, Forms);

pub fn notes<'a>(notes: impl IntoIterator<Item = &'a Note>) -> Vec<NoteRow> {
    notes.into_iter().map(|note| (note.is_warning, note.text.clone())).collect()
}

pub fn entries(entries: Vec<Entry>) -> Vec<EntryRow> {
    entries.into_iter().map(|entry| (entry.word, entry.ty, entry.count, entry.sense)).collect()
}

pub fn diagnostics(diagnostics: Vec<Diagnostic>) -> Vec<DiagnosticRow> {
    diagnostics.into_iter().map(Arc::new).map(diagnostic).collect()
}

fn diagnostic(diagnostic: Arc<Diagnostic>) -> DiagnosticRow {
    let Diagnostic { place, severity, code, message, related, .. } = &*diagnostic;
    let related = related.iter().map(|it| (it.place.file.clone(), it.place.line, it.place.column, it.message.clone()));
    let forms = Forms::default()
        .with("text", &diagnostic, ToString::to_string)
        .with("excerpt", &diagnostic, |it| it.excerpt(Style::Plain));
    ((place.file.clone(), place.line, place.column, severity.name(), code, message.clone()), related.collect(), forms)
}

pub fn parse(parse: Parse) -> ParseRow {
    let parse = Arc::new(parse);
    let readings = parse.readings.iter().enumerate().map(|(index, reading)| {
        let forms = Forms::default()
            .with("text", &parse, move |it| it.readings[index].text())
            .with("svg", &parse, move |it| it.readings[index].svg())
            .with("latex", &parse, move |it| it.readings[index].latex());
        (reading.structure.clone(), reading.ty.clone(), reading.meaning.clone(), forms)
    });
    let Parse { phrase, generated, odd, undecided, count, at_least, message, types, .. } = &*parse;
    let fields = (phrase.clone(), *generated, *odd, *undecided, *count, *at_least, message.clone(), types.clone());
    (fields, readings.collect(), Forms::default().with("text", &parse, ToString::to_string))
}

pub fn answer(answer: Answer) -> AnswerRow {
    match answer {
        Answer::Yes => (true, false, false, None),
        Answer::Odd => (true, true, false, None),
        Answer::No(reason) => (false, false, false, Some(reason)),
        Answer::Blank => (false, false, false, Some("the phrase is blank".into())),
        Answer::Undecided(reason) => (false, false, true, Some(reason)),
    }
}

pub fn comparison(comparison: Comparison) -> ComparisonRow {
    let relation = match comparison.relation {
        Relation::Equal => "equal",
        Relation::Narrower => "narrower",
        Relation::Wider => "wider",
        Relation::Incomparable => "incomparable",
        Relation::Different => "different",
        Relation::Undecided => "undecided",
    };
    let name = |holds| match holds {
        Holds::Yes => "yes",
        Holds::AsVariables => "as_variables",
        Holds::No => "no",
        Holds::Undecided => "undecided",
    };
    let [only_in_first, only_in_second] = comparison.only_in.clone().map(|witness| match witness {
        Some(Witness::Phrase(phrase)) => Some(phrase),
        _ => None,
    });
    (
        relation,
        only_in_first,
        only_in_second,
        name(comparison.variants),
        name(comparison.is_more_general[0]),
        name(comparison.is_more_general[1]),
        comparison.lexicographic_order,
        comparison.cardinality_order,
        Forms::default().with("text", &comparison, ToString::to_string),
    )
}

pub fn evaluation(evaluation: Evaluation) -> EvaluationRow {
    let curve = match &evaluation.curve[..] {
        [] => vec![score(&evaluation.score)],
        curve => curve.iter().map(score).collect(),
    };
    let forms =
        Forms::default().with("text", &evaluation, ToString::to_string).with("svg", &evaluation, Evaluation::svg);
    (evaluation.class, curve, forms)
}

fn score(score: &Score) -> ScoreRow {
    let shares = [
        ("learned", score.learned),
        ("unknown_words", score.unknown_words),
        ("judged", score.judged),
        ("seen", score.seen),
        ("structures", score.structures),
        ("strings", score.strings),
        ("shuffled", score.shuffled),
        ("usual", score.weighted.usual),
        ("shuffles_usual", score.weighted.shuffles_usual),
        ("swaps_preferred", score.weighted.swaps_preferred),
        ("phrases_found", score.weighted.phrases_found),
        ("gold_precision", score.gold_precision),
        ("gold_recall", score.gold_recall),
    ];
    let [samples, words, entries] = [score.learned.of, score.words, score.entries].map(|total| total / score.folds);
    (
        (samples, words, entries, score.margin(), score.weighted.margin()),
        shares.map(|(name, share)| (name, share.count, share.of, share.percent())).into(),
    )
}
