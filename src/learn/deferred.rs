//! The conflicts of a corpus that is far from its class, which can be tens of thousands.
//!
//! An editor shows only the first, so the others are explained on request. They cite the samples that
//! teach something when all are read in order, which is quicker for many than reading each one's neighbours.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::conflict::Conflicts;
use super::typing::Typing;
use super::{Corpus, LeftOut, LineId, Rigid, Why};

/// Each of `wanted` with its reason worked out. `all` are the samples that the corpus leaves out.
pub fn explain_deferred(corpus: &Corpus, all: &[LeftOut], wanted: &[LeftOut]) -> Vec<LeftOut> {
    let Some(tying) = wanted.iter().find_map(|it| if let Why::Deferred(tying) = it.why { Some(tying) } else { None })
    else {
        return wanted.to_vec();
    };
    let left_out: FxHashSet<LineId> = all.iter().map(|left_out| left_out.line).collect();
    let kept = corpus.sequence().iter().copied().filter(|&id| corpus.is_definite(id) && !left_out.contains(&id));
    let (mut rigid, mut whole) = (Rigid::tying(corpus, tying), Typing::explaining(tying));
    rigid.add_all(corpus, kept, usize::MAX);
    corpus.assignments().iter().copied().chain(rigid.basis()).for_each(|id| _ = whole.teach(corpus, id));

    let explain = |(whole, conflicts): &mut (Typing, Conflicts), left_out: &LeftOut| {
        let Why::Deferred(_) = left_out.why else { return left_out.clone() };
        let mut suspects = whole.objectors(corpus, left_out.line).expect("a left-out sample has a conflict");
        suspects.sort_by_key(|&line| corpus.position(line));
        let conflict = conflicts.among(corpus, left_out.line, &mut suspects.into_iter());
        LeftOut { line: left_out.line, why: Why::Conflict(conflict.expect("the objectors suffice")) }
    };
    let share = wanted.len().div_ceil(4 * rayon::current_num_threads());
    wanted.par_iter().with_min_len(share).map_init(|| (whole.clone(), Conflicts::new(tying)), explain).collect()
}
