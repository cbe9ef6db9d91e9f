"""What a report says, as plain values. A share runs from 0 to 1."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Quote:
    source: str
    """The document's title, groups and period."""
    left: str
    term: str = ""
    right: str = ""


@dataclass(frozen=True)
class Term:
    """A term that opens its context."""

    text: str
    within: str
    """The theme or group whose documents are meant. Empty for all of them."""
    documents: int
    quotes: list[Quote]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Bar:
    label: Term | str
    documents: int
    share: float
    rest_share: float | None = None


@dataclass(frozen=True)
class Theme:
    label: str
    documents: int
    share: float
    terms: list[Term]
    examples: list[Quote]
    is_catch_all: bool
    """Its documents have no common subject, so its size is no finding."""


@dataclass(frozen=True)
class Cell:
    documents: int
    share: float
    lean: float
    """From -1 (far below the other groups) to 1 (far above). 0 where it may be chance."""


@dataclass(frozen=True)
class Group:
    label: str
    documents: int
    share: float
    terms: list[Bar]
    themes: list[Cell]


@dataclass(frozen=True)
class Grouping:
    name: str
    groups: list[Group]
    left_out: int
    """Documents that are in no group."""
    not_shown: int
    """Groups that are too many to show."""


@dataclass(frozen=True)
class Line:
    label: Term | str
    shares: list[float | None]
    """None for a period with too few documents."""


@dataclass(frozen=True)
class Timeline:
    period: str
    """day, week, month, quarter or year."""
    labels: list[str]
    sizes: list[int]
    left_out: int
    themes: list[Line]
    terms: list[Line]


@dataclass(frozen=True)
class Network:
    terms: list[Term]
    links: list[tuple[int, int, float]]
    """Two places in `terms`, and Jaccard's coefficient."""


@dataclass(frozen=True)
class Content:
    are_answers: bool
    """As against articles. It decides only what the documents are called."""
    total: int
    excluded: int
    """By `conditions`."""
    conditions: list[str]
    empty: int
    documents: int
    """The rest, on which the report rests."""
    median_length: int
    keywords: list[Bar]
    network: Network
    said: list[tuple[Term, list[Bar]]]
    themes: list[Theme]
    unassigned: int
    groupings: list[Grouping]
    timeline: Timeline | None
