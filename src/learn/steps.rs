//! RG step by step, as Kanazawa §3.2 works it through, with each variable under one name throughout.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::general::GeneralForm;
use crate::corpus::{Corpus, Line, LineId};
use crate::grammar::{Entry, Node, Phrase, TypeId, Types, Variable, WordId};
use crate::parse::{Derivation, Origin, Rule, Step};
use crate::unify::{Clash, Extractor, Naming, Reason, Shape, Term, Unifier};

/// The working. All its types are of its own table.
#[derive(Debug, Default)]
pub struct Steps {
    pub types: Types,
    /// Step 1: each distinct structure, with a type on every node.
    pub structures: Vec<Derivation>,
    /// Step 2: GF(D), with each word's assigned type before those of its uses.
    pub general_form: Vec<(WordId, Vec<TypeId>)>,
    /// Step 3: the equations, up to the first that has no solution.
    pub equations: Vec<Equation>,
    /// Step 4, unless an equation has no solution.
    pub solution: Option<Solution>,
}

/// Two types of one word.
#[derive(Debug)]
pub struct Equation {
    pub word: WordId,
    pub sides: [TypeId; 2],
    /// The same under the unifier of the earlier equations.
    pub so_far: [TypeId; 2],
    pub effect: Effect,
}

#[derive(Debug)]
pub enum Effect {
    /// Variables, each with the type that it gets.
    Binds(Vec<(TypeId, TypeId)>),
    /// These parts differ.
    Clashes([TypeId; 2]),
    /// A type would be inside itself.
    Loops,
}

#[derive(Debug)]
pub struct Solution {
    /// Each variable that the most general unifier changes, with its image.
    pub unifier: Vec<(TypeId, TypeId)>,
    pub grammar: Vec<(WordId, TypeId)>,
}

/// Why RG does not apply to a corpus.
#[derive(Clone, Copy, Debug)]
pub enum NoSteps {
    /// The sample is a string, or has a word with a choice of types.
    Indefinite(LineId),
    /// It or one of its words has a type with features or a generic.
    Open(LineId),
    /// The annotations of the samples up to this one contradict their structures or one another.
    Annotations(LineId),
}

pub fn steps(corpus: &Corpus) -> Result<Steps, NoSteps> {
    for (id, structure) in corpus.samples() {
        let assigned = structure.words().flat_map(|word| corpus.assigned(word)).map(|&(ty, _)| ty);
        if assigned.chain(structure.annotations()).any(|ty| corpus.types().is_open(ty)) {
            return Err(NoSteps::Open(id));
        }
    }
    if let Some(&id) = corpus.indefinite().first() {
        return Err(NoSteps::Indefinite(id));
    }
    let samples: Vec<(LineId, &Phrase)> = corpus.samples().unique_by(|&(_, structure)| structure).collect();
    // Assignments wait for step 3, where they can be seen at work.
    let bare = corpus.with_lines(samples.iter().map(|&(_, structure)| Line::Sample(structure.clone())));
    let form_of = |count: usize| GeneralForm::new(&bare, samples[..count].iter().map(|&(_, structure)| structure));
    let Some(GeneralForm { mut equations, uses, structures }) = form_of(samples.len()) else {
        let fitting = (1..=samples.len()).take_while(|&count| form_of(count).is_some()).count();
        return Err(NoSteps::Annotations(samples[fitting].0));
    };
    let mut terms: IndexMap<WordId, Vec<Term>, FxBuildHasher> = IndexMap::default();
    for &(word, term) in &uses {
        let assigned = corpus.assigned(word).iter().map(|&(ty, _)| equations.written(corpus, ty));
        terms.entry(word).or_insert_with(|| assigned.collect()).push(term);
    }

    let written = equations.written_variables(corpus).into_iter().sorted();
    let numbered = written.filter_map(|(variable, term)| match variable {
        Variable::Numbered(number) => Some((number, term)),
        _ => None,
    });
    let mut board =
        Board { corpus, unifier: equations.unifier, variables: numbered.collect(), types: Types::default() };
    let (mut steps, mut labelled) = (Steps::default(), Vec::new());
    for (&(_, structure), leaves) in samples.iter().zip(structures) {
        labelled.push(board.label(structure, uses[leaves].iter().map(|&(_, term)| term)));
    }
    let general: Vec<Vec<TypeId>> = terms.values().map(|terms| board.write(terms)).collect();
    for (&word, types) in terms.keys().zip(&general) {
        steps.general_form.push((word, types.iter().copied().unique().collect()));
    }
    steps.solution = board.solve(&terms, &general, &mut steps.equations);
    board.types.share();
    steps.structures = labelled.into_iter().map(|steps| Derivation { steps, types: board.types.clone() }).collect();
    Ok(Steps { types: board.types, ..steps })
}

/// The terms, and the names that their variables have been given.
struct Board<'a> {
    corpus: &'a Corpus,
    unifier: Unifier,
    /// Of two variables that are unified, the earlier here keeps its name.
    variables: Vec<(u32, Term)>,
    types: Types,
}

impl Board<'_> {
    /// The terms as they now stand. A variable that is met for the first time gets the least free number.
    fn write(&mut self, terms: &[Term]) -> Vec<TypeId> {
        let classes = self.variables.iter().rev().map(|&(number, term)| (self.unifier.find(term), number)).collect();
        let naming = Names { classes, variables: &mut self.variables };
        let mut extractor = Extractor::with_naming(self.corpus.types(), naming);
        terms.iter().map(|&term| extractor.extract(&self.unifier, term, &mut self.types)).collect()
    }

    fn label(&mut self, structure: &Phrase, mut leaves: impl Iterator<Item = Term>) -> Vec<Step> {
        let nodes = structure.nodes().iter().zip(structure.word_ranges());
        let nodes: Vec<_> = nodes.filter(|(node, _)| !matches!(node, Node::Annotate(_))).collect();
        let (mut terms, mut arguments, mut orphans) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (node, _)) in nodes.iter().enumerate() {
            let term = if let Node::Apply(slash) = node {
                let daughters = orphans.split_off(orphans.len() - 2);
                let (functor, argument): (usize, usize) = slash.orient(daughters[0], daughters[1]);
                let Shape::Functor { result, .. } = self.unifier.shape(terms[functor]) else {
                    unreachable!("what is applied is a functor")
                };
                arguments.push(argument);
                result
            } else {
                leaves.next().expect("each word has a term")
            };
            terms.push(term);
            orphans.push(index);
        }
        // Argument nodes are numbered from the left, as in the paper.
        self.write(&arguments.into_iter().sorted().map(|node| terms[node]).collect_vec());
        let steps = nodes.into_iter().zip(self.write(&terms)).map(|((&node, words), ty)| {
            let origin = match node {
                Node::Word(word) => Origin::Entry(Entry { word, ty }),
                Node::Apply(slash) => Origin::Rule(Rule::Application(slash)),
                _ => unreachable!("the structure is full, and its annotations are gone"),
            };
            Step::new(origin, ty, words)
        });
        steps.collect()
    }

    /// Unifies the first type of each word with each of its others. `general` has the terms as step 2 wrote them.
    fn solve(
        &mut self,
        terms: &IndexMap<WordId, Vec<Term>, FxBuildHasher>,
        general: &[Vec<TypeId>],
        equations: &mut Vec<Equation>,
    ) -> Option<Solution> {
        for ((&word, terms), types) in terms.iter().zip(general) {
            for (&term, &ty) in terms.iter().zip(types).unique_by(|&(_, ty)| ty).skip(1) {
                let so_far = self.write(&[terms[0], term]);
                let before: FxHashMap<TypeId, TypeId> = self.substitution().into_iter().collect();
                let effect = match self.unifier.unify(terms[0], term, Reason::GIVEN) {
                    Ok(()) => Effect::Binds(
                        self.substitution().into_iter().filter(|(it, _)| !before.contains_key(it)).collect(),
                    ),
                    Err(Clash::Shapes(one, other)) => {
                        let parts = self.write(&[one, other]);
                        Effect::Clashes([parts[0], parts[1]])
                    }
                    Err(Clash::Cycle) => Effect::Loops,
                };
                let is_solved = matches!(effect, Effect::Binds(_));
                equations.push(Equation { word, sides: [types[0], ty], so_far: [so_far[0], so_far[1]], effect });
                if !is_solved {
                    return None;
                }
            }
        }
        let entries = self.write(&terms.values().map(|terms| terms[0]).collect_vec());
        Some(Solution { unifier: self.substitution(), grammar: terms.keys().copied().zip(entries).collect() })
    }

    /// Each variable that is bound so far, with its image.
    fn substitution(&mut self) -> Vec<(TypeId, TypeId)> {
        let (numbers, terms): (Vec<u32>, Vec<Term>) = self.variables.iter().copied().sorted().unzip();
        let pairs = numbers.into_iter().zip(self.write(&terms));
        pairs.map(|(number, image)| (self.types.variable(number), image)).filter(|(it, image)| it != image).collect()
    }
}

struct Names<'a> {
    classes: FxHashMap<Term, u32>,
    variables: &'a mut Vec<(u32, Term)>,
}

impl Naming for Names<'_> {
    fn variable(&mut self, class: Term, types: &mut Types) -> TypeId {
        let number = *self.classes.entry(class).or_insert_with(|| {
            let taken = self.variables.iter().map(|&(number, _)| number).sorted();
            let number = taken.fold(1, |least, number| least + u32::from(number == least));
            self.variables.push((number, class));
            number
        });
        types.variable(number)
    }
}
