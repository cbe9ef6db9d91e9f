"""HTML within Markdown or a cell, which are read without the parser of the `files` extra."""

import html
import re
from dataclasses import replace

from jtfidf.core.regex import regex
from jtfidf.reading.records import Record
from jtfidf.reading.scripts import text_of_runs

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
    r"|<(script|style|pre(?=[^<>]*>\s*<code)|rt|rp|del|s|strike"
    r"|\w+(?=\s[^<>]*line-through))\b(?:(?!<\1\b).)*?</\1>",
    re.DOTALL | re.IGNORECASE,
)
_SHIFTED = regex(r"(?i)<(su[pb])\b[^<>]*>((?:(?!<su[pb]\b).)*?)</\1>")
_END_TAG = regex(r"</([\w:.-]+)\s*>")
_OPENS_AS_HTML = regex(r"\s*<[!A-Za-z]")
_BLOCK_END = regex(r"(?i)</(?:p|div|li|h\d|t[dr]|blockquote)>")
# [caption id="a"]桜[/caption], [gallery ids="1,2"]
_SHORTCODE = regex(r"\[(?:/[a-z_]+|[a-z_]+ [a-z_]+=[^\[\]\n]*)\]")


def closed_tags(markup: str) -> set[str]:
    return {name.lower() for name in _END_TAG.findall(markup)}


def as_shown(row: Record) -> Record:
    """A row whose text is HTML throughout loses the markup. <p>と</p>の違い only speaks of it."""
    if not _OPENS_AS_HTML.match(row.text):
        return row
    ends = len(_BLOCK_END.findall(row.text))
    if ends < (1 if row.text.rstrip().endswith((">", "]")) else 2):
        return row
    text = without_tags(_SHORTCODE.sub("", row.text), closed_tags(row.text)).replace("\xa0", " ")
    lines = filter(None, map(str.strip, text.split("\n")))
    return replace(row, title=html.unescape(row.title), text="\n".join(lines))


def without_tags(markup: str, closed: set[str]) -> str:
    def plain(part: str) -> str:
        return html.unescape(_TAG.sub(lambda tag: _shown(tag, closed), part))

    # Each <sup> or <sub> gives the text before it, its name and its own text.
    parts = _SHIFTED.split(_HIDDEN_HTML.sub("", markup))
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
