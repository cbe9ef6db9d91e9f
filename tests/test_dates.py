"""Dates as forms and exports write them."""

import pytest

from jtfidf import Corpus, InputError


def corpus_of(*dates):
    return Corpus([{"text": "猫", "date": date} for date in dates])


def normal(*dates):
    return [each.metadata["date"] for each in corpus_of(*dates)]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2024年3月5日（火）15:04", "2024-03-05 15:04:00"),
        ("2024年3月5日 火曜日 午後3時4分", "2024-03-05 15:04:00"),
        ("2024/3/5 午後3:04", "2024-03-05 15:04:00"),
        ("2024/3/5 12:30 AM", "2024-03-05 00:30:00"),
        ("2024/03/05 3:04:05 午後 GMT+9", "2024-03-05 15:04:05 GMT+9"),
        ("令和 6年 3月 5日", "2024-03-05"),
        ("大正12年9月1日", "1923-09-01"),
        ("明治45年7月30日", "1912-07-30"),
        ("20240305T120000", "2024-03-05 12:00:00"),
        ("2024-03-05T12:00:00.250Z", "2024-03-05 12:00:00.250Z"),
        ("Tue Mar 05 12:00:00 +0000 2024", "2024-03-05 12:00:00 +0000"),
        ("March 5, 2024, 3:04 pm", "2024-03-05 15:04:00"),
    ],
)
def test_spellings(written, meant):
    assert normal(written, meant) == [meant, meant]


@pytest.mark.parametrize(
    "written", ["3/5/24", "24/3/14", "2024/2/30", "明治5年12月2日", "S1", "2024/3/5 午前15:00"]
)
def test_a_doubtful_date_stays_as_written(written):
    assert normal(written) == [written]


def test_the_column_settles_the_order():
    assert normal("3/5/24", "3/14/24") == ["2024-03-05", "2024-03-14"]
    assert normal("3/5/2024", "14/5/2024") == ["2024-05-03", "2024-05-14"]
    with pytest.raises(InputError, match="year first"):
        corpus_of("3/14/2024", "14/3/2024").compare("month")


def test_a_late_row_settles_the_order_for_grouping():
    assert list(corpus_of(*["3/5/24"] * 600, "4/14/24").compare("month")) == ["2024-03", "2024-04"]


@pytest.mark.parametrize(
    "late", ["2024-03-31T15:00:00Z", "Sun, 31 Mar 2024 10:00:00 EST", "2024-03-31 20:30+05:30"]
)
def test_a_time_with_a_zone_is_grouped_in_japan_time(late):
    corpus = Corpus([{"text": "猫", "date": "2024-03-31T14:59:00Z"}, {"text": "犬", "date": late}])
    assert list(corpus.compare("month")) == ["2024-03", "2024-04"]
    assert corpus.top_terms(where={"date": "2024/4/1"}).terms == ["犬"]


@pytest.mark.parametrize(
    ("date", "year"), [("9999-12-31T23:59:59Z", "9999"), ("0001-01-01T00:00:00+14:00", "1")]
)
def test_a_time_at_the_end_of_the_calendar_keeps_its_day(date, year):
    assert set(corpus_of("2024-03-05", date).compare("year")) == {"2024", year}
