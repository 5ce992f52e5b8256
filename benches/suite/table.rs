//! Markdown tables, printed a row at a time, and the figures in them.

use std::time::Duration;

use itertools::Itertools;

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(cells: impl IntoIterator<Item = String>) {
    println!("| {} |", cells.into_iter().join(" | "));
}

/// The cell of what was not measured.
pub fn blank() -> String {
    "–".into()
}

pub fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..0.001 => format!("{:.2} ms", seconds * 1e3),
        seconds @ ..0.1 => format!("{:.1} ms", seconds * 1e3),
        seconds @ ..1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

pub fn megabytes(bytes: u64) -> String {
    format!("{} MB", number((bytes as f64 / 1e6).round() as usize))
}

pub fn number(number: usize) -> String {
    number.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

pub fn ratio(larger: f64, smaller: f64) -> String {
    match larger / smaller {
        ratio if !ratio.is_finite() => blank(),
        ratio @ ..100.0 => format!("{ratio:.1}×"),
        ratio => format!("{}×", number(ratio as usize)),
    }
}

pub fn speedup(peer: Duration, own: Duration) -> String {
    ratio(peer.as_secs_f64(), own.as_secs_f64())
}

/// The least value that this many hundredths of the values do not pass.
pub fn percentile<T: Copy + Ord>(values: &[T], hundredths: usize) -> T {
    *values.iter().sorted().nth((values.len() * hundredths).div_ceil(100) - 1).expect("there is a value")
}
