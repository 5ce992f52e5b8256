r"""Learns categorial grammars from examples.

>>> grammar = learn("John < walks\n(every > man) > walks\n")  # or load("treebank.conllu")
>>> print(grammar.lexicon["walks"][0])
x1\t
>>> bool(grammar.parse("every man walks"))
True

A list of results goes straight into `pandas.DataFrame`, and a derivation draws itself in Jupyter.
"""

from _abgram.native import VERSION as __version__

from ._corpus import ImportOptions, convert, evaluate, learn, load
from ._errors import (
    AbgramWarning,
    Error,
    LimitError,
    MissingFileError,
    NotFoundError,
    PhraseError,
    ReadError,
    UsageError,
)
from ._evaluation import Evaluation, Score, Share
from ._grammar import Grammar, Lexicon
from ._results import Answer, Comparison, Derivation, Diagnostic, Entry, Parse, Rating, Related
from ._sources import Phrase, Source

__all__ = [
    "AbgramWarning",
    "Answer",
    "Comparison",
    "Derivation",
    "Diagnostic",
    "Entry",
    "Error",
    "Evaluation",
    "Grammar",
    "ImportOptions",
    "Lexicon",
    "LimitError",
    "MissingFileError",
    "NotFoundError",
    "Parse",
    "Phrase",
    "PhraseError",
    "Rating",
    "ReadError",
    "Related",
    "Score",
    "Share",
    "Source",
    "UsageError",
    "__version__",
    "convert",
    "evaluate",
    "learn",
    "load",
]
