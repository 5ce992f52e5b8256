//! The parts of samples whose types no choice can make clash.
//!
//! All uses of each word are merged at once, and where unification would fail the merged class just
//! keeps every shape. Any unifier merges less than that. So if a class and all its parts have one
//! shape each, and no cycle, types in it unify under every unifier, and in an optimal one two entries
//! of a word cannot differ only there. That rules out most partitions before they are built.

use rustc_hash::FxHashMap;

use crate::corpus::Corpus;
use crate::grammar::{Node, Phrase, Slash, Type, TypeId};

/// For each full structure, whether each of its nodes is harmless.
pub(super) fn harmless_nodes<'a>(corpus: &Corpus, samples: &[&'a Phrase]) -> FxHashMap<&'a Phrase, Vec<bool>> {
    // The written types come first, so that their ids are their classes, and then the words.
    let mut closure = Closure::default();
    // With features, two uses of one constant can clash.
    let has_features = !corpus.types().features().is_empty();
    for ty in corpus.types().ids() {
        match corpus.types()[ty] {
            Type::Constant(_) => {
                closure.add(Shapes { constant: Some(ty), has_two_constants: has_features, ..Shapes::default() })
            }
            Type::Functor { slash, result, argument } => closure.functor(slash, result.index(), argument.index()),
            _ => closure.add(Shapes::default()),
        };
    }
    for word in corpus.vocabulary().ids() {
        let class = closure.add(Shapes::default());
        for (ty, _) in corpus.assigned(word) {
            closure.merge(class, ty.index());
        }
    }
    let classes: Vec<Vec<usize>> = samples.iter().map(|sample| closure.read(corpus, sample)).collect();
    let is_harmless = closure.harmless();
    let flags = |classes: Vec<usize>| classes.into_iter().map(|class| is_harmless[closure.find(class)]).collect();
    samples.iter().copied().zip(classes.into_iter().map(flags)).collect()
}

#[derive(Clone, Copy, Default)]
struct Shapes {
    constant: Option<TypeId>,
    /// A result and an argument, by slash.
    functors: [Option<[usize; 2]>; 2],
    has_two_constants: bool,
}

/// Union-find, by size.
#[derive(Default)]
struct Closure {
    parents: Vec<usize>,
    sizes: Vec<usize>,
    shapes: Vec<Shapes>,
}

impl Closure {
    fn add(&mut self, shapes: Shapes) -> usize {
        self.parents.push(self.shapes.len());
        self.sizes.push(1);
        self.shapes.push(shapes);
        self.shapes.len() - 1
    }

    fn functor(&mut self, slash: Slash, result: usize, argument: usize) -> usize {
        self.add(Shapes { functors: slash.orient(Some([result, argument]), None).into(), ..Shapes::default() })
    }

    fn find(&self, mut class: usize) -> usize {
        while self.parents[class] != class {
            class = self.parents[class];
        }
        class
    }

    fn merge(&mut self, a: usize, b: usize) {
        let mut pending = vec![(a, b)];
        while let Some((a, b)) = pending.pop() {
            let (a, b) = (self.find(a), self.find(b));
            if a == b {
                continue;
            }
            let (child, root) = if self.sizes[a] < self.sizes[b] { (a, b) } else { (b, a) };
            self.parents[child] = root;
            self.sizes[root] += self.sizes[child];
            let (gone, kept) = (self.shapes[child], &mut self.shapes[root]);
            kept.has_two_constants |= gone.has_two_constants || (gone.constant.is_some() && kept.constant.is_some());
            kept.constant = kept.constant.or(gone.constant);
            for (gone, kept) in gone.functors.into_iter().zip(&mut kept.functors) {
                pending.extend(gone.zip(*kept).into_iter().flat_map(|(a, b)| a.into_iter().zip(b)));
                *kept = kept.or(gone);
            }
        }
    }

    /// Adds the equations of a full structure, and gives the class of each node.
    fn read(&mut self, corpus: &Corpus, sample: &Phrase) -> Vec<usize> {
        let (mut classes, starts) = (Vec::<usize>::new(), sample.starts());
        for (index, &node) in sample.nodes().iter().enumerate() {
            let class = match node {
                Node::Word(word) => corpus.types().len() + word.index(),
                Node::Annotate(ty) => {
                    self.merge(classes[index - 1], ty.index());
                    ty.index()
                }
                Node::Apply(slash) => {
                    let (functor, argument) = slash.orient(classes[starts[index - 1] - 1], classes[index - 1]);
                    let result = self.add(Shapes::default());
                    let needed = self.functor(slash, result, argument);
                    self.merge(functor, needed);
                    result
                }
                Node::Open(_) => unreachable!("the structure is full"),
            };
            classes.push(class);
        }
        if sample.is_sentence() {
            self.merge(classes[classes.len() - 1], corpus.goal().index());
        }
        classes
    }

    /// By representative. A functor is harmless once both its parts are, so one on a cycle never is.
    fn harmless(&self) -> Vec<bool> {
        let count = self.shapes.len();
        let (mut waiting, mut wholes, mut ready) = (vec![2u8; count], vec![Vec::new(); count], Vec::new());
        for (class, shapes) in self.shapes.iter().enumerate().filter(|&(class, _)| self.parents[class] == class) {
            match (shapes.constant, shapes.functors) {
                (_, [None, None]) if !shapes.has_two_constants => ready.push(class),
                (None, [Some(parts), None] | [None, Some(parts)]) => {
                    for part in parts {
                        wholes[self.find(part)].push(class);
                    }
                }
                _ => {}
            }
        }
        let mut is_harmless = vec![false; count];
        while let Some(class) = ready.pop() {
            is_harmless[class] = true;
            for &whole in &wholes[class] {
                waiting[whole] -= 1;
                if waiting[whole] == 0 {
                    ready.push(whole);
                }
            }
        }
        is_harmless
    }
}
