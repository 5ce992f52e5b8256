//! Meanings in messages.

use crate::ide::prose::{code, list};
use crate::ide::snapshot::Snapshot;
use crate::parse::Chart;

/// How many of a phrase's meanings a message names.
const LISTED: usize = 3;

/// "it means `walk(john)`", for a phrase that is generated.
pub fn describe_meanings(snapshot: &Snapshot, chart: &Chart) -> String {
    let readings = chart.readings(LISTED);
    let meanings = readings.listed.iter().filter_map(|reading| reading.meaning(snapshot.grammar().vocabulary()).ok());
    let mut shown: Vec<String> = meanings.map(code).collect();
    shown.dedup();
    if readings.count > readings.listed.len() as u128 {
        shown.push("something else".into());
    }
    format!("it means {}", list(shown.into_iter(), LISTED + 1, "or"))
}
