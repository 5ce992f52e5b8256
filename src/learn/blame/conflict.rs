//! How a definite sample fails against the few lines that it cites.

use itertools::{Itertools, izip};

use super::features::{Side, Sources};
use crate::corpus::{Corpus, LineId};
use crate::grammar::{Node, Phrase, TypeId, Types, WordId};
use crate::unify::{Clash, Equations, Extractor, Failure, OneType, Reason, Term, shrink};

/// Why two types cannot be one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// These parts of them differ at the top: by a slash, by a constant, or as a constant from a functor.
    Parts(TypeId, TypeId),
    /// This feature, by its index, would have two values.
    Feature(usize, [Side; 2]),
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
    cite_assignments(corpus, equations.one_type, id, &mut lines);
    lines.sort_by_key(|&line| corpus.position(line));
    equations.attempt(|equations| {
        for &line in &lines {
            add_citing(equations, corpus, line, &lines);
        }
        let mut sources = Sources::default();
        let (Failure { node, has, needs, clash }, given) = failure_at_word(equations, corpus, id, &lines, &mut sources);
        let (mut extractor, mut types) = (Extractor::new(corpus.types()), Types::default());
        let mut extract = |term| extractor.extract(&equations.unifier, term, &mut types);
        let (has, needs) = (extract(has), extract(needs));
        let mismatch = match clash {
            Clash::Shapes(first, second) => match sources.clash(&equations.unifier, first, second) {
                Some((feature, sides)) => Mismatch::Feature(feature, sides),
                None => Mismatch::Parts(extract(first), extract(second)),
            },
            Clash::Cycle => Mismatch::Cycle,
        };
        let given = given.into_iter().map(|it| (it.word, extract(it.needs))).collect();
        Conflict { lines: lines.clone(), node, given, types, has, needs, mismatch }
    })
}

/// The assignment that each use of the word relies on, whether or not its line has been added: one whose entry is made
/// afresh, or one that alone keeps the word to one type.
fn implicit_assignment(corpus: &Corpus, one_type: OneType, word: WordId) -> Option<LineId> {
    match *corpus.assigned(word) {
        [(ty, line)] if one_type == OneType::IfAssigned || corpus.is_afresh(ty) => Some(line),
        _ => None,
    }
}

/// Adds a line as if there were no assignments but the `cited` ones. Says whether it fits.
fn add_citing(equations: &mut Equations, corpus: &Corpus, line: LineId, cited: &[LineId]) -> bool {
    let Some(phrase) = corpus.sample(line) else { return equations.add(corpus, line) };
    let leaf = |equations: &mut Equations, word| match implicit_assignment(corpus, equations.one_type, word) {
        Some(assignment) if !cited.contains(&assignment) => equations.unifier.variable(),
        _ => equations.use_of(corpus, word),
    };
    equations.add_structure_with(corpus, phrase, Reason::GIVEN, leaf).is_ok()
}

/// Adds the implicit assignments that the conflict rests on.
fn cite_assignments(corpus: &Corpus, one_type: OneType, id: LineId, lines: &mut Vec<LineId>) {
    let samples = lines.iter().chain([&id]).filter_map(|&line| corpus.sample(line));
    let assignments = samples.flat_map(Phrase::words).filter_map(|word| implicit_assignment(corpus, one_type, word));
    let uncited = assignments.filter(|line| !lines.contains(line)).unique();
    let uncited = uncited.sorted_by_key(|&line| corpus.position(line)).collect_vec();
    let witnesses = lines.clone();
    lines.extend(&uncited);
    let mut equations = Equations::new(one_type);
    let mut drop_if_spare = |lines: &mut Vec<LineId>, spare: LineId| {
        let rest: Vec<LineId> = lines.iter().copied().filter(|&line| line != spare).collect();
        let holds = equations
            .attempt(|equations| rest.iter().chain([&id]).all(|&line| add_citing(equations, corpus, line, &rest)));
        if !holds {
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
fn failure_at_word(
    equations: &mut Equations,
    corpus: &Corpus,
    id: LineId,
    cited: &[LineId],
    sources: &mut Sources,
) -> (Failure, Vec<Use>) {
    let phrase = corpus.sample(id).expect("only samples are left out");
    let new_variable = |equations: &mut Equations, _| equations.unifier.variable();
    if let Err(failure) = equations.add_structure_with(corpus, phrase, Reason::GIVEN, new_variable) {
        return (failure, Vec::new());
    }
    let nodes = phrase.nodes().iter().positions(|node| matches!(node, Node::Word(_)));
    let uses = izip!(nodes, phrase.words(), &equations.leaves).map(|(node, word, &needs)| Use { node, word, needs });
    let is_held = |it: &Use| match corpus.afresh_entry(it.word) {
        Some((_, assignment)) => cited.contains(&assignment),
        None => equations.one_type.holds_for(corpus, it.word),
    };
    let mut uses = uses.filter(is_held).collect_vec();
    let meet = |equations: &mut Equations, Use { node, word, needs }, sources: Option<&mut Sources>| {
        let has = equations.use_of(corpus, word);
        if let Some(sources) = sources {
            sources.add(&equations.unifier, word, has);
        }
        equations.unifier.unify(has, needs, Reason::GIVEN).map_err(|clash| Failure { node, has, needs, clash })
    };
    // A word that clashes all by itself tells the plainest story.
    if let Some(&plainest) = uses.iter().find(|&&it| equations.attempt(|equations| meet(equations, it, None).is_err()))
    {
        uses = vec![plainest];
    }
    let mut uses = shrink(equations, &uses, &|equations, it| meet(equations, it, None).is_ok(), &|_| false);
    let failure =
        uses.iter().find_map(|&it| meet(equations, it, Some(sources)).err()).expect("the lines suffice for a conflict");
    uses.retain(|it| Node::Word(it.word) != phrase.nodes()[failure.node]);
    (failure, uses)
}
