//! Fixes for a sample that is left out or collapses two kinds, and for a `?` or `*` line that fails.

use std::cmp::Reverse;

use itertools::Itertools;

use super::directives::{class_moves, rereading};
use super::edits::{line_before, rewritten};
use super::meanings::reinterpretation;
use super::mending::{is_misread, mendings, respelling};
use super::proposal::{ActionKind, Family, Promise, Proposal};
use crate::corpus::{Corpus, Line, LineId};
use crate::grammar::{Node, Phrase, WordId, print};
use crate::ide::diagnostic::Code;
use crate::ide::diagnostics::checks::check_warnings;
use crate::ide::diagnostics::collapses::collapse_notes;
use crate::ide::diagnostics::conflicts::with_reasons;
use crate::ide::project::statement::Statement;
use crate::ide::prose::code;
use crate::ide::snapshot::Snapshot;
use crate::ide::wording::guesses::{GuessedType, guess};
use crate::ide::wording::phrases::outline;
use crate::learn::{Why, rg};
use crate::parse::Chart;
use crate::syntax;
use crate::syntax::{Edit, NodeKind};

/// A phrase with more words than this is not searched for a slip.
const LONGEST: usize = 100;
/// How many of a phrase's words are suspected of a misspelling, and how many other words are tried for each.
const SUSPECTS: usize = 3;
const SPELLINGS: usize = 12;
/// How many types are offered for an unknown word.
const GUESSES: usize = 2;

/// The search for a slip in one statement.
struct Repairs<'a> {
    snapshot: &'a Snapshot,
    statement: &'a Statement<'a>,
    phrase: &'a Phrase,
    kind: ActionKind,
    chart: Chart<'a>,
    found: Vec<Proposal>,
}

pub fn repairs(snapshot: &Snapshot, id: LineId) -> Vec<Proposal> {
    // Whatever else is wrong with such a line comes of its misreading.
    if is_misread(snapshot, id) {
        return mendings(snapshot, id);
    }
    respelling(snapshot, id).into_iter().chain(repairs_of_failure(snapshot, id)).collect()
}

fn repairs_of_failure(snapshot: &Snapshot, id: LineId) -> Vec<Proposal> {
    let (checks, collapses) = (check_warnings(snapshot), collapse_notes(snapshot));
    let mut others = checks.iter().map(|it| &**it).chain(&collapses);
    let own = match snapshot.left_out(id).map(|left_out| &left_out.why) {
        Some(Why::Undecided) => Some(Code::Undecided),
        Some(_) => Some(Code::NotLearnable),
        None => others.find(|finding| finding.place.line == id).map(|finding| finding.code),
    };
    // The blame may have fallen on an older line, when it is the one just typed that needs a sense.
    let is_cited = || snapshot.outcome.left_out.iter().any(|left_out| left_out.why.lines().contains(&id));
    let code = own.or_else(|| is_cited().then_some(Code::InConflict));
    let Some(code) = code.filter(|_| !snapshot.is_searching()) else { return Vec::new() };
    let Some((phrase, chart)) = snapshot.parsed(id) else { return Vec::new() };
    let statement = &snapshot.sound_statement(id);
    let kind = ActionKind::Fix(code, statement.start);
    // The other repairs know nothing of meanings.
    if snapshot.meaning_at_stake(id).is_some() {
        let fix = if chart.answers().is_empty() {
            rereading(snapshot, phrase, &chart, kind)
        } else {
            reinterpretation(snapshot, statement, &chart, kind)
        };
        return Vec::from_iter(fix);
    }
    let mut repairs = Repairs { snapshot, statement, phrase, kind, chart, found: Vec::new() };
    if code == Code::Overgenerated {
        repairs.found.extend(class_moves(snapshot, kind));
        repairs.accept();
        return repairs.found;
    }
    if !matches!(code, Code::Collapse | Code::InConflict) {
        repairs.found.extend(rereading(snapshot, phrase, &repairs.chart, kind));
    }
    if code == Code::NotGenerated {
        repairs.assign();
    }
    if phrase.words().count() <= LONGEST {
        if code != Code::InConflict {
            repairs.flip();
            repairs.rebracket();
            repairs.respell();
        }
        repairs.give_senses();
    }
    match code {
        // The grammar was learned from the line as it is, so it cannot speak for a change.
        Code::Collapse | Code::InConflict => {
            for proposal in &mut repairs.found {
                proposal.promise = Promise::Unknown;
            }
        }
        Code::NotGenerated => repairs.learn(),
        Code::NotLearnable => repairs.star(),
        _ => {}
    }
    if matches!(code, Code::NotLearnable | Code::Undecided) {
        repairs.found.extend(class_moves(snapshot, kind));
    }
    repairs.found
}

/// Whether the words' learned types can be made specific enough to derive a full structure.
fn unifies(snapshot: &Snapshot, phrase: &Phrase) -> bool {
    let (grammar, written) = (snapshot.grammar(), snapshot.corpus.types());
    // What learning made of a written variable is not carried over.
    if phrase.writes_variables(written) {
        return false;
    }
    let mut corpus = Corpus::default();
    let annotations = corpus.types_mut().import(written, phrase.annotations().chain([snapshot.corpus.goal()]));
    corpus.set_goal(annotations[&snapshot.corpus.goal()]);
    let types =
        corpus.types_mut().import(grammar.types(), phrase.words().flat_map(|word| grammar.entries(word)).copied());
    let mut entries = Vec::new();
    let copy = |&node: &Node| match node {
        Node::Word(word) => {
            let copy = corpus.word(&word.index().to_string(), None);
            entries.extend(grammar.entries(word).iter().map(|ty| (copy, types[ty])));
            Node::Word(copy)
        }
        Node::Annotate(ty) => Node::Annotate(annotations[&ty]),
        _ => node,
    };
    let nodes: Vec<Node> = phrase.nodes().iter().map(copy).collect();
    corpus.push(Line::Assignment(entries.into()));
    corpus.push(Line::Sample(Phrase::new(&nodes)));
    rg(&corpus).is_some()
}

/// The grammar's words that `word` may be a slip for, the likeliest first.
fn near_words(snapshot: &Snapshot, word: WordId) -> Vec<WordId> {
    let vocabulary = snapshot.corpus.vocabulary();
    let letters = |text: &str| text.bytes().fold(0u64, |set, byte| set | 1 << ((byte | 0x20) % 64));
    let text = vocabulary.spelling(word).0;
    let own = letters(text);
    // Comparing sets of letters is cheap, and leaves few words to compare in earnest.
    let rough = snapshot.grammar().words().filter(|&other| other != word).filter_map(|other| {
        let spelling = vocabulary.spelling(other);
        let distance = (letters(spelling.0) ^ own).count_ones() as usize + spelling.0.len().abs_diff(text.len());
        (distance <= 6 && spelling.0 != text)
            .then(|| (distance, Reverse(snapshot.corpus.uses(other).len()), spelling, other))
    });
    let near =
        rough.k_smallest(10 * SPELLINGS).filter(|&(_, _, (other, _), _)| syntax::closest(text, [other]).is_some());
    near.map(|(.., other)| other).take(SPELLINGS).collect()
}

impl Repairs<'_> {
    fn is_sample(&self) -> bool {
        self.snapshot.corpus.sample(self.statement.id).is_some()
    }

    /// Proposes the edit that turns the phrase into these nodes, unless that is sure to fail.
    fn consider(&mut self, family: Family, nodes: &[Node], describe: impl FnOnce(&Phrase) -> Option<(String, Edit)>) {
        let phrase = Phrase::new(nodes);
        let promise = match (self.chart.parse(&phrase, self.snapshot.corpus.types()), self.is_sample()) {
            (true, false) => Promise::Certain,
            (false, false) => return,
            (true, true) => Promise::Generated,
            (false, true) if unifies(self.snapshot, &phrase) => Promise::Unifies,
            (false, true) => Promise::Unknown,
        };
        if let Some((title, edit)) = describe(&phrase)
            && self.found.iter().all(|known| known.action.edits != std::slice::from_ref(&edit))
        {
            self.found.push(Proposal::new(title, self.kind, vec![edit], family, promise));
        }
    }

    fn with_node(&self, index: usize, node: Node) -> Vec<Node> {
        let mut nodes = self.phrase.nodes().to_vec();
        nodes[index] = node;
        nodes
    }

    fn flip(&mut self) {
        let Self { snapshot, statement, .. } = *self;
        for (index, node) in statement.tree.nodes.iter().filter(|node| node.is_phrase_node()).enumerate() {
            let NodeKind::Apply { slash, mark } = node.kind else { continue };
            let (flipped, mark) = (slash.flipped(), mark as usize);
            self.consider(Family::Flip, &self.with_node(index, Node::Apply(flipped)), |mended| {
                let title = format!("Flip the mark: {}", code(outline(&snapshot.corpus, mended, index)));
                Some((title, statement.edit(mark..mark + 1, flipped.mark())))
            });
        }
    }

    /// The structure that the grammar gives to the words, and each move of one pair of brackets.
    fn rebracket(&mut self) {
        let Self { snapshot, statement, phrase, .. } = *self;
        let nodes = phrase.nodes();
        let mut string = Phrase::string(phrase.words()).nodes().to_vec();
        string.extend(nodes.last().filter(|_| !phrase.is_sentence()));
        let string = Phrase::new(&string);
        self.chart.parse(&string, snapshot.corpus.types());
        let parsed = self.chart.derivation().map(|derivation| derivation.structure().annotated_like(phrase, |_| true));
        let is_new = |other: &Phrase| {
            let differences = other.nodes().iter().zip(nodes).filter(|(a, b)| a != b);
            other.annotations().eq(phrase.annotations()) && differences.count() > 1
        };
        let rotations = (0..nodes.len()).flat_map(|node| phrase.rotations(node));
        for structure in parsed.filter(is_new).into_iter().chain(rotations) {
            self.consider(Family::Rebracket, structure.nodes(), |other| {
                let edit = rewritten(snapshot, statement, other)?;
                Some((format!("Rebracket as {}", code(&edit.text)), edit))
            });
        }
    }

    /// The position, node and word of each leaf: first the one that a conflict names, then the rarest.
    fn suspects(&self) -> Vec<(usize, usize, WordId)> {
        let left_out = self.snapshot.left_out(self.statement.id).map_or(&[][..], std::slice::from_ref);
        let named = match with_reasons(self.snapshot, left_out).pop().map(|left_out| left_out.why) {
            Some(Why::Conflict(conflict)) => Some(conflict.node),
            _ => None,
        };
        let nodes = self.phrase.nodes().iter().positions(|node| matches!(node, Node::Word(_)));
        let leaves = itertools::izip!(0.., nodes, self.phrase.words());
        let attested = |word| self.snapshot.corpus.uses(word).len() + self.snapshot.grammar().entries(word).len();
        leaves.sorted_by_key(|&(_, node, word)| (Some(node) != named, attested(word))).collect()
    }

    fn replace_word(
        &mut self,
        family: Family,
        (position, node): (usize, usize),
        by: WordId,
        text: &str,
        title: String,
    ) {
        let edit = self.statement.edit(self.statement.words_range(position..position + 1), text);
        self.consider(family, &self.with_node(node, Node::Word(by)), |_| Some((title, edit)));
    }

    fn respell(&mut self) {
        let snapshot = self.snapshot;
        let name = |word| print::word(snapshot.corpus.vocabulary(), word);
        for (position, node, word) in self.suspects().into_iter().take(SUSPECTS) {
            for other in near_words(snapshot, word) {
                let title = format!("Change {} to {}", code(name(word)), code(name(other)));
                self.replace_word(Family::Respell, (position, node), other, &name(other), title);
            }
        }
    }

    /// For each word, its other senses and a new one. The less is known of a word, the likelier it is to have another.
    fn give_senses(&mut self) {
        let snapshot = self.snapshot;
        let vocabulary = snapshot.corpus.vocabulary();
        let is_used =
            |word: WordId| !snapshot.corpus.uses(word).is_empty() || !snapshot.corpus.assigned(word).is_empty();
        for (position, node, word) in
            self.suspects().into_iter().sorted_by_key(|&(.., word)| snapshot.corpus.uses(word).len())
        {
            let text = vocabulary.spelling(word).0;
            let senses = vocabulary.get(text, None).map_or(&[][..], |plain| vocabulary.senses(plain));
            for &sense in senses.iter().filter(|&&sense| sense != word && is_used(sense)) {
                let name = print::word(vocabulary, sense);
                self.replace_word(
                    Family::KnownSense,
                    (position, node),
                    sense,
                    &name,
                    format!("Use the sense {}", code(&name)),
                );
            }
            // A sense would make no difference to a word's only use.
            if snapshot.corpus.uses(word).len()
                + snapshot.corpus.assigned(word).len()
                + self.phrase.words().filter(|&other| other == word).count()
                <= 2
            {
                continue;
            }
            let is_free = |number: &usize| !vocabulary.get(text, Some(&number.to_string())).is_some_and(is_used);
            let name = format!("{}@{}", print::word_text(text), (2..).find(is_free).unwrap_or_default());
            let title = format!("Give this use a sense of its own: {}", code(&name));
            self.replace_word(Family::Sense, (position, node), WordId::from_index(vocabulary.len()), &name, title);
        }
    }

    /// Types for an unknown word. Only a trial shows whether their variables would mean what they do now.
    fn assign(&mut self) {
        let Some(guess) =
            guess(self.snapshot, &self.chart, self.snapshot.question(self.phrase, self.statement.file), GUESSES)
        else {
            return;
        };
        for GuessedType { written, .. } in &guess.types {
            let line = format!("{} : {written}", print::word(self.snapshot.corpus.vocabulary(), guess.word));
            let is_ground = !written.split(['/', '\\', '(', ')']).any(print::is_variable_name);
            let edit = line_before(self.snapshot, self.statement, &line);
            let promise = if is_ground { Promise::Generated } else { Promise::Unknown };
            self.change_role(&format!("Assign {}", code(&line)), edit, promise);
        }
    }

    fn star(&mut self) {
        let start = self.statement.tree.range.start;
        if !self.snapshot.chart().parse(self.phrase, self.snapshot.corpus.types()) {
            self.change_role("Star it as ungrammatical", self.statement.edit(start..start, "* "), Promise::Generated);
        }
    }

    fn accept(&mut self) {
        let start = self.statement.tree.range.start;
        let edit = self.statement.edit(start..start + 1, "?");
        self.change_role("Accept it as grammatical", edit, Promise::Generated);
    }

    fn learn(&mut self) {
        let Self { snapshot, statement, phrase, .. } = *self;
        let body = statement.tree.nodes.last().map_or(0, |root| root.range().start);
        if phrase.is_sentence() && !statement.text[body..].starts_with(['?', '*', '%']) {
            let promise = if unifies(snapshot, phrase) { Promise::Unifies } else { Promise::Unknown };
            self.change_role(
                "Learn from it as a sample",
                statement.edit(statement.tree.range.start..body, ""),
                promise,
            );
        }
    }

    fn change_role(&mut self, title: &str, edit: Edit, promise: Promise) {
        self.found.push(Proposal::new(title, self.kind, vec![edit], Family::Role, promise));
    }
}
