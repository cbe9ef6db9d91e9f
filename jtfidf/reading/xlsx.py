"""What calamine does not tell of an xlsx file: where its cells lie, and the zeros they show."""

import io
import re
import zipfile
from typing import IO
from xml.etree import ElementTree

from jtfidf.core.regex import regex
from jtfidf.reading.cells import Layout, check_area, with_members, zero_pattern
from jtfidf.reading.fields import SAMPLE_ROWS
from jtfidf.reading.office import related

# A cell that has content
_CELL = regex(rb' r="([A-Z]+)(\d+)"([^>/]*>)')
_ROW = regex(rb' r="[A-Z]++(\d++)"[^>/]*+>')
_LETTERS = regex(rb' r="([A-Z]++)\d++"[^>/]*+>')


def prepared(archive: zipfile.ZipFile) -> tuple[IO[bytes], dict[str, Layout]]:
    """The workbook with far rows moved up, since calamine holds a sheet as a full rectangle."""
    layouts, rewritten = {}, {}
    styles = _zero_styles(archive)
    names = _sheet_names(archive)
    for path in archive.namelist():
        if "worksheets/" not in path or not path.endswith(".xml"):
            continue
        xml = archive.read(path)
        rows = sorted(map(int, set(_ROW.findall(xml))))
        width = max(map(_column_number, set(_LETTERS.findall(xml))), default=0)
        check_area(max(rows, default=0), width)
        if moves := _moves(rows):
            rewritten[path] = _with_moves(xml, moves)
        patterns = {
            (int(row), _column_number(letters) - 1): styles[style[1]]
            for letters, row, rest in (_CELL.findall(xml) if styles else [])
            if not re.search(rb' t="[^n]', rest)
            and (style := re.search(rb' s="(\d+)"', rest))
            and style[1] in styles
        }
        moved = {new: old for old, new in moves.items()}
        layouts[names.get(path, "")] = Layout(moved, patterns)
    if not rewritten:
        assert archive.fp is not None
        return io.BytesIO(archive.fp.getvalue()), layouts  # type: ignore[attr-defined]
    return with_members(archive, rewritten), layouts


def _moves(rows: list[int]) -> dict[int, int]:
    moves, shift, last = {}, 0, 0
    for row in rows:
        if row - last > SAMPLE_ROWS:
            shift += row - last - 1
        if shift:
            moves[row] = row - shift
        last = row
    return moves


def _with_moves(xml: bytes, moves: dict[int, int]) -> bytes:
    def moved(cell: re.Match[bytes]) -> bytes:
        return b' r="%s%d"%s' % (cell[1], moves.get(int(cell[2]), int(cell[2])), cell[3])

    return _CELL.sub(moved, xml)


def _elements(archive: zipfile.ZipFile, path: str, query: str) -> list[ElementTree.Element]:
    if path not in archive.namelist():
        return []
    return ElementTree.fromstring(archive.read(path)).findall(query)


def _sheet_names(archive: zipfile.ZipFile) -> dict[str, str]:
    """By the path of the sheet's part."""
    parts = related(archive, "xl/workbook.xml")
    return {
        parts[link].name: sheet.get("name", "")
        for sheet in _elements(archive, "xl/workbook.xml", "{*}sheets/*")
        for attribute, link in sheet.items()
        if attribute.endswith("}id") and link in parts
    }


def _zero_styles(archive: zipfile.ZipFile) -> dict[bytes, str]:
    patterns = {
        each.get("numFmtId"): pattern
        for each in _elements(archive, "xl/styles.xml", "{*}numFmts/*")
        if (pattern := zero_pattern(each.get("formatCode", "")))
    }
    styles = _elements(archive, "xl/styles.xml", "{*}cellXfs/*") if patterns else []
    return {
        b"%d" % number: patterns[style.get("numFmtId")]
        for number, style in enumerate(styles)
        if style.get("numFmtId") in patterns
    }


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
