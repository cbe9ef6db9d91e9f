"""Searching a collection: queries in, hits with snippets out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from jtfidf.analysis.search_terms import search_terms
from jtfidf.collection import Collection
from jtfidf.core.errors import check_count, check_text
from jtfidf.explore.findings import Hits
from jtfidf.index.batch import batch_of_terms
from jtfidf.reading.records import Record, in_batches
from jtfidf.search.scoring import Best, Postings, Scheme, postings_of, weightings_of
from jtfidf.search.snippets import snippet
from jtfidf.weighting.scheme import Weighting

Query: TypeAlias = str | Sequence[str | int]


def search(
    collection: Collection, queries: Sequence[Query], top: int, scheme: Scheme
) -> list[Hits]:
    check_count("top", top)
    weightings_of(scheme)
    analyzer = collection.analyzer
    if analyzer is None:
        terms = [
            query.split() if isinstance(query, str) else list(map(str, query)) for query in queries
        ]
        batches = [Postings.of_terms(batch_of_terms(terms))]
    else:
        for query in queries:
            check_text("query", query)
        batches = [
            postings_of(batch, analyzer)
            for batch in in_batches(Record(None, "", str(query)) for query in queries)
        ]
    found = (
        hits
        for batch in batches
        for hits in _each(collection.search_index.search(batch, scheme, top))
    )
    return [
        _hits(collection, *hits, str(query)) for hits, query in zip(found, queries, strict=True)
    ]


def similar(collection: Collection, position: int, top: int, weighting: Weighting) -> Hits:
    check_count("top", top)
    vectors = collection.counts.weighted(replace(weighting, norm="l2"))
    cosines = vectors @ vectors[[position]].toarray()[0]
    cosines[position] = 0
    best = np.argsort(-cosines, kind="stable")[:top]
    best = best[cosines[best] > 0]
    return _hits(collection, best.tolist(), cosines[best].tolist(), "")


def _each(best: Best) -> list[tuple[list[int], list[float]]]:
    return [
        (best.document[start:end], best.score[start:end]) for start, end in pairwise(best.bounds)
    ]


def _hits(collection: Collection, positions: list[int], scores: list[float], query: str) -> Hits:
    records = [collection.records[position] for position in positions]
    return Hits(records, scores, partial(_snippets, collection, records, query))


def _snippets(collection: Collection, records: list[Record], query: str) -> list[str]:
    texts = [record.text for record in records]
    if collection.analyzer is None or not query:
        nowhere = np.zeros(0, int)
        return [snippet(text, nowhere, np.zeros(0, np.uint64), np.zeros(0)) for text in texts]
    key, document, start = search_terms([*texts, query], collection.analyzer)
    matches = np.isin(key, key[document == len(texts)]).nonzero()[0]
    key, document, start = key[matches], document[matches], start[matches]
    weight = collection.search_index.rarity(key)
    return [
        snippet(text, start[own], key[own], weight[own])
        for number, text in enumerate(texts)
        for own in [document == number]
    ]
