//! Other programs' corpora and lexicons as `.abg` text.

use std::{fmt, slice};

use serde::Serialize;

use super::{Corpus, Error, ImportFormat, ImportOptions, Input, Monitor, Note, Options};
use crate::budget::Budget;
use crate::formats::import::{Importer, Loss, Report};

/// For each kind of loss: how many cases are located, and what became of them.
const LOSSES: [(Loss, usize, &str); 7] = [
    (Loss::Damaged, 20, "left out as unreadable"),
    (Loss::Filtered, 3, "left out by the options"),
    (Loss::Rival, 3, "left out as further parses"),
    (Loss::Simplified, 20, "simplified"),
    (Loss::CrossingArcs, 3, "with crossing arcs"),
    (Loss::SeveralRoots, 3, "with several roots"),
    (Loss::Unknown, 20, "unknown among the tags and relations"),
];

/// How files of other formats are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conversion {
    /// The format, in place of the one that each input's extension suggests.
    pub from: Option<ImportFormat>,
    pub options: ImportOptions,
}

/// What `abgram import` makes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Import {
    /// One `.abg` text, whose comments locate all that was lost.
    pub text: String,
    pub files: Vec<ImportedFile>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ImportedFile {
    pub name: String,
    /// How many sentences or entries were imported.
    pub count: usize,
    /// The first losses of each kind, and then their totals.
    pub notes: Vec<Note>,
}

/// Converts treebanks, derivations, lexicons or plain text. The monitor counts inputs, and can stop between two.
pub fn import(inputs: &[Input], conversion: Conversion, monitor: &Monitor) -> Result<Import, Error> {
    let formats = inputs.iter().map(|input| conversion.required_format(input)).collect::<Result<Vec<_>, _>>()?;
    let (mut importer, mut files) = (Importer::new(conversion.options), Vec::new());
    let mut progress = Budget::monitored(inputs.len() as u64, monitor.clone());
    for (input, format) in inputs.iter().zip(formats) {
        files.push(ImportedFile::new(input, &importer.add(format, &input.read()?)));
        progress.spend(1).map_err(|_| Error::Cancelled)?;
    }
    Ok(Import { text: importer.finish(), files })
}

impl Corpus {
    /// Reads an input of any format, and says what became of it if it is not `.abg` text.
    pub fn import(
        input: &Input,
        conversion: Conversion,
        options: Options,
    ) -> Result<(Self, Option<ImportedFile>), Error> {
        let (mut text, mut imported, mut gold_lexicon) = (input.read()?, None, None);
        if let Some(format) = conversion.format(input) {
            if format == ImportFormat::Auto {
                let mut importer = Importer::new(ImportOptions { lexicon: true, annotate: None, ..conversion.options });
                importer.add(format, &text);
                gold_lexicon = Some(importer.finish());
            }
            let mut importer = Importer::new(conversion.options);
            imported = Some(ImportedFile::new(input, &importer.add(format, &text)));
            text = importer.finish().into();
        }
        let mut corpus = Self::of_sources(&[input.source(&text, 0)], slice::from_ref(input), options)?;
        corpus.gold_lexicon = gold_lexicon;
        Ok((corpus, imported))
    }
}

/// The format that the input's extension suggests.
pub(super) fn named_format(input: &Input) -> Option<ImportFormat> {
    ImportFormat::of_extension(input.name().extension()?.to_str()?)
}

impl Conversion {
    fn format(self, input: &Input) -> Option<ImportFormat> {
        self.from.or_else(|| named_format(input))
    }

    fn required_format(self, input: &Input) -> Result<ImportFormat, Error> {
        let name = input.name().display();
        match self.format(input) {
            None => Err(Error::Invalid(format!(
                "cannot tell the format of {name} from its name; add `--from` with conllu, auto, ptb, nltk, text or terms"
            ))),
            Some(format) if self.options.lexicon && format != ImportFormat::Auto => {
                Err(Error::Invalid(format!("`--lexicon` needs derivations in AUTO, which {name} is not")))
            }
            Some(format) => Ok(format),
        }
    }
}

impl ImportedFile {
    fn new(input: &Input, report: &Report) -> Self {
        let (name, mut notes, mut totals) = (input.name().display().to_string(), Vec::new(), Vec::new());
        for (loss, shown, fate) in LOSSES {
            let cases = || report.notes.iter().filter(|note| note.loss == loss);
            for case in cases().take(shown) {
                notes.push(match loss {
                    Loss::Damaged => Note::warning(format!("{name}:{}: warning: {case}", case.line)),
                    _ => Note::remark(format!("{name}:{}: note: {case}", case.line)),
                });
            }
            match cases().count() {
                0 => {}
                count if count <= shown => totals.push(format!("{count} {fate}")),
                count => totals.push(format!("{count} {fate} (comments in the imported text locate them all)")),
            }
        }
        if !totals.is_empty() {
            notes.push(Note::remark(format!("{name}: {} imported, {}", report.count, totals.join(", "))));
        }
        Self { name, count: report.count, notes }
    }
}

impl fmt::Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
