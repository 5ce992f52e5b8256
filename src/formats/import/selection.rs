//! Choosing and sorting sentences by their comments, such as `# speaker_role = Mother`.

use std::cmp::{Ordering, Reverse};
use std::fmt;
use std::str::FromStr;

use indexmap::IndexMap;
use itertools::Itertools;

/// How many keys or values a message lists.
const MOST_LISTED: usize = 12;

/// Each sign, and how a sentence's value may compare with the one that is asked for. A sign comes before its prefixes.
const SIGNS: [(&str, &[Ordering]); 6] = [
    ("!=", &[Ordering::Less, Ordering::Greater]),
    ("<=", &[Ordering::Less, Ordering::Equal]),
    (">=", &[Ordering::Greater, Ordering::Equal]),
    ("=", &[Ordering::Equal]),
    ("<", &[Ordering::Less]),
    (">", &[Ordering::Greater]),
];

/// Which sentences are imported, and in which order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// All must hold, but of several `KEY=VALUE` with the same key, one is enough.
    pub conditions: Vec<Condition>,
    /// The key whose values the sentences are sorted by.
    pub order_by: Option<String>,
}

/// `KEY=VALUE`, or the same with another sign of comparison.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    key: String,
    sign: &'static str,
    orders: &'static [Ordering],
    value: String,
}

impl FromStr for Condition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let signs = SIGNS.iter().filter_map(|&(sign, orders)| Some((text.find(sign)?, sign, orders)));
        match signs.min_by_key(|&(at, ..)| at) {
            Some((at, sign, orders)) if !text[..at].trim().is_empty() => {
                Ok(Self { key: text[..at].trim().into(), sign, orders, value: text[at + sign.len()..].trim().into() })
            }
            _ => Err("write a key, a sign and a value, as in `speaker_role=Mother` or `'speaker_age<36'`"),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", self.key, self.sign, self.value)
    }
}

impl Condition {
    fn holds(&self, comments: &Comments) -> bool {
        let Some(value) = comments.get(&self.key) else { return self.sign == "!=" };
        let (found, wanted) = (SortKey::of(value), SortKey::of(&self.value));
        // An age that is given as `nan` is neither below 36 nor above it.
        let is_comparable = matches!(found, SortKey::Number(_)) == matches!(wanted, SortKey::Number(_));
        if is_comparable { self.orders.contains(&found.cmp(&wanted)) } else { self.sign == "!=" }
    }
}

/// A value as it is compared. Numbers come first, and a sentence with no value last.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey {
    /// The bits of a float, changed so that they are in its order.
    Number(u64),
    /// Runs of digits, each with its length, and the runs between them: so `2;9` comes before `2;10`.
    Text(Vec<(usize, String)>),
    #[default]
    Missing,
}

impl SortKey {
    fn of(value: &str) -> Self {
        if let Some(number) = value.parse::<f64>().ok().filter(|number| number.is_finite()) {
            return Self::Number(if number < 0.0 { !number.to_bits() } else { number.to_bits() | 1 << 63 });
        }
        let runs = value.chars().chunk_by(char::is_ascii_digit);
        let run = |(is_number, chars): (bool, _)| {
            let run = String::from_iter(chars);
            let digits = run.trim_start_matches('0');
            if is_number { (digits.len(), digits.into()) } else { (usize::MAX, run) }
        };
        Self::Text(runs.into_iter().map(run).collect())
    }
}

/// The keys and values that hold for a sentence.
#[derive(Debug, Default)]
pub struct Comments<'a> {
    own: Vec<&'a str>,
    /// The last `newdoc` and `newpar`, which hold until the next.
    document: Option<&'a str>,
    paragraph: Option<&'a str>,
}

impl<'a> Comments<'a> {
    pub fn add(&mut self, comment: &'a str) {
        if comment.starts_with("newdoc") {
            (self.document, self.paragraph) = (Some(comment), None);
        } else if comment.starts_with("newpar") {
            self.paragraph = Some(comment);
        } else if !comment.is_empty() {
            self.own.push(comment);
        }
    }

    pub fn end_sentence(&mut self) {
        self.own.clear();
    }

    fn pairs(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let comments = self.own.iter().chain(&self.document).chain(&self.paragraph);
        comments.filter_map(|comment| comment.split_once('=')).map(|(key, value)| (key.trim(), value.trim()))
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.pairs().find(|&(found, _)| found == key).map(|(_, value)| value)
    }
}

/// Applies a selection, and remembers what the files had to offer.
#[derive(Debug, Default)]
pub struct Selector {
    selection: Selection,
    /// Whether the file being read is of a format whose sentences have comments.
    pub has_comments: bool,
    /// Each key, and for a key of a condition, how often each value occurs.
    seen: IndexMap<String, IndexMap<String, usize>>,
    has_held: Vec<bool>,
    has_selected: bool,
}

impl Selector {
    pub fn new(selection: Selection) -> Self {
        Self { has_held: vec![false; selection.conditions.len()], selection, ..Self::default() }
    }

    /// Where the sentence belongs in the order, or why it is left out.
    pub fn select(&mut self, comments: &Comments) -> Result<SortKey, String> {
        let Selection { conditions, order_by } = &self.selection;
        if conditions.is_empty() && order_by.is_none() {
            return Ok(SortKey::Missing);
        }
        for (key, value) in comments.pairs() {
            if !self.seen.contains_key(key) {
                self.seen.insert(key.into(), IndexMap::new());
            }
            if conditions.iter().any(|condition| condition.key == key) {
                *self.seen[key].entry(value.into()).or_default() += 1;
            }
        }
        let holding = conditions.iter().map(|condition| condition.holds(comments)).collect_vec();
        for (has_held, holds) in self.has_held.iter_mut().zip(&holding) {
            *has_held |= holds;
        }
        let is_met = |at: usize| {
            let is_alternative = |other: &Condition| other.sign == "=" && other.key == conditions[at].key;
            holding[at]
                || (conditions[at].sign == "=" && conditions.iter().positions(is_alternative).any(|it| holding[it]))
        };
        if let Some(failed) = (0..conditions.len()).find(|&at| !is_met(at)) {
            let key = &conditions[failed].key;
            return Err(comments.get(key).map_or_else(|| lacks(key), |value| format!("its `{key}` is `{value}`")));
        }
        self.has_selected = true;
        Ok(order_by.as_ref().and_then(|key| comments.get(key)).map_or(SortKey::Missing, SortKey::of))
    }

    /// Why every sentence is left out, if the format has no comments and a condition needs one.
    pub fn refusal_for_lack_of_comments(&self) -> Option<String> {
        let needy = self.selection.conditions.iter().find(|condition| condition.sign != "!=");
        needy.filter(|_| !self.has_comments).map(|condition| lacks(&condition.key))
    }

    /// What the selection has asked for in vain, and what there is instead.
    pub fn unmatched(&self) -> Vec<String> {
        let Selection { conditions, order_by } = &self.selection;
        let mut messages = Vec::new();
        let keys = conditions.iter().map(|condition| &condition.key).chain(order_by).unique();
        for key in keys.filter(|&key| !self.seen.contains_key(key)) {
            messages.push(if self.seen.is_empty() {
                format!("no sentence has a comment `# {key} = …`, or any other of that form; only CoNLL-U has them")
            } else {
                format!("no sentence has the key `{key}`; the keys are {}", listed(self.seen.keys()))
            });
        }
        for (condition, &has_held) in conditions.iter().zip(&self.has_held) {
            let Some(values) = self.seen.get(&condition.key) else { continue };
            let excludes_nothing = condition.sign == "!=" && !values.contains_key(&condition.value);
            if !has_held || excludes_nothing {
                let asked =
                    if has_held { format!("{}={}", condition.key, condition.value) } else { condition.to_string() };
                let commonest = values.iter().sorted_by_key(|&(_, count)| Reverse(count)).map(|(value, _)| value);
                messages.push(format!("no sentence has `{asked}`; the values are {}", listed(commonest)));
            }
        }
        if messages.is_empty() && !conditions.is_empty() && !self.has_selected {
            messages.push("each condition holds for some sentence, but none meets them all".into());
        }
        messages
    }
}

fn lacks(key: &str) -> String {
    format!("it has no `{key}`")
}

fn listed<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> String {
    let more = names.len().saturating_sub(MOST_LISTED);
    let list = names.take(MOST_LISTED).map(|name| format!("`{name}`")).join(", ");
    if more > 0 { format!("{list} and {more} more") } else { list }
}
