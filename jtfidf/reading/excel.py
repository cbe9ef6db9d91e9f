"""Workbooks (xlsx, xls, xlsb and ods): every visible sheet that has the text column."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from jtfidf.core.errors import InputError, InputWarning, import_extra
from jtfidf.reading.cells import Grid, Layout, as_in_csv, check_area, padded
from jtfidf.reading.columns import Columns
from jtfidf.reading.decoding import Source
from jtfidf.reading.fields import SAMPLE_ROWS
from jtfidf.reading.headers import find_header, no_header
from jtfidf.reading.ods import prepared_ods
from jtfidf.reading.records import Record
from jtfidf.reading.tables import Found, Merged, Row, cells_of, opening_of, read_rows
from jtfidf.reading.xls import xls_grids
from jtfidf.reading.xlsx import prepared


class _Sheet(NamedTuple):
    rows: list[Row]
    merged: Merged


def read_excel(source: Source, columns: Columns) -> Iterator[Found]:
    sheets = {}
    for grid in _grids(source):
        if grid.is_hidden:
            header = find_header([*islice(grid.rows.values(), SAMPLE_ROWS)], columns)
            if header and header.rows:
                yield f"sheet {grid.name}", InputWarning("it is hidden. Unhide it to have it read.")
        elif grid.rows:
            sheets[grid.name] = _placed(grid)
    openings = {name: cells_of(opening_of(iter(sheet.rows))) for name, sheet in sheets.items()}
    headers = {name: find_header(rows, columns) for name, rows in openings.items()}
    # Beside a table with a header, a sheet of bare sentences explains the book.
    usable = [name for name, header in headers.items() if header and header.rows]
    if not usable and all(headers.values()):
        usable = list(headers)
    if sheets and not usable:
        raise no_header(
            [row for name in sheets if not headers[name] for row in openings[name]], columns
        )
    for name in sheets:
        if name not in usable:
            yield f"sheet {name}", InputWarning("it has no text column.")
    tables = {name: read_rows(sheets[name].rows, columns, sheets[name].merged) for name in usable}
    yield from _together(tables) if len(tables) > 1 else chain(*tables.values())


def _together(tables: dict[str, Iterator[Found]]) -> Iterator[Found]:
    """Sheets that each number their rows from 1 give the ids 4月/1 and 5月/1."""
    found = [(name, place, each) for name, rows in tables.items() for place, each in rows]
    ids = {(name, each.id) for name, _, each in found if isinstance(each, Record) and each.id}
    share_ids = len({identifier for _, identifier in ids}) < len(ids)
    for name, place, each in found:
        if isinstance(each, Record):
            identifier = f"{name}/{each.id}" if share_ids and each.id else each.id
            each = replace(each, id=identifier, metadata={"sheet": name} | each.metadata)
        yield place, each


def _grids(source: Source) -> Iterator[Grid]:
    """By content, since an export named .xls is often xlsx."""
    if not source.first_bytes():
        raise InputError("the file is empty.")
    if source.first_bytes().lstrip(b"\xef\xbb\xbf\xff\xfe \r\n").startswith(b"<"):
        raise InputError("it is HTML or XML. Open it in a spreadsheet, and save it as .xlsx.")
    if not source.first_bytes().startswith(b"PK"):
        yield from xls_grids(source.data())
        return
    calamine = import_extra("python_calamine", "files")
    archive = source.archive()
    stream, layouts = (prepared_ods if "content.xml" in archive.namelist() else prepared)(archive)
    stream.seek(0)
    book = calamine.CalamineWorkbook.from_filelike(stream)
    for about in book.sheets_metadata:
        if about.typ == calamine.SheetTypeEnum.WorkSheet:
            layout = layouts.get(about.name, Layout({}, {}))
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=layout.merged is None)
            ranges = sheet.merged_cell_ranges if layout.merged is None else layout.merged
            is_hidden = about.visible != calamine.SheetVisibleEnum.Visible
            yield Grid(about.name, _cells(sheet, layout), ranges, is_hidden)


def _cells(sheet: Any, layout: Layout) -> dict[int, list[str]]:
    """The rows that are not blank, by their number."""
    if sheet.end is None:
        return {}
    check_area(sheet.height, sheet.width)
    rows = {}
    margin = [""] * sheet.start[1]
    for number, values in enumerate(sheet.iter_rows(), 1):
        if values.count("") < len(values):
            cells = [*margin, *map(as_in_csv, values)]
            if any(cells):
                rows[layout.moved.get(number, number)] = cells
    for (number, column), pattern in layout.patterns.items():
        if number in rows:
            rows[number][column] = padded(rows[number][column], pattern)
    return rows


def _placed(grid: Grid) -> _Sheet:
    prefix, cells = f"sheet {grid.name}, row ", grid.rows
    rows: list[Row] = []
    last = 0
    for number, row in cells.items():
        if number > last + 1:
            rows += ((f"{prefix}{blank}", []) for blank in range(last + 1, number)[:SAMPLE_ROWS])
        rows.append((f"{prefix}{number}", row))
        last = number
    # A shop's name that is merged over several answers belongs to each of them.
    merged: dict[str, dict[int, str]] = defaultdict(dict)
    for (top, left), (bottom, _) in grid.merged:
        for value in cells.get(top + 1, [])[left : left + 1]:
            for number in filter(cells.__contains__, range(top + 2, min(bottom + 1, last) + 1)):
                merged[f"{prefix}{number}"][left] = value
    return _Sheet(rows, merged)
