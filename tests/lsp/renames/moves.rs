//! Renaming files and folders keeps each `%use` true.

use serde_json::json;

use super::Workspace;

const FILES: [(&str, &str); 5] = [
    ("+a.abg", "%use \"./lib/l.abg\" # why\n%use \"gone.abg\"\n"),
    ("closed/b.abg", "%use \"../lib/l.abg\"\r\n"),
    ("lib/l.abg", "%use \"m.txt\"\n%use \"../top.abg\"\n"),
    ("lib/m.txt", "John : np\n"),
    ("top.abg", "walks : np\\t\n"),
];

/// Each line that changes, after the name of its file.
fn changed(moves: &[(&str, &str)]) -> Vec<String> {
    let mut workspace = Workspace::new(&FILES);
    assert!(workspace.client.offer["capabilities"]["workspace"]["fileOperations"]["willRename"].is_object());
    let files = moves.iter().map(|(old, new)| json!({"oldUri": workspace.uri(old), "newUri": workspace.uri(new)}));
    let edit = workspace.client.request("workspace/willRenameFiles", json!({"files": files.collect::<Vec<_>>()}));
    let mut changed = Vec::new();
    for (name, text) in workspace.after(&edit) {
        let new = text.lines().filter(|line| !workspace.texts[&name].contains(line));
        changed.extend(new.map(|line| format!("{name}: {line}")));
    }
    changed
}

#[test]
fn a_used_file_is_renamed() {
    let expected = ["a.abg: %use \"lib/é x.abg\" # why", "closed/b.abg: %use \"../lib/é x.abg\""];
    assert_eq!(changed(&[("lib/l.abg", "lib/é x.abg")]), expected);
    assert_eq!(changed(&[("lib/m.txt", "m.txt")]), ["lib/l.abg: %use \"../m.txt\""]);
}

#[test]
fn a_folder_is_renamed() {
    let expected = [
        "a.abg: %use \"new/deep/l.abg\" # why",
        "closed/b.abg: %use \"../new/deep/l.abg\"",
        "lib/l.abg: %use \"../../top.abg\"",
    ];
    assert_eq!(changed(&[("lib", "new/deep")]), expected);
}

#[test]
fn the_using_file_is_moved() {
    assert_eq!(changed(&[("a.abg", "lib/a.abg")]), ["a.abg: %use \"l.abg\" # why"]);
    assert_eq!(changed(&[("closed/b.abg", "b.abg")]), ["closed/b.abg: %use \"lib/l.abg\""]);
}

#[test]
fn paths_that_stay_true_are_left_as_written() {
    let together = [("a.abg", "x/a.abg"), ("closed", "x/closed"), ("lib", "x/lib"), ("top.abg", "x/top.abg")];
    for moves in [&together[..], &[("a.abg", "z.abg")], &[("li", "lo")], &[("other.abg", "gone.abg")]] {
        assert_eq!(changed(moves), [""; 0]);
    }
}
