//! The server's start, and the time to answer each kind of request.

use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::Bench;
use crate::common::corpora::Family;
use crate::common::model::lines;
use crate::edits::pick;
use crate::server::{Server, URI, position, range};
use crate::table::{self, heading, percentile, row};
use crate::workload::{self, SIZE_NAMES, SIZES, draw};

/// Each follows `textDocument/`. Those about a whole document come last.
const METHODS: [&str; 17] = [
    "hover",
    "completion",
    "definition",
    "documentHighlight",
    "prepareRename",
    "selectionRange",
    "codeAction",
    "inlayHint",
    "semanticTokens/range",
    "references",
    "rename",
    "codeLens",
    "documentLink",
    "foldingRange",
    "documentSymbol",
    "semanticTokens/full",
    "formatting",
];
/// The lines that an editor shows at once.
const SCREEN: usize = 60;
/// A kind of request is sent this often, or until this much time has gone on it.
const TIMES: usize = 100;
const ENOUGH: Duration = Duration::from_secs(1);

pub fn run(bench: &Bench) {
    let columns = SIZES.map(|size| {
        let rng = &mut bench.rng(0);
        let (_, samples) = draw(rng, Family::English, size, 1);
        let text = workload::troubled(rng, &samples, (size.samples / 1_000).max(1), size.samples / 10);
        let (whole, mut starts) = (lines(&text), Vec::new());
        let mut server = Server::open(bench, &whole);
        while starts.len() < 30 && starts.iter().sum::<Duration>() < ENOUGH {
            starts.push(Server::open(bench, &whole).startup);
        }
        let mut cells = vec![table::time(percentile(&starts, 50))];
        for method in METHODS {
            let at_a_word = std::iter::repeat_with(|| {
                let line = pick(rng, &text, text.len());
                (line, rng.choice(text[line].match_indices('w').collect_vec()).unwrap().0)
            });
            cells.push(p95(&mut server, method, at_a_word.map(|cursor| params(method, cursor, None))));
        }
        let warnings =
            server.diagnostics.iter().filter(|diagnostic| diagnostic["severity"] == 2).cloned().collect_vec();
        for method in ["hover", "codeAction"] {
            let at_a_warning = warnings.iter().map(|warning| {
                let line = warning["range"]["start"]["line"].as_u64().unwrap() as usize;
                params(method, (line, text[line].find('w').unwrap()), Some(warning))
            });
            cells.push(p95(&mut server, method, at_a_warning));
        }
        cells.push(table::megabytes(server.memory("VmHWM")));
        cells
    });
    heading("The server's start, and its requests at p95", &[&["Request"][..], &SIZE_NAMES].concat());
    let names = itertools::chain!(
        ["Start, to the first diagnostics (median)".into()],
        METHODS.map(|method| format!("`{method}`")),
        ["`hover` on a warning", "`codeAction` on a warning", "Peak memory"].map(String::from)
    );
    for (index, name) in names.enumerate() {
        row([name].into_iter().chain(columns.iter().map(|cells| cells[index].clone())));
    }
}

fn p95(server: &mut Server, method: &str, requests: impl Iterator<Item = Value>) -> String {
    let mut times = Vec::new();
    for params in requests.take(TIMES) {
        let Some(time) = server.request(&format!("textDocument/{method}"), params) else { return "failed".into() };
        times.push(time);
        if times.iter().sum::<Duration>() > ENOUGH {
            break;
        }
    }
    if times.is_empty() { table::blank() } else { table::time(percentile(&times, 95)) }
}

/// The parameters of all the methods together, as a server ignores those that it does not expect.
fn params(method: &str, cursor: (usize, usize), warning: Option<&Value>) -> Value {
    let screen = range((cursor.0.saturating_sub(SCREEN / 2), 0), (cursor.0 + SCREEN / 2, 0));
    json!({
        "textDocument": {"uri": URI},
        "position": position(cursor),
        "positions": [position(cursor)],
        "range": if method == "codeAction" { range(cursor, cursor) } else { screen },
        "context": {"triggerKind": 1, "includeDeclaration": true, "diagnostics": Vec::from_iter(warning)},
        "newName": "renamed",
        "options": {"tabSize": 2, "insertSpaces": true},
    })
}
