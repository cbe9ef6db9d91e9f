"""Search: a document's score is the sum over terms of query weight × document weight."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from jtfidf.core.arrays import (
    Bools,
    Floats,
    Keys,
    best_per_group,
    locate,
    offsets,
    owners,
    run_bounds,
    take_or_zero,
)
from jtfidf.core.errors import check_choice
from jtfidf.index.postings import Postings
from jtfidf.weighting.matrix import CountMatrix
from jtfidf.weighting.scheme import Weighting

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Scheme: TypeAlias = str | tuple[Weighting, Weighting]

_ONE = Weighting("binary", "none")
# The weighting of documents and that of queries. The recommended ones are Salton and Buckley's.
SCHEMES = {
    "bm25": (Weighting("bm25", "bm25"), _ONE),
    "sum": (Weighting("relative", "standard"), _ONE),
    "recommended-1": (Weighting("raw", "standard"), Weighting("augmented", "standard")),
    "recommended-2": (Weighting("log1p", "none"), Weighting("binary", "log1p")),
    "recommended-3": (Weighting("log", "standard"), Weighting("log", "standard")),
}
_SCORES_AT_ONCE = 1 << 20


def weightings_of(scheme: Scheme) -> tuple[Weighting, Weighting]:
    if isinstance(scheme, tuple | list) and [type(part) for part in scheme] == [Weighting] * 2:
        return scheme[0], scheme[1]
    check_choice("scheme", scheme, SCHEMES)
    return SCHEMES[str(scheme)]


class BestDocuments(NamedTuple):
    """By query and then best first."""

    document: list[int]
    score: list[float]
    bounds: list[int]


class SearchIndex:
    def __init__(self, parts: Sequence[Postings]) -> None:
        parts = parts or [Postings.of(np.zeros(0, np.uint64), np.zeros(0, np.int32), 0)]
        keys = np.sort(np.concatenate([part.key[run_bounds(part.key)[:-1]] for part in parts]))
        self._keys = keys[run_bounds(keys)[:-1]]
        self._matrix = self._counted(parts)
        self._by_term: tuple[Weighting, csr_array] | None = None

    def _counted(self, parts: Sequence[Postings]) -> CountMatrix:
        starts = offsets(np.array([part.documents for part in parts])).tolist()
        return CountMatrix.of(
            np.concatenate(
                [part.document + start for part, start in zip(parts, starts, strict=False)]
            ),
            np.concatenate([locate(self._keys, part.key).astype(np.int32) for part in parts]),
            np.concatenate([part.f for part in parts]),
            starts[-1],
            np.ones(len(self._keys), np.int32),
        )

    def rarity(self, keys: Keys) -> Floats:
        """Higher for the terms that fewer documents have."""
        terms, _ = self._matrix.statistics
        n = take_or_zero(terms.n, locate(self._keys, keys))
        rarity: Floats = np.log1p(terms.N / np.maximum(n, 1))
        return rarity

    def search(
        self, queries: Postings, scheme: Scheme, top: int, chosen: Bools | None = None
    ) -> BestDocuments:
        """Only `chosen` documents are hits, with the scores that they have among all."""
        of_documents, of_queries = weightings_of(scheme)
        by_term = self._by_term
        if by_term is None or by_term[0] != of_documents:
            self._by_term = by_term = of_documents, self._matrix.weighted(of_documents).T.tocsr()
        return _best_products(
            self._counted([queries]).weighted(of_queries, self._matrix.statistics),
            by_term[1],
            top,
            chosen,
        )


def _best_products(
    queries: "csr_array", by_term: "csr_array", top: int, chosen: Bools | None
) -> BestDocuments:
    """Each query's best documents. One that scores 0 is no hit, and equals keep their order."""
    documents, scores, sizes = [], [], []
    step = _SCORES_AT_ONCE // max(by_term.shape[1], 1) + 1
    for start in range(0, queries.shape[0], step):
        product = queries[start : start + step] @ by_term
        if chosen is not None:
            product.data *= chosen[product.indices]
            product.eliminate_zeros()
        query = owners(product.indptr)
        best = best_per_group(query, product.data, top, product.indices)
        documents += product.indices[best].tolist()
        scores += product.data[best].tolist()
        sizes += np.bincount(query[best], minlength=product.shape[0]).tolist()
    return BestDocuments(documents, scores, offsets(np.array(sizes, int)).tolist())
