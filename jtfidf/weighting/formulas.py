"""The one table of formulas. Validation, --help, `explain` and the manual all draw on it.

f is a term's count in a document, N the number of documents, n the number that contain the term,
F its count in all of them, and m the largest n among the terms of the document.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from jtfidf.core.arrays import Floats
from jtfidf.weighting.cells import Cells, TermCounts


class Constants(NamedTuple):
    base: float
    k: float
    k1: float
    b: float
    slope: float

    def log(self, values: Floats) -> Floats:
        return np.log(values) / math.log(self.base)


Function = TypeVar("Function")


@dataclass(frozen=True)
class Formula(Generic[Function]):
    printed: str
    source: str
    function: Function
    uses_m: bool = False


def _bm25(d: Cells, c: Constants) -> Floats:
    damping = c.k1 * (1 - c.b + c.b * d.length / (d.means.length or 1))
    return d.f / (d.f + damping[d.document])


def _probabilistic(t: TermCounts, c: Constants) -> Floats:
    return c.log(np.maximum(t.N - t.n, 0.5) / t.n)


def _entropy(t: TermCounts, c: Constants) -> Floats:
    if t.N == 1:
        return np.ones_like(t.n)
    # Σ p · log p = Σ f · log f / F − log F, and the ratio of logarithms is the same in any base.
    return 1 + (t.f_log_f / t.F - np.log(t.F)) / math.log(t.N)


def _pivoted(size: Floats, pivot: float, c: Constants) -> Floats:
    return (1 - c.slope) * pivot + c.slope * size


_SALTON = "Salton and Buckley 1988"
_SINGHAL = "Singhal, Buckley and Mitra 1996"
_TEXTBOOK = "Manning, Raghavan and Schütze 2008"
_COMMON = "in common use"

TF: dict[str, Formula[Callable[[Cells, Constants], Floats]]] = {
    "binary": Formula("1", _SALTON, lambda d, c: np.ones_like(d.f)),
    "raw": Formula("f", "Luhn 1957", lambda d, c: d.f),
    "relative": Formula("f / length", _COMMON, lambda d, c: d.f / d.length[d.document]),
    "log1p": Formula("log(1 + f)", _COMMON, lambda d, c: c.log(1 + d.f)),
    "log": Formula("1 + log(f)", _TEXTBOOK, lambda d, c: 1 + c.log(d.f)),
    "augmented": Formula(
        "k + (1 − k) · f / max_f",
        _SALTON,
        lambda d, c: c.k + (1 - c.k) * d.f / d.largest(d.f)[d.document],
    ),
    "double_log": Formula("1 + log(1 + log(f))", "SMART d", lambda d, c: 1 + c.log(1 + c.log(d.f))),
    "log_average": Formula(
        "(1 + log(f)) / (1 + log(mean_f))",
        _SINGHAL,
        lambda d, c: (1 + c.log(d.f)) / (1 + c.log(d.mean_f)[d.document]),
    ),
    "bm25": Formula(
        "f / (f + k1 · (1 − b + b · length / mean_length))", "Robertson et al. 1994; Lucene", _bm25
    ),
}

IDF: dict[str, Formula[Callable[[TermCounts, Constants], Floats]]] = {
    "none": Formula("1", _SALTON, lambda t, c: np.ones_like(t.n)),
    "standard": Formula("log(N / n)", "Spärck Jones 1972", lambda t, c: c.log(t.N / t.n)),
    "adjusted": Formula("log(N / (1 + n))", _COMMON, lambda t, c: c.log(t.N / (1 + t.n))),
    "smooth": Formula("log(N / (1 + n)) + 1", _COMMON, lambda t, c: c.log(t.N / (1 + t.n)) + 1),
    "log1p": Formula("log(1 + N / n)", _COMMON, lambda t, c: c.log(1 + t.N / t.n)),
    "max": Formula("log(m / (1 + n))", _COMMON, lambda t, c: c.log(t.m / (1 + t.n)), uses_m=True),
    "max_log1p": Formula("log(1 + m / n)", _COMMON, lambda t, c: c.log(1 + t.m / t.n), uses_m=True),
    "probabilistic": Formula("log(max(N − n, 0.5) / n)", "Croft and Harper 1979", _probabilistic),
    "global_frequency": Formula("F / n", "Dumais 1991", lambda t, c: t.F / t.n),
    "entropy": Formula("1 + Σ(p · log(p)) / log(N)", "Dumais 1991", _entropy),
    "residual": Formula(
        "log(N / n) + log(1 − exp(−F / N))",
        "Church and Gale 1995",
        lambda t, c: c.log(t.N / t.n) + c.log(-np.expm1(-t.F / t.N)),
    ),
    "gensim_t": Formula("log((N + 1) / n)", "gensim", lambda t, c: c.log((t.N + 1) / t.n)),
    "gensim_p": Formula(
        "max(0, log(max(N − n, 0.5) / n))",
        "gensim",
        lambda t, c: np.maximum(0, _probabilistic(t, c)),
    ),
    "sklearn": Formula(
        "log((1 + N) / (1 + n)) + 1", "scikit-learn", lambda t, c: c.log((1 + t.N) / (1 + t.n)) + 1
    ),
    "bm25": Formula(
        "log(1 + (N − n + 0.5) / (n + 0.5))",
        "Lucene",
        lambda t, c: c.log(1 + (t.N - t.n + 0.5) / (t.n + 0.5)),
    ),
}

# Each gives a document's divisor from its weights w.
NORM: dict[str, Formula[Callable[[Floats, Cells, Constants], Floats]]] = {
    "l1": Formula("Σ abs(w)", _COMMON, lambda w, d, c: d.total(np.abs(w))),
    "l2": Formula("sqrt(Σ w²)", _SALTON, lambda w, d, c: np.sqrt(d.total(w * w))),
    "pivoted": Formula(
        "(1 − slope) · mean distinct terms + slope · terms with w ≠ 0",
        _SINGHAL,
        lambda w, d, c: _pivoted(d.total(np.abs(w) > 1e-12), d.means.distinct, c),
    ),
    "pivoted_size": Formula(
        "(1 − slope) · mean size + slope · size, where size = Σ f · (characters + 1)",
        _SINGHAL,
        lambda w, d, c: _pivoted(d.total(d.f * (d.characters + 1.0)), d.means.size, c),
    ),
}

SMART_LETTERS: tuple[dict[str, str | None], ...] = (
    {
        "n": "raw",
        "t": "raw",
        "b": "binary",
        "l": "log",
        "d": "double_log",
        "a": "augmented",
        "L": "log_average",
    },
    {"n": "none", "x": "none", "f": "standard", "t": "gensim_t", "p": "gensim_p"},
    {"n": None, "x": None, "c": "l2", "u": "pivoted", "b": "pivoted_size"},
)
