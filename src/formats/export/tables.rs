//! The lexicon as JSON, and as tab-separated values.

use itertools::Itertools;
use serde::Serialize;

use super::{Listed, Listing};
use crate::grammar::print::Abbreviation;
use crate::grammar::{Grammar, Notation};

/// One object, with the keys `notation`, `goal`, `abbreviations` and `lexicon`.
pub fn json(grammar: &Grammar, notation: Notation) -> String {
    #[derive(Serialize)]
    struct Document<'a> {
        notation: &'static str,
        goal: String,
        abbreviations: Vec<Abbreviation>,
        lexicon: Vec<Listed<'a>>,
    }
    let Listing { goal, abbreviations, words } = Listing::new(grammar, notation);
    let document = Document {
        notation: if notation == Notation::Ccg { "ccg" } else { "lambek" },
        goal,
        abbreviations,
        lexicon: words,
    };
    serde_json::to_string_pretty(&document).expect("strings and lists can be written") + "\n"
}

/// A row for each entry, under the heading `word`, `type`, `sense`. A row with no word defines an abbreviation.
pub fn tsv(grammar: &Grammar, notation: Notation) -> String {
    let Listing { abbreviations, words, .. } = Listing::new(grammar, notation);
    let definitions =
        abbreviations.iter().map(|Abbreviation { name, definition }| format!("{name} = {definition}")).collect_vec();
    let entries = words
        .iter()
        .flat_map(|listed| listed.types.iter().map(|ty| [listed.word, ty, listed.sense.unwrap_or_default()]));
    let mut rows =
        [["word", "type", "sense"]].into_iter().chain(definitions.iter().map(|row| ["", row, ""])).chain(entries);
    let mut table = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
    rows.try_for_each(|row| table.write_record(row)).expect("the rows have one length");
    String::from_utf8(table.into_inner().expect("memory takes every write")).expect("the fields are text")
}
