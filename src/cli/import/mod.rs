//! `abgram import`

mod options;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, ensure};
use clap::Args;

pub use self::options::Conversion;
use super::output::Output;
use super::{Status, input, progress, report};
use crate::formats::import::{Format, Importer, Loss, Options, Report};

/// Convert treebanks, derivations, lexicons or plain text to one .abg file
#[derive(Args, Debug)]
#[command(
    after_help = "Whatever is left out is counted and located, here and in comments of the output. The exit status \
    is 1 if some of the input could not be read, or if nothing was imported; then nothing is written.\n\n\
    Examples:\n  abgram import treebank.conllu -o corpus.abg\n  \
    abgram import --lowercase --no-punctuation --max-length 15 trees/*.mrg\n  \
    abgram import --lexicon derivations.auto\n  abgram import --from text - < sentences"
)]
pub struct Import {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    conversion: Conversion,
    /// For auto: write the gold lexicon, with the sentences as its checks
    #[arg(long, conflicts_with = "annotate")]
    lexicon: bool,
}

impl Import {
    pub fn run(self, out: &mut impl Write) -> Result<Status> {
        self.output.refuse_inputs(&self.files)?;
        let formats = self.files.iter().map(|path| self.format(path)).collect::<Result<Vec<Format>>>()?;
        let mut importer = Importer::new(Options { lexicon: self.lexicon, ..self.conversion.options });
        let done = AtomicU64::new(0);
        let add = |(path, format): (&PathBuf, Format)| {
            let report = importer.add(format, &input::text(path)?);
            done.fetch_add(1, Ordering::Relaxed);
            Ok(report)
        };
        let (style, count) = ("{msg} {bar:30} {pos} of {len} files, {elapsed}", self.files.len() as u64);
        let reports = progress::show(
            "importing",
            style,
            count,
            || done.load(Ordering::Relaxed),
            || self.files.iter().zip(formats).map(add).collect::<Result<Vec<Report>>>(),
        )?;
        let status = self.files.iter().zip(&reports).map(|(path, report)| show_notes(path, report)).max();
        if reports.iter().all(|report| report.count == 0) {
            report::note(format_args!(
                "nothing was imported, so nothing is written, and any output file is kept as it was"
            ));
            return Ok(Status::Faulty);
        }
        self.output.write(&importer.finish(), &self.files, out)?;
        Ok(status.unwrap_or(Status::Clean))
    }

    fn format(&self, path: &Path) -> Result<Format> {
        let name = input::shown(path).display();
        let format = self.conversion.format(path).with_context(|| {
            format!("cannot tell the format of {name} from its name; add `--from` with conllu, auto, ptb, nltk, text or terms")
        })?;
        ensure!(!self.lexicon || format == Format::Auto, "`--lexicon` needs derivations in AUTO, which {name} is not");
        Ok(format)
    }
}

/// Says on standard error what an import has lost, if anything.
pub fn show_notes(path: &Path, imported: &Report) -> Status {
    let (file, mut counts) = (input::shown(path).display(), Vec::new());
    for (loss, level, shown, fate) in [
        (Loss::Damaged, "warning", 20, "left out as unreadable"),
        (Loss::Filtered, "note", 3, "left out by the options"),
        (Loss::Rival, "note", 3, "left out as further parses"),
        (Loss::Simplified, "note", 20, "simplified"),
        (Loss::CrossingArcs, "note", 3, "with crossing arcs"),
        (Loss::SeveralRoots, "note", 3, "with several roots"),
        (Loss::Unknown, "note", 20, "unknown among the tags and relations"),
    ] {
        let notes = || imported.notes.iter().filter(|note| note.loss == loss);
        notes().take(shown).for_each(|note| report::note(format_args!("{file}:{}: {level}: {note}", note.line)));
        match notes().count() {
            0 => {}
            count if count <= shown => counts.push(format!("{count} {fate}")),
            count => counts.push(format!("{count} {fate} (comments in the imported text locate them all)")),
        }
    }
    if !counts.is_empty() {
        report::note(format_args!("{file}: {} imported, {}", imported.count, counts.join(", ")));
    }
    if imported.notes.iter().any(|note| note.loss == Loss::Damaged) { Status::Faulty } else { Status::Clean }
}
