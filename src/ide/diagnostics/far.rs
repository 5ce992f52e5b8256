//! The note on a corpus that its class does not suit.

use super::searches::top_of_project;
use crate::ide::diagnostic::{Code, Finding};
use crate::ide::project::loading::directives;
use crate::ide::prose::code;
use crate::ide::snapshot::Snapshot;
use crate::learn::{Class, Why};
use crate::syntax::Directive;

/// With at least this many samples ruled out, and one in so many, slips are not the cause.
const LEAST_RULED_OUT: usize = 20;
const SAMPLES_PER_RULED_OUT: usize = 10;

/// It stands on the main file's `%learn`, or else at the top.
pub fn far_from_class(snapshot: &Snapshot) -> Option<Finding> {
    let (class @ Class::Valued(_), samples) = (snapshot.settings().class, snapshot.corpus.sample_count()) else {
        return None;
    };
    let left_out = &snapshot.outcome.left_out;
    let mut ruled_out = left_out.iter().filter(|left_out| !matches!(left_out.why, Why::Undecided));
    ruled_out.nth(LEAST_RULED_OUT.max(samples.div_ceil(SAMPLES_PER_RULED_OUT)) - 1)?;
    if !snapshot.is_learned() {
        return None;
    }
    let file = snapshot.main_file();
    let mut written = directives(file, &snapshot.files[file.0].document).into_iter();
    let learn = written.find(|written| matches!(written.directive, Directive::Learn(_)));
    let place = match learn {
        Some(learn) => snapshot.sound_statement(snapshot.line(file, learn.statement)).whole(),
        None => top_of_project(snapshot)?,
    };
    let message = format!(
        "this corpus is far from {class}: {} of its {samples} samples are left out. To give each word as many types as \
         it needs, write {}, or on the command line pass {}",
        left_out.len(),
        code("%learn optimal"),
        code("--class optimal"),
    );
    Some(Finding::new(Code::FarFromClass, place, message))
}
