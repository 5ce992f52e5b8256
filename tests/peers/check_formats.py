"""Holds abgram's imports and exports to real NLTK and real LaTeX. $ABGRAM is the binary."""

import itertools
import os
import random
import re
import subprocess
import tempfile
import unittest
from collections.abc import Callable, Sequence
from pathlib import Path

import nltk
from nltk.ccg import chart, lexicon

Sentence = Sequence[str]
AWKWARD = ["niño", "猫", "कुत्ता", "n't", '\\"', "(", "$", "%", "a_b", "\\\\end", "{", "~^&", "<b>", "*", "`", "[", ":"]


def abgram(*arguments: str, text: str = "", statuses: Sequence[int] = (0,)) -> str:
    ran = subprocess.run(
        [os.environ["ABGRAM"], *arguments], input=text, capture_output=True, encoding="utf-8", check=False
    )
    if ran.returncode not in statuses:
        raise AssertionError(f"abgram {arguments} ended with {ran.returncode}: {ran.stderr}")
    return ran.stdout


def answers(grammar: str, sentences: Sequence[Sentence]) -> list[bool]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "grammar.abg")
        path.write_text(grammar, encoding="utf-8")
        lines = "".join(" ".join(sentence) + "\n" for sentence in sentences)
        return [line == "yes" for line in abgram("parse", str(path), "-", text=lines, statuses=(0, 1)).splitlines()]


def ccg_parses(text: str) -> Callable[[Sentence], int]:
    parser = chart.CCGChartParser(lexicon.fromstring(text), chart.ApplicationRuleSet)
    return lambda sentence: sum(1 for _ in parser.parse(sentence))


def cfg_parses(text: str) -> Callable[[Sentence], int]:
    grammar = nltk.CFG.fromstring(text)
    terminals = {symbol for rule in grammar.productions() for symbol in rule.rhs() if isinstance(symbol, str)}
    parser = nltk.ChartParser(grammar)
    return lambda sentence: sum(1 for _ in parser.parse(sentence)) if terminals.issuperset(sentence) else 0


def strings(words: Sequence[str], longest: int) -> list[Sentence]:
    return [string for length in range(1, longest + 1) for string in itertools.product(words, repeat=length)]


def random_type(rng: random.Random, depth: int) -> str:
    if depth == 0 or rng.random() < 0.3:
        return rng.choice(["t", "t", "t[a]", "x1"])
    return "(" + rng.choice("/\\").join(random_type(rng, depth - 1) for _ in range(2)) + ")"


class Nltk(unittest.TestCase):
    def assert_exports_agree(self, grammar: str, sentences: Sequence[Sentence]) -> int:
        expected = answers(grammar, sentences)
        for options, reader in [(["nltk"], ccg_parses), (["cfg"], cfg_parses), (["cfg", "--small"], cfg_parses)]:
            parses = reader(abgram("export", "-", "--to", *options, text=grammar))
            self.assertEqual([parses(sentence) > 0 for sentence in sentences], expected, (options, grammar))
        return sum(expected)

    def test_random_grammars_have_the_same_strings(self) -> None:
        rng, members = random.Random(1), 0
        for _ in range(25):
            grammar = "".join(f"{word} : {', '.join(random_type(rng, 2) for _ in range(4))}\n" for word in "abc")
            members += self.assert_exports_agree(grammar, strings("abc", 4))
        self.assertGreater(members, 100)

    def test_slashes_inside_an_argument_are_told_apart(self) -> None:
        self.assertEqual(self.assert_exports_agree("f : t/(n/n)\nb : n\\n\ng : n/n\n", ["fb", "fg"]), 1)

    def test_awkward_words_are_read_back(self) -> None:
        grammar = "".join(f'"{word}" : t\n' for word in AWKWARD)
        for target, reader in [("nltk", ccg_parses), ("cfg", cfg_parses)]:
            parses = reader(abgram("export", "-", "--to", target, text=grammar))
            for word in AWKWARD:
                self.assertEqual(parses([re.sub(r"\\(.)", r"\1", word)]), 1, (target, word))

    def test_an_imported_lexicon_has_the_same_strings_and_counts(self) -> None:
        text = (
            ":- S, NP, N\nVerb :: S\\NP[pl]\nowls => NP[pl]\nowls => N[pl]\nAda => NP[sg]\nsee => Verb/NP\n"
            "the => NP[pl]/N\nnear => (NP[pl]\\NP[pl])/NP\nnear => (S\\S)/NP\n"
        )
        grammar, parses = abgram("import", "--from", "nltk", "-", text=text), ccg_parses(text)
        sentences = strings(["owls", "Ada", "see", "the", "near"], 5)
        self.assertEqual(answers(grammar, sentences), [parses(sentence) > 0 for sentence in sentences])
        ambiguous = "owls see the owls near owls near Ada"
        self.assertIn(f"in {parses(ambiguous.split())} ways", abgram("parse", "-", ambiguous, text=grammar))


class Latex(unittest.TestCase):
    def test_the_lexicon_compiles_and_its_words_stay_text(self) -> None:
        words = [*AWKWARD, "#", "--", "10 000", "€", "שלום", "😀"]
        doubling = "".join(f"%type a{n + 1} = a{n}/a{n}\n" for n in range(12))
        grammar = doubling + "bank@1 : a12\n" + "".join(f'"{word}" : n_p\\S[case=nom]\n' for word in words)
        for engine in ["pdflatex", "lualatex"]:
            with tempfile.TemporaryDirectory() as folder:
                abgram("export", "-", "--to", "latex", "-o", f"{folder}/a.tex", text=grammar)
                command = [engine, "-halt-on-error", "-interaction=nonstopmode", "a.tex"]
                ran = subprocess.run(command, cwd=folder, capture_output=True, errors="replace", check=False)
                self.assertEqual(ran.returncode, 0, ran.stdout[-2000:])
                shown = subprocess.check_output(["pdftotext", "a.pdf", "-"], cwd=folder, encoding="utf-8").split()
                self.assertLessEqual({"$", "%", "a_b", "\\end", "<b>", "#", "--", "niño", "{"}, set(shown), engine)


if __name__ == "__main__":
    unittest.main()
