//! What a "no" says beyond its reason.

use abgram::grammar::print::TypePrinter;
use abgram::grammar::{Notation, Type};
use abgram::ide::{self, Host, NoFiles, PhraseReader};
use itertools::Itertools;

use super::*;

fn message(text: &str) -> String {
    ide::diagnostics(&ide::learn_text(text)).iter().map(|diagnostic| &diagnostic.message).join("\n")
}

#[test]
fn a_phrase_of_another_type_is_told_so() {
    assert!(message("the : np/n\ndog : n\n? the dog").contains("derives `np` where the goal `t` is wanted"));
}

#[test]
fn a_missing_goal_is_suggested() {
    let text = "Ada : np\nhums : np\\s\n? Ada hums\n";
    assert!(message(text).ends_with("no entry yields the goal `t`, so perhaps `%goal s` is missing"));
    assert_eq!(message(&format!("%goal s\n{text}")), "");
}

#[test]
fn a_sample_that_conflicts_for_want_of_a_directive_is_told_so() {
    assert!(message("Ada : np\nhums : np\\s\nAda < hums").ends_with("so perhaps `%goal s` is missing"));
    assert!(message("Ada : np\nhums : s\\np\nAda < hums").ends_with("add `%notation ccg` and `%goal s`"));
    assert!(!message("Ada : np\nhums : np\\t\nAda > hums").contains('%'));
}

#[test]
fn the_other_notation_is_suggested_only_if_it_would_help() {
    let lexicon = "%type tv = s\\np\\np\nAda : np\nhums : s\\np\nsees : tv\n";
    for check in ["? Ada hums", "? Ada Ada sees", "? (Ada : np) < hums : s"] {
        assert!(message(&format!("%goal s\n{lexicon}{check}")).ends_with("add `%notation ccg`"), "{check}");
        assert_eq!(message(&format!("%goal s\n%notation ccg\n{lexicon}{check}")), "");
    }
    assert!(message(&format!("{lexicon}? Ada hums")).ends_with("add `%notation ccg` and `%goal s`"));
    assert!(!message(&format!("%goal s\n{lexicon}? hums Ada")).contains("%notation"));
}

#[test]
fn an_unknown_word_gets_the_types_that_pass_the_best_attested_first() {
    let lexicon = "Ada : np\nsomeone, everyone : t/(np\\t)\nhums : np\\t\nsees : (np\\t)/np\n";
    let guessed =
        |check| message(&format!("{lexicon}? {check}")).split_once("were ").map(|(_, types)| types.to_owned());
    assert_eq!(guessed("Bo hums").unwrap(), "`t/(np\\t)` or `np`");
    assert_eq!(guessed("Bo sees Bo").unwrap(), "`np`");
    assert_eq!(guessed("Ada < (hums < well)").unwrap(), "`(np\\t)\\(np\\t)`");
    assert_eq!((guessed("Bo naps"), guessed("(hums Ada) well")), (None, None));
}

#[test]
fn guesses_are_exactly_the_types_that_pass_when_each_is_tried() {
    let lexicon = "a : p, t/p, q\\p\nb : q, p\\t, (p\\t)/q\nc : p/p, (t\\t)/t, q/(p\\t)\n";
    common::for_seeds(200, |rng| {
        let mut words = (0..rng.usize(..5)).map(|_| ["a", "b", "c", "(a b)", "(b : q)"][rng.usize(..5)]).collect_vec();
        words.insert(rng.usize(..=words.len()), "new");
        let (project, text) = (ide::learn_text(lexicon), words.join(" "));
        let mut reader = PhraseReader::new(&project, project.main_file());
        let phrase = reader.read(&text).unwrap();
        let mut chart = project.chart();
        chart.parse(&phrase, project.corpus().types());
        let guess = ide::guess(&project, &chart, reader.question(&phrase), usize::MAX);
        let guessed = guess.into_iter().flat_map(|guess| guess.types).map(|ty| ty.written).sorted().collect_vec();
        let passes = |ty: &String| message(&format!("{lexicon}new : {ty}\n? {text}")).is_empty();
        let types = project.grammar().types();
        let known = types.ids().filter(|&ty| types[ty] != Type::Wildcard);
        let expected =
            known.map(|ty| TypePrinter::new(types, Notation::Lambek).whole(ty)).filter(passes).sorted().collect_vec();
        assert!(guessed.iter().all(passes) && (expected.is_empty() || guessed == expected), "{text}: {guessed:?}");
    });
}

#[test]
fn advice_follows_an_edit_to_another_word() {
    let (before, after) = ("hums : np\\t\n? Bo hums\n", "all : t/(np\\t)\nhums : np\\t\n? Bo hums\n");
    let mut host = Host::read_text(before);
    host.relearn();
    ide::diagnostics(host.snapshot());
    host.set_text(host.snapshot().main_file(), after.into(), &NoFiles);
    host.relearn();
    assert_eq!(ide::diagnostics(host.snapshot()), ide::diagnostics(&ide::learn_text(after)));
    assert_ne!(message(before), message(after));
}

#[test]
fn derivations_are_counted_without_being_listed() {
    // The fifteenth Catalan number.
    assert!(abgram(&["parse", "-", &"a ".repeat(31)], "a : t, (t\\t)/t").out.contains("9694845 ways"));
}

#[test]
fn a_file_learned_twice_in_one_process_gives_the_same_text() {
    let corpus = "%learn optimal\n(a > b) < c\nb < (c < a)\nd > (a > a)\n";
    let printed = || abgram::grammar::print::grammar(ide::learn_text(corpus).grammar(), Notation::Lambek);
    assert_eq!(printed(), printed());
}
