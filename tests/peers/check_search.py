"""Holds the search's verdicts to Z3's, on corpora too large to enumerate: `check_search.py ABGRAM`."""

import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

PEER = Path(__file__).parents[2] / "benches" / "peers" / "valued.py"
SEEDS = range(int(sys.argv[2]) if len(sys.argv) > 2 else 40)
# Twice the default. Random corpora of these sizes are the hardest there are, and each of their samples must be settled.
BUDGET = "2000000000"


def structure(rng, words, length):
    if length == 1:
        return rng.choice(words)
    cut = rng.randint(1, length - 1)
    return [rng.choice("<>"), structure(rng, words, cut), structure(rng, words, length - cut)]


def corpus(rng):
    """Random samples, of sizes at which about half of the corpora have a grammar."""
    if rng.random() < 0.5:
        words = [f"w{index}" for index in range(rng.randint(8, 14))]
        k = rng.choice([2, 3])
        return k, [structure(rng, words, rng.randint(2, 4)) for _ in range((k - 1) * len(words) * 5 // 4)]
    words = [f"w{index}" for index in range(rng.randint(4, 7))]
    k = rng.choice([1, 2])
    return k, [["string", *rng.choices(words, k=rng.randint(2, 4))] for _ in range(k * k * len(words) * 2 // 3)]


def line(phrase):
    if isinstance(phrase, str):
        return phrase
    return " ".join(phrase[1:]) if phrase[0] == "string" else f"({line(phrase[1])} {phrase[0]} {line(phrase[2])})"


def output(command, text):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout


def z3(k, samples):
    return output([sys.executable, PEER, str(k), "10"], json.dumps(samples)).strip()


def main():
    verdicts = Counter()
    for seed in SEEDS:
        k, samples = corpus(random.Random(seed))
        command = [sys.argv[1], "check", "--format", "json", "--class", f"{k}-valued", "--budget", BUDGET, "-"]
        found = json.loads(output(command, "\n".join(map(line, samples))))
        warnings = [each for each in found if each["severity"] == "warning"]
        assert all(each["code"] == "not-learnable" for each in warnings), (seed, warnings)
        verdict = z3(k, samples)
        assert verdict in ("unknown", "unsat" if warnings else "sat"), (seed, verdict, warnings)
        verdicts[verdict] += 1
        for warning in warnings[:1]:
            cited = [samples[each["line"] - 1] for each in [warning, *warning["related"]]]
            assert z3(k, cited) in ("unsat", "unknown"), (seed, warning)
    assert min(verdicts["sat"], verdicts["unsat"]) >= len(SEEDS) // 6, verdicts
    print(f"the search agrees with Z3: {dict(verdicts)}")


main()
