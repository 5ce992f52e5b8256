//! Grammars with several goals and with schemata, as imported treebanks have.

use std::collections::BTreeSet;

use abgram::grammar::{Grammar, Notation, print};
use abgram::learn;
use abgram::theory::Outside;
use fastrand::Rng;
use itertools::Itertools;

use crate::commands::{check, run};
use crate::common::model::{Lexicon, Tree, Ty, lines};
use crate::common::{for_seeds, treebank};
use crate::{brute, budget, grammar, has_same_structures, written};

const GOALS: &str = "%goal t, n\n";

fn renamed(lexicon: &Lexicon, pairs: &[(&str, &str)]) -> Lexicon {
    let new_name = |atom: &Ty| pairs.iter().find(|(old, _)| *atom == Ty::atom(old)).map(|(_, new)| Ty::atom(new));
    let mut renamed = Lexicon::default();
    for (word, ty) in lexicon.assignments() {
        renamed.assign(word, ty.map(&mut |atom| new_name(atom).unwrap_or(atom.clone())));
    }
    renamed
}

/// A grammar for the goals `t` and `n`.
fn random_grammar(rng: &mut Rng) -> Lexicon {
    renamed(&brute::random_grammar(rng, 2, 3), &[("x1", "n")])
}

fn language(lexicon: &Lexicon) -> BTreeSet<Tree> {
    [lexicon, &renamed(lexicon, &[("t", "n"), ("n", "t")])].into_iter().flat_map(|it| brute::language(it, 4)).collect()
}

/// The entries that are no schemata.
fn plain_entries(grammar: &Grammar) -> Lexicon {
    let text = print::grammar(grammar, Notation::Lambek);
    Lexicon::read(&lines(text.lines().filter(|line| !line.contains(['%', '?']))))
}

#[test]
fn languages_with_several_goals_are_compared_exactly() {
    for_seeds(200, |rng| {
        let model = random_grammar(rng);
        let other = rng.choice(brute::generalisations(&model)).unwrap();
        let (own, others) = (grammar(format!("{GOALS}{model}")), grammar(format!("{GOALS}{other}")));
        let missing = &language(&model) - &language(&other);
        match own.outside(&others, None, &mut budget()).unwrap() {
            Outside::Found(found) if found.words <= 4 => {
                let sentence = written(&found.sentence.unwrap(), &own);
                assert!(missing.iter().any(|it| it.to_string() == sentence), "{model}\n{other}\n{sentence}");
            }
            found => assert!(found != Outside::Unknown && missing.is_empty(), "{model}\n{other}"),
        }
    });
}

#[test]
fn reduction_keeps_every_goal() {
    for_seeds(200, |rng| {
        let model = random_grammar(rng);
        let original = grammar(format!("{GOALS}{model}"));
        let reduction = learn::reduce(&original, &mut budget());
        let reduced = plain_entries(&reduction.grammar);
        assert!(reduction.ending.is_ok() && reduction.grammar.goals().len() == 2);
        assert_eq!(language(&reduced), language(&model), "{model}became\n{reduced}");
        for lower in brute::generalisations(&reduced) {
            assert!(!has_same_structures(&grammar(format!("{GOALS}{lower}")), &original), "{model}\n{lower}");
        }
    });
}

#[test]
fn reduction_with_a_schema_loses_no_sentence_and_claims_only_what_holds() {
    let (mut proved, mut trimmed) = (0, 0);
    for_seeds(150, |rng| {
        let (model, schema) = (random_grammar(rng), ["?X\\?X", "(?X\\?X)/?X"][rng.usize(..2)]);
        let with_schema = |lexicon: &Lexicon| grammar(format!("{GOALS}{lexicon}z : {schema}\n"));
        // A sentence of four words has at most three instances, each over a part of the one before.
        let written_out = |lexicon: &Lexicon| {
            let mut all = lexicon.clone();
            for _ in 0..3 {
                let parts: BTreeSet<Ty> = all.assignments().flat_map(|(_, ty)| brute::subtypes(ty)).collect();
                for part in parts {
                    all.assign("z", Ty::read(&schema.replace("?X", &format!("({part})"))));
                }
            }
            language(&all)
        };
        let original = with_schema(&model);
        let reduction = learn::reduce(&original, &mut budget());
        let reduced = plain_entries(&reduction.grammar);
        assert_eq!(written_out(&reduced), written_out(&model), "{model}became\n{reduced}");
        trimmed += usize::from(reduced != model);
        if reduction.ending.is_ok() {
            proved += 1;
            for lower in brute::generalisations(&reduced) {
                let lost = original.outside(&with_schema(&lower), None, &mut budget());
                assert!(matches!(lost, Ok(Outside::Found(_))), "{reduced}is not reduced to\n{lower}");
            }
        }
    });
    assert!(proved > 50 && trimmed > 20, "{proved}, {trimmed}");
}

const PUNCTUATED: &str = "%goal s, np\nAda : np\nsings : np\\s\n! : ?X\\?X\nand : (?X\\?X)/?X, s/s\n";

#[test]
fn an_analysis_is_of_the_entries_as_they_are_written() {
    let analysis = run("analyze a", &[PUNCTUATED]).out;
    let wanted =
        ["assignments:   5", "least k:       2", "optimal:       yes", "reduced form:  yes", "?X\\?X\n  U  !\n"];
    assert!(wanted.iter().all(|line| analysis.contains(line)), "{analysis}");
    let spare = format!("{PUNCTUATED}! : s\\s\n");
    check("analyze a", &[&spare], 0, "no: the types `?X\\?X` and `s\\s` of `!` unify\nreduced form:  no", "");
}

#[test]
fn with_schemata_only_what_is_surely_spare_goes() {
    let spare = format!("{PUNCTUATED}! : s\\s\non : pp/np\n");
    assert_eq!(run("reduce a", &[&spare]).out, run("learn a", &[PUNCTUATED]).out);
    // Only `f > (g > b)` uses `b`, with an instance over a type that the grammar does not write.
    let unseen = "f : t/((?X/?X)/a)\ng : (?Y/a)/b\nb : b\n";
    check("parse a f>(g>b)", &[unseen], 0, "", "");
    check("reduce a", &[unseen], 1, "b : b\n", "another instance of a schema");
}

#[test]
fn a_comparison_with_schemata_says_only_what_it_can_show() {
    let more = format!("{PUNCTUATED}Bo : np\n");
    check("compare a b", &[PUNCTUATED, &format!("{PUNCTUATED}! : s\\s\n")], 0, "equal:", "");
    check(
        "compare a b",
        &[PUNCTUATED, &more],
        1,
        "narrower: a generates only some of the structures of b\nonly in b: Bo\n",
        "",
    );
    check("compare a b --strings 3", &[&more, PUNCTUATED], 1, "only in a: Bo\n", "");
    // The second has every sentence of the first, but not among the instances over its own parts.
    let (plain, schemata) = ("f : t/c\ng : c/b\nb : b\n", "f : t/((?X/?X)/a)\ng : (?Y/a)/b\nb : b\n");
    check("compare a b", &[plain, schemata], 3, "undecided:", "instances without end");
}

#[test]
fn a_treebank_is_analysed_reduced_and_traced_as_it_is() {
    let sentences = [
        "Ada/PROPN/2/nsubj sings/VERB/0/root !/PUNCT/2/punct",
        "a/DET/2/det song/NOUN/0/root !/PUNCT/2/punct",
        "Ada/PROPN/2/nsubj sings/VERB/0/root a/DET/4/det song/NOUN/2/obj",
    ];
    let treebank = sentences.map(|words| treebank::sentence(&[], words)).concat();
    let outputs =
        ["analyze", "trace", "reduce"].map(|command| run(&format!("{command} --from conllu a"), &[&treebank]));
    assert!(outputs.iter().all(|ran| ran.status == 0 && !ran.out.is_empty()), "{outputs:#?}");
    assert!(outputs[0].out.contains("reduced form:  yes") && outputs[2].out.contains("! : ?X"));
    assert_eq!(outputs[2].out, run("learn --from conllu a", &[&treebank]).out);
}

#[test]
fn long_random_sentences_come_within_a_small_budget() {
    let words = lines((0..300).map(|n| format!("n{n} : a{n}\nv{n} : a{n}\\s")));
    let text = format!("{PUNCTUATED}{words}");
    let ran = run("generate a --random --count 5 --max-length 1000 --budget 30000000", &[&text]);
    let lengths = ran.out.lines().map(|line| line.matches(['<', '>']).count() + 1).collect_vec();
    assert!(ran.status == 0 && lengths.len() == 5 && lengths.iter().any(|&length| length > 200), "{lengths:?}");
    let checks = lines(ran.out.lines().map(|line| format!("? {line}")));
    assert_eq!(run("check a", &[&format!("{text}{checks}")]).status, 0);
}
