"""Fitting the trees: gradient boosting, for keywords or for any other table of signals."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.arrays import Floats, Ints, offsets
from jtfidf.ranking.measures import HIGHEST
from jtfidf.ranking.trees import UNIT, Trees

QUESTIONS = 5
_LEVELS = HIGHEST + 1
_LEARNING_RATE = 0.2
_LARGEST_STEP = 0.5
_SHRINKAGE = 30.0
"""An entry moves half as far as its candidates ask when they hold this many expected keywords."""
_SIGNALS_PER_TREE = 20
_SHARPNESS = 1.3
"""The chance of being a keyword goes by the score to this power."""


@dataclass(frozen=True)
class Examples:
    """Candidates, grouped by document."""

    table: NDArray[np.uint8]
    log_score: Floats
    target: Floats
    """Above 0 for a keyword."""
    sizes: Ints

    @classmethod
    def joined(cls, parts: list["Examples"]) -> "Examples":
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return cls(*(np.concatenate(column, axis=-1) for column in columns))


Expectation: TypeAlias = Callable[[Floats], tuple[Floats, Floats]]
"""From logits to the expected targets, and how fast each of those moves with its logit."""
Offer: TypeAlias = Callable[[int, "np.random.Generator"], Ints]
"""From a tree's number to the lines of the table that it may ask about."""


def softmax(target: Floats, sizes: Ints) -> Expectation:
    """The candidates of each document compete for its targets."""
    starts = offsets(sizes)[:-1]
    wanted = np.add.reduceat(target, starts)

    def expect(logits: Floats) -> tuple[Floats, Floats]:
        odds = np.exp(logits)
        expected = odds * (wanted / np.add.reduceat(odds, starts)).repeat(sizes)
        return expected, expected

    return expect


def logistic(logits: Floats) -> tuple[Floats, Floats]:
    """Each candidate is right or wrong on its own."""
    chance = 1 / (1 + np.exp(-logits))
    return chance, chance * (1 - chance)


def boost(examples: Examples, trees: int, seed: int) -> Trees:
    """The trees of a keyword ranker."""
    table, target = examples.table, examples.target

    def offer(number: int, random: np.random.Generator) -> Ints:
        return random.choice(len(table), _SIGNALS_PER_TREE, replace=False)

    expect = softmax(target, examples.sizes)
    return grow(table, target, examples.log_score, expect, offer, trees, seed, _SHARPNESS)


def grow(
    table: NDArray[np.uint8],
    target: Floats,
    start: Floats,
    expect: Expectation,
    offer: Offer,
    trees: int,
    seed: int = 0,
    sharpness: float = 1.0,
    rate: float = _LEARNING_RATE,
) -> Trees:
    """Trees over any signals from 0 to 63. A logit is `sharpness` × (`start` + their sum)."""
    random = np.random.default_rng(seed)
    by_candidate = np.ascontiguousarray(table.T)
    logits = sharpness * start
    grown = []
    for number in range(trees):
        expected, slope = expect(logits)
        # Most candidates are plainly wrong, so a weighted sample finds the same questions.
        chance = np.minimum(1, 2 * (target + expected))
        rows = (random.random(len(chance)) < chance).nonzero()[0]
        offered = offer(number, random)
        sample = by_candidate[rows][:, offered].T.astype(np.intp, order="C")
        picked, level = _questions(
            sample, (target - expected)[rows] / chance[rows], slope[rows] / chance[rows]
        )

        signal = offered[picked]
        leaf = (
            Trees(signal[None], level[None], np.zeros((1, 0), np.int16))
            .leaves(table)[0]
            .astype(np.intp)
        )
        gradient, weight = (
            np.bincount(leaf, values, 1 << QUESTIONS) for values in (target - expected, slope)
        )
        step = np.clip(rate * gradient / (weight + _SHRINKAGE), -_LARGEST_STEP, _LARGEST_STEP)
        entries = np.rint(step * UNIT / sharpness).astype(np.int16)
        logits += (entries * (sharpness / UNIT))[leaf]
        grown.append((signal, level, entries))
    return Trees(*(np.stack(column) for column in zip(*grown, strict=True)))


def _questions(sample: Ints, gradient: Floats, weight: Floats) -> tuple[Ints, NDArray[np.uint8]]:
    """One after another, the question that most reduces the loss given the earlier answers."""
    leaf = np.zeros(sample.shape[1], np.intp)
    picked, levels = np.zeros(QUESTIONS, np.intp), np.zeros(QUESTIONS, np.uint8)
    for asked in range(QUESTIONS):
        cells = sample + leaf * _LEVELS
        below, weight_below = (
            np.stack([np.bincount(line, values, _LEVELS << asked) for line in cells])
            .reshape(len(sample), -1, _LEVELS)
            .cumsum(axis=2)
            for values in (gradient, weight)
        )
        above, weight_above = below[..., -1:] - below, weight_below[..., -1:] - weight_below
        gain = (
            below**2 / (weight_below + _SHRINKAGE) + above**2 / (weight_above + _SHRINKAGE)
        ).sum(axis=1)
        picked[asked], levels[asked] = divmod(int(gain.argmax()), _LEVELS)
        leaf = 2 * leaf + (sample[picked[asked]] > levels[asked])
    return picked, levels
