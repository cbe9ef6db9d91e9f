"""What holds for any Unicode at all."""

import unicodedata

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from support.strategies import texts, texts_with_variants

import jtfidf
from jtfidf import Analyzer
from jtfidf.analysis.words.normalize import normalize
from jtfidf.core import arrays, keys

LISTING = Analyzer(terms=["鬼滅の刃", "けいおん", "』の", "C++ C"], synonyms={"スマホ": "携帯"})
WORDS = Analyzer(unit="word", pos=["名詞", "動詞", "形容詞", "副詞"], stopwords=[])


@given(texts, texts, st.sampled_from([Analyzer(), Analyzer(terms=LISTING.terms)]))
def test_every_span_lies_on_its_term(text, title, analyzer):
    for keyword in jtfidf.keywords(text, title, None, analyzer=analyzer):
        assert keyword.score > 0
        assert keyword.term.strip() == keyword.term != ""
        written = [normalize(text[start:end]).text for start, end in keyword.spans]
        assert keyword.term in written or keyword.term in normalize(title).text
        own_keys = set(analyzer.keys_of([keyword.term]).ravel())
        for spelling in written:
            assert own_keys & set(analyzer.keys_of([spelling]).ravel())


def folded(term):
    """Without width, case, spaces, ・, or the optional ー of サーバー."""
    letters = unicodedata.normalize("NFKC", term).casefold().replace(" ", "").replace("・", "")
    return letters.removesuffix("ー") if len(letters) > 3 else letters


@given(texts_with_variants(), texts_with_variants(), st.sampled_from([Analyzer(), LISTING]))
def test_no_keyword_is_listed_twice(text, title, analyzer):
    corpus = jtfidf.Corpus([{"title": title, "text": text}, {"text": title}], analyzer=analyzer)
    for found in (
        jtfidf.keywords(f"{title}\n{text}", top=None, analyzer=analyzer),
        *corpus.keywords(top=None).values(),
    ):
        spellings = list(map(folded, found.terms))
        assert [term for term in found.terms if spellings.count(folded(term)) > 1] == []


@given(texts, st.sampled_from([Analyzer(), LISTING]))
def test_tokens_are_in_order_and_leave_out_no_letter(text, analyzer):
    covered, reached = set(), 0
    for token in analyzer.tokens(text):
        start, end = token.span
        assert reached <= start < end <= len(text)
        covered.update(range(start, end))
        reached = start
    left_out = "".join(c for place, c in enumerate(text) if place not in covered)
    assert not normalize(left_out).text.strip()


@given(st.lists(texts, max_size=5), st.sampled_from([Analyzer(), LISTING, WORDS]))
def test_a_text_is_ranked_alike_whatever_its_neighbours(documents, analyzer):
    together = list(jtfidf.stream(documents, analyzer=analyzer))
    assert together == [jtfidf.keywords(text, analyzer=analyzer) for text in documents]


@given(
    st.lists(texts, min_size=1, max_size=4), texts, st.sampled_from([Analyzer(), LISTING, WORDS])
)
def test_a_corpus_answers_every_question(documents, query, analyzer):
    corpus = jtfidf.Corpus(documents, analyzer=analyzer)
    lengths = corpus.matrix(jtfidf.Weighting(idf="none")).sum(axis=1)
    assert lengths.tolist() == [len(analyzer(text)) for text in documents]
    assert len(set(corpus.vocabulary)) == len(corpus.vocabulary)
    found = corpus[0].keywords()
    for result in (
        *(found, found.explain(query), found.highlight(), corpus.summarize(query=query)),
        *(corpus.search(query), corpus.context(query), corpus.top_terms(), corpus.similar(0)),
    ):
        assert (repr(result) + result._repr_html_()).encode().count(b"\0") == 0


@given(st.lists(st.text(max_size=4), min_size=1, max_size=6))
def test_a_key_does_not_depend_on_where_a_phrase_was_cut(pieces):
    joined = keys.JoinedKeys(keys.string_keys(pieces), arrays.lengths_of(pieces))
    by_hand = sum(ord(c) * keys.BASE ** (i + 1) for i, c in enumerate("".join(pieces))) % 2**64
    assert joined.of(np.array([0]), np.array([len(pieces)])).tolist() == [by_hand]


@given(
    st.lists(st.tuples(st.integers(0, 3), st.floats(-1e9, 1e9) | st.sampled_from([0.0, 1.0]))),
    st.integers(1, 4),
)
def test_best_per_group_is_a_stable_sort(items, top):
    groups, scores = np.array([g for g, _ in items], int), np.array([s for _, s in items])
    order = sorted(range(len(items)), key=lambda place: -scores[place])
    expected = [place for g in range(4) for place in [p for p in order if groups[p] == g][:top]]
    assert arrays.best_per_group(groups, scores, top).tolist() == expected


@given(st.lists(st.integers(0, 2**64 - 1) | st.integers(0, 9)))
def test_key_order_is_a_stable_argsort(values):
    values = np.array(values, np.uint64)
    assert arrays.key_order(values).tolist() == values.argsort(kind="stable").tolist()
