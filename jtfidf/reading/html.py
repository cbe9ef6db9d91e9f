"""HTML: the article, without navigation, ruby or code blocks."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from jtfidf.errors import import_extra
from jtfidf.reading import limits
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record

_NEVER_TEXT = """script, style, noscript, template, svg, iframe, button, select, textarea, rt, rp,
    pre > code, nav, aside, footer, body > header, [hidden], [aria-hidden=true], [role=navigation],
    [role=banner], [role=contentinfo], [role=complementary], .bibliographical_information,
    .notation_notes"""
_FURNITURE = re.compile(
    r"(?:^|[-_\s])(?:g?navi?|navigation|menu|breadcrumbs?|sidebar|side|footer|header|share|social"
    r"|related|ranking|comments?|ads?|banner|pager|pagination)(?:$|[-_\s])",
    re.IGNORECASE,
)
_BLOCKS = """p, div, br, li, dt, dd, td, th, h1, h2, h3, h4, h5, h6, pre, blockquote, section,
    article, figcaption, caption, hr, ul, ol, table"""
_BREAK = "\ue000"
_NESTING_TAG = re.compile(
    r"<(/?)(?:div|span|section|ul|ol|table|blockquote|b|i|em|font)[\s>]", re.IGNORECASE
)
_MAX_DEPTH = 10 * limits.MAX_NESTING


def read_html(source: Source, columns: Columns) -> Iterator[Record]:
    lexbor = import_extra("selectolax.lexbor", "files")
    markup = source.text(limits.MAX_UNPACKED_BYTES // 8)
    # Parsing takes time by the square of the depth.
    steps = (-1 if slash else 1 for slash in _NESTING_TAG.findall(markup))
    if any(depth > _MAX_DEPTH for depth in accumulate(steps)):
        raise limits.too_deep(_MAX_DEPTH)
    page = lexbor.LexborHTMLParser(markup)
    _remove(page.css(_NEVER_TEXT))
    articles = page.css("article")
    root = articles[0] if len(articles) == 1 else page.css_first("main, [role=main]")
    if root is None or not _size(root):
        root = page.body or page.root
    # The first heading is the title without the site's name.
    heading = root.css_first("h1") or page.css_first("title")
    title = " ".join(heading.text().split()) if heading else ""
    _remove([heading] if heading else [])
    # What holds most of the text is the article, whatever its class says.
    half = _size(root) / 2
    _remove(
        [
            node
            for node in root.css("[class], [id], ul, ol")
            if _is_furniture(node) and _size(node) < half
        ]
    )
    yield Record(None, title, _text(root))


def _remove(nodes: list[Any]) -> None:
    for node in reversed(nodes):
        node.decompose(recursive=False)


def _size(node: Any) -> int:
    return len(node.text(strip=True))


def _is_furniture(node: Any) -> bool:
    if node.tag in ("ul", "ol") and sum(map(_size, node.css("a"))) > 0.8 * _size(node):
        return True
    names = f"{node.attributes.get('class')} {node.attributes.get('id')}"
    return node.tag not in ("p", "h2", "h3", "span") and bool(_FURNITURE.search(names))


def _text(root: Any) -> str:
    for block in root.css("pre"):
        block.replace_with(_BREAK + block.text().replace("\n", _BREAK) + _BREAK)
    for block in root.css(_BLOCKS):
        block.insert_before(_BREAK)
        block.insert_after(_BREAK)
    text = re.sub(r"[ \t\f\r]+", " ", root.text())
    # A line break in the source is no space between Japanese characters.
    text = re.sub(r"(?<=[^\0-\x7f]) ?\n[ \n]*(?=[^\0-\x7f])", "", text)
    lines = (re.sub(r"[ \n]+", " ", line).strip() for line in text.split(_BREAK))
    return "\n".join(filter(None, lines))
