"""The words of tables to rows. Each cell is wrapped within its own borders."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, groupby, pairwise, starmap
from typing import NamedTuple, TypeAlias

from jtfidf.reading.pdf.edges import PROSE_WIDTH, is_broken, moved_width
from jtfidf.reading.pdf.geometry import Box, Page, Run, bands_of
from jtfidf.reading.pdf.grids import NEAR, Grid, ruled_grid, unruled_grid
from jtfidf.reading.pdf.paragraphs import Paragraph, opens_item
from jtfidf.reading.pdf.sheets import sheet_rows

_LinesOf: TypeAlias = Callable[[list[Run]], list[Run]]
_PROSE_LINES = 4


class _Line(NamedTuple):
    run: Run
    room: float
    """How many more characters its cell has room for."""
    is_in_pieces: bool

    def runs_on(self, following: Run) -> bool:
        if not any(map(str.isalpha, self.run.text)) or opens_item(following, self.run):
            return False
        is_near = following.middle - self.run.middle < 2.5 * self.run.size
        is_full = self.room < moved_width(following) + 0.3
        return is_near and (is_full or (self.room < 3 and is_broken(self.run, following)))


@dataclass(slots=True, eq=False)
class _Row(Run):
    cells: list[list[_Line]] = field(default_factory=list)


_Found: TypeAlias = Iterator[tuple[_Row, list[Run]]]
"""Rows, each with its words."""


def rows_of(page: Page, words: list[Run], lines_of: _LinesOf) -> tuple[list[Run], list[Run]]:
    """The rows, each as one line with tabs between its cells, and the words that are in none."""
    turn = max(range(4), key=lambda turn: sum(len(x.text) for x in words if x.turn == turn))
    rows: list[Run] = []
    for find in (partial(_ruled_rows, page), _rows_of_sheet, _unruled_rows):
        found = list(find(words, turn, lines_of))
        rows += (row for row, _ in found)
        taken = {word for _, its_words in found for word in its_words}
        words = [word for word in words if word not in taken]
    return rows, words


def _ruled_rows(page: Page, words: list[Run], turn: int, lines_of: _LinesOf) -> _Found:
    return _rows_in(ruled_grid(page, words, turn), words, turn, lines_of)


def _unruled_rows(words: list[Run], turn: int, lines_of: _LinesOf) -> _Found:
    rows = _rows_in(unruled_grid(words, turn), words, turn, lines_of)
    found = [each for each in rows if _has_one_paragraph_a_cell(each[0])]
    proven = {len(row.cells) for row, _ in found if _shows_wrapping(row)}
    return ((row, its_words) for row, its_words in found if len(row.cells) in proven)


def _rows_of_sheet(words: list[Run], turn: int, lines_of: _LinesOf) -> _Found:
    rows = sheet_rows([word for word in words if word.turn == turn])
    right = max((word.end for row in rows for word in row[-1]), default=0)
    for row in rows:
        boxes = [Box(min(x.start for x in cell), 0, max(x.end for x in cell), 0) for cell in row]
        cells = [_cell(lines_of(x), box, 0, turn) for x, box in zip(row, boxes, strict=True)]
        first = min((cell[0] for cell in row), key=lambda word: word.middle)
        place = boxes[0].left, right, first.middle
        yield _Row(_text(cells), *place, first.size, turn, cells=cells), list(chain(*row))


def _rows_in(grid: Grid, words: list[Run], turn: int, lines_of: _LinesOf) -> _Found:
    boxed: dict[Box, list[Run]] = defaultdict(list)
    paddings: dict[int, float] = defaultdict(lambda: math.inf)
    visits: Counter[Box] = Counter()
    for box, group in groupby(words, lambda word: grid.box_around(word.box(turn))):
        if box is None:
            continue
        visits[box] += 1
        for word in group:
            boxed[box].append(word)
            padding = min(word.box(turn).left - box.left, word.size)
            paddings[round(box.left)] = min(padding, paddings[round(box.left)])
    seen: set[Box] = set()
    for box in boxed:
        if box in seen or len(boxes := grid.row_of(box)) < 2:
            continue
        # A cell that is merged down several rows is read with the first.
        own = {each for each in boxes if each.top > box.top - NEAR and each in boxed} - seen
        seen |= own
        cells = [
            _cell(lines_of(boxed[each]), each, paddings[round(each.left)], turn)
            if each in own
            else []
            for each in boxes
        ]
        # Boxes that hold many rows are printed by turns.
        if all(visits[each] == 1 for each in own) and _is_one_row(cells, boxes):
            size = min(lines[0].run.size for lines in cells if lines)
            place = boxes[0].left + NEAR, boxes[-1].right - NEAR, box.top + size
            row = _Row(_text(cells), *place, size, turn, cells=cells)
            yield row, [word for each in own for word in boxed[each]]


def _has_one_paragraph_a_cell(row: _Row) -> bool:
    counts = [len(_paragraphs(cell)) for cell in row.cells]
    return max(counts) == 1 and (sum(counts) > 1 or _shows_wrapping(row))


def _shows_wrapping(row: _Row) -> bool:
    """Without rules, only the wording proves that a cell's lines are one: 政策⏎課, 導入⏎を."""
    return any(
        len(following.run.text) == 1 or is_broken(line.run, following.run)
        for cell in row.cells
        for line, following in pairwise(cell)
    )


def _cell(runs: list[Run], box: Box, padding: float, turn: int) -> list[_Line]:
    lines = []
    for band in bands_of(sorted(runs, key=lambda run: (run.turn, run.middle))):
        # Justifying opens wide gaps in a narrow cell.
        first, *rest = sorted(band, key=lambda piece: piece.start)
        run = replace(
            first, text=" ".join(x.text for x in (first, *rest)), end=max(x.end for x in band)
        )
        frame = box.turned(run.turn - turn)
        before, after = run.start - frame.left - padding, frame.right - padding - run.end
        is_centred = abs(before - after) < 0.3 * run.size
        lines.append(_Line(run, (after + before * is_centred) / run.size, bool(rest)))
    return lines


def _paragraphs(cell: list[_Line]) -> list[Paragraph]:
    found = [Paragraph([line.run]) for line in cell[:1]]
    for line, following in pairwise(cell):
        if line.runs_on(following.run):
            found[-1].lines.append(following.run)
        else:
            found.append(Paragraph([following.run]))
    return found


def _text(cells: list[list[_Line]]) -> str:
    return "\t".join(" ".join(each.text for each in _paragraphs(cell)) for cell in cells)


def _is_one_row(cells: list[list[_Line]], boxes: list[Box]) -> bool:
    """Rules may also frame many rows at once, or the columns of a page."""
    filled = list(filter(None, cells))
    widths = [box.right - box.left for box in boxes]
    are_long = max(widths) < 1.2 * min(widths) and min(map(len, cells)) >= _PROSE_LINES
    are_columns = are_long or (len(filled) > 1 and all(starmap(_flows, pairwise(filled))))
    has_inner_columns = any(
        sum(line.is_in_pieces for line in cell) > max(1, len(cell) / 2) for cell in filled
    )
    single = sum(len(_paragraphs(cell)) == 1 for cell in filled)
    return 0 < len(filled) <= 2 * single and not (are_columns or has_inner_columns)


def _flows(column: list[_Line], following: list[_Line]) -> bool:
    """Prose fills a column to the end of its last line before it goes on in the next."""
    last, room, _ = column[-1]
    is_full = last.width > PROSE_WIDTH * last.size and room < 1 and last.text[-1] != "。"
    return is_full and len(column) >= max(2, len(following))


def continue_rows(pages: list[Page]) -> None:
    """Drops the header that a table repeats on a new page, and mends the row that the page cut."""
    headers: set[str] = set()
    last: Run | None = None
    for page in pages:
        in_order = sorted(page.runs, key=lambda run: run.middle)
        for row in in_order:
            if not isinstance(last, _Row):
                break
            if not isinstance(row, _Row):
                # A new row has something in its first cell.
                level = (x for x in in_order if abs(x.middle - row.middle) < row.size)
                if any(x.start < last.start + row.size for x in level) or not _takes(last, row):
                    break
                page.runs.remove(row)
                continue
            if row.text in headers:
                page.runs.remove(row)
                continue
            if _goes_on(last, row):
                last.cells = [a + b for a, b in zip(last.cells, row.cells, strict=True)]
                last.text = _text(last.cells)
                page.runs.remove(row)
            break
        headers |= {
            row.text
            for above, row in pairwise([last, *in_order])
            if isinstance(row, _Row) and not isinstance(above, _Row)
        }
        last = max(page.runs, key=lambda run: run.middle, default=last)


def _takes(row: _Row, line: Run) -> bool:
    """Adds the line to the cell that it goes on from. Alone, a cell's rest shows no columns."""
    for cell in filter(None, row.cells):
        last, room, _ = cell[-1]
        is_under = abs(line.start - last.start) < 1 and line.end < last.end + 2 * last.size
        if is_under and len(cell) > 1 and last.text[-1] != "。" and cell[-1].runs_on(line):
            cell.append(_Line(line, room + (last.end - line.end) / line.size, False))
            row.text = _text(row.cells)
            return True
    return False


def _goes_on(row: _Row, rest: _Row) -> bool:
    if len(row.cells) != len(rest.cells):
        return False
    meeting = [(a[-1], b[0].run) for a, b in zip(row.cells, rest.cells, strict=True) if a and b]
    # What goes on stopped at its border. A new row fills the cells that the last one did.
    has_blank = any(a and not b for a, b in zip(row.cells, rest.cells, strict=True))
    is_cut = has_blank or any(is_broken(line.run, following) for line, following in meeting)
    return bool(meeting) and is_cut and all(line.runs_on(following) for line, following in meeting)
