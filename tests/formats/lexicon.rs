//! The types that imported treebanks give to words.

use super::*;

#[track_caller]
fn assert_gives(format: &str, text: &str, entries: &[&str]) {
    let grammar = learned(&clean(import(format, &[], text)));
    for entry in entries {
        assert!(statements(&grammar).contains(entry), "{entry} in\n{grammar}");
    }
}

#[test]
fn common_constructions_have_the_types_of_a_textbook() {
    let cases: [(&str, &[&str]); 8] = [
        (
            "the DET 2 det, man NOUN 0 root, in ADP 5 case, a DET 5 det, park NOUN 2 nmod",
            &["the : np/n", r"in : (np\np)/np"],
        ),
        (
            "old ADJ 3 amod, grey ADJ 3 amod, owls NOUN 4 nsubj, nap VERB 0 root, at ADP 6 case, noon NOUN 4 obl",
            &["old : np/n", "grey : n/n", r"at : ((np\s)\(np\s))/np"],
        ),
        ("Bo PROPN 4 nsubj, is AUX 4 cop, very ADV 4 advmod, tall ADJ 0 root", &[r"is : (np\s)/ap", "very : ap/ap"]),
        ("is AUX 3 cop, Bo PROPN 3 nsubj, tall ADJ 0 root", &["is : (s/ap)/np", "tall : ap"]),
        (
            "what PRON 4 obj, do AUX 4 aux, you PRON 4 nsubj, want VERB 0 root",
            &["what : s/s", r"do : (s/(np\s))/np", r"want : np\s"],
        ),
        (
            "owls NOUN 0 root, that PRON 3 nsubj, hunt VERB 1 acl:relcl, mice NOUN 3 obj",
            &[r"that : (np\np)/(np\s)", r"hunt : (np\s)/np"],
        ),
        (
            "Bo PROPN 3 nmod:poss, 's PART 1 case, owl NOUN 4 nsubj, tries VERB 0 root, to PART 6 mark, nap VERB 4 xcomp",
            &[r"'s : np\(np/n)", r"tries : (np\s)/inf", r"to : inf/(np\s)"],
        ),
        (
            "猫 NOUN 5 nsubj, が ADP 1 case, 庭 NOUN 5 obl, で ADP 3 case, 寝 VERB 0 root, た AUX 5 aux",
            &[r"が : np\np", r"で : np\((np\s)/(np\s))", r"寝 : np\s", r"た : (np\s)\(np\s)"],
        ),
    ];
    for (sentence, entries) in cases {
        assert_gives("conllu", &conllu(sentence), entries);
    }
}

#[test]
fn a_fragment_keeps_its_category_and_can_be_parsed() {
    let corpus = clean(import("conllu", &[], &conllu("the DET 2 det, ball NOUN 0 root")));
    assert_eq!(corpus, "%learn optimal\n%goal s, np\n\nthe > (ball : n) : np\n");
    assert!(generates(&corpus, "the ball"));
}

#[test]
fn conjunctions_and_punctuation_get_schemata_in_every_scheme() {
    let fragment = conllu("Bo PROPN 0 root, . PUNCT 1 punct");
    let schemes = [
        "Bo PROPN 4 nsubj, and CCONJ 3 cc, Al PROPN 1 conj, hum VERB 0 root, and CCONJ 6 cc, nap VERB 4 conj, . PUNCT 4 punct",
        "Bo PROPN 4 nsubj, and CCONJ 1 cc, Al PROPN 1 conj, hum VERB 0 root, and CCONJ 4 cc, nap VERB 4 conj, . PUNCT 4 punct",
        "Bo NNP 4 SBJ, and CC 1 COORD, Al NNP 2 CONJ, hum VBP 0 ROOT, and CC 4 COORD, nap VBP 5 CONJ, . . 4 P",
    ];
    let entries = [r"and : (?X\?X)/?X", r". : ?X\?X", "Al : np", r"nap : np\s"];
    for scheme in schemes {
        assert_gives("conllu", &(conllu(scheme) + &fragment), &entries);
    }
    let trees =
        "(S (NP (NNP Bo) (CC and) (NNP Al)) (VP (VP (VBP hum)) (CC and) (VP (VBP nap))) (. .))\n(NP (NNP Bo) (. .))";
    assert_gives("ptb", trees, &entries);
}

#[test]
fn a_few_slips_give_a_word_no_schema() {
    let slips = conllu("Bo PROPN 0 root, for CCONJ 3 cc, Al PROPN 1 conj")
        + &conllu("red ADJ 0 root, for CCONJ 3 cc, tan ADJ 1 conj");
    let sound = conllu("for ADP 2 case, Bo PROPN 0 root").repeat(7);
    assert!(clean(import("conllu", &[], &slips)).contains("?X"));
    assert!(!clean(import("conllu", &[], &(slips + &sound))).contains("?X"));
}
