"""Opening a log: its kind, its header, and which of its lines are data."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from service.imports.columns import DEAL_FIELDS, TIME_FIELDS, Layout, check_fields, check_layout, recognise
from service.imports.encodings import WESTERN, find_encoding
from service.imports.faults import Unreadable
from service.imports.lines import MAX_FILE_BYTES, Grid, Line, squeezed, too_large
from service.imports.options import Reading
from service.imports.texts import text_grids
from service.imports.workbooks import is_workbook, sheet_grids
from service.refusals import Invalid

HEADER_WITHIN = 100
_TOTAL = re.compile(r"(grand |sub-?)?(totals?|totale|sum|summe|gesamt)\b|[合总總小][计計]", re.IGNORECASE)
_PLAY = ("bet", *DEAL_FIELDS)
_SPLIT = re.compile(r"\D{0,4}[1-9][0-9]{0,2},[0-9]{3}(\.[0-9]+)?")
_RULE = re.compile(r"```\w*|[-=_]+")


class Record(NamedTuple):
    """A line of data: its cells that are not empty, by field. `width` counts all its cells.

    It `overflows` if it has something beyond the header's last cell. It `may_be_split` if its amount and a spare cell
    after it look like the two halves of 1,250.00.
    """

    line: int
    cells: Mapping[str, str]
    width: int
    overflows: bool
    fault: str | None
    may_be_split: bool


@dataclass(frozen=True, slots=True)
class Log:
    grid: Grid
    header_line: int
    layout: Layout
    named: Mapping[str, str]
    notes: tuple[str, ...] = ()

    def records(self) -> Iterator[Record]:
        """The data, less blank lines, repeated headers and totals."""
        held = None
        for record in self._below_header():
            if held:
                yield held
            held = record
        # Bare sums are a totals row at the very end. Anywhere else they may be a wager, so they are reported.
        if held and (held.fault or held.cells.keys() & {*DEAL_FIELDS, *TIME_FIELDS, "bet", "patron"}):
            yield held

    def _below_header(self) -> Iterator[Record]:
        places, columns = self.layout.places, len(self.layout.headers)
        spare = self._spare_after_money(places)
        names = frozenset(map(squeezed, self.layout.headers)) - {""}
        is_name = lru_cache(maxsize=1024)(lambda cell: squeezed(cell) in names)
        for line in self.grid.lines():
            number, cells, fault = line
            filled = list(filter(None, cells))
            if number <= self.header_line or not (fault or filled):
                continue
            if filled and is_name(filled[0]) and 2 * sum(map(is_name, filled)) > len(names):
                places, columns = self._places_from(line), len(cells)
                spare = self._spare_after_money(places)
                continue
            width = len(cells)
            found = {field: cell for field, place in places.items() if place < width and (cell := cells[place])}
            if fault or not _is_furniture(filled, found):
                is_split = (
                    spare is not None and spare < width and bool(_SPLIT.fullmatch(f"{cells[spare - 1]},{cells[spare]}"))
                )
                yield Record(number, found, width, width > columns and any(cells[columns:]), fault, is_split)

    def _spare_after_money(self, places: Mapping[str, int]) -> int | None:
        last = max(places.get("amount", -1), places.get("paid", -1))
        return last + 1 if self.grid.name == "," and last >= 0 and last + 1 not in places.values() else None

    def _places_from(self, line: Line) -> Mapping[str, int]:
        """Logs that were joined end to end may each have their columns in their own order."""
        layout = recognise(line.cells, self.named)
        if layout.places.keys() != self.layout.places.keys() or layout.rivals:
            raise Unreadable(
                "header_changes",
                f"Line {line.number} is a second header, with other fields. Import the two parts as separate files.",
            )
        return layout.places


def _is_furniture(filled: list[str], found: Mapping[str, str]) -> bool:
    """A ruled line, or a row that is labelled as a total and has no play in it."""
    for field in _PLAY:
        if field in found and not _is_label(found[field]):
            return False
    return any(map(_TOTAL.match, filled)) or all(map(_RULE.fullmatch, filled))


@lru_cache(maxsize=256)
def _is_label(cell: str) -> bool:
    return bool(_TOTAL.match(cell) or _RULE.fullmatch(cell))


def open_log(path: Path, reading: Reading) -> Log:
    check_fields(reading.columns)
    if not path.is_file():
        raise Invalid("not_a_file", f"{path} is not a file. A log is read twice, so save it first if it is a pipe.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise too_large(f"This file is larger than {MAX_FILE_BYTES // 2**30} GiB.")
    notes: tuple[str, ...] = ()
    if is_workbook(path):
        found = _headed(sheet_grids(path, reading.sheet), reading)
        _check_one_sheet(found)
    else:
        encoding = find_encoding(path, reading.encoding)
        found = _headed(text_grids(path, encoding), reading)
        if encoding == WESTERN and not reading.encoding:
            notes = ("The file was read as Windows-1252. If names look wrong, give --encoding.",)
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
