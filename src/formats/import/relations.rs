//! What the relations and tags of Universal Dependencies mean for functors and categories.
//!
//! A category is split where that keeps word order apart, as subjects are from objects, and not where an open-class
//! word would only need more types.

use super::dependencies::Token;
use crate::grammar::{Slash, TypeId, Types};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Atom(&'static str),
    /// A clause that lacks its subject.
    Predicate,
}

const CLAUSE: Category = Category::Atom("s");
/// A clause with an auxiliary or an adverb outside its subject, as in a question.
const FRONTED: Category = Category::Atom("cp");
const SUBJECT: Category = Category::Atom("subj");

impl Category {
    pub fn intern(self, types: &mut Types) -> TypeId {
        match self {
            Self::Atom(name) => types.constant(name),
            Self::Predicate => {
                let (clause, subject) = (CLAUSE.intern(types), SUBJECT.intern(types));
                types.functor(Slash::Backward, clause, subject)
            }
        }
    }
}

/// What a dependent is to its head.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// The head takes it, as this category.
    Argument(Category),
    /// It takes the head.
    Functor,
}

/// The category of a head that has taken no dependent yet.
pub fn lexical(token: &Token) -> Category {
    Category::Atom(match token.tag {
        "VERB" => return Category::Predicate,
        "NOUN" => "n",
        "PROPN" | "PRON" => "np",
        "NUM" => "num",
        "AUX" => "aux",
        "ADJ" => "ap",
        "ADP" => "pp",
        _ => "adv",
    })
}

/// Of a head's two neighbours, the one with the smaller distance joins it first.
pub fn distance(token: &Token) -> u8 {
    match token.relation {
        "fixed" | "flat" | "goeswith" | "compound" | "clf" => 0,
        "amod" | "nummod" | "nmod" | "neg" => 1,
        "det" => 2,
        "obj" | "iobj" | "xcomp" | "ccomp" | "parataxis" | "attr" | "pobj" | "scomp" => 3,
        "cop" | "aux" => 5,
        "nsubj" | "csubj" | "expl" => 6,
        "obl" | "case" | "mark" => 7,
        "conj" | "cc" => 8,
        "punct" | "discourse" | "vocative" => 9,
        _ => 4,
    }
}

/// The role of a dependent, and the category of the phrase that it makes with its head.
pub fn attach(head: Category, relation: &str, dependent: Category) -> (Role, Category) {
    let has_subject = [CLAUSE, FRONTED].contains(&head);
    match relation {
        "nsubj" | "csubj" | "expl" => (Role::Argument(SUBJECT), CLAUSE),
        // An object beyond the subject has been moved, like `what` in a question.
        "obj" | "iobj" if has_subject => (Role::Functor, head),
        "obj" | "iobj" | "xcomp" | "parataxis" => (Role::Argument(dependent), head),
        "ccomp" => (Role::Argument(CLAUSE), head),
        "attr" => (Role::Argument(dependent), if has_subject { head } else { Category::Predicate }),
        "pobj" => (Role::Argument(dependent), Category::Atom("pp")),
        "scomp" => (Role::Argument(CLAUSE), Category::Atom("sbar")),
        "aux" | "cop" | "neg" | "advmod" | "discourse" | "vocative" if has_subject => (Role::Functor, FRONTED),
        "aux" | "cop" => (Role::Functor, Category::Predicate),
        "det" => (Role::Functor, Category::Atom("np")),
        "mark" => (Role::Functor, Category::Atom("sbar")),
        "case" => (Role::Functor, Category::Atom("pp")),
        _ => (Role::Functor, head),
    }
}
