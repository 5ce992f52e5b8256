//! `abgram explain`

use std::io::Write;
use std::path::PathBuf;

use annotate_snippets::Renderer;
use anyhow::{Result, bail};
use clap::Args;
use itertools::Itertools;

use super::input::{self, Learning};
use super::output::Output;
use super::{Status, report};
use crate::formats::visible::visible;
use crate::grammar::print;
use crate::ide;
use crate::ide::{Severity, Snapshot};
use crate::learn::Monitor;
use crate::syntax;

/// Say why a word has its types, or how a line has fared and what would mend it
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  abgram explain corpus.abg walks\n  abgram explain corpus.abg 12\n  \
                        abgram explain corpus.abg '\"12\"'    the word 12")]
pub struct Explain {
    file: PathBuf,
    /// A word, or the number of a line
    #[arg(value_name = "WORD|LINE", allow_hyphen_values = true)]
    subject: String,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    learning: Learning,
}

impl Explain {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let project = self.learning.learn(std::slice::from_ref(&self.file))?;
        self.output.refuse_inputs(&project.inputs)?;
        let (file, name) = (project.main_file(), input::shown(&self.file).display());
        if self.subject.bytes().all(|byte| byte.is_ascii_digit())
            && let Ok(line) = self.subject.parse::<usize>()
        {
            let text = project.text(file);
            if line == 0 || text.get_line(line - 1).is_none_or(|line| line.len_bytes() == 0) {
                bail!("{name} has no line {line}; a word of digits is given in double quotes");
            }
            ide::review(&project);
            let (text, status) = explain_line(&project, line, &self.output.renderer());
            self.output.write(&(text + "\n"), &project.inputs, out)?;
            return Ok(status);
        }
        let Some(blocks) = ide::explain(&project, &self.subject, file) else {
            let vocabulary = project.corpus().vocabulary();
            let near =
                syntax::closest(&self.subject, project.grammar().words().map(|word| vocabulary.spelling(word).0));
            let advice = near.map_or(String::new(), |near| format!("; did you mean `{}`?", print::word_text(near)));
            report::note(format_args!("no sample or assignment of {name} holds the word `{}`{advice}", self.subject));
            return Ok(Status::Faulty);
        };
        self.output.write(
            &format!("{}\n", visible(&ide::plain_text(&project, &blocks, file))),
            &project.inputs,
            out,
        )?;
        Ok(report::in_brief(&project))
    }
}

fn explain_line(project: &Snapshot, line: usize, renderer: &Renderer) -> (String, Status) {
    let file = project.main_file();
    let offset = project.text(file).line_to_byte(line - 1);
    let Some(range) = project.statement_range(file, offset) else {
        return (format!("Line {line} holds no statement."), Status::Clean);
    };
    let mut diagnostics = ide::diagnostics(project);
    diagnostics.retain(|own| own.place.file == file && (range.start..=range.end).contains(&own.place.range.start));
    let mut parts = Vec::new();
    if diagnostics.is_empty() {
        parts.push(project.text(file).byte_slice(range.clone()).to_string());
    }
    // An error or a warning has said all that there is to say.
    if diagnostics.iter().all(|diagnostic| diagnostic.code.severity() > Severity::Warning) {
        parts.extend(
            Some(ide::plain_text(project, &ide::explain_line(project, file, offset), file))
                .filter(|text| !text.is_empty()),
        );
    }
    let fixes = ide::propose(project, range.start..range.start, true, false).try_out(&Monitor::default());
    if !fixes.is_empty() {
        parts.push(
            fixes.iter().fold("Each of these would mend it:".into(), |list: String, fix| list + "\n- " + &fix.title),
        );
    }
    let excerpts = diagnostics.iter().map(|diagnostic| report::excerpt(project, diagnostic, renderer));
    let text = excerpts.chain(parts.iter().map(|part| visible(part).into_owned())).join("\n\n");
    (text, report::status(&diagnostics))
}
