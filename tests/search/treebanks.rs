//! Samples whose annotations give every word its type, held to a plain count of those types.

use abgram::budget::Monitor;
use abgram::ide::Host;
use fastrand::Rng;
use itertools::Itertools;

use crate::common::for_seeds;
use crate::common::model::{Lexicon, Tree, Ty, lines};
use crate::{brute, learn};

fn treebank(rng: &mut Rng, count: usize) -> Vec<Tree> {
    (0..count).map(|index| brute::typed(rng, Ty::atom("t"), 2 + index % 3, 26)).unique().collect()
}

/// The types that the samples give their words.
fn entries<'a>(samples: impl IntoIterator<Item = &'a Tree>) -> Lexicon {
    let mut pending = samples.into_iter().map(|sample| (sample, Ty::atom("t"))).collect_vec();
    let mut lexicon = Lexicon::default();
    while let Some((tree, ty)) = pending.pop() {
        match tree {
            Tree::Word(word) => lexicon.assign(word, ty),
            Tree::Apply(side, left, right) => {
                let (functor, argument) = side.order(&**left, &**right);
                let Tree::Annotated(argument, wanted) = argument else { unreachable!("the sample is typed") };
                pending.extend([(functor, Ty::functor(*side, ty, wanted.clone())), (argument, wanted.clone())]);
            }
            _ => unreachable!("the sample is typed"),
        }
    }
    lexicon
}

#[test]
fn a_sample_is_left_out_just_if_it_has_no_room_and_cites_no_spare_line() {
    for_seeds(10, |rng| {
        let (samples, k) = (treebank(rng, 200), rng.usize(2..=5));
        let learned = learn(&format!("{}%learn {k}-valued\n", lines(&samples)));
        let left_out = learned.faults.iter().filter(|fault| fault.line < samples.len()).collect_vec();
        let kept = (0..samples.len()).filter(|&line| left_out.iter().all(|fault| fault.line != line)).collect_vec();
        assert!(!left_out.is_empty() && !kept.is_empty() && learned.lexicon.k() <= k);
        assert_eq!(learned.lexicon, entries(kept.iter().map(|&line| &samples[line])));
        for fault in left_out {
            assert!(fault.code == "not-learnable" && fault.related.iter().all(|line| kept.contains(line)), "{fault:?}");
            let valence = |spare: Option<&usize>| {
                let cited = fault.related.iter().filter(|&line| Some(line) != spare).chain([&fault.line]);
                entries(cited.map(|&line| &samples[line])).k()
            };
            assert!(valence(None) > k && fault.related.iter().all(|line| valence(Some(line)) <= k), "{fault:?}");
        }
    });
}

#[test]
fn the_fewest_entries_are_proved_on_any_budget() {
    let samples = treebank(&mut Rng::with_seed(0), 300);
    for class in ["least-valued", "minimal", "minimal-lex", "100-valued"] {
        let learned = learn(&format!("{}%learn {class}\n%budget 1\n", lines(&samples)));
        assert_eq!((learned.codes(), &learned.lexicon), (Vec::new(), &entries(&samples)), "{class}");
    }
}

#[test]
fn a_search_that_is_abandoned_at_any_stage_takes_few_more_steps_and_claims_nothing_false() {
    let rng = &mut Rng::with_seed(0);
    let samples = [treebank(rng, 2_000), brute::random_sample(rng, 3_000, 26)].concat();
    for (class, last) in itertools::iproduct!(["3-valued", "least-valued", "minimal"], [0, 100_000, 300_000, 900_000]) {
        let mut host = Host::read_text(&format!("{}%learn {class}\n", lines(&samples)));
        let monitor = Monitor::polling(move |steps| steps >= last).discarding();
        let outcome = host.begin_learning().unwrap().run(&monitor);
        assert!(monitor.is_cancelled() && monitor.steps() < last + 250_000, "{class}: {monitor:?} after {last}");
        let (corpus, lexicon) = (host.snapshot().corpus(), crate::lexicon(&outcome.grammar));
        for ((line, _), sample) in corpus.samples().zip(&samples) {
            assert!(outcome.left_out_at(corpus, line).is_some() || lexicon.generates(sample));
        }
    }
}

#[test]
fn a_search_that_is_cancelled_keeps_what_it_has_found() {
    let rng = &mut Rng::with_seed(0);
    let strings = (0..120).map(|_| (0..8).map(|_| format!("w{}", rng.u8(..25))).join(" "));
    let text = format!("%learn 2-valued\nJohn < walks\n{}", lines(strings));
    let mut host = Host::read_text(&text);
    let outcome = host.begin_learning().unwrap().run(&Monitor::polling(|steps| steps > 1_000_000));
    let corpus = host.snapshot().corpus();
    let (first, _) = corpus.samples().next().unwrap();
    assert!(outcome.left_out_at(corpus, first).is_none() && outcome.left_out.len() < 120, "{}", outcome.left_out.len());
}
