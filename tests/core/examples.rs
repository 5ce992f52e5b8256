//! The bundled examples, and the worked examples of the literature.

use crate::common::command::abgram;
use crate::common::corpora::{Family, Hidden};
use crate::common::model::{Lexicon, lines};
use crate::learned;

#[test]
fn kanazawa() {
    let ran = abgram(&["learn", "examples/kanazawa.abg"], "");
    assert_eq!(ran.out, "John : x1\nevery : (t/(x1\\t))/x2\nman : x2\nwalks : x1\\t\n");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
}

#[test]
fn kanazawa_from_strings() {
    assert_covers("examples/kanazawa-strings.abg", &["John walks", "every man walks"]);
    assert_eq!(abgram(&["learn", "--count", "examples/kanazawa-strings.abg"], "").out.trim(), "15");
}

#[test]
fn retore() {
    let grammar = learned("(a > man) < swims\n(a > fish) < (swims < fast)");
    assert_eq!(grammar, "a : x1/x2\nfast : (x1\\t)\\(x1\\t)\nfish : x2\nman : x2\nswims : x1\\t\n");
}

#[test]
fn moreau() {
    let samples =
        "Pierre < (déteste > Paul)\nMarie < (aime > Pierre)\n(Paul < (qui > (aime > Marie))) < (déteste > Pierre)";
    let expected =
        "Marie : x1\nPaul : x1\nPierre : x1\naime : (x1\\t)/x1\ndéteste : (x1\\t)/x1\nqui : (x1\\x1)/(x1\\t)\n";
    assert_eq!(learned(samples), expected);
}

#[test]
fn dziemidowicz_gryz_has_a_grammar_but_no_rigid_one() {
    let rigid = abgram(&["check", "--class", "rigid", "--format", "json", "examples/dziemidowicz-gryz.abg"], "");
    assert!(rigid.status == 1 && rigid.json().iter().any(|record| record["code"] == "not-learnable"), "{rigid:?}");
    let samples = ["John < (likes > Helen)", "(only > Helen) < (likes > John)", "(John > likes) < (only > Helen)"];
    assert_covers("examples/dziemidowicz-gryz.abg", &samples);
}

/// The example is clean, and its grammar, read back, generates the phrases.
fn assert_covers(example: &str, phrases: &[&str]) {
    let ran = abgram(&["learn", example], "");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    let reloaded = learned(&format!("{}? {}", ran.out, phrases.join("\n? ")));
    assert_eq!(Lexicon::read(&reloaded), Lexicon::read(&ran.out));
}

#[test]
fn english() {
    let ran = abgram(&["learn", "examples/english.abg"], "");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    for entry in [r"every : (s/(np\s))/n", r"gives : ((np\s)/np)/np", r"that : (n\n)/(np\s)", "very : (n/n)/(n/n)"] {
        assert!(ran.out.lines().any(|line| line == entry), "{entry} is not in\n{}", ran.out);
    }
    assert!(!ran.out.contains('x'), "a category has no name:\n{}", ran.out);
}

#[test]
fn drawn_samples_are_of_their_hidden_grammar() {
    for (seed, (family, k)) in itertools::iproduct!(Family::ALL, [1, 2, 3], 0..4).map(|(f, k, _)| (f, k)).enumerate() {
        let rng = &mut fastrand::Rng::with_seed(seed as u64);
        let hidden = Hidden::new(rng, family, 100, k);
        assert_eq!((hidden.lexicon.0.len(), hidden.lexicon.k()), (100, k));
        let samples = hidden.structures(rng, 200, 10);
        assert!(samples.iter().all(|it| hidden.lexicon.generates(it) && hidden.lexicon.generates(&it.string())));
        assert!(samples.iter().all(|it| it.words().len() <= 10));
        let grammar = Lexicon::read(&learned(&format!("%learn optimal\n{}", lines(&samples))));
        assert!(samples.iter().all(|it| grammar.generates(it)));
    }
}
