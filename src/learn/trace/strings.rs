//! Kanazawa's ψ, one string at a time, and φ: χ's choice among its grammars.

use indexmap::IndexMap;
use itertools::Itertools;

use super::choice::Chooser;
use super::{Candidates, Mind, Stage, Trace};
use crate::budget::{Budget, Exhausted};
use crate::corpus::Corpus;
use crate::grammar::{Grammar, Notation, Phrase, print};
use crate::learn::class::Class;
use crate::learn::sets::{Analyses, Guess, Space, covers};
use crate::parse::{Chart, Senses};
use crate::theory::Fingerprint;

/// A member of ψ, with its ambiguation.
struct Member {
    guess: Guess,
    grammar: Grammar,
    /// χ's order: by size (§5.1), then by text. Members with one ambiguation have one fingerprint.
    rank: (u64, String, Fingerprint),
}

pub(super) fn run(corpus: &Corpus, class: Class, trace: &mut Trace, budget: &mut Budget) {
    let space = Space::new(corpus, class, true);
    let mut chooser = Chooser::new(&trace.latest);
    let (mut members, mut distinct) = (None, Vec::new());
    let mut last = None;
    for (index, (line, phrase)) in corpus.samples().enumerate() {
        let mut record = |candidates, mind| trace.stages.push(Stage { sample: index + 1, line, candidates, mind });
        let Ok((set, has_changed)) = feed(&space, members.take(), phrase, budget) else {
            return record(Candidates::AtLeast(0), Mind::Undecided);
        };
        if set.is_empty() {
            return record(Candidates::Exactly(0), Mind::Undefined);
        }
        let set = members.insert(set);
        if has_changed {
            let ranked = (0..set.len()).sorted_by_key(|&member| &set[member].rank);
            distinct = ranked.unique_by(|&member| set[member].rank.2).collect();
        }
        let grammars = distinct.iter().map(|&member| (set[member].rank.2, &set[member].grammar)).collect_vec();
        let choice = match last {
            // Longer strings only make it harder.
            Some((_, Err(Exhausted))) if !has_changed => Err(Exhausted),
            _ => budget.within(budget.left() / 4, |budget| chooser.choose(&grammars, index + 1, budget)),
        };
        let now = (grammars.len(), choice.map(|least| least.map(|least| grammars[least].0)));
        let mind = match (last.replace(now), choice) {
            (Some(before), _) if before == now => continue,
            (Some(before), Ok(Some(_))) if before.1 == now.1 => Mind::Kept,
            (_, Ok(Some(least))) => trace.adopt(grammars[least].1, space.words.len(), true),
            (_, Ok(None)) => Mind::Undefined,
            (_, Err(Exhausted)) => Mind::Undecided,
        };
        trace.stages.push(Stage { sample: index + 1, line, candidates: Candidates::Exactly(grammars.len()), mind });
    }
}

type Members = IndexMap<Fingerprint, Member, rustc_hash::FxBuildHasher>;

/// ψ after one more string, and whether that differs. `None` is ψ before any.
fn feed(
    space: &Space,
    members: Option<Members>,
    phrase: &Phrase,
    budget: &mut Budget,
) -> Result<(Members, bool), Exhausted> {
    let (mut has_changed, mut next) = (members.is_none(), Members::default());
    let members = match members {
        Some(members) => members,
        None => {
            let mut first = Members::default();
            admit(space, &mut Guess::new(space), &mut first, budget).map(|()| first)?
        }
    };
    for (key, mut member) in members {
        if covers(&mut Chart::new(&member.grammar, Senses::Exact), space, phrase, budget)? {
            next.entry(key).or_insert(member);
            continue;
        }
        has_changed = true;
        let mut analyses = Analyses::new(space, &mut member.guess, phrase, budget)?;
        while analyses.advance(space, &mut member.guess, budget)? {
            admit(space, &mut member.guess, &mut next, budget)?;
        }
    }
    Ok((next, has_changed))
}

fn admit(space: &Space, guess: &mut Guess, members: &mut Members, budget: &mut Budget) -> Result<(), Exhausted> {
    if let indexmap::map::Entry::Vacant(place) = members.entry(guess.fingerprint(space, budget)?) {
        // Keeping a member costs more in memory than in time.
        budget.spend(2 * guess.weight())?;
        let grammar = guess.grammar(space, budget)?;
        let rank = (grammar.size(), print::grammar(&grammar, Notation::Lambek), grammar.fingerprint(budget)?);
        place.insert(Member { guess: guess.clone(), grammar, rank });
    }
    Ok(())
}
