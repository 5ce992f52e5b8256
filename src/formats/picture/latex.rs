//! A derivation as a LaTeX `tabular` that needs no package.

use itertools::Itertools;

use super::{Cell, Picture};
use crate::formats::visible;

impl Picture {
    pub fn latex(&self) -> String {
        let mut levels: Vec<Vec<&Cell>> = vec![Vec::new(); self.levels()];
        for cell in &self.cells {
            levels[cell.level].push(cell);
        }
        let mut rows = vec![row(&levels[0], |cell| escaped(&self.captions[cell.columns.start]))];
        for cells in &levels {
            let mark =
                |cell: &Cell| cell.rule.map_or(String::new(), |slash| format!("$\\scriptstyle{}$", slash.mark()));
            rows.push(row(cells, |cell| format!("\\hrulefill\\raisebox{{-.4ex}}{{{}}}", mark(cell))));
            rows.push(row(cells, |cell| format!("\\textit{{{}}}", escaped(&cell.ty))));
        }
        // A rule lies on its row's baseline, so the row above it is drawn closer.
        let ends = [" \\\\[-1.2ex]\n", " \\\\\n"].into_iter().cycle();
        let body: String = rows.iter().map(String::as_str).interleave(ends.take(rows.len() - 1)).collect();
        format!("\\begin{{tabular}}{{*{{{}}}{{c}}}}\n{body}\n\\end{{tabular}}", self.words.len())
    }
}

/// Cells of one level, from left to right, each across its columns.
fn row(cells: &[&Cell], content: impl Fn(&Cell) -> String) -> String {
    let across = |count: usize, text: &str| format!("\\multicolumn{{{count}}}{{c}}{{{text}}}");
    let (mut parts, mut next) = (Vec::new(), 0);
    for cell in cells {
        if next < cell.columns.start {
            parts.push(across(cell.columns.start - next, ""));
        }
        parts.push(across(cell.columns.len(), &content(cell)));
        next = cell.columns.end;
    }
    parts.join(" & ")
}

pub fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '"' => "\\texttt{\\char34}".into(),
        '…' => "\\ldots{}".into(),
        // These would join the next character in a ligature.
        '-' | '`' | '\'' | '!' | '?' | ',' => format!("{c}\\kern0pt{{}}"),
        _ => c.into(),
    };
    visible::escaped(text, |c, _| c.is_control()).chars().map(escape).collect()
}
