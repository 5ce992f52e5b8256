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
fn features_families_variables_and_semantics_are_imported() {
    let ran = import("nltk", &[], LEXICON);
    assert_eq!(ran.status, 0);
    for phrase in ["owls hoot", "owls see Ada", "owls see owls and owls", "owls hoot and see Ada"] {
        assert!(generates(&ran.out, phrase), "{phrase} by {}", ran.out);
    }
    for phrase in ["Ada hoot", "hoot owls", "owls and hoot"] {
        assert!(!generates(&ran.out, phrase), "{phrase} by {}", ran.out);
    }
    for line in ["%feature pl_sg = pl, sg, none", r"hoot : S\NP[pl] {\x.hoot(x)}", r"and : (?X\?X)/?X"] {
        assert!(ran.out.lines().any(|it| it == line), "{line} in {}", ran.out);
    }
    let notes: Vec<&str> = ran.err.lines().collect();
    assert!(notes[0].starts_with("<stdin>:8: note: `and`: the restrictions on its slashes are dropped"));
    assert_eq!(notes[1..], ["<stdin>: 5 imported, 1 simplified"]);
}

/// NLTK 3.10 gives these answers.
#[test]
fn an_argument_takes_only_what_has_its_features() {
    let text = ":- S, NP\nhe => NP[sg,nom]\nhim => NP[acc,sg]\nit => NP\nnaps => S\\NP[nom,sg]\nsee => S/NP\n";
    let grammar = clean(import("nltk", &[], text));
    let verdicts = ["he naps", "him naps", "it naps", "see he", "see it"].map(|phrase| generates(&grammar, phrase));
    assert_eq!(verdicts, [true, false, false, true, true], "{grammar}");
}

#[test]
fn semantics_that_cannot_be_read_cost_only_themselves() {
    let ran = import("nltk", &[], ":- S\nrains => S {rain(}\nsnows => S {snow} # cold\n");
    assert_eq!(statements(&ran.out), ["rains : S", "snows : S {snow}"]);
    assert!(ran.err.starts_with("<stdin>:2: note: `rains`: its semantics are dropped, as this `(`"), "{}", ran.err);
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
    let text = ":- S, NP\nBo => NP\nnaps => S/NP\nnever => (S\\_NP)/(S\\_NP)\n";
    let grammar = clean(import("nltk", &[], text));
    assert!(generates(&grammar, "Bo never naps") && generates(&grammar, "naps Bo"), "{grammar}");
    assert!(!generates(&grammar, "never naps Bo") && !generates(&grammar, "Bo naps"), "{grammar}");
}
