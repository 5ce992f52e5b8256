use super::*;

/// Every head digit is 0, and the second tree has a conjunction and a composition.
pub const THREE: &str = r"ID=1 PARSER=GOLD NUMPARSE=1
(<T S[dcl] 0 2> (<T NP[nb] 0 2> (<L NP[nb]/N DT DT the NP[nb]_1/N_1>) (<L N NN NN owl N>) ) (<T S[dcl]\NP 0 2> (<L S[dcl]\NP VBZ VBZ hoots S[dcl]\NP_2>) (<L (S\NP)\(S\NP) RB RB softly (S_3\NP_4)_3\(S_3\NP_4:B)_3>) ) )
ID=2
(<T S[dcl] 0 2> (<T NP 0 1> (<L N NNS NNS owls N>) ) (<T S[dcl]\NP 0 2> (<T (S[dcl]\NP)/NP 0 2> (<L (S[dcl]\NP)/NP VBP VBP see (S[dcl]\NP)/NP>) (<T (S[dcl]\NP)/NP[conj] 0 2> (<L conj CC CC and conj>) (<T (S[dcl]\NP)/NP 0 2> (<L (S[dcl]\NP)/(S[b]\NP) MD MD may X>) (<L (S[b]\NP)/NP VB VB eat X>) ) ) ) (<L NP PRP PRP us NP>) ) )
ID=3, log prob=-0.5
(<T S[dcl] rp 0 2> (<T S[dcl] ba 0 2> (<L NP f(x) f(x) NN O I-NP NP>) (<L S[dcl]\NP grows\/falls grow VBZ O I-VP S[dcl]\NP>)) (<L . . . . O O .>))
";

#[test]
fn functors_come_from_the_categories_and_other_rules_leave_no_mark() {
    let expected =
        ["(the > owl) < (hoots < softly)", "owls < ((see (and (may eat))) > us)", "(\"f(x)\" < grows/falls) ."];
    assert_eq!(statements(&clean(import("auto", &[], THREE))), expected);
    assert_eq!(
        statements(&clean(import("auto", &["--words", "lemma", "--no-punctuation"], THREE)))[2],
        "\"f(x)\" < grow"
    );
}

#[test]
fn the_gold_lexicon_has_its_features_filled_in_and_accepts_its_sentences() {
    let lexicon = clean(import("auto", &["--lexicon"], THREE));
    for entry in ["softly : (S[dcl]\\NP)\\(S[dcl]\\NP)", "the : NP/N", "owls : NP", ". : S[dcl]\\S[dcl]"] {
        assert!(statements(&lexicon).contains(&entry), "{entry} in {lexicon}");
    }
    assert_eq!(abgram(&["check", "-"], &lexicon).status, 0);
    assert!(generates(&lexicon, "the owl hoots softly") && generates(&lexicon, "owls see and may eat us"));
    assert!(!generates(&lexicon, "owl the hoots"));
}

#[test]
fn composition_and_raising_keep_their_gold_categories_and_are_exported_again() {
    let lexicon = clean(import("auto", &["--lexicon"], THREE));
    assert!(
        lexicon.contains("%rules composition\n") && lexicon.contains("may : (S[dcl]\\NP)/(S[b]\\NP)\n"),
        "{lexicon}"
    );
    let relative = r"(<T N\N 0 2> (<L (N\N)/(S[dcl]/NP) XX XX that (N\N)/(S[dcl]/NP)>) (<T S[dcl]/NP 0 2> (<T S[dcl]/(S[dcl]\NP) 0 1> (<L NP XX XX Ada NP>) ) (<L (S[dcl]\NP)/NP XX XX saw (S[dcl]\NP)/NP>) ) )";
    let lexicon = clean(import("auto", &["--lexicon"], &relative.replace(r"S[dcl]/(S[dcl]\NP)", r"S[X]/(S[X]\NP)")));
    assert!(lexicon.contains("%rules composition, raising\nAda : NP\nsaw : (S[dcl]\\NP)/NP\n"), "{lexicon}");
    assert_eq!(clean(abgram(&["export", "-", "--to", "auto"], &lexicon)).lines().nth(1), Some(relative));
}

#[test]
fn gold_categories_are_kept_on_request() {
    let first = THREE.lines().nth(1).unwrap();
    let grammar = learned(&clean(import("auto", &["--annotate", "all"], first)));
    assert_eq!(
        statements(&grammar),
        ["hoots : S[dcl]\\NP", "owl : N", "softly : (S[dcl]\\NP)\\(S[dcl]\\NP)", "the : NP/N"]
    );
}

#[test]
fn categories_are_read_however_they_are_bracketed() {
    let cases = [
        (r"((S\NP))/NP", r"(S\NP)/NP"),
        (r"(S\NP)", r"S\NP"),
        (r"S\NP/NP", r"(S\NP)/NP"),
        (r"(S\NP)\(S\NP)[conj]", r"(S\NP)\(S\NP)"),
        ("NP[case=nom,num=sg]", "NP[case=nom,num=sg]"),
    ];
    for (written, expected) in cases {
        let lexicon = clean(import("auto", &["--lexicon"], &format!("(<L {written} X X w {written}>)")));
        assert_eq!(statements(&lexicon)[0], format!("w : {expected}"));
    }
}

#[test]
fn a_damaged_derivation_costs_only_itself() {
    let damages = [
        ("us NP>) ) )", "us NP>) )", "4: warning: left out: it ends before its brackets close"),
        ("(<T NP 0 1>", "(<T NP 0 2>", "4: warning: left out: a node says that it has 2 daughters"),
        ("<L conj CC", "<L (conj CC", "4: warning: left out: the category `(conj` is not finished"),
    ];
    for (whole, damaged, message) in damages {
        let ran = import("auto", &[], &THREE.replace(whole, damaged));
        assert_eq!((ran.status, statements(&ran.out).len()), (1, 2));
        assert!(ran.err.contains(message), "{}", ran.err);
    }
    assert!(import("auto", &[], &format!("ID=0\n{THREE}")).err.contains("1: warning: left out: no derivation follows"));
}

#[test]
fn exported_derivations_come_back_as_the_same_structures_and_types() {
    let corpus = "(every > (old > man)) > walks\nAda < (walks < fast)\n";
    let exported = clean(abgram(&["export", "-", "--to", "auto"], corpus));
    assert_eq!(statements(&clean(import("auto", &[], &exported))), statements(corpus));
    let grammar = "%notation ccg\n%goal S\nAda : NP\nhums : S\\NP\n? Ada hums\n";
    assert_eq!(
        clean(abgram(&["export", "-", "--to", "auto"], grammar)),
        "ID=1 PARSER=abgram NUMPARSE=1\n(<T S 1 2> (<L NP XX XX Ada NP>) (<L S\\NP XX XX hums S\\NP>) )\n"
    );
}

#[test]
fn a_parsers_failure_is_no_sentence() {
    for failure in ["ID=9\n(<L NP NN NN fail N>)", "ID=9, log probability=-inf\n(<L NP XX XX FAILED NP>)"] {
        let ran = import("auto", &[], &format!("{failure}\n{THREE}"));
        assert_eq!((ran.status, statements(&ran.out).len()), (1, 3));
        assert!(ran.err.starts_with("<stdin>:2: warning: left out: the parser found no derivation"), "{}", ran.err);
    }
}

#[test]
fn the_habits_of_parsers_and_of_ccgbank_are_known() {
    let word = |options: &[&str], leaf: &str| statements(&clean(import("auto", options, leaf)))[0].to_owned();
    assert_eq!(word(&[], "(<L N POS POS -LAB-b-RAB- N>)"), "\"<b>\"");
    assert_eq!(word(&[], "(<L N CD CD 1\u{a0}000 N>)"), word(&[], r"(<L N CD CD 1\u00a0000 N>)"));
    assert_eq!(word(&["--words", "tag"], "(<L N POS POS owl N>)"), "owl");
    assert_eq!(word(&["--words", "tag"], r"(<L (NP/N)\NP POS POS 's X>)"), "POS");
    assert_eq!(word(&["--lexicon"], r"(<L ((S[b]\NP)/NP)/ VB VB give X>)"), r"give : (S[b]\NP)/NP");
}

#[test]
fn of_rival_parses_only_the_first_is_taken() {
    let parse = |id: &str, noun: &str| format!("ID={id}\n(<T N 0 2> (<L N/N X X barn X>) (<L N X X {noun} X>) )\n");
    let text = [parse("1, log probability=-1", "owl"), parse("1, log probability=-2", "owl"), parse("2", "owl")];
    // Joined files may give one ID to different sentences.
    let ran = import("auto", &[], &(text.concat() + &parse("2", "door")));
    assert_eq!((ran.status, statements(&ran.out)), (0, vec!["barn > owl", "barn > owl", "barn > door"]));
    assert!(ran.err.starts_with("<stdin>:4: note: left out: it is a further parse of ID=1,"), "{ran:?}");
}
