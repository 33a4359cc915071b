"""Checking that the entries behind each figure of a report add up to it."""

from collections import Counter
from decimal import Decimal

from service.reports.tracing.figures import TracedFigure

ENTRIES = "/v1/properties/lv/reports/entries"
LEDGER_ENTRIES = "/v1/properties/lv/ledger-entries"


def behind(casino, path=ENTRIES, limit=1000, **query):
    """The shares of every page, which must add up to the first page's total."""
    first = page = casino.get(path, **query, limit=limit)
    items = list(first["items"])
    while page["next"]:
        page = casino.get(path, **query, limit=limit, cursor=page["next"])
        items += page["items"]
    assert sum(Decimal(each["share"]) for each in items) == Decimal(first["total"]), query
    assert all(Decimal(each["share"]) for each in items)
    assert len({(each["day"], each["entry"]["table"], each["entry"]["seq"]) for each in items}) == len(items)
    return items


def shares(casino, figure, period, **query):
    found = behind(casino, figure=figure, period=period, **{"currency": "USD", **query})
    return [(each["entry"]["seq"], each["share"]) for each in found]


def _in_shift(row):
    shift = {"shift": row["shift"]} if row["shift"] else {"no_shift": True}
    return {"table": row["table"], **shift, "prior_period": row["part"] == "prior_period"}


FILTERS = {
    "totals": lambda row: {},
    "revenue": lambda row: {},
    "tables": lambda row: {"table": row["table"]},
    "games": lambda row: {"game": row["game"]},
    "pits": lambda row: {"pit": row["pit"]} if row["pit"] else {"no_pit": True},
    "bets": lambda row: {"bet": row["bet"]},
    "prior_period": lambda row: {"prior_period": True},
    "largest_patrons": lambda row: {"patron": row["patron"]},
    "month_to_date": lambda row: {"to_date": "month"},
    "year_to_date": lambda row: {"to_date": "year"},
    "shift_play": _in_shift,
}


def figures_in(report, sections=tuple(FILTERS)):
    """Each figure's section, the query that leads to its entries, and its amount."""
    which = {"period": report["period"], "revision": report.get("revision")}
    for section in sections:
        for row in report.get(section, ()):
            for figure in map(str, TracedFigure):
                if figure in row and (section, figure) != ("prior_period", "commission_outstanding"):
                    query = {**which, "currency": row["currency"], "figure": figure, **FILTERS[section](row)}
                    yield section, query, Decimal(row[figure])


def assert_add_up(casino, figures, limit=1000):
    """Gives how many figures of each section, and of each name, had entries behind them."""
    seen = Counter()
    for section, query, amount in figures:
        found = behind(casino, limit=limit, **query)
        assert sum(Decimal(each["share"]) for each in found) == amount, query
        seen.update([section, query["figure"]] * bool(found))
    return seen


def assert_shifts_add_up(report):
    for table in {row["table"] for row in report["shift_play"]}:
        (whole,) = (row for row in report["tables"] if row["table"] == table)
        rows = [row for row in report["shift_play"] if row["table"] == table]
        for figure in ("hands", "handle", "win", "mispaid", "cagnotte", "fills", "drop", "counted_win", "over_short"):
            assert sum(Decimal(row[figure]) for row in rows) == Decimal(whole[figure]), (table, figure)
