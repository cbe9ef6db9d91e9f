"""Putting documents into groups: `by`."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import compress
from typing import Any, Protocol, TypeAlias

import numpy as np

from jtfidf.core.arrays import Bools, Ints
from jtfidf.display.text import cell_text, shortened
from jtfidf.explore.conditions import Where, passing_values
from jtfidf.explore.dates import is_period
from jtfidf.explore.metadata import has_words, plain_value, values_of
from jtfidf.explore.ordering import in_natural_order
from jtfidf.index.collection import Collection
from jtfidf.reading.columns import nested_field
from jtfidf.reading.records import Record, field_names

_MOST_FIELDS = 8


class HasColumn(Protocol):
    def to_column(self) -> Any: ...


By: TypeAlias = str | Iterable[Any] | Callable[[Record], Any] | HasColumn


@dataclass(frozen=True, eq=False)
class Groups:
    labels: list[Any]
    """In order. With several fields, each is a tuple."""
    number: Ints
    """Each document's place among the labels, or -1."""
    sizes: list[int]
    """How many documents each group has: never 0."""
    empty: int
    """How many of the chosen documents have no words, and so are in no group."""
    unlabelled: int
    """How many have words but no label."""
    name: str
    """The field, for messages and axes."""

    @property
    def left_out(self) -> int:
        return self.empty + self.unlabelled

    def count(self, documents: Bools) -> Ints:
        """How many of these documents each group has."""
        return np.bincount(self.number[documents & (self.number >= 0)], minlength=len(self.labels))

    def note(self, sizes: bool = True, most: int = 12) -> str:
        """How many documents were used and left out, and the `sizes` of the first groups."""
        used, count = sum(self.sizes), len(self.labels)
        note = f"{used:,} document{'s' * (used != 1)} in {count:,} group{'s' * (count != 1)}"
        if sizes and self.labels:
            listed = zip(self.labels[:most], self.sizes, strict=False)
            note += ": " + ", ".join(
                f"{shortened(cell_text(label), 24)} ({size:,})" for label, size in listed
            )
            note += ", …" * (count > most)
        causes = {"empty": self.empty, f"with no {self.name}": self.unlabelled}
        left_out = ", ".join(f"{number:,} {cause}" for cause, number in causes.items() if number)
        return f"{note}. " + (f"Left out: {left_out}." if left_out else "None left out.")


def answered(collection: Collection) -> Bools:
    """The documents that have words. An empty answer, or －, counts in no share."""
    records = collection.records
    return collection.remembered(
        answered, lambda: np.fromiter(map(has_words, records), bool, len(records))
    )


def groups_of(collection: Collection, by: By, chosen: Bools, where: Where | None = None) -> Groups:
    """The groups of the chosen documents. A list in `where` gives its field's order."""
    records, usable = collection.records, chosen & answered(collection)
    fields = as_fields(records, by)
    if fields:
        columns = [values_of(records, field) for field in fields]
        orders = [_asked_order(*each, where) for each in zip(fields, columns, strict=True)]
    else:
        column, order = _as_column(records, by, usable)
        columns, orders = [column], [order]
    if any(isinstance(value, tuple) for column in columns[: len(fields)] for value in column):
        raise ValueError("A field that holds lists cannot form groups. Choose by it with where.")

    rows = list(compress(zip(*columns, strict=True), usable.tolist()))
    present = {row for row in set(rows) if None not in row}
    ranks = [_ranks({row[place] for row in present}, order) for place, order in enumerate(orders)]
    labels = sorted(present, key=lambda row: list(map(dict.__getitem__, ranks, row)))
    places = {label: place for place, label in enumerate(labels)}
    number = np.full(len(records), -1)
    number[usable] = [places.get(row, -1) for row in rows]
    sizes = np.bincount(number[number >= 0]).tolist()
    return Groups(
        labels if len(columns) > 1 else [label for (label,) in labels],
        number,
        sizes,
        empty=int(chosen.sum()) - len(rows),
        unlabelled=len(rows) - sum(sizes),
        name=" or ".join(fields) or "label",
    )


def as_fields(records: Sequence[Record], by: By) -> list[str]:
    """The fields that `by` names. Nothing, if it is a column of labels."""
    if isinstance(by, str):
        return [by]
    if not isinstance(by, list | tuple) or not all(isinstance(name, str) for name in by):
        return []
    if len(set(by)) < len(by):
        return []
    if len(by) != len(records):
        return list(by) if len(by) <= _MOST_FIELDS else []
    known = {*field_names(records), "id"}
    are_fields = all(
        name in known or is_period(name) or nested_field(records[0].metadata, name) is not None
        for name in by
    )
    return list(by) if are_fields else []


def _as_column(records: Sequence[Record], by: Any, usable: Bools) -> tuple[list[Any], list[Any]]:
    """Each document's label, and the order that the labels bring with them."""
    order: list[Any] = []
    if hasattr(by, "to_column"):
        if isinstance(by, Iterable):
            order = [getattr(item, "label", None) for item in by]
        by = by.to_column()
    elif callable(by):
        # A row that is empty or not chosen may lack what the function reads.
        by = [by(record) if use else None for record, use in zip(records, usable, strict=True)]
    elif isinstance(by, Mapping) and any(record.id in by for record in records):
        order, by = list(by.values()), [by.get(record.id) for record in records]
    is_table = len(getattr(by, "shape", ())) > 1
    if not isinstance(by, Iterable) or isinstance(by, Mapping | Set | bytes) or is_table:
        raise TypeError(
            "by takes a field, a list of fields, a column with each document's label,"
            f" a dict of labels by id, a function or themes, not this {type(by).__name__}."
        )
    # pandas' Categorical and Polars' Enum
    order = order or list(getattr(getattr(by, "dtype", None), "categories", ()))
    column = list(by)
    if len(column) != len(records):
        raise ValueError(
            f"by has {len(column):,} labels for {len(records):,} documents. Give one for each"
            " document of the corpus, in its order, and None to leave one out."
        )
    if any(isinstance(label, list | set | np.ndarray) for label in column):
        raise ValueError("A document is in one group, so its label cannot be a list.")
    return list(map(plain_value, column)), list(map(plain_value, order))


def _asked_order(field: str, values: list[Any], where: Where | None) -> list[Any]:
    condition = (where or {}).get(field)
    if not isinstance(condition, Iterable) or isinstance(condition, str | range | Set):
        return []
    return passing_values(field, values, condition) if values else []


def _ranks(labels: set[Any], order: list[Any]) -> dict[Any, int]:
    ordered = dict.fromkeys([*order, *in_natural_order(labels.difference(order))])
    return {label: rank for rank, label in enumerate(ordered)}
