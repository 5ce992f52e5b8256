//! What tests and benchmarks share. None of it calls the library, so it can judge the library.

// Each test file uses only a part.
#![allow(dead_code)]

pub mod checker;
pub mod command;
pub mod corpora;
pub mod model;
pub mod naive;
