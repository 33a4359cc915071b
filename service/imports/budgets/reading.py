"""A budget's table as comparatives, with every row that cannot be read."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from service.imports.budgets.labels import Said, check_scale, figure_named
from service.imports.budgets.options import BudgetReading, Sign
from service.imports.budgets.placing import Place, Placer, Undecided, written_month
from service.imports.budgets.tables import BudgetTable, PlacedAmount
from service.imports.cells.amounts import amount_readings, read_amount
from service.imports.cells.customs import Poll
from service.imports.faults import Rejection, quoted
from service.imports.files.lines import Typed, plain
from service.imports.options import DecimalMark
from service.money import MAX_AMOUNT, Amount, nearest
from service.refusals import Invalid
from service.reports.finality import some_of
from service.reports.finance.comparatives import VOLUMES

_COSTS = ("programme_commission", "rebates", "discounts", "comps", "gaming_tax", "bad_debt")
_DASH = re.compile(r"[^\w.,]*[-–—][^\w.,]*")  # A spreadsheet's accounting format shows zero so.
_GROUPED = re.compile(r",\d{3}|\.000")  # But 850.125 may be an amount that nobody rounded.
_LISTED = 40
_TYPED_DECIMALS = 3  # More than these come from a division, not from a keyboard.


@dataclass(slots=True)
class Budget:
    """`lines` has the line of each figure. `notes` say what was assumed or left out."""

    figures: dict[Place, dict[str, Amount]] = field(default_factory=lambda: defaultdict(dict))
    lines: dict[Place, dict[str, int]] = field(default_factory=lambda: defaultdict(dict))
    rejections: list[Rejection] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_budget(table: BudgetTable, placer: Placer) -> Budget:
    labels = dict.fromkeys(text for entry in table.entries for text in (entry.heading, entry.figure))
    for text in (*table.titles, *table.prose, *labels):
        check_scale(text)
    reader = _Reader(table, placer)
    for entry in table.entries:
        try:
            reader.take(entry)
        except Undecided:
            raise
        except Invalid as fault:
            reader.budget.rejections.append(Rejection(entry.line, fault.code, fault.detail))
    return reader.finished()


class _Reader:
    def __init__(self, table: BudgetTable, placer: Placer) -> None:
        self.budget = Budget(rejections=list(table.rejections))
        self._table, self._placer, self._reading = table, placer, placer.reading
        self._left_out = list(table.left_out)
        self._mark = self._reading.decimal_mark or self._decimal_mark()
        self._yearless: dict[int, int] = {}

    def take(self, entry: PlacedAmount) -> None:
        key = figure_named(entry.figure, self._reading.columns)
        if why := self._why_left_out(entry, key):
            self._left_out.append(f"line {entry.line} ({why})")
            return
        if key is None:
            what = f"{quoted(entry.figure)} is not a figure" if entry.figure else "This row has amounts and no label"
            raise Invalid("unknown_figure", f"{what}. Name it with --map FIGURE=LABEL, or give --skip-unknown.")
        place = self._placer.place(entry)
        amount = self._amount(entry, place)
        if first := self.budget.lines[place].get(key):
            detail = f"`{key}` of {place.month.name} is given twice, first on line {first}. Give it once."
            raise Invalid("duplicate_month", detail)
        if amount < 0 and key in VOLUMES:
            raise Invalid("negative_volume", f"`{key}` cannot be negative, as {quoted(entry.amount)} is.")
        if place.currency not in self._placer.kept[place.property]:
            self.budget.notes.append(f"{place.property} has no table in {place.currency.code} to compare this with.")
        if written_month(entry).year is None:
            self._yearless.setdefault(place.month.first.month, place.month.first.toordinal())
        self.budget.figures[place][key], self.budget.lines[place][key] = amount, entry.line

    def finished(self) -> Budget:
        budget, months = self.budget, list(self._yearless.values())
        if months not in (sorted(months), sorted(months, reverse=True)):
            detail = "The months name no year, and do not run in the order of one fiscal year. Write them like 2026-07."
            raise Undecided("missing_year", detail)
        _turn_costs(budget, self._reading)
        if self._left_out:
            budget.notes.append(f"Left out: {some_of(list(dict.fromkeys(self._left_out)), _LISTED)}.")
        budget.notes = list(dict.fromkeys(budget.notes))
        return budget

    def _why_left_out(self, entry: PlacedAmount, key: str | None) -> str | None:
        if key is None and self._reading.skip_unknown:
            return entry.figure or "no label"
        if not (entry.month and entry.figure) and self._is_sum(entry):
            return "a total"
        if entry.property and self._reading.property not in (None, self._placer.casino(entry).id):
            return entry.property
        return None

    def _is_sum(self, entry: PlacedAmount) -> bool:
        """A row of totals with no label is known by adding up the amounts above it."""
        above = (each for each in self._table.entries if each.line < entry.line and each.heading == entry.heading)
        with suppress(Invalid):
            amounts = [self._major(each) for each in above if each.month and each.figure]
            return len(amounts) > 1 and abs(sum(amounts) - self._major(entry)) < 1
        return False

    def _major(self, entry: PlacedAmount) -> Decimal:
        return Decimal(0) if _DASH.fullmatch(plain(entry.amount)) else read_amount(entry.amount, self._mark)

    def _scale(self, entry: PlacedAmount) -> int:
        return Said.by(f"{entry.figure} | {entry.heading}").scale or self._placer.title.scale or 1

    def _amount(self, entry: PlacedAmount, place: Place) -> Amount:
        written, scale, currency = self._major(entry), self._scale(entry), place.currency
        if scale > 1:
            self.budget.notes.append(f"Amounts were multiplied by {scale:,}, as the file says.")
        units = Fraction(written) * scale * 10**currency.digits
        calculated = isinstance(entry.amount, Typed) or (written * 10**_TYPED_DECIMALS) % 1
        if units.denominator > 1 and calculated and abs(units) < MAX_AMOUNT:
            self.budget.notes.append(f"Calculated amounts were rounded to {currency.format(1)} {currency.code}.")
            return nearest(units)
        return currency.amount(written * scale)

    def _decimal_mark(self) -> DecimalMark:
        """If no cell settles it, 900,000 is not 900 to three decimals, unless amounts may well have three."""
        marks: Poll[DecimalMark] = Poll("ambiguous_amount", "Give --decimal-mark point or --decimal-mark comma.")
        for entry in self._table.entries:
            marks.count(amount_readings(entry.amount), entry.line, entry.heading, entry.amount)
        if not marks.votes and not any(self._has_thousandths()):
            for entry in (each for each in self._table.entries if _GROUPED.search(each.amount)):
                ways = amount_readings(entry.amount)
                larger = {mark: each for mark, each in ways.items() if each == max(ways.values(), key=abs)}
                marks.count(larger, entry.line, entry.heading, entry.amount)
        return marks.result(DecimalMark.POINT)

    def _has_thousandths(self) -> Iterator[bool]:
        for entry in self._table.entries:
            with suppress(Invalid):
                yield self._scale(entry) > 1 or self._placer.place(entry).currency.digits >= _TYPED_DECIMALS


def _turn_costs(budget: Budget, reading: BudgetReading) -> None:
    """Pitbook's costs are positive. A statement often has them negative, and a recovery then looks the same."""
    for key in _COSTS:
        having = [figures for figures in budget.figures.values() if figures.get(key)]
        if reading.costs is None and 2 * sum(figures[key] < 0 for figures in having) > len(having):
            raise Undecided(
                "ambiguous_sign",
                f"`{key}` is negative. If the file shows costs so, give --costs negative; if not, --costs positive.",
            )
        for figures in having if reading.costs is Sign.NEGATIVE else ():
            figures[key] = -figures[key]
