"""Results as a table, CSV, TSV, JSON or a workbook, on standard output or in a file."""

import csv
import io
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from jtfidf.cli.cells import cell_string
from jtfidf.cli.console import result_encoding
from jtfidf.cli.workbook import write_workbook
from jtfidf.core.atomic import replacing
from jtfidf.core.errors import import_extra
from jtfidf.core.regex import regex
from jtfidf.display.text import UNSAFE, table_lines

FORMATS = ("table", "csv", "tsv", "jsonl", "json", "xlsx")
_NO_TABLE = (*FORMATS[1:], "xls", "xlsm", "xlsb", "ods", "docx", "pdf", "parquet", "gz", "xz")

# Japanese Excel starts a formula with the full-width signs too.
_FORMULA = regex(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# -5, +0.5, -1,200, -3% and -1e-05 only start like one.
_NUMBER = regex(r" *[-+＋－](?:\d+(?:,\d{3})*(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?[%％]? *")
_ALIGNED_AT_ONCE = 5000


@dataclass(frozen=True)
class Output:
    path: Path | None
    chosen_format: str | None

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise ValueError(f"{self.path}: this format cannot be written. Use .xlsx or .csv.")
        if self.format == "xlsx":
            if self.path is None:
                raise ValueError("A workbook needs a file: add --output NAME.xlsx.")
            # Before the work, which may be long.
            import_extra("xlsxwriter", "files")

    @property
    def format(self) -> str:
        suffix = self.path.suffix.lower().lstrip(".") if self.path else ""
        return self.chosen_format or (suffix if suffix in _NO_TABLE else "table")

    def write(
        self,
        header: Sequence[str],
        rows: Iterable[Sequence[Any]],
        objects: Iterable[dict[str, Any]] | None = None,
    ) -> None:
        """Only one of `rows` and `objects` is read. By default an object is a row."""
        if self.path and self.format == "xlsx":
            write_workbook(self.path, header, rows)
            return
        with self._opened() as stream:
            if self.is_json:
                if objects is None:
                    objects = (dict(zip(header, row, strict=True)) for row in rows)
                self._write_lines(stream, json_lines(objects))
            elif self.format == "table":
                _write_table(stream, header, iter(rows))
            else:
                # Without a byte-order mark, Japanese Excel reads a file as Shift_JIS.
                needs_mark = self.path is not None or (self.format == "csv" and not stream.isatty())
                _write_separated(stream, "\ufeff" * needs_mark, self.format, header, iter(rows))

    @property
    def is_json(self) -> bool:
        return self.format in ("jsonl", "json")

    def write_json(self, lines: Iterable[str]) -> None:
        """What `json_lines` has made."""
        with self._opened() as stream:
            self._write_lines(stream, lines)

    def _write_lines(self, stream: TextIO, lines: Iterable[str]) -> None:
        stream.writelines(lines if self.format == "jsonl" else ("[", ",".join(lines), "]\n"))

    @contextmanager
    def _opened(self) -> Iterator[TextIO]:
        encoding = "utf-8" if self.path else result_encoding(is_table=self.format == "table")
        with replacing(self.path) if self.path else nullcontext(sys.stdout.buffer) as binary:
            stream = io.TextIOWrapper(binary, encoding, "backslashreplace", newline="")
            try:
                yield stream
            finally:
                stream.detach()


def json_lines(objects: Iterable[dict[str, Any]]) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=str).encode
    for line in map(encode, objects):
        # Python writes these two, but JSON has neither.
        if "NaN" in line or "Infinity" in line:
            line = encode(json.loads(line, parse_constant=lambda _: None))
        if not line.isprintable():
            line = UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
        yield line + "\n"


def _write_table(stream: TextIO, header: Sequence[str], rows: Iterator[Sequence[Any]]) -> None:
    """A long table is aligned a page at a time, so that it can stream."""
    page = list(islice(rows, _ALIGNED_AT_ONCE))
    stream.write("\n".join(table_lines(header, page)) + "\n")
    while page := list(islice(rows, _ALIGNED_AT_ONCE)):
        stream.write("\n".join(islice(table_lines(header, page), 1, None)) + "\n")


def _write_separated(
    stream: TextIO, mark: str, kind: str, header: Sequence[str], rows: Iterator[Sequence[Any]]
) -> None:
    # The first row is computed before anything is written, so a bad input prints no header.
    opening = [header, *islice(rows, 1)]
    stream.write(mark)
    writer = (
        csv.writer(stream)
        if kind == "csv"
        else csv.writer(stream, delimiter="\t", lineterminator="\n")
    )
    writer.writerows(
        [_as_text(cell) if isinstance(cell, str | list | tuple) else cell for cell in row]
        for row in chain(opening, rows)
    )


def _as_text(value: object) -> str:
    cell = cell_string(value)
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
