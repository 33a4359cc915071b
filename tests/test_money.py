from decimal import Decimal
from fractions import Fraction

import pytest
from babel import numbers
from hypothesis import given
from hypothesis import strategies as st

from service.money import Currency, nearest
from service.refusals import Invalid


@pytest.mark.parametrize(
    ("code", "major", "units", "text"),
    [
        ("USD", "19.99", 1999, "19.99"),
        ("USD", "-0.050", -5, "-0.05"),
        ("JPY", "1.25e3", 1250, "1250"),
        ("KWD", "1", 1000, "1.000"),
        ("COP", "47.50", 4750, "47.50"),
    ],
)
def test_an_amount_is_read_exactly_and_written_with_its_currencys_digits(code, major, units, text):
    currency = Currency.named(code)
    assert (currency.amount(Decimal(major)), currency.format(units)) == (units, text)


@pytest.mark.parametrize(
    ("codes", "digits"),
    [
        pytest.param("AFN ALL COP HUF IDR IRR KPW LAK LBP MGA MMK PKR RSD SOS SYP YER", 2, id="shown without cents"),
        pytest.param("IQD BHD", 3, id="thousandths"),
        pytest.param("CLF UYW", 4, id="units of account"),
        pytest.param("CLP ISK KRW VND XOF", 0, id="whole"),
        pytest.param("XAU XDR XXX", 2, id="no minor unit"),
        pytest.param("BGN CNH DEM HRK", 2, id="withdrawn or unofficial"),
        pytest.param("ESP ITL SLL", 0, id="withdrawn and whole"),
    ],
)
def test_a_currency_has_the_digits_of_iso_4217_or_else_fixed_ones(codes, digits):
    assert {code: Currency.named(code).digits for code in codes.split()} == dict.fromkeys(codes.split(), digits)


def test_every_code_that_babel_knows_is_a_currency():
    assert {Currency.named(code).code for code in numbers.list_currencies()} == numbers.list_currencies()


@pytest.mark.parametrize("code", ["usd", "ABC", ""])
def test_any_other_code_is_refused(code):
    with pytest.raises(Invalid, match="is not a currency"):
        Currency.named(code)


@pytest.mark.parametrize("major", ["1.005", "1e-999999", "1e999999", "Infinity", "NaN", "100000000000.01"])
def test_an_amount_is_never_rounded_or_unbounded(major):
    with pytest.raises(Invalid):
        Currency("USD", 2).amount(Decimal(major))


@given(st.integers(), st.integers(0, 4))
def test_what_is_written_reads_back(units, digits):
    currency = Currency("XXX", digits)
    assert currency.read(currency.format(units)) == units == Fraction(currency.major(units)) * 10**digits


def test_halves_round_away_from_zero():
    assert [nearest(Fraction(halves, 2)) for halves in (-5, -1, 1, 5)] == [-3, -1, 1, 3]
