//! The measures of a grammar, and its reduced form.

use std::fmt;

use serde::Serialize;

use super::corpus::share;
use super::witness::saturated;
use super::{Error, Grammar, Monitor, Note, Witness};
use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{TypeId, Vocabulary};
use crate::theory::{Extent, Productions};
use crate::{ide, learn};

/// A witness of more words than this is given by its length.
const LONGEST_SHOWN: u64 = 200;
/// A type of more atoms than this is cut short.
const ATOMS_SHOWN: usize = 100;

/// What `abgram analyze` says. The size and the lengths stop at `u64::MAX`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Analysis {
    /// For a grammar with schemata, features or several goals: which plain grammar all the rest is about.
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
    /// If not, the budget ran out, and the grammar is only known to be adequate.
    pub is_reduced: bool,
    pub notes: Vec<Note>,
}

impl Grammar {
    /// Measures the grammar, and finds a phrase and a context for each of its subtypes.
    pub fn analyze(&self, monitor: &Monitor) -> Result<Analysis, Error> {
        self.refuse_rules("an analysis")?;
        let grammar = self.plain()?;
        let productions = Productions::new(grammar);
        let printer = TypePrinter::new(grammar.types(), self.corpus.notation());
        let written = |ty| printer.within(ty, ATOMS_SHOWN);
        let (useless, mut budget) = (productions.usage.useless_types(), self.corpus.fresh_budget(monitor));
        let unifiable = match useless.is_empty() {
            true => share(&mut budget, 1, |budget| learn::unifiable_entries(grammar, budget)),
            false => Ok(None),
        };
        let is_optimal = unifiable.ok().map(|pair| pair.is_none() && useless.is_empty());
        let is_reduced = learn::is_reduced(grammar, &mut budget).ok();
        let mut notes = Vec::new();
        if is_optimal.is_none() || is_reduced.is_none() {
            notes.push(self.corpus.cut_short(monitor, "a question is left open"));
        }
        let (shortest, longest) = match productions.usage.extent() {
            Extent::Empty => (None, None),
            Extent::Finite { shortest, longest } => (Some(shortest), Some(longest)),
            Extent::Infinite { shortest } => (Some(shortest), None),
        };
        let mut hole = String::from("$");
        while grammar.vocabulary().get(&hole, None).is_some() {
            hole.push('$');
        }
        Ok(Analysis {
            expansion: self.describe_expansion(),
            words: grammar.words().count(),
            assignments: grammar.assignments().count(),
            size: grammar.size(),
            degree: grammar.degree(self.snapshot().corpus().word_count()),
            least_k: grammar.least_k(),
            shortest,
            longest,
            unused_subtypes: productions.usage.subtypes().iter().filter(|&&ty| !productions.usage.is_used(ty)).count(),
            useless_types: useless.into_iter().map(written).collect(),
            is_optimal,
            unifiable: unifiable.ok().flatten().map(|(word, types)| Unifiable {
                word: print::word(grammar.vocabulary(), word).into(),
                types: types.map(written),
            }),
            is_reduced,
            subtypes: self.subtypes(&productions, &hole, written),
            hole,
            notes,
        })
    }

    fn subtypes(&self, productions: &Productions, hole: &str, written: impl Fn(TypeId) -> String) -> Vec<Subtype> {
        let (snapshot, usage) = (self.snapshot(), &productions.usage);
        let mut vocabulary = Vocabulary::clone(self.learned().vocabulary());
        let hole = vocabulary.intern(hole, None);
        let (phrase_gaps, context_gaps) = (usage.phrase_gaps(), usage.context_gaps());
        let subtype = |&ty: &TypeId| {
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
                ty: written(ty),
                phrase: witness(usage.phrase_words(ty), phrase_gaps[ty.index()], &|| productions.phrase(ty)),
                context: witness(with_hole, context_gaps[ty.index()], &|| productions.context(ty, hole)),
            }
        };
        usage.subtypes().iter().map(subtype).collect()
    }

    /// The grammar in reduced form.
    pub fn reduce(&self, monitor: &Monitor) -> Result<Reduction, Error> {
        self.refuse_unclassical("reduction")?;
        if self.learned().has_meanings() {
            return Err(self.not_plain("reduction", "meanings, which it would lose"));
        }
        let learn::Reduction { grammar, is_reduced } =
            learn::reduce(self.learned(), &mut self.corpus.fresh_budget(monitor));
        let (words, mut notes) = (grammar.words().count(), Vec::new());
        if words == 0 {
            notes.push(Note::remark("note: the grammar generates no sentence, so no entry is left"));
        }
        if !is_reduced {
            let consequence = "this grammar is adequate and has the same structures, but may not be in reduced form";
            notes.push(self.corpus.cut_short(monitor, consequence));
        }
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
