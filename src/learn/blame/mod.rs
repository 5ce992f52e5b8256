//! Which samples are left out when not all fit, and which kept lines each one cites.
//!
//! 1. Samples are ranked by how well they are attested (`rank`).
//! 2. Each in turn is kept, unless it conflicts with those kept so far.
//! 3. Each left-out sample cites a few kept lines that rule it out (`causes`), and says how (`conflict`).
//! 4. A kept line that several cite may be the real mistake, so it is tried as the one to leave out (`culprits`).

mod assignments;
mod causes;
mod conflict;
mod culprits;
mod distant;
mod features;
mod rank;

pub use causes::Causes;
pub use conflict::{Conflict, Mismatch};
pub use culprits::{Retrial, Retried, promising, reconsider};
pub use distant::{Misfit, Misfits};
pub use features::Side;
pub use rank::{Rank, Ranks};
