"""The dates of a column, and the calendar periods that they lie in."""

import datetime
from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat
from typing import Any

from jtfidf.reading.dates import Date, parse_date, settled_order

PERIODS = ("year", "quarter", "month", "week", "day")
_COLUMNS_KEPT = 4


def is_period(field: str) -> bool:
    return field.rpartition(":")[2] in PERIODS


def dates_of(values: Iterable[Any]) -> dict[Any, Date | None]:
    """Each distinct value of a column as a date in Japan, if it is one."""
    distinct = dict.fromkeys(values)
    return dict(zip(distinct, _dates(tuple(map(str, distinct))), strict=True))


# Each period of a field needs these. They go by the values, so they never go stale.
@lru_cache(maxsize=_COLUMNS_KEPT)
def _dates(spellings: tuple[str, ...]) -> list[Date | None]:
    order = settled_order(spellings)
    return [date and date.in_japan() for date in map(parse_date, spellings, repeat(order))]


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
