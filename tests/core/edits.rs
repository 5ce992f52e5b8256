//! After any edits, a project has exactly the grammar and the diagnostics of a fresh one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use abgram::budget::Monitor;
use abgram::grammar::print;
use abgram::ide::{self, Host, LoadError, Loader, Snapshot, Source};
use fastrand::Rng;
use itertools::Itertools;
use ropey::Rope;

use crate::common::corpora::{Family, Hidden, typo};
use crate::common::for_seeds;
use crate::common::model::{Tree, lines};
use crate::conflicts::distant_conflicts;
use crate::printed;

const MAIN: &str = "main.abg";
const USED: &str = "used.abg";

/// The open buffers of an editor.
#[derive(Clone)]
struct Buffers(BTreeMap<PathBuf, Rope>);

impl Loader for Buffers {
    fn load(&self, path: &Path) -> Result<Source, LoadError> {
        let text = self.0.get(path).ok_or(LoadError::new("there is no such buffer"))?.clone();
        Ok(Source { path: path.into(), identity: path.into(), text, import: None })
    }
}

impl Buffers {
    fn project(&self) -> Host {
        let mut project = Host::read(&[self.load(Path::new(MAIN)).unwrap()], self, Default::default());
        project.relearn();
        project
    }
}

/// What a user writes and how they change it.
struct Author {
    hidden: Hidden,
    samples: Vec<Tree>,
    /// Whether they also slip by single characters, and write directives, strings and words of several types.
    is_wild: bool,
}

impl Author {
    fn new(rng: &mut Rng, samples: usize, k: usize, is_wild: bool) -> Self {
        let (family, vocabulary) = (Family::ALL[rng.usize(..3)], samples / rng.usize(2..20));
        let hidden = Hidden::new(rng, family, vocabulary, k);
        Self { samples: hidden.structures(rng, samples, 10), hidden, is_wild }
    }

    fn statement(&self, rng: &mut Rng) -> String {
        let sample = self.hidden.structure(rng, 10);
        let word = sample.words().swap_remove(0);
        let ty = self.hidden.lexicon.0[&word].first().unwrap();
        let variable = format!("x{}", rng.u8(1..4));
        match rng.u8(..if self.is_wild { 21 } else { 16 }) {
            0..=1 => sample.to_string(),
            2..=5 => typo(rng, &sample, &self.samples).to_string(),
            6 => sample.to_string().replace('(', "( # more\n  "),
            7 => format!("{word} : {ty}"),
            8 => format!("new{} : {variable}/_", rng.u32(..)),
            9 => format!("({word}) : {}", [&variable, "np", "_/_"][rng.usize(..3)]),
            10 => format!("? {}", sample.string()),
            11 => format!("? {}", typo(rng, &sample, &self.samples)),
            12 => format!("? {word} : {variable}"),
            13 => format!("* {}", if rng.bool() { sample.string() } else { typo(rng, &sample, &self.samples) }),
            14 => sample.to_string().replacen('w', ["new", "w1@s"][rng.usize(..2)], 1),
            15 => ["", "# a comment", "a > b > c", "a < (b", "  c > d)"][rng.usize(..5)].into(),
            16 => sample.string().to_string(),
            17 => format!("{word} : {ty}, {}", [&variable, "_"][rng.usize(..2)]),
            18 => format!("{word} : {variable}"),
            _ => {
                let directives = "%goal s|%goal t|%learn rigid|%learn optimal|%notation ccg|%type n = x1/x2|%type n = n|%use \"used.abg\"|%use \"gone.abg\"";
                rng.choice(directives.split('|').collect_vec()).unwrap().into()
            }
        }
    }

    fn text(&self, rng: &mut Rng) -> String {
        let mut statements = self.samples.iter().map(Tree::to_string).collect_vec();
        for _ in 0..rng.usize(..=statements.len() / 30 + 4) {
            statements.insert(rng.usize(..=statements.len()), self.statement(rng));
        }
        lines(statements)
    }

    fn edit(&self, rng: &mut Rng, text: &mut Rope) {
        // The first samples teach the most.
        let among = if rng.bool() { text.len_lines().min(12) } else { text.len_lines() };
        let line = rng.usize(..among);
        let span = |count: usize| text.line_to_char(line)..text.line_to_char((line + count).min(text.len_lines()));
        let elsewhere = text.line_to_char(rng.usize(..text.len_lines()));
        let (range, new) = match rng.u8(..if self.is_wild { 12 } else { 8 }) {
            0..=1 => (span(0), self.statement(rng) + "\n"),
            2 => (span(1), self.statement(rng) + "\n"),
            3..=4 => (span(1), String::new()),
            5 => (span(rng.usize(2..12)), String::new()),
            6 => (elsewhere..elsewhere, text.slice(span(rng.usize(1..4))).to_string()),
            7 => (span(1), text.slice(span(1)).to_string().replacen('>', "<", 1)),
            _ => {
                let at = rng.usize(span(1).start..=span(1).end);
                let typed = ["", " ", "(", ")", "\n", "\r", "\r\n", "\n  ", "#", "\"", "é", "\u{feff}"];
                (at..(at + rng.usize(..3)).min(text.len_chars()), typed[rng.usize(..typed.len())].into())
            }
        };
        text.remove(range.clone());
        text.insert(range.start, &new);
    }
}

/// Edits the main file, and at times another that it may use, and compares after each burst.
fn assert_edits_match_fresh_runs(rng: &mut Rng, author: &Author, directives: &str, bursts: usize) {
    let used = lines((0..5).map(|_| author.statement(rng)));
    let main = author.text(rng) + directives;
    let mut buffers = Buffers([(MAIN.into(), main.into()), (USED.into(), used.into())].into());
    let (mut project, mut history) = (buffers.project(), vec![buffers.clone()]);
    for _ in 0..bursts {
        for _ in 0..[1, 1, 1, 3][rng.usize(..4)] {
            if rng.u8(..5) == 0 {
                buffers = history[history.len().saturating_sub(rng.usize(1..4))].clone();
            } else {
                history.push(buffers.clone());
                let file = Path::new(if rng.u8(..8) == 0 { USED } else { MAIN });
                author.edit(rng, buffers.0.get_mut(file).unwrap());
            }
            project.set_text(project.snapshot().main_file(), buffers.0[Path::new(MAIN)].clone(), &buffers);
            project.refresh(&buffers);
        }
        assert_is_as_fresh(&mut project, &buffers);
    }
}

fn assert_is_as_fresh(project: &mut Host, buffers: &Buffers) {
    project.relearn();
    let (project, fresh) = (project.snapshot(), buffers.project().into_snapshot());
    let (found, expected) = (ide::diagnostics(project), ide::diagnostics(&fresh));
    let difference = found.iter().zip_longest(&expected).find(|pair| pair.both().is_none_or(|(a, b)| a != b));
    assert!(difference.is_none(), "{difference:#?}");
    assert!(printed(project) == printed(&fresh), "the grammars differ");
    assert!(counted(project) == counted(&fresh), "the counts differ");
}

/// The lexicon view's entries, whose counts are mended from one edit to the next.
pub fn counted(snapshot: &Snapshot) -> Vec<(String, String, usize)> {
    let entries = ide::counted_entries(snapshot, snapshot.main_file()).into_iter();
    let spelled = |word| print::word(snapshot.grammar().vocabulary(), word).into_owned();
    entries.map(|(word, ty, count)| (spelled(word), ty, count)).collect()
}

#[test]
fn a_large_rigid_corpus() {
    for_seeds(12, |rng| {
        let samples = [400, 800, 2_500][rng.usize(..3)];
        let author = Author::new(rng, samples, 1, false);
        assert_edits_match_fresh_runs(rng, &author, "%budget 2000\n%use \"used.abg\"\n", 40);
    });
}

#[test]
fn conflicts_that_rest_on_distant_lines() {
    for_seeds(6, |rng| {
        let (mut statements, mut bridges) = distant_conflicts(rng);
        let text = |statements: &[Tree]| Buffers([(MAIN.into(), lines(statements).into())].into());
        let mut project = text(&statements).project();
        for _ in 0..30 {
            let bridge = bridges.swap_remove(rng.usize(..bridges.len()));
            match statements.iter().position(|statement| *statement == bridge) {
                Some(at) if rng.bool() => _ = statements.remove(at),
                _ => statements.insert(rng.usize(..statements.len()), bridge.clone()),
            }
            bridges.push(bridge);
            let buffers = text(&statements);
            project.set_text(project.snapshot().main_file(), buffers.0[Path::new(MAIN)].clone(), &buffers);
            assert_is_as_fresh(&mut project, &buffers);
        }
    });
}

#[test]
fn a_large_corpus_with_many_typos() {
    assert_edits_among_typos_match_fresh_runs(3, 5_000, 25);
}

#[test]
fn more_than_20_000_samples_with_many_typos() {
    assert_edits_among_typos_match_fresh_runs(1, 24_000, 12);
}

/// Some of the typos are kept, which makes sound samples conflict and blame think again.
fn assert_edits_among_typos_match_fresh_runs(seeds: u64, samples: usize, edits: usize) {
    for_seeds(seeds, |rng| {
        let samples = Hidden::new(rng, Family::HigherOrder, samples * 3 / 25, 1).structures(rng, samples, 12);
        let mut text = samples.iter().map(Tree::to_string).collect_vec();
        let spoil = |rng: &mut Rng, line: usize| typo(rng, &samples[line], &samples).to_string();
        let mut spoiled = rng.choose_multiple(0..samples.len(), 40);
        for &line in &spoiled {
            text[line] = spoil(rng, line);
        }
        let buffers = |text: &[String]| Buffers([(MAIN.into(), lines(text).into())].into());
        let mut project = buffers(&text).project();
        for _ in 0..edits {
            let (diagnostics, corpus) = (ide::diagnostics(project.snapshot()), project.snapshot().corpus());
            let cited =
                project.snapshot().outcome().left_out.iter().flat_map(|left_out| left_out.why.lines()).collect_vec();
            assert!(diagnostics.len() > 10, "the typos must matter");
            let cited = corpus.position(*cited[rng.usize(..cited.len())]);
            let line = [rng.usize(..text.len()), spoiled[rng.usize(..spoiled.len())], cited][rng.usize(..3)];
            text[line] = match rng.u8(..3) {
                0 => samples[rng.usize(..samples.len())].to_string(),
                1 => text[rng.usize(..text.len())].clone(),
                _ => spoil(rng, line),
            };
            spoiled.push(line);
            if rng.bool() {
                project.prepare_for_edits();
            }
            project.set_text(project.snapshot().main_file(), lines(&text).into(), &buffers(&text));
            assert_is_as_fresh(&mut project, &buffers(&text));
        }
    });
}

#[test]
fn a_corpus_that_is_far_from_rigid() {
    for_seeds(12, |rng| {
        let samples = [20, 60, 300][rng.usize(..3)];
        let author = Author::new(rng, samples, 2, false);
        assert_edits_match_fresh_runs(rng, &author, "%budget 2000\n", 30);
    });
}

/// An editor's conflicts are remembered from edit to edit, and those of `check` are explained all at once.
#[test]
fn the_conflicts_in_view_among_thousands() {
    for_seeds(3, |rng| {
        let author = Author::new(rng, 3_000, 3, false);
        let mut buffers = Buffers([(MAIN.into(), (author.text(rng) + "%budget 2000\n").into())].into());
        let mut project = buffers.project();
        let start = rng.usize(..20_000);
        let screen = ide::Location { file: project.snapshot().main_file(), range: start..start + 5_000 };
        let focus = ide::Focus { edits: Vec::new(), screens: vec![screen] };
        for _ in 0..25 {
            if rng.bool() {
                project.prepare_for_edits();
            }
            author.edit(rng, buffers.0.get_mut(Path::new(MAIN)).unwrap());
            project.set_text(project.snapshot().main_file(), buffers.0[Path::new(MAIN)].clone(), &buffers);
            project.relearn();
            let fresh = buffers.project().into_snapshot();
            assert!(fresh.outcome().left_out.len() > abgram::learn::FEW_CONFLICTS);
            let (mut shown, omitted) = ide::editor_diagnostics(project.snapshot(), 500, &focus);
            shown.retain(|it| it.code != ide::Code::Unusual);
            let all = ide::diagnostics(&fresh);
            assert!(shown.len() >= 50 && shown.iter().all(|it| all.contains(it)));
            let problems =
                |list: &[ide::Diagnostic]| list.iter().filter(|it| it.code.severity().name() != "hint").count();
            assert_eq!(problems(&shown) + omitted.graver, problems(&all));
            assert!(printed(project.snapshot()) == printed(&fresh), "the grammars differ");
        }
    });
}

#[test]
fn a_large_corpus_without_a_search_in_the_other_classes() {
    for_seeds(6, |rng| {
        let author = Author::new(rng, 300, 2, false);
        for class in ["optimal", "general"] {
            assert_edits_match_fresh_runs(rng, &author, &format!("%budget 2000\n%learn {class}\n"), 15);
        }
    });
}

#[test]
fn any_text_in_every_class() {
    for_seeds(6, |rng| {
        for class in ["rigid", "2-valued", "least-valued", "optimal", "minimal", "minimal-lex", "general"] {
            let author = Author::new(rng, 8, 1, true);
            assert_edits_match_fresh_runs(rng, &author, &format!("%budget 20000\n%learn {class}\n"), 20);
        }
    });
}

#[test]
fn deleted_words_and_types_cost_a_search_no_steps() {
    let check = |line: usize| format!("? {} : c{line}/x1", (0..40).map(|n| format!("gone{line}_{n}")).join(" "));
    let deleted = lines((0..200).map(check)) + "gone < too\n";
    for_seeds(4, |rng| {
        for class in ["rigid", "2-valued", "least-valued", "optimal", "minimal"] {
            let author = Author::new(rng, 8, 2, true);
            let open = (0..4).map(|_| author.hidden.structure(rng, 5).string());
            let open = open.zip(["", "", "", "* "]).map(|(string, sign)| format!("{sign}{string}"));
            // A star that cannot be avoided takes a search even where the strings are quickly fitted.
            let open = lines(open.collect_vec()) + "it < rains\n* it < rains\n";
            let text = format!("%budget {}\n%learn {class}\n{}{open}", 5_000 << rng.u8(..7), author.text(rng));
            let buffers = |text: &str| Buffers([(MAIN.into(), text.into())].into());
            let mut project = buffers(&format!("{deleted}{text}")).project();
            project.set_text(project.snapshot().main_file(), text.as_str().into(), &buffers(&text));
            let steps = [project, Host::read_text(&text)].map(|mut project| {
                let monitor = Monitor::default();
                project.begin_learning().expect("strings take a search").run(&monitor);
                monitor.steps()
            });
            assert!(steps[0] == steps[1] && steps[0] > 0, "{steps:?} for\n{text}");
        }
    });
}

#[test]
fn the_number_of_threads_makes_no_difference() {
    for_seeds(1, |rng| {
        let text = Author::new(rng, 2_500, 1, false).text(rng);
        for class in ["rigid", "optimal", "2-valued"] {
            let text = format!("%learn {class}\n%budget 2000000\n{text}");
            let results = [1, 2, 5].map(|threads| {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                let project = pool.install(|| ide::learn_text(&text));
                (printed(&project), ide::diagnostics(&project))
            });
            assert!(results.iter().all_equal(), "{class}");
        }
    });
}
