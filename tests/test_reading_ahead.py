"""Files that are read in workers give what they give on one core."""

import multiprocessing
import shutil
import sys
import time
import warnings
from itertools import islice

import pytest
from click.testing import CliRunner
from support.files import write_article, write_table

import jtfidf
from jtfidf import Corpus, Frequencies, InputError
from jtfidf.cli.commands import main
from jtfidf.core import pool
from jtfidf.reading import ahead, formats

SUFFIXES = ("html", "md", "docx", "html", "txt", "pdf")


@pytest.fixture(scope="module")
def clean(articles, tmp_path_factory):
    folder = tmp_path_factory.mktemp("articles")
    for number, article in enumerate(articles[:18]):
        write_article(folder / f"{number:02}.{SUFFIXES[number % 6]}", article.title, article.text)
    write_table(folder / "07.csv", [(each.title, each.text) for each in articles[20:23]])
    return folder


@pytest.fixture
def spoilt(clean, tmp_path):
    folder = shutil.copytree(clean, tmp_path / "spoilt")
    for name in ("04.docx", "12.pdf", "photo.png"):
        (folder / name).write_bytes(b"cut short")
    return folder


@pytest.fixture
def pools(monkeypatch):
    """One item for each pool that starts."""
    started, start = [], pool.Pool._start
    monkeypatch.setattr(pool.Pool, "_start", lambda self: started.append(start(self)))
    return started


@pytest.fixture
def large(monkeypatch, small_batches):
    """Makes a few files worth a pool, and each a task."""
    monkeypatch.setattr(ahead, "POOL_FROM_WORK", 1)
    monkeypatch.setattr(ahead, "_WORK_OF_A_TASK", 1)


def records(documents, jobs):
    return [document.to_record() for document in Corpus(documents, jobs=jobs)]


DOORS = {
    "folder": records,
    "read": lambda folder, jobs: records(jtfidf.read(folder), jobs),
    "list": lambda folder, jobs: records(sorted(folder.iterdir()), jobs),
    "stream": lambda folder, jobs: [(k.id, k.terms) for k in jtfidf.stream(folder, jobs=jobs)],
    "count": lambda folder, jobs: Frequencies.count(folder, jobs=jobs).tally.totals,
    "command": lambda folder, jobs: (
        CliRunner()
        .invoke(main, ["chunks", str(folder), "--jobs", str(jobs)], catch_exceptions=False)
        .stdout
    ),
}


@pytest.mark.parametrize("door", DOORS.values(), ids=DOORS)
def test_one_pool_reads_and_analyses(door, clean, large, pools, monkeypatch):
    here, read_html = [], formats.READERS["html"]
    monkeypatch.setitem(formats.READERS, "html", lambda *given: here.append(1) or read_html(*given))
    alone = door(clean, 1)
    assert (len(here), len(pools)) == (6, 0)
    assert door(clean, 2) == alone
    assert (len(here), len(pools)) == (6, 1)


def test_spawned_workers(clean, large, monkeypatch):
    monkeypatch.setattr(pool, "_context", lambda: None)
    assert records(clean, 2) == records(clean, 1)


def test_a_few_small_files_start_no_pool(clean, pools):
    assert len(Corpus(clean, jobs=2)) == 21
    assert not pools


def test_what_is_skipped_is_reported_in_order(clean, spoilt, large):
    def outcome(jobs):
        said = []
        return records(jtfidf.read(spoilt, clean, skip_bad=True, report=said.append), jobs), said

    found, said = outcome(2)
    assert (found, said) == outcome(1)
    assert (len(found), len(said)) == (42, 3)


def test_the_first_error_is_the_one_raised(spoilt, large, tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(InputError, match=r"04\.docx: damaged"):
        Corpus(jtfidf.read(spoilt, tmp_path / "empty", report=print), jobs=2)
    with pytest.raises(InputError, match=r"document 4: .*04\.docx: damaged"):
        Corpus([*sorted(spoilt.iterdir()), tmp_path / "missing.pdf"], jobs=2)


@pytest.mark.skipif(sys.platform != "linux", reason="only a forked worker has the patched reader")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_warning_of_a_library_reaches_the_caller(clean, large, monkeypatch):
    monkeypatch.setattr(pool, "_context", lambda: multiprocessing.get_context("fork"))
    read_markdown = formats.READERS["md"]

    def warning(*given):
        warnings.warn("odd markup", stacklevel=1)
        return read_markdown(*given)

    monkeypatch.setitem(formats.READERS, "md", warning)
    with pytest.warns(UserWarning, match="odd markup") as warned:
        Corpus(clean, jobs=2)
    assert sum("odd markup" in str(each.message) for each in warned) == 3


def test_files_are_read_only_a_little_ahead_and_outlast_their_pool(large, tmp_path, monkeypatch):
    for number in range(200):
        (tmp_path / f"{number:03}.md").write_text("猫が眠る。" * 100, "utf-8")
    monkeypatch.setattr(ahead, "_MOST_AHEAD", 12)
    sent, submit = [], pool.Pool.submit
    monkeypatch.setattr(pool.Pool, "submit", lambda *given: sent.append(1) or submit(*given))
    source = jtfidf.read(tmp_path)
    found = jtfidf.stream(source, jobs=2)
    assert [each.id for each in islice(found, 3)] == ["000.md", "001.md", "002.md"]
    found.close()
    assert len(sent) < 40
    rest = [record.id for record in source]
    assert rest == [f"{number:03}.md" for number in range(200 - len(rest), 200)]
    assert len(rest) > 180


def test_other_files_are_read_during_a_long_one(large, tmp_path):
    paths = [tmp_path / f"{number}.md" for number in range(40)]
    for path in paths:
        path.touch()

    def read(path):
        """The first file takes until the last has been read."""
        while path == paths[0] and paths[-1].exists():
            time.sleep(0.01)
        path.unlink()
        return [path.name]

    found = pool.with_workers(ahead.read_ahead(read, paths, None), 2)
    assert list(found) == [[path.name] for path in paths]
