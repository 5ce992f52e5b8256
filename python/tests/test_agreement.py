"""Python and the command line give the same results."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pytest
from common import EXAMPLES, output, run, strings, treebank

import abgram

pytestmark = pytest.mark.filterwarnings("ignore::abgram.AbgramWarning")


@pytest.fixture(scope="module", params=sorted(EXAMPLES.glob("*.abg")), ids=lambda path: path.name)
def example(request: pytest.FixtureRequest) -> tuple[Path, abgram.Grammar]:
    return request.param, abgram.load(request.param)


def phrases_of(path: Path) -> list[str]:
    """The file's samples, checks and stars, and a phrase with an unknown word."""
    lines = [line.partition("#")[0].strip() for line in path.read_text(encoding="utf-8").splitlines()]
    phrases = [line.lstrip("?* ") for line in lines if line and line[0] != "%" and ":" not in line]
    return [*phrases[:8], *phrases[-8:], "unheard of"]


def assert_same_diagnostics(diagnostics: list[abgram.Diagnostic], printed: str) -> None:
    assert [asdict(it) for it in diagnostics] == json.loads(printed)


def assert_same_score(score: abgram.Score, expected: dict[str, Any]) -> None:
    assert score.samples == expected["learned"]["of"] // expected["folds"]
    assert (score.words, score.entries) == tuple(expected[key] // expected["folds"] for key in ("words", "entries"))
    assert (score.margin, score.usual_margin) == (expected["margin"], expected["usual_margin"])
    for name, share in expected.items():
        if isinstance(share, dict):
            assert getattr(score, name) == (100 * share["count"] / share["of"] if share["of"] else None), name


def test_grammar_and_diagnostics(example: tuple[Path, abgram.Grammar]) -> None:
    path, grammar = example
    assert str(grammar) == output("learn", path)
    assert_same_diagnostics(grammar.diagnostics, output("check", path, "--format", "json"))


def test_parses(example: tuple[Path, abgram.Grammar]) -> None:
    path, grammar = example
    phrases = phrases_of(path)
    parses = grammar.parse_many(phrases, all=True)
    expected = [json.loads(line) for line in output("parse", path, *phrases, "--all", "--format", "json").splitlines()]
    assert [asdict(parse) for parse in parses] == expected
    assert parses == [grammar.parse(phrase, all=True) for phrase in phrases]
    assert [bool(answer) for answer in grammar.judge(phrases)] == [parse["generated"] for parse in expected]


def test_scores(example: tuple[Path, abgram.Grammar]) -> None:
    path, grammar = example
    phrases = phrases_of(path)
    lines = [f"{'usual' if it.usual else 'odd'}\t{it.score:.4f}\t{it.structure}" for it in grammar.score_many(phrases)]
    assert lines == output("score", path, *phrases).splitlines()


def test_seeded_generation(example: tuple[Path, abgram.Grammar]) -> None:
    path, grammar = example
    expected = run("generate", path, "--seed", 7, "--count", 10)
    if expected.returncode == 2:
        with pytest.raises(abgram.Error):
            grammar.generate(10, seed=7)
    else:
        assert grammar.generate(10, seed=7) == expected.stdout.splitlines()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("cls", ["rigid", "2-valued", "least-valued"])
def test_seeded_searches(seed: int, cls: str) -> None:
    sentences = strings(25, seed)
    text = "".join(" ".join(words) + "\n" for words in sentences)
    grammar = abgram.learn(sentences, cls, budget=2_000_000)
    assert len(grammar.lexicon) > 5
    assert str(grammar) == output("learn", "-", "--class", cls, "--budget", 2_000_000, stdin=text)


def test_pictures() -> None:
    path, phrase = EXAMPLES / "fragment.abg", "every dog sleeps"
    parse = abgram.load(path).parse(phrase)
    assert f"{parse}\n" == output("parse", path, phrase)
    assert parse.readings[0].svg() + "\n" == output("parse", path, phrase, "--format", "svg")
    assert parse.readings[0].latex() + "\n" == output("parse", path, phrase, "--format", "latex")


def test_exports_and_explanations() -> None:
    path = EXAMPLES / "english.abg"
    grammar = abgram.load(path)
    for to in ("nltk", "cfg", "json", "tsv", "latex", "html", "auto"):
        assert grammar.export(to) == output("export", path, "--to", to)
    assert grammar.export("cfg", small=True) == output("export", path, "--to", "cfg", "--small")
    assert grammar.export("html", whole=True) == output("export", path, "--to", "html", "--whole")
    assert grammar.explain("the") == output("explain", path, "the")
    assert grammar.explain(9) == output("explain", path, 9)


def test_comparison() -> None:
    first, second = EXAMPLES / "kanazawa.abg", EXAMPLES / "english.abg"
    assert str(abgram.load(first).compare(abgram.load(second))) == output("compare", first, second)
    assert str(abgram.load(first).compare(abgram.load(second), strings=4)) == output(
        "compare", first, second, "--strings", 4
    )


def test_treebank(conllu: Path) -> None:
    options: abgram.ImportOptions = {"words": "lemma", "no_punctuation": True, "where": "speaker_role!=Mother"}
    flags = ["--words", "lemma", "--no-punctuation", "--where", "speaker_role!=Mother"]
    assert abgram.convert(conllu, **options) == output("import", conllu, *flags)
    grammar = abgram.load(conllu, **options)
    assert grammar.export(min_share=0.2) == output("learn", conllu, "--min-share", 0.2, *flags) != str(grammar)
    assert grammar.suspects(3)
    assert_same_diagnostics(grammar.suspects(3), output("suspects", conllu, "--count", 3, "--format", "json", *flags))


def test_seeded_evaluation(conllu: Path, tmp_path: Path) -> None:
    evaluation = abgram.evaluate(conllu, held_out=20, folds=2, seed=5, sizes=10)
    flags = ["--held-out", 20, "--folds", 2, "--seed", 5, "--plot", tmp_path / "curve.svg"]
    expected = json.loads(output("eval", conllu, *flags, "--format", "json"))
    assert_same_score(evaluation, expected)
    for score, point in zip(evaluation.curve, expected["curve"], strict=True):
        assert_same_score(score, point)
    shares = {name: share for name, share in expected.items() if isinstance(share, dict)}
    assert {it.measure: {"count": it.count, "of": it.of} for it in evaluation.shares} == shares
    assert evaluation.svg() == (tmp_path / "curve.svg").read_text(encoding="utf-8")


def test_evaluation_on_another_file(conllu: Path, tmp_path: Path) -> None:
    test = tmp_path / "test.abg"
    test.write_text(abgram.convert(treebank(30, seed=1), format="conllu", lowercase=True), encoding="utf-8")
    evaluation = abgram.evaluate(str(conllu), str(test), gold=abgram.load(test), lowercase=True)
    assert evaluation.gold_precision is not None
    assert str(evaluation) == output("eval", conllu, test, "--gold", test, "--lowercase")
