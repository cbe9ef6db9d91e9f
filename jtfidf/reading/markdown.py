"""Markdown: its prose, without code blocks, addresses or front matter."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from jtfidf.core.errors import InputError
from jtfidf.core.regex import regex
from jtfidf.reading import limits
from jtfidf.reading.blocks import BULLET, Block, joined, row_of
from jtfidf.reading.columns import Columns, find_column
from jtfidf.reading.dates import normal_date
from jtfidf.reading.decoding import Source
from jtfidf.reading.html_fragments import closed_tags
from jtfidf.reading.markdown_inline import prose, with_operators_masked
from jtfidf.reading.records import Record
from jtfidf.reading.wrapping import unwrap

if TYPE_CHECKING:
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

# YAML may close with three dots.
_FRONT_MATTER = regex(
    r"\s*((---)|\+\+\+)[ \t]*\n(?P<matter>.*?\n)??(?(2)(?:---|\.\.\.)|\1)[ \t]*(?:\n|\Z)", re.DOTALL
)
# [1]: https://…, [図]: images/a.png, [//]: # (a comment)
_DEFINITION = regex(
    r"(?i)\[(?P<label>(?:[^\]\\]|\\.){1,999})\]:\s*"
    r"(?P<address>[<#]|\.{0,2}/|[a-z][-a-z\d_]*[:/]|\S*\.[a-z])?"
)
# [手順][wiki]
_CITED = regex(r"\]\[([^\[\]]+)\]")
# What CommonMark lacks: footnotes, :::note and [!NOTE] boxes, formulas, the tags of templates,
# embeds such as @[card](…), and images with a size.
_EXTENSIONS = regex(
    r"\[\^\w{1,30}\]:? ?|^:::+ ?\w*(?: (?:info|warn|alert) *$)?|\[![A-Z]{3,9}\]"
    r"|^\$\$[^$`]{1,2000}\$\$[ \t]*$|\{\{[<%][^{}\n]*[>%]\}\}|\{%[^{}\n]*%\}"
    r"|^@\[\w+\]\(\S+\)[ \t]*$|!\[[^\[\]\n]*\]\([^\s()]+ +=[\d%]*x[\d%]*\)",
    re.MULTILINE | re.ASCII,
)


def read_markdown(source: Source, columns: Columns) -> Iterator[Record]:
    from markdown_it import MarkdownIt

    fields, body = _split_front_matter(source.text())
    title = str(fields.pop(find_column("title", None, fields), ""))
    parser = MarkdownIt("commonmark", {"maxNesting": limits.MAX_NESTING + 2})
    parser.enable(["table", "strikethrough"]).block.ruler.at("reference", _definition)
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    cited = {label.lower() for label in _CITED.findall(body)}
    blocks = parser.parse(with_operators_masked(_EXTENSIONS.sub("", body)), {"cited": cited})
    # Past its nesting limit the parser drops text without a word.
    if any(block.level > limits.MAX_NESTING for block in blocks):
        raise limits.too_deep()
    closed = closed_tags(body)
    if not title and blocks and blocks[0].tag == "h1":
        title, blocks = prose(blocks[1], closed), blocks[2:]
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
            cells.append(prose(token, closed))
        elif text := prose(token, closed).strip():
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


def _definition(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """CommonMark takes any one word for the address of a link, and so hides [注]: 雨天中止."""
    from markdown_it.rules_block import reference

    line = _DEFINITION.match(state.src, state.bMarks[start] + state.tShift[start])
    is_link = line and (line["address"] or line["label"].lower() in state.env["cited"])
    return bool(is_link) and reference(state, start, end, silent)


def _table(state: "StateBlock", start: int, end: int, silent: bool) -> bool:
    """The parser drops the cells past the header's width. They stay in the row's last cell."""
    from markdown_it.rules_block.table import escapedSplit, getLine, table

    first = len(state.tokens)
    is_table = table(state, start, end, silent)
    written: list[str] = []
    cells: list[Token] = []
    for token in state.tokens[first:]:
        if token.type == "tr_open" and token.map:
            line = getLine(state, token.map[0]).strip()
            written, cells = escapedSplit(line.removeprefix("|")), []
        elif token.type == "inline":
            cells.append(token)
        elif token.type == "tr_close" and "".join(written[len(cells) :]).strip():
            cells[-1].content = "|".join(written[len(cells) - 1 :]).strip("| ")
    return is_table
