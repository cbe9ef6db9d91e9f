"""Fitting the trees: gradient boosting of a softmax over each document's candidates."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.arrays import Floats, Ints, offsets
from jtfidf.ranking import signals
from jtfidf.ranking.measures import HIGHEST
from jtfidf.ranking.trees import UNIT, Trees

QUESTIONS = 5
_LEVELS = HIGHEST + 1
_LEARNING_RATE = 0.2
_LARGEST_STEP = 0.5
_SHRINKAGE = 30.0
"""An entry moves half as far as its candidates ask when they hold this many expected keywords."""
_SIGNALS_PER_TREE = 18
_CORPUS_TREE_EVERY = 5
"""Only these trees may ask about other documents, since they must wait for the counting."""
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


def boost(examples: Examples, trees: int, seed: int) -> Trees:
    random = np.random.default_rng(seed)
    table, target, starts = examples.table, examples.target, offsets(examples.sizes)[:-1]
    by_candidate = np.ascontiguousarray(table.T)
    wanted = np.add.reduceat(target, starts)
    logits = _SHARPNESS * examples.log_score
    grown = []
    for number in range(trees):
        odds = np.exp(logits)
        expected = odds * (wanted / np.add.reduceat(odds, starts)).repeat(examples.sizes)
        # Most candidates are plainly no keywords, so a weighted sample finds the same questions.
        chance = np.minimum(1, 2 * (target + expected))
        rows = (random.random(len(chance)) < chance).nonzero()[0]
        offered = random.choice(len(signals.OF_DOCUMENT), _SIGNALS_PER_TREE, replace=False)
        if number % _CORPUS_TREE_EVERY == 0:
            offered = np.append(offered, np.arange(len(signals.OF_DOCUMENT), len(table)))
        sample = by_candidate[rows][:, offered].T.astype(np.intp, order="C")
        picked, level = _questions(
            sample, (target - expected)[rows] / chance[rows], expected[rows] / chance[rows]
        )

        signal = offered[picked]
        leaf = (
            Trees(signal[None], level[None], np.zeros((1, 0), np.int16))
            .leaves(table)[0]
            .astype(np.intp)
        )
        gradient, weight = (
            np.bincount(leaf, values, 1 << QUESTIONS) for values in (target - expected, expected)
        )
        step = np.clip(
            _LEARNING_RATE * gradient / (weight + _SHRINKAGE), -_LARGEST_STEP, _LARGEST_STEP
        )
        entries = np.rint(step * UNIT / _SHARPNESS).astype(np.int16)
        logits += (entries * (_SHARPNESS / UNIT))[leaf]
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
