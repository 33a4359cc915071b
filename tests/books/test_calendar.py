from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.books.calendar import Calendar, Period
from service.refusals import Invalid

LAS_VEGAS = Calendar("America/Los_Angeles", time(6), 1)


def test_the_gaming_day_is_local_not_the_utc_date():
    assert LAS_VEGAS.gaming_day(datetime.fromisoformat("2026-02-03T06:22:57Z")) == date(2026, 2, 2)


@pytest.mark.parametrize(("day", "hours"), [(date(2026, 10, 31), 25), (date(2026, 3, 7), 23), (date(2026, 7, 4), 24)])
def test_a_day_is_as_long_as_the_clocks_make_it(day, hours):
    assert LAS_VEGAS.end_of(day) - LAS_VEGAS.start_of(day) == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("starts", "day", "moment"),
    [
        (time(2, 30), date(2026, 3, 8), "2026-03-08T03:00:00-07:00"),
        (time(1, 30), date(2026, 11, 1), "2026-11-01T01:30:00-07:00"),
    ],
)
def test_a_skipped_start_is_the_gaps_end_and_a_repeated_one_the_first(starts, day, moment):
    assert Calendar("America/Los_Angeles", starts, 1).start_of(day) == datetime.fromisoformat(moment)


@given(
    st.sampled_from(["America/Los_Angeles", "America/Havana", "Australia/Lord_Howe", "Pacific/Apia", "Asia/Macau"]),
    st.times().map(lambda clock: time(clock.hour, clock.minute)),
    st.sampled_from(["2026-03-08", "2026-11-01", "2026-04-04", "2026-10-03", "2011-12-30"]),
    st.integers(-2000, 3000),
)
def test_every_moment_lies_in_its_gaming_day(timezone, starts, day, minutes):
    calendar = Calendar(timezone, starts, 1)
    moment = datetime.fromisoformat(f"{day}T00:00:00Z") + timedelta(minutes=minutes)
    found = calendar.gaming_day(moment)
    assert calendar.start_of(found) <= moment < calendar.end_of(found)


@pytest.mark.parametrize(
    ("starts", "name", "first", "last"),
    [
        (1, "2026-Q3", "2026-07-01", "2026-09-30"),
        (7, "2027-Q1", "2026-07-01", "2026-09-30"),
        (2, "2027-Q4", "2026-11-01", "2027-01-31"),
        (12, "2028-Q1", "2027-12-01", "2028-02-29"),
    ],
)
def test_a_fiscal_year_is_named_by_the_year_in_which_it_ends(starts, name, first, last):
    calendar, period = (
        Calendar("UTC", time(6), starts),
        Period(name, date.fromisoformat(first), date.fromisoformat(last)),
    )
    assert calendar.quarter(name) == calendar.quarter_of(period.first) == calendar.quarter_of(period.last) == period


@pytest.mark.parametrize("name", ["2026-Q5", "2026-Q3\n", "0000-Q1", "Q3"])
def test_what_is_not_a_quarter_is_refused(name):
    with pytest.raises(Invalid, match="2026-Q3"):
        LAS_VEGAS.quarter(name)
