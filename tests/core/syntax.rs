//! Statements, phrases and words.

use abgram::corpus::Line;
use abgram::grammar::Notation;
use abgram::grammar::print::{self, TypePrinter};
use abgram::ide::{self, Host};

use crate::{codes, faults_of, learned, only_fault, printed};

/// How the one statement of the text is read: its kind, and its phrase with every bracket.
#[track_caller]
fn reading(text: &str) -> String {
    let project = Host::read_text(text).into_snapshot();
    assert_eq!(faults_of(&project), [], "in {text}");
    let corpus = project.corpus();
    let &[id] = corpus.sequence() else { panic!("not one statement: {text}") };
    let (kind, phrase) = match &corpus[id] {
        Line::Sample(phrase) => ("sample", phrase),
        Line::Check(phrase) => ("check", phrase),
        Line::Star(phrase) => ("star", phrase),
        other => panic!("{text} is read as {other:?}"),
    };
    let printer = TypePrinter::new(corpus.types(), Notation::Lambek);
    format!("{kind} {}", print::phrase(phrase, corpus.vocabulary(), |ty| printer.whole(ty)))
}

#[test]
fn phrases_group_as_the_manual_says() {
    for (text, expected) in [
        ("a>b", "sample a > b"),
        ("((a)) < ((b))", "sample a < b"),
        ("a b c", "sample a b c"),
        ("(a b)c", "sample (a b) c"),
        ("a b > c", "sample (a b) > c"),
        ("a < b c d", "sample a < (b c d)"),
        ("(John) : np", "sample (John) : np"),
        ("the > man : np", "sample the > man : np"),
        ("the man : np", "sample the man : np"),
        ("a > (b : n)", "sample a > (b : n)"),
        ("(a > (b > c : n)) > d", "sample (a > (b > c : n)) > d"),
        ("(a : (n/n)/n) b", "sample (a : (n/n)/n) b"),
        ("*walks John", "star walks John"),
        ("  ?John walks", "check John walks"),
        ("? John : np", "check (John) : np"),
        ("? every man : _", "check every man : _"),
        ("a ? * %", r#"sample a "?" "*" "%""#),
        (r#""?" < "%""#, r#"sample "?" < "%""#),
        ("well, yes , no", r#"sample "well," yes "," no"#),
        ("a\t<\u{a0}b", "sample a < b"),
    ] {
        assert_eq!(reading(text), expected);
    }
}

#[test]
fn a_mark_points_from_the_functor() {
    assert_eq!(learned("a > b"), "a : t/x1\nb : x1\n");
    assert_eq!(learned("a < b"), "a : x1\nb : x1\\t\n");
}

#[test]
fn an_annotation_types_the_bracket_or_line_that_it_ends() {
    assert_eq!(learned("the > man : np"), "man : x1\nthe : np/x1\n");
    assert_eq!(learned("the > (man : n)"), "man : n\nthe : t/n\n");
    assert_eq!(learned("(the > man : np)"), "man : x1\nthe : np/x1\n");
    assert_eq!(learned("rains"), "rains : t\n");
}

#[test]
fn bare_words_hold_almost_anything() {
    for word in ["don't", "and/or", "C#", ".", "猫", "कुत्ता", "--", "a\\b", "x[1]", "_", "x1", "100%", "a?"]
    {
        assert_eq!(learned(&format!("{word} < b")).lines().filter(|line| *line == format!("{word} : x1")).count(), 1);
        assert_eq!(learned(&format!("{word} : n")), format!("{word} : n\n"));
    }
}

#[test]
fn quoted_words_take_json_escapes() {
    assert_eq!(learned(r#""(", "10:30", "New York" : n"#), "\"(\" : n\n\"10:30\" : n\n\"New York\" : n\n");
    assert_eq!(learned(r#""\u0061\/\ud83d\ude00", "\"\\\t" : n"#), "\"\\\"\\\\\\t\" : n\na/😀 : n\n");
    assert_eq!(learned("\"a\" < b\na < c"), "a : x1\nb : x1\\t\nc : x1\\t\n");
    assert_eq!(learned("\"a # (\" < b # )"), "\"a # (\" : x1\nb : x1\\t\n");
}

#[test]
fn case_matters_and_composition_does_not() {
    assert_eq!(learned("a > A"), "A : x1\na : t/x1\n");
    assert_eq!(learned("caf\u{e9} < a\ncafe\u{301} < b"), "a : x1\\t\nb : x1\\t\ncaf\u{e9} : x1\n");
    assert_eq!(learned("a : n\u{e9}\n? a : ne\u{301}"), "a : n\u{e9}\n");
}

#[test]
fn assignments_list_words_and_types() {
    assert_eq!(learned("John, Mary : np"), "John : np\nMary : np\n");
    assert_eq!(learned("a, b : n,np"), "a : n, np\nb : n, np\n");
    assert_eq!(learned("a:n\na : np\na : n"), "a : n, np\n");
    assert_eq!(learned("1,000 : n"), "\"1,000\" : n\n");
    assert_eq!(learned("1,000, 2 : n"), "\"1,000\" : n\n2 : n\n");
    assert_eq!(learned(", : p"), "\",\" : p\n");
    assert_eq!(learned("a@1, \"b c\"@x, d : n"), "a@1 : n\n\"b c\"@x : n\nd : n\n");
}

#[test]
fn senses_are_learned_apart_and_a_check_takes_any() {
    let corpus = "bank@1 > bank@river\nbank < a\n";
    assert_eq!(learned(corpus), "a : x2\\t\nbank : x2\nbank@1 : t/x1\nbank@river : x1\n");
    assert_eq!(codes(&format!("{corpus}? bank bank\n? bank@1 bank\n? bank a\n* bank@river bank")), []);
    assert_eq!(codes(&format!("{corpus}? bank@1 a\n* bank > bank")), [(3, "not-generated"), (4, "overgenerated")]);
    assert_eq!(learned("\"a@1\" > a@1"), "a@1 : x1\n\"a@1\" : t/x1\n");
}

#[test]
fn comments_start_a_line_or_stand_free() {
    let text = "#a > a\n  # (\n%goal s # the goal\na : n # b > b\n(a : n) < c #\n? a c\t#\t\"";
    assert_eq!(learned(text), "%goal s\na : n\nc : n\\s\n");
}

#[test]
fn deeper_lines_continue_an_open_bracket() {
    let one_line = learned("(a > b) < (c > d)");
    for text in [
        "(a >\n  b) < (c\n  > d)",
        "  (a > b # )\n\n# (\n\t) < (c > d)",
        "(a > b) < (\r\n c > d\r\n )\r\n",
        "(a >\r b) < (c > d)",
    ] {
        assert_eq!(learned(text), one_line, "{text:?}");
    }
    assert_eq!(learned("a : (n/\n  n)/n"), "a : (n/n)/n\n");
    assert_eq!(learned("(a >\n  %b) < c"), learned("(a > \"%b\") < c"));
    assert_eq!(learned("(a >\n  %b#) < c\n  d"), learned("(a > \"%b#\") < c\nd"));
    assert_eq!(learned("a < b\n  c < b"), "a : x1\nb : x1\\t\nc : x1\n");
}

#[test]
fn a_bracket_that_never_closes_costs_only_its_own_lines() {
    let project = ide::learn_text("a < (b\n  c < d\n  e : n\nJohn < walks\n  Mary < walks");
    let faults = faults_of(&project);
    assert!(matches!(&faults[..], [fault] if fault.code == "syntax" && fault.line <= 3), "{faults:?}");
    assert_eq!(printed(&project), "John : x1\nMary : x1\nwalks : x1\\t\n");
    only_fault("a < (b\nc < d", "syntax", &["never closed"]);
}

#[test]
fn a_bad_line_gets_one_error_and_harms_no_other() {
    let bad = [
        "a >",
        "> a",
        "a > > b",
        "a )",
        "()",
        "a : ",
        ": n",
        "a : n n",
        "a : n,",
        "a : /n",
        "a : (n",
        "a > b : n, np",
        "a : n > b",
        "\"a",
        "\"\"",
        r#""\q""#,
        r#""\ud800""#,
        "a@",
        "@a",
        "a@b@c",
        "a@1, < b",
        "a \u{7}",
        "?",
        "*",
        "%",
        "a\"b\"",
        "? a : n : n",
        "\"\u{feff}\" < a",
        "a : \"\"",
    ];
    for line in bad {
        let project = ide::learn_text(&format!("John < walks\n{line}\nMary < walks"));
        let faults: Vec<_> = faults_of(&project).iter().map(|fault| (fault.line, fault.code)).collect();
        assert_eq!(faults, [(2, "syntax")], "{line}");
        assert_eq!(printed(&project), "John : x1\nMary : x1\nwalks : x1\\t\n", "{line}");
    }
}
