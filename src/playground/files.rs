//! Files that are opened, and those that are saved.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::formats::import::uncompressed_name;
use crate::{Conversion, Document, Error, ExportFormat, Grammar, HandoutFormat, Input, Monitor, Note, disk};

#[derive(Debug, Serialize)]
struct Opened {
    name: String,
    text: String,
    /// What an import has made of the file, and lost of it.
    notes: Vec<String>,
}

/// A file's `.abg` text as JSON, or why it cannot be read. One of another format is imported.
pub fn read_file(name: &str, bytes: &[u8]) -> Result<String, String> {
    Ok(super::session::json(&open(Path::new(name), bytes).map_err(reason)?))
}

/// Without the tag that the command line gives a limit, which is for scripts.
pub fn reason(error: Error) -> String {
    match error {
        Error::Limit(reason) => reason,
        other => other.to_string(),
    }
}

fn open(path: &Path, bytes: &[u8]) -> Result<Opened, Error> {
    let unpacked = uncompressed_name(path);
    let text = if unpacked == path { disk::read(bytes) } else { disk::unpack(bytes) };
    let text = text.map_err(|error| Error::Invalid(error.reason))?;
    let name = unpacked.with_extension("abg").display().to_string();
    let (input, conversion) = (Input::text(unpacked.display().to_string(), text), Conversion::default());
    if !conversion.applies_to(&input) {
        return Ok(Opened { name, text: input.read()?.into(), notes: Vec::new() });
    }
    let import = crate::import(&[input], &conversion, &Monitor::default())?;
    let mut notes = Vec::new();
    for file in import.files {
        notes.push(file.totals.map_or_else(|| format!("{}: {} imported", file.name, file.count), |note| note.text));
    }
    Ok(Opened { name, text: import.text, notes })
}

/// What can be written of the text or of its grammar.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Product {
    Grammar,
    Table,
    Nltk,
    HandoutHtml,
    HandoutLatex,
    StepsHtml,
    StepsLatex,
}

pub fn write(grammar: &Grammar, product: Product) -> Result<Document, Error> {
    let learned = |format: Option<ExportFormat>| {
        if !grammar.host().snapshot().is_learned() {
            return Err(Error::Invalid("the grammar is not there until the search has ended".into()));
        }
        match format {
            Some(format) => grammar.export(format),
            None => Ok(Document { text: grammar.to_string(), notes: Vec::new() }),
        }
    };
    let mut document = match product {
        Product::Grammar => learned(None),
        Product::Table => learned(Some(ExportFormat::Tsv)),
        Product::Nltk => learned(Some(ExportFormat::Nltk)),
        Product::HandoutHtml => learned(Some(ExportFormat::WholeHtml)),
        Product::HandoutLatex => learned(Some(ExportFormat::WholeLatex)),
        Product::StepsHtml => grammar.corpus().steps(HandoutFormat::Html),
        Product::StepsLatex => grammar.corpus().steps(HandoutFormat::Latex),
    }?;
    if let Some(error) = grammar.corpus().first_error() {
        document.notes.push(Note { is_warning: true, text: format!("it is partial, as there is an {error}") });
    }
    Ok(document)
}
