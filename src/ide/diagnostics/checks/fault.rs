//! What is wrong with one `?` line or `*` line, in words.

use crate::corpus::LineId;
use crate::grammar::{Phrase, print};
use crate::ide::diagnostic::{Code, Finding};
use crate::ide::diagnostics::searches::describe_avoidance;
use crate::ide::lookup::usage::Usage;
use crate::ide::project::reader::Question;
use crate::ide::prose::code;
use crate::ide::snapshot::Snapshot;
use crate::ide::wording::verdict::{Verdict, describe_means, examine, holds_plainly};
use crate::learn::Evidence;
use crate::parse::{Chart, Derivation};

/// `None` if the line holds.
pub fn fault(snapshot: &Snapshot, chart: &mut Chart, id: LineId) -> Option<Finding> {
    let (question, is_starred, grammar) = (snapshot.question_on(id)?, snapshot.is_starred(id), snapshot.grammar());
    let holds_at_a_glance = match is_starred {
        true => chart.recognize(question.phrase) == Some(false),
        false => !grammar.has_meanings() && holds_plainly(chart, question),
    };
    if holds_at_a_glance {
        return None;
    }
    if !chart.parse(question.phrase, question.corpus.types()) && is_starred && !chart.is_cut_short() {
        return None;
    }
    let (code, message) = match examine(snapshot, chart, question) {
        Ok(found) if is_starred => return Some(overgenerated(snapshot, id, question, found.or(chart.derivation())?)),
        Ok(None) if grammar.has_meanings() => {
            (Code::Limit, chart.derivation()?.meaning(grammar.vocabulary()).err()?.to_string().into())
        }
        Ok(_) | Err(Verdict::Generated { .. }) => return None,
        Err(Verdict::Rejected(_)) if is_starred => return None,
        Err(Verdict::Rejected(reason)) => (Code::NotGenerated, format!("not generated: {}", reason.marked()).into()),
        Err(Verdict::Undecided(reason)) => (Code::Undecided, format!("undecided: {}", reason.marked()).into()),
        Err(Verdict::PastLimit(reason)) => (Code::Limit, reason),
    };
    Some(Finding::new(code, snapshot.sound_statement(id).whole(), message))
}

fn overgenerated(snapshot: &Snapshot, id: LineId, question: Question, derivation: Derivation) -> Finding {
    let (statement, phrase) = (snapshot.sound_statement(id), question.phrase);
    let structure = print::phrase(&derivation.structure(), snapshot.corpus.vocabulary(), |_| String::new());
    if question.meaning.is_some() {
        let message = format!("the grammar gives this phrase that meaning, as {}", code(structure));
        return Finding::new(Code::Overgenerated, statement.whole(), message);
    }
    let is_other_goal = phrase.is_sentence() && snapshot.grammar().goals().len() > 1 && {
        derivation.types.outline(derivation.root().ty) != derivation.types.outline(snapshot.grammar().goal())
    };
    // Learning knows of neither, so it can say nothing of how to avoid the phrase.
    if is_other_goal || !derivation.rules().is_empty() {
        let message = format!(
            "the grammar generates this, as {}, {}",
            code(structure),
            describe_means(snapshot, &derivation, statement.file)
        );
        return Finding::new(Code::Overgenerated, statement.whole(), message);
    }
    let verdict = describe_avoidance(snapshot, id);
    let mut finding = Finding::new(
        Code::Overgenerated,
        statement.whole(),
        format!("the grammar generates this, as {}; {verdict}", code(structure)),
    );
    if lacks_usage(snapshot, phrase) {
        return finding;
    }
    // The nearest samples of a word that has several entries may well use the others.
    let chosen = derivation.entries().filter(|entry| snapshot.grammar().entries(entry.word).len() > 1);
    let seeds = chosen.filter_map(|entry| snapshot.get::<Usage>().counts.first(entry)).map(|(line, _)| line);
    let evidence = Evidence::new(&snapshot.corpus, snapshot.grammar(), |line| snapshot.left_out(line).is_none());
    for line in evidence.lines_generating(phrase, &derivation, seeds) {
        finding = finding.with_related(snapshot.sound_statement(line).whole(), "this line helps to bring it about");
    }
    finding
}

/// Whether a warning on this starred phrase could cite no samples before [`Usage`] is worked out.
pub fn lacks_usage(snapshot: &Snapshot, phrase: &Phrase) -> bool {
    let mut words = phrase.words().flat_map(|word| snapshot.corpus.vocabulary().readings(word));
    words.any(|word| snapshot.grammar().entries(word).len() > 1) && !snapshot.has::<Usage>()
}
