"""Threads, Ctrl-C, forks, and the wheel's command."""

import json
import multiprocessing
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any

import pytest
from common import COMMAND, EXAMPLES, WHEEL_COMMAND, endless_search, run, strings, treebank

import abgram

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither signals nor fork")

# The timer's thread can only run if the search has let go of the GIL.
INTERRUPTED = """
import signal, sys, threading, time
import abgram

text = sys.stdin.read()
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
try:
    abgram.learn(text)
except KeyboardInterrupt:
    print("interrupted")
# The search has ended once the process uses no more time.
while True:
    before = time.process_time()
    time.sleep(0.5)
    if time.process_time() - before < 0.005:
        break
print(abgram.learn("John < walks").lexicon["walks"][0])
"""


def test_a_search_lets_other_threads_run_and_stops_at_ctrl_c() -> None:
    result = run("-c", INTERRUPTED, stdin=endless_search(), program=sys.executable)
    assert (result.stdout, result.stderr) == ("interrupted\nx1\\t\n", "")


def test_threads_share_a_grammar(conllu: Path) -> None:
    phrases = strings(100, seed=0)
    expected, grammar = abgram.load(conllu).score_many(phrases), abgram.load(conllu)
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(grammar.score_many, [phrases] * 8)) == [expected] * 8


def scores(seed: int) -> list[abgram.Rating]:
    return abgram.learn(treebank(200), format="conllu").score_many(strings(100, seed))


@on_unix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_works_after_its_parent_has() -> None:
    expected = [scores(0), scores(1)]
    with multiprocessing.get_context("fork").Pool(2) as children:
        assert children.map_async(scores, [0, 1]).get(timeout=120) == expected


@pytest.mark.parametrize(
    "arguments",
    [["--version"], ["--help"], [], ["learn", EXAMPLES / "english.abg"], ["check", "-"], ["learn", "mïssing.abg"]],
    ids=str,
)
def test_the_command_is_the_binarys(arguments: list[object]) -> None:
    expected = run(*arguments, stdin="a <", program=COMMAND)
    assert expected.stdout or expected.stderr
    for result in (
        run(*arguments, stdin="a <", program=WHEEL_COMMAND),
        run("-m", "abgram", *arguments, stdin="a <", program=sys.executable),
    ):
        assert (result.returncode, result.stdout, result.stderr) == (
            expected.returncode,
            expected.stdout,
            expected.stderr,
        )


@on_unix
def test_ctrl_c_ends_the_command() -> None:
    # A job in the background would pass on an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([WHEEL_COMMAND, "learn", "-"], stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdin
        assert process.stderr
        # More than a pipe holds, so the command is running once this has been written.
        process.stdin.write(("# comment\n" * 100_000 + endless_search()).encode())
        process.stdin.close()
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(timeout=60) == -signal.SIGINT
        finally:
            process.kill()
        assert process.stderr.read() == b""


def send(stream: IO[bytes], **message: object) -> None:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    stream.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    stream.flush()


def answer(stream: IO[bytes], request: int) -> dict[str, Any]:
    while True:
        length = int(stream.readline().removeprefix(b"Content-Length:"))
        stream.readline()
        message: dict[str, Any] = json.loads(stream.read(length))
        if message.get("id") == request and "method" not in message:
            return message


def test_the_command_serves_an_editor() -> None:
    document = {"uri": "untitled:corpus", "languageId": "abgram", "version": 1, "text": "John < walks\n"}
    with subprocess.Popen([WHEEL_COMMAND, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin
        assert server.stdout
        send(server.stdin, id=1, method="initialize", params={"capabilities": {}})
        answer(server.stdout, 1)
        send(server.stdin, method="initialized", params={})
        send(server.stdin, method="textDocument/didOpen", params={"textDocument": document})
        place = {"textDocument": {"uri": document["uri"]}, "position": {"line": 0, "character": 8}}
        send(server.stdin, id=2, method="textDocument/hover", params=place)
        assert "x1\\t" in answer(server.stdout, 2)["result"]["contents"]["value"]
        send(server.stdin, id=3, method="shutdown")
        answer(server.stdout, 3)
        # Its input stays open, as under Neovim.
        send(server.stdin, method="exit")
        assert server.wait(timeout=60) == 0
