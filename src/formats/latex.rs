//! The user's text in LaTeX, with no package.

use super::visible;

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

/// A type, in italics. Its signs stay roman, as an italic backslash looks like a bar, and a bracket like a slash.
pub fn ty(text: &str) -> String {
    let typeset = |c: char| match escaped(c.encode_utf8(&mut [0; 4])) {
        sign if "/\\()[]".contains(c) => format!("\\textup{{{sign}}}"),
        other => other,
    };
    format!("\\textit{{{}}}", text.chars().map(typeset).collect::<String>())
}

/// Text with signs of mathematics, such as a meaning that is printed with `{:#}`.
pub fn formula(text: &str) -> String {
    let mut out = String::new();
    // Beside other Greek letters, `λ` and `σ` are parts of words.
    let is_greek = text.contains(|c| ('α'..='ω').contains(&c) && !"λσ".contains(c));
    for c in text.chars() {
        match c {
            'λ' | 'σ' if is_greek => out.push(c),
            'λ' => out += "$\\lambda$",
            'σ' => out += "$\\sigma$",
            '↦' => out += "$\\mapsto$",
            '℩' => out += "$\\iota$",
            '∀' => out += "$\\forall$",
            '∃' => out += "$\\exists$",
            '¬' => out += "$\\neg$",
            '∧' => out += "$\\wedge$",
            '∨' => out += "$\\vee$",
            '→' => out += "$\\rightarrow$",
            '↔' => out += "$\\leftrightarrow$",
            _ => out += &escaped(c.encode_utf8(&mut [0; 4])),
        }
    }
    // Two dollars in a row would start a display.
    out.replace("$$", "${}$")
}

/// A little more than the text's width in points, in any shape of 10-point Computer Modern.
pub fn width(text: &str) -> f32 {
    let of = |c: char| match c {
        'i' | 'l' | 'j' | 't' | '.' | ',' | '\'' | ' ' | '[' | ']' => 3.9,
        '(' | ')' | 'f' | 'r' | 's' | 'I' => 4.4,
        'm' | 'w' | '=' | '<' | '>' | '&' | '%' | '#' | '@' | '+' | '∀' | '∃' | '∧' | '∨' | '¬' | 'λ' => 8.4,
        'M' | 'W' => 10.3,
        _ if c.is_ascii_uppercase() => 7.9,
        _ if c.is_ascii() || (c.is_lowercase() && c < '\u{250}') => 5.6,
        _ => 11.0,
    };
    text.chars().map(of).sum()
}

/// The text in lines no wider than `widest` points, broken after a sign or a space if there is one.
pub fn lines(text: &str, widest: f32) -> Vec<String> {
    let mut lines = vec![String::new()];
    for part in text.split_inclusive([' ', '/', '\\', ',', '.']) {
        let is_too_wide = width(part) > widest;
        for part in part.split_inclusive(|_| is_too_wide) {
            let line = lines.last_mut().expect("there is a first line");
            if line.is_empty() || width(line) + width(part) <= widest {
                line.push_str(part);
            } else {
                lines.push(part.into());
            }
        }
    }
    lines
}
