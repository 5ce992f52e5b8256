//! What the theory of classical grammars can say of one that has more. It reasons about application and plain types.

use super::{Error, Grammar};
use crate::grammar;
use crate::theory::MOST_INSTANCES;

impl Grammar {
    /// The grammar itself if it is classical, and otherwise its expansion into plain entries. Any rules are left out.
    pub(super) fn plain(&self) -> Result<&grammar::Grammar, Error> {
        let grammar = self.learned();
        if self.expandables().is_empty() {
            return Ok(grammar);
        }
        self.expansion.get_or_init(|| grammar.expanded().ok()).as_ref().ok_or_else(|| self.too_many_instances())
    }

    pub(super) fn too_many_instances(&self) -> Error {
        Error::Limit(format!(
            "this needs the {} of {} written out as plain types, and they make more than {MOST_INSTANCES}",
            self.expandables().join(" and "),
            self.corpus.name().display()
        ))
    }

    fn expandables(&self) -> Vec<&'static str> {
        let grammar = self.learned();
        let kinds = [
            ("schemata", grammar.types().has_schemata()),
            ("features", !grammar.types().features().is_empty()),
            ("goals", grammar.goals().len() > 1),
        ];
        kinds.into_iter().filter(|&(_, is_used)| is_used).map(|(kind, _)| kind).collect()
    }

    /// What to say of a result that is about [`Grammar::plain`], if that is another grammar.
    pub(super) fn describe_expansion(&self) -> Option<String> {
        let kinds = Some(self.expandables()).filter(|kinds| !kinds.is_empty())?.join(" and ");
        let reach = if self.learned().types().has_schemata() { format!("; {SCHEMATA}") } else { String::new() };
        Some(format!("the {kinds} of {} are written out as plain entries{reach}", self.corpus.name().display()))
    }

    /// What to say of phrases and contexts that were looked for among the instances of the entries.
    pub(super) fn describe_instances(&self) -> Option<String> {
        let types = self.learned().types();
        let features = "a type with features has the phrases and contexts of any of its instances";
        let schemata = "a generic such as `?X` stands for each part of the types that the grammar writes";
        match (types.features().is_empty(), types.has_schemata()) {
            (true, false) => None,
            (true, true) => Some(schemata.into()),
            (false, false) => Some(features.into()),
            (false, true) => Some(format!("{features}, and {schemata}")),
        }
    }

    /// Which sentences [`Grammar::plain`] may lack, if any.
    pub(super) fn describe_shortfall(&self) -> Option<String> {
        let (rules, has_schemata) = (self.learned().rules(), self.learned().types().has_schemata());
        let by_rules = format!("only application is used, so sentences that need `%rules {rules}` are left out");
        match (rules.is_empty(), has_schemata) {
            (true, false) => None,
            (true, true) => Some(SCHEMATA.into()),
            (false, false) => Some(by_rules),
            (false, true) => Some(format!("{by_rules}; and {SCHEMATA}")),
        }
    }

    /// Refuses a grammar with rules besides application. `task` is the subject of the message.
    pub(super) fn refuse_rules(&self, task: &str) -> Result<(), Error> {
        match self.learned().rules() {
            rules if rules.is_empty() => Ok(()),
            rules => Err(Error::Invalid(format!(
                "{task} reasons about application only, and {} has `%rules {rules}`",
                self.corpus.name().display()
            ))),
        }
    }

    /// Refuses a grammar whose [`Grammar::plain`] may lack some of its sentences.
    pub(super) fn refuse_inexact(&self, task: &str) -> Result<(), Error> {
        self.refuse_rules(task)?;
        if self.learned().types().has_schemata() { Err(self.not_plain(task, "schemata")) } else { Ok(()) }
    }

    /// Refuses all but a grammar as in the papers.
    pub(super) fn refuse_unclassical(&self, task: &str) -> Result<(), Error> {
        self.refuse_rules(task)?;
        match self.expandables().first() {
            Some(&"goals") => Err(self.not_plain(task, "several goals")),
            Some(kind) => Err(self.not_plain(task, kind)),
            None => Ok(()),
        }
    }

    pub(super) fn not_plain(&self, task: &str, kind: &str) -> Error {
        let name = self.corpus.name().display();
        Error::Invalid(format!("{task} reasons about application over plain types only, and {name} has {kind}"))
    }
}

const SCHEMATA: &str = "a generic such as `?X` stands only for the parts of the types that the grammar writes, so \
                        sentences that need any other instance are left out";
