"""What is typical of a group: first its documents, from the arrays alone, then their sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.outline import Unit
from jtfidf.core.arrays import Bools, Floats, Ints, Keys, locate, take_or_zero
from jtfidf.core.sparse import scale_rows
from jtfidf.index.batch import Part, with_starts
from jtfidf.index.collection import Collection
from jtfidf.ranking.evidence import Evidence
from jtfidf.summary import genres, prose
from jtfidf.summary.candidates import Covered, Mentions
from jtfidf.summary.measures import bulk
from jtfidf.summary.passages import Passage
from jtfidf.summary.queries import Focus
from jtfidf.summary.units import units_of
from jtfidf.weighting.smoothing import BACKGROUND_IDF

_KEYS = 300
_SHORTLISTED = 0.6
"""What is left of a term's weight once a shortlisted document has it."""
_SAID_BEFORE = 0.4
"""And each time that a chosen sentence has it."""
_ROUNDS = 60
_LEAD, _LEAD_HALVES_AT = 2.0, 2


@dataclass(frozen=True, slots=True)
class Typical:
    """A sentence, worth what it has of its group's terms."""

    unit: Unit
    text: str
    weights: dict[int, float]
    is_prose: bool
    standing: float

    @property
    def content(self) -> set[int]:
        return set(self.weights)

    def gain(self, covered: Covered) -> float:
        shared = sum(
            weight * _SAID_BEFORE ** covered.get(key, 0) for key, weight in self.weights.items()
        )
        return self.standing * (1e-6 + shared)

    def factors(self) -> dict[str, float]:
        return {"typical terms": self.gain({}) / self.standing, "standing": self.standing}


class Centre(NamedTuple):
    """The mean of a group's documents as unit vectors, cut to its heaviest terms."""

    key: Keys
    weight: Floats
    # For each use of one of those terms by a document.
    document: Ints
    column: Ints
    value: Floats

    @classmethod
    def of(cls, collection: Collection, chosen: Bools) -> "Centre":
        parts = list(with_starts(collection.parts))
        cells = [
            _cells(collection, *parts[part], mask)
            for part, mask in collection.chosen_parts(chosen).items()
        ]
        key, document, value = map(np.concatenate, zip(*cells, strict=True))
        scale_rows(value, document)
        keys, column = np.unique(key, return_inverse=True)
        weight = np.bincount(column, value, len(keys)) / chosen.sum()
        heaviest = np.sort(np.argsort(-weight, kind="stable")[:_KEYS])
        among = locate(heaviest, column)
        kept = among >= 0
        return cls(keys[heaviest], weight[heaviest], document[kept], among[kept], value[kept])

    def shortlist(self, merit: Floats, size: int) -> Iterator[int]:
        """Documents near the centre but unlike each other, among those of some `merit`."""
        weight, merit = self.weight.copy(), merit.copy()
        at_once = -(-size // _ROUNDS)
        while (left := min(int(np.count_nonzero(merit)), size, at_once)) > 0:
            nearness = np.bincount(self.document, self.value * weight[self.column], len(merit))
            score = (nearness + 1e-9) * merit
            best = [score.argmax()] if left == 1 else np.argsort(-score, kind="stable")[:left]
            yield from map(int, best)
            merit[best], size = 0, size - left
            weight[self.column[np.isin(self.document, best)]] *= _SHORTLISTED

    def passage(self, part: Part, document: int, focus: Focus | None) -> Passage:
        text, mentions = part.records[document].text, Mentions.of(part, document)
        keys = part.batch.key[mentions.row]
        weights = np.sqrt(take_or_zero(self.weight, locate(self.key, keys)))
        weights *= part.batch.whole[mentions.row] > 0
        uses = list(zip(keys.tolist(), weights.tolist(), strict=True))
        sentences, position = [], 0
        for unit in units_of(text):
            start, end = unit.span
            first, after = mentions.start.searchsorted(unit.span).tolist()
            is_prose = unit.kind != "heading" and prose.is_prose(text, start, end)
            # A document's opening says what it is about, and needs the least context.
            standing = (1 + _LEAD / (1 + position / _LEAD_HALVES_AT)) / bulk(end - start)
            sentences.append(
                Typical(unit, text[start:end], dict(uses[first:after]), is_prose, standing)
            )
            position += is_prose
        demands = genres.demands(part.records[document], [each.unit for each in sentences])
        return Passage(part, document, sentences, demands, focus, is_in_group=True)


def _cells(
    collection: Collection, part: Part, start: int, chosen: Bools
) -> tuple[Keys, Ints, Floats]:
    """The key, document and weight of each term of a part's chosen documents.

    The idf is that of the language: what most of a group says is typical, not dull.
    """
    batch = part.batch
    rows = (chosen[batch.document] & (batch.whole > batch.asides)).nonzero()[0]
    freshness = Evidence(batch, collection.tally, is_member=True).freshness[rows]
    value = np.sqrt(batch.count[rows], dtype=float) * BACKGROUND_IDF[batch.rarity[rows]] * freshness
    return batch.key[rows], batch.positions(start, rows), value + 1e-9
