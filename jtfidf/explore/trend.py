"""How the use of terms changes over time."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from jtfidf.core.arrays import Bools
from jtfidf.display import plots
from jtfidf.display.table import Table
from jtfidf.explore.finding import Finder
from jtfidf.explore.groups import numbered_groups, values_of
from jtfidf.index.collection import Collection

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, slots=True)
class Point:
    period: str
    term: str
    documents: int
    share: float
    """Of the period's documents."""


class Trend(Table[Point]):
    columns = ("period", "term", "documents", "share")

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        lines: dict[str, list[float]] = {}
        for point in self:
            lines.setdefault(point.term, []).append(point.share)
        return plots.timeline(list(dict.fromkeys(point.period for point in self)), lines, ax)


def trend(collection: Collection, chosen: Bools, terms: Iterable[str], period: str) -> Trend:
    labels, group = numbered_groups(values_of(collection.records, period), chosen)
    sizes = np.bincount(group[group >= 0]).tolist()
    points = []
    for term in terms:
        has_term = Finder(collection).having(term, group >= 0)
        counts = np.bincount(group[has_term], minlength=len(labels)).tolist()
        points += [
            Point(str(label), term, count, count / size)
            for label, count, size in zip(labels, counts, sizes, strict=True)
        ]
    return Trend(points)
