"""Timing calls and whole processes. Rivals take turns, and each keeps its best time."""

import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

PEERS = str(Path(__file__).with_name("peers.py"))


def python(*arguments):
    subprocess.run([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, check=True)


def peak_memory(*arguments):
    """Of a process and its workers together, in bytes, without the mapped dictionary's pages."""
    process = psutil.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error, OSError):
            family = [process, *process.children(recursive=True)]
            rollups = "".join(Path(f"/proc/{each.pid}/smaps_rollup").read_text() for each in family)
            peak = max(peak, 1024 * sum(map(int, re.findall(r"Pss_Anon: +(\d+)", rollups))))
        time.sleep(0.01)
    if process.returncode:
        raise RuntimeError(f"{arguments} failed")
    return peak


def keywords(path, *options):
    """The arguments of our own command."""
    return "-m", "jtfidf", "keywords", path, "--format", "jsonl", *options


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
