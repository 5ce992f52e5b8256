//! The measures of a grammar, and its reduced form.

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;

use super::corpus::share;
use super::witness::saturated;
use super::{Error, Grammar, Monitor, Note, Witness};
use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{self, Entry, Phrase, TypeId, Vocabulary};
use crate::learn::Unsettled;
use crate::theory::{Extent, Instances, Productions};
use crate::weights::Counts;
use crate::{ide, learn};

/// A witness of more words than this is given by its length.
const LONGEST_SHOWN: u64 = 200;
/// A type of more atoms than this is cut short.
const ATOMS_SHOWN: usize = 100;

/// What `abgram analyze` says. The size and the lengths stop at `u64::MAX`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Analysis {
    /// For a grammar with schemata or features: among which instances phrases and contexts were looked for.
    pub expansion: Option<String>,
    pub words: usize,
    pub assignments: usize,
    pub size: u64,
    pub degree: usize,
    /// The most types that a word has.
    pub least_k: usize,
    /// The words of the shortest sentence, unless the language is empty.
    pub shortest: Option<u64>,
    /// The words of the longest, unless the language is empty or infinite.
    pub longest: Option<u64>,
    /// How many subtypes lack a phrase or a context. An adequate grammar has none.
    pub unused_subtypes: usize,
    pub useless_types: Vec<String>,
    /// `None` if that is undecided.
    pub is_optimal: Option<bool>,
    /// What keeps a grammar with no useless types from being optimal.
    pub unifiable: Option<Unifiable>,
    /// `None` if that is undecided.
    pub is_reduced: Option<bool>,
    /// The word that stands for the subtype in each context.
    pub hole: String,
    pub subtypes: Vec<Subtype>,
    pub notes: Vec<Note>,
}

/// Two types of one word that unify.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Unifiable {
    pub word: String,
    pub types: [String; 2],
}

/// A part of some word's type, with a shortest phrase of it and a shortest sentence around it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Subtype {
    #[serde(rename = "type")]
    pub ty: String,
    pub phrase: Witness,
    pub context: Witness,
}

/// A grammar with the same structures, and no entry or slash to spare.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reduction {
    /// As `.abg` text.
    pub grammar: String,
    pub words: usize,
    /// If not, that is undecided, and a note says why.
    pub is_reduced: bool,
    pub notes: Vec<Note>,
}

impl Grammar {
    /// Measures the grammar, and finds a phrase and a context for each of its subtypes.
    pub fn analyze(&self, monitor: &Monitor) -> Result<Analysis, Error> {
        self.refuse_rules("an analysis")?;
        let grammar = self.learned();
        let instances = grammar.instances().map_err(|_| self.too_many_instances())?;
        // A witness reads best in the words that the samples use most, or else in the least ambiguous.
        let counts = self.snapshot().get::<Counts>();
        let oddness = |entry: Entry| (Reverse(counts.of(entry)), instances.grammar.entries(entry.word).len());
        let productions = Productions::new(&instances.grammar).with_examples(oddness);
        let (usage, mut budget) = (&productions.usage, self.corpus.fresh_budget(monitor));
        let (useless, written) = (usage.useless_types(grammar, &instances), |ty| self.show(grammar, ty));
        let unifiable = match useless.is_empty() {
            true => share(&mut budget, 1, |budget| learn::unifiable_entries(grammar, budget)),
            false => Ok(None),
        };
        let is_optimal = unifiable.ok().map(|pair| pair.is_none() && useless.is_empty());
        // Reduced form is not defined for features, so it is asked of the entries that they stand for.
        let asked = if grammar.types().features().is_empty() { grammar } else { self.plain()? };
        let is_reduced = learn::is_reduced(asked, &mut budget);
        let mut notes = Vec::new();
        if is_optimal.is_none() || is_reduced == Err(Unsettled::Budget) {
            notes.push(self.corpus.cut_short(monitor, "a question is left open"));
        }
        if let Err(Unsettled::Schemata(entry)) = is_reduced {
            notes.push(self.doubt(asked, entry));
        }
        let (shortest, longest) = match usage.extent() {
            Extent::Empty => (None, None),
            Extent::Finite { shortest, longest } => (Some(shortest), Some(longest)),
            Extent::Infinite { shortest } => (Some(shortest), None),
        };
        let mut hole = String::from("$");
        while grammar.vocabulary().get(&hole, None).is_some() {
            hole.push('$');
        }
        Ok(Analysis {
            expansion: self.describe_instances(),
            words: grammar.words().count(),
            assignments: grammar.assignments().count(),
            size: grammar.size(),
            degree: grammar.degree(self.snapshot().corpus().word_count()),
            least_k: grammar.least_k(),
            shortest,
            longest,
            unused_subtypes: instances
                .subtypes
                .iter()
                .filter(|&&ty| !usage.is_used(instances.typical(ty, usage)))
                .count(),
            useless_types: useless.into_iter().map(written).collect(),
            is_optimal,
            unifiable: unifiable.ok().flatten().map(|(word, types)| Unifiable {
                word: print::word(grammar.vocabulary(), word).into(),
                types: types.map(written),
            }),
            is_reduced: is_reduced.ok(),
            subtypes: self.subtypes(&instances, &productions, &hole, oddness),
            hole,
            notes,
        })
    }

    fn show(&self, grammar: &grammar::Grammar, ty: TypeId) -> String {
        TypePrinter::new(grammar.types(), self.corpus.notation()).within(ty, ATOMS_SHOWN)
    }

    /// Says why schemata leave it open whether a grammar is in reduced form.
    fn doubt(&self, grammar: &grammar::Grammar, entry: Option<Entry>) -> Note {
        let cause = match entry {
            Some(Entry { word, ty }) => format!(
                "no sentence was found that needs `{} : {}` as it is, but one might with another instance of a schema",
                print::word(grammar.vocabulary(), word),
                self.show(grammar, ty)
            ),
            None => "its schemata have too many instances, or too large ones".into(),
        };
        Note::warning(format!("warning[undecided]: the grammar may not be in reduced form: {cause}"))
    }

    /// `oddness` orders the words that could stand for a schema.
    fn subtypes<K: Ord>(
        &self,
        instances: &Instances,
        productions: &Productions,
        hole: &str,
        oddness: impl Fn(Entry) -> K,
    ) -> Vec<Subtype> {
        let (snapshot, usage) = (self.snapshot(), &productions.usage);
        let mut vocabulary = Vocabulary::clone(self.learned().vocabulary());
        let hole = vocabulary.intern(hole, None);
        let (phrase_gaps, context_gaps) = (usage.phrase_gaps(), usage.context_gaps());
        let subtype = |&written: &TypeId| {
            let ty = instances.typical(written, usage);
            // Other words have the same instance, and lack the schema.
            let phrase = || {
                if !self.learned().types().is_schema(written) {
                    return productions.phrase(ty);
                }
                let holders =
                    productions.words(ty).iter().filter(|&&word| self.learned().entries(word).contains(&written));
                Some(Phrase::string([*holders.min_by_key(|&&word| oddness(Entry { word, ty: written }))?]))
            };
            let witness = |words: Option<u64>, gap, build: &dyn Fn() -> Option<_>| match (
                words.filter(|&words| words <= LONGEST_SHOWN).and_then(|_| build()),
                gap,
            ) {
                (Some(phrase), _) => Witness::Phrase(print::phrase(&phrase, &vocabulary, |_| String::new())),
                (None, Some(gap)) => Witness::Lacking(
                    ide::describe_gap(snapshot, productions.grammar(), ty, gap, snapshot.main_file()).to_string(),
                ),
                (None, None) => Witness::TooLong { words: words.unwrap_or_default() },
            };
            let with_hole = usage.context_words(ty).map(|words| words.saturating_add(1));
            Subtype {
                ty: self.show(self.learned(), written),
                phrase: witness(usage.phrase_words(ty), phrase_gaps[ty.index()], &phrase),
                context: witness(with_hole, context_gaps[ty.index()], &|| productions.context(ty, hole)),
            }
        };
        instances.subtypes.iter().map(subtype).collect()
    }

    /// The grammar in reduced form.
    pub fn reduce(&self, monitor: &Monitor) -> Result<Reduction, Error> {
        self.refuse_rules("reduction")?;
        if !self.learned().types().features().is_empty() {
            return Err(self.not_plain("reduction", "features"));
        }
        if self.learned().has_meanings() {
            return Err(self.not_plain("reduction", "meanings, which it would lose"));
        }
        let learn::Reduction { grammar, ending } =
            learn::reduce(self.learned(), &mut self.corpus.fresh_budget(monitor));
        let (words, mut notes) = (grammar.words().count(), Vec::new());
        if words == 0 {
            notes.push(Note::remark("note: the grammar generates no sentence, so no entry is left"));
        }
        match ending {
            Ok(()) => {}
            Err(Unsettled::Schemata(entry)) => notes.push(self.doubt(&grammar, entry)),
            Err(Unsettled::Budget) => {
                let consequence = "this grammar has the same structures, but may not be in reduced form";
                notes.push(self.corpus.cut_short(monitor, consequence));
            }
        }
        let is_reduced = ending.is_ok();
        Ok(Reduction { grammar: print::grammar(&grammar, self.corpus.notation()), words, is_reduced, notes })
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let language = match (self.shortest.map(saturated), self.longest.map(saturated)) {
            (None, _) => "empty".into(),
            (Some(shortest), None) => format!("infinite, with sentences of length {shortest} and up"),
            (Some(only), Some(longest)) if only == longest => format!("finite, with sentences of length {only}"),
            (Some(shortest), Some(longest)) => format!("finite, with sentences of length {shortest} to {longest}"),
        };
        let adequate = match self.unused_subtypes {
            0 => "yes".into(),
            unused => format!("no: a phrase or a context is lacking for {unused} of {} subtypes", self.subtypes.len()),
        };
        let useless = if self.useless_types.is_empty() { "none".into() } else { self.useless_types.join(", ") };
        let optimal = match (self.is_optimal, &self.unifiable) {
            (None, _) => "undecided".into(),
            (Some(true), _) => "yes".into(),
            (Some(false), None) => "no: it has useless types".into(),
            (Some(false), Some(Unifiable { word, types: [first, second] })) => {
                format!("no: the types `{first}` and `{second}` of `{word}` unify")
            }
        };
        let reduced = match self.is_reduced {
            None => "undecided",
            Some(true) => "yes",
            Some(false) if self.expansion.is_some() => "no: a more general grammar has the same structures",
            Some(false) => "no: `abgram reduce` prints a more general grammar with the same structures",
        };
        if let Some(expansion) = &self.expansion {
            writeln!(f, "In what follows, {expansion}.\n")?;
        }
        writeln!(f, "words:         {}", self.words)?;
        writeln!(f, "assignments:   {}", self.assignments)?;
        writeln!(f, "size:          {}", saturated(self.size))?;
        writeln!(f, "degree:        {}", self.degree)?;
        writeln!(f, "least k:       {}", self.least_k)?;
        writeln!(f, "language:      {language}")?;
        writeln!(f, "adequate:      {adequate}")?;
        writeln!(f, "useless types: {useless}")?;
        writeln!(f, "optimal:       {optimal}")?;
        writeln!(f, "reduced form:  {reduced}")?;
        if !self.subtypes.is_empty() {
            let hole = &self.hole;
            writeln!(
                f,
                "\nEach subtype, with a shortest phrase of it (U) and a shortest sentence with {hole} in its place (V):"
            )?;
        }
        for Subtype { ty, phrase, context } in &self.subtypes {
            writeln!(f, "\n{ty}\n  U  {phrase}\n  V  {context}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Reduction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.grammar)
    }
}
