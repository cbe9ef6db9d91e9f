"""Paragraphs to blocks: larger type makes a heading, and lines side by side make a row."""

from collections.abc import Iterator
from statistics import median_low

from jtfidf.core.regex import regex
from jtfidf.reading.blocks import Block, row_of
from jtfidf.reading.pdf.paragraphs import Paragraph

_LARGER = 1.13
_LONGEST_HEADING = 60
_LEVELS = 3
# Word's bullets are private characters of the Symbol and Wingdings fonts.
_SYMBOL_BULLET = regex("^[\uf020-\uf0ff]")


def blocks_of(paragraphs: list[Paragraph]) -> Iterator[Block]:
    rows = _side_by_side(paragraphs)
    lines = [line for each in paragraphs for line in each.lines]
    body = median_low([line.size for line in lines for _ in line.text] or [0])
    sizes = [round(row[0].size) if _is_heading(row, body) else 0 for row in rows]
    largest_first = sorted(set(sizes), reverse=True)
    for row, size in zip(rows, sizes, strict=True):
        if size:
            level = min(largest_first.index(size) + 1, _LEVELS)
            yield Block("heading", " ".join(each.text for each in row), level)
        elif len(row) > 1 or "\t" in row[0].text:
            yield row_of("\t".join(each.text for each in row).split("\t"), opens_table=False)
        else:
            yield Block("paragraph", _SYMBOL_BULLET.sub("•", row[0].text))


def _is_heading(row: list[Paragraph], body: float) -> bool:
    text = "".join(each.text for each in row)
    is_worded = (
        sum(map(str.isalpha, text)) > 1
        and not {"。", "@", "\t"} & {*text}
        and text[-1] not in "．、，"
    )
    return is_worded and len(text) <= _LONGEST_HEADING and row[-1].size > _LARGER * body


def _side_by_side(paragraphs: list[Paragraph]) -> list[list[Paragraph]]:
    rows: list[list[Paragraph]] = []
    for each in paragraphs:
        if rows and _is_next_cell(rows[-1][-1], each):
            rows[-1].append(each)
        else:
            rows.append([each])
    return rows


def _is_next_cell(left: Paragraph, right: Paragraph) -> bool:
    """Two paragraphs of several lines may be the page's columns."""
    first, second = left.lines[0], right.lines[0]
    top, bottom = (
        max(first.middle, second.middle),
        min(left.lines[-1].middle, right.lines[-1].middle),
    )
    return (
        min(len(left.lines), len(right.lines)) == 1
        and first.turn == second.turn
        and first.is_sized_like(second)
        and top - bottom < 0.3 * first.size
        and first.end < second.start
    )
