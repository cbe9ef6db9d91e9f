"""What is known of a sentence, whether one document or a group has rated it."""

from collections.abc import Hashable, Mapping, Set
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np

from jtfidf.analysis.outline import Unit
from jtfidf.analysis.phrases.mentions import Field
from jtfidf.core.arrays import Ints, ranges
from jtfidf.index.batch import Part

Covered: TypeAlias = Mapping[Hashable, int]
"""How many chosen sentences have each piece of `content`."""


class Candidate(Protocol):
    """A unit with its worth: to its own document, or to a group."""

    @property
    def unit(self) -> Unit: ...
    @property
    def text(self) -> str: ...
    @property
    def weights(self) -> dict[int, float]: ...
    @property
    def is_prose(self) -> bool: ...
    @property
    def content(self) -> Set[Hashable]: ...
    def gain(self, covered: Covered) -> float: ...
    def factors(self) -> dict[str, float]: ...


class Mentions(NamedTuple):
    """Of one document's text, in reading order."""

    row: Ints
    start: Ints
    end: Ints
    role: Ints

    @classmethod
    def of(cls, part: Part, document: int) -> "Mentions":
        batch = part.batch
        rows = (batch.document == document).nonzero()[0]
        mentions = ranges(batch.bounds[rows], batch.count[rows])
        kept = (batch.mention_field[mentions] == Field.TEXT).nonzero()[0]
        kept = kept[batch.start[mentions[kept]].argsort(kind="stable")]
        mentions = mentions[kept]
        return cls(
            rows.repeat(batch.count[rows])[kept],
            batch.start[mentions],
            batch.end[mentions],
            batch.role[mentions].astype(np.int32),
        )
