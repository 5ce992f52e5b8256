//! Small CoNLL-U files.

/// A sentence with its comments, from words written as `form/TAG/head/relation`.
pub fn sentence(comments: &[&str], words: &str) -> String {
    let mut text: String = comments.iter().map(|comment| format!("# {comment}\n")).collect();
    for (index, word) in words.split(' ').enumerate() {
        let [form, tag, head, relation] = word.split('/').collect::<Vec<_>>()[..] else { panic!("{word}") };
        text += &format!("{}\t{form}\t{}\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n", index + 1, form.to_lowercase());
    }
    text + "\n"
}

/// Five sentences. In the third `dog` is a verb, and the fourth cannot be read.
pub fn treebank() -> String {
    [
        sentence(&["age = 3"], "The/DET/2/det dog/NOUN/3/nsubj sleeps/VERB/0/root"),
        sentence(&["age = 2"], "Zoë/PROPN/2/nsubj sees/VERB/0/root the/DET/4/det dog/NOUN/2/obj"),
        sentence(&["age = 4"], "cats/NOUN/2/nsubj dog/VERB/0/root Zoë/PROPN/2/obj"),
        sentence(&["age = 1"], "birds/NOUN/9/nsubj sing/VERB/0/root"),
        sentence(&["age = 1"], "Zoë/PROPN/2/nsubj purrs/VERB/0/root"),
    ]
    .concat()
}

/// The number, from 1, of the first line that holds this.
pub fn line_of(text: &str, part: &str) -> u64 {
    1 + text.lines().position(|line| line.contains(part)).unwrap_or_else(|| panic!("no {part:?}")) as u64
}
