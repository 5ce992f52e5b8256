//! Hints, colours, the lens, pulled diagnostics and the note on a collapse.

use serde_json::{Value, json};

use crate::client::{Client, URI, about, applied, edit, items, range, span, text};

/// The text with its hints drawn in.
fn hinted(source: &str) -> String {
    let hints = Client::editing(source).request_of("textDocument/inlayHint", URI);
    let insert = |hint: &Value| json!({"range": {"start": hint["position"], "end": hint["position"]}, "newText": format!("«{}»", text(&hint["label"]))});
    applied(source, &items(&hints).map(insert).collect())
}

#[test]
fn a_type_is_hinted_where_it_is_news() {
    assert_eq!(hinted("𝔸 : np\n𝔸 < walks\nMary < walks"), "𝔸 : np\n𝔸 < walks«⌊np\\t⌋»\nMary«⌊np⌋» < walks");
    assert_eq!(hinted("a : _\nb : n\na > b\n? a b : _"), "a : _«= t/n»\nb : n\na > b\n? a b : _«= t»");
    let far_apart = hinted(&format!("a < b\n{}a < b", "c < d\n".repeat(20)));
    assert!(far_apart.ends_with("\na«⌊x1⌋» < b«⌊x1\\t⌋»"), "{far_apart}");
}

#[test]
fn hints_keep_to_the_range_and_do_not_depend_on_it() {
    let mut params = about(URI, 0, 0);
    params["range"] = range((1, 0), (1, 99));
    let hints = Client::editing("a < b\nc < b\nd < b").request("textDocument/inlayHint", params);
    assert_eq!(items(&hints).map(|hint| &hint["position"]).collect::<Vec<_>>(), [&json!({"line": 1, "character": 1})]);
}

#[test]
fn tokens_are_ordered_and_within_their_lines() {
    let source = "# 𝔸\r\n%type vp = x1\\t\r\n𝔸, b@1 : np\r\n(𝔸 # why\r\n  < runs) : t\r\na > >\r\n%learn rigid";
    let mut client = Client::editing(source);
    let legend = client.offer["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"].clone();
    let tokens = client.request_of("textDocument/semanticTokens/full", URI);
    assert_eq!(tokens, client.request_of("textDocument/semanticTokens/range", URI));
    let numbers: Vec<usize> = items(&tokens["data"]).map(|number| number.as_u64().unwrap() as usize).collect();
    let lines: Vec<Vec<u16>> = source.lines().map(|line| line.encode_utf16().collect()).collect();
    let (mut line, mut column) = (0, 0);
    let decode = |token: &[usize]| {
        (line, column) = (line + token[0], if token[0] == 0 { column + token[1] } else { token[1] });
        format!("{} {}", String::from_utf16(&lines[line][column..column + token[2]]).unwrap(), text(&legend[token[3]]))
    };
    let expected = "# 𝔸 comment, %type keyword, vp macro, = operator, x1 typeParameter, \\ operator, t type, \
                    𝔸 variable, b variable, @1 property, : operator, np type, 𝔸 variable, # why comment, < operator, \
                    runs function, : operator, t type, %learn keyword, rigid string";
    assert_eq!(numbers.chunks(5).map(decode).collect::<Vec<_>>().join(", "), expected);
}

#[test]
fn an_annotated_word_is_coloured_by_its_annotation() {
    let mut client = Client::editing("%learn optimal\n(fish : np) < (fish : np\\t)\n");
    let legend = client.offer["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"].clone();
    let tokens = client.request_of("textDocument/semanticTokens/full", URI);
    let numbers: Vec<usize> = items(&tokens["data"]).map(|number| number.as_u64().unwrap() as usize).collect();
    let of_fish = numbers.chunks(5).filter(|token| token[2] == "fish".len()).map(|token| text(&legend[token[3]]));
    assert_eq!(of_fish.collect::<Vec<_>>(), ["variable", "function"]);
}

#[test]
fn the_lens_gives_the_verdict() {
    let lenses = Client::editing("a < b\nc < b\nb > a").request_of("textDocument/codeLens", URI);
    assert_eq!(lenses[0]["command"]["title"], "rigid, 2 of 3 samples, 3 words");
}

#[test]
fn diagnostics_are_pulled_or_pushed_but_not_both() {
    let mut pushed = Client::editing("a < b\nb > a");
    let mut pulling = Client::with(json!({"textDocument": {"diagnostic": {}}}));
    assert!(pulling.offer["capabilities"]["diagnosticProvider"].is_object());
    assert!(pushed.offer["capabilities"]["diagnosticProvider"].is_null());
    pulling.open(URI, "a < b\nb > a");
    let report = pulling.request_of("textDocument/diagnostic", URI);
    assert_eq!(report, json!({"kind": "full", "items": pushed.diagnostics(URI)}));
    pulling.shut_down();
    assert!(pulling.heard.is_empty());
}

const COORDINATION: &str = "(John < walks) < (and > (Mary < walks))\n(John < (and > Mary)) < walks\n";

#[test]
fn a_sample_that_makes_a_name_a_sentence_is_noted() {
    let [note] = &Client::editing(COORDINATION).diagnostics(URI)[..] else { panic!("one note is expected") };
    assert_eq!((&note["code"], &note["severity"], span(&note["range"])), (&json!("collapse"), &json!(3), [1, 0, 29]));
    assert!(text(&note["message"]).contains("gives the type of a whole sentence to `John` and `Mary`"));
    assert_eq!(span(&note["relatedInformation"][0]["location"]["range"]), [0, 1, 5]);
}

#[test]
fn ordinary_learning_is_no_collapse() {
    let corpora = [
        "John < walks\nMary < walks\nBill < runs\nSue < runs\nJohn < runs\n",
        "John < walks\nMary < walks\nJohn < (says > (Mary < walks))\nJohn < (walks < fast)\n",
        &COORDINATION.replacen("and", "and@s", 1),
    ];
    corpora
        .iter()
        .for_each(|corpus| assert_eq!(Client::editing(corpus).diagnostics(URI), [] as [Value; 0], "{corpus}"));
}

#[test]
fn a_noun_used_as_a_name_is_noted_at_any_size() {
    for size in [40, 6_000] {
        let pair = |n: u64| format!("name{} < verb{}\n(the > noun{}) < verb{}\n", n % 5, n % 3, n % 7, n % 3);
        let mut client = Client::editing(&(0..size / 2).map(pair).collect::<String>());
        assert!(client.diagnostics(URI).is_empty());
        client.change(URI, json!([edit((9, 0), (9, 0), "noun1 < verb0\n")]));
        let notes = client.diagnostics_when(URI, |list| !list.is_empty());
        assert_eq!((notes.len(), span(&notes[0]["range"])), (1, [9, 0, 13]));
        assert!(["`name0`", "`noun0`"].iter().all(|word| text(&notes[0]["message"]).contains(word)));
        // A second such sample shows that it was meant.
        client.change(URI, json!([edit((0, 0), (0, 0), "noun2 < verb1\n")]));
        client.diagnostics_when(URI, <[Value]>::is_empty);
    }
}
