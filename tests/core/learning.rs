//! RG, RG₂, GF and optimal grammars, against unification by substitution.

use abgram::grammar::{Notation, print};
use abgram::ide;
use abgram::learn;
use fastrand::Rng;
use itertools::Itertools;

use crate::common::corpora::{Family, Hidden, random_structure, random_type};
use crate::common::model::{Lexicon, Tree, lines};
use crate::common::{for_seeds, naive};
use crate::{faults_of, learned, printed};

/// A few small structures over few words, so that about half of such sets have a rigid grammar.
fn small_corpus(rng: &mut Rng) -> Vec<Tree> {
    let vocabulary = rng.u8(4..16);
    let sample = |rng: &mut Rng| {
        let length = rng.usize(1..5);
        random_structure(rng, length, vocabulary)
    };
    (0..rng.usize(1..5)).map(|_| sample(rng)).collect()
}

#[test]
fn rg_is_that_of_a_naive_unifier() {
    let mut verdicts = [0, 0];
    for_seeds(3_000, |rng| {
        let samples = small_corpus(rng);
        let (project, expected) = (ide::learn_text(&lines(&samples)), naive::rg(&samples));
        verdicts[usize::from(expected.is_some())] += 1;
        assert_eq!(faults_of(&project).is_empty(), expected.is_some(), "{}", lines(&samples));
        let direct = learn::rg(project.corpus()).map(|grammar| print::grammar(&grammar, Notation::Lambek));
        assert_eq!(direct, expected.as_ref().map(|_| printed(&project)));
        assert!(expected.is_none_or(|expected| expected.is_variant_of(&Lexicon::read(&printed(&project)))));
    });
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}

#[test]
fn rg_of_a_large_corpus_is_that_of_a_naive_unifier() {
    for_seeds(30, |rng| {
        let family = Family::ALL[rng.usize(..3)];
        let samples = Hidden::new(rng, family, 150, 1).structures(rng, 300, 12);
        assert!(naive::rg(&samples).unwrap().is_variant_of(&Lexicon::read(&learned(&lines(&samples)))));
    });
}

#[test]
fn a_learned_grammar_with_new_samples_is_rg2() {
    let (mut seeds, mut skipped) = (0, 0);
    for_seeds(2_000, |rng| {
        let (first, second) = (small_corpus(rng), small_corpus(rng));
        let old = ide::learn_text(&lines(&first));
        seeds += 1;
        if !faults_of(&old).is_empty() {
            skipped += 1;
            return;
        }
        let expected = naive::rg2(&Lexicon::read(&printed(&old)), &second);
        assert_eq!(expected.is_some(), naive::rg(&[first, second.clone()].concat()).is_some());
        let new = ide::learn_text(&(printed(&old) + &lines(&second)));
        assert_eq!(faults_of(&new).is_empty(), expected.is_some());
        assert!(expected.is_none_or(|expected| expected.is_variant_of(&Lexicon::read(&printed(&new)))));
    });
    assert!(3 * skipped < 2 * seeds, "{skipped} of {seeds} corpora had no grammar to start from");
}

#[test]
fn rg2_of_the_library_unifies_any_grammar() {
    for_seeds(2_000, |rng| {
        let mut grammar = Lexicon::default();
        for _ in 0..rng.usize(1..4) {
            grammar.assign(["a", "b", "c"][rng.usize(..3)], random_type(rng, 2, &["t", "x1", "x2", "x3", "x4"]));
        }
        let samples = [random_structure(rng, 3, 8)];
        // As samples of one word each, a word's several types are unified with one another.
        let entries = lines(grammar.assignments().map(|(word, ty)| format!("({word} : {ty})")));
        let project = ide::learn_text(&format!("{entries}{}", samples[0]));
        let (corpus, count) = (project.corpus(), grammar.assignments().count());
        let (_, phrase) = corpus.samples().nth(count).unwrap();
        let mut rigid = learn::Rigid::new(corpus, abgram::unify::OneType::Always);
        let is_rigid = corpus.samples().take(count).all(|(id, _)| rigid.add(corpus, id).is_some());
        let found = if is_rigid { learn::rg2(corpus, &mut rigid, std::slice::from_ref(phrase)) } else { None };
        let found = found.map(|it| Lexicon::read(&print::grammar(&it, Notation::Lambek)));
        match (found, naive::rg2(&grammar, &samples)) {
            (Some(found), Some(expected)) => assert!(found.is_variant_of(&expected), "{found}\n{expected}"),
            (found, expected) => assert_eq!(found, expected),
        }
    });
}

#[test]
fn the_general_form_generates_its_samples_and_nothing_else() {
    for_seeds(500, |rng| {
        let samples = small_corpus(rng);
        let grammar = Lexicon::read(&learned(&format!("%learn general\n{}", lines(&samples))));
        assert!(grammar.is_variant_of(&naive::general_form(&samples).unwrap()), "{grammar}");
        for structure in samples.iter().flat_map(|sample| sample.string().structures()) {
            assert_eq!(grammar.generates(&structure), samples.contains(&structure));
        }
    });
}

#[test]
fn an_optimal_grammar_is_a_most_general_unifier_of_types_that_unify_no_further() {
    for_seeds(1_000, |rng| {
        let samples = small_corpus(rng).into_iter().unique().collect_vec();
        let grammar = Lexicon::read(&learned(&format!("%learn optimal\n{}", lines(&samples))));
        assert!(samples.iter().all(|sample| grammar.generates(sample)), "{grammar}");
        for types in grammar.0.values() {
            assert!(types.iter().array_combinations().all(|[a, b]| !naive::unifiable(a, b)), "{grammar}");
        }
        let mut substitution = naive::Substitution::default();
        let uses = samples.iter().flat_map(|sample| substitution.uses(sample).unwrap()).collect_vec();
        assert!(is_unifier_of(&grammar, &uses, 0, &substitution), "{}gave\n{grammar}", lines(&samples));
    });
}

/// Whether unifying each use from `next` on with an earlier one of its word, or with none, can give the grammar.
fn is_unifier_of(
    grammar: &Lexicon,
    uses: &[(std::rc::Rc<str>, crate::common::model::Ty)],
    next: usize,
    substitution: &naive::Substitution,
) -> bool {
    let Some((word, ty)) = uses.get(next) else {
        return substitution.lexicon(uses.iter().map(|(word, ty)| (word, ty))).is_variant_of(grammar);
    };
    let partners = uses[..=next].iter().filter(|(other, _)| other == word).map(|(_, ty)| substitution.apply(ty));
    partners.unique().any(|partner| {
        let mut substitution = substitution.clone();
        substitution.unify(ty, &partner).is_some() && is_unifier_of(grammar, uses, next + 1, &substitution)
    })
}
