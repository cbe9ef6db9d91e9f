"""A matrix of counts that can be weighted again and again."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from jtfidf.core.arrays import Floats, Ints, owners
from jtfidf.core.locks import cached_property
from jtfidf.weighting.cells import Cells, Means, TermCounts
from jtfidf.weighting.scheme import Weighting, Weights

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class CountMatrix:
    counts: "csr_array"
    characters: Ints
    """The length of each column's term."""

    @classmethod
    def of(
        cls, document: Ints, column: Ints, f: Ints | Floats, documents: int, characters: Ints
    ) -> "CountMatrix":
        """Entries for one cell add up, and a column of -1 is left out."""
        from scipy.sparse import csr_array

        kept = column >= 0
        # scikit-learn's estimators take only 32-bit indices.
        cells = document[kept].astype(np.int32), column[kept].astype(np.int32)
        counts = csr_array((f[kept].astype(float), cells), shape=(documents, len(characters)))
        return cls(counts, characters)

    @cached_property
    def document(self) -> Ints:
        return owners(self.counts.indptr)

    @cached_property
    def column(self) -> Ints:
        return np.asarray(self.counts.indices, np.intp)

    @cached_property
    def _cell_characters(self) -> Ints:
        return self.characters.astype(np.int32)[self.column]

    @cached_property
    def statistics(self) -> tuple[TermCounts, Means]:
        """All that the weights of other documents need from these."""
        f, (documents, width) = self.counts.data, self.counts.shape
        n, total, f_log_f = (
            np.bincount(self.column, values, width).astype(float)
            for values in (None, f, f * np.log(f))
        )
        documents = max(documents, 1)
        sums = (f.sum(), len(f), total @ (self.characters + 1.0))
        return TermCounts(documents, n, total, f_log_f), Means(
            *(float(value) / documents for value in sums)
        )

    def weigh(
        self, weighting: Weighting, statistics: tuple[TermCounts, Means] | None = None
    ) -> Weights:
        terms, means = statistics or self.statistics
        cells = Cells(
            self.counts.data, self.document, self._cell_characters, self.counts.shape[0], means
        )
        return weighting.weigh(cells, terms, self.column)

    def weighted(
        self, weighting: Weighting, statistics: tuple[TermCounts, Means] | None = None
    ) -> "csr_array":
        from scipy.sparse import csr_array

        values = self.weigh(weighting, statistics).value
        counts = self.counts
        matrix = csr_array(
            (values, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape
        )
        if not values.all():
            matrix.eliminate_zeros()
        return matrix

    def mutual_information(self, base: float) -> float:
        """Of terms and documents, after Aizawa (2003)."""
        weights = self.weigh(Weighting(tf="relative", idf="standard", base=base)).value
        return float(weights.sum() / max(self.counts.shape[0], 1))


class LatestWeights:
    """Keeps one weighted matrix, since a program mostly asks many questions with one weighting."""

    def __init__(self, counts: CountMatrix, *, by_term: bool = False) -> None:
        self._counts, self._by_term = counts, by_term
        self._kept: tuple[Weighting, csr_array] | None = None

    def __call__(self, weighting: Weighting) -> "csr_array":
        """With a row for each document or, if `by_term`, for each term."""
        kept = self._kept
        if kept is None or kept[0] != weighting:
            weights = self._counts.weighted(weighting)
            self._kept = kept = weighting, weights.T.tocsr() if self._by_term else weights
        return kept[1]
