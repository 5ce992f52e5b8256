//! `?` and `*` lines, against trying every structure.

use fastrand::Rng;
use itertools::Itertools;

use crate::common::corpora::{random_structure, random_type};
use crate::common::for_seeds;
use crate::common::model::{Lexicon, Tree};
use crate::{codes, learned, only_fault};

const ATOMS: &[&str] = &["t", "t", "x1"];

/// The structure with some marks and brackets dropped, and some annotations added.
fn loosened(rng: &mut Rng, structure: &Tree) -> Tree {
    let phrase = match structure {
        Tree::Apply(side, left, right) => {
            let daughters = [loosened(rng, left), loosened(rng, right)];
            let items = |daughter: &Tree| {
                if let Tree::Open(items) = daughter { items.to_vec() } else { vec![daughter.clone()] }
            };
            match rng.u8(..5) {
                0 => Tree::apply(*side, daughters[0].clone(), daughters[1].clone()),
                1 => Tree::open(&daughters),
                _ => Tree::open(&daughters.iter().flat_map(items).collect_vec()),
            }
        }
        other => other.clone(),
    };
    if rng.u8(..12) == 0 { phrase.annotated(random_type(rng, 1, ATOMS)) } else { phrase }
}

#[test]
fn a_phrase_is_generated_if_a_structure_that_fits_it_is() {
    let mut verdicts = [0, 0];
    for_seeds(200, |rng| {
        let mut grammar = Lexicon::default();
        for word in ["a", "b", "c"].repeat(8) {
            grammar.assign(word, random_type(rng, 2, ATOMS));
        }
        let (mut text, mut expected) = (grammar.to_string(), Vec::new());
        for length in (1..=5).cycle().take(20) {
            let structure = random_structure(rng, length, 3);
            let phrase = loosened(rng, &structure);
            let is_generated = phrase.structures().iter().any(|structure| grammar.generates(structure));
            assert_eq!(grammar.generates(&phrase), is_generated);
            verdicts[usize::from(is_generated)] += usize::from(length > 2);
            let line = text.lines().count();
            text += &format!("? {phrase}\n* {phrase}\n");
            expected.push(if is_generated { (line + 2, "overgenerated") } else { (line + 1, "not-generated") });
        }
        assert_eq!(codes(&text), expected, "{text}");
    });
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn a_no_says_why() {
    let check = |phrase: &str, says| {
        only_fault(&format!("the : np/n\ndog : n\nbarks : np\\t\n? {phrase}"), "not-generated", says)
    };
    check("the cat barks", &["unknown word `cat`"]);
    check("the dog", &["`np`", "goal `t`"]);
    check("(the dog : n) barks", &["`the dog`", "`np`", "`n`"]);
    check("barks the dog", &["`barks`", "`the dog`", "combine"]);
    check("(the > dog) > barks", &["`the dog`", "right"]);
}

#[test]
fn checks_teach_nothing() {
    assert_eq!(learned("a < b\n? a < b : _\n* b < a\n* c"), learned("a < b"));
}

#[test]
fn a_generated_star_cites_the_lines_that_bring_it_about() {
    let fault = only_fault(
        "he < walks\nx < y\nthey < walk\nyou < walk\nyou < walks\n* they walks",
        "overgenerated",
        &["unavoidable"],
    );
    assert_eq!((fault.line, fault.related), (6, vec![3, 4, 5]));
}

#[test]
fn a_phrase_that_only_misses_the_goal_is_not_advised_another_notation() {
    let fault = crate::only_fault("the : np/n\ndog : n\n? the dog", "not-generated", &["`%goal np`"]);
    assert!(!fault.message.contains("%notation"), "{}", fault.message);
}
