//! What a hover says.

use crate::client::{Client, URI, unmarked};

/// The hover at `$0`.
fn hover(marked: &str) -> String {
    let (text, (line, column)) = unmarked(marked);
    Client::editing(&text).hover_text(URI, line, column)
}

#[track_caller]
fn check(marked: &str, parts: &[&str]) {
    let shown = hover(marked);
    parts.iter().for_each(|part| assert!(shown.contains(part), "no {part:?} in:\n{shown}"));
}

#[test]
fn a_word_shows_its_type() {
    check("John : np\nJohn < wa$0lks\n", &["```abgram\nwalks : np\\t\n```"]);
}

#[test]
fn a_bracket_or_mark_shows_its_phrase() {
    check("man : n\nwalks : np\\t\n$0(the > man) < walks\n", &["the man : np"]);
    check("man : n\nwalks : np\\t\n(the $0> man) < walks\n", &["the man : np"]);
}

#[test]
fn a_left_out_sample_shows_the_failed_unification() {
    check("John < walks\nMary < walks\nwal$0ks > John\n", &["left out", "different slashes", "[line 1]"]);
}

#[test]
fn a_check_shows_its_verdict() {
    check("John < walks\n$0? John walks\n", &["Generated as `t`", "───<"]);
    check("John < walks\n$0? John runs\n", &["Not generated: unknown word `runs`"]);
    check("John < walks\n$0* walks John\n", &["as it should be"]);
    check("the : np/n\ndog : n\n$0? the dog\n", &["derives `np` where the goal `t` is wanted"]);
}

#[test]
fn words_stay_text() {
    check("a < b\n$0? \"<b>\" * ` $\n", &["`\"<b>\"`", "`\"*\"`", "`` ` ``", "`$`"]);
    check("a < $0```\n", &["````abgram\n``` : "]);
}

#[test]
fn a_word_shows_why_it_has_its_type() {
    let corpus = "John : np\nBill < sleeps\nMary < wa$0lks\nJohn < runs\nMary < runs\n";
    check(corpus, &["Takes `np` on its left and gives a sentence, `t`.", "in 1 sample", "Shared with `runs`."]);
    let shown = hover(corpus);
    let cited: Vec<&str> = shown.lines().filter_map(|line| line.strip_prefix("- [line ")?.split(']').next()).collect();
    assert_eq!(cited, ["1", "3", "4", "5"]);
    assert!(shown.contains("(<untitled:corpus#L4>): `John < runs`"), "{shown}");
}

#[test]
fn a_word_shows_its_other_types_with_counts() {
    let corpus = "%learn optimal\nJohn, Mary : np\nJohn < walks\nMary < walks\nwal$0ks > John\n";
    check(corpus, &["```abgram\nwalks : t/np\n```", "walks : np\\t  # 2 samples"]);
}

#[test]
fn a_bracket_shows_a_small_derivation() {
    check("man : n\nwalks : np\\t\n$0(the > man) < walks\n", &["the   man\nnp/n   n\n────────>\n   np\n```"]);
}

#[test]
fn a_string_shows_its_structure() {
    check("(the > man) < walks\n? the man wa$0lks\n", &["The structure found is `(the > man) < walks`."]);
}

#[test]
fn a_type_is_read_in_words() {
    let reading = "takes `np` on its right, then `np` on its left, and gives a sentence, `t`";
    check("loves : (np\\t)$0/np", &[reading, "is the type of `loves`"]);
    check("%notation ccg\nloves : t\\np$0/np", &[reading]);
    check("%type vp = np\\t\nwalks : v$0p", &["`vp` stands for `np\\t`, which takes `np` on its left"]);
    check("John : np\nwalks : x$07\\t\nJohn < walks", &["`x7` is a variable, which learning made `np`"]);
    check("the : np/n\nman : n\n? the man : $0_", &["the phrase is `np`"]);
}

#[test]
fn variables_keep_their_names_when_an_unrelated_line_changes() {
    let corpus = "John < walks\n(every > ma$0n) > walks\n";
    for (before, after) in [("", "(a > b) < c\n"), ("# note\n? a b\n", ""), ("Mary < walks\n", "")] {
        check(&format!("{before}{corpus}{after}"), &["man : x2\n"]);
    }
}

#[test]
fn a_type_is_said_to_be_forced_only_where_learning_had_no_choice() {
    let (structure, sharing) = ("the search's choice of structure", "the learner's choice of which uses share a type");
    let chain = "John : np\nJohn < runs\nMary < runs\nMary < wa$0lks\n";
    for (marked, reason) in [
        ("John wa$0lks\nMary walks\nJohn : np\n".into(), structure),
        ("(the > man) wa$0lks\nthe : np/n\n".into(), structure),
        ("John : np\nJohn walks\nJohn < wa$0lks\n".into(), "together force"),
        (chain.into(), "together force"),
        (format!("%learn 2-valued\n{chain}"), sharing),
        (format!("%learn optimal\n{chain}"), sharing),
        ("%learn optimal\nJohn : np\nJohn < wa$0lks\n".into(), "together force"),
        ("John : np\nJohn : n\nJohn < wa$0lks\n".into(), sharing),
        ("walks : np\\t\nJohn wa$0lks\n".into(), "This line forces"),
    ] {
        let marked: String = marked;
        let (text, (line, column)) = unmarked(&marked);
        let mut client = Client::editing(&text);
        client.diagnostics(URI);
        let shown = client.hover_text(URI, line, column);
        assert!(shown.contains(reason), "no {reason:?} in:\n{shown}");
        assert_eq!(shown.contains("force"), reason.contains("force"), "{shown}");
    }
}
