use serde_json::{Value, json};

use super::*;
use crate::common::command::{abgram_in, folder};

fn eval(files: &[(&str, &str)], arguments: &str) -> Value {
    let arguments: Vec<&str> = ["eval", "--format", "json"].into_iter().chain(arguments.split(' ')).collect();
    serde_json::from_str(&clean(abgram_in(folder(files).path(), &arguments, ""))).unwrap()
}

fn share(count: usize, of: usize) -> Value {
    json!({"count": count, "of": of})
}

#[test]
fn a_second_file_is_counted_as_worked_out_by_hand() {
    let training = "Ada < hums\nBo < hums\nAda < naps\n";
    let test = "Bo < naps\nBo > naps\n? Ada hums\nnaps < Ada\nCy < naps\n* Bo Bo\n";
    let score = eval(&[("a.abg", training), ("b.abg", test)], "a.abg b.abg");
    let expected = [
        ("learned", share(3, 3)),
        ("unknown_words", share(1, 10)),
        ("judged", share(4, 5)),
        ("seen", share(1, 4)),
        ("structures", share(1, 3)),
        ("strings", share(3, 4)),
        ("shuffled", share(1, 4)),
        ("margin", json!(50.0)),
        ("entries", json!(4)),
    ];
    expected.iter().for_each(|(key, value)| assert_eq!(&score[key], value, "{key}"));
}

#[test]
fn held_out_samples_are_never_learned_from() {
    let corpus: String = (0..20).map(|n| format!("w{n} < v\n")).collect();
    let files = [("a.abg", &*corpus)];
    let score = eval(&files, "a.abg --held-out 25 --folds 4 --seed 7");
    assert_eq!((&score["unknown_words"], &score["learned"]), (&share(20, 40), &share(60, 60)));
    assert_eq!(abgram(&["eval", "-", "--held-out", "30", "--folds", "4"], &corpus).status, 2);
}

#[test]
fn the_seed_alone_decides_the_split() {
    let corpus: String = (0..60).map(|n| format!("a{} < v{}\n", n % 23, n % 29)).collect();
    let score = |seed: usize| eval(&[("a.abg", &corpus)], &format!("a.abg --held-out 50 --seed {seed}"));
    assert_eq!(score(1), score(1));
    assert!((2..6).any(|seed| score(seed) != score(1)));
}

#[test]
fn agreement_with_gold_ignores_features_and_variables_but_not_slashes() {
    let gold = "%goal S[dcl]\nAda : NP\nhums : NP\\S[dcl], N\nthe : NP/N\nowl : N\nother : N\n";
    let score = eval(&[("a.abg", "Ada < hums\n(the < owl) < hums\n"), ("g.abg", gold)], "a.abg a.abg --gold g.abg");
    assert_eq!((&score["gold_precision"], &score["gold_recall"]), (&share(2, 4), &share(2, 5)));
}

#[test]
fn derivations_bring_their_own_gold() {
    let tree = auto::THREE.lines().nth(1).unwrap();
    assert_eq!(eval(&[("a.auto", tree)], "a.auto a.auto")["gold_recall"], share(3, 4));
    assert_eq!(eval(&[("a.auto", tree)], "a.auto a.auto --annotate all")["gold_recall"], share(4, 4));
}

#[test]
fn a_learning_curve_is_drawn_and_listed() {
    let corpus: String = (0..50).map(|n| format!("a{} < v\n", n % 7)).collect();
    let folder = folder(&[("a.abg", corpus)]);
    let arguments = ["eval", "a.abg", "--held-out", "20", "--plot", "curve.svg", "--format", "json"];
    let score: Value = serde_json::from_str(&clean(abgram_in(folder.path(), &arguments, ""))).unwrap();
    assert!(
        score["curve"].as_array().unwrap().iter().map(|point| &point["learned"]["of"]).eq((4..=40)
            .step_by(4)
            .map(Value::from)
            .collect::<Vec<_>>()
            .iter())
    );
    assert!(std::fs::read_to_string(folder.path().join("curve.svg")).unwrap().contains("shuffled strings"));
}
