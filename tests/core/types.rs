//! Notations, variables, constants, and words that have assignments.

use crate::{codes, learned, only_fault};

#[test]
fn chains_group_by_notation() {
    assert_eq!(learned("w : a/b/c"), "w : (a/b)/c\n");
    assert_eq!(learned(r"w : a\b\c"), "w : a\\(b\\c)\n");
    only_fault(r"w : a\b/c", "syntax", &["brackets"]);
    only_fault(r"w : a/b\c", "syntax", &["brackets"]);
    assert_eq!(
        learned("%notation ccg\nw : a\\b/c, a\\b\\c, ((a \\ b))"),
        "%notation ccg\nw : (a\\b)/c, (a\\b)\\c, a\\b\n"
    );
}

#[test]
fn a_backslash_is_read_and_written_by_notation() {
    assert_eq!(learned("a : np\nb : np\\t\n? a b\n* b a"), "a : np\nb : np\\t\n");
    assert_eq!(
        learned("a : np\nb : t\\np\n? a b\na < c\n%notation ccg"),
        "%notation ccg\na : np\nb : t\\np\nc : t\\np\n"
    );
}

#[test]
fn learning_binds_variables_and_not_constants() {
    assert_eq!(learned("a : x1\nb : x1/x7\n(a) : np"), "a : np\nb : np/x7\n");
    assert_eq!(learned("a, b : _/_\na > (c : n)"), "a : t/n\nb : x1/x2\nc : n\n");
    assert_eq!(learned("a : x1\nb < c"), "a : x1\nb : x2\nc : x2\\t\n");
    for constant in ["x", "X1", "x1a", "\"x1\"", "\"_\""] {
        only_fault(&format!("a : {constant}\n(a) : np"), "not-learnable", &["would have to be `np`"]);
    }
}

#[test]
fn features_are_part_of_a_name() {
    assert_eq!(learned("a : NP[case=nom,num=sg], S[dcl]/NP"), "a : NP[case=nom,num=sg], S[dcl]/NP\n");
    only_fault("a : S[dcl]\n(a) : S", "not-learnable", &["`S[dcl]`", "`S`"]);
    assert_eq!(learned("a : \"np\"\n? a : np"), "a : np\n");
}

#[test]
fn membership_binds_nothing() {
    let grammar = "and : (x1\\x1)/x1\nrains : t\nit : x1\n";
    assert_eq!(codes(&format!("{grammar}? it and it : x1\n? it and it : _\n? and it : _\\_\n* it : np")), []);
    assert_eq!(codes(&format!("{grammar}? rains and rains\n? it\n? rains : x1")).len(), 3);
}

#[test]
fn assigned_entries_stay_in_every_class() {
    for class in ["rigid", "optimal", "general"] {
        assert_eq!(learned(&format!("%learn {class}\na : x1, x2, n\nb : n, _")), "a : x1, x2, n\nb : n\n");
        assert_eq!(learned(&format!("%learn {class}\na : x1/x2\na > (b : n)")), "a : t/n\nb : n\n");
        assert_eq!(
            codes(&format!("%learn {class}\na : np\na > b\na > c")),
            [(3, "not-learnable"), (4, "not-learnable")]
        );
    }
}

#[test]
fn a_sample_of_one_word_is_no_assignment() {
    assert_eq!(learned("%learn optimal\n(a) : np\na > b"), "a : np, t/x1\nb : x1\n");
}
