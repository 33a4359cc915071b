"""Cumulative win against theoretical win, inside the range that chance allows. Floats only place the ink."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from math import ceil, floor, log10
from typing import cast

from fpdf import Align

from service.reports.forms.pdf.paper import ACCENT, INK, MARGIN, MUTED, RULE, Colour, Paper
from service.reports.sheets import Row

_BAND: Colour = (219, 230, 242)
_LEGEND, _DATES = 20, 16
_STEPS, _MOST_DATES = 5, 8
_SERIES = ("cumulative_win", "cumulative_theoretical_win", "range_low", "range_high")

Points = list[tuple[float, float]]


def draw_chart(paper: Paper, days: Sequence[Row], height: float) -> None:
    """Each series starts from nothing on the eve of the first day."""
    series = [[0.0, *(float(cast(Decimal, day[key])) for day in days)] for key in _SERIES]
    ticks = _ticks(min(map(min, series)), max(map(max, series)))
    paper.pen(7, MUTED)
    left = MARGIN + max(paper.get_string_width(f"{tick:,}") for tick in ticks) + 6
    right, top, bottom = MARGIN + paper.epw - 12, paper.y + _LEGEND, paper.y + height - _DATES
    dates = [cast(date, day["day"]) for day in days]
    offsets = [0, *((day - dates[0]).days + 1 for day in dates)]
    across = [left + (right - left) * offset / offsets[-1] for offset in offsets]

    def down(value: float) -> float:
        return bottom - (bottom - top) * (value - ticks[0]) / (ticks[-1] - ticks[0])

    win, theoretical, low, high = (list(zip(across, map(down, values), strict=True)) for values in series)
    _fill(paper, [*high, *reversed(low)])
    for tick in ticks:
        _stroke(paper, [(left, down(tick)), (right, down(tick))], RULE if tick else MUTED, 0.4)
        paper.put(MARGIN, down(tick) - 3.5, f"{tick:,}", left - MARGIN - 6, Align.R)
    for day, x in list(zip(dates, across[1:], strict=True))[:: -ceil(len(dates) / _MOST_DATES)]:
        _stroke(paper, [(x, bottom), (x, bottom + 3)], MUTED, 0.4)
        paper.put(x - 20, bottom + 5, f"{day.day} {day:%b}", 40, Align.C)
    _stroke(paper, theoretical, INK, 0.9, dashed=True)
    _stroke(paper, win, ACCENT, 1.7)
    _legend(paper, left, paper.y + 6)
    paper.ln(height)


def _ticks(least: float, most: float) -> list[int]:
    """Round amounts, a few of them, that reach past both ends."""
    rough = max((most - least) / _STEPS, 1)
    unit: int = 10 ** floor(log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    first = floor(least / step)
    return [step * index for index in range(first, max(ceil(most / step), first + 1) + 1)]


def _legend(paper: Paper, x: float, y: float) -> None:
    _stroke(paper, [(x, y), (x + 18, y)], ACCENT, 1.7)
    _stroke(paper, [(x + 100, y), (x + 118, y)], INK, 0.9, dashed=True)
    _fill(paper, [(x + 200, y - 4), (x + 218, y - 4), (x + 218, y + 4), (x + 200, y + 4)])
    paper.pen(7.5)
    for index, label in enumerate(("Actual win", "Theoretical win", "95% range for the bets placed")):
        paper.put(x + 23 + 100 * index, y - 3.7, label)


def _fill(paper: Paper, points: Points) -> None:
    with paper.local_context(fill_color=_BAND):
        paper.polygon(points, style="F")


def _stroke(paper: Paper, points: Points, colour: Colour, width: float, *, dashed: bool = False) -> None:
    with paper.local_context(draw_color=colour, line_width=width, stroke_join_style="round"):
        if dashed:
            paper.set_dash_pattern(3, 2)
        paper.polyline(points)
