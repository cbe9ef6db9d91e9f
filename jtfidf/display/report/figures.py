"""The geometry of the figures. The template draws them."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple
from unicodedata import east_asian_width

from jtfidf.display.report.content import Bar, Grouping, Network, Term
from jtfidf.display.report.layout import LABEL_HEIGHT, lay_out
from jtfidf.display.text import shortened

_LONGEST_NODE = 14
_FONT_SIZE = 14


def ticks(values: Iterable[float | None], least_step: float = 0.001) -> list[float]:
    """Round numbers from 0 up to the largest value, in at most four steps.

    >>> ticks([37, 112])
    [0, 50, 100, 150]
    """
    largest = max([least_step, *filter(None, values)])
    power = 10 ** math.floor(math.log10(max(largest / 4, least_step)))
    factors = (1, 2, 2.5, 5, 10) if power >= 100 * least_step else (1, 2, 5, 10)
    step = next(factor * power for factor in factors if 4 * factor * power >= largest)
    return [step * number for number in range(math.ceil(round(largest / step, 9)) + 1)]


def widest_gap(grouping: Grouping) -> Bar | None:
    """The term and group that are furthest above the rest. A tiny group makes no headline."""
    bars = [bar for group in grouping.groups if group.share >= 0.05 for bar in group.terms]
    return max(bars, key=lambda bar: bar.share - (bar.rest_share or 0), default=None)


def across(place: int, places: int) -> float:
    """The middle of a period, in percent of the axis."""
    return round(100 * (place + 0.5) / places, 2)


def path(values: Sequence[float | None], top: float) -> str:
    """In a box of 100 by 100. A missing value breaks the line."""
    runs = groupby(_points(values, top), bool)
    return "".join(f"M{' '.join(run)}" for is_drawn, run in runs if is_drawn)


def dots(values: Sequence[float | None], top: float) -> str:
    return "".join(f"M{point}h0" for point in _points(values, top) if point)


def _points(values: Sequence[float | None], top: float) -> list[str]:
    return [
        "" if value is None else f"{across(place, len(values))},{100 - 100 * value / top:.1f}"
        for place, value in enumerate(values)
    ]


def labelled(places: int, most: int) -> list[int]:
    """The periods that get a label: at even steps, and the last if there is room for it.

    >>> labelled(36, 4), labelled(8, 4)
    ([0, 12, 24, 35], [0, 3, 6])
    """
    even = list(range(0, places, math.ceil((places - 1) / (most - 1)) or 1))
    return even + [places - 1] * (places - 1 - even[-1] >= places / (most + 0.5))


def ems(text: str) -> float:
    """A generous width, since the reader's font is not known."""
    return sum(1 if east_asian_width(c) in "WFA" or c in "MWmw@%" else 0.7 for c in text)


class Node(NamedTuple):
    term: Term
    label: str
    x: int
    y: int
    width: int
    height: int


class Drawing(NamedTuple):
    width: int
    height: int
    nodes: list[Node]
    lines: list[tuple[Node, Node, float]]
    """With a thickness in pixels."""


def drawing(network: Network, width: int) -> Drawing:
    labels = [shortened(term.text, _LONGEST_NODE) for term in network.terms]
    widths = [round(_FONT_SIZE * (ems(label) + 1.2)) for label in labels]
    height, centres = lay_out(widths, [link[:2] for link in network.links], width)
    nodes = [
        Node(term, label, round(x), round(y), own, LABEL_HEIGHT)
        for term, label, (x, y), own in zip(network.terms, labels, centres, widths, strict=True)
    ]
    strongest = max(score for _, _, score in network.links)
    lines = [
        (nodes[one], nodes[other], round(1 + 4 * score / strongest, 1))
        for one, other, score in network.links
    ]
    return Drawing(width, height, nodes, lines)
