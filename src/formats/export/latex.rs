//! The lexicon as a LaTeX document.

use std::collections::BTreeSet;
use std::fmt::Write;

use itertools::Itertools;

use super::Listing;
use crate::formats::picture::escape_latex;
use crate::grammar::print::Abbreviation;
use crate::grammar::{Grammar, Notation};

const PREAMBLE: &str = r"\documentclass{article}
\usepackage{iftex}
\newcommand{\entry}[2]{\par\noindent\hangindent=2em #1\quad #2}
% pdfLaTeX stops at a character that it has no font for, so that is shown by its number.
\newcommand{\fallback}[2]{\ifPDFTeX\ifcsname u8:\detokenize{#1}\endcsname\else
  \DeclareUnicodeCharacter{#2}{[U+#2]}\fi\fi}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\fi
";

/// A whole document with a paragraph a word, so that it can run over pages and long types over lines.
pub fn latex(grammar: &Grammar, notation: Notation) -> String {
    let Listing { goal, abbreviations, lexicon, .. } = Listing::new(grammar, notation, &Default::default());
    // TeX reads a line at a time, into a buffer of fixed size.
    let ty =
        |ty: &String| format!("\\textit{{{}}}", ty.split_inclusive(')').map(escape_latex).format("\\allowbreak%\n"));
    let mut body = format!("\\entry{{Goal:}}{{{}}}\n", ty(&goal));
    for Abbreviation { name, definition } in &abbreviations {
        let _ = writeln!(body, "\\entry{{{} =}}{{{}}}", ty(name), ty(definition));
    }
    body += "\\medskip\n";
    for listed in &lexicon {
        let word = escape_latex(listed.word);
        let sense = listed.sense.map(|sense| format!("\\textsubscript{{{}}}", escape_latex(sense))).unwrap_or_default();
        let _ = writeln!(body, "\\entry{{{word}{sense}}}{{{}}}", listed.types.iter().map(ty).format(",\n  "));
    }
    let foreign: BTreeSet<char> = body.chars().filter(|c| !c.is_ascii()).collect();
    let fallbacks = foreign.into_iter().map(|c| format!("\\fallback{{{c}}}{{{:04X}}}\n", c as u32)).join("");
    format!("{PREAMBLE}{fallbacks}\\begin{{document}}\n\\raggedright\n{body}\\end{{document}}\n")
}
