"""Timing calls and whole processes. Rivals take turns, and each keeps its best time."""

import os
import subprocess
import sys
import time
from pathlib import Path

PEERS = str(Path(__file__).with_name("peers.py"))


def python(*arguments):
    """Run a whole process. Returns its peak resident memory in bytes, without its workers'."""
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{arguments} failed")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def keywords(path, *options):
    return python("-m", "jtfidf", "keywords", path, "--format", "jsonl", *options)


def timed(call):
    start = time.perf_counter()
    result = call()
    return time.perf_counter() - start, result


def race(calls, rounds):
    """The best seconds of each."""
    times = [[timed(call)[0] for call in calls] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def heading(*names):
    print(f"\n| {' | '.join(names)} |\n|{'---|' * len(names)}", flush=True)


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
