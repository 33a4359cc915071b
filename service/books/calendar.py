"""A property's gaming days, and the months, fiscal quarters and fiscal years that they add up to."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, lru_cache
from importlib import resources
from typing import Self
from zoneinfo import ZoneInfo

import tzdata

from service.refusals import Invalid

DAY = timedelta(days=1)
YEARS = range(1970, 2200)
TZDATA: str = tzdata.IANA_VERSION


@cache
def zone(name: str) -> ZoneInfo:
    """A time zone from the tzdata package, not the system's, so that every machine draws the same days."""
    if name not in resources.files("tzdata").joinpath("zones").read_text().split():
        raise Invalid(
            "unknown_timezone",
            f"{name!r} is not a time zone. Use an IANA name, such as America/Los_Angeles.",
            "/timezone",
        )
    with resources.files("tzdata.zoneinfo").joinpath(*name.split("/")).open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


@lru_cache(maxsize=4096)
def _first_moment(timezone: str, wall: datetime) -> datetime:
    """The first moment at which the local clock reads `wall` or later."""
    local = zone(timezone)
    first, second = (wall.replace(tzinfo=local, fold=fold).astimezone(UTC) for fold in (0, 1))
    if first <= second:
        return first

    # The clocks skip `wall`, and its two readings lie on either side of the jump.
    def has_jumped(seconds: int) -> bool:
        return (second + timedelta(seconds=seconds)).astimezone(local).replace(tzinfo=None) >= wall

    gap = range(int((first - second).total_seconds()))
    return second + timedelta(seconds=bisect_left(gap, True, key=has_jumped))


def days_between(first: date, last: date) -> Iterator[date]:
    """Every day from `first` to `last`, both included."""
    return (first + DAY * offset for offset in range((last - first).days + 1))


@dataclass(frozen=True, slots=True)
class Period:
    """A run of gaming days, both ends included."""

    name: str
    first: date
    last: date

    @classmethod
    def of_months(cls, name: str, first: date, months: int) -> Self:
        return cls(name, first, add_months(first, months) - DAY)

    @classmethod
    def month_of(cls, day: date) -> Self:
        return cls.of_months(f"{day:%Y-%m}", day.replace(day=1), 1)

    @classmethod
    def month(cls, name: str) -> Self:
        match = re.fullmatch(r"([0-9]{4})-(0[1-9]|1[0-2])", name)
        if not match or int(match[1]) not in YEARS:
            raise Invalid("bad_period", f"{name!r} is not a month. Write it like 2026-07.")
        return cls.month_of(date(int(match[1]), int(match[2]), 1))

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def months(self) -> list["Period"]:
        return [Period.month_of(day) for day in days_between(self.first, self.last) if day.day == 1]


def add_months(day: date, months: int) -> date:
    """The first day of the month that lies `months` from that of `day`."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)


def parse_day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        day = None
    if day is None or day.isoformat() != text or day.year not in YEARS:
        raise Invalid("bad_period", f"{text!r} is not a day. Write it like 2026-07-04.")
    return day


@dataclass(frozen=True, slots=True)
class Calendar:
    timezone: str
    day_starts_at: time
    fiscal_year_starts: int

    def start_of(self, day: date) -> datetime:
        return _first_moment(self.timezone, datetime.combine(day, self.day_starts_at))

    def end_of(self, day: date) -> datetime:
        return self.start_of(day + DAY)

    def gaming_day(self, moment: datetime) -> date:
        day = moment.astimezone(zone(self.timezone)).date() + DAY
        while moment < self.start_of(day):
            day -= DAY
        return day

    def year_start(self, day: date) -> date:
        """The first day of the fiscal year that holds `day`."""
        return add_months(day, -((day.month - self.fiscal_year_starts) % 12))

    def quarter_of(self, day: date) -> Period:
        """A fiscal year is named by the calendar year in which it ends."""
        start = self.year_start(day)
        index = (day.month - self.fiscal_year_starts) % 12 // 3
        name = f"{add_months(start, 11).year}-Q{index + 1}"
        return Period.of_months(name, add_months(start, 3 * index), 3)

    def quarter(self, name: str) -> Period:
        match = re.fullmatch(r"([0-9]{4})-[Qq]([1-4])", name)
        if not match or int(match[1]) not in YEARS:
            raise Invalid("bad_period", f"{name!r} is not a quarter. Write it like 2026-Q3.")
        start = self.year_start(date(int(match[1]), 1, 1))
        return self.quarter_of(add_months(start, 3 * (int(match[2]) - 1)))

    def year_of(self, day: date) -> Period:
        start = self.year_start(day)
        return Period.of_months(str(add_months(start, 11).year), start, 12)

    def year(self, name: str) -> Period:
        if not re.fullmatch(r"[0-9]{4}", name) or int(name) not in YEARS:
            raise Invalid("bad_period", f"{name!r} is not a year. Write it like 2026.")
        return self.year_of(date(int(name), 1, 1))

    def period(self, name: str) -> Period:
        """A month, a quarter or a year, whichever the name is like."""
        if "q" in name.lower():
            return self.quarter(name)
        return self.year(name) if name.isdigit() else Period.month(name)

    def quarters(self, period: Period) -> list[Period]:
        return list(dict.fromkeys(self.quarter_of(month.first) for month in period.months()))
