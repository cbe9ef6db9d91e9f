"""NumPy idioms for sorted runs and ragged rows."""

from collections.abc import Sequence, Sized
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Keys: TypeAlias = NDArray[np.uint64]


_STEP_OF_BITS = np.clip(np.arange(1024) - 508, 0, 63).astype(np.uint8)


def offsets(sizes: NDArray[Any]) -> Ints:
    """Where each of these consecutive pieces starts, and then where the last one ends."""
    result = np.zeros(len(sizes) + 1, np.int64)
    result[1:] = sizes
    return np.add.accumulate(result, out=result)


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The ranges [start, start + size), one after another."""
    bounds = offsets(sizes)
    items: Ints = (starts - bounds[:-1]).repeat(sizes) + np.arange(bounds[-1])
    return items


def run_bounds(*columns: NDArray[Any]) -> Ints:
    """Where each run of equal rows starts, and then the number of rows."""
    changed = np.empty(len(columns[0]) + 1, bool)
    changed[0] = changed[-1] = True
    np.not_equal(columns[0][1:], columns[0][:-1], out=changed[1:-1])
    for column in columns[1:]:
        changed[1:-1] |= column[1:] != column[:-1]
    return changed.nonzero()[0]


def sizes_of(bounds: Ints) -> Ints:
    return bounds[1:] - bounds[:-1]


def owners(bounds: Ints) -> Ints:
    """For every item, the number of the run that holds it."""
    return np.arange(len(bounds) - 1).repeat(sizes_of(bounds))


def ranks(groups: Ints) -> Ints:
    """The place of each item in its run, from 0."""
    bounds = run_bounds(groups)
    return np.arange(len(groups)) - bounds[:-1].repeat(sizes_of(bounds))


def places_by_group(groups: Ints, count: int) -> Sequence[Ints]:
    """The indices of the items of each group from 0 to `count`, in order."""
    ends = np.bincount(groups, minlength=count).cumsum()
    return np.split(groups.argsort(kind="stable"), ends)[:-1]


def run_sums(values: NDArray[Any], bounds: Ints) -> Ints:
    """The sum of each run of integers or booleans. Runs may be empty."""
    return sizes_of(offsets(values).take(bounds))


def key_order(keys: Keys) -> Ints:
    """A stable argsort of well-mixed keys, several times as fast as NumPy's own."""
    # Sorting values is vectorized and sorting indices is not, so the index rides in the low bits.
    low_bits = np.uint64((1 << len(keys).bit_length()) - 1)
    packed = keys & ~low_bits | np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    order = (packed & low_bits).view(np.int64)
    # Keys that differ in the low bits alone are put right here, in linear time.
    return order[keys[order].argsort(kind="stable")]


def locate(sorted_keys: Ints, keys: Ints) -> Ints:
    """The index of each key in `sorted_keys`, or -1."""
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    places = sorted_keys.searchsorted(keys)
    return np.where(sorted_keys.take(places, mode="clip") == keys, places, -1)


def take_or_zero(values: NDArray[Any], places: Ints) -> NDArray[Any]:
    """`values[places]`, with 0 where the place is -1."""
    if not len(values):
        return np.zeros(len(places), values.dtype)
    taken: NDArray[Any] = values[places] * (places >= 0)
    return taken


def best_per_group(groups: Ints, scores: Floats, top: int | None, ties: Ints | None = None) -> Ints:
    """Indices by group and then by falling score, at most `top` a group.

    Equal scores go by `ties`, and then keep their order.
    """
    items = np.arange(len(scores))
    if top is not None and len(scores):
        # One fast sort of rounded scores finds each group's threshold; few items pass it.
        bits = (np.negative(scores, dtype=np.float32) + 0).view(np.int32)
        rounded = groups.astype(np.int64) << 32 | (bits ^ (bits >> 31 | -(1 << 31))).view(np.uint32)
        bounds = offsets(np.bincount(groups))
        threshold = np.sort(rounded)[np.minimum(bounds[:-1] + top, bounds[1:]) - 1]
        items = (rounded <= threshold[groups]).nonzero()[0]
    items = items[
        np.lexsort((items if ties is None else ties[items], -scores[items], groups[items]))
    ]
    if top is None:
        return items
    bounds = run_bounds(groups[items])
    return items[ranges(bounds[:-1], np.minimum(sizes_of(bounds), top))]


def lengths_of(items: Sequence[Sized]) -> Ints:
    return np.fromiter(map(len, items), np.int64, len(items))


def commonest(values: NDArray[Any], bounds: Ints) -> Ints:
    """For each run, the index of the first item that has the run's most frequent value."""
    result = bounds[:-1].copy()
    differs = values != values[result].repeat(sizes_of(bounds))
    if not differs.any():
        return result
    mixed = run_sums(differs, bounds).nonzero()[0]
    sizes = sizes_of(bounds)[mixed]
    items, runs = ranges(bounds[mixed], sizes), mixed.repeat(sizes)
    items = items[np.lexsort((values[items], runs))]
    equal = run_bounds(runs, values[items])
    firsts, runs = items[equal[:-1]], runs[equal[:-1]]
    order = np.lexsort((firsts, -sizes_of(equal), runs))
    result[mixed] = firsts[order[run_bounds(runs)[:-1]]]
    return result


def steps(values: NDArray[Any]) -> NDArray[np.uint8]:
    """About 4 · log2(1 + value), at most 63: the leading bits of a float, so exact anywhere."""
    bits = np.add(values, 1, dtype=np.float32).view(np.int32)
    bits >>= 21
    step: NDArray[np.uint8] = _STEP_OF_BITS.take(bits)
    return step


def occurrences(keys: Ints, among: Ints) -> Ints:
    """How often each key occurs among the others."""
    among = np.sort(among)
    return among.searchsorted(keys, side="right") - among.searchsorted(keys)


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """Sorted. `np.unique` hashes, which takes several times as long, and imports `np.ma`."""
    values = np.sort(values)
    return values[run_bounds(values)[:-1]]
