"""The values of a field or a period, one for each document."""

import datetime
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from jtfidf.core.errors import InputError, check_choice
from jtfidf.core.regex import regex
from jtfidf.reading.dates import Date, is_date_field, parse_date, settled_order
from jtfidf.reading.records import Record, is_missing, nested_field

PERIODS = ("year", "quarter", "month", "week", "day")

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


def field_names(records: Sequence[Record]) -> list[Any]:
    return list({name: None for record in records for name in record.metadata})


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
        elif has_words(record):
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
