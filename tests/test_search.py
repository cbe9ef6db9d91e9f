from math import log

import pytest

from jtfidf import Corpus, Weighting
from jtfidf.search.scoring import SCHEMES

# N = 4 and the mean length is 2. n(a) = 1 and n(b) = 2. The query is a, a, b.
ITEMS = Corpus.from_terms([list("aabc"), list("bc"), ["c"], ["d"]])
FIRST_SCORE = {
    "sum": 2 / 4 * log(4) + 1 / 4 * log(2),
    "recommended-1": 2 * log(4) ** 2 + 0.75 * log(2) ** 2,
    "recommended-2": log(3) * log(5) + log(2) * log(3),
    "recommended-3": ((1 + log(2)) * log(4)) ** 2 + log(2) ** 2,
    "bm25": 2 / 4.1 * log(1 + 3.5 / 1.5) + 1 / 3.1 * log(2),
}


@pytest.mark.parametrize("scheme", SCHEMES)
def test_schemes(scheme):
    hits = ITEMS.search(["a", "a", "b"], scheme=scheme)
    assert hits.ids == [0, 1]
    assert hits[0].score == pytest.approx(FIRST_SCORE[scheme])


def test_a_pair_of_l2_weightings_is_the_cosine():
    cosine = Weighting(idf="none", norm="l2")
    assert ITEMS.search("b c", scheme=(cosine, cosine)).scores == pytest.approx(
        [1, 2**-0.5, 2 / 12**0.5]
    )
    similar = ITEMS.similar(1, weighting=cosine)
    assert (similar.ids, similar.scores) == ([2, 0], pytest.approx([2**-0.5, 2 / 12**0.5]))


@pytest.mark.parametrize(
    ("query", "first"),
    [("太陽電池", 0), ("ｻｰﾊﾞ", 1), ("問合せ", 2), ("PYTHON", 3), ("猫", 4), ("走った", 4)],
)
def test_the_default_finds_parts_and_variants(query, first):
    texts = ["ペロブスカイト太陽電池", "ウェブサーバー", "問い合わせ窓口", "Python入門", "猫が走る"]
    assert Corpus(texts).search(query).ids == [first]


def test_the_snippet_is_the_sentence_that_matches(corpus):
    (hit,) = corpus.search("地下水の保全", top=1)
    assert (hit.id, hit.title) == ("economy-2", corpus["economy-2"].title)
    assert hit.snippet.startswith("半導体工場は大量の地下水を使う")


def test_many_queries_equal_one_at_a_time(corpus, small_batches):
    queries = [document.title for document in corpus] * 2 + ["", "。"]
    assert corpus.search_many(queries) == [corpus.search(query) for query in queries]


def test_added_documents_are_found():
    corpus = Corpus()
    assert corpus.search("猫") == []
    assert corpus.add(["犬", "猫"]).search("猫").ids == [1]


def test_the_index_is_built_only_when_needed(monkeypatch):
    monkeypatch.setattr("jtfidf.search.hits.SearchIndex", None)
    assert Corpus(["猫"]).keywords()[0].terms == ["猫"]


def test_a_misspelt_scheme_gets_the_list():
    with pytest.raises(ValueError, match=r"bm25, sum, recommended-1"):
        ITEMS.search("a", scheme="BM-25")
