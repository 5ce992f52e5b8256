//! Bracketed trees as particular treebanks and parsers write them.

use super::*;

#[track_caller]
fn bare(options: &[&str], text: &str) -> Vec<String> {
    let imported = clean(import("ptb", &[options, &["--annotate", "none"]].concat(), text));
    statements(&imported).into_iter().map(String::from).collect()
}

#[track_caller]
fn assert_learns(text: &str, entries: &[&str]) {
    let grammar = learned(&clean(import("ptb", &[], text)));
    for entry in entries {
        assert!(statements(&grammar).contains(entry), "{entry} in {grammar}");
    }
}

#[test]
fn keyaki_is_head_final_and_its_empty_elements_are_no_words() {
    let tree = "( (IP-MAT (NP-OB2 *hearer*) (PP (NP (N 猫)) (P は)) (NP-SBJ *) (PP (NP (N 庭)) (P で)) (SCON *)
        (PP (NP (N 魚)) (P を)) (NP-OB1 *を*) (VB 食べ) (AXD た) (PU 。)) (ID 7_cats;JP))";
    assert_eq!(bare(&[], tree), ["((猫 < は) < ((庭 < で) > ((魚 < を) < (食べ < た)))) < 。"]);
    assert_learns(tree, &["食べ : np\\(np\\s)", "を : np\\np", "で : np\\((np\\s)/(np\\s))"]);
    let dropped = "( (IP-MAT (PP (NP (N 庭)) (P で)) (NP-SBJ;{CAT} *pro*) (VB 寝る)) (ID 8_cats;JP))";
    assert_eq!(bare(&[], dropped), ["(庭 < で) > 寝る"]);
}

const ICEPAHC: &str = "( (IP-MAT (ADVP-TMP (ADV Nú-nú)) (VBPI sér-sjá) (NP-SBJ (N-N ugla$-ugla) (D-N $n-hinn))
    (CODE {COM:unclear}) (NP-OB1 (NPR-A Vestur-Grænland-vestur-grænland)) (, ---) (CP-REL (WNP-1 0) (C 0)) (. .-.))
  (ID 2000.UGLUR,.1))";

#[test]
fn icepahc_joins_a_lemma_to_each_word() {
    let imported = |options: &[&str]| {
        let ran = import("ptb", options, ICEPAHC);
        assert!(
            ran.status == 0 && ran.err.contains(":1: note: the words of this file look like `form-lemma`"),
            "{ran:?}"
        );
        ran.out
    };
    let forms = imported(&["--annotate", "none"]);
    assert_eq!(statements(&forms), ["((Nú > ((sér > (ugla < n)) > Vestur-Grænland)) < -) < ."]);
    let lemmas = imported(&["--annotate", "none", "--words", "lemma", "--no-punctuation"]);
    assert_eq!(statements(&lemmas), ["nú > ((sjá > (ugla < hinn)) > vestur-grænland)"]);
    let grammar = learned(&imported(&[]));
    assert!(grammar.contains("sér : (s/np)/np\n") && grammar.contains("Nú : s/s\n"), "{grammar}");
}

#[test]
fn the_trees_of_textbooks_are_known() {
    assert_eq!(bare(&[], "(S (NP John) (VP (V saw) (NP Mary)))"), ["John < (saw > Mary)"]);
    assert_eq!(bare(&[], "(IP (NP (NR 张三)) (VP (VV 看) (NP (NN 书))))"), ["张三 < (看 > 书)"]);
    let tree = "(S (NP (Det the) (Adj old) (N dog)) (VP (Aux may) (VP (V say) (CP (Comp that) (S
        (NP (PropN Bo) (Conj and) (PropN Al)) (VP (V nap) (PP (P in) (NP (D a) (N box))) (Adv often)))))))";
    let entries =
        ["the : np/n", "old : n/n", "a : np/n", "that : sbar/s", r"and : (np\np)/np", r"often : (np\s)\(np\s)"];
    assert_learns(tree, &entries);
    let ran = import("ptb", &["--annotate", "none"], "(S (NP the dog) (VP barks))");
    assert_eq!(statements(&ran.out), ["(the > dog) < barks"]);
    assert!(ran.err.starts_with("<stdin>:1: note: the tag is missing"), "{ran:?}");
}

#[test]
fn a_hyphen_in_a_corpus_without_lemmas_stays() {
    let tree = "( (IP-MAT (NP-SBJ (ADJ well-fed) (NS barn-owls)) (VBP hoot) (. .)) (ID OWLS,1))";
    assert_eq!(bare(&[], tree), ["((well-fed > barn-owls) < hoot) < ."]);
    assert_eq!(bare(&[], "( (IP-MAT (NP-SBJ (N e-mail)) (VBD re-opened)) (ID MAIL,1))"), ["e-mail < re-opened"]);
    assert_eq!(bare(&[], "(NP (JJ well-fed) (NNS barn-owls))"), ["well-fed > barn-owls"]);
}

#[test]
fn greynir_has_metadata_lemmas_and_names_of_several_words() {
    let tree = r"( (META (ID-CORPUS 12.3) (URL https://example.org/a_(b)) (COMMENT ))
  (S0 (S-MAIN (IP (NP-SUBJ (person_nf_kvk Anna Lind (lemma Anna Lind)))
    (VP (VP (so_1_þf sá (lemma sjá))) (ADVP (ao ekki (lemma ekki)))
      (NP-OBJ (no_ft_þf snæuglur (lemma snæugla) (exp_seg snæ-uglur)))))) (grm \) (lemma \))) (grm \()))";
    assert_eq!(bare(&[], tree), [r#"(("Anna Lind" < ((sá < ekki) > snæuglur)) < ")") < "(""#]);
    assert_eq!(bare(&["--words", "lemma", "--no-punctuation"], tree), [r#""Anna Lind" < ((sjá < ekki) > snæugla)"#]);
    assert_learns(tree, &["sá : (np\\s)/np", "ekki : ((np\\s)/np)\\((np\\s)/np)"]);
    assert_eq!(Format::of_extension("gld"), Some(Format::Ptb));
}

#[test]
fn switchboards_speakers_and_markers_are_no_words() {
    let trees = r"*x* header *x*
( (CODE (SYM SpeakerB7) (. .) ))
( (S (EDITED (RM (-DFL- \[) ) (NP-SBJ (PRP we) ) (IP (-DFL- \+) )) (NP-SBJ (PRP they) ) (RS (-DFL- \]) )
    (VP (VBP nap) ) (-DFL- N_S) ))";
    assert_eq!(bare(&[], trees), ["we > (they < nap)"]);
}

#[test]
fn corpussearchs_comments_and_node_numbers_are_passed_over() {
    let output = "/*\n PREFACE:\n query: (IP* iDoms VBP\n*/\n/~*\nbats :) nap\n(B,2)\n*~/\n/* 1 IP-MAT: 4 VBP */\n\
        (0 (1 IP-MAT (2 NP-SBJ (3 NS bats)) (5 VBP nap)) (7 ID B,2))\n\
        (NODE (IP-SUB (CODING-IP a:b) (NP-SBJ (NUM 0)) (VBP naps)) (ID B,3))\n";
    assert_eq!(bare(&[], output), ["bats < nap", "0 < naps"]);
    let ran = import("ptb", &[], &format!("{output}/*\n(S (NN lost))"));
    assert!(
        ran.status == 1 && ran.err.contains(":12: warning: left out: the rest of the file, since no `*/`"),
        "{ran:?}"
    );
}

#[test]
fn brackets_as_words_are_read_however_they_are_written() {
    let tree = |open: &str, close: &str| {
        format!("(S (NP (NP (NNS Bats)) (PRN {open} (NP (NNS pests)) {close})) (VP (VBP nap)))")
    };
    let ways = [
        ("(-LRB- -LRB-)", "(-RRB- -RRB-)"),
        ("(-LRB- ()", "(-RRB- ))"),
        (r"(-LRB- \()", r"(-RRB- \))"),
        ("(( ()", "() ))"),
        ("(( -LRB-)", "() -RRB-)"),
        ("(_ ()", "(_ ))"),
    ];
    for (open, close) in ways {
        assert_eq!(bare(&[], &tree(open, close)), [r#"(Bats < (("(" > pests) < ")")) < nap"#], "{open}");
    }
    assert_eq!(bare(&[], r"(NP (SYM \) (NN key))"), [r"\ > key"]);
}

#[test]
fn a_failed_parse_is_named_as_one() {
    for failure in ["(())", "()", "(ROOT)"] {
        let ran = import("ptb", &[], &format!("( (NP (NN a)) )\n{failure}\n( (NP (NN b)) )\n"));
        assert_eq!((ran.status, statements(&ran.out)), (1, vec!["(a) : np", "(b) : np"]));
        assert!(ran.err.starts_with("<stdin>:2: warning: left out: this tree is empty, as when a parser"), "{ran:?}");
    }
}

#[test]
fn without_tags_words_stand_for_themselves() {
    let tree = "(TOP (S (NP (_ A) (_ bat)) (VP (_ hunts) (NP (_ moths))) (_ !)))";
    let ran = import("ptb", &["--annotate", "none", "--no-punctuation", "--words", "tag"], tree);
    assert_eq!((ran.status, statements(&ran.out)), (0, vec!["(A > bat) < (hunts > moths)"]));
    assert!(ran.err.starts_with("<stdin>:1: note: the tag is missing"), "{ran:?}");
}

#[test]
fn unknown_labels_are_counted_and_located() {
    let ran = import("ptb", &[], "(NP (DT a) (NN b))\n(SENT (A a) (B b))\n(SENT (A a) (NP (ART b) (SUBST c)))");
    let notes = "<stdin>:2: note: the label `SENT` is unknown, so the head of its phrase is a guess (2 times, first here)\n\
        <stdin>:3: note: the label `ART` is unknown";
    assert!(ran.status == 0 && ran.err.starts_with(notes), "{ran:?}");
}

#[test]
fn depccgs_trees_are_derivations() {
    let tree =
        r"(ROOT (S[dcl] (NP (N Bats)) (S[dcl]\NP (S[dcl]\NP ((S[dcl]\NP)/NP hunt) (NP moths)) ((S\NP)\(S\NP) well))))";
    let text = format!("ID=1, log probability=-0.5\n{tree}\n");
    assert_eq!(bare(&[], &text), ["Bats < ((hunt > moths) < well)"]);
    let grammar = learned(&clean(import("ptb", &["--annotate", "all"], &text)));
    assert!(statements(&grammar).contains(&r"hunt : (S[dcl]\NP)/NP"), "{grammar}");
    assert!(import("ptb", &[], "ID=1, log probability=-inf\n(ROOT (NP FAILED))").err.contains("found no derivation"));
    assert!(import("ptb", &[], &text.repeat(2)).err.contains(":4: note: left out: it is a further parse of ID=1"));
}
