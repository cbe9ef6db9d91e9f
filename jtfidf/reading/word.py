"""Word documents: paragraphs, tables and text boxes, without ruby."""

from collections.abc import Iterator

from jtfidf.errors import import_extra
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record

# The library's own `paragraph.text` loses the base of ruby and tracked insertions.
# A text box is stored twice, the second time as a fallback.
_PIECES = """.//*[self::w:p or self::w:t or self::w:br or self::w:noBreakHyphen
    or self::w:tab[parent::w:r]]
    [not(ancestor::w:rt or ancestor::w:moveFrom or ancestor::*[local-name()="Fallback"])]"""
_SIGNS = {"p": "\n", "br": "\n", "tab": "\n", "noBreakHyphen": "-"}


def read_word(source: Source, columns: Columns) -> Iterator[Record]:
    document = import_extra("docx", "files").Document(source.archive().fp)
    pieces = document.element.body.xpath(_PIECES)
    text = "".join(
        _SIGNS.get(piece.tag.rpartition("}")[2]) or piece.text or "" for piece in pieces
    ).strip()
    titles = (each.text.strip() for each in document.paragraphs[:10] if each.style.name == "Title")
    title, lines = next(titles, ""), [line.strip(" ") for line in text.split("\n")]
    if title and title in lines:
        lines.remove(title)
        yield Record(None, title, "\n".join(lines))
    else:
        yield Record(None, "", text)
