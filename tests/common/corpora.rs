//! Corpora of any size, drawn from hidden grammars with Zipf word frequencies.

use std::collections::BTreeMap;
use std::rc::Rc;

use fastrand::Rng;
use indexmap::IndexSet;

use super::model::{Lexicon, Side, Tree, Ty, lines};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    English,
    /// Case particles, and every head last.
    VerbFinal,
    /// Random categories, whose arguments are often functors.
    HigherOrder,
}

/// Categories, each with its share of the vocabulary in thousandths.
const ENGLISH: &str = r"n 340, np 140, n/n 130, (np\t)/np 120, np\t 80, (np\t)\(np\t) 40, ((np\t)/np)/np 20,
    (np\t)/pp 20, (np\t)/cp 20, (np\t)/inf 10, np/n 10, (t/(np\t))/n 10, (n/n)/(n/n) 10, (n\n)/np 10,
    ((np\t)\(np\t))/np 10, (np\t)/(np\t) 10, pp/np 5, (t\t)/t 5, (n\n)/(np\t) 4, cp/t 3, inf/(np\t) 3";
const VERB_FINAL: &str = r"n 420, n/n 120, acc\(nom\t) 150, nom\t 100, acc\(dat\(nom\t)) 40, dat\(nom\t) 30,
    cp\(nom\t) 25, (nom\t)/(nom\t) 50, t\t 15, n\((nom\t)/(nom\t)) 10, t\(t/t) 8, (n/n)/(n/n) 8, n\nom 5, n\acc 5,
    n\dat 4, n\(n/n) 4, (nom\t)\(n/n) 3, t\cp 3";

impl Family {
    pub const ALL: [Self; 3] = [Self::English, Self::VerbFinal, Self::HigherOrder];

    fn categories(self, rng: &mut Rng) -> Vec<(Ty, f64)> {
        let table = match self {
            Self::English => ENGLISH,
            Self::VerbFinal => VERB_FINAL,
            Self::HigherOrder => return random_categories(rng),
        };
        let rows = table.split(',').filter_map(|row| row.trim().split_once(' '));
        rows.map(|(ty, share)| (Ty::read(ty), share.parse().expect("a share is a number"))).collect()
    }
}

impl std::fmt::Display for Family {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(["English-like", "Verb-final", "Higher-order"][*self as usize])
    }
}

/// Each argument is an earlier category or what is left of one, so all of them can be used.
fn random_categories(rng: &mut Rng) -> Vec<(Ty, f64)> {
    let atoms = ["t", "a", "b", "c", "d"].map(Ty::atom);
    let mut categories: IndexSet<Ty> = atoms[1..].iter().cloned().collect();
    let mut arguments = Vec::from_iter(atoms.iter().skip(1).cloned());
    while categories.len() < 24 {
        let mut ty = atoms[if categories.len() < 8 { 0 } else { rng.usize(..atoms.len()) }].clone();
        for _ in 0..rng.usize(1..=2) {
            let argument =
                if rng.bool() { &atoms[rng.usize(1..atoms.len())] } else { &arguments[rng.usize(..arguments.len())] };
            ty = Ty::functor(Side::random(rng), ty, argument.clone());
            arguments.extend((ty.to_string().len() < 12).then(|| ty.clone()));
        }
        categories.insert(ty);
    }
    categories.into_iter().map(|ty| (ty, 1.0 + 9.0 * rng.f64())).collect()
}

/// Items to draw by weight.
#[derive(Clone, Debug)]
struct Urn<T> {
    items: Vec<T>,
    totals: Vec<f64>,
}

impl<T> Default for Urn<T> {
    fn default() -> Self {
        Self { items: Vec::new(), totals: Vec::new() }
    }
}

impl<T> Urn<T> {
    fn add(&mut self, item: T, weight: f64) {
        self.totals.push(self.totals.last().unwrap_or(&0.0) + weight);
        self.items.push(item);
    }

    fn draw(&self, rng: &mut Rng) -> Option<&T> {
        let point = rng.f64() * self.totals.last()?;
        self.items.get(self.totals.partition_point(|&total| total < point))
    }
}

/// A grammar to draw samples from. Its words are `w0`, `w1`, ….
#[derive(Clone, Debug)]
pub struct Hidden {
    pub lexicon: Lexicon,
    /// For each type, its words, and the functors that give it.
    words: BTreeMap<Ty, Urn<Rc<str>>>,
    functors: BTreeMap<Ty, Urn<Ty>>,
}

/// The share of words that are drawn more than one type, if `k` allows.
const AMBIGUOUS: f64 = 0.3;

impl Hidden {
    /// A `k`-valued grammar of `vocabulary` words, or of one word a category if that is more.
    pub fn new(rng: &mut Rng, family: Family, vocabulary: usize, k: usize) -> Self {
        let mut categories = Urn::default();
        family.categories(rng).into_iter().for_each(|(ty, share)| categories.add(ty, share));
        let mut names: Vec<usize> = (0..vocabulary.max(categories.items.len())).collect();
        rng.shuffle(&mut names);
        let mut hidden = Self { lexicon: Lexicon::default(), words: BTreeMap::new(), functors: BTreeMap::new() };
        for (index, name) in names.into_iter().enumerate() {
            let count = if rng.f64() < AMBIGUOUS { k } else { 1 };
            let drawn = std::iter::from_fn(|| categories.draw(rng));
            let types: IndexSet<&Ty> = categories.items.get(index).into_iter().chain(drawn).take(count).collect();
            types.into_iter().for_each(|ty| hidden.assign(&format!("w{name}"), ty));
        }
        hidden
    }

    fn assign(&mut self, word: &str, mut ty: &Ty) {
        self.lexicon.assign(word, ty.clone());
        let words = self.words.entry(ty.clone()).or_default();
        words.add(word.into(), 1.0 / (words.items.len() + 1) as f64);
        while let Ty::Functor(_, result, argument) = ty {
            let functors = self.functors.entry((**result).clone()).or_default();
            if !functors.items.contains(ty) {
                functors.add(ty.clone(), if result == argument { 0.3 } else { 1.0 });
            }
            ty = result;
        }
    }

    /// A sentence of at most `longest` words.
    pub fn structure(&self, rng: &mut Rng, longest: usize) -> Tree {
        let goal = Ty::atom("t");
        let found = (0..10_000).find_map(|_| self.expand(rng, &goal, 0, &mut { longest }));
        found.expect("the grammar has a sentence that short")
    }

    /// Distinct sentences, each of at most `longest` words.
    pub fn structures(&self, rng: &mut Rng, count: usize, longest: usize) -> Vec<Tree> {
        let mut found = IndexSet::with_hasher(rustc_hash::FxBuildHasher);
        let enough = (0..=200 * count).any(|_| {
            found.extend((found.len() < count).then(|| self.structure(rng, longest)));
            found.len() == count
        });
        assert!(enough, "the grammar has too few structures of that length");
        found.into_iter().collect()
    }

    /// The strings of distinct structures.
    pub fn strings(&self, rng: &mut Rng, count: usize, longest: usize) -> Vec<Tree> {
        self.structures(rng, count, longest).iter().map(Tree::string).collect()
    }

    fn expand(&self, rng: &mut Rng, ty: &Ty, depth: usize, words_left: &mut usize) -> Option<Tree> {
        if depth > 40 || *words_left == 0 {
            return None;
        }
        let functors = self.functors.get(ty);
        if let Some(words) = self.words.get(ty)
            && (functors.is_none() || rng.f64() < 0.45 + 0.05 * depth as f64)
        {
            *words_left -= 1;
            return words.draw(rng).cloned().map(Tree::Word);
        }
        let functor @ Ty::Functor(side, _, argument) = functors?.draw(rng)? else { return None };
        let (left, right) = side.order(
            self.expand(rng, functor, depth + 1, words_left)?,
            self.expand(rng, argument, depth + 1, words_left)?,
        );
        Some(Tree::apply(*side, left, right))
    }
}

/// The phrase with one node changed: the one at this index of a pre-order walk, among those that `change` takes.
fn changed(phrase: &Tree, index: &mut usize, change: &impl Fn(&Tree) -> Option<Tree>) -> Tree {
    if let Some(new) = change(phrase) {
        *index = index.wrapping_sub(1);
        if *index == usize::MAX {
            return new;
        }
    }
    match phrase {
        Tree::Word(_) => phrase.clone(),
        Tree::Apply(side, left, right) => {
            Tree::apply(*side, changed(left, index, change), changed(right, index, change))
        }
        Tree::Open(items) => Tree::Open(items.iter().map(|item| changed(item, index, change)).collect()),
        Tree::Annotated(inner, ty) => changed(inner, index, change).annotated(ty.clone()),
    }
}

/// The full structure with one of its marks turned round.
pub fn flip_mark(rng: &mut Rng, structure: &Tree) -> Tree {
    changed(structure, &mut rng.usize(..structure.words().len().max(2) - 1), &|node| match node {
        Tree::Apply(side, left, right) => {
            Some(Tree::Apply(side.order(Side::Left, Side::Right).0, left.clone(), right.clone()))
        }
        _ => None,
    })
}

/// The phrase with one of its words replaced by a word of `other`.
pub fn swap_word(rng: &mut Rng, phrase: &Tree, other: &Tree) -> Tree {
    let word = Tree::Word(rng.choice(other.words()).expect("a phrase has a word"));
    changed(phrase, &mut rng.usize(..phrase.words().len()), &|node| matches!(node, Tree::Word(_)).then(|| word.clone()))
}

/// The structure with a flipped mark or a wrong word.
pub fn typo(rng: &mut Rng, structure: &Tree, samples: &[Tree]) -> Tree {
    let other = &samples[rng.usize(..samples.len())];
    if rng.bool() { flip_mark(rng, structure) } else { swap_word(rng, structure, other) }
}

/// Samples that make the type of each word `{name}N` twice as long as that of the one before.
pub fn doubling(name: &str, count: usize) -> String {
    lines((0..count).map(|n| format!("({name}{} > {name}{n}) > {name}{n}", n + 1)))
}

/// Any structure of `length` words, from the first `vocabulary` letters.
pub fn random_structure(rng: &mut Rng, length: usize, vocabulary: u8) -> Tree {
    if length == 1 {
        return Tree::word(&char::from(b'a' + rng.u8(..vocabulary)).to_string());
    }
    let cut = rng.usize(1..length);
    Tree::apply(
        Side::random(rng),
        random_structure(rng, cut, vocabulary),
        random_structure(rng, length - cut, vocabulary),
    )
}

/// Any type of at most this depth over these atoms.
pub fn random_type(rng: &mut Rng, depth: usize, atoms: &[&str]) -> Ty {
    if depth == 0 || rng.u8(..3) == 0 {
        return Ty::atom(atoms[rng.usize(..atoms.len())]);
    }
    Ty::functor(Side::random(rng), random_type(rng, depth - 1, atoms), random_type(rng, depth - 1, atoms))
}
