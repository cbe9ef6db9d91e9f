"""The postings of all parts as one matrix: of every term, or of only those that a query has."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from jtfidf.core.arrays import (
    Floats,
    Ints,
    Keys,
    distinct,
    lengths_of,
    locate,
    offsets,
    sizes_of,
    take_or_zero,
)
from jtfidf.index.postings import PostingLists, Postings
from jtfidf.weighting.matrix import CountMatrix, LatestWeights
from jtfidf.weighting.scheme import Weighting

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class TermMatrix:
    """A column for each key. A last column holds all other terms, so that lengths are right."""

    def __init__(
        self, parts: Sequence[PostingLists], keys: Keys, column: Ints, document: Ints, f: Ints
    ) -> None:
        length = _joined([part.length for part in parts])
        self._keys, self.documents = keys, len(length)
        rest = length - np.bincount(document, f, len(length))
        if len(longer := rest.nonzero()[0]):
            document, f = np.append(document, longer), np.append(f, rest[longer])
            column = np.append(column, np.full(len(longer), len(keys)))
        characters = np.ones(len(keys) + bool(len(longer)), np.int32)
        self._matrix = CountMatrix.of(document, column, f, len(length), characters)
        self.by_term = LatestWeights(self._matrix, by_term=True)

    @classmethod
    def of_all_terms(cls, parts: Sequence[PostingLists]) -> "TermMatrix":
        keys = distinct(np.concatenate([np.zeros(0, np.uint64), *(part.keys for part in parts)]))
        column = _joined([keys.searchsorted(p.keys).repeat(sizes_of(p.bounds)) for p in parts])
        document = _positions(parts, [part.document for part in parts])
        return cls(parts, keys, column, document, _joined([part.f for part in parts]))

    @classmethod
    def of_terms(cls, parts: Sequence[PostingLists], keys: Keys) -> "TermMatrix":
        """Of those of these sorted keys that some document has."""
        found = [part.among(keys) for part in parts]
        places, documents, counts = ([each[item] for each in found] for item in range(3))
        place = _joined(places)
        is_used = np.bincount(place, minlength=len(keys)) > 0
        column = offsets(is_used)[place]
        return cls(parts, keys[is_used], column, _positions(parts, documents), _joined(counts))

    def holders(self, keys: Keys) -> Floats:
        """How many documents have each key."""
        return take_or_zero(self._matrix.statistics[0].n, locate(self._keys, keys))

    def weighted_queries(self, queries: Postings, weighting: Weighting) -> "csr_array":
        key, query, f, count = queries
        counts = CountMatrix.of(query, locate(self._keys, key), f, count, self._matrix.characters)
        return counts.weighted(weighting, self._matrix.statistics)


def _joined(arrays: Sequence[Ints]) -> Ints:
    return np.concatenate([np.zeros(0, np.int32), *arrays], dtype=np.int32)


def _positions(parts: Sequence[PostingLists], documents: Sequence[Ints]) -> Ints:
    """From the numbers that documents have within each part."""
    starts = offsets(lengths_of([part.length for part in parts]))[:-1].astype(np.int32)
    return _joined(documents) + starts.repeat(lengths_of(documents))
