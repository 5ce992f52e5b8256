//! Corpora too large to enumerate, from hidden grammars that prove a solution exists.

use fastrand::Rng;

use crate::common::corpora::{Family, Hidden, flip_mark, swap_word};
use crate::common::for_seeds;
use crate::common::model::{Tree, lines};
use crate::{Learned, learn};

fn learn_clean(samples: &[Tree], rest: &str, k: usize) -> Learned {
    let learned = learn(&format!("{}{rest}", lines(samples)));
    assert_eq!(learned.codes(), []);
    assert!(learned.lexicon.k() <= k && samples.iter().all(|sample| learned.lexicon.generates(sample)));
    learned
}

#[test]
fn structures_are_covered() {
    for (family, k) in itertools::iproduct!(Family::ALL, [2, 3]) {
        for_seeds(2, |rng| {
            let samples = Hidden::new(rng, family, 150, k).structures(rng, 500, 20);
            learn_clean(&samples, &format!("%learn {k}-valued"), k);
        });
    }
}

#[test]
fn strings_are_covered_alone_and_among_structures() {
    for (family, k) in itertools::iproduct!([Family::English, Family::VerbFinal], [1, 2]) {
        for_seeds(2, |rng| {
            let structures = Hidden::new(rng, family, 60, k).structures(rng, 700, 8);
            for strings in [3, 100, 700] {
                let loosen =
                    |(index, sample): (usize, &Tree)| if index < strings { sample.string() } else { sample.clone() };
                learn_clean(
                    &structures.iter().enumerate().map(loosen).collect::<Vec<_>>(),
                    &format!("%learn {k}-valued"),
                    k,
                );
            }
        });
    }
}

#[test]
fn some_of_the_hidden_assignments_can_be_given() {
    for_seeds(4, |rng| {
        let hidden = Hidden::new(rng, Family::English, 150, 2);
        let samples = hidden.structures(rng, 600, 20);
        let given = hidden.lexicon.to_string().lines().filter(|_| rng.u8(..5) == 0).collect::<Vec<_>>().join("\n");
        learn_clean(&samples, &format!("%learn 2-valued\n{given}"), 2);
    });
}

#[test]
fn the_grammar_keeps_the_hidden_categories_apart() {
    let rng = &mut Rng::with_seed(1);
    let hidden = Hidden::new(rng, Family::English, 300, 2);
    let samples = hidden.structures(rng, 3_400, 20);
    let (seen, fresh) = samples.split_at(3_000);
    let lexicon = learn_clean(seen, "%learn 2-valued", 2).lexicon;
    let accepted =
        |phrases: &[Tree]| 100 * phrases.iter().filter(|phrase| lexicon.generates(phrase)).count() / phrases.len();
    let corrupted = fresh.iter().zip(seen).map(|(sample, other)| swap_word(rng, sample, other));
    let wrong: Vec<Tree> = corrupted.filter(|phrase| !hidden.lexicon.generates(phrase)).collect();
    assert!(accepted(fresh) >= 97 && accepted(&wrong) <= 3, "{}% and {}%", accepted(fresh), accepted(&wrong));
}

#[test]
fn a_typo_costs_few_lines() {
    let mut marked = 0;
    for_seeds(12, |rng| {
        let mut samples = Hidden::new(rng, Family::English, 100, 2).structures(rng, 1_000, 12);
        let at = rng.usize(..samples.len());
        samples[at] = flip_mark(rng, &samples[at]);
        let learned = learn(&format!("{}%learn 2-valued", lines(&samples)));
        let is_kept = |&line: &usize| learned.faults.iter().all(|fault| fault.line != line);
        assert!(learned.faults.len() <= 1, "{:#?}", learned.faults);
        assert!((0..samples.len()).filter(is_kept).all(|line| learned.lexicon.generates(&samples[line])));
        marked += usize::from(!is_kept(&at));
    });
    assert!(marked > 0, "every typo was absorbed");
}

#[test]
fn a_starred_corruption_is_avoided() {
    for_seeds(4, |rng| {
        let hidden = Hidden::new(rng, Family::English, 40, 2);
        let samples = hidden.structures(rng, 50, 6);
        let corrupted = samples.iter().zip(&samples[1..]).map(|(sample, other)| swap_word(rng, sample, other));
        let stars: Vec<Tree> = corrupted.filter(|phrase| !hidden.lexicon.generates(phrase)).collect();
        let text = lines(stars.iter().map(|star| format!("* {star}")));
        let lexicon = learn_clean(&samples, &format!("%learn 2-valued\n{text}"), 2).lexicon;
        assert!(stars.iter().all(|star| !lexicon.generates(star)));
    });
}
