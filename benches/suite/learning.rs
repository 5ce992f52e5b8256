//! Learning from cold and parsing, each beside its peer.

use itertools::Itertools;

use crate::Bench;
use crate::common::corpora::{Family, Hidden};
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

pub fn parse(bench: &Bench) {
    let columns = ["Grammar", "Generated", "`abgram parse FILE -`", "NLTK", "Times as fast"];
    heading("Parsing 3,000 strings of up to 14 words", &columns);
    for (name, k) in [("Rigid", 1), ("3-valued", 3)] {
        let rng = &mut bench.rng(0);
        let hidden = Hidden::new(rng, Family::English, 2_000, k);
        let strings = hidden.strings(rng, 3_000, 14).into_iter().enumerate().map(|(index, string)| {
            let mut words = string.words();
            if index % 2 == 1 {
                rng.shuffle(&mut words);
            }
            words.join(" ")
        });
        let (strings, grammar) =
            (bench.file("strings", lines(strings)), bench.file("grammar.abg", hidden.lexicon.to_string()));
        let own = bench.median(&bench.options.binary, &["parse", &grammar, "-"], Some(&strings));
        let peer = bench.nltk(&hidden.lexicon, &strings);
        let answers = |run: &Run| run.out.lines().map(|line| line.starts_with("yes")).collect_vec();
        assert!(answers(&own).len() == 3_000 && peer.iter().all(|peer| answers(peer) == answers(&own)));
        let generated = table::number(answers(&own).into_iter().filter(|&yes| yes).count());
        row([format!("{name}, 2,000 words"), generated].into_iter().chain(beside(&own, peer.as_ref())));
    }
}
