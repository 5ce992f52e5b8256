//! The server while a search runs.

use serde_json::{Value, json};

use crate::client::{Client, URI, edit, text};

/// Random strings, with a budget that never runs out and a minimum that is never proved.
fn endless() -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut string = || (0..8).map(|_| format!("w{} ", rng.u8(..25))).collect::<String>() + "\n";
    format!("%learn minimal\n%budget 1000000000000000\n{}", (0..120).map(|_| string()).collect::<String>())
}

fn progress(client: &mut Client, kind: &str) -> Value {
    client.until(|client| client.heard_of("$/progress").find(|params| params["value"]["kind"] == kind).cloned())
}

#[test]
fn a_search_shows_its_progress_and_can_be_cancelled() {
    let mut client = Client::editing(&endless());
    let begun = progress(&mut client, "begin");
    assert_eq!(begun["value"]["cancellable"], true);
    assert_eq!(client.heard_of("window/workDoneProgress/create").next().unwrap()["token"], begun["token"]);
    assert!(text(&progress(&mut client, "report")["value"]["message"]).ends_with("% of the budget"));
    client.notify("window/workDoneProgress/cancel", json!({"token": begun["token"]}));
    assert_eq!(progress(&mut client, "end")["token"], begun["token"]);
    let faults = client.faults(URI);
    assert!(
        !faults.is_empty() && faults.iter().all(|(code, _)| code == "undecided" || code == "unproved"),
        "{faults:?}"
    );
    client.until(|client| client.heard_of("workspace/inlayHint/refresh").next().map(drop));
}

#[test]
fn an_edit_ends_a_search() {
    let mut client = Client::editing(&endless());
    progress(&mut client, "begin");
    client.set_text(URI, "%learn minimal\na b\n");
    progress(&mut client, "end");
    assert_eq!(client.faults(URI), []);
    let lens = client.request_of("textDocument/codeLens", URI);
    assert_eq!(lens[0]["command"]["title"], "minimal, 1 of 1 sample, 2 words (2 assignments, proved minimal)");
}

#[test]
fn answers_come_from_the_last_result_meanwhile() {
    let mut client =
        Client::editing("John : np\nJohn < walks\nwalks > John\n? John runs\n* John walks\nMary < walks\n");
    client.diagnostics(URI);
    client.change(URI, json!([edit((5, 0), (6, 0), &format!("? Sue@1 walks : _\na > > b\n{}", endless()))]));
    let hover = client.hover_text(URI, 1, 8);
    assert!(hover.contains("walks : np\\t") && hover.contains("A search is running"), "{hover}");
    (0..11).for_each(|line| drop(client.ask_everything(URI, line, 3)));
    // A syntax error does not wait for the search.
    let has_error =
        |params: &Value| params["diagnostics"].as_array().unwrap().iter().any(|own| own["code"] == "syntax");
    client.until(|client| client.published(URI).any(has_error).then_some(()));
    assert_eq!(client.heard_of("abgram/status").next_back().unwrap()["searching"], true);
    client.shut_down();
}

#[test]
fn a_client_that_pulls_is_told_of_the_syntax_errors_of_a_slow_search() {
    let workspace = json!({"diagnostics": {"refreshSupport": true}});
    let mut client = Client::with(json!({"textDocument": {"diagnostic": {}}, "workspace": workspace}));
    client.open(URI, &(endless() + "a > > b\n"));
    client.until(|client| client.heard_of("workspace/diagnostic/refresh").next().map(drop));
    assert_eq!(client.request_of("textDocument/diagnostic", URI)["items"][0]["code"], "syntax");
}

#[test]
fn no_figures_are_given_for_a_result_that_is_not_there_yet() {
    for earlier in [None, Some("w1 < w2\n")] {
        let mut client = Client::editing(earlier.unwrap_or(&endless()));
        if earlier.is_some() {
            client.diagnostics(URI);
            client.set_text(URI, &endless());
        }
        let summary = "minimal, learning from 120 samples";
        let lexicon = client.request_of("abgram/lexicon", URI);
        assert_eq!((text(&lexicon["summary"]), &lexicon["searching"]), (summary, &json!(true)));
        let lens = client.request_of("textDocument/codeLens", URI);
        assert_eq!(lens[0]["command"]["title"], format!("{summary} (searching…)"));
        let status =
            client.until(|client| client.heard_of("abgram/status").find(|it| it["searching"] == true).cloned());
        assert_eq!(status["summary"], summary);
        let hover = client.hover_text(URI, 2, 0);
        assert!(hover.contains("A search is running") && !hover.contains("no kept line"), "{hover}");
        assert_eq!(hover.contains("last result"), earlier.is_some(), "{hover}");
    }
}

#[test]
fn a_comment_leaves_a_search_running() {
    let mut client = Client::editing(&endless());
    let begun = progress(&mut client, "begin");
    client.change(URI, json!([edit((2, 0), (2, 0), "# a comment\n\n? w1 w2\n")]));
    // Only the first search has this token, so the result shows that it was still there to be cancelled.
    client.notify("window/workDoneProgress/cancel", json!({"token": begun["token"]}));
    client.diagnostics_when(URI, |all| all.iter().any(|it| it["code"] == "undecided" || it["code"] == "unproved"));
    assert_eq!(client.heard_of("window/workDoneProgress/create").count(), 1);
}

#[test]
fn an_edited_line_has_a_provisional_verdict_until_the_search_ends() {
    let mut client = Client::editing(&format!("John : np\nJohn < walks\n{}", endless()));
    let begun = progress(&mut client, "begin");
    client.notify("window/workDoneProgress/cancel", json!({"token": begun["token"]}));
    client.diagnostics_when(URI, |all| !all.is_empty());
    client.change(URI, json!([edit((2, 0), (2, 0), "walks > John\nJohn < walks\n* John < walks\n")]));
    let mut notes = client.until(|client| {
        client.published(URI).find(|params| params["version"] == 2).and_then(|it| it["diagnostics"].as_array().cloned())
    });
    notes.retain(|it| it["code"] == "provisional");
    assert_eq!(notes.iter().map(|it| &it["range"]["start"]["line"]).collect::<Vec<_>>(), [2, 4]);
    assert!(text(&notes[0]["message"]).contains("the last grammar does not generate this: two pieces"), "{notes:?}");
    assert!(client.hover_text(URI, 3, 0).contains("provisional"));
    client.set_text(URI, "%learn minimal\nJohn < walks\nwalks > John\n");
    client.diagnostics_when(URI, <[Value]>::is_empty);
}
