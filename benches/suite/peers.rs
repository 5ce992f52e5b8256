//! The same work done by SWI-Prolog, Z3 and NLTK, through the drivers in `benches/peers`.

use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::Bench;
use crate::common::model::{Lexicon, Side, Tree, Ty, lines};
use crate::process::Run;

/// How long Z3 may search.
pub const Z3_LIMIT: Duration = Duration::from_secs(20);

fn driver(name: &str) -> String {
    format!("{}/benches/peers/{name}", env!("CARGO_MANIFEST_DIR"))
}

impl Bench {
    fn peer(&self, run: impl FnOnce() -> Run) -> Option<Run> {
        (!self.options.no_peers).then(|| run().clean())
    }

    /// Prints the rigid grammar, a line a word.
    pub fn prolog(&self, samples: &[Tree]) -> Option<Run> {
        self.peer(|| {
            let terms = self.file("samples.pl", lines(samples.iter().map(|sample| format!("s({}).", term(sample)))));
            self.median("swipl", &[&driver("rigid.pl")], Some(&terms))
        })
    }

    /// Prints `sat`, `unsat` or `unknown`.
    pub fn z3(&self, samples: &[Tree], k: usize) -> Option<Run> {
        self.peer(|| {
            let trees = self.file("samples.json", Value::from_iter(samples.iter().map(tree)).to_string());
            let arguments = [&*driver("valued.py"), &k.to_string(), &Z3_LIMIT.as_secs().to_string()];
            self.once(&self.options.python, &arguments, Some(&trees))
        })
    }

    /// Prints `yes` or `no` for each line of the file `strings`.
    pub fn nltk(&self, lexicon: &Lexicon, strings: &str) -> Option<Run> {
        self.peer(|| {
            let atoms = lexicon.assignments().flat_map(|(_, ty)| {
                ty.to_string()
                    .split(|c: char| !c.is_alphabetic())
                    .filter(|atom| !atom.is_empty())
                    .map(String::from)
                    .collect_vec()
            });
            let entries = lexicon.assignments().map(|(word, ty)| format!("{word} => {}", category(ty)));
            let text = format!(":- {}\n{}", ["t".into()].into_iter().chain(atoms).unique().join(", "), lines(entries));
            self.once(&self.options.python, &[&driver("chart.py"), &self.file("lexicon.ccg", text)], Some(strings))
        })
    }

    /// The same for a lexicon in NLTK's own format, with all of NLTK's rules.
    pub fn nltk_with_rules(&self, lexicon: &str, strings: &str) -> Option<Run> {
        let arguments = [&*driver("chart.py"), &self.file("lexicon.ccg", lexicon), "all"];
        self.peer(|| self.once(&self.options.python, &arguments, Some(strings)))
    }
}

fn term(structure: &Tree) -> String {
    match structure {
        Tree::Apply(side, left, right) => format!("{}({},{})", side.order("f", "b").0, term(left), term(right)),
        word => word.to_string(),
    }
}

fn tree(phrase: &Tree) -> Value {
    match phrase {
        Tree::Apply(side, left, right) => json!([side.order(">", "<").0, tree(left), tree(right)]),
        Tree::Open(items) => [json!("string")].into_iter().chain(items.iter().map(tree)).collect(),
        word => word.to_string().into(),
    }
}

/// NLTK tells the slashes inside an argument apart only if their modifiers differ, hence the dot.
fn category(ty: &Ty) -> String {
    match ty {
        Ty::Atom(name) => name.to_string(),
        Ty::Functor(Side::Right, result, argument) => format!("({}/{})", category(result), category(argument)),
        Ty::Functor(Side::Left, result, argument) => format!("({}\\.{})", category(result), category(argument)),
    }
}
