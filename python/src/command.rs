//! The `abgram` command of the wheel.

use std::ffi::OsString;
use std::{panic, process};

use pyo3::prelude::*;

/// What a Rust program exits with after a panic. Python's 1 would mean that the input is at fault.
const PANIC_STATUS: u8 = 101;

/// Runs the command line of `sys.argv`, and ends the process.
#[pyfunction]
pub fn main(py: Python) -> PyResult<()> {
    let mut arguments: Vec<OsString> = py.import("sys")?.getattr("argv")?.extract()?;
    arguments[0] = "abgram".into();

    // Python's handler only leaves a note for the interpreter, which never runs again.
    let signal = py.import("signal")?;
    let interrupt = signal.getattr("SIGINT")?;
    if signal.call_method1("getsignal", (&interrupt,))?.is(signal.getattr("default_int_handler")?) {
        signal.call_method1("signal", (interrupt, signal.getattr("SIG_DFL")?))?;
    }
    let status = py.detach(|| panic::catch_unwind(|| abgram::cli::run(arguments)).unwrap_or(PANIC_STATUS));
    process::exit(status.into())
}
