//! The grammar of NLTK's logic package, with its precedences.

use chumsky::IterParser;
use chumsky::error::Cheap;
use chumsky::input::MapExtra;
use chumsky::prelude::{Parser, choice, extra, just, recursive, select};

use super::lexer::Token;
use super::term::{Binder, Connective};

/// Names are indices of tokens. Chains are flat, so that the tree is no deeper than the nesting of the text.
pub(super) enum Syntax {
    Name(usize),
    Apply(Box<Syntax>, Vec<Syntax>),
    Bind(Binder, Vec<usize>, Box<Syntax>),
    Not(Box<Syntax>),
    /// Each further operand, and whether it is said to be equal.
    Equations(Box<Syntax>, Vec<(bool, Syntax)>),
    Join(Connective, Box<Syntax>, Vec<Syntax>),
}

type Tokens<'a> = &'a [Token<'a>];
type Extra = extra::Err<Cheap>;

/// The tree, or the index of the first token that does not fit.
pub(super) fn parse<'a>(tokens: Tokens<'a>) -> Result<Syntax, usize> {
    expression().parse(tokens).into_result().map_err(|errors| errors.first().map_or(0, |error| error.span().start))
}

fn expression<'a>() -> impl Parser<'a, Tokens<'a>, Syntax, Extra> {
    recursive(|expression| {
        let name = select! { Token::Name(_) => () }
            .map_with(|(), extra: &mut MapExtra<'a, '_, Tokens<'a>, Extra>| extra.span().start);
        let arguments = (expression.clone().separated_by(just(Token::Comma)).at_least(1).collect::<Vec<_>>())
            .delimited_by(just(Token::Open), just(Token::Close));
        let variables = name.repeated().at_least(1).collect::<Vec<_>>().then_ignore(just(Token::Dot).or_not());
        let bind = |((binder, variables), body)| Syntax::Bind(binder, variables, Box::new(body));
        let equations = recursive(|equations| {
            // The operand of `\` or `-`, which takes no more than one list of arguments.
            let tight = recursive(|tight| {
                choice((
                    name.map(Syntax::Name)
                        .then(arguments.clone().or_not())
                        .map(|(head, list)| applied(head, list.unwrap_or_default())),
                    expression.delimited_by(just(Token::Open), just(Token::Close)),
                    just(Token::Not).ignore_then(tight.clone()).map(|operand| Syntax::Not(Box::new(operand))),
                    just(Token::Binder(Binder::Lambda)).to(Binder::Lambda).then(variables).then(tight).map(bind),
                    select! { Token::Binder(binder) if binder != Binder::Lambda => binder }
                        .then(variables)
                        .then(equations)
                        .map(bind),
                ))
            });
            let application = (tight.then(arguments.repeated().collect::<Vec<_>>()))
                .map(|(head, lists)| applied(head, lists.into_iter().flatten().collect()));
            let sign = select! { Token::Equal => true, Token::Unequal => false };
            application
                .clone()
                .then(sign.then(application).repeated().collect::<Vec<_>>())
                .map(|(first, rest)| if rest.is_empty() { first } else { Syntax::Equations(Box::new(first), rest) })
        });
        let mut operand = equations.boxed();
        for connective in [Connective::And, Connective::Or, Connective::Implies, Connective::Iff] {
            let rest = just(Token::Connective(connective)).ignore_then(operand.clone()).repeated().collect::<Vec<_>>();
            operand = (operand.then(rest))
                .map(
                    move |(first, rest)| {
                        if rest.is_empty() { first } else { Syntax::Join(connective, Box::new(first), rest) }
                    },
                )
                .boxed();
        }
        operand
    })
}

fn applied(head: Syntax, arguments: Vec<Syntax>) -> Syntax {
    if arguments.is_empty() { head } else { Syntax::Apply(Box::new(head), arguments) }
}
