use std::fs;

use itertools::Itertools;
use tempfile::TempDir;

use super::*;
use crate::common::command::{abgram_in, folder};

#[test]
fn the_extension_names_the_format_and_several_files_make_one_corpus() {
    let folder =
        folder(&[("a.CONLLU", conllu("Hi INTJ 0 root")), ("b.mrg", "(S (UH Ho))".into()), ("c.xyz", "".into())]);
    let run = |arguments: &[&str]| abgram_in(folder.path(), arguments, "");
    assert_eq!(clean(run(&["import", "a.CONLLU", "b.mrg", "-o", "out.abg"])), "");
    assert_eq!(
        fs::read_to_string(folder.path().join("out.abg")).unwrap(),
        "%learn optimal\n%goal s, intj\n\n(Hi) : intj\nHo\n"
    );
    let unknown = run(&["import", "c.xyz"]);
    assert!(unknown.status == 2 && unknown.err.contains("`--from`"));
}

#[test]
fn a_command_that_fails_leaves_the_output_as_it_was() {
    let folder = folder(&[("a.txt", "Ada hums"), ("out.abg", "precious")]);
    assert_eq!(abgram_in(folder.path(), &["import", "a.txt", "missing.txt", "-o", "out.abg"], "").status, 2);
    assert_eq!(abgram_in(folder.path(), &["import", "a.txt", "-o", "nowhere/out.abg"], "").status, 2);
    assert_eq!(abgram_in(folder.path(), &["import", "a.txt", "-o", "nowhere/"], "").status, 2);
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

const CORPUS: &str = "John < walks\nMary < walks\n";

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn names(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder.path()).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().collect()
}

fn run_in(folder: &TempDir, line: &str) -> Ran {
    abgram_in(folder.path(), &Vec::from_iter(line.split(' ')), "")
}

/// Each way to print something about `a.abg`.
const COMMANDS: [&str; 17] = [
    "learn a.abg",
    "learn --all a.abg",
    "check --format json a.abg",
    "check --format json other.abg a.abg",
    "parse a.abg John<walks",
    "parse a.abg John<walks --format svg",
    "explain a.abg walks",
    "explain a.abg 2",
    "generate a.abg",
    "analyze a.abg",
    "reduce a.abg",
    "compare other.abg a.abg",
    "trace a.abg",
    "trace other.abg --target a.abg",
    "export a.abg --to tsv",
    "eval a.abg",
    "eval other.abg a.abg",
];

fn corpus_that_uses_a_file() -> TempDir {
    let main = format!("%use \"used.abg\"\n{CORPUS}");
    folder(&[("a.abg", &*main), ("used.abg", "John : np\n"), ("other.abg", CORPUS)])
}

#[test]
fn each_command_writes_to_a_file_what_it_would_print() {
    let folder = corpus_that_uses_a_file();
    for command in COMMANDS.into_iter().chain(["man", "completions bash"]) {
        assert_eq!(clean(run_in(&folder, &format!("{command} -o out"))), "");
        assert_eq!(read(&folder, "out"), clean(run_in(&folder, command)), "{command}");
    }
    fs::write(folder.path().join("a.abg"), "a<b").unwrap();
    clean(run_in(&folder, "fmt a.abg -o out"));
    assert_eq!([read(&folder, "a.abg"), read(&folder, "out")], ["a<b", "a < b\n"]);
    assert_eq!(run_in(&folder, "fmt a.abg other.abg -o out").status, 2);
}

#[test]
fn a_partial_grammar_replaces_no_file() {
    let folder = folder(&[("a.abg", "%use \"missing.abg\"\nJohn < walks\n"), ("keep", "precious")]);
    for command in ["learn a.abg", "reduce a.abg", "export a.abg --to json"] {
        let ran = run_in(&folder, &format!("{command} -o keep"));
        assert!(ran.status == 2 && ran.err.contains("keep is not replaced"), "{command}: {ran:?}");
        assert_eq!(read(&folder, "keep"), "precious");
    }
    assert_eq!(run_in(&folder, "learn a.abg -o new").status, 1);
    assert_eq!(read(&folder, "new"), "John : x1\nwalks : x1\\t\n");
}

#[test]
fn an_empty_result_replaces_no_file() {
    let folder = folder(&[("empty.abg", "%goal s\n"), ("a.abg", CORPUS), ("keep", "precious")]);
    let commands = ["learn", "reduce", "generate", "export --to json"].map(|command| format!("{command} empty.abg"));
    for command in commands.iter().map(String::as_str).chain(["parse a.abg walks --format svg"]) {
        let ran = run_in(&folder, &format!("{command} -o keep"));
        assert!(ran.status == 1 && ran.err.contains("keep is not written"), "{command}: {ran:?}");
    }
    assert_eq!(run_in(&folder, "check missing.abg -o keep").status, 2);
    assert_eq!(read(&folder, "keep"), "precious");
}

#[test]
fn a_used_file_that_cannot_be_read_is_not_written_over() {
    let folder = folder(&[("a.abg", &b"%use \"latin.abg\"\na < b\n"[..]), ("latin.abg", b"caf\xe9 : n\n")]);
    assert_eq!(run_in(&folder, "learn a.abg -o latin.abg").status, 2);
    assert_eq!(fs::read(folder.path().join("latin.abg")).unwrap(), b"caf\xe9 : n\n");
}

#[test]
fn a_new_file_replaces_none() {
    let folder = folder(&[("taken", "precious")]);
    let error = abgram::disk::create_file(&folder.path().join("taken"), "new").unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::AlreadyExists);
    abgram::disk::create_file(&folder.path().join("free"), "new").unwrap();
    assert_eq!([read(&folder, "taken"), read(&folder, "free")], ["precious", "new"]);
    assert_eq!(names(&folder), ["free", "taken"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use super::*;
    use crate::common::command::{BINARY, run};

    fn shell(folder: &TempDir, line: &str) -> Ran {
        let script = format!("abgram() {{ \"$0\" \"$@\"; }}; {line}; exit $?");
        run(Command::new("sh").args(["-c", &script, BINARY]).current_dir(folder.path()), "")
    }

    #[test]
    fn no_command_prints_to_its_own_input() {
        let redirections =
            [">> a.abg", ">> used.abg", "-o used.abg", "-o /dev/stdout >> a.abg", "> a.abg", "> used.abg"];
        let lines = COMMANDS.iter().cartesian_product(redirections).map(|(command, to)| format!("{command} {to}"));
        let others = [
            "fmt a.abg > a.abg",
            "fmt - < a.abg >> a.abg",
            "learn - < a.abg >> a.abg",
            "parse other.abg - < a.abg >> a.abg",
        ];
        for line in lines.chain(others.map(String::from)) {
            let folder = corpus_that_uses_a_file();
            let before = ["a.abg", "used.abg"].map(|name| (name, read(&folder, name)));
            let ran = shell(&folder, &format!("abgram {}", line.replace("John<walks", "'John walks'")));
            assert!(ran.status == 2 && ran.err.contains("the same file as the input"), "{line}: {ran:?}");
            for (name, text) in before {
                let is_emptied = line.ends_with(&format!(" > {name}"));
                assert_eq!(read(&folder, name), if is_emptied { "" } else { &text }, "{line}");
            }
        }
    }

    #[test]
    fn a_stream_keeps_what_it_holds() {
        let folder = folder(&[("a.abg", CORPUS)]);
        let grammar = clean(run_in(&folder, "learn a.abg"));
        for line in [
            "echo old > log; abgram learn a.abg -o /dev/stdout >> log; echo end >> log",
            "echo old > log; abgram learn a.abg -o /dev/stderr 2>> log; echo end >> log",
            "echo old > log; abgram learn a.abg -o /dev/fd/3 3>> log; echo end >> log",
            "{ echo old; abgram learn a.abg -o /dev/stdout; echo end; } > log",
            "{ echo old; abgram learn a.abg -o /dev/stdout; echo end; } | cat > log",
        ] {
            clean(shell(&folder, line));
            assert_eq!(read(&folder, "log"), format!("old\n{grammar}end\n"), "{line}");
        }
    }

    #[test]
    fn a_plot_and_a_table_do_not_share_a_file() {
        let folder = folder(&[("a.abg", CORPUS), ("old", "precious")]);
        symlink("new", folder.path().join("link")).unwrap();
        for to in ["new -o new", "new -o ./new", "link -o new", "old -o old", "old >> old"] {
            let ran = shell(&folder, &format!("abgram eval a.abg --plot {to}"));
            assert!(ran.status == 2 && ran.err.contains("the same file"), "{to}: {ran:?}");
        }
        assert_eq!(names(&folder), ["a.abg", "link", "old"]);
        assert_eq!(read(&folder, "old"), "precious");
        clean(run_in(&folder, "eval a.abg --plot link -o old"));
        assert!(read(&folder, "new").starts_with("<svg") && read(&folder, "old").starts_with("Class"));
    }

    #[test]
    fn fmt_keeps_owner_group_mode_and_links() {
        let folder = folder(&[("plain", "a<b"), ("linked", "a    <    b\n"), ("target", "a<b")]);
        let path = |name| folder.path().join(name);
        fs::hard_link(path("linked"), path("twin")).unwrap();
        symlink("target", path("pointer")).unwrap();
        let files = ["plain", "linked", "target"];
        for name in files {
            fs::set_permissions(path(name), fs::Permissions::from_mode(0o640)).unwrap();
            // Only root can give a file away.
            if fs::metadata(path(name)).unwrap().uid() == 0 {
                chown(path(name), Some(1234), Some(5678)).unwrap();
            }
        }
        let access = |name| fs::metadata(path(name)).map(|it| (it.uid(), it.gid(), it.mode(), it.nlink())).unwrap();
        let before = files.map(access);
        clean(run_in(&folder, "fmt plain linked pointer"));
        assert_eq!(files.map(access), before);
        assert_eq!(names(&folder).iter().map(|name| read(&folder, name)).collect_vec(), ["a < b\n"; 5]);
        assert!(path("pointer").is_symlink());
    }

    #[test]
    fn a_write_that_runs_out_of_room_changes_nothing() {
        let text = "a<b\n".repeat(5_000);
        let folder = folder(&[("linked", &text), ("plain", &text)]);
        fs::hard_link(folder.path().join("linked"), folder.path().join("twin")).unwrap();
        let ran = shell(&folder, "trap '' XFSZ; ulimit -f 4; abgram fmt linked plain");
        assert!(ran.status == 2 && ran.err.matches("cannot write").count() == 2, "{ran:?}");
        assert_eq!(names(&folder), ["linked", "plain", "twin"]);
        assert!(read(&folder, "linked") == text && read(&folder, "plain") == text);
    }

    #[test]
    fn ctrl_c_leaves_whole_files_and_no_others() {
        let all = (0..2_000).map(|number| format!("{number:04}")).collect_vec();
        let folder = folder(&all.iter().map(|name| (name.as_str(), "a<b\n")).collect_vec());
        // The command waits at `-`, so it cannot end before the signal.
        let mut command = Command::new(BINARY);
        command.arg("fmt").args(&all).arg("-").stdin(std::process::Stdio::piped()).current_dir(folder.path());
        let mut child = command.spawn().unwrap();
        let _input = child.stdin.take();
        while read(&folder, "0000") == "a<b\n" {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        clean(shell(&folder, &format!("kill -INT {}", child.id())));
        assert_eq!(child.wait().unwrap().signal(), Some(2));
        assert_eq!(names(&folder), all);
        assert!(all.iter().all(|name| ["a<b\n", "a < b\n"].contains(&&*read(&folder, name))));
    }
}
