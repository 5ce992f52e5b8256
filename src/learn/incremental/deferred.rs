//! The conflicts of a corpus that is far from its class, which can be tens of thousands.
//!
//! An editor shows only the first, so the others are explained on request. They cite the basis
//! of the kept samples in the order of the text, which is quicker for many than reading each one's neighbours.

use rustc_hash::FxHashSet;

use crate::corpus::{Corpus, LineId};
use crate::learn::blame::Causes;
use crate::learn::outcome::{LeftOut, Why};
use crate::learn::rigid::Rigid;
use crate::unify::Equations;

/// Each of `wanted` with its reason worked out. `all` are the samples that the corpus leaves out.
pub fn explain_deferred(corpus: &Corpus, all: &[LeftOut], wanted: &[LeftOut]) -> Vec<LeftOut> {
    let Some(one_type) =
        wanted.iter().find_map(|it| if let Why::Deferred(one_type) = it.why { Some(one_type) } else { None })
    else {
        return wanted.to_vec();
    };
    let left_out: FxHashSet<LineId> = all.iter().map(|left_out| left_out.line).collect();
    let mut whole = Equations::explaining(one_type);
    whole.add_assignments(corpus);
    let mut rigid = Rigid::new(corpus, one_type);
    for id in corpus.definite().filter(|id| !left_out.contains(id)) {
        rigid.add(corpus, id);
    }
    for &id in rigid.basis.keys() {
        whole.add(corpus, id);
    }

    let explain = |(whole, causes): &mut (Equations, Causes), left_out: &LeftOut| {
        let Why::Deferred(_) = left_out.why else { return left_out.clone() };
        let mut culprits = whole.objectors(corpus, left_out.line).expect("a left-out sample has a conflict");
        culprits.sort_by_key(|&line| corpus.position(line));
        let conflict = causes.among(corpus, left_out.line, &mut culprits.into_iter());
        LeftOut { line: left_out.line, why: Why::Conflict(conflict.expect("the objectors suffice")) }
    };
    crate::parallel::map_with(wanted, || (whole.clone(), Causes::new(one_type)), explain)
}
