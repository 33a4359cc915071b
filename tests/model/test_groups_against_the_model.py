"""Random books, rates and currencies, compared with the plain model of a group."""

from datetime import UTC, date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from random import Random

import pytest

from service.books.calendar import Period
from service.money import Currency
from service.reports.groups.consolidation import Consolidation
from service.reports.groups.group import Group, Rate
from service.reports.groups.sections import group_sheets
from service.reports.periods.months import Months
from service.reports.periods.results import NOTHING, PeriodResults
from tests.casino import report_path
from tests.model.plain_books import COUNTS, PlainTable, assert_agrees, deal, hand_fact
from tests.model.plain_group import BALANCE, GIVEN_BACK, added, over_months, translated, with_subtotals

UNITS = {"USD": "0.01", "HKD": "0.01", "JPY": "1", "KWD": "0.001"}
LINES = ("gross_revenue", *GIVEN_BACK, "gaming_tax", "bad_debt")


def some_rates(random):
    """Some are so round that halves come up."""
    return [Decimal(random.randint(1, 10**digits)).scaleb(1 - digits) for digits in random.choices([2, 7], k=2)]


def assert_has(row, expected):
    assert {name: Decimal(row[name]) for name in expected} == expected


@pytest.mark.parametrize("seed", range(25))
def test_translated_properties_add_up_to_the_group_and_months_to_quarters_to_the_year(seed):
    random = Random(seed)
    own, names = random.choice(list(UNITS)), ("a", "b", "c")
    group = Group("corp", "corp", Currency.named(own), names, random.randint(1, 12), datetime.now(UTC), "admin")
    year = group.calendar.year("2026")
    rates = {(month.first, code): some_rates(random) for month in year.months() for code in UNITS if code != own}
    members, model = {}, {}
    for name in names:
        booked, codes = {}, random.sample(list(UNITS), random.randint(1, 2))
        for month in year.months():
            parts = []
            for code in codes:
                unit, most = Decimal(UNITS[code]), 10 ** random.choice([1, 4, 13])
                units = with_subtotals({key: random.randint(-most, most) for key in (*LINES, "win", "hands", BALANCE)})
                booked[month.first, Currency.named(code)] = PeriodResults({**NOTHING.known, **units})
                row = {key: n if key in COUNTS else n * unit for key, n in units.items()}
                parts.append(translated(row, *rates.get((month.first, code), (1, 1)), UNITS[own]))
            model[name, month.name] = added(parts)
        members[name] = Months({month.first: month.days for month in year.months()}, booked, {}, {})
    books = Consolidation(group, {place: Rate(*pair) for place, pair in rates.items()}, members)

    def expected(period, of=names):
        return added(over_months([model[name, month.name] for month in period.months()]) for name in of)

    quarters = group.calendar.quarters(year)
    for period in (year, random.choice(quarters), random.choice(year.months())):
        report = {each.name: each.documents() for each in group_sheets(books, period, dict.fromkeys(names, ""), [])}
        assert_has(report["revenue"][0] | report["totals"][0], expected(period))
        for row, name in zip(report["properties"], names, strict=True):
            assert_has(row, expected(period, [name]))
        for section, parts in (("quarters", quarters), ("months", period.months())):
            for row, part in zip(report[section], parts, strict=True) if section in report else ():
                assert_has(row, expected(part))


TABLES = {"M-1": ("macau", "HKD"), "M-2": ("macau", "JPY"), "K-1": ("kuwait", "KWD"), "K-2": ("kuwait", "USD")}
FIRST, LAST = date(2026, 6, 28), date(2026, 8, 2)
MONTHS = ("2026-06", "2026-07", "2026-08")
TAX = Decimal("0.35")


@pytest.mark.parametrize("seed", [1, 2])
def test_a_group_of_real_books_has_the_models_figures(api, seed):
    random, own = Random(seed), ("USD", "JPY")[seed % 2]
    for name in ("macau", "kuwait"):
        api.add_property(name, timezone="UTC", fiscal_year_starts=4)
    models = {table: play(api, random, table) for table in TABLES}
    api.close_days(LAST.isoformat())
    api.post("/v1/groups", {"id": "corp", "currency": own, "properties": ["macau", "kuwait"]}, "admin")
    model = {}
    for month in MONTHS:
        for table, (_, code) in TABLES.items():
            average, closing = (1, 1) if code == own else some_rates(random)
            if code != own:
                body = {"month": month, "currency": code, "average": str(average), "closing": str(closing)}
                api.post("/v1/groups/corp/rates", body, "finance")
            model[table, month] = translated(month_of(models[table], month), average, closing, UNITS[own])

    for period, months in {
        "2026-07": MONTHS[1:2],
        "2027-Q1": MONTHS[:1],
        "2027-Q2": MONTHS[1:],
        "2027": MONTHS,
    }.items():
        report = api.get(f"/v1/groups/corp/{report_path(period)}")
        tables = {table: over_months([model[table, month] for month in months]) for table in TABLES}
        assert_agrees(report["revenue"][0] | report["totals"][0], added(tables.values()))
        for row in report["properties"]:
            assert_agrees(row, added(tables[table] for table in TABLES if TABLES[table][0] == row["property"]))


def play(api, random, table):
    casino, code = TABLES[table]
    model, unit = PlainTable(UNITS[code]), Decimal(UNITS[code])
    api.add_table(table, currency=code, property=casino, commission={"method": "tab"})
    tax = {"id": "flat", "currency": code, "from": MONTHS[0], "losses": "drop", "brackets": [{"rate": str(TAX)}]}
    api.post(f"/v1/properties/{casino}/taxes", tax, "finance")
    for _ in range(12):
        day = FIRST + timedelta(days=random.choice([0, 2, 3, 20, 33, 34, 35]))
        player, banker, outcome = deal([random.randint(0, 9) for _ in range(6)])
        wagers = [
            {"patron": "P1", "bet": bet, "amount": str(random.randint(1, 10**6) * unit), "stake_type": chips}
            for bet, chips in (("banker", "cash"), ("player", "rolling"))
        ]
        api.hand({"player": player, "banker": banker}, *wagers, table=table, at=f"{day}T12:00:00Z")
        model.book(hand_fact(outcome, wagers, "tab", unit), day, day)
    return model


def month_of(model, name):
    month = Period.month(name)
    row = model.figures(month.first, month.last)
    gross = row["win"] - row["mispaid"] + row["over_short"]
    tax = (max(gross, 0) * TAX).quantize(model.unit, ROUND_HALF_UP)
    return {**row, **dict.fromkeys(LINES, 0), "gross_revenue": gross, "gaming_tax": tax}
