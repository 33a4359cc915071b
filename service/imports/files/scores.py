"""A shoe as a string of winners, like BPPBT."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from service.imports.cells.words import outcome_in
from service.imports.files.lines import Grid, Line

_LINES_JUDGED = 20
_BETWEEN = re.compile(r"[\s,;|/-]+")


def _winners(text: str) -> str:
    return _BETWEEN.sub("", text)


def is_score(cell: str) -> bool:
    winners = _winners(cell)
    return len(winners) > 1 and not outcome_in(cell) and all(map(outcome_in, winners))


def bare_scores(grid: Grid) -> Grid | None:
    """The grid under a header, if it has none and begins with winners alone. Each of its strings is a shoe."""
    top = ["".join(line.cells) for line in islice((line for line in grid.lines() if any(line.cells)), _LINES_JUDGED)]
    if not top or not (is_score(top[0]) or outcome_in(top[0])):
        return None
    by_shoe = any(map(is_score, top))

    def lines() -> Iterator[Line]:
        yield Line(0, ["outcome", "shoe"] if by_shoe else ["outcome"])
        for line in grid.lines():
            if any(line.cells):
                winners = " ".join(line.cells).strip()
                yield Line(line.number, [winners, str(line.number)] if by_shoe else [winners])

    return replace(grid, lines=lines)


def unrolled(grid: Grid, header_line: int, place: int) -> Grid:
    """A line for each winner in the column at `place`, with the hand's number as a new first column."""

    def hands(cells: list[str]) -> Iterator[list[str]]:
        if place >= len(cells) or not cells[place]:
            yield cells and ["", *cells]
            return
        for number, winner in enumerate(_winners(cells[place]) if is_score(cells[place]) else [cells[place]], start=1):
            yield [str(number), *cells[:place], winner, *cells[place + 1 :]]

    def lines() -> Iterator[Line]:
        rows = (
            (cells, line.fault) for line in grid.lines() if line.number > header_line for cells in hands(line.cells)
        )
        return (Line(number, *row) for number, row in enumerate(rows, start=header_line + 1))

    note = "Each string of winners was read as a shoe. Lines are numbered as if each hand had its own."
    return replace(grid, lines=lines, notes=(*grid.notes, note))
