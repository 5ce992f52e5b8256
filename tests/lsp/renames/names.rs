//! A renaming keeps what every open file means, or is refused with the cause.

use super::Workspace;

/// The texts in the order of their names.
fn renamed(files: &[(&str, &str)], name: &str) -> Result<Vec<String>, String> {
    Workspace::new(files).rename(name).map(|texts| texts.into_values().collect())
}

#[test]
fn a_name_is_written_so_that_its_line_reads_as_before() {
    let cases = [
        ("$0a>b\nb<a\n(a > c)", "-", "- >b\nb< -\n(- > c)"),
        ("$0a(b c)", "FA", "FA (b c)"),
        ("(b c)$0a", "_1", "(b c) _1"),
        ("$0a, b : np", "x,y", "\"x,y\", b : np"),
        ("$0a < b", "me@x.org", "\"me@x.org\" < b"),
        ("$0a < b", "\"c@d\"", "\"c@d\" < b"),
        ("a : $0n", "3sg", "a : \"3sg\""),
        ("a : $0n", "\"a/b\"", "a : \"a/b\""),
        ("%type $0v = np\\t\na : v, \"v\"", "w", "%type w = np\\t\na : w, \"w\""),
    ];
    for (marked, name, expected) in cases {
        assert_eq!(renamed(&[("+a.abg", marked)], name), Ok(vec![expected.into()]));
    }
}

#[test]
fn a_name_with_a_sense_renames_one_reading() {
    let source = "John < walks\nwalks@2 > John\n? walks John\n? walks@2 John\n";
    let sense = source.replace("@2", "@leads");
    for (at, name) in [("walks@2 >", "walks@leads"), ("walks@2 >", "@leads"), ("2 >", "walks@leads"), ("2 >", "leads")]
    {
        let marked = source.replace(at, &format!("$0{at}"));
        assert_eq!(renamed(&[("+a.abg", &marked)], name), Ok(vec![sense.clone()]));
    }
    let plain = source.replacen("walks", "$0walks", 1);
    assert_eq!(renamed(&[("+a.abg", &plain)], "walks@goes"), Ok(vec![source.replacen("walks", "walks@goes", 1)]));
    assert_eq!(renamed(&[("+a.abg", "a < $0b@1\nb@2 > a")], "c@x"), Ok(vec!["a < c@x\nb@2 > a".into()]));
}

#[test]
fn a_line_with_a_syntax_error_is_renamed_too() {
    let cases = [
        (
            "$0John < walks\n(John < runs # John\nJohn, Mary : np/\n",
            "Jo",
            "Jo < walks\n(Jo < runs # John\nJo, Mary : np/\n",
        ),
        ("John < walks\n($0John < runs\n", "Jo", "Jo < walks\n(Jo < runs\n"),
        ("$0a : np\na : np\\t/np\n", "b", "b : np\nb : np\\t/np\n"),
        ("a : $0np\nb : (np\\t\n", "e", "a : e\nb : (e\\t\n"),
        ("a < b@$01\n(b@1 > b@2\n", "x", "a < b@x\n(b@x > b@2\n"),
    ];
    for (marked, name, expected) in cases {
        assert_eq!(renamed(&[("+a.abg", marked)], name), Ok(vec![expected.into()]));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let cases = [
        ("%type v = $0x1\\t\na : v", "v", "error on line 1 of `a.abg`: `v` is defined in terms of itself"),
        ("a : $0x1\nb : n\\t\na < b", "np", "warning on line 3 of `a.abg`"),
        ("$0John < walks\nJohn,Mary : np", "Jo", "on line 2 of `a.abg`, which has a syntax error"),
        ("a : $0np\nb => np", "e", "on line 2 of `a.abg`, which has a syntax error"),
        ("a : $0np\nb = np", "e", "on line 2 of `a.abg`"),
        ("$0FA(a, b)", "f", "which has a syntax error"),
        ("$0a < b\n(c < b", "c", "`c` is already a word, on line 2"),
        ("a < $0b@1\nb@2 > a", "b@2", "`b@2` is already a sense"),
        ("a < $0b@1\n? a b", "c@1", "warning on line 2"),
        ("%type $0v = np\\t", "3sg", "cannot be quoted"),
    ];
    for (marked, name, cause) in cases {
        let refusal = renamed(&[("+a.abg", marked)], name).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

const LEXICON: &str = "John : np\nwalks : np\\t\n";
const USER: &str = "%use \"l.abg\"\nruns : np\\$0t\n? John runs\n";
const OTHER: &str = "%use \"l.abg\"\n? John walks : t\n? John walks\n";

#[test]
fn the_shared_file_gets_the_goal() {
    let texts = renamed(&[("+a.abg", USER), ("+b.abg", OTHER), ("l.abg", LEXICON)], "s").unwrap();
    let expected = [
        "%use \"l.abg\"\nruns : np\\s\n? John runs\n",
        "%use \"l.abg\"\n? John walks : s\n? John walks\n",
        "%goal s\nJohn : np\nwalks : np\\s\n",
    ];
    assert_eq!(texts, expected);
}

#[test]
fn each_user_gets_the_goal_if_another_has_its_own() {
    let own = "%goal np\n%use \"l.abg\"\n? John\n";
    let texts = renamed(&[("+a.abg", USER), ("+b.abg", OTHER), ("+c.abg", own), ("l.abg", LEXICON)], "s").unwrap();
    assert!(texts[..2].iter().all(|text| text.starts_with("%goal s\n%use")), "{texts:?}");
    assert_eq!(texts[2..], [own, "John : np\nwalks : np\\s\n"]);
}

#[test]
fn a_renaming_spreads_through_shared_files_and_no_further() {
    let mut files = [
        ("+a.abg", "%use \"l.abg\"\n$0John < walks\n"),
        ("+b.abg", "%use \"l.abg\"\n%use \"m.abg\"\n"),
        ("+c.abg", "%use \"m.abg\"\n? John runs\n"),
        ("+d.abg", "John < Jo\n"),
        ("l.abg", LEXICON),
        ("m.abg", "John < runs\n"),
    ];
    let texts = renamed(&files, "Jo").unwrap();
    assert_eq!(texts.iter().filter(|text| text.contains("John")).collect::<Vec<_>>(), ["John < Jo\n"]);
    files[2].1 = "%use \"m.abg\"\nJo < runs\n";
    assert!(renamed(&files, "Jo").unwrap_err().contains("line 2 of `c.abg`"));
}
