//! An evaluation as a table and as a plot.

use std::{fmt, slice};

use super::Evaluation;
use crate::evaluate::{Score, Share};
use crate::formats::plot::{Panel, Plot, Series};

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let score = &self.score;
        let share =
            |share: Share| share.percent().map(|percent| format!("{percent:5.1}%  {} of {}", share.count, share.of));
        let points = |margin: Option<f64>| margin.map(|margin| format!("{margin:5.1}   points"));
        let (words, entries) = (score.words / score.folds, score.entries / score.folds);
        let mean = if score.folds > 1 { format!(", the mean of {} folds", score.folds) } else { String::new() };
        let rows = [
            ("Class", Some(self.class.clone())),
            ("Lexicon", Some(format!("{words} words, {entries} entries{mean}"))),
            ("Training samples covered", share(score.learned)),
            ("Held-out words that are unknown", share(score.unknown_words)),
            ("Held-out phrases of known words", share(score.judged).or_else(|| Some("none is held out".into()))),
            ("  also in the training samples", share(score.seen)),
            ("  accepted as structures", share(score.structures)),
            ("  accepted as strings", share(score.strings)),
            ("  accepted when shuffled", share(score.shuffled)),
            ("  margin", points(self.margin)),
            ("  usual by their score", share(score.weighted.usual)),
            ("  usual when shuffled", share(score.weighted.shuffles_usual)),
            ("  margin by score", points(self.usual_margin)),
            ("  no likelier than with a swap", share(score.weighted.swaps_preferred)),
            ("Held-out brackets that are found", share(score.weighted.phrases_found)),
            ("Learned entries that are gold", share(score.gold_precision)),
            ("Gold entries that are learned", share(score.gold_recall)),
        ];
        for (label, value) in rows {
            if let Some(value) = value {
                writeln!(f, "{label:<34}{value}")?;
            }
        }
        if !self.curve.is_empty() {
            writeln!(f, "\nSamples  Margin  Margin by score")?;
        }
        let cell = |margin: Option<f64>| margin.map_or("-".into(), |margin| format!("{margin:.1}"));
        for point in &self.curve {
            let samples = point.learned.of / point.folds;
            writeln!(f, "{samples:7}  {:>6}  {:>15}", cell(point.margin()), cell(point.weighted.margin()))?;
        }
        Ok(())
    }
}

impl Evaluation {
    /// The learning curve.
    pub fn svg(&self) -> String {
        let curve = if self.curve.is_empty() { slice::from_ref(&self.score) } else { &self.curve };
        let mean = |total: usize, score: &Score| total as f64 / score.folds as f64;
        let series = |name: &str, value: &dyn Fn(&Score) -> Option<f64>| Series {
            name: name.into(),
            points: curve
                .iter()
                .map(|score| (mean(score.learned.of, score), value(score).unwrap_or(f64::NAN)))
                .collect(),
            is_stepped: false,
        };
        let percentages = |y_label: &str, series| Panel { y_label: y_label.into(), y_reach: 100.0, series };
        let accepted = vec![
            series("strings", &|score| score.strings.percent()),
            series("shuffled strings", &|score| score.shuffled.percent()),
            series("structures", &|score| score.structures.percent()),
        ];
        let margins =
            vec![series("by score", &|score| score.weighted.margin()), series("by the grammar", &Score::margin)];
        let known = vec![
            series("phrases of known words", &|score| score.judged.percent()),
            series("unknown words", &|score| score.unknown_words.percent()),
        ];
        let sizes = vec![
            series("entries", &|score| Some(mean(score.entries, score))),
            series("words", &|score| Some(mean(score.words, score))),
        ];
        let plot = Plot {
            title: "Learning curve".into(),
            x_label: "training samples".into(),
            panels: vec![
                percentages("% accepted", accepted),
                percentages("margin", margins),
                percentages("% of held-out", known),
                Panel { y_label: "lexicon".into(), y_reach: 0.0, series: sizes },
            ],
            marks: Vec::new(),
        };
        plot.svg()
    }
}
