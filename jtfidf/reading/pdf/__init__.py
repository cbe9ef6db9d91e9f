"""PDF: its text layer in reading order, a paragraph a line.

The steps are glyphs → upright → grids, sheets → tables → lines → margins → columns →
edges → paragraphs → structure.
"""

from collections.abc import Iterator
from itertools import groupby

from jtfidf.core.errors import InputError, InputWarning, import_extra
from jtfidf.reading.blocks import Block, joined
from jtfidf.reading.columns import Columns
from jtfidf.reading.decoding import Source
from jtfidf.reading.pdf.columns import columns_of
from jtfidf.reading.pdf.geometry import UNKNOWN, Page
from jtfidf.reading.pdf.lines import lines_of
from jtfidf.reading.pdf.margins import remove_browser_stamp, remove_margins
from jtfidf.reading.pdf.paragraphs import paragraphs_of
from jtfidf.reading.pdf.structure import blocks_of
from jtfidf.reading.pdf.tables import continue_rows
from jtfidf.reading.records import Record
from jtfidf.reading.tables import Found

_STAMP = 40
"""A scan may carry this many characters: a page number, a date or the scanner's name."""
_OUTLINES = 1000
"""So many curves on a page without text are probably letters, converted to outlines."""


def read_pdf(source: Source, columns: Columns) -> Iterator[Record | Found]:
    import_extra("pdfminer", "files")
    from jtfidf.reading.pdf.glyphs import printed_pages

    pages = []
    for page in printed_pages(source.data()):
        remove_browser_stamp(page)
        page.runs = lines_of(page)
        pages.append(page)
    if not any(page.runs for page in pages):
        raise InputError("the PDF has no text. If it is a scan, run OCR on it first.")
    for problem in _unread(pages):
        yield "", problem
    if pages := [page for page in pages if not _is_garbled(page)]:
        yield Record(None, "", joined(_layout(pages)))


def _layout(pages: list[Page]) -> list[Block]:
    running = remove_margins(pages)
    continue_rows(pages)
    body = paragraphs_of(
        column for number, page in enumerate(pages) for column in columns_of(page, number)
    )
    written = {line.text for each in body for line in each.lines}
    once = (Block("paragraph", line.text) for line in running if line.text not in written)
    return [*blocks_of(body), *once]


def _is_garbled(page: Page) -> bool:
    return 3 * page.text.count(UNKNOWN) > len(page.text)


def _unread(pages: list[Page]) -> Iterator[InputError | InputWarning]:
    """What is printed but cannot be read. A cover or an odd figure is only worth a warning."""
    numbered = dict(enumerate(pages, 1))
    if unknown := [number for number, page in numbered.items() if UNKNOWN in page.text]:
        kind = InputError if any(map(_is_garbled, pages)) else InputWarning
        count = sum(page.text.count(UNKNOWN) for page in pages)
        yield kind(
            f"{_listed(unknown)}: a font does not say what {count:,} of the characters are."
            " Run OCR on the PDF to read them."
        )
    pictures = [
        number
        for number, page in numbered.items()
        if (page.pictured > 0.7 and _is_stamped(page))
        or (not page.runs and (page.pictured > 0.25 or page.curves > _OUTLINES))
    ]
    if pictures:
        covers = {1, len(pages)} if len(pages) > 3 else {1}
        inner = set(pictures) - covers
        is_scan = 4 * len(inner) > len(pages) or (len(inner) > 1 and 10 * len(inner) > len(pages))
        yield (InputError if is_scan else InputWarning)(
            f"{_listed(pictures)}: a picture in place of text. If it is a scan, run OCR on the PDF."
        )


def _is_stamped(page: Page) -> bool:
    """Whether its few characters are only in the margins."""
    _, top, _, bottom = page.box
    margin = (bottom - top) / 10
    in_body = any(top + margin < line.box(0).top < bottom - margin for line in page.runs)
    return not (in_body or page.hidden) and len(page.text) <= _STAMP


def _listed(numbers: list[int]) -> str:
    """[2, 3, 4, 9] → pages 2-4, 9"""
    ranges = []
    for _, group in groupby(enumerate(numbers), lambda each: each[1] - each[0]):
        first, *rest = (number for _, number in group)
        ranges.append(f"{first}-{rest[-1]}" if rest else str(first))
    return f"page{'s' * (len(numbers) > 1)} {', '.join(ranges)}"
