//! Used files that are not open: their changes on disk, and their diagnostics.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::client::{Client, folder, items, span, text, uri_of};

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// Sends nothing, so the server has to find the change by itself.
fn wait_for_codes(client: &mut Client, uri: &str, codes: &[&str]) {
    client.until(|client| {
        let last = client.published(uri).next_back()?;
        items(&last["diagnostics"]).map(|own| text(&own["code"])).eq(codes.iter().copied()).then_some(())
    });
}

#[test]
fn a_folder_that_is_made_renamed_or_deleted_is_noticed() {
    let (_folder, path) = folder();
    let [lib, moved] = ["lib", "moved"].map(|name| path.join(name));
    let (main, used) = (uri_of(&path.join("main.abg")), uri_of(&lib.join("deep/words.txt")));
    let mut client = Client::with(json!({}));
    client.open(&main, "%use \"lib/deep/words.txt\"\n");
    wait_for_codes(&mut client, &main, &["unreadable"]);

    let mut expect = |is_there: bool| {
        wait_for_codes(&mut client, &main, if is_there { &[] } else { &["unreadable"] });
        wait_for_codes(&mut client, &used, if is_there { &["syntax"] } else { &[] });
    };
    write(&lib.join("deep/words.txt"), "a > > b\n");
    expect(true);
    fs::rename(&lib, &moved).unwrap();
    expect(false);
    fs::rename(&moved, &lib).unwrap();
    expect(true);
    fs::remove_dir_all(&lib).unwrap();
    expect(false);
}

#[cfg(unix)]
#[test]
fn a_link_that_is_pointed_at_another_folder_is_followed() {
    let (_folder, path) = folder();
    write(&path.join("old/words.abg"), "a < b\n");
    write(&path.join("new/words.abg"), "c < d\n");
    std::os::unix::fs::symlink("old", path.join("lib")).unwrap();
    let (mut client, main) = (Client::with(json!({})), uri_of(&path.join("main.abg")));
    client.open(&main, "%use \"lib/words.abg\"\n? c d\n");
    wait_for_codes(&mut client, &main, &["not-generated"]);
    fs::remove_file(path.join("lib")).unwrap();
    std::os::unix::fs::symlink("new", path.join("lib")).unwrap();
    wait_for_codes(&mut client, &main, &[]);
}

/// A client that pulls, with `main.abg` open, which reaches the faulty `far.abg` through `near.abg`.
fn pulling(path: &Path, diagnostic: Value) -> (Client, String, String) {
    write(&path.join("near.abg"), "%use \"far.abg\"\n");
    write(&path.join("far.abg"), "a < b\nb > a\na > > b\n");
    let workspace = json!({"diagnostics": {"refreshSupport": true}});
    let mut client = Client::with(json!({"textDocument": {"diagnostic": diagnostic}, "workspace": workspace}));
    let [main, far] = ["main.abg", "far.abg"].map(|name| uri_of(&path.join(name)));
    client.open(&main, "c < d\n%use \"near.abg\"\n");
    (client, main, far)
}

#[test]
fn a_pulled_report_holds_the_diagnostics_of_used_files_and_clears_them() {
    let (_folder, path) = folder();
    let (mut client, main, far) = pulling(&path, json!({"relatedDocumentSupport": true}));
    let report = client.request_of("textDocument/diagnostic", &main);
    assert_eq!(report["items"], json!([]));
    let codes: Vec<&str> = items(&report["relatedDocuments"][&far]["items"]).map(|own| text(&own["code"])).collect();
    assert_eq!(codes, ["in-conflict", "not-learnable", "syntax"]);

    client.set_text(&main, "c < d\n");
    let report = client.request_of("textDocument/diagnostic", &main);
    assert_eq!(report["relatedDocuments"][&far], json!({"kind": "full", "items": []}));
}

#[test]
fn a_client_that_reads_no_related_documents_has_their_faults_on_the_use() {
    let (_folder, path) = folder();
    let (mut client, main, far) = pulling(&path, json!({}));
    let report = client.request_of("textDocument/diagnostic", &main);
    let [fault] = items(&report["items"]).as_slice() else { panic!("{report}") };
    assert_eq!((span(&fault["range"]), &fault["severity"]), ([1, 5, 15], &json!(1)));
    assert!(text(&fault["message"]).starts_with("in far.abg, line 3 (and 1 more): "), "{fault}");
    assert_eq!(fault["relatedInformation"][1]["location"]["uri"], far);

    let refreshes = |client: &Client| client.heard_of("workspace/diagnostic/refresh").count();
    client.until(|client| (refreshes(client) == 1).then_some(()));
    write(&path.join("far.abg"), "a < b\n");
    client.until(|client| (refreshes(client) > 1).then_some(()));
    assert_eq!(client.request_of("textDocument/diagnostic", &main)["items"], json!([]));
}
