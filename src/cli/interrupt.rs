//! Ctrl-C waits until a file is written, so that it leaves neither half a file nor a temporary one.

use std::io;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

static IS_IDLE: AtomicBool = AtomicBool::new(true);
/// The signal that came during the work, or 0.
static PENDING: AtomicUsize = AtomicUsize::new(0);

/// Does `work`, and only then obeys a signal to end that came meanwhile.
pub fn deferred(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    static LISTENING: Once = Once::new();
    let mut listening = Ok(());
    LISTENING.call_once(|| listening = listen());
    listening?;
    IS_IDLE.store(false, Ordering::SeqCst);
    let result = work();
    IS_IDLE.store(true, Ordering::SeqCst);
    match PENDING.load(Ordering::SeqCst) {
        0 => result,
        signal => low_level::emulate_default_handler(signal as i32),
    }
}

fn listen() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_usize(signal, &PENDING, signal as usize)?;
        flag::register_conditional_default(signal, &IS_IDLE)?;
    }
    Ok(())
}
