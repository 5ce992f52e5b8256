//! Tells apart the categories that share an atom.
//!
//! In a derivation each atom of each word's type meets exactly one other, or the goal. Such a link
//! can be given any atom at all, and the derivation stays one.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::ground::Ground;
use super::state::State;
use crate::budget::{Budget, Exhausted};
use crate::grammar::{Type, TypeId};
use crate::learn::search::bisect::{Bisector, Bundle};
use crate::learn::tuning::{LONGEST_SPLIT, NEW_ATOMS};
use crate::random::Random;

const GOAL_PORT: u32 = 0;

/// The atoms of a type, the result's before the argument's, each with whether it is supplied or wanted.
fn atoms(ground: &Ground, ty: TypeId, is_supplied: bool, out: &mut Vec<(TypeId, bool)>) {
    match ground.types()[ty] {
        Type::Functor { result, argument, .. } => {
            atoms(ground, result, is_supplied, out);
            atoms(ground, argument, !is_supplied, out);
        }
        _ => out.push((ty, is_supplied)),
    }
}

fn relabel(ground: &mut Ground, ty: TypeId, labels: &mut impl Iterator<Item = TypeId>) -> TypeId {
    match ground.types()[ty] {
        Type::Functor { slash, result, argument } => {
            let (result, argument) = (relabel(ground, result, labels), relabel(ground, argument, labels));
            ground.functor(slash, result, argument)
        }
        _ => labels.next().expect("a label an atom"),
    }
}

/// The links of all placed samples.
struct Links {
    /// The atom at each port: a place in one entry of one word.
    ports: Vec<(TypeId, bool)>,
    bundles: IndexMap<([u32; 2], bool), u32, FxBuildHasher>,
    /// For each atom of each use, the index of its bundle.
    bundle_of: Vec<u32>,
}

/// A finished subphrase: its type, and where its head word's atoms start.
#[derive(Clone, Copy)]
struct Head {
    ty: TypeId,
    port: u32,
    place: usize,
    /// How many of the head's first atoms the text fixes.
    pinned: usize,
}

impl Links {
    fn new(state: &State, budget: &mut Budget) -> Result<Self, Exhausted> {
        let mut links = Self { ports: vec![(state.goal, false)], bundles: IndexMap::default(), bundle_of: Vec::new() };
        let mut first_ports: Vec<SmallVec<[(TypeId, u32); 4]>> = vec![SmallVec::new(); state.words.len()];
        let (ground, mut heads) = (&state.ground, Vec::<Head>::new());
        for sample in (0..state.samples.len()).filter(|&sample| state.is_placed[sample]) {
            let (mut uses, before) = (state.uses(sample), links.bundle_of.len());
            for joint in &state.joints[state.joint_range(sample)] {
                let mut head = match joint.slash {
                    None => {
                        let at = uses.next().expect("a joint a word");
                        let (ty, known, place) = (
                            state.use_types[at],
                            &mut first_ports[state.use_words[at] as usize],
                            links.bundle_of.len(),
                        );
                        let port =
                            known.iter().find(|&&(other, _)| other == ty).map(|&(_, port)| port).unwrap_or_else(|| {
                                known.push((ty, links.ports.len() as u32));
                                atoms(ground, ty, true, &mut links.ports);
                                (links.ports.len() - ground.length(ty)) as u32
                            });
                        links.bundle_of.resize(place + ground.length(ty), 0);
                        Head { ty, port, place, pinned: if state.word(at).is_assigned(ty) { usize::MAX } else { 0 } }
                    }
                    Some(slash) => {
                        let (right, left) = (heads.pop(), heads.pop());
                        let (Some(functor), Some(argument)) = slash.orient(left, right) else {
                            unreachable!("joints form a tree")
                        };
                        let (result, wanted) =
                            ground.types().parts(functor.ty, slash).expect("a placed sample is derived");
                        for atom in 0..ground.length(wanted) {
                            let within = ground.length(result) + atom;
                            let ports = [functor.port + within as u32, argument.port + atom as u32];
                            let bundle = links.add(ports, within < functor.pinned || atom < argument.pinned);
                            (links.bundle_of[functor.place + within], links.bundle_of[argument.place + atom]) =
                                (bundle, bundle);
                        }
                        Head { ty: result, ..functor }
                    }
                };
                if joint.is_annotated {
                    head.pinned = head.pinned.max(ground.length(head.ty));
                }
                heads.push(head);
            }
            let root = heads.pop().expect("joints form a tree");
            for atom in 0..ground.length(root.ty) {
                let port = root.port + atom as u32;
                links.bundle_of[root.place + atom] =
                    links.add([port, if state.phrase(sample).is_sentence() { GOAL_PORT } else { port }], true);
            }
            budget.spend(2 * (links.bundle_of.len() - before) as u64)?;
        }
        Ok(links)
    }

    fn add(&mut self, mut ports: [u32; 2], is_pinned: bool) -> u32 {
        ports.sort_by_key(|&port| self.ports[port as usize].1);
        let entry = self.bundles.entry((ports, is_pinned));
        let index = entry.index();
        *entry.or_default() += 1;
        index as u32
    }
}

/// Splits each atom for as long as the counts support it.
pub fn split(state: &mut State, rng: &mut Random, budget: &mut Budget) -> Result<(), Exhausted> {
    let assigned = state.words.iter().flat_map(|word| word.assigned.iter().map(|(ty, _)| ty));
    if state.holders.keys().chain(assigned).any(|&ty| state.ground.length(ty) > LONGEST_SPLIT) {
        return Ok(());
    }
    let links = Links::new(state, budget)?;
    let bundles: Vec<Bundle> =
        links.bundles.iter().map(|(&(ports, is_pinned), &count)| Bundle { ports, count, is_pinned }).collect();
    let mut labels: Vec<TypeId> = bundles.iter().map(|bundle| links.ports[bundle.ports[0] as usize].0).collect();
    let mut groups: IndexMap<TypeId, Vec<usize>, FxBuildHasher> = IndexMap::default();
    for (bundle, &atom) in labels.iter().enumerate() {
        groups.entry(atom).or_default().push(bundle);
    }
    let mut groups: Vec<Vec<usize>> = groups.into_values().collect();
    let (mut bisector, mut added) = (Bisector::new(links.ports.len()), 0);
    while added < NEW_ATOMS
        && let Some(group) = groups.pop()
    {
        let members: Vec<Bundle> = group.iter().map(|&bundle| bundles[bundle]).collect();
        budget.spend(members.len() as u64 / 4)?;
        let Some(leaves) = bisector.bisect(&members, rng, budget)? else { continue };
        let (atom, mut halves) = (state.ground.new_atom(), [Vec::new(), Vec::new()]);
        for (bundle, leaves) in group.into_iter().zip(leaves) {
            halves[usize::from(leaves)].push(bundle);
        }
        for &bundle in &halves[1] {
            labels[bundle] = atom;
        }
        groups.extend(halves);
        added += 1;
    }
    if added > 0 {
        let mut relabelled: FxHashMap<(TypeId, SmallVec<[TypeId; 6]>), TypeId> = FxHashMap::default();
        let mut labels = links.bundle_of.iter().map(|&bundle| labels[bundle as usize]);
        for sample in 0..state.samples.len() {
            for at in state.uses(sample).filter(|_| state.is_placed[sample]) {
                let ty = state.use_types[at];
                let key = (ty, labels.by_ref().take(state.ground.length(ty)).collect());
                state.use_types[at] = *relabelled
                    .entry(key)
                    .or_insert_with_key(|(_, own)| relabel(&mut state.ground, ty, &mut own.iter().copied()));
            }
        }
        state.recount();
        state.is_refined = true;
        for word in &mut state.words {
            word.tolerance = 1.0;
        }
    }
    budget.spend(if added > 0 { links.bundle_of.len() as u64 } else { 0 })
}
