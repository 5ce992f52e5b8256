//! How a treebank's grammar reads a sample that leaves a choice, such as a plain sentence that is typed into it.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::typed::Typed;
use crate::corpus::Corpus;
use crate::grammar::{Entry, Grammar, Phrase, TypeId, WordId};
use crate::learn::tuning::{NEW_ENTRY_COST, OFFERED_TYPES};
use crate::parse::{Best, Chart, Combination, Senses, Weights};
use crate::unify::{Equations, OneType};

/// The words of some phrases, each with its types so far and, at a cost, those that the most words have.
pub struct Reader {
    grammar: Grammar,
    /// For each entry of the grammar whose word has no assignments.
    offers: FxHashMap<Entry, Offer>,
}

#[derive(Clone, Copy)]
struct Offer {
    /// Its type in the table of [`Typed`].
    ty: TypeId,
    /// The logarithm of its weight.
    weight: f32,
}

impl Reader {
    pub fn new(corpus: &Corpus, typed: &Typed, phrases: &[&Phrase]) -> Self {
        let words = phrases.iter().flat_map(|phrase| phrase.words()).unique().collect_vec();
        let widest = typed.widest_types(corpus, OFFERED_TYPES);
        let learned = words.iter().filter(|&&word| corpus.assigned(word).is_empty());
        let offered: FxHashMap<WordId, Vec<Offer>> =
            learned.map(|&word| (word, offers(typed, &widest, word))).collect();

        let mut equations = Equations::new(OneType::IfAssigned);
        let terms = typed.terms(corpus, &mut equations.unifier);
        let grammar = equations.grammar(corpus, &words, |_, word, entries| {
            entries.extend(offered.get(&word).into_iter().flatten().map(|offer| terms[offer.ty.index()]));
        });
        let mut offers = FxHashMap::default();
        for (word, offered) in offered {
            offers.extend(grammar.entries(word).iter().map(|&ty| Entry { word, ty }).zip(offered));
        }
        Self { grammar, offers }
    }

    /// The entries of the phrase's likeliest derivation, in the table of [`Typed`], if it has one.
    pub fn read(&self, corpus: &Corpus, phrase: &Phrase) -> Option<Vec<Entry>> {
        let mut chart = Chart::over(Best(self), &self.grammar, Senses::Exact);
        chart.parse(phrase, corpus.types());
        let learned = |entry: Entry| Some(Entry { ty: self.offers.get(&entry)?.ty, ..entry });
        Some(chart.derivation()?.entries().filter_map(learned).collect())
    }
}

/// A word's own types by their share of its uses, and then the others by their share of the lexicon.
fn offers(typed: &Typed, widest: &[(TypeId, u32)], word: WordId) -> Vec<Offer> {
    let own = typed.types_of(word);
    let uses = |ty| typed.uses(Entry { word, ty });
    let share = |part: u32, whole: u32| libm::logf(part as f32 / whole as f32);
    let (all_uses, all_words) = (own.iter().map(|&ty| uses(ty)).sum(), widest.iter().map(|&(_, words)| words).sum());
    let known = own.iter().map(|&ty| Offer { ty, weight: share(uses(ty), all_uses) });
    // The more often a word has been seen, the less likely it is to have yet another type.
    let cost = NEW_ENTRY_COST + libm::logf(1.0 + all_uses as f32);
    let new = widest.iter().filter(|(ty, _)| !own.contains(ty));
    known.chain(new.map(|&(ty, words)| Offer { ty, weight: share(words, all_words) - cost })).collect()
}

impl Weights for &Reader {
    /// Of assigned types the earlier are preferred, as an import writes the commonest first.
    fn entry(&self, _: usize, entry: Entry) -> f32 {
        let rank = || self.grammar.entries(entry.word).iter().take_while(|&&ty| ty != entry.ty).count();
        self.offers.get(&entry).map_or_else(|| -(rank() as f32), |offer| offer.weight)
    }

    fn combination(&self, _: &Combination) -> f32 {
        0.0
    }
}
