"""PDF: its text layer, with wrapped lines joined."""

import re
from collections import Counter
from collections.abc import Iterator

from jtfidf.errors import InputError, import_extra
from jtfidf.reading import limits
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record
from jtfidf.reading.wrapping import unwrap

_PAGE_NUMBER = re.compile(r"(?:^|(?<= ))[-– ]{0,3}\d{1,3}(?: ?/ ?\d{1,3})?[-– ]{0,3}$")
_MARGIN_LINES = 2


def read_pdf(source: Source, columns: Columns) -> Iterator[Record]:
    pdfium = import_extra("pypdfium2", "files")
    pages, size = [], 0
    with pdfium.PdfDocument(source.data()) as document:
        for page in document:
            # PDFium writes U+0002 or U+FFFE for a hyphen that it has joined across.
            text = re.sub("[\r\x02\ufffe]", "", page.get_textpage().get_text_range())
            pages.append(text.strip().split("\n"))
            size += len(text)
            if size > limits.MAX_CHARACTERS:
                raise limits.too_long()
    if not any(map(any, pages)):
        raise InputError("the PDF has no text. If it is a scan, run OCR on it first.")
    yield Record(None, "", unwrap("\n".join(_without_margins(pages))))


def _without_margins(pages: list[list[str]]) -> list[str]:
    """A running header or a page number would cut the word that runs over the page."""
    margins = [{*lines[:_MARGIN_LINES], *lines[-_MARGIN_LINES:]} for lines in pages]
    repeats = Counter(shape for lines in margins for shape in set(map(_unnumbered, lines)))
    kept, running = [], {}
    for number, lines in enumerate(pages):
        for place, line in enumerate(lines):
            shape = _unnumbered(line)
            # At the top of the first page it may be the title, and it cuts nothing.
            is_margin = place >= len(lines) - _MARGIN_LINES or (number and place < _MARGIN_LINES)
            if is_margin and repeats[shape] >= max(2, 0.4 * len(pages)) and "。" not in line:
                running[shape] = line
            elif shape or place not in (0, len(lines) - 1):
                kept.append(line)
    # Two slides may share a heading, so one copy of each stays, at the end.
    for shape in {"", *map(_unnumbered, pages[0][:_MARGIN_LINES])}:
        running.pop(shape, None)
    return [*kept, "", *running.values()] if running else kept


def _unnumbered(line: str) -> str:
    return _PAGE_NUMBER.sub("", line.strip())
