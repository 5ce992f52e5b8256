//! What the papers do with a finished grammar: measure it, compare it with another, and list its sentences.

mod expansion;
mod fingerprint;
mod generate;
mod groups;
mod inclusion;
mod lengths;
mod measures;
mod productions;
mod rewrite;
mod schemata;
mod strings;
mod usage;
mod variants;
mod witnesses;

pub use expansion::{Instances, MOST_INSTANCES, feature_instances, with_head};
pub use fingerprint::Fingerprint;
pub use generate::{Generation, Sentences};
pub use inclusion::Difference;
pub use lengths::LONGEST_SENTENCE;
pub use productions::Productions;
pub use schemata::Outside;
pub use strings::{StringLanguage, StringSets};
pub use usage::{Extent, Gap, Production, Usage};
pub use witnesses::{LONGEST_WITNESS, TooLarge};
