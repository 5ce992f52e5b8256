//! Prints a meaning as NLTK would, except where NLTK could not read its own output back.

use std::fmt::{self, Display, Formatter, Write};

use rustc_hash::FxHashSet;

use super::names;
use super::term::{Binder, Connective, Hint, Meaning, Shape};

/// With `{:#}` it has the signs of logic, for typesetting.
impl Display for Meaning {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut printer =
            Printer { has_signs: f.alternate(), out: String::new(), scope: Vec::new(), taken: FxHashSet::default() };
        printer.reserve_names(self);
        printer.term(self)?;
        f.pad(&printer.out)
    }
}

impl fmt::Debug for Meaning {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}

struct Printer {
    has_signs: bool,
    out: String,
    /// The names of the bound variables, innermost last.
    scope: Vec<String>,
    /// The names in scope, and the free ones.
    taken: FxHashSet<String>,
}

impl Printer {
    fn reserve_names(&mut self, term: &Meaning) {
        if let Shape::Name(name) = term.shape()
            && names::variable(name).is_some()
        {
            self.taken.insert(name.to_string());
        }
        for part in term.shape().parts() {
            self.reserve_names(part);
        }
    }

    fn fresh_name(&self, hint: Hint, is_applied: bool) -> String {
        names::candidates(hint, is_applied).find(|name| !self.taken.contains(name)).expect("candidates never run out")
    }

    fn term(&mut self, term: &Meaning) -> fmt::Result {
        match term.shape() {
            Shape::Name(name) => self.out.write_str(name),
            Shape::Bound(index) => self.out.write_str(&self.scope[self.scope.len() - 1 - *index as usize]),
            Shape::Apply(..) => self.application(term),
            Shape::Bind(binder, ..) => self.binding(*binder, term),
            Shape::Not(operand) => {
                self.out += self.choose("-", "¬");
                self.term(operand)
            }
            Shape::Join(connective, left, right) => {
                let operands = [left.operands(*connective), right.operands(*connective)].concat();
                self.bracketed(&operands, self.sign(*connective))
            }
            Shape::Equal(left, right) if ends_in_quantifier(left) => {
                self.out.push('(');
                self.bracketed(&[left], "")?;
                self.out += " = ";
                self.term(right)?;
                self.out.write_char(')')
            }
            Shape::Equal(left, right) => self.bracketed(&[left, right], " = "),
        }
    }

    fn bracketed(&mut self, terms: &[&Meaning], separator: &str) -> fmt::Result {
        for (index, term) in terms.iter().enumerate() {
            self.out += if index == 0 { "(" } else { separator };
            self.term(term)?;
        }
        self.out.write_char(')')
    }

    fn application(&mut self, term: &Meaning) -> fmt::Result {
        let (mut head, mut arguments) = (term, Vec::new());
        while let Shape::Apply(function, argument) = head.shape() {
            arguments.push(argument);
            head = function;
        }
        arguments.reverse();
        match head.shape() {
            Shape::Name(name) if names::is_individual(name) => write!(self.out, "{name}_")?,
            Shape::Name(_) | Shape::Bound(_) => self.term(head)?,
            // NLTK reads no arguments after a quantifier or an equation, so a variable stands in for it.
            _ => {
                let name = self.fresh_name(Hint::letter('F'), true);
                write!(self.out, "((\\{name}.{name}")?;
                self.bracketed(&arguments, ",")?;
                self.out.push(')');
                self.bracketed(&[head], "")?;
                return self.out.write_char(')');
            }
        }
        self.bracketed(&arguments, ",")
    }

    fn binding(&mut self, binder: Binder, mut term: &Meaning) -> fmt::Result {
        let sign = match binder {
            Binder::Lambda => self.choose("\\", "λ"),
            Binder::All => self.choose("all ", "∀"),
            Binder::Exists => self.choose("exists ", "∃"),
            Binder::Iota => self.choose("iota ", "℩"),
        };
        self.out += sign;
        let outer = self.scope.len();
        while let Shape::Bind(own, hint, body) = term.shape()
            && *own == binder
        {
            let name = self.fresh_name(*hint, is_applied(body, 0));
            self.taken.insert(name.clone());
            self.scope.push(name);
            term = body;
        }
        write!(self.out, "{}.", self.scope[outer..].join(if self.has_signs { sign } else { " " }))?;
        self.term(term)?;
        for name in self.scope.drain(outer..) {
            self.taken.remove(&name);
        }
        Ok(())
    }

    fn sign(&self, connective: Connective) -> &'static str {
        match connective {
            Connective::And => self.choose(" & ", " ∧ "),
            Connective::Or => self.choose(" | ", " ∨ "),
            Connective::Implies => self.choose(" -> ", " → "),
            Connective::Iff => self.choose(" <-> ", " ↔ "),
        }
    }

    fn choose(&self, plain: &'static str, sign: &'static str) -> &'static str {
        if self.has_signs { sign } else { plain }
    }
}

/// Whether a `=` after the term would be read as part of it.
fn ends_in_quantifier(term: &Meaning) -> bool {
    match term.shape() {
        Shape::Bind(Binder::Lambda, _, body) | Shape::Not(body) => ends_in_quantifier(body),
        shape => matches!(shape, Shape::Bind(..)),
    }
}

fn is_applied(term: &Meaning, index: u32) -> bool {
    match term.shape() {
        _ if !term.reaches(index) => false,
        Shape::Apply(function, _) if *function.shape() == Shape::Bound(index) => true,
        shape => shape.parts().any(|part| is_applied(part, index + shape.binders())),
    }
}
