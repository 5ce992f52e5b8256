//! `%learn`, `%budget`, `%goal` and `%notation`: which of several holds, and what it says.

use super::loading::{File, Site, Written, reachable};
use crate::ide::diagnostic::{Code, Diagnostic};
use crate::ide::location::FileId;
use crate::ide::prose::{Prose, code};
use crate::learn::{Class, Settings};
use crate::syntax;
use crate::syntax::{Directive, SyntaxError};

/// What the command line sets in place of the files' directives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    pub class: Option<Class>,
    pub budget: Option<u64>,
}

/// Reads what `%learn` takes. An error's ranges are in `text`.
pub fn read_class(text: &str) -> Result<Class, SyntaxError> {
    Class::named(text).ok_or_else(|| {
        let digits: String = text.chars().filter(char::is_ascii_digit).collect();
        let numbered = format!("{}-valued", if digits.is_empty() { "2" } else { &digits });
        let candidates = Class::NAMED.iter().map(|&(name, _)| name).chain([numbered.as_str()]);
        let meant = syntax::closest(text, candidates).or((digits == text).then_some(&numbered)).filter(|name| Class::named(name).is_some());
        let classes = "the classes are `rigid`, `N-valued` for N of 1 or more, `least-valued`, `optimal`, `minimal`, `minimal-lex` and `general`";
        let advice = meant.map_or(classes.into(), |name| format!("did you mean `{name}`?"));
        let error = SyntaxError::new(0..text.len(), format!("{} is not a class; {advice}", Prose::from(code(text))));
        meant.into_iter().fold(error, SyntaxError::with_replacement)
    })
}

/// Reads what `%budget` takes. An error's ranges are in `text`.
pub fn read_budget(text: &str) -> Result<u64, SyntaxError> {
    text.replace('_', "").parse().ok().filter(|&steps| steps > 0).ok_or_else(|| {
        let message = format!("a budget is a whole number of steps, one or more, such as {}", Settings::DEFAULT_BUDGET);
        SyntaxError::new(0..text.len(), message)
    })
}

/// The value that a `%learn` or `%budget` line sets.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Class(Class),
    Budget(u64),
}

pub fn read_setting(directive: &Directive, text: &str) -> Option<Result<Setting, SyntaxError>> {
    let (range, setting) = match directive {
        Directive::Learn(range) => (range, read_class(&text[range.clone()]).map(Setting::Class)),
        Directive::Budget(range) => (range, read_budget(&text[range.clone()]).map(Setting::Budget)),
        _ => return None,
    };
    Some(setting.map_err(|error| error.shifted(range.start)))
}

/// Decides between the directives of a problem's files.
pub struct Precedence<'a> {
    pub files: &'a [File],
    pub problems: &'a mut Vec<Diagnostic<Site>>,
}

impl Precedence<'_> {
    pub fn settings(&mut self, roots: &[FileId], directives: &[Written], overrides: Overrides) -> Settings {
        let (mut classes, mut budgets) = (Vec::new(), Vec::new());
        for written in directives {
            match read_setting(&written.directive, &written.text) {
                Some(Ok(Setting::Class(class))) => classes.push((written, class)),
                Some(Ok(Setting::Budget(steps))) => budgets.push((written, steps)),
                _ => {}
            }
        }
        let defaults = Settings::default();
        Settings {
            class: overrides.class.or_else(|| self.choose(roots, &classes)).unwrap_or(defaults.class),
            budget: overrides.budget.or_else(|| self.choose(roots, &budgets)).unwrap_or(defaults.budget),
        }
    }

    /// The value set first in the file nearest to `roots`. Each that differs from it is reported.
    pub fn choose<T: Copy + PartialEq>(&mut self, roots: &[FileId], values: &[(&Written, T)]) -> Option<T> {
        let nearest = reachable(self.files, roots);
        let &(winner, chosen) =
            nearest.iter().find_map(|&file| values.iter().find(|(written, _)| written.file == file))?;
        let outranked = reachable(self.files, &[winner.file]);
        for &(loser, _) in values.iter().filter(|(written, value)| *value != chosen && nearest.contains(&written.file))
        {
            let (holds, gives_way) =
                (code(&winner.text[winner.tree.range.clone()]), code(&loser.text[loser.tree.range.clone()]));
            self.problems.push(if loser.file != winner.file && outranked.contains(&loser.file) {
                Diagnostic::new(
                    Code::Overridden,
                    winner.whole(),
                    format!("{holds} overrides {gives_way} of a used file"),
                )
                .with_related(loser.whole(), "overridden")
            } else {
                Diagnostic::new(
                    Code::Disagreement,
                    loser.whole(),
                    format!("{gives_way} disagrees with {holds}, which holds"),
                )
                .with_related(winner.whole(), "this one holds")
            });
        }
        Some(chosen)
    }
}
