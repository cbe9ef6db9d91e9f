"""Excel workbooks: every visible sheet that has the text column."""

import datetime
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from jtfidf.errors import InputError, InputWarning, import_extra
from jtfidf.reading import limits
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record, find_column
from jtfidf.reading.tables import (
    HEADER_ROWS,
    Found,
    filled,
    find_header,
    names_of,
    no_header,
    read_rows,
)


def read_excel(source: Source, columns: Columns) -> Iterator[Found]:
    calamine = import_extra("python_calamine", "files")
    archive = source.archive()
    _check_area(archive)
    assert archive.fp is not None
    archive.fp.seek(0)
    book = calamine.CalamineWorkbook.from_filelike(archive.fp)
    sheets = {
        sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=True)
        for sheet in book.sheets_metadata
        if sheet.visible == calamine.SheetVisibleEnum.Visible
        and sheet.typ == calamine.SheetTypeEnum.WorkSheet
    }
    cells = {
        name: [list(map(_as_in_csv, row)) for row in sheet.to_python(skip_empty_area=False)]
        for name, sheet in sheets.items()
    }
    openings = {name: rows[: 4 * HEADER_ROWS] for name, rows in cells.items() if rows}
    headers = {name: find_header(rows, columns) for name, rows in openings.items()}
    usable = sum(header is not None for header in headers.values())
    if openings and not usable:
        raise no_header([row for rows in openings.values() for row in rows], columns)
    for name, header in headers.items():
        if header is None:
            yield f"sheet {name}", InputWarning("it has no text column.")
            continue
        _unmerge(cells[name], sheets[name].merged_cell_ranges or [], header, columns)
        rows = ((f"sheet {name}, row {number}", row) for number, row in enumerate(cells[name], 1))
        for place, found in read_rows(rows, columns):
            if usable > 1 and isinstance(found, Record):
                found = replace(found, metadata={"sheet": name} | found.metadata)
            yield place, found


def _unmerge(rows: list[list[str]], ranges: list[Any], header: int, columns: Columns) -> None:
    """A shop's name that is merged over several answers belongs to each of them."""
    names = names_of(rows[header])
    text, identifier = (find_column(role, getattr(columns, role), names) for role in ("text", "id"))
    for (top, left), (bottom, right) in ranges:
        if left >= len(names) or top >= len(rows):
            continue
        if top == header and names[left] == text and right > left:
            below = [name for row in rows[top + 1 : top + 2] for name in row[left : right + 1]]
            if below and all(below):
                raise InputError(f"{text} spans {', '.join(below)}. Name one with --text or text=.")
        if top != header and names[left] not in (text, identifier):
            for row in filter(filled, rows[top + 1 : bottom + 1]):
                row[left] = rows[top][left]


def _as_in_csv(cell: Any) -> str:
    """So that a table gives the same ids and metadata in either format."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)


def _check_area(archive: zipfile.ZipFile) -> None:
    """The library holds a sheet as a full rectangle, so one far cell could exhaust memory."""
    for name in archive.namelist():
        if "worksheets/" in name and name.endswith(".xml"):
            xml = archive.read(name)
            letters = set(re.findall(rb' r="([A-Z]+)\d+"[^>/]*>', xml))
            rows = set(re.findall(rb' r="[A-Z]+(\d+)"[^>/]*>', xml))
            width = max(map(_column_number, letters), default=0)
            if width * max(map(int, rows), default=0) > limits.MAX_CELLS:
                raise InputError(
                    f"a sheet spans more than the limit of {limits.MAX_CELLS:,} cells."
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
