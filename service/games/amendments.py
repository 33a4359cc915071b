"""Reading a change of rules. A reader takes a rule's old value, what was sent and its JSON pointer."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import Decimal
from enum import StrEnum
from typing import Any, TypeVar

from service.games.bets import WIN
from service.money import Amount, Currency
from service.refusals import Invalid

MAX_ODDS = 1000
_PLACES = 6

Reader = Callable[[Any, Any, str], Any]
Readers = Mapping[str, Reader]
_Record = TypeVar("_Record", bound=Any)


def merge(record: _Record, changes: object, pointer: str, readers: Readers) -> _Record:
    """A copy of a dataclass with the fields that `changes` names read anew."""
    if not isinstance(changes, Mapping):
        raise _bad(f"Give an object with any of {', '.join(readers)}.", pointer)
    values = {}
    for name, sent in changes.items():
        if name not in readers:
            detail = f"This game has no rule {name!r} here. It has {', '.join(readers)}."
            raise Invalid("unknown_rule", detail, below(pointer, name))
        values[name] = readers[name](getattr(record, name), sent, below(pointer, name))
    return replace(record, **values)


def below(pointer: str, name: str) -> str:
    return f"{pointer}/{name.replace('~', '~0').replace('/', '~1')}"


def check_order(record: object, low: str, high: str, changes: Mapping[str, Any], pointer: str) -> None:
    least, most = getattr(record, low), getattr(record, high)
    if least is not None and most is not None and least > most:
        detail = f"`{low}` would be above `{high}`. Change both, or clear one with null."
        raise _bad(detail, below(pointer, low if low in changes else high))


def nested(readers: Readers) -> Reader:
    return lambda old, sent, pointer: merge(old, sent, pointer, readers)


def choice(options: type[StrEnum]) -> Reader:
    def read(_old: object, sent: str, pointer: str) -> StrEnum:
        if sent not in list(options):
            raise _bad(f"Choose one of {', '.join(options)}.", pointer)
        return options(sent)

    return read


def decks(allowed: range) -> Reader:
    def read(_old: object, sent: object, pointer: str) -> int:
        if type(sent) is not int or sent not in allowed:
            raise _bad(f"This game is dealt from {allowed[0]} to {allowed[-1]} decks.", pointer)
        return sent

    return read


def amount(currency: Currency) -> Reader:
    def read(_old: object, sent: object, pointer: str) -> Amount:
        units = currency.amount(_number(sent, pointer), pointer)
        if units <= 0:
            raise _bad("Give an amount above zero.", pointer)
        return units

    return read


def limit(currency: Currency) -> Reader:
    read = amount(currency)
    return lambda old, sent, pointer: None if sent is None else read(old, sent, pointer)


def rate(_old: object, sent: object, pointer: str) -> Decimal:
    number = _number(sent, pointer)
    if not 0 <= number <= 1:
        raise _bad("A rate is a fraction from 0 to 1: for 5%, give 0.05.", pointer)
    return _plain(number, pointer)


def odds(_old: object, sent: object, pointer: str) -> Decimal:
    number = _number(sent, pointer)
    if not 0 < number <= MAX_ODDS:
        raise _bad(f"Odds are above 0 and at most {MAX_ODDS}: for 8 to 1, give 8.", pointer)
    return _plain(number, pointer)


def pays(usual: Mapping[str, Decimal]) -> Reader:
    """Lines that are not named keep their odds, and None brings back the usual table."""
    lines = ", ".join(usual)

    def read(old: Mapping[str, Decimal], sent: object, pointer: str) -> Mapping[str, Decimal]:
        if sent is None:
            return usual
        if not isinstance(sent, Mapping):
            if WIN not in usual:
                raise _bad(f"This bet has several lines. Give an object with any of {lines}.", pointer)
            return {WIN: odds(None, sent, pointer)}
        for line in sent:
            if line not in usual:
                raise _bad(f"This bet has no line {line!r}. It has {lines}.", below(pointer, line))
        return {**old, **{line: odds(None, sent[line], below(pointer, line)) for line in sent}}

    return read


def _number(sent: object, pointer: str) -> Decimal:
    if isinstance(sent, bool) or not isinstance(sent, Decimal | int) or not Decimal(sent).is_finite():
        raise _bad("Give a number.", pointer)
    return Decimal(sent)


def _plain(number: Decimal, pointer: str) -> Decimal:
    """One spelling for each value, since rules are hashed as text: 10, never 10.0 or 1E+1."""
    rounded = round(number, _PLACES)
    if rounded != number:
        raise _bad(f"Give at most {_PLACES} decimals.", pointer)
    return Decimal(f"{abs(rounded).normalize():f}")


def _bad(detail: str, pointer: str) -> Invalid:
    return Invalid("invalid_rule", detail, pointer)
