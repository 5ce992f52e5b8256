//! The module `_abgram.native`. It calls the library off Python's thread, and gives each result as a tuple whose
//! fields are those of its class in `abgram/_results.py`.

mod command;
mod corpus;
mod errors;
mod forms;
mod grammar;
mod rows;
mod threads;

// The same as the command's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod native {
    #[pymodule_export]
    use crate::command::main;
    #[pymodule_export]
    use crate::corpus::{Options, convert, evaluate, learn, spell};
    #[pymodule_export]
    use crate::forms::Forms;
    #[pymodule_export]
    use crate::grammar::Grammar;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
