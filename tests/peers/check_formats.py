"""Holds abgram's imports and exports to real NLTK and real LaTeX. $ABGRAM is the binary."""

import itertools
import json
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
from nltk.sem import Expression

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


def readings(grammar: str, sentences: Sequence[Sentence]) -> list[list[Expression]]:
    phrases = [" ".join(sentence) for sentence in sentences]
    lines = abgram("parse", "-", "--all", "--format", "json", *phrases, text=grammar, statuses=(0, 1)).splitlines()
    return [[Expression.fromstring(it["meaning"]) for it in json.loads(line)["readings"]] for line in lines]


def ccg_readings(text: str, rules: Sequence[object]) -> Callable[[Sentence], list[Expression]]:
    parser = chart.CCGChartParser(lexicon.fromstring(text, include_semantics=True), rules)
    return lambda sentence: [Expression.fromstring(str(tree.label()[0].semantics())) for tree in parser.parse(sentence)]


OWLS = r"""
:- S, NP, N, VP
Det :: NP[sg]/N
Ada => NP[sg] {ada}
owls => NP[pl] {owls}
Bo => NP {bo}
owl => N {\x.owl(x)}
the => Det {\P.iota x.P(x)}
sees => (S\NP[sg])/NP {\y x.see(x,y)}
may => (S\NP)/VP {\P x.may(P(x))}
see => VP/NP {\y x.see(x,y)}
feeding => VP[ing]/NP {\y x.feed(x,y)}
while => (VP\VP)/VP[ing] {\Q P x.(P(x) & Q(x))}
that => (N\N)/(S/NP) {\Q P x.(P(x) & Q(x))}
"""
OWL_SENTENCES = [
    "Ada sees the owl",
    "owls sees Ada",
    "owls may see Ada while feeding owls",
    "owls may see Ada while see owls",
    "Ada sees the owl that Ada sees",
    "Ada sees the owl that Bo may see",
    "Ada sees the owl that Bo may see while feeding",
    "Ada sees the owl that sees",
]
RULE_SETS = [
    ("", chart.ApplicationRuleSet),
    ("%rules composition, raising\n", chart.ApplicationRuleSet + chart.CompositionRuleSet + chart.TypeRaiseRuleSet),
    ("%rules composition, raising, substitution\n", chart.DefaultRuleSet),
]


class Meanings(unittest.TestCase):
    def assert_same(self, ours: Sequence[Expression], theirs: Sequence[Expression], subject: object) -> None:
        # NLTK's `==` ignores the names of bound variables, but its hash does not.
        self.assertTrue(all(it in theirs for it in ours) and all(it in ours for it in theirs), (subject, ours, theirs))

    def test_an_imported_lexicon_has_the_same_meanings_under_the_same_rules(self) -> None:
        grammar, sentences = abgram("import", "--from", "nltk", "-", text=OWLS), [it.split() for it in OWL_SENTENCES]
        members = []
        for directive, rules in RULE_SETS:
            ours, theirs = readings(directive + grammar, sentences), ccg_readings(OWLS, rules)
            for sentence, meanings in zip(sentences, ours, strict=True):
                self.assert_same(meanings, theirs(sentence), (directive, sentence))
            members.append(sum(map(bool, ours)))
        self.assertEqual(members, [2, 4, 5])

    def test_an_export_keeps_features_schemata_and_meanings(self) -> None:
        grammar = (
            "%goal s\n%feature num = sg, pl\n%feature mood = dcl, 2nd\nthe : np[num=?n]/n[num=?n]\nowl : n[sg]\n"
            "sheep : n {\\x.sheep(x)}\nnaps : np[sg]\\s[dcl] {\\x.nap(x)}\nnap : np[pl]\\s\nand : (?X\\?X)/?X\n"
        )
        theirs = ccg_readings(abgram("export", "-", "--to", "nltk", text=grammar), chart.ApplicationRuleSet)
        sentences = strings(["the", "owl", "sheep", "naps", "nap", "and"], 3)
        sentences += [("the", *middle, "naps") for middle in strings(["owl", "sheep", "nap", "and"], 3)]
        ours = readings(grammar, sentences)
        for sentence, meanings in zip(sentences, ours, strict=True):
            self.assert_same(meanings, theirs(sentence), sentence)
        self.assertGreater(sum(map(bool, ours)), 8)

    def test_nltk_reads_the_constant_of_any_word(self) -> None:
        words = [*AWKWARD, "all", "a", "I", "not", "e1", "-", "->", ",", "U.S.", "λx", "10 000"]
        grammar = "".join(f'"{word}" : t/t, t\n' for word in words)
        for meanings in readings(grammar, [[f'"{word}"'] * 2 for word in words]):
            self.assertEqual(str(meanings[0].function).rstrip("_"), str(meanings[0].argument).rstrip("_"))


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
    def assert_compiles(self, document: str, words: set[str]) -> None:
        for engine in ["pdflatex", "lualatex"]:
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "a.tex").write_text(document, encoding="utf-8")
                command = [engine, "-halt-on-error", "-interaction=nonstopmode", "a.tex"]
                ran = subprocess.run(command, cwd=folder, capture_output=True, errors="replace", check=False)
                self.assertEqual(ran.returncode, 0, ran.stdout[-2000:])
                self.assertNotIn("Overfull", ran.stdout)
                shown = subprocess.check_output(
                    ["pdftotext", "-layout", "a.pdf", "-"], cwd=folder, encoding="utf-8"
                ).split()
                self.assertLessEqual(words, set(shown), engine)

    def test_documents_compile_and_their_words_stay_text(self) -> None:
        words = [*AWKWARD, "#", "--", "10 000", "€", "שלום", "😀"]
        shown = {"$", "%", "a_b", "\\end", "<b>", "#", "--", "niño", "{"}
        doubling = "".join(f"%type a{n + 1} = a{n}/a{n}\n" for n in range(12))
        grammar = doubling + "bank@1 : a12\n" + "".join(f'"{word}" : n_p\\S[case=nom]\n' for word in words)
        self.assert_compiles(abgram("export", "-", "--to", "latex", text=grammar), shown)
        corpus = "".join(f'"{word}" < hoots\n' for word in words)
        self.assert_compiles(abgram("learn", "-", "--steps", "--format", "latex", text=corpus), shown)
        checks = "# 100% \\relax & more\nhoots : np\\t {\\x.all y.-hoot(x,y)}\n" + re.sub("(?m)^(?=.)", "? ", corpus)
        whole = abgram("export", "-", "--to", "latex", "--whole", text=corpus + checks)
        self.assert_compiles(whole, shown | {"100%", "\\relax"})


if __name__ == "__main__":
    unittest.main()
