//! The edits that make the learner think again about who is left out.

use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;
use serde_json::Value;

use crate::Bench;
use crate::common::corpora::Family;
use crate::common::model::lines;
use crate::edits::assert_shows_what_check_prints;
use crate::server::Server;
use crate::table::{self, heading, percentile, row};
use crate::workload::{self, LARGE, draw};

const ROUNDS: usize = 12;
const CONFLICTS: usize = 100;
/// How many times a left-out sample is repeated, so that it may outweigh the lines that it cites.
const REPEATS: usize = 3;

pub fn run(bench: &Bench) {
    heading(
        "Edits that move the blame: median, p95 and worst",
        &["Corpus", "Delete a cited line", "Repeat a left-out sample", "Assign a word its type", "Assign a wrong type"],
    );
    for family in Family::ALL {
        let rng = &mut bench.rng(0);
        let (hidden, samples) = draw(rng, family, LARGE, 1);
        let text = workload::troubled(rng, &samples, CONFLICTS, 0);
        bench.file(&format!("blame-{family}.abg"), lines(&text));
        let mut server = Server::open(bench, &lines(&text));
        std::thread::sleep(server.startup / 2);
        let mut times: [Vec<Duration>; 4] = Default::default();
        for _ in 0..ROUNDS {
            let (left_out, cited) = pick_conflict(rng, &server.diagnostics);
            times[0].push(server.edit((cited, 0), (cited + 1, 0), ""));
            times[0].push(server.edit((cited, 0), (cited, 0), &lines([&text[cited]])));
            times[1].extend(insert_and_remove(&mut server, left_out, &vec![text[left_out].clone(); REPEATS]));

            let [word, other] = [(); 2].map(|()| samples[rng.usize(..samples.len())].words().swap_remove(0));
            for (times, like) in times[2..].iter_mut().zip([&word, &other]) {
                let assignment = format!("{word} : {}", hidden.lexicon.0[like].first().unwrap());
                times.extend(insert_and_remove(&mut server, rng.usize(..text.len()), &[assignment]));
            }
        }
        assert_shows_what_check_prints(bench, &server, &lines(&text));
        let cells = times.map(|times| [50, 95, 100].map(|share| table::time(percentile(&times, share))).join(", "));
        row([format!("{family}, {LARGE}, with {CONFLICTS} typos")].into_iter().chain(cells));
    }
}

/// The line of a left-out sample, and one that it cites.
fn pick_conflict(rng: &mut Rng, diagnostics: &[Value]) -> (usize, usize) {
    let line = |place: &Value| place["range"]["start"]["line"].as_u64().unwrap() as usize;
    let conflicts =
        diagnostics.iter().filter(|it| it["code"] == "not-learnable" && it["relatedInformation"].is_array());
    let conflict = rng.choice(conflicts.collect_vec()).expect("the typos conflict with other lines");
    let cited = rng.choice(conflict["relatedInformation"].as_array().unwrap()).unwrap();
    (line(conflict), line(&cited["location"]))
}

fn insert_and_remove(server: &mut Server, at: usize, new: &[String]) -> [Duration; 2] {
    [server.edit((at, 0), (at, 0), &lines(new)), server.edit((at, 0), (at + new.len(), 0), "")]
}
