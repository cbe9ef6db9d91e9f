"""Small look-up tables that add up to a correction of a candidate's log score.

Each is an oblivious tree: a few yes-or-no questions of the form `signal > level`, whose answers
spell the index of an entry. Entries are integers, so their sum is the same in any order.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.arrays import Floats, Ints
from jtfidf.core.locks import cached_property
from jtfidf.ranking.registry import Signal

UNIT = 1000
"""Entries are thousandths of a natural logarithm."""

_CELLS_AT_ONCE = 1 << 18


@dataclass(frozen=True)
class Trees:
    signal: Ints
    """(trees, questions): the line of the table that is asked about."""
    level: NDArray[np.uint8]
    """(trees, questions)"""
    entries: NDArray[np.int16]
    """(trees, 2 ^ questions). The first answer is the highest bit."""

    def to_json(self, names: Sequence[str]) -> str:
        """A list with one tree a line. `names` are those of the table's signals."""
        trees = zip(self.signal.tolist(), self.level.tolist(), self.entries.tolist(), strict=True)
        lines = (
            json.dumps(
                {
                    "above": [[names[s], level] for s, level in zip(asked, levels, strict=True)],
                    "entries": entries,
                },
                separators=(",", ":"),
            )
            for asked, levels, entries in trees
        )
        return "[\n" + ",\n".join(lines) + "\n]"

    @classmethod
    def of(cls, saved: list[Any], names: Sequence[str]) -> "Trees":
        """From what `to_json` wrote, once it is parsed."""
        shape = (len(saved), -1)
        questions = [question for tree in saved for question in tree["above"]]
        return cls(
            np.array([names.index(name) for name, _ in questions]).reshape(shape),
            np.array([level for _, level in questions], np.uint8).reshape(shape),
            np.array([tree["entries"] for tree in saved], np.int16),
        )

    @cached_property
    def _questions(self) -> tuple[Ints, NDArray[np.uint8], Ints]:
        """The distinct questions, and which of them each tree asks."""
        distinct, asked = np.unique(self.signal * 256 + self.level, return_inverse=True)
        return (
            distinct // 256,
            (distinct % 256).astype(np.uint8)[:, None],
            asked.reshape(self.signal.shape).T,
        )

    def leaves(self, table: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """(trees, candidates): the entry that each candidate reaches."""
        signal, level, asked = self._questions
        answers = (table[signal] > level).view(np.uint8)
        leaves: NDArray[np.uint8] = answers[asked[0]]
        for question in asked[1:]:
            leaves += leaves
            leaves += answers[question]
        return leaves

    def sum(self, table: NDArray[np.uint8]) -> Ints:
        """Of the entries that each column of any table of signals reaches."""
        trees, size = self.entries.shape
        total = np.zeros(table.shape[1], np.int32)
        if not trees:
            return total
        firsts = (np.arange(trees) * size).astype(np.min_scalar_type(self.entries.size))[:, None]
        step = _CELLS_AT_ONCE // trees + 1
        for start in range(0, len(total), step):
            leaves = self.leaves(table[:, start : start + step])
            entries = self.entries.take(leaves + firsts, mode="wrap")
            entries.sum(axis=0, dtype=np.int32, out=total[start : start + step])
        return total

    def factors(
        self, column: NDArray[np.uint8], table: Sequence[Signal], power: float = 1.0
    ) -> dict[str, float]:
        """What each group of the table's signals multiplies one candidate's score by."""
        shares, groups = self.shares(column) * power, np.array([each.group for each in table])
        return {
            group: float(np.exp(shares[groups == group].sum()))
            for group in dict.fromkeys(groups.tolist())
        }

    def shares(self, column: NDArray[np.uint8]) -> Floats:
        """One candidate's total, split exactly among the signals.

        Each answer narrows a tree's entries by half. The change in their mean goes to the signal
        that was asked about, and the first question takes the tree's own mean too.
        """
        trees, questions = self.signal.shape
        leaves = self.leaves(column[:, None])[:, 0]
        shares, before = np.zeros(len(column)), np.zeros(trees)
        for asked in range(1, questions + 1):
            means = self.entries.reshape(trees, 1 << asked, -1).mean(axis=2)
            after = means[np.arange(trees), leaves >> (questions - asked)]
            np.add.at(shares, self.signal[:, asked - 1], after - before)
            before = after
        return shares / UNIT
