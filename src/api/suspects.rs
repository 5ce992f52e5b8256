//! Which uses of words are most likely to be mistakes.

use super::diagnostics::located;
use super::{Diagnostic, Error, Grammar, Monitor};
use crate::ide;

impl Grammar {
    /// At most `count` notes with the code `unusual`, one to a sample, the likeliest mistake first.
    ///
    /// A dependency treebank is judged by its own heads and relations, and any other corpus by its types.
    pub fn suspects(&self, count: usize, monitor: &Monitor) -> Result<Vec<Diagnostic>, Error> {
        let suspects = ide::suspects(self.snapshot(), count, monitor).ok_or(Error::Cancelled)?;
        Ok(located(self.snapshot(), &suspects))
    }
}
