from math import log
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.strategies import texts

from jtfidf import Analyzer, Corpus, Weighting
from jtfidf.analysis.search_terms import ParsedWords, search_terms
from jtfidf.search.counts import TermMatrix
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


@pytest.fixture
def parsed(monkeypatch):
    """Every text that is given to MeCab."""
    texts, tokenize = [], Analyzer.tokenize

    def recording(analyzer, given):
        texts.extend(text.strip() for text in given if text)
        return tokenize(analyzer, given)

    monkeypatch.setattr(Analyzer, "tokenize", recording)
    return texts


def test_no_document_is_parsed_twice(articles, parsed, monkeypatch):
    monkeypatch.setattr(TermMatrix, "of_all_terms", None)
    corpus = Corpus(articles)
    parsed.clear()
    assert corpus.search("半導体").ids
    assert parsed == ["半導体"]
    for number in range(30):
        parsed.clear()
        text = f"第{number}工場のカピバラ"
        assert corpus.add([text]).search(text).ids[0] == len(articles) + number
        assert parsed == [text, text]


@given(st.lists(texts, min_size=1, max_size=4))
def test_kept_words_give_the_terms_of_a_second_parse(given_texts):
    analyzer = Analyzer(terms=["鬼滅の刃"], synonyms={"スマホ": "携帯"})
    given_texts = [*given_texts, "㈱ｻｰﾊﾞｰが走った。鬼滅の刃をスマホで見た"]
    words = ParsedWords.of(analyzer.tokenize(given_texts))
    key, document, _ = search_terms(given_texts, analyzer)
    kept_key, kept_document = words.terms(given_texts, analyzer)
    assert (kept_key.tolist(), kept_document.tolist()) == (key.tolist(), document.tolist())


def test_a_saved_index_parses_only_the_query(corpus, articles, small_batches, parsed, tmp_path):
    Corpus(articles, jobs=2).save(tmp_path / "index")
    loaded = Corpus.load(tmp_path / "index")
    parsed.clear()
    hits = loaded.search("地下水の保全")
    assert parsed == ["地下水の保全"]
    assert hits == corpus.search("地下水の保全")


def test_an_index_that_was_saved_without_postings(corpus, tmp_path):
    corpus.save(tmp_path / "with")
    with ZipFile(tmp_path / "with") as whole, ZipFile(tmp_path / "without", "w") as rest:
        for name in whole.namelist():
            if "/search/" not in name:
                rest.writestr(name, whole.read(name))
    assert Corpus.load(tmp_path / "without").search("半導体") == corpus.search("半導体")


def test_a_corpus_that_is_only_searched_evaluates_no_trees(articles, tmp_path, monkeypatch):
    monkeypatch.setattr("jtfidf.ranking.trees.Trees.leaves", None)
    Corpus(articles).add(["猫"]).save(tmp_path / "index")
    corpus = Corpus.load(tmp_path / "index")
    assert corpus.search("半導体")[0].snippet
    assert corpus.similar("economy-6")[0].snippet
    with pytest.raises(TypeError):
        corpus.keywords()


@pytest.mark.parametrize(
    "scheme",
    [
        *SCHEMES,
        (Weighting("bm25", "bm25", k1=2, b=1), Weighting("binary", "none")),
        (Weighting("augmented", "max_log1p", "l2"), Weighting("raw", "entropy", "pivoted")),
    ],
)
def test_the_first_queries_score_as_later_ones_do(articles, small_batches, scheme):
    corpus = Corpus(articles, jobs=1).add([""]).add(["猫。" * 70_000])
    queries = ["半導体の輸出と半導体工場", "猫と火星人", "ヰヱヰヱ", "", articles[3].text]
    first = [list(corpus.search(query, scheme=scheme)) for query in queries]
    assert first == [list(hits) for hits in corpus.search_many(queries * 9, scheme=scheme)[:5]]
    assert all(first[:2])
