//! The small change that would make a left-out sample fit the types of its words.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::spelling::Spellings;
use crate::grammar::{Node, Phrase, Type, TypeId, Types, WordId};
use crate::ide::snapshot::Snapshot;
use crate::learn::Class;
use crate::unify::{Equations, Extractor, Naming, OneType, Reason, Shape, Term};

/// A slip is looked for in this many brackets around the word at which a conflict shows.
const BRACKETS: usize = 4;
/// In a sample of more words, only that word is suspected.
const WORDS_SUSPECTED: usize = 12;

#[derive(Clone, Debug)]
pub enum Slip {
    /// The mended phrase, and its node that has changed.
    Mark(Phrase, usize),
    Brackets(Phrase, usize),
    Order(Phrase, usize),
    Spelling {
        written: WordId,
        meant: WordId,
    },
    /// It is a phrase, but not of the goal's type.
    NoSentence,
    /// An annotation, as it is written.
    Annotation(TypeId),
}

impl Slip {
    /// For a slip in the structure: the word that takes the argument, once that is mended.
    pub fn functor(&self) -> Option<WordId> {
        let &(Self::Mark(ref phrase, node) | Self::Brackets(ref phrase, node) | Self::Order(ref phrase, node)) = self
        else {
            return None;
        };
        let (starts, mut node) = (phrase.starts(), node);
        loop {
            node = match phrase.nodes()[node] {
                Node::Word(word) => return Some(word),
                Node::Apply(slash) => slash.orient(starts[node - 1] - 1, node - 1).0,
                Node::Annotate(_) | Node::Open(_) => node - 1,
            };
        }
    }
}

/// A use of a word, with a type that would make the whole sample fit.
#[derive(Clone, Debug)]
pub struct Misfit {
    pub node: usize,
    /// Its variables are the grammar's, and what those leave open is a wildcard.
    pub types: Types,
    pub needs: TypeId,
}

/// Tries variants of one sample against the grammar's types, which may become more specific.
pub struct Fitting<'a> {
    snapshot: &'a Snapshot,
    phrase: &'a Phrase,
    /// The node at which the conflict shows.
    node: usize,
    equations: Equations,
    /// The terms of the grammar's types.
    terms: FxHashMap<TypeId, Term>,
    /// Every word whose type was looked at.
    pub consulted: Vec<WordId>,
}

impl<'a> Fitting<'a> {
    pub fn new(snapshot: &'a Snapshot, phrase: &'a Phrase, node: usize) -> Self {
        let is_rigid = snapshot.settings().class == Class::RIGID;
        let equations = Equations::new(if is_rigid { OneType::UnlessAssignedSeveral } else { OneType::IfAssigned });
        let mut fitting =
            Self { snapshot, phrase, node, equations, terms: FxHashMap::default(), consulted: Vec::new() };
        fitting.consult(&phrase.words().collect_vec());
        fitting
    }

    /// The type that all the uses of a word have in the grammar, if it has one.
    fn entry(&self, word: WordId) -> Option<TypeId> {
        let has_one = self.equations.one_type.holds_for(&self.snapshot.corpus, word);
        self.snapshot.grammar().entries(word).first().copied().filter(|_| has_one)
    }

    /// The same, or the schema that each use is an instance of.
    pub fn has(&self, word: WordId) -> Option<TypeId> {
        let is_afresh = self.snapshot.corpus.afresh_entry(word).is_some();
        self.entry(word).or_else(|| self.snapshot.grammar().entries(word).first().copied().filter(|_| is_afresh))
    }

    fn consult(&mut self, words: &[WordId]) {
        let (corpus, types) = (&self.snapshot.corpus, self.snapshot.grammar().types());
        for ty in types.subtypes(words.iter().filter_map(|&word| self.entry(word))) {
            if self.terms.contains_key(&ty) {
                continue;
            }
            // The text need not write a constant with just the features that were learned for it.
            let find = |name| corpus.types().find_constant(types.name(name));
            let written = match types[ty] {
                Type::Constant(name) => find(name).or_else(|| find(types.atom(name)?.stem)),
                _ => None,
            };
            let term = match (types[ty], written) {
                (Type::Functor { slash, result, argument }, _) => {
                    self.equations.unifier.functor(slash, self.terms[&result], self.terms[&argument])
                }
                (_, Some(constant)) => self.equations.instance(corpus, constant),
                (_, None) => self.equations.unifier.variable(),
            };
            self.terms.insert(ty, term);
        }
        self.consulted.extend(words);
    }

    /// What `read` makes of the solved equations, if the phrase fits. The word at the position `free` may be anything.
    fn solve<T>(&mut self, phrase: &Phrase, free: Option<usize>, read: impl FnOnce(&Self) -> T) -> Option<T> {
        let mark = self.equations.mark();
        let mut new_words: FxHashMap<WordId, Term> = FxHashMap::default();
        let mut leaves = Vec::new();
        for (position, word) in phrase.words().enumerate() {
            let corpus = &self.snapshot.corpus;
            leaves.push(match self.entry(word) {
                _ if free == Some(position) => self.equations.unifier.variable(),
                _ if !self.equations.one_type.holds_for(corpus, word) => self.equations.use_of(corpus, word),
                Some(ty) => self.terms[&ty],
                None => *new_words.entry(word).or_insert_with(|| self.equations.unifier.variable()),
            });
        }
        let mut leaves = leaves.into_iter();
        let leaf = |_: &mut Equations, _| leaves.next().expect("each word has a term");
        let fits = self.equations.add_structure_with(&self.snapshot.corpus, phrase, Reason::GIVEN, leaf).is_ok();
        let result = fits.then(|| read(self));
        self.equations.undo(mark);
        result
    }

    /// Whether the phrase fits without making up a functor. A new word would fit nearly anywhere as one.
    fn is_likely(&mut self, phrase: &Phrase) -> bool {
        let is_new = |word| self.entry(word).is_none();
        self.arguments_made_up(phrase, |_| true) <= self.arguments_made_up(self.phrase, is_new)
            && self.solve(phrase, None, |_| ()).is_some()
    }

    /// How many more arguments these words take in the phrase than their types have.
    fn arguments_made_up(&self, phrase: &Phrase, counts: impl Fn(WordId) -> bool) -> usize {
        let types = self.snapshot.grammar().types();
        let (mut heads, mut made_up) = (Vec::new(), 0);
        for &node in phrase.nodes() {
            match node {
                Node::Word(word) => heads.push((word, self.entry(word))),
                Node::Apply(slash) => {
                    let (right, left) = (heads.pop(), heads.pop());
                    let (word, ty) = slash.orient(left, right).0.expect("a phrase is a whole tree");
                    let result = ty.and_then(|ty| types.parts(ty, slash)).map(|(result, _)| result);
                    made_up += usize::from(result.is_none() && counts(word));
                    heads.push((word, result));
                }
                Node::Annotate(_) | Node::Open(_) => {}
            }
        }
        made_up
    }

    /// The likeliest slip in writing the sample that alone would explain the conflict.
    pub fn slip(&mut self, spellings: &Spellings) -> Option<Slip> {
        let (phrase, starts) = (self.phrase, self.phrase.starts());
        let nodes = phrase.nodes();
        let is_around = |&at: &usize| starts[at] <= self.node && matches!(nodes[at], Node::Apply(_));
        let brackets = (self.node..nodes.len()).filter(is_around).take(BRACKETS).collect_vec();
        for &at in &brackets {
            let flipped = with_flipped_mark(nodes, at);
            if self.is_likely(&flipped) {
                return Some(Slip::Mark(flipped, at));
            }
        }
        for &at in &brackets {
            if let Some(moved) = phrase.rotations(at).into_iter().find(|moved| self.is_likely(moved)) {
                return Some(Slip::Brackets(moved, at));
            }
        }
        for &at in &brackets {
            let (left, right) = (starts[at]..starts[at - 1], starts[at - 1]..at);
            let swapped = [&nodes[..left.start], &nodes[right], &nodes[left], &nodes[at..]].concat();
            let variants = [Phrase::new(&swapped), with_flipped_mark(&swapped, at)];
            if let Some(swapped) = variants.into_iter().find(|swapped| self.is_likely(swapped)) {
                return Some(Slip::Order(swapped, at));
            }
        }
        self.missing_goal().or_else(|| self.misspelling(spellings)).or_else(|| self.wrong_annotation())
    }

    fn missing_goal(&mut self) -> Option<Slip> {
        let (phrase, corpus) = (self.phrase, &self.snapshot.corpus);
        let mut own = Vec::new();
        for word in phrase.words() {
            own.push(self.terms[&self.entry(word)?]);
        }
        let mut leaves = own.into_iter();
        let leaf = |_: &mut Equations, _| leaves.next().expect("each word has a term");
        let is_phrase = self.equations.attempt(|it| it.add_phrase_with(corpus, phrase, Reason::GIVEN, leaf).is_ok());
        (is_phrase && self.arguments_made_up(phrase, |_| true) == 0).then_some(Slip::NoSentence)
    }

    fn misspelling(&mut self, spellings: &Spellings) -> Option<Slip> {
        let (snapshot, mut candidates) = (self.snapshot, Vec::new());
        let vocabulary = snapshot.corpus.vocabulary();
        for (_, node, written) in self.suspects() {
            for (meant, slip) in spellings.near(vocabulary.spelling(written).0) {
                candidates.push((slip, node, vocabulary.spelling(meant), written, meant));
            }
        }
        candidates.sort_unstable();
        self.consult(&candidates.iter().map(|&(.., meant)| meant).collect_vec());
        candidates.into_iter().find_map(|(_, node, _, written, meant)| {
            let mut nodes = self.phrase.nodes().to_vec();
            nodes[node] = Node::Word(meant);
            let fits = self.entry(meant).is_some() && self.is_likely(&Phrase::new(&nodes));
            fits.then_some(Slip::Spelling { written, meant })
        })
    }

    fn wrong_annotation(&mut self) -> Option<Slip> {
        let nodes = self.phrase.nodes();
        let annotations = nodes.iter().enumerate().filter(|(_, node)| matches!(node, Node::Annotate(_)));
        annotations.take(WORDS_SUSPECTED).find_map(|(at, &node)| {
            let Node::Annotate(ty) = node else { return None };
            self.is_likely(&Phrase::new(&[&nodes[..at], &nodes[at + 1..]].concat())).then_some(Slip::Annotation(ty))
        })
    }

    /// The position, node and word of each use that may be at fault.
    fn suspects(&self) -> Vec<(usize, usize, WordId)> {
        let nodes = self.phrase.nodes().iter().positions(|node| matches!(node, Node::Word(_)));
        let is_short = self.phrase.words().count() <= WORDS_SUSPECTED;
        let uses = itertools::izip!(0.., nodes, self.phrase.words());
        uses.filter(|&(_, node, word)| (is_short || node == self.node) && self.has(word).is_some()).collect()
    }

    /// A cited word whose type alone is in the way. Best is one that leaves the others' types as they are, and then one that
    /// needs few more arguments than it has.
    pub fn misfit(&mut self, is_cited: impl Fn(WordId) -> bool) -> Option<Misfit> {
        let (phrase, learned) = (self.phrase, self.snapshot.grammar().types());
        let arity = |types: &Types, ty| types.results(ty).count();
        let mut found = Vec::new();
        for (position, node, word) in self.suspects().into_iter().filter(|&(.., word)| is_cited(word)) {
            let read = |it: &Self| (it.has_made_up_a_functor(), it.extract(it.equations.leaves[position]));
            let Some((is_forced, (types, needs))) = self.solve(phrase, Some(position), read) else { continue };
            let growth = arity(&types, needs).saturating_sub(arity(learned, self.has(word)?));
            if types[needs] != Type::Wildcard {
                found.push(((is_forced, growth, node != self.node), Misfit { node, types, needs }));
            }
        }
        found.into_iter().min_by_key(|&(rank, _)| rank).map(|(_, misfit)| misfit)
    }

    /// Whether one of the grammar's variables has become a functor.
    fn has_made_up_a_functor(&self) -> bool {
        let (unifier, learned) = (&self.equations.unifier, self.snapshot.grammar().types());
        self.terms.iter().any(|(&ty, &term)| {
            matches!((learned[ty], unifier.shape(term)), (Type::Variable(_), Shape::Functor { .. }))
        })
    }

    fn extract(&self, term: Term) -> (Types, TypeId) {
        let (unifier, learned) = (&self.equations.unifier, self.snapshot.grammar().types());
        let variables = self.terms.iter().filter_map(|(&ty, &term)| match learned[ty] {
            Type::Variable(variable) => Some((variable, unifier.find(term))),
            _ => None,
        });
        // Where two variables have become one, the first names it.
        let names = variables.sorted().rev().map(|(variable, class)| (class, Type::Variable(variable))).collect();
        let mut types = Types::default();
        let ty = Extractor::with_naming(self.snapshot.corpus.types(), Names(names)).extract(unifier, term, &mut types);
        (types, ty)
    }
}

/// The grammar's variable for each class of terms that has one.
struct Names(FxHashMap<Term, Type>);

impl Naming for Names {
    fn variable(&mut self, class: Term, types: &mut Types) -> TypeId {
        types.intern(self.0.get(&class).copied().unwrap_or(Type::Wildcard))
    }
}

fn with_flipped_mark(nodes: &[Node], at: usize) -> Phrase {
    let mut nodes = nodes.to_vec();
    if let Node::Apply(slash) = &mut nodes[at] {
        *slash = slash.flipped();
    }
    Phrase::new(&nodes)
}
