"""A bridge as a waterfall, from an earlier period's win to this one's. Floats only place the ink."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate
from typing import cast

from fpdf import Align

from service.reports.forms.pdf.paper import ACCENT, INK, MARGIN, MUTED, WARNING, Colour, Paper
from service.reports.sheets import Row

_RISE: Colour = (38, 122, 84)
_EARLIER: Colour = (142, 156, 175)
_STEPS = ("volume", "mix", "luck")
_TITLE, _AMOUNTS, _NAMES = 14, 12, 14
_GAP, _THINNEST, _WIDEST_BAR = 26, 0.8, 56


def draw_waterfalls(paper: Paper, period: str, bridges: Sequence[tuple[str, Row]], height: float) -> None:
    """Side by side under their titles, and to one scale."""
    levels = [float(level) for _, bridge in bridges for level in _levels(bridge)]
    least, span = min(levels), max(levels) - min(levels) or 1
    top, bottom = paper.y + _TITLE + _AMOUNTS, paper.y + height - _NAMES
    width = (paper.epw + _GAP) / len(bridges) - _GAP
    for index, (title, bridge) in enumerate(bridges):
        left = MARGIN + index * (width + _GAP)
        paper.pen(8.5, bold=True)
        paper.put(left, paper.y, title)
        downs = [bottom - (bottom - top) * (float(level) - least) / span for level in _levels(bridge)]
        _draw(paper, bridge, period, (left, width), downs, bottom + 5)
    paper.ln(height)


def _levels(bridge: Row) -> list[Decimal]:
    """Zero, and then the win after each step."""
    return list(accumulate((cast(Decimal, bridge[key]) for key in ("earlier_win", *_STEPS)), initial=Decimal(0)))


def _draw(
    paper: Paper, bridge: Row, period: str, across: tuple[float, float], downs: Sequence[float], names_at: float
) -> None:
    """`downs` are where on the page zero lies, and then each level."""
    (left, width), zero = across, downs[0]
    steps = [cast(Decimal, bridge[key]) for key in _STEPS]
    names = [str(bridge["period"]), *map(str.capitalize, _STEPS), period]
    amounts = [f"{bridge['earlier_win']:,}", *(f"{step:+,}" for step in steps), f"{bridge['win']:,}"]
    colours = [_EARLIER, *(WARNING if step < 0 else _RISE for step in steps), ACCENT]
    slot = width / len(names)
    bar = min(0.66 * slot, _WIDEST_BAR)
    paper.pen(7.5)
    size = 7.5 * min(1, (slot - 3) / max(map(paper.get_string_width, amounts)))
    paper.set_draw_color(MUTED)
    paper.set_line_width(0.4)
    paper.line(left, zero, left + width, zero)
    for index, (start, end) in enumerate(zip(downs, [*downs[1:], zero], strict=True)):
        x, top = left + index * slot, min(start, end)
        paper.set_fill_color(colours[index])
        paper.rect(x + (slot - bar) / 2, top, bar, max(abs(end - start), _THINNEST), "F")
        if index:
            paper.line(x - (slot - bar) / 2, start, x + (slot - bar) / 2, start)
        paper.pen(size, INK)
        paper.put(x, top - size - 2, amounts[index], slot, Align.C)
        paper.pen(7.5, MUTED)
        paper.put(x, names_at, names[index], slot, Align.C)
