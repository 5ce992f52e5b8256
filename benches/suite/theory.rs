//! The commands that reason about a whole grammar, and the searches, on the treebanks that are given.

use std::path::Path;

use itertools::Itertools;

use crate::Bench;
use crate::common::model::lines;
use crate::process::Run;
use crate::table::{self, heading, row};

/// Each with what its output must hold. `BARE` stands for the import without annotations.
const COMMANDS: [(&str, &str); 11] = [
    ("analyze IMPORT", "reduced form:"),
    ("reduce IMPORT", " : "),
    ("compare IMPORT TREEBANK", "equal:"),
    ("trace --class optimal IMPORT", "Changes of mind:"),
    ("generate --random --max-length 1000 IMPORT", " > "),
    ("learn --class 3-valued IMPORT", " : "),
    ("learn --class least-valued IMPORT", " : "),
    ("learn --class minimal IMPORT", " : "),
    ("learn --class optimal BARE", " : "),
    ("learn --class 3-valued BARE", " : "),
    ("learn --class minimal BARE", " : "),
];

pub fn run(bench: &Bench) {
    chains(bench);
    let treebanks = &bench.options.treebanks;
    if treebanks.is_empty() {
        return println!("\nThe rest of this group needs a `--treebank`.");
    }
    let names = treebanks.iter().map(|path| path.file_name().unwrap().display().to_string()).collect_vec();
    heading("Theory on treebanks", &["`abgram …`"].into_iter().chain(names.iter().map(String::as_str)).collect_vec());
    let files = treebanks.iter().zip(&names).map(|(path, name)| imports(bench, path, name)).collect_vec();
    for (command, wanted) in COMMANDS {
        let cells = files.iter().map(|files| {
            let run = bench.command(command, files);
            assert!(matches!(run.status, Some(0 | 1)) && run.out.contains(wanted), "{command}: {}", run.err);
            cell(&run)
        });
        row([format!("`{command}`")].into_iter().chain(cells));
    }
}

fn imports(bench: &Bench, treebank: &Path, name: &str) -> [(&'static str, String); 3] {
    let path = treebank.display().to_string();
    let import = |annotate: &str| {
        let text = bench.once(&bench.options.binary, &["import", "--annotate", annotate, &path], None).out;
        bench.file(&format!("{name}-{annotate}.abg"), text)
    };
    [("IMPORT", import("all")), ("BARE", import("none")), ("TREEBANK", path)]
}

fn cell(run: &Run) -> String {
    let is_open = ["warning[undecided]", "warning[unproved]"].iter().any(|code| run.err.contains(code));
    format!("{}{}", run.cost(), if is_open { ", undecided" } else { "" })
}

/// Each line of a chain makes a type one slash deeper than the last.
fn chains(bench: &Bench) {
    heading("Chains `w1 > w0`, `w2 > w1`, …", &["Lines", "`abgram trace`"]);
    for length in [20_000, 200_000] {
        let chain = bench.file("chain.abg", lines((0..length).map(|n| format!("w{} > w{n}", n + 1))));
        let trace = bench.abgram(&["trace", &chain]).clean();
        assert!(trace.out.contains(&format!("Changes of mind: {length},")));
        row([table::number(length), trace.cost()]);
    }
}
