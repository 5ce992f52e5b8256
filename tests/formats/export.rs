use serde_json::json;

use super::*;

fn export(format: &str, grammar: &str) -> String {
    clean(abgram(&["export", "-", "--to", format], grammar))
}

#[test]
fn nltk_gets_letters_the_goal_first_and_backslashes_that_it_tells_apart() {
    let grammar = "%goal S[dcl]\nf : S[dcl]/(x1/x1), Sdcl\nb@1 : x2\\x1\nb@2 : var\n";
    let expected = "# SdclA is S[dcl]\n# x is x1\n# xB is x2\n# X is var\n:- SdclA, x, xB, X, Sdcl\n\n\
                    b => x\\.xB\nb => X\nf => SdclA/(x/x)\nf => Sdcl\n";
    assert_eq!(export("nltk", grammar), expected);
}

#[test]
fn json_and_tsv_list_the_lexicon() {
    let grammar = "bank@river : n\nhums : np\\t, n\n";
    let lexicon = json!([{"word": "bank", "sense": "river", "types": ["n"], "counts": [0]}, {"word": "hums", "types": ["np\\t", "n"], "counts": [0, 0]}]);
    let found: serde_json::Value = serde_json::from_str(&export("json", grammar)).unwrap();
    assert_eq!(found, json!({"notation": "lambek", "goal": "t", "abbreviations": [], "lexicon": lexicon}));
    assert_eq!(export("tsv", grammar), "word\ttype\tsense\tcount\nbank\tn\triver\t0\nhums\tnp\\t\t\t0\nhums\tn\t\t0\n");
}

#[test]
fn latex_keeps_words_text() {
    let document = export("latex", "$, \"%\", a_b, \\input : n\\t\n");
    for escaped in [r"\entry{\$}", r"\entry{\%}", r"\entry{a\_b}", r"\entry{\textbackslash{}input}"] {
        assert!(document.contains(escaped), "{escaped} in {document}");
    }
}

#[test]
fn both_forms_of_the_context_free_grammar_are_offered() {
    let grammar = "a : (t/q)/p\nb : p\nc : q\n";
    let rules = |text: String| text.matches("->").count();
    assert_eq!(rules(export("cfg", grammar)), 5);
    assert_eq!(rules(clean(abgram(&["export", "-", "--to", "cfg", "--small"], grammar))), 1);
}

#[test]
fn a_type_too_long_to_write_is_abbreviated_or_reported() {
    let doubling: String = (0..60).map(|n| format!("%type a{} = a{n}/a{n}\n", n + 1)).collect();
    let grammar = format!("{doubling}f : t/a60\nw : a60\n? f w\n");
    ["json", "tsv", "latex"].iter().for_each(|format| assert!(export(format, &grammar).len() < 100_000));
    for format in ["nltk", "auto"] {
        let ran = abgram(&["export", "-", "--to", format], &grammar);
        assert!(ran.status == 1 && ran.err.contains("more than"), "{ran:?}");
    }
}

#[test]
fn no_cell_is_a_formula_and_every_word_can_be_read_back() {
    let plain = ["'s", "\"", "a=b", "a\\u001b", "\"a"];
    let risky = ["=1+1", "+1", "-", "@a", " =1", "＝1", "\t=1", "\r=1", "a\nb", "\u{1b}[2J", "\u{9b}2J", "\"=1+1\""];
    for word in plain.into_iter().chain(risky) {
        let table = export("tsv", &format!("{} : n\n", json!(word)));
        let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(table.as_bytes());
        let row = reader.records().next().unwrap().unwrap();
        if plain.contains(&word) {
            assert_eq!(&row[0], word);
        } else {
            assert_eq!(serde_json::from_str::<String>(&row[0]).unwrap(), word);
            assert!(!row[0].contains(char::is_control), "{row:?}");
        }
    }
}

#[test]
fn json_escapes_every_control_character_and_cfg_refuses_it() {
    for word in ["\u{1b}[2J", "a\u{7f}", "\u{9b}2J"] {
        let grammar = format!("{} : t\n", json!(word));
        let text = export("json", &grammar);
        assert!(!text.contains(word), "{text:?}");
        assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap()["lexicon"][0]["word"], word);
        let ran = abgram(&["export", "-", "--to", "cfg"], &grammar);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains("control character"), "{ran:?}");
    }
}
