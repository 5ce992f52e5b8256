//! The lexicon as JSON, and as tab-separated values.

use std::borrow::Cow;

use super::Listing;
use crate::formats::visible::visible;
use crate::grammar::print::{self, Abbreviation};
use crate::grammar::{Grammar, Notation};
use crate::weights::Counts;

/// One object, with the keys `notation`, `goal`, `abbreviations` and `lexicon`.
pub fn json(grammar: &Grammar, notation: Notation, counts: &Counts) -> String {
    let text = serde_json::to_string_pretty(&Listing::new(grammar, notation, counts))
        .expect("strings and lists can be written");
    format!("{}\n", visible(&text))
}

/// A row for each entry, under the heading `word`, `type`, `sense`, `count`. A row with no word defines an abbreviation.
pub fn tsv(grammar: &Grammar, notation: Notation, counts: &Counts) -> String {
    let Listing { abbreviations, lexicon, .. } = Listing::new(grammar, notation, counts);
    let mut table = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
    let mut write = |row: [&str; 4]| table.write_record(row).expect("the rows have one length");
    write(["word", "type", "sense", "count"]);
    for Abbreviation { name, definition } in &abbreviations {
        write(["", &format!("{name} = {definition}"), "", ""]);
    }
    for listed in &lexicon {
        let (word, sense) = (cell(listed.word), listed.sense.unwrap_or_default());
        for (ty, count) in listed.types.iter().zip(&listed.counts) {
            write([&word, ty, sense, &count.to_string()]);
        }
    }
    String::from_utf8(table.into_inner().expect("memory takes every write")).expect("the fields are text")
}

/// The text as a JSON string if a spreadsheet or a terminal would act on it, or if it could be taken for such a string.
fn cell(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let looks_quoted = text.strip_prefix('"').is_some_and(|rest| rest.ends_with('"'));
    if is_formula || looks_quoted || text.contains(char::is_control) { print::quoted(text).into() } else { text.into() }
}
