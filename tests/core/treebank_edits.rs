//! Edits of an annotated treebank, which an optimal grammar follows without learning afresh.

use abgram::budget::{Budget, Monitor};
use abgram::ide::{self, Code, Host, NoFiles, Snapshot};
use abgram::learn::unifiable_entries;
use fastrand::Rng;
use itertools::Itertools;

use crate::common::for_seeds;
use crate::common::model::lines;
use crate::edits::counted;
use crate::printed;

const HEADER: [&str; 4] = ["%goal s, np", "and : (?X\\?X)/?X, s/s", ". : ?X\\?X, np\\(np/np)", "not : ?X/?X"];

/// Sentences as an import writes them. Each open class has some of the same words, so that words have several types.
struct Annotator<'a>(&'a mut Rng);

impl Annotator<'_> {
    fn word(&mut self, first: usize) -> String {
        format!("w{}", first + self.0.usize(..30).min(self.0.usize(..30)))
    }

    fn noun(&mut self) -> String {
        match self.0.u8(..4) {
            0 => format!("({} > {} : n)", self.word(40), self.noun()),
            _ => format!("({} : n)", self.word(0)),
        }
    }

    fn name(&mut self) -> String {
        match self.0.u8(..8) {
            0 => format!("({} < (and > {}) : np)", self.name(), self.name()),
            1..4 => format!("({} : np)", self.word(10)),
            _ => format!("(the > {} : np)", self.noun()),
        }
    }

    fn sentence(&mut self) -> String {
        let predicate = match self.0.u8(..4) {
            0 => self.word(20),
            1 => format!("(not > ({} : np\\s))", self.word(20)),
            _ => format!("({} > {})", self.word(25), self.name()),
        };
        let clause = format!("{} < {predicate}", self.name());
        if self.0.bool() { format!("({clause} : s) < .") } else { clause }
    }

    fn string(&mut self) -> String {
        let sentence = self.sentence();
        let is_word = |it: &&str| it.starts_with('w') || ["the", "and", "not", "."].contains(it);
        sentence.split([' ', '(', ')']).filter(is_word).join(" ")
    }

    fn statement(&mut self) -> String {
        match self.0.u8(..16) {
            0..3 => self.sentence(),
            3 => self.sentence().replacen('>', "<", 1),
            4 => self.sentence().replacen('<', ">", 1),
            5 => self.sentence().replacen(" : np", ["", " : x1", " : n"][self.0.usize(..3)], 1),
            6 => self.sentence().replacen('w', "new", 1),
            7 => self.string(),
            8 => self.string().replacen('w', "new", 1),
            9 | 10 => format!("? {}", self.string().replacen('w', "new", self.0.usize(..3))),
            11 => format!("* {}", self.string()),
            12 => format!("{} : {}", self.word(0), ["n", "n, np", "_", "x1/n"][self.0.usize(..4)]),
            13 => ["", "# a comment", "a > > b"][self.0.usize(..3)].into(),
            _ => format!("? {}", self.sentence()),
        }
    }

    fn treebank(&mut self, class: &str, samples: usize, checks: usize) -> Vec<String> {
        let mut text = vec![format!("%learn {class}"), "%budget 300000".into()];
        text.extend(HEADER.map(String::from));
        text.extend((0..samples).map(|_| self.sentence()));
        text.extend((0..checks).map(|_| format!("? {}", self.string())));
        text
    }
}

fn set_text(host: &mut Host, text: &[String]) {
    host.set_text(host.snapshot().main_file(), lines(text).into(), &NoFiles);
}

fn opened(text: &[String]) -> Host {
    let mut host = Host::read_text(&lines(text));
    host.relearn();
    host
}

fn codes(snapshot: &Snapshot) -> Vec<Code> {
    ide::diagnostics(snapshot).iter().map(|diagnostic| diagnostic.code).filter(|&code| code != Code::Typo).collect()
}

#[test]
fn random_edits_end_as_a_fresh_run_does() {
    for_seeds(3, |rng| {
        for class in ["optimal", "optimal", "optimal", "general", "rigid", "3-valued", "minimal"] {
            let mut annotator = Annotator(rng);
            let mut text = annotator.treebank(class, 90, 40);
            let (mut host, mut history) = (opened(&text), vec![text.clone()]);
            for _ in 0..25 {
                let line = annotator.0.usize(2..text.len());
                match annotator.0.u8(..8) {
                    0 | 1 => drop(text.remove(line)),
                    2 => text[line] += [" ", " # a remark"][annotator.0.usize(..2)],
                    3 => text = history[history.len().saturating_sub(4)].clone(),
                    4 => text[line] = annotator.statement(),
                    _ => text.insert(line, annotator.statement()),
                }
                history.push(text.clone());
                set_text(&mut host, &text);
                host.relearn();
                let fresh = ide::learn_text(&lines(&text));
                assert_eq!(printed(host.snapshot()), printed(&fresh), "{}", lines(&text));
                assert_eq!(counted(host.snapshot()), counted(&fresh), "{}", lines(&text));
                // Some versions are never asked about.
                if annotator.0.u8(..4) > 0 {
                    assert_eq!(ide::diagnostics(host.snapshot()), ide::diagnostics(&fresh), "{}", lines(&text));
                }
            }
        }
    });
}

#[test]
fn the_grammar_generates_every_kept_sample_and_no_two_learned_types_of_a_word_unify() {
    for_seeds(20, |rng| {
        let mut annotator = Annotator(rng);
        let mut text = annotator.treebank("optimal", 90, 0);
        text.extend((0..8).map(|_| annotator.statement()).filter(|line| !line.starts_with(['*', 'w'])));
        let snapshot = ide::learn_text(&lines(&text));
        for (id, _) in snapshot.corpus().samples() {
            let is_generated = !snapshot.parsed(id).unwrap().1.answers().is_empty();
            assert_eq!(is_generated, snapshot.left_out(id).is_none(), "{}", snapshot.source(id).1);
        }
        let learned = printed(&snapshot).lines().filter(|line| line.starts_with(['w', 't'])).join("\n");
        let unifiable = unifiable_entries(ide::learn_text(&learned).grammar(), &mut Budget::new(u64::MAX));
        assert_eq!(unifiable, Ok(None), "{learned}");
    });
}

#[test]
fn a_plain_sentence_is_read_with_the_treebanks_types() {
    let mut text = Annotator(&mut Rng::with_seed(1)).treebank("optimal", 200, 0);
    let mut host = opened(&text);
    let before = printed(host.snapshot());
    text.push("the wug blicks the w1 .".into());
    set_text(&mut host, &text);
    assert!(host.begin_learning().is_none(), "it takes no search");
    let after = printed(host.snapshot());
    let new = after.lines().filter(|line| !before.lines().contains(line)).collect_vec();
    assert_eq!(new, ["blicks : (np\\s)/np", "wug : n"]);
}

#[test]
fn a_star_that_the_typed_samples_generate_is_unavoidable() {
    let mut text = Annotator(&mut Rng::with_seed(1)).treebank("optimal", 100, 0);
    text.extend(["(Ada : np) < sings", "Ada < hums", "* Ada sings"].map(String::from));
    let mut host = Host::read_text(&lines(&text));
    assert!(host.begin_learning().is_none(), "it takes no search");
    let warning = ide::diagnostics(host.snapshot()).into_iter().find(|it| it.code == Code::Overgenerated).unwrap();
    assert!(warning.message.to_string().contains("that is unavoidable"), "{warning:?}");
}

#[test]
fn comments_blanks_and_checks_relearn_nothing() {
    let mut text = ["%learn 2-valued", "John walks", "Mary walks"].map(String::from).to_vec();
    let mut host = Host::read_text(&lines(&text));
    let search = host.begin_learning().unwrap();
    text.insert(1, "# a comment".into());
    set_text(&mut host, &text);
    assert!(host.snapshot().is_searching() && !host.snapshot().needs_learning());
    host.finish_learning(search.run(&Monitor::default()));
    text[2] += "  # a remark";
    text.extend(["", "? Sue walks", "a > > b"].map(String::from));
    set_text(&mut host, &text);
    assert!(host.snapshot().is_learned() && host.begin_learning().is_none());
    assert_eq!(codes(host.snapshot()), [Code::NotGenerated, Code::Syntax]);

    text[0] = "%learn 3-valued".into();
    set_text(&mut host, &text);
    assert!(host.snapshot().needs_learning());
}

#[test]
fn checks_that_an_edit_interrupts_are_finished_later() {
    let mut rng = Rng::with_seed(2);
    let mut annotator = Annotator(&mut rng);
    let mut text = annotator.treebank("optimal", 70, 3_000);
    let mut host = opened(&text);
    assert!(ide::has_checks_due(host.snapshot()) && ide::summary(host.snapshot()).ends_with("running 3000 checks"));
    for _ in 0..10 {
        text.drain(6..9);
        text.insert(6, annotator.sentence());
        set_text(&mut host, &text);
        host.relearn();
        let asked = std::sync::atomic::AtomicUsize::new(0);
        let monitor = Monitor::polling(move |_| asked.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 2);
        ide::finish_checks(host.snapshot(), &monitor);
        text.remove(7);
        set_text(&mut host, &text);
        host.relearn();
        assert_eq!(ide::diagnostics(host.snapshot()), ide::diagnostics(&ide::learn_text(&lines(&text))));
        assert!(!ide::has_checks_due(host.snapshot()));
    }
}

#[test]
fn a_star_fails_at_once_and_cites_its_samples_after_a_review() {
    let mut text = Annotator(&mut Rng::with_seed(3)).treebank("optimal", 2_000, 0);
    text.extend(["(w0 : np) < sings", "(Ada : np) < w1", "* Ada sings", "* w0 < w1"].map(String::from));
    let host = opened(&text);
    let cited = |snapshot| {
        let shown = ide::editor_diagnostics(snapshot, 100, &ide::Focus::default()).0;
        shown.iter().filter(|it| it.code == Code::Overgenerated).map(|it| it.related.len()).collect_vec()
    };
    assert_eq!(cited(host.snapshot()), [2, 0]);
    ide::review(host.snapshot(), &Monitor::default());
    assert_eq!(cited(host.snapshot()), [2, 2]);
}
