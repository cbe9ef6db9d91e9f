"""Dates as people spell them. 01/02/2024 is read only where its column settles the order."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from jtfidf.core.regex import regex

_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "明治": 1867}
_ERAS |= dict(zip("RHSTM", _ERAS.values(), strict=True))
_FIRST_SOLAR_YEAR = 1873
_DATE = regex(
    r"""(?: (?P<year>\d{4})
      | (?P<era>令和|平成|昭和|大正|明治|[RHSTM](?=.*[-/.年])) \ * (?P<era_year>\d\d?|元) )
    (?: (?P<packed>\d{4})
      | \ *[-/.年]\ * (?P<month>\d\d?) (?: \ *[-/.月]\ * (?P<day>\d\d?)(?:\ *日)? | \ *月 )?
      | \ *年
    )?
    (?:\ *\((?:.|.曜日?|.・祝|[A-Za-z]{3})\) | \ *.曜日?)?
    (?P<time>.*)""",
    re.VERBOSE,
)
# 15:04, 午後3時4分, 3:04:05 PM GMT+9, T120000Z and 10:00~12:00
_TIME = regex(
    r"""[T,\ ]* (?P<before>午前|午後|[AP]M)? \ *
    (?: (?P<hour>\d\d?) (?: [:時](?P<minute>\d\d?)分? | 時 ) (?: :?(?P<second>\d\d?)秒? )?
      | (?P<packed>\d{6}|(?<=T)\d{4}) )
    (?P<fraction>\.\d+)? (?: \ *(?P<after>午前|午後|[AP]M) )?
    (?P<zone> \ *(?:[A-Z]{1,3})? (?:\ ?[-+]\d\d?(?::?\d\d)?)? (?:\ ?\(.+\))? | \ *[~〜頃].* )""",
    re.VERBOSE | re.IGNORECASE,
)
_OFFSET = regex(r"(?P<name>[A-Z]*) ?(?:(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?")
# Hours from UTC. CST is left out, since both China and Chicago use it.
_ZONES = {"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "JST": 9, "KST": 9, "CET": 1, "CDT": -5}
_ZONES |= {"EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
# Tue, 05 Mar 2024, as in feeds and mail; March 5, 2024; and Tue Mar 05 12:00:00 +0000 2024
_ENGLISH = regex(
    rf"""(?:[a-z]+,?\ )? (?:(?P<before>\d\d?)[-\ ])? (?P<month>{_MONTHS.replace(" ", "|")})[a-z]*\.?
    (?(before)|\ +(?P<after>\d\d?)(?:st|nd|rd|th)?,?)
    (?P<time>\ \d\d:[\d:]+(?:\ [-+]\d{{4}}|\ [a-z]+)?)? [-\ ](?P<year>\d{{4}})""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_YEAR_LAST = regex(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d?)(?!\d)(.*)")
_DATE_FIELD = regex(
    r"(?i:(?:^|[_ .])(?:date|datetime|timestamp)$|^(?:published|created|posted|updated)(?:_?at)?$)"
    r"|[a-z]Date$|日付|日時|年月|.日$|タイムスタンプ"
)
# Unlike 平日 or 1日, these cannot head a count that looks like a serial date.
_SERIAL_FIELD = regex(
    r"(?i:(?:^|[_ .])date(?:time)?$)|日付|日時|年月日|タイムスタンプ"
    r"|(?:公開|投稿|回答|作成|更新|受付|登録|掲載|発行|実施|記入|調査)日$"
)
# From 1982 to 2064
_SERIAL = regex(r"[345]\d{4}(?:\.\d+)?")
_SERIAL_ZERO = datetime.datetime(1899, 12, 30)


class Date(NamedTuple):
    """A day, a month or a year."""

    year: int
    month: int | None
    day: int | None
    time: str
    ahead: int | None = None
    """Minutes from the start of this day to the same moment on a clock in Japan."""

    def __str__(self) -> str:
        return f"{self.year:04}" + "".join(f"-{part:02}" for part in self[1:3] if part) + self.time

    def in_japan(self) -> "Date":
        """A time with a zone, as Japan's calendar and clock show it."""
        if self.ahead is None or self.month is None or self.day is None:
            return self
        moment = datetime.datetime(self.year, self.month, self.day)
        try:
            moment += datetime.timedelta(minutes=self.ahead)
        except OverflowError:
            # Databases write 9999-12-31T23:59:59Z for "never", and the calendar ends there.
            return self
        return Date(moment.year, moment.month, moment.day, f" {moment:%H:%M}{self.time[6:9]}")


def is_date_field(name: object) -> bool:
    return bool(_DATE_FIELD.search(str(name).strip()))


def settled_order(values: Iterable[object]) -> str | None:
    """Which of "mdy" and "dmy" alone fits every value. 24/3/14 may have its year first."""
    spellings = {_plain(value) for value in values if isinstance(value, str)}
    matches = list(filter(None, map(_YEAR_LAST.fullmatch, spellings)))
    fitting = [
        order
        for order in ("mdy", "dmy", "ymd")
        if all(parse_date(_year_first(match, order)) for match in matches)
    ]
    return fitting[0] if fitting in (["mdy"], ["dmy"]) else None


def column_order(name: object, values: list[object]) -> str | None:
    """As `settled_order`, or "serial" where a sheet has lost its date format: 45356."""
    numbers = [str(value) for value in values if re.fullmatch(r"[\d.]+", str(value))]
    if numbers and _SERIAL_FIELD.search(str(name)) and all(map(_SERIAL.fullmatch, numbers)):
        return "serial"
    return settled_order(values)


def _plain(spelling: str) -> str:
    return unicodedata.normalize("NFKC", spelling).strip()


def _year_first(match: re.Match[str], order: str) -> str:
    parts = dict(zip(order, match.groups(), strict=False))
    year = int(parts["y"])
    if len(parts["y"]) <= 2:
        # The latest such year that is at most ten years ahead
        year += (datetime.date.today().year + 10 - year) // 100 * 100
    return f"{year}-{parts['m']}-{parts['d']}{match[4]}"


def parse_date(spelling: str, order: str | None = None) -> Date | None:
    spelling = _plain(spelling)
    if english := _ENGLISH.match(spelling):
        number = _MONTHS.split().index(english["month"].lower()) + 1
        numeric = f"{english['year']}-{number}-{english['before'] or english['after']}"
        spelling = numeric + (english["time"] or "") + spelling[english.end() :]
    elif order and (year_last := _YEAR_LAST.fullmatch(spelling)):
        spelling = _year_first(year_last, order)
    match = _DATE.fullmatch(spelling)
    if match is None or match["era_year"] in ("0", "00"):
        return None
    year = int(match["year"] or _ERAS[match["era"]] + int(match["era_year"].replace("元", "1")))
    packed = match["packed"]
    parts = (packed[:2], packed[2:]) if packed else (match["month"], match["day"])
    month, day = (None if part is None else int(part) for part in parts)
    try:
        datetime.date(year, 1 if month is None else month, 1 if day is None else day)
    except ValueError:
        return None
    if match["era"] and year < _FIRST_SOLAR_YEAR and month:
        return None
    if not match["time"]:
        return Date(year, month, day, "")
    # In 2024/3/512:00 nothing tells where the day ends.
    is_run_on = not packed and spelling[match.start("time") - 1 :][:2].isdecimal()
    time = _parse_time(match["time"]) if day and not is_run_on else None
    return time and Date(year, month, day, *time)


def _parse_time(spelling: str) -> tuple[str, int | None] | None:
    match = _TIME.fullmatch(spelling)
    if match is None:
        return None
    packed = match["packed"]
    parts = (packed[:2], packed[2:4], packed[4:]) if packed else match.group(2, 3, 4)
    hour, minute, second = (int(part or 0) for part in parts)
    if half := (match["before"] or match["after"] or "").upper():
        if hour > 12 and half in ("午前", "AM"):
            return None
        hour = hour % 12 + 12 * (half in ("午後", "PM"))
    # Timetables write 25:30 for the small hours.
    if hour > 29 or minute > 59 or second > 60:
        return None
    time = f" {hour:02}:{minute:02}:{second:02}{match['fraction'] or ''}{match['zone']}"
    zone = _OFFSET.match(match["zone"].strip().upper())
    if zone is None or not zone[0]:
        return time, None
    # 10:00-12:00 is a span of hours, and no zone.
    if zone["sign"] == "-" and not (zone["name"] or match["second"] or packed or "T" in spelling):
        return time, None
    if zone["sign"]:
        offset = int(f"{zone['sign']}1") * (60 * int(zone["hours"]) + int(zone["minutes"] or 0))
    elif zone["name"] in _ZONES:
        offset = 60 * _ZONES[zone["name"]]
    else:
        return None
    return time, 60 * (hour + _ZONES["JST"]) + minute - offset


def normal_date(value: object, order: str | None = None) -> object:
    """2024/3/5, 2024年3月5日 and 令和6年3月5日 become 2024-03-05. Other values stay."""
    if order == "serial":
        order = None
        if _SERIAL.fullmatch(str(value)):
            value = _SERIAL_ZERO + datetime.timedelta(seconds=round(float(str(value)) * 86400))
    is_spelt = isinstance(value, str | datetime.date)
    return (_respelt(str(value), order) if is_spelt else None) or value


@lru_cache(maxsize=4096)
def _respelt(spelling: str, order: str | None) -> str | None:
    date = parse_date(spelling, order)
    return date and str(date).removesuffix(" 00:00:00")
