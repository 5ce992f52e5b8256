//! The learning functions: each hypothesis is the one that the papers define, and each function converges.

use abgram::budget::Budget;
use abgram::grammar::{Notation, print};
use abgram::learn::{self, Candidates, Class, Convergence, Function, Mind, Trace};
use fastrand::Rng;
use itertools::Itertools;

use crate::brute::{self, Assigned};
use crate::common::corpora::{Family, Hidden};
use crate::common::model::{Lexicon, Tree, Ty, lines};
use crate::common::{for_seeds, naive};
use crate::{budget, grammar, is_within, lexicon, read, written};

const CONSERVATIVE: [Class; 5] =
    [Class::Valued(2), Class::LeastValued, Class::Optimal, Class::Minimal, Class::MinimalLex];

fn traced(text: &str, class: Class) -> Trace {
    learn::trace(read(text).corpus(), class, &mut budget()).unwrap()
}

#[test]
fn each_rigid_hypothesis_is_rg_and_each_change_lowers_the_degree() {
    for_seeds(45, |rng| {
        let family = Family::ALL[rng.usize(..3)];
        let samples = Hidden::new(rng, family, 30, 1).structures(rng, 40, 6);
        let (trace, alphabet) =
            (traced(&lines(&samples), Class::RIGID), samples.iter().flat_map(Tree::words).unique().count());
        assert_eq!(trace.function, Function::Rg);
        let mut before = Lexicon::default();
        for count in 1..=samples.len() {
            let now = lexicon(&trace.hypothesis(count));
            assert!(now.is_variant_of(&naive::rg(&samples[..count]).unwrap()));
            let change = trace.changes().find(|&(sample, _)| sample == count);
            assert_eq!(change.is_some(), !now.is_variant_of(&before));
            if let Some((_, change)) = change {
                let variables = now.assignments().flat_map(|(_, ty)| brute::subtypes(ty)).filter(|ty| ty.is_variable());
                assert_eq!(change.degree, variables.unique().count() + alphabet - now.0.len());
                assert_eq!(change.size as usize, brute::size(&now));
                assert_eq!(
                    change.entries.len(),
                    now.0.iter().filter(|(word, types)| before.0.get(*word) != Some(types)).count()
                );
            }
            before = now;
        }
        assert!(trace.changes().map(|(_, change)| change.degree).is_sorted_by(|a, b| a > b));
    });
}

#[test]
fn a_rigid_trace_follows_assignments_and_annotations_and_ends_at_a_conflict() {
    for_seeds(300, |rng| {
        let atoms = ["n", "x1", "x2"];
        let samples =
            brute::random_sample(rng, 12, 12).iter().map(|it| brute::annotated(rng, it, &atoms)).collect_vec();
        let text = |count: usize| format!("a : x1/x2\nz : x2\n{}", lines(&samples[..count]));
        let trace = traced(&text(samples.len()), Class::RIGID);
        for count in 1..=samples.len() {
            let Some(wanted) = learn::rg(read(&text(count)).corpus()) else {
                let last = trace.stages.last().unwrap();
                return assert!(last.sample == count && matches!(last.mind, Mind::Undefined));
            };
            assert!(lexicon(&trace.hypothesis(count)).is_variant_of(&lexicon(&wanted)), "{}", text(count));
        }
    });
}

/// Holds each stage of a conservative learner to the class's set.
fn check_scheme(samples: &[Tree], class: Class) {
    let (trace, alphabet) = (traced(&lines(samples), class), samples.iter().flat_map(Tree::words).unique().count());
    for count in 1..=samples.len() {
        let stage = trace.stages.iter().find(|stage| stage.sample == count);
        assert_eq!(stage.is_none(), lexicon(&trace.hypothesis(count - 1)).generates(&samples[count - 1]));
        let Some(stage) = stage else { continue };
        let (set, chosen) = (brute::set(&samples[..count], &Assigned::new(), class), trace.hypothesis(count));
        assert_eq!(stage.candidates, Candidates::Exactly(set.len()), "{class}:\n{}", lines(samples));
        let Mind::Changed(change) = &stage.mind else {
            return assert!(set.is_empty() && matches!(stage.mind, Mind::Undefined));
        };
        assert!(set.iter().any(|member| member.is_variant_of(&lexicon(&chosen))));
        assert!(set.iter().map(grammar).all(|other| !is_within(&other, &chosen) || is_within(&chosen, &other)));
        assert_eq!((change.degree, change.size), (chosen.degree(alphabet), chosen.size()));
    }
}

#[test]
fn the_scheme_is_conservative_and_picks_a_least_language_of_the_set() {
    for_seeds(60, |rng| {
        let mut samples = brute::random_sample(rng, 8, 3);
        let mut more = brute::language(&brute::set(&samples, &Assigned::new(), Class::Minimal)[0], 3);
        samples.extend(more.pop());
        for class in CONSERVATIVE {
            check_scheme(&samples, class);
        }
    });
}

#[test]
fn so_it_is_on_typed_samples_and_after_them() {
    for_seeds(60, |rng| {
        let mut samples = [2, 1, 3, 2].map(|length| brute::typed(rng, Ty::atom("t"), length, 4)).to_vec();
        samples.insert(3, samples[0].clone());
        samples.extend(brute::random_sample(rng, 2, 4));
        for class in CONSERVATIVE {
            check_scheme(&samples, class);
        }
    });
}

#[test]
fn a_trace_takes_steps_in_proportion_to_what_it_records() {
    let chain = lines((0..5_000).map(|n| format!("w{} > w{n}", n + 1)));
    let treebank = lines((0..5_000).map(|n| format!("(w{n} : np) < v{}", n % 100)));
    for (text, class) in [(chain, Class::RIGID), (treebank, Class::Optimal)] {
        let trace = learn::trace(read(&text).corpus(), class, &mut Budget::new(5_000 * 400)).unwrap();
        assert!(!trace.is_undecided() && trace.changes().count() == 5_000);
    }
}

#[test]
fn a_rigid_trace_shows_a_feature_when_it_is_learned() {
    let head = "%feature num = sg, pl\nthe : np[num=?n]/n[num=?n]\nslept : np\\t\nsleeps : np[sg]\\t\n";
    let trace = traced(&format!("{head}(the > dog) < slept\n(the > dog) < sleeps\n"), Class::RIGID);
    let printed = [1, 2].map(|count| print::grammar(&trace.hypothesis(count), Notation::Lambek));
    assert!(printed[0].contains("dog : n\n") && printed[1].contains("dog : n[sg]\n"), "{printed:?}");
}

#[test]
fn chi_picks_the_smallest_grammar_whose_short_strings_all_others_have() {
    let mut undefined = 0;
    for_seeds(100, |rng| {
        let k = rng.u32(1..=2);
        let mut samples = brute::random_sample(rng, 5, 3).iter().map(Tree::string).collect_vec();
        samples.push(Tree::open(&[Tree::word("a"), Tree::word("b")]));
        samples.extend_from_within(..2);
        let trace = traced(&lines(&samples), Class::Valued(k));
        for count in 1..=samples.len() {
            let stage = trace.stages.iter().rfind(|stage| stage.sample <= count).unwrap();
            let set = brute::psi(&samples[..count], k);
            assert_eq!(stage.candidates, Candidates::Exactly(set.len()));
            let languages = set.iter().map(|member| brute::strings(member, count)).collect_vec();
            let least =
                set.iter().zip(&languages).filter(|(_, own)| languages.iter().all(|other| own.is_subset(other)));
            let smallest = least.map(|(member, _)| member).min_set_by_key(|member| brute::size(member));
            assert_eq!(smallest.is_empty(), matches!(stage.mind, Mind::Undefined), "{}", lines(&samples[..count]));
            let chosen = lexicon(&trace.hypothesis(count));
            assert!(smallest.is_empty() || smallest.iter().any(|member| member.is_variant_of(&chosen)));
            undefined += usize::from(smallest.is_empty() && !set.is_empty());
        }
    });
    assert!(undefined > 5, "{undefined}");
}

/// Enumerates the target's language, starting with `first`, until the learner is right; and then
/// checks that further sentences do not change its mind.
fn check_convergence(rng: &mut Rng, target: &Lexicon, class: Class, mut first: Vec<Tree>, form: fn(&Tree) -> Tree) {
    first.extend(brute::language(target, 4).into_iter().take(6));
    rng.shuffle(&mut first);
    let (mut text, goal) = (lines(first.iter().map(form)), grammar(target));
    for _ in 0..20 {
        let trace = traced(&text, class);
        assert!(!trace.is_undecided(), "{class} for\n{text}");
        text += &match trace.convergence(&goal, 8, &mut budget()).unwrap() {
            Convergence::Lacks(missing) => written(&missing.sentence.unwrap(), &goal) + "\n",
            // χ looks only at strings that are no longer than the number of samples.
            _ if matches!(trace.function, Function::Strings(_)) && text.lines().count() < 8 => text.clone(),
            Convergence::From { sample, .. } => {
                let mut rest = brute::language(target, 7);
                rng.shuffle(&mut rest);
                let longer = traced(&(text + &lines(rest.iter().take(10).map(form))), class);
                let verdict = longer.convergence(&goal, 8, &mut budget()).unwrap();
                return assert!(
                    matches!(verdict, Convergence::From { sample: same, .. } if same == sample),
                    "{target}"
                );
            }
            // With no least candidate, or a wrong one, some sentence is still to come.
            _ => {
                let unread = brute::language(target, 8).into_iter().map(|structure| form(&structure).to_string());
                lines(unread.unique().filter(|line| !text.lines().contains(&line.as_str())).take(4))
            }
        };
    }
    panic!("{class} does not converge to\n{target}on\n{text}");
}

#[test]
fn the_learners_from_structures_converge() {
    for_seeds(100, |rng| {
        let target = brute::random_grammar(rng, 1, 4);
        check_convergence(rng, &target, Class::RIGID, Vec::new(), Tree::clone);
    });
    for_seeds(25, |rng| {
        let sample = brute::random_sample(rng, 6, 3);
        for class in [Class::Valued(2), Class::LeastValued, Class::Minimal, Class::MinimalLex] {
            if let Some(target) = rng.choice(brute::set(&sample, &Assigned::new(), class)) {
                check_convergence(rng, &target, class, sample.clone(), Tree::clone);
            }
        }
    });
}

#[test]
fn the_learners_from_strings_converge() {
    let targets = [
        (1, "a : t/t\nb : t"),
        (1, "John : x1\nwalks : x1\\t\nfast : (x1\\t)\\(x1\\t)"),
        (1, "a : (t/x1)/t\nb : x1\nc : t"),
        (2, "a : t, t/t"),
        (2, "a : t/x1\nb : x1, x1/x1"),
        // With senses a rigid learner finds aⁿbⁿ, which needs two types for `a` (§5.2).
        (1, "a@1 : t/x1\na@2 : (t/x1)/t\nb : x1"),
    ];
    for_seeds(2, |rng| {
        for (k, target) in targets {
            check_convergence(rng, &Lexicon::read(target), Class::Valued(k), Vec::new(), Tree::string);
        }
    });
}

#[test]
fn senses_are_dropped_for_a_target_that_has_none() {
    let trace = traced(&"a@1 b\na@2 a@1 b b\na@2 a@2 a@1 b b b\n".repeat(3), Class::RIGID);
    let verdict = trace.convergence(&grammar("a : t/x1, (t/x1)/t\nb : x1\n"), 12, &mut budget());
    assert!(matches!(verdict, Ok(Convergence::From { .. })), "{verdict:?}");
}

#[test]
fn a_small_budget_is_never_taken_for_a_proof() {
    let structures = include_str!("../../examples/dziemidowicz-gryz.abg");
    for (text, class) in
        [(structures, Class::Valued(2)), (structures, Class::Minimal), ("a b\nc d b\na b\n", Class::RIGID)]
    {
        let (project, full) = (read(text), traced(text, class));
        let traces = (0..22).map(|power| learn::trace(project.corpus(), class, &mut Budget::new(1 << power)).unwrap());
        let (undecided, decided): (Vec<_>, Vec<_>) = traces.partition(Trace::is_undecided);
        assert!(!undecided.is_empty() && !decided.is_empty());
        assert!(
            undecided.iter().flat_map(|trace| &trace.stages).all(|stage| stage.candidates != Candidates::Exactly(0))
        );
        assert!(decided.iter().all(|trace| lexicon(&trace.hypothesis(3)) == lexicon(&full.hypothesis(3))));
    }
}
