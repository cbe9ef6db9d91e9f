import datetime
import random

import numpy as np
import pandas
import pytest

from jtfidf import Corpus
from jtfidf.explore.ordering import in_natural_order

ROWS = [
    {"text": "猫が好きだ", "shop": "南", "stars": "10", "date": "2019/12/31", "age": "20代"},
    {"text": "犬が好きだ", "shop": "北", "stars": "3", "date": "2020年1月1日", "age": "30代"},
    {"text": "猫と犬", "shop": "南", "stars": 4.5, "date": "2020-06-30 23:00", "age": "30代"},
    {"text": "猫と鳥", "shop": "西", "stars": "５", "date": "令和2年7月1日", "age": "50代"},
    {"text": "猫と魚", "shop": None, "stars": "無回答", "date": None, "age": "20代"},
    {"text": "－", "shop": "東", "stars": None, "date": None, "age": None},
    {"text": "", "shop": "南", "stars": None, "date": None, "age": None},
]
SURVEY = Corpus(ROWS)
LABELS = ["b", "a", "b", "c", None, "a", "a"]


@pytest.mark.parametrize(
    ("by", "sizes"),
    [
        ("shop", {"北": 1, "南": 2, "西": 1}),
        (["shop"], {"北": 1, "南": 2, "西": 1}),
        ("stars", {"3": 1, 4.5: 1, "５": 1, "10": 1, "無回答": 1}),
        (("year", "age"), {("2019", "20代"): 1, ("2020", "30代"): 2, ("2020", "50代"): 1}),
        (LABELS, {"a": 1, "b": 2, "c": 1}),
        (pandas.Series(LABELS), {"a": 1, "b": 2, "c": 1}),
        (pandas.Categorical(LABELS, [*"cxba"], ordered=True), {"c": 1, "b": 2, "a": 1}),
        (np.array([10, 9, 10, 9, np.nan, 1, 1]), {9: 2, 10: 2}),
        ({3: "z", 0: "y", 1: "z"}, {"z": 2, "y": 1}),
        (lambda document: document.metadata["age"][:2], {"20": 2, "30": 2, "50": 1}),
        (lambda document: "猫" in document.text, {False: 1, True: 4}),
    ],
)
def test_groups_their_order_and_what_is_left_out(by, sizes):
    for found in (SURVEY.compare(by), SURVEY.topics(period=by)):
        assert list(found) == list(sizes)
        assert found.sizes == sizes
        assert found.left_out == len(ROWS) - sum(sizes.values())


def test_every_view_says_what_was_left_out():
    for found in (SURVEY.compare("shop"), SURVEY.topics("shop")):
        for view in (repr(found), found._repr_html_(), found.to_html(), found.note()):
            assert "4 documents" in view
            assert "Left out: 2 empty, 1 with no shop." in view
        assert found.to_dict()["left_out"] == 3
    assert "北 (1), 南 (2), 西 (1)" in SURVEY.compare("shop").to_html()


def test_a_series_follows_the_index_of_the_frame():
    frame = pandas.DataFrame({"id": [*"xyz"], "text": ["猫", "犬", "鳥"], "shop": [*"bca"]})
    found = Corpus(frame).compare(frame["shop"].sort_values(), show_all=True)
    assert [found[shop].terms for shop in "abc"] == [["鳥"], ["猫"], ["犬"]]
    assert Corpus(frame[1:]).compare(frame["shop"]).sizes == {"a": 1, "c": 1}


def test_a_list_in_where_gives_the_order():
    assert list(SURVEY.compare("shop", where={"shop": ["西", "北", "南"]})) == ["西", "北", "南"]
    assert list(SURVEY.compare("stars", where={"stars": [10, "3..5"]})) == ["10", "3", 4.5, "５"]


@pytest.mark.parametrize(
    "labels",
    [
        "◎ ○ □ ▲ ×",
        "-2 -1 0.5 2 10",
        "問2 問10",
        "20歳未満 20代 30代 100歳以上 無回答",
        "~19歳 20~29歳 30歳以上",
        "とても満足 満足 やや満足 どちらともいえない やや不満 不満 非常に不満 わからない",
        "そう思う ややそう思う あまりそう思わない そう思わない 全くそう思わない",
        "良い 普通 悪い",
        "はい いいえ",
        "1.不満 2.普通 3.満足",
        "2024/9/30 2024/10/1",
        "平成31年4月 令和元年5月 令和2年1月",
        "月曜 水曜 金曜 日曜",
        "北海道 東京都 京都府 大分県 沖縄県",
        "良品 不良品 その他",
        "良好 普通 不良",
        "良い 悪くない 良くない",
        "十分 やや不十分 不十分",
        "便利 普通 不便",
        "Very_satisfied Satisfied Neutral Unsatisfied Very_unsatisfied",
        "Agree Neither_agree_nor_disagree Disagree Strongly_disagree",
        "Extremely_likely Likely Not_very_likely Unlikely Not_at_all_likely",
        "Excellent Good Fair Poor",
    ],
)
def test_natural_order(labels):
    ordered = [label.replace("_", " ") for label in labels.split()]
    assert in_natural_order(random.Random(0).sample(ordered, len(ordered))) == ordered
    assert in_natural_order(reversed(ordered)) == ordered


@pytest.mark.parametrize(
    ("where", "ids"),
    [
        ({"stars": "3..5"}, [1, 2, 3]),
        ({"stars": slice(4, None)}, [0, 2, 3]),
        ({"stars": "..4.5"}, [1, 2]),
        ({"stars": range(3, 10)}, [1, 3]),
        ({"stars": range(10**12)}, [0, 1, 3]),
        ({"age": "30..40"}, [1, 2]),
        ({"date": "2020-01..2020-06"}, [1, 2]),
        ({"date": slice(datetime.date(2020, 1, 2), pandas.Timestamp("2020-06-30"))}, [2]),
        ({"date": "2020年6月.."}, [2, 3]),
        ({"date": range(2019, 2020)}, [0]),
        ({"month": "2019..2020-01"}, [0, 1]),
        ({"year": slice(2020, 2021)}, [1, 2, 3]),
        ({"quarter": "2019-Q4..2020-Q2"}, [0, 1, 2]),
        ({"id": ["..0", 3]}, [0, 3]),
    ],
)
def test_ranges(where, ids):
    assert sorted(SURVEY.search("猫 犬", where=where).ids) == ids


def test_a_value_that_looks_like_a_range_is_a_value():
    corpus = Corpus({"text": "猫", "size": size} for size in ("1..3", "2"))
    assert corpus.search("猫", where={"size": "1..3"}).ids == [0]


def test_where_is_applied_before_top_and_keeps_the_scores():
    scores = {hit.id: hit.score for hit in SURVEY.search("猫")}
    (hits,) = SURVEY.search_many(["猫"], 1, where={"shop": "西"})
    assert (hits.ids, hits.scores) == ([3], [scores[3]])
    assert SURVEY.similar(0, 1, where={"shop": "西"}).ids == [3]


@pytest.mark.parametrize(
    ("by", "where", "message"),
    [
        ([1, 2], None, "2 labels for 7 documents"),
        (["shop", "agee"], None, "Did you mean 'age'"),
        ([["a"]] * 7, None, "cannot be a list"),
        (5, None, "by takes a field"),
        ("shop", {"stars": "a..b"}, "two numbers or two dates"),
        ("shop", {"stars": "20..30"}, "No document has stars"),
        ("shop", {"stars": slice(1, 5, 2)}, "no step"),
    ],
)
def test_mistakes_are_named(by, where, message):
    with pytest.raises((ValueError, TypeError), match=message):
        SURVEY.compare(by, where=where)


def test_a_date_that_was_changed_is_read_again():
    corpus = Corpus([{"text": "猫", "date": "2024-01-05"}, {"text": "猫", "date": "2024-02-05"}])
    assert corpus.search("猫", where={"month": "2024-02"}).ids == [1]
    corpus[0].metadata["date"] = "2024-02-01"
    assert corpus.search("猫", where={"month": "2024-02"}).ids == [0, 1]


@pytest.mark.parametrize(
    ("wanted", "ids"),
    [
        ("4.0", [0, 1, 2]),
        (4.0, [0, 1, 2]),
        ("4.50", [3]),
        ("true", [4]),
        ("1.10", [5]),
        ("04", [7]),
    ],
)
def test_a_value_is_found_as_its_file_spells_it(wanted, ids):
    corpus = Corpus(
        {"text": "猫", "r": r} for r in (4.0, "4", "4.0", 4.5, True, "1.10", "1.1", "04")
    )
    assert sorted(corpus.search("猫", where={"r": wanted}).ids) == ids


def test_a_repeated_condition_sees_added_documents():
    corpus = Corpus([{"text": "猫", "r": 1}, {"text": "猫", "r": 5}])
    assert corpus.search("猫", where={"r": "3.."}).ids == [1]
    corpus.add([{"text": "猫", "r": 4}])
    assert corpus.search("猫", where={"r": "3.."}).ids == [1, 2]


def test_equal_columns_of_two_types_keep_their_own_labels():
    for values, labels in (([0, 1], ["0", "1"]), ([False, True], ["False", "True"])):
        corpus = Corpus({"text": "猫", "ok": value} for value in values)
        assert list(map(str, corpus.compare("ok"))) == labels


def test_frames_that_are_added_keep_their_index():
    frame = pandas.DataFrame({"text": ["猫", "犬", "鳥"]}, index=[30, 20, 10])
    corpus = Corpus(frame.iloc[:2]).add(frame.iloc[2:]).add([])
    tagged = frame.assign(keywords=corpus.keywords().to_column())
    assert tagged["keywords"].tolist() == [["猫"], ["犬"], ["鳥"]]
