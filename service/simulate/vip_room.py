"""A VIP room, where two parties a month play in rolling chips. The second stays over the month's end."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import islice
from random import Random
from typing import cast

from service.admin.tables import NewTable
from service.books.cage.kinds.limits import SetLimit
from service.books.cage.kinds.movements import CageMovementType, RecordCageMovement
from service.books.cage.kinds.settlements import SettleTrip
from service.books.cage.kinds.trips import StartTrip
from service.books.cage.tenders import Tender
from service.books.cage.terms import TermsOffered, TierOffered
from service.books.calendar import DAY, Period, days_between
from service.books.table.kinds.hands import RecordHand
from service.books.table.kinds.offers import Offer
from service.books.table.kinds.shoes import OpenShoe
from service.floor.cages import catch_up
from service.games.bets import Bet
from service.games.cards import Card
from service.games.punto import resolve
from service.games.rules import Game, HouseRules, default_rules
from service.games.settlement import Stake, settle
from service.games.stakes import StakeType
from service.money import Currency
from service.simulate.credit import cage_of, move
from service.simulate.dealing import ShuffledShoe
from service.simulate.shifts import close_shift, open_shift
from service.simulate.simulation import Simulation
from service.simulate.staff import CASHIER, COUNT_ROOM, TERMINAL, Pen
from service.store.database import Database

_TABLE, _DOLLARS = "BAC-6", Currency("USD", 2)
_RULES = cast(HouseRules, default_rules(Game.PUNTO_BANCO, _DOLLARS))
_TERMS = TermsOffered(
    programme="Rolling 110",
    commission=Decimal("0.011"),
    rebate=(TierOffered(from_=Decimal(20_000), rate=Decimal("0.05")),),
)
_GUESTS, _PARTY = [f"V{number}" for number in range(101, 121)], 4
_BANKROLL, _LIMIT, _COMP = Decimal(50_000), Decimal(150_000), Decimal(600)
_BETS = tuple(map(Decimal, (500, 500, 500, 500, 1000)))
_NIGHTS, _HANDS_A_NIGHT = 3, 50
_MID_MONTH = 14
_EVENING = timedelta(hours=14)


@dataclass(slots=True)
class _Guest:
    """The `rolling` chips that are left to bet, and the `cash_chips` won since they were last rolled."""

    id: str
    on_credit: bool
    rolling: Decimal = _BANKROLL
    cash_chips: Decimal = Decimal()


@dataclass(frozen=True, slots=True)
class _Shoe:
    burn: Card
    hands: Sequence[tuple[tuple[Card, ...], tuple[Offer, ...]]]


def vip_table(property_id: str) -> NewTable:
    limits = {"min_bet": min(_BETS), "max_bet": _BANKROLL}
    return NewTable(
        id=_TABLE, property=property_id, pit="vip", game=Game.PUNTO_BANCO, currency=_DOLLARS.code, rules=limits
    )


def trip_over(months_end: date) -> str:
    return _trip_from(months_end - DAY)


def _trip_from(day: date) -> str:
    return f"T{day:%y%m%d}"


def host_party(database: Database, casino: Simulation, day: date) -> None:
    """Play this night of the party that is staying, if one is."""
    for first in days_between(max(casino.first, day - (_NIGHTS - 1) * DAY), day):
        if first.day == _MID_MONTH or first == Period.month_of(first).last - DAY:
            trip = _trip_from(first)
            with database.transaction() as session:
                evening = casino.calendar.start_of(day) + _EVENING
                cage = Pen(session, cage_of(casino), f"simulated-party-{day}", evening)
                table = Pen(session, _TABLE, f"simulated-{day}", evening + timedelta(minutes=15))
                if not table.has_written_before():
                    _host(cage, table, trip, (day - first).days + 1, Random(f"{casino.seed} {trip}"))
            # As the workers do when a day ends, so that a month's accrual is not late.
            catch_up(database, cage_of(casino), [trip], casino.calendar.end_of(day))


def _host(cage: Pen, table: Pen, trip: str, night: int, random: Random) -> None:
    party = [_Guest(name, on_credit=index == 0) for index, name in enumerate(random.sample(_GUESTS, _PARTY))]
    # The earlier nights are in the books already. Dealing them again tells what each guest holds.
    for _ in range(night - 1):
        _deal(party, random)
    if night == 1:
        _arrive(cage, trip, party)
    for guest in party:
        move(cage, guest.id, CageMovementType.ROLLING_OUT, guest.cash_chips, Tender.CHIPS)
    cage.flush()
    _record(table, _deal(party, random), random)
    if night == _NIGHTS:
        cage.now = table.now
        _depart(cage, trip, party)
        cage.flush()


def _arrive(cage: Pen, trip: str, party: list[_Guest]) -> None:
    cage.note(CASHIER, StartTrip(at=cage.now, id=trip, patrons=tuple(guest.id for guest in party), terms=_TERMS))
    for guest in party:
        if guest.on_credit:
            cage.note(COUNT_ROOM, SetLimit(at=cage.tick(), patron=guest.id, limit=_LIMIT))
            move(cage, guest.id, CageMovementType.MARKER, _BANKROLL, Tender.FRONT_MONEY)
        else:
            move(cage, guest.id, CageMovementType.DEPOSIT, _BANKROLL, Tender.BANK)
        move(cage, guest.id, CageMovementType.ROLLING_OUT, _BANKROLL, Tender.FRONT_MONEY)


def _depart(cage: Pen, trip: str, party: list[_Guest]) -> None:
    """Chips repay a marker as far as they go. The trip's commission stays on deposit for the next."""
    for guest in party:
        move(cage, guest.id, CageMovementType.ROLLING_IN, guest.rolling, Tender.FRONT_MONEY)
        move(cage, guest.id, CageMovementType.DEPOSIT, guest.cash_chips, Tender.CHIPS)
        held = guest.rolling + guest.cash_chips
        repaid = min(held, _BANKROLL) if guest.on_credit else Decimal()
        move(cage, guest.id, CageMovementType.MARKER_PAYMENT, repaid, Tender.FRONT_MONEY)
        move(cage, guest.id, CageMovementType.WITHDRAWAL, held - repaid, Tender.BANK)
    comp = RecordCageMovement(
        at=cage.tick(), type=CageMovementType.COMP, patron=party[0].id, amount=_COMP, tender=Tender.BANK, reason="Rooms"
    )
    cage.note(COUNT_ROOM, comp)
    cage.note(CASHIER, SettleTrip(at=cage.tick(), trip=trip, tender=Tender.FRONT_MONEY))


def _deal(party: list[_Guest], random: Random) -> _Shoe:
    """A night's play. The guests begin it by rolling what they won the night before."""
    for guest in party:
        guest.rolling, guest.cash_chips = guest.rolling + guest.cash_chips, Decimal()
    shoe, hands = ShuffledShoe(_RULES.decks, random), []
    for cards in islice(shoe.punto_hands(), _HANDS_A_NIGHT):
        deal, offers = resolve(None, None, cards, None), []
        for seat, guest in enumerate(party, start=1):
            bet, amount = random.choice((Bet.BANKER, Bet.PLAYER)), random.choice(_BETS)
            if amount <= guest.rolling:
                stake = Stake(guest.id, seat, bet, _DOLLARS.amount(amount), stake_type=StakeType.ROLLING)
                offers.append(Offer.of(stake, _DOLLARS))
                net = _DOLLARS.major(settle(deal, [stake], _RULES).wagers[0].net)
                guest.rolling += min(net, Decimal())
                guest.cash_chips += max(net, Decimal())
        hands.append((cards, tuple(offers)))
    return _Shoe(shoe.burn, hands)


def _record(pen: Pen, shoe: _Shoe, random: Random) -> None:
    open_shift(pen)
    dealer = f"D{random.randint(40, 43)}"
    pen.note(TERMINAL, OpenShoe(at=pen.tick(), burn=shoe.burn))
    for cards, offers in shoe.hands:
        pen.note(TERMINAL, RecordHand(at=pen.tick(random.uniform(60, 120)), dealer=dealer, cards=cards, wagers=offers))
    close_shift(pen, random)
