"""Text with a place, in coordinates that make every writing direction look the same.

A page has four frames, one for each quarter turn clockwise. In its own frame, text runs from
`start` to `end` and later lines have a greater `middle`. Vertical writing is turn 1.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from jtfidf.core.regex import regex

Span: TypeAlias = tuple[float, float]

UNKNOWN = "\ufffd"
"""Stands for a glyph whose font does not say which character it is."""

JAPANESE = "\u2e80-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003ffff"
# ・, ①, (2), 3., 1.2, 第4条, [5]
MARKER = regex(
    r"[・•●○◎■□◆◇▼▲▶►➢✓★☆※①-⑳\ue000-\uf8ff]|[-–*](?: |$)|[(（\[][\dア-オa-z]{1,2}[)）\]]"
    r"|\d{1,2}[.．)）](?!\d)|\d{1,2}(?:\.\d{1,2})+(?:\s|$)|第[\d一二三四五六七八九十]+[章節条](?:\s|$)"
)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def is_level(self) -> bool:
        """Of a rule."""
        return self.bottom - self.top < 1

    @property
    def is_upright(self) -> bool:
        return self.right - self.left < 1

    def turned(self, turns: int) -> "Box":
        """The same box, seen from the frame that is so many turns further."""
        left, top, right, bottom = self
        for _ in range(turns % 4):
            left, top, right, bottom = top, -right, bottom, -left
        return Box(left, top, right, bottom)


def joined_rules(rules: list[Box]) -> list[Box]:
    """Browsers draw the border of a row in pieces, one for each cell."""
    joined: list[Box] = []
    for turn in (0, 1):
        level = [box for rule in rules if (box := rule.turned(turn)).is_level]
        whole: list[Box] = []
        for box in sorted(level, key=lambda box: (round(box.top, 1), box.left)):
            last = whole[-1] if whole else None
            if last and round(last.top, 1) == round(box.top, 1) and box.left < last.right + 2:
                whole[-1] = last._replace(right=max(last.right, box.right))
            else:
                whole.append(box)
        joined += (box.turned(-turn) for box in whole if not box.is_upright)
    return joined


@dataclass(slots=True, eq=False)
class Run:
    """Characters in a row: a glyph, a word or a line."""

    text: str
    start: float
    end: float
    middle: float
    size: float
    turn: int
    space: float = 0
    """The width of the spaces printed just before it."""

    @property
    def width(self) -> float:
        return self.end - self.start

    @property
    def is_row(self) -> bool:
        return "\t" in self.text

    def box(self, turn: int) -> Box:
        half = self.size / 2
        own = Box(self.start, self.middle - half, self.end, self.middle + half)
        return own.turned(turn - self.turn)

    def is_sized_like(self, other: "Run") -> bool:
        return abs(self.size - other.size) <= 0.08 * self.size


@dataclass(slots=True)
class Page:
    box: Box
    runs: list[Run] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    """Straight strokes, such as the borders of cells."""
    shades: list[Box] = field(default_factory=list)
    """The sides of filled boxes, such as the stripes of a table."""
    pictured: float = 0
    """The share of the page that images cover."""
    curves: int = 0
    hidden: int = 0
    """How many glyphs are invisible, as those that OCR adds."""

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def covered(lines: Iterable[Run], known: Iterable[Span] = ()) -> list[Span]:
    """The stretches of the width that hold text. Between them are gutters."""
    spans: list[Span] = []
    for start, end in sorted(
        [*known, *((line.start, max(line.start, line.end)) for line in lines)]
    ):
        if spans and start <= spans[-1][1] + 1:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


def bands_of(lines: list[Run]) -> list[list[Run]]:
    """The lines that stand level with each other."""
    bands = [[lines[0]]]
    for line in lines[1:]:
        last = bands[-1][-1]
        if line.middle - last.middle < 0.4 * (line.size + last.size):
            bands[-1].append(line)
        else:
            bands.append([line])
    return bands


class Rows:
    """Finds the runs near a line without looking at the whole page."""

    _HEIGHT = 8

    def __init__(self, runs: Iterable[Run] = ()) -> None:
        self._rows: dict[tuple[int, int], list[Run]] = {}
        for run in runs:
            self.add(run)

    def add(self, run: Run) -> None:
        self._rows.setdefault((run.turn, int(run.middle // self._HEIGHT)), []).append(run)

    def near(self, run: Run, sizes: float) -> list[Run]:
        reach = min(sizes * run.size, 200)
        first, last = (int((run.middle + way) // self._HEIGHT) for way in (-reach, reach))
        return [
            other
            for row in range(first, last + 1)
            for other in self._rows.get((run.turn, row), ())
            if abs(other.middle - run.middle) <= reach
        ]
