//! Which grammars a learner may choose from, and how long it may look.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// At most this many types a word, one or more.
    Valued(u32),
    /// k-valued for the smallest k that covers every sample.
    LeastValued,
    /// No two types of a word unify.
    Optimal,
    /// Fewest assignments in all.
    Minimal,
    /// Fewest in all, then fewest for the earlier words in code point order.
    MinimalLex,
    /// The general form: a type for each use of each word.
    General,
}

impl Class {
    pub const RIGID: Self = Self::Valued(1);

    /// The classes whose name holds no number.
    pub const NAMED: [(&str, Self); 6] = [
        ("rigid", Self::RIGID),
        ("least-valued", Self::LeastValued),
        ("optimal", Self::Optimal),
        ("minimal", Self::Minimal),
        ("minimal-lex", Self::MinimalLex),
        ("general", Self::General),
    ];

    /// The class that `%learn` calls by this name.
    pub fn named(name: &str) -> Option<Self> {
        match name.strip_suffix("-valued").filter(|k| !k.is_empty() && k.bytes().all(|b| b.is_ascii_digit())) {
            // No word has as many uses as the largest `u32`.
            Some(k) => Some(k.parse().unwrap_or(u32::MAX)).filter(|&k| k > 0).map(Self::Valued),
            None => Self::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, class)| class),
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self, Self::NAMED.iter().find(|(_, class)| class == self)) {
            (Self::Valued(k), None) => write!(f, "{k}-valued"),
            (_, named) => f.write_str(named.map_or("", |(name, _)| name)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub class: Class,
    /// The steps that a search may take.
    pub budget: u64,
}

impl Settings {
    pub const DEFAULT_BUDGET: u64 = 1_000_000_000;
}

impl Default for Settings {
    fn default() -> Self {
        Class::RIGID.into()
    }
}

impl From<Class> for Settings {
    fn from(class: Class) -> Self {
        Self { class, budget: Self::DEFAULT_BUDGET }
    }
}
