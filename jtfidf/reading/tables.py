"""Rows to records, for CSV and Excel: the header is the first row that has the text column."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeAlias

from jtfidf.errors import InputError
from jtfidf.reading.records import (
    Columns,
    Record,
    find_column,
    missing_column,
    record_from_fields,
    resolve_columns,
)

Row: TypeAlias = tuple[str, Sequence[Any] | InputError]
"""Its place, such as "line 7", and its cells."""
Found: TypeAlias = tuple[str, Record | InputError]

HEADER_ROWS = 50
"""How far down a header is looked for."""


def names_of(cells: Sequence[Any]) -> list[str]:
    return [str(cell).strip().lstrip("\ufeff") for cell in cells]


def filled(cells: Sequence[Any]) -> int:
    return sum(map(bool, names_of(cells)))


def find_header(rows: Sequence[Sequence[Any]], columns: Columns) -> int | None:
    matches = [
        place
        for place, cells in enumerate(rows)
        if find_column("text", columns.text, names_of(cells))
    ]
    # A title above the header may itself be a word such as 自由回答.
    return next(
        (place for place in matches if filled(rows[place]) > 1), matches[0] if matches else None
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
    resolve_columns(columns, tuple(filter(None, names)))
    for place, cells in chain(opening[start + 1 :], rows):
        try:
            if isinstance(cells, InputError):
                raise cells
            # Printed reports repeat the header on every page.
            if str(cells[0]).strip() != header[0] or names_of(cells) != header:
                yield place, record_from_fields(_fields(names, cells), columns)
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
