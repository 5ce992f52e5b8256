"""Results in pandas, in other processes and in a notebook."""

import copy
import doctest
import pickle
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pandas as pd
import pytest
from common import EXAMPLES, ROOT, treebank
from nbclient import NotebookClient

import abgram


def test_the_lexicon_lists_the_commonest_type_first() -> None:
    grammar = abgram.learn(
        "%goal s\nAda : np\nAda < sings\n" + "Ada < (sings > Ada)\n" * 2 + "café@1 < sings", "optimal"
    )
    assert [(str(it), it.count) for it in grammar.lexicon["Ada"]] == [("np", 3)]
    counts = [it.count for it in grammar.lexicon["sings"]]
    assert counts == sorted(counts, reverse=True)
    assert {str(it) for it in grammar.lexicon["sings"]} == {"np\\s", "(np\\s)/np"}
    assert grammar.lexicon["cafe\u0301"] == [abgram.Entry("café", "np", 1, "1")]
    assert sorted(grammar.lexicon) == ["Ada", "café", "sings"]
    assert "Ben" not in grammar.lexicon
    assert sum(map(len, grammar.lexicon.values())) == len(grammar.entries)


def test_lists_of_results_are_tables(conllu: Path) -> None:
    grammar, phrases = abgram.load(conllu, no_punctuation=True), ["you want the ball", "ball the want you"]
    entries = pd.DataFrame(grammar.entries)
    assert list(entries.columns) == ["word", "type", "count", "sense"]
    assert entries["count"].sum() == 4 * 200
    assert list(pd.DataFrame(grammar.score_many(phrases))["usual"]) == [True, False]
    assert list(pd.DataFrame(grammar.judge(phrases))["generated"]) == [True, False]
    assert list(pd.DataFrame(grammar.parse_many(phrases))["count"]) == [1, 0]
    suspects = pd.DataFrame(grammar.suspects(4))
    assert list(suspects.columns) == ["file", "line", "column", "severity", "code", "message", "related"]
    # A sentence has seven lines.
    assert (suspects["line"][0] - 1) // 7 == 49
    curve = pd.DataFrame(abgram.evaluate(conllu, sizes=3).curve)
    assert list(curve["samples"]) == [60, 120, 180]
    assert curve["strings"].dtype == float


def test_a_comparison_names_a_witness() -> None:
    small, large = abgram.learn("John < walks"), abgram.learn("John < walks\nMary < walks")
    comparison = small.compare(large)
    assert (comparison.relation, comparison.only_in_first, comparison.only_in_second) == (
        "narrower",
        None,
        "Mary < walks",
    )
    assert (comparison.first_is_more_general, comparison.second_is_more_general) == ("yes", "no")
    assert str(comparison).startswith("narrower: the first generates")


def test_results_survive_pickling_with_their_pictures() -> None:
    grammar = abgram.load(EXAMPLES / "fragment.abg")
    parse = grammar.parse("every dog sleeps")
    for twin in (pickle.loads(pickle.dumps(parse)), copy.deepcopy(parse)):
        assert twin == parse
        assert (str(twin), twin.readings[0].svg()) == (str(parse), parse.readings[0].svg())
    assert pickle.loads(pickle.dumps(grammar.entries)) == grammar.entries
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(grammar)


def test_words_stay_text_in_html() -> None:
    words = ["<script>alert(1)</script>", "`&amp;"]
    with pytest.warns(abgram.AbgramWarning):
        grammar = abgram.learn([words, '"<script>" <'])
    pages = [
        grammar._repr_html_(),
        grammar.parse(words)._repr_html_(),
        grammar.parse([*words, "<script>"])._repr_html_(),
        grammar.parse(words).readings[0]._repr_html_(),
        grammar.diagnostics[0]._repr_html_(),
        grammar.compare(abgram.learn("a < b"))._repr_html_(),
    ]
    for page in pages:
        tree = ElementTree.fromstring(page)
        assert not [element for element in tree.iter() if "script" in element.tag]
        assert "<script>" in "".join(tree.itertext())


def test_derivations_draw_themselves_in_a_real_kernel() -> None:
    cells = [
        "import abgram; grammar = abgram.learn('John < walks'); grammar",
        "grammar.parse('John walks')",
        "grammar.parse('John walks').readings[0]",
        "grammar.parse('walks John')",
        "grammar.lexicon['walks']",
        "grammar.explain('walks')",
    ]
    notebook = nbformat.from_dict({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": []})  # type: ignore[no-untyped-call]
    notebook.cells = [nbformat.v4.new_code_cell(cell) for cell in cells]  # type: ignore[no-untyped-call]
    NotebookClient(notebook, kernel_name="python3").execute()
    lexicon, parse, derivation, failure, types, explanation = (cell.outputs[0].data for cell in notebook.cells)
    assert "x1\\t" in lexicon["text/html"]
    assert parse["image/svg+xml"] == derivation["image/svg+xml"]
    assert "A derivation of: John walks" in derivation["image/svg+xml"]
    assert derivation["image/svg+xml"] in parse["text/html"]
    assert "is not generated" in failure["text/html"]
    assert types["text/plain"] == "[<walks : x1\\t, count 1>]"
    assert explanation["text/plain"].startswith("walks : x1\\t\n")


def test_the_manual_is_true(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(ROOT)
    # A fence would be taken for expected output.
    text = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "")
    manual = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0))
    for results in (manual, doctest.testmod(abgram)):
        assert results.attempted > 0
        assert results.failed == 0


def test_the_example_draws_a_curve(tmp_path: Path) -> None:
    (tmp_path / "childes.conllu").write_text(treebank(80), encoding="utf-8")
    script = [sys.executable, str(ROOT / "python/examples/childes_curve.py"), "childes.conllu"]
    table = subprocess.check_output([*script, "--sizes", "4", "--plot", "curve.svg"], cwd=tmp_path, encoding="utf-8")
    assert [line.split()[0] for line in table.splitlines()] == ["samples", "10", "20", "30", "40"]
    assert ElementTree.parse(tmp_path / "curve.svg").getroot().tag.endswith("svg")


def test_the_version_is_the_wheels() -> None:
    assert abgram.__version__ == version("abgram")
