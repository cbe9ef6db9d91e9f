"""Analysed documents, and what is derived from them when it is first needed.

A collection never changes, so its caches cannot go stale: adding documents makes a new one.
"""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from jtfidf.analysis.search_terms import ParsedWords
from jtfidf.core.arrays import Bools
from jtfidf.core.errors import InputError
from jtfidf.core.locks import cached_property
from jtfidf.index.batch import Part, with_starts
from jtfidf.index.postings import PostingLists
from jtfidf.index.source import Source
from jtfidf.index.spellings import UsualSpellings
from jtfidf.index.tally import Tally
from jtfidf.index.vocabulary import Limits, Vocabulary
from jtfidf.reading.records import Id, Record
from jtfidf.reading.values import numbered
from jtfidf.weighting.matrix import CountMatrix

Derived = TypeVar("Derived")


@dataclass(frozen=True, eq=False)
class Collection:
    parts: list[Part]
    source: Source
    limits: Limits = field(default_factory=Limits)
    jobs: int | None = None
    _memo: dict[object, Any] = field(default_factory=dict, init=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the caches, which are large and may hold a user's lambda."""
        return Collection, (self.parts, self.source, self.limits, self.jobs)

    def grown(self, parts: list[Part]) -> "Collection":
        """With these parts at its end, where a document without an id takes its position."""
        added = [
            Part(list(numbered(part.records, len(self.records) + start)), part.batch)
            for part, start in with_starts(parts)
        ]
        grown = replace(self, parts=self.parts + added)
        grown.positions  # noqa: B018 - refuses a duplicate id
        return grown

    @cached_property
    def records(self) -> list[Record]:
        return [record for part in self.parts for record in part.records]

    @cached_property
    def positions(self) -> dict[Any, int]:
        """Of each id."""
        positions: dict[Any, int] = {}
        for position, record in enumerate(self.records):
            if positions.setdefault(record.id, position) != position:
                raise InputError(
                    f"duplicate id {record.id!r}: documents {positions[record.id]} and {position}."
                    " A document without an id takes its running position."
                )
        return positions

    def position_of(self, identifier: Id) -> int:
        if identifier not in self.positions:
            examples = list(islice(self.positions, 3))
            raise KeyError(f"No document has the id {identifier!r}. Ids here look like {examples}.")
        return self.positions[identifier]

    @cached_property
    def _part_starts(self) -> list[int]:
        return [start for _, start in with_starts(self.parts)]

    def place_of(self, position: int) -> tuple[int, int]:
        """A document's part, and its number within that."""
        part = bisect_right(self._part_starts, position) - 1
        return part, position - self._part_starts[part]

    @cached_property
    def tally(self) -> Tally:
        return Tally.summed(
            batch.memo.pop(Tally, None) or Tally.of(batch) for _, batch in self.parts
        )

    @cached_property
    def postings(self) -> list[PostingLists]:
        """Of each part. They stay with its batch, so growing indexes only what is new."""
        new = [part for part in self.parts if PostingLists not in part.batch.memo]
        for part, postings in zip(new, self.source.postings(new, self.jobs), strict=True):
            part.batch.memo[PostingLists] = postings
            part.batch.memo.pop(ParsedWords, None)
        return [batch.memo[PostingLists] for _, batch in self.parts]

    def remembered(self, key: object, derive: Callable[[], Derived]) -> Derived:
        """What a feature derives from these documents, once for each key."""
        if key not in self._memo:
            self._memo.setdefault(key, derive())
        derived: Derived = self._memo[key]
        return derived

    def chosen_parts(self, chosen: Bools) -> dict[int, Bools]:
        """The parts that have chosen documents, and which those are."""
        masks = np.split(chosen, self._part_starts[1:])
        return {part: mask for part, mask in enumerate(masks) if mask.any()}

    @cached_property
    def spellings(self) -> UsualSpellings:
        return UsualSpellings.of(self.parts)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.of(self.parts, self.spellings)

    @cached_property
    def counts(self) -> CountMatrix:
        return self.vocabulary.count([part.batch for part in self.parts])

    @cached_property
    def limited(self) -> tuple[Vocabulary, CountMatrix]:
        """The columns within `limits`."""
        if self.limits.keep_all:
            return self.vocabulary, self.counts
        vocabulary = self.vocabulary.only(self.limits.kept(self.counts))
        return vocabulary, vocabulary.count([part.batch for part in self.parts])
