//! The CCG lexicons of NLTK.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::category::{self, Category};
use super::instances::{Instances, MOST_INSTANCES};
use super::writer::Writer;
use super::{Damage, Format, Loss, numbered_lines};
use crate::grammar::{Type, Types};

struct Entry<'a> {
    line: usize,
    word: &'a str,
    category: Category,
    has_semantics: bool,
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
    let mut instances = Instances::new(&writer.types, lexicon.entries.iter().map(|entry| entry.category));
    lexicon.entries.iter().for_each(|entry| entry.write(&mut instances, writer));
}

impl<'a> Lexicon<'a> {
    fn define(&mut self, line: usize, content: &'a str, types: &mut Types) -> Result<(), String> {
        let (name, separator, definition) = split_definition(content)
            .ok_or("this line is none of `:- S, NP`, `Family :: category` and `word => category`")?;
        let (written, semantics) = definition.split_once('{').unzip();
        let category = category::read(written.unwrap_or(definition).trim(), types, |types, name, mut features| {
            features.sort_unstable();
            match self.families.get(name) {
                _ if name == "var" && features.is_empty() => Ok(Category::of(types.intern(Type::Wildcard))),
                Some(&family) => Ok(family),
                None if self.primitives.contains(name) => Ok(Category::atom(types, name, &features)),
                None => Err(format!("`{name}` is neither a family nor a primitive that a line with `:-` declares")),
            }
        })?;
        if separator == "::" {
            self.families.insert(name, category);
        } else {
            self.entries.push(Entry { line, word: name, category, has_semantics: semantics.is_some() });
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
    fn write(&self, instances: &mut Instances, writer: &mut Writer) {
        let found = instances.of(self.category, &mut writer.types);
        let mut dropped = Vec::new();
        if self.has_semantics {
            dropped.push("its semantics are dropped".into());
        }
        if self.category.is_restricted {
            dropped.push("the restrictions on its slashes are dropped".into());
        }
        if found.has_variable {
            let count = found.types.len();
            dropped
                .push(format!("`var` is replaced by what other words can give it, which makes {count} of its types"));
        }
        if found.is_cut {
            dropped.push(format!("only {MOST_INSTANCES} ways to fill in its arguments are kept"));
        }
        if !dropped.is_empty() {
            writer.note(self.line, Loss::Simplified, format!("`{}`: {}", self.word, dropped.join("; ")));
        }
        let word = writer.token(self.word, None, None);
        found.types.iter().for_each(|&ty| writer.assign(word, ty));
        writer.report.count += 1;
    }
}
