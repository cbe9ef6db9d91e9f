"""xls workbooks, by xlrd. calamine would hold every blank cell up to the farthest stray one."""

import io
from collections.abc import Iterator
from typing import Any

from jtfidf.core.errors import import_extra
from jtfidf.reading.cells import Grid, as_in_csv, padded, zero_pattern

_LAST_DAY = 2_957_000
"""Near the end of the year 9999."""


def xls_grids(data: bytes) -> Iterator[Grid]:
    xlrd = import_extra("xlrd", "files")
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    formats = {key: zero_pattern(each.format_str or "") for key, each in book.format_map.items()}
    patterns = [formats.get(style.format_key) for style in book.xf_list]

    def shown(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < _LAST_DAY:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            is_day = cell.value.is_integer()
            return as_in_csv(
                moment.time() if cell.value < 1 else moment.date() if is_day else moment
            )
        if cell.ctype == xlrd.XL_CELL_NUMBER and (pattern := patterns[cell.xf_index]):
            return padded(as_in_csv(cell.value), pattern)
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else as_in_csv(cell.value)

    for sheet in book.sheets():
        rows = enumerate(([*map(shown, cells)] for cells in sheet.get_rows()), 1)
        filled = {number: row + [""] * (sheet.ncols - len(row)) for number, row in rows if any(row)}
        merged = [((top, left), (end - 1, left)) for top, end, left, _ in sheet.merged_cells]
        yield Grid(sheet.name, filled, merged, bool(sheet.visibility))
