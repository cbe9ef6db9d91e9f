"""From evidence to a probability: a logistic regression, which small trees then correct."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.arrays import Bools, Floats, Ints
from jtfidf.ranking.boosting import grow, logistic
from jtfidf.ranking.trees import UNIT, Trees
from jtfidf.tagging.proposals import Proposals

_TREES, _RIGHT_PER_TREE, _SIGNALS_PER_TREE = 100, 15, 10
_PULL = 3.0
"""Toward the usual weights, which is what a small archive is left with."""
_NEWTON_STEPS = 25


@dataclass(frozen=True, eq=False)
class Model:
    weights: dict[str, float]
    signals: tuple[str, ...] = ()
    trees: Trees | None = None

    @classmethod
    def fit(cls, proposals: Proposals, is_right: Bools) -> "Model":
        linear = cls(regression(proposals.terms, is_right, USUAL.weights))
        trees = min(_TREES, int(is_right.sum()) // _RIGHT_PER_TREE)
        if not trees:
            return linear
        names = tuple(proposals.signals)

        def offer(number: int, random: np.random.Generator) -> Ints:
            return random.choice(len(names), _SIGNALS_PER_TREE, replace=False)

        table, start = _table(proposals, names), linear._logits(proposals)
        return cls(
            linear.weights, names, grow(table, 1.0 * is_right, start, logistic, offer, trees)
        )

    def _logits(self, proposals: Proposals) -> Floats:
        logits = np.zeros(len(proposals.tag))
        for name, weight in self.weights.items():
            logits += weight * proposals.terms[name]
        if self.trees is not None:
            logits += self.trees.sum(_table(proposals, self.signals)) / UNIT
        return logits

    def confidence(self, proposals: Proposals) -> Floats:
        return logistic(self._logits(proposals))[0]


def regression(
    terms: dict[str, Floats], is_right: Bools, usual: dict[str, float]
) -> dict[str, float]:
    """The weights of a logistic regression, by Newton's method."""
    values = np.array(list(terms.values()), float)
    centre = np.array([usual.get(name, 0.0) for name in terms])

    def loss(weights: Floats) -> float:
        logits = weights @ values
        misfit = np.logaddexp(0, logits).sum() - logits[is_right].sum()
        return float(misfit + _PULL / 2 * ((weights - centre) ** 2).sum())

    weights = centre
    for _ in range(_NEWTON_STEPS):
        chance, slope = logistic(weights @ values)
        gradient = values @ (is_right - chance) - _PULL * (weights - centre)
        step = np.linalg.solve((values * slope) @ values.T + _PULL * np.eye(len(terms)), gradient)
        before = loss(weights)
        while loss(weights + step) > before and abs(step).max() > 1e-7:
            step /= 2
        weights = weights + step
        if abs(step).max() < 1e-6:
            break
    # Rounded, so that the order in which a BLAS adds does not show.
    return dict(zip(terms, weights.round(4).tolist(), strict=True))


def _table(proposals: Proposals, names: tuple[str, ...]) -> NDArray[np.uint8]:
    return np.stack([proposals.signals[name] for name in names])


# `benchmarks/tags.py --weights` fits these two.
FOR_A_LIST = Model(
    {
        "constant": -1.82,
        "written": -1.82,
        "score": 0.8,
        "centrality": 1.7,
        "count": -0.16,
        "in_title": 0.34,
        "length": -0.76,
    }
)
USUAL = Model(
    {
        "constant": -5.01,
        "written": 0.74,
        "score": 0.32,
        "centrality": 2.76,
        "count": 0.06,
        "in_title": 0.26,
        "length": -0.25,
        "new": 0.1,
        "new_score": 0.01,
        "new_rank": -0.29,
        "holders": -0.32,
        "taken_up": -0.01,
        "left_unwritten": 0.8,
        "uses": 0.04,
        "vote": 2.77,
        "vote_weight": 0.04,
        "ridge": 2.03,
        "ridge_root": -0.43,
        "ridge_behind": -0.23,
    }
)
