"""Asks Z3 whether a k-valued grammar covers some samples: `valued.py K SECONDS < samples.json`.

A sample is a word, `[">", left, right]`, `["<", left, right]` or `["string", word, ...]`.
Types are an algebraic datatype, so that Z3 does the unifying.
"""

import json
import sys

import z3

Phrase = str | list

TYPES = """(declare-datatypes ((Type 0)) (((goal) (atom (number Int))
    (right (right-result Type) (right-argument Type)) (left (left-result Type) (left-argument Type)))))"""


class Problem:
    def __init__(self, k: int) -> None:
        self.k = k
        self.commands = [TYPES]
        self.entries: dict[str, list[str]] = {}

    def unknown(self, sort: str = "Type") -> str:
        name = f"u{len(self.commands)}"
        self.commands.append(f"(declare-const {name} {sort})")
        return name

    def require(self, formula: str) -> None:
        self.commands.append(f"(assert {formula})")

    def is_entry(self, word: str, term: str) -> str:
        # A word's entries are interchangeable, so its first use may as well take the first.
        choices = self.k if word in self.entries else 1
        if word not in self.entries:
            self.entries[word] = [self.unknown() for _ in range(self.k)]
        return any_of([f"(= {entry} {term})" for entry in self.entries[word][:choices]])

    def add(self, phrase: Phrase, term: str) -> None:
        match phrase:
            case str():
                self.require(self.is_entry(phrase, term))
            case ["string", *words]:
                self.add_string(words, term)
            case [mark, left, right]:
                argument = self.unknown()
                self.add(left, f"(right {term} {argument})" if mark == ">" else argument)
                self.add(right, argument if mark == ">" else f"(left {term} {argument})")

    def add_string(self, words: list[str], term: str) -> None:
        """Each stretch has a type, and a flag that says whether it is a constituent."""
        stretches = [(start, end) for start in range(len(words)) for end in range(start + 1, len(words) + 1)]
        types = {stretch: self.unknown() for stretch in stretches}
        flags = {stretch: self.unknown("Bool") for stretch in stretches}
        self.require(f"(and {flags[0, len(words)]} (= {types[0, len(words)]} {term}))")
        for start, end in stretches:
            whole = types[start, end]
            ways = [self.is_entry(words[start], whole)] if end == start + 1 else []
            for cut in range(start + 1, end):
                a, b = types[start, cut], types[cut, end]
                applies = f"(or (= {a} (right {whole} {b})) (= {b} (left {whole} {a})))"
                ways.append(f"(and {flags[start, cut]} {flags[cut, end]} {applies})")
            self.require(f"(=> {flags[start, end]} {any_of(ways)})")


def any_of(formulas: list[str]) -> str:
    return formulas[0] if len(formulas) == 1 else f"(or {' '.join(formulas)})"


def main() -> None:
    k, seconds = map(int, sys.argv[1:])
    problem = Problem(k)
    for sample in sorted(json.load(sys.stdin), key=lambda sample: len(str(sample))):
        problem.add(sample, "goal")
    solver = z3.Solver()
    solver.set(timeout=1000 * seconds)
    solver.from_string("\n".join(problem.commands))
    print(solver.check())


if __name__ == "__main__":
    main()
