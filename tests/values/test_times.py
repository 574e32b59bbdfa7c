"""Dates and times are written in many locales and forms, and read back."""

from datetime import UTC, date, datetime

import pytest
from babel.dates import format_date, format_time
from hypothesis import given
from hypothesis import strategies as st

from grounding.values import Time, agree, reader

LOCALES = st.sampled_from(["en_US", "en_GB", "de", "fr", "es", "es_MX", "it", "nl", "pl", "ru"])
DAYS = st.dates(date(1970, 1, 1), date(2068, 12, 31))


def only(text, locale="en"):
    [found] = reader(locale).find(f"Xyz {text} xyz.")
    return found.value


@given(DAYS, LOCALES, st.sampled_from(["short", "medium", "long", "full"]))
def test_dates_are_read_back(day, locale, length):
    written = format_date(day, length, locale)
    assert only(written, locale) == reader(locale).cell(written) == Time.of(day)


@given(st.times(), LOCALES)
def test_times_of_day_are_read_back(moment, locale):
    written = format_time(moment, "short", locale=locale)
    assert reader(locale).cell(written) == Time.of(moment.replace(second=0))
    assert only(written, locale).covers(Time.of(moment))


@given(st.datetimes(datetime(1980, 1, 1), datetime(2100, 1, 1)))
def test_timestamps_and_day_numbers(moment):
    moment = moment.replace(second=0, microsecond=0)
    seconds = moment.replace(tzinfo=UTC).timestamp()
    days = (moment - datetime(1899, 12, 30)).total_seconds() / 86_400
    for number in (seconds, 1000 * seconds, days):
        assert reader().as_time(number).covers(Time.of(moment))
    assert reader().cell(moment.isoformat()) == Time.of(moment)


@pytest.mark.parametrize(
    ("said", "true", "false"),
    [
        ("the fourth of September 2019", "2019-09-04", "2019-09-14"),
        ("September fourth, twenty nineteen", "2019-09-04", "2018-09-04"),
        ("Wed., Sept. 4", "2019-09-04", "2020-09-04"),
        ("September 2019", "2019-09-04", "2019-11-04"),
        ("a Wednesday", "2019-09-04", "2019-09-06"),
        ("2019", "2019-09-04", "2018-09-04"),
        ("2014, November", "2014-11-30", "2014-12-01"),
        ("3:30 pm", "15:30", "03:30"),
        ("3:30", "15:30", "16:30"),
        ("half past three", "15:30", "15:00"),
        ("quarter to four in the afternoon", "15:45", "03:45"),
        ("15h30", "3:30 PM", "3:30 AM"),
        ("3-5pm", "16:00", "04:00"),
        ("from 9 to 5 pm", "10:00", "20:00"),
        ("April 2021", "Apr-21", "May-21"),
        ("April 2021", "Apr-21", "Apr-45"),
        ("noon", "12:00", "14:00"),
        ("February 10 to 14", "2024-02-14", "2024-02-15"),
        ("December 28 to January 3, 2020", "2019-12-30", "2020-12-30"),
        ("2017-19", "2019-12-31", "2020-01-01"),
        ("Friday through Monday", "2024-10-06", "2024-10-08"),
        ("Thursday onwards", "2024-10-11", "2024-10-09"),
        ("Q3 2020", "2020-09-30", "2020-10-01"),
        ("Tuesday night", "2024-10-09 00:00", "2024-10-09 21:00"),
        ("the morning", "06:00", "18:00"),
        ("early 2021", "2021-02-01", "2021-10-01"),
        ("mid-March", "2021-03-15", "2021-03-30"),
        ("the 1990s", "1999-01-01", "2000-01-01"),
        ("the weekend", "2024-10-06", "2024-10-07"),
    ],
)
def test_what_bears_a_time_out(said, true, false):
    assert agree(only(said), reader().cell(true))
    assert not agree(only(said), reader().cell(false))


def test_plain_english_keeps_both_orders_of_a_date():
    april, january = Time(2025, 4, 1), Time(2025, 1, 4)
    assert only("01/04/2025").covers(april) and only("01/04/2025").covers(january)
    assert (only("01/04/2025", "en-GB"), only("01/04/2025", "en-US")) == (april, january)


def test_words_that_only_look_like_dates():
    assert reader().find("You may march in the sun, said June Carter.") == []
    assert len(reader().find("Rain by the evening. Tuesday is dry.")) == 2


def test_a_time_covers_only_what_has_its_parts():
    assert Time(2019).covers(Time(2019, 9, 4)) and not Time(2019, 9, 4).covers(Time(2019))
    assert Time(2019).meets(Time(hour=3)) is None


@pytest.mark.parametrize(
    ("said", "true", "false"),
    [
        ("14:00 UTC", "2024-03-05T15:00+01:00", "2024-03-05T14:00+01:00"),
        ("15:00", "2024-03-05T15:00+01:00", "2024-03-05T14:00Z"),
        ("14:00 UTC", "2024-03-05T14:00", "2024-03-05T15:00"),
        ("Monday at 7 pm EST", "2024-03-05T00:00Z", "2024-03-04T19:00Z"),
        ("29 February, 23:30 (UTC-2)", "2024-03-01T01:30Z", "2024-02-29T01:30Z"),
        ("9 am to 11 am CET", "08:30 GMT", "10:30 GMT"),
        ("14:05:33", "14:05:33", "14:05:48"),
    ],
)
def test_a_stated_zone_and_stated_seconds_count(said, true, false):
    [found] = reader().find(said)
    assert agree(found.value, reader().cell(true))
    assert not agree(found.value, reader().cell(false))


def test_a_header_makes_a_length_of_time_of_a_clock_s_figures():
    assert reader().cell("1:23:45", "time (hours)").value == 5025
    assert reader().cell("3:45", "pace (min)").value == 225


def test_opening_hours_need_no_second_zero():
    assert reader("en").cell("9:0-17:30") == reader("en").cell("09:00-17:30")
    assert reader("en").cell("17:0-22:0").until.hour == 22


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("It shut on June 17 and 18, when it rained.", [17, 18]),
        ("It shut on June 17, 18 and 20.", [17, 18, 20]),
        ("It shut on 3, 4 and 9 June 2024 too.", [3, 4, 9]),
        ("It sold 12 on June 17 and 18 on June 18.", [None, 17, None, 18]),
        ("It was 9 on June 17 and 3.", [None, 17, None]),
        ("It was up 3 and 22 June was better.", [None, 22]),
    ],
)
def test_listed_days_share_their_month(text, days):
    found = [one.value for one in reader("en").find(text)]
    assert [one.day if getattr(one, "month", 0) == 6 else None for one in found] == days
