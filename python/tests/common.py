"""The commands to compare with, and small corpora."""

import os
import random
import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
WHEEL_COMMAND = str(Path(sysconfig.get_path("scripts"), "abgram"))
# The binary that Cargo built, where there is one.
COMMAND = os.environ.get("ABGRAM", WHEEL_COMMAND)

NOUNS = ["dog", "ball", "cup", "book", "bird"]
NAMES = ["you", "Mommy", "we"]
VERBS = ["want", "see", "have", "found"]


def run(*arguments: object, stdin: str = "", program: str = COMMAND) -> subprocess.CompletedProcess[str]:
    command = [program, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=300, check=False)


def output(*arguments: object, stdin: str = "") -> str:
    """What the command prints. It must have been able to run."""
    result = run(*arguments, stdin=stdin)
    assert result.returncode in (0, 1, 3), result.stderr
    return result.stdout


def treebank(count: int, seed: int = 0) -> str:
    """CoNLL-U, spoken by a mother and a child in turn. In the fiftieth sentence, the noun hangs from its article."""
    rng, blocks = random.Random(seed), []
    for number in range(count):
        is_wrong = number == 49
        rows = [
            (rng.choice(NAMES), "PRON", 2, "nsubj"),
            (rng.choice(VERBS), "VERB", 0, "root"),
            (rng.choice(["the", "a"]), "DET", *((2, "obj") if is_wrong else (4, "det"))),
            (rng.choice(NOUNS), "NOUN", *((3, "det") if is_wrong else (2, "obj"))),
            (".", "PUNCT", 2, "punct"),
        ]
        block = f"# speaker_role = {'Target_Child' if number % 2 else 'Mother'}\n"
        for position, (form, tag, head, relation) in enumerate(rows, 1):
            block += f"{position}\t{form}\t{form.lower()}\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n"
        blocks.append(block + "\n")
    return "".join(blocks)


def strings(count: int, seed: int) -> list[list[str]]:
    """Sentences with no structure, from which only a search learns."""
    rng = random.Random(seed)

    def noun_phrase() -> list[str]:
        return rng.choice([[rng.choice(NAMES)], ["the", rng.choice(NOUNS)], ["the", "big", rng.choice(NOUNS)]])

    return [noun_phrase() + rng.choice([["sleep"], [rng.choice(VERBS), *noun_phrase()]]) for _ in range(count)]


def endless_search() -> str:
    """Random strings, which keep a search busy for as long as its budget lasts."""
    rng = random.Random(0)
    lines = [" ".join(f"w{rng.randrange(40)}" for _ in range(9)) for _ in range(400)]
    return "%learn 2-valued\n%budget 1000000000000\n" + "\n".join(lines) + "\n"
