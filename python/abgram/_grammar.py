"""A learned grammar, and the questions that are put to it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import starmap
from typing import Literal, NoReturn

from _abgram import native

from . import _html
from ._errors import report
from ._results import Answer, Comparison, Diagnostic, Entry, Explanation, Parse, Rating, make_diagnostic, make_parse
from ._sources import Phrase, phrase_text, phrase_texts

_ENTRIES_SHOWN = 12


class Lexicon(Mapping[str, list[Entry]]):
    """Each word's entries, the commonest first. The words are in the order of their commonest entries."""

    def __init__(self, grammar: native.Grammar) -> None:
        self._native = grammar
        # Every word, once something has gone through them all.
        self._words: dict[str, list[Entry]] | None = None

    def __getitem__(self, word: str) -> list[Entry]:
        if self._words is not None and word in self._words:
            return list(self._words[word])
        if isinstance(word, str) and (rows := self._native.look_up(word)):
            return list(starmap(Entry, rows))
        raise KeyError(word)

    def __iter__(self) -> Iterator[str]:
        return iter(self._all_words())

    def __len__(self) -> int:
        return len(self._all_words())

    def __repr__(self) -> str:
        return f"<abgram.Lexicon of {len(self)} words>"

    def _all_words(self) -> dict[str, list[Entry]]:
        if self._words is None:
            words: dict[str, list[Entry]] = {}
            for entry in starmap(Entry, self._native.entries()):
                words.setdefault(entry.word, []).append(entry)
            self._words = words
        return self._words


class Grammar:
    """What `learn` and `load` give. `str()` is its `.abg` file. It never changes, so threads can share it."""

    def __init__(self, grammar: native.Grammar) -> None:
        if not isinstance(grammar, native.Grammar):
            raise TypeError("a Grammar is made by `abgram.learn` or `abgram.load`")
        self._native = grammar

    @property
    def cls(self) -> str:
        """The class that was learned, such as "rigid"."""
        return self._native.class_name()

    @property
    def undecided(self) -> bool:
        """Whether the budget ran out before learning had covered or ruled out every sample."""
        return self._native.is_undecided()

    @cached_property
    def summary(self) -> str:
        """Such as "rigid, 412 of 415 samples, 88 words, 3 of 4 checks hold"."""
        return self._native.summary()

    @cached_property
    def lexicon(self) -> Lexicon:
        """A mapping from each word to its types, the commonest first."""
        return Lexicon(self._native)

    @cached_property
    def entries(self) -> list[Entry]:
        """Every word with each of its types, the commonest first."""
        return list(starmap(Entry, self._native.entries()))

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """All that `abgram check` reports, by file and position."""
        return list(map(make_diagnostic, self._native.diagnostics()))

    def parse(self, phrase: Phrase, *, all: bool = False) -> Parse:
        """Derives a phrase, or says why there is no derivation. The result is true if there is one.

        Args:
            phrase: A string or a structure, as written after the `?` of a check, or a list of words.
            all: Give every reading, up to 10,000, and not only the likeliest.

        Raises:
            PhraseError: If the phrase cannot be read.
        """
        return make_parse(self._native.parse(phrase_text(phrase), all))

    def parse_many(self, phrases: Iterable[Phrase], *, all: bool = False) -> list[Parse]:
        """Parses each phrase. One that cannot be read is not generated, and its `message` says why."""
        return list(map(make_parse, self._native.parse_many(phrase_texts(phrases), all)))

    def judge(self, phrases: Iterable[Phrase]) -> list[Answer]:
        """Says whether each phrase is generated. It finds no derivations, so it is quicker than `parse_many`."""
        texts = phrase_texts(phrases)
        return [Answer(text, *row) for text, row in zip(texts, self._native.judge(texts), strict=True)]

    def score(self, phrase: Phrase) -> Rating:
        """Says how like the samples a phrase is. It may have unknown words. The first call learns the weights.

        Raises:
            PhraseError: If the phrase cannot be read.
        """
        text = phrase_text(phrase)
        return Rating(text, *self._native.score(text))

    def score_many(self, phrases: Iterable[Phrase]) -> list[Rating]:
        """Scores each phrase, on all cores. One that cannot be read has the score NaN, with a warning."""
        texts = phrase_texts(phrases)
        rows, notes = self._native.score_many(texts)
        report(notes)
        return [
            Rating(text, *row) if row else Rating(text, False, math.nan, None)
            for text, row in zip(texts, rows, strict=True)
        ]

    def suspects(self, count: int = 20) -> list[Diagnostic]:
        """The uses of words that are most likely to be mistakes, one to a sample, the likeliest first."""
        return list(map(make_diagnostic, self._native.suspects(count)))

    def explain(self, subject: str | int) -> str:
        """Says why a word has its types or, given a number, how that line has fared and what would mend it.

        Raises:
            NotFoundError: If there is no such word or line.
        """
        if isinstance(subject, str):
            return Explanation(self._native.explain_word(subject))
        return Explanation(self._native.explain_line(subject))

    def generate(
        self, count: int | None = None, *, strings: bool = False, max_length: int | None = None, seed: int | None = None
    ) -> list[str]:
        """Sentences of the grammar, each once, as lines of a corpus.

        Args:
            count: At most this many. By default 100, or all that `max_length` lets through in order.
            strings: Give strings in place of structures.
            max_length: None of more words than this. At random, the default is 12.
            seed: With a seed they are drawn at random, and otherwise the shortest come first.
        """
        sentences, notes = self._native.generate(count, strings, max_length, seed)
        report(notes)
        return sentences

    def compare(self, other: Grammar, *, strings: int | None = None) -> Comparison:
        """Compares all the structures of two grammars or, with `strings`, their strings of up to that many words."""
        row, notes = self._native.compare(unwrap(other), strings)
        report(notes)
        return Comparison(*row)

    def export(
        self,
        to: Literal["nltk", "cfg", "json", "tsv", "latex", "html", "auto"] | None = None,
        *,
        small: bool = False,
        whole: bool = False,
        min_share: float | None = None,
    ) -> str:
        """The grammar as text of another format, or as `.abg` text. A warning names what a format cannot hold.

        Args:
            to: nltk, cfg, json, tsv, latex or html; or auto, for a derivation of each sample.
            small: For cfg, fewer and longer rules in place of Chomsky normal form.
            whole: For latex and html, the whole file, each check with its derivations.
            min_share: Drop the entries that have less than this share, from 0 to 1, of their word's uses.
        """
        text, notes = self._native.export(to, small, whole, min_share)
        report(notes)
        return text

    def __str__(self) -> str:
        return self.export()

    def __repr__(self) -> str:
        return f"<abgram.Grammar: {self.summary}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Grammar cannot be pickled or copied; share it between threads, or load it in each process")

    def _repr_html_(self) -> str:
        shown, more = self.entries[:_ENTRIES_SHOWN], len(self.entries) - _ENTRIES_SHOWN
        rows = [(entry._name, entry.type, entry.count) for entry in shown]
        parts = [_html.paragraph(self.summary), _html.table(("word", "type", "count"), rows)]
        if more > 0:
            parts.append(_html.paragraph(f"… and {more} more in `entries`"))
        return _html.output(parts)


def unwrap(grammar: Grammar) -> native.Grammar:
    if not isinstance(grammar, Grammar):
        raise TypeError(f"a Grammar from `abgram.learn` or `abgram.load` is needed, not {type(grammar).__name__}")
    return grammar._native
