//! VG_k, OG, MG and amb[ψ].

use abgram::budget::{Budget, Exhausted};
use abgram::learn::{Class, GrammarSet};
use fastrand::Rng;
use itertools::Itertools;

use crate::brute::{self, Assigned};
use crate::common::corpora::random_type;
use crate::common::model::{Lexicon, Tree, lines};
use crate::common::{for_seeds, naive};
use crate::{budget, lexicon, read};

const EXAMPLE_1: &str = include_str!("../../examples/dziemidowicz-gryz.abg");
const CLASSES: [Class; 7] = [
    Class::RIGID,
    Class::Valued(2),
    Class::Valued(3),
    Class::LeastValued,
    Class::Optimal,
    Class::Minimal,
    Class::MinimalLex,
];

fn listed(text: &str, class: Class) -> Vec<Lexicon> {
    let (project, mut budget) = (read(text), budget());
    let mut set = GrammarSet::new(project.corpus(), class);
    std::iter::from_fn(|| set.next(&mut budget).unwrap()).map(|grammar| lexicon(&grammar)).collect()
}

/// Checks every class, and gives the number of grammars.
fn check_against_brute_force(samples: &[Tree], assigned: &Assigned) -> usize {
    let assignments = assigned.iter().map(|(word, (types, room))| {
        format!("{word} : {}", types.iter().map(ToString::to_string).chain(vec!["_".into(); *room]).join(", "))
    });
    let text = lines(assignments) + &lines(samples);
    let check = |class| {
        let (found, wanted) = (listed(&text, class), brute::set(samples, assigned, class));
        let in_either = brute::distinct(found.iter().chain(&wanted).cloned()).len();
        let counts = [found.len(), brute::distinct(found).len(), in_either];
        assert_eq!(counts, [wanted.len(); 3], "{class} for\n{text}");
        wanted.len()
    };
    CLASSES.into_iter().map(check).sum()
}

/// `a` has written types, and perhaps room for another.
fn random_assignments(rng: &mut Rng, atoms: &[&str]) -> Assigned {
    let types = (0..rng.usize(..3)).map(|_| random_type(rng, 1, atoms)).unique().collect_vec();
    let room = usize::from(types.is_empty() || rng.bool());
    Assigned::from([("a".into(), (types, room))])
}

#[test]
fn example_1_has_the_sets_of_the_paper() {
    assert_eq!(CLASSES.map(|class| listed(EXAMPLE_1, class).len()), [0, 50, 122, 50, 6, 1, 1]);
    let second = Lexicon::read(
        "John : x6\\t, x6/(((x6\\t)\\t)/(x6\\t))\nlikes : ((x6\\t)\\t)/(x6\\t)\nonly : (x6\\t)/(x6\\t)\nHelen : x6\\t",
    );
    assert!(
        [Class::Minimal, Class::MinimalLex].iter().all(|&class| listed(EXAMPLE_1, class)[0].is_variant_of(&second))
    );
}

#[test]
fn two_strings_leave_15_rigid_and_31_two_valued_grammars() {
    assert_eq!([1, 2].map(|k| listed("John walks\nevery man walks\n", Class::Valued(k)).len()), [15, 31]);
}

#[test]
fn a_later_string_rules_out_a_type() {
    let text = "%goal S\nun : SN/N\nhomme : N\nvite : (SN\\S)\\(SN\\S)\nun homme court\n";
    let court = |text: &str| {
        listed(text, Class::RIGID)
            .iter()
            .flat_map(|lexicon| &lexicon.0["court"])
            .map(ToString::to_string)
            .sorted()
            .join(" ")
    };
    assert_eq!(court(text), r"N\((SN/N)\S) SN\S");
    assert_eq!(court(&format!("{text}un homme court vite\n")), r"SN\S");
}

#[test]
fn sets_for_structures_are_those_of_brute_force() {
    let mut grammars = 0;
    for_seeds(150, |rng| {
        let mut samples = brute::random_sample(rng, 8, 3);
        samples.push(samples[0].clone());
        grammars += check_against_brute_force(&samples, &Assigned::new());
    });
    assert!(grammars > 5_000, "{grammars}");
}

#[test]
fn so_are_those_with_annotations_assignments_and_room() {
    let mut grammars = 0;
    for_seeds(300, |rng| {
        let atoms = ["t", "n", "x1", "x2"];
        let samples = brute::random_sample(rng, 7, 4).iter().map(|it| brute::annotated(rng, it, &atoms)).collect_vec();
        grammars += check_against_brute_force(&samples, &random_assignments(rng, &["n", "x1", "x2"]));
    });
    assert!(grammars > 1_000, "{grammars}");
}

#[test]
fn so_are_those_for_strings_partial_structures_and_mixtures() {
    let mut grammars = 0;
    for_seeds(120, |rng| {
        let structures = brute::random_sample(rng, 6, 3);
        let sample = |structure: Tree| match rng.u8(..3) {
            0 => structure.string(),
            1 => brute::loosened(rng, &structure),
            _ => brute::annotated(rng, &structure, &["t", "n"]),
        };
        let samples = structures.into_iter().map(sample).collect_vec();
        let assigned = if rng.u8(..3) == 0 { random_assignments(rng, &["n", "x1"]) } else { Assigned::new() };
        grammars += check_against_brute_force(&samples, &assigned);
    });
    assert!(grammars > 5_000, "{grammars}");
}

#[test]
fn the_general_set_is_the_general_form_alone() {
    for_seeds(50, |rng| {
        let samples = brute::random_sample(rng, 12, 3);
        let set = listed(&lines(&samples), Class::General);
        assert!(set.len() == 1 && set[0].is_variant_of(&naive::general_form(&samples).unwrap()));
    });
}

#[test]
fn senses_are_words_of_their_own() {
    assert_eq!(listed("a > a\n", Class::RIGID), []);
    assert_eq!(listed("a@1 > a@2\n", Class::RIGID), [Lexicon::read("a@1 : t/x1\na@2 : x1")]);
}

#[test]
fn a_huge_set_gives_its_first_members_at_once_and_then_runs_out() {
    let project = read("a b c d e f g h i j k l m n o p q r s t u v w x y z\n");
    let (mut set, mut budget) = (GrammarSet::new(project.corpus(), Class::RIGID), Budget::new(100_000));
    assert!((0..10).all(|_| set.next(&mut budget).unwrap().is_some()));
    assert_eq!(std::iter::repeat_with(|| set.next(&mut budget)).find_map(Result::err), Some(Exhausted));
}

#[test]
fn a_contradiction_or_a_rigid_grammar_ends_the_listing_without_trying_each_partition() {
    let text = lines((0..200).map(|index| format!("n{} < (v{} > n{})", index % 7, index % 5, index % 11)));
    assert_eq!(listed(&text, Class::Optimal).len(), 1);
    let contradiction = format!("{text}((n1 > (n2 > (n3 > n4)) : a) : b)\n");
    assert!(CLASSES.into_iter().all(|class| listed(&contradiction, class).is_empty()));
}
