//! The rules by which two constituents make one.

use crate::grammar::{Instance, Match, Mismatch, RuleFamily, Rules, Slash, Type, TypeId, Types, Unifier, matches};

/// How two constituents make one. `slash` says which is the primary functor, and `|` below is any slash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    /// `X|Y` and `Y` give `X`.
    Application(Slash),
    /// `X|Y` and `Y|Z` give `X|Z`, where `inner` is the slash before `Z`. With an `outer` slash it is of degree 2:
    /// `X|Y` and `(Y|Z)|W` give `(X|Z)|W`.
    Composition { slash: Slash, inner: Slash, outer: Option<Slash> },
    /// `(X|Y)|Z` and `Y|Z` give `X|Z`, where `shared` is the slash before `Z`.
    Substitution { slash: Slash, shared: Slash },
}

impl Rule {
    /// Application, and then the binary rules of these families.
    pub fn all(families: Rules) -> impl Iterator<Item = Self> {
        let others = (!families.is_empty()).then(|| {
            let pairs = itertools::iproduct!(Slash::BOTH, Slash::BOTH);
            pairs.flat_map(|(slash, inner)| {
                let outers = [None, Some(Slash::Forward), Some(Slash::Backward)];
                let compositions = outers.map(|outer| Self::Composition { slash, inner, outer });
                compositions.into_iter().chain([Self::Substitution { slash, shared: inner }])
            })
        });
        let rules = Slash::BOTH.map(Self::Application).into_iter().chain(others.into_iter().flatten());
        rules.filter(move |rule| rule.family().is_none_or(|family| families.has(family)))
    }

    pub fn slash(self) -> Slash {
        let (Self::Application(slash) | Self::Composition { slash, .. } | Self::Substitution { slash, .. }) = self;
        slash
    }

    /// `None` for application.
    pub fn family(self) -> Option<RuleFamily> {
        match self {
            Self::Application(_) => None,
            Self::Composition { .. } if self.is_crossed() => Some(RuleFamily::Crossed),
            Self::Composition { .. } => Some(RuleFamily::Composition),
            Self::Substitution { .. } => Some(RuleFamily::Substitution),
        }
    }

    /// Whether an argument that it passes on is sought on the other side.
    pub fn is_crossed(self) -> bool {
        match self {
            Self::Application(_) => false,
            Self::Composition { slash, inner, outer } => inner != slash || outer == Some(slash.flipped()),
            Self::Substitution { slash, shared } => shared != slash,
        }
    }

    /// Whether it would apply a raised daughter. That means the same as to apply its argument to the type as it was.
    pub(super) fn applies_raised(self, is_left_raised: bool, is_right_raised: bool) -> bool {
        matches!(self, Self::Application(slash) if slash.orient(is_left_raised, is_right_raised).0)
    }

    /// As a derivation is marked in the literature: `>`, `<B`, `>B2x`, `<Sx`.
    pub fn label(self) -> String {
        let combinator = match self {
            Self::Application(_) => "",
            Self::Composition { outer: None, .. } => "B",
            Self::Composition { .. } => "B2",
            Self::Substitution { .. } => "S",
        };
        format!("{}{combinator}{}", self.slash().mark(), if self.is_crossed() { "x" } else { "" })
    }

    /// What the rule makes of a left and a right daughter.
    pub(super) fn apply<A: Algebra>(self, algebra: &mut A, left: A::Type, right: A::Type) -> Result<A::Type, Mismatch> {
        let (primary, secondary) = self.slash().orient(left, right);
        match self {
            Self::Application(slash) => {
                let (result, wanted) = algebra.parts(primary, slash)?;
                algebra.unify(wanted, secondary)?;
                Ok(result)
            }
            Self::Composition { slash, inner, outer: None } => {
                let (result, wanted) = algebra.parts(primary, slash)?;
                let (offered, passed) = algebra.parts(secondary, inner)?;
                algebra.unify(wanted, offered)?;
                Ok(algebra.functor(inner, result, passed))
            }
            Self::Composition { slash, inner, outer: Some(outer) } => {
                let (rest, passed) = algebra.parts(secondary, outer)?;
                let (left, right) = slash.orient(primary, rest);
                let result = Self::Composition { slash, inner, outer: None }.apply(algebra, left, right)?;
                Ok(algebra.functor(outer, result, passed))
            }
            Self::Substitution { slash, shared } => {
                let (functor, passed) = algebra.parts(primary, shared)?;
                let (result, wanted) = algebra.parts(functor, slash)?;
                let (offered, also_passed) = algebra.parts(secondary, shared)?;
                algebra.unify(wanted, offered)?;
                algebra.unify(passed, also_passed)?;
                Ok(algebra.functor(shared, result, passed))
            }
        }
    }
}

/// What a rule needs of types.
pub(super) trait Algebra {
    type Type: Copy;

    fn parts(&mut self, whole: Self::Type, slash: Slash) -> Result<(Self::Type, Self::Type), Mismatch>;
    fn unify(&mut self, one: Self::Type, other: Self::Type) -> Result<(), Mismatch>;
    fn functor(&mut self, slash: Slash, result: Self::Type, argument: Self::Type) -> Self::Type;
}

impl Algebra for (&mut Unifier, &Types) {
    type Type = Instance;

    fn parts(&mut self, whole: Instance, slash: Slash) -> Result<(Instance, Instance), Mismatch> {
        self.0.parts(self.1, whole, slash)
    }

    fn unify(&mut self, one: Instance, other: Instance) -> Result<(), Mismatch> {
        self.0.unify(self.1, one, other)
    }

    fn functor(&mut self, slash: Slash, result: Instance, argument: Instance) -> Instance {
        self.0.functor(slash, result, argument)
    }
}

/// A quick look at whether a rule can apply, which overlooks features and binds no generic. Its results mean nothing.
pub(super) struct Glance<'a>(pub &'a Types);

impl Algebra for Glance<'_> {
    type Type = TypeId;

    fn parts(&mut self, whole: TypeId, slash: Slash) -> Result<(TypeId, TypeId), Mismatch> {
        match self.0[whole] {
            Type::Generic(_) => Ok((whole, whole)),
            _ => self.0.parts(whole, slash).ok_or(Mismatch::Differ),
        }
    }

    fn unify(&mut self, one: TypeId, other: TypeId) -> Result<(), Mismatch> {
        let types = self.0;
        let judge = |one, other| match (types[one], types[other]) {
            (Type::Generic(_), _) | (_, Type::Generic(_)) => Match::Yes,
            _ if types.is_schema(one) || types.is_schema(other) => Match::ByParts,
            _ => (types.outline(one) == types.outline(other)).into(),
        };
        if matches((types, one), (types, other), judge) { Ok(()) } else { Err(Mismatch::Differ) }
    }

    fn functor(&mut self, _: Slash, result: TypeId, _: TypeId) -> TypeId {
        result
    }
}
