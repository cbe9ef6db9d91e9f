"""Columns that name each block of rows once, as a printed table does."""

import re
from collections.abc import Collection

from jtfidf.core.regex import regex
from jtfidf.reading.choosing import is_aside, is_prose
from jtfidf.reading.headers import Table
from jtfidf.reading.records import plain_name

# What a respondent may leave blank: 氏名, 年代
_OPTIONAL = regex(
    "氏名|名前|ネーム|年代|年齢|性別|職業|住所|電話|メール|連絡先|所属|勤務先|会社名|紹介|番号|コード"
    "|タグ|キーワード|^(?:tag|keyword)s?$"
    "|任意|あれば|ください|[すた]か|[?？]|^(?:name|age|gender|e?-?mail|phone|company)$"
)


def block_columns(names: list[str], rows: Table, taken: Collection[str]) -> list[int]:
    """The leftmost columns, as long as each starts in the first row and names a block only once.

    An inner column starts anew with each block of the one to its left.
    """
    found: list[int] = []
    outer = [0]
    for number, name in enumerate(names):
        cells = {place: row[number] for place, row in enumerate(rows) if any(row[number:][:1])}
        if not (name or cells):
            continue
        plain = plain_name(name)
        is_note = is_aside(name) and not plain.endswith(("名", "name", "質問", "設問"))
        if not name or name in taken or is_note or _OPTIONAL.search(plain):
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
