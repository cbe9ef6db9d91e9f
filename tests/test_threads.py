"""Threads, forks and signals."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from jtfidf import Corpus, InputError

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and signals")


@pytest.fixture(autouse=True)
def frequent_switches():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


def printed(script, *arguments):
    return subprocess.check_output([sys.executable, "-c", script, *arguments], timeout=100).split()


def test_adding_from_eight_threads_keeps_every_document():
    texts = [f"半導体の輸出が{number}割伸びた。" for number in range(80)]
    corpus = Corpus(["猫が眠る。"])
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda text: corpus.add([text]), texts))
    assert [document.id for document in corpus] == list(range(81))
    assert sorted(document.text for document in corpus) == sorted(["猫が眠る。", *texts])
    assert dict(corpus.keywords()) == dict(Corpus([each.text for each in corpus]).keywords())


def test_only_one_thread_gets_an_id():
    corpus = Corpus()
    with ThreadPoolExecutor(8) as pool:
        adds = [pool.submit(corpus.add, [{"id": "a", "text": "猫"}]) for _ in range(8)]
    assert sum(isinstance(each.exception(), InputError) for each in adds) == 7
    assert len(corpus) == 1


def test_a_reader_sees_each_add_whole_or_not_at_all(tmp_path):
    pair = [{"text": "猫と魚", "kind": "a"}, {"text": "犬と肉", "kind": "b"}]
    corpus = Corpus(pair)
    adding = threading.Thread(target=lambda: [corpus.add(pair) for _ in range(40)])
    adding.start()
    while True:
        assert len({term.documents for term in corpus.top_terms()}) == 1
        assert len(corpus.compare("kind")) == 2
        assert len(list(corpus)) % 2 == len(corpus.keywords()) % 2 == len(corpus.table()) % 4 == 0
        corpus.save(tmp_path / "a.jtfidf")
        assert len(Corpus.load(tmp_path / "a.jtfidf")) % 2 == 0
        if not adding.is_alive():
            break


@on_linux
def test_a_child_forked_while_another_thread_analyses():
    script = """
import os, signal, threading, jtfidf
def work():
    return jtfidf.Corpus(["半導体の輸出が伸びた。" * 200]).keywords()[0].terms
expected = work()
threading.Thread(target=lambda: all(iter(work, None)), daemon=True).start()
for _ in range(15):
    if (child := os.fork()) == 0:
        signal.alarm(20)
        os._exit(work() != expected)
    print(os.waitpid(child, 0)[1], flush=True)
os._exit(0)"""
    assert printed(script) == [b"0"] * 15


@on_linux
def test_workers_are_not_forked_beside_threads_that_python_does_not_know():
    script = """
from jtfidf.core import pool
print(pool._context() is not None)
import polars
polars.DataFrame({"a": [2, 1]}).lazy().sort("a").collect()
print(pool._context() is not None)"""
    assert printed(script) == [b"True", b"False"]


@on_linux
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("to_workers_too", [False, True])
def test_being_told_to_end_leaves_no_temporary_file(tmp_path, ending, to_workers_too):
    (output := tmp_path / "keywords.csv").write_text("old")
    script = """
import itertools, sys, jtfidf
from jtfidf.core.atomic import replacing
jtfidf.reading.records.BATCH_CHARACTERS = 100
with replacing(sys.argv[1]):
    for found in jtfidf.stream(itertools.repeat("猫が眠る。" * 30), jobs=2):
        if found.id == 0:
            print(flush=True)"""
    with subprocess.Popen(
        [sys.executable, "-c", script, output],
        stdout=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        start_new_session=True,
    ) as process:
        process.stdout.readline()
        during = len(list(tmp_path.iterdir()))
        (os.killpg if to_workers_too else os.kill)(process.pid, getattr(signal, ending))
        process.communicate(timeout=60)
    assert (during, process.returncode) == (3, -getattr(signal, ending))
    assert (list(tmp_path.iterdir()), output.read_text()) == ([output], "old")


def test_saving_leaves_signal_handlers_as_they_were(tmp_path):
    for handler in (signal.SIG_IGN, signal.SIG_DFL):
        signal.signal(signal.SIGTERM, handler)
        Corpus(["猫"]).save(tmp_path / "a.jtfidf")
        assert signal.getsignal(signal.SIGTERM) == handler
