"""Markdown: its prose, without code blocks, addresses or front matter."""

import html
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from jtfidf.core.errors import InputError
from jtfidf.core.regex import regex
from jtfidf.reading import limits
from jtfidf.reading.blocks import BULLET, PROSE_AS_CODE, Block, joined, row_of
from jtfidf.reading.columns import Columns, find_column
from jtfidf.reading.dates import normal_date
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Record
from jtfidf.reading.wrapping import unwrap

if TYPE_CHECKING:
    from markdown_it.token import Token

# YAML may close with three dots.
_FRONT_MATTER = regex(
    r"\s*((---)|\+\+\+)[ \t]*\n(?P<matter>.*?\n)??(?(2)(?:---|\.\.\.)|\1)[ \t]*(?:\n|\Z)", re.DOTALL
)
# 価格 < 100円 and a<bかつc>d have no tag.
_TAG = regex(
    r"""<(?P<name>/?[A-Za-z][\w:.-]*+)"""
    r"""(?:\s+[\w:@.-]++(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>]+))?)*+\s*/?>"""
    r"|<[!?][A-Za-z][^<>]*>",
    re.ASCII,
)
_END_TAG = regex(r"</([\w:.-]+)\s*>")
_BREAKING_TAG = regex(r"[bh]r|p|div|li|d[dt]|t[dhr]|h\d|summary|(?:fig)?caption|blockquote")
_HIDDEN_HTML = regex(
    r"<!--.*?(?:-->|\Z)|<(script|style|pre|rt|rp)\b(?:(?!<\1\b).)*?</\1>", re.DOTALL | re.IGNORECASE
)
# What CommonMark lacks: footnotes, :::note and [!NOTE] boxes, formulas, and the tags of templates.
_EXTENSIONS = regex(
    r"\[\^\w{1,30}\]:? ?|^:::+ ?\w*(?: (?:info|warn|alert) *$)?|\[![A-Z]{3,9}\]"
    r"|^\$\$[^$`]{1,2000}\$\$[ \t]*$|\{\{[<%][^{}\n]*[>%]\}\}|\{%[^{}\n]*%\}",
    re.MULTILINE | re.ASCII,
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
    closed = {name.lower() for name in _END_TAG.findall(body)}
    if not title and blocks and blocks[0].tag == "h1":
        title, blocks = _prose(blocks[1], closed), blocks[2:]
    yield Record(None, title, unwrap(joined(_blocks(blocks, closed), gap="\n\n")), fields)


def _blocks(tokens: list["Token"], closed: set[str]) -> Iterator[Block]:
    # The next number of each open list, or None for one with bullets.
    lists: list[int | None] = []
    cells: list[str] = []
    marker, heading = "", 0
    for place, token in enumerate(tokens):
        if token.type.endswith("list_open"):
            lists.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
        elif token.type.endswith("list_close"):
            lists.pop()
        elif token.type == "list_item_open":
            marker = BULLET if (number := lists[-1]) is None else f"{number}."
            lists[-1] = None if number is None else number + 1
        elif token.type == "list_item_close":
            marker = ""
        elif token.type.startswith("heading"):
            heading = int(token.tag[1]) if token.type == "heading_open" else 0
        elif token.type == "tr_close":
            yield row_of(cells, tokens[place + 1].type == "thead_close")
            cells = []
        elif token.type == "inline" and tokens[place - 1].tag in ("th", "td"):
            cells.append(_prose(token, closed))
        elif text := _prose(token, closed).strip():
            if heading:
                yield Block("heading", text, heading)
            elif lists:
                # An item's later paragraphs are indented below it.
                yield Block("item", text, len(lists) - bool(marker), marker=marker)
            else:
                yield Block("paragraph", text)
            marker = ""


def _split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    import tomllib

    import yaml

    match = _FRONT_MATTER.match(text)
    if match is None:
        return {}, text
    matter = match["matter"] or ""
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


def _prose(block: "Token", closed: set[str]) -> str:
    if block.type in ("code_block", "fence"):
        is_unnamed = block.info.strip() in ("", "text", "txt", "plaintext")
        return block.content if is_unnamed and PROSE_AS_CODE.match(block.content[:500]) else ""
    is_html = block.type == "html_block"
    markup = block.content if is_html else "".join(map(_inline, block.children or []))
    return html.unescape(_TAG.sub(lambda tag: _shown(tag, closed), _HIDDEN_HTML.sub("", markup)))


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
    # Inline code is a word of its sentence. CommonMark leaves the stars of は**「x」**で in place.
    if token.type == "code_inline":
        return html.escape(token.content)
    return html.escape(token.content.replace("**", "")) if token.type == "text" else ""
