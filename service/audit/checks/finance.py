"""Checking what locks sealed of finance's work: its settings, each month's earnings, and the tax that they give."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Self

import msgspec

from service.audit.checks.faults import Check, Faults, difference, reason, shown
from service.books.calendar import Calendar
from service.books.format.documents import Document, from_document, to_document
from service.money import Currency
from service.reports.finance.settings import Setting, SettingPrint, leaves, print_of
from service.reports.revenue.figures import Earnings
from service.reports.revenue.months import Earned, months_of
from service.reports.revenue.sealed import SealedFinance, SealedMonth, earned_in


@dataclass(frozen=True, slots=True)
class SealedLock:
    """One of format 1 has no `finance`: it was made before there were any settings to seal."""

    period: str
    through: date
    finance: SealedFinance | None

    @classmethod
    def read(cls, text: str) -> Self:
        document = msgspec.json.decode(text)
        finance = SealedFinance.read(document["finance"]) if "finance" in document else None
        return cls(document["period"], date.fromisoformat(document["through"]), finance)

    def __str__(self) -> str:
        return f"the lock of {self.period}"


class FinanceAudit:
    """Of a property's `settings` as they are stored now, against the texts of its `locks`.

    Every lock seals all the months before it again, so a fault is told of the first lock that shows it.
    """

    def __init__(self, property_id: str, settings: Iterable[Document], locks: Iterable[str]) -> None:
        self.faults = Faults(property_id)
        self.settings: list[Setting] = []
        self.locks: list[SealedLock] = []
        self._told: set[object] = set()
        try:
            self.settings = [from_document(each, Setting) for each in settings]
            self.locks = sorted(map(SealedLock.read, locks), key=lambda lock: lock.through)
        except Exception as error:
            self._add(None, f"one of finance's settings, or a lock, cannot be read: {reason(error)}")
        for lock in self.locks:
            self._check_settings(lock)

    def check_earnings(self, earned: Earned, through: date = date.max) -> None:
        """`earned` is what the books give for the months up to the day `through`."""
        for lock in self.locks:
            if lock.finance:
                sealed = earned_in(lock.finance.months)
                for month, currency in _in_order({*sealed, *earned}, min(lock.through, through)):
                    pair = (to_document(each.get((month, currency), Earnings()), currency) for each in (sealed, earned))
                    self._compare(lock, "earnings", (month, currency), *pair)

    def check_taxes(self, calendar: Calendar) -> None:
        """After any other fault the tax is bound to differ, and says no more."""
        for lock in () if self.faults else self.locks:
            if lock.finance:
                try:
                    worked_out = months_of(earned_in(lock.finance.months), self.settings, calendar, lock.through)
                except Exception as error:
                    self._add(None, f"no tax can be worked out for {lock}: {reason(error)}")
                    continue
                sealed, due = _taxes(lock.finance.months), _taxes(map(SealedMonth.of, worked_out))
                for place in _in_order({*sealed, *due}, lock.through):
                    self._compare(lock, "taxes", place, sealed.get(place, {}), due.get(place, {}))

    def _check_settings(self, lock: SealedLock) -> None:
        prints = {each.number: each for each in lock.finance.settings} if lock.finance else {}
        for setting in self.settings:
            if sealed := prints.pop(setting.number, None):
                if print_of(setting).digest != sealed.digest:
                    changes = "; ".join(_changes(sealed, setting)) or "who set it, or when"
                    self._add(setting.number, f"{sealed.name} has changed since {lock} sealed it: {changes}")
            elif setting.month <= f"{lock.through:%Y-%m}":
                self._add(setting.number, f"{setting} was not there when {lock} closed its month")
        for sealed in prints.values():
            self._add(sealed.number, f"{sealed.name} is missing, though {lock} sealed it")

    def _compare(self, lock: SealedLock, what: str, place: tuple[date, Currency], sealed: object, due: object) -> None:
        if differs := difference(sealed, due):
            month, currency = place
            self._add(place, f"{lock} has other {what} for {month:%Y-%m} in {currency.code} than the books: {differs}")

    def _add(self, about: object, detail: str) -> None:
        if about not in self._told:
            self._told.add(about)
            self.faults.add(Check.FINANCE, None, detail)


def _in_order(places: Iterable[tuple[date, Currency]], last: date) -> list[tuple[date, Currency]]:
    return sorted((place for place in places if place[0] <= last), key=lambda place: (place[0], place[1].code))


def _taxes(months: Iterable[SealedMonth]) -> Mapping[tuple[date, Currency], Document]:
    return {(each.month, each.currency): each.document()["taxes"] for each in months}


def _changes(sealed: SettingPrint, setting: Setting) -> Iterator[str]:
    now, values = print_of(setting), dict(leaves(setting.value))
    if now.name != sealed.name:
        yield f"it is now {now.name}"
    for path in sorted({*sealed.hints, *now.hints}):
        if now.hints.get(path) != sealed.hints.get(path):
            yield f"{path} is now {shown(values[path])}" if path in values else f"{path} is gone"
