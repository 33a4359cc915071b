"""A group's year, against one of its properties' and against the number of hands."""

from datetime import UTC, datetime, time
from statistics import median

from benchmarks.filling import fill
from benchmarks.results import cost_of, show
from benchmarks.rig import PITBOOK, Rig
from service.books.calendar import DAY, Calendar, Period

_PROPERTIES = [f"casino-{number}" for number in range(1, 11)]
_ROUNDS = 5


def measure(rig: Rig, tables_each: int, more_hands: int) -> None:
    """Every table deals one hand a month, and every day of the year is closed. Then each deals `more_hands`."""
    this_month = (datetime.now(UTC).date() - DAY).replace(day=1)
    year = Calendar("UTC", time(6), this_month.month).year_of(this_month - DAY)
    days, url = [month.first for month in year.months()], rig.postgres.service_url()
    with rig.scheduler_paused():
        tables = _set_up(rig, year, tables_each)
        fill(url, tables, days, hands=1, hour=7)
    few_hands, few, one = _timed(rig, year)
    with rig.scheduler_paused():
        fill(url, tables, days[-1:], more_hands, hour=8)
    many_hands, many, one_with_many = _timed(rig, year)

    result = f"{few:.2f} s with {few_hands:,} hands, {many:.2f} s with {many_hands:,}"
    title = f"A group's year of {len(_PROPERTIES)} properties with {tables_each} tables each"
    show(title, result, "does not grow: within 25%", many < 1.25 * few)
    times = max(few / one, many / one_with_many)
    result = f"{one:.2f} s and {one_with_many:.2f} s, so the group takes {times:.1f} x"
    show("One of those properties' year", result, "at most 12 x", times <= 12)
    cost = cost_of([*PITBOOK, "report", "annual", "corp", year.name, "--json"], rig.environment)
    show("The group's year from the command line", f"{cost.peak_mb:.0f} MB", "under 300 MB", cost.peak_mb < 300)


def _set_up(rig: Rig, year: Period, tables_each: int) -> list[str]:
    """Each property has a tax, and is translated."""
    tables, months = [], [month.name for month in year.months()]
    for name in _PROPERTIES:
        tables += rig.add_tables(name, tables_each, opens_on=str(year.first), fiscal_year_starts=year.first.month)
        tax = {"id": "state", "currency": "USD", "from": months[0], "brackets": [{"rate": "0.0675"}]}
        rig.call("POST", f"/v1/properties/{name}/taxes", tax)
    rig.call("POST", "/v1/groups", {"id": "corp", "currency": "EUR", "properties": _PROPERTIES})
    for month in months:
        rig.call("POST", "/v1/groups/corp/rates", {"month": month, "currency": "USD", "average": 0.92, "closing": 0.91})
    return tables


def _timed(rig: Rig, year: Period) -> tuple[int, float, float]:
    """The group's hands, and the seconds that its year and one property's take."""
    rig.wait_for_workers()
    rig.settle()
    group, one = (f"/v1/{of}/reports/annual/{year.name}" for of in ("groups/corp", f"properties/{_PROPERTIES[0]}"))
    hands = rig.call("GET", group, final="true")["totals"][0]["hands"]
    rounds = [(rig.seconds(group), rig.seconds(one)) for _ in range(_ROUNDS)]
    return hands, median(each for each, _ in rounds), median(each for _, each in rounds)
