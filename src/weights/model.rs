//! The questions that the weights answer.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::MOST_WORDS;
use super::entries::Entries;
use super::lattice::{Lattice, with_words};
use super::plain::Translation;
use super::samples::{Samples, Tree};
use super::score::{FEWEST_SAMPLES, Scorer, Thresholds};
use super::structure::{Parser, Ranking, Reading};
use super::tokens::{Token, Tokens};
use crate::budget::Monitor;
use crate::grammar::{Entry, Grammar, Node, Phrase, Slash, Types, Vocabulary, WordId};
use crate::parallel;
use crate::parse::{Best, Chart, Derivation, Forest, Readings, Rejection, Senses, Split};

/// If no more than this share of the samples needs an entry of its own, a new sentence will seldom need one either.
const MOST_UNFORESEEN: f64 = 0.02;
/// Such a grammar turns most nonsense away by itself, so what it generates is odd only this far below the threshold.
const LENIENCY: f64 = 1.0;
/// A derivation is given in place of the parser's own tree, unless it is expected to have this many fewer right phrases.
const TOLERANCE: f64 = 0.3;
/// A derivation with a span that is less likely than this is seldom within that.
const LEAST_SPAN: f64 = 0.01;
/// A written bracket or mark counts against a phrase as far as its chance is below the first, down to the second.
const DOUBTFUL_BRACKET: f64 = 0.02;
const HOPELESS_BRACKET: f64 = 0.0005;
const BRACKET_WEIGHT: f64 = 0.5;
/// Stands in for the count of an entry that no sample uses.
const UNUSED_ENTRY: f64 = 0.5;

/// A phrase, and the grammar that it is put to. That may be later than the one that the weights were learned from.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub grammar: &'a Grammar,
    pub phrase: &'a Phrase,
    /// Those of the phrase's words and annotations.
    pub vocabulary: &'a Vocabulary,
    pub written: &'a Types,
}

impl<'a> Query<'a> {
    fn chart(self) -> Chart<'a> {
        let mut chart = Chart::new(self.grammar, Senses::Any);
        chart.parse(self.phrase, self.written);
        chart
    }

    /// A search that was cut short is no evidence against a phrase.
    fn may_be_generated(self) -> bool {
        Chart::new(self.grammar, Senses::Any).decide(self.phrase, self.written, None) != Some(false)
    }

    /// Whether declared features alone stand in its way. Counts cannot overrule those.
    fn has_clash(self) -> bool {
        let chart = (!self.grammar.types().features().is_empty()).then(|| self.chart());
        let failed = chart.filter(|chart| chart.answers().is_empty());
        failed.is_some_and(|chart| matches!(chart.rejection(self.phrase, self.written), Rejection::Clashes(_)))
    }

    fn has_unknown_word(self) -> bool {
        self.phrase.words().any(|word| self.vocabulary.readings(word).all(|it| self.grammar.entries(it).is_empty()))
    }

    /// Whether it names a type or a sense, of which only the grammar can judge.
    fn is_specific(self) -> bool {
        let has_sense = |word| self.vocabulary.spelling(word).1.is_some();
        self.phrase.annotations().next().is_some() || self.phrase.words().any(has_sense)
    }
}

/// Its two slow parts are each learned when first needed, on all cores. So before questions are put to it from
/// several threads, call [`Model::prepare`].
pub struct Model {
    samples: Samples,
    tokens: Tokens,
    entries: Entries,
    /// How many samples use each entry of the grammar.
    counts: FxHashMap<Entry, usize>,
    /// Whether the grammar has the last word on what is a sentence.
    is_settled: bool,
    parser: OnceLock<Parser>,
    /// The thresholds are `None` if the samples are too few to say what is usual.
    scorer: OnceLock<(Scorer, Option<Thresholds>)>,
}

impl Model {
    pub fn new(samples: Samples) -> Self {
        let trees = samples.trees.iter().collect_vec();
        let tokens = Tokens::learn(&samples.vocabulary, &trees);
        let entries = Entries::learn(&tokens, &trees, &samples.assignments);
        let mut counts = FxHashMap::default();
        for entry in trees.iter().flat_map(|tree| tree.entries.iter().copied().sorted_unstable().dedup()) {
            *counts.entry(entry).or_default() += 1;
        }
        let is_unforeseen = |tree: &&&Tree| tree.leaves().any(|(word, ty)| entries.count(word, ty) == 1);
        let unforeseen = trees.iter().filter(is_unforeseen).count();
        let is_settled = trees.len() < FEWEST_SAMPLES || unforeseen as f64 <= MOST_UNFORESEEN * trees.len() as f64;
        Self { samples, tokens, entries, counts, is_settled, parser: OnceLock::new(), scorer: OnceLock::new() }
    }

    /// Learns all that any question needs, and says whether it has, as it gives up once the monitor is cancelled.
    pub fn prepare(&self, monitor: &Monitor) -> bool {
        let (has_parser, has_scorer) = parallel::join(
            || fill(&self.parser, || self.learn_parser(monitor)),
            || fill(&self.scorer, || self.learn_scorer(monitor)),
        );
        has_parser && has_scorer
    }

    /// Learns all that [`Model::score`] needs for a plain string.
    pub fn prepare_scores(&self) {
        self.scorer();
    }

    pub(super) fn tokens(&self) -> &Tokens {
        &self.tokens
    }

    pub fn samples(&self) -> &Samples {
        &self.samples
    }

    fn trees(&self) -> Vec<&Tree> {
        self.samples.trees.iter().collect()
    }

    fn parser(&self) -> &Parser {
        self.parser.get_or_init(|| self.learn_parser(&Monitor::default()).expect("nothing cancels it"))
    }

    fn scorer(&self) -> &(Scorer, Option<Thresholds>) {
        self.scorer.get_or_init(|| self.learn_scorer(&Monitor::default()).expect("nothing cancels it"))
    }

    fn learn_parser(&self, monitor: &Monitor) -> Option<Parser> {
        Parser::learn(&self.tokens, &self.trees(), monitor)
    }

    fn learn_scorer(&self, monitor: &Monitor) -> Option<(Scorer, Option<Thresholds>)> {
        let (scorer, thresholds) = parallel::join(
            || Scorer::learn(&self.samples, &self.tokens, &self.trees(), monitor),
            || Thresholds::learn(&self.samples, monitor),
        );
        Some((scorer?, thresholds)).filter(|_| !monitor.is_cancelled())
    }

    /// A function that says how many samples use an entry whose word and type are of these tables.
    pub fn counter<'a>(&'a self, vocabulary: &'a Vocabulary, types: &'a Types) -> impl Fn(Entry) -> usize + 'a {
        let translation = Translation::new(types, &self.samples.types);
        move |Entry { word, ty }| {
            let (text, sense) = vocabulary.spelling(word);
            let own = self.samples.vocabulary.get(text, sense).zip(translation.find(ty));
            own.and_then(|(word, ty)| self.counts.get(&Entry { word, ty })).copied().unwrap_or(0)
        }
    }

    /// A finite number that is higher for a likelier phrase, and below zero for an odd one.
    pub fn score(&self, query: Query) -> f64 {
        let (tokens, (scorer, thresholds)) = (self.tokens_of(query), self.scorer());
        let gain = scorer.gain(&self.samples.types, &self.entries, &tokens) + self.gain_of_brackets(query, &tokens);
        let score = Scorer::score(gain, &tokens);
        let is_generated = || query.may_be_generated();
        let is_usual = match thresholds {
            None => is_generated(),
            // The samples say what is usual for a sentence, and little of its parts.
            Some(_) if self.is_settled && !query.phrase.is_sentence() => is_generated(),
            Some(thresholds) => {
                let must_be_generated = (self.is_settled || query.is_specific()) && !query.has_unknown_word();
                let leniency = if self.is_settled && must_be_generated { LENIENCY } else { 0.0 };
                score + leniency >= thresholds.of(&tokens)
                    && if must_be_generated { is_generated() } else { !query.has_clash() }
            }
        };
        if is_usual { above_zero(score) } else { -above_zero(-score) }
    }

    /// What the phrase loses by the brackets and marks in it that the parser does not expect.
    fn gain_of_brackets(&self, Query { phrase, .. }: Query, tokens: &[Token]) -> f64 {
        let is_written = |(node, words): &(&Node, std::ops::Range<usize>)| match node {
            Node::Apply(_) => true,
            Node::Open(_) => words.len() < tokens.len(),
            Node::Word(_) | Node::Annotate(_) => false,
        };
        let written = phrase.nodes().iter().zip(phrase.word_ranges()).filter(is_written).collect_vec();
        if written.is_empty() || tokens.len() > MOST_WORDS {
            return 0.0;
        }
        let reading = self.read(tokens);
        let chances = written.iter().map(|(node, words)| match node {
            Node::Apply(slash) => reading.of_slash(words, *slash),
            _ => reading.of_span(words),
        });
        let loss = |chance: f64| libm::log(chance.clamp(HOPELESS_BRACKET, DOUBTFUL_BRACKET) / DOUBTFUL_BRACKET);
        BRACKET_WEIGHT * chances.map(loss).sum::<f64>()
    }

    /// The likeliest full structure that fits the phrase, without annotations. The grammar need not generate it.
    pub fn structure(&self, query: Query) -> Phrase {
        let tokens = self.tokens_of(query);
        let reading = self.read(&tokens);
        let chart = (self.is_settled || query.is_specific()).then(|| query.chart());
        let own = chart.as_ref().and_then(|chart| self.ranked(query, chart, &reading, |ranked| ranked.derivation()));
        let nodes = own.map_or_else(|| self.guess(query, chart.as_ref(), &tokens, &reading), |it| nodes_of(&it));
        with_words(&nodes, query.phrase.words())
    }

    /// The parser's tree or, if that is nearly as good, a derivation in which an unknown word has the types of its class.
    /// The grammar's chart is given if its types count for more than the parser.
    fn guess(&self, query: Query, chart: Option<&Chart>, tokens: &[Token], reading: &Reading) -> Vec<Node> {
        let derivation = (tokens.len() <= MOST_WORDS).then(|| {
            let lattice =
                Lattice::new(&self.samples.types, tokens.iter().map(|it| self.entries.attested(it)).collect());
            let least_span = if chart.is_some() { 0.0 } else { LEAST_SPAN };
            reading.best_in(&lattice, (query.phrase, query.written), &self.samples.goals, least_span)
        });
        match (derivation.flatten(), chart) {
            (Some(derivation), Some(_)) => nodes_of(&derivation),
            (None, Some(chart)) => reading.likeliest(chart.forest(), |split| applying(chart, split)).0,
            (derivation, None) => {
                let (free, most_expected) = reading.likeliest(&Forest::new(query.phrase), |_| None);
                let expected = |it: &Derivation| it.steps.iter().map(|step| reading.of_span(&step.words)).sum::<f64>();
                derivation.filter(|it| expected(it) + TOLERANCE >= most_expected).map_or(free, |it| nodes_of(&it))
            }
        }
    }

    /// The likeliest derivation in the grammar's chart of the phrase.
    pub fn likeliest(&self, query: Query, chart: &Chart) -> Option<Derivation> {
        self.ranked(query, chart, &self.read(&self.tokens_of(query)), |ranked| ranked.derivation())
    }

    /// The first readings in the grammar's chart of the phrase, the likeliest first.
    pub fn readings(&self, query: Query, chart: &Chart, most: usize) -> Readings {
        self.ranked(query, chart, &self.read(&self.tokens_of(query)), |ranked| ranked.readings(most))
    }

    /// Puts a question to the chart with its derivations ranked.
    fn ranked<T>(
        &self,
        query: Query,
        chart: &Chart,
        reading: &Reading,
        ask: impl FnOnce(Chart<Best<Ranking>>) -> T,
    ) -> T {
        let types = chart.table();
        let (counter, translation) =
            (self.counter(query.vocabulary, types), Translation::new(types, &self.samples.types));
        let count = |_, entry| (counter(entry) as f64).max(UNUSED_ENTRY);
        let ranking = Ranking { reading, count: &count, translate: &|ty| translation.find(ty), least_span: 0.0 };
        ask(chart.reweighed(Best(ranking)))
    }

    fn read(&self, tokens: &[Token]) -> Reading<'_> {
        self.parser().read(&self.tokens, tokens)
    }

    fn tokens_of(&self, query: Query) -> Vec<Token> {
        let token = |word: WordId| self.tokens.of_spelling(&self.samples.vocabulary, query.vocabulary.spelling(word).0);
        query.phrase.words().map(token).collect()
    }
}

/// Whether the cell has a value, or could be given one.
fn fill<T>(cell: &OnceLock<T>, learn: impl FnOnce() -> Option<T>) -> bool {
    if cell.get().is_none()
        && let Some(learned) = learn()
    {
        cell.get_or_init(|| learned);
    }
    cell.get().is_some()
}

fn nodes_of(derivation: &Derivation) -> Vec<Node> {
    derivation.steps.iter().map(|step| step.node()).collect()
}

/// The slash by which one part of a split can take the other, if any.
fn applying(chart: &Chart, split: Split) -> Option<Slash> {
    let applies = |&(slash, functor, argument): &(Slash, _, _)| {
        let mut wanted = chart.types(functor).iter().filter_map(|&ty| chart.table().parts(ty, slash));
        wanted.any(|(_, wanted)| chart.types(argument).contains(&wanted))
    };
    split.applications().find(applies).map(|(slash, ..)| slash)
}

/// Maps all numbers to positive ones, in the same order, and leaves large ones nearly as they are.
fn above_zero(number: f64) -> f64 {
    (number + (number * number + 1.0).sqrt()) / 2.0
}
