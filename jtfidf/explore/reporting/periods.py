"""The time axis of a report: which date, and periods of what length."""

import datetime
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple, TypeAlias

from jtfidf.core.arrays import Bools
from jtfidf.explore.dates import dates_of, period_label
from jtfidf.explore.metadata import plain_value
from jtfidf.explore.reporting.fields import is_personal
from jtfidf.reading.dates import Date, is_date_field
from jtfidf.reading.records import Record, field_names

# The fewest days that each has, and how many parts of a date it needs.
_PERIODS = {"year": (365, 1), "quarter": (90, 2), "month": (28, 2), "week": (7, 3), "day": (1, 3)}
_MOST_PERIODS = 80
_STEADY_SIZE = 20
_LEAST_DATED = 10

_Parts: TypeAlias = tuple[int, ...]
"""As many of year, month and day as a date has."""


class Periods(NamedTuple):
    period: str
    column: list[str | None]
    """Each document's."""
    calendar: list[str]
    """From the first to the last, also those with no document."""


def periods_of(records: Sequence[Record], chosen: Bools) -> Periods | None:
    """By the first field whose dates span two periods. A date that cannot be read is left out."""
    names = [name for name in field_names(records) if is_date_field(name) and not is_personal(name)]
    for name in sorted(names, key=lambda name: name != "date"):
        values = [plain_value(record.metadata.get(name)) for record in records]
        dates = dates_of(values).items()
        parts = {value: tuple(filter(None, date[:3])) for value, date in dates if date}
        column = _without_strays([parts.get(value, ()) for value in values], chosen)
        if found := _finest(column, chosen):
            return found
    return None


def _day(parts: _Parts) -> int:
    year, month, day, *_ = (*parts, 1, 1)
    return datetime.date(year, month, day).toordinal()


def _without_strays(parts: list[_Parts], chosen: Bools) -> list[_Parts]:
    """One date of 1970 would squeeze all the others into a corner."""
    own = sorted(filter(None, compress(parts, chosen.tolist())))
    if not own:
        return parts
    few = len(own) // 50
    early, late = _day(own[few]), _day(own[-1 - few])
    reach = max(late - early, 31)
    kept = {each for each in set(own) if early - reach <= _day(each) <= late + reach}
    return [each if each in kept else () for each in parts]


def _finest(parts: list[_Parts], chosen: Bools) -> Periods | None:
    """The shortest period that has enough documents for a steady share, or else the longest."""
    best, most, own = None, 1, list(compress(parts, chosen.tolist()))
    for period, (length, needed) in _PERIODS.items():
        usable = [each for each in own if len(each) >= needed]
        if len(usable) < max(_LEAST_DATED, 0.9 * sum(map(bool, own))):
            break
        days = {each: _day(each) for each in set(usable)}
        first, last = min(days.values()), max(days.values())
        if best and last - first > _MOST_PERIODS * length:
            break
        labels = dict(zip(days, _labels(days.values(), period), strict=True))
        count = len(set(labels.values()))
        if best and len(usable) < _STEADY_SIZE * count:
            break
        # Monthly figures dated on the first gain nothing from weeks.
        if count > most:
            most = count
            calendar = dict.fromkeys(_labels([*range(first, last, length), last], period))
            best = Periods(period, list(map(labels.get, parts)), list(calendar))
    return best


def _labels(days: Iterable[int], period: str) -> list[str]:
    dates = map(datetime.date.fromordinal, days)
    return [str(period_label(Date(each.year, each.month, each.day, ""), period)) for each in dates]
