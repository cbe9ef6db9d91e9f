"""The cells of a worksheet as text, whatever the format of its workbook."""

import datetime
import io
import re
import zipfile
from typing import IO, Any, NamedTuple

from jtfidf.core.errors import InputError
from jtfidf.core.regex import regex
from jtfidf.reading import limits

# 0000, 000\-0000 or "A"000
_ZEROS = regex(r'(?:0|-|\\.|"[^"0]*")+')


class Grid(NamedTuple):
    name: str
    rows: dict[int, list[str]]
    """Those that are not blank, by their number."""
    merged: list[Any]
    """The corners of merged cells, counted from 0."""
    is_hidden: bool


class Layout(NamedTuple):
    moved: dict[int, int]
    """The true number of each row that was moved up."""
    patterns: dict[tuple[int, int], str]
    """A pattern such as 000-0000, by the number of the row and the index of the column."""
    merged: list[Any] | None = None
    """The corners of merged cells, where calamine cannot give them."""


def as_in_csv(cell: Any) -> str:
    """So that a table gives the same ids and metadata in either format."""
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)


def zero_pattern(code: str) -> str | None:
    """The pattern of a number format that pads with zeros."""
    code = code.removesuffix("_ ")
    return re.sub(r'["\\]', "", code) if _ZEROS.fullmatch(code) and "00" in code else None


def padded(cell: str, pattern: str) -> str:
    """7 under the pattern 000 is 007."""
    if not cell.isdecimal():
        return cell
    places = pattern.count("0")
    digits = cell.zfill(places)
    extra = len(digits) - places
    parts = iter([digits[: extra + 1], *digits[extra + 1 :]])
    return re.sub("0", lambda _: next(parts), pattern)


def check_area(height: int, width: int) -> None:
    if height * width > limits.MAX_CELLS:
        raise InputError(f"a sheet spans more than the limit of {limits.MAX_CELLS:,} cells.")


def with_members(archive: zipfile.ZipFile, rewritten: dict[str, bytes]) -> IO[bytes]:
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as copy:
        for path in archive.namelist():
            copy.writestr(path, rewritten.get(path) or archive.read(path))
    return stream
