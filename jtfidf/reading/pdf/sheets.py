"""The cells of a spreadsheet that LibreOffice printed without borders.

It prints all the plain cells of a page, row by row, and then all those that wrap. Its rows lie
as close as the lines of a cell, and its columns almost touch.
"""

from dataclasses import replace
from itertools import chain, count, pairwise, takewhile
from statistics import multimode
from typing import TypeAlias

from jtfidf.reading.pdf.edges import is_broken, moved_width
from jtfidf.reading.pdf.geometry import Run, covered

Cell: TypeAlias = list[Run]
"""Its words."""

_DOT = 0.15
"""In points: lines are placed to the nearest dot of a printer."""
_SHORT = 8
"""Labels of so few characters fill their column without wrapping."""
_OVERHANGS = 3
"""A title and the page's header and footer may lie across a column's border."""


def sheet_rows(words: list[Run]) -> list[list[Cell]]:
    """Nothing, unless the words were printed in that way."""
    if not any(b.middle < a.middle - a.size for a, b in pairwise(words)):
        return []
    cells = _cells(_lines(words))
    rows = _rows(cells)
    row_of = {cell[0]: number for number, row in enumerate(rows) for cell in row}
    numbers = [row_of[cell[0]] for cell in cells]
    turns = [place for place in range(1, len(cells)) if numbers[place] < numbers[place - 1]]
    # The page's header and footer may come first.
    for start, middle in pairwise([0, *turns[:2]]):
        first, second = set(numbers[start:middle]), numbers[middle:]
        is_in_order = all(following >= number - 1 for number, following in pairwise(second))
        is_shared = 2 * len(first & set(second)) >= max(len(set(second)), 3)
        if is_in_order and is_shared and not any(map(_wraps, cells[start:middle])):
            found = [_side_by_side(rows[number]) for number in sorted({*first, *second})]
            found = [row for row in found if len(row) > 1 or _wraps(row[0])]
            is_proven = any(map(_wraps, cells)) or min(second) > min(first)
            if is_proven and 4 * sum(map(_is_level, found)) >= 3 * len(found):
                return found
    return []


def _lines(words: list[Run]) -> list[Cell]:
    def is_one_cell(word: Run, following: Run) -> bool:
        gap = following.start - word.end
        if not _are_level(word, following) or not -word.size < gap < 2 * word.size:
            return False
        crossing = (each.start < word.end and following.start < each.end for each in words)
        return gap < following.space + 0.15 * word.size or sum(crossing) > _OVERHANGS

    lines = [words[:1]]
    for word, following in pairwise(words):
        if is_one_cell(word, following):
            lines[-1].append(following)
        else:
            lines.append([following])
    return lines


def _cells(lines: list[Cell]) -> list[Cell]:
    """The lines of a cell are evenly spaced, and each but the last is full."""
    edges = {round(line[0].start): line[-1].end for line in sorted(lines, key=lambda x: x[-1].end)}

    def is_full(line: Cell, following: Cell) -> bool:
        room = (edges[round(line[0].start)] - line[-1].end) / line[0].size
        return room < moved_width(following[0]) + 1.5 or len(line) > 1

    steps = {
        place: step
        for place, pair in enumerate(pairwise(lines), 1)
        if (step := _step(*pair)) and is_full(*pair)
    }
    wide = (step for place, step in steps.items() if len(lines[place - 1][-1].text) > _SHORT)
    spacing = min(multimode(wide), default=0)
    starts = set(range(len(lines))) - {
        place
        for place, step in steps.items()
        if abs(step - spacing) < _DOT or is_broken(lines[place - 1][-1], lines[place][0])
    }
    starts |= _starts_beside_labels(lines, starts)
    return [list(chain(*lines[a:b])) for a, b in pairwise(sorted({*starts, len(lines)}))]


def _starts_beside_labels(lines: list[Cell], starts: set[int]) -> set[int]:
    """Two rows may be as close as two lines. Cells of one line show where rows start, or end."""
    alone = set(takewhile(lambda place: place + 1 in starts, count()))
    levels = {round(lines[place][0].middle) for place in alone}
    beside = {place for place, line in enumerate(lines) if round(line[0].middle) in levels} - alone
    found = max(beside, {place + 1 for place in beside}, key=lambda each: len(each & starts))
    return found if 3 * len(found & starts) > 2 * len(found) else set()


def _step(line: Cell, following: Cell) -> float:
    """How far it lies straight below, to a tenth of a point, or else 0."""
    step, size = following[0].middle - line[0].middle, line[0].size
    is_under = abs(line[0].start - following[0].start) < 1 and 0.5 * size < step < 2 * size
    return round(step, 1) * is_under


def _rows(cells: list[Cell]) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    bottom = 0.0
    for cell in sorted(cells, key=lambda cell: cell[0].middle):
        if not rows or cell[0].middle > bottom + 0.5 * cell[0].size:
            rows.append([])
            bottom = cell[-1].middle
        rows[-1].append(cell)
        bottom = max(bottom, cell[-1].middle)
    return rows


def _side_by_side(row: list[Cell]) -> list[Cell]:
    """A cell with several paragraphs was in pieces until now."""
    words = [word for cell in row for word in cell]
    columns = covered(replace(cell[0], end=max(word.end for word in cell)) for cell in row)
    return [[word for word in words if start <= word.start <= end] for start, end in columns]


def _are_level(word: Run, other: Run) -> bool:
    return abs(word.middle - other.middle) < 0.3 * word.size


def _wraps(cell: Cell) -> bool:
    return not _are_level(cell[0], cell[-1])


def _is_level(row: list[Cell]) -> bool:
    """Whether each cell is at the top, the middle or the bottom of the row."""
    top, bottom = min(cell[0].middle for cell in row), max(cell[-1].middle for cell in row)
    rooms = [(cell[0].middle - top, bottom - cell[-1].middle) for cell in row]
    return all(min(above, below, abs(above - below)) < row[0][0].size / 2 for above, below in rooms)
