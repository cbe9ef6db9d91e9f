"""Columns that name each block of rows once, as a printed table does."""

import re
from collections.abc import Collection

from jtfidf.core.regex import regex
from jtfidf.reading.choosing import is_prose
from jtfidf.reading.columns import plain_name
from jtfidf.reading.headers import Table

# 分野, 大分類, 店舗名. Blanks alone prove nothing: クーポン is blank where there was none.
_GROUPING = regex(
    "[^ぁ-ん]{0,6}(?:分野|区分|分類|種別|種類|部門|部署|部局|[部課章節]|項目|カテゴリー?|ジャンル"
    "|テーマ|議題|設問|質問|地域|地区|地方|エリア|都道府県|市区?町村|店舗?|支社|拠点|会場|施設"
    "|事業所?|施策|講座|科目|学年|クラス|グループ|年度|年月|日付|期間)(?:名|番号)?|年|月"
    "|category|group|section|region|area|department|store|topic|question|year|month|date"
)


def block_columns(names: list[str], rows: Table, taken: Collection[str]) -> list[int]:
    """The leftmost columns, as long as each is named for groups and names a block only once.

    Each starts in the first row, and an inner one anew with each block of the one to its left.
    """
    found: list[int] = []
    outer = [0]
    for number, name in enumerate(names):
        cells = {place: row[number] for place, row in enumerate(rows) if any(row[number:][:1])}
        if not (name or cells):
            continue
        if name in taken or not _GROUPING.fullmatch(plain_name(name)):
            break
        labels = {(sum(start <= place for start in outer), cell) for place, cell in cells.items()}
        is_once_each = len(labels) == len(cells) and set(outer) <= set(cells)
        if not (is_once_each and 2 <= len(cells) <= len(rows) / 2) or is_prose([*cells.values()]):
            break
        # Blanks that fall by chance leave many blocks of one row.
        alone = sum(place + 1 in cells or place + 1 == len(rows) for place in cells)
        if not found and 3 * alone > len(cells):
            break
        found.append(number)
        outer = list(cells)
    return found


def as_label(cell: str) -> str:
    """家計⏎動向 is broken only to fit a narrow column."""
    return re.sub(r"(?<=[^\0-\x7f])\s*\n\s*", "", cell)
