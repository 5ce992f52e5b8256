"""Strings, lists of words and paths as the library takes them."""

import os
import reprlib
from collections.abc import Iterable, Mapping
from typing import TypeAlias, TypeVar

from _abgram import native

Phrase: TypeAlias = str | Iterable[str]
"""A string or a structure as in an `.abg` file, or a list of words, in which no sign means anything."""

Source: TypeAlias = str | os.PathLike[str] | Iterable[Phrase | os.PathLike[str]]
"""A text, a path, or a list of lines, lists of words and `Path`s."""

Input: TypeAlias = tuple[str, str] | os.PathLike[str]
Item = TypeVar("Item")


def phrase_text(phrase: Phrase) -> str:
    if isinstance(phrase, str):
        return phrase
    words = list(_items(phrase, "a phrase is a string or a list of words"))
    for word in words:
        if not isinstance(word, str):
            raise TypeError(f"a word is a string, not {word!r}")
    return native.spell(words)


def phrase_texts(phrases: Iterable[Phrase]) -> list[str]:
    return [phrase_text(phrase) for phrase in _items(phrases, "the phrases go in a list")]


def inputs(source: Source) -> list[Input]:
    """Each path is an input, and all the rest is one text, with a line for each item."""
    if isinstance(source, str):
        return [("text", source)]
    if isinstance(source, os.PathLike):
        return [source]
    paths: list[Input] = []
    lines = []
    for item in _items(source, "a corpus is a text, a path or a list"):
        if isinstance(item, os.PathLike):
            paths.append(item)
        else:
            lines.append(phrase_text(item).rstrip("\r\n") + "\n")
    return [*paths, ("text", "".join(lines))] if lines or not paths else paths


def named_inputs(source: Source) -> list[Input]:
    """The same, but a string of one line is the name of a file."""
    if isinstance(source, str) and "\n" not in source:
        return [FileName(source)]
    return inputs(source)


class FileName(os.PathLike[str]):
    """A path that stays as it was written, so that messages name it so."""

    def __init__(self, name: str | os.PathLike[str]) -> None:
        self._name = os.fspath(name)

    def __fspath__(self) -> str:
        return self._name


def _items(given: Iterable[Item], expected: str) -> Iterable[Item]:
    # Each of these can be iterated, but gives characters, numbers, keys or the names of a table's columns.
    if isinstance(given, str | bytes | Mapping) or hasattr(given, "columns") or not isinstance(given, Iterable):
        raise TypeError(f"{expected}, not {type(given).__name__} {reprlib.repr(given)}")
    return given
