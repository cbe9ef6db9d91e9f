"""PowerPoint: the text of each shown slide, followed by its speaker's notes."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from jtfidf.reading.blocks import BULLET, Block, joined, one_line, row_of
from jtfidf.reading.columns import Columns
from jtfidf.reading.decoding import Source
from jtfidf.reading.numerals import numeral, whole_number
from jtfidf.reading.office import drawn_text, figure_blocks, related
from jtfidf.reading.records import Record

_TITLES = ("title", "ctrTitle")
_MARGINS = ("sldNum", "dt", "ftr", "hdr")
# A list's scheme, such as alphaLcParenR, names its numerals and then the signs around them.
_NUMERALS = {
    "alphaLc": "lowerLetter",
    "alphaUc": "upperLetter",
    "romanLc": "lowerRoman",
    "romanUc": "upperRoman",
    "circleNum": "decimalEnclosedCircle",
}
_SIGNS = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}."}


def read_slides(source: Source, columns: Columns) -> Iterator[Record]:
    archive, index = source.archive(), "ppt/presentation.xml"
    parts = related(archive, index)
    blocks: list[Block] = []
    for entry in fromstring(archive.read(index)).findall("{*}sldIdLst/{*}sldId"):
        name = next(parts[value].name for key, value in entry.items() if key.endswith("}id"))
        slide = fromstring(archive.read(name))
        if slide.get("show") not in ("0", "false"):
            # Shapes are stored from back to front, so the title may come late.
            blocks += sorted(_blocks(slide), key=lambda block: block.kind != "heading")
            blocks += figure_blocks(archive, name)
            for part in related(archive, name).values():
                if "/notesSlides/" in part.name:
                    blocks += _blocks(fromstring(archive.read(part.name)), "notes")
    title = next((block for block in blocks[:5] if block.kind == "heading"), None)
    if title:
        blocks.remove(title)
    yield Record(None, one_line(title.text) if title else "", joined(blocks))


def _blocks(parent: Element, role: str = "") -> Iterator[Block]:
    """`role` is that of the placeholder that holds them."""
    if (placeholder := parent.find("{*}nvSpPr/{*}nvPr/{*}ph")) is not None:
        kind = placeholder.get("type", "body")
        role = role if kind == "body" and role == "notes" else kind
    if role in _MARGINS:
        return
    yield from _paragraphs(parent, role)
    for element in parent:
        if element.tag.endswith("}tr"):
            cells = (joined(_blocks(cell)) for cell in element.findall("{*}tc"))
            yield row_of(cells, element is parent.find("{*}tr"))
        elif not element.tag.endswith(("}Fallback", "}p")):
            yield from _blocks(element, role)


def _paragraphs(body: Element, role: str) -> Iterator[Block]:
    written = [(each, text) for each in body.findall("{*}p") if (text := drawn_text(each))]
    if role in _TITLES and written:
        yield Block("heading", " ".join(text for _, text in written), 1)
        return
    counts: dict[int, int] = {}
    for paragraph, text in written:
        settings = paragraph.find("{*}pPr")
        depth = 0 if settings is None else whole_number(settings.get("lvl"), 0)
        counts = {level: count for level, count in counts.items() if level <= depth}
        if (numbered := paragraph.find("{*}pPr/{*}buAutoNum")) is not None:
            counts[depth] = counts.get(depth, whole_number(numbered.get("startAt"), 1) - 1) + 1
            yield Block(
                "item", text, depth, marker=_number(counts[depth], numbered.get("type", ""))
            )
            continue
        counts.pop(depth, None)
        # A slide's body has its bullets from the master, unless a paragraph turns them off.
        inherits = role in ("body", "obj") and paragraph.find("{*}pPr/{*}buNone") is None
        if inherits or paragraph.find("{*}pPr/{*}buChar") is not None:
            yield Block("item", text, depth, marker=BULLET)
        else:
            yield Block("paragraph", text)


def _number(count: int, scheme: str) -> str:
    style = next((style for name, style in _NUMERALS.items() if scheme.startswith(name)), "")
    signs = next((signs for name, signs in _SIGNS.items() if scheme.endswith(name)), "{}")
    return signs.format(numeral(count, style))
