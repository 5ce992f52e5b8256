//! What a renaming is from and to, in terms that all projects share.

use std::fmt;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::grammar::{is_feature_name, is_generic_name, normalize, print};
use crate::ide::features::trial::Depth;
use crate::ide::location::FileId;
use crate::ide::lookup::symbols::Symbol;
use crate::ide::prose::{Prose, code};
use crate::syntax::{NodeKind, Parser, Spelling, TextRange, unquote};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Name {
    /// A word in all its senses.
    Word(String),
    /// A word in one sense, or with none.
    Reading(String, Option<String>),
    /// A constant or an abbreviation.
    Type(String),
    /// With the identity of its file.
    Variable(PathBuf, String),
    /// `?X` or `?n`, with the identity of its file and the start of its statement.
    Generic(PathBuf, usize, String),
    Feature(String),
    /// Of any feature.
    Value(String),
}

/// The name that a renaming starts from.
pub struct Cursor {
    /// Anything but a word in all its senses.
    pub name: Name,
    pub is_on_sense: bool,
    pub range: TextRange,
}

pub struct Renaming {
    pub old: Name,
    pub new: Name,
    /// The new name, with the quotes that it always needs.
    pub written: String,
}

impl Name {
    pub fn of_reading(written: &str) -> Self {
        let Spelling { text, sense } = Spelling::read(written);
        Self::Reading(normalize(&text).into(), sense.map(|sense| normalize(sense).into()))
    }

    pub fn of_type(written: &str, identity: &Path) -> Self {
        match Symbol::of_type(written, FileId::default()) {
            Symbol::Name(name) => Self::Type(name),
            _ => Self::Variable(identity.into(), written.into()),
        }
    }

    /// The word without its sense, or the type's name.
    pub fn text(&self) -> &str {
        match self {
            Self::Word(text) | Self::Reading(text, _) | Self::Type(text) | Self::Variable(_, text) => text,
            Self::Generic(.., text) | Self::Feature(text) | Self::Value(text) => text,
        }
    }

    pub fn is_word(&self) -> bool {
        matches!(self, Self::Word(_) | Self::Reading(..))
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Word(_) | Self::Reading(_, None) => "a word",
            Self::Reading(..) => "a sense",
            Self::Type(_) => "a type",
            Self::Variable(..) | Self::Generic(..) => "a variable",
            Self::Feature(_) => "a feature",
            Self::Value(_) => "a value",
        }
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Reading(text, Some(sense)) => write!(f, "{text}@{sense}"),
            _ => f.write_str(self.text()),
        }
    }
}

impl Renaming {
    pub fn new(cursor: Cursor, typed: &str) -> Result<Self, Prose> {
        if normalize(&unquote(typed).unwrap_or(typed.into())).is_empty() {
            return Err("a name cannot be empty".into());
        }
        match &cursor.name {
            Name::Reading(..) => Self::of_word(cursor, typed),
            Name::Variable(identity, _) => Self::of_type(&cursor.name, typed, identity),
            Name::Generic(identity, start, _) => {
                let written = format!("?{}", normalize(typed.trim_start_matches('?')));
                if !is_generic_name(&written) {
                    return Err("this name is `?` and a letter, and then any letters and digits".into());
                }
                Ok(Self { new: Name::Generic(identity.clone(), *start, written.clone()), old: cursor.name, written })
            }
            Name::Feature(_) | Name::Value(_) if !is_feature_name(typed) => {
                Err("a feature or a value is made of letters, digits, `_`, `-` and `+`".into())
            }
            Name::Feature(_) => {
                Ok(Self { old: cursor.name, new: Name::Feature(normalize(typed).into()), written: typed.into() })
            }
            Name::Value(_) => {
                Ok(Self { old: cursor.name, new: Name::Value(normalize(typed).into()), written: typed.into() })
            }
            _ => Self::of_type(&cursor.name, typed, Path::new("")),
        }
    }

    /// A new name with a sense is for one reading, wherever in the word the cursor is.
    fn of_word(Cursor { name: old, is_on_sense, .. }: Cursor, typed: &str) -> Result<Self, Prose> {
        let stem = print::word_text(old.text());
        let has_sense = matches!(old, Name::Reading(_, Some(_)));
        let reading = match typed.strip_prefix('@') {
            Some(sense) if has_sense => format!("{stem}@{sense}"),
            None if is_on_sense && !typed.contains('@') => format!("{stem}@{typed}"),
            _ => typed.to_owned(),
        };
        if is_one(NodeKind::Word, "? ", &reading)
            && let Spelling { text, sense: Some(sense) } = Spelling::read(&reading)
        {
            let written = format!("{}@{sense}", print::word_text(&text));
            return Ok(Self { old, new: Name::of_reading(&written), written });
        }
        if is_on_sense {
            return Err("a sense is made of letters and digits".into());
        }
        let text = unquote(typed).filter(|_| is_one(NodeKind::Word, "? ", typed)).unwrap_or(typed.into());
        let (old, new) = (Name::Word(old.text().into()), Name::Word(normalize(&text).into()));
        Ok(Self { old, new, written: print::word_text(&text).into() })
    }

    fn of_type(old: &Name, typed: &str, identity: &Path) -> Result<Self, Prose> {
        let written = if is_generic_name(typed) {
            return Err(format!("{} would stand for any type, which no renaming can bring about", code(typed)).into());
        } else if is_one(NodeKind::Name, "%goal ", typed) {
            typed.to_owned()
        } else if typed == "_" || typed.contains(['/', '\\', '(', ')']) {
            return Err(format!("{} is not the name of a type; in double quotes it would be one", code(typed)).into());
        } else {
            print::quoted(typed)
        };
        let new = Name::of_type(&written, identity);
        if matches!((old, &new), (Name::Type(_), Name::Variable(..))) {
            return Err(format!("{} is the name of a variable", code(typed)).into());
        }
        Ok(Self { old: old.clone(), new, written })
    }

    /// Whether a variable becomes a constant, which may be one that is in use.
    pub fn names_variable(&self) -> bool {
        matches!((&self.old, &self.new), (Name::Variable(..), Name::Type(_)))
    }

    /// How far a project must be tried, once each changed statement reads as before.
    /// To swap one name for an unused one changes nothing that is learned.
    pub fn trial(&self) -> Option<Depth> {
        match &self.old {
            // The checks that write the plain word no longer stand for this reading.
            Name::Reading(text, _) if text != self.new.text() => Some(Depth::Learning),
            Name::Word(_) | Name::Reading(..) => None,
            // The number of a variable says which of the learned ones a check means.
            Name::Variable(..) => Some(Depth::Learning),
            // An abbreviation may write the same generic.
            Name::Generic(..) => Some(Depth::Learning),
            Name::Type(_) | Name::Feature(_) | Name::Value(_) => Some(Depth::Reading),
        }
    }
}

/// Whether the text, after this start of a statement, is one node of this kind and nothing else.
fn is_one(kind: NodeKind, start: &str, text: &str) -> bool {
    let statement = format!("{start}{text}");
    let tree = Parser::default().statement(&statement);
    let is_whole = |range: TextRange| range == (start.len()..statement.len());
    tree.is_ok_and(|tree| matches!(tree.nodes[..], [node] if node.kind == kind && is_whole(node.range())))
}
