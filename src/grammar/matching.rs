//! The one walk over two types side by side. Callers say only what agreement means.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::{Type, TypeId, Types};

/// Small types repeat too few parts for it to pay to remember them.
const PAIRS_BEFORE_REMEMBERING: usize = 64;

/// Whether two types agree, as far as can be told without looking inside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    Yes,
    No,
    /// They agree if they are functors with the same slash, whose results and whose arguments agree.
    ByParts,
}

impl From<bool> for Match {
    fn from(agrees: bool) -> Self {
        if agrees { Self::Yes } else { Self::No }
    }
}

/// Whether two types, each with its table, agree throughout. `judge` sees wholes before their parts,
/// and results before arguments.
pub fn matches(
    (first_table, first): (&Types, TypeId),
    (second_table, second): (&Types, TypeId),
    mut judge: impl FnMut(TypeId, TypeId) -> Match,
) -> bool {
    let mut pending: SmallVec<[_; 8]> = smallvec![(first, second)];
    let (mut seen, mut count) = (FxHashSet::default(), 0);
    while let Some((first, second)) = pending.pop() {
        count += 1;
        if count > PAIRS_BEFORE_REMEMBERING && !seen.insert((first, second)) {
            continue;
        }
        match (judge(first, second), first_table[first]) {
            (Match::Yes, _) => {}
            (Match::ByParts, Type::Functor { slash, result, argument }) => {
                let Some((other_result, other_argument)) = second_table.parts(second, slash) else { return false };
                pending.extend([(argument, other_argument), (result, other_result)]);
            }
            _ => return false,
        }
    }
    true
}
