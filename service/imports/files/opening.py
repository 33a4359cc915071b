"""Opening a log: its kind, and its header."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from service.imports.faults import Unreadable
from service.imports.files.columns import DEAL_FIELDS, Layout, check_fields, check_layout, recognise
from service.imports.files.encodings import WESTERN, find_encoding
from service.imports.files.lines import MAX_FILE_BYTES, Grid, Line, too_large
from service.imports.files.texts import text_grids
from service.imports.files.workbooks import is_workbook, sheet_grids
from service.imports.options import Reading
from service.refusals import Invalid

HEADER_WITHIN = 100


@dataclass(frozen=True, slots=True)
class Log:
    grid: Grid
    header_line: int
    layout: Layout
    named: Mapping[str, str]
    notes: tuple[str, ...] = ()


def open_grids(path: Path, reading: Reading) -> tuple[list[Grid], tuple[str, ...]]:
    """The ways in which a file might be read, and notes of what was assumed."""
    if not path.is_file():
        raise Invalid("not_a_file", f"{path} is not a file. If it is a pipe, save it to a file first.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise too_large(f"This file is larger than {MAX_FILE_BYTES // 2**30} GiB.")
    if is_workbook(path):
        return sheet_grids(path, reading.sheet), ()
    encoding = find_encoding(path, reading.encoding)
    guessed = encoding == WESTERN and not reading.encoding
    note = "The file was read as Windows-1252. If names look wrong, give --encoding."
    return text_grids(path, encoding), (note,) * guessed


def open_log(path: Path, reading: Reading) -> Log:
    check_fields(reading.columns)
    grids, notes = open_grids(path, reading)
    found = _headed(grids, reading)
    if is_workbook(path):
        _check_one_sheet(found)
    if not found:
        raise Unreadable("empty_file", "This file has no rows. Export the log again.")
    best = max(found, key=lambda log: _merit(log.layout))
    check_layout(best.layout, reading.columns)
    return Log(best.grid, best.header_line, best.layout, reading.columns, notes)


def _headed(grids: list[Grid], reading: Reading) -> list[Log]:
    """Each grid with the line near its top that is most like a header."""
    logs, faults = [], []
    for grid in grids:
        top: list[Line] = []
        try:
            top.extend(islice((line for line in grid.lines() if any(line.cells)), HEADER_WITHIN))
        except Unreadable as fault:  # Perhaps only under the wrong separator. Under the right one it comes again.
            faults.append(fault)
        candidates = (Log(grid, line.number, recognise(line.cells, reading.columns), reading.columns) for line in top)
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
