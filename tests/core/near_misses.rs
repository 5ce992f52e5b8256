//! Slips get an error that names the cause, and fixes that work.

use abgram::syntax::{Parser, SyntaxError};

use crate::common::for_seeds;
use crate::{codes, fixes, only_fault};

fn error(text: &str) -> SyntaxError {
    Parser::default().statement(text).expect_err(text)
}

/// The slip, some words of its message, and the first fix offered.
const SLIPS: &[(&str, &str, &str)] = &[
    ("John => NP", "colon", "John : NP"),
    ("walks => np\\t", "colon", "walks : np\\t"),
    ("walks => (np\\t)/np", "colon", "walks : (np\\t)/np"),
    ("the > man => np", "colon", "the > man : np"),
    ("a -> b", "not a mark", "a > b"),
    ("a->b", "not a mark", "a>b"),
    ("a <- b", "not a mark", "a < b"),
    ("(a -> b) < c", "not a mark", "(a > b) < c"),
    ("a -> (b > c)", "not a mark", "a > (b > c)"),
    ("we are #1", "quoted", "we are \"#1\""),
    ("we < (are > #1)", "quoted", "we < (are > \"#1\")"),
    ("10:30", "quoted", "\"10:30\""),
    ("(at > 10:30) < go", "quoted", "(at > \"10:30\") < go"),
    ("?10:30 came", "quoted", "?\"10:30\" came"),
    ("see http://a.example/b", "quoted", "see \"http://a.example/b\""),
    ("a@b.com", "sense", "\"a@b.com\""),
    ("a@b.com, c : n", "sense", "\"a@b.com\", c : n"),
    ("a@b.com: n", "sense", "\"a@b.com\": n"),
    ("*@home", "sense", "*\"@home\""),
    ("FA(a, b)", "mark", "a > b"),
    ("? BA(John, FA(likes, Mary))", "mark", "? John < (likes > Mary)"),
    ("f_R(a,b)", "mark", "a < b"),
    ("((every, man)_1, walks)_2", "mark", "(every > man) < walks"),
    ("%lern rigid", "`%learn`", "%learn rigid"),
    ("%Goal s", "`%goal`", "%goal s"),
    ("% learn rigid", "`%learn`", "%learn rigid"),
    ("% a remark", "comment", "# a remark"),
    ("%notation CCG", "`ccg`", "%notation ccg"),
    ("John,Mary : np", "comma", "John, Mary : np"),
    ("John , Mary : np", "comma", "John, Mary : np"),
    ("John, : np", "comma", "John : np"),
    ("John :: np", "one colon", "John : np"),
    ("John := np", "one colon", "John : np"),
    ("John : np;", "needs no `;`", "John : np"),
    ("walks : np\\t.", "needs no `.`", "walks : np\\t"),
    ("walks : np\\\\t", "written once", "walks : np\\t"),
    ("walks : t|np", "with a slash", "walks : \"t|np\""),
    ("a > b > c", "brackets", "(a > b) > c"),
    ("? x (a < b c > d : n)", "brackets", "? x ((a < b c) > d : n)"),
    ("a : 2nd", "letter", "a : \"2nd\""),
    (r#""a\b\c" : n"#, "backslash", r#""a\\b\\c" : n"#),
    ("a < (b > (c > d", "never closed", "a < (b > (c > d))"),
    ("(das > Mädchen < schläft", "never closed", "(das > Mädchen) < schläft"),
    ("((das > Mädchen < schläft) < gut", "never closed", "((das > Mädchen) < schläft) < gut"),
    ("? (a > (b > c < (d > e", "never closed", "? (a > (b > c)) < (d > e)"),
    ("(old > man : n < walks", "never closed", "(old > man : n) < walks"),
    ("a : (np\\t, n", "never closed", "a : (np\\t), n"),
    ("a < (b > c < d", "brackets", "a < ((b > c) < d)"),
    ("a < (b -> c", "not a mark", "a < (b > c)"),
    ("John : NP {\\x.john", "meaning", "John : NP {\\x.john}"),
    ("John : NP{\\x.john}", "meaning", "John : NP {\\x.john}"),
    ("a < b)", "closes no bracket", "a < b"),
    ("das > Kind) < lacht", "closes no bracket", "(das > Kind) < lacht"),
];

#[test]
fn each_slip_is_named_and_every_fix_for_it_parses() {
    for &(slip, cause, mended) in SLIPS {
        only_fault(slip, "syntax", &[cause]);
        let fixed: Vec<String> = error(slip).fixes.iter().map(|fix| fix.edit.apply(slip)).collect();
        assert_eq!(fixed.first().map(String::as_str), Some(mended), "{slip}");
        for text in fixed {
            assert!(codes(&text).iter().all(|&(_, code)| code != "syntax"), "{slip} is mended as {text}");
        }
    }
}

#[test]
fn a_bracket_is_closed_before_the_statements_that_it_swallowed() {
    let nexts =
        ["? Mary sleeps", "* sleeps Mary", "Mary < sleeps", "Mary sleeps", "Sue, Ann : np", "%goal t", "? (a >"];
    for (open, closed) in [
        ("John < (sees > Mary", "John < (sees > Mary)"),
        ("John < (sees > Mary # why", "John < (sees > Mary) # why"),
        ("John < (sees >\n  (the > man", "John < (sees >\n  (the > man))"),
        ("John < (sees\n  > (old\n  man)", "John < (sees\n  > (old\n  man))"),
        ("(das > Mädchen < schläft", "(das > Mädchen) < schläft"),
        ("sees : (np\\t", "sees : (np\\t)"),
    ] {
        for next in nexts {
            let text = format!("{open}\n  {next}\n");
            only_fault(&text, "syntax", &["never closed"]);
            let mended: Vec<String> = fixes(&text, 0).into_iter().map(|(_, text)| text).collect();
            assert_eq!(mended, [format!("{closed}\n  {next}\n")]);
        }
    }
    assert_eq!(fixes("John < (sees >\n  ? Mary sleeps", 0), []);
}

#[test]
fn a_fix_keeps_the_kind_of_a_statement() {
    let mended = |text: &str| fixes(text, 0).into_iter().map(|(_, text)| text).collect::<Vec<_>>();
    assert_eq!(mended("John => NP"), ["John : NP"]);
    assert_eq!(mended("John => NP {\\x.john}"), ["John : NP {\\x.john}"]);
    assert_eq!(mended("sees => (S\\NP)/NP {\\x y.see(y,x)}"), ["sees : (S\\NP)/NP {\\x y.see(y,x)}"]);
    assert_eq!(mended("John, #1 : np"), ["John, \"#1\" : np"]);
    assert_eq!(mended("%frobnicate all"), ["#frobnicate all"]);
    assert!(mended("John => NP N").iter().all(|text| text.starts_with("John :")));
}

#[test]
fn a_type_in_the_notation_of_another_field_is_no_constant() {
    for ty in ["e→t", "e → t", "e->t", "e -> t", "<e,t>"] {
        only_fault(&format!("walks : {ty}"), "syntax", &["with a slash"]);
    }
    only_fault("John : np // a name", "syntax", &["a comment starts with `#`"]);
    assert_eq!(codes("a : NP[case=nom|acc], v.t, \"np;\""), []);
}

#[test]
fn a_statement_that_breaks_off_after_a_mark_is_told_how_to_go_on() {
    assert!(error("John < (loves >").message.contains("indented more deeply"));
    assert!(!error("John <").message.contains("indented"));
}

#[test]
fn what_only_looks_like_a_slip_is_read() {
    for text in ["a - > b", "a < - b", "C# < rocks", "FA (a > b)", "FA > a", "a@1 < b", "Note:np", "a < -b"] {
        assert!(Parser::default().statement(text).is_ok(), "{text}");
    }
}

#[test]
fn any_run_of_tokens_parses_or_gets_a_located_error_and_fixes_that_help() {
    let tokens = [
        "a", "é", "1", " ", " ", " ", "(", ")", ">", "<", ":", ",", "@", "#", "\"", "\\", "/", "_", "=", "-", "?", "*",
        "%", "[", "]", "FA", "_1", "%type ", "%goal ", "%use ", "\u{feff}", "\n ", "＜", "（", "）", "：", "？", "＃",
        "、", "％", "{", "}", "\u{3000}", "NP",
    ];
    for_seeds(30_000, |rng| {
        let text: String = (0..rng.usize(1..9)).map(|_| tokens[rng.usize(..tokens.len())]).collect();
        let mut parser = Parser::default();
        let Some(found) = parser.statement(&text).map_or_else(Some, |tree| parser.lookalike(&text, &tree)) else {
            return;
        };
        assert!(text.get(found.range.clone()).is_some(), "{text:?}: {found:?}");
        for fix in &found.fixes {
            assert_ne!(fix.edit.apply(&text), text, "{found:?}");
        }
    });
}
