//! Reduced form, and whether a grammar is optimal: the questions about a finished grammar that need the unifier.
//!
//! A grammar below G with the same structures parses each of them as G does in one of its ways. So
//! one is looked for by adding G's parses to an empty grammar, each time of a structure that is
//! still missing, with every entry of G as a word of its own. The choice is only among parses.
//!
//! Goals and schemata are taken as given: the grammars below G have the same ones.

use itertools::Itertools;

use crate::budget::{Budget, Exhausted};
use crate::corpus::{Corpus, Line};
use crate::grammar::{Entry, Grammar, Phrase, Replaceable, Substitution, TypeId, WordId};
use crate::parse::{Chart, Senses};
use crate::theory::{Outside, Productions, Usage};
use crate::unify::{Equations, OneType, OpenLexicon, Slot};

/// A grammar with the same structures as another, and no more specific.
#[derive(Clone, Debug)]
pub struct Reduction {
    pub grammar: Grammar,
    /// Whether it is known to be in reduced form.
    pub ending: Result<(), Unsettled>,
}

/// Why it is not known whether a grammar is in reduced form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsettled {
    Budget,
    /// No sentence was found that needs this entry as it is, but a further instance of a schema might.
    Schemata(Option<Entry>),
}

impl From<Exhausted> for Unsettled {
    fn from(_: Exhausted) -> Self {
        Self::Budget
    }
}

/// Corollary 12 for a rigid grammar, and Proposition 4.1 for any. It may have no features.
///
/// As in the papers, every primitive type but a goal counts as a variable. Names are kept where they can be.
pub fn reduce(grammar: &Grammar, budget: &mut Budget) -> Reduction {
    let mut grammar = if grammar.types().has_schemata() { grammar.trimmed() } else { grammar.adequate() };
    loop {
        match below(&grammar, budget) {
            Ok(Some(lower)) => grammar = lower,
            ending => return Reduction { ending: ending.map(drop), grammar },
        }
    }
}

/// Whether no grammar strictly below this one under ⊑ has the same structures.
pub fn is_reduced(grammar: &Grammar, budget: &mut Budget) -> Result<bool, Unsettled> {
    let is_trim = match grammar.types().has_schemata() {
        true => grammar.trimmed().assignments().count() == grammar.assignments().count(),
        false => Usage::new(grammar).is_adequate(),
    };
    Ok(is_trim && below(grammar, budget)?.is_none())
}

/// The first word with two entries that unify, and those entries. A grammar with none, and with no
/// useless type, is optimal.
pub fn unifiable_entries(grammar: &Grammar, budget: &mut Budget) -> Result<Option<(WordId, [TypeId; 2])>, Exhausted> {
    let (corpus, mut equations) = (Corpus::over_grammar(grammar, []), Equations::new(OneType::Always));
    for word in grammar.sorted_words() {
        let entries = grammar.entries(word).iter().map(|&ty| (ty, equations.instance(&corpus, ty))).collect_vec();
        for [&(a, first), &(b, second)] in entries.iter().array_combinations() {
            let before = equations.unifier.steps();
            if equations.unifier.trial(first, second).is_some() {
                return Ok(Some((word, [a, b])));
            }
            budget.spend(equations.unifier.steps() - before)?;
        }
    }
    Ok(None)
}

/// A grammar strictly below an adequate one that has the same structures, if there is one.
fn below(target: &Grammar, budget: &mut Budget) -> Result<Option<Grammar>, Unsettled> {
    if target.least_k() == 1 && target.is_classical() {
        // Corollary 19.
        return Ok(None);
    }
    let (mut lower, mut chart) = (Lower::new(target), Chart::new(target, Senses::Exact));
    budget.spend(lower.steps)?;
    // Most entries are needed by a sentence that has one parse, and then there is nothing left to search.
    let instances = target.instances().map_err(|_| Unsettled::Schemata(None))?;
    let is_written = |Entry { word, ty }| target.entries(word).contains(&ty);
    let sample = Productions::unambiguous(target, &instances, budget)?.sample_for(is_written, budget);
    for structure in sample.map_err(|_| Exhausted)? {
        if let Some(parse) = only_parse(&mut chart, &structure, target, budget)? {
            lower.add(&parse);
        }
    }
    let mut branches = Vec::new();
    loop {
        budget.spend(lower.steps + lower.lexicon.equations.unifier.len() as u64 / 8)?;
        let grammar = lower.grammar();
        if let Some(loose) = lower.first_difference(&grammar) {
            let structure = match target.outside(&grammar, None, budget)? {
                Outside::Nothing => return Ok(Some(grammar.named_after(target, lower.images(&grammar)))),
                Outside::Unknown => return Err(Unsettled::Schemata(Some(loose))),
                Outside::Found(missing) => missing.sentence.ok_or(Exhausted)?,
            };
            let mut parses = parses(&mut chart, &structure, target, budget)?;
            // A parse that needs no new entry is the likeliest to end in a smaller grammar.
            parses.sort_by_cached_key(|parse| parse.entries().filter(|&entry| !lower.has(entry)).count());
            branches.push((parses.into_iter(), lower.lexicon.equations.mark()));
        }
        loop {
            let Some((parses, mark)) = branches.last_mut() else { return Ok(None) };
            if let Some(parse) = parses.next() {
                lower.lexicon.equations.undo(*mark);
                lower.add(&parse);
                break;
            }
            branches.pop();
        }
    }
}

/// One way in which the target generates a structure.
struct Parse {
    /// Annotated with its goal.
    structure: Phrase,
    /// Those of its words.
    types: Vec<TypeId>,
}

impl Parse {
    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.structure.words().zip(&self.types).map(|(word, &ty)| Entry { word, ty })
    }
}

/// The parse of a structure that has just one. `chart` is the target's.
fn only_parse(
    chart: &mut Chart,
    structure: &Phrase,
    target: &Grammar,
    budget: &mut Budget,
) -> Result<Option<Parse>, Exhausted> {
    let mut only = None;
    for structure in target.with_each_goal(structure, chart) {
        chart.parse(&structure, target.types());
        budget.spend(20 * structure.nodes().len() as u64)?;
        match (chart.count(), &only) {
            _ if chart.is_cut_short() => return Ok(None),
            (0, _) => {}
            (1, None) => only = Some(Parse { structure, types: chart.parses(budget)?.remove(0) }),
            _ => return Ok(None),
        }
    }
    Ok(only)
}

fn parses(
    chart: &mut Chart,
    structure: &Phrase,
    target: &Grammar,
    budget: &mut Budget,
) -> Result<Vec<Parse>, Unsettled> {
    let mut parses = Vec::new();
    for structure in target.with_each_goal(structure, chart) {
        chart.parse(&structure, target.types());
        if chart.is_cut_short() {
            return Err(Unsettled::Schemata(None));
        }
        parses.extend(chart.parses(budget)?.into_iter().map(|types| Parse { structure: structure.clone(), types }));
    }
    Ok(parses)
}

/// The most general grammar that parses some structures as the target does.
struct Lower<'a> {
    target: &'a Grammar,
    /// It assigns the target's schemata.
    corpus: Corpus,
    words: Vec<WordId>,
    /// By word: the target's entry for each slot. The schemata come first, as assignments do.
    slots: Vec<Vec<TypeId>>,
    lexicon: OpenLexicon,
    /// The steps to write the grammar out.
    steps: u64,
}

impl<'a> Lower<'a> {
    fn new(target: &'a Grammar) -> Self {
        let is_schema = |ty: TypeId| target.types().is_schema(ty);
        let schemata = Line::Assignment(target.assignments().filter(|&(_, ty)| is_schema(ty)).collect());
        let slots_of = |word| target.entries(word).iter().copied().sorted_by_key(|&ty| !is_schema(ty)).collect();
        Self {
            target,
            corpus: Corpus::over_grammar(target, [schemata]),
            words: target.sorted_words(),
            slots: target.vocabulary().ids().map(slots_of).collect(),
            lexicon: OpenLexicon::default(),
            steps: 100 + 8 * (target.assignments().count() + target.types().len()) as u64,
        }
    }

    fn slot(&self, Entry { word, ty }: Entry) -> Slot {
        self.slots[word.index()].iter().position(|&entry| entry == ty).expect("the word has this type") as Slot
    }

    fn has(&self, entry: Entry) -> bool {
        self.target.types().is_schema(entry.ty) || self.lexicon.known_entry(entry.word, self.slot(entry)).is_some()
    }

    fn add(&mut self, parse: &Parse) {
        let slots = parse.entries().map(|entry| self.slot(entry)).collect_vec();
        let fits = self.lexicon.add(&self.corpus, &parse.structure, &slots);
        assert!(fits, "the target unifies its parses");
    }

    fn grammar(&mut self) -> Grammar {
        let mut grammar = self.lexicon.grammar(&self.corpus, &self.words);
        for &goal in self.target.goals() {
            let goal = grammar.types_mut().copy_leaf(self.target.types(), goal);
            grammar.add_goal(goal);
        }
        grammar
    }

    /// The target's entries for a word, in the order of their slots.
    fn entries(&self, word: WordId) -> impl Iterator<Item = Entry> {
        self.slots[word.index()].iter().map(move |&ty| Entry { word, ty })
    }

    /// Each type of a word in [`Lower::grammar`], with the target's type that it stands for.
    fn images(&self, grammar: &Grammar) -> impl Iterator<Item = (TypeId, TypeId)> {
        self.words.iter().flat_map(move |&word| {
            let images = self.entries(word).filter(|&entry| self.has(entry)).map(|entry| entry.ty);
            grammar.entries(word).iter().copied().zip(images)
        })
    }

    /// An entry of the target that [`Lower::grammar`] lacks or makes more general. With none, the two are variants.
    fn first_difference(&self, grammar: &Grammar) -> Option<Entry> {
        let entries = || self.words.iter().flat_map(|&word| self.entries(word));
        entries().find(|&entry| !self.has(entry)).or_else(|| {
            let mut renaming = Substitution::renaming(grammar.types(), self.target.types(), Replaceable::AllButGoal);
            for (&goal, &image) in grammar.goals().iter().zip(self.target.goals()) {
                renaming.extend(goal, image);
            }
            let mut pairs = entries().zip(self.images(grammar));
            pairs.find(|&(_, (ty, image))| !renaming.extend(ty, image)).map(|(entry, _)| entry)
        })
    }
}
