//! The diagnostics that the client has been given.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;
use tower_lsp_server::ls_types::{self as lsp, Uri};

use super::files::path_of;

/// The project's own document comes first.
pub type ByFile = IndexMap<Uri, Arc<Vec<lsp::Diagnostic>>>;

/// What each project has to say of each of its files.
#[derive(Debug, Default)]
pub struct Ledger {
    pub projects: BTreeMap<PathBuf, ByFile>,
    /// The projects that have more to say than that.
    pub capped: BTreeSet<PathBuf>,
    /// Whether the client has been asked to report changes on disk.
    pub is_watching: bool,
    /// The used files that have had diagnostics. A client that pulls them keeps them until it is given none.
    pub faulted: BTreeMap<PathBuf, Uri>,
}

impl Ledger {
    /// All that the projects say of one file, under any spelling of its URI.
    pub fn of(&self, uri: &Uri) -> Arc<Vec<lsp::Diagnostic>> {
        let path = path_of(uri);
        let files = self.projects.values().flatten();
        let mut lists = files.filter(|(other, _)| path_of(other) == path).map(|(_, list)| list);
        let mut all = lists.next().cloned().unwrap_or_default();
        // Projects that share a file mostly say the same of it.
        for list in lists {
            let seen: rustc_hash::FxHashSet<_> = all.iter().map(|old| (old.range, old.message.clone())).collect();
            Arc::make_mut(&mut all)
                .extend(list.iter().filter(|new| !seen.contains(&(new.range, new.message.clone()))).cloned());
        }
        all
    }
}
