//! Whether the grammar generates a phrase, in words.

use std::fmt::Write;

use itertools::Itertools;

use super::advice::{needs_no_directive, suggest_rules, suggestions};
use super::corrections::corrections;
use super::features::{Party, describe_clash};
use super::guesses::guess;
use super::meanings::describe_meanings;
use super::phrases::{excerpt, quote_word, write_excerpt};
use super::types::{quote_types, quote_types_in, write_types};
use crate::grammar::print::TypePrinter;
use crate::grammar::{RuleFamily, TypeId, Types};
use crate::ide::location::FileId;
use crate::ide::lookup::census::Census;
use crate::ide::project::reader::Question;
use crate::ide::prose::{Prose, code, list, write_code, write_list};
use crate::ide::snapshot::Snapshot;
use crate::ide::weighing::{self, Patience};
use crate::parse::{Chart, Claim, Derivation, Piece, Readings, Rejection, Sought, Source};

#[derive(Clone, Debug)]
pub enum Verdict {
    Generated {
        /// At least one is listed. Where a meaning is asked for, just one that has it.
        readings: Readings,
        /// Every type with which the phrase is generated, of the table of any of its derivations.
        types: Vec<TypeId>,
    },
    Rejected(Prose),
    /// Parsing ran into a limit, so nothing is known.
    Undecided(Prose),
    /// So did a meaning that had to be compared.
    PastLimit(Prose),
}

/// How many items of a list a message names.
const LISTED: usize = 6;
/// How many clashes of features it tells of.
const CLASHES: usize = 3;

/// Parses the phrase, and lists at most `most` readings, the likeliest first. `chart` is from [`Snapshot::chart`].
pub fn judge(snapshot: &Snapshot, chart: &mut Chart, question: Question, most: usize, patience: Patience) -> Verdict {
    chart.parse(question.phrase, question.corpus.types());
    let readings = match examine(snapshot, chart, question) {
        Ok(None) => weighing::readings(snapshot, chart, question, most, patience),
        Ok(Some(found)) => Readings { listed: vec![found], ..chart.readings(1) },
        Err(verdict) => return verdict,
    };
    Verdict::Generated { readings, types: chart.answers().to_vec() }
}

/// Whether a check surely holds, as is quickly seen for most strings. If not, parse it and [`examine`] it.
pub fn holds_plainly(chart: &mut Chart, question: Question) -> bool {
    question.meaning.is_none() && chart.recognize(question.phrase) == Some(true)
}

/// Whether the phrase that `chart` parsed last passes, and if it asks for a meaning, by which derivation.
pub fn examine(snapshot: &Snapshot, chart: &Chart, question: Question) -> Result<Option<Derivation>, Verdict> {
    if chart.answers().is_empty() {
        let reason = why_not(snapshot, chart, question);
        return Err(if chart.is_cut_short() { Verdict::Undecided(reason) } else { Verdict::Rejected(reason) });
    }
    match question.meaning.map(|meaning| chart.seek(meaning)) {
        None => Ok(None),
        Some(Sought::Found(derivation)) => Ok(Some(*derivation)),
        Some(Sought::Absent) => Err(Verdict::Rejected(
            format!("no reading has that meaning: {}", describe_meanings(snapshot, chart)).into(),
        )),
        Some(Sought::Undecided) => Err(Verdict::Undecided("it has too many readings to try them all".into())),
        Some(Sought::PastLimit(limit)) => Err(Verdict::PastLimit(limit.to_string().into())),
    }
}

/// "generated as `t`, in 2 ways".
pub fn describe_generated(snapshot: &Snapshot, readings: &Readings, types: &[TypeId], file: FileId) -> Prose {
    let ways = match (readings.count, readings.is_partial) {
        (1, false) => String::new(),
        (u128::MAX, _) => ", in more than 10^38 ways".into(),
        (1, true) => ", in at least one way".into(),
        (count, true) => format!(", in at least {count} ways"),
        (count, false) => format!(", in {count} ways"),
    };
    let first = &readings.listed[0];
    let generated = format!("generated as {}{ways}", quote_types_in(snapshot, &first.types, types, file));
    match snapshot.grammar().has_meanings().then(|| first.meaning(snapshot.grammar().vocabulary())) {
        Some(Err(limit)) => format!("{generated}, but {limit}").into(),
        _ => generated.into(),
    }
}

/// What to add to "generated" for a sentence that is unlike the samples.
pub const BUT_ODD: &str = "but it is odd beside the samples";

/// "with the type `q`, by composition and raising".
pub fn describe_means(snapshot: &Snapshot, derivation: &Derivation, file: FileId) -> String {
    let ty = quote_types_in(snapshot, &derivation.types, &[derivation.root().last_type()], file);
    let names = derivation.rules().families().map(|family| match family {
        RuleFamily::Crossed => "crossed composition".into(),
        _ => family.name().into(),
    });
    match list(names.collect_vec().into_iter(), LISTED, "and") {
        rules if rules.is_empty() => format!("with the type {ty}"),
        rules => format!("with the type {ty}, by {rules}"),
    }
}

/// Why the phrase that `chart` parsed last is not generated, and what would mend that.
pub fn why_not(snapshot: &Snapshot, chart: &Chart, question: Question) -> Prose {
    let rejection = chart.rejection(question.phrase, question.corpus.types());
    let reason = explain(snapshot, chart, &rejection, question);
    let is_structural = matches!(rejection, Rejection::OtherType { .. } | Rejection::Pieces { .. });
    match is_structural.then(|| suggest_rules(snapshot, chart, question)).flatten() {
        Some(rules) => format!("{reason}; this would pass with {}", code(rules.directive)).into(),
        None => reason.into(),
    }
}

/// The same without trying further rules, which takes many times as long as parsing.
pub fn why_not_quickly(snapshot: &Snapshot, chart: &Chart, question: Question) -> Prose {
    explain(snapshot, chart, &chart.rejection(question.phrase, question.corpus.types()), question).into()
}

fn explain(snapshot: &Snapshot, chart: &Chart, rejection: &Rejection, question: Question) -> String {
    let mut reason = describe_rejection(snapshot, chart.table(), rejection, question);
    if matches!(rejection, Rejection::Clashes(_) | Rejection::Undecided) {
        return reason;
    }
    if let Rejection::UnknownWords(positions) = rejection
        && let Some(word) = question.phrase.words().nth(positions[0])
        && question.corpus.vocabulary().spelling(word).0.starts_with('{')
    {
        return format!("{reason}; a meaning follows a type, so write {} before it", code(": _"));
    }
    let has_unknown_word = matches!(rejection, Rejection::UnknownWords(_));
    if !has_unknown_word && needs_no_directive(snapshot, question.phrase) {
        return reason;
    }
    let corrections = corrections(snapshot, question, false);
    if !corrections.is_empty() {
        let meant = corrections.iter().map(|correction| quote_word(question.corpus, correction.meant));
        reason += &format!(" (did you mean {}?)", list(meant, LISTED, "and"));
    }
    match advice(snapshot, chart, question) {
        Some(advice) => format!("{reason}; {advice}"),
        None => reason,
    }
}

fn advice(snapshot: &Snapshot, chart: &Chart, question: Question) -> Option<String> {
    let Question { phrase, file, .. } = question;
    describe_suggestions(snapshot, chart, question).or_else(|| match guess(snapshot, chart, question, LISTED / 2) {
        Some(guess) => {
            let types = list(guess.types.iter().map(|guessed| code(&guessed.written)), LISTED, "or");
            Some(format!("the phrase would pass if that were {types}"))
        }
        None => (phrase.is_sentence()
            && !snapshot.get::<Census>().yields_goal
            && snapshot.grammar().words().next().is_some())
        .then(|| describe_lack_of_goal(snapshot, file)),
    })
}

/// The directives that seem to be missing, for a phrase that `chart` parsed last and did not generate.
pub fn describe_suggestions(snapshot: &Snapshot, chart: &Chart, question: Question) -> Option<String> {
    let file = question.file;
    let suggestions = suggestions(snapshot, chart, question);
    let directives = suggestions.iter().map(|suggestion| match suggestion.file == file {
        true => code(&suggestion.directive),
        false => format!("{} in {}", code(&suggestion.directive), code(snapshot.path(suggestion.file).display())),
    });
    let directives = list(directives, LISTED, "and");
    Some(match suggestions.first()?.directive.starts_with("%notation") {
        true => format!(
            "{}if backslashes are meant result first, as in CCG, add {directives}",
            if suggestions.len() > 1 { describe_lack_of_goal(snapshot, file) + ", and " } else { String::new() }
        ),
        false => format!("{}, so perhaps {directives} is missing", describe_lack_of_goal(snapshot, file)),
    })
}

fn describe_lack_of_goal(snapshot: &Snapshot, file: FileId) -> String {
    format!("no entry yields the goal {}", quote_types(snapshot, snapshot.grammar().goals(), file))
}

fn describe_rejection(snapshot: &Snapshot, table: &Types, rejection: &Rejection, question: Question) -> String {
    let Question { phrase, file, .. } = question;
    let quoted = |types: &[TypeId]| quote_types_in(snapshot, table, types, file);
    let stretch = |piece: &Piece| code(excerpt(question.corpus, phrase, piece.words.clone()));
    let printer = TypePrinter::new(table, snapshot.notation(file));
    let write_typed = |out: &mut String, piece: &Piece| {
        write_code(out, |out| write_excerpt(out, question.corpus, phrase, piece.words.clone()));
        out.push_str(" is ");
        write_types(out, &printer, &piece.types);
    };
    let typed = |piece: &Piece| {
        let mut out = String::new();
        write_typed(&mut out, piece);
        out
    };
    match rejection {
        Rejection::Undecided => "its parts have too many types, or too large ones, to try them all".into(),
        Rejection::Clashes(clashes) => {
            let name = |claim: &Claim| match claim.source {
                Source::Word(at) => code(excerpt(question.corpus, phrase, at..at + 1)),
                Source::Annotation => "the annotation".into(),
                Source::Goal => "the goal".into(),
            };
            let described = clashes.iter().map(|clash| {
                let mut claims = clash.claims.each_ref();
                claims.sort_by_key(|claim| claim.source);
                let parties = claims.map(|it| Party { name: name(it), value: &it.value, is_wanted: it.is_wanted });
                describe_clash(&clash.feature, parties)
            });
            described.unique().take(CLASHES).join("; and ")
        }
        Rejection::UnknownWords(positions) => {
            let all: Vec<_> = phrase.words().collect();
            let words = positions
                .iter()
                .map(|&at| all[at])
                .unique()
                .map(|word| quote_word(question.corpus, word))
                .collect_vec();
            format!(
                "unknown word{} {}",
                if words.len() == 1 { "" } else { "s" },
                list(words.into_iter(), LISTED, "and")
            )
        }
        Rejection::OtherType { piece, wanted } => {
            let written = TypePrinter::new(question.corpus.types(), snapshot.notation(file));
            let wanted = match wanted {
                Some(ty) => code(written.brief(*ty)),
                None => format!("the goal {}", quoted(snapshot.grammar().goals())),
            };
            format!("{} derives {} where {wanted} is wanted", stretch(piece), quoted(&piece.types))
        }
        Rejection::Pieces { pieces, slash: Some(slash) } => {
            let (functor, argument) = slash.orient(&pieces[0], &pieces[1]);
            let wanted = functor.types.iter().filter_map(|&ty| Some(table.parts(ty, *slash)?.1)).unique().collect_vec();
            let wants =
                if wanted.is_empty() { "takes no argument".into() } else { format!("takes {}", quoted(&wanted)) };
            format!(
                "two pieces do not combine: {} and {wants} on its {}, where {}",
                typed(functor),
                slash.side(),
                typed(argument)
            )
        }
        Rejection::Pieces { pieces, slash: None } => {
            let mut out = String::with_capacity(256);
            let _ = write!(out, "it falls into {} pieces that do not combine: ", pieces.len());
            write_list(&mut out, pieces.iter(), LISTED, "and", write_typed);
            out
        }
    }
}
