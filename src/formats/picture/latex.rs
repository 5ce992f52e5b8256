//! A derivation as LaTeX that needs no package: a `tabular`, or several if one would not fit the page.

use itertools::Itertools;

use super::pieces::Size;
use super::{Cell, Picture, cut_short};
use crate::formats::latex::{escaped, formula, lines, ty, width};

/// What fits the text of a standard class, in points of 10-point type. In `\footnotesize` more does, even beside a number.
const PLAIN_WIDTH: f32 = 315.0;
const SMALL_WIDTH: f32 = 350.0;
/// It leaves room on a page for a heading.
const HEIGHT: f32 = 380.0;
/// The space around a column.
const PADDING: f32 = 12.0;
const LINE: f32 = 12.0;

/// The lines that are drawn for one cell, above and below its rule.
struct Block {
    caption: Vec<String>,
    ty: Vec<String>,
    meaning: Vec<String>,
}

impl Block {
    fn new(caption: Option<&str>, cell: &Cell, page_width: f32) -> Self {
        // A word cannot be cut off, so it leaves room for a sister.
        let widest = if caption.is_some() { page_width / 2.0 } else { page_width } - PADDING;
        Self {
            caption: caption.map_or(Vec::new(), |caption| lines(caption, widest)),
            ty: lines(&cell.ty, widest),
            meaning: cell.meaning.iter().flat_map(|it| lines(&cut_short(&format!("{it:#}")), widest)).collect(),
        }
    }
}

fn measure(caption: Option<&str>, cell: &Cell, page_width: f32) -> Size {
    let Block { caption, ty, meaning } = Block::new(caption, cell, page_width);
    let lines = [caption, ty, meaning].concat();
    let widest = lines.iter().chain(&cell.rule).map(|line| width(line)).fold(0.0, f32::max);
    Size { width: widest + PADDING, height: LINE * (lines.len() as f32 + 0.6) }
}

impl Picture {
    pub fn latex(&self) -> String {
        if let [whole] = &self.latex_pieces(PLAIN_WIDTH)[..] {
            return whole.clone();
        }
        let pieces = self.latex_pieces(SMALL_WIDTH).join("\n\\par\\medskip\n");
        format!("\\begin{{flushleft}}\\footnotesize\n{pieces}\n\\end{{flushleft}}")
    }

    /// A `tabular` for each piece, which is at most this many points wide in 10-point type.
    pub(in crate::formats) fn latex_pieces(&self, width: f32) -> Vec<String> {
        let pieces = self.pieces(Size { width, height: HEIGHT }, |caption, cell| measure(caption, cell, width));
        if let [whole] = &pieces[..] {
            return vec![whole.tabular("", width)];
        }
        let numbers = (1..pieces.len()).map(|number| format!("({number})")).chain([String::new()]);
        numbers
            .zip(&pieces)
            .map(|(number, piece)| format!("\\makebox[2.5em][l]{{{number}}}{}", piece.tabular("[t]", width)))
            .collect()
    }

    fn tabular(&self, position: &str, page_width: f32) -> String {
        let mut body = String::new();
        for level in 0..self.levels() {
            let cells = self.cells.iter().filter(|cell| cell.level == level);
            let blocks: Vec<(&Cell, Block)> =
                cells.map(|cell| (cell, Block::new(self.caption(cell), cell, page_width))).collect();
            if level == 0 {
                body += &self.row(&blocks, |_, block| stacked(&block.caption, escaped));
            }
            // A rule lies on its row's baseline, so the row above it is drawn closer.
            body += " \\\\[-1.2ex]\n";
            body += &self.row(&blocks, |cell, _| self.rule(cell.rule.as_deref().unwrap_or_default()));
            body += " \\\\\n";
            body += &self.row(&blocks, |_, block| stacked(&block.ty, ty));
            if blocks.iter().any(|(_, block)| !block.meaning.is_empty()) {
                body += " \\\\\n";
                body += &self.row(&blocks, |_, block| stacked(&block.meaning, formula));
            }
        }
        format!("\\begin{{tabular}}{position}{{*{{{}}}{{c}}}}\n{body}\n\\end{{tabular}}", self.words.len())
    }

    /// The cells of one level, each across its columns.
    fn row(&self, blocks: &[(&Cell, Block)], content: impl Fn(&Cell, &Block) -> String) -> String {
        let across = |count: usize, text: &str| format!("\\multicolumn{{{count}}}{{c}}{{{text}}}");
        let (mut parts, mut next) = (Vec::new(), 0);
        for (cell, block) in blocks {
            if next < cell.words.start {
                parts.push(across(cell.words.start - next, ""));
            }
            parts.push(across(cell.words.len(), &content(cell, block)));
            next = cell.words.end;
        }
        if self.is_right_to_left {
            if next < self.words.len() {
                parts.push(across(self.words.len() - next, ""));
            }
            parts.reverse();
        }
        parts.join(" & ")
    }

    /// `>B2x` is set as the literature has it, with the degree raised and the cross lowered.
    fn rule(&self, label: &str) -> String {
        let typeset = |c: char| match c {
            '<' | '>' => format!("{{{c}}}"),
            'x' => "_\\times".into(),
            '0'..='9' => format!("^{c}"),
            _ => format!("\\mathbf{{{c}}}"),
        };
        let label = match label.chars().map(typeset).collect::<String>() {
            none if none.is_empty() => none,
            signs => format!("$\\scriptstyle{signs}$"),
        };
        let label = format!("\\raisebox{{-.4ex}}{{{label}}}");
        if self.is_right_to_left { label + "\\hrulefill\\mbox{}" } else { format!("\\hrulefill{label}") }
    }
}

fn stacked(lines: &[String], typeset: impl Fn(&str) -> String) -> String {
    match lines {
        [] => String::new(),
        [line] => typeset(line),
        // Braces keep a line that starts with `[` or `*` from being taken as an option of `\\`.
        _ => format!(
            "\\begin{{tabular}}[t]{{@{{}}c@{{}}}}{{{}}}\\end{{tabular}}",
            lines.iter().map(|line| typeset(line)).join("}\\\\{")
        ),
    }
}
