"""How the use of terms changes over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from jtfidf.display import plots
from jtfidf.display.table import Table
from jtfidf.explore.finding import Codes, coded
from jtfidf.explore.groups import Groups
from jtfidf.index.collection import Collection

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, slots=True)
class Point:
    period: str
    term: str
    """Or the label of a code."""
    documents: int
    share: float
    """Of the period's documents."""
    size: int
    """How many documents the period has."""


class Trend(Table[Point]):
    columns = ("period", "term", "documents", "share", "size")

    def __init__(self, points: Sequence[Point], groups: Groups) -> None:
        super().__init__(points)
        self.groups = groups

    def _note(self) -> str:
        return self.groups.note(sizes=False)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        lines: dict[str, list[float]] = {}
        for point in self:
            lines.setdefault(point.term, []).append(point.share)
        return plots.timeline(list(map(str, self.groups.labels)), lines, ax, [self._note()])


def trend(collection: Collection, terms: Codes, groups: Groups) -> Trend:
    points = []
    for term, has_term in coded(collection, terms, groups.number >= 0).items():
        counts = groups.count(has_term).tolist()
        points += [
            Point(str(label), term, count, count / size, size)
            for label, count, size in zip(groups.labels, counts, groups.sizes, strict=True)
        ]
    return Trend(points, groups)
