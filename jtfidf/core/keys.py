"""Term identity: a 64-bit polynomial hash of a string.

The hash of a concatenation follows from the hashes of its pieces, so a phrase has the same key
wherever it was cut, in any batch and on any machine, and no string has to be built for it.
Saved files hold these keys: the base never changes.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.arrays import Bools, Ints, Keys, lengths_of, offsets
from jtfidf.core.locks import cached_property

BASE = 0x9E3779B97F4A7C15
INVERSE = pow(BASE, -1, 1 << 64)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


_CACHED_POWERS = 1 << 18


def powers(base: int, count: int) -> Keys:
    """base⁰, base¹, … base^count, wrapping at 64 bits."""
    if count < _CACHED_POWERS:
        return _cached_powers(base)[: count + 1]
    return _power_table(base, count + 1)


@cache
def _cached_powers(base: int) -> Keys:
    return _power_table(base, _CACHED_POWERS)


def _power_table(base: int, size: int) -> Keys:
    table = np.full(size, base, np.uint64)
    table[0] = 1
    return np.cumprod(table, out=table)


def slice_keys(codes: NDArray[np.uint32], starts: Ints, ends: Ints) -> Keys:
    """The key of each `codes[start:end]`: the sum of code × BASE^(1 + its place in the slice).

    The slices are in text order.
    """
    if len(codes) >= _CACHED_POWERS and len(starts) > 1:
        # Halves stay in the processor's cache.
        halves = []
        for half in (slice(len(starts) // 2), slice(len(starts) // 2, None)):
            low, high = starts[half].min(), ends[half].max()
            halves.append(slice_keys(codes[low:high], starts[half] - low, ends[half] - low))
        return np.concatenate(halves)
    sums = np.zeros(len(codes) + 1, np.uint64)
    np.multiply(codes, powers(BASE, len(codes))[1:], out=sums[1:])
    np.add.accumulate(sums, out=sums)
    return (sums.take(ends) - sums.take(starts)) * powers(INVERSE, len(codes)).take(starts)


def string_keys(strings: Sequence[str]) -> Keys:
    bounds = offsets(lengths_of(strings))
    return slice_keys(code_points("".join(strings)), bounds[:-1], bounds[1:])


def in_document(keys: Keys, document: Ints) -> Keys:
    """A key of each pair. Keys are well mixed, so adding a number is enough."""
    return keys + document.astype(np.uint64)


class JoinedKeys:
    """The key of any run of consecutive pieces, from each piece's key and length."""

    def __init__(self, keys: Keys, sizes: Ints) -> None:
        places = offsets(sizes)
        self._shifts = powers(BASE, int(places[-1]))[places]
        self._unshifts = powers(INVERSE, int(places[-1]))[places]
        self._sums = np.zeros(len(keys) + 1, np.uint64)
        np.add.accumulate(keys * self._shifts[:-1], out=self._sums[1:])
        self._ends = self._sums

    def drop_final(self, character: str, pieces: Bools) -> None:
        """Leave out this last character of the marked pieces when they end a run."""
        after = pieces.nonzero()[0] + 1
        self._ends = self._sums.copy()
        self._ends[after] -= self._shifts[after] * np.uint64(ord(character))

    def of(self, starts: Ints, ends: Ints) -> Keys:
        return (self._ends[ends] - self._sums[starts]) * self._unshifts[starts]


_DIRECTORY_PAYS_AFTER, _FEWEST_FOR_DIRECTORY = 20_000, 50
"""In keys asked for. One article is quicker by binary search, and then never builds a directory."""


class KeySet:
    """Sorted keys with a directory of their first bits, for look-ups in any order."""

    def __init__(self, sorted_keys: Keys) -> None:
        self.keys = sorted_keys if len(sorted_keys) else np.array([~np.uint64(0)])
        self._asked = 0
        self._bits = max(14, min(21, len(sorted_keys).bit_length() + 1))

    @cached_property
    def _directory(self) -> Ints:
        sizes = np.bincount(self._slots(self.keys), minlength=1 << self._bits)
        return offsets(sizes).astype(np.int32)

    def _slots(self, keys: Keys) -> Ints:
        return (keys >> np.uint64(64 - self._bits)).view(np.int64)

    def places(self, keys: Keys) -> Ints:
        """As `searchsorted`, but never beyond the last key."""
        keys = np.minimum(keys, self.keys[-1])
        self._asked += keys.size
        if keys.size < _FEWEST_FOR_DIRECTORY or self._asked < _DIRECTORY_PAYS_AFTER:
            return np.asarray(self.keys.searchsorted(keys))
        flat = keys.ravel()
        places = self._directory.take(self._slots(flat)).astype(np.intp)
        behind = (self.keys.take(places) < flat).nonzero()[0]
        while len(behind):
            places[behind] += 1
            behind = behind[self.keys.take(places[behind]) < flat[behind]]
        return np.reshape(places, keys.shape)

    def find(self, keys: Keys) -> Ints:
        """The index of each key, or -1."""
        places = self.places(keys)
        return np.where(self.keys.take(places) == keys, places, -1)

    def holds(self, keys: Keys) -> Bools:
        holds: Bools = self.keys.take(self.places(keys)) == keys
        return holds
