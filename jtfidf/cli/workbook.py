"""Rows as an Excel workbook, in which text stays text and none is lost to Excel's limits."""

import io
import math
import tempfile
import warnings
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from jtfidf.cli.cells import cell_string
from jtfidf.core.atomic import replacing
from jtfidf.core.errors import import_extra
from jtfidf.core.regex import regex
from jtfidf.core.temporary import removed_afterwards

Cell: TypeAlias = str | int | float | None

# Excel's limits. It measures a cell in UTF-16, where 𠮷 takes two.
ROWS = 1_048_576
COLUMNS = 16_384
CELL_LENGTH = 32_767
_EXACT_NUMBERS = 10**15

_WIDEST_COLUMN = 60
_ROWS_MEASURED = 200
# 4 and -0.5, but not 007, 1.10 or a number so long that Excel would show it as 1.2E+12
_PLAIN_NUMBER = regex(r"0|-?[1-9][0-9]{0,10}|-?(?:0|[1-9][0-9]{0,5})\.[0-9]{0,3}[1-9]")


def are_numbers(cells: Iterable[Any]) -> bool:
    """Whether a column that was read as text can be numbers, and still look the same."""
    return all(_PLAIN_NUMBER.fullmatch(str(cell)) for cell in cells if cell not in (None, ""))


def write_workbook(path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    xlsxwriter = import_extra("xlsxwriter", "files")
    remaining = (list(map(_cell, row)) for row in rows)
    packed = io.BytesIO()
    with removed_afterwards(Path(folder := tempfile.mkdtemp(prefix="jtfidf-"))):
        settings = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        with xlsxwriter.Workbook(packed, settings) as book:
            _add_sheet(book, header, list(islice(remaining, ROWS - 1)))
            while page := list(islice(remaining, ROWS - 1)):
                _add_sheet(book, header, page)
    with replacing(path) as file:
        file.write(packed.getbuffer())
    if (sheets := len(book.worksheets())) > 1:
        warnings.warn(f"a sheet holds {ROWS:,} rows, so {path} has {sheets} sheets.", stacklevel=1)


def _cell(value: Any) -> Cell:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return None
    if isinstance(value, int | float) and abs(value) < _EXACT_NUMBERS:
        return value
    return cell_string(value)


def _add_sheet(book: Any, header: Sequence[str], rows: list[list[Cell]]) -> None:
    from rich.cells import cell_len

    table: list[list[Cell]] = [list(map(_cell, header)), *rows]
    for column in reversed(range(len(header))):
        _spread(table, column)
    if len(table[0]) > COLUMNS:
        raise ValueError(f"A sheet holds {COLUMNS:,} columns, not {len(table[0]):,}. Use .csv.")

    sheet = book.add_worksheet()
    # With the format @, =1+1 stays text even after someone edits its cell.
    text = book.add_format({"num_format": "@"})
    heading = book.add_format({"num_format": "@", "bold": True, "bottom": 1})
    for column, cells in enumerate(zip(*table[:_ROWS_MEASURED], strict=True)):
        width = max(cell_len(cell) if isinstance(cell, str) else 8 for cell in cells)
        sheet.set_column(column, column, min(width + 3, _WIDEST_COLUMN))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(table[0]) - 1)
    for number, row in enumerate(table):
        for column, cell in enumerate(row):
            if not isinstance(cell, str):
                sheet.write(number, column, cell)
            elif cell:
                sheet.write_string(number, column, cell, text if number else heading)


def _spread(table: list[list[Cell]], column: int) -> None:
    """Where a text is too long for one cell, its column becomes several: text, text (2), …"""
    if (count := max(len(_pieces(row[column])) for row in table)) == 1:
        return
    name = str(table[0][column])[:100]
    for row in table:
        row[column : column + 1] = [*_pieces(row[column]), *[None] * count][:count]
    for more in range(1, count):
        table[0][column + more] = table[0][column + more] or f"{name} ({more + 1})"
    warnings.warn(
        f"a cell holds {CELL_LENGTH:,} characters, so {name} takes {count} columns.", stacklevel=1
    )


def _pieces(cell: Cell) -> list[Cell]:
    if not isinstance(cell, str) or len(cell) <= CELL_LENGTH // 2:
        return [cell]
    pieces: list[Cell] = []
    start = 0
    while start < len(cell):
        units = cell[start : start + CELL_LENGTH].encode("utf-16-le")[: 2 * CELL_LENGTH]
        # A character that was cut in half opens the next piece.
        piece = units.decode("utf-16-le", "ignore")
        pieces.append(piece)
        start += len(piece)
    return pieces
