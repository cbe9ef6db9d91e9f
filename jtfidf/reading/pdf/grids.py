"""The boxes that a page's rules make, also where a table draws only the lines between its rows."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise, takewhile

from jtfidf.reading.pdf.geometry import Box, Page, Run, covered

NEAR = 3.0
"""In points: the most that rules which meet, or the two strokes of a double one, lie apart."""
_FEWEST_RULES = 3
_MOST_RULES = 1000
"""More make a drawing, such as a map."""


class Grid:
    """In the frame of one turn."""

    def __init__(self, rules: list[Box]) -> None:
        level, upright = _by_direction(rules)
        self._level, self._upright = sorted(level, key=lambda rule: rule.top), sorted(upright)
        self._last: Box | None = None

    def _box_at(self, x: float, y: float) -> Box | None:
        last = self._last
        if last and last.left < x < last.right and last.top < y < last.bottom:
            return last
        sides = [rule for rule in self._upright if rule.top < y < rule.bottom]
        place = bisect(sides, x, key=lambda rule: rule.left)
        if not 0 < place < len(sides):
            return None
        left, right = sides[place - 1 : place + 1]
        # A row that goes on over the page may be open at one end.
        top, bottom = max(left.top, right.top), min(left.bottom, right.bottom)
        across = [
            rule.top
            for rule in self._level
            if rule.left < left.left + NEAR and right.left - NEAR < rule.right
            if top - NEAR < rule.top < bottom + NEAR
        ]
        if not across:
            return None
        place = bisect(across, y)
        top, bottom = [top, *across, bottom][place : place + 2]
        self._last = Box(left.left, top, right.left, bottom)
        return self._last

    def box_around(self, word: Box) -> Box | None:
        box = self._box_at((word.left + word.right) / 2, (word.top + word.bottom) / 2)
        # 。 may hang over a border.
        size = word.bottom - word.top
        return (
            box if box and box.left - size < word.left and word.right < box.right + size else None
        )

    def row_of(self, box: Box) -> list[Box]:
        """It and the boxes beside its top, from left to right."""
        row, y = [box], box.top + NEAR
        while before := self._box_at(row[0].left - NEAR - 1, y):
            row.insert(0, before)
        while after := self._box_at(row[-1].right + NEAR + 1, y):
            row.append(after)
        return row


def ruled_grid(page: Page, words: list[Run], turn: int) -> Grid:
    rules = [rule.turned(turn) for rule in page.rules]
    level, upright = _by_direction(rules)
    stripes, _ = _by_direction([edge.turned(turn) for edge in page.shades])
    if len(rules) + len(stripes) > _MOST_RULES:
        return Grid([])
    return Grid([*rules, *_undrawn(level + stripes, upright, [x for x in words if x.turn == turn])])


def unruled_grid(words: list[Run], turn: int) -> Grid:
    words = [word for word in words if word.turn == turn]
    left = min((word.start for word in words), default=0) - NEAR
    right = max((word.end for word in words), default=0) + NEAR
    rows = _printed_rows(words)
    rules = [row.top for row in rows] + [row.bottom for row in rows[-1:]]
    return Grid([*_borders(left, right, rules, [], words)])


def _printed_rows(words: list[Run]) -> list[Box]:
    """A table is printed row by row, so a row ends where printing leaves a stretch for good."""
    rows: list[Box] = []
    for word in words:
        box = word.box(word.turn)
        first = next(
            (at for at, row in enumerate(rows) if row.top < word.middle < row.bottom), None
        )
        if first is None:
            # The last cell may be the tallest.
            is_next = rows and 0 < word.middle - rows[-1].bottom < 1.3 * word.size
            first = len(rows) - bool(is_next and box.left > rows[-1].left + 2 * word.size)
        lefts, tops, rights, bottoms = zip(box, *rows[first:], strict=True)
        rows[first:] = [Box(min(lefts), min(tops), max(rights), max(bottoms))]
    return sorted(rows, key=lambda row: row.top)


def _by_direction(rules: list[Box]) -> tuple[list[Box], list[Box]]:
    return [rule for rule in rules if rule.is_level], [rule for rule in rules if rule.is_upright]


def _undrawn(level: list[Box], upright: list[Box], words: list[Run]) -> Iterator[Box]:
    """The borders that rules of one length, one under another, leave to the eye."""
    stacks = defaultdict(list)
    for rule in level:
        stacks[round(rule.left / NEAR), round(rule.right / NEAR)].append(rule)
    for stack in stacks.values():
        if len(stack) < _FEWEST_RULES:
            continue
        left, _, right, _ = stack[0]
        within = [word for word in words if word.start < right and left < word.end]
        first, *tops, last = sorted(rule.top for rule in stack)
        # The header may have no rule above it, and the last row none below.
        above = _printed_rows([word for word in within if word.middle < first])
        below = _printed_rows([word for word in within if word.middle > last])
        tops += (row.top for row in takewhile(partial(_is_in_columns, within), above[::-1]))
        tops += (row.bottom for row in takewhile(partial(_is_in_columns, within), below))
        yield from _borders(left, right, sorted([first, *tops, last]), upright, within)


def _is_in_columns(words: list[Run], row: Box) -> bool:
    return bool(_gutters([word for word in words if row.top < word.middle < row.bottom]))


def _borders(
    left: float, right: float, rules: list[float], upright: list[Box], words: list[Run]
) -> Iterator[Box]:
    inner = [rule for rule in upright if left + NEAR < rule.left < right - NEAR]
    for tops, gutters in _tables(rules, words):
        yield from (Box(left, y, right, y) for y in tops)
        for top, bottom in pairwise(tops):
            is_parted = any(rule.top < (top + bottom) / 2 < rule.bottom for rule in inner)
            sides = [left, right, *([] if is_parted else gutters)]
            yield from (Box(x, top, x, bottom) for x in sides)


def _tables(tops: list[float], words: list[Run]) -> Iterator[tuple[list[float], list[float]]]:
    """Each run of bands whose words leave the same gutters: its rules, and the gutters."""
    words = sorted(words, key=lambda word: word.middle)
    middles = [word.middle for word in words]
    tables: list[tuple[list[float], list[Run]]] = []
    for top, bottom in pairwise(tops):
        if not (band := words[bisect(middles, top) : bisect(middles, bottom)]):
            continue
        if tables and top - tables[-1][0][-1] < NEAR and _share_gutters(tables[-1][1], band):
            tables[-1][0].append(bottom)
            tables[-1][1].extend(band)
        else:
            tables.append(([top, bottom], band))
    return ((rules, _gutters(inside)) for rules, inside in tables if len(rules) >= _FEWEST_RULES)


def _share_gutters(above: list[Run], below: list[Run]) -> bool:
    """A header over two columns closes a gutter, but a line of prose opens none."""
    shared, upper, lower = (len(_gutters(words)) for words in (above + below, above, below))
    return shared > 0 and (
        2 * shared > min(upper, lower) if upper and lower else shared >= upper + lower
    )


def _gutters(words: list[Run]) -> list[float]:
    size = words[0].size if words else 0
    return [
        start - min((start - end) / 2, size)
        for (_, end), (start, _) in pairwise(covered(words))
        if start - end > 0.5 * size
    ]
