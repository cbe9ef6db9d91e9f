"""Results written beside the rows that they are about, so that users get their own table back."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from jtfidf.cli.job import Job
from jtfidf.cli.output import Output
from jtfidf.cli.workbook import are_numbers
from jtfidf.corpus import Corpus
from jtfidf.display.text import cell_text, shortened
from jtfidf.reading.records import Record, as_id

_CELL_IN_A_TABLE = 16


def with_all_columns(job: Job) -> Job:
    """The same job, whose records keep what `write_beside` needs."""
    return replace(job, reading=job.reading | {"all_columns": True})


def records_of(corpus: Corpus) -> list[Record]:
    return [document.to_record() for document in corpus]


def write_beside(
    output: Output,
    records: Sequence[Record],
    header: Sequence[str],
    rows: Iterable[Sequence[Any]],
    objects: Iterable[dict[str, Any]] | None = None,
) -> None:
    """As `Output.write`, with a row or object for each record, after the record's own columns."""
    # An empty answer cannot show whether its cells hold the text, so the others tell.
    written = [record for record in records if record.text]
    are_rows = not written or any(map(_has_text_in_cells, written))
    own = [_own_cells(record, are_rows) for record in records]
    names = list(dict.fromkeys(name for cells in own for name in cells))
    if output.format == "xlsx":
        # A rating that was read as text could not be averaged, nor an id looked up.
        numeric = {name for name in names if are_numbers(cells.get(name) for cells in own)}
        own = [
            {name: float(cell) if cell and name in numeric else cell for name, cell in row.items()}
            for row in own
        ]
    if objects is None:
        objects = (dict(zip(header, row, strict=True)) for row in rows)
    # A table is for the eye, where a whole article would push the results off the screen.
    shown = _brief if output.format == "table" else _flat
    output.write(
        [*map(str, names), *(_unused(name, names) for name in header)],
        (
            [*(shown(cells.get(name)) for name in names), *row]
            for cells, row in zip(own, rows, strict=True)
        ),
        (
            {"id": record.id} | cells | {_unused(name, names): added[name] for name in added}
            for record, cells, added in zip(records, own, objects, strict=True)
        ),
    )


def _has_text_in_cells(record: Record) -> bool:
    lines = (cell.partition("\n")[0] for cell in record.metadata.values() if isinstance(cell, str))
    return record.text.partition("\n")[0] in lines


def _own_cells(record: Record, are_rows: bool) -> dict[str, Any]:
    """A row has its text and its id among its cells. A file is known by its id and its title."""
    cells = record.metadata
    if _has_text_in_cells(record) and (record.text or (are_rows and len(cells) > 1)):
        return cells
    known: dict[str, Any] = {}
    if record.id not in map(as_id, cells.values()):
        known[_unused("id", cells)] = record.id
    if record.title and record.title not in cells.values():
        known[_unused("title", cells)] = record.title
    return known | cells


def _unused(name: str, taken: Collection[str]) -> str:
    """The file may be the output of an earlier run."""
    return _unused(f"{name}_new", taken) if name in taken else name


def _flat(cell: Any) -> Any:
    return list(map(str, cell)) if isinstance(cell, list) else cell


def _brief(cell: Any) -> Any:
    is_number = isinstance(cell, int | float)
    return cell if is_number else shortened(cell_text(_flat(cell)), _CELL_IN_A_TABLE)
