//! Learning from cold, beside SWI-Prolog.

use crate::Bench;
use crate::common::corpora::Family;
use crate::common::model::{Lexicon, Tree, lines};
use crate::process::Run;
use crate::table::{self, blank, heading, row};
use crate::workload::{Size, draw};

/// Abgram's cost, the peer's, and how many times as fast abgram is.
pub fn beside(own: &Run, peer: Option<&Run>) -> [String; 3] {
    [
        own.cost(),
        peer.map_or_else(blank, Run::cost),
        peer.map_or_else(blank, |peer| table::speedup(peer.time, own.time)),
    ]
}

pub fn cold(bench: &Bench, sizes: &[Size]) {
    cold_heading();
    for (family, &size) in itertools::iproduct!(Family::ALL, sizes) {
        cold_row(bench, family, size, &draw(&mut bench.rng(0), family, size, 1).1);
    }
}

pub fn cold_heading() {
    heading("Rigid learning from cold", &["Grammar", "Samples/words", "`abgram learn`", "SWI-Prolog", "Times as fast"]);
}

pub fn cold_row(bench: &Bench, family: Family, size: Size, samples: &[Tree]) {
    let own = bench.abgram(&["learn", &bench.file("rigid.abg", lines(samples))]).clean();
    let grammar = Lexicon::read(&own.out);
    assert!(grammar.k() == 1 && samples.iter().take(10_000).all(|sample| grammar.generates(sample)));
    let peer = bench.prolog(samples);
    assert!(peer.iter().all(|peer| peer.out.lines().count() == grammar.0.len()));
    row([family.to_string(), size.to_string()].into_iter().chain(beside(&own, peer.as_ref())));
}
