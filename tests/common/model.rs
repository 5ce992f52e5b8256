//! Types, phrases and grammars as plain trees.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::rc::Rc;

/// The side on which a functor takes its argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    Right,
    Left,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    pub fn random(rng: &mut fastrand::Rng) -> Self {
        Self::BOTH[rng.usize(..2)]
    }

    /// Turns (left, right) into (functor, argument), and back again.
    pub fn order<T>(self, first: T, second: T) -> (T, T) {
        if self == Self::Right { (first, second) } else { (second, first) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Ty {
    /// A constant, or a variable if it is named like `x1`.
    Atom(Rc<str>),
    /// The side, the result and the argument.
    Functor(Side, Rc<Ty>, Rc<Ty>),
}

impl Ty {
    pub fn atom(name: &str) -> Self {
        Self::Atom(name.into())
    }

    pub fn functor(side: Side, result: Self, argument: Self) -> Self {
        Self::Functor(side, result.into(), argument.into())
    }

    /// Reads a fully bracketed type in the papers' notation.
    pub fn read(text: &str) -> Self {
        let mut depth = 0;
        let slash = text.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0 && (c == '/' || c == '\\')
        });
        match (slash, text.strip_prefix('(')) {
            (Some(at), _) => {
                let side = if text[at..].starts_with('/') { Side::Right } else { Side::Left };
                let (result, argument) = side.order(&text[..at], &text[at + 1..]);
                Self::functor(side, Self::read(result), Self::read(argument))
            }
            (None, Some(inner)) => Self::read(&inner[..inner.len() - 1]),
            (None, None) => Self::atom(text),
        }
    }

    pub fn is_variable(&self) -> bool {
        matches!(self, Self::Atom(name) if name.strip_prefix('x').is_some_and(|number| number.parse::<u32>().is_ok()))
    }

    /// The type with each atom replaced, from left to right.
    pub fn map(&self, replace: &mut impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Atom(_) => replace(self),
            Self::Functor(side, result, argument) => {
                let (left, right) = side.order(result, argument);
                let (result, argument) = side.order(left.map(replace), right.map(replace));
                Self::functor(*side, result, argument)
            }
        }
    }
}

impl Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let part = |ty: &Self| if let Self::Atom(name) = ty { name.to_string() } else { format!("({ty})") };
        match self {
            Self::Atom(name) => f.write_str(name),
            Self::Functor(Side::Right, result, argument) => write!(f, "{}/{}", part(result), part(argument)),
            Self::Functor(Side::Left, result, argument) => write!(f, "{}\\{}", part(argument), part(result)),
        }
    }
}

/// A structure, a partial structure or a string.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Tree {
    Word(Rc<str>),
    /// The side of the argument, then the left and the right daughter.
    Apply(Side, Rc<Tree>, Rc<Tree>),
    /// Two or more items side by side.
    Open(Rc<[Tree]>),
    Annotated(Rc<Tree>, Ty),
}

impl Tree {
    pub fn word(text: &str) -> Self {
        Self::Word(text.into())
    }

    pub fn apply(side: Side, left: Self, right: Self) -> Self {
        Self::Apply(side, left.into(), right.into())
    }

    pub fn open(items: &[Self]) -> Self {
        if let [only] = items { only.clone() } else { Self::Open(items.into()) }
    }

    pub fn annotated(self, ty: Ty) -> Self {
        Self::Annotated(self.into(), ty)
    }

    pub fn words(&self) -> Vec<Rc<str>> {
        match self {
            Self::Word(word) => vec![word.clone()],
            Self::Apply(_, left, right) => [left.words(), right.words()].concat(),
            Self::Open(items) => items.iter().flat_map(Self::words).collect(),
            Self::Annotated(inner, _) => inner.words(),
        }
    }

    /// The plain string of its words.
    pub fn string(&self) -> Self {
        Self::open(&self.words().into_iter().map(Self::Word).collect::<Vec<_>>())
    }

    /// Every full structure that fits.
    pub fn structures(&self) -> Vec<Self> {
        match self {
            Self::Word(_) => vec![self.clone()],
            Self::Apply(side, left, right) => itertools::iproduct!(left.structures(), right.structures())
                .map(|(left, right)| Self::apply(*side, left, right))
                .collect(),
            Self::Open(items) => itertools::iproduct!(1..items.len(), Side::BOTH)
                .flat_map(|(cut, side)| {
                    Self::apply(side, Self::open(&items[..cut]), Self::open(&items[cut..])).structures()
                })
                .collect(),
            Self::Annotated(inner, ty) => inner.structures().into_iter().map(|it| it.annotated(ty.clone())).collect(),
        }
    }

    fn item(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Self::Word(word) = self { f.write_str(word) } else { write!(f, "({self})") }
    }
}

/// As a line of a corpus.
impl Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(_) => self.item(f),
            Self::Apply(side, left, right) => {
                left.item(f)?;
                f.write_str(side.order(" > ", " < ").0)?;
                right.item(f)
            }
            Self::Open(items) => items.iter().enumerate().try_for_each(|(index, item)| {
                f.write_str(if index == 0 { "" } else { " " })?;
                item.item(f)
            }),
            Self::Annotated(inner, ty) => match **inner {
                Self::Word(_) | Self::Annotated(..) => write!(f, "({inner}) : {ty}"),
                _ => write!(f, "{inner} : {ty}"),
            },
        }
    }
}

/// Items one to a line.
pub fn lines<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| format!("{item}\n")).collect()
}

/// A grammar whose goal is `t`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Lexicon(pub BTreeMap<Rc<str>, BTreeSet<Ty>>);

impl Lexicon {
    /// Reads what `abgram learn` prints in the papers' notation.
    pub fn read(text: &str) -> Self {
        let (mut lexicon, mut meanings) = (Self::default(), BTreeMap::<Ty, Ty>::new());
        for line in text.lines() {
            let read = |text| Ty::read(text).map(&mut |atom| meanings.get(atom).unwrap_or(atom).clone());
            if let Some((name, ty)) = line.strip_prefix("%type ").and_then(|rest| rest.split_once(" = ")) {
                meanings.insert(Ty::atom(name), read(ty));
            } else if !line.is_empty() && !line.starts_with(['#', '%']) {
                let (word, types) = line.rsplit_once(" : ").unwrap_or_else(|| panic!("not an assignment: {line}"));
                types.split(", ").for_each(|ty| lexicon.assign(word, read(ty)));
            }
        }
        lexicon
    }

    pub fn assign(&mut self, word: &str, ty: Ty) {
        self.0.entry(word.into()).or_default().insert(ty);
    }

    pub fn assignments(&self) -> impl Iterator<Item = (&Rc<str>, &Ty)> {
        self.0.iter().flat_map(|(word, types)| types.iter().map(move |ty| (word, ty)))
    }

    /// The most types that a word has.
    pub fn k(&self) -> usize {
        self.0.values().map(BTreeSet::len).max().unwrap_or(0)
    }
}

impl Display for Lexicon {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(word, types)| writeln!(f, "{word} : {}", itertools::join(types, ", ")))
    }
}
