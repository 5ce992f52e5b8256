//! AUTO, the format of CCGbank's derivations.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::category::{self, Category};
use super::gold::{Below, Label, Step, Typing, is_alike};
use super::tree::Part;
use super::writer::{Origin, Writer};
use super::{Annotate, Damage, Format, Loss, is_punctuation, numbered_lines};
use crate::formats::MOST_CATEGORY_ATOMS;
use crate::formats::escapes::unescape;
use crate::grammar::{Slash, Type, Types};

/// The one malformed category of CCGbank, in `wsj_0595.15`.
const MISPRINT: &str = r"((S[b]\NP)/NP)/";

/// A node whose closing bracket has not been read: its label, and the daughters that it says it has and that were
/// read, of which those left out as punctuation are `None`.
struct Open {
    label: Label,
    expected: usize,
    daughters: SmallVec<[Option<usize>; 2]>,
}

pub struct Reader<'a, 'w> {
    writer: &'w mut Writer,
    labels: FxHashMap<&'a str, Label>,
    steps: Vec<Step>,
    sizes: Vec<u64>,
    /// The words of the derivation being read, as they are written.
    forms: Vec<&'a str>,
    /// The ID and the words of the last derivation that was no rival of another.
    best: Option<(&'a str, Vec<&'a str>)>,
}

pub fn read(text: &str, writer: &mut Writer) {
    let mut reader = Reader::new(writer);
    let mut header: Option<(usize, &str)> = None;
    let mut lines = numbered_lines(text).peekable();
    while let Some((line, content)) = lines.next() {
        let trimmed = content.trim();
        if trimmed.starts_with("ID=") {
            header.replace((line, trimmed)).inspect(|&(line, _)| reader.lacks_derivation(line));
        } else if !trimmed.is_empty() && !trimmed.starts_with('#') {
            // A derivation may go on in more deeply indented lines.
            let indentation = |line: &str| line.len() - line.trim_start().len();
            let goes_on = |&(_, next): &(usize, &str)| {
                (indentation(next) > indentation(content) && header.is_some() && !next.trim_start().starts_with("ID="))
                    || next.trim_start().starts_with(')')
            };
            let parts: SmallVec<[&str; 1]> =
                std::iter::successors(Some(content), |_| Some(lines.next_if(goes_on)?.1)).collect();
            let origin = Origin { line, label: header.take().map(|(_, label)| label) };
            reader.sentence(origin, &parts);
        }
    }
    header.inspect(|&(line, _)| reader.lacks_derivation(line));
}

/// Whether this is what EasyCCG or depccg writes in place of a derivation.
fn is_failure(header: Option<&str>, line: &str) -> bool {
    line == "(<L NP NN NN fail N>)" || header.is_some_and(|header| header.ends_with("=-inf"))
}

impl<'a, 'w> Reader<'a, 'w> {
    pub fn new(writer: &'w mut Writer) -> Self {
        writer.begin(Format::Auto);
        Self {
            writer,
            labels: FxHashMap::default(),
            steps: Vec::new(),
            sizes: Vec::new(),
            forms: Vec::new(),
            best: None,
        }
    }

    /// Reads and writes one derivation, which is given in pieces that end between fields.
    pub fn sentence(&mut self, origin: Origin<'a>, parts: &[&'a str]) {
        // Tokenisers keep a word such as `1 1/2` whole with a no-break space, so that parts fields only if it must.
        let root = (self.derivation(parts.iter().flat_map(|part| part.split_ascii_whitespace().map(str::trim))))
            .or_else(|_| self.derivation(parts.iter().flat_map(|part| part.split_whitespace())));
        let id = origin.label.and_then(|header| header.split(|c: char| c == ',' || c.is_whitespace()).next());
        match root {
            Ok(_) if is_failure(origin.label, parts[0].trim()) => {
                self.damaged(Damage::new(origin.line, "the parser found no derivation of this sentence"));
            }
            Ok(_) if self.best.as_ref().is_some_and(|(best, forms)| Some(*best) == id && *forms == self.forms) => {
                let message =
                    format!("it is a further parse of {}, and only the first is taken", id.unwrap_or_default());
                self.writer.note(origin.line, Loss::Rival, message);
            }
            Ok(root) => {
                self.best = id.map(|id| (id, self.forms.clone()));
                self.write(origin, root);
            }
            Err(message) => self.damaged(Damage::new(origin.line, message)),
        }
    }

    pub fn damaged(&mut self, damage: Damage) {
        self.writer.damaged(damage);
    }

    fn lacks_derivation(&mut self, line: usize) {
        self.writer.damaged(Damage::new(line, "no derivation follows this header"));
    }

    /// Fills `steps`, and gives the root. Words may hold brackets, so this goes by fields.
    fn derivation(&mut self, mut fields: impl Iterator<Item = &'a str>) -> Result<Option<usize>, String> {
        self.steps.clear();
        self.forms.clear();
        self.writer.forget_places();
        let (mut open, mut root) = (Vec::<Open>::new(), None);
        while let Some(field) = fields.next() {
            if root.is_some() {
                return Err(format!("`{field}` follows the end of the derivation"));
            }
            let (mut done, closing) = match field {
                "(<T" => {
                    let (node, _) = node_fields(&mut fields, 3, ">")?;
                    let expected = node[node.len() - 1].parse().ok().filter(|count| matches!(count, 1 | 2));
                    let expected = expected.ok_or("a node must say that it has 1 or 2 daughters")?;
                    open.push(Open { label: self.label(node[0])?, expected, daughters: SmallVec::new() });
                    continue;
                }
                "(<L" => {
                    let (leaf, closing) = node_fields(&mut fields, 5, ">)")?;
                    (Some(self.leaf(&leaf)?), closing)
                }
                _ if field.bytes().all(|byte| byte == b')') => (None, field.len()),
                _ => return Err(format!("`{field}` stands where `(<T`, `(<L` or `)` was expected")),
            };
            for closed in 0..=closing {
                if closed > 0 {
                    done = Some(self.close(open.pop().ok_or("it closes a bracket that is not open")?)?);
                }
                match open.last_mut() {
                    Some(mother) => mother.daughters.extend(done),
                    None => root = done,
                }
            }
        }
        root.ok_or_else(|| "it ends before its brackets close".into())
    }

    fn label(&mut self, text: &'a str) -> Result<Label, String> {
        if let Some(&label) = self.labels.get(text) {
            return Ok(label);
        }
        if text == MISPRINT {
            return self.label(text.trim_end_matches('/'));
        }
        let plain = text.strip_suffix("[conj]");
        let category = category::read(plain.unwrap_or(text), &mut self.writer.types, |types, name, mut features| {
            // `X` is a variable, and `nb` restricts nothing.
            features.retain(|feature| !matches!(*feature, "X" | "nb"));
            Ok(Category::atom(types, name, &features))
        })?;
        let label = Label { category: category.ty, is_conjunct: plain.is_some() };
        self.labels.insert(text, label);
        Ok(label)
    }

    fn leaf(&mut self, fields: &[&'a str]) -> Result<Option<usize>, String> {
        let (word, lemma, tag) = match *fields {
            [_, tag, _, word, _] => (word, None, tag),
            [_, word, lemma, tag, _, _, _] => (word, Some(lemma), tag),
            _ => return Err(format!("a leaf has {} fields, where 5 or 7 are expected", fields.len())),
        };
        self.forms.push(word);
        let (label, written, word) = (self.label(fields[0])?, word, unescape(word));
        let is_conjunction = fields[0] == "conj" && !matches!(&*word, "," | ";");
        if self.writer.options.no_punctuation && word.chars().all(is_punctuation) && !is_conjunction {
            return Ok(None);
        }
        let lemma = lemma.filter(|&lemma| lemma != "XX").map(unescape);
        // Without a tagger, parsers write `POS`, which is also the tag of the possessive.
        let is_tagged =
            !matches!(tag, "XX" | "_") && (tag != "POS" || matches!(&*word, "'" | "'s" | "'S" | "’" | "’s"));
        self.writer.place(written);
        let word = self.writer.token(&word, lemma.as_deref(), is_tagged.then_some(tag));
        Ok(Some(self.push(label, Below::Word(word))))
    }

    fn close(&mut self, node: Open) -> Result<Option<usize>, String> {
        let Open { label, expected, daughters } = node;
        match daughters[..] {
            _ if daughters.len() != expected => {
                Err(format!("a node says that it has {expected} daughters, and has {}", daughters.len()))
            }
            [Some(left), Some(right)] => {
                let types = &self.writer.types;
                let (first, second) = (self.steps[left].label, self.steps[right].label);
                let applied = Slash::BOTH.into_iter().find(|&slash| applies(types, slash, first, second, label));
                let slash = applied.unwrap_or_else(|| likely_functor(types, first, second, label));
                let (functor, argument) = slash.orient(first, second);
                let modifies = match applied.and_then(|slash| types.parts(functor.category, slash)) {
                    Some((result, wanted)) => result == wanted,
                    None => !label.is_conjunct && !argument.is_conjunct && argument.category == label.category,
                };
                let is_application = applied.is_some();
                Ok(Some(self.push(label, Below::Pair { left, right, slash, is_application, modifies })))
            }
            _ => Ok(daughters.into_iter().flatten().next().inspect(|&only| self.steps[only].label = label)),
        }
    }

    fn push(&mut self, label: Label, below: Below) -> usize {
        self.steps.push(Step { label, first: label.category, below });
        self.steps.len() - 1
    }

    fn write(&mut self, origin: Origin, root: Option<usize>) {
        let is_typed = self.writer.annotates(Annotate::Arguments) || self.writer.options.lexicon;
        let steps = if is_typed { &self.steps[..] } else { &[] };
        let Typing { types, rules, .. } = if self.writer.options.lexicon && !self.writer.is_application_only {
            Typing::with_composition(steps, &mut self.writer.types)
        } else {
            Typing::by_application(steps, &mut self.writer.types)
        };
        // Modifiers of modifiers double a type's length at each step.
        self.writer.types.measure(&mut self.sizes);
        if types.iter().any(|&ty| self.sizes[ty.index()] > MOST_CATEGORY_ATOMS) {
            let message = format!("a type that it needs is past the limit of {MOST_CATEGORY_ATOMS} atoms");
            return self.writer.damaged(Damage::new(origin.line, message));
        }
        let (is_check, writer) = (self.writer.options.lexicon, &mut *self.writer);
        let mut parts: Vec<Part> = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            parts.push(match step.below {
                Below::Word(word) => writer.tree.word(word),
                Below::Pair { left, right, slash, is_application, modifies } => {
                    if !is_check && writer.annotates(if modifies { Annotate::All } else { Annotate::Arguments }) {
                        let argument = slash.orient(left, right).1;
                        writer.tree.annotate(parts[argument], types[argument]);
                    }
                    writer.tree.join(parts[left], is_application.then_some(slash), parts[right])
                }
            });
        }
        if let Some(root) = root.filter(|_| is_typed) {
            writer.tree.annotate(parts[root], types[root]);
            if matches!(writer.types[types[root]], Type::Constant(_)) {
                writer.propose_goal(types[root]);
            }
        }
        if writer.structure(origin, root.map(|root| parts[root])) && is_check {
            writer.rules = writer.rules.families().chain(rules).collect();
            for (step, ty) in self.steps.iter().zip(types) {
                if let Below::Word(word) = step.below {
                    writer.assign(word, ty);
                }
            }
        }
    }
}

/// The fields of a node, of which there are at least `least`, and how many brackets close after its `end`.
fn node_fields<'a>(
    fields: &mut impl Iterator<Item = &'a str>,
    least: usize,
    end: &str,
) -> Result<(SmallVec<[&'a str; 8]>, usize), String> {
    let mut read = SmallVec::new();
    for field in fields.take(least + 2) {
        let closed = field.trim_end_matches(')');
        let closing = (field.len() - closed.len()).checked_sub(end.len() - 1);
        match (closed.strip_suffix('>'), closing) {
            (Some(last), Some(closing)) if read.len() + 1 >= least => {
                read.push(last);
                return Ok((read, closing));
            }
            _ => read.push(field),
        }
    }
    Err(format!("`{}` is not a node of {least} fields that ends in `{end}`", read.join(" ")))
}

/// Whether the rule is application with this slash.
fn applies(types: &Types, slash: Slash, left: Label, right: Label, mother: Label) -> bool {
    let (functor, argument) = slash.orient(left, right);
    ![left, right, mother].iter().any(|label| label.is_conjunct)
        && types.parts(functor.category, slash).is_some_and(|(result, wanted)| {
            is_alike(types, wanted, argument.category) && is_alike(types, result, mother.category)
        })
}

/// The daughter to make the functor, where the rule is composition, coordination or punctuation.
fn likely_functor(types: &Types, left: Label, right: Label, mother: Label) -> Slash {
    let composes_backward = types.parts(right.category, Slash::Backward).is_some_and(
        |(_, wanted)| matches!(types[left.category], Type::Functor { result, .. } if is_alike(types, wanted, result)),
    );
    let absorbs_right = matches!(types[right.category], Type::Constant(_)) && left.category == mother.category;
    if !mother.is_conjunct && (right.is_conjunct || composes_backward || absorbs_right) {
        Slash::Backward
    } else {
        Slash::Forward
    }
}
