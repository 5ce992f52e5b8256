//! A trace as a plot.

use super::{Hypothesis, Trace};
use crate::formats::plot::{Panel, Plot, Series};

impl Trace {
    /// A plot of degree, size and number of candidates against samples.
    pub fn svg(&self) -> String {
        let mut rows = Vec::new();
        let (mut degree, mut size) = (f64::NAN, f64::NAN);
        for stage in &self.stages {
            if stage.hypothesis != Hypothesis::Kept {
                degree = stage.degree.map_or(f64::NAN, |degree| degree as f64);
                size = stage.size.map_or(f64::NAN, |size| size as f64);
            }
            let candidates = if stage.all_counted { stage.candidates as f64 } else { f64::NAN };
            rows.push((stage.sample, [degree, size, candidates]));
        }
        if let Some(&(_, last)) = rows.last().filter(|&&(sample, _)| sample < self.samples) {
            rows.push((self.samples, last));
        }
        let panels = ["degree", "size", "candidates"].into_iter().enumerate().map(|(column, label)| {
            let points = rows.iter().map(|(sample, values)| (*sample as f64, values[column])).collect();
            let series = vec![Series { name: String::new(), points, is_stepped: true }];
            Panel { y_label: label.into(), y_reach: 0.0, series }
        });
        let right_from = self.target.iter().filter_map(|target| target.right_from);
        let marks = right_from.map(|sample| (sample as f64, format!("right from sample {sample}"))).collect();
        Plot { title: self.function.clone(), x_label: "samples".into(), panels: panels.collect(), marks }.svg()
    }
}
