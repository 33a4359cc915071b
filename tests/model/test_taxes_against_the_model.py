"""The arithmetic of tax alone, over many more schedules than a database has time for."""

from collections import Counter
from datetime import date, time
from fractions import Fraction
from random import Random

import pytest

from service.api.resources.office.taxes import TaxRequest
from service.books.calendar import Calendar
from service.money import Currency
from service.refusals import Invalid
from service.reports.revenue.assessment import assess
from service.reports.revenue.figures import Earnings
from service.reports.revenue.schedule import Schedule
from tests.model.plain_revenue import ADJUSTMENTS, PlainRevenue, name_of, number_of, random_tax

USD = Currency.named("USD")
MONTHS = range(number_of("2024-01"), number_of("2026-07"))
NAMES = ("c", "a", "b")


def first_day(month):
    return date.fromisoformat(f"{name_of(month)}-01")


def random_schedule(random, model):
    schedule = Schedule([], Calendar("UTC", time(6), model.year_starts))
    for _ in range(10):
        index = random.randrange(len(NAMES))
        body = random_tax(random, NAMES[index], random.choice(MONTHS), NAMES[:index])
        tax = TaxRequest().load(body).in_units(USD)
        try:
            schedule.require_room_for(tax)
        except Invalid:
            continue
        schedule = Schedule([*schedule.versions, tax], schedule.calendar)
        model.enter(body)
    return schedule


@pytest.mark.parametrize("seed", range(60))
def test_each_months_base_and_tax_are_the_models(seed):
    random = Random(seed)
    model, earned, other = PlainRevenue(random.randint(1, 12)), {}, {}
    schedule = random_schedule(random, model)
    for month in random.sample(MONTHS, 26):
        win = random.randint(-150_000, 250_000)
        cents = {name: random.randint(-20_000, 40_000) for name in (*ADJUSTMENTS, "rolling_win")}
        earned[first_day(month)] = Earnings(win, **cents)
        model.figures[month] = Counter({name: Fraction(each, 100) for name, each in {"win": win, **cents}.items()})
    for month in random.sample(MONTHS, random.choice([0, 20])):
        other[first_day(month)] = random.randint(-100_000, 200_000)
        model.other[month] = Fraction(other[first_day(month)], 100)
    charges = assess(schedule, earned, other, first_day(MONTHS[-1]))
    assert schedule.versions
    for month in MONTHS:
        found = charges.get(first_day(month), ())
        expected = model.lines([month])[1]
        assert {each.tax.id: (Fraction(each.base, 100), Fraction(each.amount, 100)) for each in found} == expected
