"""Dates and times as logs write them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

from service.books.calendar import YEARS
from service.imports.faults import quoted
from service.imports.files.lines import plain
from service.imports.options import DateOrder
from service.imports.vocabulary import meanings
from service.refusals import Invalid

_ISO = re.compile(r"(\d{4}-\d\d-\d\d)[T ]((?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:Z|[-+][01]\d:[03]0)?)", re.ASCII)
_CLOCK = re.compile(
    r"(?:^|(?<=[0-9])T|[\s,]+(?:at )?)(?P<hour>\d{1,2})"
    r"(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d{1,9}))?)?|(?= ?[ap]\.?m))"
    r" ?(?:(?P<half>[ap])\.? ?m\.?)? ?(?P<utc>Z|UTC|GMT)? ?(?P<offset>[-+]\d\d?(?::?[0-5]\d)?)?$",
    re.IGNORECASE | re.ASCII,
)
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年년] ?(\d\d?)[-/.月월] ?(\d\d?)[日일.]?|(\d\d)(\d\d))", re.ASCII)
_YEAR_LAST = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)", re.ASCII)
_SERIAL = re.compile(r"(\d{5}|0)(?:[.,](\d+))?", re.ASCII)
_UNIX = re.compile(r"(\d{10})(?:\.?(\d{3}))?", re.ASCII)
_HALVES = meanings("halves_of_the_day")
_HALF = "|".join(_HALVES)
_EASTERN_CLOCK = re.compile(
    rf" ?(?P<before>{_HALF})? ?(?<!\d)(?P<hour>\d\d?)[:时時点點시] ?(?P<minute>\d\d?)[:分분]? ?"
    rf"(?:(?P<second>\d\d?)[秒초]?)? ?(?P<after>{_HALF})?$",
    re.ASCII,
)
_NIGHT_PM = range(5, 12)
_SERIAL_ZERO = date(1899, 12, 30)
_USUAL_ORDERS = (DateOrder.DMY, DateOrder.MDY)
_LONGEST = 60


class Written(NamedTuple):
    """A cell taken apart. The date is still text, since its order is the column's to decide."""

    day: str
    clock: time | None


@lru_cache(maxsize=256)
def split_time(text: str) -> Written:
    if found := _ISO.fullmatch(text):
        return Written(found[1], time.fromisoformat(found[2]))
    cleaned = " ".join(plain(text).split())
    if len(cleaned) > _LONGEST:
        raise _bad(text)
    try:
        if not cleaned.isascii() and (found := _EASTERN_CLOCK.search(cleaned)):
            return Written(cleaned[: found.start()].removesuffix("T").rstrip(", "), _eastern_clock(found))
        if found := _CLOCK.search(cleaned):
            return Written(cleaned[: found.start()], _clock(found))
    except ValueError:
        raise _bad(text) from None
    if found := _SERIAL.fullmatch(cleaned):
        seconds = round(float(f"0.{found[2] or 0}") * 86_400)
        moment = datetime.combine(_SERIAL_ZERO, time()) + timedelta(days=int(found[1]), seconds=seconds)
        return Written("" if found[1] == "0" else moment.date().isoformat(), moment.time() if found[2] else None)
    if found := _UNIX.fullmatch(cleaned):
        moment = datetime.fromtimestamp(int(found[1]), UTC) + timedelta(milliseconds=int(found[2] or 0))
        return Written(moment.date().isoformat(), moment.timetz())
    return Written(cleaned, None)


def is_serial(text: str) -> bool:
    """Whether this is a spreadsheet's count of days, in which midnight has no fraction."""
    return _SERIAL.fullmatch(text) is not None


def _clock(found: re.Match[str]) -> time:
    hour = int(found["hour"])
    if found["half"]:
        if not 1 <= hour <= 12:
            raise ValueError(hour)
        hour = hour % 12 + 12 * (found["half"].lower() == "p")
    zone = UTC if found["utc"] else None
    if offset := found["offset"]:
        figures = offset[1:].replace(":", "")
        hours, minutes = (figures[:-2], figures[-2:]) if len(figures) > 2 else (figures, "0")
        zone = timezone(int(offset[0] + "1") * timedelta(hours=int(hours), minutes=int(minutes)))
    microsecond = int((found["fraction"] or "").ljust(6, "0")[:6])
    return time(hour, int(found["minute"] or 0), int(found["second"] or 0), microsecond, zone)


def _eastern_clock(found: re.Match[str]) -> time:
    """As Chinese, Korean and Japanese write it. The last counts each half of the day from 0."""
    hour, half = int(found["hour"]), _HALVES.get(found["before"] or found["after"])
    if half and (hour > 12 or (half == "night" and hour not in _NIGHT_PM)):
        raise ValueError(hour)
    return time(hour % 12 + 12 * (half != "am") if half else hour, int(found["minute"]), int(found["second"] or 0))


@lru_cache(maxsize=4096)
def day_readings(text: str) -> Mapping[DateOrder, date]:
    """What this date would be with the day first, and with the month first."""
    days = {order: _day(text, order) for order in _USUAL_ORDERS}
    return {order: day for order, day in days.items() if day}


def has_short_year(text: str) -> bool:
    """Whether this is a date like 26/07/14, whose year may as well come first."""
    found = _YEAR_LAST.fullmatch(text)
    return found is not None and len(found[1]) == len(found[3]) == 2


def read_day(text: str, order: DateOrder) -> date:
    if day := _day(text, order):
        return day
    if day_readings(text):
        raise Invalid("bad_time", f"{quoted(text)} is not a date in the column's order, which is {order}.")
    raise _bad(text)


@lru_cache(maxsize=4096)
def _day(text: str, order: DateOrder) -> date | None:
    with suppress(ValueError, OverflowError):
        if found := _YEAR_FIRST.fullmatch(text):
            day = date(*(int(part) for part in found.groups() if part))
        elif found := _YEAR_LAST.fullmatch(text):
            parts = dict(zip(order, map(int, found.groups()), strict=True))
            day = date(parts["y"] + 2000 * (parts["y"] < 100), parts["m"], parts["d"])
        else:
            day = _in_words(text, order)
        return day if day.year in YEARS else None
    return None


def _in_words(text: str, order: DateOrder) -> date:
    """dateutil fills in what is missing and guesses an order, so it gets only dates that name their month."""
    months = [word for word in re.findall(r"[^\W\d]+", text) if parser.parserinfo().month(word)]
    if len(months) != 1 or len(re.findall(r"\d+", text)) != 2:
        raise ValueError(text)
    first, second = (
        parser.parse(text, default=datetime.combine(default, time()), yearfirst=order is DateOrder.YMD, ignoretz=True)
        for default in (date(2000, 1, 1), date(2004, 3, 3))
    )
    if first != second:
        raise ValueError(text)
    return first.date()


def _bad(text: str) -> Invalid:
    return Invalid(
        "bad_time", f"{quoted(text)} is not a date and time. Write it like 2026-07-14 21:03:00, with or without -07:00."
    )
