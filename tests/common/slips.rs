//! Clean corpora of a small language, in which to plant a slip.

use super::treebank::sentence;

const NOUNS: [&str; 7] = ["dog", "cat", "bird", "child", "horse", "fox", "goat"];
const VERBS: [&str; 4] = ["sees", "feeds", "hears", "follows"];
const ADJECTIVES: [&str; 3] = ["old", "small", "brown"];

/// The subject, verb, adjective and object of each sentence. Every third has no adjective.
fn clauses(count: usize) -> impl Iterator<Item = (&'static str, &'static str, Option<&'static str>, &'static str)> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(move |index| {
        let [subject, verb, adjective, object] =
            [&NOUNS[..], &VERBS, &ADJECTIVES, &NOUNS].map(|words| words[random.usize(..words.len())]);
        (subject, verb, (index % 3 > 0).then_some(adjective), object)
    })
}

/// Samples without annotations, in a class that covers any slip.
pub fn corpus(count: usize) -> String {
    let mut text = String::from("%learn optimal\n");
    for (subject, verb, adjective, object) in clauses(count) {
        let object = adjective.map_or(object.into(), |adjective| format!("({adjective} > {object})"));
        text += &format!("(the > {subject}) < ({verb} > (a > {object}))\n");
    }
    text
}

pub fn treebank(count: usize) -> String {
    let mut text = String::new();
    for (subject, verb, adjective, object) in clauses(count) {
        let rest = match adjective {
            Some(adjective) => format!("a/DET/6/det {adjective}/ADJ/6/amod {object}/NOUN/3/obj"),
            None => format!("a/DET/5/det {object}/NOUN/3/obj"),
        };
        text += &sentence(&[], &format!("the/DET/2/det {subject}/NOUN/3/nsubj {verb}/VERB/0/root {rest}"));
    }
    text
}

/// A sentence for [`treebank`] in which `grey` has this head and relation. The right ones are 6 and `amod`.
pub fn with_grey(head: usize, relation: &str) -> String {
    let object = format!("a/DET/6/det grey/ADJ/{head}/{relation} fox/NOUN/3/obj");
    sentence(&["sent_id = slip"], &format!("the/DET/2/det dog/NOUN/3/nsubj sees/VERB/0/root {object}"))
}
