"""Excel workbooks: every visible sheet that has the text column."""

import datetime
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from jtfidf.errors import InputError, import_extra
from jtfidf.reading import limits
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record
from jtfidf.reading.tables import HEADER_ROWS, Found, filled, find_header, no_header, read_rows


def read_excel(source: Source, columns: Columns) -> Iterator[Found]:
    calamine = import_extra("python_calamine", "files")
    archive = source.archive()
    _check_area(archive)
    assert archive.fp is not None
    archive.fp.seek(0)
    book = calamine.CalamineWorkbook.from_filelike(archive.fp)
    sheets = {
        sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
            skip_empty_area=False
        )
        for sheet in book.sheets_metadata
        if sheet.visible == calamine.SheetVisibleEnum.Visible
        and sheet.typ == calamine.SheetTypeEnum.WorkSheet
    }
    openings = {
        name: [row for row in rows[: 4 * HEADER_ROWS] if filled(row)]
        for name, rows in sheets.items()
    }
    usable = [name for name, rows in openings.items() if find_header(rows, columns) is not None]
    if not usable and any(openings.values()):
        raise no_header([row for rows in openings.values() for row in rows], columns)
    for name in usable:
        rows = (
            (f"sheet {name}, row {number}", list(map(_as_in_csv, row)))
            for number, row in enumerate(sheets[name], 1)
        )
        for place, found in read_rows(rows, columns):
            if len(usable) > 1 and isinstance(found, Record):
                yield place, replace(found, metadata={"sheet": name} | found.metadata)
            else:
                yield place, found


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
