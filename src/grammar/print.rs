//! Words, types, phrases and grammars as text that reads back as the same thing.

use std::borrow::Cow;
use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unicode_normalization::char::is_combining_mark;

use super::{Entry, Grammar, Node, Notation, Phrase, Slash, Type, TypeId, Types, Variable, Vocabulary, WordId};

/// A printed grammar abbreviates each type with more atoms than this.
const HUGE_TYPE_ATOMS: u32 = 100;
/// A type in a message is cut short after this many atoms.
pub const BRIEF_TYPE_ATOMS: usize = 24;

/// A word's text, quoted if it could be read as anything else.
pub fn word_text(text: &str) -> Cow<'_, str> {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return text.into();
    }
    let special = |c: char| c.is_whitespace() || c.is_control() || "()<>:\"@,".contains(c);
    if text.is_empty() || text.starts_with(['#', '%', '?', '*']) || text.contains(special) || resembles_sign(text) {
        quoted(text).into()
    } else {
        text.into()
    }
}

/// Whether the word, written bare, could be reported as a slip for a sign of the language.
fn resembles_sign(text: &str) -> bool {
    text.starts_with(['[', '［', ']', '］', '？', '＊', '％', '＃'])
        || text.contains(['=', '＝', '（', '）', '＜', '＞', '：', '＠'])
        || text.chars().skip(1).any(|c| c == '，' || c == '、')
}

pub fn word(vocabulary: &Vocabulary, word: WordId) -> Cow<'_, str> {
    match vocabulary.spelling(word) {
        (text, None) => word_text(text),
        (text, Some(sense)) => format!("{}@{sense}", word_text(text)).into(),
    }
}

/// Text in double quotes, with JSON's escapes.
pub fn quoted(text: &str) -> String {
    let mut out = String::new();
    // JSON allows these raw, but they are invisible and some programs break lines at them.
    for c in serde_json::Value::from(text).to_string().chars() {
        if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') {
            let _ = write!(out, "\\u{:04x}", c as u32);
        } else {
            out.push(c);
        }
    }
    out
}

/// Whether a bare type name is a variable's.
pub fn is_variable_name(name: &str) -> bool {
    name.strip_prefix('x').is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()))
}

/// A constant's name, quoted if it could be read as anything else.
pub fn constant(name: &str) -> Cow<'_, str> {
    if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return name.into();
    }
    let (stem, features) = name.split_at(name.find('[').unwrap_or(name.len()));
    let plain_stem =
        stem.starts_with(char::is_alphabetic) && stem.chars().all(|c| c.is_alphanumeric() || "_-'".contains(c));
    let plain_features = features.split_inclusive(']').all(|list| {
        (list.strip_prefix('[').and_then(|list| list.strip_suffix(']'))).is_some_and(|list| {
            list.chars().all(|c| c.is_alphanumeric() || is_combining_mark(c) || "_-+=,.?'".contains(c))
        })
    });
    if plain_stem && plain_features && !is_variable_name(name) { name.into() } else { quoted(name).into() }
}

/// A name for a huge type. It is displayed as the `%type` line that defines it.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Abbreviation {
    pub name: String,
    #[serde(rename = "type")]
    pub definition: String,
}

impl std::fmt::Display for Abbreviation {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "%type {} = {}", self.name, self.definition)
    }
}

/// Writes the types of one table, fully bracketed.
#[derive(Clone, Debug)]
pub struct TypePrinter<'a> {
    types: &'a Types,
    notation: Notation,
    /// Types that are written as a name.
    aliases: FxHashMap<TypeId, String>,
}

impl<'a> TypePrinter<'a> {
    pub fn new(types: &'a Types, notation: Notation) -> Self {
        Self { types, notation, aliases: FxHashMap::default() }
    }

    /// From now on, writes `ty` as `name`.
    pub fn alias(&mut self, ty: TypeId, name: String) {
        self.aliases.insert(ty, name);
    }

    /// Names the huge parts of `roots` in the order in which they are written, and gives those names.
    pub fn abbreviate(&mut self, roots: impl IntoIterator<Item = TypeId>) -> Vec<Abbreviation> {
        let types = self.types;
        let mut names = (1..).map(|n| format!("T{n}")).filter(|name| types.find_constant(name).is_none());
        // How many atoms each type is written with, or 0 until it is met.
        let mut atoms = vec![0; types.len()];
        let mut abbreviations = Vec::new();
        let mut pending = Vec::from_iter(roots);
        pending.reverse();
        while let Some(ty) = pending.pop() {
            let Some((left, _, right)) = self.sides(ty) else {
                atoms[ty.index()] = 1;
                continue;
            };
            if let Some(unmet) = [left, right].into_iter().find(|part| atoms[part.index()] == 0) {
                pending.extend([ty, unmet]);
                continue;
            }
            atoms[ty.index()] = atoms[left.index()] + atoms[right.index()];
            if atoms[ty.index()] > HUGE_TYPE_ATOMS
                && let Some(name) = names.next()
            {
                atoms[ty.index()] = 1;
                abbreviations.push(Abbreviation { name: name.clone(), definition: self.whole(ty) });
                self.alias(ty, name);
            }
        }
        abbreviations
    }

    /// The whole type. Call [`TypePrinter::abbreviate`] first if it may be huge.
    pub fn whole(&self, ty: TypeId) -> String {
        let mut out = String::new();
        self.write(&mut out, ty, usize::MAX);
        out
    }

    /// The type for a message: if it is long, its deepest parts are written as `…`.
    pub fn brief(&self, ty: TypeId) -> String {
        self.within(ty, BRIEF_TYPE_ATOMS)
    }

    /// The same at the end of `out`.
    pub fn write_brief(&self, out: &mut String, ty: TypeId) {
        self.write(out, ty, self.depth_within(ty, BRIEF_TYPE_ATOMS));
    }

    /// The type with at most `atoms` atoms and ellipses.
    pub fn within(&self, ty: TypeId, atoms: usize) -> String {
        let mut out = String::with_capacity(32);
        self.write(&mut out, ty, self.depth_within(ty, atoms));
        out
    }

    /// How deep the type can be written with at most `atoms` atoms and ellipses.
    fn depth_within(&self, ty: TypeId, atoms: usize) -> usize {
        // Its parts with their depths, the shallowest first. Each functor that is opened adds one atom.
        let mut parts: smallvec::SmallVec<[(TypeId, u32); 16]> = smallvec::smallvec![(ty, 0)];
        let mut next = 0;
        while let Some(&(part, depth)) = parts.get(next) {
            if let Some((left, _, right)) = self.sides(part) {
                parts.push((left, depth + 1));
                parts.push((right, depth + 1));
                if parts.len().div_ceil(2) > atoms {
                    return depth as usize;
                }
            }
            next += 1;
        }
        usize::MAX
    }

    /// A functor as it is written, unless it has a name.
    fn sides(&self, ty: TypeId) -> Option<(TypeId, &'static str, TypeId)> {
        let Type::Functor { slash, result, argument } = self.types[ty] else { return None };
        (self.aliases.is_empty() || !self.aliases.contains_key(&ty)).then_some(match (slash, self.notation) {
            (Slash::Forward, _) => (result, "/", argument),
            (Slash::Backward, Notation::Lambek) => (argument, "\\", result),
            (Slash::Backward, Notation::Ccg) => (result, "\\", argument),
        })
    }

    fn write(&self, out: &mut String, ty: TypeId, max_depth: usize) {
        enum Part {
            Text(&'static str),
            Type(TypeId, usize),
        }
        let mut pending: smallvec::SmallVec<[Part; 16]> = smallvec::smallvec![Part::Type(ty, 0)];
        while let Some(part) = pending.pop() {
            match part {
                Part::Text(text) => out.push_str(text),
                Part::Type(ty, depth) => match self.sides(ty) {
                    None => self.write_atom(out, ty),
                    Some(_) if depth == max_depth => out.push('…'),
                    Some((left, slash, right)) => {
                        if depth > 0 {
                            out.push('(');
                            pending.push(Part::Text(")"));
                        }
                        pending.push(Part::Type(right, depth + 1));
                        pending.push(Part::Text(slash));
                        pending.push(Part::Type(left, depth + 1));
                    }
                },
            }
        }
    }

    fn write_atom(&self, out: &mut String, ty: TypeId) {
        match (self.aliases.get(&ty), self.types[ty]) {
            (Some(alias), _) => out.push_str(alias),
            (_, Type::Constant(name)) => out.push_str(&constant(self.types.name(name))),
            (_, Type::Generic(name)) => out.push_str(self.types.name(name)),
            (_, Type::Variable(Variable::Numbered(number))) => drop(write!(out, "x{number}")),
            _ => out.push('_'),
        }
    }
}

/// A phrase as a line of a corpus. `annotation` writes each of its types.
pub fn phrase(phrase: &Phrase, vocabulary: &Vocabulary, annotation: impl Fn(TypeId) -> String) -> String {
    let mut out = String::new();
    write_phrase(&mut out, phrase, vocabulary, |out, ty| out.push_str(&annotation(ty)));
    out
}

/// The same, at the end of `out`.
pub fn write_phrase(
    out: &mut String,
    phrase: &Phrase,
    vocabulary: &Vocabulary,
    mut annotation: impl FnMut(&mut String, TypeId),
) {
    enum Part {
        Text(&'static str),
        Type(TypeId),
        /// A node, and whether it needs brackets unless it is a word.
        Node(usize, bool),
    }
    let (nodes, starts) = (phrase.nodes(), phrase.starts());
    let mut pending: smallvec::SmallVec<[Part; 64]> = smallvec::smallvec![Part::Node(nodes.len() - 1, false)];
    while let Some(part) = pending.pop() {
        let (index, bracketed) = match part {
            Part::Node(index, bracketed) => (index, bracketed),
            Part::Text(text) => {
                out.push_str(text);
                continue;
            }
            Part::Type(ty) => {
                annotation(out, ty);
                continue;
            }
        };
        if bracketed && !matches!(nodes[index], Node::Word(_)) {
            out.push('(');
            pending.push(Part::Text(")"));
        }
        let separator = match nodes[index] {
            Node::Word(id) => {
                out.push_str(&word(vocabulary, id));
                continue;
            }
            // Without brackets, one word and a type would be an assignment.
            Node::Annotate(ty) if index == 1 && !bracketed => {
                out.push('(');
                pending.extend([Part::Type(ty), Part::Text(") : "), Part::Node(0, false)]);
                continue;
            }
            Node::Annotate(ty) => {
                let inner = Part::Node(index - 1, matches!(nodes[index - 1], Node::Annotate(_)));
                pending.extend([Part::Type(ty), Part::Text(" : "), inner]);
                continue;
            }
            Node::Apply(slash) => slash.orient(" > ", " < ").0,
            Node::Open(_) => " ",
        };
        let mut end = index;
        for daughter in 0..nodes[index].daughters() {
            if daughter > 0 {
                pending.push(Part::Text(separator));
            }
            pending.push(Part::Node(end - 1, true));
            end = starts[end - 1];
        }
    }
}

/// The `%notation`, `%goal`, `%rules` and `%feature` lines that the grammar needs, if any.
pub fn directives(grammar: &Grammar, notation: Notation) -> String {
    let mut out = String::new();
    if notation == Notation::Ccg {
        out.push_str("%notation ccg\n");
    }
    let printer = TypePrinter::new(grammar.types(), notation);
    let goals = grammar.goals().iter().map(|&goal| printer.whole(goal)).join(", ");
    if goals != "t" {
        let _ = writeln!(out, "%goal {goals}");
    }
    if !grammar.rules().is_empty() {
        let _ = writeln!(out, "%rules {}", grammar.rules());
    }
    for feature in grammar.types().features().iter() {
        let _ = writeln!(out, "%feature {} = {}", feature.name, feature.values.join(", "));
    }
    out
}

/// A grammar as a `.abg` file: its directives, then a line a word in code point order.
pub fn grammar(grammar: &Grammar, notation: Notation) -> String {
    let mut out = directives(grammar, notation);
    let mut printer = TypePrinter::new(grammar.types(), notation);
    let words = grammar.sorted_words();
    for abbreviation in printer.abbreviate(words.iter().flat_map(|&word| grammar.entries(word)).copied()) {
        let _ = writeln!(out, "{abbreviation}");
    }
    // Many words share a type, which is copied from where it was first written.
    let mut written = vec![0..0; grammar.types().len()];
    for id in words {
        out.push_str(&word(grammar.vocabulary(), id));
        let mut separator = " : ";
        for &ty in grammar.entries(id) {
            for meaning in grammar.meanings(Entry { word: id, ty }) {
                out.push_str(std::mem::replace(&mut separator, ", "));
                let start = out.len();
                match &written[ty.index()] {
                    earlier if earlier.end == 0 => printer.write(&mut out, ty, usize::MAX),
                    earlier => out.extend_from_within(earlier.clone()),
                }
                written[ty.index()] = start..out.len();
                if let Some(meaning) = meaning {
                    let _ = write!(out, " {{{meaning}}}");
                }
            }
        }
        out.push('\n');
    }
    out
}
