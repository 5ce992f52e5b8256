//! What every reader shares: the options, the language's limits, and the text being written.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::fmt::Write;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::basic::BasicTypes;
use super::body::Body;
use super::features::Declarations;
use super::places::SourceMap;
use super::schemata::Uses;
use super::selection::{Comments, Selector, SortKey};
use super::tree::{Part, Tree};
use super::{Annotate, Damage, Format, Loss, Note, Options, Report, Words};
use crate::grammar::print::{self, TypePrinter};
use crate::grammar::{Entry, Grammar, Node, Notation, Rules, Slash, TypeId, Types, Vocabulary, WordId, normalize};
use crate::meaning::Meaning;
use crate::syntax::limits;

/// Where a sentence starts, and what its file calls it.
#[derive(Clone, Copy, Debug)]
pub struct Origin<'a> {
    pub line: usize,
    pub label: Option<&'a str>,
}

/// What the options and the language's limits ask about a sentence.
#[derive(Clone, Copy, Debug, Default)]
struct Size {
    words: usize,
    side_by_side: usize,
    depth: usize,
    has_empty_word: bool,
}

/// A kind of name that the tables may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unknown {
    Tag,
    Relation,
    /// Of a node in a bracketed tree.
    Label,
}

#[derive(Debug, Default)]
pub struct Writer {
    pub options: Options,
    pub types: Types,
    /// The sentence being built.
    pub tree: Tree,
    pub report: Report,
    pub selector: Selector,
    /// Where the sentence being built belongs, if the samples are sorted.
    sort_key: SortKey,
    pub is_application_only: bool,
    /// What the checks need besides application.
    pub rules: Rules,
    /// Their features are declared once all are known.
    pub nltk_entries: Vec<(WordId, TypeId, Option<Meaning>)>,
    pub uses: Uses,
    basic_types: Option<BasicTypes>,
    /// Notes that hold only if the sentence being built is written.
    caveats: Vec<(usize, Loss, String)>,
    /// The names in this file that the tables lack, with the first line and the count of each.
    unknown: IndexMap<(Unknown, String), (usize, usize), FxBuildHasher>,
    vocabulary: Vocabulary,
    /// The format of the first file, which decides the notation and the name of a sentence.
    first: Option<Format>,
    annotate: Annotate,
    goals: IndexMap<TypeId, usize, FxBuildHasher>,
    /// The other types that whole samples have, and how many have each.
    fragments: IndexMap<TypeId, usize, FxBuildHasher>,
    entries: IndexSet<(WordId, TypeId), FxBuildHasher>,
    has_samples: bool,
    written: FxHashMap<TypeId, String>,
    body: Body,
}

impl Writer {
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// Starts on the text of the next file.
    pub fn open(&mut self, text: &str) {
        self.body.open(text);
        self.sort_key = SortKey::default();
    }

    pub fn basic_types(&mut self) -> BasicTypes {
        *self.basic_types.get_or_insert_with(|| BasicTypes::new(&mut self.types))
    }

    /// Says where the next word of the sentence is written. `written` is a part of the file's text.
    pub fn place(&mut self, written: &str) {
        self.body.place(written);
    }

    /// Keeps what a dependency treebank says of the next word. `head` is a position among the words that are kept.
    pub fn keep_annotation(&mut self, id: usize, head: Option<usize>, relation: &str, tag: &str) {
        self.body.annotate(id, head, relation, tag);
    }

    /// Says where a lexicon has an entry for the word.
    pub fn place_entry(&mut self, word: WordId, written: &str) {
        self.body.place_entry(self.vocabulary.spelling(word).0, written);
    }

    /// Starts the sentence again.
    pub fn forget_places(&mut self) {
        self.body.forget_places();
    }

    /// Whether the sentence with these comments is to be imported. If not, a note says so.
    pub fn selects(&mut self, origin: Origin, comments: &Comments) -> bool {
        match self.selector.select(comments) {
            Ok(key) => {
                self.sort_key = key;
                true
            }
            Err(reason) => {
                self.note(origin.line, Loss::Filtered, reason);
                false
            }
        }
    }

    /// Starts a file, once its reader knows what it holds.
    pub fn begin(&mut self, format: Format) {
        self.first.get_or_insert(format);
        self.selector.has_comments = format == Format::Conllu;
        self.has_samples |= format != Format::Nltk && !self.options.lexicon;
        let is_plain = format == Format::Auto && !self.options.lexicon;
        self.annotate = self.options.annotate.unwrap_or(if is_plain { Annotate::None } else { Annotate::All });
    }

    /// Ends a file, whose text was `original` before it lost its byte-order marks.
    pub fn end(&mut self, original: &str) -> Report {
        self.body.close(original);
        for ((kind, name), (line, count)) in std::mem::take(&mut self.unknown) {
            let (what, result) = match kind {
                Unknown::Tag => ("tag", "its word starts as `np`"),
                Unknown::Relation => ("relation", "its word is taken to modify its head"),
                Unknown::Label if name == "_" => ("tag", "the head of its phrase is a guess"),
                Unknown::Label => ("label", "the head of its phrase is a guess"),
            };
            let cause =
                if name == "_" { format!("the {what} is missing") } else { format!("the {what} `{name}` is unknown") };
            let places = if count > 1 { format!(" ({count} times, first here)") } else { String::new() };
            self.note(line, Loss::Unknown, format!("{cause}, so {result}{places}"));
        }
        std::mem::take(&mut self.report)
    }

    /// Whether the options ask for this much annotation, or more.
    pub fn annotates(&self, least: Annotate) -> bool {
        self.annotate >= least
    }

    /// The text that the options choose for a token.
    pub fn spelling<'a>(&self, form: &'a str, lemma: Option<&'a str>, tag: Option<&'a str>) -> Cow<'a, str> {
        let chosen = match self.options.words {
            Words::Form => None,
            Words::Lemma => lemma,
            Words::Tag => tag,
        };
        let text = chosen.unwrap_or(form);
        if self.options.lowercase { text.to_lowercase().into() } else { text.into() }
    }

    pub fn token(&mut self, form: &str, lemma: Option<&str>, tag: Option<&str>) -> WordId {
        self.vocabulary.intern(&self.spelling(form, lemma, tag), None)
    }

    /// Joins a functor to its argument, which gets the category if the options ask for at least that much.
    pub fn apply(&mut self, functor: Part, slash: Slash, argument: Part, least: Annotate, category: TypeId) -> Part {
        if self.annotates(least) {
            self.tree.annotate(argument, category);
        }
        let (left, right) = slash.orient(functor, argument);
        self.tree.join(left, Some(slash), right)
    }

    /// Counts towards the goal, which is the atom that is proposed most often.
    pub fn propose_goal(&mut self, goal: TypeId) {
        *self.goals.entry(goal).or_default() += 1;
    }

    /// Makes the type of a sample that is no sentence a further goal.
    pub fn add_fragment(&mut self, ty: TypeId) {
        *self.fragments.entry(ty).or_default() += 1;
    }

    pub fn assign(&mut self, word: WordId, ty: TypeId) {
        self.entries.insert((word, ty));
    }

    /// Writes the sentence that `tree` holds, which has no root if all its words were left out as punctuation.
    /// Says whether it was written.
    pub fn structure(&mut self, origin: Origin, root: Option<Part>) -> bool {
        for word in self.tree.words() {
            self.uses.add_open(word);
        }
        self.typed_structure(origin, root)
    }

    /// The same, for a reader that adds the type of each word to `uses`.
    pub fn typed_structure(&mut self, origin: Origin, root: Option<Part>) -> bool {
        let built = root.map(|root| (self.tree.phrase(root), self.tree.depth(root)));
        self.tree.clear();
        let Some((phrase, depth)) = built else { return self.admits(origin, Size::default()) };
        let size = Size {
            words: phrase.words().count(),
            side_by_side: 2 * phrase.nodes().iter().filter(|node| matches!(node, Node::Open(_))).count(),
            depth,
            has_empty_word: self.vocabulary.get("", None).is_some_and(|empty| phrase.words().any(|word| word == empty)),
        };
        if !self.admits(origin, size) {
            return false;
        }
        let printer = TypePrinter::new(&self.types, self.notation());
        if self.options.lexicon {
            self.body.text += "? ";
        }
        print::write_phrase(&mut self.body.text, &phrase, &self.vocabulary, |out, ty| {
            out.push_str(self.written.entry(ty).or_insert_with(|| printer.whole(ty)));
        });
        self.body.end_sample(origin.line, std::mem::take(&mut self.sort_key));
        true
    }

    /// Writes a plain string.
    pub fn string(&mut self, origin: Origin, words: &[Cow<str>]) {
        let has_empty_word = words.iter().any(|word| word.is_empty());
        if self.admits(origin, Size { words: words.len(), side_by_side: words.len(), depth: 0, has_empty_word }) {
            for word in words {
                self.body.text += &print::word_text(&normalize(word));
                self.body.text.push(' ');
            }
            self.body.text.pop();
            self.body.end_sample(origin.line, std::mem::take(&mut self.sort_key));
        }
    }

    /// Counts and labels a sentence that is to be written, or notes why it is not.
    fn admits(&mut self, origin: Origin, size: Size) -> bool {
        let caveats = std::mem::take(&mut self.caveats);
        if let Some(reason) = self.selector.refusal_for_lack_of_comments() {
            self.note(origin.line, Loss::Filtered, reason);
        } else if size.words == 0 {
            self.note(origin.line, Loss::Filtered, "it has no word but punctuation");
        } else if self.options.max_length.is_some_and(|most| size.words > most) {
            self.note(origin.line, Loss::Filtered, format!("it has {} words", size.words));
        } else if size.has_empty_word {
            self.note(origin.line, Loss::Damaged, "one of its words is empty");
        } else if size.depth > limits::NESTING {
            self.past_limit(origin, limits::NESTING, "brackets inside one another");
        } else if size.words > limits::PHRASE_WORDS {
            self.past_limit(origin, limits::PHRASE_WORDS, "words");
        } else if size.side_by_side > limits::STRING_WORDS {
            self.past_limit(origin, limits::STRING_WORDS, "words side by side");
        } else {
            for (line, loss, message) in caveats {
                self.note(line, loss, message);
            }
            origin.label.inspect(|label| self.comment(label));
            self.report.count += 1;
            return true;
        }
        self.forget_places();
        false
    }

    fn past_limit(&mut self, origin: Origin, limit: usize, what: &str) {
        self.note(origin.line, Loss::Damaged, format!("it is past the limit of {limit} {what}"));
    }

    pub fn damaged(&mut self, damage: Damage) {
        self.tree.clear();
        self.forget_places();
        self.note(damage.line, Loss::Damaged, damage.message);
    }

    /// Leaves a note if the sentence being built is written.
    pub fn caveat(&mut self, line: usize, loss: Loss, message: impl Into<String>) {
        self.caveats.push((line, loss, message.into()));
    }

    /// Counts a name that the tables lack. Each gets one note, at the end of the file.
    pub fn unknown(&mut self, kind: Unknown, name: &str, line: usize) {
        self.unknown.entry((kind, name.into())).or_insert((line, 0)).1 += 1;
    }

    pub fn note(&mut self, line: usize, loss: Loss, message: impl Into<String>) {
        const LONGEST: usize = 300;
        let message = message.into().chars().take(LONGEST).map(harmless).collect();
        let note = Note { line, loss, message };
        self.comment(&format!("line {line}: {note}"));
        self.report.notes.push(note);
    }

    fn comment(&mut self, text: &str) {
        self.body.text += "# ";
        self.body.text.extend(text.chars().map(harmless));
        self.body.text.push('\n');
    }

    fn notation(&self) -> Notation {
        if matches!(self.first, Some(Format::Auto | Format::Nltk)) { Notation::Ccg } else { Notation::Lambek }
    }

    pub fn finish(mut self) -> (String, SourceMap) {
        let usual = match self.first {
            Some(Format::Conllu | Format::Ptb) => "s",
            Some(Format::Auto | Format::Nltk) => "S",
            _ => "t",
        };
        let commonest = self.goals.iter().rev().max_by_key(|&(_, count)| count).map(|(&goal, _)| goal);
        let (goal, notation) = (commonest.unwrap_or_else(|| self.types.constant(usual)), self.notation());
        let any = self.types.generic("?X");
        let schemata = self.uses.assignments(any, &mut self.types);
        let mut grammar = Grammar::new(self.vocabulary.into(), self.types, goal);
        for (&fragment, _) in self.fragments.iter().sorted_by_key(|&(_, count)| Reverse(count)) {
            grammar.add_goal(fragment);
        }
        for (word, entries) in schemata {
            grammar.set_entries(word, &entries);
        }
        for (word, ty) in self.entries {
            grammar.assign(word, ty);
        }
        grammar.set_rules(self.rules);
        let categories: Vec<TypeId> = self.nltk_entries.iter().map(|&(_, ty, _)| ty).collect();
        let declarations = Declarations::new(grammar.types(), &categories);
        for (word, ty, meaning) in self.nltk_entries {
            let ty = declarations.complete(ty, grammar.types_mut());
            grammar.assign(word, ty);
            grammar.add_meaning(Entry { word, ty }, meaning);
        }
        let mut lexicon = print::grammar(&grammar, notation);
        lexicon.insert_str(print::directives(&grammar, notation).len(), &declarations.directives());
        let mut head = String::from(if self.has_samples { "%learn optimal\n" } else { "" });
        let _ = write!(head, "{lexicon}{}", if self.body.text.is_empty() { "" } else { "\n" });
        self.body.finish(&head)
    }
}

/// A space for a character that would steer a terminal, break a line or reorder the text after it.
fn harmless(c: char) -> char {
    if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') { ' ' } else { c }
}
