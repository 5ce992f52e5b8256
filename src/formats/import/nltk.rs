//! The CCG lexicons of NLTK.

use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};

use super::category::{self, Category};
use super::writer::Writer;
use super::{Damage, Format, Loss, numbered_lines};
use crate::grammar::{Type, TypeId, Types};
use crate::meaning;

/// Each slash of such a category may double the number of its entries.
const MOST_UNDIRECTED_ATOMS: u64 = 10;

struct Entry<'a> {
    line: usize,
    word: &'a str,
    category: Category,
    /// What follows its `{`.
    semantics: Option<&'a str>,
}

#[derive(Default)]
struct Lexicon<'a> {
    primitives: FxHashSet<&'a str>,
    families: FxHashMap<&'a str, Category>,
    entries: Vec<Entry<'a>>,
}

pub fn read(text: &str, writer: &mut Writer) {
    writer.begin(Format::Nltk);
    let mut lexicon = Lexicon::default();
    for (line, content) in numbered_lines(text) {
        let content = content.split('#').next().unwrap_or_default().trim();
        if let Some(names) = content.strip_prefix(":-") {
            for name in names.split(',').map(str::trim).filter(|name| !name.is_empty()) {
                if lexicon.primitives.is_empty() {
                    let start = writer.types.constant(name);
                    writer.propose_goal(start);
                }
                lexicon.primitives.insert(name);
            }
        } else if !content.is_empty()
            && let Err(message) = lexicon.define(line, content, &mut writer.types)
        {
            writer.damaged(Damage::new(line, message));
        }
    }
    for entry in &lexicon.entries {
        entry.write(writer);
    }
}

impl<'a> Lexicon<'a> {
    fn define(&mut self, line: usize, content: &'a str, types: &mut Types) -> Result<(), String> {
        let (name, separator, definition) = split_definition(content)
            .ok_or("this line is none of `:- S, NP`, `Family :: category` and `word => category`")?;
        let (written, semantics) = definition.split_once('{').unzip();
        let category = category::read(written.unwrap_or(definition).trim(), types, |types, name, features| {
            let is_foreign = |c: char| !c.is_alphanumeric() && !"-+".contains(c);
            let features = features.iter().map(|it| it.replace(is_foreign, "-")).sorted().dedup().collect_vec();
            let features = features.iter().map(String::as_str).collect_vec();
            match self.families.get(name) {
                _ if name == "var" && features.is_empty() => Ok(Category::of(types.generic("?X"))),
                Some(&family) => Ok(family),
                None if self.primitives.contains(name) => Ok(Category::atom(types, name, &features)),
                None => Err(format!("`{name}` is neither a family nor a primitive that a line with `:-` declares")),
            }
        })?;
        if separator == "::" {
            self.families.insert(name, category);
        } else {
            self.entries.push(Entry { line, word: name, category, semantics });
        }
        Ok(())
    }
}

/// The name, the first `::` or arrow after it, and the rest.
fn split_definition(line: &str) -> Option<(&str, &str, &str)> {
    let name_end = line.find(char::is_whitespace).unwrap_or(line.len());
    let separator_at = |at: usize| {
        let rest = line[at..].trim_start();
        let shaft = rest.len() - rest.trim_start_matches(['-', '=']).len();
        let length = if rest.starts_with("::") {
            2
        } else {
            (shaft > 0 && rest[shaft..].starts_with('>')).then_some(shaft + 1)?
        };
        Some((&line[..at], &rest[..length], &rest[length..]))
    };
    // Without spaces, the name ends where the separator starts.
    let inner = line[..name_end].char_indices().tuple_windows().filter(|((_, before), _)| !matches!(before, '-' | '='));
    separator_at(name_end).or_else(|| inner.map(|(_, (at, _))| at).find_map(separator_at))
}

impl Entry<'_> {
    fn write(&self, writer: &mut Writer) {
        let mut dropped = Vec::new();
        // One of NLTK's own examples names the semantics as its feature grammars do.
        let semantics = self.semantics.map(|text| text.trim().trim_end_matches('}').trim_start_matches("sem="));
        let meaning = semantics.map(meaning::read).transpose().unwrap_or_else(|error| {
            dropped.push(format!("its semantics are dropped, as {}", error.message));
            None
        });
        if self.category.is_restricted {
            dropped.push("the restrictions on its slashes are dropped, which matters only under `%rules`".into());
        }
        let mut types = vec![self.category.ty];
        if self.category.is_undirected && self.category.atoms <= MOST_UNDIRECTED_ATOMS {
            types = with_turned_arguments(self.category.ty, false, &mut writer.types);
        } else if self.category.is_undirected {
            dropped.push(format!("`_` is dropped from a category of more than {MOST_UNDIRECTED_ATOMS} atoms"));
        }
        if !dropped.is_empty() {
            writer.note(self.line, Loss::Simplified, format!("`{}`: {}", self.word, dropped.join("; ")));
        }
        let word = writer.token(self.word, None, None);
        writer.place_entry(word, self.word);
        for ty in types {
            writer.nltk_entries.push((word, ty, meaning.as_ref().map(|written| written.meaning.clone())));
        }
        writer.report.count += 1;
    }
}

/// The type with the slashes inside its arguments in both directions, in every way.
fn with_turned_arguments(ty: TypeId, is_in_argument: bool, types: &mut Types) -> Vec<TypeId> {
    let Type::Functor { slash, result, argument } = types[ty] else { return vec![ty] };
    let slashes = if is_in_argument { vec![slash, slash.flipped()] } else { vec![slash] };
    let results = with_turned_arguments(result, is_in_argument, types);
    let arguments = with_turned_arguments(argument, true, types);
    iproduct!(slashes, results, arguments)
        .map(|(slash, result, argument)| types.functor(slash, result, argument))
        .collect()
}
