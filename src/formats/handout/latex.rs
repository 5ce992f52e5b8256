//! A handout as a whole LaTeX document, which needs only the packages that come with LaTeX.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Block, Handout, Span};
use crate::formats::latex::{self, escaped, formula, lines};

const PREAMBLE: &str = r"\documentclass{article}
\usepackage{iftex,graphicx}
\frenchspacing
\setlength{\textwidth}{450pt}
\setlength{\oddsidemargin}{0pt}
\setlength{\textheight}{650pt}
\setlength{\topmargin}{-37pt}
\setlength{\parindent}{0pt}
\setlength{\parskip}{\medskipamount}
\newsavebox{\measured}
% A line of a list. Short terms have one width, so that what follows them lines up.
\newcommand{\entry}[2]{{\par\parskip=0pt\hangindent=2em\sbox{\measured}{#1}%
  \ifdim\wd\measured<5em\makebox[5em][l]{#1}\else#1\fi\quad#2\par}}
\newcommand{\source}[1]{{\par\parskip=0pt\hangindent=2em\small\texttt{#1}\par}}
% A piece of a derivation is cut to fit the page, but another font may make it wider.
\newcommand{\piece}[1]{\par\sbox{\measured}{\footnotesize#1}%
  \ifdim\wd\measured>\linewidth\resizebox{\linewidth}{!}{\usebox{\measured}}\else\usebox{\measured}\fi\par}
% pdfLaTeX stops at a character that it has no font for, so that is shown by its number.
\newcommand{\fallback}[2]{\ifPDFTeX\ifcsname u8:\detokenize{#1}\endcsname\else
  \DeclareUnicodeCharacter{#2}{[U+#2]}\fi\fi}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\fi
";

/// What fits the text in `\footnotesize`, in points of 10-point type.
const PIECE_WIDTH: f32 = 490.0;
/// A line may break after this many points of a type, at the latest.
const UNBROKEN: f32 = 120.0;

impl Handout {
    pub fn latex(&self) -> String {
        let body =
            format!("\\section*{{{}}}\n\n{}\n", prose(&self.title), self.blocks.iter().map(block).format("\n\n"));
        let foreign: BTreeSet<char> = body.chars().filter(|c| !c.is_ascii()).collect();
        let fallbacks = foreign.into_iter().map(|c| format!("\\fallback{{{c}}}{{{:04X}}}\n", c as u32)).join("");
        format!("{PREAMBLE}{fallbacks}\\begin{{document}}\n\\raggedright\n{body}\\end{{document}}\n")
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("\\subsection*{{{}}}", prose(text)),
        Block::Paragraph(spans) => line(spans),
        Block::List(items) => {
            let entries = items.iter().map(|(term, rest)| format!("\\entry{{{}}}{{{}}}", line(term), line(rest)));
            format!("\\medskip\n{}", entries.format("\n"))
        }
        Block::Source(lines) => {
            let lines = lines.iter().map(|line| format!("\\source{{{}}}", breakable(line, formula)));
            format!("\\medbreak\n{}\n\\nopagebreak", lines.format("\n"))
        }
        Block::Figure(caption, picture) => {
            let pieces = picture.latex_pieces(PIECE_WIDTH).into_iter().map(|piece| format!("\\piece{{{piece}}}"));
            format!("{}\\par\\nopagebreak\n{}", line(caption), pieces.format("\n"))
        }
    }
}

fn line(spans: &[Span]) -> String {
    let written = spans.iter().map(|span| match span {
        Span::Text(text) => prose(text),
        Span::Word(word, None) => escaped(word),
        Span::Word(word, Some(sense)) => format!("{}\\textsubscript{{{}}}", escaped(word), escaped(sense)),
        Span::Type(ty) => breakable(ty, latex::ty),
        Span::Meaning(meaning) => format!("\\{{{}\\}}", breakable(&format!("{meaning:#}"), formula)),
        Span::Code(code) => format!("\\texttt{{{}}}", breakable(code, formula)),
    });
    written.collect()
}

/// TeX reads a line at a time, into a buffer of fixed size, so long text is given in many.
fn prose(text: &str) -> String {
    text.split_inclusive(". ").map(formula).join("%\n")
}

fn breakable(text: &str, typeset: fn(&str) -> String) -> String {
    let words =
        text.split(' ').map(|word| lines(word, UNBROKEN).iter().map(|part| typeset(part)).join("\\allowbreak%\n"));
    words.chunks(20).into_iter().map(|mut words| words.join(" ")).join(" %\n")
}
