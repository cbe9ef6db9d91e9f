"""Dates as people spell them. 01/02/2024 is ambiguous, so it is not read."""

import datetime
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "R": 2018, "H": 1988, "S": 1925}
_DATE = re.compile(
    r"""(?: (?P<year>\d{4}) | (?P<era>令和|平成|昭和|[RHS]) (?P<era_year>\d\d?|元) )
    (?: (?P<packed>\d{4})
      | \ ?[-/.年]\ ? (?P<month>\d\d?) (?: \ ?[-/.月]\ ? (?P<day>\d\d?)日? | 月 )?
      | 年
    )?
    (?:\ ?\(.\))?
    (?: [T\ ]\ ? (?P<hour>\d\d?)[:時](?P<minute>\d\d)分? (?::(?P<second>\d\d))? (?P<zone>.*) )?""",
    re.VERBOSE,
)
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
# Tue, 05 Mar 2024, as in feeds and mail, and March 5, 2024
_ENGLISH = re.compile(
    rf"""(?:[a-z]+,?\ )? (?:(?P<before>\d\d?)[-\ ])? (?P<month>{_MONTHS.replace(" ", "|")})[a-z]*\.?
    (?(before)|\ (?P<after>\d\d?),?) [-\ ](?P<year>\d{{4}})""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_DATE_FIELD = re.compile(
    r"(?i:(?:^|[_ .])(?:date|datetime|timestamp)$|^(?:published|created|posted|updated)(?:_?at)?$)"
    r"|[a-z]Date$|日付|日時|年月|.日$|タイムスタンプ"
)


class Date(NamedTuple):
    """A day, a month or a year."""

    year: int
    month: int | None
    day: int | None
    time: str

    def __str__(self) -> str:
        return "-".join(f"{part:02}" for part in self[:3] if part) + self.time


def is_date_field(name: object) -> bool:
    return bool(_DATE_FIELD.search(str(name).strip()))


def parse_date(spelling: str) -> Date | None:
    spelling = unicodedata.normalize("NFKC", spelling).strip()
    if english := _ENGLISH.match(spelling):
        number = _MONTHS.split().index(english["month"].lower()) + 1
        numeric = f"{english['year']}-{number}-{english['before'] or english['after']}"
        spelling = numeric + spelling[english.end() :]
    match = _DATE.fullmatch(spelling)
    if match is None:
        return None
    year = int(match["year"] or _ERAS[match["era"]] + int(match["era_year"].replace("元", "1")))
    packed = match["packed"]
    parts = (packed[:2], packed[2:]) if packed else (match["month"], match["day"])
    month, day = (None if part is None else int(part) for part in parts)
    try:
        datetime.date(year, 1 if month is None else month, 1 if day is None else day)
    except ValueError:
        return None
    time = f" {match['hour']!s:0>2}:{match['minute']}:{match['second'] or '00'}{match['zone']}"
    return Date(year, month, day, time if match["hour"] else "")


def normal_date(value: object) -> object:
    """2024/3/5, 2024年3月5日 and 令和6年3月5日 become 2024-03-05. Other values stay."""
    return (_respelt(str(value)) if isinstance(value, str | datetime.date) else None) or value


@lru_cache(maxsize=4096)
def _respelt(spelling: str) -> str | None:
    date = parse_date(spelling)
    return date and str(date).removesuffix(" 00:00:00")
