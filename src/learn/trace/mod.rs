//! Identification in the limit: the papers' learning functions, fed one sample at a time.

mod choice;
mod conservative;
mod holders;
mod rigid;
mod strings;
mod target;
mod typed;

use smallvec::SmallVec;

pub use target::Convergence;

use super::class::Class;
use super::outcome::Outcome;
use crate::budget::Budget;
use crate::corpus::{Corpus, LineId};
use crate::grammar::{Grammar, Phrase, TypeId, Types, WordId};

/// A function from sequences of samples to grammars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    /// Kanazawa's φ_RG: RG of the structures so far.
    Rg,
    /// Kanazawa's φ for k-valued grammars and strings: χ's choice among amb\[ψ\].
    Strings(u32),
    /// Dziemidowicz-Gryz's scheme: the hypothesis stays while it fits, and then μ_FL picks from the class's set.
    Conservative(Class),
}

/// The papers learn only rigid and k-valued grammars from strings, and this line leaves structure open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoFunction(pub LineId);

/// What a learning function did with a corpus.
#[derive(Clone, Debug)]
pub struct Trace {
    pub function: Function,
    /// The first sample, and each at which the hypothesis or the number of candidates changed.
    pub stages: Vec<Stage>,
    /// The last hypothesis. Its table holds the types of all the others.
    latest: Grammar,
}

#[derive(Clone, Debug)]
pub struct Stage {
    /// How many samples have been read.
    pub sample: usize,
    pub line: LineId,
    pub candidates: Candidates,
    pub mind: Mind,
}

/// The size of the set that the hypothesis is chosen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Candidates {
    Exactly(usize),
    /// The budget did not reach to counting more.
    AtLeast(usize),
}

#[derive(Clone, Debug)]
pub enum Mind {
    Changed(Change),
    Kept,
    /// There is no candidate, or for χ no least one.
    Undefined,
    /// The budget ran out.
    Undecided,
}

/// A new hypothesis. A variable keeps its name from one hypothesis to the next.
#[derive(Clone, Debug)]
pub struct Change {
    /// The words whose types differ from those in the last hypothesis there was, in code point order.
    pub entries: Vec<(WordId, SmallVec<[TypeId; 2]>)>,
    pub degree: usize,
    pub size: u64,
    /// If not, the budget did not reach to μ_FL's choice, and this is some grammar that covers the samples.
    pub is_proved: bool,
}

/// Feeds the samples in order to the papers' learning function for the class.
///
/// ```
/// use abgram::ide::learn_text;
/// use abgram::budget::Budget;
/// use abgram::learn::{Class, trace};
///
/// let project = learn_text("John < walks\nMary < walks\nMary < walks\n");
/// let trace = trace(project.corpus(), Class::RIGID, &mut Budget::new(10_000)).unwrap();
/// assert_eq!(trace.changes().map(|(sample, change)| (sample, change.degree)).collect::<Vec<_>>(), [(1, 2), (2, 1)]);
/// ```
pub fn trace(corpus: &Corpus, class: Class, budget: &mut Budget) -> Result<Trace, NoFunction> {
    let open = corpus.indefinite().iter().find(|&&id| !corpus.sample(id).is_some_and(Phrase::is_full));
    let function = match (class, open) {
        (Class::Valued(k), Some(_)) => Function::Strings(k),
        (_, Some(&line)) => return Err(NoFunction(line)),
        (Class::RIGID, None) if corpus.vocabulary().ids().all(|word| corpus.assigned(word).len() < 2) => Function::Rg,
        (_, None) => Function::Conservative(class),
    };
    let mut trace = Trace { function, stages: Vec::new(), latest: Grammar::clone(&Outcome::empty(corpus).grammar) };
    match function {
        Function::Rg => rigid::run(corpus, &mut trace, budget),
        Function::Strings(_) => strings::run(corpus, class, &mut trace, budget),
        Function::Conservative(_) => conservative::run(corpus, class, &mut trace, budget),
    }
    Ok(trace)
}

impl Trace {
    /// The table of the types of every change.
    pub fn types(&self) -> &Types {
        self.latest.types()
    }

    /// Each change of mind, with the number of its sample.
    pub fn changes(&self) -> impl Iterator<Item = (usize, &Change)> {
        self.stages.iter().filter_map(|stage| match &stage.mind {
            Mind::Changed(change) => Some((stage.sample, change)),
            _ => None,
        })
    }

    /// The last hypothesis there was when this many samples had been read.
    pub fn hypothesis(&self, samples: usize) -> Grammar {
        let mut grammar = Grammar::new(self.latest.vocabulary().clone(), self.types().clone(), self.latest.goal());
        for (_, change) in self.changes().take_while(|&(sample, _)| sample <= samples) {
            change.apply(&mut grammar);
        }
        grammar
    }

    /// Whether the budget cut anything short but a count.
    pub fn is_undecided(&self) -> bool {
        self.changes().any(|(_, change)| !change.is_proved)
            || self.stages.iter().any(|stage| matches!(stage.mind, Mind::Undecided))
    }

    /// Makes this grammar the hypothesis, over an alphabet of this many symbols.
    fn adopt(&mut self, grammar: &Grammar, alphabet: usize, is_proved: bool) -> Mind {
        let renamed = grammar.renamed_like(&self.latest);
        let differs = |&word: &WordId| {
            let (old, new) = (self.latest.entries(word), renamed.entries(word));
            old.len() != new.len() || new.iter().any(|ty| !old.contains(ty))
        };
        let words = renamed.sorted_words().into_iter().filter(differs);
        let entries = words.map(|word| (word, renamed.entries(word).into())).collect();
        self.latest = renamed;
        Mind::Changed(Change { entries, degree: grammar.degree(alphabet), size: grammar.size(), is_proved })
    }
}

impl Change {
    /// Turns the hypothesis before this one, as [`Trace::hypothesis`] gives it, into this one.
    pub fn apply(&self, grammar: &mut Grammar) {
        for (word, types) in &self.entries {
            grammar.set_entries(*word, types);
        }
    }
}
