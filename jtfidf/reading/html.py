"""HTML: the article, without navigation, ruby or code blocks."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from jtfidf.errors import import_extra
from jtfidf.reading import limits
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record

# The buttons and hidden panels of an accordion are its questions and answers.
_NEVER_TEXT = """script, style, noscript, template, svg, iframe, select, textarea, rt, rp,
    pre > code, nav, aside, footer, body > header, button:not([aria-expanded], dt *, h2 *, h3 *),
    [hidden]:not(dd, [role=region], [role=tabpanel]), [aria-hidden=true]:not(dd, [role=region]),
    [role=navigation], [role=banner], [role=contentinfo], [role=complementary],
    .bibliographical_information, .notation_notes"""
_FURNITURE = re.compile(
    r"(?i)(?<!\S)(?:(?:site|page|global|l)[-_]?)?(?:header|footer|sidebar|breadcrumbs?|ads?|banner"
    r"|g?navi?|comments?(?:[-_](?:list|area|body|section))?)(?!\S)"
)
# id="market-share" and id="side-effects" are text, so these words count only beside many links.
_PERHAPS_FURNITURE = re.compile(
    r"(?i)(?<![a-z])(?:g?navi?|navigation|menu|breadcrumbs?|sidebar|side|footer|header|share|social"
    r"|related|recommend|ranking|ads?|banner|pager|pagination)(?![a-z])"
)
_BLOCKS = """p, div, br, li, dt, dd, td, th, h1, h2, h3, h4, h5, h6, pre, blockquote, section,
    article, figcaption, caption, hr, ul, ol, table"""
_BREAK = "\ue000"
_NESTING_TAG = re.compile(
    r"(?i)<(/?)(?:div|section|article|main|aside|nav|header|footer|[uod]l|table|blockquote)[\s>]"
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
    body = page.body or page.root
    title = _take_title(page, body)
    # What holds most of the text is the article, whatever its class says.
    half = _size(body) / 2
    named = body.css("[class], [id], ul, ol")
    _remove([node for node in named if _is_furniture(node) and _size(node) < half])
    yield Record(None, title, _text(_article(body)))


def _take_title(page: Any, body: Any) -> str:
    """The headline, which lacks the site's name: 再エネ加速へ｜毎朝新聞 → 再エネ加速へ"""
    named = page.css_first("title")
    full = " ".join(named.text().split()) if named else ""
    parts = [full, *map(str.strip, re.split(r"[|｜]| [-–—:] ", full))]
    headings = [(" ".join(node.text().split()), node) for node in body.css("h1, h2")]
    # A logo may be an <h1> too. Its text is the last part of <title>.
    headlines = [(text, node) for text, node in headings if text and text in parts[:2]]
    headlines += [
        (text, node) for text, node in headings if node.tag == "h1" and text not in ("", parts[-1])
    ]
    title, node = [*headlines, (full, None)][0]
    _remove([node] if node else [])
    return title


def _article(body: Any) -> Any:
    """Comments and teasers are <article>s too, so one is the story only if it is most of it."""
    for tags, share in (("main, [role=main]", 0.25), ("article", 0.5)):
        largest = max(body.css(tags), key=_size, default=body)
        body = largest if _size(largest) > share * _size(body) else body
    return body


def _remove(nodes: list[Any]) -> None:
    for node in reversed(nodes):
        node.decompose(recursive=False)


def _size(node: Any) -> int:
    return len(node.text(strip=True))


def _is_furniture(node: Any) -> bool:
    if node.tag in ("p", "h2", "h3", "span"):
        return False
    names = f"{node.attributes.get('class')} {node.attributes.get('id')}"
    if _FURNITURE.search(names):
        return True
    links = 0.3 if _PERHAPS_FURNITURE.search(names) else 0.8 if node.tag in ("ul", "ol") else None
    return links is not None and sum(map(_size, node.css("a"))) > links * _size(node)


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
