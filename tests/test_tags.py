"""Tags from a list and from an archive. The articles are model-written templates."""

import json
import random
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from jtfidf import Analyzer, InputError, Tags
from jtfidf.core.sparse import strongest
from jtfidf.index import parallel
from jtfidf.reading import records
from jtfidf.tagging import ridge
from jtfidf.tagging.confidence import regression

FORMATS = Path(__file__).parent / "formats"
WORDS = {
    "経済": "円安 金利 株価 物価 賃金 輸出 国債 景気 為替 決算",
    "スポーツ": "投手 打者 監督 優勝 球場 試合 本塁打 開幕 守備 連勝",
    "料理": "味噌 醤油 出汁 煮物 包丁 野菜 豆腐 鍋 砂糖 昆布",
}
ON_MONEY = "円安と金利が話題だ。株価や物価にも注目が集まる。国債も動いた。"


def archive(size):
    """No article writes its tag."""
    chance, tags = random.Random(0), [list(WORDS)[number % 3] for number in range(size)]
    template = "{}と{}が話題だ。{}や{}にも注目が集まる。{}も動いた。"
    documents = [
        {"id": f"{tag}{number}", "text": template.format(*chance.sample(WORDS[tag].split(), 5))}
        for number, tag in enumerate(tags)
    ]
    return documents, [[tag] for tag in tags]


@pytest.fixture(scope="module")
def fitted():
    return Tags.fit(*archive(90))


def written(text, found):
    return {item.term: [text[start:end] for start, end in item.spans] for item in found}


@pytest.mark.parametrize(
    ("tags", "text", "expected"),
    [
        (["半導体", "物価高"], "熊本に半導体工場ができた。", {"半導体": ["半導体"]}),
        (["サーバー"], " \nｻｰﾊﾞが止まり、サーバーを替えた。", {"サーバー": ["ｻｰﾊﾞ", "サーバー"]}),
        (["子供服"], "子ども服を買う。", {"子供服": ["子ども服"]}),
        (["github-actions"], "GitHub Actionsで試す。", {"github-actions": ["GitHub Actions"]}),
        (
            ["働く", "お金の話"],
            "働く人とお金の話をする。",
            {"働く": ["働く"], "お金の話": ["お金の話"]},
        ),
        ({"物価高": ["値上げ", "インフレ"]}, "値上げが続く。", {"物価高": ["値上げ"]}),
        ({"物価高": "値上げ"}, "値上げが続く。", {"物価高": ["値上げ"]}),
        (["WHO"], "世界保健機関（WHO）が発表した。", {"WHO": ["世界保健機関", "WHO"]}),
        (["京都", "Java"], "東京都でJavaScriptを学ぶ。", {}),
        (["C", "C++", "C#"], "C++で書く。", {"C++": ["C++"]}),
        (["機械学習"], "機械\n\n学習", {}),
        (["Java", "java"], "JAVAで書く。", {"Java": ["JAVA"]}),
        (["猫", "・"], "", {}),
    ],
)
def test_a_list_finds_its_tags_however_they_are_written(tags, text, expected):
    assert written(text, Tags(tags).suggest(text)) == expected


def test_a_list_ranks_by_how_central_a_tag_is():
    text = "半導体の需要が伸びた。半導体の工場が増え、半導体の輸出も好調だ。昼は天気がよかった。"
    tags = Tags(["天気", "半導体"])
    central, passing = tags.suggest(text, "半導体が好調")
    assert (central.term, central.in_title, passing.in_title) == ("半導体", True, False)
    assert 0 < passing.confidence < 0.3 < 0.5 < central.confidence < 1
    assert tags.suggest(text, "半導体が好調", threshold=0.5).terms == ["半導体"]
    assert tags.suggest(text, top=1).terms == ["半導体"]
    assert tags.validation is None


def test_a_list_from_a_file(tmp_path):
    (tmp_path / "tags.txt").write_text("# 経済\n物価高、値上げ\n\nC#\n", "utf-8-sig")
    tags = Tags(tmp_path / "tags.txt")
    assert tags.terms == ["物価高", "C#"]
    assert tags.suggest("値上げが続く。").terms == ["物価高"]


def test_an_archive_gives_a_tag_that_is_never_written_and_says_why(fitted):
    (found,) = fitted.suggest(ON_MONEY, threshold=0.5)
    assert (found.term, found.spans) == ("経済", [])
    assert [identifier[:2] for identifier in found.similar] == ["経済"] * 3
    plain = json.loads(json.dumps(fitted.suggest(ON_MONEY).to_dict()))
    assert (plain["id"], plain["tags"][0]["similar"]) == (0, found.similar)


@pytest.mark.parametrize("text", ["", "こんにちは。", "火星の探査機が着陸した。", "話題だ。"])
def test_a_thin_or_foreign_text_gets_no_confident_tag(fitted, text):
    assert fitted.suggest(text, threshold=0.5) == []


def test_only_an_open_fit_proposes_new_keywords(fitted):
    text = "量子計算が進んだ。量子計算は速い。"
    assert "量子計算" in fitted.suggest(text)
    assert set(Tags.fit(*archive(30), closed=True).suggest(text).terms) <= set(WORDS)


def test_a_tag_takes_its_commonest_spelling():
    tags = Tags.fit(["Javaの本。", "Javaの話。", "Javaの例。"], [["JAVA"], ["java"], ["java"]])
    assert tags.terms == ["java"]
    found = tags.suggest("Javaを学ぶ。").terms
    assert (found[0], "Java" in found) == ("java", False)


def test_validation_counts_held_out_suggestions(fitted):
    rows = {row.threshold: row for row in fitted.validation}
    assert rows[0.5][1:] == pytest.approx((1, 1, 1), abs=0.03)
    for row in fitted.validation:
        assert (row.precision or 0) * row.tags_per_document == pytest.approx(row.recall)
    assert "precision" in repr(fitted)


@pytest.mark.parametrize("copies", [1, 3])
def test_no_document_is_judged_by_its_own_tags(copies):
    texts = [document["text"] for document in archive(120)[0]]
    chance = random.Random(1)
    tags = [[chance.choice("ABCDEFGH")] for _ in texts]
    rows = Tags.fit(texts * copies, tags * copies, closed=True).validation
    assert next(row.recall for row in rows if row.threshold == 0.5) < 0.1


def test_missing_tags_of_untagged_and_mistagged_documents():
    documents, tags = archive(90)
    tags[0], tags[1], tags[2] = [], None, ["経済"]
    found = Tags.fit(documents, tags).missing()
    assert {row[:2] for row in found} == {
        ("経済0", "経済"),
        ("スポーツ1", "スポーツ"),
        ("料理2", "料理"),
    }


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("texts", [["猫が眠る。"], ["", ""], ["猫が眠る。"] * 5])
def test_the_smallest_archives_still_match_their_tags(texts, closed):
    assert "猫" in Tags.fit(texts, [["猫"]] * len(texts), closed=closed).suggest("猫が走る。")


def test_results_do_not_depend_on_batches_or_workers(fitted, monkeypatch):
    documents, tags = archive(90)
    alone = [fitted.suggest(document["text"]) for document in documents]
    monkeypatch.setattr(records, "BATCH_CHARACTERS", 300)
    monkeypatch.setattr(parallel, "POOL_FROM_BATCHES", 2)
    found = Tags.fit(documents, tags, jobs=2).suggest_many(documents, jobs=2)
    assert found == alone
    assert [each.id for each in found] == [document["id"] for document in documents]


def test_saving_keeps_everything_but_the_texts(fitted, tmp_path):
    path = tmp_path / "site.tags"
    fitted.save(path)
    loaded = Tags.load(path)
    assert loaded.suggest(ON_MONEY) == fitted.suggest(ON_MONEY)
    assert (loaded.validation, loaded.missing(0)) == (fitted.validation, fitted.missing(0))
    assert "円安".encode() not in path.read_bytes()
    Tags({"携帯": ["ケータイ"]}, analyzer=Analyzer(synonyms={"スマホ": "携帯"})).save(path)
    assert written("スマホとケータイ", Tags.load(path).suggest("スマホとケータイ")) == {
        "携帯": ["スマホ", "ケータイ"]
    }


def test_format_1_still_opens():
    tags = Tags.load(FORMATS / "tags-1.tags")
    assert tags.suggest(ON_MONEY, threshold=0.5).terms == ["経済"]


def test_damaged_and_newer_files_are_named(fitted, tmp_path):
    path = tmp_path / "site.tags"
    fitted.save(path)
    whole = path.read_bytes()
    for data in (b"", whole[:-40], whole[:9000] + b"\xff" * 50 + whole[9050:]):
        path.write_bytes(data)
        with pytest.raises(InputError, match=r"site\.tags: damaged"):
            Tags.load(path)
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("tags.json", '{"version": 99}')
    with pytest.raises(InputError, match="newer jtfidf"):
        Tags.load(path)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Tags("猫"), "list of tags"),
        (lambda: Tags([" "]), "empty"),
        (lambda: Tags([1]), "strings"),
        (lambda: Tags(["猫" * 201]), "at most 200"),
        (lambda: Tags(["猫"]).suggest("猫", top=0), "top"),
        (lambda: Tags(["猫"]).suggest("猫", threshold=50), "from 0 to 1"),
        (lambda: Tags(["猫"]).suggest_many("猫"), "list of documents"),
        (lambda: Tags(["猫"]).missing(), "Tags.fit"),
        (lambda: Tags.fit(["猫"], ["猫, 犬"]), "list of tags"),
        (lambda: Tags.fit(["猫", "犬"], [["猫"]]), "2 documents and 1"),
        (lambda: Tags.fit(["猫"], [[]]), "No document has a tag"),
        (lambda: Tags.fit([{"id": 1, "text": "猫"}] * 2, [["猫"]] * 2), "duplicate id"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


@given(st.lists(st.lists(st.integers(0, 3), min_size=6, max_size=6), min_size=1), st.integers(1, 6))
def test_strongest_is_a_stable_sort_of_each_row(rows, top):
    dense = np.array(rows, np.float32)
    ranks = np.argsort(-dense, kind="stable").argsort()
    assert (strongest(csr_array(dense), top).toarray() == dense * (ranks < top)).all()


def test_ridge_agrees_with_the_closed_form():
    chance = np.random.default_rng(0)
    vectors, targets = chance.random((6, 9)) / 3, chance.random((6, 2))
    exact = np.linalg.solve(vectors @ vectors.T + ridge.PENALTY * np.eye(6), targets)
    assert ridge.dual_weights(csr_array(vectors), targets) == pytest.approx(exact, abs=1e-6)


def test_regression_finds_the_odds_or_keeps_the_usual_weights():
    is_right = np.arange(40_000) % 4 == 0
    terms = {"constant": np.ones(40_000), "unseen": np.zeros(40_000)}
    assert regression(terms, is_right, {"unseen": 2.0}) == pytest.approx(
        {"constant": np.log(1 / 3), "unseen": 2}, abs=1e-3
    )
