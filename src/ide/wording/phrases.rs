//! Words and phrases in messages.

use std::ops::Range;

use crate::corpus::Corpus;
use crate::grammar::{Node, Phrase, WordId, print};
use crate::ide::prose::{code, list};
use crate::parse::Forest;

pub fn quote_word(corpus: &Corpus, word: WordId) -> String {
    code(print::word(corpus.vocabulary(), word))
}

/// The words of a phrase at these positions.
pub fn excerpt(corpus: &Corpus, phrase: &Phrase, words: Range<usize>) -> String {
    let mut out = String::with_capacity(32);
    write_excerpt(&mut out, corpus, phrase, words);
    out
}

/// The same at the end of `out`.
pub fn write_excerpt(out: &mut String, corpus: &Corpus, phrase: &Phrase, words: Range<usize>) {
    if words.len() > 8 {
        write_excerpt(out, corpus, phrase, words.start..words.start + 3);
        out.push_str(" … ");
        return write_excerpt(out, corpus, phrase, words.end - 3..words.end);
    }
    for (index, word) in phrase.words().skip(words.start).take(words.len()).enumerate() {
        if index > 0 {
            out.push(' ');
        }
        out.push_str(&print::word(corpus.vocabulary(), word));
    }
}

/// An application with the words of its two parts, such as `(the dog) < walks`.
pub fn outline(corpus: &Corpus, phrase: &Phrase, node: usize) -> String {
    let (words, right) = (phrase.word_ranges(), node - 1);
    let [left, right] = [phrase.starts()[right] - 1, right].map(|part| {
        let text = excerpt(corpus, phrase, words[part].clone());
        if words[part].len() > 1 { format!("({text})") } else { text }
    });
    let mark = if let Node::Apply(slash) = phrase.nodes()[node] { slash.mark() } else { ' ' };
    format!("{left} {mark} {right}")
}

/// What the word at a position of a phrase takes, and what takes it.
pub fn describe_role(corpus: &Corpus, phrase: &Phrase, position: usize) -> String {
    let forest = Forest::new(phrase);
    let stretch = |span| code(excerpt(corpus, phrase, forest.words(span)));
    let mut roles = Vec::new();
    let mut ending = Some("heads the line".to_owned());
    let above =
        phrase.nodes().iter().enumerate().filter(|&(node, _)| forest.words(forest.of_node(node)).contains(&position));
    for (node, &kind) in above {
        match kind {
            Node::Apply(slash) => {
                let span = forest.of_node(node);
                let (functor, argument) = slash.orient(forest.part(span, 0, 1), forest.part(span, 1, 1));
                if forest.words(argument).contains(&position) {
                    ending = Some(format!("is the argument of {}", stretch(functor)));
                    break;
                }
                roles.push(format!("{} on its {}", stretch(argument), slash.side()));
            }
            Node::Open(_) => {
                ending = None;
                break;
            }
            Node::Word(_) | Node::Annotate(_) => {}
        }
    }
    let takes = (!roles.is_empty()).then(|| format!("takes {}", list(roles.into_iter(), 3, "and")));
    match (takes, ending) {
        (Some(takes), Some(ending)) => format!("{takes}, and then {ending}"),
        (takes, ending) => takes.or(ending).unwrap_or_else(|| "is used".into()),
    }
}
