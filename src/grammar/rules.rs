//! The families of rules that a grammar may add to application.

use std::fmt;

use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleFamily {
    Composition,
    Crossed,
    Raising,
    Substitution,
}

impl RuleFamily {
    pub const ALL: [Self; 4] = [Self::Composition, Self::Crossed, Self::Raising, Self::Substitution];

    /// As `%rules` writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Composition => "composition",
            Self::Crossed => "crossed",
            Self::Raising => "raising",
            Self::Substitution => "substitution",
        }
    }
}

/// A set of families. It is displayed as `%rules` lists it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules(u8);

impl Rules {
    pub fn has(self, family: RuleFamily) -> bool {
        self.0 & 1 << family as u8 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn families(self) -> impl Iterator<Item = RuleFamily> + Clone {
        RuleFamily::ALL.into_iter().filter(move |&family| self.has(family))
    }

    pub fn without(self, family: RuleFamily) -> Self {
        Self(self.0 & !(1 << family as u8))
    }
}

impl FromIterator<RuleFamily> for Rules {
    fn from_iter<I: IntoIterator<Item = RuleFamily>>(families: I) -> Self {
        Self(families.into_iter().fold(0, |set, family| set | 1 << family as u8))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.families().map(RuleFamily::name).format(", ").fmt(f)
    }
}
