//! What would make a phrase pass that the grammar does not generate: a directive, or a type for an unknown word.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::grammar::print::TypePrinter;
use crate::grammar::{Entry, Notation, Phrase, RuleFamily, Rules, Slash, Type, TypeId, WordId, print};
use crate::ide::host::learn_text;
use crate::ide::location::FileId;
use crate::ide::lookup::census::Census;
use crate::ide::project::reader::{PhraseReader, Question};
use crate::ide::snapshot::Snapshot;
use crate::parse::{Chart, Rejection, Senses};
use crate::syntax;
use crate::syntax::{Directive, Parser};

/// How many of the best attested types are tried for an unknown word that stands twice.
const TRIED: usize = 64;
/// Further rules are tried on a phrase of at most this many entries, with this many steps for each set of them.
const ENTRIES_FOR_RULES: usize = 120;
const STEPS_FOR_RULES: u64 = 2_000_000;

/// A directive that a file seems to lack. It replaces any that the file has with the same keyword.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub file: FileId,
    /// The whole line: `%notation ccg`, `%goal s` or `%rules composition`.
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

/// The directives to add for a phrase that `chart` parsed last and did not generate: none, one, or
/// `%notation ccg` and then a `%goal`.
pub fn suggestions(snapshot: &Snapshot, chart: &Chart, question: Question) -> Vec<Suggestion> {
    let phrase = question.phrase;
    let goal = Vec::from_iter(suggest_goal(snapshot, chart, phrase));
    // Words that combine as they are read need no other notation.
    if !goal.is_empty() && !chart.types(chart.forest().root()).is_empty() {
        return goal;
    }
    suggest_notation(snapshot, question).unwrap_or(goal)
}

fn suggest_goal(snapshot: &Snapshot, chart: &Chart, phrase: &Phrase) -> Option<Suggestion> {
    if !phrase.is_sentence() || snapshot.get::<Census>().yields_goal {
        return None;
    }
    let types = chart.table();
    let name = |ty: TypeId| if let Type::Constant(name) = types[ty] { Some(types.name(name)) } else { None };
    let derived = chart.types(chart.forest().root()).iter().filter_map(|&ty| name(ty));
    let goal = snapshot.get::<Census>().sentence.and_then(name).or(derived.min())?;
    Some(Suggestion { file: snapshot.main_file(), directive: format!("%goal {}", print::constant(goal)) })
}

/// The `%rules` line with the fewest more rules under which a check passes that `chart` did not generate.
/// A learned type is made for application, so only a grammar that is written by hand gets this advice.
pub fn suggest_rules(snapshot: &Snapshot, chart: &Chart, question: Question) -> Option<Suggestion> {
    let (phrase, grammar, rules) = (question.phrase, snapshot.grammar(), snapshot.grammar().rules());
    let words = || phrase.words().flat_map(|word| question.corpus.vocabulary().readings(word));
    let is_learned = |word| snapshot.corpus.assigned(word).is_empty() && !grammar.entries(word).is_empty();
    if chart.senses() == Senses::Exact
        || (rules.is_empty() && words().any(is_learned))
        || words().map(|word| grammar.entries(word).len()).sum::<usize>() > ENTRIES_FOR_RULES
    {
        return None;
    }
    let attempt = |rules: Rules| {
        let mut chart = snapshot.chart().with_rules(rules).with_steps(STEPS_FOR_RULES);
        (chart.parse(phrase, question.corpus.types()), chart.is_cut_short())
    };
    let missing = RuleFamily::ALL.into_iter().filter(|&family| !rules.has(family));
    if missing.clone().next().is_none() || attempt(RuleFamily::ALL.into_iter().collect()) == (false, false) {
        return None;
    }
    // Crossed composition frees the order of words, so it is the last resort.
    let sets = missing.powerset().skip(1).sorted_by_key(|added| added.contains(&RuleFamily::Crossed));
    let mut too_slow: Vec<Rules> = Vec::new();
    for tried in sets.map(|added| rules.families().chain(added).collect::<Rules>()) {
        if too_slow.iter().any(|fewer| fewer.families().all(|family| tried.has(family))) {
            continue;
        }
        match attempt(tried) {
            (true, _) => return Some(Suggestion { file: snapshot.main_file(), directive: format!("%rules {tried}") }),
            (false, true) => too_slow.push(tried),
            (false, false) => {}
        }
    }
    None
}

/// Whether the goal and the notation plainly are not why the phrase fails.
pub fn needs_no_directive(snapshot: &Snapshot, phrase: &Phrase) -> bool {
    phrase.is_sentence()
        && snapshot.get::<Census>().yields_goal
        && !phrase.words().any(|word| consumes_goal(snapshot, word))
}

/// Reads the assignments of the phrase's words again, since a notation also decides how chains group.
fn suggest_notation(snapshot: &Snapshot, question: Question) -> Option<Vec<Suggestion>> {
    let phrase = question.phrase;
    if needs_no_directive(snapshot, phrase) {
        return None;
    }
    let vocabulary = question.corpus.vocabulary();
    let readings = phrase.words().flat_map(|word| vocabulary.readings(word));
    let lines = readings.flat_map(|word| snapshot.corpus.assigned(word)).map(|&(_, line)| line).unique();
    let statements = lines.map(|line| snapshot.sound_statement(line)).collect_vec();
    let file = statements.iter().min_by_key(|statement| !statement.text.contains('\\'))?.file;
    if snapshot.notation(file) == Notation::Ccg {
        return None;
    }
    let written = TypePrinter::new(question.corpus.types(), Notation::Ccg);
    let reread = learn_text(&format!(
        "%notation ccg\n%goal {}\n{}\n{}",
        written.whole(snapshot.corpus.goal()),
        definitions(snapshot).join("\n"),
        statements.iter().map(|statement| &statement.text).join("\n")
    ));
    let mut reader = PhraseReader::new(&reread, reread.main_file());
    let phrase = reader.read(&print::phrase(phrase, vocabulary, |ty| written.brief(ty))).ok()?;
    let (mut chart, notation) = (reread.chart(), Suggestion { file, directive: "%notation ccg".into() });
    if chart.parse(&phrase, reader.scratch.types()) {
        return Some(vec![notation]);
    }
    let is_whole = !chart.types(chart.forest().root()).is_empty();
    let goal = suggest_goal(&reread, &chart, &phrase).filter(|_| is_whole && !snapshot.get::<Census>().yields_goal)?;
    Some(vec![notation, Suggestion { file: snapshot.main_file(), ..goal }])
}

/// Whether an entry takes the goal on its left and gives something else, as a misread `s\np` does.
fn consumes_goal(snapshot: &Snapshot, word: WordId) -> bool {
    let (types, goal) = (snapshot.grammar().types(), snapshot.grammar().goal());
    (snapshot
        .corpus
        .vocabulary()
        .readings(word)
        .flat_map(|word| snapshot.grammar().entries(word))
        .filter(|&&entry| types.head(entry) != goal))
    .flat_map(|&entry| types.results(entry))
    .filter_map(|ty| types.parts(ty, Slash::Backward))
    .any(|(_, argument)| types.subtypes([argument]).contains(&goal))
}

/// The directives that say what types and rules there are.
fn definitions(snapshot: &Snapshot) -> Vec<&str> {
    let is_definition = |text: &&str| {
        let tree = Parser::default().statement(text);
        tree.is_ok_and(|tree| matches!(tree.kind, syntax::Kind::Directive(directive) if matches!(*directive, Directive::Type { .. } | Directive::Feature { .. } | Directive::Rules(_))))
    };
    snapshot.scoping.iter().map(String::as_str).filter(is_definition).collect()
}

/// The guess for a phrase that `chart` parsed last, if it fails for one unknown word alone.
/// It holds at most `most` types, in the notation of `file`.
pub fn guess(snapshot: &Snapshot, chart: &Chart, question: Question, most: usize) -> Option<Guess> {
    let Question { phrase, file, .. } = question;
    if phrase.words().all(|word| !snapshot.grammar().entries(word).is_empty()) {
        return None;
    }
    let Rejection::UnknownWords(positions) = chart.rejection(phrase, question.corpus.types()) else { return None };
    let words = phrase.words().collect_vec();
    let word = positions.iter().map(|&at| words[at]).all_equal_value().ok()?;
    let (written, census) = (question.corpus.types(), snapshot.get::<Census>());
    let mut invented = None;
    let mut fitting = match positions[..] {
        [position] => chart.fillers(position, phrase, written),
        _ => try_attested(snapshot, word, question),
    };
    if let ([position], []) = (&positions[..], &fitting[..]) {
        let (types, table) = chart.new_fillers(*position, phrase, written);
        (fitting, invented) = (types, Some(table));
    }
    let printer = TypePrinter::new(invented.as_ref().unwrap_or(snapshot.grammar().types()), snapshot.notation(file));
    let types = (fitting.into_iter())
        .map(|ty| GuessedType { written: printer.brief(ty), words: census.words.get(ty.index()).copied().unwrap_or(0) })
        .filter(|guessed| !guessed.written.contains('…'))
        .k_smallest_by_key(most, |guessed| (Reverse(guessed.words), guessed.written.len(), guessed.written.clone()))
        .collect_vec();
    (!types.is_empty()).then_some(Guess { word, types })
}

fn try_attested(snapshot: &Snapshot, word: WordId, question: Question) -> Vec<TypeId> {
    let Question { phrase, file, .. } = question;
    let (mut chart, printer, census) = (snapshot.chart(), snapshot.printer(file), snapshot.get::<Census>());
    let words = &census.words;
    (snapshot.grammar().types().ids().filter(|ty| words[ty.index()] > 0))
        .sorted_by_cached_key(|&ty| (Reverse(words[ty.index()]), printer.brief(ty)))
        .take(TRIED)
        .filter(|&ty| chart.parse_supposing(phrase, question.corpus.types(), Some(Entry { word, ty })))
        .collect()
}
