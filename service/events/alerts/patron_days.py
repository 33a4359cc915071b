"""A patron's gaming day in one currency, kept as a tally so that a look reads only the hands that are new."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from itertools import accumulate, groupby
from typing import Any, NamedTuple, Self, cast

import msgspec

from service.books.format.documents import canonical, from_document, to_document
from service.events.alerts.alert import EntryLink
from service.events.alerts.look import Look
from service.events.alerts.luck import Purses, Return
from service.games.bets import Bet
from service.games.odds import edge
from service.games.rules import HouseRules
from service.games.stakes import nature
from service.money import Amount
from service.patrons.ratings import stored_rules
from service.store.database import Session
from service.store.spellings import patron_ids


class PatronDay(NamedTuple):
    patron: str
    day: date
    currency: str


class PatronHand(NamedTuple):
    """All of a patron's wagers on one hand."""

    at: datetime
    entry: EntryLink
    net: Amount
    returned: Return


@dataclass(frozen=True, slots=True)
class DayTally:
    """`net` and `highest_net` are in smallest units."""

    net: int = 0
    highest_net: int = 0
    luck: Purses = Purses()  # noqa: RUF009
    latest_at: datetime | None = None

    def after(self, hands: Sequence[PatronHand]) -> Self:
        nets = list(accumulate((hand.net for hand in hands), initial=self.net))
        luck = self.luck.after([hand.returned for hand in hands])
        return type(self)(nets[-1], max(self.highest_net, *nets), luck, hands[-1].at if hands else self.latest_at)


Hands = Mapping[PatronDay, Sequence[PatronHand]]


class PatronDays:
    """`changed` are the tallies that this look has made."""

    def __init__(self, look: Look) -> None:
        self._look = look
        self._edge = cache(self._read_edge)
        self._rules = cache(lambda table, version: stored_rules(look.session, look.tables[table], version))
        self._stored: dict[PatronDay, str] = {}
        self.changed: dict[PatronDay, DayTally] = {}
        self._recounted: set[str] = set()

    def catch_up(self) -> None:
        look = self._look
        if not (look.unseen or look.regrouped or look.thresholds_changed):
            return
        for row in look.session.rows("patron_days", property=look.property, first=look.first):
            self._stored[PatronDay(row.patron, row.gaming_day, row.currency)] = row.tally
        for patron in look.regrouped:
            self._recount(patron)
        rows = look.session.stream("unseen_wagers", **look.unseen_entries())
        for patron, own in groupby(rows, lambda row: row.patron):
            if patron not in self._recounted:
                self._add(patron, list(own))

    def every(self) -> dict[PatronDay, DayTally]:
        return {day: self._as_stored(day) for day in self._stored} | self.changed

    def hands_of(self, patron: str) -> Hands:
        look = self._look
        asked = {"patrons": patron_ids(look.session, patron), "first": look.first, "tables": list(look.tables)}
        return self._hands(patron, look.session.rows("watched_wagers", **asked))

    def store(self, session: Session) -> None:
        within = {"property": self._look.property, "first": self._look.first}
        session.run("drop_patron_days", **within)
        session.run(
            "store_patron_days",
            **within,
            days=[each.day for each in self.changed],
            patrons=[each.patron for each in self.changed],
            currencies=[each.currency for each in self.changed],
            tallies=[canonical(to_document(tally)) for tally in self.changed.values()],
        )

    def _as_stored(self, day: PatronDay) -> DayTally:
        return from_document(msgspec.json.decode(self._stored[day]), DayTally) if day in self._stored else DayTally()

    def _add(self, patron: str, rows: Sequence[Any]) -> None:
        """A void, a reassignment or a hand that comes out of turn changes what went before."""
        hands = self._hands(patron, rows)
        before = {day: self._as_stored(day) for day in hands}
        late = any(tally.latest_at and hands[day][0].at <= tally.latest_at for day, tally in before.items())
        if late or any(row.sign < 0 or row.reassigned for row in rows):
            self._recount(patron)
        else:
            self.changed |= {day: tally.after(hands[day]) for day, tally in before.items()}

    def _recount(self, patron: str) -> None:
        """An id that has become an alias is left with no day of its own."""
        self._recounted.add(patron)
        self.changed |= {day: DayTally() for day in self._stored if day.patron == patron}
        if patron_ids(self._look.session, patron)[0] == patron:
            self.changed |= {day: DayTally().after(hands) for day, hands in self.hands_of(patron).items()}

    def _hands(self, patron: str, rows: Iterable[Any]) -> Hands:
        hands = defaultdict(list)
        for (table, seq, at, day), wagers in groupby(rows, lambda row: (row.table_id, row.seq, row.at, row.gaming_day)):
            net, staked, house_expects = 0, 0, 0.0
            for wager in wagers:
                free = nature(wager.stake_type).free
                net += wager.net
                staked += 0 if free else wager.action
                house_expects += wager.action * self._edge(table, wager.rules_version, wager.bet, free)
            hand = PatronHand(at, EntryLink(table, seq), net, Return(staked + net, staked - house_expects))
            hands[PatronDay(patron, day, self._look.tables[table].currency.code)].append(hand)
        return hands

    def _read_edge(self, table: str, version: int, bet: str, free: bool) -> float:
        return float(edge(Bet(bet), cast(HouseRules, self._rules(table, version)), free=free))
