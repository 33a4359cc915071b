"""A group's report arranged for people to read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from service.reports.figures import ROLLING
from service.reports.forms.layout import Exhibit, compared, listed, used
from service.reports.report import Report
from service.reports.revenue.figures import REVENUE_FIGURES

METHOD = (
    "Each property's figures for a month are translated at that month's average rate, and rounded. Net revenue, "
    "contribution, the group and longer periods are sums of those. Balances take the closing rate. The bridge is "
    "drawn from translated figures, so a move in the rates is part of its steps."
)
DAYS = "property-days"
_REVENUE = tuple(column.key for column in REVENUE_FIGURES)
_PLAY = ("hands", "handle", "win", "theoretical_win", "win_rate", "cagnotte", "drop", "counted_win", "hold")


def headlines(report: Report) -> list[Exhibit]:
    return [_by_property(report, "Revenue by property", _REVENUE), *compared(report, DAYS)]


def details(report: Report) -> list[Exhibit]:
    return [exhibit for exhibit in _details(report) if exhibit.lines]


def _details(report: Report) -> Iterator[Exhibit]:
    yield _by_property(report, "Play by property", _PLAY)
    if any(row["rolling_wagered"] or row["rolling_win"] for row in report.sheet("totals").rows):
        yield _by_property(report, "Rolling and other play by property", ROLLING[1:])
    for part in ("quarter", "month"):
        if report.has(f"{part}s"):
            sheet = used(report.sheet(f"{part}s").only(part, *_REVENUE))
            yield replace(listed(sheet), title=f"Revenue by {part}")
    months = ("property", "month", "source_currency", "average", "gross_revenue", "net_revenue", "contribution")
    yield listed(report.sheet("translations").only(*months))
    yield listed(report.sheet("rates").only("month", "currency", "average", "closing", "set_by"))


def _by_property(report: Report, title: str, keys: Sequence[str]) -> Exhibit:
    (revenue,), (totals,), members = (
        report.sheet("revenue").rows,
        report.sheet("totals").rows,
        report.sheet("properties"),
    )
    with_total = members.filled([*members.rows, {"name": "Group", **revenue, **totals}])
    return replace(listed(used(with_total.only("name", *keys))), title=title, strong=[len(list(members.rows))])
