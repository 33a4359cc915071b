"""What does not stop a lock, and is easier to put right before it."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import cast

from service.audit.database.nightly import latest_verification
from service.books.book import Setup
from service.books.cage.kinds.settlements import TripSettlement
from service.books.calendar import Period
from service.books.format import chain
from service.money import Amount, Currency
from service.reports.finality import some_of
from service.reports.finance.stored import read_settings
from service.reports.revenue.reading import revenue_by_month
from service.reports.revenue.taxes import other_revenue_in, taxes_in
from service.reports.revenue.working import shown
from service.reports.sheets import CURRENCY, Row, Sheet, money, text
from service.store.books import list_books, list_cages, list_tables
from service.store.database import Session
from service.store.properties import Property

WARNINGS = Sheet("warnings", "Warnings", (text("code"), text("table"), CURRENCY, money("amount"), text("detail")))

_MOST_ENTRIES = 1000
"""A table that keeps no shifts has all its play outside them, and it is not all read to say so."""


class Review:
    """Of the booked days of `period`. An `amount` is a size, so errors in opposite directions never cancel."""

    def __init__(self, session: Session, casino: Property, period: Period, over_short: Decimal | None) -> None:
        self._session, self._casino, self._period, self._over_short = session, casino, period, over_short
        self._setups = {book.setup.table: book.setup for book in list_books(session, casino.id)}
        self._cages = [cage.setup for cage in list_cages(session, casino.id)]
        tables = [table.setup.table for table in list_tables(session, casino.id)]
        self._asked = {"tables": tables, "first": period.first, "last": period.last}

    def warnings(self) -> Sheet:
        checks = (self._outside_shifts, self._large_over_short, self._old_markers, self._mismatched_trips)
        return WARNINGS.filled(row for check in (*checks, self._forgotten_settings, self._faults) for row in check())

    def _outside_shifts(self) -> Iterator[Row]:
        for row in self._session.rows("outside_shifts", **self._asked, limit=_MOST_ENTRIES):
            which = f"{'Entry' if len(row.seqs) == 1 else 'Entries'} {some_of(row.seqs)}"
            detail = f"{which}{', at least,' * row.capped} moved money outside any shift, so no count has checked it."
            yield _of_book("outside_shift", self._setups[row.table_id], row.amount, detail)

    def _large_over_short(self) -> Iterator[Row]:
        large: dict[str, dict[int, Amount]] = defaultdict(dict)
        for row in self._session.rows("shifts_over_or_short", **self._asked):
            size, currency = abs(row.over_short), self._setups[row.table_id].currency
            if 100 * size > row.drop if self._over_short is None else currency.major(size) > self._over_short:
                large[row.table_id][row.shift] = row.over_short
        for table, shifts in large.items():
            setup, worst_first = self._setups[table], sorted(shifts.items(), key=lambda each: -abs(each[1]))
            named = [
                f"shift {shift} is {shown(abs(amount), setup.currency)} {'over' if amount > 0 else 'short'}"
                for shift, amount in worst_first
            ]
            detail = f"The counts differ from the play: {some_of(named)}."
            yield _of_book("over_short", setup, sum(map(abs, shifts.values())), detail)

    def _old_markers(self) -> Iterator[Row]:
        for cage in self._cages:
            debts = self._session.stream("markers_by_age", cage=cage.table, day=self._period.last)
            if old := {row.patron: row.total - row.within_90 for row in debts if row.total > max(row.within_90, 0)}:
                patrons = some_of(sorted(old, key=lambda patron: -old[patron]))
                detail = f"On {self._period.last} markers were over 90 days old, and may need writing off: {patrons}."
                yield _of_book("old_markers", cage, sum(old.values()), detail)

    def _mismatched_trips(self) -> Iterator[Row]:
        for cage in self._cages:
            rows = self._session.rows(
                "last_settlements", cage=cage.table, first=self._period.first, last=self._period.last
            )
            for settled in (cast(TripSettlement, chain.read(row.text, cage).body) for row in rows):
                if size := abs(settled.turnover - settled.volume):
                    turnover, volume = shown(settled.turnover, cage.currency), shown(settled.volume, cage.currency)
                    detail = f"Trip {settled.trip} was settled with a turnover of {turnover} and a volume of {volume}."
                    yield _of_book("turnover_mismatch", cage, size, detail)

    def _forgotten_settings(self) -> Iterator[Row]:
        """Only of a property that enters them at all."""
        settings = read_settings(self._session, self._casino.id)
        taxes, others = taxes_in(settings), {(each.currency, each.month) for each in other_revenue_in(settings)}
        untaxed, alone = defaultdict(list), defaultdict(list)
        whole_months = Period(self._period.name, self._period.first.replace(day=1), self._period.last)
        for each in revenue_by_month(self._session, self._casino, whole_months) if taxes else ():
            began = any(currency == each.currency and month < each.month for currency, month in others)
            if each.earnings.gross_revenue and not each.charges:
                untaxed[each.currency].append(each.name)
            elif each.charges and began and (each.currency, each.month) not in others:
                alone[each.currency].append(each.name)
        for currency, months in untaxed.items():
            yield _warning("no_tax", f"No tax applies to the revenue of {some_of(months)}.", currency)
        for currency, months in alone.items():
            detail = f"Other games' revenue is entered for an earlier month, and not for {some_of(months)}."
            yield _warning("no_other_revenue", detail, currency)

    def _faults(self) -> Iterator[Row]:
        if faults := latest_verification(self._session, self._casino.id).faults:
            detail = f"The last verification failed, and `pitbook verify` lists the faults. The first is {faults[0]}."
            yield _warning("verification_failed", detail)


def _warning(code: str, detail: str, currency: Currency | None = None) -> Row:
    place = {"table": None, "currency": currency.code if currency else None}
    return {"code": code, **place, "amount": None, "detail": detail}


def _of_book(code: str, setup: Setup, amount: Amount, detail: str) -> Row:
    return {**_warning(code, detail, setup.currency), "table": setup.table, "amount": setup.currency.major(amount)}
