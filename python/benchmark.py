"""Times the same jobs on a whole treebank in Python and on the command line, and checks that they agree.

    python python/benchmark.py target/release/abgram train.conllu test.conllu

Each run is a new process. "Calls" is the time from the first call into abgram until the results are Python objects.
"Script" adds starting Python, importing, printing and ending.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SCRIPT = """
import sys, time
import abgram
train, test, sentences, clock = *sys.argv[1:4], getattr(time, sys.argv[4])
start = clock()
phrases = open(sentences, encoding="utf-8").read().splitlines()
result = {call}
print(clock() - start, file=sys.stderr)
print({show})
"""


@dataclass
class Job:
    title: str
    command: list[str]
    call: str
    show: str
    """An expression of `result`, which prints as `read` makes of the command's output."""
    read: Callable[[str], object]


JOBS = [
    Job(
        "Learn, with diagnostics",
        ["learn", "{train}"],
        "str(grammar := abgram.load(train)), grammar.diagnostics",
        "result[0]",
        lambda output: output,
    ),
    Job(
        "The lexicon with counts",
        ["export", "{train}", "--to", "tsv"],
        "(grammar := abgram.load(train)).entries, grammar.diagnostics",
        "sum(it.count for it in result[0])",
        lambda output: sum(int(line.split("\t")[3] or 0) for line in output.splitlines()[1:]),
    ),
    Job(
        "Suspects",
        ["suspects", "{train}", "--count", "300", "--format", "short"],
        "abgram.load(train).suspects(300)",
        r"'\n'.join(map(str, result))",
        lambda output: output,
    ),
    Job(
        "Score the test sentences",
        ["score", "{train}", "-"],
        "abgram.load(train).score_many(phrases)",
        "[it.structure for it in result]",
        lambda output: [line.split("\t")[2] for line in output.splitlines()],
    ),
    Job(
        "Parse them",
        ["parse", "{train}", "-", "--format", "json"],
        "abgram.load(train).parse_many(phrases)",
        "[it.count for it in result]",
        lambda output: [json.loads(line)["count"] for line in output.splitlines()],
    ),
    Job("Evaluate", ["eval", "{train}", "{test}"], "abgram.evaluate(train, test)", "result", lambda output: output),
]


def children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[str], stdin: Path, clock: Callable[[], float]) -> tuple[float, str, str]:
    with stdin.open() as lines:
        start = clock()
        run = subprocess.run(command, stdin=lines, capture_output=True, encoding="utf-8", check=False)
        seconds = clock() - start
    if not run.stdout:
        sys.exit(f"{command[0]} printed nothing: {run.stderr}")
    return seconds, run.stdout, run.stderr


def test_sentences(conllu: Path) -> str:
    """Each sentence as a line of quoted words."""
    lines = []
    for block in conllu.read_text(encoding="utf-8").strip().split("\n\n"):
        rows = [row.split("\t") for row in block.split("\n")]
        lines.append(" ".join(json.dumps(row[1]) for row in rows if row[0].isdigit()) + "\n")
    return "".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", help="a release build of the command")
    parser.add_argument("train", help="a treebank")
    parser.add_argument("test", type=Path, help="another, in CoNLL-U")
    parser.add_argument("--runs", type=int, default=5, help="how many runs each figure is the median of")
    parser.add_argument("--cpu-time", action="store_true", help="count processor time, which suits a busy machine")
    given = parser.parse_args()
    clock, inner_clock = (children_time, "process_time") if given.cpu_time else (time.perf_counter, "perf_counter")

    print("| Job | Command | Calls | Ratio | Script | Ratio |\n|---|---:|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        sentences = Path(folder, "sentences")
        sentences.write_text(test_sentences(given.test), encoding="utf-8")
        for job in JOBS:
            command = [given.binary, *(part.format(train=given.train, test=given.test) for part in job.command)]
            script = [sys.executable, "-c", SCRIPT.format(call=job.call, show=job.show)]
            script += [given.train, str(given.test), str(sentences), inner_clock]
            runs = []
            for _ in range(given.runs):
                command_time, expected, _ = timed(command, sentences, clock)
                script_time, printed, notes = timed(script, sentences, clock)
                if printed.strip() != str(job.read(expected)).strip():
                    sys.exit(f"{job.title}: Python and the command differ")
                runs.append((command_time, float(notes.splitlines()[-1]), script_time))
            base, *others = map(statistics.median, zip(*runs, strict=True))
            cells = " | ".join(f"{seconds:.2f} s | {seconds / base:.2f}" for seconds in others)
            print(f"| {job.title} | {base:.2f} s | {cells} |", flush=True)


if __name__ == "__main__":
    main()
