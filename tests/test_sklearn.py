import pickle

import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from jtfidf import Analyzer, Weighting
from jtfidf.sklearn import Vectorizer

TEXTS = ["猫と犬と猫", "再生可能エネルギーと猫", "", "犬と半導体"]


def test_it_equals_tfidfvectorizer_with_our_analyzer():
    ours, theirs = Vectorizer(), TfidfVectorizer(analyzer=Analyzer())
    assert ours.fit_transform(TEXTS).toarray() == pytest.approx(
        theirs.fit_transform(TEXTS).toarray()
    )
    assert ours.vocabulary_ == theirs.vocabulary_
    assert ours.get_feature_names_out().tolist() == theirs.get_feature_names_out().tolist()
    new = ["象と猫と半導体"]
    assert ours.transform(new).toarray() == pytest.approx(theirs.transform(new).toarray())


def test_variants_share_a_column_across_documents():
    assert Vectorizer().fit(["サーバー"]).transform(["ｻｰﾊﾞ"]).toarray().tolist() == [[1]]


def test_a_grid_search_on_two_processes(articles):
    texts, labels = [a.text for a in articles], [a.metadata["category"] for a in articles]
    grid = {"vectorizer__tf": ["raw", "log"], "vectorizer__analyzer": [Analyzer(unit="word")]}
    search = GridSearchCV(make_pipeline(Vectorizer(), LinearSVC()), grid, cv=2, n_jobs=2)
    search.fit(texts, labels)
    assert search.predict(["円安と金利と賃上げ", "浮世絵と漆器"]).tolist() == ["経済", "文化"]


def test_clone_and_pickle():
    fitted = Vectorizer(weighting=Weighting("bm25", "bm25"), analyzer=Analyzer(unit="word")).fit(
        TEXTS
    )
    data = pickle.dumps(fitted)
    assert TEXTS[0].encode() not in data
    assert (pickle.loads(data).transform(TEXTS) != fitted.transform(TEXTS)).nnz == 0
    assert clone(fitted).get_params() == fitted.get_params()
    with pytest.raises(NotFittedError):
        clone(fitted).transform(TEXTS)


def test_an_analyzer_feeds_gensim():
    corpora = pytest.importorskip("gensim.corpora")
    dictionary = corpora.Dictionary(map(Analyzer(), TEXTS))
    assert dictionary.doc2bow(Analyzer()(TEXTS[0])) == [(0, 1), (1, 2)]


def test_rows_and_their_terms_are_those_of_tfidfvectorizer():
    ours, theirs = Vectorizer(), TfidfVectorizer(analyzer=Analyzer())
    X, expected = ours.fit_transform(TEXTS), theirs.fit_transform(TEXTS)
    assert type(X) is type(ours.transform(TEXTS)) is type(expected)
    assert cosine_similarity(X[0], X) == pytest.approx(cosine_similarity(expected[0], expected))
    for matrix in (X, X.toarray()):
        assert list(map(set, ours.inverse_transform(matrix))) == [
            set(terms) for terms in theirs.inverse_transform(expected)
        ]
    with pytest.raises(ValueError, match="2 columns"):
        ours.inverse_transform(X[:, :2])
