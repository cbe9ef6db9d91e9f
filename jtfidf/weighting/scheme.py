"""A choice of tf, idf and norm."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from jtfidf.core.arrays import Floats, Ints, places_by_group
from jtfidf.core.errors import check_choice
from jtfidf.weighting.cells import Cells, TermCounts
from jtfidf.weighting.formulas import IDF, NORM, SMART_LETTERS, TF, Constants


class Weights(NamedTuple):
    """For each cell. `value` is tf × idf, normalized."""

    tf: Floats
    idf: Floats
    value: Floats
    divisor: Floats | None
    """For each document."""


@dataclass(frozen=True)
class Weighting:
    """A tf-idf formula, computed exactly as `docs/weighting.md` prints it.

    >>> print(Weighting(tf="log", idf="standard", norm="l2", base=10))
    tf = 1 + log(f); idf = log(N / n); divided by sqrt(Σ w²); log to base 10

    Args:
        tf: A name, or a function of an array of counts: `lambda f: f ** 0.5`.
        idf: A name, or a function of document frequencies and N: `lambda n, N: N / n`.
        norm: A name, None, or a function from one document's weights to their divisor.
        base: Of every logarithm.
        k, k1, b, slope: The constants of `augmented`, `bm25` and the pivoted norms.
    """

    tf: str | Callable[[Floats], Any] = "raw"
    idf: str | Callable[[Floats, float], Any] = "standard"
    norm: str | Callable[[Floats], float] | None = None
    base: float = math.e
    _: KW_ONLY
    k: float = 0.5
    k1: float = 1.2
    b: float = 0.75
    slope: float = 0.25

    def __post_init__(self) -> None:
        for option, table in (("tf", TF), ("idf", IDF), ("norm", NORM)):
            choice = getattr(self, option)
            if not callable(choice) and (option, choice) != ("norm", None):
                check_choice(option, choice, table)
        for option, (low, high, wording) in _RANGES.items():
            value = getattr(self, option)
            if not isinstance(value, Real) or not low <= float(value) <= high:
                raise ValueError(f"{option} must be a number {wording}, not {value!r}.")

    @classmethod
    def smart(cls, letters: str) -> "Weighting":
        """The weighting that gensim computes for three SMART letters, such as "lfc"."""
        if not isinstance(letters, str) or len(letters) != len(SMART_LETTERS):
            raise ValueError(f'SMART notation is three letters such as "lfc", not {letters!r}.')
        names = {}
        for option, letter, table in zip(
            ("tf", "idf", "norm"), letters, SMART_LETTERS, strict=True
        ):
            check_choice(f"SMART letter for {option}", letter, table)
            names[option] = table[letter]
        return cls(**names, base=2)  # type: ignore[arg-type]

    def printed(self, option: str) -> str:
        """The formula of "tf", "idf" or "norm"."""
        choice = getattr(self, option)
        if callable(choice):
            return f"your function {getattr(choice, '__name__', '')}".strip()
        tables: dict[str, dict[str, Any]] = {"tf": TF, "idf": IDF, "norm": NORM}
        return str(tables[option][choice].printed)

    def __str__(self) -> str:
        norm = f"; divided by {self.printed('norm')}" if self.norm else ""
        base = "e" if self.base == math.e else f"{self.base:g}"
        return f"tf = {self.printed('tf')}; idf = {self.printed('idf')}{norm}; log to base {base}"

    def weigh(self, cells: Cells, terms: TermCounts, columns: Ints | None = None) -> Weights:
        """`terms` has an entry for each cell or, with `columns`, for each column."""
        constants = Constants(self.base, self.k, self.k1, self.b, self.slope)
        if callable(self.tf):
            tf = _checked("tf", self.tf(cells.f.copy()), cells.f)
        else:
            tf = TF[self.tf].function(cells, constants)
        if isinstance(self.idf, str) and IDF[self.idf].uses_m:
            terms, columns = terms if columns is None else terms.take(columns), None
            terms = replace(terms, m=cells.largest(terms.n)[cells.document])
        idf = self._idf(terms, constants)
        idf = idf if columns is None else idf.take(columns)
        value = tf * idf
        if self.norm is None:
            return Weights(tf, idf, value, None)
        if callable(self.norm):
            rows = [value[each] for each in places_by_group(cells.document, cells.documents)]
            divisor = _checked(
                "norm", [self.norm(row) if len(row) else 1 for row in rows], cells.length
            )
        else:
            divisor = NORM[self.norm].function(value, cells, constants)
        divisor[divisor == 0] = 1
        value /= divisor.take(cells.document)
        return Weights(tf, idf, value, divisor)

    def _idf(self, terms: TermCounts, constants: Constants) -> Floats:
        def compute(terms: TermCounts) -> Floats:
            with np.errstate(all="ignore"):
                if callable(self.idf):
                    return np.asarray(self.idf(terms.n.copy(), terms.N), float)
                return IDF[self.idf].function(terms, constants)

        idf = compute(terms)
        if not np.isfinite(idf).all():
            # Terms that the corpus lacks.
            idf = np.where(np.isfinite(idf), idf, compute(terms.at_least_one()))
        return _checked("idf", idf, terms.n)


_RANGES = {
    "base": (1 + 1e-9, 1e300, "above 1"),
    "k": (0, 1, "from 0 to 1"),
    "k1": (0, 1e300, "of at least 0"),
    "b": (0, 1, "from 0 to 1"),
    "slope": (0, 1, "from 0 to 1"),
}


def _checked(option: str, result: Any, like: Floats) -> Floats:
    values = np.asarray(result, float)
    if values.shape not in ((), like.shape) or not np.isfinite(values).all():
        raise ValueError(f"The {option} function must give one finite number for each input.")
    return values if values.shape else np.full(like.shape, values)


def weighting_or_default(weighting: Weighting | None) -> Weighting:
    if weighting is not None and not isinstance(weighting, Weighting):
        raise TypeError(f'weighting must be such as jtfidf.Weighting(tf="log"), not {weighting!r}.')
    return weighting or Weighting()
