//! Every action that the server offers, and every renaming that it makes, leaves each open file no worse.

use std::path::Path;

use abgram::ide::{self, Code, Host, LoadError, Loader, Overrides, Severity, Source};
use fastrand::Rng;

use super::{Texts, Workspace};
use crate::client::{position, text};

const FILES: [&str; 4] = ["l.abg", "m.abg", "a.abg", "b.abg"];

#[rustfmt::skip]
const SOUND: &[&str] = &[
    "John < walks", "Mary<walks", "John < (sees>Mary)", "(the > man) < walks", "(the > 猫 : np) < walks@2",
    "walks@2 > John", "John sees Mary", "the(old man)", "\"New York\" < walks", "(-) < walks", "e\u{301} < (sees > é)",
    "(John <\n  (sees > Mary)) # why", "John, Mary : np", "walks : np\\t", "walks : vp", "sees : (np\\t)/np",
    "the : x1/x2", "man : x2", "runs : np\\s", "walks@2 : t/np, _", "old : \"n\"/n", "? John walks", "? John > walks",
    "? John wlaks", "? Sue < walks", "? the man : x1", "? John runs", "* walks John", "* John walks", "John > walks",
    "Mary < wakls", "(John < sees) > Mary", "%type vp = np\\t", "%type v = x1\\t", "%type n = np", "%goal s", "%goal t",
    "%notation ccg", "%learn 2-valued", "# John walks : np", "",
];

#[rustfmt::skip]
const BROKEN: &[&str] = &[
    "John < (sees > Mary", "  ? Mary walks", "  Mary < (sees > John", "John => np", "John -> walks", "John,Mary : np",
    "walks : np\\t.", "sees : np\\t/np", "FA(the, man)", "the > old > man", "John < walks)", "at > 10:30", "we < #1",
    "%lern rigid", "%type np = vp;", "%use l.abg", "%goal np\\t", "%notation cgg", "walks : np -> t", "John@ < walks",
    "John = np", "(猫 ＜ walks)", "[John [sees Mary]]", "(the > man < walks", "John => NP {\\x.john}", "\"John < walks",
];

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "new", "s", "t", "np", "v", "vp", "x1", "x7", "-", "=", "FA", "_1", "_", "?", "*", "#", "%goal", "a b", "a,", "1,0",
    "walks@leads", "runs@2", "@3", "John", "\"q\"", "\"", "a/b", "N[sg, pl]", "n.", "𝔸", "＜", "[a", "(", "a:b", "a\nb",
];

fn random_file(rng: &mut Rng, index: usize) -> String {
    let used = FILES[..index].iter().filter(|_| rng.u8(..3) > 0);
    let mut lines: Vec<String> = used.map(|name| format!("%use \"{name}\"")).collect();
    // A search that cannot end soon would take most of the time.
    lines.push("%budget 20000".into());
    for _ in 0..rng.usize(2..7) {
        let kind = if rng.u8(..6) == 0 { BROKEN } else { SOUND };
        lines.push(kind[rng.usize(..kind.len())].into());
    }
    let breaks = [&["\n"][..], &["\n"], &["\r\n"], &["\r"], &["\n", "\r\n", "\r"]][rng.usize(..5)];
    let text: String = lines.into_iter().map(|line| line + breaks[rng.usize(..breaks.len())]).collect();
    if rng.u8(..4) == 0 { text.trim_end().into() } else { text }
}

struct Folder<'a>(&'a Texts);

impl Loader for Folder<'_> {
    fn load(&self, path: &Path) -> Result<Source, LoadError> {
        let name = path.to_str().unwrap();
        self.0.get(name).map(|text| Source::named(name, text)).ok_or_else(|| LoadError::new("there is no such file"))
    }
}

/// How many errors and warnings a file has with those that it uses, read afresh.
/// A search that is cut short leaves the warnings unknown.
fn faults(texts: &Texts, name: &str) -> (usize, Option<usize>) {
    let mut project = Host::read(&[Source::named(name, &texts[name])], &Folder(texts), Overrides::default());
    project.relearn();
    let diagnostics = ide::diagnostics(project.snapshot());
    let count = |severity| diagnostics.iter().filter(|it| it.code.severity() == severity).count();
    let is_decided = diagnostics.iter().all(|it| !matches!(it.code, Code::Undecided | Code::Unproved));
    (count(Severity::Error), is_decided.then(|| count(Severity::Warning)))
}

#[test]
fn no_fix_or_renaming_leaves_a_new_error_in_an_open_file() {
    let effort: u64 = std::env::var("ABGRAM_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let (mut workspace, mut renamings, mut actions) = (Workspace::new(&[]), 0, 0);
    for seed in 0..20 * effort {
        let mut rng = Rng::with_seed(seed);
        let texts: Vec<String> = (0..FILES.len()).map(|index| random_file(&mut rng, index)).collect();
        let open: Vec<&str> = FILES.into_iter().filter(|&name| name == "a.abg" || rng.u8(..3) > 0).collect();
        let names = FILES.map(|name| if open.contains(&name) { format!("+{name}") } else { name.into() });
        (workspace.path, workspace.texts) =
            (workspace._folder.path().canonicalize().unwrap().join(seed.to_string()), Texts::new());
        workspace.fill(&names.iter().zip(&texts).map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>());
        let original = workspace.texts.clone();
        let before: Vec<_> = open.iter().map(|name| faults(&original, name)).collect();
        let check = |after: &Texts, change: &str, may_warn: bool| {
            for (name, (errors, warnings)) in open.iter().zip(&before) {
                let now = faults(after, name);
                let warns_more = now.1.zip(*warnings).is_some_and(|(now, before)| now > before);
                let is_no_worse = now.0 <= *errors && (may_warn || !warns_more);
                assert!(is_no_worse, "seed {seed}: {change} harms {name} of {open:?}\n{original:#?}\n{after:#?}");
            }
        };
        for _ in 0..12 {
            let file = open[rng.usize(..open.len())];
            let source = &original[file];
            let (line, column) =
                position(source, source.floor_char_boundary(rng.usize(..=source.len())), char::len_utf16);
            workspace.cursor = (file.into(), line, column);
            for action in workspace.actions().iter().filter(|action| action["edit"].is_object()) {
                let (title, after) = (text(&action["title"]), workspace.after(&action["edit"]));
                // A line that can at last be read may say something that draws a warning.
                let mends = faults(&after, file).0 < faults(&original, file).0;
                check(&after, title, mends || title.contains("but fails"));
                actions += 1;
            }
            for _ in 0..3 {
                let name = NAMES[rng.usize(..NAMES.len())];
                if let Ok(after) = workspace.rename(name) {
                    check(&after, &format!("renaming at {:?} to {name}", workspace.cursor), false);
                    renamings += 1;
                }
            }
        }
        for name in &open {
            workspace.client.close(&workspace.uri(name));
        }
    }
    assert!(renamings > 100 && actions > 40, "only {renamings} renamings and {actions} actions were tried");
}
