//! The lesson of the manual, run as it is written.

use crate::common::command::{abgram_in, folder};

const PAGE: &str = include_str!("../../docs/theory.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    PAGE.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn each_command_prints_what_the_page_shows() {
    // A file's first line is a comment with its name.
    let files = blocks("abg").map(|text| (text.lines().next().unwrap().trim_start_matches("# "), text));
    let folder = folder(&Vec::from_iter(files));
    let sessions = blocks("console").flat_map(|block| block.strip_prefix("$ ").unwrap().split("\n$ "));
    let mut count = 0;
    for session in sessions {
        let (line, shown) = session.split_once('\n').unwrap_or((session, ""));
        let (mut piped, mut errors) = (String::new(), String::new());
        for command in line.split(" | ") {
            let ran =
                abgram_in(folder.path(), &Vec::from_iter(command.strip_prefix("abgram ").unwrap().split(' ')), piped);
            piped = ran.out;
            errors += &ran.err;
        }
        // A line `…` stands for any lines.
        let printed = piped + &errors;
        let mut rest = printed.as_str();
        for (index, part) in shown.trim_end().split("…").enumerate() {
            let at = rest.find(part).filter(|&at| index > 0 || at == 0);
            rest = &rest[at.unwrap_or_else(|| panic!("`{line}` does not print\n{part}\nbut\n{rest}")) + part.len()..];
        }
        assert!(shown.trim_end().ends_with('…') || rest.trim().is_empty(), "`{line}` also prints\n{rest}");
        count += 1;
    }
    assert!(count > 0 && count == PAGE.matches("\n$ abgram").count());
}
