"""Results as plain data. Their fields are the columns of a `pandas.DataFrame`."""

from __future__ import annotations

from dataclasses import InitVar, dataclass
from itertools import starmap
from typing import Literal, Protocol, TypeAlias

from _abgram import native

from . import _html

Holds: TypeAlias = Literal["yes", "as_variables", "no", "undecided"]

_READINGS_SHOWN = 10


class _Printer(Protocol):
    """What IPython shows a result on. `repr()` would double the backslash of each type."""

    def text(self, text: str, /) -> None: ...


class Printable:
    """A result that prints as the command prints it. Its texts and pictures are no fields, so tables leave them out."""

    _forms: native.Forms

    def __post_init__(self, forms: native.Forms) -> None:
        object.__setattr__(self, "_forms", forms)

    def __str__(self) -> str:
        return self._forms["text"]


@dataclass(frozen=True, slots=True)
class Entry:
    """A word with one of its types. `str()` spells the type."""

    word: str
    type: str
    """Past 24 atoms its deepest parts are written as `…`. The printed grammar has every type whole."""
    count: int
    """How many of the samples that the grammar covers use it."""
    sense: str | None
    """What follows the `@` of `bank@1`."""

    def __str__(self) -> str:
        return self.type

    @property
    def _name(self) -> str:
        return f"{self.word}@{self.sense}" if self.sense else self.word

    def _repr_pretty_(self, printer: _Printer, _cycle: bool) -> None:
        printer.text(f"<{self._name} : {self.type}, count {self.count}>")


class Explanation(str):
    """A string that a notebook shows as it prints."""

    def _repr_pretty_(self, printer: _Printer, _cycle: bool) -> None:
        printer.text(self)


@dataclass(frozen=True, slots=True)
class Related:
    """Another line that has a part in a diagnostic."""

    file: str
    line: int
    column: int
    message: str


@dataclass(frozen=True)
class Diagnostic(Printable):
    """Something that is wrong or unusual in a corpus. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    severity: Literal["error", "warning", "information", "hint"]
    code: str
    """Such as "syntax" or "not-learnable"."""
    message: str
    related: list[Related]
    forms: InitVar[native.Forms]

    def excerpt(self) -> str:
        """With its source lines and labels, as `abgram check` prints it."""
        return self._forms["excerpt"]

    def _repr_html_(self) -> str:
        return _html.output([_html.preformatted(self.excerpt())])


@dataclass(frozen=True)
class Derivation(Printable):
    """One reading of a phrase. `str()` draws it in text."""

    structure: str
    """The phrase with all its brackets and marks."""
    type: str
    meaning: str | None
    """In the notation of NLTK's logic package. `None` if working it out runs into a limit."""
    forms: InitVar[native.Forms]

    def svg(self) -> str:
        return self._forms["svg"]

    def latex(self) -> str:
        """A `tabular`, or several if one would not fit the page. It needs no package."""
        return self._forms["latex"]

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_html_(self) -> str:
        return _html.output([_html.picture(self.svg())])


@dataclass(frozen=True)
class Parse(Printable):
    """The verdict on a phrase. It is true if the phrase is generated."""

    phrase: str
    generated: bool
    odd: bool
    """Whether it is a sentence that is generated, but scores as odd."""
    undecided: bool
    """Whether parsing ran into a limit, so that a phrase which is not `generated` may be so after all."""
    count: int
    """How many readings there are, listed or not."""
    at_least: bool
    """Whether there may be more than `count`."""
    message: str
    """How the phrase is generated, or why it is not and what would mend that."""
    types: list[str]
    """Every type with which it is generated."""
    readings: list[Derivation]
    """The likeliest first."""
    forms: InitVar[native.Forms]

    def __bool__(self) -> bool:
        return self.generated

    def _repr_svg_(self) -> str | None:
        return self.readings[0].svg() if self.readings else None

    def _repr_html_(self) -> str:
        verdict = str(self).partition("\n\n")[0]
        # A backtick in a word is no markup.
        parts = [_html.preformatted(verdict) if "`" in self.phrase else _html.paragraph(verdict)]
        parts.extend(_html.picture(reading.svg()) for reading in self.readings[:_READINGS_SHOWN])
        if len(self.readings) > _READINGS_SHOWN:
            parts.append(_html.paragraph(f"… and {len(self.readings) - _READINGS_SHOWN} more in `readings`"))
        return _html.output(parts)


@dataclass(frozen=True, slots=True)
class Answer:
    """The verdict of a `Parse`, without derivations. It is true if the phrase is generated."""

    phrase: str
    generated: bool
    odd: bool
    undecided: bool
    reason: str | None
    """Why it is not generated."""

    def __bool__(self) -> bool:
        return self.generated


@dataclass(frozen=True, slots=True)
class Rating:
    """What the weights make of a phrase."""

    phrase: str
    usual: bool
    score: float
    """Higher for a likelier phrase, and below zero for an odd one."""
    structure: str | None
    """The likeliest full structure, which the grammar may not generate. `None` if the phrase cannot be read."""


@dataclass(frozen=True)
class Comparison(Printable):
    """How two grammars and their languages relate."""

    relation: Literal["equal", "narrower", "wider", "incomparable", "different", "undecided"]
    """How the first language stands to the second. "different" means that the budget did not reach to more."""
    only_in_first: str | None
    """A shortest sentence that only the first generates, unless none was found or it is too long to write."""
    only_in_second: str | None
    variants: Holds
    """Whether they differ only in the names of variables. "as_variables" means only if named types count as such."""
    first_is_more_general: Holds
    """Whether the first ⊑ the second."""
    second_is_more_general: Holds
    lexicographic_order: int
    """Under ≼₁: -1 if the first comes before the second, 0 if they are level, and 1 if it comes after."""
    cardinality_order: int | None
    """The same under ≼₂, which does not order grammars whose words differ."""
    forms: InitVar[native.Forms]

    def _repr_html_(self) -> str:
        return _html.output([_html.preformatted(str(self))])


def make_diagnostic(row: native._Diagnostic) -> Diagnostic:
    fields, related, forms = row
    return Diagnostic(*fields, list(starmap(Related, related)), forms)


def make_parse(row: native._Parse) -> Parse:
    fields, readings, forms = row
    return Parse(*fields, list(starmap(Derivation, readings)), forms)
