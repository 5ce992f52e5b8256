//! From plain sentences, the grammar that a linguist would write.

use abgram::ide;
use itertools::Itertools;

use crate::common::model::{Lexicon, Tree};
use crate::learn;

const ENGLISH: &str = include_str!("../../examples/sentences.abg");
const ENGLISH_TYPES: &str = r"the a = x1/x2; dog cat = x2; Ada Ben = x1; old small = x2/x2; sleeps runs = x1\t;
    sees likes = (x1\t)/x1";

/// Checks that the sentences give just this grammar, in any order and however often they are written.
fn assert_learned(sentences: &str, types: &str) {
    let groups = types.split(';').filter_map(|group| group.split_once('='));
    let entries =
        groups.flat_map(|(words, ty)| words.split_whitespace().map(move |word| format!("{word} : {}", ty.trim())));
    let expected = Lexicon::read(&entries.collect_vec().join("\n"));
    let mut lines = sentences.split([';', '\n']).map(str::trim).collect_vec();
    let rng = &mut fastrand::Rng::with_seed(0);
    for _ in 0..4 {
        let learned = learn(&lines.join("\n"));
        assert_eq!(learned.codes(), []);
        assert!(learned.lexicon.is_variant_of(&expected), "{}\n{}", lines.join("\n"), learned.lexicon);
        rng.shuffle(&mut lines);
        lines.push(lines[0]);
    }
}

#[test]
fn english() {
    assert_learned(ENGLISH, ENGLISH_TYPES);
}

#[test]
fn spanish_has_adjectives_after_nouns() {
    assert_learned(
        "el perro duerme; el gato corre; un perro corre; Juan duerme; Ana corre; Juan ve el gato; Ana busca un perro
        el gato ve un libro; el perro negro duerme; Juan busca un gato viejo; un gato negro ve el perro
        el perro viejo busca el libro; Ana ve el libro viejo",
        r"el un = x1/x2; perro gato libro = x2; Juan Ana = x1; negro viejo = x2\x2; duerme corre = x1\t;
        ve busca = (x1\t)/x1",
    );
}

#[test]
fn turkish_has_the_verb_last() {
    assert_learned(
        "Ali uyur; Ayşe koşar; bir kedi uyur; bu köpek koşar; bu kedi koşar; Ali bir kedi görür; Ayşe bir köpek sever
        bir köpek bir kuş görür; bir küçük kedi uyur; Ayşe bir yaşlı köpek görür; bu yaşlı kedi bir kuş sever
        bu küçük kuş uyur; bu küçük köpek bir kedi görür",
        r"bir bu = x1/x2; kedi köpek kuş = x2; Ali Ayşe = x1; küçük yaşlı = x2/x2; uyur koşar = x1\t;
        görür sever = x1\(x1\t)",
    );
}

#[test]
fn welsh_has_the_verb_first() {
    assert_learned(
        "cysgodd Siôn; rhedodd Mair; cysgodd y ci; rhedodd y ceffyl; rhedodd pob ci; gwelodd Siôn Mair
        gwelodd y ci Siôn; clywodd Mair y ceffyl; cysgodd y ci mawr; gwelodd pob bachgen y ci
        clywodd y bachgen bach Mair; gwelodd Mair y ci bach; rhedodd y ceffyl mawr",
        r"y pob = x1/x2; ci ceffyl bachgen = x2; Siôn Mair = x1; mawr bach = x2\x2; cysgodd rhedodd = t/x1;
        gwelodd clywodd = (t/x1)/x1",
    );
}

#[test]
fn indonesian_has_determiners_last() {
    assert_learned(
        "Budi tidur; Sari berlari; anjing itu tidur; kucing ini berlari; kucing itu tidur; anjing tua itu berlari
        burung kecil ini tidur; Budi melihat Sari; Sari mengejar anjing itu; burung itu melihat Budi
        Budi mengejar kucing tua itu; anjing kecil ini melihat burung itu",
        r"itu ini = x2\x1; anjing kucing burung = x2; Budi Sari = x1; tua kecil = x2\x2; tidur berlari = x1\t;
        melihat mengejar = (x1\t)/x1",
    );
}

#[test]
fn every_class_prefers_the_same_grammar() {
    for class in ["2-valued", "least-valued", "optimal", "minimal", "minimal-lex"] {
        assert_learned(&format!("%learn {class}\n{ENGLISH}"), ENGLISH_TYPES);
    }
}

#[test]
fn a_word_of_two_kinds_gets_both_types() {
    let more = "Ada sees the fish\nthe fish sleeps\nthe old fish runs\nAda fish\nthe cat fish\nthe fish fish";
    assert_learned(&format!("%learn 2-valued\n{ENGLISH}{more}"), &format!(r"{ENGLISH_TYPES}; fish = x2; fish = x1\t"));
}

#[test]
fn what_is_written_is_built_on() {
    let named = ENGLISH_TYPES.replace("x1", "np").replace("x2", "n");
    assert_learned(&format!("{ENGLISH}dog : n\n(the cat : np) runs"), &named);
    let reversed = ENGLISH_TYPES.replace("the a = x1/x2; dog cat = x2", r"the a = x2; dog cat = x2\x1");
    assert_learned(&format!("{ENGLISH}(the < cat) runs"), &reversed.replace("x2/x2", r"x2\x2"));
}

#[test]
fn a_starred_line_overrules_the_preference() {
    let lexicon = learn(&format!("{ENGLISH}* the old old dog sleeps")).lexicon;
    let generates = |text: &str| lexicon.generates(&Tree::open(&text.split(' ').map(Tree::word).collect_vec()));
    assert!(generates("the old dog sleeps") && !generates("the old old dog sleeps"), "{lexicon}");
    assert!(!generates("the dog") && !generates("dog"), "{lexicon}");
}

fn explained(text: &str, word: &str) -> String {
    let snapshot = learn(text).project;
    let file = snapshot.files().next().unwrap();
    ide::plain_text(&snapshot, &ide::explain(&snapshot, word, file).unwrap(), file)
}

#[test]
fn the_hover_says_what_the_sentences_leave_open() {
    let said = explained(ENGLISH, "dog");
    assert!(said.contains("Other grammars fit the samples about as well"), "{said}");
    assert!(said.contains("would settle the most"), "{said}");
    let settled = explained(&format!("{ENGLISH}dog : n\nAda : np\nthe : np/n"), "cat");
    assert!(!settled.contains("Other grammars"), "{settled}");
    assert!(!explained("Ada < sleeps\nBen < sleeps", "sleeps").contains("Other grammars"));
}
