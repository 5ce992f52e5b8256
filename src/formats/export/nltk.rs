//! A lexicon for `nltk.ccg.lexicon.fromstring`.

use std::fmt::Write;

use itertools::Itertools;

use super::{Atoms, Exported};
use crate::grammar::{Grammar, print};

/// NLTK reads and compares categories by recursion, which Python cuts short.
const MOST_ATOMS: u64 = 250;

/// The lexicon, whose first primitive is the goal. A word has the types of all its senses.
pub fn nltk(grammar: &Grammar) -> Exported {
    let (Atoms { printer, names }, sizes) = (Atoms::new(grammar, primitive), grammar.types().lengths());
    let (mut text, mut omissions) = (String::new(), Vec::new());
    for (new, old) in names.iter().filter(|(new, old)| new != old) {
        let _ = writeln!(text, "# {new} is {old}");
    }
    let _ = writeln!(text, ":- {}\n", names.iter().map(|(new, _)| new).format(", "));
    let senses = grammar.sorted_words().into_iter().chunk_by(|&word| grammar.vocabulary().spelling(word).0);
    for (word, senses) in &senses {
        if let Some(why) = obstacle(word) {
            omissions.push(format!("the word {}: NLTK cannot read a word that {why}", print::quoted(word)));
            continue;
        }
        for &ty in senses.flat_map(|sense| grammar.entries(sense)).unique() {
            if sizes[ty.index()] > MOST_ATOMS {
                omissions.push(format!("a type of {}: it has more than {MOST_ATOMS} atoms", print::quoted(word)));
            } else {
                // Inside an argument NLTK compares the restrictions of slashes, but not their directions.
                let _ = writeln!(text, "{word} => {}", printer.whole(ty).replace('\\', "\\."));
            }
        }
    }
    Exported { text, omissions }
}

/// Primitives are ASCII letters, and `var` is a keyword.
fn primitive(name: &str) -> String {
    match name.replace(|c: char| !c.is_ascii_alphabetic(), "") {
        letters if letters.is_empty() || letters == "var" => "X".into(),
        letters => letters,
    }
}

fn obstacle(word: &str) -> Option<&'static str> {
    if word.is_empty() || word.contains(char::is_whitespace) {
        Some("holds white space")
    } else if word.contains(char::is_control) {
        Some("holds a control character")
    } else if word.contains('#') {
        Some("holds `#`")
    } else if word.ends_with(['-', '=']) {
        Some("ends in `-` or `=`")
    } else if word.starts_with(":-") || ["::", "->", "=>"].iter().any(|separator| word.contains(separator)) {
        Some("holds one of its separators")
    } else {
        None
    }
}
