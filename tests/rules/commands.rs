//! The examples, and the commands on grammars that are not classical.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::assert_clean;
use crate::common::command::{abgram, abgram_in, folder};

const FRAGMENT: &str = "examples/fragment.abg";

fn objects(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_examples_hold_and_so_do_their_printed_grammars() {
    for (example, least) in [(FRAGMENT, 40), ("examples/dutch.abg", 10)] {
        let text = std::fs::read_to_string(format!("{}/{example}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let checks = text.lines().filter(|line| line.starts_with(['?', '*'])).collect_vec();
        assert!(checks.len() >= least);
        assert_clean(&text);
        assert_clean(&(abgram(&["learn", example], "").out + &checks.join("\n")));
    }
}

#[test]
fn every_grammar_of_the_guide_holds() {
    let guide = include_str!("../../docs/writing-a-grammar.md");
    let grammars = guide.split("```").filter_map(|block| block.strip_prefix("abgram")).collect_vec();
    assert!(grammars.len() > 3);
    for grammar in grammars {
        assert_clean(grammar);
    }
}

#[test]
fn parse_gives_every_reading_as_json() {
    let phrases = ["John sees the man in the park", "John sleep"];
    let ran = abgram(&[&["parse", FRAGMENT, "--all", "--format", "json"], &phrases[..]].concat(), "");
    let [good, bad] = &objects(&ran.out)[..] else { panic!("{ran:?}") };
    let readings = json!([
        {
            "structure": "John < (sees > (the > (man < (in > (the > park)))))",
            "type": "s[fin]",
            "meaning": r"see(john,the(\x.(man(x) & in(x,the(park)))))",
        },
        {
            "structure": "John < ((sees > (the > man)) < (in > (the > park)))",
            "type": "s[fin]",
            "meaning": "in(see(john,the(man)),the(park))",
        },
    ]);
    assert_eq!((&good["generated"], &good["readings"]), (&json!(true), &readings));
    assert_eq!((&bad["generated"], &bad["readings"], ran.status), (&json!(false), &json!([]), 1));

    let piped = abgram(&["parse", FRAGMENT, "--format", "json", "-"], phrases.join("\n"));
    assert_eq!(objects(&piped.out)[0]["readings"], json!([readings[0]]));
    assert_eq!(objects(&piped.out)[1], *bad);
}

#[test]
fn without_rules_features_or_meanings_each_derivation_is_a_reading() {
    let folder = folder(&[("g.abg", "a : t\nb : (t\\t)/t\n")]);
    let ran = abgram_in(folder.path(), &["parse", "g.abg", "--all", "--format", "json", "a b a b a b a b a"], "");
    let readings = objects(&ran.out)[0]["readings"].as_array().unwrap().clone();
    assert_eq!((readings.len(), readings.iter().map(|it| it["structure"].as_str()).unique().count()), (14, 14));
}

const AGREEMENT: &str =
    "%goal s, q\n%feature num = sg, pl\nhe : np[sg]\nthey : np[pl]\nruns : np[sg]\\s\nran : np\\s\nhuh : s\\q\n";

#[test]
fn features_and_goals_are_expanded_exactly() {
    let plain = "he : a\nthey : b\nruns : a\\t, a\\s\nran : a\\t, b\\t, a\\s, b\\s\nhuh : s\\t\n";
    let folder = folder(&[("g.abg", AGREEMENT), ("plain.abg", plain)]);
    let run = |arguments: &[&str]| abgram_in(folder.path(), arguments, "");
    let sentences = run(&["generate", "--strings", "g.abg"]).out.lines().sorted().join(", ");
    assert_eq!(sentences, "he ran, he ran huh, he runs, he runs huh, they ran, they ran huh");
    assert!(run(&["compare", "g.abg", "plain.abg"]).out.starts_with("equal"));
    assert!(run(&["analyze", "g.abg"]).out.contains("finite, with sentences of length 2 to 3"));
    assert!(!run(&["check", "--format", "json", "g.abg"]).out.contains("unused"));
}

#[test]
fn what_reasons_about_application_says_so_or_refuses() {
    let (schema, rules) = (format!("{AGREEMENT}and : (?X\\?X)/?X\n"), format!("{AGREEMENT}%rules raising\n"));
    let folder = folder(&[("schema.abg", schema), ("rules.abg", rules)]);
    let run = |arguments: &[&str]| abgram_in(folder.path(), arguments, "");
    let generated = run(&["generate", "--strings", "--max-length", "4", "schema.abg"]);
    assert!(generated.out.contains("he runs and ran\n") && generated.err.contains("`?X` stands only for"));
    assert_eq!(abgram_in(folder.path(), &["parse", "schema.abg", "-"], generated.out).status, 0);
    assert!(run(&["generate", "rules.abg"]).err.contains("only application"));
    for arguments in [
        &["compare", "rules.abg", "rules.abg"][..],
        &["reduce", "schema.abg"],
        &["analyze", "rules.abg"],
        &["export", "--to", "cfg", "rules.abg"],
    ] {
        let ran = run(arguments);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains("reasons about application"), "{ran:?}");
    }
}
