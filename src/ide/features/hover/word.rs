//! What is said of a word: its types, how often each is used, why it has them, and who shares them.

use std::cmp::Reverse;

use itertools::Itertools;

use super::doubt::show_doubt;
use crate::corpus::{DemandTable, LineId};
use crate::grammar::{Entry, Type, TypeId, WordId, print};
use crate::ide::features::blocks::Block;
use crate::ide::location::FileId;
use crate::ide::lookup::uses::Locator;
use crate::ide::prose::{code, count, list};
use crate::ide::snapshot::Snapshot;
use crate::ide::weighing::{Patience, counted_weights};
use crate::ide::wording::types::describe_type;
use crate::learn::{Class, Evidence};
use crate::syntax::Spelling;
use crate::unify::OneType;
use crate::weights::Counts;

/// How many types, lines and other words are listed.
const LISTED: usize = 8;
/// The atoms of the type that a hover is about, past which it is cut short.
const ATOMS: usize = 60;
/// A hover derives a word's samples to count its types, up to so many words in all. For the rest it asks the weights.
const WORDS_COUNTED: usize = 1_000;
/// It reads this many lines for a reason.
const LINES_READ: usize = 400;
/// A line of more bytes than this is quoted by its words alone, if it has annotations.
const LONG_LINE: usize = 100;

/// For a hover: the type `used`, in the kept sample `here` if that is given, and then the word's other types.
pub fn show_word(
    snapshot: &Snapshot,
    word: WordId,
    used: Option<TypeId>,
    here: Option<LineId>,
    file: FileId,
) -> Vec<Block> {
    let (name, entries) = (print::word(snapshot.corpus.vocabulary(), word), snapshot.grammar().entries(word));
    if entries.len() <= 1 {
        let Some(&only) = entries.first() else { return vec![show_untyped(snapshot, &name)] };
        let samples = snapshot.corpus.uses(word).len() - left_out_uses(snapshot, word);
        let mut blocks = show_entry(snapshot, (word, only), Some(samples), None, Patience::Hurry, file);
        blocks.extend(show_doubt(snapshot, word, file));
        return blocks;
    }
    let mut words = 0;
    let has_room = |&id: &LineId| {
        words += snapshot.corpus[id].words().count();
        words <= WORDS_COUNTED
    };
    let counted = snapshot.kept_uses(word).take_while_inclusive(has_room).collect_vec();
    let counts = Counts::new(snapshot.grammar(), &snapshot.corpus, &counted);
    let has_more = snapshot.kept_uses(word).nth(counted.len()).is_some();
    let model = has_more.then(|| counted_weights(snapshot, Patience::Hurry)).flatten();
    let is_partial = has_more && model.is_none();
    let counter = model.as_ref().map(|model| model.counter(snapshot.corpus.vocabulary(), snapshot.grammar().types()));
    // The weights may be older than an entry.
    let samples = |entry| counts.of(entry).max(counter.as_ref().map_or(0, |counter| counter(entry)));
    let mut blocks = used.map_or(Vec::new(), |ty| {
        let seed = here.or(counts.first(Entry { word, ty }).map(|(line, _)| line));
        let samples = Some(samples(Entry { word, ty })).filter(|_| !is_partial);
        show_entry(snapshot, (word, ty), samples, seed, Patience::Hurry, file)
    });
    let others =
        by_frequency(snapshot, word, samples, file).into_iter().filter(|&(ty, _)| Some(ty) != used).collect_vec();
    let heading = match used {
        Some(_) => format!("elsewhere it has {}", count(others.len(), "other type")),
        None => format!("{} has {}", code(&name), count(others.len(), "type")),
    };
    let scope =
        if is_partial { format!(", counted in its first {}", count(counted.len(), "sample")) } else { String::new() };
    let printer = snapshot.printer(file);
    let lines =
        others.iter().map(|&(ty, samples)| format!("{name} : {}  # {}", printer.brief(ty), count(samples, "sample")));
    blocks.extend([Block::sentence(format!("{heading}{scope}:")), listing(lines)]);
    blocks.extend(show_doubt(snapshot, word, file));
    blocks
}

/// Every entry of a word, written as in the language, and of its senses, with no limit on the work.
pub fn explain(snapshot: &Snapshot, written: &str, file: FileId) -> Option<Vec<Block>> {
    let (vocabulary, Spelling { text, sense }) = (snapshot.corpus.vocabulary(), Spelling::read(written));
    let word = vocabulary.get(&text, sense).or_else(|| vocabulary.get(written, None))?;
    let words = vocabulary.readings(word);
    let words = words.filter(|&word| Locator::new(snapshot).origin(word).is_some()).collect_vec();
    (!words.is_empty()).then(|| words.into_iter().flat_map(|word| explain_word(snapshot, word, file)).collect())
}

pub fn explain_word(snapshot: &Snapshot, word: WordId, file: FileId) -> Vec<Block> {
    let counts = Counts::new(snapshot.grammar(), &snapshot.corpus, &snapshot.kept_uses(word).collect_vec());
    let mut blocks = Vec::new();
    for (ty, samples) in by_frequency(snapshot, word, |entry| counts.of(entry), file) {
        let first = counts.first(Entry { word, ty }).map(|(line, _)| line);
        let seed = first.filter(|_| snapshot.grammar().entries(word).len() > 1);
        blocks.extend(show_entry(snapshot, (word, ty), Some(samples), seed, Patience::Wait, file));
    }
    if blocks.is_empty() {
        blocks.push(show_untyped(snapshot, &print::word(snapshot.corpus.vocabulary(), word)));
    }
    blocks.extend(show_doubt(snapshot, word, file));
    let left_out =
        snapshot.corpus.uses(word).iter().copied().filter(|&id| snapshot.left_out(id).is_some()).collect_vec();
    if !left_out.is_empty() {
        blocks.extend(show_lines(
            snapshot,
            format!("it is in {}:", count(left_out.len(), "left-out sample")),
            &left_out,
            Some(word),
        ));
    }
    blocks
}

fn left_out_uses(snapshot: &Snapshot, word: WordId) -> usize {
    snapshot.outcome.left_out.iter().filter(|left_out| snapshot.corpus[left_out.line].words().contains(&word)).count()
}

fn show_untyped(snapshot: &Snapshot, name: &str) -> Block {
    let reason = if snapshot.is_searching() { " yet" } else { ": no kept line uses it" };
    Block::sentence(format!("{} has no type{reason}", code(name)))
}

fn by_frequency(
    snapshot: &Snapshot,
    word: WordId,
    samples: impl Fn(Entry) -> usize,
    file: FileId,
) -> Vec<(TypeId, usize)> {
    let printer = snapshot.printer(file);
    let counted = snapshot.grammar().entries(word).iter().map(|&ty| (ty, samples(Entry { word, ty })));
    counted.sorted_by_cached_key(|&(ty, samples)| (Reverse(samples), printer.brief(ty))).collect()
}

fn show_entry(
    snapshot: &Snapshot,
    (word, ty): (WordId, TypeId),
    samples: Option<usize>,
    seed: Option<LineId>,
    patience: Patience,
    file: FileId,
) -> Vec<Block> {
    let (grammar, printer) = (snapshot.grammar(), snapshot.printer(file));
    let mut story = describe_type(snapshot, grammar.types(), &printer, ty).sentence().marked().to_owned();
    let meanings =
        (0..grammar.meanings(Entry { word, ty }).len()).map(|at| code(grammar.meaning(Entry { word, ty }, at)));
    if grammar.has_meanings() {
        story += &format!(" Means {}.", list(meanings, LISTED, "or"));
    }
    story.extend(
        samples.filter(|&samples| samples > 0).map(|samples| format!(" Used so in {}.", count(samples, "sample"))),
    );
    story.extend(
        list_holders(snapshot, patience, |other, own| other != word && own == ty)
            .map(|words| format!(" Shared with {words}.")),
    );
    let mut blocks =
        vec![show_types(&printer, &print::word(grammar.vocabulary(), word), &[ty]), Block::Paragraph(story.into())];
    // A sample that uses one of several entries is seldom among the nearest, so it has to be known.
    let can_be_found = seed.is_some() || grammar.entries(word).len() == 1 || !snapshot.corpus.assigned(word).is_empty();
    if can_be_found && !matches!(grammar.types()[ty], Type::Variable(_)) {
        let most_read = if patience == Patience::Wait { usize::MAX } else { LINES_READ };
        blocks.extend(show_grounds(snapshot, (word, ty), seed, most_read));
    }
    blocks
}

/// The lines that an entry rests on, and what else it rests on, if learning made a choice for them.
fn show_grounds(
    snapshot: &Snapshot,
    (word, ty): (WordId, TypeId),
    seed: Option<LineId>,
    most_read: usize,
) -> Vec<Block> {
    let corpus = &snapshot.corpus;
    let grounds_among = |is_read: &dyn Fn(LineId) -> bool| {
        let evidence =
            Evidence::new(corpus, snapshot.grammar(), |line| is_read(line) && snapshot.left_out(line).is_none());
        evidence.lines_forcing(word, ty, seed.filter(|&line| is_read(line)), most_read)
    };
    // Lines that leave no choice are the better reason, even if others are nearer.
    let mut lines = grounds_among(&|line| corpus.sample(line).is_none() || corpus.is_definite(line));
    if lines.is_empty() && !corpus.indefinite().is_empty() {
        lines = grounds_among(&|_| true);
    }
    let heading = match (describe_choice(snapshot, &lines), lines.len()) {
        (_, 0) => return Vec::new(),
        (None, 1) => "this line forces the type:".into(),
        (None, _) => "these lines together force the type:".into(),
        (Some(choice), 1) => format!("the type follows from this line and from {choice}:"),
        (Some(choice), _) => format!("the type follows from these lines and from {choice}:"),
    };
    show_lines(snapshot, heading, &lines, Some(word))
}

/// What learning chose in reading these lines, where the class leaves it open.
fn describe_choice(snapshot: &Snapshot, lines: &[LineId]) -> Option<&'static str> {
    let corpus = &snapshot.corpus;
    if lines.iter().filter_map(|&line| corpus.sample(line)).any(|phrase| !phrase.is_full()) {
        return Some("the search's choice of structure");
    }
    let one_type =
        if snapshot.settings().class == Class::RIGID { OneType::UnlessAssignedSeveral } else { OneType::IfAssigned };
    let (mut demands, mut uses) = (DemandTable::default(), Vec::new());
    for phrase in lines.iter().filter_map(|&line| corpus.sample(line)) {
        demands.read(corpus.types(), corpus.goal(), phrase, |word, demand| uses.push((word, demand)));
    }
    // There is nothing to choose where annotations give each use its whole type.
    let is_chosen = |(word, demands_of_word): (WordId, Vec<TypeId>)| {
        demands_of_word.len().max(corpus.assigned(word).len()) > 1
            && !one_type.holds_for(corpus, word)
            && demands_of_word.iter().any(|&demand| demands.types.has_wildcard(demand))
    };
    uses.into_iter()
        .into_group_map()
        .into_iter()
        .any(is_chosen)
        .then_some("the learner's choice of which uses share a type")
}

/// The most typical words that have such an entry, if any has: those that use it often, and use little else.
pub fn list_holders(
    snapshot: &Snapshot,
    patience: Patience,
    is_wanted: impl Fn(WordId, TypeId) -> bool,
) -> Option<String> {
    let (grammar, vocabulary) = (snapshot.grammar(), snapshot.corpus.vocabulary());
    let held =
        grammar.assignments().filter(|&(word, ty)| is_wanted(word, ty)).dedup_by(|a, b| a.0 == b.0).collect_vec();
    let has_choice = held.iter().any(|&(word, _)| grammar.entries(word).len() > 1);
    let model = has_choice.then(|| counted_weights(snapshot, patience)).flatten();
    let counter = model.as_ref().map(|model| model.counter(vocabulary, grammar.types()));
    let uses = |word| snapshot.corpus.uses(word).len();
    let typicality = |word: WordId, ty| {
        let (uses, entries) = (uses(word) as f64, grammar.entries(word).len());
        let counted = counter.as_ref().filter(|_| entries > 1).map(|counter| counter(Entry { word, ty }) as f64);
        let own = counted.unwrap_or(uses / entries as f64).min(uses);
        let share = own / uses.max(1.0);
        own * share * share
    };
    let mut best: Vec<(f64, WordId)> = Vec::new();
    for &(word, ty) in &held {
        // No word is more typical than it is common, which spares counting most of them.
        if best.get(LISTED - 1).is_none_or(|&(least, _)| uses(word) as f64 >= least) {
            let own = typicality(word, ty);
            let is_ahead = |&(other, rival): &(f64, WordId)| {
                other > own || (other == own && vocabulary.spelling(rival) < vocabulary.spelling(word))
            };
            best.insert(best.partition_point(is_ahead), (own, word));
            best.truncate(LISTED);
        }
    }
    // The list shows the first, and only counts the rest.
    let shown = |at| best.get(at).map_or_else(String::new, |&(_, word)| code(print::word(vocabulary, word)));
    (!held.is_empty()).then(|| list((0..held.len()).map(shown), LISTED, "and"))
}

/// Links to lines. In a treebank, where a sentence has many, they lead to `word`.
pub fn show_lines(snapshot: &Snapshot, heading: String, lines: &[LineId], word: Option<WordId>) -> Vec<Block> {
    let link = |&line: &LineId| {
        let statement = snapshot.sound_statement(line);
        let range = statement.tree.range.clone();
        let phrase = snapshot.corpus[line].phrase();
        let words = || code(statement.words().map(|word| &statement.text[word]).join(" ")).into();
        let as_written = || code(statement.text[range.clone()].split_whitespace().join(" ")).into();
        if !snapshot.is_imported(statement.file) {
            let is_dense = range.len() > LONG_LINE && phrase.is_some_and(|it| it.annotations().next().is_some());
            return (statement.location(range.clone()), if is_dense { words() } else { as_written() });
        }
        // The brackets and annotations of an import are not in the user's file.
        let quoted = if phrase.is_some() { words() } else { as_written() };
        let at = snapshot.words_of(&statement).position(|other| Some(other) == word).unwrap_or(0);
        (statement.location(statement.words_range(at..at + 1)), quoted)
    };
    let more = (lines.len() > LISTED).then(|| Block::sentence(format!("and {} more", lines.len() - LISTED)));
    [Block::sentence(heading), Block::Links(lines.iter().take(LISTED).map(link).collect())]
        .into_iter()
        .chain(more)
        .collect()
}

pub fn show_types(printer: &print::TypePrinter, name: &str, types: &[TypeId]) -> Block {
    let atoms = if types.len() == 1 { ATOMS } else { print::BRIEF_TYPE_ATOMS };
    let lines = types.iter().map(|&ty| format!("{name} : {}", printer.within(ty, atoms)));
    listing(lines.sorted_by(|a, b| (a.len(), a).cmp(&(b.len(), b))))
}

fn listing(lines: impl ExactSizeIterator<Item = String>) -> Block {
    let more = (lines.len() > LISTED).then(|| format!("# and {} more", lines.len() - LISTED));
    Block::Code(lines.take(LISTED).chain(more).join("\n"))
}
