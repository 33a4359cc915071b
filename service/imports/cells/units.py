"""What a header says of its column, as in "Time (UTC+8)" or "Amount (EUR)"."""

import re
from collections.abc import Iterable
from datetime import UTC, timedelta, timezone, tzinfo
from zoneinfo import available_timezones

from service.books.calendar import zone
from service.imports.cells.amounts import is_unit
from service.imports.faults import Unreadable, quoted
from service.imports.files.lines import plain

_OFFSET = re.compile(
    r"(?<![a-z])(?:utc|gmt)(?![a-z]) ?(?:([-+−–]) ?([01]?[0-9])(?::?([0-5][0-9]))?)?(.*)", re.IGNORECASE
)
_PLACE = re.compile(r"[A-Z][A-Za-z]+(?:/[A-Z][\w-]+)+")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_SCALE = re.compile(r"000|(?<![a-z])(?:k|m|cents?|pence|thousands?|millions?)(?![a-z])|[千万萬]", re.IGNORECASE)


def zone_named(headers: Iterable[str]) -> tzinfo | None:
    for header in map(plain, headers):
        if found := _OFFSET.search(header):
            sign, hours, minutes, rest = found.groups()
            if re.match(r"[.,:]?[0-9]|[-+] ?[0-9]", rest):
                raise Unreadable(
                    "bad_header", f"The offset in {quoted(header)} cannot be read. Write it like UTC+5:30."
                )
            offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
            return timezone(offset if sign == "+" else -offset) if offset else UTC
        if (found := _PLACE.search(header)) and found[0] in available_timezones():
            return zone(found[0])
    return None


def currency_named(header: str) -> str | None:
    """The code or sign in the header of a column of money. One in cents or thousands is refused."""
    for said in _BRACKETED.findall(plain(header)):
        if _SCALE.search(said):
            raise Unreadable(
                "scaled_amounts",
                f"The column {quoted(header)} is not in whole units of money. Write 1250.00 as 1250.00, and take "
                "the scale out of the header.",
            )
        if unit := next(filter(is_unit, said.split()), None):
            return str(unit)
    return None
