import random
from collections import Counter
from itertools import product

import numpy as np
import pandas
import polars
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from jtfidf import Corpus
from jtfidf.explore import clustering, themes
from jtfidf.explore.theme_names import narrows, new_label

# Model-written: each answer is an opening and an ending on one subject.
SUBJECTS = {
    "駐車場": (
        ["駐車場が狭く", "週末の駐車場は満車で", "駐車場の入口が暗く", "駐車場が遠く"],
        ["車を停められない。", "渋滞が起きる。", "運転が怖い。", "車では不便だ。"],
    ),
    "アプリ": (
        ["アプリが重く", "アプリの更新後は", "アプリの画面が固まり", "スマホのアプリで"],
        ["ログインできない。", "パスワードが消えた。", "通知が届かない。", "エラーが出る。"],
    ),
    "店員": (
        ["店員が親切で", "店員の笑顔がよく", "若い店員の説明が丁寧で", "レジの店員は"],
        ["接客に満足した。", "相談しやすい。", "挨拶も気持ちいい。", "対応が早い。"],
    ),
}
SUBJECT_OF = {a + b: name for name, parts in SUBJECTS.items() for a, b in product(*parts)}
TEXTS = list(SUBJECT_OF)


def subjects_found(texts, column):
    pairs = zip(texts, column, strict=True)
    return {
        (SUBJECT_OF[text], label and label.split("・")[0])
        for text, label in pairs
        if text in SUBJECT_OF
    }


@pytest.mark.parametrize("n", [3, None])
def test_plain_subjects_are_found_counted_and_named(n):
    corpus = Corpus(TEXTS)
    found = corpus.themes(n)
    assert subjects_found(TEXTS, found.to_column()) == {(name, name) for name in SUBJECTS}
    assert [(theme.documents, theme.share) for theme in found] == [(16, 1 / 3)] * 3
    for theme in found:
        assert [SUBJECT_OF[text] for text in set(theme.examples)] == [theme.terms[0]] * 3
        assert [corpus[each].text for each in theme.example_ids] == theme.examples


def test_outliers_and_answers_that_say_nothing_are_in_no_theme():
    nothing = ["特になし", "特にありません。", "要望は特にないです", "なし", "わからない"] * 4
    texts = [*TEXTS, "", "－", "紅葉狩り", *nothing]
    found = Corpus(texts).themes(3)
    assert found.to_column()[48:] == [None] * 23
    assert (found.unassigned, found.empty) == (23, 2)
    assert [theme.share for theme in found] == [16 / 69] * 3
    assert "In no theme: 23 (2 empty)" in repr(found)


@pytest.mark.parametrize("text", ["席がない", "問題ない", "案内がわかりません", "特に駐車場がない"])
def test_a_short_complaint_is_an_answer(text):
    assert Corpus([*TEXTS, *[text] * 16]).themes(4).to_column()[-1] is not None


def test_the_order_of_documents_changes_nothing():
    shuffled = random.Random(0).sample(TEXTS, len(TEXTS))
    one, other = (Corpus(texts).themes(5) for texts in (TEXTS, shuffled))
    assert list(one.rows()) == list(other.rows())
    assert dict(zip(TEXTS, one.to_column(), strict=True)) == dict(
        zip(shuffled, other.to_column(), strict=True)
    )


def test_documents_outside_the_sample_join_their_themes(monkeypatch):
    monkeypatch.setattr(themes, "_SAMPLE", 30)
    column = Corpus(TEXTS).themes(3).to_column()
    assert subjects_found(TEXTS, column) == {(name, name) for name in SUBJECTS}


def test_many_copies_are_one_theme_with_one_example():
    texts = [*TEXTS, *["値段が高すぎる"] * 2000]
    found = Corpus(texts).themes(4)
    assert (found[0].label, found[0].documents, found[0].examples) == ("値段", 2000, [texts[-1]])
    assert subjects_found(texts, found.to_column()) == {(name, name) for name in SUBJECTS}


def test_the_column_fits_the_frame_and_where_leaves_gaps():
    columns = {"text": TEXTS, "subject": list(SUBJECT_OF.values())}
    frame = pandas.DataFrame(columns, index=range(100, 52, -1))
    found = Corpus(frame).themes(2, where={"subject": ["店員", "アプリ"]})
    frame["theme"] = found.to_column()
    assert frame.groupby("subject")["theme"].nunique().to_dict() == {
        "アプリ": 1,
        "店員": 1,
        "駐車場": 0,
    }
    assert (found.unassigned, found[0].share) == (0, 0.5)
    column = Corpus(polars.DataFrame(columns)).themes(3).to_column()
    assert (column.dtype, column.n_unique()) == (polars.String, 3)


def test_themes_form_groups_and_a_plot():
    corpus = Corpus(TEXTS)
    found = corpus.themes(3)
    assert list(corpus.compare(by=found)) == found.labels
    assert [bar.get_width() for bar in found.plot().patches] == pytest.approx([100 / 3] * 3)


def test_ready_made_terms_have_themes():
    corpus = Corpus.from_terms([["a", "b"], ["a", "b", "c"], ["x", "y"], ["x", "y", "z"], ["q"]])
    terms = [label and set(label.split("・")) for label in corpus.themes(2).to_column()]
    assert terms == [{"a", "b"}, {"a", "b"}, {"x", "y"}, {"x", "y"}, None]


@pytest.mark.parametrize("n", [0, 2.5, True, "3", 101])
def test_a_bad_number_is_refused(n):
    with pytest.raises(ValueError, match="n must be"):
        Corpus(TEXTS).themes(n)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from([*TEXTS[::7], "", "なし", "はい", "猫", "うれしい", "㍿ｶﾞ"]), max_size=12
    ),
    st.none() | st.integers(1, 14),
)
@pytest.mark.filterwarnings("error")
def test_the_table_agrees_with_the_column(texts, n):
    found = Corpus(texts).themes(n)
    counted = Counter(found.to_column())
    assert counted.pop(None, 0) == found.unassigned
    assert sorted(counted.items()) == sorted((theme.label, theme.documents) for theme in found)
    assert [theme.documents for theme in found] == sorted(counted.values(), reverse=True)
    assert len(found) <= (n or 15)
    assert all(theme.label and theme.examples for theme in found)


@pytest.mark.parametrize(
    ("documents", "label"),
    [
        ([range(5), range(5, 8), range(2), range(9)], "円安・物価・輸入"),
        ([range(3), range(9), range(1)], "物価・円安"),
        ([range(4), range(4), range(3)], "円安・物価・輸入など"),
        ([range(1), range(1, 3), range(3, 4)], "その他（物価・円安・輸入など）"),
    ],
)
def test_a_label_says_how_much_of_ten_documents_its_terms_cover(documents, label):
    terms = zip(["円安", "物価", "輸入", "原油"], documents, strict=False)
    assert new_label({term: np.isin(range(10), own) for term, own in terms}, "", []) == label


@pytest.mark.parametrize(("falling", "label"), [(3, "来客数"), (7, "来客数・減少")])
def test_a_label_has_a_direction_only_if_most_documents_do(falling, label):
    assert (
        new_label({"来客数": np.ones(10, bool), "減少": np.arange(10) < falling}, "", []) == label
    )


def test_labels_are_distinct():
    assert new_label({}, "高すぎる", ["高すぎる"]) == "高すぎる (2)"
    assert narrows({"反動": 1, "消費税増税": 1}, {"消費税": 1})
    assert not narrows({"客単価": 1}, {"客": 1})


def test_modularity_of_two_triangles_with_a_bridge():
    links = np.zeros((6, 6))
    links[[0, 0, 1, 2, 3, 3, 4], [1, 2, 2, 3, 4, 5, 5]] = 1
    found = clustering.modularity(csr_array(links + links.T), np.repeat([0, 1], 3))
    assert found == pytest.approx(6 / 7 - 1 / 2)
