//! A file for each kind of diagnostic. `report` gathers them all.

pub mod accounts;
pub mod checks;
pub mod citations;
pub mod collapses;
pub mod conflicts;
pub mod far;
pub mod focus;
pub mod report;
pub mod searches;
pub mod typos;
pub mod unused;
pub mod unusual;
