//! Comparing and generating languages, and the context-free grammar, against enumeration.

use std::collections::BTreeSet;

use abgram::budget::{Budget, Exhausted};
use abgram::formats::cfg::{self, Form, Unwritable};
use abgram::grammar::{Grammar, Notation};
use abgram::theory::{Difference, Generation, Sentences};
use fastrand::Rng;
use itertools::Itertools;

use crate::common::for_seeds;
use crate::common::model::{Lexicon, Tree, lines};
use crate::{brute, budget, grammar, written};

const LONGEST: usize = 6;

/// Two grammars that are often close.
fn random_pair(rng: &mut Rng) -> [Lexicon; 2] {
    let k = rng.usize(1..=2);
    let first = brute::random_grammar(rng, k, 3);
    let near = rng.choice(brute::generalisations(&first)).unwrap();
    let mut pair = [first, if rng.u8(..4) == 0 { brute::random_grammar(rng, 2, 3) } else { near }];
    rng.shuffle(&mut pair);
    pair
}

/// Checks that the difference is one of the shortest of those outside, and says whether there is one.
fn is_shortest(difference: Option<Difference>, grammar: &Grammar, outside: impl Iterator<Item = Tree>) -> bool {
    let shortest = outside.min_set_by_key(|sentence| sentence.words().len());
    match difference.filter(|difference| difference.words <= LONGEST as u64) {
        Some(Difference { sentence, words }) => {
            let text = written(&sentence.unwrap(), grammar);
            assert!(shortest.iter().any(|it| it.to_string() == text && it.words().len() as u64 == words), "{text}");
        }
        None => assert_eq!(shortest, []),
    }
    !shortest.is_empty()
}

#[test]
fn comparison_agrees_with_enumeration() {
    let mut verdicts = Vec::new();
    for_seeds(600, |rng| {
        let [a, b] = random_pair(rng);
        let (first, second) = (grammar(&a), grammar(&b));
        let structures = brute::language(&a, LONGEST).into_iter().filter(|structure| !b.generates(structure));
        let strings = brute::strings(&a, LONGEST).into_iter().filter(|string| !b.generates(string));
        verdicts.push([
            is_shortest(first.structure_outside(&second, &mut budget()).unwrap(), &first, structures),
            is_shortest(first.string_outside(&second, LONGEST, &mut budget()).unwrap(), &first, strings),
        ]);
    });
    assert_eq!(verdicts.into_iter().unique().count(), 3);
}

#[test]
fn strings_are_compared_without_listing_them() {
    // 26 to the power of 59 strings, built to the right in one grammar and to the left in the other.
    let letters = ('a'..='z').join(", ");
    let (right, left) = (grammar(format!("{letters} : t, t/t\n")), grammar(format!("{letters} : t, t\\t\n")));
    assert_eq!(right.string_outside(&left, 60, &mut Budget::new(5_000_000)), Ok(None));
    assert_eq!(right.string_outside(&left, 60, &mut Budget::new(5_000)), Err(Exhausted));
}

#[test]
fn a_difference_may_be_too_long_to_write() {
    let chain = lines((1..=40).map(|level| format!("w{level} : (p{level}/p{0})/p{0}", level - 1)));
    let (long, empty) = (grammar(format!("w : p0\nend : t/p40\n{chain}")), grammar("w : p0\n"));
    assert_eq!(long.structure_outside(&empty, &mut budget()), Ok(Some(Difference { words: 1 << 41, sentence: None })));
    assert_eq!(long.structure_outside(&long, &mut budget()), Ok(None));
}

#[test]
fn generation_gives_each_sentence_once() {
    for_seeds(200, |rng| {
        let model = brute::random_grammar(rng, 2, 3);
        let grammar = grammar(&model);
        for (strings, seed) in itertools::iproduct!([false, true], [None, Some(rng.u64(..))]) {
            let (mut sentences, mut budget) =
                (Sentences::new(&grammar, Generation { strings, longest: 5, seed }), budget());
            let found = std::iter::from_fn(|| sentences.next(&mut budget).unwrap()).collect_vec();
            assert!(seed.is_some() || found.is_sorted_by_key(|sentence| sentence.words().count()));
            let wanted = if strings { Vec::from_iter(brute::strings(&model, 5)) } else { brute::language(&model, 5) };
            let found = found.iter().map(|sentence| written(sentence, &grammar)).sorted().collect_vec();
            assert_eq!(found, wanted.iter().map(ToString::to_string).sorted().collect_vec(), "{model}");
        }
    });
}

/// The rules of a context-free grammar whose start is `t`.
fn rules(text: &str) -> Vec<(&str, Vec<&str>)> {
    assert!(text.lines().contains(&"%start t"));
    let rules = text.lines().filter_map(|line| line.split_once(" -> "));
    rules.map(|(left, right)| (left, right.split(' ').collect())).collect()
}

/// The strings of up to `LONGEST` words, by leftmost derivation.
fn derived(rules: &[(&str, Vec<&str>)]) -> BTreeSet<String> {
    let (mut strings, mut seen, mut forms) = (BTreeSet::new(), BTreeSet::new(), vec![vec!["t"]]);
    while let Some(form) = forms.pop() {
        let Some(at) = form.iter().position(|symbol| !symbol.starts_with('\'')) else {
            strings.insert(form.join(" ").replace('\'', ""));
            continue;
        };
        let next =
            rules.iter().filter(|rule| rule.0 == form[at]).map(|rule| [&form[..at], &rule.1, &form[at + 1..]].concat());
        forms.extend(next.filter(|form| form.len() <= LONGEST && seen.insert(form.clone())));
    }
    strings
}

#[test]
fn the_context_free_grammars_have_the_same_strings() {
    for_seeds(200, |rng| {
        let k = rng.usize(1..=3);
        let model = brute::random_grammar(rng, k, 3);
        let texts =
            [Form::Chomsky, Form::Small].map(|form| cfg::write(&grammar(&model), form, Notation::Lambek).unwrap());
        let (chomsky, small) = (rules(&texts[0]), rules(&texts[1]));
        let strings: BTreeSet<String> = brute::strings(&model, LONGEST).iter().map(ToString::to_string).collect();
        assert_eq!([derived(&chomsky), derived(&small)], [strings.clone(), strings], "{model}");
        let terminals = |right: &[&str]| right.iter().map(|symbol| symbol.starts_with('\'')).collect_vec();
        assert!(chomsky.iter().all(|(_, right)| matches!(terminals(right)[..], [true] | [false, false])));
        assert!(small.len() < 2 * model.k() * model.0.len(), "{model}");
    });
}

#[test]
fn terminals_are_quoted_or_refused() {
    let write = |text: &str| cfg::write(&grammar(text), Form::Chomsky, Notation::Lambek);
    assert_eq!(write("don't, a@1, a@2 : t\n").unwrap(), "%start t\nt -> 'a'\nt -> \"don't\"\n");
    assert_eq!(write("\"'\\\"\" : t\n"), Err(Unwritable::Word("'\"".into())));
    assert_eq!(derived(&rules(&write("a : n\n").unwrap())).len(), 0);
}
