use super::*;

pub const LEXICON: &str = r"# Owls
:- S, NP, N
Verb :: S \ NP[pl]   # plural only
owls => NP[pl]
Ada => NP[sg]
hoot => Verb {\x.hoot(x)}
see->Verb/NP
and => var\.,var/.,var
";

#[test]
fn features_families_and_variables_are_imported_as_far_as_application_goes() {
    let ran = import("nltk", &[], LEXICON);
    assert_eq!(ran.status, 0);
    for phrase in ["owls hoot", "owls see Ada", "owls see owls and owls", "owls hoot and see Ada"] {
        assert!(generates(&ran.out, phrase), "{phrase} by {}", ran.out);
    }
    for phrase in ["Ada hoot", "hoot owls", "owls and hoot"] {
        assert!(!generates(&ran.out, phrase), "{phrase} by {}", ran.out);
    }
    let notes: Vec<&str> = ran.err.lines().collect();
    assert_eq!(notes[0], "<stdin>:6: note: `hoot`: its semantics are dropped");
    assert!(notes[1].starts_with("<stdin>:8: note: `and`: the restrictions on its slashes are dropped; `var` is"));
    assert_eq!(notes[2], "<stdin>: 5 imported, 2 simplified");
}

#[test]
fn a_bad_line_costs_only_itself() {
    let ran = import("nltk", &[], ":- S, NP\nAda => PN\nhums S\\NP\nBo => NP\n");
    assert_eq!((ran.status, statements(&ran.out)), (1, vec!["Bo : NP"]));
    assert!(ran.err.contains(":2: warning: left out: `PN` is neither") && ran.err.contains(":3: warning"));
}

#[test]
fn families_that_double_are_refused_at_the_limit() {
    let families: String = (0..60).map(|n| format!("F{} :: F{n}/F{n}\n", n + 1)).collect();
    let ran = import("nltk", &[], &format!(":- F0\n{families}w => F60\n"));
    assert!(ran.status == 1 && ran.err.contains(":11: warning: left out: a category is past the limit"), "{}", ran.err);
}

/// NLTK 3.10 gives these answers with `ApplicationRuleSet`.
#[test]
fn a_slash_with_an_underscore_matches_either_direction() {
    for (verb, adverb) in [("S/NP", r"(S\_NP)/(S\_NP)"), ("S/_NP", r"(S\NP)/(S\NP)")] {
        let grammar = clean(import("nltk", &[], &format!(":- S, NP\nBo => NP\nnaps => {verb}\nnever => {adverb}\n")));
        assert!(generates(&grammar, "Bo never naps") && generates(&grammar, "naps Bo"), "{grammar}");
        assert!(!generates(&grammar, "never naps Bo") && !generates(&grammar, "Bo naps"), "{grammar}");
    }
}
