//! Where a text comes from.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::Error;
#[cfg(feature = "fs")]
use crate::disk;
use crate::formats::import::uncompressed_name;
use crate::grammar::print;
use crate::ide::{LoadError, Loader, NoFiles, Source};

/// Any text as one word of a phrase: in double quotes if it holds a blank or a sign of the language.
pub fn quote(word: &str) -> Cow<'_, str> {
    print::word_text(word)
}

/// A text, or where to read one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// The name is for messages, and its extension tells a format.
    Text { name: String, text: String },
    #[cfg(feature = "fs")]
    File(PathBuf),
    #[cfg(feature = "fs")]
    Stdin,
}

impl Input {
    pub fn text(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::Text { name: name.into(), text: text.into() }
    }

    /// What messages call it.
    pub fn name(&self) -> &Path {
        match self {
            Self::Text { name, .. } => Path::new(name),
            #[cfg(feature = "fs")]
            Self::File(path) => path,
            #[cfg(feature = "fs")]
            Self::Stdin => Path::new("<stdin>"),
        }
    }

    pub(super) fn path(&self) -> Option<PathBuf> {
        match self {
            Self::Text { .. } => None,
            #[cfg(feature = "fs")]
            Self::File(path) => Some(path.clone()),
            #[cfg(feature = "fs")]
            Self::Stdin => Some("-".into()),
        }
    }

    /// Whether it is a file whose name ends in `.gz`.
    pub(super) fn is_compressed(&self) -> bool {
        !matches!(self, Self::Text { .. }) && uncompressed_name(self.name()) != self.name()
    }

    pub(super) fn is_named_abg(&self) -> bool {
        uncompressed_name(self.name()).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("abg"))
    }

    /// A file is read as UTF-8, or as UTF-16 with its byte-order mark, and through gzip if its name ends in `.gz`.
    pub fn read(&self) -> Result<Cow<'_, str>, Error> {
        let text = match self {
            Self::Text { text, .. } => Ok(text.strip_prefix('\u{feff}').unwrap_or(text).into()),
            #[cfg(feature = "fs")]
            Self::File(path) if self.is_compressed() => disk::read_compressed(path).map(Cow::Owned),
            #[cfg(feature = "fs")]
            Self::File(path) => disk::read_file(path).map(Cow::Owned),
            #[cfg(feature = "fs")]
            Self::Stdin => disk::read(std::io::stdin()).map(Cow::Owned),
        };
        text.map_err(|LoadError { reason, is_limit }| Error::Unreadable {
            file: self.name().display().to_string(),
            reason,
            is_limit,
        })
    }

    /// This text under the input's name. `position` keeps apart texts that were given the same name.
    pub(super) fn source(&self, text: &str, position: usize) -> Source {
        match self {
            Self::Text { name, .. } => Source { identity: position.to_string().into(), ..Source::named(name, text) },
            #[cfg(feature = "fs")]
            _ => disk::source(self.name(), text),
        }
    }

    /// Where `%use` looks. A text that is in no folder reaches no file.
    pub(super) fn loader(inputs: &[Self]) -> &'static dyn Loader {
        match inputs.iter().all(|input| matches!(input, Self::Text { .. })) {
            #[cfg(feature = "fs")]
            false => &disk::Disk,
            _ => &NoFiles,
        }
    }
}
