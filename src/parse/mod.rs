//! Parsing: whether a grammar generates a phrase, in how many ways, in which, and if in none then why.
//!
//! A [`Forest`] lists the constituents that a phrase can have, and a [`Chart`] gives each its types.
//! What else the chart works out depends on its [`Semiring`]. Where only yes or no is wanted of a string,
//! [`Chart::recognize`] is many times as quick.

mod chart;
mod combiner;
mod derivation;
mod fillers;
mod forest;
mod found;
mod instances;
mod links;
mod listing;
mod meanings;
mod positions;
mod readings;
mod recognizer;
mod rejection;
mod rule;
mod semiring;
mod type_set;

pub use chart::{Chart, PARSING_STEPS, Senses};
pub use derivation::{Derivation, Origin, Raised, Step};
pub use forest::{Forest, Span, SpanId, Split};
pub use readings::{Readings, Sought};
pub use rejection::{Claim, Clash, Piece, Rejection, Source};
pub use rule::Rule;
pub use semiring::{Best, Combination, Counting, Recognition, Semiring, Weights};
