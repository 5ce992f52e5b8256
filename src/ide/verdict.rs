//! Whether the grammar generates a phrase, in words.

use std::ops::Range;

use itertools::Itertools;

use super::prose::{code, count, list};
use super::{FileId, Project, Prose};
use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{Chart, Derivation, Phrase, Piece, Rejection, Senses, TypeId};

#[derive(Clone, Debug)]
pub enum Verdict {
    Generated {
        derivation: Derivation,
        /// How many derivations there are. It stops at `u128::MAX`.
        derivations: u128,
        /// Every type with which the phrase is generated.
        types: Vec<TypeId>,
    },
    Rejected(Prose),
}

/// How many items of a list a message names.
const LISTED: usize = 6;

impl Project {
    /// A chart in which a plain word stands for any of its senses, as in a `?` line.
    pub fn chart(&self) -> Chart<'_> {
        Chart::new(self.grammar(), Senses::Any)
    }

    /// Judges a phrase of this project. `chart` is from [`Project::chart`], and `file` sets the notation.
    pub fn judge(&self, chart: &mut Chart, phrase: &Phrase, file: FileId) -> Verdict {
        chart.parse(phrase, self.corpus.types());
        match chart.derivation() {
            Some(derivation) => {
                Verdict::Generated { derivation, derivations: chart.count(), types: chart.answers().to_vec() }
            }
            None => Verdict::Rejected(self.why_not(chart, phrase, file)),
        }
    }

    /// "generated as `t`, in 2 ways".
    pub fn word_generated(&self, types: &[TypeId], derivations: u128, file: FileId) -> Prose {
        let ways = match derivations {
            1 => String::new(),
            u128::MAX => ", in more than 10^38 ways".into(),
            _ => format!(", in {derivations} ways"),
        };
        format!("generated as {}{ways}", self.word_types(types, file)).into()
    }

    pub(super) fn printer(&self, file: FileId) -> TypePrinter<'_> {
        TypePrinter::new(self.grammar().types(), self.notation(file))
    }

    /// Some of the grammar's types as alternatives, the shortest first.
    pub(super) fn word_types(&self, types: &[TypeId], file: FileId) -> String {
        let printer = self.printer(file);
        if let [only] = *types {
            return self.census().quoted(only, self.notation(file), || code(printer.brief(only))).into();
        }
        let written = types.iter().map(|&ty| printer.brief(ty)).sorted_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        list(written.map(code), LISTED / 2, "or")
    }

    /// The words of a phrase at these positions.
    pub(super) fn word_stretch(&self, phrase: &Phrase, words: Range<usize>) -> String {
        let printed = |words: Range<usize>| {
            let mut text = String::with_capacity(32);
            for word in phrase.words().skip(words.start).take(words.len()) {
                text.extend([if text.is_empty() { "" } else { " " }, &print::word(self.corpus.vocabulary(), word)]);
            }
            text
        };
        match words.len() {
            ..=8 => printed(words),
            _ => format!("{} … {}", printed(words.start..words.start + 3), printed(words.end - 3..words.end)),
        }
    }

    /// Why the phrase that `chart` parsed last is not generated, and what would mend that.
    pub fn why_not(&self, chart: &Chart, phrase: &Phrase, file: FileId) -> Prose {
        let mut reason = self.word_rejection(&chart.rejection(phrase), phrase, file);
        let corrections = self.corrections(phrase, false);
        if !corrections.is_empty() {
            let meant = corrections.iter().map(|correction| self.quoted_word(correction.meant));
            reason += &format!(" (did you mean {}?)", list(meant, LISTED, "and"));
        }
        match self.word_advice(chart, phrase, file) {
            Some(advice) => format!("{reason}; {advice}").into(),
            None => reason.into(),
        }
    }

    fn word_advice(&self, chart: &Chart, phrase: &Phrase, file: FileId) -> Option<String> {
        self.word_suggestions(chart, phrase, file).or_else(|| match self.guess(chart, phrase, file, LISTED / 2) {
            Some(guess) => {
                let types = list(guess.types.iter().map(|guessed| code(&guessed.written)), LISTED, "or");
                Some(format!("the phrase would pass if that were {types}"))
            }
            None => (phrase.is_sentence() && !self.yields_goal() && self.grammar().words().next().is_some())
                .then(|| self.word_lack_of_goal(file)),
        })
    }

    /// The directives that seem to be missing, for a phrase that `chart` parsed last and did not generate.
    pub(super) fn word_suggestions(&self, chart: &Chart, phrase: &Phrase, file: FileId) -> Option<String> {
        let suggestions = self.suggestions(chart, phrase);
        let directives = suggestions.iter().map(|suggestion| match suggestion.file == file {
            true => code(&suggestion.directive),
            false => format!("{} in {}", code(&suggestion.directive), code(self.path(suggestion.file).display())),
        });
        let directives = list(directives, LISTED, "and");
        Some(match suggestions.first()?.directive.starts_with("%notation") {
            true => format!(
                "{}if backslashes are meant result first, as in CCG, add {directives}",
                if suggestions.len() > 1 { self.word_lack_of_goal(file) + ", and " } else { String::new() }
            ),
            false => format!("{}, so perhaps {directives} is missing", self.word_lack_of_goal(file)),
        })
    }

    fn word_lack_of_goal(&self, file: FileId) -> String {
        format!("no entry yields the goal {}", self.word_types(&[self.grammar().goal()], file))
    }

    pub(super) fn word_rejection(&self, rejection: &Rejection, phrase: &Phrase, file: FileId) -> String {
        let stretch = |piece: &Piece| code(self.word_stretch(phrase, piece.words.clone()));
        let typed = |piece: &Piece| stretch(piece) + " is " + &self.word_types(&piece.types, file);
        match rejection {
            Rejection::UnknownWords(positions) => {
                let all: Vec<_> = phrase.words().collect();
                let words =
                    positions.iter().map(|&at| all[at]).unique().map(|word| self.quoted_word(word)).collect_vec();
                format!(
                    "unknown word{} {}",
                    if words.len() == 1 { "" } else { "s" },
                    list(words.into_iter(), LISTED, "and")
                )
            }
            Rejection::OtherType { piece, wanted } => {
                let written = TypePrinter::new(self.corpus.types(), self.notation(file));
                let wanted = match wanted {
                    Some(ty) => code(written.brief(*ty)),
                    None => format!("the goal {}", code(written.brief(self.corpus.goal()))),
                };
                format!("{} derives {} where {wanted} is wanted", stretch(piece), self.word_types(&piece.types, file))
            }
            Rejection::Pieces { pieces, slash: Some(slash) } => {
                let (functor, argument) = slash.orient(&pieces[0], &pieces[1]);
                let wanted = functor
                    .types
                    .iter()
                    .filter_map(|&ty| Some(self.grammar().types().parts(ty, *slash)?.1))
                    .unique()
                    .collect_vec();
                let wants = if wanted.is_empty() {
                    "takes no argument".into()
                } else {
                    format!("takes {}", self.word_types(&wanted, file))
                };
                format!(
                    "two pieces do not combine: {} and {wants} on its {}, where {}",
                    typed(functor),
                    slash.side(),
                    typed(argument)
                )
            }
            Rejection::Pieces { pieces, slash: None } => {
                let each = list(pieces.iter().map(typed), LISTED, "and");
                format!("it falls into {} that do not combine: {each}", count(pieces.len(), "piece"))
            }
        }
    }
}
