//! Choosing and sorting sentences by their comments, and finding a sample's words in its file again.

use abgram::formats::import::Selection;
use itertools::Itertools;

use super::*;

fn heard() -> String {
    let sentence =
        |(word, role, age)| format!("# role = {role}\n# age = {age}\n{}", conllu(&format!("{word} VERB 0 root")));
    [("a", "Mother", "100"), ("b", "Child", "9.5"), ("c", "Father", "nan"), ("d", "Mother", "20")]
        .map(sentence)
        .concat()
}

/// The samples as one text, and the warnings.
fn selected(text: &str, conditions: &[&str], order_by: Option<&str>) -> (String, Vec<String>) {
    let conditions = conditions.iter().map(|condition| condition.parse().unwrap()).collect();
    let selection = Selection { conditions, order_by: order_by.map(String::from) };
    let mut importer = Importer::new(Options::default()).selecting(selection);
    importer.add(Format::Conllu, text);
    let unmatched = importer.unmatched();
    (statements(&importer.finish()).concat(), unmatched)
}

#[test]
fn sentences_are_chosen_by_their_comments() {
    let cases: [(&[&str], &str); 5] = [
        (&["role=Mother"], "ad"),
        (&["role=Mother", "role = Father"], "acd"),
        (&["role!=Child", "role!=Father"], "ad"),
        (&["age<=20"], "bd"),
        (&["role=Mother", "age>20.0"], "a"),
    ];
    for (conditions, expected) in cases {
        assert_eq!(selected(&heard(), conditions, None), (expected.into(), Vec::new()), "{conditions:?}");
    }
    let documents = heard().replace("# role = Child", "# newdoc id = two");
    assert_eq!(selected(&documents, &["newdoc id=two"], None).0, "bcd");
}

#[test]
fn numbers_are_sorted_as_numbers() {
    assert_eq!(selected(&heard(), &[], Some("age")).0, "bdac");
    assert_eq!(selected(&heard(), &[], Some("role")).0, "bcad");
    let years_and_months = heard().replace("100", "2;10").replace("9.5", "10;1").replace("= 20", "= 2;9");
    assert_eq!(selected(&years_and_months, &[], Some("age")).0, "dabc");
}

#[test]
fn what_matches_nothing_is_answered_with_what_there_is() {
    let warning = |conditions: &[&str], order_by| selected(&heard(), conditions, order_by).1.concat();
    let values = "no sentence has `role=mother`; the values are `Mother`, `Child`, `Father`";
    assert_eq!(warning(&["role=mother"], None), values);
    assert_eq!(warning(&["role!=mother"], None), values);
    assert_eq!(warning(&[], Some("Age")), "no sentence has the key `Age`; the keys are `role`, `age`");
    assert!(warning(&["role=Child", "age>10"], None).contains("none meets them all"));
}

#[test]
fn each_word_of_each_sample_is_found_in_its_file() {
    let files = sound_files().map(|(format, text)| (format, format!("\u{feff}{}", text.replace('\n', "\r\n"))));
    let order_by_age = Selection { conditions: Vec::new(), order_by: Some("age".into()) };
    let mut importer = Importer::new(Options { no_punctuation: true, ..Options::default() }).selecting(order_by_age);
    let files = files.into_iter().chain([(Format::Conllu, heard())]).collect_vec();
    for (format, text) in &files {
        importer.add(*format, text);
    }
    let (text, map) = importer.finish_with_map();
    let project = abgram::ide::learn_text(&text);
    assert_eq!(map.samples().len(), project.corpus().sample_count());
    assert_eq!(text.lines().nth(map.samples()[0].written_at - 1), Some("b"));
    for (source, (_, sample)) in map.samples().iter().zip(project.corpus().samples()) {
        for (place, word) in map.words(source).iter().zip_eq(sample.words()) {
            let written = &files[source.file].1.lines().nth(place.line - 1).unwrap()[place.columns.clone()];
            let word = project.corpus().vocabulary().spelling(word).0;
            assert!(written == word || (written.contains(['\\', '"']) || written.ends_with("B-")), "{written}, {word}");
        }
    }
}
