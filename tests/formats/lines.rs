use super::*;

#[test]
fn text_is_a_sentence_a_line() {
    let text = "Ada hums.\n\n  * 10:30\t(late) \r\n";
    assert_eq!(statements(&clean(import("text", &[], text))), ["Ada hums.", "\"*\" \"10:30\" \"(late)\""]);
    assert_eq!(
        statements(&clean(import("text", &["--lowercase", "--no-punctuation"], text))),
        ["ada hums", "\"10:30\" late"]
    );
}

#[test]
fn the_notations_of_the_literature_agree() {
    let terms = "BA(a, FA(b, c))\n# a comment\nf_R(a,f_L(b,c))\n(a, (b, c)_1)_2\n ( a , FA (\"b\", c) )_{2}.\n";
    assert_eq!(statements(&clean(import("terms", &[], terms))), ["a < (b > c)"; 4]);
}

#[test]
fn a_bad_term_is_located_and_costs_only_itself() {
    for (term, column) in [("FA(a b)", 6), ("(a, b)", 7), ("FA(a, b, c)", 8), ("G(a, b)", 1), ("FA(a, b))", 9)] {
        let ran = import("terms", &[], &format!("a\n{term}\nFA(a, b)\n"));
        assert_eq!((ran.status, statements(&ran.out)), (1, vec!["a", "a > b"]));
        assert!(ran.err.starts_with(&format!("<stdin>:2: warning: left out: at column {column},")), "{}", ran.err);
    }
}
