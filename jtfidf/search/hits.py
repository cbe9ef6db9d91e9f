"""Searching a collection: queries in, hits with snippets out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np

from jtfidf.core.arrays import Bools, Ints, locate
from jtfidf.core.errors import check_count
from jtfidf.core.locks import cached_property
from jtfidf.display.table import Table
from jtfidf.index.batch import Batch, with_starts
from jtfidf.index.collection import Collection
from jtfidf.index.source import Query
from jtfidf.reading.records import Id, Record
from jtfidf.search.scoring import BestDocuments, Scheme, SearchIndex, weightings_of
from jtfidf.search.snippets import snippet
from jtfidf.weighting.matrix import CountMatrix
from jtfidf.weighting.scheme import Weighting


@dataclass(frozen=True, slots=True)
class Hit:
    id: Id | None
    score: float
    title: str
    snippet: str


class Hits(Table[Hit]):
    """Documents, best first. Snippets are cut only when the hits are looked at."""

    columns = ("id", "score", "title", "snippet")

    def __init__(
        self, records: Sequence[Record], scores: list[float], snippets: Callable[[], list[str]]
    ) -> None:
        self._records, self.scores, self._snippets = records, scores, snippets

    @property
    def ids(self) -> list[Id | None]:
        return [record.id for record in self._records]

    def __len__(self) -> int:
        return len(self._records)

    @cached_property
    def items(self) -> list[Hit]:
        hits = zip(self._records, self.scores, self._snippets(), strict=True)
        return [Hit(record.id, score, record.title, snippet) for record, score, snippet in hits]


def _index_of(collection: Collection) -> SearchIndex:
    return collection.remembered(SearchIndex, lambda: SearchIndex(collection.postings))


def search(
    collection: Collection, chosen: Bools | None, queries: Sequence[Query], top: int, scheme: Scheme
) -> list[Hits]:
    check_count("top", top)
    weightings_of(scheme)
    batches = list(collection.source.query_postings(queries))
    found = (
        hits
        for batch in batches
        for hits in _each(_index_of(collection).search(batch, scheme, top, chosen))
    )
    return [
        _hits(collection, *hits, str(query)) for hits, query in zip(found, queries, strict=True)
    ]


def similar(
    collection: Collection, chosen: Bools, to: int | list[Batch], top: int, weighting: Weighting
) -> Hits:
    """`to` is a document's position, or the analysis of a text from outside."""
    check_count("top", top)
    weighting = replace(weighting, norm="l2")
    if isinstance(to, int):
        vectors = collection.counts.weighted(weighting)
        vector, chosen = vectors[[to]], chosen & (np.arange(len(chosen)) != to)
    else:
        counts, own = _with_inner_terms(collection, to)
        vectors, vector = counts.weighted(weighting), own.weighted(weighting, counts.statistics)
    cosines = vectors @ vector.toarray()[0] * chosen
    best = np.argsort(-cosines, kind="stable")[:top]
    best = best[cosines[best] > 0]
    return _hits(collection, best.tolist(), cosines[best].tolist(), "")


def _with_inner_terms(collection: Collection, text: list[Batch]) -> tuple[CountMatrix, CountMatrix]:
    """The counts of the documents and of a text, with a column for 資材 if they have 資材不足."""
    counts, own = collection.counts, collection.vocabulary.count(text)
    # What the limits leave out of the vocabulary stays out.
    if not text or not collection.limits.keep_all:
        return counts, own
    (batch,) = text
    rows = ((batch.whole > 0) & (locate(collection.vocabulary.keys, batch.key) < 0)).nonzero()[0]
    rows = rows[batch.key[rows].argsort()]
    cells = [np.zeros((3, 0), np.int64)]
    for (_, part), first in with_starts(collection.parts):
        found = np.isin(part.key, batch.key[rows])
        term = batch.key[rows].searchsorted(part.key[found])
        cells.append(np.stack([part.document[found].astype(int) + first, term, part.count[found]]))
    document, term, f = np.concatenate(cells, axis=1)
    if not len(term):
        return counts, own
    used, column = np.unique(term, return_inverse=True)
    rows, shown = rows[used], batch.shown[rows[used]]
    lengths = batch.end[shown] - batch.start[shown]
    return (
        _widened(counts, document, column, f, lengths),
        _widened(own, np.zeros_like(rows), np.arange(len(rows)), batch.whole[rows], lengths),
    )


def _widened(matrix: CountMatrix, row: Ints, column: Ints, f: Ints, lengths: Ints) -> CountMatrix:
    """With more columns, for terms of these lengths."""
    return CountMatrix.of(
        np.append(matrix.document, row),
        np.append(matrix.column, column + len(matrix.characters)),
        np.append(matrix.counts.data, f),
        matrix.counts.shape[0],
        np.append(matrix.characters, lengths),
    )


def _each(best: BestDocuments) -> list[tuple[list[int], list[float]]]:
    return [
        (best.document[start:end], best.score[start:end]) for start, end in pairwise(best.bounds)
    ]


def _hits(collection: Collection, positions: list[int], scores: list[float], query: str) -> Hits:
    records = [collection.records[position] for position in positions]
    return Hits(records, scores, partial(_snippets, collection, records, query))


def _snippets(collection: Collection, records: list[Record], query: str) -> list[str]:
    texts = [record.text for record in records]
    if not query:
        nowhere = np.zeros(0, int)
        return [snippet(text, nowhere, np.zeros(0, np.uint64), np.zeros(0)) for text in texts]
    key, document, start = collection.source.search_terms([*texts, query])
    matches = np.isin(key, key[document == len(texts)]).nonzero()[0]
    key, document, start = key[matches], document[matches], start[matches]
    weight = _index_of(collection).rarity(key)
    return [
        snippet(text, start[own], key[own], weight[own])
        for number, text in enumerate(texts)
        for own in [document == number]
    ]
