import errno
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import jtfidf
from jtfidf import Analyzer, Corpus, Frequencies, InputError, Weighting
from jtfidf.index import storage
from jtfidf.index.batch import analyze_batch
from jtfidf.index.tally import Tally
from jtfidf.ranking import signals
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.ranker import VERSION as RANKER_VERSION

FORMATS = Path(__file__).with_name("formats")
NEW_TEXT = "円安で半導体の輸出が伸びた。"


def everything(corpus):
    return (
        [(each.id, each.title, each.text, each.metadata) for each in corpus],
        dict(corpus.keywords()),
        corpus.vocabulary,
        corpus.matrix(Weighting(idf="entropy")).toarray().tolist(),
        corpus.search("半導体"),
        corpus.top_terms(),
    )


def with_header(path, **changes):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["jtfidf.json"] = json.dumps(json.loads(members["jtfidf.json"]) | changes)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)


@pytest.fixture
def saved(corpus, tmp_path):
    corpus.save(path := tmp_path / "news.jtfidf")
    return path


def test_a_saved_corpus_opens_whole_with_no_analysis(corpus, saved, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("jtfidf.Analyzer.tokenize", None)
        loaded = Corpus.load(saved)
    assert everything(loaded) == everything(corpus)


def test_settings_odd_text_and_ready_made_terms_are_kept(tmp_path):
    analyzer = Analyzer(pos=["名詞", "動詞"], terms=["鬼滅の刃"], synonyms={"スマホ": "携帯"})
    documents = [{"id": "\ud800", "text": "鬼滅の刃を\ud800スマホで見た", "n": np.int64(3)}, "猫"]
    for corpus in (
        Corpus(documents, analyzer=analyzer, max_terms=3),
        Corpus.from_terms([[1, "a b"], []]),
        Corpus(),
    ):
        corpus.save(tmp_path / "a")
        loaded = Corpus.load(tmp_path / "a")
        assert (loaded.analyzer, everything(loaded)) == (corpus.analyzer, everything(corpus))


def test_adding_in_parts_equals_building_at_once(corpus, articles, tmp_path):
    Corpus(articles[:5]).add(articles[5:6]).save(tmp_path / "a")
    assert everything(Corpus.load(tmp_path / "a").add(articles[6:])) == everything(corpus)


def test_frequencies_hold_no_text_and_serve_as_the_reference(corpus, articles, saved, tmp_path):
    summed = Frequencies.count(iter(articles[:9])) + Frequencies.count(articles[9:])
    summed.save(path := tmp_path / "counts")
    assert "半導体".encode() in saved.read_bytes()
    assert "半導体".encode() not in path.read_bytes()
    for weighting in (None, Weighting("bm25", "entropy")):
        found = [
            jtfidf.keywords(NEW_TEXT, reference=reference, weighting=weighting)
            for reference in (corpus, summed, path, saved)
        ]
        assert found == [found[0]] * 4
    with pytest.raises(ValueError, match="different analyzers"):
        summed + Frequencies.count(["猫"], analyzer=Analyzer(unit="word"))


def test_a_full_disk_leaves_the_old_file_whole(saved, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(np.lib.format, "write_array", full)
    with pytest.raises(OSError, match="No space"):
        Corpus(["猫"]).save(saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (before, [saved])


def test_a_kill_leaves_the_old_file_whole(saved):
    before = saved.read_bytes()
    code = """import os, sys, numpy, jtfidf
numpy.lib.format.write_array = lambda *_, **__: os._exit(9)
jtfidf.Corpus(["猫"]).save(sys.argv[1])"""
    assert subprocess.run([sys.executable, "-c", code, saved]).returncode == 9
    assert saved.read_bytes() == before


def test_damage_anywhere_is_an_error_or_harmless(corpus, saved):
    data, expected, refused = saved.read_bytes(), dict(corpus.keywords()), 0
    for place in range(0, len(data), len(data) // 60):
        for damaged in (data[:place], data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]):
            saved.write_bytes(damaged)
            try:
                assert dict(Corpus.load(saved).keywords()) == expected
            except InputError as error:
                refused += "news.jtfidf: damaged" in str(error)
    assert refused > 90


def test_a_newer_file(saved):
    with_header(saved, version=storage.VERSION + 1)
    with pytest.raises(InputError, match="newer jtfidf"):
        Corpus.load(saved)


def test_under_other_rules_texts_are_analysed_again(corpus, saved, tmp_path, monkeypatch):
    corpus.frequencies.save(counts := tmp_path / "counts")
    for path in (saved, counts):
        with_header(path, rules=0)
    monkeypatch.setattr(storage.Saved, "parts", None)
    assert everything(Corpus.load(saved)) == everything(corpus)
    with pytest.warns(UserWarning, match="Count it again"):
        assert Frequencies.load(counts).documents == len(corpus)


@pytest.mark.filterwarnings("ignore:.*Count it again")
@pytest.mark.parametrize("version", range(1, storage.VERSION + 1))
def test_every_format_version_opens(version):
    """These files are never written again. A change of the rules must raise RULES_VERSION."""
    corpus = Corpus.load(FORMATS / f"corpus-{version}.jtfidf")
    assert [(each.id, each.title, each.metadata) for each in corpus] == [
        ("a", "円安", {"date": "2024-03-05"}),
        (1, "", {}),
    ]
    assert corpus[1].text == "鬼滅の刃をｽﾏﾎで見た。円安の話だ。"
    assert {"鬼滅の刃", "スマートフォン"} <= set(corpus[1].keywords().terms)
    fresh = Corpus(corpus, analyzer=corpus.analyzer)
    assert everything(corpus) == everything(fresh)
    counts = FORMATS / f"frequencies-{version}.jtfidf"
    why = jtfidf.keywords("円安", reference=counts).explain("円安")
    assert (why.n, why.N) == (2, 2)


def test_ready_made_terms_of_the_first_format_open_whole():
    corpus = Corpus.load(FORMATS / "terms-1.jtfidf")
    assert everything(corpus) == everything(
        Corpus.from_terms([["New York", "ＡＩ", 7, "New York"], [], ["AI"]])
    )
    assert corpus.vocabulary == ["7", "AI", "New York", "ＡＩ"]


@pytest.mark.parametrize("changed", [{"data": "other"}, {"signals": ["count"]}])
def test_under_other_data_or_signals_texts_are_analysed_again(corpus, saved, monkeypatch, changed):
    with_header(saved, **changed)
    monkeypatch.setattr(storage.Saved, "parts", None)
    assert everything(Corpus.load(saved)) == everything(corpus)


@pytest.mark.parametrize("version", range(1, RANKER_VERSION + 1))
def test_every_ranker_format_ranks_by_the_signals_that_it_names(version, tmp_path):
    path, text = FORMATS / f"ranker-{version}.json", "猫と犬と猫と半導体工場"
    trees = json.loads(path.read_bytes())["trees"]
    records = [jtfidf.Record(0, "", text)]
    batch = analyze_batch(records, Analyzer(), signals.measure)
    table = dict(
        zip(signals.NAMES, signals.full_table(Evidence(batch, Tally.empty(), False)), strict=True)
    )
    silent = json.loads(path.read_bytes()) | {
        "trees": [tree | {"entries": [0] * 32} for tree in trees]
    }
    (tmp_path / "silent.json").write_text(json.dumps(silent))
    with_trees, without = (
        jtfidf.keywords(text, ranker=each) for each in (path, tmp_path / "silent.json")
    )
    for term in ("猫", "犬"):
        (row,) = batch.rows_of(Analyzer().keys_of([term])[0])
        leaves = (
            "".join("01"[int(table[name][row] > level)] for name, level in tree["above"])
            for tree in trees
        )
        total = sum(tree["entries"][int(leaf, 2)] for tree, leaf in zip(trees, leaves, strict=True))
        # Without a title, the trees count 0.6.
        ratio = with_trees.explain(term).score / without.explain(term).score
        assert total
        assert ratio == pytest.approx(np.exp(0.6 * total / 1000))


def test_a_ranker_that_asks_about_an_unknown_signal_names_it(tmp_path):
    saved = json.loads((FORMATS / "ranker-2.json").read_bytes())
    saved["trees"][0]["above"][0][0] = "colour"
    (tmp_path / "a.json").write_text(json.dumps(saved))
    with pytest.raises(InputError, match="unknown signals: colour"):
        jtfidf.Ranker.load(tmp_path / "a.json")


def test_keys_within_a_cell_are_saved_as_text(tmp_path):
    jtfidf.Corpus([{"text": "猫", "sales": [{(2024, 1): 3}]}]).save(tmp_path / "a.jtfidf")
    assert jtfidf.Corpus.load(tmp_path / "a.jtfidf")[0].metadata == {"sales": [{"(2024, 1)": 3}]}
