"""A report's figures by shift. They are read as far as the report's own entries, so they add up to its tables'."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from service.refusals import NotFound
from service.reports.days.tally import counted_of, play_of
from service.reports.figures import Figures, cells, named_figures
from service.reports.report import DailyHeading, Report
from service.reports.sheets import CURRENCY, CellType, Column, Sheet, count, text
from service.reports.tracing.days import ClosedDay, DayUpTo, ReportDay
from service.reports.tracing.places import limits
from service.store.books import list_tables
from service.store.database import Database

_FIGURES = named_figures(
    *("hands", "handle", "win", "mispaid", "cagnotte", "fills", "credits"),
    *("drop", "counted_win", "hold", "over_short", "uncounted_shifts"),
)
SHIFT_PLAY = Sheet(
    "shift_play",
    "Play and counts by shift",
    (
        text("table"),
        count("shift"),
        text("name"),
        text("part"),
        Column("first_day", "From", CellType.DAY),
        CURRENCY,
        *_FIGURES,
    ),
)


class _Line(NamedTuple):
    table: str
    prior_period: bool
    shift: int | None


def with_shift_play(database: Database, report: Report, table: str | None = None) -> Report:
    """Of one table, or of all."""
    sums: dict[_Line, Figures] = defaultdict(Figures)
    first_days: dict[_Line, date] = {}
    last_seqs: dict[str, int] = {}
    with database.session() as session:
        found = list_tables(session, report.heading.property, [table] if table else None)
        if table and not found:
            raise NotFound("unknown_table", f"Property {report.heading.property!r} has no table {table!r}.")
        setups = {each.setup.table: each.setup for each in found}
        for day in _days(report):
            seqs = {name: seq for name, seq in day.seqs(session).items() if name in setups}
            asked = {**limits(seqs), "day": day.day}
            played = [(row, Figures(play=play_of(row._asdict()))) for row in session.rows("day_play_by_shift", **asked)]
            counts = [(row, Figures(counted=counted_of(row._asdict()))) for row in session.rows("day_counts", **asked)]
            for row, figures in (*played, *counts):
                line = _Line(row.table_id, row.prior_period, row.shift)
                sums[line] += figures
                first_days.setdefault(line, day.day)
            last_seqs |= {name: max(seq, last_seqs.get(name, 0)) for name, seq in seqs.items()}
        lines = sorted(filter(sums.get, sums), key=lambda line: (*line[:2], line.shift is None, line.shift))
        named = {"tables": [line.table for line in lines], "numbers": [line.shift for line in lines]}
        openers = session.rows("shift_names", **named, seqs=[last_seqs[line.table] for line in lines])
    names = {(row.table_id, row.number): row.name for row in openers}
    sheet = SHIFT_PLAY.filled(
        {
            "table": line.table,
            "shift": line.shift,
            "name": names.get((line.table, line.shift)),
            "part": "prior_period" if line.prior_period else "own",
            "first_day": first_days[line],
            "currency": setups[line.table].currency.code,
            **cells(sums[line], setups[line.table].currency, _FIGURES),
        }
        for line in lines
    )
    return replace(report, sheets=[*report.sheets, sheet])


def _days(report: Report) -> list[ReportDay]:
    heading = report.heading
    if isinstance(heading, DailyHeading):
        return [DayUpTo(heading.day, {each.table: each.seq for each in heading.covers})]
    return [ClosedDay(heading.property, day, revision) for day, revision in report.revisions]
