//! A lexicon for `nltk.ccg.lexicon.fromstring`.

use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Exported;
use super::names::{printer_with, rename, rename_atoms};
use crate::grammar::print::TypePrinter;
use crate::grammar::{Atom, Entry, Grammar, Notation, Type, TypeId, Types, Value, print};
use crate::theory::{feature_instances, with_head};

/// NLTK reads and compares categories by recursion, which Python cuts short.
const MOST_ATOMS: u64 = 250;
/// The categories that one type with features may become.
const MOST_INSTANCES: usize = 1_000;

/// The lexicon, whose first primitive is the goal. A word has the types of all its senses.
pub fn nltk(grammar: &Grammar) -> Exported {
    let mut lexicon = Lexicon::new(grammar);
    let (mut entries, mut omissions) = (Vec::new(), Vec::new());
    let senses = grammar.sorted_words().into_iter().chunk_by(|&word| grammar.vocabulary().spelling(word).0);
    for (word, senses) in &senses {
        if let Some(why) = obstacle(word) {
            omissions.push(format!("the word {}: NLTK cannot read a word that {why}", print::quoted(word)));
            continue;
        }
        let mut own = Vec::new();
        for entry in senses.flat_map(|word| grammar.entries(word).iter().map(move |&ty| Entry { word, ty })) {
            // Where NLTK reads semantics, every entry must have them.
            let meanings =
                (0..grammar.meanings(entry).len()).map(|at| grammar.has_meanings().then(|| grammar.meaning(entry, at)));
            match lexicon.categories(entry.ty) {
                Ok(_) if meanings.clone().flatten().any(|meaning| meaning.to_string().contains('#')) => {
                    omissions.push(format!("a type of {}: its meaning holds `#`", print::quoted(word)));
                }
                Ok(categories) => own.extend(categories.into_iter().cartesian_product(meanings)),
                Err(why) => omissions.push(format!("a type of {}: it has {why}", print::quoted(word))),
            }
        }
        entries.extend(own.into_iter().unique().map(|entry| (word, entry)));
    }
    let written = TypePrinter::new(grammar.types(), Notation::Ccg);
    for &goal in &grammar.goals()[1..] {
        omissions.push(format!("the goal {}: NLTK has only one", written.whole(goal)));
    }
    let (mut text, printer) = lexicon.head();
    for (word, (ty, meaning)) in entries {
        let meaning = meaning.map_or(String::new(), |meaning| format!(" {{{meaning}}}"));
        // Inside an argument NLTK compares the restrictions of slashes, but not their directions.
        let _ = writeln!(text, "{word} => {}{meaning}", printer.whole(ty).replace('\\', "\\."));
    }
    Exported { text, omissions }
}

struct Lexicon<'a> {
    grammar: &'a Grammar,
    /// It extends the grammar's.
    types: Types,
    sizes: Vec<u64>,
    /// NLTK's goal has no features, so an entry that gives one of `goals` is repeated with `start`.
    start: TypeId,
    goals: Vec<TypeId>,
    used: Vec<TypeId>,
}

impl<'a> Lexicon<'a> {
    fn new(grammar: &'a Grammar) -> Self {
        let mut types = grammar.types().clone();
        let start = stem_of(&mut types, grammar.goal());
        let goals = feature_instances(&mut types, grammar.goal(), MOST_INSTANCES).unwrap_or_default();
        let used = grammar.assignments().map(|(_, ty)| ty).collect();
        Self { grammar, types, sizes: grammar.types().lengths(), start, goals, used }
    }

    /// NLTK's features do not unify, so each is given each of its values in turn.
    fn categories(&mut self, ty: TypeId) -> Result<Vec<TypeId>, String> {
        if self.sizes[ty.index()] > MOST_ATOMS {
            return Err(format!("more than {MOST_ATOMS} atoms"));
        }
        let is_generic = |part: &&TypeId| matches!(self.types[**part], Type::Generic(_));
        if self.types.is_schema(ty) && self.types.subtypes([ty]).iter().filter(is_generic).count() > 1 {
            return Err("several generics, and NLTK has only `var`".into());
        }
        if self.types.features().is_empty() {
            return Ok(vec![ty]);
        }
        // Each instance is made of fewer new types than twice its atoms.
        let room = 2 * MOST_INSTANCES * self.sizes[ty.index()] as usize;
        let instances = feature_instances(&mut self.types, ty, room).ok().filter(|all| all.len() <= MOST_INSTANCES);
        let mut instances = instances.ok_or(format!("more than {MOST_INSTANCES} combinations of features"))?;
        for instance in instances.clone() {
            if self.goals.contains(&self.types.head(instance)) {
                instances.push(with_head(&mut self.types, instance, self.start));
            }
        }
        self.used.extend(&instances);
        Ok(instances)
    }

    /// The comments and the line of primitives, and a printer with their names.
    fn head(&mut self) -> (String, TypePrinter<'_>) {
        let parts = self.types.subtypes(self.used.iter().copied());
        let stems = parts.iter().map(|&ty| stem_of(&mut self.types, ty)).collect_vec();
        let (types, mut text) = (&self.types, String::new());
        let names = rename_atoms(types, self.start, stems.iter().copied(), primitive);
        let written = TypePrinter::new(types, Notation::Ccg);
        for (new, old) in names.iter().map(|(ty, new)| (new, written.whole(*ty))).filter(|(new, old)| *new != old) {
            let _ = writeln!(text, "# {new} is {old}");
        }
        let features = types.features();
        let items = features
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.values.iter().map(move |value| features.spell_item(at, value)));
        let items = items.collect_vec();
        let values: FxHashMap<&String, String> = items.iter().zip(rename(&items, primitive)).collect();
        for item in items.iter().filter(|&item| values[item] != *item) {
            let _ = writeln!(text, "# [{}] is [{item}]", values[item]);
        }
        if !self.grammar.rules().is_empty() {
            let _ = writeln!(
                text,
                "# The grammar has %rules {}, which NLTK's rule sets come close to.",
                self.grammar.rules()
            );
        }
        let _ = writeln!(text, ":- {}\n", names.iter().map(|(_, new)| new).format(", "));

        let mut printer = printer_with(types, &names);
        for (ty, stem) in parts.into_iter().zip(stems) {
            match types[ty] {
                Type::Generic(_) => printer.alias(ty, "var".into()),
                Type::Constant(name) if let Some(atom) = types.atom(name) => {
                    let items = atom.values.iter().filter_map(|&(feature, value)| match value {
                        Value::Known(value) => values.get(&features.spell_item(feature.into(), types.name(value))),
                        Value::Variable(_) => None,
                    });
                    printer.alias(ty, format!("{}[{}]", printer.whole(stem), items.format(",")));
                }
                _ => {}
            }
        }
        (text, printer)
    }
}

/// A constant without its declared features. Any other type stays as it is.
fn stem_of(types: &mut Types, ty: TypeId) -> TypeId {
    match types[ty] {
        Type::Constant(name) if let Some(&Atom { stem, .. }) = types.atom(name) => types.intern(Type::Constant(stem)),
        _ => ty,
    }
}

/// Primitives are ASCII letters, and `var` is a keyword.
fn primitive(name: &str) -> String {
    match name.replace(|c: char| !c.is_ascii_alphabetic(), "") {
        letters if letters.is_empty() || letters == "var" => "X".into(),
        letters => letters,
    }
}

fn obstacle(word: &str) -> Option<&'static str> {
    if word.is_empty() || word.contains(char::is_whitespace) {
        Some("holds white space")
    } else if word.contains(char::is_control) {
        Some("holds a control character")
    } else if word.contains('#') {
        Some("holds `#`")
    } else if word.ends_with(['-', '=']) {
        Some("ends in `-` or `=`")
    } else if word.starts_with(":-") || ["::", "->", "=>"].iter().any(|separator| word.contains(separator)) {
        Some("holds one of its separators")
    } else {
        None
    }
}
