//! `abgram import`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::input::{self, one_of};
use super::output::Output;
use super::{Status, progress, report};
use crate::api::choices::{ANNOTATIONS, IMPORT_FORMATS, WORDS};
use crate::{Annotate, Condition, Conversion, ImportFormat, ImportOptions, ImportedFile, Note, Selection, Words};

/// The id of `--max-length`, for a command that has one of its own.
pub const IMPORTED_LENGTH: &str = "imported_length";

/// Convert treebanks, derivations, lexicons or plain text to one .abg file
#[derive(Args, Debug)]
#[command(
    after_help = "Whatever is left out is counted and located, here and in comments of the output. The exit status \
    is 1 if some of the input could not be read, or if nothing was imported; then nothing is written.\n\n\
    Examples:\n  abgram import treebank.conllu -o corpus.abg\n  \
    abgram import --lowercase --no-punctuation --max-length 15 trees/*.mrg\n  \
    abgram import --where speaker_role=Mother --order-by speaker_age childes.conllu.gz\n  \
    abgram import --lexicon derivations.auto\n  abgram import --from text - < sentences"
)]
pub struct Import {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    conversion: ConversionFlags,
    /// For auto: write the gold lexicon, with the sentences as its checks
    #[arg(long, conflicts_with = "annotate")]
    lexicon: bool,
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Import options")]
pub struct ConversionFlags {
    /// The format of the files, in place of the one that their extension suggests
    #[arg(long, value_name = "FORMAT", value_parser = one_of(IMPORT_FORMATS))]
    from: Option<ImportFormat>,
    /// What to take as words; where the input has no lemma or tag, the form
    #[arg(long, value_parser = one_of(WORDS), default_value = "form")]
    words: Words,
    /// Put words in lower case
    #[arg(long)]
    lowercase: bool,
    /// Leave punctuation out
    #[arg(long)]
    no_punctuation: bool,
    /// Leave out sentences of more words than this
    #[arg(id = IMPORTED_LENGTH, long = "max-length", value_name = "WORDS")]
    max_length: Option<usize>,
    /// Which phrases to give a category [default: all; for auto, whose gold categories these are, none]
    #[arg(long, value_name = "WHICH", value_parser = one_of(ANNOTATIONS))]
    annotate: Option<Annotate>,
    /// For conllu: take only sentences with the comment `# KEY = VALUE`; `!=`, `<`, `<=`, `>` and `>=` work too
    #[arg(long = "where", value_name = "KEY=VALUE")]
    conditions: Vec<Condition>,
    /// For conllu: sort the sentences by the value of this comment
    #[arg(long, value_name = "KEY")]
    order_by: Option<String>,
}

impl ConversionFlags {
    pub fn without_format(&self) -> Self {
        Self { from: None, ..self.clone() }
    }

    pub fn get(&self) -> Conversion {
        let Self { from, words, lowercase, no_punctuation, max_length, annotate, conditions, order_by } = self.clone();
        Conversion {
            from,
            options: ImportOptions { words, lowercase, no_punctuation, max_length, annotate, lexicon: false },
            selection: Selection { conditions, order_by },
        }
    }
}

impl Import {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        self.output.refuse_inputs(&self.files)?;
        let mut conversion = self.conversion.get();
        conversion.options.lexicon = self.lexicon;
        let inputs: Vec<_> = self.files.iter().map(|path| input::at(path)).collect();
        let import = progress::count("importing", inputs.len() as u64, "files", |monitor| {
            crate::import(&inputs, &conversion, monitor)
        })?;
        let status = report::notes(import.files.iter().flat_map(losses).chain(&import.notes));
        if import.files.iter().all(|file| file.count == 0) {
            report::note("nothing was imported, so nothing is written, and any output file is kept as it was");
            return Ok(Status::Faulty);
        }
        self.output.write(&import.text, &self.files, out)?;
        Ok(status)
    }
}

fn losses(file: &ImportedFile) -> impl Iterator<Item = &Note> {
    file.notes.iter().chain(&file.totals)
}
