"""Exceptions, and what is said beside a result."""

import logging
import re
import warnings
from collections.abc import Iterable

_FLAG = re.compile(r"`--(budget|count|from|lexicon|small|to|whole)(?: (\w+))?`")


class Error(Exception):
    """A call has no result. A fault within a corpus is no error, but one of the grammar's `diagnostics`."""


class ReadError(Error, OSError):
    """A file cannot be read."""


class MissingFileError(ReadError, FileNotFoundError):
    """There is no such file."""


class PhraseError(Error, ValueError):
    """A phrase cannot be read. `column` counts characters from 1."""

    def __init__(self, message: str, column: int) -> None:
        super().__init__(message, column)
        self.column = column

    def __str__(self) -> str:
        return str(self.args[0])


class NotFoundError(Error, LookupError):
    """The corpus has no such word or line."""


class LimitError(Error):
    """The input or the result is past a stated limit."""


class UsageError(Error, ValueError):
    """An option is out of range, or the question does not apply to this input."""

    def __init__(self, message: str) -> None:
        super().__init__(_with_keywords(message))


class AbgramWarning(UserWarning):
    """A result falls short of what was asked: a line could not be read, say, or the budget ran out."""


def report(notes: Iterable[tuple[bool, str]]) -> None:
    """Says what the command says on standard error. A warning points to the caller's caller."""
    for is_warning, text in notes:
        if is_warning:
            warnings.warn(_with_keywords(text.removeprefix("warning: ")), AbgramWarning, stacklevel=3)
        else:
            # A lower level would hide what an import has lost from all who have not set logging up.
            logging.getLogger("abgram").warning(_with_keywords(text))


def _with_keywords(message: str) -> str:
    """The library's messages name the command's flags."""

    def keyword(flag: re.Match[str]) -> str:
        name = "format" if flag[1] == "from" else flag[1]
        return f'`{name}="{flag[2]}"`' if flag[2] else f"`{name}`"

    return _FLAG.sub(keyword, message)
