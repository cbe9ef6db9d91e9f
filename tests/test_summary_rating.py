"""The signals of sentences, the trees over them, and `Summary.explain`."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jtfidf
from jtfidf.index.batch import analyze_batch
from jtfidf.index.tally import Tally
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.signals import measure
from jtfidf.summary import signals
from jtfidf.summary.rating import Rater

TITLE = "日銀が利上げ"
LINES = [
    "# はじめに\n",
    "日本銀行は19日、政策金利を0.5%に上げると発表した。",
    "しかし、市場は静かだった。\n",
    "「円安は続くだろうか」と山田太郎氏は話す。\n",
    "# まとめ\n",
    "本稿では、日本銀行の政策金利を調べました。",
]
TEXT = "".join(LINES)


def rater_of(*documents):
    records = [jtfidf.Record(place, *each) for place, each in enumerate(documents)]
    batch = analyze_batch(records, jtfidf.Analyzer(), measure)
    return Rater(records, Evidence(batch, Tally.empty(), is_member=False))


def values(name, title=TITLE, text=TEXT):
    return rater_of((title, text)).table[signals.NAMES.index(name)].tolist()


# In steps, 1 is 4, 2 is 6 and 3 is 8.
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("position", [0, 0, 4, 6, 8, 8]),
        ("remaining", [9, 8, 6, 4, 4, 0]),
        ("in_paragraph", [0, 0, 4, 0, 0, 0]),
        ("in_section", [0, 4, 6, 8, 0, 4]),
        ("heading", [1, 1, 1, 1, 2, 2]),
        ("ends_paragraph", [1, 0, 1, 1, 1, 0]),
        ("amounts", [0, 4, 0, 0, 0, 0]),
        ("dates", [0, 4, 0, 0, 0, 0]),
        ("decides", [0, 1, 0, 0, 0, 0]),
        ("opens_contrast", [0, 0, 1, 0, 0, 0]),
        ("opens_quote", [0, 0, 0, 1, 0, 0]),
        ("says", [0, 0, 0, 1, 0, 0]),
        ("people", [0, 0, 0, 4, 0, 0]),
        ("past", [0, 1, 1, 0, 0, 1]),
        ("polite", [0, 0, 0, 0, 0, 1]),
        # 10 of 21 characters and a line break.
        ("quoted", [0, 0, 0, 48 * 10 // 22, 0, 0]),
    ],
)
def test_hand_worked_signals(name, expected):
    assert values(name) == expected


@pytest.mark.parametrize(
    ("name", "having", "lacking"),
    [
        ("day", "15日に開いた。", "3日間開いた。"),
        ("age", "原田(35)が勝った。", "(1)原田が勝った。"),
        ("expects", "増えるとみられる。", "増えた。"),
        ("concludes", "休むことが大切だ。", "よく休んだ。"),
        ("acts", "計画を策定した。", "計画は遅れた。"),
        ("scene", "近年、雨が多い。", "雨は近年多い。"),
        ("money", "1回400円だ。", "1回400人だ。"),
        ("deadline", "5日までに出す。", "駅まで歩く。"),
        ("obliges", "必ず届ける。", "よく届く。"),
        ("settles", "無料とする。", "無料だ。"),
        ("signpost", "以下、事例を紹介する。", "事例は多い。"),
        ("leans", "このため休む。", "明日は休む。"),
        ("prepares", "雨が降った。", "このため休んだ。"),
        ("series", "米や麦を作る。", "やがて実る。"),
        ("background", "住んでいた。", "住んでいる。"),
        ("private_person", "原田さんは笑う。", "市は認めた。"),
    ],
)
def test_signals_of_wording(name, having, lacking):
    assert [bool(value) for value in values(name, "", having + lacking)] == [True, False]


def test_a_text_with_a_point_has_trees_of_its_own():
    rules = "駐輪場規則\n第1条　料金は月額2000円とする。"
    rater = rater_of(("", TEXT), (TITLE, TEXT), (TITLE, TEXT * 40), ("", rules))
    assert rater.model[rater.measures.bounds[:-1]].tolist() == [0, 1, 0, 1]
    assert values("genre", "", rules) == [2, 2]


def test_shared_pairs_of_letters():
    # 半導 and 導体 come again, of 4 and of 5 pairs. The floor adds 8.
    assert values("repeated", "", "半導体工場。半導体の価格。猫。") == [
        48 * 2 // 12,
        48 * 2 // 13,
        0,
    ]
    assert values("of_title", "工場建設", "半導体工場。半導体の価格。") == [48 // 3, 0]


def test_the_title_is_found_under_another_name():
    assert values("title_things", "日銀") == [0, 4, 0, 0, 0, 4]
    assert not any(values("title_things", ""))


def test_the_title_raises_the_sentence_that_it_points_to():
    text = "市議会が開かれた。図書館の改修を決めた。水道料金の改定を決めた。傍聴者は少なかった。"
    for title in ("図書館の改修", "水道料金の改定"):
        scores = [each.score for each in jtfidf.summarize(text, title).sentences[1:3]]
        assert (scores[0] > scores[1]) == (title == "図書館の改修")


pieces = st.sampled_from(
    [*LINES, "", " ", "\n", "「", "ｶﾞ", "ﾞ", "\0", "𠮷", "㍿", "- 猫\n", "|a|b|\n"]
)
texts = st.lists(pieces, max_size=6).map("".join)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=3))
def test_no_batch_changes_a_score(documents):
    together = rater_of(*documents)
    for place, document in enumerate(documents):
        scores = [each.score for each in together.rate(place)]
        assert scores == pytest.approx([each.score for each in rater_of(document).rate(0)])
        assert all(score > 0 for score in scores)


def test_what_is_said_already_is_worth_less():
    sentence = rater_of((TITLE, TEXT)).rate(0)[1]
    half = sorted(sentence.content)[::2]
    assert sentence.gain({}) == sentence.gain({("x", "y"): 1}) == sentence.score
    assert sentence.gain(dict.fromkeys(half, 1)) == pytest.approx(sentence.score / 2, rel=0.05)
    assert sentence.gain(dict.fromkeys(sentence.content, 1)) == 0


@pytest.mark.parametrize("query", [None, "円安"])
def test_factors_multiply_to_the_score(query):
    group = jtfidf.Corpus([TEXT, "円安で物価が上がった。"]).summarize(2, query=query)
    for summary in (jtfidf.summarize(TEXT, TITLE, 1, query=query), group):
        assert summary.sentences
        for index, sentence in enumerate(summary.sentences):
            explained = summary.explain(index)
            assert math.prod(explained.factors.values()) == pytest.approx(sentence.score)
            assert (explained.score, explained.selected) == (sentence.score, sentence.selected)
            assert ("query" in explained.factors) == bool(query)
            assert "= score" in repr(explained)


def test_a_sentence_is_named_in_any_way():
    summary = jtfidf.summarize(TEXT, TITLE, 1)
    sentence = summary.sentences[2]
    for name in (2, -4, sentence, sentence.text, "市場"):
        assert summary.explain(name).text == sentence.text
    assert summary.explain(2).needs == [LINES[1]]
    assert "not chosen. It needs: 日本銀行は" in repr(summary.explain(2))


@pytest.mark.parametrize(
    ("name", "error"), [(6, IndexError), ("猫", ValueError), ("", ValueError), (1.5, TypeError)]
)
def test_an_unknown_sentence_is_refused(name, error):
    with pytest.raises(error, match="sentence"):
        jtfidf.summarize(TEXT).explain(name)
