//! Huge and hostile input ends in a result or in a refusal with the `limit` code.

use abgram::ide;
use abgram::syntax::limits;

use crate::common::command::{abgram, abgram_in, folder};
use crate::common::corpora::doubling;
use crate::common::model::lines;
use crate::{codes, faults_of, learned, only_fault, printed};

fn nested(depth: usize, inner: &str) -> String {
    format!("{}{inner}{}", "(".repeat(depth), ")".repeat(depth))
}

#[test]
fn input_past_a_limit_costs_only_its_line() {
    for line in [
        nested(200_000, "a"),
        format!("a : {}", nested(200_000, "n")),
        "(".repeat(1_000_000),
        format!("a : n{}", "/n".repeat(1_000_000)),
        format!("%type a = n{}", "\\n".repeat(1_000_000)),
        format!("a : n{} {{a}}", "/n".repeat(1_000_000)),
        "a ".repeat(20_000),
        format!("? {}", "a ".repeat(20_000)),
        format!("{}a{}", "FA(a, ".repeat(200_000), ")".repeat(200_000)),
        "a".repeat(limits::STATEMENT_BYTES + 1),
    ] {
        let project = ide::learn_text(&format!("{line}\nb"));
        let faults = faults_of(&project);
        assert!(
            matches!(&faults[..], [fault] if fault.code == "limit" && fault.message.len() < 200),
            "{}",
            &line[..20]
        );
        assert_eq!(printed(&project), "b : t\n");
    }
}

#[test]
fn input_at_a_limit_is_learned_from() {
    assert_eq!(learned(&nested(limits::NESTING, "a")), "a : t\n");
    let deep = format!("{}b{}", "a > (".repeat(limits::NESTING), ")".repeat(limits::NESTING));
    assert_eq!(learned(&format!("b\n{deep}\n? {deep}")), "a : t/t\nb : t\n");
    let grammar = learned(&format!("a : n{}", "/n".repeat(limits::TYPE_SLASHES)));
    assert_eq!(learned(&grammar), grammar);
}

#[test]
fn types_that_double_with_each_line_are_never_written_out() {
    let samples = doubling("a", 200) + &doubling("b", 200);
    let fault = only_fault(&format!("a0 : n\nb0 : np\n{samples}f > a200\nf > b200"), "not-learnable", &[]);
    assert!(fault.message.len() < 1_000);
    assert_eq!(codes(&format!("{samples}? a200\n* a200 a199 a199")), [(401, "not-generated"), (402, "overgenerated")]);
    let types = lines((0..200).map(|n| format!("%type d{} = d{n}/d{n}", n + 1)));
    assert_eq!(codes(&format!("{types}a : d200\n(b) : d199\n? a b : d199\n? a : d199")), [(204, "not-generated")]);
}

#[test]
fn derivations_are_counted_without_being_listed() {
    let parse = |length: usize| abgram(&["parse", "-", &"a ".repeat(length)], "a : t, (t\\t)/t");
    // The fifteenth Catalan number.
    assert!(parse(31).out.contains("9694845 ways"));
    assert_eq!(parse(201).status, 0);
}

#[test]
fn a_chain_of_uses_has_a_limit() {
    let chain = |length: usize| {
        let files: Vec<_> = (0..length).map(|n| (format!("{n}.abg"), format!("%use \"{}.abg\"", n + 1))).collect();
        let last = format!("{length}.abg");
        let files: Vec<_> =
            files.iter().map(|(name, text)| (name.as_str(), text.as_str())).chain([(&*last, "a")]).collect();
        abgram_in(folder(&files).path(), &["learn", "0.abg"], "")
    };
    assert_eq!(chain(limits::USE_DEPTH).out, "a : t\n");
    assert!(chain(limits::USE_DEPTH + 1).err.contains("error[limit]"));
}

#[cfg(unix)]
#[test]
fn only_a_regular_file_of_bounded_size_can_be_used() {
    let text = lines([".", "/dev/zero", "pipe", "huge"].map(|path| format!("%use \"{path}\"")));
    let folder = folder(&[("main.abg", text)]);
    assert!(std::process::Command::new("mkfifo").arg(folder.path().join("pipe")).status().unwrap().success());
    std::fs::File::create(folder.path().join("huge")).unwrap().set_len(limits::FILE_BYTES + 1).unwrap();
    let ran = abgram_in(folder.path(), &["check", "--format", "json", "main.abg"], "");
    let codes: Vec<_> = ran.json().iter().map(|record| record["code"].clone()).collect();
    assert_eq!((ran.status, codes), (1, vec!["limit".into(); 4]));
}
