//! The directives that would make a phrase pass which the grammar does not generate.

use itertools::Itertools;

use crate::grammar::print::TypePrinter;
use crate::grammar::{Notation, Phrase, RuleFamily, Rules, Slash, Type, TypeId, WordId, print};
use crate::ide::host::learn_text;
use crate::ide::location::FileId;
use crate::ide::lookup::census::Census;
use crate::ide::project::reader::{PhraseReader, Question};
use crate::ide::snapshot::Snapshot;
use crate::parse::{Chart, Senses};
use crate::syntax;
use crate::syntax::{Directive, Parser};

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

/// The directives to add for a phrase that `chart` parsed last and did not generate: none, one, or
/// `%notation ccg` and then a `%goal`.
pub fn suggestions(snapshot: &Snapshot, chart: &Chart, question: Question) -> Vec<Suggestion> {
    let phrase = question.phrase;
    if needs_no_directive(snapshot, phrase) {
        return Vec::new();
    }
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
    let vocabulary = question.corpus.vocabulary();
    let is_assigned = |word| vocabulary.readings(word).any(|word| !snapshot.corpus.assigned(word).is_empty());
    if !phrase.words().all(is_assigned) {
        return None;
    }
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
    let entries = snapshot.corpus.vocabulary().readings(word).flat_map(|word| snapshot.grammar().entries(word));
    (entries.filter(|&&entry| types.head(entry) != goal))
        .flat_map(|&entry| types.results(entry))
        .filter_map(|ty| types.parts(ty, Slash::Backward))
        .any(|(_, argument)| match types[argument] {
            Type::Functor { .. } => types.subtypes([argument]).contains(&goal),
            _ => argument == goal,
        })
}

/// The directives that say what types and rules there are.
fn definitions(snapshot: &Snapshot) -> Vec<&str> {
    let is_definition = |text: &&str| {
        let tree = Parser::default().statement(text);
        tree.is_ok_and(|tree| matches!(tree.kind, syntax::Kind::Directive(directive) if matches!(*directive, Directive::Type { .. } | Directive::Feature { .. } | Directive::Rules(_))))
    };
    snapshot.scoping.iter().map(String::as_str).filter(is_definition).collect()
}
