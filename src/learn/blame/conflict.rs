//! How a definite sample fails against the few lines that it cites.

use crate::corpus::{Corpus, LineId};
use crate::grammar::{Node, TypeId, Types, WordId};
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
        for &line in lines.iter() {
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
        let given = given.into_iter().map(|(word, term)| (word, extract(term))).collect();
        Conflict { lines: lines.clone(), node, given, types, has, needs, mismatch }
    })
}

/// Where only an assignment keeps a word to one type, a conflict that rests on that needs the assignment.
fn cite_assignments(corpus: &Corpus, id: LineId, lines: &mut Vec<LineId>) {
    let samples: Vec<LineId> =
        lines.iter().copied().filter(|&line| corpus.sample(line).is_some()).chain([id]).collect();
    let mut uncited: Vec<LineId> = (samples.iter().flat_map(|&line| corpus[line].words()))
        .filter_map(|word| Some(corpus.assigned(word).first()?.1))
        .filter(|line| !lines.contains(line))
        .collect();
    uncited.sort_by_key(|&line| corpus.position(line));
    uncited.dedup();
    let witnesses = lines.clone();
    lines.extend(&uncited);
    let mut equations = Equations::new(OneType::IfAssigned);
    let mut drop_if_spare = |lines: &mut Vec<LineId>, spare: LineId| {
        let rest: Vec<LineId> = lines.iter().copied().filter(|&line| line != spare).collect();
        let holds = equations.attempt(|equations| {
            rest.iter().chain([&id]).all(|&line| match corpus.sample(line) {
                None => equations.add(corpus, line),
                Some(phrase) => (equations.add_structure_with(corpus, phrase, Reason::GIVEN, |equations, word| {
                    match corpus.assigned(word) {
                        [(_, assignment)] if rest.contains(assignment) => equations.entry(word),
                        _ => equations.unifier.variable(),
                    }
                }))
                .is_ok(),
            })
        });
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

/// Types the sample by itself, then meets its words one by one with what the cited lines say of them.
fn failure_at_word(equations: &mut Equations, corpus: &Corpus, id: LineId) -> (Failure, Vec<(WordId, Term)>) {
    let phrase = corpus.sample(id).expect("only samples are left out");
    if let Err(failure) =
        equations.add_structure_with(corpus, phrase, Reason::GIVEN, |equations, _| equations.unifier.variable())
    {
        return (failure, Vec::new());
    }
    let words = phrase
        .nodes()
        .iter()
        .enumerate()
        .filter_map(|(node, &kind)| if let Node::Word(word) = kind { Some((node, word)) } else { None });
    let mut uses: Vec<_> = words
        .zip(equations.leaves.clone())
        .filter(|&((_, word), _)| equations.one_type.holds_for(corpus, word))
        .collect();
    // A word that clashes all by itself tells the plainest story.
    let clashes = |&((_, word), needs): &_| {
        equations.known_entry(word).is_some_and(|has| equations.unifier.trial(has, needs).is_none())
    };
    if let Some(plainest) = uses.iter().position(clashes) {
        uses = vec![uses[plainest]];
    }
    let meet = |equations: &mut Equations, ((node, word), needs)| {
        let has = equations.entry(word);
        equations.unifier.unify(has, needs, Reason::GIVEN).map_err(|clash| Failure { node, has, needs, clash })
    };
    let uses = shrink(equations, &uses, &|equations, each| meet(equations, each).is_ok(), &|_| false);
    let failure =
        uses.iter().find_map(|&each| meet(equations, each).err()).expect("the witnesses suffice for a conflict");
    let given = uses.iter().filter(|&&((node, _), _)| node != failure.node);
    let subject = phrase.nodes()[failure.node];
    (
        failure,
        given.filter(|&&((_, word), _)| Node::Word(word) != subject).map(|&((_, word), term)| (word, term)).collect(),
    )
}
