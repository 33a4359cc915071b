"""Months as budgets write them."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from babel.dates import get_month_names

from service.books.calendar import DAY, YEARS
from service.imports.cells.times import read_day, split_time
from service.imports.files.lines import Typed, plain, squeezed
from service.imports.options import DateOrder
from service.refusals import Invalid

_LANGUAGES = ("en", "de", "es", "fr", "it", "nl", "pt")
_NUMBER, _NAME = r"(?P<number>0?[1-9]|1[0-2])", r"(?P<name>[^\W\d]+)\.?"
_YEAR, _GAP = r"(?P<year>[0-9]{4})", r"[-/,'’ ]{0,3}"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_YEAR}(?:[-/ _]|-?M){_NUMBER}",
        rf"{_YEAR}\.?(?P<number>0[1-9]|1[0-2])",
        rf"{_NUMBER}[-/. ]{_YEAR}",
        rf"{_NUMBER}[-/](?P<year>1[3-9]|[2-9][0-9])",
        rf"{_NAME}(?:{_GAP}(?P<year>[0-9]{{4}}|[0-9]{{2}}))?",
        rf"{_YEAR}{_GAP}{_NAME}",
        rf"(?:{_YEAR} ?[年년] ?)?{_NUMBER} ?[月월]份?",
    )
]


class WrittenMonth(NamedTuple):
    """`year` is None for a month that names none, such as "Jul"."""

    year: int | None
    number: int


@lru_cache(maxsize=4096, typed=True)
def month_in(text: str) -> WrittenMonth | None:
    cleaned = " ".join(plain(text).split())
    if isinstance(text, Typed) and "." in text:  # A number that a spreadsheet holds, such as 2026.11, is an amount.
        return None
    for form in _FORMS:
        if found := form.fullmatch(cleaned):
            parts = found.groupdict()
            number = int(parts["number"]) if "number" in parts else _numbers().get(squeezed(parts["name"]))
            year = int(parts["year"]) + 2000 * (len(parts["year"]) == 2) if parts["year"] else None
            return WrittenMonth(year, number) if number and (year is None or year in YEARS) else None
    return _of_date(cleaned)


@cache
def _numbers() -> dict[str, int]:
    return {"sept": 9} | {
        squeezed(name): number
        for language in _LANGUAGES
        for names in (get_month_names("wide", locale=language), get_month_names("abbreviated", locale=language))
        for number, name in names.items()
    }


def _of_date(text: str) -> WrittenMonth | None:
    """A date stands for its month if it is the first or last day, which also settles the order of day and month.

    Any other day is more likely a month that a spreadsheet misread: it takes "Jan-27" for 27 January of this year.
    """
    months = set()
    for order in DateOrder:
        with suppress(Invalid):
            day = read_day(split_time(text).day, order)
            if 1 in (day.day, (day + DAY).day):
                months.add(WrittenMonth(day.year, day.month))
    return months.pop() if len(months) == 1 else None
