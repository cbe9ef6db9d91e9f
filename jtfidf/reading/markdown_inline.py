"""The text of one block of Markdown, without its tags and marks."""

import html
import re
from typing import TYPE_CHECKING

from jtfidf.core.regex import regex
from jtfidf.reading.blocks import PROSE_AS_CODE
from jtfidf.reading.html_fragments import without_tags

if TYPE_CHECKING:
    from markdown_it.token import Token

# CommonMark leaves the marks of は**「x」**で and は~~「x」~~で in place.
_LEFT_BOLD = regex(r"\*\*(?=[^\s*])((?:(?!\*\*).)+)\*\*", re.DOTALL)
_LEFT_STRUCK = regex(r"~~(?:[「『（【][^~\n]*|\w[^~\n]*[」』）】。、％%])~~")
# The stars of 2*3*4 and x**2, but not those of **Python**3 or iPhone**15**
_STARS = regex(
    r"(?<=[A-Za-z\d)])(?P<operator>\*\*?)(?=-?[A-Za-z\d(])"
    r"(?![A-Za-z\d.,]++(?P=operator)(?![-A-Za-z\d(]))"
    r"|(?<!\*)(?P<mark>\*++)[^\s*][^*\n]*+(?P=mark)(?!\*)"
)
# すご~~い and 10~~20人 draw a line, and strike nothing out.
_TILDES = regex(
    r"(?<=[ぁ-ん])(?<![はがをにでとのも])~~(?=[いうんっ])|(?<=\d)~~(?=\d)|(?P<struck>~~[^~\n]+~~)"
)
_OPERATOR, _TILDE = "\ufdd0", "\ufdd1"
"""Stand for * and ~ while the text is parsed. Unicode keeps them free for such uses."""
_UNMASKED = str.maketrans(_OPERATOR + _TILDE, "*~")


def with_operators_masked(markdown: str) -> str:
    markdown = _TILDES.sub(lambda tildes: tildes["struck"] or 2 * _TILDE, markdown)
    return _STARS.sub(
        lambda stars: _OPERATOR * len(stars[0]) if stars["operator"] else stars[0], markdown
    )


def prose(block: "Token", closed: set[str]) -> str:
    if block.type in ("code_block", "fence"):
        is_unnamed = block.info.strip() in ("", "text", "txt", "plaintext")
        is_prose = is_unnamed and PROSE_AS_CODE.match(block.content[:500])
        return block.content.translate(_UNMASKED) if is_prose else ""
    markup = block.content
    if block.type != "html_block":
        markup = "".join(map(_inline, block.children or []))
        markup = _LEFT_STRUCK.sub("", markup)
    return without_tags(_LEFT_BOLD.sub(r"\1", markup), closed).translate(_UNMASKED)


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
