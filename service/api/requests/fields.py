"""The fields of requests. Marshmallow's own round, truncate or let through what these refuse."""

import re
from datetime import UTC, date, datetime, time
from decimal import Decimal
from enum import StrEnum
from typing import Any

from service.api.requests.schemas import Parsed
from service.books.calendar import YEARS, Period, parse_day
from service.books.table.kinds.chips import Chips
from service.games.cards import Card, parse_card
from service.names import (
    MAX_ID,
    MAX_NUMBER,
    MAX_REASON,
    MAX_SEAT,
    clean_id,
    clean_text,
    sent_book_id,
    sent_id,
    sent_path_id,
)

MAX_KEY = 255
_MOST_DIGITS = 40
_MOST_DENOMINATIONS = 50

_DECIMAL = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)")
_WHOLE = re.compile(r"[0-9]{1,18}")
_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?[0-5]\d)", re.ASCII)
_CLOCK = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(:00)?")
_KEY = re.compile(f"[ -~]{{1,{MAX_KEY}}}")
_TRUTHS = {"true": True, "false": False}

_ID_SCHEMA = {"type": "string", "minLength": 1, "maxLength": MAX_ID}
DECIMAL_SCHEMA = {"type": ["string", "number"], "pattern": r"^-?[0-9]+(\.[0-9]+)?$", "examples": ["500.00"]}


def _string(value: Any) -> str:
    if isinstance(value, str):
        return value
    if type(value) is int:  # Casinos' ids are often numbers.
        return str(value)
    raise ValueError("Send a string.")


def read_decimal(value: Any) -> Decimal:
    if not (_DECIMAL.fullmatch(value.strip()) if isinstance(value, str) else type(value) in (int, Decimal)):
        raise ValueError('Send a number or a string like "1250.50", with no currency sign or thousands separator.')
    number = Decimal(value)
    if abs(number.adjusted()) > _MOST_DIGITS or len(str(value)) > 2 * _MOST_DIGITS:
        raise ValueError("This number has far too many digits.")
    return number


def read_whole(value: Any, least: int, most: int) -> int:
    if isinstance(value, str) and _WHOLE.fullmatch(value):
        value = int(value)
    if type(value) in (int, Decimal) and least <= value <= most and value == int(value):
        return int(value)
    raise ValueError(f"Send a whole number from {least} to {most}.")


def read_moment(value: Any) -> datetime:
    if not (isinstance(value, str) and _RFC_3339.fullmatch(value.upper())):
        raise ValueError("Send a time with its offset, like 2026-07-04T21:15:00-07:00. In a URL, write + as %2B.")
    try:
        moment = datetime.fromisoformat(value.upper())
    except ValueError as error:
        raise ValueError(f"There is no such time: {error}.") from None
    if moment.year not in YEARS:
        raise ValueError(f"The year must be from {YEARS[0]} to {YEARS[-1]}.")
    return moment.astimezone(UTC)


def read_card(value: Any) -> Card:
    return parse_card(_string(value))


def read_key(value: Any) -> str:
    if not _KEY.fullmatch(key := _string(value).strip()):
        raise ValueError(f"An idempotency key is 1 to {MAX_KEY} printable ASCII characters, such as a UUID.")
    return key


def _read_day(value: Any) -> date:
    return parse_day(_string(value)[:40])


def _read_clock(value: Any) -> time:
    if not (match := _CLOCK.fullmatch(_string(value))):
        raise ValueError("Send a local time of day, like 06:00.")
    return time(int(match[1]), int(match[2]))


def _read_truth(value: Any) -> bool:
    truth = _TRUTHS.get(value.lower()) if isinstance(value, str) else value
    if not isinstance(truth, bool):
        raise ValueError("Send true or false.")
    return truth


def _read_chips(value: Any) -> Chips:
    if not isinstance(value, dict):
        return read_decimal(value)
    if len(value) > _MOST_DENOMINATIONS:
        raise ValueError(f"List at most {_MOST_DENOMINATIONS} denominations.")
    try:
        stacks = {read_decimal(worth): read_whole(count, 0, MAX_NUMBER) for worth, count in value.items()}
    except ValueError:
        raise ValueError('Send denominations with whole counts, like {"1000": 90, "100": 40}.') from None
    if len(stacks) != len(value):
        raise ValueError("A denomination is listed twice, in two spellings. List it once.")
    return stacks


def identifier(about: str = "", *, in_urls: bool = False, **options: Any) -> Parsed:
    """It loads as it was sent, since that may name something older. Whatever stores it must clean it."""
    clean = sent_path_id if in_urls else sent_id
    return Parsed(lambda value: clean(_string(value)), _ID_SCHEMA, about, **options)


def book(about: str = "", **options: Any) -> Parsed:
    """A table's id, or a cage's."""
    return Parsed(lambda value: sent_book_id(_string(value)), _ID_SCHEMA, about, **options)


def label(about: str = "", **options: Any) -> Parsed:
    """An id that names nothing older, and so is cleaned at once."""
    return Parsed(lambda value: clean_id(_string(value)), _ID_SCHEMA, about, **options)


def free_text(about: str = "", most: int = MAX_REASON, **options: Any) -> Parsed:
    schema = {"type": "string", "minLength": 1, "maxLength": most}
    return Parsed(lambda value: clean_text(_string(value), most), schema, about, **options)


def decimal(about: str = "", **options: Any) -> Parsed:
    return Parsed(read_decimal, DECIMAL_SCHEMA, about, **options)


def chips(about: str = "", **options: Any) -> Parsed:
    stacks = {"type": "object", "additionalProperties": {"type": "integer", "minimum": 0}}
    return Parsed(_read_chips, {"anyOf": [DECIMAL_SCHEMA, stacks]}, about, **options)


def whole(about: str = "", least: int = 1, most: int = MAX_NUMBER, **options: Any) -> Parsed:
    schema = {"type": "integer", "minimum": least, "maximum": most}
    return Parsed(lambda value: read_whole(value, least, most), schema, about, **options)


def seat(**options: Any) -> Parsed:
    return whole(most=MAX_SEAT, **options)


def truth(about: str = "", **options: Any) -> Parsed:
    return Parsed(_read_truth, {"type": "boolean"}, about, **options)


def moment(about: str = "", **options: Any) -> Parsed:
    return Parsed(read_moment, {"type": "string", "format": "date-time"}, about, **options)


def day(about: str = "", **options: Any) -> Parsed:
    return Parsed(_read_day, {"type": "string", "format": "date"}, about, **options)


def month(about: str = "", **options: Any) -> Parsed:
    schema = {"type": "string", "pattern": "^[0-9]{4}-(0[1-9]|1[0-2])$"}
    return Parsed(lambda value: Period.month(_string(value)[:40]), schema, about, **options)


def clock(about: str = "", **options: Any) -> Parsed:
    return Parsed(_read_clock, {"type": "string", "pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$"}, about, **options)


CARD_SCHEMA = {"type": ["string", "integer"], "examples": ["AS", "10h", "K", 7]}


def card(about: str = "", **options: Any) -> Parsed:
    return Parsed(read_card, CARD_SCHEMA, about, **options)


def choice(choices: type[StrEnum], about: str = "", **options: Any) -> Parsed:
    by_name = {member.value: member for member in choices}

    def read(value: Any) -> StrEnum:
        member = by_name.get(value.strip().lower()) if isinstance(value, str) else None
        if member is None:
            raise ValueError(f"Send one of {', '.join(by_name)}.")
        return member

    return Parsed(read, {"type": "string", "enum": list(by_name)}, about, **options)
