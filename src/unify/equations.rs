//! Lines as equations: the unifier, with terms for the corpus's words and written types.

use super::unifier::{self, Clash, Reason, Shape, Term, Unifier};
use crate::corpus::{Corpus, Line, LineId};
use crate::grammar::{Node, Phrase, Type, TypeId, Variable, WordId};

/// When all the uses of a word must have one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OneType {
    Always,
    /// As in a rigid grammar.
    UnlessAssignedSeveral,
    /// As in the general form, where only an assignment of one entry holds a word to it.
    IfAssigned,
}

impl OneType {
    pub fn holds_for(self, corpus: &Corpus, word: WordId) -> bool {
        match self {
            Self::Always => true,
            _ if corpus.afresh_entry(word).is_some() => false,
            Self::UnlessAssignedSeveral => corpus.assigned(word).len() <= 1,
            Self::IfAssigned => corpus.assigned(word).len() == 1,
        }
    }
}

/// An equation that does not hold: the node of the phrase, what it has, and what it needs.
#[derive(Clone, Copy, Debug)]
pub struct Failure {
    pub node: usize,
    pub has: Term,
    pub needs: Term,
    pub clash: Clash,
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    unifier: unifier::Mark,
    trail: usize,
}

#[derive(Clone, Copy, Debug)]
enum Key {
    Word(WordId),
    Written(TypeId),
}

/// The equations of some lines, kept solved. Adding one costs only what it touches, and can be undone.
#[derive(Clone, Debug)]
pub struct Equations {
    pub unifier: Unifier,
    pub one_type: OneType,
    /// Whether every equation is recorded, so that failures can be explained. That is slower.
    explains: bool,
    entries: Vec<Option<Term>>,
    written: Vec<Option<Term>>,
    trail: Vec<Key>,
    /// The term of each word of the phrase last added.
    pub leaves: Vec<Term>,
    stack: Vec<(Term, usize)>,
}

impl Equations {
    pub fn new(one_type: OneType) -> Self {
        Self {
            unifier: Unifier::default(),
            one_type,
            explains: false,
            entries: Vec::new(),
            written: Vec::new(),
            trail: Vec::new(),
            leaves: Vec::new(),
            stack: Vec::new(),
        }
    }

    pub fn explaining(one_type: OneType) -> Self {
        Self { explains: true, ..Self::new(one_type) }
    }

    pub fn mark(&self) -> Mark {
        Mark { unifier: self.unifier.mark(), trail: self.trail.len() }
    }

    pub fn undo(&mut self, mark: Mark) {
        self.unifier.undo(mark.unifier);
        for key in self.trail.drain(mark.trail..) {
            match key {
                Key::Word(word) => self.entries[word.index()] = None,
                Key::Written(ty) => self.written[ty.index()] = None,
            }
        }
    }

    /// Runs `trial` and then undoes what it did.
    pub fn attempt<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.mark();
        let result = trial(self);
        self.undo(mark);
        result
    }

    /// Whether a type has become more specific, or a word has got its first type.
    pub fn has_news_since(&self, mark: Mark) -> bool {
        self.trail.len() > mark.trail || self.unifier.has_narrowed_since(mark.unifier)
    }

    /// The term of a word with one type, if it has been met.
    pub fn known_entry(&self, word: WordId) -> Option<Term> {
        self.entries.get(word.index()).copied().flatten()
    }

    pub fn entry(&mut self, word: WordId) -> Term {
        self.known_entry(word).unwrap_or_else(|| {
            let term = self.unifier.variable();
            self.remember(Key::Word(word), term);
            term
        })
    }

    /// Gives a word that has not been met this term.
    pub fn set_entry(&mut self, word: WordId, term: Term) {
        self.remember(Key::Word(word), term);
    }

    fn remember(&mut self, key: Key, term: Term) {
        let (table, index) = match key {
            Key::Word(word) => (&mut self.entries, word.index()),
            Key::Written(ty) => (&mut self.written, ty.index()),
        };
        if table.len() <= index {
            table.resize(index + 1, None);
        }
        table[index] = Some(term);
        self.trail.push(key);
    }

    /// Parts a word from its term. Only undoing to before the word was first met is sound after this.
    pub fn forget(&mut self, word: WordId) {
        if let Some(entry) = self.entries.get_mut(word.index()) {
            *entry = None;
        }
    }

    /// The term of a written type, if it has been met.
    pub fn known_type(&self, ty: TypeId) -> Option<Term> {
        self.written.get(ty.index()).copied().flatten()
    }

    /// The term of a type just as a line writes it. A use of the type takes an [`Equations::instance`].
    pub fn written(&mut self, corpus: &Corpus, root: TypeId) -> Term {
        let mut pending = Vec::new();
        let mut ty = root;
        loop {
            if let Some(term) = self.known_type(ty) {
                let Some(whole) = pending.pop() else { return term };
                ty = whole;
                continue;
            }
            let shape = match corpus.types()[ty] {
                Type::Constant(_) | Type::Generic(_) => Shape::Constant(ty),
                Type::Variable(_) | Type::Wildcard => Shape::Variable,
                Type::Functor { slash, result, argument } => match (self.known_type(result), self.known_type(argument))
                {
                    (Some(result), Some(argument)) => Shape::Functor { slash, result, argument },
                    (known, _) => {
                        pending.push(std::mem::replace(&mut ty, if known.is_none() { result } else { argument }));
                        continue;
                    }
                },
            };
            let term = self.unifier.add(shape);
            self.remember(Key::Written(ty), term);
        }
    }

    /// The variables that the lines added so far write.
    pub fn written_variables(&self, corpus: &Corpus) -> Vec<(Variable, Term)> {
        let variable =
            |ty: TypeId| if let Type::Variable(variable) = corpus.types()[ty] { Some(variable) } else { None };
        let known = self.written.iter().enumerate().filter_map(|(ty, &term)| Some((TypeId::from_index(ty), term?)));
        known.filter_map(|(ty, term)| Some((variable(ty)?, term))).collect()
    }

    /// Adds the equations of a definite sample or an assignment, or none of them if they fail.
    pub fn add(&mut self, corpus: &Corpus, id: LineId) -> bool {
        let mark = self.mark();
        self.add_until_failure(corpus, id).inspect_err(|_| self.undo(mark)).is_ok()
    }

    /// The same, and says whether the line said anything new. `None` if it fails.
    pub fn add_news(&mut self, corpus: &Corpus, id: LineId) -> Option<bool> {
        let before = self.mark();
        let is_news = self.add(corpus, id).then(|| self.has_news_since(before))?;
        // Nothing needs the instances that it made.
        if !is_news && self.unifier.has_grown_since(before.unifier) {
            self.undo(before);
        }
        Some(is_news)
    }

    /// Whether a sample that fits belongs in a basis. Nothing changes, so no reasons need be recorded.
    pub fn would_be_news(&mut self, corpus: &Corpus, id: LineId) -> bool {
        let explains = std::mem::replace(&mut self.explains, false);
        let is_news = self.attempt(|equations| equations.add_news(corpus, id)) == Some(true);
        self.explains = explains;
        is_news || corpus.sample(id).is_some_and(|sample| corpus.shares_variables(sample))
    }

    pub fn add_assignments(&mut self, corpus: &Corpus) {
        for &id in corpus.assignments() {
            self.add(corpus, id);
        }
    }

    /// The lines added so far that conflict with this one, if any do. Nothing changes.
    pub fn objectors(&mut self, corpus: &Corpus, id: LineId) -> Option<Vec<LineId>> {
        debug_assert!(self.explains);
        self.attempt(|equations| {
            let failure = equations.add_until_failure(corpus, id).err()?;
            let reasons = equations.unifier.explain_failure(failure.has, failure.needs);
            Some(
                reasons
                    .into_iter()
                    .map(|reason| LineId::from_index(reason.0 as usize))
                    .filter(|&line| line != id)
                    .collect(),
            )
        })
    }

    /// Keeps the equations before the one that fails.
    pub fn add_until_failure(&mut self, corpus: &Corpus, id: LineId) -> Result<(), Failure> {
        let reason = Reason::from(id);
        match &corpus[id] {
            Line::Sample(phrase) => self.add_structure(corpus, phrase, reason),
            Line::Assignment(entries) => entries.iter().enumerate().try_for_each(|(index, &(word, ty))| {
                if corpus.assigned(word).len() > 1 || corpus.is_room(ty) || corpus.is_afresh(ty) {
                    return Ok(());
                }
                let (has, needs) = (self.entry(word), self.written(corpus, ty));
                self.require(index, has, needs, reason)
            }),
            _ => Ok(()),
        }
    }

    /// Adds the equations of a full structure, and keeps those before any that fails.
    pub fn add_structure(&mut self, corpus: &Corpus, phrase: &Phrase, reason: Reason) -> Result<(), Failure> {
        self.add_structure_with(corpus, phrase, reason, |equations, word| equations.use_of(corpus, word))
    }

    /// The term of one use of a word.
    pub fn use_of(&mut self, corpus: &Corpus, word: WordId) -> Term {
        match corpus.afresh_entry(word) {
            Some((ty, _)) => self.instance(corpus, ty),
            None if self.one_type.holds_for(corpus, word) => self.entry(word),
            None => self.unifier.variable(),
        }
    }

    /// The same, with the term of each use of a word given by `leaf`.
    pub fn add_structure_with(
        &mut self,
        corpus: &Corpus,
        phrase: &Phrase,
        reason: Reason,
        leaf: impl FnMut(&mut Self, WordId) -> Term,
    ) -> Result<(), Failure> {
        let whole = self.add_phrase_with(corpus, phrase, reason, leaf)?;
        if phrase.is_sentence() {
            let goal = self.instance(corpus, corpus.goal());
            self.require(phrase.nodes().len() - 1, whole, goal, reason)?;
        }
        Ok(())
    }

    /// The same without asking for the goal. Gives the term of the whole structure.
    pub fn add_phrase_with(
        &mut self,
        corpus: &Corpus,
        phrase: &Phrase,
        reason: Reason,
        mut leaf: impl FnMut(&mut Self, WordId) -> Term,
    ) -> Result<Term, Failure> {
        self.stack.clear();
        self.leaves.clear();
        for (index, &node) in phrase.nodes().iter().enumerate() {
            let term = match node {
                Node::Word(word) => {
                    let term = leaf(self, word);
                    self.leaves.push(term);
                    term
                }
                Node::Apply(slash) => {
                    let (right, left) = (self.pop(), self.pop());
                    let (functor, argument) = slash.orient(left, right);
                    match self.unifier.shape(functor.0) {
                        Shape::Functor { slash: has, result, argument: wanted } if has == slash && !self.explains => {
                            self.require(argument.1, argument.0, wanted, reason)?;
                            result
                        }
                        _ => {
                            let result = self.unifier.variable();
                            let needs = self.unifier.functor(slash, result, argument.0);
                            self.require(functor.1, functor.0, needs, reason)?;
                            result
                        }
                    }
                }
                Node::Annotate(ty) => {
                    let ((has, inner), needs) = (self.pop(), self.instance(corpus, ty));
                    self.require(inner, has, needs, reason)?;
                    has
                }
                Node::Open(_) => unreachable!("open structure is for the search"),
            };
            self.stack.push((term, index));
        }
        Ok(self.pop().0)
    }

    fn pop(&mut self) -> (Term, usize) {
        self.stack.pop().expect("a phrase is a whole tree")
    }

    fn require(&mut self, node: usize, has: Term, needs: Term, reason: Reason) -> Result<(), Failure> {
        self.unifier.unify(has, needs, reason).map_err(|clash| Failure { node, has, needs, clash })
    }
}

impl From<LineId> for Reason {
    fn from(id: LineId) -> Self {
        Self(id.index() as u32)
    }
}

impl AsMut<Equations> for Equations {
    fn as_mut(&mut self) -> &mut Equations {
        self
    }
}
