//! Random grammars, against the naive parser and against expansion into plain entries.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use abgram::grammar::Phrase;
use abgram::ide::{self, PhraseReader, Snapshot};
use abgram::meaning;
use abgram::parse::{Chart, Readings, Senses};
use fastrand::Rng;
use itertools::Itertools;

use crate::common::for_seeds;
use crate::common::model::{Side, Ty};
use crate::naive::{self, Rules, functor, parts, subtypes};

const WORDS: [&str; 6] = ["wa", "wb", "wc", "wd", "we", "wf"];

fn side(rng: &mut Rng) -> Side {
    if rng.bool() { Side::Left } else { Side::Right }
}

fn atom(rng: &mut Rng) -> Ty {
    Ty::atom(rng.choice(["s", "a", "b"]).unwrap())
}

fn rules(rng: &mut Rng) -> Rules {
    Rules { composition: rng.u8(..4) > 0, crossed: rng.bool(), raising: rng.bool(), substitution: rng.bool() }
}

/// The types of `count` words that some rules or others make into `ty`, found by running those backwards.
fn unfold(rng: &mut Rng, ty: &Ty, count: usize) -> Vec<Ty> {
    if count == 1 {
        return vec![ty.clone()];
    }
    let (side, mut link) = (side(rng), atom(rng));
    if rng.u8(..5) < 2 {
        link = functor(self::side(rng), &link, &atom(rng));
    }
    let (primary, secondary) = match (parts(ty), rng.u8(..6)) {
        (Some((slash, x, z)), 0 | 1) => (functor(side, x, &link), functor(slash, &link, z)),
        (Some((slash, x, z)), 2) => (functor(slash, &functor(side, x, &link), z), functor(slash, &link, z)),
        (Some((outer, rest, w)), 3) if let Some((inner, x, z)) = parts(rest) => {
            (functor(side, x, &link), functor(outer, &functor(inner, &link, z), w))
        }
        (_, 4) => (functor(side, ty, ty), ty.clone()),
        _ => (functor(side, ty, &link), link),
    };
    let (left, right) = if side == Side::Right { (primary, secondary) } else { (secondary, primary) };
    let first = rng.usize(1..count);
    [unfold(rng, &left, first), unfold(rng, &right, count - first)].concat()
}

/// The types of each word. In their order the words are often a sentence.
fn lexicon(rng: &mut Rng) -> Vec<Vec<Ty>> {
    let count = rng.usize(2..=5);
    let (first, second) = (unfold(rng, &Ty::atom("s"), count), unfold(rng, &Ty::atom("s"), count));
    let is_ambiguous = rng.u8(..3) == 0;
    first.into_iter().zip(second).map(|(one, other)| if is_ambiguous { vec![one, other] } else { vec![one] }).collect()
}

/// The words in order, with two neighbours swapped, and with one replaced.
fn orders(rng: &mut Rng, count: usize) -> [Vec<usize>; 3] {
    let [straight, mut swapped, mut changed] = [(); 3].map(|()| (0..count).collect_vec());
    let at = rng.usize(1..count);
    swapped.swap(at - 1, at);
    changed[rng.usize(..count)] = rng.usize(..count);
    [straight, swapped, changed]
}

fn assignments(lexicon: &[Vec<Ty>]) -> String {
    WORDS.iter().zip(lexicon).map(|(word, types)| format!("{word} : {}\n", types.iter().join(", "))).collect()
}

fn phrase(order: &[usize], bracket: &Range<usize>) -> String {
    let word = |(at, &word): (usize, &usize)| {
        let (open, close) = (if at == bracket.start { "(" } else { "" }, if at + 1 == bracket.end { ")" } else { "" });
        format!("{open}{}{close}", WORDS[word])
    };
    order.iter().enumerate().map(word).join(" ")
}

fn expected(
    lexicon: &[Vec<Ty>],
    order: &[usize],
    bracket: &Range<usize>,
    goals: &[Ty],
    rules: Rules,
) -> BTreeSet<String> {
    naive::meanings(&order.iter().map(|&word| (WORDS[word], &lexicon[word][..])).collect_vec(), bracket, goals, rules)
}

fn readings(snapshot: &Snapshot, text: &str) -> Readings {
    let (mut reader, mut chart) = (PhraseReader::new(snapshot, snapshot.main_file()), snapshot.chart());
    let phrase = reader.read(text).unwrap();
    let is_generated = chart.parse(&phrase, reader.question(&phrase).corpus.types());
    let is_string = phrase.nodes().len() == phrase.words().count() + 1;
    assert_eq!(chart.recognize(&phrase), is_string.then_some(is_generated), "{text}");
    assert_eq!(chart.is_ambiguous(), chart.count() > 1, "{text}");
    let readings = chart.readings(10_000);
    assert!(!readings.is_partial && is_generated == (readings.count > 0), "{text}");
    readings
}

#[test]
fn there_is_one_reading_for_each_meaning_that_the_naive_parser_finds() {
    let (mut needing_rules, mut ambiguous, mut rejected) = (0, 0, 0);
    for_seeds(600, |rng| {
        let (lexicon, rules) = (lexicon(rng), rules(rng));
        // One written meaning makes readings merge even without rules.
        let text = format!("%goal s\n{}{}other : s {{other}}\n", rules.directive(), assignments(&lexicon));
        let snapshot = ide::learn_text(&text);
        for order in orders(rng, lexicon.len()) {
            let start = rng.usize(..order.len());
            let bracket = if rng.bool() { 0..order.len() } else { start..rng.usize(start + 1..=order.len()) };
            let (phrase, goal) = (phrase(&order, &bracket), [Ty::atom("s")]);
            let (found, wanted) = (readings(&snapshot, &phrase), expected(&lexicon, &order, &bracket, &goal, rules));
            assert_eq!(found.count as usize, wanted.len(), "{text}? {phrase}\n{wanted:#?}");
            let meanings = found.listed.iter().map(|it| it.meaning(snapshot.grammar().vocabulary()).unwrap());
            let meanings: HashSet<_> = meanings.map(|meaning| meaning.denotation().unwrap()).collect();
            let wanted_meanings = wanted.iter().map(|text| meaning::read(text).unwrap().meaning.denotation().unwrap());
            assert_eq!(meanings, wanted_meanings.collect(), "{text}? {phrase}");

            let by_application = expected(&lexicon, &order, &bracket, &goal, Rules::default()).len();
            let plain = found.listed.iter().filter(|reading| reading.rules().is_empty()).count();
            assert_eq!(
                plain, by_application,
                "a reading is drawn with rules that it does not need in\n{text}? {phrase}"
            );
            needing_rules += usize::from(wanted.len() > by_application);
            ambiguous += usize::from(wanted.len() > 1);
            rejected += usize::from(wanted.is_empty());
        }
    });
    assert!(needing_rules > 100 && ambiguous > 100 && rejected > 100, "{needing_rules}, {ambiguous}, {rejected}");
}

/// Each way to replace each atom by one of its `images`.
fn instances(ty: &Ty, images: &impl Fn(&str) -> Vec<Ty>) -> Vec<Ty> {
    let Some((side, result, argument)) = parts(ty) else { return images(&ty.to_string()) };
    let pairs = itertools::iproduct!(instances(result, images), instances(argument, images));
    pairs.map(|(result, argument)| functor(side, &result, &argument)).collect()
}

/// `s` and `a` have the feature `f`, whose values are `p` and `q`. The plain types are `sp`, `sq`, `ap` and `aq`.
fn without_features(ty: &Ty) -> Vec<Ty> {
    let under = |variable: &'static str| {
        instances(ty, &|name| {
            let values = match &name[1..] {
                _ if name == "b" => vec![""],
                "" => vec!["p", "q"],
                "[f=?v]" => vec![variable],
                list => vec![&list[1..2]],
            };
            values.into_iter().map(|value| Ty::atom(&format!("{}{value}", &name[..1]))).collect()
        })
    };
    [under("p"), under("q")].concat().into_iter().unique().collect()
}

#[test]
fn features_agree_with_their_expansion() {
    let (mut passed, mut clashed) = (0, 0);
    for_seeds(400, |rng| {
        let (bare, rules) = (lexicon(rng), if rng.bool() { rules(rng) } else { Rules::default() });
        let rng = std::cell::RefCell::new(rng);
        let decorate = |name: &str| {
            let lists = ["", "[p]", "[p]", "[q]", "[f=?v]", "[f=?v]"];
            vec![Ty::atom(&format!("{name}{}", if name == "b" { "" } else { rng.borrow_mut().choice(lists).unwrap() }))]
        };
        let each = |lexicon: &[Vec<Ty>], change: &dyn Fn(&Ty) -> Vec<Ty>| {
            lexicon.iter().map(|types| types.iter().flat_map(change).collect_vec()).collect_vec()
        };
        let featured = each(&bare, &|ty| instances(ty, &decorate));
        let (plain, goal) = (each(&featured, &without_features), decorate("s").remove(0));
        if plain.iter().flatten().count() > 40 {
            return;
        }
        let text = format!("%goal {goal}\n%feature f = p, q\n{}{}", rules.directive(), assignments(&featured));
        let snapshot = ide::learn_text(&text);
        let expansion = snapshot.grammar().expanded().unwrap();
        for order in orders(&mut rng.borrow_mut(), bare.len()) {
            let (whole, goals) = (0..order.len(), without_features(&goal));
            let wanted = expected(&plain, &order, &whole, &goals, rules).len();
            assert_eq!(readings(&snapshot, &phrase(&order, &whole)).count as usize, wanted, "{text}{order:?}");

            let words =
                Phrase::string(order.iter().map(|&word| expansion.vocabulary().get(WORDS[word], None).unwrap()));
            let by_application = !expected(&plain, &order, &whole, &goals, Rules::default()).is_empty();
            let is_expanded = Chart::new(&expansion, Senses::Any).parse(&words, snapshot.corpus().types());
            assert_eq!(is_expanded, by_application, "{text}{order:?}");
            passed += usize::from(wanted > 0);
            clashed += usize::from(wanted == 0 && !expected(&bare, &order, &whole, &[Ty::atom("s")], rules).is_empty());
        }
    });
    assert!(passed > 50 && clashed > 50, "{passed}, {clashed}");
}

#[test]
fn schemata_agree_with_their_expansion() {
    let (mut passed, mut rejected) = (0, 0);
    for_seeds(300, |rng| {
        let (mut lexicon, x) = (lexicon(rng), Ty::atom("?X"));
        let (modifier, other) = (functor(side(rng), &x, &x), atom(rng));
        let schemata = [functor(side(rng), &modifier, &x), functor(side(rng), &modifier, &other), modifier];
        let (schema, own) = (rng.choice(schemata).unwrap(), lexicon.len());
        lexicon.push(vec![schema.clone()]);
        let text = format!("%goal s\n{}", assignments(&lexicon));
        let snapshot = ide::learn_text(&text);

        // Two uses need no more than the instances over the parts of instances.
        lexicon[own] = vec![other];
        for _ in 0..2 {
            let known: BTreeSet<Ty> = lexicon.iter().flatten().flat_map(subtypes).collect();
            let at = |image: &Ty| {
                instances(&schema, &|name| vec![if name == "?X" { image.clone() } else { Ty::atom(name) }])
            };
            lexicon[own] = known.iter().flat_map(at).collect();
        }
        for _ in 0..6 {
            let mut order = (0..own).collect_vec();
            for _ in 0..rng.usize(1..=2) {
                let at = rng.usize(..=order.len());
                let repeated = order.get(at).filter(|&&word| word != own && rng.bool());
                order.splice(at..at, repeated.copied().into_iter().chain([own]).collect_vec());
            }
            let whole = 0..order.len();
            let is_wanted = !expected(&lexicon, &order, &whole, &[Ty::atom("s")], Rules::default()).is_empty();
            assert_eq!(readings(&snapshot, &phrase(&order, &whole)).count > 0, is_wanted, "{text}{order:?}");
            *(if is_wanted { &mut passed } else { &mut rejected }) += 1;
        }
    });
    assert!(passed > 100 && rejected > 100, "{passed}, {rejected}");
}
