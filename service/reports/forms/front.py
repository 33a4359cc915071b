"""What a report of one currency leads with: a few figures, and its revenue and play against budget and last year."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from service.reports.figures import named_figures
from service.reports.forms.layout import SUBTOTALS, Exhibit, against, days_covered, signed
from service.reports.periods.comparison import BY_STAKE, change_columns
from service.reports.periods.trade import BUDGET, CURRENT, YEAR_EARLIER
from service.reports.report import Report
from service.reports.revenue.figures import REVENUE_FIGURES
from service.reports.sheets import Row, money, readable

_KEY_FIGURES = ("handle", "win", "theoretical_win", "drop", "hold")
_GROSS_REVENUE = "Gross revenue is win and any cagnotte, less what was mispaid, plus over/short."
_NET_REVENUE = money("net_revenue")
_ROLLING, _NON_ROLLING = BY_STAKE[:3], BY_STAKE[3:]


@dataclass(frozen=True, slots=True)
class Tile:
    label: str
    figure: str
    note: str = ""
    incomplete: bool = False

    @property
    def heading(self) -> str:
        return self.label + ", incomplete" * self.incomplete


def play_tiles(report: Report) -> list[Tile]:
    """A month has no page of revenue before them, so its net revenue is one."""
    (row,) = report.sheet("totals").rows
    totals = report.sheet("totals").only(*_KEY_FIGURES, *(["cagnotte"] if row["cagnotte"] else []))
    uncounted = ("drop", "hold") if row["uncounted_shifts"] else ()
    tiles = [
        Tile(column.label, readable(row[column.key], column.kind), incomplete=column.key in uncounted)
        for column in totals.columns
    ]
    leads = report.has("revenue") and not report.has("comparison")
    return [*map(_net_revenue, report.sheet("revenue").rows), *tiles] if leads else tiles


def revenue_tiles(report: Report) -> list[Tile]:
    periods = {row["basis"]: row for row in report.sheet("comparison").rows}
    now, changes = periods[CURRENT], {row["basis"]: row for row in report.sheet("changes").rows}

    def beside(basis: str, name: str, absent: str) -> Tile:
        if basis not in periods or (then := periods[basis][_NET_REVENUE.key]) is None:
            return Tile(f"Against {name}", "–", absent)
        change, growth = ((changes[basis][column.key], column) for column in change_columns(_NET_REVENUE))
        note = f"{'' if growth[0] is None else signed(*growth) + ' '}on {then:,}".capitalize()
        partial = any(days_covered(each) != each["days"] for each in (now, periods[basis]))
        return Tile(f"Against {name}", signed(*change), note, partial)

    (revenue,) = report.sheet("revenue").rows
    return [
        replace(_net_revenue(revenue), note=f"Of gross revenue {revenue['gross_revenue']:,}"),
        beside(BUDGET, "budget", "None is loaded"),
        beside(YEAR_EARLIER, "last year", "There are no figures"),
        Tile("Contribution", f"{revenue['contribution']:,}", "After tax and bad debt"),
    ]


def summary(report: Report, days: str = "days") -> Exhibit:
    """A line of revenue that no period has anything in is left out, and so is rolling play."""
    bases = (CURRENT, BUDGET, YEAR_EARLIER)
    rows = [row for row in report.sheet("comparison").rows if row["basis"] in bases]
    lead = (*named_figures("win", "cagnotte"), *REVENUE_FIGURES)
    revenue = [each for each in lead if each.key in ("win", *SUBTOTALS) or any(row[each.key] for row in rows)]
    rolled = any(row[each.key] for row in rows for each in _ROLLING)
    play = [*(_ROLLING if rolled else ()), *_NON_ROLLING]
    exhibit = against(report, bases[1:], [*revenue, *play], days)
    lines, heading = list(exhibit.lines), ["Play", *[""] * (len(exhibit.header) - 1)]
    lines.insert(len(revenue), heading)
    notes = [_GROSS_REVENUE, *exhibit.notes, *([] if rolled else ["No rolling chips were played."]), *_remarks(report)]
    title = "Revenue and play against budget and last year"
    return replace(exhibit, title=title, lines=lines, notes=[" ".join(notes)], strong=[*exhibit.strong, len(revenue)])


def bridges(report: Report) -> list[tuple[str, Row]]:
    """Those that can be drawn, each with its title."""
    partial = {row["basis"] for row in report.sheet("comparison").rows if days_covered(row) != row["days"]}
    return [
        (f"Since {'part of ' * (row['basis'] in partial)}{row['period']}: {row['change']:+,}", row)
        for row in report.sheet("bridge").rows
        if row["change"] is not None
    ]


def _net_revenue(revenue: Row) -> Tile:
    return Tile(_NET_REVENUE.label, readable(revenue[_NET_REVENUE.key], _NET_REVENUE.kind))


def _remarks(report: Report) -> Iterator[str]:
    return (str(row["note"]) for row in report.sheet("revenue").rows if row.get("note"))
