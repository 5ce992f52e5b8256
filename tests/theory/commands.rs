//! What the commands say when there is no plain answer, and their exit statuses.

use serde_json::{Value, json};

use crate::common::command::{Ran, abgram_in, folder};
use crate::common::corpora::doubling;

const STRUCTURES: &str = "John < walks\nMary < walks\nMary < walks\n";

/// Runs a command line in a folder with the files `a`, `b` and so on.
pub fn run(line: &str, texts: &[&str]) -> Ran {
    let files = Vec::from_iter(["a", "b"].into_iter().zip(texts));
    abgram_in(folder(&files).path(), &Vec::from_iter(line.split(' ')), "")
}

#[track_caller]
pub fn check(line: &str, texts: &[&str], status: i32, out: &str, err: &str) {
    let ran = run(line, texts);
    assert!(ran.status == status && ran.out.contains(out) && ran.err.contains(err), "{ran:#?}");
    assert_eq!(ran.err.is_empty(), err.is_empty(), "{ran:#?}");
}

#[test]
fn each_listed_grammar_is_a_file_of_its_own() {
    let listed = run("learn --all a", &["%goal s\n%notation ccg\na b\n"]).out;
    let header = "%notation ccg\n%goal s";
    assert_eq!(
        listed,
        format!("# grammar 1\n{header}\na : s/x1\nb : x1\n\n# grammar 2\n{header}\na : x1\nb : s\\x1\n")
    );
}

#[test]
fn a_list_says_when_it_is_empty_or_cut_short() {
    check("learn --count a", &["a > a\n"], 1, "0\n", "no rigid grammar");
    let long = ["a b c d e f g h i j\n"];
    check("learn --count a --budget 50000", &long, 1, "at least ", "cut short");
    check("learn --all a --budget 50000", &long, 1, "# undecided", "cut short");
    check("generate a --max-length 30 --budget 50000", &["a, b : t, t/t\n"], 1, "a > a\n", "cut short");
    check("learn --count a", &["a b\na > b > c\n"], 1, "2\n", "error[syntax]");
}

#[test]
fn the_status_of_compare_is_its_answer() {
    let (right, left, one) = ("a : t, t/t\n", "a : t, t\\t\n", "a : t\n");
    check("compare a b", &[right, right], 0, "equal:", "");
    check(
        "compare a b",
        &[one, right],
        1,
        "narrower: a generates only some of the structures of b\nonly in b: a > a\n",
        "",
    );
    check("compare a b", &[right, one], 1, "wider:", "");
    check("compare a b", &[right, left], 1, "only in a: a > a\nonly in b: a < a\n", "");
    check("compare a b --strings 30", &[right, left], 0, "looked no further than length 30", "");
    check("compare a b --strings 30 --budget 3000", &[right, left], 3, "undecided:", "--budget");
    check("compare a b", &["%goal s\na : n\\s\nb : n\n", "b < a\n"], 0, "variants: yes, if named types count", "");
    check("compare a b", &["a@1 : t\na@2 : t/t\n", right], 0, "equal:", "only a has senses");
    check("compare - -", &[], 2, "", "not both");
}

#[test]
fn a_grammar_outside_a_domain_is_told_which_condition_fails() {
    check(
        "generate --characteristic a",
        &["a : t, t/t\n"],
        2,
        "",
        "only a rigid grammar has a characteristic sample, and `a`",
    );
    check("generate --characteristic a", &["%goal s\na : s\nb : n\n"], 0, "%goal s\na\n", "not adequate");
    check("generate a", &["a : n\n"], 0, "", "no sentence");
    check("trace a --class minimal", &["a > b\na b\n"], 2, "", "a:2: this sample is not a full structure");
    check("trace a", &["a > b\nb > a\n"], 1, "undefined from here on", "up to sample 2");
}

#[test]
fn what_the_budget_leaves_open_is_called_undecided() {
    let ambiguous = ["a : t/n, t/m\nb : n, m\n"];
    check("reduce a --budget 10", &ambiguous, 1, "a : t/n, t/m\n", "may not be in reduced form");
    check("analyze a --budget 10", &ambiguous, 1, "reduced form:  undecided", "--budget");
    check("trace a --budget 10", &["a b\n"], 1, "undecided", "--budget");
}

#[test]
fn analysis_names_the_entries_that_unify() {
    check("analyze a", &["a : t/x1, x1\n"], 0, "optimal:       yes", "");
    check("analyze a", &["a : t/x1, t/x2\nb : x1\nc : x2\n"], 0, "no: the types `t/x1` and `t/x2` of `a` unify", "");
    check("analyze a", &["$ : t/n\nb : n\n"], 0, "V  $ > $$\n", "");
}

#[test]
fn exponentially_long_types_are_no_trouble() {
    let corpus = doubling("w", 80);
    check("analyze a", &[&corpus], 0, "size:          at least ", "");
    check("reduce a", &[&corpus], 0, "%type T1", "");
    check("trace a --target a", &[&corpus], 0, "the hypothesis is right", "");
    check("compare a a", &[&corpus], 0, "variants: yes", "");
    check("learn --count a", &[&corpus], 0, "1\n", "");
}

#[test]
fn a_seed_fixes_the_random_sentences() {
    let random = |seed: u8| run(&format!("generate a --strings --count 10 --seed {seed}"), &["a, b : t, t/t\n"]).out;
    assert!(random(1) == random(1) && random(1) != random(2) && random(1).lines().count() == 10);
}

#[test]
fn a_trace_comes_as_json_and_as_a_plot() {
    let target = "John, Mary : np\nwalks : np\\t\n";
    let json: Value =
        serde_json::from_str(&run("trace a --target b --format json", &[STRUCTURES, target]).out).unwrap();
    let second = json!({"sample": 2, "line": 2, "text": "Mary < walks", "hypothesis": "changed", "degree": 1, "size": 4,
        "candidates": 1, "all_counted": true, "entries": [{"word": "Mary", "types": ["x1"]}]});
    assert_eq!(
        (&json["stages"][1], &json["stages"][2], &json["target"]["right_from"]),
        (&second, &Value::Null, &json!(2))
    );
    check("trace a --target b --format svg", &[STRUCTURES, target], 0, ">right from sample 2</text>", "");
    check("trace a --target b", &["John < walks\n", target], 0, "it lacks `Mary < walks`", "");
    check("trace a --target b", &[STRUCTURES, "John < walks\n"], 0, "the target lacks `Mary < walks`", "");
}
