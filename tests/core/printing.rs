//! A printed grammar reads back as itself.

use abgram::ide;
use fastrand::Rng;
use itertools::Itertools;

use crate::common::corpora::{Family, Hidden, doubling};
use crate::common::for_seeds;
use crate::common::model::{Lexicon, lines};
use crate::{learned, printed};

/// Text in JSON's quotes, made of what is special somewhere in the language.
fn odd_text(rng: &mut Rng) -> String {
    let pieces = "a|x|1|T|é|e\u{301}|\u{338}|猫|😀| |\t|\n|\r|\0|\u{7f}|\u{85}|\u{a0}|\u{2028}|\u{200b}|(|)|<|>|:|\"|@|,|#|%|?|*|\\|/|_|=|-|[|]|[a]|.|'|FA|_1";
    let pieces = pieces.split('|').collect_vec();
    serde_json::Value::from((0..rng.usize(1..4)).map(|_| pieces[rng.usize(..pieces.len())]).join("")).to_string()
}

#[test]
fn odd_words_and_constants_read_back() {
    for_seeds(3_000, |rng| {
        let [goal, first, second, constant] = std::array::from_fn(|_| odd_text(rng));
        let notation = ["lambek", "ccg"][rng.usize(..2)];
        let sample = format!("({first} : {constant}) < ({second}@s > word)");
        let grammar = learned(&format!("%notation {notation}\n%goal {goal}\n{sample}"));
        assert_eq!(learned(&format!("{grammar}? {sample}")), grammar);
    });
}

#[test]
fn words_are_in_code_point_order() {
    assert_eq!(
        learned("😀, \u{ff21}, é, b, a@2, a, a@1, \"a b\", Z : n").replace(" : n\n", "|"),
        "Z|a|a@1|a@2|\"a b\"|b|é|\u{ff21}|😀|"
    );
}

#[test]
fn learned_grammars_read_back_and_generate_their_samples() {
    for_seeds(30, |rng| {
        let (family, class) = (Family::ALL[rng.usize(..3)], ["optimal", "general"][rng.usize(..2)]);
        let samples = Hidden::new(rng, family, 60, 2).structures(rng, 100, 15);
        let grammar = learned(&format!("%learn {class}\n{}", lines(&samples)));
        assert_eq!(learned(&(grammar.clone() + &lines(samples.iter().map(|sample| format!("? {sample}"))))), grammar);
    });
}

#[test]
fn huge_types_are_abbreviated_and_read_back() {
    let text = format!("T1 : T1\n{}{}", doubling("z", 200), doubling("a", 200));
    let grammar = learned(&text);
    assert!(grammar.contains("%type T2 = ") && grammar.len() < 100_000, "{grammar}");
    let checks = lines(text.lines().map(|line| format!("? {line}")));
    assert_eq!(learned(&(grammar.clone() + &checks)), grammar);
}

#[test]
fn abbreviations_keep_the_meaning() {
    let grammar = Lexicon::read(&printed(&ide::learn_text(&doubling("a", 9))));
    let expected = (0..9).fold("x1".to_owned(), |ty, _| format!("((t/{ty})/{ty})"));
    assert_eq!(grammar.0["a9"], [crate::common::model::Ty::read(&expected)].into());
}
