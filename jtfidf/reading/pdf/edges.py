"""Where the lines of a column stop, and how sure it is that they had to."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from jtfidf.core.regex import regex
from jtfidf.reading.breaks import is_inside_sentence, is_inside_term
from jtfidf.reading.pdf.columns import Column
from jtfidf.reading.pdf.geometry import JAPANESE, Run

HAS_JAPANESE = regex(f"[{JAPANESE}]").search
# 「フォー and a Latin word move to the next line whole.
_UNBREAKABLE = regex(
    r"[「『（【]*(?:[!-~]+|.)(?:[“”].?)?[ぁぃぅぇぉっゃゅょァィゥェォッャュョー々"
    r"・、。，．？！％」』）】]*"
)
_SLACK = 1.6
"""How many characters short a full line may be: 。 takes the one before it to the next line."""
PROSE_WIDTH = 10
"""In characters, the narrowest column of prose."""
_PROOF = 4
"""So many full lines of prose in a row are no accident."""


class Measure(NamedTuple):
    """Of the lines of one size in one column."""

    edge: float
    length: int
    """The characters in a full line, if the program wrapped by counting them. Otherwise 0."""
    is_shared: bool
    """Whether many lines stop there."""


class Edges:
    def __init__(self, column: Column) -> None:
        self.column = column
        self.left = min(line.start for line in column.lines)
        self._measures: dict[tuple[int, bool], Measure] = {}
        self.proven: set[tuple[int, int, int]] = set()
        """The turn, size and width of the full lines of prose in the whole document."""

    def measure(self, line: Run) -> Measure:
        if (kind := (round(line.size), line.is_row)) not in self._measures:
            alike = [
                each
                for each in self.column.lines
                if line.is_sized_like(each) and each.is_row == line.is_row
            ]
            # 。 may hang over the edge, and so may one long address.
            ends = sorted((x.end - x.size * (x.text[-1] in "、。") for x in alike), reverse=True)
            enough = max(2, len(alike) // 4)
            shared = [
                end
                for end, lower in zip(ends[: 1 + len(ends) // 5], ends[enough - 1 :], strict=False)
                if end - lower < 1.1 * line.size
            ]
            lengths = Counter(len(each.text) for each in alike)
            length = max(lengths) if lengths[max(lengths)] >= enough else 0
            self._measures[kind] = Measure((shared or ends)[0], length, bool(shared or length))
        return self._measures[kind]

    def is_reached(self, line: Run, following: Run | None = None) -> bool:
        if line.is_row:
            return False
        edge, length, _ = self.measure(line)
        moved, width = (_moved(following), moved_width(following)) if following else ("", 0)
        slack = max(_SLACK, width + 0.6) if HAS_JAPANESE(line.text) else 3 + width
        # A space that was counted may have fallen at either end of the line.
        is_counted = 0 <= length - len(line.text) <= bool(re.search("[!-~]", line.text + moved))
        return -2.5 < (edge - line.end) / line.size < slack or is_counted

    def is_nearly_reached(self, line: Run) -> bool:
        return self.measure(line).edge - line.end < (_SLACK + 1) * line.size

    def is_walled(self, line: Run) -> bool:
        """Whether a full line met the page's margin, a border, or the edge of known prose."""
        paper = self.column.paper
        margin = paper.right - (self.left - paper.left)
        is_wide = line.width > 0.65 * (paper.right - paper.left)
        turn, size, width = self._shape(line)
        return (
            (is_wide and abs(margin - line.end) < 1.05 * line.size)
            or any((turn, size, width + more) in self.proven for more in (-1, 0, 1))
            or self._is_fenced(line)
        )

    def is_in_cell(self, line: Run) -> bool:
        """Whether it stands between borders that are too close for a column of prose."""
        return line.width < PROSE_WIDTH * line.size and self._is_fenced(line, within=5)

    def prose_shapes(self) -> Iterable[tuple[int, int, int]]:
        for is_full, group in groupby(self.column.lines, self.is_reached):
            lines = list(group)
            is_prose = re.search("[。．].|[a-z][.] ", "\n".join(line.text for line in lines))
            if is_full and len(lines) >= _PROOF and is_prose and _are_even(lines):
                yield self._shape(lines[1])
        # Answers have no such runs, but their wording shows where the edge has cut them.
        cut = Counter(
            self._shape(line)
            for line, following in pairwise(self.column.lines)
            if self.is_reached(line) and self.measure(line).is_shared and is_broken(line, following)
        )
        yield from (shape for shape, count in cut.items() if count >= _PROOF)

    def _shape(self, line: Run) -> tuple[int, int, int]:
        width = self.measure(line).edge - self.left
        return line.turn, round(line.size), round(width / line.size)

    def _is_fenced(self, line: Run, within: float = 2) -> bool:
        return line.width > 3.5 * line.size and any(
            rule.top < line.middle < rule.bottom
            and -1 < rule.left - line.end < within * line.size + 6
            for rule in self.column.rules
            if rule.is_upright
        )


def _moved(line: Run) -> str:
    return str(_UNBREAKABLE.findall(line.text[:60])[0])


def moved_width(line: Run) -> float:
    """In characters, the room that the line before it would have needed to take its start."""
    return sum(0.6 if character.isascii() else 1 for character in _moved(line))


def is_broken(line: Run, following: Run) -> bool:
    """Whether the wording shows that the author did not end the line."""
    return is_inside_sentence(line.text, following.text) or is_inside_term(
        line.text, following.text
    )


def _are_even(lines: list[Run]) -> bool:
    """Whether most end within a hair of each other. Long headlines only come close."""
    ends = Counter(round(2 * line.end / line.size) for line in lines)
    lengths = Counter(len(line.text) for line in lines)
    most = max(*lengths.values(), *(ends[end] + ends[end + 1] for end in list(ends)))
    return most >= max(_PROOF, 0.5 * len(lines))


def edges_of(columns: Iterable[Column]) -> list[Edges]:
    found = [Edges(column) for column in columns]
    proven = {shape for edges in found for shape in edges.prose_shapes()}
    for edges in found:
        edges.proven = proven
    return found
