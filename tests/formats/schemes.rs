//! Dependencies in other layouts and schemes than those of Universal Dependencies.

use super::*;

#[track_caller]
fn samples(text: &str) -> Vec<String> {
    statements(&clean(import("conllu", &[], text))).into_iter().map(String::from).collect()
}

#[test]
fn every_layout_gives_the_same_tree() {
    let layouts = [
        "I F _ T T _ H R _ _",
        "I F _ _ T _ H R _ _",
        "I F _ Z T _ H R",
        "I F _ T O H R",
        "I F _ T T F _ T H R go.01 _",
        "I F _ _ T T _ _ H H R R _ _",
        "I F _ _ _ T _ _ -1 H _ R _ _",
    ];
    let words = [["1", "A", "DT", "2", "NMOD"], ["2", "bat", "NN", "3", "SBJ"], ["3", "naps", "VBZ", "0", "ROOT"]];
    for layout in layouts {
        let line = |word: [&'static str; 5]| {
            let fields = layout.split(' ').map(|name| "IFTHR".find(name).map_or(name, |at| word[at]));
            fields.collect::<Vec<_>>().join("\t") + "\n"
        };
        assert_eq!(samples(&words.map(line).concat()), ["(A > (bat : n) : np) < naps"], "{layout}");
    }
}

#[test]
fn copulas_and_prepositions_that_are_heads_take_their_complements() {
    let schemes = [
        "Our PRON 2 poss, cat NOUN 3 nsubj, is AUX 0 ROOT, king NOUN 3 attr, of ADP 4 prep, mice NOUN 5 pobj",
        "Our PRP$ 2 NMOD, cat NN 3 SBJ, is VBZ 0 ROOT, king NN 3 PRD, of IN 4 NMOD, mice NNS 5 PMOD",
        "Our DET 2 det, cat NOUN 3 subj, is AUX 0 root, king NOUN 3 comp:pred, of ADP 4 udep, mice NOUN 5 comp:obj",
        "Our DET 2 nk, cat NOUN 3 sb, is AUX 0 ROOT, king NOUN 3 pd, of ADP 4 mnr, mice NOUN 5 nk",
    ];
    for scheme in schemes {
        let grammar = learned(&clean(import("conllu", &[], &conllu(scheme))));
        let expected = ["Our : np/n", "cat : n", "is : (np\\s)/np", "king : np", "mice : np", "of : (np\\np)/np"];
        assert_eq!(statements(&grammar), expected, "{scheme}");
    }
    let place = conllu("Bo PROPN 2 nsubj, is AUX 0 ROOT, in ADP 2 prep, Rome PROPN 3 pobj");
    assert_eq!(samples(&place), ["(Bo : np) < (is > (in > (Rome : np) : pp))"]);
}

#[test]
fn a_token_of_white_space_is_no_word() {
    let text = conllu("Bats NOUN 3 nsubj, ~ SPACE 1 dep, nap VERB 0 ROOT").replace('~', "  ");
    assert_eq!(samples(&text), ["(Bats : np) < nap"]);
}

#[test]
fn a_tokenisers_dummy_heads_are_no_tree() {
    assert_eq!(samples(&conllu("A _ 0 _, bat _ 1 _, naps _ 2 _")), ["A bat naps"]);
    assert_eq!(samples(&conllu("A DET 0 _, bat NOUN 0 _, naps VERB 0 _")), ["A bat naps"]);
    let partial = import("conllu", &[], &conllu("Bats NOUN 2 nsubj, nap VERB _ _"));
    assert!(partial.err.starts_with("<stdin>:2: note: this word has no HEAD"), "{partial:?}");
}

#[test]
fn depccgs_columns_hold_a_derivation() {
    let text = "# ID=4\n# log probability=-1.5\n\
        1\tBats\t_\t_\t_\t_\t2\tNP\t_\t(<T S 1 2> (<L NP _ _ Bats NP>)\n\
        2\tnap\t_\t_\t_\t_\t0\tS\\NP\t_\t(<L S\\NP _ _ nap S\\NP>) )\n\n";
    assert_eq!(samples(text), ["Bats < nap"]);
    assert_eq!(statements(&clean(import("conllu", &["--words", "tag"], text))), ["Bats < nap"]);
    assert!(import("conllu", &[], &text.replace("-1.5", "-inf")).err.contains("the parser found no derivation"));
}

#[test]
fn what_the_tables_lack_and_what_is_moved_is_counted_and_located() {
    let text = conllu("Bats NOUN 2 nsubj, nap VERB 0 root")
        + &conllu("Bats SUBST 2 k1, nap VERB 0 root, bats SUBST 4 nsubj, hunt VERB 0 root");
    let ran = import("conllu", &[], &text);
    let notes = [
        "<stdin>:7: note: this sentence has 2 roots, which are joined under `nap`",
        "<stdin>:4: note: the tag `SUBST` is unknown, so its word starts as `np` (2 times, first here)",
        "<stdin>:4: note: the relation `k1` is unknown, so its word is taken to modify its head",
        "<stdin>: 2 imported, 1 with several roots, 2 unknown among the tags and relations",
    ];
    assert_eq!((ran.status, ran.err.lines().collect::<Vec<_>>()), (0, notes.into()));
    assert!(ran.out.contains("# line 7: this sentence has 2 roots"));
}

#[test]
fn leaving_out_punctuation_makes_no_arc_cross() {
    let text = conllu("Bats NOUN 2 nsubj, nap VERB 0 root, - PUNCT 2 punct, well ADV 3 advmod");
    clean(import("conllu", &["--no-punctuation"], &text));
}
