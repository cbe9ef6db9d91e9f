"""The options that every way of asking for keywords shares."""

from dataclasses import dataclass

from jtfidf.core.errors import check_count
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.ranker import AnyRanker, Ranker, ranker_or_default
from jtfidf.ranking.scores import Scores
from jtfidf.weighting.scheme import Weighting, weighting_or_default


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
        has_factors = self.ranker is not None and bool(evidence.batch.signals.names)
        return Scores(
            evidence, self.weighting, self.ranker.trees if self.ranker and has_factors else None
        )
