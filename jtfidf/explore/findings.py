"""What a corpus tells: hits, occurrences, its own keywords, comparisons, topics and trends."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from jtfidf.core.locks import cached_property
from jtfidf.display import plots
from jtfidf.display.table import Grouped, Table
from jtfidf.reading.records import Id, Record

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, slots=True)
class Hit:
    id: Id | None
    score: float
    title: str
    snippet: str


class Hits(Table[Hit]):
    """Documents, best first. Snippets are cut only when the hits are looked at."""

    columns = ("id", "score", "title", "snippet")

    def __init__(
        self, records: Sequence[Record], scores: list[float], snippets: Callable[[], list[str]]
    ) -> None:
        self._records, self.scores, self._snippets = records, scores, snippets

    @property
    def ids(self) -> list[Id | None]:
        return [record.id for record in self._records]

    @cached_property
    def items(self) -> list[Hit]:
        hits = zip(self._records, self.scores, self._snippets(), strict=True)
        return [Hit(record.id, score, record.title, snippet) for record, score, snippet in hits]


@dataclass(frozen=True, slots=True)
class Occurrence:
    id: Id | None
    left: str
    term: str
    """As it is written there."""
    right: str
    span: tuple[int, int] | None
    """None in the title."""


class Concordance(Table[Occurrence]):
    columns = ("id", "left", "term", "right")


@dataclass(frozen=True, slots=True)
class TopTerm:
    term: str
    score: float
    count: int
    documents: int
    """How many of the chosen documents have it."""


@dataclass(frozen=True, slots=True)
class MarkingTerm:
    term: str
    score: float
    """The log-likelihood ratio G². Above 10.83, p < 0.001."""
    count: int
    rest_count: int
    log_ratio: float
    """The effect size: 1 is twice as frequent as in the rest, 2 is four times."""


@dataclass(frozen=True, slots=True)
class Topic:
    term: str
    score: float
    channels: int


Scored = TypeVar("Scored", TopTerm, MarkingTerm, Topic)


class _Terms(Table[Scored]):
    @property
    def terms(self) -> list[str]:
        return [item.term for item in self]

    def plot(self, kind: str = "bars", ax: "Axes | None" = None) -> "Axes":
        """As "bars" or as a word "cloud"."""
        return plots.scores([(item.term, item.score) for item in self], kind, ax)


class TopTerms(_Terms[TopTerm]):
    columns = ("term", "score", "count", "documents")


class MarkingTerms(_Terms[MarkingTerm]):
    columns = ("term", "score", "count", "rest_count", "log_ratio")


class PeriodTopics(_Terms[Topic]):
    columns = ("term", "score", "channels")


Terms = TypeVar("Terms", MarkingTerms, PeriodTopics)


class _GroupedTerms(Grouped[Terms]):
    def plot(self, top: int = 5, ax: "Axes | None" = None) -> "Axes":
        """Bars for the first terms of each group."""
        groups = {
            group: [(item.term, item.score) for item in terms[:top]]
            for group, terms in self.items()
        }
        return plots.bars(groups, ax)


class Comparison(_GroupedTerms[MarkingTerms]):
    """A mapping from each group to the terms that mark it."""

    columns = ("group", *MarkingTerms.columns)

    def _label(self, item: MarkingTerm) -> str:
        # The counts show when a small group's terms are only noise.
        return f"{item.term} ({item.count} vs {item.rest_count})"


class Topics(_GroupedTerms[PeriodTopics]):
    """A mapping from each period, or from "all", to its topics."""

    columns = ("period", *PeriodTopics.columns)


@dataclass(frozen=True, slots=True)
class Link:
    term: str
    other: str
    score: float
    """Jaccard's coefficient: the documents with both, over those with either."""
    documents: int


class Network(Table[Link]):
    columns = ("term", "other", "score", "documents")

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        return plots.network([(link.term, link.other, link.score) for link in self], ax)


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
