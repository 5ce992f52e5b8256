//! What docs/language.md says of each addition.

use crate::{after_action, assert_clean, assert_reports, reports};

const AGREEMENT: &str = r"%goal s
%feature num = sg, pl
%feature case = nom, acc
the : np[num=?n]/n[num=?n]
dog : n[sg]
dogs : n[pl]
him : np[acc, sg]
sleeps : np[sg, nom]\s
slept : np\s
and : (?X\?X)/?X
";

const RELATIVE: &str = r"%goal s
John, Mary : np
man : n
sees : (np\s)/np {\y x.see(x,y)}
who : (n\n)/(s/np)
";

#[test]
fn a_generic_is_fresh_at_each_use_and_a_variable_is_not() {
    let checks = "John, Mary : np\nsings, walks : np\\t\n? John and Mary sings and walks\n* John and sings walks\n";
    assert_clean(&format!("and : (?X\\?X)/?X\n{checks}"));
    assert_reports(&format!("and : (x1\\x1)/x1\n{checks}"), "not-generated", "do not combine");
    assert_clean("very : ?X/?X\nold : n/n\n? very very old : n/n\n? very : (a\\b)/(a\\b)\n* very : a/b\n");
    // No type is a part of itself.
    assert_clean("a : t/(?X/?X)\nb : (?Y/n)/?Y\n* a b\n");
}

#[test]
fn a_clash_names_the_words_the_feature_and_its_values() {
    for (check, says) in [
        ("the dogs sleeps", "`dogs` is plural, but `sleeps` wants singular (`num` is `pl`, not `sg`)"),
        ("(the > dogs) < sleeps", "`dogs` is plural, but `sleeps` wants singular"),
        ("him sleeps", "`him` is accusative, but `sleeps` wants nominative (`case` is `acc`, not `nom`)"),
        ("the dog and dogs slept", "`dog` is singular, but `dogs` is plural"),
        ("the dog : np[pl]", "`dog` is singular, but the annotation wants plural"),
    ] {
        assert_reports(&format!("{AGREEMENT}? {check}"), "not-generated", says);
    }
    let classes = "%feature class = c1, c2\nmtu : n[c1]\nwazuri : n[c2]\\t\n? mtu wazuri";
    assert_reports(classes, "not-generated", "`mtu` has `class=c1`, but `wazuri` wants `class=c2`");
}

#[test]
fn a_feature_that_is_left_out_fits_any_value() {
    assert_clean(&format!("{AGREEMENT}? the dogs slept\n? him slept\n? the dog : np\n? the dog : np[case=acc]\n"));
    // What the conjunction's two sides leave out is still one value.
    assert_clean(&format!("{AGREEMENT}it : np\n? it and him slept\n* him and it sleeps\n* it and him sleeps\n"));
}

#[test]
fn the_order_of_features_never_matters() {
    let entries = "x : np[a=1,b=2]\ny : np[b=2, a=1]\\t\n? x y\n";
    for declared in ["", "%feature a = 1, 2\n", "%feature b = 1, 2\n%feature a = 1, 2\n"] {
        assert_clean(&format!("{declared}{entries}"));
    }
    assert_clean("%feature num = sg, pl\nx : S[dcl,sg]\n? x : S[dcl]\n* x : S\n* x : S[sg]\n");
}

#[test]
fn a_faulty_feature_list_says_why() {
    let declared = "%feature num = sg, pl\n%feature own = sg, pl\n%feature case = nom, acc\n";
    assert_reports(&format!("{declared}a : np[sg]"), "syntax", "write `num=sg` or `own=sg`");
    assert_reports(&format!("{declared}a : np[nom, acc]"), "syntax", "`case` is both `nom` and `acc`");
    assert_reports(&format!("{declared}a : np[num=?v]/n[case=?v]"), "syntax", "which have different values");
    assert_clean(&format!("{declared}a : np[own=?v]/n[num=?v]\nb : n[num=pl]\n* a b : np[own=sg]"));
    assert_reports("%feature num = sg, pl\n%feature num = sg, du", "disagreement", "disagrees");
    assert_clean("%feature num = sg, pl\n%feature num = pl, sg");
    for line in
        ["%feature", "%feature num", "%feature num =", "%feature num = ,", "%feature num = a/b", "%rules lifting"]
    {
        assert_eq!(reports(line).iter().map(|it| it.1).collect::<Vec<_>>(), ["syntax"], "{line}");
    }
    assert_reports(&(0..65).map(|n| format!("%feature f{n} = v{n}\n")).collect::<String>(), "limit", "64 features");
}

#[test]
fn an_undeclared_feature_has_a_fix_that_declares_it() {
    let text = "the : np[num=?n]/n[num=?n]\ndog : n[sg]\ndogs : n[pl]\nhe : np[nom]\n";
    assert_reports(text, "undeclared", "no `%feature` line declares `num`");
    let mended = after_action(text, "num", "Declare");
    assert_eq!(mended, format!("%feature num = sg, pl\n{text}"));
    assert_clean(&format!("{mended}? the dogs : np[pl]"));
    let dual = "%feature num = sg, pl\nears : n[num=du]\n";
    assert_reports(dual, "undeclared", "`du` is not a value of `num`");
    assert_eq!(after_action(dual, "du", "Add “du”"), dual.replace("pl", "pl, du"));
}

#[test]
fn a_failing_check_names_the_rules_that_it_needs() {
    let text = format!("{RELATIVE}? man who John sees : n\n");
    assert_reports(&text, "not-generated", "this would pass with `%rules composition, raising`");
    assert_clean(&after_action(&text, "? man", "%rules"));
    let partly = format!("%rules raising\n{text}");
    assert_eq!(after_action(&partly, "? man", "%rules"), format!("%rules composition, raising\n{text}"));
    assert!(!reports(&format!("{RELATIVE}? John sees\n"))[0].2.contains("%rules"));
}

#[test]
fn a_parasitic_gap_needs_substitution() {
    let entries = "files : (np\\s)/np\nwithout : ((np\\s)\\(np\\s))/ing\nreading : ing/np\n";
    let check = "? man who John files without reading : n {who(\\x.without(reading(x),files(x),John),man)}";
    let text = format!("%rules composition, raising\n{RELATIVE}{entries}{check}");
    assert_reports(&text, "not-generated", "`%rules composition, raising, substitution`");
    assert_clean(&after_action(&text, "? man", "%rules"));
}

#[test]
fn a_mark_is_always_application() {
    let rules = format!("%rules composition, raising\n{RELATIVE}");
    assert_clean(&format!("{rules}? (John sees) > Mary\n* (John > sees) Mary\n* John > (sees Mary)\n"));
    assert_clean(&format!("{rules}? (John : s/(np\\s)) > (sees Mary)\n? John sees : s/np\n"));
    assert_reports(&format!("{rules}* John sees : s/np"), "overgenerated", "by composition and raising");
    assert_reports(&format!("{rules}(John sees) > Mary"), "not-learnable", "");
}

#[test]
fn a_check_may_have_any_goal_and_a_sample_has_the_first() {
    let text = "%goal s, q\nJohn : np\nwalks : np\\s\ndoes : q/s\n";
    assert_clean(&format!("{text}? John walks\n? does John walks\n* John\n"));
    assert_reports(&format!("{text}does > (John < walks)"), "not-learnable", "");
    assert_reports(&format!("{text}? John"), "not-generated", "the goal `q` or `s`");
}

#[test]
fn a_check_may_ask_for_a_meaning() {
    assert_clean(&format!("{RELATIVE}? John sees Mary : s {{see(John,Mary)}}\n? sees Mary : _ {{λz.see(z,Mary)}}"));
    assert_clean(&format!("{RELATIVE}* John sees Mary : s {{see(Mary,John)}}"));
    assert_reports(&format!("{RELATIVE}* John sees Mary : s {{see(John,Mary)}}"), "overgenerated", "that meaning");
    let wrong = format!("{RELATIVE}? John sees Mary : s {{see(Mary,John)}}");
    assert_reports(&wrong, "not-generated", "it means `see(John,Mary)`");
    assert_clean(&after_action(&wrong, "? John", "the meaning"));
    assert_clean("bank : t {river}, t {money}\n? (bank) : t {river}\n? (bank) : t {money}\n* (bank) : t {bank}");
    assert_clean("bank@1 : t {river}\nbank@2 : t {money}\n? bank : t {river}\n? bank : t {money}");
    assert_clean("a : t {all x.(dog(x) ->\n      (sleep(x) &\n   walk(x)))}, n\n? a : n\n");
}

#[test]
fn a_learned_type_keeps_its_meaning() {
    assert_clean("John : _ {john}\nwalks : x1\\t {\\x.walk(x)}\nJohn < walks\n? John walks : t {walk(john)}");
}

#[test]
fn a_misplaced_meaning_says_where_it_belongs() {
    for (line, code, says) in [
        ("John : {john}", "syntax", "follows a type"),
        ("John : np {a} {b}", "syntax", "write the type twice"),
        ("John : (np {a})/n", "syntax", "a whole type"),
        ("John < walks : t {a}", "syntax", "start its line with `?`"),
        ("%type vp = np\\t {a}", "syntax", "a directive has no meaning"),
        ("John : np {john", "syntax", "never closed"),
        ("John : np {}", "syntax", ""),
        ("John : np {f(}", "syntax", ""),
        ("John : np{all x.P(x)}", "syntax", "needs a space"),
        ("? John {john}\nJohn : t", "not-generated", "a meaning follows a type"),
        ("John : np{john}", "typo", "needs a space"),
        ("old : n/n {\\P x.old(x) & P(x)}", "unbound", "outside its binder"),
    ] {
        assert_reports(line, code, says);
    }
    assert_clean("John : NP_{nom}");
}

#[test]
fn a_meaning_that_never_reduces_is_a_limit() {
    assert_reports(r"w : t {(\P.P(P))(\P.P(P))}", "limit", "does not reduce");
    for check in ["? w v", "? w v : t {a}", "* w v : t {a}"] {
        assert_reports(&format!("w : t/n {{\\P.P(P)}}\nv : n {{\\P.P(P)}}\n{check}"), "limit", "does not reduce");
    }
}

#[test]
fn input_that_explodes_is_undecided_and_never_wrong() {
    let rules = "%rules composition, crossed, raising, substitution\n";
    let entries = "a : t/t, t\\t, (t/t)/n, (n\\t)/t, (t\\t)\\m, (?X\\?X)/?X, ?X/(?X/?X)\nb : t\n";
    assert_reports(&format!("{rules}{entries}? {}: q", "a ".repeat(30)), "undecided", "too many types");
    // Each word doubles the type.
    let doubling = format!("d : (?X/?X)/?X\ne : ?Y/?Y\n* {}e{} : _", "d > (".repeat(40), ")".repeat(40));
    assert_reports(&doubling, "undecided", "too large");
}
