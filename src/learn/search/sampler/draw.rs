//! One Gibbs step: weigh every derivation of a sample by the counts of the others, and draw one.
//!
//! A span's weight for a type T is `listed(T) + rest · prior(T)`, which covers types of any depth.

use std::ops::Range;

use super::state::{Joint, State};
use crate::grammar::{Slash, TypeId};
use crate::learn::tuning::{BEAM, INVENTION, MENU, NOVELTY, SLASH};
use crate::parse::{Forest, Span, SpanId};
use crate::random::Random;

#[derive(Clone, Debug, Default)]
struct Cell {
    listed: Range<usize>,
    rest: f64,
    /// The sum over all types of the weight times the prior.
    mass: f64,
}

/// Which types a word may take.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Those that it has, within its capacity.
    Own,
    /// Those that any word has.
    Known,
    Any,
}

#[derive(Default)]
pub struct Drawer {
    forest: Forest,
    cells: Vec<Cell>,
    items: Vec<(TypeId, f64)>,
    /// Scratch tables by type: the argument's weights, and the places of the results in `items`.
    weights: Vec<f64>,
    places: Vec<usize>,
    menu: Vec<(TypeId, f64)>,
    menu_age: usize,
    pending: Vec<(SpanId, TypeId)>,
    pub steps: u64,
}

impl Drawer {
    /// Gives a lifted sample a new derivation, if it has any, and places it.
    pub fn draw(&mut self, state: &mut State, sample: usize, reach: Reach, rng: &mut Random) -> bool {
        if reach == Reach::Own
            && state.uses(sample).any(|at| state.word(at).entries.is_empty() && state.word(at).assigned.is_empty())
        {
            return false;
        }
        if reach != Reach::Own {
            self.refresh_menu(state);
        }
        let phrase = state.phrase(sample);
        self.forest.load(phrase);
        self.fill(state, sample, reach, phrase.is_full());
        let root = self.forest.root();
        let ty = match phrase.is_sentence() {
            true => Some(state.goal).filter(|&goal| self.weight(state, root, goal) > 0.0),
            false => self.draw_type(state, root, rng),
        };
        let is_drawn = ty.is_some_and(|ty| self.descend(state, sample, ty, rng));
        if is_drawn {
            state.place(sample);
        }
        is_drawn
    }

    pub fn forget_menu(&mut self) {
        self.menu_age = usize::MAX / 2;
    }

    fn refresh_menu(&mut self, state: &State) {
        self.menu_age += 1;
        if state.holders.len() > MENU && self.menu_age < state.holders.len() / 8 {
            return;
        }
        self.menu_age = 0;
        self.menu.clear();
        self.menu.extend(state.holders.iter().map(|(&ty, &words)| (ty, f64::from(words))));
        keep_heaviest(&mut self.menu, 0, MENU);
        self.steps += state.holders.len() as u64 / 8;
    }

    fn fill(&mut self, state: &State, sample: usize, reach: Reach, is_full: bool) {
        self.cells.clear();
        self.items.clear();
        self.weights.resize(state.ground.types().len().max(self.weights.len()), 0.0);
        self.places.resize(self.weights.len(), 0);
        let (mut uses, mut work) = (state.uses(sample), 0);
        for span in 0..self.forest.spans().len() {
            let start = self.items.len();
            let kind = self.forest.spans()[span];
            let mut rest = match kind {
                Span::Word(_) => self.list_word(state, uses.next().expect("a use a word"), reach),
                Span::Compound => self.list_compound(state, span, &mut work),
                Span::Annotated { inner, annotation } => match state.annotations.get(&annotation) {
                    Some(&ty) => {
                        self.items.push((ty, self.weight(state, inner, ty)));
                        0.0
                    }
                    None => {
                        self.items.extend_from_within(self.cells[inner].listed.clone());
                        self.cells[inner].rest
                    }
                },
            };
            let is_word = matches!(kind, Span::Word(_));
            if !is_full && !is_word {
                keep_heaviest(&mut self.items, start, BEAM);
            }
            // Spans of a string compete, so they must keep one scale.
            let total = rest + self.items[start..].iter().map(|&(_, weight)| weight).sum::<f64>();
            let scale = if (is_full || is_word) && total > 0.0 { total.recip() } else { 1.0 };
            rest *= scale;
            let mut mass = rest * state.ground.overlap;
            for (ty, weight) in &mut self.items[start..] {
                *weight *= scale;
                mass += *weight * state.ground.prior(*ty);
            }
            self.cells.push(Cell { listed: start..self.items.len(), rest, mass });
        }
        self.steps += (4 * self.cells.len() + (self.items.len() + work) / 6) as u64;
    }

    fn list_word(&mut self, state: &State, at: usize, reach: Reach) -> f64 {
        let word = state.word(at);
        self.items.extend(word.assigned.iter().map(|&(ty, _)| (ty, word.samples.len() as f64)));
        let shown = if reach == Reach::Own { word.capacity } else { usize::MAX };
        let weigh = |(rank, &(ty, count)): (usize, &(TypeId, u32))| {
            (ty, f64::from(count) * if rank < word.capacity { 1.0 } else { word.tolerance })
        };
        self.items.extend(word.entries.iter().enumerate().take(shown.min(MENU)).map(weigh));
        if reach == Reach::Own || word.capacity == 0 {
            return 0.0;
        }
        let tolerance = if word.entries.len() < word.capacity { 1.0 } else { word.tolerance };
        let share = tolerance * NOVELTY / (state.entry_count as f64 + INVENTION);
        self.items.extend(self.menu.iter().map(|&(ty, words)| (ty, share * words)));
        if reach == Reach::Known { 0.0 } else { share * INVENTION }
    }

    fn list_compound(&mut self, state: &State, span: SpanId, work: &mut usize) -> f64 {
        let Self { forest, cells, items, weights, places, .. } = self;
        let (start, mut rest) = (items.len(), 0.0);
        for (slash, functor, argument) in forest.splits(span).flat_map(|split| split.applications()) {
            let (functor, argument) = (&cells[functor], &cells[argument]);
            rest += functor.rest * SLASH * argument.mass;
            *work += 1;
            if functor.listed.is_empty() || (argument.listed.is_empty() && argument.rest == 0.0) {
                continue;
            }
            *work += 4 + functor.listed.len() + argument.listed.len();
            for &(ty, weight) in &items[argument.listed.clone()] {
                weights[ty.index()] += weight;
            }
            for at in functor.listed.clone() {
                let Some((result, wanted)) = state.ground.types().parts(items[at].0, slash) else { continue };
                let weight = items[at].1 * (weights[wanted.index()] + argument.rest * state.ground.prior(wanted));
                let place = &mut places[result.index()];
                if *place >= start && items.get(*place).is_some_and(|&(ty, _)| ty == result) {
                    items[*place].1 += weight;
                } else if weight > 0.0 {
                    *place = items.len();
                    items.push((result, weight));
                }
            }
            for &(ty, _) in &items[argument.listed.clone()] {
                weights[ty.index()] = 0.0;
            }
        }
        rest
    }

    fn listed(&self, span: SpanId) -> &[(TypeId, f64)] {
        &self.items[self.cells[span].listed.clone()]
    }

    fn weight(&self, state: &State, span: SpanId, ty: TypeId) -> f64 {
        let listed = self.listed(span).iter().filter(|&&(other, _)| other == ty).map(|&(_, weight)| weight);
        listed.sum::<f64>() + self.cells[span].rest * state.ground.prior(ty)
    }

    /// A type for a span of which nothing above it asks more than the prior does.
    fn draw_type(&self, state: &mut State, span: SpanId, rng: &mut Random) -> Option<TypeId> {
        let mut pick = Pick::default();
        for &(ty, weight) in self.listed(span) {
            pick.offer(Some(ty), weight * state.ground.prior(ty).max(f64::MIN_POSITIVE.sqrt()), rng)
        }
        pick.offer(None, self.cells[span].rest * state.ground.overlap, rng);
        pick.chosen.map(|listed| listed.unwrap_or_else(|| state.ground.draw(rng)))
    }

    /// Draws from the root down, writing the joints and uses from the last to the first.
    fn descend(&mut self, state: &mut State, sample: usize, ty: TypeId, rng: &mut Random) -> bool {
        let (mut joints, mut uses) = (state.joint_range(sample), state.uses(sample));
        let mut is_annotated = false;
        self.pending.clear();
        self.pending.push((self.forest.root(), ty));
        while let Some((span, ty)) = self.pending.pop() {
            let slash = match self.forest.spans()[span] {
                Span::Annotated { inner, annotation } => {
                    is_annotated |= state.annotations.contains_key(&annotation);
                    self.pending.push((inner, ty));
                    continue;
                }
                Span::Word(_) => {
                    state.use_types[uses.next_back().expect("a use a word")] = ty;
                    None
                }
                Span::Compound => {
                    let Some((slash, functor, argument)) = self.draw_split(state, span, ty, rng) else { return false };
                    self.pending.extend(<[_; 2]>::from(slash.orient(functor, argument)));
                    Some(slash)
                }
            };
            state.joints[joints.next_back().expect("a joint a node")] =
                Joint { slash, is_annotated: std::mem::take(&mut is_annotated) };
        }
        true
    }

    /// The slash, and the functor's and the argument's spans with their types.
    #[expect(clippy::type_complexity)]
    fn draw_split(
        &self,
        state: &mut State,
        span: SpanId,
        ty: TypeId,
        rng: &mut Random,
    ) -> Option<(Slash, (SpanId, TypeId), (SpanId, TypeId))> {
        let mut pick = Pick::default();
        for way @ (slash, functor, argument) in self.forest.splits(span).flat_map(|split| split.applications()) {
            for &(listed, weight) in self.listed(functor) {
                if let Some((result, wanted)) = state.ground.types().parts(listed, slash)
                    && result == ty
                {
                    pick.offer((way, Some((listed, wanted))), weight * self.weight(state, argument, wanted), rng);
                }
            }
            pick.offer(
                (way, None),
                self.cells[functor].rest * SLASH * state.ground.prior(ty) * self.cells[argument].mass,
                rng,
            );
        }
        let ((slash, functor, argument), listed) = pick.chosen?;
        let (functor_type, wanted) = match listed {
            Some(listed) => listed,
            None => {
                let wanted = self.draw_type(state, argument, rng)?;
                (state.ground.functor(slash, ty, wanted), wanted)
            }
        };
        Some((slash, (functor, functor_type), (argument, wanted)))
    }
}

/// Cuts the items from `start` on down to the `most` heaviest, in an order that no library's choice of algorithm affects.
fn keep_heaviest(items: &mut Vec<(TypeId, f64)>, start: usize, most: usize) {
    if items.len() > start + most {
        // Weights are not negative, so their bits order them.
        let key = |&(ty, weight): &(TypeId, f64)| (std::cmp::Reverse(weight.to_bits()), ty);
        items[start..].select_nth_unstable_by_key(most, key);
        items.truncate(start + most);
        items[start..].sort_unstable_by_key(key);
    }
}

/// Chooses among candidates in proportion to their weights, in one pass.
struct Pick<T> {
    chosen: Option<T>,
    total: f64,
}

impl<T> Default for Pick<T> {
    fn default() -> Self {
        Self { chosen: None, total: 0.0 }
    }
}

impl<T> Pick<T> {
    fn offer(&mut self, candidate: T, weight: f64, rng: &mut Random) {
        if weight > 0.0 {
            self.total += weight;
            if self.chosen.is_none() || rng.fraction() * self.total < weight {
                self.chosen = Some(candidate);
            }
        }
    }
}
