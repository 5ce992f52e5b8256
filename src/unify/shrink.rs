//! From many equations that bring something about to a few.

use super::equations::Equations;

/// A subset of `lines` that suffices, none of it spare. All of them together must suffice.
///
/// Lines suffice if `add` fails on one or `holds` is then true. Halving with undo adds each line
/// only a logarithmic number of times.
pub fn shrink<S: AsMut<Equations>, L: Copy>(
    state: &mut S,
    lines: &[L],
    add: &impl Fn(&mut S, L) -> bool,
    holds: &impl Fn(&mut S) -> bool,
) -> Vec<L> {
    if lines.len() <= 1 {
        return lines.to_vec();
    }
    let mut needed_beside = |given: &[L], candidates: &[L]| {
        let mark = state.as_mut().mark();
        let suffices = !given.iter().all(|&line| add(state, line)) || (!given.is_empty() && holds(state));
        let needed = if suffices { Vec::new() } else { shrink(state, candidates, add, holds) };
        state.as_mut().undo(mark);
        needed
    };
    let (near, far) = lines.split_at(lines.len() / 2);
    let needed_far = needed_beside(near, far);
    let mut needed = needed_beside(&needed_far, near);
    needed.extend(needed_far);
    needed
}
