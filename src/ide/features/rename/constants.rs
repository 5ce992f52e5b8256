//! A word without a meaning is a constant of its own name, so meanings that write that constant follow its renaming.

use super::changes::{Changes, FileEdits};
use super::names::{Name, Renaming};
use crate::grammar::Entry;
use crate::ide::features::trial::on_line;
use crate::ide::prose::{Prose, code};
use crate::ide::snapshot::Snapshot;
use crate::meaning::Meaning;
use crate::syntax::TextRange;

pub fn rename_constant<'a>(
    snapshot: &'a Snapshot,
    renaming: &Renaming,
    changes: &mut Changes<'a>,
) -> Result<(), Prose> {
    let (Name::Word(old), Name::Word(new)) = (&renaming.old, &renaming.new) else { return Ok(()) };
    if old == new || !is_own_meaning(snapshot, old) {
        return Ok(());
    }
    let [old, new] = [old, new].map(|word| Meaning::of_word(word).to_string());
    for id in snapshot.lines_with_meanings() {
        let statement = snapshot.sound_statement(id);
        for name in statement.tree.meanings.iter().flat_map(|braces| names(&statement.text, braces.inside.clone())) {
            if statement.text[name.clone()] == new {
                let place = on_line(snapshot, id);
                return Err(format!("the word would then mean {}, which is in the meaning {place}", code(new)).into());
            }
            if statement.text[name.clone()] == old {
                let own = FileEdits { snapshot, file: statement.file, edits: Vec::new() };
                changes.entry(snapshot.identity(statement.file)).or_insert(own).edits.push(statement.edit(name, &new));
            }
        }
    }
    // Another project may have the same file.
    for change in changes.values_mut() {
        change.edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        change.edits.dedup();
    }
    Ok(())
}

fn is_own_meaning(snapshot: &Snapshot, text: &str) -> bool {
    let (grammar, vocabulary) = (snapshot.grammar(), snapshot.corpus.vocabulary());
    let mut words = vocabulary.get(text, None).into_iter().flat_map(|word| vocabulary.readings(word));
    words.any(|word| grammar.entries(word).iter().any(|&ty| grammar.meanings(Entry { word, ty }).contains(&None)))
}

/// The names in a meaning.
fn names(text: &str, meaning: TextRange) -> Vec<TextRange> {
    let is_sign = |c: char| c.is_whitespace() || "\\λ∀∃∧∨¬→↔≠().,&|-<>=!^".contains(c);
    let (mut names, mut start) = (Vec::new(), meaning.start);
    for piece in text[meaning].split_inclusive(is_sign) {
        names.push(start..start + piece.trim_end_matches(is_sign).len());
        start += piece.len();
    }
    names
}
