"""Word documents: the text as it reads with all changes accepted, and then its notes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from jtfidf.core.errors import InputError
from jtfidf.core.regex import regex
from jtfidf.reading.blocks import Block, joined, one_line, row_of
from jtfidf.reading.columns import Columns
from jtfidf.reading.decoding import Source
from jtfidf.reading.numerals import whole_number
from jtfidf.reading.office import figure_blocks, related
from jtfidf.reading.records import Record
from jtfidf.reading.scripts import text_of_runs
from jtfidf.reading.word_lists import Lists
from jtfidf.reading.word_xml import W, find, parse, value

# A text box is stored twice, the second time as a fallback.
_UNREAD = {"rt", "del", "moveFrom", "Fallback", "pPr", "rPr"}
_SIGNS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\n", "noBreakHyphen": "-"}
_WITHDRAWING = ("vanish", "strike", "dstrike")
_SHIFTS = {"superscript": "sup", "subscript": "sub"}
_ON = ("1", "true", "on")
_BODY_LEVEL = 10
# EQ \* jc2 \o\ad(\s\up 9(ひなん),避難)
_FIELD_RUBY = regex(r"(?i)\s*EQ\b.*?\\s\\(?:up|do) ?\d+\([^()]*\)[,;](?!\\s)(.*)\)\s*")
# eq \o\ac(○,秘), or 株式会社 in one square: eq \o(\s\up 6(株式),\s\do 2(会社))
_FIELD_OVERLAY = regex(r"(?i)\s*EQ\s+\\o(?:\s*\\a[lcr])?\s*\((.*)\)\s*")
_OVERLAY_MARKS = regex(r"\\s\\(?:up|do) ?\d+|[(),;○◯〇□△◇]")
_WIDEST_SPAN = 63


def read_word(source: Source, columns: Columns) -> Iterator[Record]:
    archive = source.archive()
    main = {part.kind: part.name for part in related(archive).values()}["officeDocument"]
    names = {part.kind: part.name for part in related(archive, main).values()}
    styles, numbering, *notes = (
        archive.read(names[kind]) if kind in names else b"<none/>"
        for kind in ("styles", "numbering", "footnotes", "endnotes")
    )
    if (body := find(parse(archive.read(main)), "body")) is None:
        raise InputError("it is an Office file, but no Word document. Give it its real suffix.")
    reader = _Reader(_styles(styles), Lists(parse(numbering)))
    blocks = [*reader.blocks(body), *figure_blocks(archive, main)]
    for note in chain.from_iterable(map(parse, notes)):
        # The note of a deleted or hidden sentence is still in the file.
        if (_tag(note), note.get(f"{W}id")) in reader.cited:
            blocks += reader.blocks(note)
    title = next((each for each in blocks if each.kind == "heading" and not each.level), None)
    if title:
        blocks.remove(title)
    yield Record(None, one_line(title.text) if title else "", joined(blocks))


@lru_cache(maxsize=1)
def _styles(xml: bytes) -> dict[str | None, Any]:
    """Files made from one template have the same styles, which may be most of their XML."""
    return {style.get(f"{W}styleId"): style for style in parse(xml).findall(f"{W}style")}


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _drawn_by_field(code: str) -> str:
    if ruby := _FIELD_RUBY.fullmatch(code):
        return ruby[1]
    text = _OVERLAY_MARKS.sub("", overlay[1]) if (overlay := _FIELD_OVERLAY.fullmatch(code)) else ""
    # A circled 21 must not run into the number after it.
    return f"({text})" if text.isdecimal() else text


def _children(parent: Any) -> Any:
    """A content control that nobody filled in holds only its prompt."""
    is_prompt = parent.tag == f"{W}sdt" and value(parent, "sdtPr/showingPlcHdr") in _ON
    return () if is_prompt else parent


def _columns(element: Any, path: str, default: int) -> int:
    return min(whole_number(value(element, path), default), _WIDEST_SPAN)


class _Reader:
    def __init__(self, styles: dict[str | None, Any], lists: Lists) -> None:
        self._styles, self._lists = styles, lists
        self.cited: set[tuple[str, str]] = set()

    def blocks(self, parent: Any) -> Iterator[Block]:
        carried = ""
        for element in _children(parent):
            tag = _tag(element)
            if tag == "p":
                boxes: list[Any] = []
                text, carried = carried + self._text(element, boxes), ""
                # A paragraph whose end was deleted runs on into the next.
                if find(element, "pPr/rPr/del") is not None:
                    carried = text
                else:
                    # An empty paragraph takes a number of its list too.
                    text = re.sub(r" *\n\s*", "\n", re.sub(r"\t+", "\t", text)).strip(" \n\t")
                    block = self._paragraph(element, text)
                    yield from [block] * bool(text.strip())
                for box in boxes:
                    yield from self.blocks(box)
            elif tag == "tr":
                if find(element, "trPr/del") is None:
                    yield from self._row(element, element is find(parent, "tr"))
            elif tag not in _UNREAD:
                yield from self.blocks(element)
        if carried.strip():
            yield Block("paragraph", carried)

    def _row(self, row: Any, is_first: bool) -> Iterator[Block]:
        elements = [cell for cell in row if _tag(cell) in ("tc", "sdt", "customXml")]
        cells = [list(self.blocks(cell)) for cell in elements]
        # A box around paragraphs, or a table that lays out the page, has no rows of data.
        if len(cells) == 1 or any(block.kind == "row" for cell in cells for block in cell):
            yield from (block for cell in cells for block in cell)
        else:
            texts = [""] * _columns(row, "trPr/gridBefore", 0)
            for element, cell in zip(elements, cells, strict=True):
                texts.append(" ".join(f"{each.marker} {each.text}" for each in cell))
                span = _columns(next(element.iter(f"{W}tc"), None), "tcPr/gridSpan", 1)
                texts += [""] * (span - 1)
            yield row_of(texts, is_first)

    def _paragraph(self, element: Any, text: str) -> Block:
        styles = self._lineage(value(element, "pPr/pStyle"))

        def inherited(path: str) -> str | None:
            return next(filter(None, (value(each, path) for each in (element, *styles))), None)

        depth = whole_number(inherited("pPr/numPr/ilvl"), 0)
        marker = self._lists.next_marker(inherited("pPr/numPr/numId"), depth)
        # Japanese Word gives 表題 an id such as a3, and keeps the English name.
        names = [(value(style, "name") or "").lower() for style in styles]
        if "title" in names or "表題" in names:
            return Block("heading", text.strip())
        named = (re.fullmatch(r"(?:heading|見出し) ?([1-9])", name) for name in names)
        outlined = whole_number(inherited("pPr/outlineLvl"), _BODY_LEVEL - 1) + 1
        level = next((int(match[1]) for match in named if match), outlined)
        # Rules often set whole articles in a heading's style, for its numbers.
        if level < _BODY_LEVEL and not (marker and text.endswith("。")):
            return Block("heading", text, level, marker=marker)
        return Block("item", text, depth, marker=marker) if marker else Block("paragraph", text)

    def _lineage(self, name: str | None) -> list[Any]:
        """A style and those that it is based on."""
        found: list[Any] = []
        while (style := self._styles.get(name)) is not None and style not in found:
            found.append(style)
            name = value(style, "basedOn")
        return found

    def _text(self, paragraph: Any, boxes: list[Any]) -> str:
        """The paragraph's own text. Its text boxes are added to `boxes`."""
        pieces, code = [], ""
        for element, shift in self._visible(paragraph, value(paragraph, "pPr/pStyle"), ""):
            tag = _tag(element)
            if tag == "t":
                pieces.append((element.text or "", shift))
            elif tag == "txbxContent":
                boxes.append(element)
            elif tag == "instrText":
                code += element.text or ""
            elif tag in ("fldChar", "fldSimple"):
                pieces.append((_drawn_by_field(element.get(f"{W}instr", code)), ""))
                code = ""
            elif tag in ("footnoteReference", "endnoteReference"):
                self.cited.add((tag.removesuffix("Reference"), element.get(f"{W}id")))
            elif tag in _SIGNS:
                pieces.append((_SIGNS[tag], ""))
        return text_of_runs(pieces)

    def _visible(self, parent: Any, style: str | None, shift: str) -> Iterator[tuple[Any, str]]:
        """Each element, and whether it is raised or lowered."""
        for element in _children(parent):
            tag, own = _tag(element), shift
            if tag == "r":
                font = self._font(element, style)
                if any(font.get(switch) in _ON for switch in _WITHDRAWING):
                    continue
                own = _SHIFTS.get(font.get("vertAlign", ""), "")
            if tag not in _UNREAD:
                yield element, own
                if tag != "txbxContent":
                    yield from self._visible(element, style, own)

    def _font(self, run: Any, style: str | None) -> dict[str, str]:
        """A run's own properties, over those of its styles. A switch that has no value is on."""
        holders = (run, *self._lineage(value(run, "rPr/rStyle")), *self._lineage(style))
        return {
            _tag(each): each.get(f"{W}val", "1")
            for holder in reversed(holders)
            for font in holder.findall(f"{W}rPr")
            for each in font
        }
