//! After each of any edits, a project has the grammar and the diagnostics of a fresh one.

#![no_main]

mod common;

use abgram::ide::{self, NoFiles};

const PIECES: &str = "a|b|c|a@1|é| | > | < |(|)|\n|\n  |\r|\r\n| : |, |n|x1|_|/|\\|? |* |# |\"|\u{feff}|\
    a < b\n|c < b\n|b > a\n|(d > a) < b\n|e > (d > c)\n|a : n\n|d : x1/x1\n|(c) : x1\n|a b\n|? d a b\n|* b a\n|\
    %goal n\n|%type n = x1/t\n|%notation ccg\n|%learn optimal\n|%learn 2-valued\n|%learn minimal\n";

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let pieces: Vec<&str> = PIECES.split('|').collect();
    let (mut text, mut project) = (String::new(), common::learn(""));
    for &[at, length, piece] in edits.as_chunks().0 {
        let start = text.floor_char_boundary(at.into());
        let end = text.floor_char_boundary(start + usize::from(length).saturating_sub(240));
        text.replace_range(start..end, pieces.get(usize::from(piece) % 64).unwrap_or(&""));
        project.set_text(project.snapshot().main_file(), text.as_str().into(), &NoFiles);
        // Some edits come in a burst.
        if piece < 192 {
            project.relearn();
            let (project, fresh) = (project.snapshot(), &common::learn(&text).into_snapshot());
            assert_eq!(ide::diagnostics(project), ide::diagnostics(fresh), "{text:?}");
            assert_eq!(common::printed(project), common::printed(fresh), "{text:?}");
        }
    }
});
