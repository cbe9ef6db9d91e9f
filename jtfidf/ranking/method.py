"""The options that every way of asking for keywords shares, and the one function behind them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.core.arrays import Ints
from jtfidf.core.errors import check_count
from jtfidf.index.batch import Batch, analyze_batch
from jtfidf.index.tally import Tally
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.ranker import AnyRanker, Ranker, ranker_or_default
from jtfidf.ranking.scores import Scores
from jtfidf.reading.records import Record
from jtfidf.weighting.scheme import Weighting, weighting_or_default


class Ranked(NamedTuple):
    """The keywords of a batch, by document and then best first."""

    row: Ints
    term: list[str]
    score: list[float]
    uses: list[int]
    bounds: list[int]


@dataclass(frozen=True)
class Method:
    top: int | None
    weighting: Weighting | None
    ranker: Ranker | None
    """None is the plain ranking."""

    @classmethod
    def of(
        cls,
        top: int | None = 10,
        weighting: Weighting | None = None,
        plain: bool = False,
        ranker: AnyRanker = None,
    ) -> "Method":
        if top is not None:
            check_count("top", top)
        weighting_or_default(weighting)
        if plain and ranker is not None:
            raise ValueError(
                "A plain ranking has no factors, so it takes no ranker. Drop one of the two."
            )
        return cls(top, weighting, None if plain else ranker_or_default(ranker))

    def scores(self, evidence: Evidence) -> Scores:
        has_factors = self.ranker is not None and evidence.batch.is_analyzed
        return Scores(
            evidence, self.weighting, self.ranker.trees if self.ranker and has_factors else None
        )

    def rank(self, evidence: Evidence, records: Sequence[Record]) -> Ranked:
        scores, batch = self.scores(evidence), evidence.batch
        rows = scores.best(self.top)
        bounds = batch.document[rows].searchsorted(np.arange(batch.documents + 1))
        return Ranked(
            rows,
            batch.terms(rows, records),
            scores.score[rows].tolist(),
            scores.count[rows].tolist(),
            bounds.tolist(),
        )


def prepare_batch(records: Sequence[Record], analyzer: Analyzer) -> Batch:
    """Analyse, and do the part of the default ranking that needs no other document."""
    batch = analyze_batch(records, analyzer)
    ranker_or_default(None).trees.local_total(batch)
    return batch


def count_batch(records: Sequence[Record], analyzer: Analyzer) -> Tally:
    return Tally.of(analyze_batch(records, analyzer))


def rank_batch(
    records: Sequence[Record], analyzer: Analyzer, method: Method, tally: Tally, is_member: bool
) -> tuple[Batch, Ranked]:
    batch = analyze_batch(records, analyzer)
    return batch, method.rank(Evidence(batch, tally, is_member), records)
