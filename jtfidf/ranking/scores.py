"""The score of every row of a batch, the best of each document, and the factors of one row."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.phrases.mentions import Field
from jtfidf.core.arrays import Bools, Floats, Ints, best_per_group
from jtfidf.core.locks import cached_property
from jtfidf.index.batch import Batch
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.overlap import overlap
from jtfidf.ranking.signals import GROUPS, SIGNALS, full_table
from jtfidf.ranking.trees import UNIT, Trees
from jtfidf.reading.limits import MAX_CHARACTERS
from jtfidf.weighting.cells import Cells
from jtfidf.weighting.scheme import Weighting, Weights

_UNTITLED_STRENGTH = 0.6
"""Without a title the fitted factors carry over less well to a new domain, so they count less."""


@dataclass(frozen=True)
class Scores:
    evidence: Evidence
    weighting: Weighting | None
    """None is raw counts and the smoothed idf."""
    trees: Trees | None
    """None is the plain ranking: whole terms by tf-idf, with no factors."""

    @property
    def batch(self) -> Batch:
        return self.evidence.batch

    @property
    def count(self) -> Ints:
        return self.batch.count if self.trees else self.batch.whole

    @cached_property
    def weights(self) -> Weights:
        batch, evidence = self.batch, self.evidence
        if self.weighting is None:
            tf = self.count.astype(float)
            return Weights(tf, evidence.idf, tf * evidence.idf, None)
        rows = self.count.nonzero()[0]
        f, whole = self.count[rows].astype(float), batch.whole[rows].astype(float)
        cells = Cells(
            f,
            batch.document[rows],
            batch.characters[rows],
            batch.documents,
            evidence.tally.means,
            whole,
        )
        terms = evidence.counted.term_counts(nested_too=self.trees is not None).take(rows)
        *columns, divisor = self.weighting.weigh(cells, terms)
        tf, idf, value = np.zeros((3, len(batch.key)))
        tf[rows], idf[rows], value[rows] = columns
        return Weights(tf, idf, value, divisor)

    @cached_property
    def _table(self) -> NDArray[np.uint8]:
        return full_table(self.evidence)

    @cached_property
    def _strength(self) -> Floats:
        return np.where(self.batch.signal("title"), 1.0, _UNTITLED_STRENGTH)

    @cached_property
    def before_overlap(self) -> Floats:
        if self.trees is None:
            return self.weights.value
        product = np.exp(self.trees.sum(self._table) / UNIT * self._strength)
        for factor in self.evidence.priors.values():
            product *= factor
        return self.weights.value * self._directed(product, self.weights.value)

    def _directed(self, factor: Floats, weight: Floats) -> Floats:
        """A factor that favours a term must bring a negative weight nearer to 0."""
        if self.weighting is None:
            return factor
        result: Floats = np.divide(1, factor, out=factor.copy(), where=(weight < 0) & (factor > 0))
        return result

    @cached_property
    def _overlap(self) -> tuple[Floats, Ints, Ints]:
        return overlap(self.batch, self.before_overlap)

    @cached_property
    def score(self) -> Floats:
        if self.trees is None:
            return self.before_overlap
        return self.before_overlap * self._directed(self._overlap[0], self.weights.value)

    @property
    def is_listed(self) -> Bools:
        return self._overlap[0] > 0 if self.trees else self.batch.whole > 0

    def best(self, top: int | None, kinds: frozenset[int] | None = None) -> Ints:
        """Rows by document and then best first. Of equals, the earlier in the text comes first."""
        batch, rows = self.batch, self.is_listed.nonzero()[0]
        if kinds is not None:
            rows = rows[np.isin(batch.kind[rows], list(kinds))]
        first = batch.bounds[rows]
        place = batch.start[first] + MAX_CHARACTERS * (batch.mention_field[first] == Field.TEXT)
        return rows[best_per_group(batch.document[rows], self.score[rows], top, place)]

    def factors(self, row: int) -> dict[str, float]:
        """With tf and idf, these multiply to the score."""
        divisor = self.weights.divisor
        norm = {} if divisor is None else {"norm": 1 / float(divisor[self.batch.document[row]])}
        if self.trees is None:
            return norm
        fitted = self.trees.factors(self._table[:, row], SIGNALS, self._strength[row])
        factors = {group: fitted[group] for group in GROUPS}
        for name, factor in self.evidence.priors.items():
            factors[name] = factors.get(name, 1.0) * float(factor[row])
        factors["overlap"] = float(self._overlap[0][row])
        values = self._directed(np.array([*factors.values()]), self.weights.value[[row]])
        return norm | dict(zip(factors, values.tolist(), strict=True))

    def overlapped_by(self, row: int) -> Ints:
        """The better rows that discount this one."""
        _, worse, better = self._overlap
        return np.unique(better[worse == row]) if self.trees else better[:0]
