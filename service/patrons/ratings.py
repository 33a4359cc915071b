"""A patron's play and results, in the terms that make patrons and betting systems comparable."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from functools import cache, partial
from typing import Any

from service.books.table.state import RulesVersion, TableSetup
from service.games.rules import Rules
from service.money import Amount, Currency, nearest
from service.reports.days.tally import expected_win, handle_of
from service.reports.tables.dealers import LONGEST_PAUSE
from service.store.database import Session
from service.store.history import StoredShelf
from service.store.spellings import patron_ids

LAST_HAND = timedelta(minutes=1)
"""What the last hand before a break counts for."""

_TICK = timedelta(microseconds=1)
_HOUR = timedelta(hours=1) // _TICK


@dataclass(frozen=True, slots=True)
class Results:
    """A gain per shoe and per hour: as money, and then in units of the average bet."""

    net: Amount
    per_shoe: Amount | None
    per_hour: Amount | None
    per_unit_bet: float | None
    per_unit_bet_per_hour: float | None


@dataclass(frozen=True, slots=True)
class PlayerBanked:
    """Play against other patrons, as punter or banker. `net` is after the `cagnotte` that was paid as banker."""

    hands: int
    shoes: int
    hours: float
    action: Amount
    cagnotte: Amount
    net: Amount


@dataclass(frozen=True, slots=True)
class Rating:
    """All but `player_banked` and `total_net` is play against the house. `luck` is `net` beyond what was expected."""

    currency: str
    hands: int
    shoes: int
    hours: float
    wagers: int
    handle: Amount
    average_bet: Amount | None
    net: Amount
    commission: Amount
    theoretical_loss: Amount
    luck: Amount
    before_commission: Results
    after_commission: Results
    player_banked: PlayerBanked
    total_net: Amount


@dataclass(frozen=True, slots=True)
class _Time:
    hands: int = 0
    shoes: int = 0
    hours: Fraction = Fraction()


def rate_patron(
    session: Session, tables: Mapping[str, TableSetup], patron: str, first: date = date.min, last: date = date.max
) -> dict[Currency, Rating]:
    """A rating for each currency that the patron played in, on these gaming days. `session` is a snapshot."""
    within = {"patrons": patron_ids(session, patron), "tables": list(tables), "first": first, "last": last}
    sums = session.rows("rating_wagers", **within)
    codes = [setup.currency.code for setup in tables.values()]
    times = {
        (row.currency, row.against_house): _Time(row.hands, row.shoes, Fraction(row.played // _TICK, _HOUR))
        for row in session.rows(
            "rating_time", **within, currencies=codes, longest_pause=LONGEST_PAUSE, last_hand=LAST_HAND
        )
    }
    ratings = {}
    for currency in sorted({tables[row.table_id].currency for row in sums}, key=lambda each: each.code):
        own = [row for row in sums if tables[row.table_id].currency == currency]
        house = [row for row in own if row.against_house]
        banked = _player_banked([row for row in own if not row.against_house], times.get((currency.code, False)))
        time = times.get((currency.code, True), _Time())
        ratings[currency] = _rating(currency, house, time, _theoretical_loss(session, tables, house), banked)
    return ratings


def _rating(currency: Currency, sums: Sequence[Any], time: _Time, expected: Amount, banked: PlayerBanked) -> Rating:
    handle, net = handle_of(sums), sum(row.net for row in sums)
    commission = sum(row.commission for row in sums)
    return Rating(
        currency=currency.code,
        hands=time.hands,
        shoes=time.shoes,
        hours=float(time.hours),
        wagers=sum(row.wagers for row in sums),
        handle=handle,
        average_bet=_money_per(handle, time.hands),
        net=net,
        commission=commission,
        theoretical_loss=expected,
        luck=net + expected,
        before_commission=_results(net + commission, handle, time),
        after_commission=_results(net, handle, time),
        player_banked=banked,
        total_net=net + banked.net,
    )


def _results(net: Amount, handle: Amount, time: _Time) -> Results:
    def in_bets_per(divisor: Fraction | int) -> float | None:
        return float(Fraction(net * time.hands, handle) / divisor) if handle and divisor else None

    per_shoe, per_hour = _money_per(net, time.shoes), _money_per(net, time.hours)
    return Results(net, per_shoe, per_hour, in_bets_per(time.shoes), in_bets_per(time.hours))


def _money_per(amount: Amount, divisor: Fraction | int) -> Amount | None:
    return nearest(Fraction(amount, divisor)) if divisor else None


def _player_banked(sums: Sequence[Any], time: _Time | None) -> PlayerBanked:
    time = time or _Time()
    action, cagnotte, net = (sum(getattr(row, name) for row in sums) for name in ("action", "cagnotte", "net"))
    return PlayerBanked(time.hands, time.shoes, float(time.hours), action, cagnotte, net)


def _theoretical_loss(session: Session, tables: Mapping[str, TableSetup], sums: Sequence[Any]) -> Amount:
    exact = Fraction()
    for table in {row.table_id for row in sums}:
        actions = [row for row in sums if row.table_id == table]
        exact += expected_win(actions, cache(partial(stored_rules, session, tables[table])))
    return nearest(exact)


def stored_rules(session: Session, setup: TableSetup, version: int) -> Rules:
    (found,) = StoredShelf(session, setup, RulesVersion).page(version - 1, 1)
    return found.rules
