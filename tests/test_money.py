from decimal import Decimal
from fractions import Fraction

import pytest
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
    ],
)
def test_an_amount_is_read_exactly_and_written_with_its_currencys_digits(code, major, units, text):
    currency = Currency.named(code)
    assert (currency.amount(Decimal(major)), currency.format(units)) == (units, text)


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
