//! Work on all threads whose last step must be taken in order.

use std::sync::mpsc;

use rayon::iter::{ParallelBridge, ParallelIterator};

/// Prepares the items on all threads, and finishes them in order, each on the thread that prepared it.
/// A thread keeps its state `S` from one item to the next.
pub fn relay<S: Default, I: Send, T>(
    items: impl Iterator<Item = I> + Send,
    prepare: impl Fn(&mut S, I) -> T + Sync,
    finish: impl FnMut(T) + Send,
) {
    // `finish` itself is the baton. If a thread panics it is dropped, and the later ones stop waiting.
    let (start, mut baton) = mpsc::sync_channel(1);
    let _ = start.send(finish);
    let legs = items.map(move |item| {
        let (onward, next) = mpsc::sync_channel(1);
        (std::mem::replace(&mut baton, next), item, onward)
    });
    legs.par_bridge().for_each_init(S::default, |state, (baton, item, onward)| {
        let prepared = prepare(state, item);
        if let Ok(mut finish) = baton.recv() {
            finish(prepared);
            let _ = onward.send(finish);
        }
    });
}
