//! Awkward words come through every format unchanged.

use abgram::grammar::print;
use abgram::ide;

use super::*;

const WORDS: [&str; 17] = [
    "niño",
    "猫",
    "कुत्ता",
    "n't",
    "\"",
    "(",
    "#",
    "--",
    "10 000",
    "*",
    "%",
    ">)",
    "a\\/b",
    "-LRB-",
    "-LRB(",
    "\\u0041",
    "_",
];

fn lexicon_words(corpus: &str) -> Vec<String> {
    let json: serde_json::Value =
        serde_json::from_str(&clean(abgram(&["export", "-", "--to", "json"], corpus))).unwrap();
    json["lexicon"].as_array().unwrap().iter().map(|entry| entry["word"].as_str().unwrap().into()).collect()
}

#[track_caller]
fn assert_holds(corpus: &str, word: &str) {
    let mut expected = [word, "z"];
    expected.sort_unstable();
    assert_eq!(lexicon_words(&learned(corpus)), expected, "{corpus}");
}

#[test]
fn through_imports() {
    for word in WORDS {
        let sentence = conllu("W X 2 nsubj, z X 0 root").replace('W', word);
        assert_holds(&clean(import("conllu", &[], &sentence)), word);
        assert_holds(&clean(import("terms", &[], &format!("FA({}, z)", print::quoted(word)))), word);
    }
    for word in &WORDS[..8] {
        assert_holds(&clean(import("ptb", &[], &format!("(NP (JJ {word}) (NN z))"))), word);
        assert_holds(&clean(import("text", &[], &format!("{word}\nz"))), word);
    }
}

#[test]
fn through_exports() {
    for word in WORDS {
        let corpus = format!("{} < z\n", print::quoted(word));
        let export = |format| abgram(&["export", "-", "--to", format], &corpus);
        assert_holds(&clean(import("auto", &[], &clean(export("auto")))), word);

        let table = clean(export("tsv"));
        let mut rows = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(table.as_bytes());
        // A word that a spreadsheet would take for a formula is written as a JSON string.
        let cell = if word == "--" || word.starts_with("-LRB") { print::quoted(word) } else { word.into() };
        assert!(rows.records().any(|row| row.unwrap()[0] == cell), "{table}");

        let nltk = export("nltk");
        if ["#", "--", "10 000", "-LRB-"].contains(&word) {
            assert!(nltk.status == 1 && nltk.err.contains(&format!("left out the word \"{word}\"")), "{nltk:?}");
        } else {
            assert_holds(&import("nltk", &[], &clean(nltk)).out, word);
        }
    }
}

#[test]
fn a_byte_order_mark_is_no_category() {
    let tree = |label: &str| clean(import("ptb", &[], &format!("({label} (DT a) (NN b))")));
    assert_eq!(tree("\u{feff}"), tree(""));
}

#[test]
fn a_word_has_no_invisible_twin() {
    let text = "\u{feff}caf\u{e9}\n\u{feff}cafe\u{301}\n";
    for format in ["text", "terms"] {
        assert_eq!(statements(&clean(import(format, &[], text))), ["caf\u{e9}"; 2]);
    }
    assert_eq!(lexicon_words(text), ["caf\u{e9}"]);
}

#[test]
fn words_that_look_like_mistyped_marks_are_read_back_as_words() {
    let text = "？ 犬 ＜ が ＞ （ ） ： ＊\n＊ 犬\n[John [loves Mary]]\nJohn = np\nJohn => NP\n";
    let imported = clean(import("text", &[], text));
    let project = ide::learn_text(&imported);
    assert_eq!(project.corpus().sample_count(), 5, "{imported}");
    let faults = ide::diagnostics(&project).into_iter().filter(|diagnostic| diagnostic.code.severity().is_fault());
    assert_eq!(faults.collect::<Vec<_>>(), [], "{imported}");
    for word in ["＜", "＞", "？", "＊", "（", "：", "[John", "="] {
        assert_holds(&clean(import("conllu", &[], &conllu(&format!("{word} X 2 nsubj, z X 0 root")))), word);
    }
}
