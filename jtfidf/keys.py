"""Term identity: a 64-bit polynomial hash of a string.

The hash of a concatenation follows from the hashes of its pieces, so a phrase has the same key
wherever it was cut, in any batch and on any machine, and no string has to be built for it.
Saved files hold these keys: the base never changes.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from jtfidf.arrays import Bools, Ints, Keys, lengths_of, locate, offsets

BASE = 0x9E3779B97F4A7C15
INVERSE = pow(BASE, -1, 1 << 64)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def powers(base: int, count: int) -> Keys:
    """base⁰, base¹, … base^count, wrapping at 64 bits."""
    return _powers(base, 18)[: count + 1] if count < 1 << 18 else _power_table(base, count + 1)


@cache
def _powers(base: int, bits: int) -> Keys:
    return _power_table(base, 1 << bits)


def _power_table(base: int, size: int) -> Keys:
    table = np.full(size, base, np.uint64)
    table[0] = 1
    return np.cumprod(table, out=table)


def slice_keys(codes: NDArray[np.uint32], starts: Ints, ends: Ints) -> Keys:
    """The key of each `codes[start:end]`: the sum of code × BASE^(1 + its place in the slice)."""
    sums = np.zeros(len(codes) + 1, np.uint64)
    np.multiply(codes, powers(BASE, len(codes))[1:], out=sums[1:])
    np.cumsum(sums, out=sums)
    return (sums[ends] - sums[starts]) * powers(INVERSE, len(codes))[starts]


def string_keys(strings: Sequence[str]) -> Keys:
    bounds = offsets(lengths_of(strings))
    return slice_keys(code_points("".join(strings)), bounds[:-1], bounds[1:])


class JoinedKeys:
    """The key of any run of consecutive pieces, from each piece's key and length."""

    def __init__(self, keys: Keys, sizes: Ints) -> None:
        places = offsets(sizes)
        self._shifts = powers(BASE, int(places[-1]))[places]
        self._unshifts = powers(INVERSE, int(places[-1]))[places]
        self._sums = np.zeros(len(keys) + 1, np.uint64)
        np.cumsum(keys * self._shifts[:-1], out=self._sums[1:])
        self._ends = self._sums

    def drop_final(self, character: str, pieces: Bools) -> None:
        """Leave out this last character of the marked pieces when they end a run."""
        after = pieces.nonzero()[0] + 1
        self._ends = self._sums.copy()
        self._ends[after] -= self._shifts[after] * np.uint64(ord(character))

    def of(self, starts: Ints, ends: Ints) -> Keys:
        return (self._ends[ends] - self._sums[starts]) * self._unshifts[starts]


class KeySet:
    """Sorted keys behind a bit filter, for look-ups in any order that mostly miss."""

    def __init__(self, sorted_keys: Keys) -> None:
        self.keys = sorted_keys
        bits = max(16, min(24, len(sorted_keys).bit_length() + 4))
        self._shift = np.uint64(64 - bits)
        self._filter = np.zeros(1 << bits, bool)
        self._filter[self._slots(sorted_keys)] = True

    def _slots(self, keys: Keys) -> Ints:
        return (keys >> self._shift).view(np.int64)

    def may_hold(self, keys: Keys) -> Bools:
        return self._filter[self._slots(keys)]

    def find(self, keys: Keys) -> Ints:
        """The index of each key, or -1."""
        places = np.full(len(keys), -1)
        likely = self.may_hold(keys).nonzero()[0]
        places[likely] = locate(self.keys, keys[likely])
        return places

    def holds(self, keys: Keys) -> Bools:
        return self.find(keys) >= 0
