//! Worked examples, and the wording of each ending.

use abgram::budget::Monitor;
use abgram::ide::{self, Host};
use itertools::Itertools;

use crate::common::model::{Lexicon, Ty};
use crate::learn;

const EXAMPLE_1: &str = "John < (likes > Helen)\n(only > Helen) < (likes > John)\n(John > likes) < (only > Helen)\n";

#[test]
fn example_1_of_dziemidowicz_gryz() {
    assert_eq!(learn(EXAMPLE_1).faults.len(), 1);
    let second = r"John : x6\t, x6/(((x6\t)\t)/(x6\t))
likes : ((x6\t)\t)/(x6\t)
only : (x6\t)/(x6\t)
Helen : x6\t";
    for class in ["minimal", "minimal-lex"] {
        let learned = learn(&format!("{EXAMPLE_1}%learn {class}"));
        assert!(
            learned.faults.is_empty() && learned.lexicon.is_variant_of(&Lexicon::read(second)),
            "{}",
            learned.lexicon
        );
        assert_eq!(ide::describe_least(&learned.project).unwrap().to_string(), "5 assignments, proved minimal");
    }
    let least = learn(&format!("{EXAMPLE_1}%learn least-valued"));
    assert_eq!(ide::describe_least(&least.project).unwrap().to_string(), "2-valued, proved to be the least");
}

#[test]
fn moreau_s_strings() {
    let text = "un : SN/N\nhomme : N\nvite : (SN\\S)\\(SN\\S)\n%goal S\nun homme court\nun homme court vite\n";
    assert_eq!(Vec::from_iter(&learn(text).lexicon.0["court"]), [&Ty::read(r"SN\S")]);
}

#[test]
fn a_string_that_the_structures_generate_changes_nothing() {
    let structures = "John : np\nJohn < walks\n(every > man) > walks\nJohn < (walks < fast)\n";
    assert_eq!(learn(&format!("{structures}John walks fast fast")).lexicon, learn(structures).lexicon);
}

#[test]
fn room_is_used_only_if_it_is_needed() {
    let grammar = "bank : n, _\nthe : t/n\nthey : np\n";
    assert_eq!(learn(&format!("{grammar}the > bank")).lexicon.0["bank"].len(), 1);
    assert_eq!(learn(&format!("{grammar}the > bank\nthey < bank")).lexicon.0["bank"].len(), 2);
    assert_eq!(learn(&format!("{grammar}they < bank\nbank > they")).codes(), [(4, "not-learnable")]);
}

#[test]
fn each_sense_has_its_own_types() {
    let learned = learn("%learn 2-valued\na@1\na@1 > b\na@2\nb < a@2\n");
    assert!(learned.faults.is_empty());
    assert_eq!(learned.lexicon.0["a@1"].len() + learned.lexicon.0["a@2"].len(), 4);
}

#[test]
fn a_crowded_word_is_named_with_its_types() {
    let learned = learn("%learn 2-valued\na\na > b\nb < a\n");
    let [fault] = &learned.faults[..] else { panic!("{:#?}", learned.faults) };
    assert_eq!((fault.line, &fault.related[..]), (3, &[1, 2][..]));
    assert!(
        fault.message.contains("`a` would need 3 types") && fault.message.contains(r"`_\t`, `t/_` and `t`"),
        "{}",
        fault.message
    );
}

#[test]
fn the_one_line_that_many_conflict_with_is_left_out() {
    assert_eq!(learn("a\na b\na c\na d\nb\nc\nd\n").codes(), [(0, "not-learnable")]);
}

#[test]
fn a_search_that_is_cut_short_says_what_it_knows() {
    let learned = learn(&format!("%learn minimal\n%budget 1\n{EXAMPLE_1}"));
    assert_eq!(learned.codes(), [(0, "unproved")]);
    assert!(learned.faults[0].message.contains("the best found; the fewest is at least"), "{:#?}", learned.faults);
    assert!(learn("%budget 1\na b\nb a c\n").faults.iter().all(|fault| fault.code == "undecided"));
}

#[test]
fn a_string_that_is_left_out_gets_the_advice_of_a_check() {
    let learned = learn("John : np\nwalks : np\\s\nJohn walks\n");
    assert!(learned.faults[0].message.ends_with("perhaps `%goal s` is missing"), "{:?}", learned.faults);
    let learned = learn("%goal s\nJohn : np\nwalks : s\\np\nJohn walks\n");
    assert!(learned.faults[0].message.ends_with("add `%notation ccg`"), "{:?}", learned.faults);
}

#[test]
fn a_string_too_long_for_the_search_is_given_up_at_once() {
    let long = (0..300).map(|word| format!("w{} ", word % 50)).collect::<String>();
    for others in [2, 100] {
        let text = (0..others).fold(long.clone(), |text, word| text + &format!("\nname{word} walks"));
        let (mut project, monitor) = (Host::read_text(&text), Monitor::default());
        let outcome = project.begin_learning().unwrap().run(&monitor);
        assert!(monitor.steps() < 1_000_000, "{} steps", monitor.steps());
        project.finish_learning(outcome);
        let messages: Vec<String> =
            ide::diagnostics(project.snapshot()).iter().map(|found| found.message.to_string()).collect();
        assert!(matches!(&messages[..], [only] if only.contains("strings of up to 200 words")), "{messages:?}");
    }
}

#[test]
fn a_callback_can_cancel_a_search() {
    let samples = (0..300).map(|n| format!("w{} w{} w{} w{}\n", n % 7, n % 11, n % 13, n % 17));
    let monitor = Monitor::polling(|steps| steps > 300_000);
    Host::read_text(&format!("%learn minimal\n{}", samples.collect::<String>()))
        .begin_learning()
        .unwrap()
        .run(&monitor);
    assert!(monitor.is_cancelled() && (300_000..1_000_000).contains(&monitor.steps()), "{monitor:?}");
}

#[test]
fn repeating_a_line_changes_nothing_about_the_grammar() {
    let texts = [
        "John < walks\nevery man walks\n",
        "every man walks\nJohn < walks\nMary < (sees > John)\nsome woman sees every man\n",
        "John walks\nevery man walks\n(every > man) > (sees > John)\n",
    ];
    for class in ["rigid", "2-valued", "least-valued", "optimal", "minimal", "general"] {
        for text in texts.map(|text| format!("{text}%learn {class}\n")) {
            let once = learn(&text).lexicon;
            for (line, copies) in text.lines().take(2).cartesian_product([1, 20, 70, 600, 5_100]) {
                let repeated = learn(&(text.clone() + &format!("{line}\n").repeat(copies)));
                assert_eq!(repeated.lexicon, once, "{copies} more of `{line}` in\n{text}");
            }
        }
    }
}

#[test]
fn structures_of_other_words_change_nothing_about_how_a_string_is_fitted() {
    let types = |others: usize| {
        let others: String = (0..others).map(|number| format!("other{number} < sleeps\n")).collect();
        let mut lexicon = learn(&format!("John < walks\nevery man walks\n{others}")).lexicon;
        lexicon.0.retain(|word, _| !word.starts_with("other") && **word != *"sleeps");
        lexicon
    };
    assert!([100, 600, 3_000].into_iter().all(|others| types(others).is_variant_of(&types(0))));
}
