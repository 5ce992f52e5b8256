//! Hovers, completion, renaming and formatting, and edits that change what a check needs.

use abgram::ide::{self, Host, NoFiles};
use abgram::syntax::{self, Edit};

use crate::{after_action, hover};

const GRAMMAR: &str = r"%goal s
%feature num = sg, pl
%feature case = nom, acc
the : np[num=?n]/n[num=?n]
dog : n[sg]
dogs : n[ pl ]
sleeps : np[nom, num=sg]\s {sleep}
and : (?X\?X)/?X {\q p.(p & q)}
";

#[test]
fn hovers_tell_generics_from_variables() {
    assert!(hover(GRAMMAR, "?X").contains("any type, afresh at each use"));
    let text = "and : (x1\\x1)/x1\n";
    assert!(hover(text, "x1").contains("It is one type") && hover(text, "x1").contains("`?X`"));
    assert_eq!(after_action(text, "x1", "afresh"), "and : (?X\\?X)/?X\n");
}

#[test]
fn hovers_show_instances_and_meanings() {
    let text = format!("{GRAMMAR}? the dog sleeps and sleeps");
    let shown = hover(&text, "and");
    assert!(shown.contains(r"and : (?X\?X)/?X") && shown.contains(r"Here it is `((np[sg,nom]\s)\"), "{shown}");
    assert!(shown.contains("{(sleep(the(dog)) & sleep(the(dog)))}"), "{shown}");
    assert!(hover(GRAMMAR, "n[sg]").contains("whose `num` is `sg`"));
}

fn completions(text: &str) -> Vec<String> {
    let snapshot = ide::learn_text(text);
    let (range, found) = ide::completions(&snapshot, snapshot.main_file(), text.len()).unwrap_or_default();
    found.into_iter().map(|it| format!("{}{}", &text[GRAMMAR.len()..range.start], it.text)).collect()
}

#[test]
fn completion_knows_rules_and_features() {
    let after = |typed: &str| completions(&format!("{GRAMMAR}{typed}"));
    assert_eq!(
        after("%rules raising, c"),
        ["composition", "crossed", "substitution"].map(|it| format!("%rules raising, {it}"))
    );
    assert_eq!(after("cat : n[sg, "), ["nom", "acc", "case=?c"].map(|it| format!("cat : n[sg, {it}")));
    assert_eq!(after("cat : n[num="), ["sg", "pl", "?n"].map(|it| format!("cat : n[num={it}")));
    assert!(after("or : (").contains(&"or : (?X".to_owned()));
    assert!(after("cat : n {c").is_empty() && after("%feature per = ").is_empty());
}

fn renamed(text: &str, at: &str, name: &str) -> Result<String, String> {
    let snapshot = ide::learn_text(text);
    let edits = ide::rename(&snapshot, snapshot.main_file(), text.find(at).unwrap(), name, &[]);
    edits.map(|files| Edit::apply_all(&files[0].edits, text)).map_err(|why| why.to_string())
}

#[test]
fn renaming_reaches_stems_features_values_and_generics() {
    assert_eq!(renamed(GRAMMAR, "np[", "dp"), Ok(GRAMMAR.replace("np[", "dp[")));
    assert_eq!(renamed(GRAMMAR, "num", "number"), Ok(GRAMMAR.replace("num", "number")));
    assert_eq!(renamed(GRAMMAR, "num=sg", "number"), Ok(GRAMMAR.replace("num", "number")));
    assert_eq!(renamed(GRAMMAR, "sg]", "sing"), Ok(GRAMMAR.replace("sg", "sing")));
    assert_eq!(renamed(GRAMMAR, "pl ]", "plur"), Ok(GRAMMAR.replace("pl", "plur")));
    let second = "or : (?X\\?X)/?X\n";
    assert_eq!(renamed(&format!("{GRAMMAR}{second}"), "?X", "?T"), Ok(GRAMMAR.replace("?X", "?T") + second));
    assert_eq!(renamed(GRAMMAR, "?n", "k"), Ok(GRAMMAR.replace("?n", "?k")));
    for (at, name) in [("sg]", "pl"), ("sg]", "nom"), ("num", "case"), ("np[", "n"), ("sg]", "a b"), ("np[", "?Y")] {
        assert!(renamed(GRAMMAR, at, name).is_err(), "{at} to {name}");
    }
}

#[test]
fn a_word_that_means_its_own_name_is_renamed_in_meanings_too() {
    let text = format!("{GRAMMAR}? the dog sleeps : s {{sleep(the(dog))}}\n");
    assert_eq!(renamed(&text, "dog ", "cat"), Ok(text.replace("dog ", "cat ").replace("(dog)", "(cat)")));
    assert_eq!(renamed(&text, "sleeps", "naps"), Ok(text.replace("sleeps", "naps")));
    assert!(renamed(&text, "dog ", "sleep").is_err());
}

#[test]
fn the_formatter_spaces_the_new_syntax_and_leaves_meanings_as_they_are() {
    let text =
        "%feature  num=sg,pl\n%rules  composition,raising\n%goal s,q\na:( ?X \\ ?X )/?X   {\\p  q.(p & q)} ,n[sg]{b}\n";
    let tidy =
        "%feature num = sg, pl\n%rules composition, raising\n%goal s, q\na : (?X\\?X)/?X {\\p  q.(p & q)}, n[sg] {b}\n";
    assert_eq!(Edit::apply_all(&syntax::format(text), text), tidy);
}

#[test]
fn an_edited_file_is_judged_as_a_fresh_one() {
    let mut text = format!("{GRAMMAR}? the dog sleeps : s {{sleep(the(dog))}}\n? the dogs sleeps\n? dog and : _\n");
    let mut host = Host::read_text(&text);
    for (old, new) in [
        ("", ""),
        ("{sleep}", "{doze}"),
        (" {doze}", ""),
        (" {\\q p.(p & q)}", ""),
        ("{sleep(", "{sleeps("),
        ("num=sg", "num=?n"),
        ("%goal s", "%goal s\n%rules composition, raising"),
        ("%feature num = sg, pl\n", ""),
    ] {
        text = text.replacen(old, new, 1);
        host.set_text(host.snapshot().main_file(), text.as_str().into(), &NoFiles);
        host.relearn();
        assert_eq!(ide::diagnostics(host.snapshot()), ide::diagnostics(&ide::learn_text(&text)), "{text}");
    }
}
