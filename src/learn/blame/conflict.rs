//! How a definite sample fails against the few lines that it cites.

use itertools::{Itertools, izip};

use crate::corpus::{Corpus, LineId};
use crate::grammar::{Node, Phrase, TypeId, Types, WordId};
use crate::unify::{Clash, Equations, Extractor, Failure, OneType, Reason, Term, shrink};

/// Why two types cannot be one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// These parts of them differ at the top: by a slash, by a constant, or as a constant from a functor.
    Parts(TypeId, TypeId),
    /// A type would be inside itself.
    Cycle,
}

/// A failed unification, in terms of just the lines that cause it.
#[derive(Clone, Debug)]
pub struct Conflict {
    /// The kept lines that suffice for it, in order. With none, the sample contradicts itself.
    pub lines: Vec<LineId>,
    /// The node of the sample that would need two types: a word, unless annotations clash.
    pub node: usize,
    /// The other words of the sample that bear on it, with the types that they have there.
    pub given: Vec<(WordId, TypeId)>,
    /// The table of the types below. Its variables are the conflict's own.
    pub types: Types,
    /// The type that the lines, and the rest of the sample, give it.
    pub has: TypeId,
    /// The type that its place in the sample needs.
    pub needs: TypeId,
    pub mismatch: Mismatch,
}

/// The conflict of a sample with lines that suffice for one. `equations` is empty, and is left so.
pub fn describe(equations: &mut Equations, corpus: &Corpus, id: LineId, mut lines: Vec<LineId>) -> Conflict {
    if equations.one_type == OneType::IfAssigned {
        cite_assignments(corpus, id, &mut lines);
    }
    lines.sort_by_key(|&line| corpus.position(line));
    equations.attempt(|equations| {
        for &line in &lines {
            equations.add(corpus, line);
        }
        let (Failure { node, has, needs, clash }, given) = failure_at_word(equations, corpus, id);
        let (mut extractor, mut types) = (Extractor::new(corpus.types()), Types::default());
        let mut extract = |term| extractor.extract(&equations.unifier, term, &mut types);
        let (has, needs) = (extract(has), extract(needs));
        let mismatch = match clash {
            Clash::Shapes(first, second) => Mismatch::Parts(extract(first), extract(second)),
            Clash::Cycle => Mismatch::Cycle,
        };
        let given = given.into_iter().map(|it| (it.word, extract(it.needs))).collect();
        Conflict { lines: lines.clone(), node, given, types, has, needs, mismatch }
    })
}

/// Where only an assignment keeps a word to one type, a conflict that rests on that needs the assignment.
fn cite_assignments(corpus: &Corpus, id: LineId, lines: &mut Vec<LineId>) {
    let samples = lines.iter().chain([&id]).filter_map(|&line| corpus.sample(line));
    let assignments = samples.flat_map(Phrase::words).filter_map(|word| Some(corpus.assigned(word).first()?.1));
    let uncited = assignments.filter(|line| !lines.contains(line)).unique();
    let uncited = uncited.sorted_by_key(|&line| corpus.position(line)).collect_vec();
    let witnesses = lines.clone();
    lines.extend(&uncited);
    let mut equations = Equations::new(OneType::IfAssigned);
    let mut drop_if_spare = |lines: &mut Vec<LineId>, spare: LineId| {
        let rest = lines.iter().copied().filter(|&line| line != spare).collect_vec();
        let leaf = |equations: &mut Equations, word| match corpus.assigned(word) {
            [(_, assignment)] if rest.contains(assignment) => equations.entry(word),
            _ => equations.unifier.variable(),
        };
        let fits = |equations: &mut Equations, line| match corpus.sample(line) {
            Some(phrase) => equations.add_structure_with(corpus, phrase, Reason::GIVEN, leaf).is_ok(),
            None => equations.add(corpus, line),
        };
        if !equations.attempt(|equations| rest.iter().chain([&id]).all(|&line| fits(equations, line))) {
            *lines = rest;
        }
    };
    for line in uncited {
        drop_if_spare(lines, line);
    }
    // An assignment that had to stay may say as much as a witness did.
    if lines.len() > witnesses.len() {
        for line in witnesses {
            drop_if_spare(lines, line);
        }
    }
}

/// A word at a node of the sample, and the type that its place there needs.
#[derive(Clone, Copy)]
struct Use {
    node: usize,
    word: WordId,
    needs: Term,
}

/// Types the sample by itself, then meets its words one by one with what the cited lines say of them.
/// Gives the failure, and the other words that bear on it.
fn failure_at_word(equations: &mut Equations, corpus: &Corpus, id: LineId) -> (Failure, Vec<Use>) {
    let phrase = corpus.sample(id).expect("only samples are left out");
    let new_variable = |equations: &mut Equations, _| equations.unifier.variable();
    if let Err(failure) = equations.add_structure_with(corpus, phrase, Reason::GIVEN, new_variable) {
        return (failure, Vec::new());
    }
    let nodes = phrase.nodes().iter().positions(|node| matches!(node, Node::Word(_)));
    let uses = izip!(nodes, phrase.words(), &equations.leaves).map(|(node, word, &needs)| Use { node, word, needs });
    let mut uses = uses.filter(|it| equations.one_type.holds_for(corpus, it.word)).collect_vec();
    let meet = |equations: &mut Equations, Use { node, word, needs }| {
        let has = equations.entry(word);
        equations.unifier.unify(has, needs, Reason::GIVEN).map_err(|clash| Failure { node, has, needs, clash })
    };
    // A word that clashes all by itself tells the plainest story.
    if let Some(&plainest) = uses.iter().find(|&&it| equations.attempt(|equations| meet(equations, it).is_err())) {
        uses = vec![plainest];
    }
    let mut uses = shrink(equations, &uses, &|equations, it| meet(equations, it).is_ok(), &|_| false);
    let failure = uses.iter().find_map(|&it| meet(equations, it).err()).expect("the lines suffice for a conflict");
    uses.retain(|it| Node::Word(it.word) != phrase.nodes()[failure.node]);
    (failure, uses)
}
