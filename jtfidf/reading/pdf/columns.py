"""The reading order of a page: cut it at gutters and at full-width text until columns remain."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, compress, groupby, pairwise
from typing import NamedTuple

from jtfidf.reading.pdf.geometry import MARKER, Box, Page, Run, Span, bands_of, covered

_NARROW = 7
"""A column of fewer characters is a table's."""


class Column(NamedTuple):
    """Lines one under another. The paper and the rules are in the frame of the lines."""

    lines: list[Run]
    page: int
    paper: Box
    rules: list[Box]


def columns_of(page: Page, number: int) -> Iterator[Column]:
    by_turn = [[line for line in page.runs if line.turn == turn] for turn in range(4)]
    # A horizontal heading over vertical text comes first.
    for lines in sorted(filter(None, by_turn), key=lambda lines: sum(len(x.text) for x in lines)):
        turn = lines[0].turn
        rules = [rule.turned(turn) for rule in page.rules]
        for column in _cut(sorted(lines, key=lambda line: line.middle), rules):
            yield Column(column, number, page.box.turned(turn), rules)


def _cut(lines: list[Run], rules: list[Box]) -> Iterator[list[Run]]:
    if _has_columns(lines):
        spans = covered(lines)
        parts = _table_rows(lines, spans, rules)
        if len(parts) == 1:
            parts = [[line for line in lines if a <= line.start <= b] for a, b in spans]
    else:
        lines = _with_stretched_lines_mended(lines)
        parts = _sections(lines)
    if len(parts) == 1:
        yield lines
    else:
        for part in filter(None, parts):
            yield from _cut(part, rules)


def _has_columns(lines: list[Run]) -> bool:
    """敬具 at the right, 記 below it in the middle and an item at the left have gutters too."""
    if len(covered(lines)) < 2:
        return False
    steps = list(pairwise(bands_of(lines)))
    jumps = sum(
        below[0].middle - band[-1].middle > band[-1].size
        and len(covered(band + below)) == len(band + below)
        for band, below in steps
    )
    return 2 * jumps <= len(steps)


def _with_stretched_lines_mended(lines: list[Run]) -> list[Run]:
    """Justifying may open gaps as wide as a gutter, but only in one line."""
    bands = bands_of(lines)
    for above, band, below in zip(bands, bands[1:], bands[2:], strict=False):
        if len(band) > 1 and len(above) == len(below) == 1:
            pieces = sorted(band, key=lambda piece: piece.start)
            first, last = pieces[0], pieces[-1]
            is_flush = any(abs(x.end - last.end) < 0.6 * last.size for x in (*above, *below))
            if is_flush and all(b.start - a.end < 3 * a.size for a, b in pairwise(pieces)):
                band[:] = [replace(first, text=" ".join(x.text for x in pieces), end=last.end)]
    return [line for band in bands for line in band]


def _sections(lines: list[Run]) -> list[list[Run]]:
    """From top to bottom, the stretches that share a gutter and those that have none."""
    sections: list[list[Run]] = []
    spans: list[Span] = []
    for band in reversed(bands_of(lines)):
        # Going up, so that the short last line of an abstract can be told from a column's first.
        shared = covered(band, spans)
        gap = sections[-1][-1].middle - band[-1].middle if sections else 0
        is_apart = gap > 2.2 * band[-1].size and len(band) == 1
        if sections and len(shared) > 1 and not (is_apart and len(spans) == 1):
            while len(spans) == 1 and len(sections) > 1 and _is_tail(sections, shared):
                sections[-2:] = [sections[-2] + sections[-1]]
            sections[-1] += reversed(band)
            spans = covered(sections[-1]) if len(spans) == 1 else shared
        else:
            sections.append(band[::-1])
            spans = covered(band)
    result: list[list[Run]] = []
    in_order = (section[::-1] for section in reversed(sections))
    for is_plain, group in groupby(in_order, lambda section: not _has_columns(section)):
        alike = list(group)
        result += [[line for section in alike for line in section]] if is_plain else alike
    return result


def _is_tail(sections: list[list[Run]], spans: list[Span]) -> bool:
    """Whether the last two sections are the longest column, below the end of the others."""
    lower, upper = sections[-2:]
    is_near = lower[-1].middle - upper[0].middle < 1.9 * upper[0].size
    is_inside = any(a - 1 < x.start and x.end < b + x.size for a, b in spans for x in lower)
    return len(lower) == 1 and is_near and is_inside


def _table_rows(lines: list[Run], spans: list[Span], rules: list[Box]) -> list[list[Run]]:
    """The rows, if these columns are a table's, and otherwise all the lines as one."""
    left, right = spans[0][1], spans[1][0]
    borders = sorted(
        rule.top for rule in rules if rule.is_level and rule.left < left and right < rule.right
    )
    ruled = [list(row) for _, row in groupby(lines, lambda line: bisect(borders, line.middle))]
    if len(ruled) > 1:
        return ruled
    bands = bands_of(lines)
    is_narrow, *others = (end - start < _NARROW * lines[0].size for start, end in spans)
    # Columns of prose have sentences, those of a slide bullets, and those of a poem are all wide.
    is_bare = len(spans) > 2 and not any("。" in x.text or MARKER.match(x.text) for x in lines)
    opens = [min(line.start for line in band) <= left for band in bands]
    cells = 2 if is_narrow else 3
    is_grid = 3 * sum(len(band) >= cells for band in compress(bands, opens)) > 2 * sum(opens)
    if not (is_grid and (is_narrow or (is_bare and any(others)))):
        return [lines]
    # A line with nothing in the first column goes on from the row above.
    rows = groupby(zip(accumulate(opens), bands, strict=True), lambda each: each[0])
    return [[line for _, band in row for line in band] for _, row in rows]
