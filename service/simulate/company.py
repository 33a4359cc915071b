"""What makes the demo a company: taxes, a group with its rates, a budget and a year before."""

from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal
from random import Random
from typing import cast

from service.books.calendar import Period, add_months
from service.reports.finance.comparatives import LOADABLE, ComparativeBasis
from service.reports.finance.loading import NewComparative, load_comparatives
from service.reports.groups.stored import NewGroup, NewRate, create_group, list_groups, set_rate
from service.reports.report import Report
from service.reports.revenue.setting import NewBracket, NewTax, set_tax
from service.reports.sheets import Row
from service.simulate.casinos import ABROAD, HOME
from service.simulate.staff import COUNT_ROOM, SIMULATOR
from service.store.database import Database

GROUP = "demo-group"
_BRACKETS = tuple(
    NewBracket(Decimal(rate), Decimal(up_to) if up_to else None)
    for rate, up_to in (("0.035", "50000"), ("0.045", "125000"), ("0.0675", None))
)
_TAXES = (
    (HOME, "state", "USD", _BRACKETS),
    (ABROAD, "gaming", "HKD", (NewBracket(Decimal("0.35")),)),
    (ABROAD, "levies", "HKD", (NewBracket(Decimal("0.05")),)),
)
_TAX_BORNE = {HOME: Decimal("0.05"), ABROAD: Decimal("0.4")}
_COSTS = ("programme_commission", "rebates", "discounts", "comps")
_ROLLING_EDGE = Decimal("0.0285")
_MONTHS_OF_RATES, _MONTHS_OF_BUDGET = 36, 18


def set_up_company(database: Database, first: date) -> None:
    """The taxes are made up. Doing it again changes no figure."""
    for property_id, name, currency, brackets in _TAXES:
        tax = NewTax(id=name, currency=currency, first=Period.month_of(first), brackets=brackets)
        set_tax(database, property_id, tax, COUNT_ROOM.name)
    if not has_group(database):
        group = NewGroup(id=GROUP, name="Simulated group", currency="USD", properties=[HOME, ABROAD])
        create_group(database, group, SIMULATOR.name)
    random = Random("rates")
    for month in Period.of_months("", add_months(first, -12), _MONTHS_OF_RATES).months():
        average, closing = (Decimal(random.randint(1274, 1286)).scaleb(-4) for _ in range(2))
        rate = NewRate(month=month, currency="HKD", average=average, closing=closing)
        set_rate(database, GROUP, rate, COUNT_ROOM.name)


def has_group(database: Database) -> bool:
    with database.session() as session:
        return any(group.id == GROUP for group in list_groups(session))


def load_plans(database: Database, report: Report, quarter: Period) -> None:
    """Make up a budget and the year before, of about the size of the quarter that was dealt."""
    property_id = report.heading.property
    for dealt in report.sheet("comparison").rows:
        if dealt["basis"] == "current":
            load_comparatives(database, property_id, list(_plans(property_id, dealt, quarter)), COUNT_ROOM.name)


def _plans(property_id: str, dealt: Row, quarter: Period) -> Iterator[NewComparative]:
    random, monthly = Random(property_id), {key: cast(Decimal, dealt[key]) / 3 for key in LOADABLE}
    for offset in range(-12, _MONTHS_OF_BUDGET):
        past = offset < 0
        size = Decimal(random.uniform(0.88, 0.98) if past else random.uniform(0.95, 1.05))
        luck = Decimal(random.uniform(0.7, 1.3) if past else 1)
        yield NewComparative(
            basis=ComparativeBasis.ACTUAL if past else ComparativeBasis.BUDGET,
            month=Period.month_of(add_months(quarter.first, offset)),
            currency=str(dealt["currency"]),
            figures=_month({key: size * each for key, each in monthly.items()}, luck, _TAX_BORNE[property_id]),
        )


def _month(sized: Mapping[str, Decimal], luck: Decimal, tax_rate: Decimal) -> dict[str, Decimal]:
    """Figures in whole hundreds, which add up as the books' do."""

    def rounded(amount: Decimal) -> Decimal:
        return Decimal(int(round(amount, -2)))

    month = {key: rounded(each) for key, each in sized.items()}
    win = month["win"] = month["counted_win"] = rounded(month["theoretical_win"] * luck)
    month["rolling_win"] = rounded(month["rolling_volume"] * _ROLLING_EDGE * luck)
    month["non_rolling_win"] = win - month["rolling_win"]
    month["gross_revenue"] = win + month["cagnotte"]
    month["net_revenue"] = month["gross_revenue"] - sum(month[key] for key in _COSTS)
    month["gaming_tax"] = rounded(month["gross_revenue"] * tax_rate)
    month["contribution"] = month["net_revenue"] - month["gaming_tax"] - month["bad_debt"]
    return month
