"""The values of a field or a period, one for each document."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any

import numpy as np

from jtfidf.core.errors import InputError, check_choice
from jtfidf.core.regex import regex
from jtfidf.reading.columns import nested_field
from jtfidf.reading.dates import Date, is_date_field, parse_date, settled_order
from jtfidf.reading.records import Record, field_names, is_missing

PERIODS = ("year", "quarter", "month", "week", "day")
_COLUMNS_KEPT = 4

# －, ＊ and ー stand for no answer.
_LETTER = regex(r"[^\W_ーｰ]")
# 5, -0.5, 1,200円, 30代 and 4: やや満足, but not 2020-04
_NUMBER = regex(r"([-+]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)\D*")


def has_words(record: Record) -> bool:
    return bool(_LETTER.search(record.text) or _LETTER.search(record.title))


def number_in(value: object) -> float | None:
    """A number, also where it is stored as text or has a unit."""
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", str(value)).strip().replace("−", "-"))
    return float(match[1].replace(",", "")) if match else None


def is_period(field: str) -> bool:
    return field.rpartition(":")[2] in PERIODS


def values_of(records: Sequence[Record], field: str) -> list[Any]:
    """Each record's value, or None. "month" is that of the date field; "回答日:month" names it."""
    if not isinstance(field, str):
        raise TypeError(f"Name a field of the documents' metadata, not a {type(field).__name__}.")
    fields = field_names(records)
    if field in fields or not records:
        return [plain_value(record.metadata.get(field)) for record in records]
    if field == "id":
        return [record.id for record in records]
    dated, _, period = field.rpartition(":")
    if period in PERIODS:
        return _periods(records, dated or _date_field(records, fields, period), period)
    values = [plain_value(nested_field(record.metadata, field)) for record in records]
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


def dates_of(values: Iterable[Any]) -> dict[Any, Date | None]:
    """Each distinct value of a column as a date in Japan, if it is one."""
    distinct = dict.fromkeys(values)
    return dict(zip(distinct, _dates(tuple(map(str, distinct))), strict=True))


# A program may ask many questions with one `where`. These go by the values, so they never go stale.
@lru_cache(maxsize=_COLUMNS_KEPT)
def _dates(spellings: tuple[str, ...]) -> list[Date | None]:
    order = settled_order(spellings)
    return [date and date.in_japan() for date in map(parse_date, spellings, repeat(order))]


@lru_cache(maxsize=_COLUMNS_KEPT)
def _labels(spellings: tuple[str, ...], period: str) -> list[str | None]:
    return [date and period_label(date, period) for date in _dates(spellings)]


def _periods(records: Sequence[Record], field: str, period: str) -> list[str | None]:
    values = values_of(records, field)
    distinct = dict.fromkeys(values)
    labels = dict(zip(distinct, _labels(tuple(map(str, distinct)), period), strict=True))
    column = list(map(labels.get, values))
    for record, value, label in zip(records, values, column, strict=True):
        # A row of totals below a table has neither a date nor a text.
        if label is None and value is not None and has_words(record):
            raise InputError(
                f"document {record.id!r}: cannot tell the {period} of {field} {value!r}."
                " Write dates year first, as in 2024-03-05, 2024/3/5 or 2024年3月5日."
            )
    return column


def period_label(date: Date, period: str) -> str | None:
    """None if the date is too vague, as 2024-03 is for a week."""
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
