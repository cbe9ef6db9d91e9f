import datetime
from math import exp, log2, sqrt

import pytest

import jtfidf
from jtfidf import Corpus

NEWS = Corpus(
    [
        {"text": "猫と猫と猫と犬", "source": "A", "date": "2024/3/5", "tags": ["x", "y"]},
        {"text": "猫と鳥", "source": "A", "date": "2024年3月20日", "tags": ["y"]},
        {"text": "犬と犬と鳥と猫", "source": "B", "date": datetime.date(2024, 3, 31)},
        {"text": "魚と犬", "source": "B", "date": "令和6年4月1日"},
        {"text": "象", "source": None, "date": ""},
    ]
)


def test_compare_against_scipy():
    from scipy.stats import chi2_contingency

    found = NEWS.compare("source", show_all=True)
    assert list(found) == ["A", "B"]
    (cat,) = found["A"]
    ratio = chi2_contingency([[4, 2], [1, 5]], correction=False, lambda_="log-likelihood")[0]
    assert (cat.term, cat.count, cat.rest_count) == ("猫", 4, 1)
    assert (cat.score, cat.log_ratio) == pytest.approx((ratio, log2(4)))


def test_compare_by_month_shows_what_is_new():
    assert NEWS.compare("month", show_all=True)["2024-04"].terms[0] == "魚"


def test_tf_pdf():
    cat = NEWS.topics(channel="source", period="month")["2024-03"][0]
    by_hand = 4 / sqrt(16 + 1 + 1) * exp(2 / 2) + 1 / sqrt(4 + 1 + 1) * exp(1 / 1)
    assert (cat.term, cat.score, cat.channels) == ("猫", pytest.approx(by_hand), 2)


@pytest.mark.parametrize(
    ("where", "ids"),
    [
        ({"source": "B"}, [2, 3]),
        ({"source": ["A", "B"], "month": "2024年3月"}, [0, 1, 2]),
        ({"date": "2024/4"}, [3]),
        ({"year": 2024, "quarter": "2024-Q2"}, [3]),
        ({"week": "2024-W10"}, [0]),
        ({"date": lambda date: date >= "2024-03-20"}, [1, 2, 3]),
        ({"tags": "x"}, [0]),
        ({"id": [1, 4]}, [1, 4]),
    ],
)
def test_where(where, ids):
    assert [sentence.id for sentence in NEWS.summarize(where=where).sentences] == ids


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: NEWS.compare("sorce"), "Did you mean 'source'"),
        (lambda: NEWS.compare("year"), "two groups"),
        (lambda: NEWS.top_terms(where={"source": "C"}), "values include: A, B"),
        (lambda: Corpus(["猫"]).compare("month"), "as in 'FIELD:month'"),
        (lambda: Corpus([{"text": "猫", "date": "01/02/2024"}]).trend("猫"), "year first"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_context_has_variants_and_inner_uses():
    corpus = Corpus([{"title": "新サーバ", "text": "古いｻｰﾊﾞｰとサーバー管理。走れ"}])
    found = corpus.context("サーバ", width=2)
    assert [(each.left, each.term, each.right, each.span) for each in found] == [
        ("新", "サーバ", "", None),
        ("古い", "ｻｰﾊﾞｰ", "とサ", (2, 7)),
        ("ｰと", "サーバー", "管理", (8, 12)),
    ]
    assert corpus.context("走れ")[0].span == (15, 17)


def test_context_has_every_use_of_the_word_but_no_chance_match():
    corpus = Corpus(["猫カフェの猫と東京都の猫舌", "京都と非同期"])
    assert [each.span for each in corpus.context("猫")] == [(0, 1), (5, 6)]
    assert [each.id for each in corpus.context("京都")] == [1]
    assert [each.left for each in corpus.context("同期")] == ["京都と非"]


def test_top_terms(corpus):
    best = corpus.top_terms(5, where={"category": "環境"})[0]
    texts = [f"{d.title}{d.text}" for d in corpus if d.metadata["category"] == "環境"]
    assert best.term == "再生可能エネルギー"
    assert best.count == sum(text.count(best.term) for text in texts)
    assert best.documents == sum(best.term in text for text in texts)
    assert set(NEWS.top_terms(containing="魚").terms) == {"犬"}


def test_network_links_terms_by_jaccard():
    links = {frozenset((link.term, link.other)): link.score for link in NEWS.network()}
    assert links == pytest.approx(
        {frozenset("猫鳥"): 2 / 3, frozenset("猫犬"): 2 / 4, frozenset("犬鳥"): 1 / 4}
    )


def test_trend():
    assert list(NEWS.trend("犬").rows()) == [
        ("2024-03", "犬", 2, 2 / 3, 3),
        ("2024-04", "犬", 1, 1, 1),
    ]


@pytest.mark.parametrize("documents", [[], [""]])
def test_an_empty_corpus_answers_with_nothing(documents):
    corpus = jtfidf.Corpus(documents)
    results = [corpus.top_terms(), corpus.context("猫"), corpus.network(), corpus.summarize()]
    assert [len(result) for result in results] == [0] * 4
    assert corpus.matrix().shape == (len(documents), 0)
    assert not any(corpus.topics().values())


def test_a_trend_counts_what_context_finds():
    texts = ["新型コロナウイルスで厳しい", "３密と新型コロナ", "東京都"]
    corpus = Corpus({"text": text, "created_at": "2020-04-01"} for text in texts)
    points = corpus.trend(["新型コロナ", "厳しい", "3密", "京都"])
    assert [point.documents for point in points] == [2, 1, 1, 0]
    assert "新型コロナウイルス" in corpus.top_terms(containing="厳しい").terms


def test_the_date_field_is_never_guessed_wrong():
    rows = [{"text": "猫", "曜日": "火", "回答日": day} for day in ("2024/3/5", "2024/4/2")]
    total = {"text": "", "回答日": "2件"}
    assert list(Corpus([*rows, total]).compare("month")) == ["2024-03", "2024-04"]
    corpus = Corpus(row | {"生年月日": "1980/1/1"} for row in rows)
    with pytest.raises(ValueError, match="choice is: 回答日, 生年月日"):
        corpus.compare("month")
    assert list(corpus.compare("回答日:month")) == ["2024-03", "2024-04"]


def test_where_checks_each_value_and_takes_whole_floats():
    with pytest.raises(ValueError, match="source = 'C'"):
        NEWS.top_terms(where={"source": ["A", "C"]})
    corpus = Corpus([{"text": "猫", "stars": 5.0}, {"text": "犬", "stars": float("nan")}])
    assert corpus.top_terms(where={"stars": 5}).terms == ["猫"]


def test_frequent_terms_leave_out_what_seldom_stands_alone():
    texts = ["販売量が減った。", "受注量が増えた。", "客がともに来た。"] * 3 + ["量が多い。"]
    terms = jtfidf.Corpus(texts).top_terms(rank="frequency").terms
    assert sorted(terms) == ["受注量", "客", "販売量"]
