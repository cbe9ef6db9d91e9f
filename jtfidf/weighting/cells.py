"""What the formulas read: the stored cells of a count matrix, and counts per term."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.arrays import Floats, Ints
from jtfidf.core.locks import cached_property


class Means(NamedTuple):
    """Of a corpus's documents."""

    length: float
    distinct: float
    size: float


@dataclass(frozen=True)
class Cells:
    """One entry for each term of each document, in any order."""

    f: Floats
    document: Ints
    characters: Ints
    documents: int
    means: Means
    own_f: Floats | None = None
    """What counts toward a document's length, if not f: nested phrases do not."""

    def total(self, values: NDArray[Any]) -> Floats:
        return np.bincount(self.document, values, self.documents).astype(float, copy=False)

    def largest(self, values: Floats) -> Floats:
        result = np.zeros(self.documents)
        np.maximum.at(result, self.document, values)
        return result

    @cached_property
    def length(self) -> Floats:
        return np.maximum(self.total(self.f if self.own_f is None else self.own_f), 1)

    @property
    def mean_f(self) -> Floats:
        return np.maximum(self.total(self.f), 1) / np.maximum(self.total(self.f > 0), 1)


@dataclass(frozen=True)
class TermCounts:
    N: float
    n: Floats
    F: Floats
    f_log_f: Floats
    m: Floats = field(default_factory=lambda: np.ones(1))

    def take(self, places: Ints) -> "TermCounts":
        return TermCounts(self.N, self.n[places], self.F[places], self.f_log_f[places])

    def at_least_one(self) -> "TermCounts":
        n, total, m = (np.maximum(column, 1) for column in (self.n, self.F, self.m))
        return TermCounts(self.N, n, total, self.f_log_f, m)
