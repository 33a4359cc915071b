"""Whose figure an amount is: its property, basis, month and currency.

A row's own cell comes first, then its labels, then an option, then the file's title.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from service.books.calendar import YEARS, Period
from service.imports.budgets.labels import Said, years_named
from service.imports.budgets.options import BudgetReading
from service.imports.budgets.tables import BudgetTable, PlacedAmount
from service.imports.cells.amounts import may_mean, read_unit, read_whole, unit_of
from service.imports.cells.months import WrittenMonth, month_in
from service.imports.faults import quoted
from service.imports.files.lines import squeezed
from service.money import Currency, currency_codes
from service.refusals import Invalid
from service.reports.finance.comparatives import ComparativeBasis
from service.store.properties import Property


class Undecided(Invalid):
    """No row is at fault, but the file leaves something open that an option must settle."""


class Place(NamedTuple):
    property: str
    basis: ComparativeBasis
    month: Period
    currency: Currency


@dataclass(frozen=True, slots=True)
class Placer:
    """`kept` has the currencies of each property's books."""

    casinos: Sequence[Property]
    kept: Mapping[str, Collection[Currency]]
    reading: BudgetReading
    title: Said
    years: Collection[int]

    @classmethod
    def of(
        cls,
        casinos: Sequence[Property],
        kept: Mapping[str, Collection[Currency]],
        reading: BudgetReading,
        table: BudgetTable,
    ) -> "Placer":
        years = {year for text in table.titles for year in years_named(text) if year in YEARS}
        # A footnote may give the currency or the scale, but its word "actual" says nothing of the table.
        title = Said.by(" | ".join([*table.titles, *table.prose]))
        return cls(casinos, kept, reading, replace(title, bases=Said.by(" | ".join(table.titles)).bases), years)

    def place(self, entry: PlacedAmount) -> Place:
        casino = self.casino(entry)
        return Place(casino.id, self._basis(entry), self._month(entry, casino), self._currency(entry, casino))

    def casino(self, entry: PlacedAmount) -> Property:
        name, listed = entry.property or self.reading.property, ", ".join(casino.id for casino in self.casinos)
        if name is None:
            if len(self.casinos) != 1:
                raise Undecided("missing_property", f"Say whose figures these are with --property: one of {listed}.")
            return self.casinos[0]
        found = [casino for casino in self.casinos if casino.id == name] or [
            casino for casino in self.casinos if squeezed(name) in (squeezed(casino.id), squeezed(casino.name))
        ]
        if len(found) != 1:
            raise Invalid("unknown_property", f"{quoted(name)} does not name one property. Write one of {listed}.")
        return found[0]

    def _basis(self, entry: PlacedAmount) -> ComparativeBasis:
        said = Said.by(entry.basis).bases
        if entry.basis and len(said) != 1:
            raise Invalid("bad_basis", f"{quoted(entry.basis)} is not a basis. Write budget or actual.")
        given = {self.reading.basis} if self.reading.basis else None
        bases = said or Said.by(f"{entry.figure} | {entry.heading}").bases or given or self.title.bases
        if len(bases) > 1:
            raise Undecided("ambiguous_basis", "This file speaks of both budget and actual. Say which with --basis.")
        return next(iter(bases), ComparativeBasis.BUDGET)

    def _month(self, entry: PlacedAmount, casino: Property) -> Period:
        year, number = written_month(entry)
        if year is None:
            fiscal_year = casino.calendar.year(str(self._fiscal_year(casino)))
            return next(month for month in fiscal_year.months() if month.first.month == number)
        return Period.month(f"{year}-{number:02}")

    def _fiscal_year(self, casino: Property) -> int:
        if self.reading.year:
            return self.reading.year
        if len(self.years) == 1 and casino.calendar.fiscal_year_starts == 1:
            return next(iter(self.years))
        raise Undecided(
            "missing_year",
            "The months name no year. Write them like 2026-07, or give --year with their fiscal year, which is named "
            "by the year in which it ends.",
        )

    def _currency(self, entry: PlacedAmount, casino: Property) -> Currency:
        kept = {currency.code: currency for currency in self.kept.get(casino.id, ())}
        units = {*Said.by(f"{entry.figure} | {entry.heading}").units, *filter(None, [unit_of(entry.amount)])}
        units |= {read_unit(entry.currency)} if entry.currency else set()
        if self.reading.currency and not entry.currency:
            units.add(self.reading.currency)
        elif not units & currency_codes() and len(self.title.units & currency_codes()) <= 1:
            units |= self.title.units if not units else self.title.units & currency_codes()
        codes = [code for code in (units & currency_codes()) or kept if all(may_mean(unit, code) for unit in units)]
        if units and not codes and (kept or units & currency_codes()):
            named = " and ".join(sorted(units))
            detail = f"This amount is said to be in {named}, and {casino.id} keeps {' and '.join(kept) or 'no books'}."
            raise Invalid("wrong_currency", f"{detail} Name its one currency by its code.")
        if len(codes) != 1 or (not units and len(self.title.units & currency_codes()) > 1):
            raise Undecided("missing_currency", "This file does not say which currency it is in. Give --currency.")
        return kept.get(codes[0]) or Currency.named(codes[0])


def written_month(entry: PlacedAmount) -> WrittenMonth:
    """With the year of the row's own column, if the month has none. A bare number needs that column."""
    month = month_in(entry.month)
    if month is None and entry.year and entry.month.isdecimal():
        month = WrittenMonth(None, read_whole(entry.month, "month", 12))
    if month is None:
        what = f"{quoted(entry.month)} is not a month" if entry.month else "This row has amounts and no month"
        raise Invalid("bad_month", f"{what}. Write it like 2026-07, or as its first or last day.")
    if month.year is None and entry.year:
        return WrittenMonth(read_whole(entry.year, "year", YEARS[-1]), month.number)
    return month
