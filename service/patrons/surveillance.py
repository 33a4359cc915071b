"""Patrons whose tie and side bets cluster at moments when those bets favoured them.

Bets within one shoe rise and fall together, so a patron is judged by one bet from each shoe, chosen without a look at
the cards. Shuffles make those trials independent. Even at a shoe's very end these bets favour the patron less often
than not, so taking luck to be right one time in two gives a binomial test that errs towards the patron.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from fractions import Fraction
from math import comb
from typing import Any, cast

from service.books.table.state import TableSetup
from service.games.bets import Bet
from service.games.cards import parse_card
from service.games.odds import edge, shoe_odds
from service.games.rules import HouseRules
from service.games.shoe import ShoeCards
from service.patrons.ratings import stored_rules
from service.refusals import Conflict
from service.store.database import Session
from service.store.spellings import patron_ids

FEWEST_SHOES = 10
LISTED_AT = Fraction(1, 1000)
"""No fewer shoes than that can reach this chance."""

_MOST_SHOES = 30
_CLEARED_BY = 4
"""A patron is let go once this many more bets were against them than for. That can only spare, never accuse."""

_MOST_PATRONS = 200
_MOST_PRICED = 400
_MOST_SCANNED = 500_000
_MOST_OF_ONE_PATRON = 5000
_MORE_THAN_A_SHOE = 1000


@dataclass(frozen=True, slots=True)
class Moment:
    """A bet, and the house's `edge` on it for the cards then unseen. A negative edge favours the patron."""

    table: str
    shoe: int
    number: int
    seq: int
    at: datetime
    bet: Bet
    amount: str
    currency: str
    edge: float


@dataclass(frozen=True, slots=True)
class Cluster:
    """`chance` is the most that luck alone has of so many `favoured` bets in so many `shoes`."""

    patron: str
    shoes: int
    favoured: int
    chance: float
    moments: tuple[Moment, ...]


@dataclass(frozen=True, slots=True)
class Surveillance:
    """`complete` is false when the bounds on work left wagers or patrons out."""

    items: tuple[Cluster, ...]
    patrons_examined: int
    complete: bool


def survey(
    session: Session,
    tables: Mapping[str, TableSetup],
    patron: str | None,
    first: date = date.min,
    last: date = date.max,
) -> Surveillance:
    """Examine one patron, or else those who stake the most on these bets. `session` is a snapshot."""
    tables = {name: setup for name, setup in tables.items() if setup.game.house_banked}
    within = {"tables": list(tables), "first": first, "last": last}
    patrons, whole = ([patron], True) if patron else _candidates(session, tables, within)
    clusters, examined, priced = [], 0, 0
    for name in patrons[:_MOST_PATRONS]:
        if priced >= _MOST_PRICED:
            break
        ids = patron_ids(session, name)
        samples = session.rows(
            "long_shot_samples", **within, patrons=ids, wagers=_MOST_OF_ONE_PATRON, limit=_MOST_SHOES
        )
        examined += 1
        if len(samples) >= FEWEST_SHOES:
            cluster, work = _examine(session, tables, ids[0], samples)
            clusters += [cluster] if cluster else []
            priced += work
    clusters.sort(key=lambda cluster: (cluster.chance, cluster.patron))
    return Surveillance(tuple(clusters), examined, whole and examined == len(patrons))


def chance_of(favoured: int, shoes: int) -> Fraction:
    """Of at least so many heads in so many tosses."""
    return Fraction(sum(comb(shoes, heads) for heads in range(favoured, shoes + 1)), 2**shoes)


def _candidates(
    session: Session, tables: Mapping[str, TableSetup], within: Mapping[str, object]
) -> tuple[list[str], bool]:
    (found,) = session.rows(
        "long_shot_patrons",
        **within,
        scales=[10**setup.currency.digits for setup in tables.values()],
        each=_MOST_SCANNED // max(len(tables), 1),
        fewest=FEWEST_SHOES,
        limit=_MOST_PATRONS + 1,
    )
    return found.patrons, found.whole


def _examine(
    session: Session, tables: Mapping[str, TableSetup], patron: str, samples: Sequence[Any]
) -> tuple[Cluster | None, int]:
    """The patron's cluster if there is one, and how many bets had to be priced."""
    moments: list[Moment] = []
    favoured = 0
    for priced, sample in enumerate(samples, start=1):
        if moment := _priced(session, tables[sample.table_id], sample):
            moments.append(moment)
            favoured += moment.edge < 0
        if len(moments) - 2 * favoured >= _CLEARED_BY:
            return None, priced
    chance = chance_of(favoured, len(moments))
    cluster = Cluster(patron, len(moments), favoured, float(chance), tuple(moments))
    return cluster if chance <= LISTED_AT else None, len(samples)


def _priced(session: Session, setup: TableSetup, sample: Any) -> Moment | None:
    """None where the cards cannot tell, and for a pay table that favours everyone from the first hand."""
    rules, bet = cast(HouseRules, stored_rules(session, setup, sample.rules_version)), Bet(sample.bet)
    if edge(bet, rules) <= 0:
        return None
    before = {"table": setup.table, "shoe": sample.shoe, "number": sample.number, "at": sample.at}
    seen = [parse_card(row.card) for row in session.rows("cards_before", **before, limit=_MORE_THAN_A_SHOE)]
    try:
        then = shoe_odds(ShoeCards.after(rules.decks, seen), rules, [bet]).edges[bet]
    except Conflict:
        return None
    if then is None:
        return None
    amount, code = setup.currency.format(sample.action), setup.currency.code
    return Moment(setup.table, sample.shoe, sample.number, sample.seq, sample.at, bet, amount, code, float(then))
