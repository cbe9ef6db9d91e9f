"""Where the labels of a network go, so that none covers another and few lines pass behind one."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jtfidf.core.arrays import Floats, Ints

LABEL_HEIGHT = 26
_GAP = 14
_STEP = 90
"""The length of a link in pixels, at least."""
_FAR = 3
"""In links. Terms that are further apart only keep out of each other's way."""
_ROOM_PER_LABEL = 5.5
_TRIES = 80


class Layout(NamedTuple):
    height: int
    centres: Floats


def lay_out(widths: Sequence[float], links: Sequence[tuple[int, int]], width: int) -> Layout:
    """Each connected part is laid out alone, and the parts fill rows from the top."""
    from scipy.sparse.csgraph import connected_components, shortest_path

    joined = np.zeros((len(widths), len(widths)))
    joined[tuple(np.transpose(links))] = 1
    joined += joined.T
    # A link between two busy terms is longer, which opens up a dense cluster.
    degree = joined.sum(axis=0)
    steps = shortest_path(joined * np.minimum.outer(degree, degree).clip(1, 8) ** 0.35)
    part = connected_components(joined, directed=False)[1]
    sizes = np.column_stack([widths, np.full(len(widths), LABEL_HEIGHT)]) + _GAP
    centres = np.zeros(sizes.shape)
    row: list[int] = []
    left = top = bottom = 0.0
    for number in np.argsort(-np.bincount(part), kind="stable"):
        own = (part == number).nonzero()[0]
        among = np.ix_(own, own)
        placed = _connected(sizes[own], steps[among], np.argwhere(np.triu(joined[among])), width)
        placed -= (placed - sizes[own] / 2).min(axis=0)
        across, down = (placed + sizes[own] / 2).max(axis=0)
        if row and left + across > width:
            centres[row, 0] += (width - left + 2 * _GAP) / 2
            row, left, top = [], 0, bottom + _GAP
        centres[own] = np.add(placed, (left, top))
        row, left, bottom = [*row, *own], left + across + 2 * _GAP, max(bottom, top + down)
    centres[row, 0] += (width - left + 2 * _GAP) / 2
    return Layout(math.ceil(bottom), centres)


def _connected(sizes: Floats, steps: Floats, links: Ints, width: int) -> Floats:
    """From a smooth layout, each label in turn moves to the best of some random places."""
    step = max(_STEP, width / 8)
    height = max(_ROOM_PER_LABEL * sizes.prod(axis=1).sum() / width, 4 * step)
    frame = np.array([width, height])
    centres = _smooth(steps)
    if height > width:
        centres = centres[:, ::-1]
    # Labels are wide, so a link that runs across needs to be longer.
    link = step * np.array([1.2, 0.8])
    centres = centres * np.minimum(link, frame / (np.ptp(centres, 0) + 1))
    centres += frame / 2 - (centres.min(axis=0) + centres.max(axis=0)) / 2
    random = np.random.default_rng(0)
    for reach in (1, 2, 1, 3, 1, 0.5, 2, 1, 0.5, 0.2):
        for term, size in enumerate(sizes):
            moves = random.normal(0, reach * step, (_TRIES, 2))
            moves[0] = 0
            places = np.clip(centres[term] + moves, size / 2, frame - size / 2)
            strain = _strain(term, places / link, centres / link, steps)
            clutter = _clutter(term, places, centres, sizes, links)
            centres[term] = places[(strain + clutter).argmin()]
    return np.asarray(centres)


def _smooth(steps: Floats) -> Floats:
    """Distances as near to `steps` as a plane allows (SMACOF), with the long side across."""
    centres = np.random.default_rng(0).normal(size=(len(steps), 2))
    for _ in range(200):
        apart = centres[:, None] - centres
        wanted = steps / np.maximum(np.linalg.norm(apart, axis=2), 1e-9)
        centres = (apart * wanted[..., None]).mean(axis=1)
    turned: Floats = centres @ np.linalg.svd(centres)[2].T
    return turned


def _strain(term: int, places: Floats, centres: Floats, steps: Floats) -> Floats:
    """How far the term's distances would be from its numbers of steps, at each place."""
    others = np.arange(len(centres)) != term
    length, wanted = np.linalg.norm(places[:, None] - centres[others], axis=2), steps[term, others]
    error = np.where(wanted < _FAR, length - wanted, np.minimum(length - _FAR, 0))
    strain: Floats = ((error / wanted) ** 2).sum(axis=1)
    return strain


def _clutter(term: int, places: Floats, centres: Floats, sizes: Floats, links: Ints) -> Floats:
    """Covered labels, lines behind labels and crossing lines, with the term at each place."""
    others, here = np.arange(len(centres)) != term, places[:, None]
    apart = np.abs(here - centres[others])
    covered = (apart < (sizes[others] + sizes[term]) / 2).all(axis=2).sum(axis=1)
    neighbours = links[:, ::-1][links == term]
    start, end = centres[links[(links != term).all(axis=1)].T]
    ends, origin = centres[neighbours][:, None], here[:, None]
    is_third = others & (neighbours[:, None] != np.arange(len(centres)))
    behind = (_passes(origin, ends, centres, sizes) & is_third).sum(axis=(1, 2))
    behind += _passes(start, end, here, sizes[term]).sum(axis=1)
    crossed = (_side(origin, ends, start) * _side(origin, ends, end) < 0) & (
        _side(start, end, origin) * _side(start, end, ends) < 0
    )
    clutter: Floats = 1000 * covered + 8 * behind + 0.7 * crossed.sum(axis=(1, 2))
    return clutter


def _side(start: Floats, end: Floats, point: Floats) -> Floats:
    """Its sign tells on which side of the line the point is."""
    along, towards = end - start, point - start
    return along[..., 0] * towards[..., 1] - along[..., 1] * towards[..., 0]


def _passes(start: Floats, end: Floats, centre: Floats, size: Floats) -> Ints:
    """1 where the line meets the box: neither axis nor the line's normal separates them."""
    along, half = np.abs(end - start), (size - _GAP / 2) / 2
    is_near = (np.abs((start + end) / 2 - centre) < along / 2 + half).all(axis=-1)
    reach = along[..., 0] * half[..., 1] + along[..., 1] * half[..., 0]
    passes: Ints = (is_near & (np.abs(_side(start, end, centre)) < reach)).astype(int)
    return passes
