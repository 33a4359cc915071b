"""Opening a log: its kind, and its header."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import dropwhile, islice
from pathlib import Path

from service.imports.cells.words import outcome_in
from service.imports.faults import Unreadable
from service.imports.files.columns import DEAL_FIELDS, Layout, check_fields, check_layout, recognise
from service.imports.files.lines import MAX_FILE_BYTES, Grid, Line, too_large
from service.imports.files.objects import is_json, json_grid
from service.imports.files.scores import bare_scores, is_score, unrolled
from service.imports.files.separated import separated_grids
from service.imports.files.texts import Text
from service.imports.files.workbooks import is_workbook, sheet_grids
from service.imports.options import Reading
from service.refusals import Invalid

HEADER_WITHIN = 100
_SAMPLE = 100


@dataclass(frozen=True, slots=True)
class Log:
    """`reading` is what was asked for, and any column that had to be chosen by its cells."""

    grid: Grid
    header_line: int
    layout: Layout
    reading: Reading

    def rows(self) -> Iterator[Line]:
        """The lines below the header."""
        return dropwhile(lambda line: line.number <= self.header_line, self.grid.lines())


def open_grids(path: Path, reading: Reading) -> list[Grid]:
    """The ways in which a file might be read."""
    if not path.is_file():
        raise Invalid("not_a_file", f"{path} is not a file. If it is a pipe, save it to a file first.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise too_large(f"This file is larger than {MAX_FILE_BYTES // 2**30} GiB.")
    if is_workbook(path):
        return sheet_grids(path, reading.sheet)
    text = Text.of(path, reading.encoding)
    start = text.start()
    if not start:
        raise Unreadable("empty_file", "This file is empty. Export it again.")
    return [json_grid(text, start, reading)] if is_json(start) else separated_grids(text, start)


def open_log(path: Path, reading: Reading) -> Log:
    check_fields(reading.columns)
    grids = open_grids(path, reading)
    found = _headed(grids, reading)
    if not any(log.layout.has(*DEAL_FIELDS) for log in found):
        found += _headed([scores for grid in grids if (scores := bare_scores(grid))][:1], reading)
    if is_workbook(path):
        _check_one_sheet(found)
    if not found:
        raise Unreadable("empty_file", "This file has no rows. Export the log again.")
    log = _as_its_outcomes_are_written(max(found, key=lambda log: _merit(log.layout)))
    hint = " If those look like garbage, name the file's encoding with --encoding." if log.grid.may_be_garbled else ""
    check_layout(log.layout, reading.columns, hint)
    return log


def _as_its_outcomes_are_written(log: Log) -> Log:
    """Of Result and Outcome, one may say who won the hand and the other how a bet did. Or a cell may hold a shoe."""
    layout = log.layout
    if not layout.has("outcome"):
        return log
    rows = [line.cells for line in islice(log.rows(), _SAMPLE)]

    def column(place: int) -> list[str]:
        return [cells[place] for cells in rows if place < len(cells) and cells[place]]

    used = layout.places["outcome"]
    others = [place for field, place in layout.spares if field == "outcome"]
    best = max([used, *others], key=lambda place: sum(outcome_in(cell) is not None for cell in column(place)))
    if best != used and not all(map(outcome_in, column(used))):
        reading = replace(log.reading, columns={**log.reading.columns, "outcome": layout.headers[best]})
        return replace(log, layout=recognise(layout.headers, reading), reading=reading)
    if not (layout.has("number") or layout.has_wagers) and any(map(is_score, column(used))):
        grid = unrolled(log.grid, log.header_line, used)
        return replace(log, grid=grid, layout=recognise(["number", *layout.headers], log.reading))
    return log


def _headed(grids: list[Grid], reading: Reading) -> list[Log]:
    """Each grid with the line near its top that is most like a header."""
    logs, faults = [], []
    for grid in grids:
        top: list[Line] = []
        try:
            top.extend(islice((line for line in grid.lines() if any(line.cells)), HEADER_WITHIN))
        except Unreadable as fault:  # Perhaps only under the wrong separator. Under the right one it comes again.
            faults.append(fault)
        candidates = (Log(grid, line.number, recognise(line.cells, reading), reading) for line in top)
        with suppress(ValueError):
            logs.append(_first_or_best(list(candidates)))
    if faults and not any(log.layout.places for log in logs):
        raise faults[0]
    return logs


def _first_or_best(candidates: list[Log]) -> Log:
    """The best header, unless an earlier line is a header too: then taking the later would lose the rows between."""
    best = max(candidates, key=lambda log: _merit(log.layout))
    for log in candidates:
        layout = log.layout
        if layout.has(*DEAL_FIELDS) and 2 * len(layout.places.keys() & best.layout.places) > len(best.layout.places):
            return log
    return best


def _merit(layout: Layout) -> tuple[int, int]:
    return len(layout.places), sum(map(bool, layout.headers)) if not layout.places else 0


def _check_one_sheet(found: list[Log]) -> None:
    names = [repr(log.grid.name) for log in found if log.layout.has(*DEAL_FIELDS)]
    if len(names) > 1:
        raise Invalid(
            "several_sheets", f"The sheets {', '.join(names)} each look like a log. Import each in turn with --sheet."
        )
