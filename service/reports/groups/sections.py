"""The sections of a group's report. All amounts in them are in the group's currency."""

from collections.abc import Iterator, Mapping, Sequence

from service.books.calendar import Period
from service.reports.figures import FIGURES, cells
from service.reports.finance.settings import Setting, in_force
from service.reports.groups.consolidation import Consolidation
from service.reports.groups.group import RATE, PeriodLength
from service.reports.periods.bridge import BRIDGE, bridge_sheet
from service.reports.periods.comparison import MEASURES, PER_TABLE, Comparison
from service.reports.periods.results import PeriodResults, measure
from service.reports.periods.trade import since_a_year_before
from service.reports.revenue.figures import REVENUE_FIGURES
from service.reports.sheets import CURRENCY, CellType, Column, Row, Sheet, text

_REVENUE, _OPERATING = tuple(map(measure, REVENUE_FIGURES)), tuple(map(measure, FIGURES))
_ALL = (*_REVENUE, *_OPERATING)
_COMPARED = [each for each in MEASURES if each.key not in {column.key for column in PER_TABLE}]
_RATE = (text("average"), text("closing"))

PROPERTIES = Sheet("properties", "By property", (text("property"), text("name"), CURRENCY, *_ALL))
REVENUE = Sheet("revenue", "Revenue", (CURRENCY, *_REVENUE))
TOTALS = Sheet("totals", "Operating figures", (CURRENCY, *_OPERATING))
QUARTERS = Sheet("quarters", "By quarter", (text("quarter"), CURRENCY, *_ALL))
MONTHS = Sheet("months", "By month", (text("month"), CURRENCY, *_ALL))
TRANSLATIONS = Sheet(
    "translations",
    "Each property's months, as translated",
    (text("property"), text("month"), text("source_currency", "From"), *_RATE, CURRENCY, *_ALL),
)
RATES = Sheet(
    "rates",
    "Exchange rates",
    (text("month"), CURRENCY, *_RATE, text("set_by"), Column("set_at", "Set at", CellType.TIME)),
)


def _comparison(span: PeriodLength) -> Comparison:
    return Comparison(span.name.lower(), _COMPARED)


def sections_of(span: PeriodLength) -> list[Sheet]:
    parts = {PeriodLength.MONTH: [], PeriodLength.QUARTER: [MONTHS], PeriodLength.YEAR: [QUARTERS, MONTHS]}[span]
    return [PROPERTIES, REVENUE, TOTALS, *parts, *_comparison(span).sheets({}), BRIDGE, TRANSLATIONS, RATES]


def group_sheets(
    books: Consolidation, period: Period, names: Mapping[str, str], rates: Sequence[Setting]
) -> list[Sheet]:
    span, currency = PeriodLength(len(period.months())), books.group.currency

    def row(sheet: Sheet, results: PeriodResults, **place: str | None) -> Row:
        figures = [each for each in _ALL if each in sheet.columns]
        return {**place, "currency": currency.code, **cells(results, currency, figures)}

    def translations() -> Iterator[Row]:
        for line in books.lines(period):
            if any((results := line.figures.results).known.values()):
                rate = {key.key: f"{getattr(line.rate, key.key):f}" if line.rate else None for key in _RATE}
                place = {"property": line.property, "month": line.month.name, "source_currency": line.source.code}
                yield row(TRANSLATIONS, results, **place, **rate)

    members, trades = books.by_property(period), {currency: books.trades(period)}
    total = PeriodResults.total(list(members.values()))
    quarters = books.group.calendar.quarters(period) if span is PeriodLength.YEAR else []
    sheets = [
        PROPERTIES.filled(row(PROPERTIES, own, property=member, name=names[member]) for member, own in members.items()),
        REVENUE.filled([row(REVENUE, total)]),
        TOTALS.filled([row(TOTALS, total)]),
        QUARTERS.filled(row(QUARTERS, books.total(each), quarter=each.name) for each in quarters),
        MONTHS.filled(row(MONTHS, books.total(each), month=each.name) for each in period.months()),
        *_comparison(span).sheets(trades),
        bridge_sheet(trades),
        TRANSLATIONS.filled(translations()),
        RATES.filled(_rate_rows(rates, period)),
    ]
    return [sheet for sheet in sheets if sheet.name in {each.name for each in sections_of(span)}]


def _rate_rows(rates: Sequence[Setting], period: Period) -> Iterator[Row]:
    """Those of the period, and of the year before it."""
    months = {month.name for month in since_a_year_before(period).months()}
    for each in in_force(rates, RATE):
        if each.month in months:
            rate = {column.key: each.value[column.key] for column in _RATE}
            yield {"month": each.month, "currency": each.key, **rate, "set_by": each.set_by, "set_at": each.set_at}
