//! At any place of any text, an editor's requests get answers that lie within it.

#![no_main]

mod common;

use abgram::budget::Monitor;
use abgram::ide;
use abgram::syntax::{self, Edit, TextRange};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let project = &common::learn(text).into_snapshot();
    let (file, whole) = (project.main_file(), 0..text.len());
    let mut ranges: Vec<TextRange> =
        ide::tokens(project, file, whole.clone()).into_iter().map(|(range, _)| range).collect();
    let _ = (
        ide::hints(project, file, whole),
        ide::outline(project, file),
        ide::folds(project, file),
        ide::lexicon(project, file, "", 10, &[]),
    );
    let offsets = [1, 2, 3, 4].map(|quarter| text.floor_char_boundary(text.len() * quarter / 4));
    for offset in offsets {
        let _ = (ide::hover(project, file, offset), ide::drawing(project, file, offset, 0));
        ranges.extend(ide::completions(project, file, offset).map(|(range, _)| range));
        ranges.extend(ide::selections(project, file, offset));
        ranges.extend(ide::definitions(project, file, offset).into_iter().map(|at| at.range));
        ranges.extend(ide::references(project, file, offset).into_iter().map(|found| found.location.range));
        ranges.extend(
            ide::rename(project, file, offset, "new", &[])
                .into_iter()
                .flatten()
                .flat_map(|it| it.edits)
                .map(|it| it.range),
        );
    }
    ide::propose(project, offsets[1]..offsets[1], true, true).try_out(&Monitor::default());
    assert!(ranges.iter().all(|range| text.get(range.clone()).is_some()), "{ranges:?}");

    let formatted = syntax::format(text).iter().rev().fold(text.to_owned(), |text, edit: &Edit| edit.apply(&text));
    assert!(syntax::format(&formatted).is_empty(), "{formatted:?}");
    assert_eq!(common::printed(common::learn(&formatted).snapshot()), common::printed(project), "{formatted:?}");
});
