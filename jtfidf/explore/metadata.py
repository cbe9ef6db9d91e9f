"""The values of a field or a period, one for each document."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from jtfidf.core.arrays import Bools, Ints
from jtfidf.core.errors import InputError, check_choice
from jtfidf.core.locks import cached_property
from jtfidf.core.regex import regex
from jtfidf.explore.dates import PERIODS, dates_of, period_label
from jtfidf.reading.columns import nested_field
from jtfidf.reading.dates import is_date_field
from jtfidf.reading.records import Record, field_names, is_missing

_COLUMNS_KEPT = 8

# －, ＊ and ー stand for no answer.
_LETTER = regex(r"[^\W_ーｰ]")
# 5, -0.5, 1,200円, 30代 and 4: やや満足, but not 2020-04
_NUMBER = regex(r"([-+]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)\D*")


@dataclass(frozen=True, eq=False)
class Column:
    values: list[Any]
    """Each once. None stands for a missing one."""
    place: Ints
    """Of each document's value among those."""

    @cached_property
    def _places(self) -> dict[Any, int]:
        return {value: place for place, value in enumerate(self.values)}

    def having(self, values: Iterable[Any]) -> Bools:
        """The documents with any of these values."""
        is_wanted = np.zeros(len(self.values), bool)
        is_wanted[[self._places[value] for value in values if value in self._places]] = True
        return is_wanted[self.place]


def has_words(record: Record) -> bool:
    return bool(_LETTER.search(record.text) or _LETTER.search(record.title))


def number_in(value: object) -> float | None:
    """A number, also where it is stored as text or has a unit."""
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", str(value)).strip().replace("−", "-"))
    return float(match[1].replace(",", "")) if match else None


def values_of(records: Sequence[Record], field: str) -> list[Any]:
    """Each record's value, or None."""
    column = column_of(records, field)
    return list(map(column.values.__getitem__, column.place.tolist()))


def column_of(records: Sequence[Record], field: str) -> Column:
    """The field "month" is the month of the date field, and "回答日:month" names that."""
    if not isinstance(field, str):
        raise TypeError(f"Name a field of the documents' metadata, not a {type(field).__name__}.")
    if not records or _has_field(records, field):
        return _column([record.metadata.get(field) for record in records])
    if field == "id":
        return _column([record.id for record in records])
    dated, _, period = field.rpartition(":")
    if period in PERIODS:
        return _periods(records, dated or _date_field(records, period), period)
    column = _column([nested_field(record.metadata, field) for record in records])
    if column.values == [None]:
        check_choice("field", field, [*map(str, field_names(records)), "id", *PERIODS])
    return column


def _has_field(records: Sequence[Record], field: str) -> bool:
    return any(field in record.metadata for record in records)


def _column(stored: list[Any]) -> Column:
    try:
        return _kept_column(tuple(stored), frozenset(map(type, stored)))
    except TypeError:  # A list has no hash.
        return _column_of_plain(list(map(plain_value, stored)))


# A program may ask many questions with one `where`. This goes by the values, so it never goes
# stale, and by their types, since True equals 1.
@lru_cache(maxsize=_COLUMNS_KEPT)
def _kept_column(stored: tuple[Any, ...], _types: frozenset[type]) -> Column:
    return _column_of_plain(list(map(plain_value, stored)))


def _column_of_plain(values: list[Any]) -> Column:
    places = {value: place for place, value in enumerate(dict.fromkeys(values))}
    return Column(list(places), np.fromiter(map(places.get, values), np.intp, len(values)))


def _periods(records: Sequence[Record], field: str, period: str) -> Column:
    dates = column_of(records, field)
    column = _labels(dates, period)
    for position in column.having([None]).nonzero()[0].tolist():
        record, value = records[position], dates.values[dates.place[position]]
        # A row of totals below a table has neither a date nor a text.
        if value is not None and has_words(record):
            raise InputError(
                f"document {record.id!r}: cannot tell the {period} of {field} {value!r}."
                " Write dates year first, as in 2024-03-05, 2024/3/5 or 2024年3月5日."
            )
    return column


@lru_cache(maxsize=_COLUMNS_KEPT)
def _labels(dates: Column, period: str) -> Column:
    labels = [date and period_label(date, period) for date in dates_of(dates.values).values()]
    column = _column_of_plain(labels)
    return Column(column.values, column.place[dates.place])


def _date_field(records: Sequence[Record], period: str) -> str:
    if _has_field(records, "date"):
        return "date"
    fields = field_names(records)
    named = [name for name in fields if is_date_field(name)]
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


def plain_value(value: Any) -> Any:
    if isinstance(value, str):
        return str(value) if value.strip() else None
    if isinstance(value, list | np.ndarray):
        return tuple(map(str, value))
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    if isinstance(value, dict):
        return str(value)
    # pandas turns whole numbers into floats if any is missing.
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return None if is_missing(value) else value
