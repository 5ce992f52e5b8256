"""Strings, lists of words and paths, and what is raised when they are wrong."""

import gzip
import math
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
import pytest
from common import treebank

import abgram

KANAZAWA = "John < walks\n(every > man) > walks\n"
LEARNED = "John : x1\nevery : (t/(x1\\t))/x2\nman : x2\nwalks : x1\\t\n"


def test_the_ways_to_give_a_corpus(tmp_path: Path) -> None:
    first, second = tmp_path / "first.abg", tmp_path / "sécond.abg.gz"
    first.write_bytes("John < walks\r\n".encode("utf-16"))
    second.write_bytes(gzip.compress(b"(every > man) > walks"))
    grammars = [
        abgram.learn(KANAZAWA, cls="rigid"),
        abgram.learn("\ufeff" + KANAZAWA),
        abgram.learn(KANAZAWA.splitlines()),
        abgram.learn(iter(KANAZAWA.splitlines(keepends=True))),
        abgram.learn(pd.Series(KANAZAWA.splitlines())),
        abgram.learn([first, "(every > man) > walks"]),
        abgram.load(first, str(second)),
        abgram.load(sorted(tmp_path.iterdir())),
    ]
    assert [str(grammar) for grammar in grammars] == [LEARNED] * len(grammars)
    assert abgram.learn([]).entries == abgram.learn("").entries == []


@pytest.mark.parametrize("word", ["<", "(", ":", "#", "%use", "?", "New York", 'a"b', "a\nb", "bank@1", "\\", "猫"])
def test_any_text_is_one_word_in_a_list(word: str) -> None:
    grammar = abgram.learn([[word, "walks"]])
    assert set(grammar.lexicon) == {word, "walks"}
    assert grammar.lexicon[word][0].word == word
    assert grammar.parse([word, "walks"])
    assert [bool(it) for it in grammar.judge([[word, "walks"], ["walks", word]])] == [True, False]


def test_each_of_many_phrases_keeps_its_place() -> None:
    grammar, phrases = abgram.learn(KANAZAWA), ["", "John\nwalks", "(John", "walks John", ""]
    assert [bool(it) for it in grammar.parse_many(phrases)] == [False, True, False, False, False]
    assert [bool(it) for it in grammar.judge(phrases)] == [False, True, False, False, False]
    with pytest.warns(abgram.AbgramWarning, match="no score for 3 of 5 phrases, first at index 0"):
        ratings = grammar.score_many(phrases)
    assert [math.isnan(it.score) for it in ratings] == [True, False, True, False, True]
    assert grammar.parse_many([]) == []


def test_a_faulty_line_is_a_diagnostic_and_a_warning() -> None:
    with pytest.warns(abgram.AbgramWarning, match="line 2") as caught:
        grammar = abgram.learn(["John < walks", "(Mary < walks"])
    assert caught[0].filename == __file__
    assert [(it.line, it.severity, it.code) for it in grammar.diagnostics] == [(2, "error", "syntax")]
    assert "(Mary < walks" in grammar.diagnostics[0].excerpt()
    assert grammar.parse("John walks")


def test_a_spent_budget_is_a_warning() -> None:
    with pytest.warns(abgram.AbgramWarning, match="`budget` sets a larger one"):
        assert abgram.learn("a b c d\nd c b a\nb d a c\n", "2-valued", budget=1).undecided


def test_what_an_import_loses_is_said(caplog: pytest.LogCaptureFixture) -> None:
    abgram.learn(treebank(3) + "1\tbroken\n\n", format="conllu")
    assert "3 imported, 1 left out as unreadable" in caplog.text


def test_a_path_that_is_given_as_text_gets_a_warning(conllu: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(conllu.parent)
    with pytest.warns(abgram.AbgramWarning, match="`load` reads the file"):
        abgram.learn(conllu.name)


def test_unreadable_files(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match=r"missing\.abg") as caught:
        abgram.load(tmp_path / "missing.abg")
    assert isinstance(caught.value, abgram.Error)
    (tmp_path / "latin.abg").write_bytes(b"caf\xe9 < opens\n")
    for path in (tmp_path, tmp_path / "latin.abg"):
        with pytest.raises(abgram.ReadError) as other:
            abgram.load(path)
        assert not isinstance(other.value, FileNotFoundError)


def test_an_unreadable_phrase_is_located() -> None:
    with pytest.raises(abgram.PhraseError, match=r"^cannot read the phrase at column 6") as caught:
        abgram.learn(KANAZAWA).parse("Jöhn ) walks")
    assert pickle.loads(pickle.dumps(caught.value)).column == 6


WRONG_CALLS: list[tuple[Callable[[Any], object], type[Exception], str]] = [
    (lambda _: abgram.learn(KANAZAWA, "rigd"), abgram.UsageError, "rigid"),
    (lambda _: abgram.learn(KANAZAWA, budget=0), ValueError, "`budget` cannot be 0"),
    (lambda _: abgram.learn(KANAZAWA, lowercase=True), ValueError, "name its format with `format`"),
    (lambda _: abgram.learn(KANAZAWA, format="conllu", where="Mother"), ValueError, "a key, a sign and a value"),
    (lambda grammar: grammar.parse(["", "walks"]), abgram.PhraseError, "column 1"),
    (lambda _: abgram.load(), ValueError, "no input"),
    (lambda _: abgram.evaluate(KANAZAWA, KANAZAWA, folds=2), ValueError, "do not go with `test`"),
    (lambda _: abgram.evaluate(KANAZAWA, sizes=300), ValueError, "`sizes` cannot be 300"),
    (lambda grammar: grammar.generate(-1), ValueError, "`count` cannot be -1"),
    (lambda grammar: grammar.export("pdf"), ValueError, "choose from nltk, cfg"),
    (lambda grammar: grammar.export("tsv", small=True), ValueError, '`small` goes with `to="cfg"` only'),
    (lambda grammar: grammar.explain("walk"), LookupError, "did you mean `walks`"),
    (lambda grammar: grammar.lexicon["walk"], KeyError, "walk"),
    (lambda grammar: grammar.score_many("John walks"), TypeError, "the phrases go in a list"),
    (lambda grammar: grammar.judge(pd.DataFrame({"text": ["John walks"]})), TypeError, "not DataFrame"),
    (lambda grammar: grammar.parse_many(pd.Series(["John walks", None])), TypeError, "a phrase is a string"),
    (lambda grammar: grammar.parse(["John", 1]), TypeError, "a word is a string, not 1"),
    (lambda grammar: grammar.compare(KANAZAWA), TypeError, "a Grammar"),
]


@pytest.mark.parametrize(("call", "exception", "message"), WRONG_CALLS, ids=[row[2] for row in WRONG_CALLS])
def test_wrong_calls(call: Callable[[Any], object], exception: type[Exception], message: str) -> None:
    with pytest.raises(exception, match=message):
        call(abgram.learn(KANAZAWA))
