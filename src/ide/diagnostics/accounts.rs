//! What a conflict's warning says: the likely slip, and then the word that is used in two ways.

use std::mem::{Discriminant, discriminant};

use rustc_hash::FxHashMap;

use crate::corpus::LineId;
use crate::grammar::print::TypePrinter;
use crate::grammar::{Node, Phrase, WordId};
use crate::ide::lookup::slips::{Fitting, Misfit, Slip};
use crate::ide::lookup::spelling::Spellings;
use crate::ide::prose::{code, count};
use crate::ide::snapshot::Snapshot;
use crate::ide::wording::features::describe_learned_clash;
use crate::ide::wording::phrases::{excerpt, outline, quote_word};
use crate::ide::wording::types::lettered;
use crate::learn::{Conflict, Mismatch, left_out_by_id};

/// All of a warning but its counts, which nearly any edit changes.
#[derive(Clone, Debug)]
pub struct Account {
    /// The node of the sample that it is about.
    pub node: usize,
    lead: String,
    sides: Option<Sides>,
    /// It holds for as long as the conflict does, and these words keep their types.
    pub consulted: Vec<WordId>,
}

/// The type that a word has in the kept lines, and what stands against it.
#[derive(Clone, Debug)]
struct Sides {
    word: WordId,
    has: String,
    objection: Objection,
    /// Whether the lead is about this word, and nothing likelier.
    is_lead: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Objection {
    /// The word needs this type in the sample.
    Needs(String),
    /// The sample has a slip of this kind in the structure around the word.
    Structure(Discriminant<Slip>),
    /// No type for this word alone would do.
    Other,
}

/// How many samples are on each side of a conflict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Support {
    kept: usize,
    /// The other left-out samples with the same objection, where all were looked at.
    alike: usize,
    is_assigned: bool,
}

impl Account {
    pub fn new(snapshot: &Snapshot, spellings: &Spellings, line: LineId, conflict: &Conflict) -> Self {
        let (corpus, file) = (&snapshot.corpus, snapshot.home(line).0);
        let phrase = corpus.sample(line).expect("only samples are left out");
        if let Mismatch::Feature(feature, sides) = conflict.mismatch {
            let lead = describe_learned_clash(corpus, feature, sides);
            return Self { node: conflict.node, lead, sides: None, consulted: Vec::new() };
        }
        let mut fitting = Fitting::new(snapshot, phrase, conflict.node);
        // No one wrote the marks and brackets of an import.
        let slip = (!snapshot.is_imported(file)).then(|| fitting.slip(spellings)).flatten();
        let functor = slip.as_ref().and_then(Slip::functor).filter(|&word| fitting.has(word).is_some());
        let functor = functor.and_then(|word| phrase.nodes().iter().position(|&node| node == Node::Word(word)));
        let is_cited = |word| conflict.lines.iter().any(|&line| corpus[line].words().any(|other| other == word));
        let (node, objection) = if let Some((node, slip)) = functor.zip(slip.as_ref()) {
            (node, Objection::Structure(discriminant(slip)))
        } else if let Some(Misfit { node, types, needs }) = fitting.misfit(is_cited) {
            (node, Objection::Needs(code(TypePrinter::new(&types, snapshot.notation(file)).brief(needs))))
        } else {
            (conflict.node, Objection::Other)
        };
        let word = if let Node::Word(word) = phrase.nodes()[node] { Some(word) } else { None };
        let sides = word.zip(word.and_then(|word| fitting.has(word))).map(|(word, has)| Sides {
            word,
            has: code(snapshot.printer(file).brief(has)),
            objection,
            is_lead: slip.is_none(),
        });
        let lead = match (&slip, word) {
            (Some(slip), _) => describe_slip(snapshot, line, slip),
            (None, Some(word)) if sides.is_some() => {
                format!("{} seems to be used in two ways", quote_word(corpus, word))
            }
            (None, _) => describe_contradiction(snapshot, line, phrase, conflict),
        };
        Self { node, lead, sides, consulted: fitting.consulted }
    }

    pub fn message(&self, snapshot: &Snapshot, support: Support) -> String {
        let Some(Sides { word, has, objection, is_lead }) = &self.sides else { return self.lead.clone() };
        let kept = match (support.is_assigned, support.kept) {
            (true, 0) => format!("is assigned {has}"),
            (true, kept) => format!("is {has} by its assignment and in {}", count(kept, "other line")),
            (false, kept) => format!("is {has} in {}", count(kept, "other line")),
        };
        let this = if support.kept == 0 { "this line" } else { "this one" };
        let here = match support.alike {
            0 => this.into(),
            alike => format!("{this} and {alike} more"),
        };
        let other = match objection {
            Objection::Needs(needs) => format!("would have to be {needs} in {here}"),
            Objection::Structure(_) | Objection::Other => format!("not in {here}"),
        };
        match is_lead {
            true => format!("{}: it {kept}, but {other}", self.lead),
            false => format!("{}. {} {kept}, but {other}", self.lead, quote_word(&snapshot.corpus, *word)),
        }
    }
}

fn describe_slip(snapshot: &Snapshot, line: LineId, slip: &Slip) -> String {
    let corpus = &snapshot.corpus;
    let would_fit = |phrase: &Phrase, node: usize| format!("{} would fit", code(outline(corpus, phrase, node)));
    match slip {
        Slip::Mark(phrase, node) => format!("the mark seems to be the wrong way round: {}", would_fit(phrase, *node)),
        Slip::Brackets(phrase, node) => format!("the brackets seem to be misplaced: {}", would_fit(phrase, *node)),
        Slip::Order(phrase, node) => format!("two parts seem to be in the wrong order: {}", would_fit(phrase, *node)),
        &Slip::Spelling { written, meant } => {
            format!("{} may be a misspelling: {} would fit", quote_word(corpus, written), quote_word(corpus, meant))
        }
        Slip::NoSentence => "this seems to be a phrase, but not a whole sentence".into(),
        &Slip::Annotation(ty) => {
            let printer = TypePrinter::new(corpus.types(), snapshot.notation(snapshot.home(line).0));
            format!("the annotation {} seems to be wrong", code(printer.brief(ty)))
        }
    }
}

/// For a conflict at a phrase, or at a word that has no type in the grammar.
fn describe_contradiction(snapshot: &Snapshot, line: LineId, phrase: &Phrase, conflict: &Conflict) -> String {
    let printer = lettered(&conflict.types, snapshot.notation(snapshot.home(line).0));
    let subject = code(excerpt(&snapshot.corpus, phrase, phrase.word_ranges().swap_remove(conflict.node)));
    let [has, needs] = [conflict.has, conflict.needs].map(|ty| code(printer.brief(ty)));
    let scope = match conflict.lines.len() {
        0 => "within this sample".into(),
        lines => format!("in this sample and {}", count(lines, "other line")),
    };
    format!("{subject} seems to be used in two ways {scope}: it would have to be both {has} and {needs}")
}

/// The counts behind every [`Support`] of a snapshot.
pub struct Tallies<'a> {
    snapshot: &'a Snapshot,
    is_left_out: Vec<bool>,
    /// How many kept samples hold each word that was asked about.
    kept: FxHashMap<WordId, usize>,
    objecting: FxHashMap<(WordId, &'a Objection), usize>,
}

impl<'a> Tallies<'a> {
    /// The accounts are those of all the conflicts, or none.
    pub fn new(snapshot: &'a Snapshot, accounts: impl Iterator<Item = &'a Account>) -> Self {
        let mut objecting = FxHashMap::default();
        for Sides { word, objection, .. } in accounts.filter_map(|account| account.sides.as_ref()) {
            *objecting.entry((*word, objection)).or_default() += 1;
        }
        let is_left_out = left_out_by_id(&snapshot.corpus, &snapshot.outcome.left_out);
        Self { snapshot, is_left_out, kept: FxHashMap::default(), objecting }
    }

    pub fn support(&mut self, account: &Account) -> Support {
        let Some(Sides { word, objection, .. }) = &account.sides else { return Support::default() };
        let corpus = &self.snapshot.corpus;
        let kept = || corpus.uses(*word).iter().filter(|id| !self.is_left_out[id.index()]).count();
        Support {
            kept: *self.kept.entry(*word).or_insert_with(kept),
            alike: self.objecting.get(&(*word, objection)).map_or(0, |objecting| objecting - 1),
            is_assigned: !corpus.assigned(*word).is_empty(),
        }
    }
}
