"""What goes on a report's pages, and in which order."""

from dataclasses import replace
from datetime import UTC
from pathlib import Path
from tempfile import TemporaryDirectory

from service.reports.forms import front, group_layout, layout
from service.reports.forms.pdf.chart import draw_chart
from service.reports.forms.pdf.fonts import lettering
from service.reports.forms.pdf.paper import ACCENT, MUTED, WARNING, Paper
from service.reports.forms.pdf.tiles import TILE_HEIGHT, draw_tiles
from service.reports.forms.pdf.waterfall import draw_waterfalls
from service.reports.groups.heading import GroupHeading
from service.reports.report import DailyHeading, Report

_CHART_HEIGHT, _DAILY_CHART_HEIGHT = 205, 130  # A day's totals must fit below it on the first page.
_LEAST_WATERFALL, _MOST_WATERFALL, _BRIDGE_NOTE = 110, 220, 28
_BRIDGE = (
    "Volume is the change in handle, at the earlier edge. Mix is the change in the edge, as other bets were played. "
    "Luck is the change in win less theoretical win. It is shown beside revenue, and does not adjust it."
)
_METHOD = (
    "Win is the house's, summed hand by hand after commission. Counted win comes from counting chips and cash, and "
    "hold is counted win over drop. Theoretical win is each stake times its bet's exact edge. The 95% range is 1.96 "
    "standard deviations either side of it, and is rough when a few large bets make up most of the play."
)
_STAKES = {
    "rolling_wagered": "Rolling volume is the rolling chips that were lost, and the rolling win rate is the win on "
    "rolling wagers over it. Non-rolling win is the house-banked tables' counted win less the same shifts' rolling "
    "win, and non-rolling hold is that over their drop.",
    "promo_played": "Free chips and coupons are no part of the handle, and a lost one is no win. Theoretical win is "
    "net of what they were expected to cost.",
}


def pdf_file(report: Report) -> bytes:
    texts = (cell for sheet in report.sheets for row in sheet.rows for cell in row.values() if isinstance(cell, str))
    heading = report.heading
    prose = [report.caption, report.verdict(), *heading.notes()]
    foot = f"{report.title}, {heading.period}{'' if report.final else ' | Not final'}"
    with TemporaryDirectory() as folder:
        paper = Paper(report.caption, (heading.property_name, foot), lettering([*prose, *texts], Path(folder)))
        if report.dated:
            paper.set_creation_date(report.dated.astimezone(UTC))
        _fill(paper, report)
        return bytes(paper.output())


def _fill(paper: Paper, report: Report) -> None:
    heading = report.heading
    paper.add_page()
    paper.paragraph(heading.property_name, 11, MUTED)
    paper.paragraph(f"{report.title}, {heading.period}", 20, bold=True)
    paper.paragraph(report.verdict(), 10, ACCENT if report.final else WARNING, bold=True)
    paper.paragraph(" ".join(heading.notes()), 8.5, MUTED)
    paper.ln(6)
    paper.rule(ACCENT)
    if isinstance(heading, GroupHeading):
        _group(paper, report, heading.currency)
    elif report.has("totals"):
        _win_and_loss(paper, report)
    else:
        for sheet in report.sheets:
            paper.ln(10)
            exhibit = layout.listed(sheet)
            paper.exhibit(
                replace(
                    exhibit,
                    title=exhibit.title * (len(report.sheets) > 1),
                    notes=() if exhibit.lines else ["There is nothing to list."],
                )
            )


def _win_and_loss(paper: Paper, report: Report) -> None:
    currencies = layout.currencies(report)
    for currency in currencies:
        if currency != currencies[0]:
            paper.add_page()
        own = layout.in_currency(report, currency)
        (_in_currency if layout.has_tables(own) else _cage_alone)(paper, own, currency)
    if not currencies:
        paper.heading("There is nothing to report for this period.", 0)
    played = [note for key, note in _STAKES.items() if any(row[key] for row in report.sheet("totals").rows)]
    _method_and_seal(paper, report, " ".join([_METHOD, *played]))


def _group(paper: Paper, report: Report, currency: str) -> None:
    _front_page(paper, report, currency, group_layout.DAYS)
    for exhibit in (*group_layout.headlines(report), *group_layout.details(report)):
        paper.exhibit(exhibit)
    _method_and_seal(paper, report, group_layout.METHOD)


def _method_and_seal(paper: Paper, report: Report, method: str) -> None:
    paper.heading("Method", 40)
    paper.paragraph(method, 8, MUTED)
    paper.heading("Seal", 70)
    for line in report.heading.seal_lines():
        paper.paragraph(line, 7.5, MUTED)


def _in_currency(paper: Paper, report: Report, currency: str) -> None:
    if report.has("comparison"):
        _front_page(paper, report, currency)
    paper.heading(f"{'Play' if report.has('comparison') else 'Amounts'} in {currency}", TILE_HEIGHT)
    draw_tiles(paper, front.play_tiles(report))
    if report.has("disclosure"):
        for row in report.sheet("disclosure").rows:
            paper.heading(report.sheet("disclosure").title, 50)
            paper.paragraph(str(row["text"]), 8.5)
    daily = isinstance(report.heading, DailyHeading)
    days = list(report.sheet("days").rows)
    if any(day["handle"] for day in days):
        height = _DAILY_CHART_HEIGHT if daily else _CHART_HEIGHT
        paper.heading(f"Cumulative win against theoretical{', month to date' if daily else ''}", height)
        draw_chart(paper, days, height)
    for exhibit in (*layout.headlines(report), *layout.details(report)):
        paper.exhibit(exhibit)
    if not daily and not report.has("quarters") and (by_day := layout.by_day(report)).lines:
        paper.exhibit(by_day)


def _cage_alone(paper: Paper, report: Report, currency: str) -> None:
    paper.heading(f"Amounts in {currency}, which has a cage and no table", TILE_HEIGHT)
    for exhibit in layout.cage_alone(report):
        paper.exhibit(exhibit)


def _front_page(paper: Paper, report: Report, currency: str, days: str = "days") -> None:
    """It can be read alone. The waterfalls take the room that is left, and detail starts on the next page."""
    paper.heading(f"Amounts in {currency}", TILE_HEIGHT)
    draw_tiles(paper, front.revenue_tiles(report))
    paper.exhibit(front.summary(report, days))
    paper.heading(report.sheet("bridge").title, _LEAST_WATERFALL + _BRIDGE_NOTE)
    if bridges := front.bridges(report):
        height = min(paper.page_break_trigger - paper.y - _BRIDGE_NOTE, _MOST_WATERFALL)
        draw_waterfalls(paper, report.heading.period, bridges, height)
        paper.ln(4)
        paper.paragraph(_BRIDGE, 7.5, MUTED)
        paper.add_page()
    else:
        paper.paragraph("No earlier period has the handle, win and theoretical win to start from.", 7.5, MUTED)
