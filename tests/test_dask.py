"""On a real cluster of two worker processes, on loopback."""

import os

import dask.bag
import dask.dataframe
import pandas
import pytest
from distributed import Client

import jtfidf
import jtfidf.dask


@pytest.fixture(scope="module", autouse=True)
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", **options) as client:
        yield client


@pytest.fixture
def rows(articles):
    return [{"id": each.id, "title": each.title, "text": each.text} for each in articles]


def expected(corpus, **options):
    return [found.to_dict() for found in corpus.keywords(**options).values()]


def test_a_bag_gives_the_results_of_one_process(rows, corpus):
    bag = dask.bag.from_sequence(rows, npartitions=11)
    assert jtfidf.dask.keywords(bag).compute() == expected(corpus)
    exact = {"weighting": jtfidf.Weighting("bm25", "entropy"), "plain": True}
    assert jtfidf.dask.keywords(bag, **exact).compute() == expected(corpus, **exact)


def test_a_frame_without_ids_takes_running_positions(rows):
    frame = pandas.DataFrame({"声": [None, *(row["text"] for row in rows)]})
    spread = dask.dataframe.from_pandas(frame, npartitions=3)
    in_one = expected(jtfidf.Corpus(frame["声"]))
    assert jtfidf.dask.keywords(spread, text="声").compute() == in_one
    assert jtfidf.dask.keywords(spread["声"]).compute() == in_one


def test_frequencies_serve_as_the_reference(rows, corpus):
    counted = jtfidf.dask.frequencies(dask.bag.from_sequence(rows, npartitions=4))
    found = jtfidf.dask.keywords(dask.bag.from_sequence(["円安と猫"]), reference=counted)
    assert found.compute() == [jtfidf.keywords("円安と猫", reference=corpus).to_dict()]


def test_a_killed_worker_changes_nothing(rows, corpus, tmp_path):
    marker = tmp_path / "killed"

    def die_once(row):
        if row["id"] == "environment-1" and not marker.exists():
            marker.touch()
            os._exit(1)
        return row

    bag = dask.bag.from_sequence(rows, npartitions=8).map(die_once)
    assert jtfidf.dask.keywords(bag).compute() == expected(corpus)
    assert marker.exists()


def test_a_corpus_reads_the_rows_of_a_dask_frame():
    frame = pandas.DataFrame({"text": ["猫", "犬", "鳥"], "地域": ["東北", "関東", "東北"]})
    spread = dask.dataframe.from_pandas(frame, npartitions=2)
    for documents in (spread, spread["text"]):
        assert [each.text for each in jtfidf.Corpus(documents)] == ["猫", "犬", "鳥"]


def test_a_bag_of_paths_numbers_its_documents(tmp_path):
    paths = [tmp_path / "a.csv", tmp_path / "b.csv"]
    for path in paths:
        path.write_text("ご意見,ご感想\n猫,犬\n鳥,魚\n", "utf-8")
    bag = dask.bag.from_sequence(paths, npartitions=2)
    found = jtfidf.dask.keywords(bag, text=["ご意見", "ご感想"]).compute()
    assert [each["id"] for each in found] == [0, 1, 2, 3]
    assert found == expected(jtfidf.Corpus(paths))


def test_kinds_filter_as_in_one_process(rows, corpus):
    found = jtfidf.dask.keywords(dask.bag.from_sequence(rows, npartitions=3), kinds=["place"])
    assert (found := found.compute()) == expected(corpus, kinds=["place"])
    assert {keyword["kind"] for each in found for keyword in each["keywords"]} == {"place"}


def test_partitions_agree_on_one_spelling():
    texts = ["Youtubeを見た。", "YouTubeを見た。", "YouTubeを見た。"]
    found = jtfidf.dask.keywords(dask.bag.from_sequence(texts, npartitions=3)).compute()
    assert [each["keywords"][0]["term"] for each in found] == ["YouTube"] * 3
