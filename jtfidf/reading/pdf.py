"""PDF: its text layer, with wrapped lines joined."""

import re
from collections.abc import Iterator

from jtfidf.errors import InputError, import_extra
from jtfidf.reading import limits
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record
from jtfidf.reading.wrapping import unwrap

# A page number would cut the word that runs over the page.
_PAGE_NUMBER = re.compile(r"\A[-– ]*\d{1,4}[-– ]*\n|\n[-– ]*\d{1,4}(?: ?/ ?\d+)?[-– ]*\Z")


def read_pdf(source: Source, columns: Columns) -> Iterator[Record]:
    pdfium = import_extra("pypdfium2", "files")
    pages, size = [], 0
    with pdfium.PdfDocument(source.data()) as document:
        for page in document:
            # PDFium writes U+0002 or U+FFFE for a hyphen that it has joined across.
            text = re.sub("[\r\x02\ufffe]", "", page.get_textpage().get_text_range())
            pages.append(_PAGE_NUMBER.sub("", text.strip()))
            size += len(text)
            if size > limits.MAX_CHARACTERS:
                raise limits.too_long()
    if not any(pages):
        raise InputError("the PDF has no text. If it is a scan, run OCR on it first.")
    yield Record(None, "", unwrap("\n".join(pages)))
