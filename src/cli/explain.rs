//! `abgram explain`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::input::{self, Learning};
use super::{Status, report};
use crate::grammar::print;
use crate::ide::{Project, Severity};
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
    learning: Learning,
}

impl Explain {
    pub fn run(self, out: &mut impl Write) -> Result<Status> {
        let mut project = self.learning.learn(std::slice::from_ref(&self.file))?;
        let (file, name) = (project.main_file(), input::shown(&self.file).display());
        if self.subject.bytes().all(|byte| byte.is_ascii_digit())
            && let Ok(line) = self.subject.parse::<usize>()
        {
            let text = project.text(file);
            if line == 0 || text.get_line(line - 1).is_none_or(|line| line.len_bytes() == 0) {
                bail!("{name} has no line {line}; a word of digits is given in double quotes");
            }
            project.review();
            return explain_line(&project, line, out);
        }
        let Some(blocks) = project.explain(&self.subject, file) else {
            let vocabulary = project.corpus().vocabulary();
            let near =
                syntax::closest(&self.subject, project.grammar().words().map(|word| vocabulary.spelling(word).0));
            let advice = near.map_or(String::new(), |near| format!("; did you mean `{}`?", print::word_text(near)));
            report::note(format_args!("no sample or assignment of {name} holds the word `{}`{advice}", self.subject));
            return Ok(Status::Faulty);
        };
        writeln!(out, "{}", project.plain_text(&blocks, file))?;
        out.flush()?;
        let faults = project.diagnostics().iter().filter(|diagnostic| diagnostic.code.severity().is_fault()).count();
        if faults > 0 {
            report::note(format_args!("\n{name} has errors or warnings, which `abgram check` lists: {faults} in all"));
        }
        Ok(if faults > 0 { Status::Faulty } else { Status::Clean })
    }
}

fn explain_line(project: &Project, line: usize, out: &mut impl Write) -> Result<Status> {
    let file = project.main_file();
    let offset = project.text(file).line_to_byte(line - 1);
    let Some(range) = project.statement_range(file, offset) else {
        writeln!(out, "Line {line} holds no statement.")?;
        return Ok(Status::Clean);
    };
    let mut diagnostics = project.diagnostics();
    diagnostics.retain(|own| own.place.file == file && (range.start..=range.end).contains(&own.place.range.start));
    let shown = diagnostics.iter().map(|diagnostic| report::excerpt(project, diagnostic, &report::renderer()));
    let mut parts: Vec<String> = shown.collect();
    if parts.is_empty() {
        parts.push(project.text(file).byte_slice(range.clone()).to_string());
    }
    // An error or a warning has said all that there is to say.
    if diagnostics.iter().all(|diagnostic| diagnostic.code.severity() > Severity::Warning) {
        parts.extend(
            Some(project.plain_text(&project.explain_line(file, offset), file)).filter(|text| !text.is_empty()),
        );
    }
    let fixes = project.propose(range.start..range.start, true, false).try_out(&Monitor::default());
    if !fixes.is_empty() {
        parts.push(
            fixes.iter().fold("Each of these would mend it:".into(), |list: String, fix| list + "\n- " + &fix.title),
        );
    }
    writeln!(out, "{}", parts.join("\n\n"))?;
    Ok(report::status(&diagnostics))
}
