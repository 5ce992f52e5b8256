//! A trace as a plot.

use super::View;
use crate::formats::plot::{Panel, Plot, Series};
use crate::learn::{Candidates, Mind};

pub(super) fn plot(view: &View) -> Plot {
    let mut points: [Vec<(f64, f64)>; 3] = Default::default();
    let mut values = [f64::NAN; 3];
    for stage in &view.trace.stages {
        (values[0], values[1]) = match &stage.mind {
            Mind::Changed(change) => (change.degree as f64, change.size as f64),
            Mind::Kept => (values[0], values[1]),
            Mind::Undefined | Mind::Undecided => (f64::NAN, f64::NAN),
        };
        values[2] = if let Candidates::Exactly(count) = stage.candidates { count as f64 } else { f64::NAN };
        points.iter_mut().zip(values).for_each(|(points, value)| points.push((stage.sample as f64, value)));
    }
    let last = view.project.corpus().sample_count() as f64;
    let panels =
        ["degree", "size", "candidates"].into_iter().zip(points).zip(values).map(|((label, mut points), value)| {
            points.extend(points.last().is_some_and(|point| point.0 < last).then_some((last, value)));
            Panel {
                y_label: label.into(),
                y_reach: 0.0,
                series: vec![Series { name: String::new(), points, is_stepped: true }],
            }
        });
    let right_from = view.target.iter().filter_map(|target| target.right_from);
    Plot {
        title: view.title(),
        x_label: "samples".into(),
        panels: panels.collect(),
        marks: right_from.map(|sample| (sample as f64, format!("right from sample {sample}"))).collect(),
    }
}
