//! One derivation unified as a whole, so that each type learns from those above it, and a clash knows its sources.

use super::chart::Chart;
use super::combiner::raised;
use super::derivation::Move;
use super::links::{Lift, LiftKind};
use super::{Claim, Clash, Derivation, Semiring, Source};
use crate::grammar::{FeatureClash, Given, Instance, Mismatch, Unifier};

// The source of a value is the position of a word, or one of these.
const ANNOTATION: u32 = u32::MAX - 1;
const GOAL: u32 = u32::MAX;

impl<S: Semiring> Chart<'_, S> {
    /// Fills in the generics and features of the derivation that these moves make. A type that would be too large stays.
    pub(super) fn instantiate(&self, moves: &[Move], derivation: &mut Derivation) {
        let Derivation { steps, types } = derivation;
        if !steps.iter().any(|step| types.is_open(step.ty)) && types.features().is_empty() {
            return;
        }
        let mut unifier = Unifier::default();
        let Ok(instances) = self.replay(moves, &mut unifier) else { return };
        let places =
            steps.iter_mut().flat_map(|step| [Some(&mut step.ty), step.raised.as_mut().map(|raised| &mut raised.ty)]);
        for (ty, instance) in places.flatten().zip(instances) {
            *ty = unifier.resolve(types, instance).unwrap_or(*ty);
        }
    }

    /// The clashes that a lenient chart let pass in these moves.
    pub(super) fn clashes_in(&self, moves: &[Move]) -> Vec<Clash> {
        let (types, mut unifier) = (self.table(), Unifier::default());
        unifier.is_lenient = true;
        let claim = |Given { value, source, is_wanted }| {
            let (source, is_wanted) = match source {
                ANNOTATION => (Source::Annotation, true),
                GOAL => (Source::Goal, true),
                position => (Source::Word(position as usize), is_wanted),
            };
            Claim { source, value: types.name(value).to_owned(), is_wanted }
        };
        let clash = |&FeatureClash { feature, sides }: &FeatureClash| Clash {
            feature: types.features()[feature].name.clone(),
            claims: sides.map(claim),
        };
        self.replay(moves, &mut unifier).map_or(Vec::new(), |_| unifier.clashes.iter().map(clash).collect())
    }

    /// The instance of each type that the moves make, in order.
    fn replay(&self, moves: &[Move], unifier: &mut Unifier) -> Result<Vec<Instance>, Mismatch> {
        let (types, mut made, mut stack) = (self.table(), Vec::new(), Vec::new());
        for &next in moves {
            let mut pop = || stack.pop().expect("the moves are a whole derivation");
            let instance = match next {
                Move::Entry(entry, span, _) => {
                    unifier.instance_from(types, entry.ty, Some(self.forest.words(span).start as u32))?
                }
                Move::Join(way) => {
                    let (right, left) = (pop(), pop());
                    way.rule.apply(&mut (&mut *unifier, types), left, right)?
                }
                Move::Lift(Lift { to, kind: LiftKind::Raising(slash), .. }, _) => {
                    let (_, taker) = types.parts(to, slash).ok_or(Mismatch::Differ)?;
                    raised(unifier, types, pop(), taker, slash)?
                }
                Move::Lift(Lift { kind: LiftKind::Narrowing(Some(wanted)), .. }, span) => {
                    let source = if span > self.forest.root() { GOAL } else { ANNOTATION };
                    let wanted = unifier.instance_from(types, wanted, Some(source))?;
                    unifier.unify(types, wanted, stack[stack.len() - 1])?;
                    continue;
                }
                Move::Lift(..) => continue,
            };
            stack.push(instance);
            made.push(instance);
        }
        Ok(made)
    }
}
