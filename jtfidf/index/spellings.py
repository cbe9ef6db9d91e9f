"""One spelling of each term for a whole corpus: the one that most of its documents use."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.arrays import (
    Ints,
    Keys,
    key_order,
    locate,
    offsets,
    run_bounds,
    run_sums,
    sizes_of,
)
from jtfidf.index.batch import Batch, Part


class Spellings(NamedTuple):
    """Each distinct pair of a key and a spelling, ordered by key. These merge in any order."""

    key: Keys
    spelling: NDArray[np.uint32]
    votes: Ints
    example: NDArray[Any]
    """Whatever leads to the string: a row, or the string itself."""

    @classmethod
    def of(cls, batch: Batch) -> "Spellings":
        # An inner phrase has no vote, but it must not be 'Youtube' here and 'YouTube' there.
        is_plain = batch.spelling == batch.key >> np.uint64(32)
        rows = ((batch.free > 0) | ~is_plain).nonzero()[0]
        # A document has 64 votes, and a few more for its uses, which break most ties.
        votes = 64 * (batch.free[rows] > 0) + np.minimum(batch.free[rows], 4)
        return cls(batch.key[rows], batch.spelling[rows], votes, rows)._distinct()

    @classmethod
    def written(cls, part: Part) -> "Spellings":
        found = cls.of(part.batch)
        return found._replace(
            example=np.array(part.batch.terms(found.example, part.records), object)
        )

    @classmethod
    def merged(cls, tables: Sequence["Spellings"]) -> "Spellings":
        both = cls(*map(np.concatenate, zip(*tables, strict=True)))
        return both._where(key_order(both.key))._distinct()

    def usual(self) -> "Spellings":
        """One for each key. Ties go by the spelling's hash, which no order of documents changes."""
        return self._sorted_within_keys(-self.votes.astype(np.int64) << 32 | self.spelling)._where(
            run_bounds(self.key)[:-1]
        )

    def _distinct(self) -> "Spellings":
        ordered = self._sorted_within_keys(self.spelling)
        bounds = run_bounds(ordered.key, ordered.spelling)
        return ordered._where(bounds[:-1])._replace(votes=run_sums(ordered.votes, bounds))

    def _sorted_within_keys(self, values: Ints) -> "Spellings":
        """Nearly all keys have one spelling, so only the others are sorted."""
        bounds = run_bounds(self.key)
        differs = self.spelling != self.spelling[bounds[:-1]].repeat(sizes_of(bounds))
        mixed = (run_sums(differs, bounds) > 0).repeat(sizes_of(bounds)).nonzero()[0]
        order = np.arange(len(self.key))
        order[mixed] = mixed[np.lexsort((values[mixed], self.key[mixed]))]
        return self._where(order)

    def _where(self, places: Ints) -> "Spellings":
        return Spellings(
            self.key[places], self.spelling[places], self.votes[places], self.example[places]
        )


@dataclass(frozen=True)
class UsualSpellings:
    table: Spellings
    parts: Sequence[Part] | None = None
    """Whose rows, numbered through, the examples are. None if they are strings."""

    @classmethod
    def of(cls, parts: Sequence[Part]) -> "UsualSpellings":
        nothing = Spellings(np.zeros(0, np.uint64), np.zeros(0, np.uint32), *np.zeros((2, 0), int))
        own = (batch.memo.pop(Spellings, None) or Spellings.of(batch) for _, batch in parts)
        tables = (
            table._replace(example=table.example + first)
            for table, first in zip(own, _first_rows(parts).tolist(), strict=False)
        )
        return cls(Spellings.merged([nothing, *tables]).usual(), parts)

    def of_keys(self, keys: Keys) -> list[str]:
        """The table has all of these."""
        examples = self.table.example[self.table.key.searchsorted(keys)]
        if self.parts is None:
            return list(examples)
        firsts, terms = _first_rows(self.parts), np.empty(len(keys), object)
        order = examples.argsort()
        bounds = examples[order].searchsorted(firsts)
        for part in sizes_of(bounds).nonzero()[0].tolist():
            (records, batch), own = self.parts[part], order[bounds[part] : bounds[part + 1]]
            terms[own] = batch.terms(examples[own] - firsts[part], records)
        return list(terms)

    def terms(self, part: Part, rows: Ints) -> list[str]:
        """How the corpus shows these rows of a part."""
        terms, keys = part.batch.terms(rows, part.records), part.batch.key[rows]
        places = locate(self.table.key, keys)
        listed = (places >= 0).nonzero()[0]
        other = listed[self.table.spelling[places[listed]] != part.batch.spelling[rows[listed]]]
        for place, term in zip(other.tolist(), self.of_keys(keys[other]), strict=True):
            terms[place] = term
        return terms


def _first_rows(parts: Sequence[Part]) -> Ints:
    return offsets(np.array([len(part.batch.key) for part in parts], int))
