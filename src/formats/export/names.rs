//! Names that another program can read.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::grammar::print::TypePrinter;
use crate::grammar::{Notation, Type, TypeId, Types};

/// The primitive types with their new names: the goal, and then the others from the shortest.
pub fn rename_atoms(
    types: &Types,
    goal: TypeId,
    atoms: impl Iterator<Item = TypeId>,
    legal: impl Fn(&str) -> String,
) -> Vec<(TypeId, String)> {
    let printer = TypePrinter::new(types, Notation::Ccg);
    let written = |ty| match types[ty] {
        Type::Constant(name) => (types.name(name).to_owned(), ty),
        _ => (printer.whole(ty), ty),
    };
    let others = atoms.filter(|&ty| ty != goal && matches!(types[ty], Type::Constant(_) | Type::Variable(_)));
    let others = others
        .unique()
        .map(written)
        .sorted_by_cached_key(|(name, ty)| (name.len(), name.clone(), types.is_ground(*ty)));
    let (old, atoms): (Vec<String>, Vec<TypeId>) = [written(goal)].into_iter().chain(others).unzip();
    atoms.into_iter().zip(rename(&old, legal)).collect()
}

/// `legal` makes a name legal, and leaves a legal one as it is. Letters are added to keep names apart.
pub fn rename(names: &[String], legal: impl Fn(&str) -> String) -> Vec<String> {
    let mut unchanged: FxHashSet<&str> = names.iter().map(String::as_str).filter(|&name| legal(name) == name).collect();
    let mut taken: FxHashSet<String> = unchanged.iter().map(|&name| name.into()).collect();
    let mut suffixes = (0..).map(letters);
    let new_name = |old: &String| {
        let stem = legal(old);
        let mut name = stem.clone();
        while !unchanged.remove(old.as_str()) && !taken.insert(name.clone()) {
            name = format!("{stem}{}", suffixes.next().unwrap_or_default());
        }
        name
    };
    names.iter().map(new_name).collect()
}

/// It writes result first, with these names.
pub fn printer_with<'a>(types: &'a Types, names: &[(TypeId, String)]) -> TypePrinter<'a> {
    let mut printer = TypePrinter::new(types, Notation::Ccg);
    for (ty, name) in names {
        printer.alias(*ty, name.clone());
    }
    printer
}

/// `A` to `Z`, then `BA`, and so on.
fn letters(number: usize) -> String {
    let digits = std::iter::successors(Some(number), |&rest| (rest >= 26).then_some(rest / 26)).collect_vec();
    digits.iter().rev().map(|rest| char::from(b'A' + (rest % 26) as u8)).collect()
}
