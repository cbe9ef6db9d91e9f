"""The fields by which a report groups documents when its caller names none."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import compress
from typing import Any

from jtfidf.core.arrays import Bools
from jtfidf.explore.metadata import plain_value
from jtfidf.index.collection import Collection
from jtfidf.reading.choosing import is_prose
from jtfidf.reading.columns import plain_name
from jtfidf.reading.dates import is_date_field, parse_date
from jtfidf.reading.records import field_names

_MOST_FIELDS = 4
_MOST_GROUPS = 15
_LEAST_MEAN_SIZE = 4
_LONGEST_LABEL = 30
# 担当者, 会員番号, user_id
_PERSONAL = re.compile(
    "氏名|名前|姓|ネーム|[ふフ][りリ][がガ][なナ]|担当|(?:回答|投稿|記入|作成|発言|対応|執筆)者名?$|著者|話者"
    "|講師|(?:顧客|患者|社員|会員|客様|生徒|学生|ユーザー?)名|アカウント|メール|電話|住所|連絡先|番号|コード"
    "|生年|誕生|病名|病歴|既往|宗教|パスワード"
    "|(?<![a-z])(?:(?:user|customer|member)?(?:id|name)|no|ip|tel|url|user|zip)(?![a-z])"
    "|author|speaker|mail|phone|address|birth|password"
)
# An address, a link, a telephone or member's number, or 山田さん
_IDENTIFIER = re.compile(r"@|://|\d[\d.-]{5,}\d$|(?<!客)(?:さん|様|先生)$")
# 家計動向関連(北海道)
_TWO_PARTS = re.compile(r"(.+?)\s*[(（]([^()（）]+)[)）]")


def is_personal(name: object) -> bool:
    return bool(_PERSONAL.search(plain_name(name)))


def grouping_fields(
    collection: Collection, chosen: Bools, in_brackets: str
) -> dict[str, list[Any]]:
    """The name and the column of each, those with the fewest groups first.

    `in_brackets` names the second part of a field of two parts, with {name} for the field.
    """
    found = []
    for name, column in _columns(collection, in_brackets):
        sizes = Counter(compress(column, chosen.tolist()))
        missing = sizes.pop(None, 0)
        if missing <= sizes.total() and _are_groups(sizes) and _are_labels(collection, name, sizes):
            found.append((len(sizes), name, column))
    fields: dict[str, list[Any]] = {}
    for _, name, column in sorted(found, key=lambda each: each[0]):
        if not any(_is_same_split(column, other) for other in fields.values()):
            fields[name] = column
    return dict(list(fields.items())[:_MOST_FIELDS])


def _columns(collection: Collection, in_brackets: str) -> Iterator[tuple[str, list[Any]]]:
    records = collection.records
    for name in field_names(records):
        if is_personal(name):
            continue
        column = [plain_value(record.metadata.get(name)) for record in records]
        yield str(name), column
        labels = set(column) - {None}
        if len(labels) > _MOST_GROUPS:
            parts = {label: _TWO_PARTS.fullmatch(str(label)) for label in labels}
            if all(parts.values()):
                matches = list(map(parts.get, column))
                yield str(name), [match and match[1] for match in matches]
                yield in_brackets.format(name=name), [match and match[2] for match in matches]


def _are_groups(sizes: Counter[Any]) -> bool:
    most = min(_MOST_GROUPS, sizes.total() / _LEAST_MEAN_SIZE)
    return 2 <= len(sizes) <= most and max(sizes.values()) <= 0.95 * sizes.total()


def _are_labels(collection: Collection, name: str, sizes: Counter[Any]) -> bool:
    """As against lists, dates, sentences, and what points to a person."""
    labels = list(map(str, sizes))
    if any(isinstance(label, tuple) for label in sizes) or max(map(len, labels)) > _LONGEST_LABEL:
        return False
    if is_date_field(name) and any(map(parse_date, labels)):
        return False
    if any(map(_IDENTIFIER.search, labels)) or is_prose(list(map(str, sizes.elements()))[:500]):
        return False
    analyzer = collection.source.text_analyzer("a report")
    people = sum(any(each.kind == "person" for each in analyzer.names(label)) for label in labels)
    return 2 * people < len(labels)


def _is_same_split(column: list[Any], other: list[Any]) -> bool:
    """A rating as a number and as a word."""
    return len(set(column)) == len(set(other)) == len(set(zip(column, other, strict=True)))
