"""Choosing and grouping documents by their metadata."""

import datetime
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from jtfidf.arrays import Bools, Ints
from jtfidf.errors import InputError, check_choice
from jtfidf.reading.dates import Date, is_date_field, parse_date
from jtfidf.reading.records import Record, is_missing

Where: TypeAlias = Mapping[str, Any]

PERIODS = ("year", "quarter", "month", "week", "day")


def values_of(records: Sequence[Record], field: str) -> list[Any]:
    """A field of each record, or None. A period such as "month" comes from the date field."""
    fields = list({name: None for record in records for name in record.metadata})
    dated = [name for name in fields if is_date_field(name)]
    if field not in fields and field in PERIODS and dated:
        date_field = "date" if "date" in dated else dated[0]
        return _periods(records, date_field, field)
    if field == "id":
        return [record.id for record in records]
    if records and field not in fields:
        if field in PERIODS or not fields:
            raise ValueError(
                f"This needs a field named {'date' if field in PERIODS else field}."
                f" The documents' fields are: {', '.join(map(str, fields)) or 'none'}."
            )
        check_choice("field", field, [*map(str, fields), *(PERIODS if dated else ())])
    return [_value(record.metadata.get(field)) for record in records]


def _value(value: Any) -> Any:
    if isinstance(value, str):
        return value or None
    if isinstance(value, list | dict | np.ndarray):
        return tuple(map(str, value))
    return None if is_missing(value) else value


def _periods(records: Sequence[Record], field: str, period: str) -> list[str | None]:
    values = [_value(record.metadata.get(field)) for record in records]
    labels: dict[Any, str | None] = {None: None}
    for record, value in zip(records, values, strict=True):
        if value not in labels:
            date = parse_date(str(value))
            if date is None or (label := _label(date, period)) is None:
                raise InputError(
                    f"document {record.id!r}: cannot tell the {period} of {field} {value!r}."
                    " Write dates year first, as in 2024-03-05, 2024/3/5 or 2024年3月5日."
                )
            labels[value] = label
    return [labels[value] for value in values]


def _label(date: Date, period: str) -> str | None:
    if period == "year":
        return str(date.year)
    if date.month is None or (date.day is None and period in ("week", "day")):
        return None
    if period == "quarter":
        return f"{date.year}-Q{(date.month + 2) // 3}"
    if period == "week":
        week = datetime.date(date.year, date.month, date.day or 1).isocalendar()
        return f"{week.year}-W{week.week:02}"
    return str(Date(date.year, date.month, date.day if period == "day" else None, ""))


def select(records: Sequence[Record], where: Where | None) -> Bools:
    """A condition is a value, a collection of values or a function. All must hold."""
    if where is not None and not isinstance(where, Mapping):
        raise TypeError(f'where must be a dict such as {{"category": "経済"}}, not {where!r}.')
    chosen = np.ones(len(records), bool)
    for field, condition in (where or {}).items():
        values, test = values_of(records, field), _test(field, condition)
        passes = {value: value is not None and bool(test(value)) for value in dict.fromkeys(values)}
        if records and not callable(condition) and not any(passes.values()):
            known = ", ".join(sorted(str(value) for value in passes if value is not None)[:20])
            raise ValueError(
                f"No document has {field} = {condition!r}. Its values include: {known}."
            )
        chosen &= np.array([passes[value] for value in values], bool)
    return chosen


def _test(field: str, condition: Any) -> Callable[[Any], object]:
    if callable(condition):
        return condition  # type: ignore[no-any-return]
    is_several = isinstance(condition, Collection) and not isinstance(condition, str)
    # Compared as text, since a shell and a CSV file know no other type.
    wanted = set(map(str, condition if is_several else [condition]))
    if field in PERIODS or is_date_field(field):
        # 2020年4月 is 2020-04, and 2020-04-15 lies within it.
        starts = tuple({str(parse_date(value) or value) for value in wanted})
        return lambda value: (
            str(value) in wanted
            or any(re.match(rf"{re.escape(start)}(?!\d)", str(value)) for start in starts)
        )
    return lambda value: not wanted.isdisjoint(value if isinstance(value, tuple) else [str(value)])


def numbered_groups(values: Sequence[Any], chosen: Bools) -> tuple[list[Any], Ints]:
    """The distinct values in order, and each document's place among them or -1."""
    present = {
        value for value, is_chosen in zip(values, chosen.tolist(), strict=True) if is_chosen
    } - {None}
    try:
        labels = sorted(present)
    except TypeError:
        labels = sorted(present, key=repr)
    places = {label: place for place, label in enumerate(labels)}
    return labels, np.where(chosen, np.array([places.get(value, -1) for value in values], int), -1)
