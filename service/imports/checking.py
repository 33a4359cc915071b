"""Settling every hand of a log, with nothing written, to find what would be refused and what it adds up to."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, cast

from service.books.actors import Actor
from service.books.clerk import Origin, compose
from service.books.flags import Flag
from service.books.kinds.hands import Hand, Offer, RecordHand
from service.books.requests import Draft, Occasion
from service.books.shoe import Shoe
from service.books.table import Table
from service.games.cards import Card, parse_card
from service.games.drawing import Outcome
from service.games.rules import CommissionMethod, HouseRules
from service.imports.faults import Rejection
from service.imports.hands import LoggedHand, with_company
from service.imports.matching import Matcher
from service.imports.parts import Dealt
from service.imports.spool import Spool, unpack
from service.imports.tables import Tables, Venue
from service.money import MAX_AMOUNT, Amount, Currency
from service.refusals import Conflict, Invalid, Refusal
from service.store.database import Session
from service.store.tables import load_table

_card = cache(parse_card)
_WAGER = re.compile(r"/wagers/(\d+)")
_NOTED = frozenset({Flag.MISPAY, Flag.OVER_MAX, Flag.UNDER_MIN, Flag.PRIOR_PERIOD})


@dataclass(slots=True)
class Totals:
    """Of the log's sound hands, whether or not the books have them. `flags` counts only new hands."""

    outcomes: Counter[Outcome] = field(default_factory=Counter)
    wagers: int = 0
    handle: Counter[Currency] = field(default_factory=Counter)
    win: Counter[Currency] = field(default_factory=Counter)
    already: int = 0
    flags: Counter[Flag] = field(default_factory=Counter)

    @property
    def hands(self) -> int:
        return self.outcomes.total()

    def add(self, draft: Draft, currency: Currency, *, is_new: bool) -> None:
        hand = cast(Hand, draft.body)
        handle: Amount = sum(wager.action for wager in hand.wagers)
        self.outcomes[hand.outcome] += 1
        self.wagers += len(hand.wagers)
        self.handle[currency] += handle
        self.win[currency] += hand.win
        self.already += not is_new
        self.flags.update(_NOTED.intersection(draft.flags) if is_new else ())


def request_for(hand: LoggedHand, venue: Venue, shoe: int | None = None) -> RecordHand:
    """The hand as a terminal would send it."""
    dealt = hand.dealt or Dealt()
    rules = cast(HouseRules, venue.table.rules_at(hand.at or venue.now).rules)
    # Nobody would ever collect a tab from a log. Under `pay`, as under `tab`, the dealer pays a win in full.
    method = CommissionMethod.PAY if rules.commission.method is CommissionMethod.TAB else None
    offers = tuple(
        Offer(bet=w.bet, amount=w.amount, patron=w.patron, seat=w.seat, paid=w.paid, commission_method=method)
        for w in hand.wagers
    )
    return RecordHand(
        at=hand.at,
        shoe=shoe,
        number=hand.number,
        dealer=hand.dealer,
        player=_cards(dealt.player),
        banker=_cards(dealt.banker),
        cards=_cards(dealt.cards),
        outcome=hand.outcome,
        wagers=offers,
    )


def _cards(names: tuple[str, ...] | None) -> tuple[Card, ...] | None:
    return None if names is None else tuple(map(_card, names))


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
        self, spool: Spool, session: Session | None, tables: Tables, matcher: Matcher, actor: Actor, prior_period: bool
    ) -> None:
        self._spool, self._session, self._tables, self._matcher = spool, session, tables, matcher
        self._actor, self._prior_period = actor, prior_period
        self._shoe = lru_cache(maxsize=1)(self._read_shoe)

    def check(self, tick: Callable[[int], None]) -> Totals:
        """Reject what cannot be booked, and leave in `plan` a key for only those hands that are to be."""
        totals = Totals()
        for stored in self._spool.rows(
            "SELECT place, hands.*, runs.shoe AS known_shoe, anchored "
            "FROM plan CROSS JOIN hands USING (line) LEFT JOIN runs USING (run) ORDER BY place"
        ):
            tick(1)
            hand = unpack(stored.body, LoggedHand)
            try:
                draft = self._settle(stored, hand)
            except (Invalid, Conflict) as refusal:
                self._spool.reject(_rejections(hand, refusal))
                self._spool.run("UPDATE plan SET key = NULL WHERE place = :place", place=stored.place)
            else:
                totals.add(draft, self._tables[hand.table].setup.currency, is_new=stored.booked is None)
        return totals

    def _settle(self, stored: Any, hand: LoggedHand) -> Draft:
        venue = self._tables[hand.table]
        request = request_for(hand, venue)
        occasion = Occasion(table=venue.table, actor=self._actor, now=venue.now, opens_on=venue.opens_on)
        draft = request.decide(occasion)
        if sum([wager.action for wager in cast(Hand, draft.body).wagers]) > MAX_AMOUNT:
            compose(occasion, draft, Origin(None, None))  # Only stakes like these can pass the limit of an entry.
        if stored.booked is None and hand.at is not None:
            self._matcher.check_is_new(stored, hand, stored.known_shoe if stored.anchored else None)
            if stored.known_shoe and hand.number and self._shoe(hand.table, stored.known_shoe).has(hand.number):
                raise Conflict(
                    "duplicate_hand",
                    f"This hand belongs in shoe {stored.known_shoe} of {hand.table}, which has another hand "
                    f"{hand.number}. Correct the number, or void that hand and import again.",
                )
            if locked := locked_day(venue.table, hand.at):
                if not self._prior_period:
                    raise locked
                return replace(draft, flags=draft.flags | {Flag.PRIOR_PERIOD})
        return draft

    def _read_shoe(self, table: str, number: int) -> Shoe:
        assert self._session is not None
        return load_table(self._session, table).table.shoes[number]


def _rejections(hand: LoggedHand, refusal: Refusal) -> list[Rejection]:
    if wager := _WAGER.match(refusal.pointer or ""):
        return with_company([Rejection(hand.lines[int(wager[1])], refusal.code, refusal.detail)], hand.lines)
    return hand.rejected(refusal.code, refusal.detail)
