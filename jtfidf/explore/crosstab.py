"""How much of each group has each code, and whether the groups differ by more than chance."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from jtfidf.core.arrays import Bools, Floats, Ints
from jtfidf.display import plots
from jtfidf.display.table import Table
from jtfidf.explore.finding import Codes, coded
from jtfidf.explore.groups import Groups, HasColumn, groups_of
from jtfidf.index.collection import Collection

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_CODES_IN_NOTE = 10


@dataclass(frozen=True, slots=True)
class Cell:
    code: str
    group: Any
    documents: int
    share: float
    """Of the group's documents."""
    residual: float
    """Haberman's adjusted residual. Beyond ±1.96, p < 0.05."""
    size: int
    """Of the group."""
    p: float
    """Of the code's test, over all groups."""


@dataclass(frozen=True, slots=True)
class ChiSquare:
    """Pearson's test that all groups have the code equally often, with no continuity correction."""

    statistic: float
    df: int
    p: float
    reliable: bool
    """By Cochran's rule: no expected count is below 1, and at most a fifth are below 5."""


class Crosstab(Table[Cell]):
    columns = ("code", "group", "documents", "share", "residual", "size", "p")

    def __init__(self, cells: Sequence[Cell], tests: dict[str, ChiSquare], groups: Groups) -> None:
        super().__init__(cells)
        self.tests, self.groups = tests, groups

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """A heat map: shares as figures, and residuals as colours."""
        shares, residuals = [cell.share for cell in self], [cell.residual for cell in self]
        codes, groups = list(self.tests), self.groups
        return plots.heat_map(
            codes, groups.labels, shares, residuals, ax, "code", groups.name, [self._note()]
        )

    def to_dict(self) -> dict[str, Any]:
        tests = [{"code": code, **asdict(test)} for code, test in self.tests.items()]
        return super().to_dict() | {"tests": tests, "left_out": self.groups.left_out}

    def _note(self) -> str:
        note = self.groups.note(sizes=False)
        if doubtful := [str(code) for code, test in self.tests.items() if not test.reliable]:
            codes = ", ".join(doubtful[:_CODES_IN_NOTE]) + ", …" * (len(doubtful) > _CODES_IN_NOTE)
            note += f" Expected counts are too small to trust the test of: {codes}."
        return note


def crosstab(collection: Collection, codes: Codes | HasColumn, groups: Groups) -> Crosstab:
    is_grouped, sizes = groups.number >= 0, np.array(groups.sizes, np.int64)
    if len(sizes) < 2:
        raise ValueError(
            f"A crosstab needs at least two groups, but {groups.name} has only: {groups.labels}."
        )
    cells, tests = [], {}
    for code, has_code in _coded(collection, codes, is_grouped).items():
        counts = groups.count(has_code)
        tests[code], residuals = _test(counts, sizes)
        columns = (groups.labels, counts.tolist(), residuals.tolist(), groups.sizes)
        cells += [
            Cell(code, label, count, count / size, residual, size, tests[code].p)
            for label, count, residual, size in zip(*columns, strict=True)
        ]
    return Crosstab(cells, tests, groups)


def _coded(collection: Collection, codes: Codes | HasColumn, chosen: Bools) -> dict[str, Bools]:
    if not hasattr(codes, "to_column"):
        return coded(collection, codes, chosen)
    themes = groups_of(collection, codes, np.ones_like(chosen))
    return {label: chosen & (themes.number == place) for place, label in enumerate(themes.labels)}


def _test(counts: Ints, sizes: Ints) -> tuple[ChiSquare, Floats]:
    """Of the table of with and without the code, by group. Also each group's residual."""
    from scipy.special import chdtrc

    share, df = counts.sum() / sizes.sum(), len(sizes) - 1
    if share in (0, 1):
        return ChiSquare(0.0, df, 1.0, reliable=False), np.zeros(len(sizes))
    deviations = (counts - share * sizes) / np.sqrt(sizes * share * (1 - share))
    statistic = float(deviations @ deviations)
    expected = np.outer([counts.sum(), (sizes - counts).sum()], sizes) / sizes.sum()
    reliable = bool(expected.min() >= 1 and 5 * (expected < 5).sum() <= expected.size)
    test = ChiSquare(statistic, df, float(chdtrc(df, statistic)), reliable)
    return test, deviations / np.sqrt(1 - sizes / sizes.sum())
