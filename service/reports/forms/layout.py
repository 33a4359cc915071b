"""A report arranged for people to read. The terminal and the PDF both print these exhibits."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import cast

from service.games.rules import Game
from service.reports.figures import FREE, ROLLING
from service.reports.periods.bridge import STEPS
from service.reports.periods.comparison import BY_STAKE, MEASURES, change_columns
from service.reports.periods.trade import BUDGET, CURRENT
from service.reports.report import Report
from service.reports.revenue.figures import REVENUE_FIGURES
from service.reports.sheets import Cell, CellType, Column, Points, Row, Sheet, readable

_PLACE = ("game", "table", "bet", "shift", "name")
_PLAY = ("hands", "wagers", "handle", "win", "theoretical_win", "win_rate", "cagnotte")
_COUNTS = ("opener", "closer", "fills", "credits", "drop", "counted_win", "hold", "over_short", "uncounted_shifts")
_DAYS = ("day", "hands", "handle", "win", "theoretical_win", "drop", "counted_win", "over_short", "cumulative_win")
_WORDS = ("game", "bet", "account", "tender")  # Pitbook's own names, as against the casino's ids.
SUBTOTALS = ("gross_revenue", "net_revenue", "contribution")
_MEASURED = {each.key for each in MEASURES}
_TELLING = 3  # The first figures of rolling and of free stakes are zero unless some were played.


@dataclass(frozen=True, slots=True)
class Exhibit:
    """A titled table of finished text. The columns that are `numeric` are set to the right.

    `strong` has the places of the lines that stand out, such as subtotals.
    """

    title: str
    header: Sequence[str]
    numeric: Sequence[bool]
    lines: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    strong: Collection[int] = ()


def listed(sheet: Sheet) -> Exhibit:
    """A line for each row."""
    return Exhibit(
        sheet.title,
        [column.label for column in sheet.columns],
        [column.kind in (CellType.MONEY, CellType.COUNT, CellType.RATIO) for column in sheet.columns],
        [[_shown(row.get(column.key), column) for column in sheet.columns] for row in sheet.rows],
    )


def turned(title: str, figures: Sequence[Column], headed_rows: Sequence[tuple[str, Row]]) -> Exhibit:
    """A line for each figure, and a column for each row."""
    return Exhibit(
        title,
        ["", *(heading for heading, _ in headed_rows)],
        [False, *(True for _ in headed_rows)],
        [[column.label, *(_shown(row.get(column.key), column) for _, row in headed_rows)] for column in figures],
        strong=_subtotals(figures),
    )


def notes_of(row: Row) -> list[str]:
    return [str(row["note"])] if row["note"] else []


def _subtotals(figures: Sequence[Column]) -> list[int]:
    return [place for place, column in enumerate(figures) if column.key in SUBTOTALS]


def currencies(report: Report) -> list[str]:
    """Those of its tables, and then any that only a cage has."""
    rows = (row for name in ("totals", "revenue", "cage") if report.has(name) for row in report.sheet(name).rows)
    return list(dict.fromkeys(str(row["currency"]) for row in rows))


def has_tables(report: Report) -> bool:
    return bool(report.sheet("totals").rows)


def cage_alone(report: Report) -> list[Exhibit]:
    """All that there is of a currency with no table."""
    return [exhibit for exhibit in (*_revenue(report), _cage(report)) if exhibit.lines]


def in_currency(report: Report, currency: str) -> Report:
    sheets = [sheet.filled(row for row in sheet.rows if row["currency"] == currency) for sheet in report.sheets]
    return replace(report, sheets=sheets)


def headlines(report: Report) -> list[Exhibit]:
    """What is read first, of a report in one currency."""
    first, *others = compared(report) if report.has("comparison") else [_totals(report)]
    return [
        *(() if report.has("comparison") else (each for each in _revenue(report) if each.lines)),
        replace(first, notes=[*first.notes, *_uncounted(report), *_diluted_hold(report)]),
        *others,
        _luck(report.sheet("luck")),
    ]


def details(report: Report) -> list[Exhibit]:
    """The rest of a report in one currency, but for its days."""
    return [exhibit for exhibit in _details(report) if exhibit.lines]


def by_table(report: Report) -> Exhibit:
    return listed(used(report.sheet("tables").only("table", "name", "game", *_PLAY)))


def by_day(report: Report) -> Exhibit:
    """The days on which anything happened."""
    days = report.sheet("days").only(*_DAYS)
    return listed(days.filled(row for row in days.rows if any(row[key] for key in _DAYS[1:-1])))


def _details(report: Report) -> Iterator[Exhibit]:
    if report.has("comparison"):
        yield from _revenue(report)
    yield from _over_time(report)
    yield listed(used(report.sheet("games").only(*_PLACE, *_PLAY)))
    places = [("games", "game"), ("tables", "table")]
    if any(row["pit"] for row in report.sheet("pits").rows):
        places.insert(1, ("pits", "pit"))
        yield listed(used(report.sheet("pits").only("pit", *_PLAY)))
    yield by_table(report)
    for name, place in places:
        counted = used(report.sheet(name).only(place, *_COUNTS))
        if len(counted.columns) > 1:
            yield replace(listed(counted), title=f"Counts by {place}")
    for title, keys in _stakes_in_use(report).items():
        sheet = report.sheet("tables")
        played = [row for row in sheet.rows if any(row[key] for key in keys)]
        if any(row[key] for row in played for key in keys[:_TELLING]):
            yield replace(listed(sheet.filled(played).only("table", *keys)), title=title)
    if report.has("shifts"):
        yield listed(report.sheet("shifts").only(*_PLACE, *_COUNTS))
    yield listed(report.sheet("bets").only(*_PLACE, *_PLAY))
    yield _cage(report)
    for name in ("largest_patrons", "largest_days"):
        if report.has(name):
            yield listed(report.sheet(name).only("result", "patron", "day", "win"))


def _cage(report: Report) -> Exhibit:
    return listed(report.sheet("cage").only("account", "debit", "credit"))


def _revenue(report: Report) -> Iterator[Exhibit]:
    if not report.has("revenue"):
        return
    for total in report.sheet("revenue").rows:
        months = list(report.sheet("revenue_months").rows) if report.has("revenue_months") else []
        across = [] if report.has("quarters") else [(str(row["month"]), row) for row in months]
        exhibit = turned(report.sheet("revenue").title, REVENUE_FIGURES, [*across, (report.heading.period, total)])
        yield replace(exhibit, notes=notes_of(total))
    if report.has("quarters"):
        yield listed(used(report.sheet("revenue_months").only("month", *(each.key for each in REVENUE_FIGURES))))
    taxes = report.sheet("tax_months" if report.has("tax_months") else "taxes")
    workings = [
        f"{', '.join(str(row[key]) for key in ('tax', 'month') if key in row)}: {row['working']}" for row in taxes.rows
    ]
    yield replace(listed(taxes.only("month", "tax", "base", "amount")), notes=workings)


def _over_time(report: Report) -> Iterator[Exhibit]:
    if report.has("comparison"):
        yield _totals(report)
    if report.has("quarters"):
        yield listed(used(report.sheet("months").only("month", *_DAYS[1:])))


def _stakes_in_use(report: Report) -> dict[str, Sequence[str]]:
    """The figures to show, under their titles. With no rolling chips, the non-rolling ones repeat drop and hold."""
    rows = [row for name in ("tables", "months", "year_to_date") if report.has(name) for row in report.sheet(name).rows]
    groups = {"Rolling and other play by table": ROLLING, "Free stakes by table": FREE}
    return {title: keys for title, keys in groups.items() if any(row[key] for row in rows for key in keys[:_TELLING])}


def _uncounted(report: Report) -> Iterator[str]:
    for row in report.sheet("totals").rows:
        if shifts := row["uncounted_shifts"]:
            what = "1 shift that is" if shifts == 1 else f"{shifts} shifts that are"
            yield f"Drop, counted win, hold and over/short leave out {what} not counted yet."


def _diluted_hold(report: Report) -> Iterator[str]:
    drops = (row["drop"] for row in report.sheet("games").rows if not Game(str(row["game"])).house_banked)
    if drop := sum(cell for cell in drops if isinstance(cell, Decimal)):
        yield (
            f"Drop in {report.heading.period} includes {readable(drop, CellType.MONEY)} at player-banked tables. "
            "Their cagnotte is not win, so they dilute the hold."
        )


def used(sheet: Sheet) -> Sheet:
    """Without the columns in which no row has anything."""
    return sheet.only(*(column.key for column in sheet.columns if any(row[column.key] for row in sheet.rows)))


def _totals(report: Report) -> Exhibit:
    totals = report.sheet("totals")
    part = "quarter" if report.has("quarters") else "month"
    rows = [(str(row[part]), row) for row in report.sheet(f"{part}s").rows] if report.has(f"{part}s") else []
    rows += [(report.heading.period, row) for row in totals.rows]
    for name in ("prior_period", "month_to_date", "year_to_date"):
        if report.has(name):
            rows += [(report.sheet(name).title, row) for row in report.sheet(name).rows]
    unused = {*ROLLING, *FREE}.difference(*_stakes_in_use(report).values())
    return turned(totals.title, [column for column in totals.columns[1:] if column.key not in unused], rows)


def _luck(sheet: Sheet) -> Exhibit:
    keys = ("luck", "standard_deviation", "range_low", "range_high", "verdict")
    return listed(sheet.only(*keys))


def compared(report: Report, days: str = "days") -> list[Exhibit]:
    """The budget comes apart, with only the figures that it gives, or no page would be wide enough."""
    sheet = report.sheet("comparison")
    measures, earlier = _measures_in_use(sheet), [str(row["basis"]) for row in sheet.rows]
    exhibits = [against(report, [basis for basis in earlier if basis not in (CURRENT, BUDGET)], measures, days)]
    for budget in (row for row in sheet.rows if row["basis"] == BUDGET):
        if given := [column for column in sheet.columns if column.key in _MEASURED and budget[column.key] is not None]:
            exhibits.append(replace(against(report, [BUDGET], given, days), title="Against budget"))
    return exhibits


def against(report: Report, bases: Sequence[str], measures: Sequence[Column], days: str) -> Exhibit:
    """The period beside those of these bases that it has. `days` is the word for what its coverage counts."""
    sheet = report.sheet("comparison")
    periods = {basis: row for basis in (CURRENT, *bases) for row in sheet.rows if row["basis"] == basis}
    unit = sheet.columns[1].key
    names = {basis: "Budget" if basis == BUDGET else str(row[unit]) for basis, row in periods.items()}
    header = ["", names[CURRENT]]
    lines = [[measure.label, _shown(periods[CURRENT][measure.key], measure)] for measure in measures]
    moves = {row["basis"]: row for row in report.sheet("changes").rows}
    for basis, earlier in periods.items():
        if basis == CURRENT or earlier["coverage"] == "none":
            continue
        header += [names[basis], "Change", "%"]
        for line, measure in zip(lines, measures, strict=True):
            moved = [signed(moves[basis][column.key], column) for column in change_columns(measure)]
            line += [_shown(earlier[measure.key], measure), *moved, *[""] * (2 - len(moved))]
    notes = [note for basis, row in periods.items() for note in _coverage_notes(names[basis], row, days)]
    if absent := [names[basis] for basis, row in periods.items() if row["coverage"] == "none"]:
        notes.append(f"These books have no figures for {' or '.join(absent)}.")
    return Exhibit(sheet.title, header, [bool(heading) for heading in header], lines, notes, _subtotals(measures))


def _measures_in_use(sheet: Sheet) -> list[Column]:
    """With no rolling chips, the non-rolling figures repeat drop and hold. Of revenue, the subtotals are shown."""
    rolled = any(row["rolling_volume"] or row["rolling_win"] for row in sheet.rows)
    unused = {each.key for each in (*REVENUE_FIGURES, *(() if rolled else BY_STAKE))}.difference(SUBTOTALS)
    return [column for column in sheet.columns if column.key in _MEASURED - unused]


def _coverage_notes(name: str, row: Row, days: str) -> Iterator[str]:
    if row["coverage"] == "loaded":
        yield f"{name} has figures that finance loaded from earlier books."
    if row["coverage"] != "none" and days_covered(row) != row["days"]:
        yield f"{name} has figures for only {days_covered(row)} of its {row['days']} {days}."


def days_covered(period: Row) -> int:
    return cast(int, period["days_closed"]) + cast(int, period["days_loaded"])


def bridges(report: Report) -> list[Exhibit]:
    """One exhibit, or none if there is no earlier period to start from."""
    if not report.has("bridge"):
        return []
    sheet = report.sheet("bridge")
    known = sheet.filled(row for row in sheet.rows if row["change"] is not None)
    return [listed(known.only("period", *(step.key for step in STEPS)))] if known.rows else []


def _shown(cell: Cell, column: Column) -> str:
    shown = readable(cell, column.kind)
    return shown.replace("_", " ") if column.key in _WORDS else shown


def signed(cell: Cell, column: Column) -> str:
    if isinstance(cell, float):
        return f"{cell * 100:+,.2f} pts" if isinstance(column, Points) else f"{cell:+,.1%}"
    return f"{cell:+,}" if cell else readable(cell, column.kind)
