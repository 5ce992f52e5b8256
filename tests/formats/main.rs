//! Import, export, evaluation and advice, run as a user runs them.

#[path = "../common/mod.rs"]
mod common;

mod advice;
mod as_corpus;
mod auto;
mod conllu;
mod dialects;
mod eval;
mod export;
mod files;
mod lexicon;
mod lines;
mod nltk;
mod ptb;
mod safety;
mod schemes;
mod selection;
mod words;

use abgram::formats::import::{Format, Importer, Options};
use abgram::ide::{self, Host};
use common::command::{Ran, abgram};

fn import(format: &str, options: &[&str], text: &str) -> Ran {
    abgram(&[&["import", "--from", format, "-"], options].concat(), text)
}

/// The lines that are neither comments nor directives.
fn statements(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with(['#', '%'])).collect()
}

/// The output of a command that must be clean.
#[track_caller]
fn clean(ran: Ran) -> String {
    assert_eq!((ran.status, &*ran.err), (0, ""), "{}", ran.out);
    ran.out
}

fn learned(corpus: &str) -> String {
    clean(abgram(&["learn", "-"], corpus))
}

fn generates(grammar: &str, phrase: &str) -> bool {
    abgram(&["parse", "-", "--", phrase], grammar).status == 0
}

/// A sentence of CoNLL-U from `form tag head relation` items with commas between them.
fn conllu(items: &str) -> String {
    let row = |(index, item): (usize, &str)| {
        let [form, tag, head, relation] = item.split(' ').collect::<Vec<_>>()[..] else { panic!("{item}") };
        format!("{}\t{form}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n", index + 1)
    };
    items.split(", ").enumerate().map(row).collect::<String>() + "\n"
}

/// A sound file of each format.
fn sound_files() -> [(Format, String); 6] {
    [
        (Format::Conllu, conllu("Ada PROPN 2 nsubj, hums VERB 0 root, é PUNCT 2 punct").repeat(2)),
        (Format::Auto, auto::THREE.into()),
        (Format::Ptb, ptb::TREES.into()),
        (Format::Nltk, nltk::LEXICON.into()),
        (Format::Text, "a \"b\" (c)\n# d\n".into()),
        (Format::Terms, "FA(a, (b, \"c\")_2)\nf_R(é, b).\n".into()),
    ]
}

#[test]
fn a_file_as_people_save_it_gives_the_same_as_a_clean_one() {
    for (format, text) in sound_files() {
        let imported = |text: &str| {
            let mut importer = Importer::new(Options::default());
            let notes = importer.add(format, text).notes.len();
            (statements(&importer.finish()).join("\n"), notes)
        };
        let variants = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{text}"),
            text.replace(' ', "\t"),
            text.replace(' ', "\u{a0}"),
            text.replace(' ', "\u{a0} "),
            text.replace('\t', "\u{a0}\t").replace('\n', "\u{a0}\n"),
            format!("\n \n{text}\n\t\n"),
            text.replace('é', "e\u{301}"),
            text.trim_end().into(),
        ];
        variants.iter().for_each(|variant| assert_eq!(imported(variant), imported(&text), "{variant:?}"));
    }
}

#[test]
fn whatever_is_done_to_a_file_its_import_is_read_without_an_error() {
    let samples = sound_files();
    let noise: Vec<char> = "()<>[]\\/\t\n\r \"#%*?:,.-=_{é\u{a0}\u{feff}\u{2028}\u{7}012".chars().collect();
    common::for_seeds(3_000, |rng| {
        let (format, text) = &samples[rng.usize(..samples.len())];
        let mut chars: Vec<char> = text.chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..chars.len());
            chars.splice(at..at + rng.usize(..2), (0..rng.usize(..2)).map(|_| noise[rng.usize(..noise.len())]));
        }
        let lexicon = *format == Format::Auto && rng.bool();
        let mut importer = Importer::new(Options { lexicon, no_punctuation: rng.bool(), ..Options::default() });
        let report = importer.add(*format, &String::from_iter(&chars));
        let imported = importer.finish();
        let mut project = Host::read_text(&imported);
        if lexicon {
            project.relearn();
        } else if *format != Format::Nltk {
            assert_eq!(project.snapshot().corpus().sample_count(), report.count, "{imported}");
        }
        let faults =
            ide::diagnostics(project.snapshot()).into_iter().filter(|diagnostic| diagnostic.code.severity().is_fault());
        assert_eq!(faults.collect::<Vec<_>>(), [], "{imported}");
    });
}
