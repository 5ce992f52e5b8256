//! An evaluation's results as a table, as JSON and as a plot.

use std::fmt::Write;

use serde::Serialize;

use crate::formats::plot::{Panel, Plot, Series};
use crate::learn::Class;
use crate::learn::evaluation::{Score, Share};

pub fn table(score: &Score, class: Class) -> String {
    let share =
        |share: Share| share.percent().map(|percent| format!("{percent:5.1}%  {} of {}", share.count, share.of));
    let (words, entries) = (score.words / score.folds, score.entries / score.folds);
    let mean = if score.folds > 1 { format!(", the mean of {} folds", score.folds) } else { String::new() };
    let rows = [
        ("Class", Some(class.to_string())),
        ("Lexicon", Some(format!("{words} words, {entries} entries{mean}"))),
        ("Training samples covered", share(score.learned)),
        ("Held-out words that are unknown", share(score.unknown_words)),
        ("Held-out phrases of known words", share(score.judged).or_else(|| Some("none is held out".into()))),
        ("  also in the training samples", share(score.seen)),
        ("  accepted as structures", share(score.structures)),
        ("  accepted as strings", share(score.strings)),
        ("  accepted when shuffled", share(score.shuffled)),
        ("  margin", score.margin().map(|margin| format!("{margin:5.1}   points"))),
        ("Learned entries that are gold", share(score.gold_precision)),
        ("Gold entries that are learned", share(score.gold_recall)),
    ];
    let mut out = String::new();
    for (label, value) in rows {
        value.inspect(|value| _ = writeln!(out, "{label:<34}{value}"));
    }
    out
}

/// The last score of the curve is the result; the others are listed only if there are any.
pub fn json(curve: &[Score], class: Class) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Document<'a> {
        class: String,
        #[serde(flatten)]
        score: Option<&'a Score>,
        margin: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        curve: Option<&'a [Score]>,
    }
    let (score, curve) = (curve.last(), (curve.len() > 1).then_some(curve));
    let document = Document { class: class.to_string(), score, margin: score.and_then(Score::margin), curve };
    Ok(serde_json::to_string_pretty(&document)? + "\n")
}

pub fn plot(curve: &[Score]) -> Plot {
    let mean = |total: usize, score: &Score| total as f64 / score.folds as f64;
    let series = |name: &str, value: &dyn Fn(&Score) -> Option<f64>| Series {
        name: name.into(),
        points: curve.iter().map(|score| (mean(score.learned.of, score), value(score).unwrap_or(f64::NAN))).collect(),
        is_stepped: false,
    };
    let percentages = |y_label: &str, series| Panel { y_label: y_label.into(), y_reach: 100.0, series };
    let accepted = vec![
        series("strings", &|score| score.strings.percent()),
        series("shuffled strings", &|score| score.shuffled.percent()),
        series("structures", &|score| score.structures.percent()),
    ];
    let known = vec![
        series("phrases of known words", &|score| score.judged.percent()),
        series("unknown words", &|score| score.unknown_words.percent()),
    ];
    let sizes = vec![
        series("entries", &|score| Some(mean(score.entries, score))),
        series("words", &|score| Some(mean(score.words, score))),
    ];
    Plot {
        title: "Learning curve".into(),
        x_label: "training samples".into(),
        panels: vec![
            percentages("% accepted", accepted),
            percentages("% of held-out", known),
            Panel { y_label: "lexicon".into(), y_reach: 0.0, series: sizes },
        ],
        marks: Vec::new(),
    }
}
