"""An HTML tree, and its text as blocks."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from jtfidf.core.errors import import_extra
from jtfidf.core.regex import regex
from jtfidf.reading import limits
from jtfidf.reading.aozora import rare_characters
from jtfidf.reading.blocks import BULLET, PROSE_AS_CODE, Block, Kind, joined
from jtfidf.reading.html_labels import part_labels
from jtfidf.reading.numerals import numeral, whole_number
from jtfidf.reading.scripts import Run, text_of_runs

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = """p div br li dt dd td th tr pre blockquote section article figure figcaption caption hr
    ul ol dl table main header footer nav aside address details summary center form fieldset legend
    button"""
_BREAKS = {*HEADINGS, *_BLOCKS.split()}
_KINDS: dict[str, Kind] = {"li": "item", "dt": "item", "dd": "item"}
_KINDS |= dict.fromkeys(HEADINGS, "heading")
_INVISIBLE = "script, style, noscript, template, svg, iframe, select, textarea, rt, rp"
_STRUCK = "del, s, strike, .line-through, [style*=line-through i]"
# An HTML parser takes XHTML's <script/> for an open tag, which swallows the page.
_EMPTY_ELEMENT = regex(r"""(?i)<(?!br\b)([a-z]\w*)((?:\s[^<>]*["'\s])?)/>""")
_NESTING_TAG = regex(
    r"(?i)<(/?)(?:div|section|article|main|aside|nav|header|footer|[uod]l|table|blockquote)[\s>]"
)
_SPACE = regex(r"[ \f\r\n]")
_MAX_DEPTH = 10 * limits.MAX_NESTING
_NUMERALS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_LONGEST_ROW = 300


def parse(markup: str) -> Any:
    """The tree, without scripts, ruby, code blocks and what is struck out."""
    lexbor = import_extra("selectolax.lexbor", "files")
    markup = _EMPTY_ELEMENT.sub(r"<\1\2></\1>", markup)
    # Parsing takes time by the square of the depth.
    steps = (-1 if slash else 1 for slash in _NESTING_TAG.findall(markup))
    if any(depth > _MAX_DEPTH for depth in accumulate(steps)):
        raise limits.too_deep(_MAX_DEPTH)
    page = lexbor.LexborHTMLParser(markup)
    remove(page.css(_INVISIBLE))
    # An emptied cell or item keeps the others in their places.
    for struck in reversed(page.css(_STRUCK)):
        remove(list(struck.iter(include_text=True)))
    remove([code for code in page.css("pre > code") if not PROSE_AS_CODE.match(code.text()[:500])])
    # Aozora Bunko draws 扭 as <img class="gaiji" alt="※(「てへん＋丑」、第4水準2-12-93)">.
    for image in page.css("img.gaiji[alt], img[alt^='※(']"):
        alt = image.attributes["alt"] or ""
        image.replace_with(rare_characters(f"※［＃{alt[2:-1]}］") if alt.startswith("※") else alt)
    # One that has no picture is a ※ and a note.
    for note in page.css(".main_text .notes"):
        before = note.prev
        if before is not None and before.tag == "-text" and before.text().endswith("※"):
            before.replace_with(before.text()[:-1] + rare_characters("※" + note.text()))
    part_labels(page)
    return page


def remove(nodes: list[Any]) -> None:
    for node in reversed(nodes):
        node.decompose(recursive=False)


def is_link(node: Any) -> bool:
    """Whether it leads to another page. The name of an attached form or report is text."""
    target = node.attributes.get("href") if node.tag == "a" else None
    return target is not None and not target.lower().endswith((".pdf", ".docx", ".xlsx"))


class _Place(NamedTuple):
    holder: str = "p"
    """The tag that decides its kind."""
    is_linked: bool = False
    lists: int = 0
    """How many list items it is in."""
    shift: str = ""
    """The tag that raises or lowers it."""


class _Opening(NamedTuple):
    """Of an item or a table. It belongs to the next block."""

    marker: str = ""
    is_table: bool = False


def blocks_of(root: Any) -> list[Block]:
    blocks: list[Block] = []
    pieces: list[Run] = []
    linked, opening = 0, _Opening()
    for piece, place in _pieces(root):
        if isinstance(piece, _Opening):
            opening = piece
        elif piece is not None:
            pieces.append((piece, place.shift))
            linked += len(piece.strip()) * place.is_linked
        else:
            if (text := text_of_runs(pieces)).strip():
                blocks.append(_block(_tidy(text), place, opening)._replace(linked=linked))
                opening = _Opening()
            pieces, linked = [], 0
    return blocks


def _block(text: str, place: _Place, opening: _Opening) -> Block:
    if place.holder == "tr":
        # Each cell begins with a tab.
        cells = text.rstrip().removeprefix("\t")
        return Block("row", cells, opens_table=opening.is_table)
    kind = _KINDS.get(place.holder, "paragraph")
    if kind == "heading":
        number = "" if opening.marker == BULLET else opening.marker
        return Block(kind, text.strip(), int(place.holder[1]), marker=number)
    # An item's later paragraphs are indented below it.
    return Block(kind, text.strip(), place.lists - bool(opening.marker), marker=opening.marker)


def _pieces(root: Any) -> Iterator[tuple[str | _Opening | None, _Place]]:
    """Each text, and None where a block ends."""
    # A stack, since pages nest deeper than Python recurses.
    stack: list[tuple[Any, _Place]] = [(None, _Place()), (root, _Place())]
    numbers: dict[int, str] = {}
    while stack:
        node, place = stack.pop()
        if node is None or isinstance(node, str | _Opening):
            yield node, place
        elif node.tag == "-text":
            lines = node.text().split("\n") if place.holder == "pre" else [node.text()]
            for number, line in enumerate(lines):
                if number:
                    yield None, place
                yield line.replace("\t", " "), place
        else:
            if place.holder == "tr" and node.tag in _BREAKS:
                is_cell = node.tag in ("td", "th")
                yield "\t" if is_cell else " ", place
                columns = whole_number(node.attributes.get("colspan"), 1)
                stack.append(("\t" * min(columns - 1, 20) if is_cell else " ", place))
            elif node.tag in _BREAKS:
                yield None, place
                place = _Place(
                    _holder(node, place.holder), place.is_linked, place.lists + (node.tag == "li")
                )
                if node.tag == "ol":
                    numbers |= _numbers(node)
                elif node.tag in ("li", "table"):
                    marker = numbers.get(node.mem_id, BULLET) if node.tag == "li" else ""
                    yield _Opening(marker, node.tag == "table"), place
                    # An empty item leaves no marker for what follows it.
                    stack.append((_Opening(), place))
                stack.append((None, place))
            if node.tag == "a" and is_link(node):
                place = place._replace(is_linked=True)
            elif node.tag in ("sup", "sub"):
                place = place._replace(shift=node.tag)
            stack += [(child, place) for child in reversed(list(node.iter(include_text=True)))]


def _numbers(ordered: Any) -> dict[int, str]:
    items = [child for child in ordered.iter() if child.tag == "li"]
    settings, markers = ordered.attributes, {}
    step = -1 if "reversed" in settings else 1
    number = whole_number(settings.get("start"), len(items) if step < 0 else 1)
    for item in items:
        number = whole_number(item.attributes.get("value"), number)
        markers[item.mem_id] = numeral(number, _NUMERALS.get(settings.get("type"), "")) + "."
        number += step
    return markers


def _holder(node: Any, outer: str) -> str:
    if node.tag == "tr":
        return "p" if _lays_out_the_page(node) else "tr"
    return node.tag if node.tag in _KINDS or node.tag == "pre" else outer


def _lays_out_the_page(row: Any) -> bool:
    """Such a row has paragraphs in its cells, and is no row of data."""
    if not row.css_first("p, div, br, li, table, h1, h2, h3, pre"):
        return False
    cells = [cell.tag for cell in row.iter()]
    if len(cells) < 2 or row.css_first("table, h1, h2, h3, pre"):
        return True
    is_large = len(row.text(strip=True)) > _LONGEST_ROW or len(row.css("a")) > 1
    return is_large and "th" not in cells


def _tidy(text: str) -> str:
    if not _SPACE.search(text):
        return text
    text = re.sub(r"[ \r]+", " ", text)
    # A line break in the source is no space between Japanese characters.
    text = re.sub(r"(?<=[^\0-\x7f]) ?\n[ \n]*(?=[^\0-\x7f])", "", text)
    return re.sub(r" ?\t ?", "\t", re.sub(r"[ \f\n]+", " ", text)).strip(" ")


def text_of_markup(markup: str) -> str:
    """All of it, for HTML that has no site around it, such as a mail or a chapter."""
    page = parse(markup)
    return joined(blocks_of(page.body or page.root))
