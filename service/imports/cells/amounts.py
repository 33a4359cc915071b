"""Amounts and whole numbers as logs write them."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from service.imports.cells.words import is_blank
from service.imports.faults import quoted
from service.imports.files.lines import Typed, plain
from service.imports.options import DecimalMark
from service.money import currency_codes
from service.refusals import Invalid

_UNIT = r"[A-Z]{0,3}[$€£¥₩₱₹]|[A-Z]{3}|[元円원]"
_PARTS = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_UNIT})? ?(?P<inner>[-+]?)"
    rf"(?P<figures>[0-9.,][0-9.,' ]*?)(?P<power>[eE][-+]?[0-9]{{1,2}})? ?(?P<after>{_UNIT})?(?P<last>-?)"
)
_USUAL = re.compile(r"[0-9]{1,15}\.[0-9]{2}")
_TYPOGRAPHY = str.maketrans("−–’", "--'")
_LONGEST = 60
_NOISY_DIGITS = 14
_NOISE = Decimal("4e-15")
_USUAL_SUM = Decimal(10_000)  # A small amount may be the difference of two such, and have their noise.
_FINEST_UNIT = Decimal("0.0001")


def _figures(mark: str, grouping: str) -> re.Pattern[str]:
    grouped = rf"[1-9][0-9]{{0,2}}(?P<gap>[{grouping}' ])(?:[0-9]{{3}}(?P=gap))*[0-9]{{3}}"
    lakhs = r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}|" if grouping == "," else ""
    return re.compile(rf"(?P<whole>{lakhs}{grouped}|[0-9]*)(?:[{mark}](?P<fraction>[0-9]+))?")


_FIGURES = {DecimalMark.POINT: _figures(".", ","), DecimalMark.COMMA: _figures(",", ".")}
_SIGNS = {"€": {"EUR"}, "£": {"GBP", "EGP", "GIP"}, "₩": {"KRW"}, "₱": {"PHP"}, "₹": {"INR"}, "円": {"JPY"}}
_SIGNS |= {"¥": {"JPY", "CNY"}, "원": {"KRW"}}
_COMMONEST = ("USD", "GBP", "AUD", "CAD", "CNY", "SGD", "MXN", "NZD", "BRL")


@lru_cache(maxsize=4096)
def _parse(text: str) -> tuple[Mapping[DecimalMark, Decimal], str | None]:
    """The value under each decimal mark that can read it, and the currency written beside it."""
    if _USUAL.fullmatch(text):
        return {DecimalMark.POINT: Decimal(text)}, None
    text = plain(text).translate(_TYPOGRAPHY)
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    parts = _PARTS.fullmatch(text) if len(text) <= _LONGEST else None
    if parts is None or (parts["before"] and parts["after"]):
        return {}, None
    sign, unit = parts["sign"] + parts["inner"] + parts["last"], parts["before"] or parts["after"]
    if len(sign) > 1 or (unit and not is_unit(unit)):
        return {}, None
    values = {}
    for mark, pattern in _FIGURES.items():
        if found := pattern.fullmatch(parts["figures"]):
            whole = re.sub(r"\D", "", found["whole"]) or "0"
            fraction = f".{found['fraction']}" if found["fraction"] else ""
            values[mark] = _without_noise(Decimal(f"{sign}{whole}{fraction}{parts['power'] or ''}"))
    if len(values) == 2 and "," in text and (parts["before"] or " ")[-1] in "$£¥":
        del values[DecimalMark.COMMA]  # Nobody writes one and a quarter dollars as $1,250.
    return values, unit


def _without_noise(value: Decimal) -> Decimal:
    """A binary float gets only the last of its 15 to 17 digits wrong, as in 846.4499999999999."""
    if len(value.as_tuple().digits) < _NOISY_DIGITS or value.adjusted() >= _NOISY_DIGITS:
        return value
    meant = value.quantize(_FINEST_UNIT)
    return meant if abs(value - meant) <= _NOISE * max(abs(value), _USUAL_SUM) else value


def amount_readings(text: str) -> Mapping[DecimalMark, Decimal]:
    """What this cell would be under each decimal mark. A typed cell says nothing of the column's custom."""
    return {} if isinstance(text, Typed) else _parse(text)[0]


@lru_cache(maxsize=4096, typed=True)
def read_amount(text: str, mark: DecimalMark, currency: str | None = None) -> Decimal:
    values, unit = _parse(text)
    value = values.get(DecimalMark.POINT if isinstance(text, Typed) else mark)
    if value is None:
        example = "1250.00" if mark is DecimalMark.POINT else "1250,00"
        why = f"does not have the column's decimal {mark}" if values else "is not an amount"
        raise Invalid("bad_amount", f"{quoted(text)} {why}. Write it like {example}.")
    check_currency(text, unit, currency)
    return value


def size_of(text: str) -> Decimal:
    """The least that a cell could be as an amount, without its sign. It is zero for what is no amount."""
    return min(map(abs, _parse(text)[0].values()), default=Decimal(0))


def is_no_stake(text: str) -> bool:
    return is_blank(text) or (bool(_parse(text)[0]) and not size_of(text))


def unit_of(text: str) -> str | None:
    """The code or sign that is written beside an amount."""
    return _parse(text)[1]


@lru_cache(maxsize=256)
def read_unit(text: str) -> str:
    """A cell of the currency column."""
    unit = plain(text).upper()
    if not is_unit(unit):
        raise Invalid("wrong_currency", f"{quoted(text)} is not a currency. Write its code, such as USD or CNY.")
    return unit


def is_unit(text: str) -> bool:
    """Whether this is a currency's code or sign."""
    return re.fullmatch(_UNIT, text) is not None and (len(text) != 3 or not text.isalpha() or text in currency_codes())


def check_currency(text: str, unit: str | None, currency: str | None) -> None:
    if unit and currency and not may_mean(unit, currency):
        raise Invalid("wrong_currency", f"{quoted(text)} is not in {currency}, which is this table's currency.")


def currency_meant(unit: str) -> str:
    """The currency that a code or sign most often stands for. A sign that fits none is then refused as not USD."""
    codes = ("CNY",) if unit == "元" else (*_COMMONEST, *sorted(currency_codes()))
    return next((code for code in codes if may_mean(unit, code)), "USD")


def may_mean(unit: str, currency: str) -> bool:
    """Whether a code or sign can stand for this currency."""
    if unit in _SIGNS:
        return currency in _SIGNS[unit]
    if unit in ("$", "元"):  # Each is the sign of many currencies.
        return currency == "CNY" or not any(currency in codes for codes in _SIGNS.values())
    letters = unit.rstrip("$€£¥₩₱₹")
    return currency.startswith(letters) or (letters, currency) in (("NT", "TWD"), ("R", "BRL"))


@lru_cache(maxsize=4096)
def read_whole(text: str, field: str, most: int) -> int:
    """A hand's or a seat's number, which a spreadsheet may have saved as 12.0."""
    found = re.fullmatch(r"#?0*([0-9]{1,12})(?:[.,]0{1,2})?", plain(text))
    if not found or not 1 <= int(found[1]) <= most:
        raise Invalid(f"bad_{field}", f"The {field} must be a whole number from 1 to {most:,}, not {quoted(text)}.")
    return int(found[1])
