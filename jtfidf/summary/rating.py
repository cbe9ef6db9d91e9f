"""What each sentence of a document is worth before any is chosen."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.outline import Unit
from jtfidf.core.arrays import Floats, Ints, distinct
from jtfidf.core.locks import cached_property
from jtfidf.data import loader
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.method import Method
from jtfidf.ranking.trees import UNIT, Trees
from jtfidf.reading.records import Record
from jtfidf.summary import signals
from jtfidf.summary.candidates import Covered
from jtfidf.summary.demands import Genre
from jtfidf.summary.measures import Measures

_IN_TITLE = 2.5
_ONLY_NESTED = 0.3
_WITHOUT_KEYWORDS = 0.05
_SHORT_TEXT = 2300
"""In characters."""


class Model(IntEnum):
    """Which trees rate a text."""

    ABSTRACTS = 0
    """Fitted to summaries that people wrote."""
    KEY_SENTENCES = 1
    """Fitted mostly to the sentences that say the point of minutes, rules, notices and articles."""


@cache
def shipped_trees(model: Model) -> Trees:
    return Trees.of(json.loads(loader.SUMMARY_TREES[model].read_bytes()), signals.NAMES)


@dataclass
class Rated:
    rater: "Rater"
    number: int
    """Among the units of the batch."""
    unit: Unit
    text: str
    weights: dict[int, float]
    """Of its phrases, by key."""
    is_prose: bool
    score: float

    @cached_property
    def content(self) -> set[tuple[str, str]]:
        """Its pairs of letters."""
        return set(pairwise(filter(str.isalnum, self.text)))

    def gain(self, covered: Covered) -> float:
        """Its score × the share of it that is not said already."""
        if not (covered and self.content):
            return self.score
        return self.score * sum(pair not in covered for pair in self.content) / len(self.content)

    def factors(self) -> dict[str, float]:
        """These multiply to the score."""
        trees = shipped_trees(Model(self.rater.model[self.number]))
        factors = trees.factors(self.rater.table[:, self.number], signals.SIGNALS)
        factors["keywords"] *= float(self.rater.prior[self.number])
        return factors


class Rater:
    """Rates all the sentences of a batch at once: a factor set by hand × the trees."""

    def __init__(self, records: Sequence[Record], evidence: Evidence) -> None:
        self.measures = Measures(records, evidence.batch, _weights(evidence))

    @cached_property
    def table(self) -> NDArray[np.uint8]:
        return signals.measure(self.measures)

    @cached_property
    def prior(self) -> Floats:
        return (self.measures.to_best(self.measures.density) + _WITHOUT_KEYWORDS) ** 0.25

    @cached_property
    def model(self) -> Ints:
        """For each unit. Minutes, rules, notices and short titled texts have key sentences."""
        has_point = [
            demands.genre != Genre.OTHER or (bool(record.title) and len(record.text) <= _SHORT_TEXT)
            for record, demands in zip(self.measures.records, self.measures.demands, strict=True)
        ]
        return np.where(has_point, Model.KEY_SENTENCES, Model.ABSTRACTS)[self.measures.document]

    @cached_property
    def _scores(self) -> list[float]:
        total = np.zeros(len(self.model))
        for model in map(Model, distinct(self.model).tolist()):
            units = self.model == model
            total[units] = shipped_trees(model).sum(self.table[:, units])
        scores: list[float] = (self.prior * np.exp(total / UNIT)).tolist()
        return scores

    @cached_property
    def _phrases(self) -> tuple[list[int], list[float], list[int]]:
        """The key and the weight of each unit's phrases, and where those of each unit start."""
        m = self.measures
        order = m.phrases.unit.argsort(kind="stable")
        rows, bounds = m.phrases.item[order], np.arange(len(m.units) + 1)
        return (
            m.batch.key[rows].tolist(),
            m.weights[rows].tolist(),
            m.phrases.unit[order].searchsorted(bounds).tolist(),
        )

    def rate(self, document: int) -> list[Rated]:
        """One for each unit of the document's outline."""
        m, rated = self.measures, []
        for number in range(m.bounds[document], m.bounds[document + 1]):
            keys, weights, bounds = self._phrases
            own = slice(bounds[number], bounds[number + 1])
            phrases = dict(zip(keys[own], weights[own], strict=True))
            unit, text, is_prose = m.units[number], m.texts[number], bool(m.is_prose[number])
            rated.append(Rated(self, number, unit, text, phrases, is_prose, self._scores[number]))
        return rated


def _weights(evidence: Evidence) -> Floats:
    """Of each row. A summary needs the common words of its subject too, so counts say most."""
    batch = evidence.batch
    weights: Floats = np.sqrt(batch.count * np.sqrt(Method.of().scores(evidence).before_overlap))
    weights *= np.where(batch.in_title, _IN_TITLE, 1) * np.where(batch.whole, 1, _ONLY_NESTED)
    return weights * evidence.freshness
