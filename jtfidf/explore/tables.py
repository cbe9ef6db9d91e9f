"""What the results that list terms share."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from jtfidf.core.errors import check_count
from jtfidf.display import plots
from jtfidf.display.table import Grouped, Table, plain
from jtfidf.explore.groups import Groups

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ROWS_ON_A_SLIDE = 30


class ScoredTerm(Protocol):
    @property
    def term(self) -> str: ...
    @property
    def score(self) -> float: ...


Scored = TypeVar("Scored", bound=ScoredTerm)


class TermTable(Table[Scored]):
    @property
    def terms(self) -> list[str]:
        return [item.term for item in self]

    def plot(self, kind: str = "bars", ax: "Axes | None" = None) -> "Axes":
        """As "bars" or as a word "cloud"."""
        return plots.scores([(item.term, item.score) for item in self], kind, ax)


Listing = TypeVar("Listing", bound=TermTable[Any])


class GroupedTerms(Grouped[Listing]):
    def __init__(self, terms: Mapping[Any, Listing], groups: Groups) -> None:
        super().__init__(terms)
        self.groups = groups
        self.sizes = dict(zip(groups.labels, groups.sizes, strict=True))
        """How many documents each group has."""
        self.left_out = groups.left_out
        """How many of the chosen documents are empty or have no label."""

    def note(self, sizes: bool = True) -> str:
        """How many documents were used and left out, and why a group has no terms."""
        return f"{self.groups.note(sizes)} {self._remark()}".strip()

    def to_dict(self) -> dict[str, Any]:
        sizes = [{self.columns[0]: plain(group), "size": n} for group, n in self.sizes.items()]
        return super().to_dict() | {"sizes": sizes, "left_out": self.left_out}

    def _remark(self) -> str:
        return ""

    def _note(self) -> str:
        return self.groups.note(most=len(self)) + f" {self._remark()}".rstrip()

    def _on_screen(self) -> tuple[Sequence[str], list[Sequence[Any]], str]:
        (name, terms), rows, cut = super()._on_screen()
        sized: list[Sequence[Any]] = [(group, self.sizes[group], own) for group, own in rows]
        return (name, "size", terms), sized, f"{cut} {self.note(sizes=False)}".strip()

    def plot(self, top: int | None = None, ax: "Axes | None" = None) -> "Axes":
        """Bars for the first terms of each group, all on one scale."""
        groups, notes = self._to_plot(top)
        scores = {
            heading: [(item.term, item.score) for item in items]
            for heading, items in groups.items()
        }
        return plots.bars(scores, ax, "score", notes)

    def _to_plot(self, top: int | None) -> tuple[dict[plots.Heading, list[Any]], list[str]]:
        """The largest groups that have terms, in their order, and notes on what is left out."""
        if top is not None:
            check_count("top", top)
        largest = sorted(self, key=lambda group: (not self[group], -self.sizes[group]))
        if len(self) > plots.MOST_GROUPS:
            largest = [group for group in largest[: plots.MOST_GROUPS] if self[group]]
        shown = set(largest)
        top = top or min(max(_ROWS_ON_A_SLIDE // max(len(shown), 1) - 1, 2), 5)
        groups = {
            plots.Heading(group, self.sizes[group]): terms[:top]
            for group, terms in self.items()
            if group in shown
        }
        why_nothing = "" if any(self.values()) else self._remark()
        cut = f"Drawn: the {len(shown)} largest groups with terms." * (len(shown) < len(self))
        return groups, [f"{self.groups.note(sizes=False)} {cut}".strip(), why_nothing]
