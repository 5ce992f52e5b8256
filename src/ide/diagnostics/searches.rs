//! What a search has to say: that a sample is impossible or undecided, and what it could not prove.

use super::citations::cite;
use crate::corpus::LineId;
use crate::grammar::print::TypePrinter;
use crate::grammar::{Phrase, print};
use crate::ide::diagnostic::{Code, Finding};
use crate::ide::location::Spot;
use crate::ide::project::statement::Statement;
use crate::ide::prose::{Prose, code, count, list};
use crate::ide::snapshot::Snapshot;
use crate::ide::wording::verdict::why_not;
use crate::learn::{Avoidance, Class, Crowding, LONGEST_STRING, Least, is_too_open};
use crate::parse::{Chart, Rejection, Senses};

pub fn impossible_warning(
    snapshot: &Snapshot,
    statement: &Statement,
    phrase: &Phrase,
    lines: &[LineId],
    crowding: Option<&Crowding>,
) -> Finding {
    let class = snapshot.settings().class;
    let company =
        if lines.is_empty() { String::new() } else { format!(" together with {}", count(lines.len(), "other line")) };
    let message = match crowding {
        Some(Crowding { word, types, demands }) => {
            let printer = TypePrinter::new(types, snapshot.notation(statement.file));
            format!(
                "{} would need {} types, and a {class} grammar gives it {}. No two of these can be one: {}",
                code(print::word(snapshot.corpus.vocabulary(), *word)),
                demands.len(),
                demands.len() - 1,
                list(demands.iter().map(|&demand| code(printer.brief(demand))), 6, "and"),
            )
        }
        None => {
            let choice = if phrase.is_full() { "whichever type each word takes" } else { "whatever its structure" };
            let grammar = if let Class::Valued(_) = class { format!("{class} grammar") } else { "grammar".into() };
            format!(
                "no {grammar} covers this sample{company}, {choice}{}",
                describe_failure(snapshot, phrase, statement)
            )
        }
    };
    let mut finding = Finding::new(Code::NotLearnable, statement.whole(), message);
    finding.related = cite(snapshot, statement.id, lines, crowding.map(|crowding| crowding.word));
    finding
}

pub fn undecided_warning(snapshot: &Snapshot, statement: &Statement, phrase: &Phrase) -> Finding {
    let remedy = match is_too_open(phrase) {
        true => format!("as it takes strings of up to {LONGEST_STRING} words; brackets would narrow this one"),
        false => format!("and a `%budget` above {} might", snapshot.settings().budget),
    };
    let failure = describe_failure(snapshot, phrase, statement);
    let message = format!("the search neither covered this sample nor ruled it out, {remedy}{failure}");
    Finding::new(Code::Undecided, statement.whole(), message)
}

/// How the sample fails under the grammar that was learned, and what would mend that, unless it only lacks words.
fn describe_failure(snapshot: &Snapshot, phrase: &Phrase, statement: &Statement) -> String {
    let mut chart = Chart::new(snapshot.grammar(), Senses::Exact);
    chart.parse(phrase, snapshot.corpus.types());
    match chart.rejection(phrase, snapshot.corpus.types()) {
        Rejection::UnknownWords(_) => String::new(),
        _ => format!(
            ". With the types as learned, {}",
            why_not(snapshot, &chart, snapshot.question(phrase, statement.file)).marked()
        ),
    }
}

pub fn describe_avoidance(snapshot: &Snapshot, star: LineId) -> String {
    let class = snapshot.settings().class;
    match snapshot.outcome.avoidance(star) {
        Avoidance::Unavoidable => {
            format!("that is unavoidable, as every {class} grammar for the kept lines generates it")
        }
        Avoidance::AtACost => {
            "that is avoidable, but each grammar found without it generates another starred phrase".into()
        }
        Avoidance::Undecided => {
            "whether that is unavoidable is undecided, and a larger `%budget` might settle it".into()
        }
    }
}

/// For a class that asks for the fewest entries: how many the grammar has, and what was proved.
pub fn describe_least(snapshot: &Snapshot) -> Option<Prose> {
    let least @ Least { found, bound, .. } = snapshot.outcome.least?;
    let words = match (snapshot.settings().class, least.is_proved()) {
        (Class::LeastValued, true) => format!("{found}-valued, proved to be the least"),
        (Class::LeastValued, false) => format!("{found}-valued is the best found; the least is at least {bound}"),
        (_, true) => format!("{}, proved minimal", count(found, "assignment")),
        _ if bound < found => {
            format!("{} is the best found; the fewest is at least {bound}", count(found, "assignment"))
        }
        _ => format!(
            "{} is the fewest, but the earlier words may not have the fewest of them",
            count(found, "assignment")
        ),
    };
    Some(words.into())
}

/// A warning at the top, if the budget ran out before the grammar was proved least.
pub fn unproved(snapshot: &Snapshot) -> Option<Finding> {
    snapshot.outcome.least.filter(|least| !least.is_proved() && !snapshot.is_searching())?;
    let message = format!("the search ended undecided: {}", describe_least(snapshot)?.marked());
    Some(Finding::new(Code::Unproved, top_of_project(snapshot)?, message))
}

/// The first statement that parses, of the main file if it has one.
pub fn top_of_project(snapshot: &Snapshot) -> Option<Spot> {
    let own = snapshot.lines_in(snapshot.main_file(), 0..usize::MAX);
    own.chain(snapshot.corpus.sequence().iter().copied()).find_map(|id| Some(snapshot.statement(id)?.whole()))
}
