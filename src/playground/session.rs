//! One text, and the requests that change it or ask about it.

use serde::{Deserialize, Serialize};

use super::answers::Page;
use super::files::{self, Product};
use super::positions::{Change, Span};
use crate::ide::{self, Host, NoFiles, Overrides, Source};
use crate::{Grammar, Monitor};

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Request {
    Open {
        name: String,
        text: String,
    },
    /// Each change is to the text that those before it have left.
    Edit {
        changes: Vec<Change>,
    },
    /// Runs the search, if the text needs one.
    Learn,
    /// Does all the slow work that follows learning.
    Review,
    /// Does now what the next edit would otherwise wait for.
    Prepare,
    /// The status and the diagnostics, with the colours and hints of the part that is in sight.
    Report {
        visible: Span,
    },
    Marks {
        visible: Span,
    },
    Hover {
        at: usize,
    },
    Complete {
        at: usize,
    },
    Actions {
        span: Span,
        refactorings: bool,
    },
    Renamed {
        at: usize,
    },
    Rename {
        at: usize,
        name: String,
    },
    Format,
    Lexicon {
        selection: ide::Selection,
    },
    Derivation {
        at: usize,
        reading: usize,
    },
    Write {
        product: Product,
    },
}

#[derive(Debug)]
pub struct Session(Grammar);

impl Default for Session {
    fn default() -> Self {
        Self::open("", "")
    }
}

pub(super) fn json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("answers have only strings as keys")
}

impl Session {
    fn open(name: &str, text: &str) -> Self {
        Self(Grammar::of_host(Host::read(&[Source::named(name, text)], &NoFiles, Overrides::default())))
    }

    /// The answer to a [`Request`], both in JSON, or why there is none in words for the user.
    /// What is answered once the monitor is cancelled is incomplete.
    pub fn ask(&mut self, request: &str, monitor: &Monitor) -> Result<String, String> {
        match serde_json::from_str(request).map_err(|error| error.to_string())? {
            Request::Open { name, text } => *self = Self::open(&name, &text),
            Request::Edit { changes } => self.edit(&changes),
            Request::Learn => self.learn(monitor),
            Request::Review => {
                while !monitor.is_cancelled() && ide::needs_review(self.0.host().snapshot()) {
                    ide::review(self.0.host().snapshot(), monitor);
                }
            }
            Request::Prepare => self.caught_up().host_mut().prepare_for_edits(),
            Request::Report { visible } => return Ok(json(&self.page().report(visible))),
            Request::Marks { visible } => return Ok(json(&self.page().marks(visible))),
            Request::Hover { at } => return Ok(json(&self.page().hover(at))),
            Request::Complete { at } => return Ok(json(&self.page().completions(at))),
            Request::Actions { span, refactorings } => {
                return Ok(json(&self.page().actions(span, refactorings, monitor)));
            }
            Request::Renamed { at } => return Ok(json(&self.page().renamed(at))),
            Request::Rename { at, name } => return Ok(json(&self.page().rename(at, &name)?)),
            Request::Format => return Ok(json(&self.page().format())),
            Request::Lexicon { selection } => return Ok(json(&self.page().lexicon(&selection))),
            Request::Derivation { at, reading } => return Ok(json(&self.page().derivation(at, reading))),
            Request::Write { product } => {
                return Ok(json(&files::write(self.caught_up(), product).map_err(files::reason)?));
            }
        }
        Ok(json(&()))
    }

    fn edit(&mut self, changes: &[Change]) {
        let host = self.0.host_mut();
        let file = host.snapshot().main_file();
        let mut text = host.snapshot().text(file).clone();
        for change in changes {
            change.apply(&mut text);
        }
        host.set_text(file, text, &NoFiles);
    }

    fn learn(&mut self, monitor: &Monitor) {
        let host = self.0.host_mut();
        if let Some(search) = host.begin_learning() {
            let outcome = search.run(monitor);
            if !monitor.is_cancelled() {
                host.finish_learning(outcome);
            }
        }
    }

    /// Learns from the edits as far as that takes no search.
    fn caught_up(&mut self) -> &mut Grammar {
        if self.0.host().snapshot().needs_learning() {
            self.0.host_mut().begin_learning();
        }
        &mut self.0
    }

    fn page(&mut self) -> Page<'_> {
        Page::new(self.caught_up().host().snapshot())
    }
}
