"""Opening a budget's file: the one sheet, or the one separator, under which it has a table."""

from itertools import islice
from pathlib import Path

from service.imports.budgets.options import BudgetReading
from service.imports.budgets.tables import BudgetTable, find_table
from service.imports.faults import Unreadable
from service.imports.files.lines import Grid, Line, too_large
from service.imports.files.opening import open_grids
from service.imports.files.workbooks import is_workbook
from service.refusals import Invalid
from service.reports.finance.comparatives import LOADABLE

MAX_ROWS = 50_000


def open_budget(path: Path, reading: BudgetReading) -> BudgetTable:
    if unknown := [key for key in reading.columns if key not in LOADABLE]:
        raise Invalid("unknown_figure", f"--map has no figure {unknown[0]!r}. The figures are {', '.join(LOADABLE)}.")
    tables, faults = {}, []
    for grid in open_grids(path, reading):
        try:
            if table := find_table(_filled_lines(grid), reading.columns):
                tables[grid.name] = table
        except Unreadable as fault:  # Perhaps only under the wrong separator.
            faults.append(fault)
    if not tables:
        raise next(iter(faults), None) or Unreadable(
            "no_table",
            "No table of months and figures was found. Write the months like 2026-07, across or down, and label each "
            f"figure with its name or with --map FIGURE=LABEL. The figures are {', '.join(LOADABLE)}.",
        )
    if len(tables) > 1 and is_workbook(path):
        names = ", ".join(map(repr, tables))
        raise Invalid("several_sheets", f"The sheets {names} each hold such figures. Import each in turn with --sheet.")
    return max(tables.values(), key=lambda table: len(table.entries))


def _filled_lines(grid: Grid) -> list[Line]:
    lines = list(islice((line for line in grid.lines() if line.fault or any(line.cells)), MAX_ROWS + 1))
    if len(lines) > MAX_ROWS:
        raise too_large(f"This file has more than {MAX_ROWS:,} rows.")
    return lines
