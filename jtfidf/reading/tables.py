"""Rows to records, for CSV and Excel: the header is the row that has the text column."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeAlias

from jtfidf.errors import InputError, InputWarning
from jtfidf.reading.records import (
    Columns,
    Record,
    find_column,
    is_surely_text,
    missing_column,
    record_from_fields,
    resolve_columns,
)

Row: TypeAlias = tuple[str, Sequence[Any] | InputError]
"""Its place, such as "line 7", and its cells."""
Found: TypeAlias = tuple[str, Record | InputError | InputWarning]

HEADER_ROWS = 50
"""How far down a header is looked for."""
# ※複数回答: alone in its row and outside the text column, it is a note on the table.
_NOTE = re.compile(r"[※＊*`]|[(（]?(?:注|出典|出所|資料|備考|以上)")


def names_of(cells: Sequence[Any]) -> list[str]:
    return [str(cell).strip().lstrip("\ufeff") for cell in cells]


def filled(cells: Sequence[Any]) -> int:
    return sum(map(bool, names_of(cells)))


def find_header(rows: Sequence[Sequence[Any]], columns: Columns) -> int | None:
    """A title above the header, or a cell below it, may be a word such as コメント too."""
    table = list(map(names_of, rows))
    widest, found, sure = 0, None, None
    for place, names in enumerate(table):
        name = find_column("text", columns.text, names)
        if name and not _is_title(names, name, table[place + 1 :]):
            is_sure = columns.text or (is_surely_text(name) and not _is_data(place, name, table))
            # A header is wider than every row above it, or leaves no doubt.
            if filled(names) > widest and (is_sure or sure is None):
                found = place
            if is_sure and sure is None:
                sure = place
        widest = max(widest, filled(names))
    return sure if found is None else found


def _is_title(names: list[str], name: str, below: list[list[str]]) -> bool:
    """Alone in its row, above a table that has cells to its right."""
    following = next(filter(any, below), [])
    return filled(names) == 1 and any(following[names.index(name) + 1 :])


def _is_data(place: int, name: str, table: list[list[str]]) -> bool:
    """1, 本文, 字が小さい。"""
    column = table[place].index(name)
    recurs = any(
        row[column : column + 1] == [name] and row != table[place] for row in table[place:]
    )
    return recurs or any(cell.isdigit() or cell.endswith("。") for cell in table[place])


def _check_guess(columns: Columns, names: list[str], rows: Sequence[Sequence[Any]]) -> None:
    """内容 may be a label such as 苦情, while the answers are in a column with another name."""
    sizes = Counter[str]()
    for cells in rows:
        for name, cell in zip(names, map(str, cells), strict=False):
            sizes[name] += len(cell) - len(cell.encode("ascii", "ignore"))
    del sizes[str(columns.title)]
    for name, size in sizes.most_common(1):
        if size > 1.5 * sizes[str(columns.text)] and size > 5 * len(rows):
            raise InputError(
                f"the text may be in {columns.text} or in {name}. Name one with --text or text=."
            )


def no_header(rows: Sequence[Sequence[Any]], columns: Columns) -> InputError:
    return missing_column("text", columns.text, names_of(max(rows, key=filled, default=[])))


def read_rows(rows: Iterable[Row], columns: Columns) -> Iterator[Found]:
    rows = (row for row in rows if isinstance(row[1], InputError) or any(names_of(row[1])))
    opening = list(islice(rows, HEADER_ROWS))
    if not opening:
        return
    readable = [[] if isinstance(cells, InputError) else cells for _, cells in opening]
    start = find_header(readable, columns)
    if start is None:
        raise no_header(readable, columns)
    header = names_of(readable[start])
    names = _distinct(header)
    found, _ = resolve_columns(columns, tuple(filter(None, names)))
    if columns.text is None and not is_surely_text(found.text):
        _check_guess(found, names, readable[start + 1 :])
    for place, cells in chain(opening[start + 1 :], rows):
        try:
            if isinstance(cells, InputError):
                raise cells
            # Printed reports repeat the header on every page.
            if str(cells[0]).strip() == header[0] and names_of(cells) == header:
                continue
            record = record_from_fields(_fields(names, cells), columns)
            if record.text or filled(cells) > 1 or not _NOTE.match("".join(names_of(cells))):
                yield place, record
        except InputError as error:
            yield place, error


def _distinct(header: list[str]) -> list[str]:
    seen = set()
    names = []
    for number, name in enumerate(header, 1):
        names.append(f"{name} {number}" if name and name in seen else name)
        seen.add(name)
    return names


def _fields(names: list[str], cells: Sequence[Any]) -> dict[str, Any]:
    if any(names_of(cells[len(names) :])):
        raise InputError(
            f"the row has {len(cells)} cells but the header has {len(names)}."
            " Put quotes around a cell that holds the separator."
        )
    fields = {}
    for number, (name, cell) in enumerate(
        zip(names, chain(cells, [""] * len(names)), strict=False), 1
    ):
        if name or cell != "":
            fields[name or f"column {number}"] = cell.strip() if isinstance(cell, str) else cell
    return fields
