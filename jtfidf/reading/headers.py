"""Where a table's header is, and what it calls the columns."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from jtfidf.core.errors import InputError
from jtfidf.core.regex import regex
from jtfidf.reading.choosing import is_article, is_prose
from jtfidf.reading.columns import Columns, find_column, is_surely_text, missing_column

Table: TypeAlias = Sequence[list[str]]

HEADER_ROWS = 50
"""How far down a header is looked for."""
# 12 or 2024/3/5
_NUMBER = regex(r"\d+|\d+[-/.年]\d+[-/.月]\d.*")
# 狭い。 is an answer, but ご意見をお書きください。 names a column.
_STATEMENT = regex(r"(?<!ください)(?<!下さい)(?<!か)(?<!願いします)(?<!願います)[。！]$")
# 良かった点, その理由
_SUBHEADING = regex("(?:点|こと|ところ|理由|意見|感想|要望|内容|について|Response)$")
# What a form puts under a question's name: ご意見をお書きください
_PROMPT = regex("(?:記入|書き|聞かせ|答え|入力)(?:ください|下さい)")
# Under a question, these say only that it was answered.
_ANY_ANSWER = regex("(?:Open-Ended )?Response|(?:自由)?回答")
_OBJECT = regex(r'\{".*\}')


class Header(NamedTuple):
    names: list[str]
    """Distinct, and empty where a column has none."""
    headings: dict[str, list[str]]
    rows: list[list[str]]
    """As written."""
    end: int
    """The first row of data."""


def names_of(cells: Sequence[str]) -> list[str]:
    return [cell.strip().lstrip("\ufeff") for cell in cells]


def filled(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")


def find_header(table: Table, columns: Columns) -> Header | None:
    """The header of these first rows. A table without one has numbers for names."""
    first = next(filter(any, table), [])
    is_by_number = bool(columns.text) and all(str(name).isdecimal() for name in columns.text)
    has_answer = any(map(_STATEMENT.search, first))
    start = _header_row(table, columns) if columns.header else None
    # A 2 further down is a cell, and no column's name.
    if is_by_number and start is not None:
        number = table[start].index(find_column("text", columns.text[0], table[start]))
        below = filter(None, _column(table[start + 1 :], number))
        if has_answer or _has_answer(table[start]) or all(map(_NUMBER.fullmatch, below)):
            start = None
    if start is not None:
        return _named(table, start)
    width = max(map(len, table), default=0)
    is_data = has_answer and filled(first) == max(map(filled, table))
    is_data |= is_by_number and filled(first) > 1 and _looks_like_data(first)
    if columns.header and not (is_data and (is_by_number or not columns.text)):
        return None
    names = [str(number) for number in range(1, width + 1)]
    cells = {name: _column(table, number) for number, name in enumerate(names)}
    used = [name for name in names if any(cells[name])]
    texts = used if len(used) == 1 else [name for name in used if is_prose(cells[name])]
    names = [name if name in used else "" for name in names]
    return Header(names, {name: ["text"] for name in texts}, [], table.index(first))


def no_header(table: Table, columns: Columns) -> InputError:
    widest = max(map(filled, table), default=0)
    # A header may have blank cells, so it need not be the widest row.
    wide = [row for row in table if 2 * filled(row) > widest]
    names = next((row for row in wide[:5] if not _looks_like_data(row)), wide[0] if wide else [])
    error = missing_column("text", next(iter(columns.text), None), names)
    return InputError(f"{error} If that is a row of data, use --no-header or header=False.")


def _header_row(table: Table, columns: Columns) -> int | None:
    """A title above the header, or a cell below it, may be a word such as コメント too."""
    widest, found, sure = 0, None, None
    places = [place for place, names in enumerate(table) if any(names)][:HEADER_ROWS]
    for place in places:
        names = table[place]
        name = find_column("text", next(iter(columns.text), None), names)
        if name and not _is_title(names, name, table[place + 1 :]):
            is_data = _is_data(place, name, table)
            is_sure = columns.text or (is_surely_text(name) and not is_data)
            is_answer = _has_answer(names) and any(map(_NUMBER.fullmatch, names))
            is_below_header = is_data and (found is not None or is_answer)
            # A header is wider than every row above it, or leaves no doubt.
            if filled(names) > widest and (is_sure or sure is None) and not is_below_header:
                found = place
            if is_sure and sure is None:
                sure = place
        widest = max(widest, filled(names))
    return sure if found is None else found


def _is_title(names: list[str], name: str, below: Table) -> bool:
    """Alone in its row, above a header that has cells to its right."""
    following = next(filter(any, below), [])
    is_narrower = filled(names) == 1 and any(following[names.index(name) + 1 :])
    return is_narrower and not _looks_like_data(following)


def _has_answer(cells: list[str]) -> bool:
    return any(map(_STATEMENT.search, cells))


def _looks_like_data(cells: list[str]) -> bool:
    return _has_answer(cells) or any(map(_NUMBER.fullmatch, cells))


def _is_data(place: int, name: str, table: Table) -> bool:
    """1, 本文, 字が小さい。"""
    others = [row for row in table[place:] if row != table[place]]
    return name in _column(others, table[place].index(name)) or _looks_like_data(table[place])


def _column(table: Table, number: int) -> list[str]:
    return [row[number] if number < len(row) else "" for row in table]


def _is_two_rows(upper: list[str], lower: list[str], body: Table) -> bool:
    """ID, 自由記述, (blank) above (blank), 良かった点, 悪かった点"""
    if _looks_like_data(lower) or not body or not any(upper):
        return False
    pairs = list(zip(upper, lower + [""] * len(upper), strict=False))
    columns = [_column(body, number) for number in range(len(pairs))]
    if any(name and name in cells for (_, name), cells in zip(pairs, columns, strict=True)):
        return False
    spanned = [
        (left, right)
        for (above, left), (beside, right) in pairwise(pairs)
        if above and beside in ("", above) and left and right and left != right
    ]
    # The lower row lacks what every row of data has, such as a number under ID.
    stands_out = any(
        all(map(_NUMBER.fullmatch, cells)) or (not name and all(cells))
        for (_, name), cells in zip(pairs, columns, strict=True)
    )
    is_named = any(all(map(_SUBHEADING.search, pair)) for pair in spanned)
    is_form = any(_PROMPT.search(name) or _ANY_ANSWER.fullmatch(name) for name in lower)
    return is_named or (stands_out and (bool(spanned) or is_form))


def _with_settings(table: Table, start: int) -> Header | None:
    """Q1 above its question, above a row of nothing but settings: {"ImportId":"QID1"}"""
    rows = list(table[start : start + 3])
    if len(rows) < 3 or not rows[2] or not all(map(_OBJECT.fullmatch, rows[2])):
        return None
    names: list[str] = []
    for number, name in enumerate(rows[0], 1):
        names.append(_distinct(name, number, names))
    headings = {name: called for name, *called in zip(names, *rows[:2], strict=False)}
    return Header(names, headings, rows, start + 3)


def _distinct(name: str, number: int, names: list[str]) -> str:
    return f"{name} {number}" if name and name in names else name


def _named(table: Table, start: int) -> Header:
    def body(first: int) -> Table:
        return [row for row in table[first : first + HEADER_ROWS] if filled(row) > 1]

    def padded(place: int) -> list[str]:
        row = table[place] if 0 <= place < len(table) else []
        return row + [""] * (width - len(row))

    if header := _with_settings(table, start) or _with_settings(table, max(start - 1, 0)):
        return header
    width = max(map(len, table[max(start - 1, 0) : start + 2]))
    above, own, below = map(padded, (start - 1, start, start + 1))
    completes = filled(above) > 1 and any(a and not b for a, b in zip(above, own, strict=True))
    if _is_two_rows(own, below, body(start + 2)):
        rows, end = [own, below], start + 2
    elif (completes and not _looks_like_data(above)) or (
        filled(above) > 1 and _is_two_rows(above, own, body(start + 1))
    ):
        rows, end = [above, own], start + 1
    else:
        rows, end = [table[start]], start + 1
    names: list[str] = []
    headings, group = {}, ""
    for number, (upper, lower) in enumerate(zip(rows[0], rows[-1], strict=True), 1):
        group = upper or group
        name = lower or upper
        # Answers under a blank cell belong to the name that spans it.
        if not (name or is_article(group)) and is_prose(_column(body(end), number - 1)):
            name = group
        shown = upper if upper and _ANY_ANSWER.fullmatch(lower) else name
        names.append(_distinct(shown, number, names))
        if name:
            headings[names[-1]] = [name, group]
    return Header(names, headings, rows, end)
