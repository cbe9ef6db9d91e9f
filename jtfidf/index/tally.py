"""The part of a corpus that adds up: enough for every formula and factor, without documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.core.arrays import (
    Floats,
    Ints,
    Keys,
    distinct,
    key_order,
    locate,
    run_bounds,
    run_sums,
    take_or_zero,
)
from jtfidf.index.batch import Batch, analyze_batch
from jtfidf.index.given import batch_of_terms
from jtfidf.reading.records import Record
from jtfidf.weighting.cells import Means, TermCounts

# f · log f is held as an integer, so that sums are the same in any order.
_FIXED_POINT = 2.0**26


@dataclass(frozen=True)
class Counts:
    """Whole numbers for each of some sorted keys."""

    keys: Keys
    columns: dict[str, Ints]

    @classmethod
    def merged(cls, tables: Sequence["Counts"]) -> "Counts":
        keys = distinct(np.concatenate([table.keys for table in tables]))
        columns = {
            name: np.zeros(len(keys), column.dtype) for name, column in tables[0].columns.items()
        }
        for table in tables:
            places = keys.searchsorted(table.keys)
            for name, column in table.columns.items():
                columns[name][places] += column
        return cls(keys, columns)


@dataclass(frozen=True)
class Tally:
    totals: dict[str, int]
    """Of documents, and of their lengths, distinct terms and sizes."""
    phrases: Counts
    """n, F and Σ f · log f as a whole term; with `any_`, nested uses count too; and titles."""
    lines: Counts
    """The number of documents that have each line."""

    @classmethod
    def of(cls, batch: Batch) -> "Tally":
        bounds = run_bounds(batch.key)
        columns: dict[str, Ints] = {}
        for prefix, f in (("", batch.whole), ("any_", batch.count)):
            columns[f"{prefix}n"] = run_sums(f > 0, bounds).astype(np.int32)
            columns[f"{prefix}F"] = run_sums(f, bounds)
            columns[f"{prefix}f_log_f"] = run_sums(_f_log_f(f), bounds)
        columns["titles"] = run_sums(batch.in_title, bounds).astype(np.int32)

        order = key_order(batch.line_key)
        line_keys = batch.line_key[
            order[run_bounds(batch.line_key[order], batch.line_document[order])[:-1]]
        ]
        line_bounds = run_bounds(line_keys)
        totals = {
            "documents": batch.documents,
            "length": int(batch.whole.sum()),
            "distinct": int(np.count_nonzero(batch.whole)),
            "size": int(batch.whole.astype(np.int64) @ (batch.characters + 1)),
        }
        lines = Counts(line_keys[line_bounds[:-1]], {"n": np.diff(line_bounds).astype(np.int32)})
        return cls(totals, Counts(batch.key[bounds[:-1]], columns), lines)

    @classmethod
    @cache
    def empty(cls) -> "Tally":
        return cls.of(batch_of_terms([]))

    @classmethod
    def merged(cls, tallies: Sequence["Tally"]) -> "Tally":
        if len(tallies) == 1:
            return tallies[0]
        return cls(
            {name: sum(tally.totals[name] for tally in tallies) for name in tallies[0].totals},
            Counts.merged([tally.phrases for tally in tallies]),
            Counts.merged([tally.lines for tally in tallies]),
        )

    @classmethod
    def summed(cls, tallies: Iterable["Tally"]) -> "Tally":
        """Merge a stream, holding little more than the result."""
        pending: list[Tally] = []
        waiting = 0
        for tally in tallies:
            pending.append(tally)
            waiting += len(tally.phrases.keys)
            if waiting > max(500_000, 2 * len(pending[0].phrases.keys)):
                pending = [cls.merged(pending)]
                waiting = len(pending[0].phrases.keys)
        return cls.merged(pending) if pending else cls.empty()

    @property
    def documents(self) -> int:
        return self.totals["documents"]

    @property
    def means(self) -> Means:
        return Means(*(self.totals[name] / max(self.documents, 1) for name in Means._fields))

    def look_up(self, keys: Keys) -> "LookedUp":
        return LookedUp(self, locate(self.phrases.keys, keys))

    def line_counts(self, keys: Keys) -> Ints:
        return take_or_zero(self.lines.columns["n"], locate(self.lines.keys, keys))


@dataclass(frozen=True)
class LookedUp:
    """The counts of some keys: 0 for those that the tally lacks."""

    tally: Tally
    places: Ints

    def __getitem__(self, column: str) -> NDArray[Any]:
        return take_or_zero(self.tally.phrases.columns[column], self.places)

    def term_counts(self, *, nested_too: bool) -> TermCounts:
        prefix = "any_" if nested_too else ""
        n, total, f_log_f = (self[prefix + name].astype(float) for name in ("n", "F", "f_log_f"))
        return TermCounts(max(self.tally.documents, 1), n, total, f_log_f / _FIXED_POINT)


def count_batch(records: Sequence[Record], analyzer: Analyzer) -> Tally:
    return Tally.of(analyze_batch(records, analyzer))


def _f_log_f(f: Ints) -> Ints:
    counts: Floats = np.arange(f.max(initial=0) + 1.0)
    table: Ints = np.rint(counts * np.log(np.maximum(counts, 1)) * _FIXED_POINT).astype(np.int64)
    return table.take(f)
