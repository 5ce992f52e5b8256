//! A misspelt word gets its correction and a fix, and a word that is only new gets neither.

use crate::common::for_seeds;
use crate::{fixes, notes};
use abgram::ide::{self, Host, NoFiles};

const ENGLISH: &str = "John, Mary, he : np\nwalks : np\\t\nloves : (np\\t)/np\n犬 : np\n走る : np\\t\n";

/// The last line of the text has this one diagnostic, and its first fix gives `mended`.
#[track_caller]
fn check(before: &str, line: &str, code: &str, meant: &str, mended: &str) {
    let text = format!("{before}{line}");
    let found = notes(&text);
    let says = format!("did you mean {meant}?");
    assert!(matches!(&found[..], [(own, message)] if *own == code && message.contains(&says)), "{line}: {found:?}");
    assert_eq!(fixes(&text, before.len())[0].1, format!("{before}{mended}"));
}

fn sleepers(verb: &str) -> String {
    ["Anna", "Otto", "Maria", "Peter"].map(|name| format!("{name} < {verb}\n{name} < lacht\n")).concat()
}

#[test]
fn a_star_does_not_pass_by_a_typo_in_silence() {
    check(ENGLISH, "* John wlaks", "typo", "`walks`", "* John walks");
    check(ENGLISH, "* waks John", "typo", "`walks`", "* walks John");
    check(ENGLISH, "* 犬 走ろ", "typo", "`走る`", "* 犬 走る");
    assert_eq!(notes(&format!("{ENGLISH}* walks John\n* John sings")), []);
}

#[test]
fn a_failing_check_names_the_correction() {
    for (line, meant, mended) in [
        ("? john walks", "`John`", "? John walks"),
        ("? John walks.", "`walks`", "? John walks"),
        ("? john loves mary!", "`John` and `Mary`", "? John loves Mary"),
        ("? eh walks", "`he`", "? he walks"),
        ("? hw walks", "`he`", "? he walks"),
        ("? 犬 走ろ", "`走る`", "? 犬 走る"),
        ("? 犬 走る。", "`走る`", "? 犬 走る"),
        ("? John lovse", "`loves`", "? John loves"),
    ] {
        check(ENGLISH, line, "not-generated", meant, mended);
    }
    // Other letters, and the phrase would fail with them too.
    assert!(!notes(&format!("{ENGLISH}? John lives"))[0].1.contains("did you mean"));
}

#[test]
fn a_rare_spelling_of_a_common_word_is_noted() {
    for slip in ["schlaft", "shcläft", "schlläft", "scläft", "Schläft", "schläft."] {
        check(&sleepers("schläft"), &format!("Otto < {slip}"), "typo", "`schläft`", "Otto < schläft");
    }
    check(&sleepers("走る").repeat(2), "Otto < 走ろ", "typo", "`走る`", "Otto < 走る");
}

#[test]
fn a_new_word_is_no_typo() {
    let many_rare: String = ('a'..='z').map(|c| format!("Otto < {}\n", c.to_string().repeat(9))).collect();
    for text in [
        sleepers("walks") + "Otto < talks",
        sleepers("verb11") + "Otto < verb12",
        sleepers("schläft") + "Otto < schlaft\nschlaft : _",
        sleepers("schläft") + &many_rare + "Otto < schlägt",
        "Anna < schläft\nOtto < schlaft".into(),
    ] {
        assert!(notes(&text).iter().all(|(code, _)| *code != "typo"), "{text}");
    }
}

#[test]
fn notes_after_edits_are_those_of_a_fresh_run() {
    let verbs = ["schläft", "schläft", "schläft", "schläft", "schläft", "schlaft", "shcläft", "schlägt", "schläft@2"];
    let mut noted = 0;
    for_seeds(80, |rng| {
        let (mut lines, mut project) = (Vec::new(), Host::read_text(""));
        for _ in 0..40 {
            if lines.len() > rng.usize(..30) {
                lines.remove(rng.usize(..lines.len()));
            } else {
                let sign = ["", "", "", "", "? ", "* "][rng.usize(..6)];
                let line = format!("{sign}Otto < {}\n", verbs[rng.usize(..verbs.len())]);
                lines.insert(rng.usize(..=lines.len()), line);
            }
            project.set_text(project.snapshot().main_file(), lines.concat().into(), &NoFiles);
            project.relearn();
            let found = ide::diagnostics(project.snapshot());
            assert_eq!(found, ide::diagnostics(&ide::learn_text(&lines.concat())), "{}", lines.concat());
            noted += found.iter().filter(|diagnostic| diagnostic.code.name() == "typo").count();
        }
    });
    assert!(noted > 100);
}
