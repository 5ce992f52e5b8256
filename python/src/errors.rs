//! The library's errors as the exceptions of `abgram/_errors.py`.

use std::path::Path;

use abgram::Error;
use pyo3::prelude::*;

pyo3::import_exception!(abgram._errors, LimitError);
pyo3::import_exception!(abgram._errors, MissingFileError);
pyo3::import_exception!(abgram._errors, NotFoundError);
pyo3::import_exception!(abgram._errors, PhraseError);
pyo3::import_exception!(abgram._errors, ReadError);
pyo3::import_exception!(abgram._errors, UsageError);

pub fn raise(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Limit(_) | Error::Unreadable { is_limit: true, .. } => LimitError::new_err(message),
        Error::Unreadable { file, .. } if matches!(Path::new(&file).try_exists(), Ok(false)) => {
            MissingFileError::new_err(message)
        }
        Error::Unreadable { .. } => ReadError::new_err(message),
        Error::Phrase { column, .. } => PhraseError::new_err((message, column)),
        Error::UnknownWord { .. } | Error::NoLine { .. } => NotFoundError::new_err(message),
        _ => UsageError::new_err(message),
    }
}

/// A whole number of Python's as the library takes it.
pub fn number<T: TryFrom<i128>>(name: &str, value: i128) -> Result<T, Error> {
    T::try_from(value).map_err(|_| Error::Invalid(format!("`{name}` cannot be {value}")))
}

pub fn optional_number<T: TryFrom<i128>>(name: &str, value: Option<i128>) -> Result<Option<T>, Error> {
    value.map(|value| number(name, value)).transpose()
}
