"""Searching a collection: queries in, hits with snippets out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from jtfidf.core.arrays import Bools, best_per_group
from jtfidf.core.errors import check_count
from jtfidf.core.locks import cached_property
from jtfidf.display.table import Table
from jtfidf.index.batch import Batch
from jtfidf.index.collection import Collection
from jtfidf.index.source import Query
from jtfidf.reading.records import Id, Record
from jtfidf.search.neighbours import cosines_with
from jtfidf.search.scoring import BestDocuments, Scheme, SearchIndex, weightings_of
from jtfidf.search.snippets import snippet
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
    check_count("top", top)
    cosines = cosines_with(collection, to, weighting) * chosen
    if isinstance(to, int):
        cosines[to] = 0
    near = (cosines > 0).nonzero()[0]
    best = near[best_per_group(np.zeros_like(near), cosines[near], top)]
    return _hits(collection, best.tolist(), cosines[best].tolist(), "")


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
