//! Indexes and searches of a snapshot that several features share.

pub mod census;
pub mod likeness;
pub mod slips;
pub mod spelling;
pub mod symbols;
pub mod usage;
pub mod uses;
