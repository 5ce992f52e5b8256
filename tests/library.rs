//! The public library, used as another crate would use it.

use std::process::Command;

use abgram::{
    Answer, Class, Conversion, Corpus, Error, Experiment, ExportFormat, Generation, Grammar, Input, Monitor, Options,
    Relation, Severity, Tracing, Witness,
};
use serde_json::json;

const ENGLISH: &str = "%goal s\nAda : np\nBo : np\nsings : np\\s\nsees : (np\\s)/np\nand : (s\\s)/s\n";

fn corpus(text: &str, class: &str) -> Corpus {
    let options = Options { class: Some(class.parse().unwrap()), budget: None };
    Corpus::read(&[Input::text("corpus.abg", text)], options).unwrap()
}

fn cancelled() -> Monitor {
    let monitor = Monitor::default();
    monitor.cancel();
    monitor
}

#[test]
fn a_word_has_its_types_commonest_first() {
    let text = "%learn optimal\n(Ada : np) < runs\n(a > (runs : n) : np) < ends\n(Bo : np) < runs\n\"#\" < runs\n";
    let grammar = abgram::learn(text);
    let entries = json!([
        { "word": "runs", "sense": null, "type": "np\\t", "count": 3 },
        { "word": "runs", "sense": null, "type": "n", "count": 1 },
    ]);
    assert_eq!(json!(grammar.look_up("runs")), entries);
    assert_eq!(grammar.look_up("#")[0].ty, "np");
    assert_eq!(grammar.look_up("run"), []);
    assert_eq!(grammar.entries().len(), 7);
}

#[test]
fn a_word_is_found_in_every_sense_and_normal_form() {
    let grammar = abgram::learn("caf\u{e9}@1 : n\ncaf\u{e9}@2 : np\n");
    let senses: Vec<_> = grammar.look_up("cafe\u{301}").into_iter().filter_map(|entry| entry.sense).collect();
    assert_eq!(senses, ["1", "2"]);
}

#[test]
fn a_parse_is_a_derivation_or_a_reason() {
    let grammar = abgram::learn(ENGLISH);
    let parse = grammar.parse("Ada sings and Bo sings and Ada sees Bo").unwrap();
    assert_eq!((parse.generated, parse.count, parse.types), (true, 2, vec!["s".to_owned()]));
    let derivation = grammar.parse("Ada sees Bo").unwrap().readings.remove(0);
    assert_eq!(derivation.structure, "Ada < (sees > Bo)");
    assert!(derivation.svg().starts_with("<svg"));

    let parse = grammar.parse("Cy sings").unwrap();
    assert!(!parse.generated && parse.readings.is_empty());
    assert_eq!(parse.message, "unknown word `Cy`; the phrase would pass if that were `np`");
    assert!(matches!(grammar.parse("é )"), Err(Error::Phrase { column: 3, .. })));

    let answers: Vec<_> = grammar.judge_lines("Ada sings\n\nsings Ada\n").collect();
    assert!(matches!(answers[..], [Answer::Yes, Answer::Blank, Answer::No(_)]), "{answers:?}");
}

#[test]
fn questions_leave_the_grammar_as_it_was() {
    let grammar = abgram::learn(ENGLISH);
    let answers = || (grammar.to_string(), grammar.analyze(&Monitor::default()).unwrap(), grammar.diagnostics());
    let before = answers();
    grammar.parse("$ (novel : pp)").unwrap();
    assert_eq!(answers(), before);
}

#[test]
fn diagnostics_outlive_their_grammar() {
    let diagnostics = abgram::learn("Ada < sings\nBo < sings\nsings < Ada\né < (\n").diagnostics();
    let faults: Vec<_> = diagnostics.iter().filter(|diagnostic| diagnostic.severity.is_fault()).collect();
    let found: Vec<_> = faults.iter().map(|fault| (fault.code, fault.severity, fault.place.line)).collect();
    assert_eq!(found, [("not-learnable", Severity::Warning, 3), ("syntax", Severity::Error, 4)]);
    assert!(faults[0].excerpt(abgram::Style::Plain).contains("3 | sings < Ada"));
}

#[test]
fn results_print_as_the_commands_do() {
    let path = "examples/kanazawa.abg";
    let printed = |arguments: &[&str]| {
        let output = Command::new(env!("CARGO_BIN_EXE_abgram")).args(arguments).output().unwrap();
        assert!(!output.stdout.is_empty(), "{arguments:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let (grammar, monitor) = (abgram::load(path).unwrap(), &Monitor::default());
    assert_eq!(grammar.to_string(), printed(&["learn", path]));
    assert_eq!(grammar.analyze(monitor).unwrap().to_string(), printed(&["analyze", path]));
    assert_eq!(grammar.reduce(monitor).unwrap().to_string(), printed(&["reduce", path]));
    assert_eq!(grammar.compare(&grammar, None, monitor).unwrap().to_string(), printed(&["compare", path, path]));
    assert_eq!(grammar.export(ExportFormat::Tsv).unwrap().to_string(), printed(&["export", path, "--to", "tsv"]));
    assert_eq!(grammar.corpus().trace(Tracing::default(), monitor).unwrap().to_string(), printed(&["trace", path]));
    let evaluation = grammar.corpus().evaluate(Experiment::default(), monitor).unwrap();
    assert_eq!(evaluation.to_string(), printed(&["eval", path]));
}

#[test]
fn a_characteristic_sample_teaches_its_grammar() {
    let (grammar, monitor) = (abgram::learn(ENGLISH), &Monitor::default());
    let learned = abgram::learn(&grammar.characteristic_sample(monitor).unwrap().text);
    assert_eq!(learned.compare(&grammar, None, monitor).unwrap().relation, Relation::Equal);

    let comparison = abgram::learn("%goal s\nAda < sings\n").compare(&grammar, None, monitor).unwrap();
    assert_eq!(comparison.relation, Relation::Narrower);
    assert_eq!(comparison.only_in, [None, Some(Witness::Phrase("Bo < sings".into()))]);
}

#[test]
fn imported_text_is_learned_from() {
    let tree = Input::text("trees.mrg", "(S (NP (NNP Ada)) (VP (VBZ sings)))");
    let import = abgram::import(std::slice::from_ref(&tree), &Conversion::default(), &Monitor::default()).unwrap();
    assert_eq!(abgram::learn(&import.text).look_up("sings")[0].ty, "np\\s");
    let direct = Corpus::read(&[tree], Options::default()).unwrap().learn(&Monitor::default());
    assert_eq!(direct.to_string(), abgram::learn(&import.text).to_string());
}

#[test]
fn texts_of_one_name_are_all_read() {
    let inputs = ["Ada < sings\n", "Bo < sings\n"].map(|text| Input::text("part", text));
    let grammar = Corpus::read(&inputs, Options::default()).unwrap().learn(&Monitor::default());
    assert_eq!(grammar.look_up("sings")[0].count, 2);
}

#[test]
fn only_a_file_can_use_files() {
    let folder = tempfile::tempdir().unwrap();
    let (used, user) = (folder.path().join("used.abg"), folder.path().join("user.abg"));
    let text = "%use \"used.abg\"\n";
    std::fs::write(&used, "Ada : np\n").unwrap();
    std::fs::write(&user, text).unwrap();
    let grammar = abgram::load(&user).unwrap();
    assert_eq!((grammar.look_up("Ada").len(), grammar.corpus().paths()), (1, &[user.clone(), used][..]));

    let corpus = Corpus::read(&[Input::text(user.to_str().unwrap(), text)], Options::default()).unwrap();
    assert_eq!(corpus.learn(&Monitor::default()).diagnostics()[0].code, "unreadable");
}

#[test]
fn bad_requests_are_errors() {
    let error: Box<dyn std::error::Error + Send + Sync> = abgram::load("absent.abg").unwrap_err().into();
    assert_eq!(error.to_string(), "cannot read absent.abg: there is no such file");
    assert!("rigd".parse::<Class>().unwrap_err().to_string().contains("did you mean `rigid`?"));

    let (grammar, monitor) = (abgram::learn("Ada < sings\nBo < sings\n"), &Monitor::default());
    let no_types = Options { class: Some(Class::Valued(0)), budget: None };
    let errors = [
        Corpus::read(&[], Options::default()).err(),
        Corpus::read(&[Input::text("a", "a b")], no_types).err(),
        grammar.compare(&grammar, Some(0), monitor).err(),
        grammar.generate(Generation { max_length: Some(usize::MAX), ..Generation::default() }, monitor).err(),
        grammar.corpus().evaluate(Experiment { folds: 0, ..Experiment::default() }, monitor).err(),
        grammar.corpus().evaluate(Experiment { sizes: 0, ..Experiment::default() }, monitor).err(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Some(Error::Invalid(_)))), "{errors:?}");
    assert!(matches!(grammar.explain_line(0, monitor), Err(Error::NoLine { .. })));
    assert!(matches!(grammar.explain_word("sing"), Err(Error::UnknownWord { nearest: Some(_), .. })));
}

#[test]
fn long_calls_are_watched_and_cancelled() {
    let strings = "a b c\nb a\nc a b b\n";
    let monitor = Monitor::default();
    assert!(!corpus(strings, "2-valued").learn(&monitor).is_undecided());
    assert!(monitor.steps() > 0);
    assert!(corpus(strings, "2-valued").learn(&cancelled()).is_undecided());
    assert!(corpus(strings, "2-valued").count_grammars(&cancelled()).is_cut_short);
    assert_eq!(corpus(strings, "2-valued").evaluate(Experiment::default(), &cancelled()), Err(Error::Cancelled));

    let (grammar, monitor) = (abgram::learn(ENGLISH), Monitor::default());
    let mut sentences = grammar.generate(Generation::default(), &monitor).unwrap();
    assert_eq!(sentences.by_ref().take(2).count(), 2);
    monitor.cancel();
    assert_eq!(sentences.next(), None);
    assert_eq!(sentences.notes()[0].text, "warning[undecided]: the work was cancelled, so the list is cut short at 2");
}

#[test]
fn threads_share_a_grammar() {
    let grammar: &Grammar = &abgram::learn(ENGLISH);
    std::thread::scope(|scope| {
        let judge = |phrase| scope.spawn(move || grammar.parse(phrase).unwrap().generated);
        assert_eq!(["Ada sings", "Cy sings"].map(judge).map(|thread| thread.join().unwrap()), [true, false]);
    });
}
