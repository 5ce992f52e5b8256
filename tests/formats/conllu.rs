use std::ops::Range;

use abgram::grammar::print;
use abgram::ide;
use abgram::parse::Forest;
use itertools::Itertools;

use super::*;

const CAT: &str = "The DET 2 det, cat NOUN 3 nsubj, chases VERB 0 root, mice NOUN 3 obj, . PUNCT 3 punct";

fn samples(options: &[&str], text: &str) -> Vec<String> {
    statements(&clean(import("conllu", options, text))).into_iter().map(String::from).collect()
}

#[test]
fn learned_types_read_like_a_linguists() {
    let corpus = clean(import("conllu", &[], &format!("# sent_id = one\n{}", conllu(CAT))));
    assert!(corpus.starts_with("%learn optimal\n%goal s\n\n# sent_id = one\n"), "{corpus}");
    assert_eq!(
        statements(&learned(&corpus)),
        [". : s\\s", "The : np/n", "cat : n", "chases : (np\\s)/np", "mice : np"]
    );
}

#[test]
fn options_choose_words_punctuation_and_annotations() {
    let text = conllu(CAT).replace("chases\t_", "chases\tchase");
    let bare = |options: &[&str]| samples(&[options, &["--annotate", "none"]].concat(), &text);
    assert_eq!(bare(&[]), ["((The > cat) < (chases > mice)) < ."]);
    assert_eq!(bare(&["--lowercase", "--no-punctuation", "--words", "lemma"]), ["(the > cat) < (chase > mice)"]);
    assert_eq!(bare(&["--words", "tag"]), ["((DET > NOUN) < (VERB > NOUN)) < PUNCT"]);
    assert_eq!(samples(&["--annotate", "arguments"], &text), ["((The > cat : np) < (chases > (mice : np))) < ."]);
}

#[test]
fn what_the_options_leave_out_is_counted_and_located() {
    let text = conllu("Hi INTJ 0 root") + &conllu(CAT) + &conllu("! PUNCT 0 root");
    let ran = import("conllu", &["--max-length", "3", "--no-punctuation"], &text);
    assert_eq!((ran.status, statements(&ran.out)), (0, vec!["(Hi) : intj"]));
    let notes =
        "<stdin>:3: note: left out: it has 4 words\n<stdin>:9: note: left out: it has no word but punctuation\n";
    assert_eq!(ran.err, format!("{notes}<stdin>: 1 imported, 2 left out by the options\n"));
    assert!(ran.out.contains("# line 3: left out: it has 4 words\n"));
}

#[test]
fn an_untidy_file_gives_the_same_as_a_clean_one() {
    let second = conllu("Ada PROPN 2 nsubj, paid VERB 0 root, 10_000 NUM 2 obj").replace("10_000", "10 000");
    let tidy = conllu(CAT) + &second;
    let ranges = tidy.replace("2\tcat", "2-3\tcatchases\t_\t_\t_\t_\t_\t_\t_\t_\n2\tcat");
    let empty_node = tidy.replace("5\t.", "4.1\tagain\t_\tADV\t_\t_\t_\t_\t3:advmod\t_\n5\t.");
    let untidy = [
        ranges,
        empty_node,
        tidy.replace('\n', "\r\n"),
        tidy.replace("\n\n", "\n\n \n\n"),
        tidy.replace("\n\n", "\n"),
        tidy.trim_end().into(),
        format!("\u{feff}{}\u{feff}{second}", conllu(CAT)),
    ];
    let expected = samples(&[], &tidy);
    assert_eq!(expected[1], "(Ada : np) < (paid > (\"10 000\" : np))");
    untidy.iter().for_each(|text| assert_eq!(samples(&[], text), expected, "{text:?}"));
}

#[test]
fn a_sentence_without_heads_is_a_plain_string() {
    assert_eq!(samples(&[], &conllu("Ada _ _ _, hums _ _ _, well _ _ _")), ["Ada hums well"]);
}

#[test]
fn a_damaged_sentence_costs_only_itself() {
    let damages = [
        (conllu("a X 0 root, b X 9 dep"), "8: warning: left out: the HEAD 9 is no word"),
        (conllu("a X 2 dep, b X 1 dep"), "7: warning: left out: the HEADs from this word run in a circle"),
        (conllu("a X 0 root, b X one dep"), "8: warning: left out: the HEAD `one` is not a number"),
        (conllu("a X 0 root, b X 1 dep").replace("2\tb", "3\tb"), "8: warning: left out: this word has the ID `3`"),
        (conllu("a X 0 root").replace('\t', " "), "7: warning: left out: this line has no tabs"),
    ];
    for (damaged, message) in damages {
        let ran = import("conllu", &[], &(conllu(CAT) + &damaged + &conllu(CAT)));
        assert_eq!((ran.status, statements(&ran.out).len()), (1, 2));
        assert!(
            ran.err.contains(message) && ran.err.ends_with("2 imported, 1 left out as unreadable\n"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_word_that_a_crossing_arc_cuts_off_joins_a_higher_head() {
    let text = conllu("A DET 2 det, man NOUN 3 nsubj, came VERB 0 root, who PRON 5 nsubj, sang VERB 2 acl");
    let ran = import("conllu", &["--annotate", "none"], &text);
    assert_eq!((ran.status, statements(&ran.out)), (0, vec!["(A > man) < (came < (who > sang))"]));
    let note = "<stdin>:5: note: a crossing arc cuts `sang` off from its head, so it joins `came`";
    assert_eq!(ran.err, format!("{note}\n<stdin>: 1 imported, 1 with crossing arcs\n"));
}

#[test]
fn any_tree_is_one_full_structure_that_keeps_its_unbroken_subtrees() {
    let relations = ["nsubj", "obj", "det", "aux", "case", "xcomp", "ccomp", "conj", "obl", "punct"];
    common::for_seeds(300, |rng| {
        let mut order = (0..rng.usize(1..12)).collect_vec();
        rng.shuffle(&mut order);
        let mut heads = vec![None; order.len()];
        (1..order.len()).for_each(|at| heads[order[at]] = Some(order[rng.usize(..at)]));
        let mut items = heads.iter().enumerate().map(|(word, head)| {
            format!("w{word} NOUN {} {}", head.map_or(0, |head| head + 1), relations[rng.usize(..relations.len())])
        });
        let mut importer = Importer::new(Options::default());
        importer.add(Format::Conllu, &conllu(&items.join(", ")));
        let project = ide::learn_text(&importer.finish());
        let (_, phrase) = project.corpus().samples().exactly_one().ok().unwrap();
        let words = phrase.words().map(|word| print::word(project.corpus().vocabulary(), word));
        assert!(words.eq((0..heads.len()).map(|word| format!("w{word}"))));
        assert!(phrase.is_full() && project.chart().parse(phrase, project.corpus().types()));

        let forest = Forest::new(phrase);
        let constituents: Vec<Range<usize>> = (0..forest.spans().len()).map(|span| forest.words(span)).collect();
        for head in 0..heads.len() {
            let is_below = |&word: &usize| std::iter::successors(Some(word), |&word| heads[word]).contains(&head);
            let below = (0..heads.len()).filter(is_below).collect_vec();
            let span = below[0]..below[below.len() - 1] + 1;
            assert!(span.len() > below.len() || constituents.contains(&span), "{heads:?}");
        }
    });
}

#[test]
fn a_sentence_too_deep_to_read_back_is_refused() {
    let chain = (0..3_000).map(|head| format!("w X {head} dep")).join(", ");
    let ran = import("conllu", &[], &conllu(&chain));
    assert!(ran.status == 1 && ran.err.contains("past the limit of 2000 brackets"), "{}", ran.err);
}

#[test]
fn conllu_plus_names_its_own_columns() {
    let rows = "1\tAda\t2\tnsubj\t*\tPROPN\n2\thums\t0\troot\t*\tVERB\n";
    let text = format!("# global.columns = ID FORM HEAD DEPREL PARSEME:MWE UPOS\n{rows}");
    assert_eq!(samples(&[], &text), ["(Ada : np) < hums"]);
    assert_eq!(samples(&[], &format!("# global.columns = ID FORM OWN:A OWN:B OWN:C OWN:D\n{rows}")), ["Ada hums"]);
    assert!(import("conllu", &[], &text.replace("FORM", "OWN:A")).err.contains("must name ID and FORM"));
}

#[test]
fn the_relations_of_version_1_mean_the_same() {
    let text = conllu("Ada PROPN 3 nsubj:pass, was AUX 3 aux:pass, sent VERB 0 root, mice NOUN 3 obj");
    assert_eq!(samples(&[], &text.replace(":pass", "pass").replace("obj", "dobj")), samples(&[], &text));
}

#[test]
fn a_treebank_without_its_text_is_imported_by_its_tags() {
    let text = conllu("_ NOUN 2 nsubj, _ VERB 0 root");
    let ran = import("conllu", &[], &text);
    assert!(ran.status == 1 && ran.err.contains("is `_`; `--words tag`"), "{ran:?}");
    assert_eq!(samples(&["--words", "tag"], &text), ["(NOUN : np) < VERB"]);
    assert_eq!(samples(&[], &conllu("_ NOUN 2 nsubj, blinks VERB 0 root")), ["(_ : np) < blinks"]);
}
