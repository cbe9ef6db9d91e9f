"""An HTML tree, and its text as blocks."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from jtfidf.core.errors import import_extra
from jtfidf.reading import limits
from jtfidf.reading.aozora import rare_characters
from jtfidf.reading.blocks import Block, Kind, joined

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = """p div br li dt dd td th tr pre blockquote section article figure figcaption caption hr
    ul ol dl table main header footer nav aside address details summary center form fieldset legend
    button"""
_BREAKS = {*HEADINGS, *_BLOCKS.split()}
_KINDS: dict[str, Kind] = {"li": "item", "dt": "item", "dd": "item"}
_KINDS |= dict.fromkeys(HEADINGS, "heading")
_INVISIBLE = "script, style, noscript, template, svg, iframe, select, textarea, rt, rp, pre > code"
# An HTML parser takes XHTML's <script/> for an open tag, which swallows the page.
_EMPTY_ELEMENT = re.compile(r"""(?i)<(?!br\b)([a-z]\w*)((?:\s[^<>]*["'\s])?)/>""")
_NESTING_TAG = re.compile(
    r"(?i)<(/?)(?:div|section|article|main|aside|nav|header|footer|[uod]l|table|blockquote)[\s>]"
)
_MAX_DEPTH = 10 * limits.MAX_NESTING


def parse(markup: str) -> Any:
    """The tree, without scripts, ruby and code blocks."""
    lexbor = import_extra("selectolax.lexbor", "files")
    markup = _EMPTY_ELEMENT.sub(r"<\1\2></\1>", markup)
    # Parsing takes time by the square of the depth.
    steps = (-1 if slash else 1 for slash in _NESTING_TAG.findall(markup))
    if any(depth > _MAX_DEPTH for depth in accumulate(steps)):
        raise limits.too_deep(_MAX_DEPTH)
    page = lexbor.LexborHTMLParser(markup)
    remove(page.css(_INVISIBLE))
    # Aozora Bunko draws 扭 as <img class="gaiji" alt="※(「てへん＋丑」、第4水準2-12-93)">.
    for image in page.css("img.gaiji[alt], img[alt^='※(']"):
        alt = image.attributes["alt"] or ""
        image.replace_with(rare_characters(f"※［＃{alt[2:-1]}］") if alt.startswith("※") else alt)
    # One that has no picture is a ※ and a note.
    for note in page.css(".main_text .notes"):
        before = note.prev
        if before is not None and before.tag == "-text" and before.text().endswith("※"):
            before.replace_with(before.text()[:-1] + rare_characters("※" + note.text()))
    return page


def remove(nodes: list[Any]) -> None:
    for node in reversed(nodes):
        node.decompose(recursive=False)


def is_link(node: Any) -> bool:
    """Whether it leads to another page. The name of an attached form or report is text."""
    target = node.attributes.get("href") if node.tag == "a" else None
    return target is not None and not target.lower().endswith((".pdf", ".docx", ".xlsx"))


def blocks_of(root: Any) -> list[Block]:
    blocks: list[Block] = []
    pieces: list[str] = []
    linked = 0
    for piece, holder, is_linked in _pieces(root):
        if piece is not None:
            pieces.append(piece)
            linked += len(piece.strip()) * is_linked
            continue
        if text := _tidy("".join(pieces)):
            kind: Kind = "row" if holder == "tr" else _KINDS.get(holder, "paragraph")
            blocks.append(Block(kind, text, int(holder[1]) if kind == "heading" else 0, linked))
        pieces, linked = [], 0
    return blocks


def _pieces(root: Any) -> Iterator[tuple[str | None, str, bool]]:
    """Each text, or None where a block ends; the tag that holds it; whether it is a link."""
    # A stack, since pages nest deeper than Python recurses.
    stack: list[tuple[Any, str, bool]] = [(None, "p", False), (root, "p", False)]
    while stack:
        node, holder, is_linked = stack.pop()
        if node is None:
            yield None, holder, False
        elif node.tag == "-text":
            for number, line in enumerate(
                node.text().split("\n") if holder == "pre" else [node.text()]
            ):
                if number:
                    yield None, holder, False
                yield line.replace("\t", " "), holder, is_linked
        else:
            if holder == "tr" and node.tag in ("td", "th"):
                yield "\t", holder, False
            elif node.tag in _BREAKS:
                yield None, holder, False
                holder = _holder(node, holder)
                stack.append((None, holder, False))
            is_linked = is_linked or is_link(node)
            children = list(node.iter(include_text=True))
            stack += [(child, holder, is_linked) for child in reversed(children)]


def _holder(node: Any, outer: str) -> str:
    if node.tag == "tr":
        # A table that lays out the page has paragraphs in its cells, and no rows of data.
        return "p" if node.css_first("p, div, br, li, table, h1, h2, h3, pre") else "tr"
    return node.tag if node.tag in _KINDS or node.tag == "pre" else outer


def _tidy(text: str) -> str:
    text = re.sub(r"[ \f\r]+", " ", text)
    # A line break in the source is no space between Japanese characters.
    text = re.sub(r"(?<=[^\0-\x7f]) ?\n[ \n]*(?=[^\0-\x7f])", "", text)
    return re.sub(r" ?\t ?", "\t", re.sub(r"[ \n]+", " ", text)).strip()


def text_of_markup(markup: str) -> str:
    """All of it, for HTML that has no site around it, such as a mail or a chapter."""
    page = parse(markup)
    return joined(blocks_of(page.body or page.root))
