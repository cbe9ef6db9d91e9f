"""Word documents: the text as it reads with all changes accepted, and then its notes."""

import re
from collections.abc import Iterator
from typing import Any

from jtfidf.core.errors import import_extra
from jtfidf.reading.blocks import Block, joined
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record

# The library's own `paragraph.text` loses the base of ruby and tracked insertions.
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# A text box is stored twice, the second time as a fallback.
_UNREAD = {"rt", "del", "moveFrom", "Fallback", "pPr", "rPr"}
_SIGNS = {"br": "\n", "cr": "\n", "tab": "\n", "ptab": "\n", "noBreakHyphen": "-"}
# EQ \* jc2 \o\ad(\s\up 9(ひなん),避難)
_FIELD_RUBY = re.compile(r"\s*EQ\b.*?\\s\\(?:up|do) ?\d+\([^()]*\)[,;](.*)\)\s*")


def read_word(source: Source, columns: Columns) -> Iterator[Record]:
    docx = import_extra("docx", "files")
    document = docx.Document(source.archive().fp)
    reader = _Reader(document.styles.element)
    blocks = list(reader.blocks(document.element.body))
    for relation in document.part.rels.values():
        if relation.reltype.endswith(("/footnotes", "/endnotes")):
            for note in docx.oxml.parse_xml(relation.target_part.blob):
                # The note of a deleted or hidden sentence is still in the file.
                if (_tag(note), note.get(f"{_W}id")) in reader.cited:
                    blocks += reader.blocks(note)
    title = next((each for each in blocks if each.kind == "heading" and not each.level), None)
    if title:
        blocks.remove(title)
    yield Record(None, title.text.replace("\n", " ") if title else "", joined(blocks))


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _find(element: Any, path: str) -> Any:
    return element.find("/".join(_W + step for step in path.split("/")))


def _value(element: Any, path: str) -> str | None:
    """A property's value. A switch that has none is on."""
    found = _find(element, path)
    return None if found is None else found.get(f"{_W}val", "1")


class _Reader:
    def __init__(self, styles: Any) -> None:
        self._styles = {style.get(f"{_W}styleId"): style for style in styles.findall(f"{_W}style")}
        self.cited: set[tuple[str, str]] = set()

    def blocks(self, parent: Any) -> Iterator[Block]:
        carried = ""
        for element in parent:
            tag = _tag(element)
            if tag == "p":
                boxes: list[Any] = []
                text, carried = carried + self._text(element, boxes), ""
                # A paragraph whose end was deleted runs on into the next.
                if _find(element, "pPr/rPr/del") is not None:
                    carried = text
                elif text.strip():
                    yield self._paragraph(element, re.sub(r" *\n\s*", "\n", text).strip(" \n"))
                for box in boxes:
                    yield from self.blocks(box)
            elif tag == "tr":
                if _find(element, "trPr/del") is None:
                    cells = [joined(self.blocks(cell)) for cell in element]
                    if text := "\t".join(filter(None, cells)):
                        yield Block("row", text)
            elif tag not in _UNREAD:
                yield from self.blocks(element)
        if carried.strip():
            yield Block("paragraph", carried)

    def _paragraph(self, element: Any, text: str) -> Block:
        # Japanese Word gives 表題 an id such as a3, and keeps the English name.
        styles = self._lineage(_value(element, "pPr/pStyle"))
        for name in ((_value(style, "name") or "").lower() for style in styles):
            if name in ("title", "表題"):
                return Block("heading", text.strip())
            if level := re.fullmatch(r"(?:heading|見出し) ?([1-9])", name):
                return Block("heading", text, int(level[1]))
        is_item = any(_find(each, "pPr/numPr") is not None for each in (element, *styles))
        return Block("item" if is_item else "paragraph", text)

    def _lineage(self, name: str | None) -> list[Any]:
        """A style and those that it is based on."""
        found: list[Any] = []
        while (style := self._styles.get(name)) is not None and style not in found:
            found.append(style)
            name = _value(style, "basedOn")
        return found

    def _text(self, paragraph: Any, boxes: list[Any]) -> str:
        """The paragraph's own text. Its text boxes are added to `boxes`."""
        pieces, code = [], ""
        for element in self._visible(paragraph, _value(paragraph, "pPr/pStyle")):
            tag = _tag(element)
            if tag == "t":
                pieces.append(element.text or "")
            elif tag == "txbxContent":
                boxes.append(element)
            elif tag == "instrText":
                code += element.text or ""
            elif tag in ("fldChar", "fldSimple"):
                ruby = _FIELD_RUBY.fullmatch(element.get(f"{_W}instr", code))
                pieces.append(ruby[1] if ruby else "")
                code = ""
            elif tag in ("footnoteReference", "endnoteReference"):
                self.cited.add((tag.removesuffix("Reference"), element.get(f"{_W}id")))
            elif tag in _SIGNS:
                pieces.append(_SIGNS[tag])
        return "".join(pieces)

    def _visible(self, parent: Any, style: str | None) -> Iterator[Any]:
        for element in parent:
            tag = _tag(element)
            if tag not in _UNREAD and not (tag == "r" and self._is_hidden(element, style)):
                yield element
                if tag != "txbxContent":
                    yield from self._visible(element, style)

    def _is_hidden(self, run: Any, style: str | None) -> bool:
        holders = (run, *self._lineage(_value(run, "rPr/rStyle")), *self._lineage(style))
        switches = (_value(holder, "rPr/vanish") for holder in holders)
        return next(filter(None, switches), "0") in ("1", "true", "on")
