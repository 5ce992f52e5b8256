//! `%learn`, `%budget`, `%goal`, `%type` and `%use`.

use abgram::ide;
use abgram::learn::Class;

use crate::common::command::{Ran, abgram_in, folder};
use crate::{codes, learned, only_fault};

#[test]
fn classes_and_budgets_are_read() {
    let settings = |text| ide::learn_text(text).settings();
    assert_eq!(settings("").class, Class::RIGID);
    for (text, class) in [
        ("%learn 1-valued", Class::RIGID),
        ("%learn 12-valued # many", Class::Valued(12)),
        ("%learn least-valued", Class::LeastValued),
        ("%learn\toptimal", Class::Optimal),
        ("%learn minimal", Class::Minimal),
        ("%learn minimal-lex", Class::MinimalLex),
    ] {
        assert_eq!((settings(text).class, learned(text).as_str()), (class, ""));
    }
    assert_eq!(settings("%budget 50000000").budget, 50_000_000);
}

#[test]
fn a_value_that_makes_no_sense_is_an_error_on_its_line() {
    let lines = [
        "%learn",
        "%learn 0-valued",
        "%learn -1-valued",
        "%learn rigid optimal",
        "%budget 0",
        "%budget -5",
        "%budget many",
        "%goal",
        "%goal x1",
        "%goal _",
        "%goal a/b",
        "%goal a b",
        "%notation",
        "%notation polish",
        "%type",
        "%type vp",
        "%type vp =",
        "%type x1 = n",
        "%type a = a/b",
        "%use",
        "%use a.abg",
        "%use \"a\" \"b\"",
    ];
    for line in lines {
        assert_eq!(codes(&format!("a < b\n{line}\n? a b")), [(2, "syntax")], "{line}");
    }
    only_fault("%learn optimial", "syntax", &["`optimal`"]);
}

#[test]
fn the_goal_holds_for_the_whole_file() {
    assert_eq!(learned("a < b\n%goal s\n? a b\nc : t\n* c"), "%goal s\na : x1\nb : x1\\s\nc : t\n");
    assert_eq!(learned("%goal S[dcl]\na"), "%goal S[dcl]\na : S[dcl]\n");
}

#[test]
fn abbreviations_stand_anywhere_and_share_variables() {
    assert_eq!(learned("b : vp/n\n%type tv = vp/np\n%type vp = np\\t\nc : tv"), "b : (np\\t)/n\nc : (np\\t)/np\n");
    assert_eq!(learned("%type m = x1/x1\na : m\nb : x1\n(b) : n"), "a : n/n\nb : n\n");
    assert_eq!(learned("%type m = n/n\na : \"m\""), "a : m\n");
    only_fault("%type a = b/n\n%type b = a/n", "syntax", &["recursive"]);
}

#[test]
fn directives_of_one_file_that_disagree_are_reported() {
    for text in [
        "%learn rigid\n%learn optimal",
        "%goal s\n%goal t",
        "%type a = n\n%type a = np",
        "%notation ccg\n%notation lambek",
    ] {
        let fault = only_fault(text, "disagreement", &[]);
        assert_eq!((fault.line, fault.related), (2, vec![1]));
    }
    assert_eq!(codes("%goal s\n%goal s"), []);
}

/// Runs the command on the first of the files.
fn on_files(command: &[&str], files: &[(&str, &str)]) -> Ran {
    abgram_in(folder(files).path(), &[command, &[files[0].0]].concat(), "")
}

#[track_caller]
fn learned_from(files: &[(&str, &str)]) -> String {
    let ran = on_files(&["learn"], files);
    assert_eq!(ran.status, 0, "{ran:?}");
    ran.out
}

#[test]
fn a_used_file_is_relative_to_its_user_and_brings_its_abbreviations() {
    let files = [
        ("top/main.abg", "%use \"lib/a.abg\"\nwalks : vp\n? John walks"),
        ("top/lib/a.abg", "%use \"../../b.abg\"\nJohn : np"),
        ("b.abg", "%notation ccg\n%type vp = t\\np"),
    ];
    assert_eq!(learned_from(&files), "John : np\nwalks : np\\t\n");
}

#[test]
fn a_file_joins_once_however_it_is_reached() {
    let files = [
        ("main.abg", "%use \"main.abg\"\n%use \"a.abg\"\n%use \"./a.abg\"\n%use \"b.abg\""),
        ("a.abg", "%use \"b.abg\"\nw : _/n\n? w"),
        ("b.abg", "%use \"a.abg\"\n%use \"main.abg\""),
    ];
    let ran = on_files(&["learn"], &files);
    assert_eq!((ran.out.as_str(), ran.err.matches("not-generated").count()), ("w : x1/n\n", 1));
}

#[test]
fn variables_are_local_to_their_file() {
    let files =
        [("main.abg", "%use \"a.abg\"\nb : x1\n(b) : np\nc : m"), ("a.abg", "a : x1\n%type m = x1/x1\n(a) : n")];
    assert_eq!(learned_from(&files), "a : n\nb : np\nc : n/n\n");
}

#[test]
fn a_used_class_and_goal_hold_unless_the_user_sets_them() {
    let used = ("a.abg", "%learn optimal\n%goal s");
    assert_eq!(learned_from(&[("main.abg", "%use \"a.abg\"\na > a"), used]), "%goal s\na : s/x1, x1\n");
    let ran = on_files(
        &["check", "--format", "json"],
        &[("main.abg", "%use \"a.abg\"\n%learn rigid\n%goal q\na > a\nb\n? b : q"), used],
    );
    let found: Vec<String> = ran.json().iter().map(|record| format!("{} {}", record["line"], record["code"])).collect();
    assert_eq!(found, ["2 \"overridden\"", "3 \"overridden\"", "4 \"not-learnable\""]);
}

#[test]
fn used_files_that_disagree_are_reported() {
    let files = [("main.abg", "%use \"a.abg\"\n%use \"b.abg\""), ("a.abg", "%goal s"), ("b.abg", "%goal q")];
    let ran = on_files(&["check", "--format", "json"], &files);
    let record = &ran.json()[0];
    assert_eq!((ran.status, &record["file"], &record["related"][0]["file"]), (1, &"b.abg".into(), &"a.abg".into()));
}

#[test]
fn a_conflict_links_across_files() {
    let ran = on_files(&["check", "--format", "json"], &[("main.abg", "%use \"a.abg\"\na > b"), ("a.abg", "\na : np")]);
    let warning = ran.json().into_iter().find(|record| record["code"] == "not-learnable").unwrap();
    assert_eq!((&warning["related"][0]["file"], &warning["related"][0]["line"]), (&"a.abg".into(), &2.into()));
}

#[test]
fn a_missing_used_file_costs_only_its_line() {
    let ran = on_files(&["learn"], &[("main.abg", "%use \"gone.abg\"\na")]);
    assert_eq!((ran.status, ran.out.as_str()), (1, "a : t\n"));
    assert!(ran.err.contains("main.abg:1:6") && ran.err.contains("no such file"), "{}", ran.err);
}
