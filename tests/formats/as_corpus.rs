//! A file of another format, given to the commands in place of its import.

use std::io::Write;

use flate2::write::GzEncoder;

use crate::common::command::{abgram_in, folder};
use crate::common::treebank::{line_of, sentence, treebank};

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn each_command_prints_what_it_does_for_the_import() {
    let more = sentence(&[], "Owls/NOUN/2/nsubj hoot/VERB/0/root");
    let folder = folder(&[("a.conllu", treebank().into_bytes()), ("b.conllu.gz", [gzip(&more), gzip(&more)].concat())]);
    let run = |arguments: &[&[&str]]| abgram_in(folder.path(), &arguments.concat(), "");
    let options = ["--lowercase", "--where", "age!=4", "--order-by", "age"];
    run(&[&["import", "a.conllu", "-o", "a.abg"], &options]);
    let commands: [(&str, &[&str]); 8] = [
        ("learn", &[]),
        ("parse", &["the dog purrs"]),
        ("generate", &["--max-length", "3"]),
        ("analyze", &[]),
        ("reduce", &[]),
        ("export", &["--to", "tsv"]),
        ("eval", &["--held-out", "34"]),
        ("learn", &["--count"]),
    ];
    for (command, rest) in commands {
        let (direct, imported) = (run(&[&[command, "a.conllu"], rest, &options]), run(&[&[command, "a.abg"], rest]));
        assert!(!direct.out.is_empty(), "{command}: {direct:?}");
        assert_eq!(direct.out, imported.out, "{command}");
    }
    assert_eq!(run(&[&["compare", "a.conllu", "a.abg"], &options]).status, 0);
    assert_eq!(run(&[&["learn", "a.abg", "--lowercase"]]).status, 2);
    assert!(run(&[&["learn", "a.conllu", "--where", "aeg=1"]]).err.contains("nothing was imported"));

    run(&[&["import", "a.conllu", "b.conllu.gz", "-o", "both.abg"]]);
    assert_eq!(run(&[&["learn", "a.conllu", "b.conllu.gz"]]).out, run(&[&["learn", "both.abg"]]).out);
    assert!(run(&[&["check", "b.conllu.gz"]]).err.contains("2 of 2 samples"));
}

#[test]
fn diagnostics_stand_on_the_words_of_the_treebank() {
    let text = treebank();
    for (saved, options) in [
        (text.clone(), &[][..]),
        (text.clone(), &["--words", "lemma", "--order-by", "age"]),
        (format!("\u{feff}{}", text.replace('\n', "\r\n")), &[]),
    ] {
        let folder = folder(&[("a.conllu", saved)]);
        let arguments = [&["check", "a.conllu", "--class", "rigid", "--format", "json"], options].concat();
        let found = abgram_in(folder.path(), &arguments, "").json();
        let of = |code: &str| found.iter().find(|it| it["code"] == code).unwrap_or_else(|| panic!("{found:?}"));
        assert_eq!(of("not-imported")["line"], line_of(&text, "birds"));
        let conflict = found.iter().find(|it| it["line"] == line_of(&text, "dog\tVERB")).expect("a conflict");
        assert_eq!((&conflict["code"], &conflict["column"]), (&"not-learnable".into(), &3.into()));
        let cited = &conflict["related"][0];
        assert_eq!(cited["file"], "a.conllu");
        assert!(text.lines().nth(cited["line"].as_u64().unwrap() as usize - 1).unwrap().contains("dog\tNOUN"));
        assert!(found.is_sorted_by_key(|it| it["line"].as_u64()));
    }
}

#[test]
fn explain_takes_and_gives_the_lines_of_the_file() {
    let text = treebank();
    let trees = "(S (NP (NNP Ada))\n   (VP (VBZ sings)))\n(S (NP (NNP Bo))\n   (VP (VBZ hums)))\n";
    let folder = folder(&[("a.conllu", &*text), ("a.mrg", trees), ("a.txt", "\nAda sings (well)\n")]);
    let explain = |file: &str, subject: &str| abgram_in(folder.path(), &["explain", file, subject], "").out;
    let at = |part: &str| explain("a.conllu", &line_of(&text, part).to_string());
    assert!(at("purrs").contains("\n\npurrs : "), "{}", at("purrs"));
    assert!(explain("a.conllu", "1").contains("sleeps"));
    assert!(at("\tsing").contains("the HEAD 9"), "{}", at("\tsing"));
    assert!(explain("a.conllu", "5").contains("in no sentence"));
    assert!(explain("a.conllu", "purrs").contains(&format!("- line {}: `Zoë purrs`", line_of(&text, "purrs"))));
    assert!(explain("a.mrg", "4").contains("\n\nhums : "));
    assert!(explain("a.txt", "2").starts_with("Ada sings \"(well)\""));
}

#[test]
fn a_txt_file_is_plain_text_unless_it_is_evidently_abg_text() {
    for (text, is_abg) in [
        ("John < walks\n", true),
        ("John : np\nJohn walks\n", true),
        ("%goal s\nJohn walks\n", true),
        ("John walks\n? John walks\n", true),
        ("John walks (fast)\n", false),
        ("John < walks\nMary smiles :-)\n", false),
    ] {
        let folder = folder(&[("a.txt", text), ("a.abg", text)]);
        let run = |arguments: &[&str]| abgram_in(folder.path(), arguments, "");
        let alike: &[&str] = if is_abg { &["learn", "a.abg"] } else { &["learn", "a.txt", "--from", "text"] };
        assert_eq!(run(&["learn", "a.txt"]).out, run(alike).out, "{text}");
        assert_eq!(run(&["fmt", "a.txt"]).status, if is_abg { 0 } else { 2 }, "{text}");
    }
}

#[test]
fn a_lexicon_is_cited_at_its_entries() {
    let folder = folder(&[("a.ccg", ":- S, NP, PP\n\nAda => NP\nsings => S\\NP\n  to => PP/NP\n")]);
    let run = |arguments: &[&str]| abgram_in(folder.path(), arguments, "");
    let explained = run(&["explain", "a.ccg", "4"]).out;
    assert!(explained.starts_with("sings : S\\NP") && explained.contains("- line 4: "), "{explained}");
    let unused = &run(&["check", "a.ccg", "--format", "json"]).json()[0];
    assert_eq!([&unused["line"], &unused["column"]], [5, 3]);
}

#[test]
fn a_treebank_is_never_rewritten_or_used() {
    let files = [
        ("a.conllu", treebank().into_bytes()),
        ("a.abg.gz", gzip("a  <  b")),
        ("cut.conllu.gz", gzip(&treebank())[..40].into()),
    ];
    let folder = folder(&files);
    for (name, content) in files {
        assert_eq!(abgram_in(folder.path(), &["fmt", name], "").status, 2);
        assert_eq!(abgram_in(folder.path(), &["learn", name, "-o", name], "").status, 2);
        assert_eq!(std::fs::read(folder.path().join(name)).unwrap(), content);
    }
    assert!(abgram_in(folder.path(), &["check", "cut.conllu.gz"], "").err.contains("gzip"));
    std::fs::write(folder.path().join("user.abg"), "%use \"a.conllu\"\n").unwrap();
    let ran = abgram_in(folder.path(), &["check", "user.abg"], "");
    assert!(ran.out.contains("error[unreadable]") && ran.out.contains("`abgram import` converts it"), "{ran:?}");
}
