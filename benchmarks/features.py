"""Summaries, search, reweighting, comparison and long lists of terms, beside their peers."""

import random
from functools import partial

import fugashi
from timing import heading, race, row, timed

import jtfidf
from jtfidf.analysis.search_terms import search_terms


def each(call, items):
    return [call(item) for item in items]


def measure(options, folder):
    heading("Task", "jtfidf", "Beside")
    building, articles = timed(partial(jtfidf.Corpus, options.articles))
    _first_calls(articles, building, folder)
    _summaries(list(jtfidf.read(options.long)))
    _search(options)
    _reweighting(articles)
    _listed_terms(jtfidf.Corpus(list(articles)[::5]))
    _exploring(jtfidf.Corpus(options.short))
    _choosing_by_id()


def _first_calls(corpus, building, folder):
    def share(name, call):
        seconds, result = timed(call)
        row(name, f"{seconds:.3f} s", f"{seconds / building:.3f} of the time to build")
        return result

    row(f"Building a corpus of {len(corpus):,} articles", f"{building:.1f} s", "")
    query, texts = "新しい映画の監督", [document.text for document in list(corpus)[:301]]
    share("First search", lambda: list(corpus.search(query)))
    share("Summary of the whole corpus", corpus.summarize)
    corpus.save(folder / "searched.jtfidf")
    loaded = jtfidf.Corpus.load(folder / "searched.jtfidf")
    share("First search of the saved index", lambda: list(loaded.search(query)))
    share("Adding one document, and a search", lambda: list(loaded.add(texts[:1]).search(query)))
    for text in texts[1:-1]:
        loaded.add([text])
    loaded.search(query)
    share("The same after 300 single adds", lambda: list(loaded.add(texts[-1:]).search(query)))


def _choosing_by_id():
    def seconds(size):
        corpus = jtfidf.Corpus.from_terms([[number % 100] for number in range(size)])
        return race([partial(corpus.search, "0", where={"id": list(range(0, size, 2))})], 3)[0]

    row(
        '`where={"id": …}` with half of 40,000 ids',
        f"{1000 * seconds(40_000):.0f} ms",
        f"Half of 4,000: {1000 * seconds(4000):.0f} ms",
    )


class _SumyTokenizer:
    """sumy's own needs a download, so it gets MeCab's words and our sentences."""

    def __init__(self):
        self._parse = fugashi.Tagger("-Owakati").parse

    def to_sentences(self, text):
        return [text[start:end] for start, end in jtfidf.split_sentences(text)]

    def to_words(self, sentence):
        return self._parse(sentence).split()


def _summaries(papers):
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer

    texts, tokenizer = [paper.text for paper in papers[::80]], _SumyTokenizer()

    def lex_rank(text):
        return LexRankSummarizer()(PlaintextParser.from_string(text, tokenizer).document, 3)

    ours, theirs = race([partial(each, call, texts) for call in (jtfidf.summarize, lex_rank)], 1)
    row(
        f"Summaries of {len(texts)} long texts",
        f"{ours:.2f} s",
        f"sumy's LexRank: {theirs:.1f} s, {theirs / ours:.0f} times as long",
    )
    book = "\n".join(paper.text for paper in papers)
    short, long = race([partial(jtfidf.summarize, book[:size]) for size in (100_000, 1_000_000)], 2)
    row("Summary of a million characters", f"{long:.2f} s", f"A tenth of it: {short:.2f} s")


def _search(options):
    import bm25s
    import numpy as np

    corpus = jtfidf.Corpus(options.passages)
    queries = [record.text for record in jtfidf.read(options.queries, text="query")]

    def same_terms(texts):
        key, document, _ = search_terms(texts, corpus.analyzer)
        terms = list(map(str, key[document.argsort(kind="stable")].tolist()))
        ends = np.bincount(document, minlength=len(texts)).cumsum().tolist()
        return [terms[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    peer = bm25s.BM25(k1=1.2)
    peer.index(
        same_terms([f"{document.title}\n{document.text}" for document in corpus]),
        show_progress=False,
    )
    corpus.search("猫")
    calls = [
        partial(corpus.search_many, queries),
        lambda: peer.retrieve(same_terms(queries), k=10, show_progress=False),
    ]
    ours, theirs = race(calls, 3)
    row(
        f"{len(queries):,} queries, with their analysis",
        f"{ours:.2f} s",
        f"bm25s on the same terms: {theirs:.2f} s",
    )


def _reweighting(corpus):
    from sklearn.feature_extraction.text import TfidfTransformer

    counts = corpus.matrix(jtfidf.Weighting(idf="none"))
    calls = [
        partial(corpus.matrix, jtfidf.Weighting(tf="log", idf="sklearn", norm="l2")),
        partial(TfidfTransformer(sublinear_tf=True).fit_transform, counts),
    ]
    ours, theirs = race(calls, 9)
    row(
        "Reweighting the articles",
        f"{1000 * ours:.1f} ms",
        f"`TfidfTransformer`: {1000 * theirs:.1f} ms",
    )


def _listed_terms(corpus):
    """The hard case: every entry is a term that does occur."""
    vocabulary = corpus.vocabulary
    listed = jtfidf.Analyzer(
        terms=random.Random(0).sample(vocabulary, min(100_000, len(vocabulary)))
    )
    calls = [
        partial(jtfidf.Corpus, corpus, analyzer=analyzer, jobs=1) for analyzer in (listed, None)
    ]
    with_list, without = race(calls, 2)
    row(
        f"Analysis of {len(corpus):,} articles with {len(listed.terms):,} listed terms",
        f"{with_list:.1f} s",
        f"With none: {without:.1f} s",
    )


def _exploring(corpus):
    term = timed(corpus.top_terms)
    row("First `top_terms` of the short texts", f"{term[0]:.2f} s", "")
    for name, call in (
        ("`compare`", partial(corpus.compare, "region")),
        ("`context` of the top term", partial(corpus.context, term[1][0].term)),
    ):
        row(f"First {name}", f"{timed(call)[0]:.2f} s", "")
