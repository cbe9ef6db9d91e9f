"""The options that every way of asking for keywords shares."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from jtfidf.analysis.names.kinds import KINDS
from jtfidf.core.errors import check_choice, check_count
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.ranker import AnyRanker, Ranker, ranker_or_default
from jtfidf.ranking.scores import Scores
from jtfidf.weighting.scheme import Weighting, weighting_or_default

Kinds: TypeAlias = str | Iterable[str] | None


@dataclass(frozen=True)
class Method:
    top: int | None
    weighting: Weighting | None
    ranker: Ranker | None
    """None is the plain ranking."""
    kinds: frozenset[int] | None

    @classmethod
    def of(
        cls,
        top: int | None = 10,
        weighting: Weighting | None = None,
        plain: bool = False,
        ranker: AnyRanker = None,
        kinds: Kinds = None,
    ) -> "Method":
        if top is not None:
            check_count("top", top)
        weighting_or_default(weighting)
        if plain and ranker is not None:
            raise ValueError(
                "A plain ranking has no factors, so it takes no ranker. Drop one of the two."
            )
        return cls(top, weighting, None if plain else ranker_or_default(ranker), _numbered(kinds))

    def scores(self, evidence: Evidence) -> Scores:
        has_factors = self.ranker is not None and bool(evidence.batch.signals.names)
        return Scores(
            evidence, self.weighting, self.ranker.trees if self.ranker and has_factors else None
        )


def _numbered(kinds: Kinds) -> frozenset[int] | None:
    if kinds is None:
        return None
    names = list(kinds) if isinstance(kinds, Iterable) and not isinstance(kinds, str) else [kinds]
    for name in names or [""]:
        check_choice("kind", name, KINDS)
    return frozenset(map(KINDS.index, names))
