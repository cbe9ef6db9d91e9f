"""Aligned tables for terminals and `repr`."""

from collections.abc import Iterator, Sequence
from typing import Any

from jtfidf.core.regex import regex

# Controls, lone surrogates, and the marks that reorder text on screen.
UNSAFE = regex("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAKS = regex("[\t\n\r\u2028\u2029]+")
_WIDEST_PADDING = 48


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return text if text.isprintable() else UNSAFE.sub("\ufffd", _BREAKS.sub(" ", text))


def cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}" if abs(value) < 100 else f"{value:.1f}"
    if isinstance(value, list | tuple):
        return ", ".join(map(cell_text, value))
    return "" if value is None else printable(str(value))


def text_under(column: str, value: object) -> str:
    """A p-value is never 0."""
    is_small_p = column == "p" and isinstance(value, float) and 0 <= value < 0.001
    return "<0.001" if is_small_p else cell_text(value)


def shortened(text: str, size: int) -> str:
    return text if len(text) <= size else text[: size - 1] + "…"


def table_lines(header: Sequence[str], rows: Sequence[Sequence[Any]]) -> Iterator[str]:
    """Numbers go to the right. Nothing is cut: a very long cell pushes the rest of its row."""
    # rich.table lays out 10,000 rows 80 times as slowly. tabulate takes 0.1 s to import.
    from rich.cells import cell_len

    columns = []
    for place, name in enumerate(header):
        values = [row[place] for row in rows]
        cells = [name, *(text_under(name, value) for value in values)]
        sizes = list(map(cell_len, cells))
        full = min(max(sizes), _WIDEST_PADDING)
        padded = zip(cells, (" " * (full - size) for size in sizes), strict=True)
        is_numeric = any(isinstance(value, int | float) for value in values[:50])
        columns.append([pad + cell if is_numeric else cell + pad for cell, pad in padded])
    return ("  ".join(line).rstrip() for line in zip(*columns, strict=True))
