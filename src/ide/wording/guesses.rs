//! The types that would make a phrase pass, if its one unknown word had them.

use std::cmp::{Ordering, Reverse};

use itertools::Itertools;

use crate::grammar::print::TypePrinter;
use crate::grammar::{TypeId, WordId};
use crate::ide::lookup::census::Census;
use crate::ide::lookup::likeness::Likeness;
use crate::ide::project::reader::Question;
use crate::ide::snapshot::Snapshot;
use crate::parse::Chart;

/// How many of the likeliest types are tried one by one.
const TRIED: usize = 64;
/// If none of those fits in a grammar with more types than this, the phrase has some other fault, which an odd type
/// could only hide.
const MANY_TYPES: usize = 200;
/// In a phrase with no more entries than this, it is quicker to read all types that fit from its chart.
const FEW_ENTRIES: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    pub word: WordId,
    /// The likeliest first. There is at least one.
    pub types: Vec<GuessedType>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuessedType {
    /// As an assignment would write it.
    pub written: String,
    /// How many words of the grammar have it.
    pub words: usize,
}

/// The guess for a phrase that `chart` parsed last, if it fails for one unknown word alone.
/// It holds at most `most` types, in the notation of `file`.
pub fn guess(snapshot: &Snapshot, chart: &Chart, question: Question, most: usize) -> Option<Guess> {
    let (Question { phrase, corpus, file, .. }, grammar) = (question, snapshot.grammar());
    let unknown = chart.unknown_words(phrase);
    let word = unknown.iter().filter_map(|&at| phrase.words().nth(at)).all_equal_value().ok()?;
    let census = snapshot.get::<Census>();
    let alike = snapshot.get::<Likeness>().count_types(grammar, corpus.vocabulary().spelling(word).0);
    let mut ranking = Ranking { words: &census.words, alike: alike.as_deref(), printer: snapshot.printer(file) };
    let only_position = unknown.iter().copied().exactly_one().ok();

    let entries: usize = phrase.words().map(|word| grammar.entries(word).len()).sum();
    let mut fitting = Vec::new();
    if only_position.is_none() || !chart.matches_by_id() || entries > FEW_ENTRIES {
        let attested = grammar.types().ids().filter(|ty| census.words[ty.index()] > 0).collect_vec();
        let plausible = attested.iter().copied().filter(|&ty| !grammar.types().is_schema(ty) || ranking.is_usual(ty));
        let likely = plausible.k_smallest_by(TRIED, |&one, &other| ranking.compare(one, other));
        fitting.extend(chart.passing_with(word, likely, phrase, corpus.types()).take(most));
        if fitting.is_empty() && attested.len() > MANY_TYPES {
            return None;
        }
    }
    let invented;
    if let Some(position) = only_position.filter(|_| fitting.is_empty()) {
        fitting = chart.fillers(position, phrase, corpus.types());
        if fitting.is_empty() {
            (fitting, invented) = chart.new_fillers(position, phrase, corpus.types());
            ranking.printer = TypePrinter::new(&invented, snapshot.notation(file));
        }
    }
    let types = (fitting.into_iter())
        .filter(|&ty| !ranking.printer.brief(ty).contains('…'))
        .k_smallest_by(most, |&one, &other| ranking.compare(one, other))
        .map(|ty| GuessedType { written: ranking.printer.brief(ty), words: count_of(ranking.words, ty) })
        .collect_vec();
    (!types.is_empty()).then_some(Guess { word, types })
}

/// The order of types for an unknown word: by how many words like it have them, and then by how many words do at all.
struct Ranking<'a> {
    alike: Option<&'a [usize]>,
    words: &'a [usize],
    printer: TypePrinter<'a>,
}

impl Ranking<'_> {
    /// Whether words like the unknown one have the type, as far as is known.
    fn is_usual(&self, ty: TypeId) -> bool {
        self.alike.is_none_or(|alike| count_of(alike, ty) > 0)
    }

    fn compare(&self, one: TypeId, other: TypeId) -> Ordering {
        let counts = |ty| Reverse((self.alike.map(|alike| count_of(alike, ty)), count_of(self.words, ty)));
        counts(one).cmp(&counts(other)).then_with(|| {
            let (one, other) = (self.printer.brief(one), self.printer.brief(other));
            (one.len(), one).cmp(&(other.len(), other))
        })
    }
}

/// No word has a type that was made for the phrase.
fn count_of(counts: &[usize], ty: TypeId) -> usize {
    counts.get(ty.index()).copied().unwrap_or(0)
}
