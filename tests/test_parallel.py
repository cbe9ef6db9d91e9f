import itertools
import os
import subprocess
import sys
import tempfile
import threading

import pytest
from joblib.externals.loky import process_executor

import jtfidf
from jtfidf import Corpus
from jtfidf.core import pool
from jtfidf.index import parallel


def process_id(batch):
    return os.getpid()


def die_on_coal(batch):
    if any("火力発電" in record.text for record in batch):
        os._exit(1)


@pytest.fixture(params=["fork", "spawn"])
def start_method(request, monkeypatch):
    if request.param == "spawn":
        monkeypatch.setattr(pool, "_context", lambda: None)
        monkeypatch.setenv("PYTHONPATH", os.path.dirname(os.path.dirname(__file__)))


def test_a_pool_is_for_large_input_only(articles, monkeypatch):
    def workers(jobs):
        return {result for _, result in parallel.map_batches(process_id, articles, jobs)}

    assert workers(2) == {os.getpid()}
    monkeypatch.setattr("jtfidf.reading.records.BATCH_CHARACTERS", 500)
    assert workers(1) == {os.getpid()}
    assert os.getpid() not in workers(2)


def test_the_number_of_workers_changes_nothing(articles, corpus, small_batches, start_method):
    pooled = Corpus(articles, jobs=3)
    assert dict(pooled.keywords()) == dict(corpus.keywords())
    assert pooled.search("半導体") == corpus.search("半導体")
    assert list(jtfidf.stream(articles, reference=corpus, jobs=2)) == [
        jtfidf.keywords(article.text, article.title, reference=corpus) for article in articles
    ]


def test_a_dead_worker_is_a_clear_error(articles, small_batches, start_method):
    with pytest.raises(jtfidf.WorkerError, match="jobs=1"):
        list(parallel.map_batches(die_on_coal, articles, 2))


def die_soon_after(batch):
    threading.Timer(0.02, os._exit, [1]).start()
    return bytes(50_000_000)


def test_a_worker_that_dies_while_it_hands_over_a_result(
    articles, small_batches, tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(jtfidf.WorkerError):
        for _ in parallel.map_batches(die_soon_after, articles, 2):
            pass
    assert list(tmp_path.glob("jtfidf-*")) == []


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_stream_reads_only_a_little_ahead(small_batches, jobs):
    numbers = itertools.count()
    endless = ("猫が眠る。" * 100 for _ in numbers)
    found = itertools.islice(jtfidf.stream(endless, jobs=jobs), 50)
    assert [each.id for each in found] == list(range(50))
    assert next(numbers) < 70


def test_a_script_needs_no_main_guard_where_processes_are_spawned(tmp_path):
    (script := tmp_path / "script.py").write_text(
        """import threading, jtfidf
jtfidf.reading.records.BATCH_CHARACTERS = 1
threading.Thread(target=threading.Event().wait, daemon=True).start()  # rules out forking
print(len(jtfidf.Corpus(["猫"] * 30, jobs=2).keywords()))""",
        "utf-8",
    )
    assert subprocess.check_output([sys.executable, script], timeout=120).split() == [b"30"]


def test_the_pool_keeps_the_order_of_any_items(start_method):
    numbers = range(0, -30, -1)
    assert list(pool.in_pool(abs, numbers, 2)) == [(number, -number) for number in numbers]
    assert list(pool.in_pool(len, [7, 1000], 2, pack=str)) == [(7, 1), (1000, 4)]


def hoard(number, kept=[]):  # noqa: B006
    kept.append(b"x" * 2_000_000)
    return os.getpid()


def test_a_worker_that_grows_is_not_replaced(monkeypatch):
    monkeypatch.setattr(process_executor, "_MAX_MEMORY_LEAK_SIZE", 1)
    monkeypatch.setattr(process_executor, "_MEMORY_LEAK_CHECK_DELAY", 0)
    assert len({worker for _, worker in pool.in_pool(hoard, range(20), 2)}) <= 2


def test_inside_a_worker_of_joblib_no_pool_is_started(articles):
    from joblib import Parallel, delayed

    def count(records):
        import jtfidf.reading.records

        jtfidf.reading.records.BATCH_CHARACTERS = 500
        return len(jtfidf.Corpus(records, jobs=2).keywords())

    assert Parallel(2)(delayed(count)(articles) for _ in range(2)) == [len(articles)] * 2
