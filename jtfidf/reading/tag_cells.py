"""The tags that people have typed into a column, or into front matter."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from jtfidf.core.errors import InputError
from jtfidf.core.regex import regex
from jtfidf.reading.columns import nested_field, plain_name
from jtfidf.reading.records import Record, as_text, field_names

# In order of preference. タグ1 and タグ2 are read together.
_OBVIOUS = [
    regex(rf"(?:{names})[._-]?\d*(?:\(.*\))?")
    for names in (
        "tags?|(?:記事|投稿)?タグ名?",
        "key_?words?|キーワード",
        "hashtags?|ハッシュタグ",
        "topics|labels",
    )
]
# 1,000円 is one tag, and so are TCP/IP and デジタル・ディバイド.
_SEPARATOR = regex(r"[、，､;；|｜／\n\r\t]|(?<!\d),|,(?!\d{3}(?!\d))| / ")
# #猫 #犬 and #猫#犬, but not the end of #C#.
_HASH = regex(r"[#＃](?=[^\s#＃])")
_BULLET = regex(r"^\s*(?:[-*] |・)", re.MULTILINE)
_QUOTED = regex(r'"([^"]*)"|「([^「」]*)」')
_NONE = {"", "-", "－", "―", "—", "ー", "なし", "無し", "N/A", "#N/A"}


def tag_columns(records: Sequence[Record], wanted: Sequence[str]) -> list[str]:
    """Those that are named, or else the obvious ones, if any."""
    names = field_names(records)
    if not wanted:
        found = ([name for name in names if each.fullmatch(plain_name(name))] for each in _OBVIOUS)
        return next(filter(None, found), [])
    columns = []
    for each in wanted:
        own = [name for name in names if plain_name(name) == plain_name(each)]
        if not own and not any(nested_field(record.metadata, each) for record in records):
            raise no_tag_column(records, each)
        columns += own or [each]
    return columns


def no_tag_column(records: Sequence[Record], wanted: str | None = None) -> InputError:
    names = [str(name)[:40] for name in field_names(records)]
    cause = f"no column {wanted!r}" if wanted else "no obvious column of tags"
    return InputError(
        f"{cause}. Name one with --tag-column, or give --tags, --archive or --model."
        f" The columns are: {', '.join(names)[:500] or 'none'}."
    )


def tags_of(
    records: Sequence[Record], columns: Sequence[str], separator: str | None
) -> list[list[str]]:
    """Each record's tags, once each."""
    cells = [
        [record.metadata.get(name, nested_field(record.metadata, str(name))) for name in columns]
        for record in records
    ]
    typed = {cell for own in cells for cell in own if isinstance(cell, str) and cell.strip()}
    if separator is None and _are_spaced(typed):
        separator = " "
    return [
        list(dict.fromkeys(tag for cell in own for tag in split_tags(cell, separator)))
        for own in cells
    ]


def split_tags(cell: Any, separator: str | None) -> list[str]:
    """The items of a list are never cut."""
    if not isinstance(cell, list):
        text = _name(cell).strip()
        cell = [] if text in _NONE else _as_list(text) or _cut(text, separator)
    tags = (re.sub(r"^[#＃](?=\S)", "", _name(item).strip()) for item in cell)
    return [tag for tag in tags if tag not in _NONE]


def _name(item: Any) -> str:
    """Blog exports have {"name": "Python", …}."""
    return as_text("a tag", item.get("name", item) if isinstance(item, Mapping) else item)


def _as_list(text: str) -> list[Any] | None:
    """["a", "b"] in JSON, [a, b] in YAML, or ['a', 'b'] as pandas saves it."""
    if not (text.startswith("[") and text.endswith("]")):
        return None
    import yaml

    with suppress(ValueError, RecursionError):
        return list(json.loads(text)) or [""]
    with suppress(yaml.YAMLError, RecursionError):
        items = yaml.load(text, yaml.BaseLoader)
        if isinstance(items, list) and "、" not in text:
            return items
    # [速報][経済], [猫、犬]
    return _SEPARATOR.split(re.sub(r"\]\s*\[", "\n", text[1:-1]))


def _cut(text: str, separator: str | None) -> list[str]:
    if separator:
        return text.split(None if separator == " " else separator)
    # "Smith, J.", 「猫」「犬」
    if not _SEPARATOR.sub("", _QUOTED.sub("", text)).strip():
        return ["".join(quoted) for quoted in _QUOTED.findall(text)]
    pieces = _SEPARATOR.split(_BULLET.sub("", text))
    return [
        tag
        for piece in pieces
        for tag in (_HASH.split(piece) if _HASH.match(piece.strip()) else [piece])
    ]


def _are_spaced(cells: set[str]) -> bool:
    """Jekyll's `tags: ruby web`: nothing else separates, and the same words keep recombining."""
    if any(_SEPARATOR.search(cell) or cell.lstrip()[0] in '[#＃"「' for cell in cells):
        return False
    spaced = [words for words in map(str.split, cells) if len(words) > 1]
    uses = Counter(word for cell in cells for word in set(cell.split()))
    recur = [uses[word] > 1 for words in spaced for word in words]
    return 2 * len(spaced) >= len(cells) and 2 * sum(recur) > len(recur)
