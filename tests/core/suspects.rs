//! `abgram suspects`.

use serde_json::Value;

use crate::common::command::{Ran, abgram, abgram_in, folder};
use crate::common::slips::{corpus, treebank, with_grey};
use crate::common::treebank::{line_of, sentence};

fn run(name: &str, text: &str, arguments: &[&str]) -> Ran {
    abgram_in(folder(&[(name, text)]).path(), &[arguments, &[name]].concat(), "")
}

fn suspects(name: &str, text: &str, options: &[&str]) -> Vec<Value> {
    let ran = run(name, text, &[&["suspects", "--format", "json"], options].concat());
    assert_eq!(ran.status, 0, "{ran:?}");
    ran.json()
}

fn message(diagnostic: &Value) -> &str {
    diagnostic["message"].as_str().unwrap()
}

#[test]
fn a_planted_slip_is_found_and_check_stays_clean() {
    let text = corpus(40) + "(the > dog) < (sees > (a > (old < cat)))\n";
    let [found] = &suspects("a.abg", &text, &[])[..] else { panic!("one slip was planted") };
    assert_eq!(
        (&found["line"], &found["code"], &found["severity"]),
        (&42.into(), &"unusual".into(), &"information".into())
    );
    assert!(message(found).ends_with("More likely: `old > cat`"), "{found}");
    assert_eq!(found["related"].as_array().unwrap().len(), 3);
    let checked = run("a.abg", &text, &["check"]);
    assert_eq!((checked.status, &*checked.out), (0, ""));
}

#[test]
fn clean_corpora_have_none() {
    assert_eq!(suspects("a.abg", &corpus(40), &[]), [Value::Null; 0]);
    assert_eq!(suspects("a.conllu", &treebank(40), &[]), [Value::Null; 0]);
    assert_eq!(suspects("a.abg", "", &[]), [Value::Null; 0]);
    for example in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap() {
        let path = example.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "abg") {
            assert_eq!(abgram(&["suspects", path.to_str().unwrap()], "").out, "", "{path:?}");
        }
    }
}

#[test]
fn a_use_with_a_sense_is_meant() {
    let text = corpus(40) + "(the > dog) < (sees > (a > (old@2 < cat@2)))\n";
    assert_eq!(suspects("a.abg", &text, &[]), [Value::Null; 0]);
}

#[test]
fn a_wrong_relation_stands_on_its_word() {
    for relation in ["det", "amdo"] {
        let text = treebank(30) + &with_grey(6, relation) + &treebank(30);
        let [found] = &suspects("a.conllu", &text, &[])[..] else { panic!("one slip was planted") };
        assert_eq!((&found["line"], &found["column"]), (&line_of(&text, "grey").into(), &3.into()));
        let start = format!("`grey` is `{relation}` of `fox` here, but is more likely its `amod`: a word tagged `ADJ`");
        assert!(message(found).starts_with(&start), "{found}");
        for example in &found["related"].as_array().unwrap()[1..] {
            let line = text.lines().nth(example["line"].as_u64().unwrap() as usize - 1).unwrap();
            assert!(line.contains("\tamod\t"), "{line}");
        }
    }
}

#[test]
fn a_wrong_head_is_named_by_its_id_even_if_words_are_left_out() {
    let slip =
        "«/PUNCT/4/punct the/DET/3/det dog/NOUN/4/nsubj sees/VERB/0/root a/DET/7/det grey/ADJ/4/amod fox/NOUN/4/obj";
    let too_long = sentence(&[], &["no/X/0/root"; 9].join(" "));
    let text = treebank(60) + &too_long + &sentence(&[], slip);
    let found = suspects("a.conllu", &text, &["--no-punctuation", "--max-length", "8", "--count", "1"]);
    assert_eq!((found.len(), &found[0]["line"]), (1, &line_of(&text, "grey").into()));
    let start = "`grey` is `amod` of `sees` (HEAD 4) here, but is more likely `amod` of `fox` (HEAD 7)";
    assert!(message(&found[0]).starts_with(start), "{}", found[0]);
}
