//! What is said of a word that other grammars, which fit as well, give other types.

use crate::grammar::{WordId, print};
use crate::ide::features::blocks::Block;
use crate::ide::location::FileId;
use crate::ide::prose::{code, list};
use crate::ide::snapshot::Snapshot;
use crate::learn::{Remedy, doubt};

pub fn show_doubt(snapshot: &Snapshot, word: WordId, file: FileId) -> Vec<Block> {
    // While a search runs, the outcome is of other lines.
    let doubt = snapshot.is_learned().then(|| doubt(&snapshot.corpus, snapshot.outcome(), word));
    let Some(doubt) = doubt.flatten() else { return Vec::new() };
    let vocabulary = snapshot.corpus.vocabulary();
    let printer = print::TypePrinter::new(doubt.rival.types(), snapshot.notation(file));
    let types = list(doubt.rival.entries(word).iter().map(|&ty| code(printer.brief(ty))), 3, "and");
    let name = code(print::word(vocabulary, word));
    let story = format!("other grammars fit the samples about as well. In one of them {name} is {types}");
    match doubt.remedy {
        None => vec![Block::sentence(story)],
        Some(Remedy::Atom(assigned)) => {
            let names = ('a'..='z').map(String::from).chain((1..).map(|number| format!("a{number}")));
            let atom = names.into_iter().find(|name| snapshot.corpus.types().find_constant(name).is_none());
            let assignment = code(format!("{} : {}", print::word(vocabulary, assigned), atom.unwrap_or_default()));
            vec![Block::sentence(format!("{story}. An assignment such as {assignment} would settle the most"))]
        }
        Some(Remedy::Bracket { line, phrase }) => {
            let statement = snapshot.sound_statement(line);
            let written = code(print::phrase(&phrase, vocabulary, |_| String::new()));
            vec![
                Block::sentence(format!("{story}. Writing this would settle the most:")),
                Block::Links(vec![(statement.location(statement.tree.range.clone()), written.into())]),
            ]
        }
    }
}
