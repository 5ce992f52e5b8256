//! Hostile input, under caps of 2 GB and 10 s.

use itertools::Itertools;
use serde_json::Value;

use crate::Bench;
use crate::common::corpora::doubling;
use crate::common::model::lines;
use crate::table::{heading, row};

pub fn run(bench: &Bench) {
    heading("Hostile input", &["Input", "`abgram check`", "`abgram learn`", "Reported"]);
    let pipe = bench.folder.join("pipe");
    assert!(pipe.exists() || std::process::Command::new("mkfifo").arg(pipe).status().unwrap().success());
    let ambiguous = |words: usize| format!("a : t, t/t, t\\t, (t\\t)/t\n? {}", "a ".repeat(words));
    let chain = lines((0..20_000).map(|n| format!("f{n} > a{n}\nf{n} > a{}", n + 1)));
    let multiplying = "%rules composition, crossed, raising, substitution\na : t/t, (n\\t)/t, (t/t)/n, (?X\\?X)/?X\n";
    let inputs = [
        ("200,000 nested brackets", format!("{}a{}", "(".repeat(200_000), ")".repeat(200_000))),
        ("1,000,000 unclosed brackets", "(".repeat(1_000_000)),
        ("1,000,000 lines of one unclosed bracket", "(\n".repeat(1_000_000)),
        ("A type with 1,000,000 slashes", format!("a : n{}", "/n".repeat(1_000_000))),
        ("A string of 20,000 words", "a ".repeat(20_000)),
        ("Types that double with each of 200 lines", doubling("a", 200)),
        ("A check of 500 words, with over 10^290 derivations", ambiguous(500)),
        ("A check of 60 words under all rules, whose types multiply", format!("{multiplying}? {}: q", "a ".repeat(60))),
        ("A meaning that never reduces", "w : t/n {\\P.P(P)}\nv : n {\\P.P(P)}\n? w v".into()),
        ("A sample of 500 words without structure", (0..500).map(|n| format!("w{}", n % 50)).join(" ")),
        ("A conflict that takes 40,000 lines", format!("a0 : n\na20000 : np\n{chain}")),
        ("A file that uses itself 100,000 times", "%use \"hostile.abg\"\n".repeat(100_000)),
        ("`%use` of a folder, a device and a pipe", "%use \".\"\n%use \"/dev/zero\"\n%use \"pipe\"".into()),
    ];
    let binary = bench.options.binary.display().to_string();
    let deadline: &[&str] = if bench.options.cpu_time { &["--cpu=10"] } else { &["timeout", "10"] };
    for (name, text) in inputs {
        let file = bench.file("hostile.abg", text);
        let runs = [&["check", "--format", "json"][..], &["learn"]].map(|command| {
            bench.once("prlimit", &[&["--as=2000000000"], deadline, &[&binary], command, &[&file]].concat(), None)
        });
        let records: Vec<Value> = serde_json::from_str(&runs[0].out).unwrap_or_default();
        let faults = records.iter().filter(|record| record["severity"] != "hint");
        let codes =
            faults.filter_map(|record| record["code"].as_str()).unique().map(|code| format!("`{code}`")).join(", ");
        let costs = runs.iter().map(|run| match run.status {
            Some(0 | 1) => run.cost(),
            _ => format!("failed after {}", run.cost()),
        });
        row(itertools::chain!([name.into()], costs, [if codes.is_empty() { "nothing".into() } else { codes }]));
    }
}
