"""HTML: the article, without navigation, ruby or code blocks."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from jtfidf.errors import import_extra
from jtfidf.reading import limits
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record

# The buttons of an accordion are its questions. The classes are Aozora Bunko's and Wikipedia's.
_NEVER_TEXT = """script, style, noscript, template, svg, iframe, select, textarea, rt, rp,
    pre > code, nav, aside, footer, button:not([aria-expanded], dt *, h2 *, h3 *),
    [role=navigation], [role=contentinfo], [role=complementary], .bibliographical_information,
    .notation_notes, .main_text .notes, .notation_notes ~ #card, .mw-editsection, sup.reference,
    .noprint, #catlinks"""
# Unless it holds most of the text. The hidden panels of an accordion are its answers.
_SELDOM_TEXT = """body > header, [role=banner], :is(#header, .header):not(article *, main *),
    :is([hidden], [aria-hidden=true]):not(dd, [role=region], [role=tabpanel])"""
_COMMENTS = "#comments, .comments, .comment-list, .comments-area, :is(article, li).comment"
_FURNITURE = re.compile(
    r"(?i)(?<!\S)(?:(?:site|page|global|l)[-_]?header"
    r"|(?:(?:site|page|global|l)[-_]?)?(?:footer|sidebar|breadcrumbs?|ads?|banner|g?navi?))(?!\S)"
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
    title, heading = _headline(page, body)
    root = _story(body, heading)
    _remove([heading] if heading else [])
    # A thread is nothing but its comments, so there they stay.
    comments = root.css(_COMMENTS)
    _remove(comments if root.css_first(f"p:not(:is({_COMMENTS}) *)") else [])
    # What holds most of the text is the story, whatever its class says.
    half = _size(root) / 2
    _remove([node for node in root.css(_SELDOM_TEXT) if _size(node) < half])
    named = root.css("[class], [id], ul, ol")
    _remove([node for node in named if _is_furniture(node) and _size(node) < half])
    yield Record(None, title, _text(root))


def _headline(page: Any, body: Any) -> tuple[str, Any]:
    """The title without the site's name (再エネ加速へ｜毎朝新聞), and its heading if it has one."""
    named = page.css_first("title")
    full = " ".join(named.text().split()) if named else ""
    parts = [full, *map(str.strip, re.split(r"[|｜]| [-–—:] ", full))]
    headings = [(" ".join(node.text().split()), node) for node in body.css("h1, h2")]
    headlines = [(text, node) for text, node in headings if text and text in parts[:2]]
    # A logo may be an <h1> too. Its text is the last part of <title>.
    headlines += [
        (text, node) for text, node in headings if node.tag == "h1" and text not in ("", parts[-1])
    ]
    return [*headlines, (full, None)][0]


def _story(body: Any, heading: Any) -> Any:
    """Comments and teasers are <article>s too. The story is the one that has the headline."""
    main = max(body.css("main, [role=main]"), key=_size, default=body)
    root = main if 4 * _size(main) > _size(body) else body
    while heading is not None and heading.tag != "article":
        heading = heading.parent
    # On a blog's front page, every post has a heading like it.
    is_story = heading is not None and len(root.css("article h1")) <= 1
    return heading if is_story and 2 * _size(heading) > _size(root) else root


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
