"""What is done with a corpus: learning, evaluating and converting it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, TypedDict

from _abgram import native

from ._errors import report
from ._evaluation import Evaluation, make_evaluation
from ._grammar import Grammar, unwrap
from ._sources import FileName, Input, Source, inputs, named_inputs

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ImportOptions(TypedDict, total=False):
    """How text of another format is read: the options of `abgram import`. See `load`."""

    format: Literal["conllu", "auto", "ptb", "nltk", "text", "terms"] | None
    words: Literal["form", "lemma", "tag"] | None
    lowercase: bool
    no_punctuation: bool
    max_length: int | None
    annotate: Literal["none", "arguments", "all"] | None
    where: str | Sequence[str] | None
    order_by: str | None


def learn(
    corpus: Source, cls: str | None = None, *, budget: int | None = None, **options: Unpack[ImportOptions]
) -> Grammar:
    """Learns a grammar from `.abg` text, or from a list of lines, lists of words and `Path`s.

    Lines that cannot be read or learned become the grammar's `diagnostics`.

    Args:
        cls: The class, in place of `%learn`: rigid, N-valued, least-valued, optimal, minimal, minimal-lex or general.
        budget: The steps that a search may take, in place of `%budget`.
        options: Those of `load`. With `format`, the text is of that format.
    """
    if isinstance(corpus, str) and "." in corpus and "\n" not in corpus and os.path.isfile(corpus):
        report([(True, f"`learn` takes {corpus!r} for a sample; `load` reads the file of that name")])
    grammar, notes = native.learn(inputs(corpus), native.Options(cls=cls, budget=budget, **options))
    report(notes)
    return Grammar(grammar)


def load(
    *paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    cls: str | None = None,
    budget: int | None = None,
    **options: Unpack[ImportOptions],
) -> Grammar:
    """Learns one grammar from `.abg` files, treebanks, derivations, lexicons or plain text, gzipped or not.

    Args:
        cls: The class, as in `learn`.
        budget: The steps that a search may take.
        format: conllu, auto, ptb, nltk, text or terms, in place of the one that the extension suggests.
        words: What to take as words: form, lemma or tag.
        lowercase: Put words in lower case.
        no_punctuation: Leave punctuation out.
        max_length: Leave out sentences of more words than this.
        annotate: Which phrases to give a category: none, arguments or all.
        where: For CoNLL-U, one or more conditions on comments, such as "speaker_role=Mother" or "speaker_age<36".
        order_by: For CoNLL-U, the comment to sort the sentences by.
    """
    files: list[Input] = []
    for given in paths:
        files.extend(map(FileName, [given] if isinstance(given, str | os.PathLike) else given))
    grammar, notes = native.learn(files, native.Options(cls=cls, budget=budget, **options))
    report(notes)
    return Grammar(grammar)


def convert(corpus: Source, *, lexicon: bool = False, **options: Unpack[ImportOptions]) -> str:
    """Gives a treebank, derivations, a lexicon or plain text as `.abg` text, as `abgram import` does.

    Args:
        corpus: As in `learn`, but a string with no line break is a path.
        lexicon: For AUTO, give the gold lexicon, with the sentences as its checks.
        options: Those of `load`.
    """
    for name in ("cls", "budget"):
        if name in options:
            raise TypeError(f"convert() learns nothing, so it takes no {name!r}")
    text, notes = native.convert(named_inputs(corpus), native.Options(**options), lexicon)
    report(notes)
    return text


def evaluate(
    corpus: Source,
    test: Source | None = None,
    *,
    held_out: int | None = None,
    folds: int | None = None,
    seed: int = 0,
    min_length: int = 1,
    min_share: float = 0.0,
    gold: Grammar | None = None,
    sizes: int = 1,
    cls: str | None = None,
    budget: int | None = None,
    **options: Unpack[ImportOptions],
) -> Evaluation:
    """Learns from a corpus or a part of it, and measures the grammar on other phrases, as `abgram eval` does.

    Args:
        corpus: As in `learn`, but a string with no line break is a path.
        test: The samples and checks to test on, in place of a part of the corpus.
        held_out: How many of every hundred samples to hold out; 10 by default.
        folds: How many times to do that, each time with other samples. The counts are added up.
        seed: Decides the split and the shuffles.
        min_length: Ignore held-out phrases of fewer words.
        min_share: Drop the entries that have less than this share, from 0 to 1, of their word's uses.
        gold: A lexicon to compare with, in place of the categories of the held-out samples.
        sizes: How many sizes of training set to learn from, evenly spaced. More than one make a learning curve.
        cls: The class, as in `learn`.
        budget: The steps that a search may take.
        options: Those of `load`.
    """
    row, notes = native.evaluate(
        corpus=named_inputs(corpus),
        test=None if test is None else named_inputs(test),
        options=native.Options(cls=cls, budget=budget, **options),
        held_out=held_out,
        folds=folds,
        seed=seed,
        min_length=min_length,
        min_share=min_share,
        gold=None if gold is None else unwrap(gold),
        sizes=sizes,
    )
    report(notes)
    return make_evaluation(row)
