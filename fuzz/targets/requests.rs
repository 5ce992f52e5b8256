//! At any place of any text, an editor's requests get answers that lie within it.

#![no_main]

mod common;

use abgram::learn::Monitor;
use abgram::syntax::{self, Edit, TextRange};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let project = common::learn(text);
    let (file, whole) = (project.main_file(), 0..text.len());
    let mut ranges: Vec<TextRange> = project.tokens(file, whole.clone()).into_iter().map(|(range, _)| range).collect();
    let _ = (project.hints(file, whole), project.outline(file), project.folds(file), project.lexicon(file, "", 10));
    let offsets = [1, 2, 3, 4].map(|quarter| text.floor_char_boundary(text.len() * quarter / 4));
    for offset in offsets {
        let _ = (project.hover(file, offset), project.drawing(file, offset));
        ranges.extend(project.completions(file, offset).map(|(range, _)| range));
        ranges.extend(project.selections(file, offset));
        ranges.extend(project.definitions(file, offset).into_iter().map(|at| at.range));
        ranges.extend(project.references(file, offset).into_iter().map(|found| found.location.range));
        ranges.extend(project.rename(file, offset, "new", &[]).into_iter().flatten().flat_map(|it| it.edits).map(|it| it.range));
    }
    project.propose(offsets[1]..offsets[1], true, true).try_out(&Monitor::default());
    assert!(ranges.iter().all(|range| text.get(range.clone()).is_some()), "{ranges:?}");

    let formatted = syntax::format(text).iter().rev().fold(text.to_owned(), |text, edit: &Edit| edit.apply(&text));
    assert!(syntax::format(&formatted).is_empty(), "{formatted:?}");
    assert_eq!(common::printed(&common::learn(&formatted)), common::printed(&project), "{formatted:?}");
});
