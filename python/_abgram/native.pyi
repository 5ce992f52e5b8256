from collections.abc import Sequence
from os import PathLike
from typing import Final, Literal, NoReturn, TypeAlias, final

from typing_extensions import Self

__all__ = ["VERSION", "Forms", "Grammar", "Options", "convert", "evaluate", "learn", "main", "spell"]

# A name and a text, or a file.
_Source: TypeAlias = tuple[str, str] | PathLike[str]
_Notes: TypeAlias = list[tuple[bool, str]]
_Entry: TypeAlias = tuple[str, str, int, str | None]
_Severity: TypeAlias = Literal["error", "warning", "information", "hint"]
_Diagnostic: TypeAlias = tuple[tuple[str, int, int, _Severity, str, str], list[tuple[str, int, int, str]], Forms]
_Derivation: TypeAlias = tuple[str, str, str | None, Forms]
_Parse: TypeAlias = tuple[tuple[str, bool, bool, bool, int, bool, str, list[str]], list[_Derivation], Forms]
_Rating: TypeAlias = tuple[bool, float, str]
_Relation: TypeAlias = Literal["equal", "narrower", "wider", "incomparable", "different", "undecided"]
_Holds: TypeAlias = Literal["yes", "as_variables", "no", "undecided"]
_Comparison: TypeAlias = tuple[_Relation, str | None, str | None, _Holds, _Holds, _Holds, int, int | None, Forms]
_Score: TypeAlias = tuple[tuple[int, int, int, float | None, float | None], list[tuple[str, int, int, float | None]]]
_Evaluation: TypeAlias = tuple[str, list[_Score], Forms]

VERSION: Final[str]

@final
class Forms:
    def __getitem__(self, name: str, /) -> str: ...

@final
class Options:
    def __new__(
        _cls,
        *,
        cls: str | None = None,
        budget: int | None = None,
        format: str | None = None,
        words: str | None = None,
        lowercase: bool = False,
        no_punctuation: bool = False,
        max_length: int | None = None,
        annotate: str | None = None,
        where: str | Sequence[str] | None = None,
        order_by: str | None = None,
    ) -> Self: ...

@final
class Grammar:
    def class_name(self) -> str: ...
    def is_undecided(self) -> bool: ...
    def summary(self) -> str: ...
    def entries(self) -> list[_Entry]: ...
    def look_up(self, word: str) -> list[_Entry]: ...
    def diagnostics(self) -> list[_Diagnostic]: ...
    def suspects(self, count: int) -> list[_Diagnostic]: ...
    def parse(self, phrase: str, all: bool) -> _Parse: ...
    def parse_many(self, phrases: list[str], all: bool) -> list[_Parse]: ...
    def judge(self, phrases: list[str]) -> list[tuple[bool, bool, bool, str | None]]: ...
    def score(self, phrase: str) -> _Rating: ...
    def score_many(self, phrases: list[str]) -> tuple[list[_Rating | None], _Notes]: ...
    def explain_word(self, word: str) -> str: ...
    def explain_line(self, line: int) -> str: ...
    def generate(
        self, count: int | None, strings: bool, max_length: int | None, seed: int | None
    ) -> tuple[list[str], _Notes]: ...
    def compare(self, other: Grammar, strings: int | None) -> tuple[_Comparison, _Notes]: ...
    def export(self, to: str | None, small: bool, whole: bool, min_share: float | None) -> tuple[str, _Notes]: ...

def spell(words: list[str]) -> str: ...
def learn(sources: list[_Source], options: Options) -> tuple[Grammar, _Notes]: ...
def convert(sources: list[_Source], options: Options, lexicon: bool) -> tuple[str, _Notes]: ...
def evaluate(
    corpus: list[_Source],
    test: list[_Source] | None,
    options: Options,
    held_out: int | None,
    folds: int | None,
    seed: int,
    min_length: int,
    min_share: float,
    gold: Grammar | None,
    sizes: int,
) -> tuple[_Evaluation, _Notes]: ...
def main() -> NoReturn: ...
