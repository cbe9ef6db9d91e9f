"""Every formula against numbers worked by hand, and against other libraries."""

import itertools
import math
import random
from math import log2

import numpy as np
import pytest

from jtfidf import Corpus, Weighting
from jtfidf.weighting.formulas import IDF, NORM, SMART_LETTERS, TF

# N = 8 and the mean length is 2. In the first document: length 8, 4 distinct terms, f(a) = 2,
# the largest f is 4 and the largest n is m = 5. n(a) = 2 and F(a) = 4.
DOCUMENTS = [list(text) for text in ("aabbbbcd", "aa", "c", "c", "c", "c", "e", "e")]
TF_OF_A = {
    "binary": 1,
    "raw": 2,
    "relative": 1 / 4,
    "log1p": log2(3),
    "log": 2,
    "augmented": 0.75,
    "double_log": 2,
    "log_average": 1,
    "bm25": 2 / (2 + 1.2 * (0.25 + 0.75 * 4)),
}
IDF_OF_A = {
    "none": 1,
    "standard": 2,
    "adjusted": log2(8 / 3),
    "smooth": log2(8 / 3) + 1,
    "log1p": log2(5),
    "max": log2(5 / 3),
    "max_log1p": log2(3.5),
    "probabilistic": log2(3),
    "global_frequency": 2,
    "entropy": 2 / 3,
    "residual": 2 + log2(1 - math.exp(-0.5)),
    "gensim_t": log2(4.5),
    "gensim_p": log2(3),
    "sklearn": log2(3) + 1,
    "bm25": log2(3.6),
}
# Of the raw counts 2, 4, 1, 1. There are 11 / 8 distinct terms a document, and the mean size is 4.
DIVISORS = {
    "l1": 8,
    "l2": math.sqrt(22),
    "pivoted": 0.75 * 11 / 8 + 0.25 * 4,
    "pivoted_size": 0.75 * 4 + 0.25 * 16,
}


def weight(term, documents=DOCUMENTS, row=0, **options):
    corpus = Corpus.from_terms(documents)
    return corpus.matrix(Weighting(**options))[row, corpus.vocabulary.index(term)]


def random_documents(seed):
    generator = random.Random(seed)
    words, chances = [f"w{'x' * (i % 4)}{i}" for i in range(30)], [1 / i for i in range(1, 31)]
    return [generator.choices(words, chances, k=generator.randint(1, 40)) for _ in range(20)]


@pytest.mark.parametrize("tf", TF)
def test_tf(tf):
    assert weight("a", tf=tf, idf="none", base=2) == pytest.approx(TF_OF_A[tf])
    assert weight("e", tf=tf, idf="none", base=2) == 0


@pytest.mark.parametrize("idf", IDF)
def test_idf(idf):
    assert weight("a", tf="binary", idf=idf, base=2) == pytest.approx(IDF_OF_A[idf])


@pytest.mark.parametrize("norm", NORM)
def test_norm(norm):
    assert weight("a", idf="none", norm=norm) == pytest.approx(2 / DIVISORS[norm])


@pytest.mark.parametrize(("table", "worked"), [(TF, TF_OF_A), (IDF, IDF_OF_A)], ids=["tf", "idf"])
def test_the_printed_formula_is_the_computed_one(table, worked):
    names = {"f": 2, "length": 8, "max_f": 4, "mean_f": 2, "mean_length": 2, "k": 0.5, "k1": 1.2}
    names |= {"b": 0.75, "N": 8, "n": 2, "F": 4, "m": 5, "log": log2, "exp": math.exp}
    names |= {"p": 0.5, "Σ": lambda value: 2 * value}
    for name, formula in table.items():
        python = formula.printed.replace("·", "*").replace("−", "-")
        assert eval(python, names) == pytest.approx(worked[name]), name


def test_special_cases():
    assert weight("c", tf="binary", idf="probabilistic") == pytest.approx(math.log(3 / 5))
    assert weight("c", tf="binary", idf="gensim_p") == 0
    assert weight("a", [["a"], ["a"]], idf="probabilistic") == pytest.approx(math.log(0.5 / 2))
    assert weight("a", [["a"]], idf="entropy") == 1
    assert weight("a", tf="augmented", idf="none", k=0.4) == pytest.approx(0.7)
    assert weight("b", tf="double_log", idf="none", base=2) == pytest.approx(1 + log2(3))


def test_the_worked_example():
    texts = ["this is a a sample", "this is another another example example example"]
    documents, options = [text.split() for text in texts], {"tf": "relative", "base": 10}
    assert [weight("this", documents, row, **options) for row in (0, 1)] == [0, 0]
    assert [round(weight("example", documents, row, **options), 3) for row in (0, 1)] == [0, 0.129]


def test_functions():
    options = {"tf": lambda f: f**2, "idf": lambda n, N: N / n, "norm": max}
    assert weight("a", **options) == pytest.approx(4 * 4 / (16 * 8))
    with pytest.raises(ValueError, match="finite"):
        weight("a", tf=lambda f: f * np.nan)


@pytest.mark.parametrize(
    "documents", [[[], []], [["a"]], [["a"], ["a", "a"]], [["a", "b"], []]], ids=str
)
def test_every_combination_is_finite(documents):
    corpus = Corpus.from_terms(documents)
    for options in itertools.product(TF, IDF, [None, *NORM]):
        weighting = Weighting(*options)
        assert np.isfinite(corpus.matrix(weighting).data).all(), options
        assert np.isfinite(corpus.matrix(weighting, [["a", "z"], []]).data).all(), options


@pytest.mark.parametrize("idf", IDF)
def test_a_term_that_the_reference_lacks_is_finite(idf):
    import jtfidf

    for reference in (Corpus(["猫", "犬"]), Corpus([""]), Corpus()):
        (keyword,) = jtfidf.keywords("象", reference=reference, weighting=Weighting(idf=idf))
        assert math.isfinite(keyword.score)
        assert idf != "entropy" or keyword.score > 0


def test_a_plain_ranking_has_the_numbers_of_the_matrix(corpus):
    columns = {term: column for column, term in enumerate(corpus.vocabulary)}
    for options in zip(itertools.cycle(TF), IDF, itertools.cycle([None, *NORM])):
        weighting = Weighting(*options, base=10)
        row = corpus.matrix(weighting)[[3]].toarray()[0]
        found = corpus["economy-4"].keywords(None, weighting=weighting, plain=True)
        scores = [keyword.score for keyword in found]
        assert scores == pytest.approx(row[[columns[term] for term in found.terms]]), options


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("tf", "norm"), [("raw", "l2"), ("log", "l1"), ("binary", None)])
def test_against_scikit_learn(seed, tf, norm):
    from sklearn.feature_extraction.text import TfidfVectorizer

    documents, new = [*random_documents(seed), []], [["w0", "w0", "wx1", "unseen"], []]
    limits = {"min_df": 2, "max_df": 0.8}
    theirs = TfidfVectorizer(
        analyzer=list, sublinear_tf=tf == "log", binary=tf == "binary", norm=norm, **limits
    )
    corpus, weighting = Corpus.from_terms(documents, **limits), Weighting(tf, "sklearn", norm)
    expected = theirs.fit_transform(documents).toarray()
    assert corpus.vocabulary == theirs.get_feature_names_out().tolist()
    assert corpus.matrix(weighting).toarray() == pytest.approx(expected, abs=1e-6)
    expected = theirs.transform(new).toarray()
    assert corpus.matrix(weighting, new).toarray() == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("seed", range(2))
def test_against_gensim(seed):
    gensim = pytest.importorskip("gensim")
    documents = [[*document, "everywhere"] for document in random_documents(seed)]
    corpus, dictionary = Corpus.from_terms(documents), gensim.corpora.Dictionary(documents)
    columns = [dictionary.token2id[term] for term in corpus.vocabulary]
    for letters in map("".join, itertools.product(*SMART_LETTERS)):
        model = gensim.models.TfidfModel(dictionary=dictionary, smartirs=letters)
        rows = [model[dictionary.doc2bow(document)] for document in documents]
        expected = gensim.matutils.corpus2csc(rows, len(dictionary)).T.toarray()[:, columns]
        ours = corpus.matrix(Weighting.smart(letters)).toarray()
        assert np.abs(ours - expected).max() < 1e-6, letters


@pytest.mark.parametrize("seed", range(3))
def test_against_bm25s(seed):
    import bm25s

    documents = random_documents(seed)
    corpus, theirs = Corpus.from_terms(documents), bm25s.BM25(k1=1.2, method="lucene")
    theirs.index(documents, show_progress=False)
    expected = np.array([theirs.get_scores([term]) for term in corpus.vocabulary]).T
    assert corpus.matrix(Weighting("bm25", "bm25")).toarray() == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_mutual_information_is_the_difference_of_entropies(seed):
    documents = random_documents(seed)
    N, conditional = len(documents), 0
    for term in set().union(*documents):
        chance = sum(document.count(term) / len(document) / N for document in documents)
        n = sum(term in document for document in documents)
        conditional -= chance * n * (1 / n) * log2(1 / n)
    entropy = -N * (1 / N) * log2(1 / N)
    assert Corpus.from_terms(documents).mutual_information(2) == pytest.approx(
        entropy - conditional
    )


def test_the_tidy_table():
    table = Corpus.from_terms([[1, 1, 2], [2]]).table(Weighting(base=2))
    assert list(table) == ["document", "term", "count", "tf", "idf", "tfidf"]
    assert table.to_numpy().tolist() == [
        [0, "1", 2, 2, 1, 2],
        [0, "2", 1, 1, 0, 0],
        [1, "2", 1, 1, 0, 0],
    ]


def test_max_terms_keeps_the_most_frequent():
    assert Corpus.from_terms(DOCUMENTS, max_terms=3).vocabulary == ["a", "b", "c"]


def test_reweighting_never_parses_again(monkeypatch):
    corpus = Corpus(["猫と犬", "猫"])
    monkeypatch.setattr("jtfidf.Analyzer.tokenize", None)
    assert corpus.matrix(Weighting(idf="none")).toarray().tolist() == [[1, 1], [0, 1]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Weighting(tf="lg"), "Did you mean 'log'.*binary, raw, .*bm25"),
        (lambda: Weighting(idf="smoth"), "Did you mean 'smooth'"),
        (lambda: Weighting(base=1), "above 1"),
        (lambda: Weighting.smart("lzc"), "SMART letter for idf"),
        (lambda: Corpus.from_terms([], min_df=1.5), "min_df"),
    ],
)
def test_bad_options(call, message):
    with pytest.raises(ValueError, match=message):
        call()
