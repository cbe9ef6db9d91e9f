"""What all results share."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, overload

import numpy as np

from jtfidf.core.errors import import_extra
from jtfidf.core.locks import cached_property
from jtfidf.display import html, text

if TYPE_CHECKING:
    import pandas

Item = TypeVar("Item")

ROWS_ON_SCREEN = 30
_CELL_ON_SCREEN = 200
_PLAIN = (str, int, float, type(None))


def plain(value: Any) -> Any:
    """A group's label may be a date or a NumPy number, and a span is a tuple."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    value = value.item() if isinstance(value, np.number | np.bool_) else value
    return value if isinstance(value, _PLAIN) else str(value)


class Tabular:
    """A result that is shown as a table."""

    columns: ClassVar[tuple[str, ...]]

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """Plain values under `columns`."""
        raise NotImplementedError

    def to_pandas(self) -> "pandas.DataFrame":
        frame: pandas.DataFrame = import_extra("pandas", "pandas").DataFrame(
            self.rows(), columns=self.columns
        )
        return frame

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as JSON can hold them."""
        return {
            "rows": [dict(zip(self.columns, map(plain, row), strict=True)) for row in self.rows()]
        }

    def to_html(self) -> str:
        """Every row with nothing cut, as a fragment for a page."""
        return html.table(self.columns, list(self.rows()), self._note())

    def _note(self) -> str:
        """What a reader must know beside the rows."""
        return ""

    def _on_screen(self) -> tuple[Sequence[str], list[Sequence[Any]], str]:
        """A header, the first rows and a note."""
        rows = list(islice(self.rows(), ROWS_ON_SCREEN + 1))
        is_cut = len(rows) > ROWS_ON_SCREEN
        note = f"The first {ROWS_ON_SCREEN} rows; to_pandas() has them all." * is_cut
        note = f"{note if rows else 'Nothing found.'} {self._note()}".strip()
        return self.columns, [*rows[:ROWS_ON_SCREEN]], note

    def _cells(self) -> tuple[Sequence[str], list[list[Any]], str]:
        header, rows, note = self._on_screen()
        cells = [
            [
                cell
                if isinstance(cell, int | float)
                else text.shortened(text.cell_text(cell), _CELL_ON_SCREEN)
                for cell in row
            ]
            for row in rows
        ]
        return header, cells, note

    def __repr__(self) -> str:
        header, rows, note = self._cells()
        return "\n".join([*text.table_lines(header, rows), text.printable(note)]).strip("\n")

    def _repr_html_(self) -> str:
        return html.table(*self._cells())


class Table(Tabular, Sequence[Item]):
    """A sequence of items, each with an attribute for every column."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._items = list(items)

    @cached_property
    def items(self) -> list[Item]:
        """A subclass may build them only when they are first needed."""
        return self._items

    def rows(self) -> Iterator[tuple[Any, ...]]:
        return map(attrgetter(*self.columns), self)

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[Item]:
        return iter(self.items)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        return self.items[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table | list) and self.items == list(other)

    __hash__ = None  # type: ignore[assignment]


class Grouped(Tabular, Mapping[Any, Item]):
    """A table for each group. The first column names the group."""

    def __init__(self, groups: Mapping[Any, Item]) -> None:
        self._groups = groups

    def __getitem__(self, group: Any) -> Item:
        return self._groups[group]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._groups)

    def __len__(self) -> int:
        return len(self._groups)

    def rows(self) -> Iterator[tuple[Any, ...]]:
        tables: Mapping[Any, Any] = self
        return ((group, *row) for group, table in tables.items() for row in table.rows())

    def _label(self, item: Any) -> str:
        return str(item.term)

    def _on_screen(self) -> tuple[Sequence[str], list[Sequence[Any]], str]:
        tables: Mapping[Any, Any] = self
        rows: list[Sequence[Any]] = [
            (group, list(map(self._label, tables[group]))) for group in islice(self, ROWS_ON_SCREEN)
        ]
        note = f"The first {len(rows)} of {len(self):,}; to_pandas() has them all." * (
            len(self) > len(rows)
        )
        return (self.columns[0], "terms"), rows, note
