"""The text of one block of Markdown, without its tags and marks."""

import html
import re
from typing import TYPE_CHECKING

from jtfidf.core.regex import regex
from jtfidf.reading.blocks import PROSE_AS_CODE
from jtfidf.reading.scripts import text_of_runs

if TYPE_CHECKING:
    from markdown_it.token import Token

# 価格 < 100円 and a<bかつc>d have no tag.
_TAG = regex(
    r"""<(?P<name>/?[A-Za-z][\w:.-]*+)"""
    r"""(?:\s+[\w:@.-]++(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>]+))?)*+\s*/?>"""
    r"|<[!?][A-Za-z][^<>]*>",
    re.ASCII,
)
_BREAKING_TAG = regex(r"[bh]r|p|div|li|d[dt]|t[dhr]|h\d|summary|(?:fig)?caption|blockquote")
_HIDDEN_HTML = regex(
    r"<!--.*?(?:-->|\Z)"
    r"|<(script|style|pre|rt|rp|del|s|strike|\w+(?=\s[^<>]*line-through))\b(?:(?!<\1\b).)*?</\1>",
    re.DOTALL | re.IGNORECASE,
)
_SHIFTED = regex(r"(?i)<(su[pb])\b[^<>]*>((?:(?!<su[pb]\b).)*?)</\1>")
# CommonMark leaves the marks of は**「x」**で and は~~「x」~~で in place.
_LEFT_BOLD = regex(r"\*\*(?=[^\s*])((?:(?!\*\*).)+)\*\*", re.DOTALL)
_LEFT_STRUCK = regex(r"~~(?:[「『（【][^~\n]*|\w[^~\n]*[」』）】。、％%])~~")
# The stars of 2*3*4 and x**2, but not those of **Python**3 or iPhone**15**
_STARS = regex(
    r"(?<=[A-Za-z\d)])(?P<operator>\*\*?)(?=-?[A-Za-z\d(])"
    r"(?![A-Za-z\d.,]++(?P=operator)(?![-A-Za-z\d(]))"
    r"|(?<!\*)(?P<mark>\*++)[^\s*][^*\n]*+(?P=mark)(?!\*)"
)
_OPERATOR = "\ufdd0"
"""Stands for a star while the text is parsed. Unicode keeps it free for such uses."""


def with_operators_masked(markdown: str) -> str:
    return _STARS.sub(
        lambda stars: _OPERATOR * len(stars[0]) if stars["operator"] else stars[0], markdown
    )


def prose(block: "Token", closed: set[str]) -> str:
    if block.type in ("code_block", "fence"):
        is_unnamed = block.info.strip() in ("", "text", "txt", "plaintext")
        is_prose = is_unnamed and PROSE_AS_CODE.match(block.content[:500])
        return block.content.replace(_OPERATOR, "*") if is_prose else ""
    markup = block.content
    if block.type != "html_block":
        markup = "".join(map(_inline, block.children or []))
        markup = _LEFT_STRUCK.sub("", _LEFT_BOLD.sub(r"\1", markup))

    def plain(part: str) -> str:
        return html.unescape(_TAG.sub(lambda tag: _shown(tag, closed), part))

    # Each <sup> or <sub> gives the text before it, its name and its own text.
    parts = _SHIFTED.split(_HIDDEN_HTML.sub("", markup).replace(_OPERATOR, "*"))
    runs = [(plain(parts[0]), "")]
    for shift, inner, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        runs += [(plain(inner), shift.lower()), (plain(after), "")]
    return text_of_runs(runs)


def _shown(tag: re.Match[str], closed: set[str]) -> str:
    """What stands for a tag. One that is bare and never closed is text, as in List<String>."""
    name = (tag["name"] or "").lower().lstrip("/")
    if _BREAKING_TAG.fullmatch(name):
        return "\n"
    is_markup = name in closed or name in ("", "wbr") or "=" in tag[0] or tag[0].endswith("/>")
    return "" if is_markup else tag[0]


def _inline(token: "Token") -> str:
    if token.type == "html_inline":
        return token.content
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    if token.tag == "s":
        return "<del>" if token.type == "s_open" else "</del>"
    # Inline code is a word of its sentence.
    if token.type == "code_inline":
        return html.escape(token.content).replace("*", "&#42;").replace("~", "&#126;")
    return html.escape(token.content) if token.type == "text" else ""
