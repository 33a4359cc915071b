"""The fields in which a key or a person is given rights, and a password is sent."""

from typing import Any

from service.access.passwords import LONGEST
from service.api.requests import fields
from service.api.requests.schemas import Many, Parsed
from service.books.actors import Role

_MOST_NAMED = 1000


def name() -> Parsed:
    return fields.identifier("The actor that entries will name.", in_urls=True, required=True)


def roles(**options: Any) -> Many:
    return Many(fields.choice(Role), least=1, most=len(Role), **options)


def tables(**options: Any) -> Many:
    return Many(fields.book("A table, or a cage such as `macau/cages/HKD`."), least=1, most=_MOST_NAMED, **options)


def properties(**options: Any) -> Many:
    whole = fields.identifier("A property, with all its tables and cages, later ones too.", in_urls=True)
    return Many(whole, least=1, most=_MOST_NAMED, **options)


def secret(about: str = "", **options: Any) -> Parsed:
    """It is taken as it is, spaces and all, and no message repeats any of it."""
    return Parsed(_read_secret, {"type": "string", "format": "password", "maxLength": LONGEST}, about, **options)


def _read_secret(value: Any) -> str:
    if not isinstance(value, str) or len(value) > LONGEST:
        raise ValueError(f"Send a string of at most {LONGEST} characters.")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise ValueError("This holds half of a character.") from None
    return value
