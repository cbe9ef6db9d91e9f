"""What calamine does not tell of an ods file: the zeros shown, and merged cells."""

import re
import zipfile
from typing import IO, Any
from xml.etree import ElementTree

from jtfidf.core.regex import regex
from jtfidf.reading.cells import Layout, check_area, with_members

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
# A thousand or more blank rows
_GAP = regex(
    rb'number-rows-repeated(?=="\d{4,}"[^>]*>(?:\s*<table:table-cell[^>]*/>)*\s*</table:table-row>)'
)


def prepared_ods(archive: zipfile.ZipFile) -> tuple[IO[bytes], dict[str, Layout]]:
    """The workbook with far rows moved up: calamine takes a row that is "skipped" for one."""
    xml = _GAP.sub(b"number-rows-skipped", archive.read("content.xml"))
    tables = ElementTree.fromstring(xml).iter(f"{_TABLE}table")
    layouts = {table.get(f"{_TABLE}name", ""): _ods_layout(table) for table in tables}
    return with_members(archive, {"content.xml": xml}), layouts


def _ods_layout(table: ElementTree.Element) -> Layout:
    def count(element: ElementTree.Element, what: str) -> int:
        return int(element.get(f"{_TABLE}number-{what}", 1))

    patterns = {}
    merged: list[Any] = []
    moved: dict[int, int] = {}
    top = width = shift = 0
    for row in table.iter(f"{_TABLE}table-row"):
        left, height = 0, count(row, "rows-repeated")
        top += (skipped := count(row, "rows-skipped") - 1)
        shift += skipped
        for cell in row:
            right = left + count(cell, "columns-repeated")
            # A cell holds its text as shown, beside its value.
            if shown := "".join(cell.itertext()).strip():
                check_area(top - shift + height, width := max(width, right))
                if shift:
                    moved |= {number - shift: number for number in range(top + 1, top + height + 1)}
            if cell.get(_TYPE) == "float" and re.fullmatch(r"0\d[-\d]*", shown):
                for number in range(top + 1, top + height + 1):
                    for column in range(left, right):
                        patterns[number, column] = re.sub(r"\d", "0", shown)
            if (span := count(cell, "rows-spanned")) > 1:
                merged.append(((top, left), (top + span - 1, left)))
            left = right
        top += height
    return Layout(moved, patterns, merged)
