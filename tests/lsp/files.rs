//! Files as people really save them, open in the editor or reached through `%use`.

use serde_json::{Value, json};

use crate::client::{Client, URI, applied, at, folder, items, text, uri_of};

const CLEAN: &str =
    "José : np # é\n%type vé = np\\t\n(the > (old\n  > man)) < dort\nJosé < dort\ndort > José\na > > b\n";
const LATIN_1: &[u8] = b"a < b\nJos\xe9 < b\n";

/// Each keeps every statement on its line.
fn variants() -> [String; 9] {
    [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replacen('\n', "\r\n", 2),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', "\u{a0}"),
        format!("{CLEAN}\n \n\n"),
        CLEAN.replace('é', "e\u{301}"),
        CLEAN.trim_end().into(),
    ]
}

/// The lexicon of the document `root`, and what is said of `file`, with lines but no columns.
fn result(client: &mut Client, root: &str, file: &str) -> Vec<Value> {
    let lexicon = client.request_of("abgram/lexicon", root);
    let entries = items(&lexicon["entries"]).map(|entry| {
        json!([entry["word"], entry["type"], entry["count"], entry["location"]["range"]["start"]["line"]])
    });
    let published = client.until(|client| client.published(file).next().cloned());
    let said =
        items(&published["diagnostics"]).map(|own| json!([own["code"], own["message"], own["range"]["start"]["line"]]));
    entries.chain(said).collect()
}

/// A client with `main.abg` open, which uses a file of these bytes, and the URIs of the two.
fn using(folder: &std::path::Path, bytes: &[u8]) -> (Client, String, String) {
    let [main, used] = ["main.abg", "used.abg"].map(|name| folder.join(name));
    std::fs::write(&used, bytes).unwrap();
    let mut client = Client::full();
    client.open(&uri_of(&main), "%use \"used.abg\"\n? José dort\n");
    (client, uri_of(&main), uri_of(&used))
}

#[test]
fn an_open_buffer_gives_the_result_of_a_clean_one() {
    let result_of = |text: &str| result(&mut Client::editing(text), URI, URI);
    let expected = result_of(CLEAN);
    assert!(expected.contains(&json!(["dort", "np\\t", 2, 3])), "{expected:?}");
    variants().iter().for_each(|text| assert_eq!(result_of(text), expected, "{text:?}"));
}

#[test]
fn a_used_file_gives_the_result_of_a_clean_one_and_is_edited_where_an_editor_shows_it() {
    let (_folder, path) = folder();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes).collect();
    let encoded = [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| (utf16(bytes), CLEAN.to_owned()));
    let files = variants().map(|text| (text.clone().into_bytes(), text.replace('\u{feff}', "")));
    let expected = result(&mut Client::editing(CLEAN), URI, URI);
    for (bytes, shown) in files.into_iter().chain(encoded) {
        let (mut client, main, used) = using(&path, &bytes);
        let found = result(&mut client, &main, &used);
        // A message names a line of another file with that file.
        assert_eq!(json!(found).to_string().replace("used.abg:", "line "), json!(expected).to_string(), "{shown:?}");

        let mut params = at(&main, 1, 3);
        params["newName"] = "Ada".into();
        let renamed = client.request("textDocument/rename", params);
        let change = items(&renamed["documentChanges"]).find(|change| change["textDocument"]["uri"] == used).unwrap();
        assert_eq!(applied(&shown, &change["edits"]), shown.replace("José", "Ada").replace("Jose\u{301}", "Ada"));
    }
}

#[test]
fn another_encoding_is_named_as_the_cause() {
    let (_folder, path) = folder();
    let (mut client, main, used) = using(&path, LATIN_1);
    assert!(text(&client.diagnostics(&main)[0]["message"]).contains("line 2 is not valid UTF-8"));

    let sound = path.join("sound.abg");
    std::fs::write(&sound, "\u{fffd} < b").unwrap();
    client.open(&uri_of(&sound), "\u{fffd} < b");
    client.open(&used, &String::from_utf8_lossy(LATIN_1));
    let warning = client.until(|client| client.heard_of("window/showMessage").next().cloned());
    assert!(text(&warning["message"]).contains("used.abg were lost as it was opened: line 2 is not valid UTF-8"));
}
