"""Markdown: its prose, without code blocks, addresses or front matter."""

import html
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from jtfidf.errors import InputError
from jtfidf.reading import limits
from jtfidf.reading.dates import normal_date
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record, find_column
from jtfidf.reading.wrapping import unwrap

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?\n)??\1[ \t]*(?:\n|\Z)", re.DOTALL)
_HIDDEN_HTML = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|pre|rt|rp)\b(?:(?!<\1\b).)*?</\1>", re.DOTALL | re.IGNORECASE
)
# The marks of footnotes and of :::note boxes, which CommonMark lacks.
_EXTENSIONS = re.compile(
    r"\[\^\w{1,30}\]:? ?|^:::+ ?\w*(?: (?:info|warn|alert)$)?", re.MULTILINE | re.ASCII
)


def read_markdown(source: Source, columns: Columns) -> Iterator[Record]:
    from markdown_it import MarkdownIt

    fields, body = _split_front_matter(source.text())
    title = str(fields.pop(find_column("title", None, fields), ""))
    parser = MarkdownIt("commonmark", {"maxNesting": limits.MAX_NESTING + 2})
    blocks = parser.enable(["table", "strikethrough"]).parse(_EXTENSIONS.sub("", body))
    # Past its nesting limit the parser drops text without a word.
    if any(block.level > limits.MAX_NESTING for block in blocks):
        raise limits.too_deep()
    if not title and blocks and blocks[0].tag == "h1":
        title, blocks = _prose(blocks[1]), blocks[2:]
    paragraphs = (
        _prose(block).strip() for block in blocks if block.type in ("inline", "html_block")
    )
    yield Record(None, title, unwrap("\n\n".join(filter(None, paragraphs))), fields)


def _split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    import tomllib

    import yaml

    match = _FRONT_MATTER.match(text)
    if match is None:
        return {}, text
    matter = match[2] or ""
    try:
        # The base loader keeps "title: no" a string.
        fields = yaml.load(matter, yaml.BaseLoader) if match[1] == "---" else tomllib.loads(matter)
    except RecursionError:
        raise limits.too_deep() from None
    except (yaml.YAMLError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"its front matter is broken: {' '.join(str(error).split())}") from None
    if not isinstance(fields, dict) and matter.strip():
        # A paragraph or a heading between two rules.
        return {}, text
    # Nested values are settings of the site, and aliases can make them enormous.
    flat = {
        name: normal_date(value) if name == "date" else value
        for name, value in (fields or {}).items()
        if not any(
            isinstance(item, dict | list)
            for item in (value if isinstance(value, list) else [value])
        )
    }
    return flat, text[match.end() :]


def _prose(block: "Token") -> str:
    is_html = block.type == "html_block"
    markup = block.content if is_html else "".join(map(_inline, block.children or []))
    visible = re.sub(
        r"(?i)<(?:br|/?(?:p|div|li|t[dhr]|h\d))\b[^<>]*>", "\n", _HIDDEN_HTML.sub("", markup)
    )
    return html.unescape(re.sub(r"<[^<>]*>", "", visible))


def _inline(token: "Token") -> str:
    if token.type == "html_inline":
        return token.content
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    # Inline code is a word of its sentence. CommonMark leaves the stars of は**「x」**で in place.
    if token.type == "code_inline":
        return html.escape(token.content)
    return html.escape(token.content.replace("**", "")) if token.type == "text" else ""
