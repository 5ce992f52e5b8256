//! What the relations and tags of Universal Dependencies mean for functors and categories.

use super::dependencies::Token;

/// What a dependent is to its head.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// The head takes it, as this category.
    Argument(&'static str),
    /// It takes the head.
    Functor,
}

fn universal<'a>(token: &Token<'a>) -> &'a str {
    token.relation.split(':').next().unwrap_or_default()
}

/// The category of a head that has taken no dependent yet.
pub fn lexical(token: &Token) -> &'static str {
    match token.tag {
        "NOUN" => "n",
        "VERB" | "AUX" => "vp",
        "ADJ" => "ap",
        "ADV" => "adv",
        "ADP" => "pp",
        _ => "np",
    }
}

/// Of a head's two neighbours, the one with the smaller distance joins it first.
pub fn distance(token: &Token) -> u8 {
    match universal(token) {
        "fixed" | "flat" | "goeswith" | "compound" => 0,
        "amod" | "nummod" | "clf" => 1,
        "det" => 2,
        "obj" | "iobj" | "xcomp" | "ccomp" => 3,
        "cop" | "aux" => 5,
        "nsubj" | "csubj" | "expl" => 6,
        "case" | "mark" => 7,
        "conj" | "cc" => 8,
        "punct" | "discourse" | "vocative" | "parataxis" => 9,
        _ => 4,
    }
}

/// The role of a dependent, and the category of the phrase that it makes with a head of this category.
pub fn attach(head: &'static str, token: &Token) -> (Role, &'static str) {
    match universal(token) {
        "nsubj" | "expl" => (Role::Argument("np"), "s"),
        "csubj" => (Role::Argument("cp"), "s"),
        "obj" | "iobj" => (Role::Argument("np"), head),
        "ccomp" => (Role::Argument("s"), head),
        "xcomp" => (Role::Argument("vp"), head),
        "det" => (Role::Functor, "np"),
        "case" => (Role::Functor, "pp"),
        "cop" if head != "s" => (Role::Functor, "vp"),
        _ => (Role::Functor, head),
    }
}
