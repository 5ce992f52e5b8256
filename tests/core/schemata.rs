//! Learning with schemata and features, held to their expansion into plain entries.

use abgram::ide::{Host, NoFiles};
use abgram::learn::Learning;
use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::common::for_seeds;

const AND: &str = "and : (?X\\?X)/?X\n";
const CLASSES: [&str; 6] = ["rigid", "2-valued", "least-valued", "optimal", "minimal", "general"];
const AGREEMENT: &str =
    "%goal s\n%feature num = sg, pl\nthe : np[num=?n]/n[num=?n]\nsleeps : np[sg]\\s\nsleep : np[pl]\\s\n";

#[track_caller]
fn assert_has(grammar: &str, entries: &[&str]) {
    for entry in entries {
        assert!(grammar.lines().any(|line| line == *entry), "{entry} in\n{grammar}");
    }
}

#[test]
fn a_schema_joins_two_kinds_without_making_them_one() {
    let samples = "(John : np) < walks\n(John < (and > Mary)) < (walks < (and > talks))\n";
    let entries = [AND.trim(), "Mary : np", "talks : np\\t"];
    assert_has(&learned(&format!("{AND}{samples}")), &entries);
    for class in CLASSES {
        assert_has(&learned(&format!("%learn {class}\n{AND}{samples}")), &entries[..1]);
    }
    assert_eq!(codes(&format!("and : (x1\\x1)/x1\n{samples}")).len(), 1);
}

#[test]
fn a_string_is_learned_with_a_schema() {
    let grammar = learned(&format!("{AND}John : np\nwalks : np\\t\nJohn and Mary walks\nMary walks and talks\n"));
    assert_has(&grammar, &["Mary : np"]);
    assert_has(&learned(&format!("{AGREEMENT}dog : n[sg]\nthe big dog sleeps\n")), &["big : n[sg]/n[sg]"]);
    assert!(codes(&format!("{grammar}? John and Mary walks\n? Mary walks and talks\n")).is_empty(), "{grammar}");
}

#[test]
fn a_conflict_cites_the_schema_only_if_it_needs_it() {
    let head = format!("{AND}John : np\nwalks : np\\t\n");
    let fault = only_fault(&format!("{head}(John < (and > walks)) < walks\n"), "not-learnable", &["`and`"]);
    assert!(fault.related.contains(&1), "{fault:?}");
    let fault = only_fault(&format!("{head}walks > (John < (and > John))\n"), "not-learnable", &["`walks`"]);
    assert_eq!(fault.related, [3]);
}

#[test]
fn annotations_settle_which_schema_is_used_without_a_search() {
    let entries = "\",\" : (?X\\?X)/?X, ?X\\?X, np\n";
    let samples = "((a : np) < (\",\" > (b : np)) : np) < ((c : np\\t) < \",\")\n(\",\" : np) < c\n";
    for class in ["rigid", "optimal", "general"] {
        let text = format!("%learn {class}\n{entries}{samples}");
        let project = ide::learn_text(&text);
        let settings = project.settings();
        let learning = abgram::learn::Learner::default().relearn(project.corpus(), &Default::default(), settings);
        assert!(matches!(learning, Learning::Done(_)), "{class}");
        assert_has(&learned(&text), &[entries.trim(), "b : np", "c : np\\t"]);
        assert_eq!(codes(&format!("{text}((a : np) < (\",\" > (c : np\\t)) : np) < c\n")), [(5, "not-learnable")]);
    }
}

#[test]
fn a_word_learns_the_features_that_its_places_fix() {
    let grammar =
        learned(&format!("{AGREEMENT}sees : (np\\s)/np\n(the > dog) < sleeps\nthey < sleep\nthey < (sees > it)\n"));
    assert_has(&grammar, &["dog : n[sg]", "they : np[pl]", "it : np", "the : np[num=?n]/n[num=?n]"]);
}

#[test]
fn a_clash_names_the_feature_and_its_values() {
    let says = "`dogs` is plural, but `sleeps` wants singular (`num` is `pl`, not `sg`)";
    let assigned = only_fault(&format!("{AGREEMENT}dogs : n[pl]\n(the > dogs) < sleeps\n"), "not-learnable", &[says]);
    assert_eq!(assigned.related.into_iter().sorted().collect_vec(), [3, 4, 6]);
    let samples = "(the > dogs) < sleep\n(the > dogs) < sleeps\n";
    assert!(only_fault(&format!("{AGREEMENT}{samples}"), "not-learnable", &[says]).related.contains(&6));
    assert_has(&learned(&format!("%learn optimal\n{AGREEMENT}{samples}")), &["dogs : n[pl], n[sg]"]);
    only_fault(&format!("{AGREEMENT}(it : np[pl]) < sleeps\n"), "not-learnable", &["`num`", "`pl`", "`sg`"]);
}

/// Some assigned words, each with the plain entries that one use of it stands for. `#` is the number of the use.
struct Setting {
    directives: &'static str,
    entries: &'static [(&'static str, &'static str, &'static str)],
}

const SCHEMATA: Setting = Setting {
    directives: "",
    entries: &[
        ("K", r"(?X\?X)/?X", r"(x#1\x#1)/x#1"),
        ("L", r"?X/?X", r"x#1/x#1"),
        ("M", r"?X\?X, (?X/?Y)/?Y", r"x#1\x#1, (x#2/x#3)/x#3"),
        ("N", r"(?X/?X)/x1", r"(x#1/x#1)/x1"),
        ("P", "np", "np"),
    ],
};

const FEATURES: Setting = Setting {
    directives: "%feature num = sg, pl\n",
    entries: &[
        ("K", r"np[num=?n]/np[num=?n]", "npsg/npsg, nppl/nppl"),
        ("L", r"np[sg]\t", r"npsg\t"),
        ("M", r"np[pl]\t, t/np[sg]", r"nppl\t, t/npsg"),
        ("N", r"t/np", "t/npsg, t/nppl"),
        ("P", "np[pl]", "nppl"),
    ],
};

impl Setting {
    fn assignments(&self) -> Vec<String> {
        self.entries.iter().map(|(word, types, _)| format!("{word} : {types}")).collect()
    }

    /// The samples with a word of its own for each use of an assigned word.
    fn expanded(&self, samples: &[String]) -> String {
        let (mut text, mut assignments) = (String::new(), String::new());
        for (number, c) in samples.join("\n").chars().enumerate() {
            text.push(c);
            if let Some((word, _, plain)) = self.entries.iter().find(|(word, ..)| word.starts_with(c)) {
                text += &number.to_string();
                assignments += &format!("{word}{number} : {}\n", plain.replace('#', &(number + 1).to_string()));
            }
        }
        format!("{assignments}{text}\n")
    }
}

/// A structure of so many words, or at times a string.
fn sample(rng: &mut Rng, words: usize, has_strings: bool) -> String {
    if words == 1 {
        return char::from(rng.choice(*b"aabbcKKLMNP").unwrap()).into();
    }
    let (left, mark) = (rng.usize(1..words), [" > ", " < ", " "][rng.usize(..2 + usize::from(has_strings))]);
    format!("({}{mark}{})", sample(rng, left, has_strings), sample(rng, words - left, has_strings))
}

fn samples(rng: &mut Rng, count: usize, has_strings: bool) -> Vec<String> {
    let mut one = || {
        let words = rng.usize(2..5);
        sample(rng, words, has_strings)
    };
    (0..count).map(|_| one()).collect()
}

fn is_learnable(text: &str) -> bool {
    let codes = codes(text);
    assert!(codes.iter().all(|&(_, code)| matches!(code, "not-learnable" | "unproved")), "{codes:?} in\n{text}");
    codes.iter().all(|&(_, code)| code == "unproved")
}

#[test]
fn samples_are_learnable_just_if_their_expansion_is() {
    let mut verdicts = [0; 2];
    for_seeds(400, |rng| {
        let (setting, class) = (rng.choice([SCHEMATA, FEATURES]).unwrap(), CLASSES[rng.usize(..12).saturating_sub(6)]);
        let (count, has_strings) = (rng.usize(1..4), rng.u8(..4) == 0);
        let samples = samples(rng, count, has_strings);
        let head = format!("%learn {class}\n%budget 2000000\n");
        let text =
            format!("{head}{}{}\n{}\n", setting.directives, setting.assignments().join("\n"), samples.join("\n"));
        let is_learned = is_learnable(&text);
        assert_eq!(is_learned, is_learnable(&(head + &setting.expanded(&samples))), "{text}");
        verdicts[usize::from(is_learned)] += 1;
        if is_learned {
            let checks = samples.iter().map(|sample| format!("? {sample}\n")).join("");
            assert_eq!(codes(&(printed(&ide::learn_text(&text)) + &checks)), [], "{text}");
        }
    });
    assert!(verdicts.iter().all(|&count| count > 60), "{verdicts:?}");
}

#[test]
fn the_cited_lines_suffice_for_a_conflict_and_none_is_spare() {
    let mut conflicts = 0;
    for_seeds(200, |rng| {
        let (setting, class) = (rng.choice([SCHEMATA, FEATURES]).unwrap(), ["rigid", "optimal"][rng.usize(..2)]);
        let head = format!("%learn {class}\n{}", setting.directives);
        let mut lines = setting.assignments();
        lines.extend(samples(rng, 5, false).into_iter().filter(|sample| !sample.contains('M')));
        let (skipped, text) = (head.lines().count() + 1, format!("{head}{}\n", lines.join("\n")));
        let project = ide::learn_text(&text);
        for left_out in &project.outcome().left_out {
            let line = |&id| &lines[project.corpus().position(id) + 1 - skipped];
            let cited = left_out.why.lines().iter().map(line).collect_vec();
            // A word that loses its assignment must not be held to one type by that.
            let fits = |cited: &[&String]| {
                let free = setting.entries.iter().filter(|(word, ..)| !cited.iter().any(|it| it.starts_with(word)));
                let free = free.filter(|(_, types, _)| *types != "np").map(|(word, ..)| format!("{word} : ?X\n"));
                is_learnable(&format!(
                    "{head}{}{}\n{}\n",
                    String::from_iter(free),
                    cited.iter().join("\n"),
                    line(&left_out.line)
                ))
            };
            assert!(!fits(&cited), "{text}");
            for spare in 0..cited.len() {
                assert!(fits(&[&cited[..spare], &cited[spare + 1..]].concat()), "{} in\n{text}", cited[spare]);
            }
            conflicts += 1;
        }
    });
    assert!(conflicts > 100);
}

#[test]
fn an_edited_corpus_is_as_a_fresh_one() {
    for_seeds(30, |rng| {
        let setting = rng.choice([SCHEMATA, FEATURES]).unwrap();
        // Many words, so that most samples are kept and an edit is mended.
        let statement = |rng: &mut Rng| match rng.u8(..12) {
            0 => rng.choice(setting.assignments()).unwrap().replace('M', "Q"),
            1 => format!("((a{} : np) < Q) < b{}", rng.u8(..30), rng.u8(..30)).replace("Q)", "Q : np)"),
            _ => {
                let plain = samples(rng, 1, false).remove(0).replace('M', "c");
                let number = |c: char| if c.is_lowercase() { format!("{c}{}", rng.u8(..30)) } else { c.into() };
                plain.chars().map(number).collect()
            }
        };
        let text = |lines: &[String]| format!("%budget 20000\n{}{}\n", setting.directives, lines.join("\n"));
        let mut lines = setting.assignments();
        for _ in 0..40 {
            lines.push(statement(rng));
            if !codes(&text(&lines)).is_empty() && rng.u8(..12) > 0 {
                lines.pop();
            }
        }
        let mut host = Host::read_text(&text(&lines));
        host.relearn();
        for _ in 0..20 {
            let at = rng.usize(..lines.len());
            if rng.bool() && lines.len() > 1 {
                lines.remove(at);
            } else {
                lines.insert(at, statement(rng));
            }
            host.set_text(host.snapshot().main_file(), text(&lines).into(), &NoFiles);
            host.relearn();
            let fresh = ide::learn_text(&text(&lines));
            assert_eq!(printed(host.snapshot()), printed(&fresh), "{}", text(&lines));
            assert_eq!(faults_of(host.snapshot()), faults_of(&fresh), "{}", text(&lines));
        }
    });
}
