//! A handout as one page of HTML, which needs no other file and has no script.

use itertools::Itertools;

use super::{Block, Handout, Span};
use crate::formats::picture::{isolated_atoms, shown};
use crate::formats::visible::xml;

const STYLE: &str = "\
:root { color-scheme: light dark; }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif; }
h2 { margin-top: 2rem; font-size: 1.2rem; }
pre, code, var { font-family: monospace; font-size: 15px; font-style: normal; }
pre { padding: .5rem .75rem; border-radius: 4px; background: #8882; white-space: pre-wrap; }
p, pre, td { overflow-wrap: anywhere; }
th, td { padding: 0 1rem 0 0; font-weight: normal; text-align: left; vertical-align: baseline; }
figure { margin: 1rem 0; }
figcaption { break-after: avoid; }
figure div { display: flex; align-items: start; gap: .5rem; overflow-x: auto; break-inside: avoid; }
figure svg { max-width: 100%; height: auto; }
@media print { figure svg { min-width: 0 !important; } }
";

/// A wide picture shrinks on a screen to no less than this share of its size, and then scrolls.
const SMALLEST_PERCENT: usize = 65;

impl Handout {
    pub fn html(&self) -> String {
        let title = escaped(&self.title);
        format!(
            "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n\
             <style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{}\n</body>\n</html>\n",
            self.blocks.iter().map(block).format("\n")
        )
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("<h2>{}</h2>", escaped(text)),
        Block::Paragraph(spans) => format!("<p dir=\"auto\">{}</p>", line(spans)),
        Block::List(items) => {
            let rows =
                items.iter().map(|(term, rest)| format!("<tr><th>{}</th><td>{}</td></tr>", line(term), line(rest)));
            format!("<table>\n{}\n</table>", rows.format("\n"))
        }
        Block::Source(lines) => format!("<pre>{}</pre>", lines.iter().map(|line| escaped(line)).format("\n")),
        Block::Figure(caption, picture) => {
            let caption =
                if caption.is_empty() { String::new() } else { format!("<figcaption>{}</figcaption>", line(caption)) };
            let pieces = picture.svg_pieces();
            let numbers = (1..pieces.len()).map(|number| format!("<span>({number})</span>")).chain([String::new()]);
            let pieces = numbers.zip(&pieces).map(|(number, piece)| {
                let least = piece.svg_width() * SMALLEST_PERCENT / 100;
                let svg = piece.svg().replacen("<svg ", &format!("<svg style=\"min-width: {least}px\" "), 1);
                format!("<div>{number}\n{svg}\n</div>")
            });
            format!("<figure>{caption}{}</figure>", pieces.format("\n"))
        }
    }
}

fn line(spans: &[Span]) -> String {
    let written = spans.iter().map(|span| match span {
        Span::Text(text) => escaped(text),
        Span::Word(word, None) => format!("<b><bdi>{}</bdi></b>", escaped(word)),
        Span::Word(word, Some(sense)) => format!("<b><bdi>{}</bdi></b><sub>{}</sub>", escaped(word), escaped(sense)),
        Span::Type(ty) => format!("<var dir=\"ltr\">{}</var>", xml(&isolated_atoms(&shown(ty)))),
        Span::Meaning(it) => format!("<code dir=\"ltr\">{{{}}}</code>", xml(&isolated_atoms(&shown(&it.to_string())))),
        Span::Code(code) => format!("<code dir=\"auto\">{}</code>", escaped(code)),
    });
    written.collect()
}

fn escaped(text: &str) -> String {
    xml(&shown(text))
}
