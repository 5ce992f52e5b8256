//! What a search has to say: that a sample is impossible or undecided, and what it could not prove.

use super::diagnostic::{Finding, Spot};
use super::prose::{code, count, list};
use super::statement::Statement;
use super::{Code, Project, Prose};
use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{Chart, Phrase, Rejection, Senses};
use crate::learn::{Avoidance, Class, Crowding, LONGEST_STRING, Least, LineId, is_too_open};

impl Project {
    pub(super) fn word_impossible(
        &self,
        statement: &Statement,
        phrase: &Phrase,
        lines: &[LineId],
        crowding: Option<&Crowding>,
    ) -> Finding {
        let class = self.settings().class;
        let company = if lines.is_empty() {
            String::new()
        } else {
            format!(" together with {}", count(lines.len(), "other line"))
        };
        let message = match crowding {
            Some(Crowding { word, types, demands }) => {
                let printer = TypePrinter::new(types, self.notation(statement.file));
                format!(
                    "{} would need {} types, and a {class} grammar gives it {}. No two of these can be one: {}",
                    code(print::word(self.corpus.vocabulary(), *word)),
                    demands.len(),
                    demands.len() - 1,
                    list(demands.iter().map(|&demand| code(printer.brief(demand))), 6, "and"),
                )
            }
            None => {
                let choice = if phrase.is_full() { "whichever type each word takes" } else { "whatever its structure" };
                let grammar = if let Class::Valued(_) = class { format!("{class} grammar") } else { "grammar".into() };
                format!("no {grammar} covers this sample{company}, {choice}{}", self.word_failure(phrase, statement))
            }
        };
        let mut finding = Finding::new(Code::NotLearnable, statement.whole(), message);
        finding.related = self.cite(statement.id, lines, crowding.map(|crowding| crowding.word));
        finding
    }

    pub(super) fn word_undecided(&self, statement: &Statement, phrase: &Phrase) -> Finding {
        let remedy = match is_too_open(phrase) {
            true => format!("as it takes strings of up to {LONGEST_STRING} words; brackets would narrow this one"),
            false => format!("and a `%budget` above {} might", self.settings().budget),
        };
        let failure = self.word_failure(phrase, statement);
        let message = format!("the search neither covered this sample nor ruled it out, {remedy}{failure}");
        Finding::new(Code::Undecided, statement.whole(), message)
    }

    /// How the sample fails under the grammar that was learned, and what would mend that, unless it only lacks words.
    fn word_failure(&self, phrase: &Phrase, statement: &Statement) -> String {
        let mut chart = Chart::new(self.grammar(), Senses::Exact);
        chart.parse(phrase, self.corpus.types());
        match chart.rejection(phrase) {
            Rejection::UnknownWords(_) => String::new(),
            _ => format!(". With the types as learned, {}", self.why_not(&chart, phrase, statement.file).marked()),
        }
    }

    pub(super) fn word_avoidance(&self, star: LineId) -> String {
        let class = self.settings().class;
        match self.outcome.avoidance(star) {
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
    pub fn word_least(&self) -> Option<Prose> {
        let least @ Least { found, bound, .. } = self.outcome.least?;
        let words = match (self.settings().class, least.is_proved()) {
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
    pub(super) fn unproved(&self) -> Option<Finding> {
        self.outcome.least.filter(|least| !least.is_proved() && !self.is_searching())?;
        let first = self.lines_in(self.main_file(), 0..usize::MAX).chain(self.corpus.sequence().iter().copied());
        let place: Spot = first.filter_map(|id| self.statement(id)).next()?.whole();
        Some(Finding::new(
            Code::Unproved,
            place,
            format!("the search ended undecided: {}", self.word_least()?.marked()),
        ))
    }
}
