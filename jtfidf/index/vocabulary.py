"""A corpus's terms as the columns of a matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np

from jtfidf.core.arrays import (
    Ints,
    Keys,
    distinct,
    lengths_of,
    locate,
    offsets,
)
from jtfidf.core.errors import check_count
from jtfidf.core.locks import cached_property
from jtfidf.index.batch import Batch, Part
from jtfidf.index.spellings import UsualSpellings
from jtfidf.weighting.matrix import CountMatrix


@dataclass(frozen=True)
class Limits:
    """Whole numbers count documents, and floats are shares of them, as in scikit-learn."""

    min_df: int | float = 1
    max_df: int | float = 1.0
    max_terms: int | None = None

    def __post_init__(self) -> None:
        for option, value in (("min_df", self.min_df), ("max_df", self.max_df)):
            if not isinstance(value, Real) or not 0 <= value <= (
                np.inf if isinstance(value, Integral) else 1
            ):
                raise ValueError(
                    f"{option} must be a count of documents or a share up to 1.0, not {value!r}."
                )
        if self.max_terms is not None:
            check_count("max_terms", self.max_terms)

    @property
    def keep_all(self) -> bool:
        # 1.0 is every document and 1 is one, although they compare equal.
        return repr(self) == repr(Limits())

    def kept(self, matrix: CountMatrix) -> Ints:
        """The columns within the limits. `max_terms` keeps the most frequent."""
        terms, _ = matrix.statistics
        low, high = (
            limit if isinstance(limit, Integral) else limit * terms.N
            for limit in (self.min_df, self.max_df)
        )
        if high < low and matrix.counts.nnz:
            raise ValueError(
                f"max_df ({self.max_df}) allows fewer documents than min_df ({self.min_df})."
            )
        columns = ((terms.n >= low) & (terms.n <= high)).nonzero()[0]
        return np.sort(columns[np.argsort(-terms.F[columns], kind="stable")[: self.max_terms]])


@dataclass(frozen=True)
class Vocabulary:
    terms: list[str]
    """Sorted and unique, each spelt as most documents spell it."""
    keys: Keys
    columns: Ints
    """For each key. Keys that are spelt alike share a column."""

    @classmethod
    def of(cls, parts: Sequence[Part], spellings: UsualSpellings) -> "Vocabulary":
        used = (batch.key[batch.whole > 0] for _, batch in parts)
        keys = distinct(np.concatenate([np.zeros(0, np.uint64), *used]))
        return cls.spelt(keys, spellings.of_keys(keys))

    @classmethod
    def spelt(cls, keys: Keys, spellings: list[str]) -> "Vocabulary":
        """From keys that are sorted and distinct."""
        terms = sorted(set(spellings))
        column_of = dict(zip(terms, range(len(terms)), strict=True))
        return cls(terms, keys, np.array([column_of[term] for term in spellings], int))

    def only(self, columns: Ints) -> "Vocabulary":
        renumbered = np.full(len(self.terms), -1)
        renumbered[columns] = np.arange(len(columns))
        kept = renumbered[self.columns] >= 0
        return Vocabulary(
            [self.terms[column] for column in columns.tolist()],
            self.keys[kept],
            renumbered[self.columns][kept],
        )

    @cached_property
    def _lengths(self) -> Ints:
        return lengths_of(self.terms)

    def count(self, batches: Sequence[Batch]) -> CountMatrix:
        """Terms that the vocabulary lacks are left out."""
        starts = offsets(np.array([batch.documents for batch in batches], int)).tolist()
        columns = np.append(self.columns, -1)
        cells = [np.zeros((3, 0), np.int32)]
        for batch, start in zip(batches, starts, strict=False):
            rows = batch.whole.nonzero()[0]
            column = columns[locate(self.keys, batch.key[rows])]
            cells.append(
                np.stack(
                    [
                        batch.positions(start, rows).astype(np.int32),
                        column.astype(np.int32),
                        batch.whole[rows],
                    ]
                )
            )
        document, column, f = np.concatenate(cells, axis=1)
        return CountMatrix.of(document, column, f, starts[-1], self._lengths)
