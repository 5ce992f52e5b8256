//! The papers' definitions by trying everything, and random grammars to try them on.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use abgram::learn::Class;
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::common::corpora::{random_structure, random_type};
use crate::common::model::{Lexicon, Side, Tree, Ty};
use crate::common::naive::{Substitution, unifiable};

/// The written types of some words, each with the number of `_` after them.
pub type Assigned = BTreeMap<Rc<str>, (Vec<Ty>, usize)>;

/// The blocks of a partition of the uses so far, each by one of its members.
#[derive(Clone)]
struct Partition {
    substitution: Substitution,
    blocks: Vec<(Rc<str>, Ty)>,
}

impl Partition {
    fn lexicon(&self) -> Lexicon {
        self.substitution.lexicon(self.blocks.iter().map(|(word, ty)| (word, ty)))
    }

    fn extended(mut self, structure: &Tree, most: &impl Fn(&str) -> usize) -> Vec<Self> {
        let Some(uses) = self.substitution.uses(structure) else { return Vec::new() };
        uses.iter().fold(vec![self], |partitions, (word, ty)| {
            partitions.iter().flat_map(|partition| partition.with_use(word, ty, most(word))).collect()
        })
    }

    fn with_use(&self, word: &Rc<str>, ty: &Ty, most: usize) -> Vec<Self> {
        let own = self.blocks.iter().filter(|block| block.0 == *word).collect_vec();
        let joined = own.iter().filter_map(|block| {
            let mut next = self.clone();
            next.substitution.unify(ty, &block.1).map(|()| next)
        });
        let mut apart = self.clone();
        apart.blocks.push((word.clone(), ty.clone()));
        joined.chain((own.len() < most).then_some(apart)).collect()
    }
}

/// VG_k of full structures, or else amb[ψ].
fn valued(samples: &[Tree], assigned: &Assigned, k: usize) -> Vec<Lexicon> {
    unified(samples, assigned, k, samples.iter().any(|sample| sample.structures().len() > 1))
}

pub fn psi(samples: &[Tree], k: u32) -> Vec<Lexicon> {
    unified(samples, &Assigned::new(), k as usize, true)
}

/// Every grammar that comes of a structure for each sample and a unifiable partition of each word's uses.
pub fn unified(samples: &[Tree], assigned: &Assigned, k: usize, is_conservative: bool) -> Vec<Lexicon> {
    let most = |word: &str| assigned.get(word).map_or(k, |(types, room)| types.len() + room);
    let blocks = assigned.iter().flat_map(|(word, (types, _))| types.iter().map(|ty| (word.clone(), ty.clone())));
    let mut partitions = vec![Partition { substitution: Substitution::default(), blocks: blocks.collect() }];
    for sample in samples.iter().unique() {
        let (mut next, lacking): (Vec<_>, Vec<_>) =
            partitions.into_iter().partition(|partition| is_conservative && partition.lexicon().generates(sample));
        let analyses = iproduct!(lacking, sample.structures());
        next.extend(analyses.flat_map(|(partition, structure)| partition.extended(&structure, &most)));
        partitions = next;
    }
    distinct(partitions.iter().map(Partition::lexicon))
}

/// The whole set of a class.
pub fn set(samples: &[Tree], assigned: &Assigned, class: Class) -> Vec<Lexicon> {
    let all = || valued(samples, assigned, usize::MAX);
    let counts = |lexicon: &Lexicon| lexicon.0.values().map(BTreeSet::len).collect_vec();
    let is_optimal = |lexicon: &Lexicon| {
        let mut governed = lexicon.0.iter().filter(|(word, _)| !assigned.contains_key(*word));
        governed.all(|(_, types)| types.iter().array_combinations().all(|[a, b]| !unifiable(a, b)))
    };
    match class {
        Class::Valued(k) => valued(samples, assigned, k as usize),
        Class::LeastValued => {
            (1..10).map(|k| valued(samples, assigned, k)).find(|set| !set.is_empty()).unwrap_or_default()
        }
        Class::Optimal => all().into_iter().filter(is_optimal).collect(),
        Class::Minimal => all().into_iter().min_set_by_key(|lexicon| lexicon.assignments().count()),
        Class::MinimalLex => {
            all().into_iter().min_set_by_key(|lexicon| (lexicon.assignments().count(), counts(lexicon)))
        }
        Class::General => unreachable!("the general form is one grammar"),
    }
}

/// One of each set of variants.
pub fn distinct(lexicons: impl IntoIterator<Item = Lexicon>) -> Vec<Lexicon> {
    let mut by_shape: BTreeMap<Vec<(Rc<str>, Ty)>, Vec<Lexicon>> = BTreeMap::new();
    for lexicon in lexicons {
        let blank = |ty: &Ty| ty.map(&mut |atom| if atom.is_variable() { Ty::atom("_") } else { atom.clone() });
        let shape = lexicon.assignments().map(|(word, ty)| (word.clone(), blank(ty))).sorted().collect();
        let alike = by_shape.entry(shape).or_default();
        if !alike.iter().any(|other| other.is_variant_of(&lexicon)) {
            alike.push(lexicon);
        }
    }
    by_shape.into_values().flatten().collect()
}

/// The structures of the goal type with at most this many words, shortest first.
pub fn language(lexicon: &Lexicon, longest: usize) -> Vec<Tree> {
    let mut by_length = vec![BTreeMap::<Ty, BTreeSet<Tree>>::new(); longest + 1];
    for (word, ty) in lexicon.assignments() {
        by_length[1].entry(ty.clone()).or_default().insert(Tree::word(word));
    }
    for (length, cut) in iproduct!(2..=longest, 1..longest).filter(|(length, cut)| cut < length) {
        let (shorter, longer) = by_length.split_at_mut(length);
        for (functor, heads) in &shorter[cut] {
            let Ty::Functor(side, result, argument) = functor else { continue };
            for (head, argument) in iproduct!(heads, shorter[length - cut].get(argument).into_iter().flatten()) {
                let (left, right) = side.order(head.clone(), argument.clone());
                longer[0].entry((**result).clone()).or_default().insert(Tree::apply(*side, left, right));
            }
        }
    }
    by_length.into_iter().filter_map(|mut phrases| phrases.remove(&Ty::atom("t"))).flatten().collect()
}

/// The strings with at most this many words.
pub fn strings(lexicon: &Lexicon, longest: usize) -> BTreeSet<Tree> {
    language(lexicon, longest).iter().map(Tree::string).collect()
}

pub fn subtypes(ty: &Ty) -> Vec<Ty> {
    match ty {
        Ty::Atom(_) => vec![ty.clone()],
        Ty::Functor(_, result, argument) => [vec![ty.clone()], subtypes(result), subtypes(argument)].concat(),
    }
}

pub fn size(lexicon: &Lexicon) -> usize {
    lexicon.assignments().map(|(_, ty)| subtypes(ty).len().div_ceil(2)).sum()
}

/// Structures over the first few letters, with about this many words in all.
pub fn random_sample(rng: &mut Rng, words: usize, letters: u8) -> Vec<Tree> {
    let mut left = words;
    let next = || {
        let length = (left > 0).then(|| rng.usize(1..=4).max(rng.usize(1..=3)).min(left))?;
        left -= length;
        Some(random_structure(rng, length, letters))
    };
    std::iter::from_fn(next).collect()
}

/// A k-valued grammar that generates something, often with entries and slashes to spare.
pub fn random_grammar(rng: &mut Rng, k: usize, letters: u8) -> Lexicon {
    let fitting = loop {
        let words = rng.usize(3..=7);
        let sample = random_sample(rng, words, letters);
        if let Some(fitting) = rng.choice(valued(&sample, &Assigned::new(), k)) {
            break fitting;
        }
    };
    let atoms = ["t", "x1", "x2", "x3"];
    let mut images = BTreeMap::new();
    let mut lexicon = Lexicon::default();
    for (word, ty) in fitting.assignments() {
        let mut image = |atom: &Ty| {
            let fresh = Ty::atom(&format!("x{}", images.len() + 1));
            let mut pick = || if rng.u8(..3) == 0 { random_type(rng, 1, &atoms) } else { fresh.clone() };
            if atom.is_variable() { images.entry(atom.clone()).or_insert_with(&mut pick).clone() } else { atom.clone() }
        };
        lexicon.assign(word, ty.map(&mut image));
    }
    for _ in 0..rng.usize(..3) {
        let word = char::from(b'a' + rng.u8(..=letters)).to_string();
        if lexicon.0.get(&*word).map_or(0, BTreeSet::len) < k {
            lexicon.assign(&word, random_type(rng, 2, &atoms));
        }
    }
    lexicon
}

/// The grammars one step below under ⊑: with an entry dropped, or some occurrences of a subtype made a new variable.
pub fn generalisations(lexicon: &Lexicon) -> Vec<Lexicon> {
    fn replaced(ty: &Ty, old: &Ty, chosen: &mut u32) -> Ty {
        match ty {
            _ if ty == old => {
                [ty.clone(), Ty::atom("x99")][std::mem::replace(chosen, *chosen / 2) as usize % 2].clone()
            }
            Ty::Atom(_) => ty.clone(),
            Ty::Functor(side, result, argument) => {
                Ty::functor(*side, replaced(result, old, chosen), replaced(argument, old, chosen))
            }
        }
    }
    let rebuilt = |change: &mut dyn FnMut(usize, &Ty) -> Option<Ty>| {
        let mut new = Lexicon::default();
        for (index, (word, ty)) in lexicon.assignments().enumerate() {
            change(index, ty).into_iter().for_each(|ty| new.assign(word, ty));
        }
        new
    };
    let entries = 0..lexicon.assignments().count();
    let mut below = entries.map(|gone| rebuilt(&mut |index, ty| (index != gone).then(|| ty.clone()))).collect_vec();
    for (old, count) in lexicon.assignments().flat_map(|(_, ty)| subtypes(ty)).counts().into_iter().sorted() {
        let choices = 1..(1 << count) - u32::from(old.is_variable());
        below.extend(choices.map(|mut chosen| rebuilt(&mut |_, ty| Some(replaced(ty, &old, &mut chosen)))));
    }
    below
}

/// Whether `a` ⊑ `b`, by trying each way to send entries to distinct entries.
pub fn is_more_general(a: &Lexicon, b: &Lexicon) -> bool {
    fn matches(ty: &Ty, image: &Ty, images: &mut BTreeMap<Ty, Ty>) -> bool {
        match (ty, image) {
            _ if ty.is_variable() => images.entry(ty.clone()).or_insert(image.clone()) == image,
            (Ty::Functor(side, r, x), Ty::Functor(other, s, y)) => {
                side == other && matches(r, s, images) && matches(x, y, images)
            }
            _ => ty == image,
        }
    }
    let ways = a.0.iter().map(|(word, types)| b.0.get(word).into_iter().flatten().permutations(types.len()));
    ways.multi_cartesian_product().any(|way| {
        let mut images = BTreeMap::new();
        a.assignments().zip(way.into_iter().flatten()).all(|((_, ty), image)| matches(ty, image, &mut images))
    })
}

/// The structure with some of its brackets and marks left open.
pub fn loosened(rng: &mut Rng, structure: &Tree) -> Tree {
    match structure {
        Tree::Apply(..) if rng.bool() => structure.string(),
        Tree::Apply(_, left, right) if rng.bool() => Tree::open(&[loosened(rng, left), loosened(rng, right)]),
        Tree::Apply(side, left, right) => Tree::apply(*side, loosened(rng, left), loosened(rng, right)),
        _ => structure.clone(),
    }
}

/// The structure with an annotation on some of its parts.
pub fn annotated(rng: &mut Rng, structure: &Tree, atoms: &[&str]) -> Tree {
    let inner = match structure {
        Tree::Apply(side, left, right) => Tree::apply(*side, annotated(rng, left, atoms), annotated(rng, right, atoms)),
        _ => structure.clone(),
    };
    if rng.u8(..10) == 0 { inner.annotated(random_type(rng, 1, atoms)) } else { inner }
}

/// A structure of this type in which every argument is annotated, as in a treebank.
pub fn typed(rng: &mut Rng, ty: Ty, length: usize, letters: u8) -> Tree {
    if length == 1 {
        return random_structure(rng, 1, letters);
    }
    let (side, wanted, cut) = (Side::random(rng), Ty::atom(["t", "n"][rng.usize(..2)]), rng.usize(1..length));
    let functor = typed(rng, Ty::functor(side, ty, wanted.clone()), cut, letters);
    let (left, right) = side.order(functor, typed(rng, wanted.clone(), length - cut, letters).annotated(wanted));
    Tree::apply(side, left, right)
}
