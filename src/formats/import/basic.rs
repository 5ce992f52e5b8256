//! The categories from which the types of an imported treebank are made.

use crate::grammar::{Slash, TypeId, Types};

/// What a phrase is in itself, wherever it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basic {
    S,
    /// A clause that lacks its subject: `np\s`.
    Vp,
    Np,
    /// A noun that has no determiner yet.
    N,
    Pp,
    Ap,
    Adv,
    /// A clause with a complementiser or a subordinating conjunction.
    Sbar,
    /// A predicate with a particle, such as `to`.
    Inf,
    Intj,
    /// A verb's particle, or the rest of a fixed expression.
    Prt,
}

impl Basic {
    const ALL: [Self; 11] = [
        Self::S,
        Self::Vp,
        Self::Np,
        Self::N,
        Self::Pp,
        Self::Ap,
        Self::Adv,
        Self::Sbar,
        Self::Inf,
        Self::Intj,
        Self::Prt,
    ];

    /// That of a word with this universal tag.
    pub fn of_tag(tag: &str) -> Self {
        match tag {
            "VERB" | "AUX" => Self::Vp,
            "NOUN" => Self::N,
            "PROPN" | "PRON" | "NUM" | "DET" | "SYM" | "X" => Self::Np,
            "ADJ" => Self::Ap,
            "ADP" => Self::Pp,
            "INTJ" => Self::Intj,
            _ => Self::Adv,
        }
    }

    /// What the phrase is once it is finished: a bare noun is then a noun phrase.
    pub fn finished(self) -> Self {
        if self == Self::N { Self::Np } else { self }
    }

    /// What the phrase is as a whole utterance. A predicate is then a sentence, as in a command.
    pub fn uttered(self) -> Self {
        match self {
            Self::Vp | Self::Inf => Self::S,
            Self::Prt => Self::Adv,
            other => other.finished(),
        }
    }

    /// Whether the phrase is no clause and has no preposition, so that its type falls to a word of an open class.
    pub fn is_light(self) -> bool {
        !matches!(self, Self::S | Self::Vp | Self::Pp | Self::Sbar | Self::Inf)
    }
}

/// The type of each basic category, in one table.
#[derive(Clone, Copy, Debug)]
pub struct BasicTypes([TypeId; Basic::ALL.len()]);

impl BasicTypes {
    pub fn new(types: &mut Types) -> Self {
        let [s, np, n, pp, ap, adv, sbar, inf, intj, prt] =
            ["s", "np", "n", "pp", "ap", "adv", "sbar", "inf", "intj", "prt"].map(|name| types.constant(name));
        Self([s, types.functor(Slash::Backward, s, np), np, n, pp, ap, adv, sbar, inf, intj, prt])
    }

    pub fn category_of(&self, ty: TypeId) -> Option<Basic> {
        Basic::ALL.into_iter().find(|&basic| self[basic] == ty)
    }
}

impl std::ops::Index<Basic> for BasicTypes {
    type Output = TypeId;

    fn index(&self, basic: Basic) -> &TypeId {
        &self.0[basic as usize]
    }
}
