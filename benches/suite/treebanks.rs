//! Treebanks: one that is generated, and those given by path.

use std::fmt::Write;

use crate::Bench;
use crate::common::corpora::Family;
use crate::common::model::Tree;
use crate::table::{self, heading, row};
use crate::workload::{MEDIUM, draw};

/// The structures as dependency trees, in which a functor heads its argument.
pub fn conllu(structures: &[Tree]) -> String {
    let mut out = String::new();
    for (number, structure) in structures.iter().enumerate() {
        let (words, mut heads) = (structure.words(), Vec::new());
        attach(structure, &mut heads);
        writeln!(out, "# sent_id = {number}\n# text = {}", words.join(" ")).unwrap();
        for (id, word, &head) in itertools::izip!(1.., &words, &heads) {
            let (tag, relation) = match head {
                0 => ("VERB", "root"),
                _ if head > id => ("NOUN", "nsubj"),
                _ => ("NOUN", "obj"),
            };
            writeln!(out, "{id}\t{word}\t{word}\t{tag}\t_\tNumber=Sing\t{head}\t{relation}\t{head}:{relation}\t_")
                .unwrap();
        }
        out.push('\n');
    }
    out
}

/// Adds the head of each word, and gives the number of the word that heads them all.
fn attach(structure: &Tree, heads: &mut Vec<usize>) -> usize {
    let Tree::Apply(side, left, right) = structure else {
        heads.push(0);
        return heads.len();
    };
    let (functor, argument) = side.order(attach(left, heads), attach(right, heads));
    heads[argument - 1] = functor;
    functor
}

pub fn run(bench: &Bench) {
    heading("Treebanks", &["File", "Size", "`abgram import`", "MB/s", "`abgram learn`", "Words"]);
    let generated = bench.file("generated.conllu", conllu(&draw(&mut bench.rng(0), Family::English, MEDIUM, 1).1));
    for path in [&generated.into()].into_iter().chain(&bench.options.treebanks) {
        let (name, bytes) = (path.file_name().unwrap().display().to_string(), path.metadata().unwrap().len());
        let import = bench.abgram(&["import", &path.display().to_string()]);
        assert!(matches!(import.status, Some(0 | 1)), "{}", import.err);
        let learn = bench.abgram(&["learn", &bench.file("imported.abg", &import.out)]).clean();
        let megabytes = bytes as f64 / 1e6;
        row([
            name,
            format!("{megabytes:.1} MB"),
            import.cost(),
            format!("{:.0}", megabytes / import.time.as_secs_f64()),
            learn.cost(),
            table::number(learn.out.lines().filter(|line| !line.starts_with(['%', '#'])).count()),
        ]);
    }
}
