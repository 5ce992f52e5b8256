//! Other programs' corpora and lexicons as `.abg` text.

use std::fmt;

use serde::Serialize;

use super::{Error, ImportFormat, ImportOptions, Input, Monitor, Note, Selection};
use crate::budget::Budget;
use crate::formats::import::{Importer, Loss, Report};
use crate::ide::Source;
use crate::syntax::{self, Kind, NodeKind, Parser, Role};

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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conversion {
    /// The format, in place of the one that each input's extension suggests.
    pub from: Option<ImportFormat>,
    pub options: ImportOptions,
    pub selection: Selection,
}

/// What `abgram import` makes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Import {
    /// One `.abg` text, whose comments locate all that was lost.
    pub text: String,
    pub files: Vec<ImportedFile>,
    /// What the selection has asked for in vain.
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ImportedFile {
    pub name: String,
    /// How many sentences or entries were imported.
    pub count: usize,
    /// The first losses of each kind.
    pub notes: Vec<Note>,
    /// How many losses of each kind there are, if there are any.
    pub totals: Option<Note>,
}

/// Converts treebanks, derivations, lexicons or plain text. The monitor counts inputs, and can stop between two.
pub fn import(inputs: &[Input], conversion: &Conversion, monitor: &Monitor) -> Result<Import, Error> {
    let formats = inputs.iter().map(|input| conversion.required_format(input)).collect::<Result<Vec<_>, _>>()?;
    let (mut importer, mut files) = (conversion.importer(), Vec::new());
    let mut progress = Budget::monitored(inputs.len() as u64, monitor.clone());
    for (input, format) in inputs.iter().zip(formats) {
        files.push(ImportedFile::new(input, &importer.add(format, &input.read()?)));
        progress.spend(1).map_err(|_| Error::Cancelled)?;
    }
    Ok(Import { notes: unmatched(&importer), text: importer.finish(), files })
}

/// The inputs of a corpus that are not `.abg` text, as the one text that [`import`] would make of them.
pub(super) struct Imported {
    pub source: Source,
    pub notes: Vec<Note>,
}

impl Imported {
    /// Each input comes with its position among all.
    pub fn new(inputs: &[(usize, &Input)], conversion: &Conversion) -> Result<Self, Error> {
        let (mut importer, mut notes, mut originals) = (conversion.importer(), Vec::new(), Vec::new());
        for &(position, input) in inputs {
            let (format, text) = (conversion.required_format(input)?, input.read()?);
            let report = importer.add(format, &text);
            notes.extend(ImportedFile::new(input, &report).totals);
            originals.push((input.source(&text, position), report));
        }
        if let Some(reason) = importer.unmatched().first().filter(|_| originals.iter().all(|(_, it)| it.count == 0)) {
            return Err(Error::Invalid(format!("nothing was imported: {reason}")));
        }
        notes.extend(unmatched(&importer));
        Ok(Self { source: Source::imported(importer, originals), notes })
    }
}

/// Whether every statement parses, and some statement is more than words: plain text would take its signs for words.
fn is_abg_text(text: &str) -> bool {
    let (mut parser, mut has_signs) = (Parser::default(), false);
    for extent in syntax::statements(text) {
        let Ok(tree) = parser.statement(&text[extent.range]) else { return false };
        has_signs |= !matches!(tree.kind, Kind::Phrase(Role::Sample))
            || tree.nodes.iter().any(|node| matches!(node.kind, NodeKind::Apply { .. }));
    }
    has_signs
}

fn unmatched(importer: &Importer) -> Vec<Note> {
    importer.unmatched().into_iter().map(|message| Note::warning(format!("warning: {message}"))).collect()
}

impl Conversion {
    /// Whether a corpus imports this input, in place of reading it as `.abg` text.
    pub fn applies_to(&self, input: &Input) -> bool {
        match self.format(input) {
            // `.txt` is also a name that people give to `.abg` text.
            Some(ImportFormat::Text) if self.from.is_none() => !input.read().is_ok_and(|text| is_abg_text(&text)),
            format => format.is_some() && !input.is_named_abg(),
        }
    }

    /// Whether one of several problems is to be read without this conversion, which is there for the others.
    pub fn passes_over(&self, own: &[Input], all: &[Input]) -> bool {
        let imports = |inputs: &[Input]| inputs.iter().any(|input| self.applies_to(input));
        !imports(own) && imports(all)
    }

    pub(super) fn importer(&self) -> Importer {
        Importer::new(self.options).selecting(self.selection.clone())
    }

    pub(super) fn format(&self, input: &Input) -> Option<ImportFormat> {
        self.from.or_else(|| ImportFormat::of_path(input.name()))
    }

    fn required_format(&self, input: &Input) -> Result<ImportFormat, Error> {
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
        let summary = || Note::remark(format!("{name}: {} imported, {}", report.count, totals.join(", ")));
        Self { totals: (!totals.is_empty()).then(summary), name, count: report.count, notes }
    }
}

impl fmt::Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
