"""Texts outside any corpus: one in a call, or a stream of any length."""

import os
from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

from jtfidf.analysis.analyzer import Analyzer, analyzer_or_default
from jtfidf.core.errors import InputError, check_text
from jtfidf.core.progress import with_progress
from jtfidf.corpus import Corpus
from jtfidf.frequencies import Frequencies
from jtfidf.index.batch import Part, analyze_batch
from jtfidf.index.source import Texts
from jtfidf.index.tally import Tally
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.method import Kinds, Method
from jtfidf.ranking.ranker import AnyRanker
from jtfidf.ranking.rankings import rank, ranked_stream
from jtfidf.ranking.results import Keywords, keywords_of
from jtfidf.ranking.signals import measure
from jtfidf.reading.files import read
from jtfidf.reading.records import Record
from jtfidf.reading.values import Documents, as_records, numbered
from jtfidf.summary.budget import Budget, CountTokens
from jtfidf.summary.chunking import Chunker, Chunks
from jtfidf.summary.corpora import summarize_rated
from jtfidf.summary.queries import Focus
from jtfidf.summary.rating import Rater
from jtfidf.summary.results import Summary
from jtfidf.weighting.scheme import Weighting

Reference: TypeAlias = Corpus | Frequencies | os.PathLike[str] | None


def keywords(
    text: str | os.PathLike[str],
    title: str = "",
    top: int | None = 10,
    *,
    reference: Reference = None,
    analyzer: Analyzer | None = None,
    weighting: Weighting | None = None,
    plain: bool = False,
    ranker: AnyRanker = None,
    kinds: Kinds = None,
) -> Keywords:
    """The keywords of one text, best first.

    >>> keywords("政府は再生可能エネルギーの導入を進める。", top=1).terms
    ['再生可能エネルギー']

    Args:
        text: The text itself, or the `pathlib.Path` of a file.
        top: How many at most. None gives all.
        reference: A corpus, its frequencies or their saved file, to supply idf.
        weighting: An exact formula, in place of raw counts and the smoothed idf.
        plain: Rank whole terms by tf-idf alone, with no factors.
        ranker: Factors from `Ranker.fit`, in place of the shipped ones.
        kinds: List only these: any of "person", "organization", "place", "name" and "term".
    """
    method = Method.of(top, weighting, plain, ranker, kinds)
    records, evidence, analyzer = _examined(
        text, title, reference, analyzer, is_counted=weighting is not None
    )
    return Keywords(
        rank(
            Part(records, evidence.batch),
            Texts(analyzer),
            method,
            evidence.tally,
            evidence.is_member,
        ),
        0,
    )


def summarize(
    text: str | os.PathLike[str],
    title: str = "",
    sentences: int | None = None,
    *,
    chars: int | None = None,
    ratio: float | None = None,
    tokens: int | None = None,
    count_tokens: CountTokens | None = None,
    query: str | None = None,
    reference: Reference = None,
    analyzer: Analyzer | None = None,
) -> Summary:
    """Whole sentences of a text, verbatim and in reading order. `str` of the result joins them.

    >>> str(summarize("円安で輸入物価が上がった。今日は晴れた。", sentences=1))
    '円安で輸入物価が上がった。'

    Args:
        sentences: How many at most. Three, unless another limit is given.
        chars: A length that is never exceeded.
        ratio: The same, as a share of the text's length.
        tokens: The same, as counted by `count_tokens`, your function from a text to a number.
        query: What to focus on. If nothing matches, the summary is empty and its `note` says so.
    """
    budget = Budget.of(sentences, chars, ratio, tokens, count_tokens)
    records, evidence, analyzer = _examined(text, title, reference, analyzer)
    part, focus = Part(records, evidence.batch), Focus.of(query, analyzer)
    return summarize_rated(part, Rater(records, evidence), 0, budget, focus)


def chunks(
    text: str | os.PathLike[str],
    title: str = "",
    chars: int | None = None,
    *,
    ratio: float | None = None,
    tokens: int | None = None,
    count_tokens: CountTokens | None = None,
    top: int = 5,
    reference: Reference = None,
    analyzer: Analyzer | None = None,
) -> Chunks:
    """A text cut at its structure for retrieval, with each part's headings and keywords.

    >>> rules = "# 旅費\\n実費を払う。\\n# 休暇\\n年に20日ある。"
    >>> [chunk.headings for chunk in chunks(rules, chars=20)]
    [['旅費'], ['休暇']]

    Args:
        chars: A length that no chunk exceeds. 800, unless another limit is given.
        ratio: The same, as a share of the text's length.
        tokens: The same, as `count_tokens` counts a chunk's text.
        top: How many keywords a chunk has at most.
    """
    counted = resolve_reference(reference, analyzer)
    chunker = Chunker.of(chars, ratio, tokens, count_tokens, top, *counted)
    return Chunks(chunker([_one_record(text, title)])[0])


def stream(
    documents: Documents,
    top: int | None = 10,
    *,
    reference: Reference = None,
    analyzer: Analyzer | None = None,
    weighting: Weighting | None = None,
    plain: bool = False,
    ranker: AnyRanker = None,
    jobs: int | None = None,
    kinds: Kinds = None,
) -> Iterator[Keywords]:
    """`keywords` for each of any number of documents, in order and in flat memory.

    >>> [(found.id, found.terms) for found in stream(["円安が進んだ。", "猫が眠る。"])]
    [(0, ['円安']), (1, ['猫'])]
    """
    method = Method.of(top, weighting, plain, ranker, kinds)
    if weighting is not None and reference is None:
        raise ValueError("A stream has no idf of its own, so a weighting needs a reference.")
    tally, analyzer = resolve_reference(reference, analyzer)
    tally = tally or Tally.empty()
    rankings = ranked_stream(numbered(as_records(documents)), analyzer, method, tally, False, jobs)
    return (found for _, each in with_progress(rankings, "Ranking") for found in keywords_of(each))


def resolve_reference(
    reference: Reference, analyzer: Analyzer | None
) -> tuple[Tally | None, Analyzer]:
    """A reference's counts, and the analyzer whose terms they count."""
    if isinstance(reference, os.PathLike):
        reference = Frequencies.load(reference)
    if isinstance(reference, Corpus):
        reference = reference.frequencies
    if reference is None:
        return None, analyzer_or_default(analyzer)
    if not isinstance(reference, Frequencies):
        raise TypeError(
            "reference must be a Corpus, Frequencies or the pathlib.Path of a saved one,"
            f" not {type(reference).__name__}."
        )
    if reference.analyzer is None:
        raise ValueError(
            "A corpus made by from_terms was not analysed, so it cannot be a text's reference."
        )
    if analyzer not in (None, reference.analyzer):
        raise ValueError(
            "The reference was counted with other analyzer settings. Leave yours out to use its."
        )
    return reference.tally, reference.analyzer


def _one_record(text: str | os.PathLike[str], title: str) -> Record:
    check_text("title", title)
    if isinstance(text, os.PathLike):
        found = list(islice(read(text), 2))
        if len(found) != 1:
            raise InputError(
                f"{text}: expected one document. Use jtfidf.Corpus for any other number."
            )
        text, title = found[0].text, title or found[0].title
    check_text("text", text)
    return Record(0, title, text)


def _examined(
    text: str | os.PathLike[str],
    title: str,
    reference: Reference,
    analyzer: Analyzer | None,
    *,
    is_counted: bool = False,
) -> tuple[list[Record], Evidence, Analyzer]:
    records = [_one_record(text, title)]
    tally, analyzer = resolve_reference(reference, analyzer)
    batch = analyze_batch(records, analyzer, measure)
    # Without a reference, one text is a corpus of one. Only an exact formula needs it counted.
    if tally is None and is_counted:
        return records, Evidence(batch, Tally.of(batch), is_member=True), analyzer
    return records, Evidence(batch, tally or Tally.empty(), is_member=False), analyzer
