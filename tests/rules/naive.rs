//! A parser that tries every rule on every pair, and keeps every distinct meaning. It never calls the library.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use crate::common::model::{Side, Ty};

#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    pub composition: bool,
    pub crossed: bool,
    pub raising: bool,
    pub substitution: bool,
}

impl Rules {
    pub fn directive(self) -> String {
        let names = ["composition", "crossed", "raising", "substitution"];
        let chosen = names.into_iter().zip([self.composition, self.crossed, self.raising, self.substitution]);
        let chosen = chosen.filter(|&(_, is_on)| is_on).map(|(name, _)| name).join(", ");
        if chosen.is_empty() { String::new() } else { format!("%rules {chosen}\n") }
    }
}

/// A meaning, with functions as Rust's own.
#[derive(Clone)]
enum Value {
    Constant(String),
    Variable(usize),
    Call(Rc<Value>, Rc<Value>),
    Function(Rc<dyn Fn(Value) -> Value>),
}

enum Term {
    Constant(String),
    Variable(usize),
    Call(Box<Term>, Box<Term>),
    Lambda(usize, Box<Term>),
}

fn function(body: impl Fn(Value) -> Value + 'static) -> Value {
    Value::Function(Rc::new(body))
}

impl Value {
    fn of(&self, argument: Value) -> Value {
        match self {
            Self::Function(body) => body(argument),
            _ => Self::Call(self.clone().into(), argument.into()),
        }
    }

    /// In beta-eta normal form.
    fn term(&self, fresh: &Cell<usize>) -> Term {
        match self {
            Self::Constant(name) => Term::Constant(name.clone()),
            Self::Variable(number) => Term::Variable(*number),
            Self::Call(callee, argument) => Term::Call(callee.term(fresh).into(), argument.term(fresh).into()),
            Self::Function(body) => {
                let own = fresh.replace(fresh.get() + 1);
                match body(Self::Variable(own)).term(fresh) {
                    Term::Call(callee, last)
                        if matches!(*last, Term::Variable(it) if it == own) && !callee.holds(own) =>
                    {
                        *callee
                    }
                    body => Term::Lambda(own, body.into()),
                }
            }
        }
    }

    fn written(&self) -> String {
        self.term(&Cell::new(0)).written(&[])
    }
}

impl Term {
    fn holds(&self, variable: usize) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Variable(number) => *number == variable,
            Self::Call(callee, argument) => callee.holds(variable) || argument.holds(variable),
            Self::Lambda(_, body) => body.holds(variable),
        }
    }

    /// As a check would write it.
    fn written(&self, binders: &[usize]) -> String {
        match self {
            Self::Constant(name) => name.clone(),
            Self::Variable(number) => format!("P{}", binders.iter().position(|binder| binder == number).unwrap()),
            Self::Call(callee, argument) => format!("{}({})", callee.written(binders), argument.written(binders)),
            Self::Lambda(own, body) => {
                format!("(\\P{}.({}))", binders.len(), body.written(&[binders, &[*own]].concat()))
            }
        }
    }
}

pub fn functor(side: Side, result: &Ty, argument: &Ty) -> Ty {
    Ty::functor(side, result.clone(), argument.clone())
}

pub fn parts(ty: &Ty) -> Option<(Side, &Ty, &Ty)> {
    if let Ty::Functor(side, result, argument) = ty { Some((*side, result, argument)) } else { None }
}

pub fn subtypes(ty: &Ty) -> Vec<Ty> {
    let inner = parts(ty).map(|(_, result, argument)| [subtypes(result), subtypes(argument)].concat());
    [vec![ty.clone()], inner.unwrap_or_default()].concat()
}

/// All that a primary functor, which looks to this side, makes with its neighbour there.
fn combine(rules: Rules, side: Side, (primary, f): &(Ty, Value), (secondary, g): &(Ty, Value)) -> Vec<(Ty, Value)> {
    let Some((slash, x, y)) = parts(primary) else { return Vec::new() };
    let allows = |sides: &[Side]| if sides.iter().all(|&it| it == side) { rules.composition } else { rules.crossed };
    let mut made = Vec::new();
    if slash == side && y == secondary {
        made.push((x.clone(), f.of(g.clone())));
    }
    let Some((outer, rest, z)) = parts(secondary) else { return made };
    if slash == side && y == rest && allows(&[outer]) {
        let (f, g) = (f.clone(), g.clone());
        made.push((functor(outer, x, z), function(move |a| f.of(g.of(a)))));
    }
    if let Some((inner, offered, v)) = parts(rest)
        && slash == side
        && y == offered
        && allows(&[inner, outer])
    {
        let (f, g) = (f.clone(), g.clone());
        let meaning = function(move |a| {
            let (f, g) = (f.clone(), g.of(a));
            function(move |b| f.of(g.of(b)))
        });
        made.push((functor(outer, &functor(inner, x, v), z), meaning));
    }
    if let Some((own, result, wanted)) = parts(x)
        && rules.substitution
        && (own, wanted, slash, y) == (side, rest, outer, z)
    {
        let (f, g) = (f.clone(), g.clone());
        made.push((functor(outer, result, z), function(move |a| f.of(a.clone()).of(g.of(a)))));
    }
    made
}

/// The distinct meanings with which the words are one of `goals`, if the words in `bracket` must be a constituent.
pub fn meanings(words: &[(&str, &[Ty])], bracket: &Range<usize>, goals: &[Ty], rules: Rules) -> BTreeSet<String> {
    let all_parts: BTreeSet<Ty> = words.iter().flat_map(|(_, types)| *types).flat_map(subtypes).collect();
    let mut cells: BTreeMap<(usize, usize), Vec<(Ty, Value)>> = BTreeMap::new();
    for (width, start) in (1..=words.len()).flat_map(|width| (0..=words.len() - width).map(move |start| (width, start)))
    {
        let (end, mut found) = (start + width, Vec::new());
        if width == 1 {
            found.extend(words[start].1.iter().map(|ty| (ty.clone(), Value::Constant(words[start].0.into()))));
        }
        for cut in start + 1..end {
            for (left, right) in itertools::iproduct!(&cells[&(start, cut)], &cells[&(cut, end)]) {
                found.extend(combine(rules, Side::Right, left, right));
                found.extend(combine(rules, Side::Left, right, left));
            }
        }
        for (ty, value) in found.clone().into_iter().filter(|(ty, _)| rules.raising && parts(ty).is_none()) {
            for taker in &all_parts {
                if let Some((side, result, _)) = parts(taker).filter(|&(_, _, argument)| *argument == ty) {
                    let (value, other) = (value.clone(), if side == Side::Left { Side::Right } else { Side::Left });
                    found.push((functor(other, result, taker), function(move |taker| taker.of(value.clone()))));
                }
            }
        }
        let crosses = |a: Range<usize>, b: Range<usize>| a.start < b.start && b.start < a.end && a.end < b.end;
        if crosses(start..end, bracket.clone()) || crosses(bracket.clone(), start..end) {
            found.clear();
        }
        cells.insert((start, end), found.into_iter().unique_by(|(ty, value)| (ty.clone(), value.written())).collect());
    }
    cells[&(0, words.len())].iter().filter(|(ty, _)| goals.contains(ty)).map(|(_, value)| value.written()).collect()
}
