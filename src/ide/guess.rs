//! What would make a phrase pass that the grammar does not generate: a directive, or a type for an unknown word.

use std::cmp::Reverse;
use std::sync::OnceLock;

use itertools::Itertools;

use super::{FileId, Project};
use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{Chart, Grammar, Notation, Phrase, Rejection, Slash, Type, TypeId, WordId};
use crate::syntax::{self, Directive, Parser};

/// How many of the best attested types are tried for an unknown word that stands twice.
const TRIED: usize = 64;

/// A directive that a file seems to lack. It replaces any that the file has with the same keyword.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub file: FileId,
    /// The whole line: `%notation ccg` or `%goal s`.
    pub directive: String,
}

/// The types that would each make a phrase pass, if its one unknown word had it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    pub word: WordId,
    /// The best attested first. There is at least one.
    pub types: Vec<GuessedType>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuessedType {
    /// As an assignment would write it.
    pub written: String,
    /// How many words of the grammar have it.
    pub words: usize,
}

/// What the wording of a failure needs to know of the whole grammar.
#[derive(Debug)]
pub(super) struct Census {
    /// How many words have each type.
    words: Vec<usize>,
    yields_goal: bool,
    /// The constant `s` or `S`, if an entry yields it.
    sentence: Option<TypeId>,
    /// Each type as a message quotes it, in each notation.
    quoted: Vec<[OnceLock<String>; 2]>,
}

impl Census {
    /// Calls `quote` the first time only.
    pub fn quoted(&self, ty: TypeId, notation: Notation, quote: impl FnOnce() -> String) -> &str {
        self.quoted[ty.index()][notation as usize].get_or_init(quote)
    }

    fn new(grammar: &Grammar) -> Self {
        let types = grammar.types();
        let mut words = vec![0; types.len()];
        grammar.assignments().for_each(|(_, ty)| words[ty.index()] += 1);
        let mut is_yielded: Vec<bool> = words.iter().map(|&count| count > 0).collect();
        for ty in types.ids().rev() {
            if let Type::Functor { result, .. } = types[ty] {
                is_yielded[result.index()] |= is_yielded[ty.index()];
            }
        }
        let mut usual = SENTENCE_NAMES.iter().filter_map(|name| types.find_constant(name));
        Self {
            quoted: vec![Default::default(); words.len()],
            words,
            yields_goal: is_yielded[grammar.goal().index()],
            sentence: usual.find(|ty| is_yielded[ty.index()]),
        }
    }
}

const SENTENCE_NAMES: [&str; 2] = ["s", "S"];

impl Project {
    pub(super) fn census(&self) -> &Census {
        self.census.get_or_init(|| Census::new(self.grammar()))
    }

    /// Whether any entry gives the goal once it has taken all of its arguments.
    pub(super) fn yields_goal(&self) -> bool {
        self.census().yields_goal
    }

    /// The directives to add for a phrase that `chart` parsed last and did not generate: none, one, or
    /// `%notation ccg` and then a `%goal`.
    pub fn suggestions(&self, chart: &Chart, phrase: &Phrase) -> Vec<Suggestion> {
        let goal = Vec::from_iter(self.suggest_goal(chart, phrase));
        // Words that combine as they are read need no other notation.
        if !goal.is_empty() && !chart.types(chart.forest().root()).is_empty() {
            return goal;
        }
        self.suggest_notation(phrase).unwrap_or(goal)
    }

    fn suggest_goal(&self, chart: &Chart, phrase: &Phrase) -> Option<Suggestion> {
        if !phrase.is_sentence() || self.yields_goal() {
            return None;
        }
        let types = self.grammar().types();
        let name = |ty: TypeId| if let Type::Constant(name) = types[ty] { Some(types.name(name)) } else { None };
        let derived = chart.types(chart.forest().root()).iter().filter_map(|&ty| name(ty));
        let goal = self.census().sentence.and_then(name).or(derived.min())?;
        Some(Suggestion { file: self.main_file(), directive: format!("%goal {}", print::constant(goal)) })
    }

    /// Whether the goal and the notation plainly are not why the phrase fails.
    pub(super) fn needs_no_directive(&self, phrase: &Phrase) -> bool {
        phrase.is_sentence() && self.yields_goal() && !phrase.words().any(|word| self.consumes_goal(word))
    }

    /// Reads the assignments of the phrase's words again, since a notation also decides how chains group.
    fn suggest_notation(&self, phrase: &Phrase) -> Option<Vec<Suggestion>> {
        if self.needs_no_directive(phrase) {
            return None;
        }
        let vocabulary = self.corpus.vocabulary();
        let readings = phrase.words().flat_map(|word| vocabulary.readings(word));
        let lines = readings.flat_map(|word| self.corpus.assigned(word)).map(|&(_, line)| line).unique();
        let statements = lines.map(|line| self.sound_statement(line)).collect_vec();
        let file = statements.iter().min_by_key(|statement| !statement.text.contains('\\'))?.file;
        if self.notation(file) == Notation::Ccg {
            return None;
        }
        let written = TypePrinter::new(self.corpus.types(), Notation::Ccg);
        let mut reread = Project::from_text(&format!(
            "%notation ccg\n%goal {}\n{}\n{}",
            written.whole(self.corpus.goal()),
            self.abbreviation_lines().join("\n"),
            statements.iter().map(|statement| &statement.text).join("\n")
        ));
        let phrase = reread.read_phrase(&print::phrase(phrase, vocabulary, |ty| written.brief(ty))).ok()?;
        let (mut chart, notation) = (reread.chart(), Suggestion { file, directive: "%notation ccg".into() });
        if chart.parse(&phrase, reread.corpus.types()) {
            return Some(vec![notation]);
        }
        let is_whole = !chart.types(chart.forest().root()).is_empty();
        let goal = reread.suggest_goal(&chart, &phrase).filter(|_| is_whole && !self.yields_goal())?;
        Some(vec![notation, Suggestion { file: self.main_file(), ..goal }])
    }

    /// Whether an entry takes the goal on its left and gives something else, as a misread `s\np` does.
    fn consumes_goal(&self, word: WordId) -> bool {
        let (types, goal) = (self.grammar().types(), self.grammar().goal());
        (self
            .corpus
            .vocabulary()
            .readings(word)
            .flat_map(|word| self.grammar().entries(word))
            .filter(|&&entry| types.head(entry) != goal))
        .flat_map(|&entry| types.results(entry))
        .filter_map(|ty| types.parts(ty, Slash::Backward))
        .any(|(_, argument)| types.subtypes([argument]).contains(&goal))
    }

    fn abbreviation_lines(&self) -> Vec<&str> {
        let is_abbreviation = |text: &&str| {
            let tree = Parser::default().statement(text);
            tree.is_ok_and(|tree| matches!(tree.kind, syntax::Kind::Directive(directive) if matches!(*directive, Directive::Type { .. })))
        };
        self.scoping.iter().map(String::as_str).filter(is_abbreviation).collect()
    }

    /// The guess for a phrase that `chart` parsed last, if it fails for one unknown word alone.
    /// It holds at most `most` types, in the notation of `file`.
    pub fn guess(&self, chart: &Chart, phrase: &Phrase, file: FileId, most: usize) -> Option<Guess> {
        if phrase.words().all(|word| !self.grammar().entries(word).is_empty()) {
            return None;
        }
        let Rejection::UnknownWords(positions) = chart.rejection(phrase) else { return None };
        let words = phrase.words().collect_vec();
        let word = positions.iter().map(|&at| words[at]).all_equal_value().ok()?;
        let (written, census) = (self.corpus.types(), self.census());
        let mut invented = None;
        let mut fitting = match positions[..] {
            [position] => chart.fillers(position, phrase, written),
            _ => self.try_attested(word, phrase, file),
        };
        if let ([position], []) = (&positions[..], &fitting[..]) {
            fitting = chart.new_fillers(*position, phrase, written, invented.insert(Grammar::clone(self.grammar())));
        }
        let printer = TypePrinter::new(invented.as_ref().unwrap_or(self.grammar()).types(), self.notation(file));
        let types = (fitting.into_iter())
            .map(|ty| GuessedType {
                written: printer.brief(ty),
                words: census.words.get(ty.index()).copied().unwrap_or(0),
            })
            .filter(|guessed| !guessed.written.contains('…'))
            .k_smallest_by_key(most, |guessed| (Reverse(guessed.words), guessed.written.len(), guessed.written.clone()))
            .collect_vec();
        (!types.is_empty()).then_some(Guess { word, types })
    }

    fn try_attested(&self, word: WordId, phrase: &Phrase, file: FileId) -> Vec<TypeId> {
        let (mut chart, printer, words) = (self.chart(), self.printer(file), &self.census().words);
        (self.grammar().types().ids().filter(|ty| words[ty.index()] > 0))
            .sorted_by_cached_key(|&ty| (Reverse(words[ty.index()]), printer.brief(ty)))
            .take(TRIED)
            .filter(|&ty| chart.parse_supposing(phrase, self.corpus.types(), Some(crate::grammar::Entry { word, ty })))
            .collect()
    }
}
