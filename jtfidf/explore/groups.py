"""Choosing and grouping documents by their metadata."""

import datetime
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from jtfidf.core.arrays import Bools, Ints
from jtfidf.core.errors import InputError, check_choice
from jtfidf.reading.dates import Date, is_date_field, normal_date, parse_date, settled_order
from jtfidf.reading.records import Record, is_missing, nested_field

Where: TypeAlias = Mapping[str, Any]

PERIODS = ("year", "quarter", "month", "week", "day")


def values_of(records: Sequence[Record], field: str) -> list[Any]:
    """Each record's value, or None. "month" is that of the date field; "回答日:month" names it."""
    if not isinstance(field, str):
        raise TypeError(f"Name a field of the documents' metadata, not a {type(field).__name__}.")
    fields = list({name: None for record in records for name in record.metadata})
    if field in fields or not records:
        return [_value(record.metadata.get(field)) for record in records]
    if field == "id":
        return [record.id for record in records]
    dated, _, period = field.rpartition(":")
    if period in PERIODS:
        return _periods(records, dated or _date_field(records, fields, period), period)
    values = [_value(nested_field(record.metadata, field)) for record in records]
    if all(value is None for value in values):
        check_choice("field", field, [*map(str, fields), "id", *PERIODS])
    return values


def _date_field(records: Sequence[Record], fields: list[Any], period: str) -> str:
    named = [name for name in fields if is_date_field(name)]
    if "date" in named:
        return "date"
    # 曜日 is named like a date and holds none.
    sample = records[:100]
    dated = [
        name
        for name in named
        if any(re.search(r"\d+\D+\d|\d{4}|元年", str(each.metadata.get(name))) for each in sample)
    ] or named
    if len(dated) != 1:
        raise ValueError(
            f"Say which field has the date, as in '{(dated or ['FIELD'])[-1]}:{period}'."
            f" The choice is: {', '.join(map(str, dated or fields)) or 'none'}."
        )
    return str(dated[0])


def _value(value: Any) -> Any:
    if isinstance(value, str):
        return value or None
    if isinstance(value, list | np.ndarray):
        return tuple(map(str, value))
    if isinstance(value, dict):
        return str(value)
    # pandas turns whole numbers into floats if any is missing.
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return None if is_missing(value) else value


def _periods(records: Sequence[Record], field: str, period: str) -> list[str | None]:
    values = values_of(records, field)
    labels: dict[Any, str | None] = {None: None}
    order = settled_order(values)
    for record, value in zip(records, values, strict=True):
        if value in labels:
            continue
        if (date := parse_date(str(value), order)) and (label := _label(date.in_japan(), period)):
            labels[value] = label
        # A row of totals below a table has neither a date nor a text.
        elif record.text:
            raise InputError(
                f"document {record.id!r}: cannot tell the {period} of {field} {value!r}."
                " Write dates year first, as in 2024-03-05, 2024/3/5 or 2024年3月5日."
            )
    return [labels.get(value) for value in values]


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
        values = values_of(records, field)
        distinct = set(values) - {None}
        is_several = isinstance(condition, Collection) and not isinstance(condition, str)
        passing = set()
        for wanted in condition if is_several else [condition]:
            found = set(filter(_test(field, wanted, distinct), distinct))
            if records and not found and not callable(wanted):
                known = ", ".join(sorted(map(str, distinct))[:20])
                raise ValueError(
                    f"No document has {field} = {wanted!r}. Its values include: {known}."
                )
            passing |= found
        chosen &= np.array([value in passing for value in values], bool)
    return chosen


def _test(field: str, wanted: Any, values: Collection[Any]) -> Callable[[Any], object]:
    if callable(wanted):
        return wanted  # type: ignore[no-any-return]
    # Compared as text, since a shell and a CSV file know no other type.
    text = str(_value(wanted))
    if field.rpartition(":")[2] in PERIODS or is_date_field(field):
        # 2020年4月 is 2020-04, and 2020-04-15 lies within it.
        start = re.compile(rf"{re.escape(str(normal_date(text)))}(?!\d)")
        order = settled_order(values)

        def is_within(value: object) -> object:
            date = parse_date(str(value), order)
            return str(value) == text or start.match(str(date.in_japan() if date else value))

        return is_within
    return lambda value: text in (value if isinstance(value, tuple) else [str(value)])


def numbered_groups(values: Sequence[Any], chosen: Bools) -> tuple[list[Any], Ints]:
    """The distinct values in order, and each document's place among them or -1."""
    present = {
        value for value, is_chosen in zip(values, chosen.tolist(), strict=True) if is_chosen
    } - {None}
    if any(isinstance(value, tuple) for value in present):
        raise ValueError("A field that holds lists cannot form groups. Choose by it with where.")
    try:
        labels = sorted(present)
    except TypeError:
        labels = sorted(present, key=repr)
    places = {label: place for place, label in enumerate(labels)}
    return labels, np.where(chosen, np.array([places.get(value, -1) for value in values], int), -1)
