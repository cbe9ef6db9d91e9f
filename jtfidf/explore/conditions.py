"""Choosing documents by their metadata: `where`."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from jtfidf.core.arrays import Bools
from jtfidf.core.locks import cached_property
from jtfidf.core.regex import regex
from jtfidf.explore.dates import dates_of, is_period
from jtfidf.explore.metadata import Column, column_of, number_in, plain_value
from jtfidf.explore.ordering import in_natural_order
from jtfidf.reading.dates import Date, is_date_field, normal_date, parse_date
from jtfidf.reading.records import Record

Where: TypeAlias = Mapping[str, Any]

_KEPT = 8
# 4.0 is 4, but the id 007 is not 7, nor the version 1.10 1.1.
_ZERO_FRACTION = regex(r"^(-?\d+)\.0+$")
_QUARTER_OR_WEEK = regex(r"(\d{4})-([QW])(\d\d?)")


def select(records: Sequence[Record], where: Where | None) -> Bools:
    """A condition is a value, a range, a function or a collection of them. All must hold."""
    if where is not None and not isinstance(where, Mapping):
        raise TypeError(f'where must be a dict such as {{"category": "経済"}}, not {where!r}.')
    chosen = np.ones(len(records), bool)
    for field, condition in (where or {}).items():
        column = column_of(records, field)
        if records:
            chosen &= column.having(_kept_values(field, column).passing(condition))
    return chosen


def passing_values(field: str, values: Sequence[Any], condition: Any) -> list[Any]:
    """The distinct values that meet a condition, in the order in which it asks for them."""
    return _Values(field, values).passing(condition, is_ordered=True)


@lru_cache(maxsize=_KEPT)
def _kept_values(field: str, column: Column) -> "_Values":
    return _Values(field, column.values)


class _Values:
    """The distinct values of a field."""

    def __init__(self, field: str, values: Sequence[Any]) -> None:
        self.field = field
        self.values = [value for value in dict.fromkeys(values) if value is not None]
        self.is_dated = is_period(field) or is_date_field(field)
        # A field of timestamps has as many values as documents.
        self._between = lru_cache(_KEPT, typed=True)(self._find_between)

    def passing(self, condition: Any, is_ordered: bool = False) -> list[Any]:
        is_several = isinstance(condition, Collection) and not isinstance(condition, str | range)
        passing = []
        for wanted in condition if is_several else [condition]:
            found = self.matching(wanted)
            if not found and not callable(wanted):
                listing = ", ".join(map(str, in_natural_order(self.values)[:20]))
                raise ValueError(
                    f"No document has {self.field} = {wanted!r}. Its values include: {listing}."
                )
            passing += in_natural_order(found) if len(found) > 1 and is_ordered else found
        return list(dict.fromkeys(passing))

    def matching(self, wanted: Any) -> list[Any]:
        if callable(wanted):
            return list(filter(wanted, self.values))
        if isinstance(wanted, range):
            return [value for value in self.values if self._whole_number(value, wanted)]
        if isinstance(wanted, slice):
            if wanted.step is not None:
                raise ValueError(f"A slice for {self.field} takes two ends and no step.")
            return self._between(wanted.start, wanted.stop)
        text = str(plain_value(wanted))
        found = self._by_text.get(_ZERO_FRACTION.sub(r"\1", text)) or self._as_json(text)
        if self.is_dated:
            found = found + self._by_text.get(str(normal_date(text)), [])
        if not found and text.count("..") == 1:
            return self._between(*(end.strip() or None for end in text.split("..")))
        return found

    def _as_json(self, text: str) -> list[Any]:
        """A file's 4.50 and true have become 4.5 and True."""
        try:
            found = self._by_text.get(str(plain_value(json.loads(text))), [])
        except ValueError:
            return []
        return [value for value in found if isinstance(value, int | float)]

    @cached_property
    def _by_text(self) -> dict[str, list[Any]]:
        """Values are compared as text, since a shell and a CSV file know no other type."""
        index = defaultdict(list)
        for value in self.values:
            texts = set(value) if isinstance(value, tuple) else {str(value)}
            if self.is_dated:
                # 2020-04-15 lies within 2020-04 and 2020.
                date = str(self._dates[value] or value)
                texts |= {date, *(date[: end.start()] for end in re.finditer(r"\D", date))}
            for text in texts:
                index[_ZERO_FRACTION.sub(r"\1", text)].append(value)
        return index

    @cached_property
    def _dates(self) -> dict[Any, Date | None]:
        return dates_of(self.values)

    def _whole_number(self, value: Any, among: range) -> bool:
        date = self._dates[value] if self.is_dated else None
        number = float(date.year) if date else number_in(value)
        return number is not None and number.is_integer() and int(number) in among

    def _find_between(self, low: Any, high: Any) -> list[Any]:
        """Both ends count, and None is an open end."""
        as_number: _Reading = (_number, _number)
        as_date: _Reading = (_date, lambda value: _date_parts(self._dates[value]))
        readings = [as_date, as_number] if self.is_dated else [as_number, as_date]
        is_readable = False
        for of_end, of_value in [*readings, (_quarter_or_week, _quarter_or_week)]:
            first, last = (() if end is None else of_end(end) for end in (low, high))
            if first is None or last is None:
                continue
            is_readable = True
            places = [(value, place) for value in self.values if (place := of_value(value))]
            if places:
                return [
                    value
                    for value, place in places
                    if _is_no_later(first, place) and _is_no_later(place, last)
                ]
        if not is_readable:
            raise ValueError(
                f"The ends of a range for {self.field} must be two numbers or two dates,"
                f" as in 3..5 or 2024-01..2024-06, not {low!r} and {high!r}."
            )
        return []


_Place: TypeAlias = tuple[Any, ...]
"""A number, or the parts of a date from the year down."""
_Reading: TypeAlias = tuple[Callable[[Any], _Place | None], Callable[[Any], _Place | None]]


def _is_no_later(one: _Place, other: _Place) -> bool:
    """By the parts that both have: 2020-06-30 is no later than 2020-06."""
    return one[: len(other)] <= other[: len(one)]


def _number(value: Any) -> _Place | None:
    number = value if isinstance(value, int | float) else number_in(value)
    return None if number is None else (number,)


def _date(end: Any) -> _Place | None:
    # A timestamp at midnight stands for its whole day.
    date = parse_date(str(normal_date(str(end))))
    return _date_parts(date and date.in_japan())


def _date_parts(date: Date | None) -> _Place | None:
    return date and tuple(part for part in (*date[:3], date.time[:9]) if part)


def _quarter_or_week(value: Any) -> _Place | None:
    if match := _QUARTER_OR_WEEK.fullmatch(str(value)):
        return int(match[1]), match[2], int(match[3])
    return (int(value),) if re.fullmatch(r"\d{4}", str(value)) else None
