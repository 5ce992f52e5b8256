//! All work on several threads. Without the feature `parallel` it is done on one, with the same results.

/// Fewer items than this are not worth handing to another thread.
const LEAST_SHARE: usize = 64;

/// What `work` makes of each item, in order. Each share of the items gets scratch state of its own from `start`.
pub fn map_with<I: Sync, S, T: Send>(
    items: &[I],
    start: impl Fn() -> S + Sync + Send,
    work: impl Fn(&mut S, &I) -> T + Sync + Send,
) -> Vec<T> {
    map_in_shares(items, LEAST_SHARE, start, work)
}

/// The same where a share is worth another thread, and new state, only from this many items on.
#[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
pub fn map_in_shares<I: Sync, S, T: Send>(
    items: &[I],
    least_share: usize,
    start: impl Fn() -> S + Sync + Send,
    work: impl Fn(&mut S, &I) -> T + Sync + Send,
) -> Vec<T> {
    #[cfg(feature = "parallel")]
    if items.len() > least_share {
        use rayon::prelude::*;

        let share = items.len().div_ceil(4 * rayon::current_num_threads()).max(least_share);
        return items.par_iter().with_min_len(share).map_init(start, work).collect();
    }
    let mut state = start();
    items.iter().map(|item| work(&mut state, item)).collect()
}

pub fn map<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Sync + Send) -> Vec<T> {
    map_with(items, || (), |(), item| work(item))
}

/// Prepares the items on all threads, and finishes them in order, each on the thread that prepared it.
/// A thread keeps its state `S` from one item to the next.
#[cfg(feature = "parallel")]
pub fn relay<S: Default, I: Send, T>(
    items: impl Iterator<Item = I> + Send,
    prepare: impl Fn(&mut S, I) -> T + Sync,
    finish: impl FnMut(T) + Send,
) {
    use std::sync::mpsc;

    use rayon::prelude::*;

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

#[cfg(not(feature = "parallel"))]
pub fn relay<S: Default, I, T>(
    items: impl Iterator<Item = I>,
    prepare: impl Fn(&mut S, I) -> T,
    mut finish: impl FnMut(T),
) {
    let mut state = S::default();
    for item in items {
        finish(prepare(&mut state, item));
    }
}

/// The results of two long jobs.
pub fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    #[cfg(feature = "parallel")]
    return rayon::join(first, second);
    #[cfg(not(feature = "parallel"))]
    (first(), second())
}

/// The results of a few long jobs, by their number.
pub fn jobs<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    #[cfg(feature = "parallel")]
    use rayon::prelude::*;

    #[cfg(feature = "parallel")]
    return (0..count).into_par_iter().map(work).collect();
    #[cfg(not(feature = "parallel"))]
    (0..count).map(work).collect()
}

/// Runs long work with threads of its own, so that other work never queues behind it.
pub fn apart<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "parallel")]
    if let Ok(pool) = rayon::ThreadPoolBuilder::new().build() {
        return pool.install(work);
    }
    work()
}
