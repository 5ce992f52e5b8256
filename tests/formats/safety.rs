//! What an import must never do to a file or a terminal.

use std::fs;

use super::*;
use crate::common::command::abgram_in;

#[test]
fn with_nothing_imported_the_output_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("keep.abg");
    fs::write(&kept, "a < b\n").unwrap();
    for text in ["", "# only a comment\n", "damaged\n", &conllu("a X 0 root, b X 1 dep")] {
        fs::write(folder.path().join("in.conllu"), text).unwrap();
        let ran = abgram_in(folder.path(), &["import", "in.conllu", "--max-length", "1", "-o", "keep.abg"], "");
        assert!(ran.status == 1 && ran.err.contains("nothing was imported"), "{ran:?}");
        assert_eq!(fs::read_to_string(&kept).unwrap(), "a < b\n");
    }
}

#[test]
fn control_characters_reach_neither_comments_nor_notes() {
    let evil = "\u{1b}[2J\u{9b}\u{7}\u{202e}";
    let files = [
        ("conllu", format!("# sent_id = {evil}\n{}{evil}\n", conllu(&format!("a {evil} 0 root, b X 1 {evil}")))),
        ("auto", format!("ID={evil}\n(<L N X X a N>)\n{evil}\n")),
        ("ptb", format!("(S (NP (NN a)) (VP ({evil} b) (B c)))\n{evil}\n")),
        ("nltk", format!(":- S\na => S\nb => {evil}\n")),
    ];
    for (format, text) in files {
        let ran = import(format, &[], &text);
        assert!(ran.out.contains("# line "), "{ran:?}");
        assert!(!(ran.out + &ran.err).contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}']), "{format}");
    }
}
