"""What the results that list terms share."""

from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from jtfidf.display import plots
from jtfidf.display.table import Grouped, Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes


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
    def plot(self, top: int = 5, ax: "Axes | None" = None) -> "Axes":
        """Bars for the first terms of each group."""
        groups = {
            group: [(item.term, item.score) for item in terms[:top]]
            for group, terms in self.items()
        }
        return plots.bars(groups, ax)
