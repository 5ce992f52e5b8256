//! What the chart works out in each semiring, against listing every derivation.

use abgram::grammar::{Entry, Grammar, Slash, TypeId, WordId};
use abgram::ide;
use abgram::parse::{Best, Chart, Combination, Origin, Rule, Senses, Weights};
use itertools::iproduct;

use crate::common::corpora::random_type;
use crate::common::for_seeds;
use crate::common::model::Lexicon;

/// Weights that depend on all that a step shows.
#[derive(Clone, Copy)]
struct Scrambled;

fn scrambled(numbers: &[usize]) -> f32 {
    let seed = numbers.iter().fold(0, |seed, &number| seed * 97 + number as u64);
    -3.0 * fastrand::Rng::with_seed(seed).f32()
}

impl Weights for Scrambled {
    fn entry(&self, position: usize, entry: Entry) -> f32 {
        scrambled(&[position, entry.word.index(), entry.ty.index()])
    }

    fn combination(&self, &Combination { cuts: [start, cut, end], left, right, .. }: &Combination) -> f32 {
        scrambled(&[start, cut, end, left.index(), right.index()])
    }
}

/// The type and the weight of each derivation of the words from `start` to `end`.
fn derivations(grammar: &Grammar, words: &[WordId], start: usize, end: usize) -> Vec<(TypeId, f32)> {
    if end == start + 1 {
        let word = words[start];
        return grammar.entries(word).iter().map(|&ty| (ty, Scrambled.entry(start, Entry { word, ty }))).collect();
    }
    let mut found = Vec::new();
    for cut in start + 1..end {
        let (lefts, rights) = (derivations(grammar, words, start, cut), derivations(grammar, words, cut, end));
        for (&(left, first), &(right, second), slash) in iproduct!(&lefts, &rights, Slash::BOTH) {
            let (functor, argument) = slash.orient(left, right);
            if let Some((result, _)) = grammar.types().parts(functor, slash).filter(|parts| parts.1 == argument) {
                let step = Combination { rule: Rule::Application(slash), cuts: [start, cut, end], left, right, result };
                found.push((result, first + second + Scrambled.combination(&step)));
            }
        }
    }
    found
}

#[test]
fn count_and_best_are_those_of_all_derivations() {
    let mut ambiguous = 0;
    for_seeds(200, |rng| {
        let mut lexicon = Lexicon::default();
        for word in ["a", "b"].repeat(6) {
            lexicon.assign(word, random_type(rng, 2, &["t"]));
        }
        let project = ide::learn_text(&lexicon.to_string());
        let grammar = project.grammar();
        let words: Vec<WordId> = (0..rng.u8(2..7)).map(|_| WordId::from_index(usize::from(rng.bool()))).collect();
        let mut chart = Chart::new(grammar, Senses::Exact);
        chart.parse(&abgram::grammar::Phrase::string(words.iter().copied()), grammar.types());
        let all = derivations(grammar, &words, 0, words.len());
        let weights: Vec<f32> = all.iter().filter(|(ty, _)| *ty == grammar.goal()).map(|&(_, weight)| weight).collect();
        assert_eq!(chart.count(), weights.len() as u128);
        ambiguous += usize::from(weights.len() > 1);

        let best = chart.reweighed(Best(Scrambled));
        let Some(derivation) = best.derivation() else { return assert!(weights.is_empty()) };
        let greatest = weights.iter().copied().fold(f32::MIN, f32::max);
        assert!((best.total().unwrap() - greatest).abs() < 1e-3);

        let (mut weight, mut daughters) = (0.0, Vec::new());
        for step in &derivation.steps {
            weight += match step.origin {
                Origin::Entry(entry) => Scrambled.entry(step.words.start, entry),
                Origin::Rule(rule) => {
                    let ((right, cut), (left, _)) = (daughters.pop().unwrap(), daughters.pop().unwrap());
                    let cuts = [step.words.start, cut, step.words.end];
                    Scrambled.combination(&Combination { rule, cuts, left, right, result: step.ty })
                }
            };
            daughters.push((step.ty, step.words.start));
        }
        assert!((weight - greatest).abs() < 1e-3);
    });
    assert!(ambiguous > 40, "{ambiguous}");
}
