//! Adequacy, reduction, the characteristic sample and the orders on grammars.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use abgram::grammar::print::{self, TypePrinter};
use abgram::grammar::{Notation, Replaceable, Vocabulary};
use abgram::ide::{self, Code};
use abgram::learn;
use abgram::theory::{Extent, Productions, Usage};
use itertools::Itertools;

use crate::common::corpora::{Family, Hidden};
use crate::common::for_seeds;
use crate::common::model::{Lexicon, Ty, lines};
use crate::{brute, budget, grammar, has_same_structures, lexicon, read, written};

fn generates(lexicon: impl std::fmt::Display, sentence: &str) -> bool {
    let checked = ide::learn_text(&format!("{lexicon}? {sentence}\n"));
    ide::diagnostics(&checked).iter().all(|diagnostic| !diagnostic.code.severity().is_fault())
}

#[test]
fn the_general_form_generates_just_its_sample() {
    for_seeds(100, |rng| {
        let sample = brute::random_sample(rng, 12, 3);
        let general = learn::general_form(read(&lines(&sample)).corpus()).unwrap();
        assert!(Usage::new(&general).extent().longest() <= 4);
        assert_eq!(BTreeSet::from_iter(brute::language(&lexicon(&general), 4)), BTreeSet::from_iter(sample));
    });
}

#[test]
fn rg_is_adequate_and_rg2_agrees_with_it() {
    let mut found = 0;
    for_seeds(500, |rng| {
        let sample = brute::random_sample(rng, 9, 8);
        let project = read(&lines(&sample));
        let phrases = project.corpus().samples().map(|(_, phrase)| phrase.clone()).collect_vec();
        let (corpus, cut) = (project.corpus(), rng.usize(..phrases.len()));
        let mut begun = learn::Rigid::new(corpus, abgram::unify::OneType::Always);
        let has_begun = corpus.samples().take(cut).all(|(id, _)| begun.add(corpus, id).is_some());
        let stepwise = if has_begun { learn::rg2(corpus, &mut begun, &phrases[cut..]) } else { None };
        let whole = learn::rg(corpus);
        assert_eq!(whole.is_some(), stepwise.is_some());
        if let Some((whole, stepwise)) = whole.zip(stepwise) {
            assert!(Usage::new(&whole).is_adequate() && lexicon(&whole).is_variant_of(&lexicon(&stepwise)));
            found += 1;
        }
    });
    assert!(found > 50, "{found}");
}

#[test]
fn each_subtype_has_shortest_witnesses_or_a_reason() {
    const LONGEST: usize = 5;
    for_seeds(150, |rng| {
        let model = brute::random_grammar(rng, 2, 3);
        let grammar = grammar(&model);
        let (rules, mut vocabulary) = (Productions::new(&grammar), Vocabulary::clone(grammar.vocabulary()));
        let (usage, hole) = (&rules.usage, vocabulary.intern("$", None));
        let all: BTreeSet<Ty> = model.assignments().flat_map(|(_, ty)| brute::subtypes(ty)).collect();
        assert_eq!(usage.subtypes().len(), all.len());
        for &id in usage.subtypes() {
            let ty = Ty::read(&TypePrinter::new(grammar.types(), Notation::Lambek).whole(id));
            let (mut with_hole, mut with_taker) = (model.clone(), Lexicon::default());
            with_hole.assign("$", ty.clone());
            // With another name for the goal, only `$` can make a sentence, and only of such a phrase.
            let renamed = |ty: &Ty| ty.map(&mut |atom| Ty::atom(&format!("{atom}'")));
            model.assignments().for_each(|(word, ty)| with_taker.assign(word, renamed(ty)));
            with_taker.assign("$", Ty::read(&format!("t/({})", renamed(&ty))));
            let shortest = |lexicon: &Lexicon| {
                let mut sentences = brute::language(lexicon, LONGEST).into_iter().map(|sentence| sentence.words());
                sentences
                    .find(|words| words.iter().filter(|word| &***word == "$").count() == 1)
                    .map(|words| words.len() - 1)
            };
            let short = |words: Option<u64>| words.map(|words| words as usize).filter(|&words| words < LONGEST);
            assert_eq!(short(usage.phrase_words(id)), shortest(&with_taker), "U({ty}) in\n{model}");
            assert_eq!(short(usage.context_words(id)), shortest(&with_hole), "V({ty}) in\n{model}");
            assert_ne!(rules.phrase(id).is_some(), usage.phrase_gaps()[id.index()].is_some());
            assert_ne!(rules.context(id, hole).is_some(), usage.context_gaps()[id.index()].is_some());
            if let Some(phrase) = rules.phrase(id) {
                assert!(generates(&with_taker, &format!("$ > ({})", written(&phrase, &grammar))));
                assert_eq!(Some(phrase.words().count() as u64), usage.phrase_words(id));
            }
            if let Some(context) = rules.context(id, hole) {
                assert!(generates(&with_hole, &print::phrase(&context, &vocabulary, |_| String::new())));
                assert_eq!(Some(context.words().filter(|&word| word != hole).count() as u64), usage.context_words(id));
            }
        }
    });
}

#[test]
fn a_language_is_empty_finite_or_infinite() {
    let extent = |text: &str| Usage::new(&grammar(text)).extent();
    assert_eq!(extent("a : n\nb : n/n\n"), Extent::Empty);
    assert_eq!(extent("a : t\nb : n/n\nc : n\n"), Extent::Finite { shortest: 1, longest: 1 });
    assert_eq!(extent("a : n\nb : n/n\nc : n\\t\n"), Extent::Infinite { shortest: 2 });
    for_seeds(200, |rng| {
        let model = brute::random_grammar(rng, 1, 4);
        let lengths = brute::language(&model, 9).iter().map(|sentence| sentence.words().len() as u64).collect_vec();
        match extent(&model.to_string()) {
            Extent::Finite { shortest, longest } if longest <= 9 => {
                assert_eq!([shortest, longest], [lengths[0], lengths[lengths.len() - 1]]);
            }
            Extent::Finite { shortest, .. } => assert_eq!(shortest, lengths[0]),
            Extent::Infinite { shortest } => assert!(shortest == lengths[0] && lengths[lengths.len() - 1] > shortest),
            Extent::Empty => panic!("the grammar has a sentence:\n{model}"),
        }
    });
}

#[test]
fn useless_types_are_fewer_than_those_that_fail_adequacy() {
    let useless = |text: &str| {
        let grammar = grammar(text);
        let (usage, printer) = (Usage::new(&grammar), TypePrinter::new(grammar.types(), Notation::Lambek));
        let useless = usage.useless_types(&grammar, &grammar.instances().unwrap());
        (usage.is_adequate(), useless.iter().map(|&ty| printer.whole(ty)).join(" "))
    };
    assert_eq!(useless("a : t/(p/q)\nb : p/q\n"), (false, String::new()));
    assert_eq!(useless("a : t/n\nb : n, p/n\n"), (false, "p p/n".into()));
}

#[test]
fn rg_of_the_characteristic_sample_is_the_reduced_grammar() {
    for_seeds(330, |rng| {
        let family = Family::ALL[rng.usize(..3)];
        let model =
            if rng.u8(..10) == 0 { Hidden::new(rng, family, 60, 1).lexicon } else { brute::random_grammar(rng, 1, 5) };
        let original = grammar(&model);
        let sample = Productions::new(&original).characteristic_sample(&mut budget()).unwrap();
        let recovered = learn::rg(read(&lines(sample.iter().map(|it| written(it, &original)))).corpus()).unwrap();
        let reduced = learn::reduce(&original, &mut budget()).grammar;
        assert!(Usage::new(&reduced).is_adequate() && has_same_structures(&reduced, &original));
        assert_eq!(reduced.is_variant(&recovered, Replaceable::AllButGoal, &mut budget()), Ok(true), "{model}");
    });
}

#[test]
fn reduction_keeps_the_structures_and_leaves_nothing_to_generalise() {
    let mut beyond_adequacy = 0;
    for_seeds(200, |rng| {
        let mut model = brute::random_grammar(rng, 2, 3);
        // Entries that come again with another name for one type make the grammar ambiguous.
        let old = Ty::atom(["x1", "x2", "t"][rng.usize(..3)]);
        for (word, ty) in model.clone().assignments().filter(|_| rng.u8(..4) > 0) {
            model.assign(word, ty.map(&mut |atom| if *atom == old { Ty::atom("x50") } else { atom.clone() }));
        }
        let original = grammar(&model);
        let reduction = learn::reduce(&original, &mut budget());
        let reduced = lexicon(&reduction.grammar);
        assert!(reduction.ending.is_ok() && brute::is_more_general(&reduced, &model), "{model}became\n{reduced}");
        assert_eq!(brute::language(&reduced, 5), brute::language(&model, 5));
        assert!(has_same_structures(&reduction.grammar, &original));
        for lower in brute::generalisations(&reduced) {
            assert!(!has_same_structures(&grammar(&lower), &original), "{model}became\n{reduced}and not\n{lower}");
        }
        assert_eq!(learn::is_reduced(&original, &mut budget()), Ok(reduced.is_variant_of(&model)));
        beyond_adequacy += usize::from(!reduced.is_variant_of(&lexicon(&original.adequate())));
    });
    assert!(beyond_adequacy > 10, "{beyond_adequacy}");
}

#[test]
fn reduction_keeps_names() {
    let reduced = learn::reduce(&grammar("a : t/n, t/m\nb : n, m\nc : n\n"), &mut budget()).grammar;
    assert_eq!(lexicon(&reduced), Lexicon::read("a : t/n\nb : n\nc : n"));
}

#[test]
fn instances_variants_and_fingerprints_agree_with_brute_force() {
    let mut instances = 0;
    for_seeds(150, |rng| {
        let model = brute::random_grammar(rng, 3, 2);
        let mut others = brute::generalisations(&model);
        rng.shuffle(&mut others);
        others.truncate(3);
        let mut swapped = Lexicon::default();
        let swap = &mut |atom: &Ty| {
            if atom.is_variable() { Ty::atom(&format!("x7{}", &atom.to_string()[1..])) } else { atom.clone() }
        };
        model.assignments().for_each(|(word, ty)| swapped.assign(word, ty.map(swap)));
        others.extend([model.clone(), swapped, brute::random_grammar(rng, 3, 2)]);
        for (a, b) in itertools::iproduct!(&others, &others) {
            // Checks teach nothing, but give both grammars the same words, and backwards their entries differ in order.
            let backwards =
                lines(b.assignments().collect_vec().iter().rev().map(|(word, ty)| format!("{word} : {ty}")));
            let (first, second) = (grammar(format!("? a b c\n{a}")), grammar(format!("? a b c\n{backwards}")));
            let is_below = brute::is_more_general(a, b);
            assert_eq!(first.is_more_general(&second, Replaceable::Variables, &mut budget()), Ok(is_below), "{a}\n{b}");
            assert_eq!(
                first.is_variant(&second, Replaceable::Variables, &mut budget()),
                Ok(a.is_variant_of(b)),
                "{a}\n{b}"
            );
            assert_eq!(first.fingerprint(&mut budget()) == second.fingerprint(&mut budget()), a.is_variant_of(b));
            instances += usize::from(is_below && !a.is_variant_of(b));
        }
    });
    assert!(instances > 500, "{instances}");
}

#[test]
fn fingerprints_tell_apart_what_colours_alone_cannot() {
    let fingerprint = |pairs: [u8; 6]| {
        let entries = (1..).zip(pairs).map(|(from, to)| format!("x{to}/x{from}")).join(", ");
        grammar(format!("a : {entries}\n")).fingerprint(&mut budget()).unwrap()
    };
    let (ring, same_ring, two_rings) = ([2, 3, 4, 5, 6, 1], [3, 1, 5, 2, 6, 4], [2, 3, 1, 5, 6, 4]);
    assert_eq!(fingerprint(ring), fingerprint(same_ring));
    assert_ne!(fingerprint(ring), fingerprint(two_rings));
}

#[test]
fn the_orders_compare_totals_first() {
    let orders =
        |a: &str, b: &str| (grammar(a).lexicographic_order(&grammar(b)), grammar(a).cardinality_order(&grammar(b)));
    assert_eq!(orders("a : p, q\nb : p\n", "a : p\nb : p, q, r\n"), (Ordering::Less, Some(Ordering::Less)));
    assert_eq!(orders("b : p\na : p, q\n", "a : p\nb : p, q\n"), (Ordering::Greater, Some(Ordering::Equal)));
    assert_eq!(orders("b : p\n", "a : p\n"), (Ordering::Less, None));
}

/// The text and the message of each hint.
fn hints(text: &str) -> Vec<(&str, String)> {
    let hints =
        ide::diagnostics(&ide::learn_text(text)).into_iter().filter(|diagnostic| diagnostic.code == Code::Unused);
    hints.map(|hint| (&text[hint.place.range], hint.message.to_string())).collect()
}

#[test]
fn a_type_that_no_sentence_can_use_gets_a_hint() {
    let found = hints("John : np\nruns, walks : np\\t, (np\\t)/pp , _\nthe : (dp/np)\n");
    let wanted = [
        ("(np\\t)/pp", "no sentence can use the type `(np\\t)/pp`: it takes `pp`, and no phrase has that type"),
        (
            "(dp/np)",
            "no sentence can use the type `dp/np`: it gives `dp`, which is not the goal `t` and is no type's argument",
        ),
    ];
    assert_eq!(found, wanted.map(|(place, message)| (place, message.to_owned())));
    assert_eq!(hints("the : np/n\nman : n\nthe > man : np\n"), []);
    assert_eq!(hints("very : x1/x1\n(very > old) < walks\n"), []);
}

#[test]
fn hints_are_on_just_the_entries_that_can_go_and_count_towards_the_cap() {
    for_seeds(200, |rng| {
        let model = brute::random_grammar(rng, 1, 4);
        let project = ide::learn_text(&model.to_string());
        let is_spare = |word: &&std::rc::Rc<str>| {
            let mut without = model.clone();
            without.0.remove(*word);
            has_same_structures(&grammar(without), project.grammar())
        };
        let spare = model.0.keys().filter(is_spare).count();
        assert_eq!(ide::diagnostics(&project).len(), spare, "{model}");
        assert_eq!(ide::capped_diagnostics(&project, 1).1.hints, spare.saturating_sub(1));
    });
}
