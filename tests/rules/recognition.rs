//! Strings that are recognised without a chart, and the guesses that rest on that.

use abgram::grammar::Entry;
use abgram::ide::{self, PhraseReader};
use itertools::Itertools;

use crate::common::corpora::random_type;
use crate::common::for_seeds;

#[test]
fn a_chart_that_has_met_other_strings_recognises_what_a_new_one_parses() {
    let mut verdicts = [0, 0];
    for_seeds(150, |rng| {
        let mut text = String::from("%goal t, a\nand : (?X\\?X)/?X\nnot : ?X/?X, ?X\\(?X/?X)\nwa : t\n");
        for word in ["wa", "wb", "wc", "wd"].repeat(2) {
            text += &format!("{word} : {}\n", random_type(rng, 2, &["t", "a", "b"]));
        }
        let snapshot = ide::learn_text(&text);
        let (mut reader, mut used) = (PhraseReader::new(&snapshot, snapshot.main_file()), snapshot.chart());
        for _ in 0..40 {
            let words = (0..rng.usize(2..9)).map(|_| rng.choice(["wa", "wa", "wb", "wc", "wd", "and", "not"]).unwrap());
            let string = words.collect_vec().join(" ");
            let phrase = reader.read(&string).unwrap();
            let is_generated = snapshot.chart().parse(&phrase, snapshot.corpus().types());
            assert_eq!(used.recognize(&phrase), Some(is_generated), "{text}? {string}");
            verdicts[usize::from(is_generated)] += 1;
        }
    });
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn brackets_are_matched_in_strings_of_every_length() {
    let snapshot = ide::learn_text("l : t/r, (t/r)/t, (t/t)/r, ((t/t)/r)/t\nr : r\n");
    let (mut reader, mut chart) = (PhraseReader::new(&snapshot, snapshot.main_file()), snapshot.chart());
    let is_balanced = |words: &[&str]| {
        let depths = words.iter().scan(0, |depth, &word| {
            *depth += if word == "l" { 1 } else { -1 };
            Some(*depth)
        });
        depths.clone().all(|depth| depth >= 0) && depths.last() == Some(0)
    };
    for_seeds(3, |rng| {
        for pairs in [1, 31, 32, 63, 64, 127, 128, 250] {
            let mut words = Vec::new();
            for _ in 0..pairs {
                let at = rng.usize(..=words.len());
                words.splice(at..at, ["l", "r"]);
            }
            let (mut swapped, mut longer) = (words.clone(), words.clone());
            swapped.swap(rng.usize(..2 * pairs), 2 * pairs - 1);
            longer.insert(rng.usize(..2 * pairs), "r");
            for words in [&words[..], &swapped, &longer[..longer.len().min(500)]] {
                let phrase = reader.read(&words.join(" ")).unwrap();
                assert_eq!(chart.recognize(&phrase), Some(is_balanced(words)), "{words:?}");
            }
        }
    });
}

/// The types that are guessed for the unknown word of a phrase.
fn guessed(grammar: &str, phrase: &str) -> Vec<String> {
    let snapshot = ide::learn_text(grammar);
    let (mut reader, mut chart) = (PhraseReader::new(&snapshot, snapshot.main_file()), snapshot.chart());
    let phrase = reader.read(phrase).unwrap();
    let question = reader.question(&phrase);
    chart.parse(&phrase, question.corpus.types());
    ide::guess(&snapshot, &chart, question, 3).unwrap().types.into_iter().map(|ty| ty.written).collect()
}

#[test]
fn a_guess_lets_a_schema_do_its_work_in_a_grammar_of_many_types() {
    let others = (0..300).map(|number| format!("w{number} : c{number}\n")).join("");
    let grammar = format!("{others}it : np\nis : (np\\t)/ap\nfine : ap\n. : ?X\\?X\n");
    assert_eq!(guessed(&grammar, "it is terrific ."), ["ap"]);
}

#[test]
fn a_guess_starts_with_the_type_of_the_words_that_look_alike() {
    let stems = || itertools::iproduct!("bcdfg".chars(), "aeiou".chars()).map(|(c, v)| format!("{c}{v}"));
    let entries = stems().map(|stem| format!("{stem}rk : ap\n{stem}lp : ap\n{stem}tion : np\n")).join("");
    let grammar = format!("{entries}it : np\nis : (np\\t)/ap, (np\\t)/np\n");
    assert_eq!(guessed(&grammar, "it is lotion")[..2], ["np", "ap"]);
    assert_eq!(guessed(&grammar, "it is lush")[..2], ["ap", "np"]);
}

#[test]
fn the_fillers_of_a_gap_are_the_types_that_pass_when_each_is_tried() {
    let mut found = 0;
    for_seeds(60, |rng| {
        let mut text = String::new();
        for word in ["wa", "wb", "wc"].repeat(12) {
            text += &format!("{word} : {}\n", random_type(rng, 3, &["t", "a"]));
        }
        let snapshot = ide::learn_text(&text);
        let mut words = (0..rng.usize(1..5)).map(|_| rng.choice(["wa", "wb", "wc"]).unwrap()).collect_vec();
        let position = rng.usize(..=words.len());
        words.insert(position, "gap");
        let string = words.join(" ") + if rng.bool() { " : _" } else { "" };
        let (mut reader, mut chart) = (PhraseReader::new(&snapshot, snapshot.main_file()), snapshot.chart());
        let phrase = reader.read(&string).unwrap();
        let (written, word) = (reader.question(&phrase).corpus.types(), phrase.words().nth(position).unwrap());
        chart.parse(&phrase, written);
        let fillers = chart.fillers(position, &phrase, written);
        let passes = |&ty: &_| chart.parse_supposing(&phrase, written, Some(Entry { word, ty }));
        assert_eq!(fillers, snapshot.grammar().types().ids().filter(passes).collect_vec(), "{text}? {string}");
        found += fillers.len();
    });
    assert!(found > 200, "{found}");
}
