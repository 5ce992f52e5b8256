//! Finds that an atom stands for another type, since the two fill the same places in the same words.
//!
//! This is how an argument turns out to be a functor: no one sample can be redrawn to show it, as all
//! who supply or want the atom must change together.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::state::{State, Word};
use crate::grammar::{Type, TypeId, Types};
use crate::learn::tuning::{DOUBT, JOINED_ENTRIES, JOINED_PARTS, WELL_ATTESTED};

/// A type that fills one place in a word's entries.
struct Filler {
    /// The slashes and turns that lead to the place from the top of the entry.
    path: u64,
    ty: TypeId,
    /// 0 where the word supplies the type, and 1 where it wants it.
    role: usize,
    count: u32,
}

impl Filler {
    fn weight(&self) -> f64 {
        f64::from(self.count.min(WELL_ATTESTED)) / f64::from(WELL_ATTESTED)
    }
}

fn fillers(types: &Types, word: &Word) -> Vec<Filler> {
    let mut fillers: Vec<Filler> = Vec::new();
    for &(ty, count) in word.entries.iter().take(JOINED_ENTRIES) {
        let mut parts = vec![(1u64, ty, 0)];
        for next in 0..JOINED_PARTS {
            let Some(&(path, ty, role)) = parts.get(next) else { break };
            match fillers.iter_mut().find(|other| (other.path, other.ty) == (path, ty)) {
                Some(same) => same.count += count,
                None => fillers.push(Filler { path, ty, role, count }),
            }
            if let Type::Functor { slash, result, argument } = types[ty] {
                let path = path << 2 | (slash as u64) << 1;
                parts.extend([(path, result, role), (path | 1, argument, 1 - role)]);
            }
        }
    }
    fillers
}

/// What speaks for replacing an atom by a type.
#[derive(Clone, Copy, Default)]
struct Case {
    /// By role: the places that both fill, weighed as the atom's and as the type's.
    shared: [[f64; 2]; 2],
    /// The words with too many types in which both fill a place.
    overfull: u32,
}

/// Which replacements to make.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// Those for which more than this share of the places of the one are places of the other.
    Evident(f64),

    /// The likeliest of those that would relieve a word with too many types.
    Relieving,
}

/// Says whether any atom was replaced.
pub fn join(state: &mut State, need: Need) -> bool {
    let types = state.ground.types();
    let mut totals: FxHashMap<TypeId, [f64; 2]> = FxHashMap::default();
    let mut cases: IndexMap<(TypeId, TypeId), Case, FxBuildHasher> = IndexMap::default();
    for word in &state.words {
        let fillers = fillers(types, word);
        for filler in &fillers {
            totals.entry(filler.ty).or_default()[filler.role] += filler.weight();
            if word.entries.len() == 1 || !matches!(types[filler.ty], Type::Variable(_)) {
                continue;
            }
            for other in fillers.iter().filter(|other| other.path == filler.path && other.ty != filler.ty) {
                let case = cases.entry((filler.ty, other.ty)).or_default();
                case.shared[filler.role][0] += filler.weight();
                case.shared[filler.role][1] += other.weight();
                case.overfull += u32::from(word.excess() > 0);
            }
        }
    }
    let overlap = |(atom, image): (TypeId, TypeId), case: &Case| {
        let shares = (0..2).flat_map(|role| {
            [(atom, 0), (image, 1)].map(|(ty, side)| case.shared[role][side] / (totals[&ty][role] + DOUBT[role]))
        });
        shares.fold(0.0, f64::max)
    };
    let mut ranked: Vec<(f64, TypeId, TypeId)> = (cases.iter())
        .filter(
            |&(&pair, case)| {
                if let Need::Evident(evident) = need { overlap(pair, case) > evident } else { case.overfull > 0 }
            },
        )
        .map(|(&pair, case)| {
            let support = if need != Need::Relieving {
                case.shared.as_flattened().iter().sum()
            } else {
                f64::from(case.overfull)
            };
            (overlap(pair, case) * support.sqrt(), pair.0, pair.1)
        })
        .collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

    // Each atom gets its best match, unless another replacement of this round bears on that.
    let (mut images, mut touched) = (FxHashMap::default(), FxHashSet::default());
    for (_, atom, image) in ranked {
        let parts = types.subtypes([image]);
        if !parts.contains(&atom) && touched.insert(atom) && parts.iter().all(|part| !images.contains_key(part)) {
            images.insert(atom, image);
            touched.extend(parts);
            if need == Need::Relieving {
                break;
            }
        }
    }
    if !images.is_empty() {
        state.substitute(&images);
    }
    !images.is_empty()
}
