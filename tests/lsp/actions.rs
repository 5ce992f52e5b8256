//! Quick fixes and other actions: what is offered, and that it does what it says.

use serde_json::{Value, json};

use crate::client::{Client, URI, applied, folder, text, unmarked, uri_of};

/// The title and the resulting text of each action at `$0`. Each must leave fewer faults, or as a refactoring no more.
fn offered(marked: &str) -> Vec<(String, String)> {
    let (before, cursor) = unmarked(marked);
    let mut client = Client::editing(&before);
    let faults = client.faults(URI);
    let actions = client.actions(URI, cursor);
    let apply = |action: &Value| {
        let change = &action["edit"]["documentChanges"][0];
        assert_eq!(change["textDocument"], json!({"uri": URI, "version": 1}));
        let after = applied(&before, &change["edits"]);
        client.set_text(URI, &after);
        let left = client.faults(URI).len() + usize::from(action["kind"] == "quickfix");
        assert!(
            left <= faults.len() + usize::from(text(&action["title"]).ends_with("fails 1 more check")),
            "{} leaves {:?}",
            action["title"],
            client.faults(URI)
        );
        (text(&action["title"]).to_owned(), after)
    };
    actions.iter().map(apply).collect()
}

/// Some action whose title starts so gives a text with this part.
#[track_caller]
fn check(marked: &str, title: &str, part: &str) {
    let all = offered(marked);
    assert!(all.iter().any(|(own, after)| own.starts_with(title) && after.contains(part)), "{all:#?}");
}

#[track_caller]
fn check_absent(marked: &str, title: &str) {
    let all = offered(marked);
    assert!(all.iter().all(|(own, _)| !own.starts_with(title)), "{all:#?}");
}

const NAMES: &str = "John, Mary : np\nJohn < walks\nMary < walks\nJohn < (loves > Mary)\nMary < (loves > John)\n";

#[test]
fn a_mark_is_flipped() {
    let marked = format!("{NAMES}$0Mary < (loves < Mary) # kept\n");
    assert_eq!(offered(&marked)[0].0, "Flip the mark: “loves > Mary”");
    check(&marked, "Flip", "\nMary < (loves > Mary) # kept\n");
    check(&format!("{NAMES}? $0John > walks"), "Flip", "? John < walks");
    check_absent(&format!("{NAMES}$0walks > John"), "Flip");
}

#[test]
fn brackets_are_moved() {
    check(&format!("{NAMES}$0(Mary < loves) > (Mary : np)"), "Rebracket", "\nMary < (loves > (Mary : np))");
    check(&format!("{NAMES}$0(Sue < loves) > Mary"), "Rebracket", "\nSue < (loves > Mary)");
    check_absent(&format!("{NAMES}$0((Mary < loves) # why\n  > Mary)"), "Rebracket");
}

#[test]
fn a_use_gets_a_sense() {
    check(&format!("{NAMES}$0walks > John"), "Give this use", "\nwalks@2 > John");
    check(&format!("{NAMES}walks@2 > Mary\n$0walks > John"), "Use the sense", "\nwalks@2 > John");
    check(&format!("{NAMES}walks@2 : n\n$0walks > John"), "Give this use", "\nwalks@3 > John");
    // The sense would make the starred line generated.
    check_absent(&format!("{NAMES}* walks Mary\n$0walks > John"), "Give this use");
}

#[test]
fn a_misspelt_word_is_corrected() {
    check(&format!("{NAMES}$0? John wlaks"), "Change “wlaks” to “walks”", "? John walks");
    check(&format!("{NAMES}walk : n\n$0John < walk"), "Change “walk” to “walks”", "n\nJohn < walks");
    check_absent(&format!("{NAMES}$0? John lives"), "Change");
}

#[test]
fn an_unknown_word_is_assigned_or_learned() {
    check(&format!("{NAMES}$0? John runs"), "Assign", "\nruns : np\\t\n? John runs");
    check(&format!("{NAMES}$0? John < runs"), "Learn from it", "\nJohn < runs");
}

#[test]
fn the_class_moves_to_the_least_that_covers() {
    check("%learn rigid # why\r\n(a) : p\r\n$0(a) : q\r\n(a) : r\r\n", "Write", "%learn 3-valued # why\r\n(a)");
    check(&format!("{NAMES}$0walks > John\n"), "Write “%learn 2-valued”", "%learn 2-valued\nJohn, Mary");
    check_absent("a : p\n$0(a) : q\n", "Write “%learn");
}

#[test]
fn the_goal_and_the_notation_are_set() {
    check("John : np\nwalks : np\\s\n$0? John walks\n", "Write “%goal s”", "%goal s\nJohn");
    check("%goal s\r\nJohn : np\r\nwalks : s\\np\r\n$0? John walks", "Write “%notation ccg”", "%notation ccg\r\n%goal");
    check("John : np\nwalks : s\\np\n$0? John walks", "Write “%notation ccg” and", "%notation ccg\n%goal s\nJohn");
    check_absent("John : np\nwalks : np\\t\n$0? walks John", "Write");
}

#[test]
fn a_collapse_is_undone_by_a_sense() {
    let marked = "(John < walks) < (and > (Mary < walks))\n$0(John < (and > Mary)) < walks\n";
    assert_eq!(offered(marked)[0].0, "Give this use a sense of its own: “and@2”");
}

#[test]
fn the_kept_side_of_a_conflict_can_take_the_sense() {
    check("John < $0walks\nwalks > John\n", "Give this use", "John < walks@2\nwalks > John");
}

#[test]
fn a_star_or_a_directive_gives_way() {
    check(&format!("{NAMES}$0* John loves John"), "Accept", "\n? John loves John");
    check("%goal s\n$0%goal q # why\n", "Remove", "%goal s\n # why\n");
}

#[test]
fn each_near_miss_has_its_fix() {
    let fixes = [
        ("John => NP", "John : NP"),
        ("a -> b", "a > b"),
        ("(we > are) > #1", "(we > are) > \"#1\""),
        ("at > 10:30", "at > \"10:30\""),
        ("mail > a@b.com", "mail > \"a@b.com\""),
        ("FA(a, b)", "a > b"),
        ("%lern rigid", "%learn rigid"),
        ("%learn rigd", "%learn rigid"),
        ("John,Mary : np", "John, Mary : np"),
        ("John , Mary : np", "John, Mary : np"),
        ("a > b > c", "a > (b > c)"),
        ("a : b\\c/d", "a : (b\\c)/d"),
        ("a > (b > c", "a > (b > c)"),
        ("(das > Mädchen < schläft", "(das > Mädchen) < schläft"),
        ("John < (sees > Mary\n  ? John sees Mary", "John < (sees > Mary)\n  ? John sees Mary"),
        ("(犬 ＜ が) ＜ 走る", "(犬 < が) < 走る"),
        ("[John [loves Mary]]", "(John (loves Mary))"),
        ("John = np", "John : np"),
    ];
    for (slip, mended) in fixes {
        check(&format!("é < 𝔸\n$0{slip}\n"), "", &format!("\n{mended}\n"));
    }
}

#[test]
fn a_structure_is_filled_in() {
    check(&format!("{NAMES}$0Sue loves Mary"), "Fill in", "\nSue < (loves > Mary)");
    check(&format!("{NAMES}? $0John loves (Mary : np) # ok"), "Fill in", "? John < (loves > (Mary : np)) # ok");
}

#[test]
fn pinning_writes_every_entry() {
    check("%learn optimal\nJohn : np\nJohn < $0walks\nwalks > John\n", "Pin", "\nwalks : np\\t, t/np\n");
    check("John < $0walks\n", "Pin", "walks : x1\\t\nJohn < walks\n");
    check("%notation ccg\n# one\nJohn < $0walks\n", "Pin", "ccg\nwalks : t\\x1\n# one\n");
    check_absent("walks : _\nJohn < $0walks\n", "Pin");
}

#[test]
fn a_variable_is_named() {
    check("John < $0walks\nMary < walks\n", "Call “x1” “np”", "John : np\nJohn < walks");
    check("John < walks\n(every > $0man) > walks\n", "Call “x2” “n”", "\nman : n\n");
}

#[test]
fn a_large_corpus_gets_its_fixes_from_the_grammar() {
    let corpus: String = (0..6_000).map(|n| format!("(the > n{}) < v{}\n", n % 70, n % 11)).collect();
    check(&format!("{corpus}$0(the < n1) < v2"), "Flip", "\n(the > n1) < v2");
}

#[test]
fn the_grammar_is_written_to_a_new_file() {
    let (_folder, path) = folder();
    let uri = uri_of(&path.join("corpus.abg"));
    let mut client = Client::full();
    client.open(&uri, "John < walks");
    let command = client.actions(&uri, (0, 0)).pop().unwrap()["command"].clone();
    for name in ["corpus.grammar.abg", "corpus.grammar-2.abg"] {
        assert_eq!(client.request("workspace/executeCommand", command.clone()), uri_of(&path.join(name)));
        assert_eq!(std::fs::read_to_string(path.join(name)).unwrap(), "John : x1\nwalks : x1\\t\n");
    }
}
