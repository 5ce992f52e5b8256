use super::*;

pub const TREES: &str = "( (S
    (NP-SBJ-1 (DT The) (JJ old) (NN owl))
    (VP (VBD tried)
      (S (NP-SBJ (-NONE- *-1)) (VP (TO to) (VP (VB sing))))
      (NP-TMP (NN today)))
    (. .)) )

(ROOT
  (S (NP=2 (NNS Owls) (CC and) (NNS bats)) (VP (VBP hunt) (NP (-LRB- -LRB-) (NNS moths\\/mice) (-RRB- -RRB-)))))
(S (NP (PRP We)) (VP (VBP nap)))
";

#[test]
fn trees_are_binary_around_their_heads_without_traces_or_function_tags() {
    let expected = [
        "((The > (old > owl)) < ((tried > (to > sing)) < today)) < .",
        "(Owls < (and > bats)) < (hunt > ((\"(\" > moths/mice) < \")\"))",
        "We < nap",
    ];
    assert_eq!(statements(&clean(import("ptb", &["--annotate", "none"], TREES))), expected);
    let grammar = learned(&clean(import("ptb", &["--no-punctuation"], TREES)));
    for entry in ["The : np/n", "old : n/n", "tried : (np\\s)/(np\\s)", "today : (np\\s)\\(np\\s)", "hunt : (np\\s)/np"]
    {
        assert!(statements(&grammar).contains(&entry), "{entry} in {grammar}");
    }
}

#[test]
fn layout_does_not_matter() {
    let expected = clean(import("ptb", &[], TREES));
    let flat = TREES.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    for text in [TREES.replace('\n', " "), TREES.replace('\n', "\r\n"), TREES.replace(") (", ")("), flat] {
        assert_eq!(clean(import("ptb", &[], &text)), expected, "{text}");
    }
}

#[test]
fn a_missing_or_spare_bracket_costs_one_tree() {
    for (damaged, cause) in [("(NN owl)", "opens more"), ("(NN owl))))", "closes more")] {
        let ran = import("ptb", &[], &TREES.replace("(NN owl))", damaged));
        assert_eq!((ran.status, statements(&ran.out).len()), (1, 2), "{ran:?}");
        assert!(ran.err.starts_with(&format!("<stdin>:1: warning: left out: this tree {cause}")), "{}", ran.err);
    }
}

#[test]
fn the_traces_of_historical_corpora_are_no_words() {
    let tree = "( (IP-MAT (NP-SBJ *con*) (VBD saw) (CP (WNP-1 0) (C 0) (IP (NP-OB1 *T*-1) (NP-SBJ *-2) (NUM 0))) \
                (PUNC .)) (ID OWLS,1.2))";
    assert_eq!(statements(&clean(import("ptb", &["--annotate", "none", "--no-punctuation"], tree))), ["saw > 0"]);
}

#[test]
fn a_sum_of_money_keeps_its_sign_and_its_no_break_space() {
    let tree = "(QP (# #) (CD 1\u{a0}1\\/2))";
    let imported = clean(import("ptb", &["--annotate", "none", "--no-punctuation"], tree));
    assert_eq!(statements(&imported), [format!("\"#\" > {}", abgram::grammar::print::word_text("1\u{a0}1/2"))]);
}
