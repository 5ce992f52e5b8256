//! The lexicon as a part of a handout.

use super::{Declared, Listed, Listing};
use crate::formats::handout::{Block, Span};
use crate::grammar::print::Abbreviation;
use crate::grammar::{Grammar, Notation};

/// The goals and any rules, features and abbreviations, and then a line for each word.
pub fn lexicon(grammar: &Grammar, notation: Notation) -> [Block; 2] {
    let Listing { goal, other_goals, rules, features, abbreviations, lexicon, .. } =
        Listing::new(grammar, notation, &Default::default());
    let mut head = vec![(vec![Span::text("Goal:")], Span::types([goal].into_iter().chain(other_goals)))];
    if !rules.is_empty() {
        head.push((vec![Span::text("Rules:")], vec![Span::Text(format!("application, {}", rules.join(", ")))]));
    }
    for Declared { name, values } in features {
        head.push((vec![Span::text("Feature:")], vec![Span::Type(format!("{name} = {}", values.join(", ")))]));
    }
    for Abbreviation { name, definition } in abbreviations {
        head.push((vec![Span::Type(name), Span::text(" =")], vec![Span::Type(definition)]));
    }
    [Block::List(head), Block::List(lexicon.into_iter().map(line).collect())]
}

fn line(Listed { word, sense, types, meanings, .. }: Listed) -> (Vec<Span>, Vec<Span>) {
    let (mut spans, mut meanings) = (Vec::new(), meanings.into_iter());
    for span in Span::types(types) {
        let is_type = matches!(span, Span::Type(_));
        spans.push(span);
        if is_type && let Some(meaning) = meanings.next() {
            spans.extend([Span::text(" "), Span::Meaning(meaning)]);
        }
    }
    (vec![Span::word((word, sense))], spans)
}
