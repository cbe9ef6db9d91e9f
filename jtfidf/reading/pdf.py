"""PDF: its text layer, with wrapped lines joined."""

import re
from collections import Counter
from collections.abc import Iterator

from jtfidf.errors import InputError, import_extra
from jtfidf.reading import limits
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record
from jtfidf.reading.wrapping import unwrap

_PAGE_NUMBER = re.compile(r"[-– ]*\d{1,4}(?: ?/ ?\d+)?[-– ]*")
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


def _without_margins(pages: list[list[str]]) -> Iterator[str]:
    """A running header or a page number would cut the word that runs over the page."""
    margins = [{*lines[:_MARGIN_LINES], *lines[-_MARGIN_LINES:]} for lines in pages]
    repeats = Counter(shape for lines in margins for shape in set(map(_shape, lines)))
    for number, lines in enumerate(pages):
        for place, line in enumerate(lines):
            # At the top of the first page it may be the title, and it cuts nothing.
            is_margin = place >= len(lines) - _MARGIN_LINES or (
                number > 0 and place < _MARGIN_LINES
            )
            is_running = repeats[_shape(line)] >= max(2, 0.4 * len(pages)) and "。" not in line
            is_number = place in (0, len(lines) - 1) and _PAGE_NUMBER.fullmatch(line)
            if not (is_number or (is_margin and is_running)):
                yield line


def _shape(line: str) -> str:
    return re.sub(r"\d+", "0", line.strip())
