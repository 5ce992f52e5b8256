//! The language, and learning from full structures, held to their manual and to independent oracles.

#[path = "../common/mod.rs"]
mod common;

mod examples;

use abgram::grammar::print;
use abgram::ide::Project;

/// The grammar as `abgram learn` prints it.
fn printed(project: &Project) -> String {
    print::grammar(project.grammar(), project.notation(project.main_file()))
}

fn learned(text: &str) -> String {
    printed(&Project::from_text(text))
}
