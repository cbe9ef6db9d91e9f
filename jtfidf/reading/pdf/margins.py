"""Running headers, footers and page numbers, which would cut the sentence that turns the page."""

from collections import defaultdict
from collections.abc import Iterator

from jtfidf.core.regex import regex
from jtfidf.reading.pdf.geometry import Page, Run

# - 3 -, (3), 3 / 12, p. 3, 3ページ, iv, 一二
_NUMBER = (
    r"[-–—―－‐(（\[ ]{0,3}(?:(?i:page|p\.) ?)?"
    r"(?:\d{1,4}|\b[ivx]{1,5}\b|\b[〇一二三四五六七八九十]{1,3}\b)"
    r"(?: ?(?:[/／]|of) ?\d{1,4})? ?(?:ページ|頁)?[-–—―－‐)）\] ]{0,3}"
)
_PAGE_NUMBER = regex(f"^{_NUMBER}(?: |$)|(?<= ){_NUMBER}$")
# 2024/03/05 15:04 or 3/5/24, 3:04 PM
_TIME = regex(r"(?<!\S)\d+[/.-]\d+[/.-]\d+,? \d+:\d\d(?: [AP]M)?(?!\S)")
_ADDRESS = regex(r"(?<!\S)(?:(?:https?|file)://|about:)")
_MARGIN = 0.16
_EDGE = 28
"""In points, a centimetre: authors leave wider margins."""


def remove_margins(pages: list[Page]) -> list[Run]:
    """Takes them off the pages. Returns one copy of each, as two slides may share a heading."""
    outer = [list(_outer_rows(page)) for page in pages]
    places: defaultdict[tuple[str, int], dict[Run, int]] = defaultdict(dict)
    for number, rows in enumerate(outer):
        for side, _, row in rows:
            for line in row:
                if (text := _unnumbered(line)) and not text.endswith("。"):
                    places[text, side][line] = number
    dropped: set[Run] = set()
    copies: dict[str, Run] = {}
    for (text, side), lines in places.items():
        first = next(iter(lines))
        level = min(lines, key=lambda line: line.size)
        # The title may say the same as the header, in larger letters.
        alike = [line for line in lines if line.is_sized_like(level)]
        held = {lines[line] for line in alike}
        if len(held) >= (2 if len(pages) <= 6 else 3) and not _varies(level, held, pages):
            dropped.update(alike)
            if lines[first] == 0 and side == first.turn:
                dropped.discard(first)
            else:
                copies.setdefault(text, first)
    for page, rows in zip(pages, outer, strict=True):
        for _, depth, row in rows:
            numbers = [line for line in row if not _unnumbered(line)]
            # A row of figures is part of a table.
            if len(numbers) == 1 and (depth == 0 or len(row) == 1) and len(row) <= 3:
                others = set(row) - {*numbers}
                if all(line in dropped or len(pages) > 1 for line in others):
                    dropped.update(numbers)
        page.runs = [line for line in page.runs if line not in dropped]
    return [line for line in copies.values() if line in dropped]


def _varies(line: Run, numbers: set[int], pages: list[Page]) -> bool:
    """満足, 不満 and 満足 head their own pages. But left and right pages may take turns."""
    return len({number % 2 for number in numbers}) > 1 and any(
        abs(other.start - line.start) + abs(other.middle - line.middle) < 1
        and other.is_sized_like(line)
        for number in range(min(numbers), max(numbers))
        if number not in numbers
        for other in pages[number].runs
    )


def remove_browser_stamp(page: Page) -> None:
    """A browser prints the time, the address and the title along the very edges of each page."""
    rows = [
        row
        for side, depth, row in _outer_rows(page)
        if side % 2 == depth == 0 and row[0].box(side).top - page.box.turned(side).top < _EDGE
    ]
    timed, addressed = (
        {word for row in rows if sign.search(" ".join(x.text for x in row)) for word in row}
        for sign in (_TIME, _ADDRESS)
    )
    if timed and addressed and len(page.runs) > len(timed | addressed):
        page.runs = [word for word in page.runs if word not in timed and word not in addressed]


def _unnumbered(line: Run) -> str:
    return _PAGE_NUMBER.sub("", line.text).strip()


def _outer_rows(page: Page) -> Iterator[tuple[int, int, list[Run]]]:
    """The two outermost rows along each side of the page, with their side and depth."""
    for side in range(4):
        paper = page.box.turned(side)
        limit = paper.top + _MARGIN * (paper.bottom - paper.top)
        boxes = {line: box for line in page.runs if (box := line.box(side)).top < limit}
        for depth in range(2):
            bottom = min((box.bottom for box in boxes.values()), default=0)
            row = {line: box for line, box in boxes.items() if box.top < bottom}
            # Lines that run into the page are its body.
            if not row or any(box.bottom - box.top > 2 * line.size for line, box in row.items()):
                break
            yield side, depth, list(row)
            boxes = {line: box for line, box in boxes.items() if line not in row}
