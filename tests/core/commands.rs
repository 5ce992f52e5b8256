//! Exit statuses, streams, JSON, and files as people really save them.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::common::command::{BINARY, abgram, abgram_in, folder};

const CONFLICT: &str = "Zoë < walks\nMary < walks\n\n  walks > Zoë\n";

#[test]
fn results_go_to_standard_output_and_diagnostics_to_standard_error() {
    let ran = abgram(&["learn", "-"], CONFLICT);
    assert_eq!((ran.status, ran.out.as_str()), (1, "Mary : x1\nZoë : x1\nwalks : x1\\t\n"));
    assert!(ran.err.contains("warning[not-learnable]") && ran.err.contains("<stdin>:4:3"), "{}", ran.err);
    let ran = abgram(&["check", "-"], CONFLICT);
    assert!(ran.status == 1 && ran.out.contains("walks > Zoë") && !ran.out.contains('\u{1b}'), "{ran:?}");
}

#[test]
fn json_is_one_array_of_located_records() {
    let folder = folder(&[("a.abg", CONFLICT), ("b.abg", "a >\n? b\nc\n* c")]);
    let ran = abgram_in(folder.path(), &["check", "--format", "json", "a.abg", "b.abg"], "");
    let mut records = ran.json();
    for record in &mut records {
        let related = record["related"].as_array_mut().expect("always present");
        for related in related.iter_mut().map(|related| related.as_object_mut().unwrap()) {
            assert!(related.remove("message").unwrap().is_string());
        }
        assert!(record.as_object_mut().unwrap().remove("message").unwrap().is_string());
    }
    let at = |file, line, column| json!({"file": file, "line": line, "column": column});
    let record = |mut place: serde_json::Value, severity: &str, code: &str, related: &[serde_json::Value]| {
        (place["severity"], place["code"], place["related"]) = (severity.into(), code.into(), related.into());
        place
    };
    let expected = [
        record(at("a.abg", 2, 8), "hint", "in-conflict", &[at("a.abg", 4, 3)]),
        record(at("a.abg", 4, 3), "warning", "not-learnable", &[at("a.abg", 2, 8)]),
        record(at("b.abg", 1, 3), "error", "syntax", &[]),
        record(at("b.abg", 2, 1), "warning", "not-generated", &[]),
        record(at("b.abg", 4, 1), "warning", "overgenerated", &[at("b.abg", 3, 1)]),
    ];
    assert_eq!((ran.status, records), (1, expected.into()));
}

#[test]
fn json_is_never_capped() {
    assert_eq!(abgram(&["check", "--format", "json", "-"], "a >\n".repeat(5_000)).json().len(), 5_000);
}

#[test]
fn learn_takes_files_together_and_check_takes_them_apart() {
    let folder = folder(&[("a.abg", "a < b"), ("b.abg", "b < a")]);
    assert_eq!(abgram_in(folder.path(), &["learn", "a.abg", "b.abg"], "").status, 1);
    assert_eq!(abgram_in(folder.path(), &["check", "a.abg", "b.abg"], "").status, 0);
}

#[test]
fn the_class_option_outranks_the_file() {
    let ran = abgram(&["learn", "--class", "general", "-"], "%learn rigid\na < b\nc < b");
    assert_eq!((ran.status, ran.out.as_str()), (0, "a : x1\nb : x1\\t, x2\\t\nc : x2\n"));
}

#[test]
fn the_status_of_parse_is_its_answer() {
    let parse = |phrases: &[&str], input| abgram(&[&["parse", "examples/kanazawa.abg"], phrases].concat(), input);
    assert_eq!(parse(&["John walks", "(every man) > walks", "every man : _", "John : x1"], "").status, 0);
    assert_eq!(parse(&["John walks", "walks John"], "").status, 1);
    assert_eq!(abgram(&["parse", "-", "Mary walks"], CONFLICT).status, 0);
    let ran = parse(&["-"], "John walks\nwalks\n\n(\nevery man walks");
    let answers: Vec<_> = ran.out.lines().filter_map(|line| line.split(':').next()).collect();
    assert_eq!((ran.status, answers), (1, vec!["yes", "no", "no", "no", "yes"]));
    assert_eq!(parse(&["-"], "John walks\n\n").status, 0);
}

#[test]
fn a_command_that_cannot_run_ends_with_2() {
    let folder = folder::<&[u8]>(&[
        ("binary.abg", b"\x7fELF\x02\x01\0\0\xff"),
        ("latin.abg", b"a < b\nni\xf1o < b\n"),
        ("folder.abg/a.abg", b""),
    ]);
    let causes =
        [("gone.abg", "no such file"), ("binary.abg", "binary"), ("latin.abg", "line 2"), ("folder.abg", "folder")];
    for (file, cause) in causes {
        for arguments in [&["learn", file][..], &["check", file], &["parse", file, "a"]] {
            let ran = abgram_in(folder.path(), arguments, "");
            assert!(
                ran.status == 2 && ran.out.is_empty() && ran.err.contains(file) && ran.err.contains(cause),
                "{ran:?}"
            );
        }
    }
    for arguments in
        [&["learn"][..], &["lern", "-"], &["learn", "--class", "0-valued", "-"], &["learn", "--budget", "x", "-"]]
    {
        assert_eq!(abgram(arguments, "").status, 2, "{arguments:?}");
    }
}

#[test]
fn an_empty_file_gives_an_empty_result() {
    let ran = abgram(&["learn", "-"], "");
    assert_eq!((ran.status, ran.out.as_str(), ran.err.as_str()), (0, "", ""));
    let ran = abgram(&["check", "--format", "json", "-"], "");
    assert_eq!((ran.status, ran.json().len()), (0, 0));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let text: String = (0..20_000).map(|n| format!("w{n} < b\n")).collect();
    let folder = folder(&[("clean.abg", text), ("faulty.abg", "a >\n".repeat(5_000))]);
    for arguments in
        [&["learn", "clean.abg"][..], &["check", "faulty.abg"], &["check", "--format", "json", "faulty.abg"]]
    {
        let mut command = Command::new(BINARY);
        command.args(arguments).current_dir(folder.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)) && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn an_ordinary_file_gives_the_result_of_a_clean_one() {
    let clean = "%goal s # goal\nZoë, \"a\" : np\nZoë < (sees >\n  café)\n\nsees < Zoë\n? Zoë sees café\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect();
    let variants: [Vec<u8>; 11] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        clean.replace('\n', "\n\u{feff}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        clean.replace(' ', "\t").into(),
        clean.replace(' ', "\u{a0}").into(),
        clean.replace('\n', " \t\n").into(),
        clean.replacen('ë', "e\u{308}", 2).replacen('é', "e\u{301}", 1).into(),
        clean.trim_end().into(),
    ];
    let result = |bytes: &[u8]| {
        let records = abgram(&["check", "--format", "json", "-"], bytes).json();
        let findings: Vec<_> =
            records.iter().map(|record| ["line", "code", "message"].map(|key| record[key].clone())).collect();
        let ran = abgram(&["learn", "-"], bytes);
        (ran.status, ran.out, findings)
    };
    let expected = result(clean.as_bytes());
    assert_eq!((expected.0, expected.1.lines().count()), (1, 5));
    for variant in variants {
        assert_eq!(result(&variant), expected, "{:?}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn a_treebank_is_imported_and_not_read_as_strings() {
    let folder = folder(&[("a.conllu", "1\tAda\t_\tPROPN\t_\t_\t0\troot\t_\t_\n")]);
    let ran = abgram_in(folder.path(), &["learn", "a.conllu"], "");
    assert!(ran.status == 0 && ran.out.ends_with("\nAda : np\n"), "{ran:?}");
}
