use std::fs;

use super::*;
use crate::common::command::{abgram_in, folder};

#[test]
fn the_extension_names_the_format_and_several_files_make_one_corpus() {
    let folder =
        folder(&[("a.CONLLU", conllu("Hi INTJ 0 root")), ("b.mrg", "(S (UH Ho))".into()), ("c.xyz", "".into())]);
    let run = |arguments: &[&str]| abgram_in(folder.path(), arguments, "");
    assert_eq!(clean(run(&["import", "a.CONLLU", "b.mrg", "-o", "out.abg"])), "");
    assert_eq!(fs::read_to_string(folder.path().join("out.abg")).unwrap(), "%learn optimal\n%goal s\n\nHi\nHo\n");
    let unknown = run(&["import", "c.xyz"]);
    assert!(unknown.status == 2 && unknown.err.contains("`--from`"));
}

#[test]
fn a_command_that_fails_leaves_the_output_as_it_was() {
    let folder = folder(&[("a.txt", "Ada hums"), ("out.abg", "precious")]);
    assert_eq!(abgram_in(folder.path(), &["import", "a.txt", "missing.txt", "-o", "out.abg"], "").status, 2);
    assert_eq!(abgram_in(folder.path(), &["import", "a.txt", "-o", "nowhere/out.abg"], "").status, 2);
    assert_eq!(fs::read_to_string(folder.path().join("out.abg")).unwrap(), "precious");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn an_input_is_never_written_over() {
    let files = [("a.txt", "Ada hums"), ("main.abg", "%use \"used.abg\"\na < b\nc < b\n"), ("used.abg", "a : np\n")];
    let folder = folder(&files);
    fs::hard_link(folder.path().join("a.txt"), folder.path().join("twin")).unwrap();
    let commands = [
        "import a.txt -o ./a.txt",
        "import a.txt -o twin",
        "export main.abg --to json -o used.abg",
        "eval main.abg --plot main.abg",
    ];
    for command in commands {
        let ran = abgram_in(folder.path(), &command.split(' ').collect::<Vec<_>>(), "");
        assert!(ran.status == 2 && ran.err.contains("the same file as the input"), "{command}: {ran:?}");
    }
    files.iter().for_each(|(name, text)| assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), *text));
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(clean(abgram(&["completions", shell], "")).contains("no-punctuation"));
    }
    assert!(clean(abgram(&["man"], "")).contains(".TH abgram 1"));
    let folder = folder::<&str>(&[]);
    clean(abgram_in(folder.path(), &["man", "--folder", "man1"], ""));
    assert!(fs::read_to_string(folder.path().join("man1/abgram-import.1")).unwrap().contains("lowercase"));
}
