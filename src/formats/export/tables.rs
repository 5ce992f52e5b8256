//! The lexicon as JSON, and as tab-separated values.

use std::borrow::Cow;

use super::Listing;
use crate::formats::visible::visible;
use crate::grammar::print::{self, Abbreviation};
use crate::grammar::{Grammar, Notation};
use crate::weights::Counts;

/// One object, with a key for each field of the listing.
pub fn json(grammar: &Grammar, notation: Notation, counts: &Counts) -> String {
    let text = serde_json::to_string_pretty(&Listing::new(grammar, notation, counts))
        .expect("strings and lists can be written");
    format!("{}\n", visible(&text))
}

/// A row for each entry, under the heading `word`, `type`, `sense`, `count`, and `meaning` if the grammar has meanings.
/// A row with no word defines an abbreviation.
pub fn tsv(grammar: &Grammar, notation: Notation, counts: &Counts) -> String {
    let Listing { abbreviations, lexicon, .. } = Listing::new(grammar, notation, counts);
    let mut table = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
    let columns = if grammar.has_meanings() { 5 } else { 4 };
    let mut write = |row: [&str; 5]| table.write_record(&row[..columns]).expect("the rows have one length");
    write(["word", "type", "sense", "count", "meaning"]);
    for Abbreviation { name, definition } in &abbreviations {
        write(["", &format!("{name} = {definition}"), "", "", ""]);
    }
    for listed in &lexicon {
        let (word, sense) = (cell(listed.word), listed.sense.unwrap_or_default());
        for (index, (ty, count)) in listed.types.iter().zip(&listed.counts).enumerate() {
            let meaning = listed.meanings.get(index).map(ToString::to_string).unwrap_or_default();
            write([&word, ty, sense, &count.to_string(), &cell(&meaning)]);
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
