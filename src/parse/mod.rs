//! Parsing: whether a grammar generates a phrase, in how many ways, in which, and if in none then why.
//!
//! A [`Forest`] lists the constituents that a phrase can have, and a [`Chart`] gives each its types.
//! What else the chart works out depends on its [`Semiring`].

mod chart;
mod derivation;
mod fillers;
mod forest;
mod listing;
mod rejection;
mod semiring;

pub use chart::{Chart, Senses};
pub use derivation::{Derivation, Origin, Step};
pub use forest::{Forest, Span, SpanId, Split};
pub use rejection::{Piece, Rejection};
pub use semiring::{Best, Combination, Counting, Recognition, Rule, Semiring, Total, Weights};
