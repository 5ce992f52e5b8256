//! Whole sessions, as a user would have them.

use std::process::Command;

use crate::client::{BINARY, Client, URI, folder, position, text};

/// The start of the last line.
fn last_line(client: &Client) -> (u64, u64) {
    (client.source().lines().count() as u64 - 1, 0)
}

/// Each line is typed in turn. Where `| title` follows it, it must be flagged, and that fix must leave the file clean.
#[test]
fn a_fragment_grows_from_nothing() {
    let mut client = Client::editing("");
    for line in include_str!("fragment.txt").lines() {
        let (line, fix) = line.split_once(" | ").map_or((line, None), |(line, fix)| (line, Some(fix)));
        client.set_text(URI, &format!("{}{line}\n", client.source()));
        if let Some(fix) = fix {
            assert_ne!(client.faults(URI), [], "{line}");
            client.choose(last_line(&client), fix);
        }
        assert_eq!(client.faults(URI), [], "{line}");
    }
    let lens = client.request_of("textDocument/codeLens", URI);
    assert!(text(&lens[0]["command"]["title"]).starts_with("rigid, 60 of 60 samples"), "{lens}");
}

/// Does what the tutorial says: types each example, moves the cursor, chooses each action in bold, looks for
/// each quotation in the hover or a diagnostic, and runs each command.
#[test]
fn the_tutorial_is_true() {
    let (mut client, mut cursor, mut steps) = (Client::editing(""), (0, 0), 0);
    for (index, part) in include_str!("../../docs/tutorial.md").replace('\r', "").split("```").enumerate() {
        match part.split_once('\n').filter(|_| index % 2 == 1) {
            Some(("abgram", example)) => {
                assert_eq!(client.faults(URI), [], "before {example}");
                client.set_text(URI, &format!("{}{example}", client.source()));
                cursor = last_line(&client);
            }
            Some((_, commands)) => {
                commands.split("$ abgram ").skip(1).for_each(|run| check_command(run, client.source()))
            }
            None => {}
        }
        for line in part.lines().filter(|_| index % 2 == 0) {
            if let Some(quotation) = line.strip_prefix("> ") {
                let messages: String = client.diagnostics(URI).iter().map(|own| text(&own["message"])).collect();
                let shown = messages + &client.hover_text(URI, cursor.0, cursor.1);
                assert!(shown.contains(quotation), "no {quotation:?} in:\n{shown}");
                steps += 1;
            }
            for (index, piece) in line.split("**").enumerate() {
                let word = ["over `", "cursor on `"].iter().find_map(|cue| piece.split_once(cue)?.1.split('`').next());
                if index % 2 == 1 {
                    client.diagnostics(URI);
                    client.choose(cursor, piece);
                    steps += 1;
                } else if let Some(word) = word {
                    cursor = position(client.source(), client.source().rfind(word).unwrap(), char::len_utf16);
                }
            }
        }
    }
    assert_eq!(client.faults(URI), []);
    assert!(steps > 10, "the tutorial was misread");
}

/// `run` is the arguments, of which the last may be in single quotes, and then the output.
fn check_command(run: &str, source: &str) {
    let ((_folder, path), (command, expected)) = (folder(), run.split_once('\n').unwrap());
    std::fs::write(path.join("pets.abg"), source).unwrap();
    let mut parts = command.split('\'');
    let arguments = parts.next().unwrap().split_whitespace().chain(parts.next());
    let output = Command::new(BINARY).args(arguments).current_dir(path).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
}
