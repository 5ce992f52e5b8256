//! With more diagnostics than an editor shows, those where the user is come first.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::client::{Client, URI, applied, range, text};

const SAMPLES: u64 = 6_000;
/// The most that VS Code underlines.
const UNDERLINED: usize = 500;

/// Every third sample is left out. Some conflict with one line, and some with a chain of them.
fn far_from_rigid() -> String {
    let sample = |line: u64| match (line % 3, line / 3) {
        (0, n) => format!("name{n} < verb{}\n", n % 7),
        (1, n) => format!("(the > noun{}) < verb{}\n", n % 11, n % 7),
        (_, n) if n % 2 == 0 => format!("verb{} > name{n}\n", n % 7),
        (_, n) => format!("(name{n} > other{n}) < (name{} > the)\n", n / 2),
    };
    (0..SAMPLES).map(sample).collect()
}

fn line_of(diagnostic: &Value) -> u64 {
    diagnostic["range"]["start"]["line"].as_u64().unwrap()
}

/// The message and the cited lines of each warning and note that `check` prints, by line and code.
fn printed(source: &str) -> BTreeMap<(u64, String), (String, Vec<u64>)> {
    let snapshot = abgram::ide::learn_text(source);
    let line = |place: &abgram::ide::Location| snapshot.text(place.file).byte_to_line(place.range.start) as u64;
    let all = abgram::ide::diagnostics(&snapshot).into_iter().filter(|it| it.code.severity().name() != "hint");
    let cited = |it: &abgram::ide::Diagnostic| it.related.iter().map(|related| line(&related.place)).collect();
    all.map(|it| ((line(&it.place), it.code.name().into()), (it.message.to_string(), cited(&it)))).collect()
}

/// Waits for all that `check` prints on these lines. Whatever is shown must read as it does there.
fn assert_shows(client: &mut Client, lines: std::ops::Range<u64>) {
    let printed = printed(client.source());
    let due: Vec<_> = printed.keys().filter(|(line, _)| lines.contains(line)).collect();
    assert!(!due.is_empty());
    let key = |it: &Value| (line_of(it), text(&it["code"]).to_owned());
    let shown = client.diagnostics_when(URI, |shown| due.iter().all(|&due| shown.iter().any(|it| key(it) == *due)));
    assert!(shown.len() <= UNDERLINED);
    let (note, shown) = shown.split_first().unwrap();
    assert!(text(&note["message"]).starts_with(&format!("{} more problems", printed.len() - shown.len())), "{note}");
    for it in shown {
        let cited = it["relatedInformation"].as_array().into_iter().flatten().map(|it| line_of(&it["location"]));
        assert_eq!((text(&it["message"]).to_owned(), cited.collect()), printed[&key(it)]);
    }
}

fn about(lines: std::ops::Range<u64>) -> Value {
    json!({"textDocument": {"uri": URI}, "range": range((lines.start, 0), (lines.end, 0))})
}

#[test]
fn scrolling_brings_the_warnings_there() {
    let mut client = Client::editing(&far_from_rigid());
    assert_shows(&mut client, 0..100);
    client.request("textDocument/inlayHint", about(5_000..5_400));
    assert_shows(&mut client, 5_000..5_400);
    client.request("textDocument/semanticTokens/range", about(2_000..2_100));
    assert_shows(&mut client, 2_000..2_100);
    assert_shows(&mut client, 5_000..5_400);
    client.hover(URI, 3_500, 1);
    assert_shows(&mut client, 3_480..3_520);

    // Neither what is already on screen nor the whole document is news.
    let published = client.published(URI).count();
    client.request("textDocument/inlayHint", about(2_010..2_090));
    client.request("textDocument/inlayHint", about(0..SAMPLES));
    assert_eq!(client.published(URI).count(), published);
}

#[test]
fn a_mistake_just_typed_is_underlined() {
    let mut client = Client::editing(&far_from_rigid());
    client.request("textDocument/inlayHint", about(1_000..1_100));
    for (line, typed) in
        [(5_900, "noun1 > the\n"), (3_000, "fresh < verb1\n"), (4_000, "a > b > c\n"), (0, "x < name4\n")]
    {
        client.set_text(
            URI,
            &applied(client.source(), &json!([{"range": range((line, 0), (line, 0)), "newText": typed}])),
        );
        assert_shows(&mut client, line..line + 20);
        assert_shows(&mut client, 1_000..1_100);
    }
}

#[test]
fn the_screen_comes_before_graver_faults_elsewhere() {
    let mut client = Client::editing(&("a > b > c\n".repeat(2_000) + "a < b\nc < b\nb > d\n"));
    client.request("textDocument/inlayHint", about(1_990..2_003));
    let shown = client.diagnostics_when(URI, |shown| shown.iter().any(|it| it["code"] == "not-learnable"));
    assert!(shown.len() <= UNDERLINED && shown.iter().any(|it| it["code"] == "in-conflict"));
}

#[test]
fn a_corpus_that_is_far_from_its_class_is_told_the_way_out() {
    for head in ["", "%learn rigid\n"] {
        let mut client = Client::editing(&format!("{head}{}", far_from_rigid()));
        client.request("textDocument/inlayHint", about(5_000..5_100));
        let shown = client.diagnostics(URI);
        let notes: Vec<_> = shown.iter().filter(|it| it["code"] == "far-from-class").collect();
        assert!(notes.len() == 1 && line_of(notes[0]) == 0, "{notes:?}");
        assert!(text(&notes[0]["message"]).contains("far from rigid: 2000 of its 6000 samples"), "{notes:?}");
        client.choose((0, 0), "Write “%learn optimal”, which gives each word as many types as it needs");
        assert_eq!(client.source().matches("%learn").count(), 1);
    }
    let few = printed(&("a < b\n".repeat(300) + &"b > a\n".repeat(25)));
    assert!(few.len() == 25 && few.keys().all(|(_, code)| code == "not-learnable"));
}
