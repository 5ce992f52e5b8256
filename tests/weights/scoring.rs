//! `score`

use abgram::ide::{self, Host, NoFiles, PhraseReader, Snapshot};
use abgram::{Grammar, learn};
use itertools::Itertools;

use crate::{run, sentences, with_a_slip};

const LEXICON: &str = "the : np/n\ndog : n\nJohn : np\nsees : (np\\t)/np\n";

fn is_usual(grammar: &Grammar, text: &str) -> bool {
    grammar.score(text).unwrap().usual
}

fn structure(grammar: &Grammar, text: &str) -> String {
    grammar.score(text).unwrap().structure
}

#[test]
fn spoiled_sentences_are_odd_even_if_a_slip_generates_them() {
    let grammar = learn(&with_a_slip(200));
    let good = grammar.score("the dog sees a cat").unwrap();
    assert!(good.usual);
    assert_eq!(good.structure, "(the > dog) < (sees > (a > cat))");
    for spoiled in ["dog the sees cat the", "the dog sees cat", "the the dog sees a cat", "the dog a a cat"] {
        let rating = grammar.score(spoiled).unwrap();
        assert!(!rating.usual && rating.score < good.score, "{spoiled}: {rating}");
    }
    let parse = grammar.parse("dog the sees cat the").unwrap();
    assert!(parse.generated && parse.odd);
    let answers = run("parse", &with_a_slip(200), &["-"], "the dog sleeps\ndog the sees cat the\n");
    assert_eq!(answers.out, "yes\nyes: it is generated, but it is odd beside the samples\n");
    assert_eq!(answers.status, 0);
}

#[test]
fn without_samples_the_usual_phrases_are_the_generated_ones() {
    let grammar = learn(LEXICON);
    assert!(is_usual(&grammar, "the dog sees John") && is_usual(&grammar, "the dog : np"));
    assert!(!is_usual(&grammar, "dog the sees John") && !is_usual(&grammar, "the (dog sees) John"));
    assert_eq!(structure(&grammar, "John sees the wug"), "John < (sees > (the > wug))");
    assert!(structure(&grammar, "dog the dog dog").contains("(the > dog)"));
}

#[test]
fn rules_and_features_count() {
    let raising = format!("%rules composition, raising\nthat : (n\\n)/(t/np)\n{LEXICON}");
    assert!(is_usual(&learn(&raising), "John sees the dog that John sees"));
    assert!(!is_usual(&learn(raising.split_once('\n').unwrap().1), "John sees the dog that John sees"));
    let grammar = learn("%feature num = sg, pl\nhe : np[sg]\nthey : np[pl]\nruns : np[sg]\\t\n");
    assert!(is_usual(&grammar, "he runs") && !is_usual(&grammar, "they runs"));
}

#[test]
fn a_plain_word_stands_for_its_senses() {
    let corpus = "Ann < fish@verb\nAnn < (eats > (fish@noun : n))\n";
    let grammar = learn(&corpus.repeat(30));
    assert!(is_usual(&grammar, "Ann fish") && is_usual(&grammar, "Ann eats fish"));
    assert!(!is_usual(&grammar, "Ann fish@noun"));
    assert_eq!(structure(&grammar, "Ann eats fish@noun"), "Ann < (eats > fish@noun)");
}

#[test]
fn what_a_phrase_writes_is_kept() {
    // Each name is new, so the grammar does not have the last word.
    let names: String = (0..30).map(|name| format!("(name{name} : np) < sleeps\n")).collect();
    let grammar = learn(&(sentences(100) + &names));
    assert_eq!(structure(&grammar, "(the dog sees) (a cat)").matches("sees)").count(), 1);
    assert_eq!(structure(&grammar, "(the < dog) sleeps"), "(the < dog) < sleeps");
    assert_eq!(structure(&grammar, "(the dog : np) sleeps"), "(the > dog) < sleeps");
    let score = |text| grammar.score(text).unwrap().score;
    assert_eq!(score("(the > dog) < sleeps"), score("the dog sleeps"));
    assert!(score("the (dog sleeps)") < score("the dog sleeps"));
    assert!(is_usual(&grammar, "(the dog : np) sees a cat") && !is_usual(&grammar, "(the dog : n) sees a cat"));
}

#[test]
fn every_line_gets_three_fields() {
    let long = format!("{}dog{}", "the > (".repeat(600), ")".repeat(600));
    let lines = ["the dog sleeps", "", "(the dog", "wug", "\"a\\tb\" \"(\"", &long, &"dog ".repeat(501)];
    for corpus in [String::new(), LEXICON.into(), sentences(1), sentences(50)] {
        let ran = run("score", &corpus, &["-"], &lines.join("\r\n"));
        let fields = ran.out.lines().map(|line| line.split('\t').collect_tuple().unwrap()).collect_vec();
        assert_eq!(fields.len(), lines.len(), "{ran:?}");
        for (index, (verdict, number, structure)) in fields.into_iter().enumerate() {
            let number: f64 = number.parse().unwrap();
            assert!(number.is_finite());
            assert_eq!(verdict, if number > 0.0 { "usual" } else { "odd" });
            assert_eq!(structure.is_empty(), [1, 2, 6].contains(&index));
        }
        assert!(ran.err.contains("line 3") && ran.err.contains("line 7") && !ran.err.contains("line 2"), "{}", ran.err);
        assert_eq!(ran.status, 1);
    }
    assert_eq!(run("score", LEXICON, &["dog the"], "").status, 0);
}

#[test]
fn a_score_depends_on_the_text_alone() {
    let scores = |snapshot: &Snapshot| {
        let (model, mut reader) = (ide::learn_weights(snapshot), PhraseReader::new(snapshot, snapshot.main_file()));
        ["a bird eats the cat", "zebra the wug sees"].map(|text| {
            let phrase = reader.read(text).unwrap();
            model.score(ide::query(snapshot, reader.question(&phrase)))
        })
    };
    let text = with_a_slip(60);
    let mut host = Host::read_text("%learn optimal\n(zebra : z) < eats\n(cat : n) < a\n");
    host.relearn();
    scores(host.snapshot());
    host.set_text(host.snapshot().main_file(), text.as_str().into(), &NoFiles);
    host.relearn();
    assert_eq!(scores(host.snapshot()), scores(&ide::learn_text(&text)));
}
