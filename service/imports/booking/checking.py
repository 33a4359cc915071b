"""Checking a log's settled hands against the books, with nothing written, and adding up those that are sound."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any

from service.books.flags import Flag
from service.books.table.shoe import Shoe
from service.books.table.state import Table
from service.games.drawing import Outcome
from service.imports.booking.matching import Matcher
from service.imports.booking.settling import Settled
from service.imports.faults import rejected
from service.imports.rows.hands import LoggedHand
from service.imports.spool import Spool, unpack
from service.imports.tables import Tables
from service.money import Currency
from service.processes import Advance
from service.refusals import Conflict
from service.store.books import load_table
from service.store.database import Session

_NOTED = frozenset({Flag.MISPAY, Flag.OVER_MAX, Flag.UNDER_MIN, Flag.EXTRA_COUPON, Flag.PRIOR_PERIOD})


@dataclass(slots=True)
class Totals:
    """Of the log's sound hands, whether or not the books have them. `flags` counts only new hands.

    `doubles` counts the hands that have the same wager twice, and `first_double` is the line of the first.
    """

    outcomes: Counter[Outcome] = field(default_factory=Counter)
    wagers: int = 0
    handle: Counter[Currency] = field(default_factory=Counter)
    win: Counter[Currency] = field(default_factory=Counter)
    already: int = 0
    flags: Counter[Flag] = field(default_factory=Counter)
    doubles: int = 0
    first_double: int | None = None

    @property
    def hands(self) -> int:
        return self.outcomes.total()

    def add(self, line: int, hand: Settled, currency: Currency) -> None:
        self.outcomes[hand.outcome] += 1
        self.wagers += hand.wagers
        self.handle[currency] += hand.handle
        self.win[currency] += hand.win
        if hand.has_double:
            self.doubles, self.first_double = self.doubles + 1, min(line, self.first_double or line)


def locked_day(table: Table, at: datetime | None) -> Conflict | None:
    if at is None or table.head.locked_through is None:
        return None
    day = table.setup.calendar.gaming_day(at)
    if not table.is_locked(day):
        return None
    return Conflict(
        "period_locked", f"Gaming day {day} is locked. With --prior-period its hands are booked today, and flagged."
    )


class Checker:
    def __init__(
        self, spool: Spool, session: Session | None, tables: Tables, matcher: Matcher, prior_period: bool
    ) -> None:
        self._spool, self._session, self._tables, self._matcher = spool, session, tables, matcher
        self._prior_period = prior_period
        self._shoe = lru_cache(maxsize=1)(self._read_shoe)

    def check(self, tick: Advance) -> Totals:
        """Reject what cannot be booked, and leave in `plan` a key for only those hands that are to be."""
        totals = Totals()
        for stored in self._spool.rows(
            "SELECT place, hands.*, runs.shoe AS known_shoe, anchored "
            "FROM plan CROSS JOIN hands USING (line) LEFT JOIN runs USING (run) ORDER BY place"
        ):
            tick(1)
            if not (stored.settled and self._admit(stored, totals)):
                self._spool.run("UPDATE plan SET key = NULL WHERE place = :place", place=stored.place)
        return totals

    def _admit(self, stored: Any, totals: Totals) -> bool:
        """Add a settled hand to the totals, or else reject it."""
        settled = unpack(stored.settled, Settled)
        if stored.booked is None:
            if settled.if_new:
                self._spool.reject(settled.if_new)
                return False
            hand = unpack(stored.body, LoggedHand)
            try:
                flags = self._check_new(stored, hand) | settled.flags
            except Conflict as refusal:
                self._spool.reject(rejected(hand.lines, refusal.code, refusal.detail))
                return False
            for flag in flags & _NOTED:
                totals.flags[flag] += 1
        else:
            totals.already += 1
        totals.add(stored.line, settled, self._tables[stored.table_id].setup.currency)
        return True

    def _check_new(self, stored: Any, hand: LoggedHand) -> set[Flag]:
        """The flags that the state of the books gives a hand that is not in them."""
        if hand.at is None:
            return set()
        self._matcher.check_is_new(stored, hand, stored.known_shoe if stored.anchored else None)
        if stored.known_shoe and hand.number and self._shoe(hand.table, stored.known_shoe).has(hand.number):
            raise Conflict(
                "duplicate_hand",
                f"This hand belongs in shoe {stored.known_shoe} of {hand.table}, which has another hand "
                f"{hand.number}. Correct the number, or void that hand and import again.",
            )
        locked = locked_day(self._tables[hand.table].table, hand.at)
        if locked and not self._prior_period:
            raise locked
        return {Flag.PRIOR_PERIOD} if locked else set()

    def _read_shoe(self, table: str, number: int) -> Shoe:
        assert self._session is not None
        return load_table(self._session, table).book.shoes[number]
