//! A phrase of a bracketed tree, made binary around its head daughter.

use super::basic::Basic;
use super::dialects::{self, Dialect, End, NAMES, NO_TAGS, PENN_TAGS, POSSESSIVE, ROOTS, Rule, fits};
use super::headed::{Headed, Join, PhraseId, Role, Shape};
use super::writer::{Unknown, Writer};
use crate::grammar::Slash;

/// A finished daughter.
#[derive(Clone, Copy, Debug)]
pub struct Constituent<'a> {
    /// Without function tags and indices.
    pub label: &'a str,
    pub phrase: PhraseId,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Punctuation,
    Phrase,
    /// A phrase whose function tag says that it is a complement.
    Argument,
    /// A phrase whose function tag says that it modifies.
    Adjunct,
    /// A noun phrase with a possessive ending.
    Possessor,
}

/// Builds the phrases of one tree.
pub struct Builder<'a> {
    pub dialect: &'a Dialect,
    pub sentence: &'a mut Headed,
    pub writer: &'a mut Writer,
}

impl Builder<'_> {
    /// The head takes its sisters from the nearest outwards: those on its right, those on its left, and last the
    /// punctuation or possessive that ends the phrase.
    pub fn phrase(&mut self, label: &str, line: usize, daughters: &[Constituent]) -> PhraseId {
        let rule = self.dialect.rule(label);
        let at = self.head(label, line, daughters);
        let head = daughters[at];
        if head.kind == Kind::Word {
            let is_noun = dialects::is_nominal(label) && !fits(NAMES, head.label);
            let category = if is_noun { Some(Basic::N) } else { dialects::category(label) };
            self.set_category(head.phrase, category.map(|it| if it == Basic::S { Basic::Vp } else { it }));
        }
        let end = daughters.iter().rposition(|daughter| !is_closing(daughter)).unwrap_or(at).max(at) + 1;
        let right = self.with_links(label, line, rule, &daughters[at + 1..end]);
        let sisters = (right.iter().map(|sister| (Slash::Forward, sister)))
            .chain(daughters[..at].iter().rev().map(|sister| (Slash::Backward, sister)))
            .chain(daughters[end..].iter().map(|sister| (Slash::Forward, sister)));
        let mut whole = head.phrase;
        for (side, &sister) in sisters {
            whole = self.join(label, rule, whole, side, sister);
        }
        // A clause with only a predicate stays one.
        let is_predicate = self.sentence[whole].category == Basic::Vp && label == "S";
        self.set_category(whole, dialects::category(label).filter(|_| !is_predicate));
        whole
    }

    fn set_category(&mut self, phrase: PhraseId, category: Option<Basic>) {
        if let Some(category) = category {
            self.sentence[phrase].category = category;
        }
    }

    fn head(&mut self, label: &str, line: usize, daughters: &[Constituent]) -> usize {
        if daughters.len() == 1 {
            return 0;
        }
        let rule = self.dialect.rule(label);
        head_of(label, rule, daughters, self.dialect).unwrap_or_else(|| {
            let at = guessed_head(rule, daughters, self.dialect);
            if let Some(unknown) = unknown_label(label, rule, daughters[at], self.dialect) {
                self.writer.unknown(Unknown::Label, unknown, line);
            }
            at
        })
    }

    /// The sisters on the head's right, once each conjunction and each mark before a modifier has taken what follows it.
    fn with_links<'a>(
        &mut self,
        label: &'a str,
        line: usize,
        rule: Option<&Rule>,
        sisters: &[Constituent<'a>],
    ) -> Vec<Constituent<'a>> {
        // From the last sister backwards.
        let mut linked: Vec<Constituent> = Vec::with_capacity(sisters.len());
        let mut has_conjunct = false;
        for &sister in sisters.iter().rev() {
            let is_conjunction = fits(self.dialect.conjunctions, sister.label);
            if is_conjunction && dialects::is_nominal(label) {
                // A flat noun phrase has no bracket around `old bats` in `owls and old bats`.
                let count = linked.iter().rev().take_while(|next| next.kind == Kind::Word).count();
                if count > 1 {
                    let words: Vec<Constituent> = linked.drain(linked.len() - count..).rev().collect();
                    linked.push(Constituent { label, phrase: self.phrase(label, line, &words), kind: Kind::Phrase });
                }
            }
            let is_link = |next: &&mut Constituent| {
                next.kind != Kind::Punctuation
                    && (is_conjunction || (sister.kind == Kind::Punctuation && !is_complement(rule, **next)))
            };
            let Some(next) = linked.last_mut().filter(is_link) else {
                linked.push(sister);
                continue;
            };
            let is_in_list = has_conjunct && !self.sentence[next.phrase].is_conjunct;
            let role = if is_conjunction || is_in_list { Role::Conjunction } else { Role::Punctuation };
            next.phrase = self.sentence.join(next.phrase, Slash::Backward, sister.phrase, role);
            next.kind = Kind::Adjunct;
            has_conjunct |= is_conjunction;
        }
        linked.reverse();
        linked
    }

    fn join(&mut self, label: &str, rule: Option<&Rule>, head: PhraseId, side: Slash, sister: Constituent) -> PhraseId {
        let (inner, own) = (self.sentence[head].category, self.sentence[sister.phrase].category.finished());
        let is_nominal = dialects::is_nominal(label);
        let is_determiner = sister.kind == Kind::Possessor || fits(self.dialect.determiners, sister.label);
        let (role, category) = if sister.kind == Kind::Punctuation {
            (Role::Punctuation, inner)
        } else if is_complement(rule, sister) && label == "CONJP" {
            return self.sentence.join(sister.phrase, side.flipped(), head, Role::Conjunction);
        } else if is_complement(rule, sister) {
            let is_clause = dialects::category(label) == Some(Basic::S);
            // A particle of case leaves a subject or object a noun phrase.
            let own = if own == Basic::Pp && sister.kind == Kind::Argument && is_clause { Basic::Np } else { own };
            if is_clause && own == Basic::Np && side == Slash::Backward && sister.kind != Kind::Argument {
                (Role::Subject, Basic::S)
            } else {
                (Role::Complement(own), inner)
            }
        } else if sister.label == POSSESSIVE {
            (Role::Marker(Basic::Np), Basic::Np)
        } else if is_determiner && is_nominal {
            let has_determiner = matches!(self.sentence[head].shape, Shape::Join(Join { role: Role::Marker(_), .. }));
            (Role::Marker(if has_determiner { Basic::Np } else { Basic::N }), Basic::Np)
        } else if is_nominal && own.is_light() && sister.kind != Kind::Adjunct {
            (Role::Attribute, inner)
        } else {
            (Role::Modifier, inner)
        };
        let whole = self.sentence.join(head, side, sister.phrase, role);
        self.sentence[whole].category = category;
        whole
    }
}

fn is_closing(daughter: &Constituent) -> bool {
    daughter.kind == Kind::Punctuation || daughter.label == POSSESSIVE
}

fn is_complement(rule: Option<&Rule>, sister: Constituent) -> bool {
    match sister.kind {
        Kind::Argument => true,
        Kind::Phrase => rule.is_some_and(|rule| fits(rule.complements, sister.label)),
        _ => false,
    }
}

/// The daughters that may be the head. The conjuncts after a conjunction belong to it.
fn candidates<'d, 'a>(daughters: &'d [Constituent<'a>], dialect: &Dialect) -> &'d [Constituent<'a>] {
    let conjunction = daughters.iter().skip(1).position(|daughter| fits(dialect.conjunctions, daughter.label));
    &daughters[..conjunction.map_or(daughters.len(), |at| at + 1)]
}

fn find(daughters: &[Constituent], end: End, is_wanted: impl Fn(&Constituent) -> bool) -> Option<usize> {
    match end {
        End::First => daughters.iter().position(is_wanted),
        End::Last => daughters.iter().rposition(is_wanted),
    }
}

/// The daughter that the rule names, or else one with the phrase's own label.
fn head_of(label: &str, rule: Option<&Rule>, daughters: &[Constituent], dialect: &Dialect) -> Option<usize> {
    let candidates = candidates(daughters, dialect);
    let named = |rule: &Rule| {
        rule.heads.iter().find_map(|heads| find(candidates, rule.end, |daughter| fits(heads, daughter.label)))
    };
    rule.and_then(named).or_else(|| find(candidates, dialect.usual_end, |daughter| daughter.label == label))
}

/// A word without a tag, which may be what the rule looks for, or else anything but punctuation.
fn guessed_head(rule: Option<&Rule>, daughters: &[Constituent], dialect: &Dialect) -> usize {
    let candidates = candidates(daughters, dialect);
    let is_untagged = |daughter: &Constituent| daughter.kind == Kind::Word && fits(NO_TAGS, daughter.label);
    (rule.and_then(|rule| find(candidates, rule.end, is_untagged)))
        .or_else(|| find(candidates, dialect.usual_end, |daughter| !is_closing(daughter)))
        .unwrap_or(0)
}

/// The label that is to blame for a guess, if the tables lack it.
fn unknown_label<'a>(label: &'a str, rule: Option<&Rule>, head: Constituent<'a>, dialect: &Dialect) -> Option<&'a str> {
    let is_known = |label: &str| {
        dialect.rule(label).is_some()
            || [PENN_TAGS, dialect.determiners, dialect.conjunctions].iter().any(|tags| fits(tags, label))
            || dialect.rules.iter().flat_map(|rule| rule.heads).any(|heads| fits(heads, label))
    };
    match rule {
        None => (!fits(ROOTS, label)).then_some(label),
        Some(rule) if rule.heads.is_empty() || head.kind == Kind::Punctuation || is_known(head.label) => None,
        Some(_) if head.label.is_empty() => Some("_"),
        Some(_) => Some(head.label),
    }
}
