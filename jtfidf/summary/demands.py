"""What a kind of text asks of its summary: which lines come first, and which stay together."""

from enum import IntEnum
from typing import NamedTuple

from jtfidf.analysis.outline import Span, Unit
from jtfidf.core.regex import regex

_CLOCK = regex(r"\d+(?::\d+)+(?:[.,]\d+)?")
# Learned societies and courts write 投稿は，会員に限る．
_USUAL_MARKS = str.maketrans("，．", "、。")

ASIDE = 0.05
"""The factor of what is chosen only while half of the budget is unused."""


class Genre(IntEnum):
    OTHER = 0
    NOTICE = 1
    RULES = 2
    MINUTES = 3


class Line(NamedTuple):
    place: int
    unit: Unit
    heading: str
    """The nearest above it."""
    speaker: str
    """Without the time that a transcript puts in each label."""
    marker: str
    said: str

    @classmethod
    def of(cls, text: str, place: int, unit: Unit) -> "Line":
        spans = (unit.headings[-1] if unit.headings else None, unit.speaker, unit.marker)
        heading, speaker, marker = (text_at(text, span) for span in spans)
        words = said(text, unit).translate(_USUAL_MARKS)
        return cls(place, unit, heading, _CLOCK.sub("", speaker), marker, words)


class Demands(NamedTuple):
    """By the places of sentences."""

    factors: dict[int, float]
    needs: dict[int, list[int]]
    refines: dict[int, int]
    """The main rule that each follows. Only a query can take it without that."""
    points: set[int]
    """Decisions and the like. They may be chosen and may open a summary, whatever their wording."""
    title: Span | None
    """The line that says which meeting, rules or notice this is, if no title was given."""
    genre: Genre

    def need(self, line: Line, *others: Line) -> None:
        self.needs.setdefault(line.place, []).extend(other.place for other in others)


def text_at(text: str, span: Span | None) -> str:
    return text[slice(*span)] if span else ""


def said(text: str, unit: Unit) -> str:
    """A unit's text without its speaker's label or its number."""
    start, end = unit.span
    labels = (span[1] for span in (unit.speaker, unit.marker) if span and span[1] < end)
    return text[max([start, *labels]) : end].strip() or text[start:end]
