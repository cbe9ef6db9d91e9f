"""Word documents: paragraphs, tables and text boxes, without ruby."""

from collections.abc import Iterator

from jtfidf.errors import import_extra
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record

# The library's own `paragraph.text` loses the base of ruby and tracked insertions.
# A text box is stored twice, the second time as a fallback.
_PIECES = """.//*[self::w:p or self::w:t or self::w:br or self::w:tab[parent::w:r]]
    [not(ancestor::w:rt or ancestor::w:moveFrom or ancestor::*[local-name()="Fallback"])]"""


def read_word(source: Source, columns: Columns) -> Iterator[Record]:
    document = import_extra("docx", "files").Document(source.archive().fp)
    pieces = document.element.body.xpath(_PIECES)
    text = "".join(
        (piece.text or "") if piece.tag.endswith("}t") else "\n" for piece in pieces
    ).strip()
    first = next((paragraph for paragraph in document.paragraphs if paragraph.text.strip()), None)
    title, _, body = text.partition("\n")
    if first is not None and first.style.name == "Title" and first.text.strip() == title.strip():
        yield Record(None, title, body)
    else:
        yield Record(None, "", text)
