"""Search: a document's score is the sum over terms of query weight × document weight."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from jtfidf.core.arrays import Bools, Floats, Keys, best_per_group, distinct, offsets, owners
from jtfidf.core.errors import check_choice
from jtfidf.index.postings import PostingLists, Postings
from jtfidf.search.counts import TermMatrix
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
_FEW_QUERIES = 20
"""Up to so many are answered from their own terms. For more, a matrix of all terms pays."""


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
    def __init__(self, parts: Sequence[PostingLists]) -> None:
        self._parts = parts
        self._asked = 0
        self._whole: TermMatrix | None = None

    def rarity(self, keys: Keys) -> Floats:
        """Higher for the terms that fewer documents have."""
        matrix = self._whole or TermMatrix.of_terms(self._parts, distinct(keys))
        rarity: Floats = np.log1p(max(matrix.documents, 1) / np.maximum(matrix.holders(keys), 1))
        return rarity

    def search(
        self, queries: Postings, scheme: Scheme, top: int, chosen: Bools | None = None
    ) -> BestDocuments:
        """Only `chosen` documents are hits, with the scores that they have among all."""
        of_documents, of_queries = weightings = weightings_of(scheme)
        self._asked += queries.documents
        if self._whole is None and (self._asked > _FEW_QUERIES or _needs_all_terms(weightings)):
            self._whole = TermMatrix.of_all_terms(self._parts)
        matrix = self._whole or TermMatrix.of_terms(self._parts, distinct(queries.key))
        return _best_products(
            matrix.weighted_queries(queries, of_queries), matrix.by_term(of_documents), top, chosen
        )


def _needs_all_terms(weightings: tuple[Weighting, Weighting]) -> bool:
    """With any constants, the named schemes ask only for the length of a document's other terms.

    Other formulas may ask for more, such as its norm or its commonest term.
    """

    def formulas(pair: tuple[Weighting, Weighting]) -> list[object]:
        return [(each.tf, each.idf, each.norm) for each in pair]

    return formulas(weightings) not in map(formulas, SCHEMES.values())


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
