//! From text to a reduced term.

use std::ops::Range;

use super::names;
use super::parser::{Syntax, parse};
use super::reduce::{Reducer, join, not};
use super::source::{ReadError, Source};
use super::term::{Binder, Limit, Meaning, Shape};

/// A meaning as it was read.
#[derive(Clone, Debug)]
pub struct Written {
    pub meaning: Meaning,
    /// Variables that stand after the end of their binder's scope. The last `x` of `\x.P(x) & Q(x)` is one, as a binder
    /// reaches no further than a connective.
    pub strays: Vec<Range<usize>>,
}

/// Reads and reduces a meaning, given without its braces.
pub fn read(text: &str) -> Result<Written, ReadError> {
    let source = Source::new(text)?;
    source.check_nesting()?;
    source.check_binders()?;
    let syntax = parse(&source.tokens).map_err(|at| source.unexpected(at))?;
    let mut lowering = Lowering {
        source: &source,
        reducer: Reducer::default(),
        scope: Vec::new(),
        closed: Vec::new(),
        strays: Vec::new(),
    };
    let meaning = lowering.lower(&syntax).map_err(|limit| ReadError::limit(0..text.len(), limit.to_string()))?;
    Ok(Written { meaning, strays: lowering.strays })
}

struct Lowering<'a> {
    source: &'a Source<'a>,
    reducer: Reducer,
    /// The bound variables, innermost last.
    scope: Vec<&'a str>,
    /// The variables whose scope has ended.
    closed: Vec<&'a str>,
    strays: Vec<Range<usize>>,
}

impl Lowering<'_> {
    fn lower(&mut self, syntax: &Syntax) -> Result<Meaning, Limit> {
        match syntax {
            Syntax::Name(at) => Ok(self.name(*at)),
            Syntax::Not(operand) => not(&self.lower(operand)?),
            Syntax::Bind(binder, variables, body) => self.binding(*binder, variables, body),
            Syntax::Apply(head, arguments) => arguments.iter().try_fold(self.lower(head)?, |function, argument| {
                let argument = self.lower(argument)?;
                self.reducer.apply(&function, &argument)
            }),
            Syntax::Join(connective, first, rest) => {
                rest.iter().try_fold(self.lower(first)?, |left, right| join(*connective, &left, &self.lower(right)?))
            }
            Syntax::Equations(first, rest) => rest.iter().try_fold(self.lower(first)?, |left, (is_equal, right)| {
                let equation = Meaning::new(Shape::Equal(left, self.lower(right)?))?;
                if *is_equal { Ok(equation) } else { not(&equation) }
            }),
        }
    }

    fn name(&mut self, at: usize) -> Meaning {
        let name = self.source.spelling(at);
        if let Some(index) = self.scope.iter().rev().position(|&variable| variable == name) {
            return Meaning::bound(index as u32);
        }
        if self.closed.contains(&name) {
            self.strays.push(self.source.ranges[at].clone());
        }
        Meaning::name(names::unescaped(name))
    }

    fn binding(&mut self, binder: Binder, variables: &[usize], body: &Syntax) -> Result<Meaning, Limit> {
        let outer = self.scope.len();
        self.scope.extend(variables.iter().map(|&at| self.source.spelling(at)));
        let mut term = self.lower(body)?;
        for name in self.scope.drain(outer..).rev() {
            let hint = names::variable(name).expect("the names after binders were checked");
            term = Meaning::new(Shape::Bind(binder, hint, term))?;
            self.closed.push(name);
        }
        Ok(term)
    }
}
