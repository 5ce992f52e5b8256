//! What the relations and tags of Universal Dependencies mean: in which order a head joins its dependents, and what
//! each is to it.

use itertools::Itertools;

use super::basic::Basic;
use super::headed::{Headed, PhraseId, Role};
use crate::grammar::Slash;

/// A head with some of its dependents. Its tag and relation are as [`labels`](super::labels) gives them.
#[derive(Clone, Copy, Debug)]
pub struct Subtree {
    pub phrase: PhraseId,
    pub tag: &'static str,
    pub relation: &'static str,
    /// The outermost layer that it has filled.
    layer: Layer,
    has_determiner: bool,
}

/// The layers of a phrase, from its head outwards. Modifiers attach in fixed layers, so that they need few types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Word,
    NounComplement,
    Attribute,
    Determiner,
    Complement,
    Modifier,
    /// That of a noun phrase that is a modifier itself, whose determiner makes the change of category.
    OuterDeterminer,
    Case,
    Auxiliary,
    Subject,
    Mark,
    Punctuation,
    Conjunction,
}

/// When a dependent joins: in a layer, or just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Turn(Layer, bool);

/// The head, and what kinds of dependent it has.
#[derive(Clone, Copy, Debug)]
struct Frame {
    head: Subtree,
    has_auxiliary: bool,
    /// A preposition or a conjunction, which then makes any change of category.
    has_introducer: bool,
    has_left_subject: bool,
}

impl Subtree {
    pub fn word(phrase: PhraseId, tag: &'static str, relation: &'static str) -> Self {
        Self { phrase, tag, relation, layer: Layer::Word, has_determiner: false }
    }

    fn is_subject(&self) -> bool {
        matches!(self.relation, "nsubj" | "csubj" | "expl")
    }

    fn is_auxiliary(&self) -> bool {
        matches!(self.relation, "aux" | "cop" | INVERTED)
    }

    /// Whether it is a function word, which takes its head.
    pub fn is_marker(&self) -> bool {
        self.is_auxiliary() || matches!(self.relation, "det" | "case" | "mark")
    }
}

/// The relation of an auxiliary that has taken the subject.
const INVERTED: &str = "inverted";
/// The relation of the word that makes its head a conjunct.
const CONJUNCTION: &str = "conjunction";

/// The category of a head that has taken no dependent yet.
pub fn lexical(tag: &str, relation: &str) -> Basic {
    if relation == "amod" { Basic::Ap } else { Basic::of_tag(tag) }
}

/// Joins a head to its dependents, which are listed from the nearest outwards.
pub fn project(head: Subtree, left: &mut Vec<Subtree>, right: &mut Vec<Subtree>, sentence: &mut Headed) -> Subtree {
    if left.is_empty() && right.is_empty() {
        return head;
    }
    give_conjunctions_to_conjuncts(right, sentence);
    if head.relation == "conj" {
        choose_conjunction(left, right, sentence);
    }
    invert(left, Slash::Backward, sentence);
    invert(right, Slash::Forward, sentence);
    let all = || left.iter().chain(&*right);
    let frame = Frame {
        head,
        has_auxiliary: all().any(Subtree::is_auxiliary),
        has_introducer: all().any(|dependent| matches!(dependent.relation, "case" | "mark" | CONJUNCTION)),
        has_left_subject: left.iter().any(|dependent| dependent.is_subject() || dependent.relation == INVERTED),
    };
    let (left, right) = (frame.turns(left, Slash::Backward, sentence), frame.turns(right, Slash::Forward, sentence));
    let mut whole = head;
    for (turn, side, dependent) in right.into_iter().merge_by(left, |right, left| right.0 <= left.0) {
        whole = frame.join(whole, side, dependent, sentence);
        if turn.0 < Layer::Punctuation && !turn.1 {
            whole.layer = whole.layer.max(turn.0);
        }
    }
    whole
}

/// Older schemes hang a conjunction or comma from the first conjunct, and not from the one after it.
fn give_conjunctions_to_conjuncts(right: &mut Vec<Subtree>, sentence: &mut Headed) {
    for at in (1..right.len()).rev() {
        let (before, conjunct) = (right[at - 1], right[at]);
        if conjunct.relation == "conj" && !sentence[conjunct.phrase].is_conjunct && is_link(before, sentence) {
            right[at].phrase = sentence.join(conjunct.phrase, Slash::Backward, before.phrase, Role::Conjunction);
            right.remove(at - 1);
        }
    }
}

fn is_link(dependent: Subtree, sentence: &Headed) -> bool {
    dependent.relation == "cc" || (dependent.relation == "punct" && sentence.is_word(dependent.phrase))
}

/// A conjunct without a conjunction is joined by the punctuation before it.
fn choose_conjunction(left: &mut [Subtree], right: &mut [Subtree], sentence: &Headed) {
    if let Some(word) = left.iter_mut().rev().chain(right).find(|dependent| dependent.relation == "cc") {
        word.relation = CONJUNCTION;
    } else if let Some(mark) = left.last_mut().filter(|outermost| is_link(**outermost, sentence)) {
        mark.relation = CONJUNCTION;
    }
}

/// Where the subject stands between an auxiliary and the head, as in a question, the auxiliary takes it first.
fn invert(dependents: &mut Vec<Subtree>, side: Slash, sentence: &mut Headed) {
    let Some(subject) = dependents.iter().rposition(Subtree::is_subject) else { return };
    let Some(at) = (subject + 1..dependents.len()).find(|&at| dependents[at].is_marker()) else { return };
    if !dependents[at].is_auxiliary() {
        return;
    }
    let mut auxiliary = Subtree { relation: INVERTED, ..dependents[at] };
    for between in dependents.drain(subject..at).rev() {
        let role = match between.relation {
            "punct" if sentence.is_word(between.phrase) => Role::Punctuation,
            "neg" if sentence.is_word(between.phrase) => Role::Particle,
            _ if between.is_subject() => Role::Complement(Basic::Np),
            _ => Role::Modifier,
        };
        auxiliary.phrase = sentence.join(auxiliary.phrase, side.flipped(), between.phrase, role);
    }
    dependents[subject] = auxiliary;
}

impl Frame {
    /// What stands inside a complement or function word joins no later than that, and punctuation holds nothing up.
    fn turns(self, dependents: &[Subtree], side: Slash, sentence: &Headed) -> Vec<(Turn, Slash, Subtree)> {
        let mut turns = Vec::with_capacity(dependents.len());
        let (mut fixed, mut next) = (Turn(Layer::Conjunction, false), Turn(Layer::Conjunction, false));
        for &dependent in dependents.iter().rev() {
            let mut turn = self.turn(dependent, side, sentence);
            match self.role(self.head, side, dependent, sentence) {
                Role::Subject | Role::Complement(_) | Role::Marker(_) => fixed = fixed.min(turn),
                Role::Punctuation => turn = turn.min(next),
                Role::Conjunction | Role::Attribute | Role::Modifier | Role::Particle => turn = turn.min(fixed),
            }
            next = turn;
            turns.push((turn, side, dependent));
        }
        turns.reverse();
        turns
    }

    fn turn(self, dependent: Subtree, side: Slash, sentence: &Headed) -> Turn {
        let is_verb = matches!(self.head.tag, "VERB" | "AUX");
        let complement = if self.head.tag == "NOUN" { Layer::NounComplement } else { Layer::Complement };
        let layer = match dependent.relation {
            "fixed" | "goeswith" | "flat" => Layer::Word,
            "det" if is_determiner(dependent, side, sentence) && self.is_bare_modifier() => Layer::OuterDeterminer,
            "det" if is_determiner(dependent, side, sentence) => Layer::Determiner,
            "obj" | "iobj" | "xcomp" | "ccomp" | "attr" | "pobj" | "scomp" | "prt" => complement,
            "case" => Layer::Case,
            "mark" => Layer::Mark,
            "punct" => Layer::Punctuation,
            CONJUNCTION => Layer::Conjunction,
            "conj" => return Turn(self.coordinated_layer(dependent), true),
            "parataxis" | "discourse" | "vocative" | "cc" if self.has_left_subject => {
                return Turn(Layer::Subject, true);
            }
            "advcl" if !is_verb && self.has_auxiliary => return Turn(Layer::Auxiliary, true),
            "obl" if !is_verb && self.head.tag != "ADJ" && self.has_auxiliary => return Turn(Layer::Auxiliary, true),
            _ if dependent.is_auxiliary() => Layer::Auxiliary,
            _ if dependent.is_subject() => {
                let is_complement = self.has_left_subject || (is_verb && !self.has_auxiliary);
                if side == Slash::Forward && is_complement { complement } else { Layer::Subject }
            }
            _ if is_attribute(dependent, sentence) => Layer::Attribute,
            _ => Layer::Modifier,
        };
        Turn(layer, false)
    }

    /// A conjunct joins a head that has as many layers as itself: `and a bat` after the determiner, `and bats` before.
    fn coordinated_layer(self, conjunct: Subtree) -> Layer {
        conjunct.layer.max(match conjunct.tag {
            "VERB" | "AUX" if self.head.tag != "VERB" && self.has_auxiliary => Layer::Auxiliary,
            "NOUN" | "ADJ" if self.head.tag != "VERB" => Layer::Attribute,
            _ => Layer::Modifier,
        })
    }

    /// Whether the head is a modifier without a preposition, like `the next day`.
    fn is_bare_modifier(self) -> bool {
        matches!(self.head.relation, "obl" | "nmod" | "appos" | "parataxis" | "conj" | "advcl")
            && !self.has_introducer
            && !self.has_auxiliary
    }

    fn role(self, head: Subtree, side: Slash, dependent: Subtree, sentence: &Headed) -> Role {
        let (inner, own) = (sentence[head.phrase].category, sentence[dependent.phrase].category.finished());
        match dependent.relation {
            _ if dependent.is_subject() && side == Slash::Backward => Role::Subject,
            // An object before the subject has been moved, like `what` in a question.
            "obj" | "iobj" if inner == Basic::S && side == Slash::Backward => Role::Modifier,
            "nsubj" | "expl" | "obj" | "iobj" => Role::Complement(Basic::Np),
            "pobj" => Role::Complement(if own.is_light() { Basic::Np } else { own }),
            "csubj" | "xcomp" | "attr" => Role::Complement(own),
            "ccomp" | "scomp" => Role::Complement(if own == Basic::Vp { Basic::S } else { own }),
            "prt" | "fixed" | "goeswith" => Role::Complement(Basic::Prt),
            "det" if is_determiner(dependent, side, sentence) => Role::Marker(match inner {
                Basic::Np if head.has_determiner || matches!(head.tag, "PRON" | "DET") => Basic::Np,
                Basic::Ap if head.relation == "amod" => Basic::Ap,
                Basic::S => Basic::S,
                _ => Basic::N,
            }),
            // A function word takes few categories, and the phrase under it makes the change.
            "case" if !matches!(inner, Basic::Pp | Basic::Vp) => Role::Marker(Basic::Np),
            "mark" if matches!(inner, Basic::Ap | Basic::Adv | Basic::Pp | Basic::Inf) => Role::Marker(Basic::Vp),
            "mark" if matches!(inner, Basic::Sbar | Basic::Intj) => Role::Marker(Basic::S),
            "cop" | INVERTED if inner == Basic::Adv => Role::Marker(Basic::Pp),
            "cop" | INVERTED if inner == Basic::Intj => Role::Marker(Basic::Np),
            "case" | "mark" | "aux" | "cop" | INVERTED => Role::Marker(inner.finished()),
            CONJUNCTION => Role::Conjunction,
            "punct" if sentence.is_word(dependent.phrase) => Role::Punctuation,
            "neg" if sentence.is_word(dependent.phrase) => Role::Particle,
            _ if is_attribute(dependent, sentence) => Role::Attribute,
            _ => Role::Modifier,
        }
    }

    fn join(self, head: Subtree, side: Slash, dependent: Subtree, sentence: &mut Headed) -> Subtree {
        // In some schemes the conjunction is the head of its conjunct.
        if (head.tag, head.relation, dependent.relation) == ("CCONJ", "conj", "xcomp") {
            let phrase = sentence.join(dependent.phrase, side.flipped(), head.phrase, Role::Conjunction);
            return Subtree { phrase, relation: head.relation, ..dependent };
        }
        // The rarer word of a fixed expression has its type: `course` in `of course`, and `due` in `due to`.
        if dependent.relation == "fixed" && !matches!(dependent.tag, "ADP" | "SCONJ" | "PART" | "DET" | "AUX") {
            let phrase = sentence.join(dependent.phrase, side.flipped(), head.phrase, Role::Complement(Basic::Prt));
            sentence[phrase].category = sentence[head.phrase].category;
            return Subtree { phrase, ..head };
        }
        let (role, inner) = (self.role(head, side, dependent, sentence), sentence[head.phrase].category);
        let phrase = sentence.join(head.phrase, side, dependent.phrase, role);
        sentence[phrase].category = match dependent.relation {
            _ if dependent.is_subject() && (side == Slash::Backward || !self.has_left_subject) => Basic::S,
            INVERTED => Basic::S,
            "aux" | "attr" if inner == Basic::S => Basic::S,
            "aux" | "cop" | "attr" => Basic::Vp,
            "det" if matches!(role, Role::Marker(_)) => Basic::Np,
            "case" | "pobj" => Basic::Pp,
            "mark" if dependent.tag == "PART" && inner == Basic::S => Basic::S,
            "mark" if dependent.tag == "PART" && inner == Basic::Vp => Basic::Inf,
            "mark" if dependent.tag == "ADP" && inner != Basic::S => Basic::Pp,
            "mark" | "scomp" => Basic::Sbar,
            _ => inner,
        };
        Subtree { phrase, has_determiner: head.has_determiner || dependent.relation == "det", ..head }
    }
}

/// A possessor with a preposition, after its noun, is a modifier like any other.
fn is_determiner(dependent: Subtree, side: Slash, sentence: &Headed) -> bool {
    side == Slash::Backward || sentence[dependent.phrase].category != Basic::Pp
}

fn is_attribute(dependent: Subtree, sentence: &Headed) -> bool {
    matches!(dependent.relation, "amod" | "nummod" | "compound" | "clf" | "flat" | "nmod")
        && sentence[dependent.phrase].category.is_light()
}
