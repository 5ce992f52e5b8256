//! What could be typed at the cursor: a directive or its value, a type, or a word.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::tokens::{TokenKind, kind_of};
use crate::grammar::{RuleFamily, Type, TypeId, WordId, normalize, print};
use crate::ide::location::FileId;
use crate::ide::lookup::census::Census;
use crate::ide::project::reader::PhraseReader;
use crate::ide::prose::count;
use crate::ide::snapshot::Snapshot;
use crate::learn::Class;
use crate::syntax;
use crate::syntax::{KEYWORDS, Lexeme, TextRange, Token};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub text: String,
    pub detail: String,
    pub kind: TokenKind,
}

/// The most completions. Typing more narrows them.
const LISTED: usize = 200;
/// How many whole types are offered where one starts.
const COMMON_TYPES: usize = 20;
/// In a longer phrase, no words are looked for that fit.
const LONGEST: usize = 60;
/// Stands for the word that is being typed. Only a quoted word can hold a control character.
const GAP: &str = "\"\\u0001\"";

fn tokens(text: &str) -> Vec<Lexeme> {
    let mut tokens = Vec::new();
    syntax::tokenize(text, &mut tokens);
    tokens
}

/// The range that a completion replaces, and the completions, the best first.
pub fn completions(snapshot: &Snapshot, file: FileId, offset: usize) -> Option<(TextRange, Vec<Completion>)> {
    let rope = snapshot.text(file);
    let line = rope.byte_to_line(offset);
    let (start, text) = match snapshot.lines_in(file, offset..offset).next() {
        Some(id) => snapshot.source(id),
        None => (rope.line_to_byte(line), rope.line(line).into()),
    };
    let (head, tail) = text.split_at_checked(offset - start)?;
    let mut before = tokens(head);
    if before.last().is_some_and(|last| last.token == Token::UnclosedMeaning) {
        return None;
    }
    if let Some((from, completions)) = complete_feature(snapshot, head, &before) {
        return Some((start + from..offset, completions));
    }
    let mut from = head.len();
    while let Some(last) = before.pop_if(|last| last.range.end == from && is_typed_through(last.token)) {
        from = last.range.start;
    }
    if before.last().is_some_and(|last| last.token == Token::Comment && last.range.end == from) {
        return None;
    }
    let (head, typed) = head.split_at(from);
    let keyword = before.first().filter(|first| first.token == Token::Keyword).map(|first| &head[first.range.clone()]);
    let fixed = |kind, items: &mut dyn Iterator<Item = (&str, &str)>| {
        items.map(|(text, detail)| Completion { text: text.into(), detail: detail.into(), kind }).collect()
    };
    let values = |values: &[&str]| fixed(TokenKind::Value, &mut values.iter().map(|&value| (value, "")));
    let is_in_type = tokens(&format!("{head}a")).last().is_some_and(|last| last.token == Token::Name);
    let completions = match (keyword, before.len()) {
        (_, 0) if typed.starts_with('%') => fixed(TokenKind::Keyword, &mut KEYWORDS.into_iter()),
        (Some("%learn"), 1) => {
            values(&Class::NAMED.iter().map(|&(name, _)| name).chain(["2-valued", "3-valued"]).collect_vec())
        }
        (Some("%notation"), 1) => values(&["ccg", "lambek"]),
        (Some("%rules"), _) => {
            let is_listed = |name: &str| before.iter().any(|lexeme| head[lexeme.range.clone()] == *name);
            values(&RuleFamily::ALL.map(RuleFamily::name).into_iter().filter(|name| !is_listed(name)).collect_vec())
        }
        (Some("%type"), 1) | (Some("%feature"), _) => return None,
        _ if is_in_type => {
            let is_whole =
                before.last().is_some_and(|last| matches!(last.token, Token::Colon | Token::Comma | Token::Equals));
            complete_type(snapshot, file, typed, is_whole)
        }
        (Some(_), _) => return None,
        (None, _) => complete_word(snapshot, file, typed, &fitting(snapshot, file, head, &before, tail)),
    };
    Some((start + from..offset, completions))
}

/// In a feature list that is open at the end of `head`: where its last value starts, and what that could be.
fn complete_feature(snapshot: &Snapshot, head: &str, before: &[Lexeme]) -> Option<(usize, Vec<Completion>)> {
    let (features, open) = (snapshot.corpus.types().features(), head.rfind('[')?);
    let follows_name = before.iter().any(|lexeme| lexeme.token == Token::Name && lexeme.range.end == open);
    if features.is_empty() || !follows_name || head[open..].contains(']') {
        return None;
    }
    let mut items = head[open + 1..].split(',').map(str::trim_start).collect_vec();
    let last = items.pop()?;
    let given = items.iter().filter_map(|item| Some(features.read_item(item.trim()).ok()?.0)).collect_vec();
    let (named, typed) =
        last.split_once('=').map_or((None, last), |(name, value)| (Some(name.trim()), value.trim_start()));
    let mut completions = Vec::new();
    for (index, feature) in features.iter().enumerate() {
        if named.map_or(given.contains(&index), |name| name != feature.name) {
            continue;
        }
        let variable = feature.name.chars().find(|c| c.is_alphabetic()).map(|initial| format!("?{initial}"));
        completions.extend(feature.values.iter().chain(&variable).map(|value| Completion {
            text: if named.is_some() { value.clone() } else { features.spell_item(index, value) },
            detail: feature.name.clone(),
            kind: TokenKind::Value,
        }));
    }
    Some((head.len() - typed.len(), completions))
}

fn complete_type(snapshot: &Snapshot, file: FileId, typed: &str, is_whole: bool) -> Vec<Completion> {
    let (grammar, printer) = (snapshot.grammar(), snapshot.printer(file));
    let written = print::TypePrinter::new(snapshot.corpus.types(), snapshot.notation(file));
    let abbreviations = snapshot.lowering.scopes[file.0].abbreviations.iter();
    let abbreviations = abbreviations.map(|(name, &ty)| (name.clone(), written.brief(ty), TokenKind::Abbreviation));
    let constants = grammar.types().ids().filter(|&ty| matches!(grammar.types()[ty], Type::Constant(_)));
    let constants = constants.map(|ty| {
        (printer.brief(ty), if ty == grammar.goal() { "the goal" } else { "" }.to_owned(), TokenKind::Constant)
    });
    let generic = ("?X".to_owned(), "any type, afresh at each use".to_owned(), TokenKind::Variable);
    let names = abbreviations.chain(constants).sorted_by(|a, b| a.0.cmp(&b.0));
    let holders = if is_whole { snapshot.get::<Census>().words.clone() } else { Vec::new() };
    let common = grammar
        .types()
        .ids()
        .zip(holders)
        .filter(|&(ty, words)| words > 0 && !matches!(grammar.types()[ty], Type::Constant(_)));
    let common = common.k_smallest_by_key(COMMON_TYPES, |&(ty, words)| (Reverse(words), ty));
    let common = common.map(|(ty, words)| (printer.brief(ty), count(words, "word"), TokenKind::Constant));
    // What is being typed has already become a constant.
    let typed = &*normalize(typed);
    let all = names
        .chain(common)
        .chain([generic])
        .filter(|(text, ..)| text != typed && text.contains(typed) && !text.contains('…'));
    all.take(LISTED).map(|(text, detail, kind)| Completion { text, detail, kind }).collect()
}

fn complete_word(
    snapshot: &Snapshot,
    file: FileId,
    typed: &str,
    fitting: &FxHashMap<TypeId, usize>,
) -> Vec<Completion> {
    let (grammar, vocabulary, printer) = (snapshot.grammar(), snapshot.corpus.vocabulary(), snapshot.printer(file));
    let (own, typed) = (snapshot.word_written(typed), normalize(typed.trim_matches('"')).to_lowercase());
    let is_only_here = |word| snapshot.corpus.uses(word).len() + snapshot.corpus.assigned(word).len() <= 1;
    let mut name = String::new();
    let ranked = grammar.words().filter(|&word| Some(word) != own || !is_only_here(word)).filter_map(|word| {
        let (text, sense) = vocabulary.spelling(word);
        name.clear();
        name.extend([text].into_iter().chain(sense.into_iter().flat_map(|sense| ["@", sense])));
        let at = if name.is_ascii() {
            name.make_ascii_lowercase();
            name.find(&typed)?
        } else {
            name.to_lowercase().find(&typed)?
        };
        let fits = grammar.entries(word).iter().map(|&ty| (fitting.get(&ty).copied().unwrap_or(usize::MAX), ty));
        let (fit, ty) = fits.min_by_key(|&(fit, _)| fit)?;
        Some(((fit, at > 0, Reverse(snapshot.corpus.uses(word).len()), text, sense), word, ty))
    });
    let completion = |((fit, ..), word, ty): ((usize, _, _, _, _), WordId, TypeId)| {
        let more = if grammar.entries(word).len() > 1 { ", …" } else { "" };
        let detail = format!("{}{more}{}", printer.brief(ty), if fit < usize::MAX { " (fits here)" } else { "" });
        Completion { text: print::word(vocabulary, word).into(), detail, kind: kind_of(snapshot, word) }
    };
    ranked.k_smallest(LISTED).map(completion).collect()
}

/// The types that fit between `head` and `tail`, each with how well: as the rest of the whole
/// line, as the rest of its bracket, or only with the word before it.
fn fitting(snapshot: &Snapshot, file: FileId, head: &str, before: &[Lexeme], tail: &str) -> FxHashMap<TypeId, usize> {
    let rest = tail.trim_start_matches(|c: char| !c.is_whitespace() && !"()<>:".contains(c));
    let whole = format!("{head} {GAP} {rest}");
    let mut phrases = vec![format!("{whole}\n{}", ")".repeat(syntax::open_brackets(&tokens(&whole)).len()))];
    let neighbour = before.last().filter(|last| matches!(last.token, Token::Bare | Token::Quoted));
    let bracket = syntax::open_brackets(before).last().map_or(0, |&open| before[open].range.end);
    let starts = [bracket].into_iter().chain(neighbour.map(|last| last.range.start));
    phrases.extend(starts.map(|start| format!("{} {GAP} : _", &head[start..])));

    let mut fitting = FxHashMap::default();
    for (rank, text) in phrases.iter().enumerate() {
        for ty in fillers(snapshot, file, text).unwrap_or_default() {
            fitting.entry(ty).or_insert(rank);
        }
    }
    fitting
}

/// The types with which the gap of this text would make it a passing check.
fn fillers(snapshot: &Snapshot, file: FileId, text: &str) -> Option<Vec<TypeId>> {
    let mut reader = PhraseReader::new(snapshot, file);
    let phrase = reader.read(text).ok().filter(|phrase| (2..=LONGEST).contains(&phrase.words().count()))?;
    let gap = reader.scratch.vocabulary().get("\u{1}", None)?;
    let (position, mut chart) = (phrase.words().position(|word| word == gap)?, snapshot.chart());
    chart.parse(&phrase, reader.scratch.types());
    Some(chart.fillers(position, &phrase, reader.scratch.types()))
}

/// Whether a token that ends at the cursor is part of what is being typed.
fn is_typed_through(token: Token) -> bool {
    matches!(token, Token::Bare | Token::Quoted | Token::UnclosedQuote | Token::Sense | Token::Name | Token::Keyword)
}
