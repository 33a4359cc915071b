"""A VIP room and its cage: trips in rolling chips, one of them across a quarter's end, and credit for the floor."""

from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from itertools import islice
from random import Random

from service.admin.tables import NewTable, open_cage, open_table
from service.books.cage.kinds.limits import SetLimit
from service.books.cage.kinds.movements import CageMovementType, RecordCageMovement
from service.books.cage.kinds.settlements import SettleTrip
from service.books.cage.kinds.trips import StartTrip
from service.books.cage.tenders import Tender
from service.books.cage.terms import TermsOffered, TierOffered
from service.books.calendar import DAY, Period, days_between
from service.books.table.kinds.closers import CloseShift
from service.books.table.kinds.counts import CountBox
from service.books.table.kinds.hands import RecordHand
from service.books.table.kinds.offers import Offer
from service.books.table.kinds.openers import OpenShift
from service.books.table.kinds.shoes import OpenShoe
from service.floor.cages import catch_up
from service.games.bets import Bet
from service.games.rules import Game
from service.games.stakes import StakeType
from service.names import cage_id
from service.reports.cage.aging import aging
from service.simulate.dealing import ShuffledShoe
from service.simulate.patrons import REGULARS
from service.simulate.simulation import CALENDAR
from service.simulate.staff import CASHIER, COUNT_ROOM, SIMULATOR, SUPERVISOR, TERMINAL, Pen
from service.store.books import list_books
from service.store.database import Database, Session

TABLE, CURRENCY = "VIP-1", "USD"
ACROSS_THE_QUARTER = "T2"
_TERMS = TermsOffered(
    programme="Rolling 125",
    commission=Decimal("0.0125"),
    withholding=Decimal("0.05"),
    rebate=(TierOffered(from_=Decimal(50_000), rate=Decimal("0.05")),),
)
_FRONT_MONEY, _TRAY, _LIMIT = Decimal(500_000), Decimal(1_000_000), Decimal(750_000)
_HANDS_A_NIGHT = 40
_PAY_DAY = 10
_NEVER_PAYS = 10  # One regular in so many.
_EVENING = timedelta(hours=13)


def open_vip_room(database: Database, property_id: str, first: date) -> None:
    """Its table and cage, and a credit limit for each of the floor's regulars, as far as they are missing."""
    cage, opens_at = cage_id(property_id, CURRENCY), CALENDAR.start_of(first)
    with database.session() as session:
        present = {cutoff.setup.table for cutoff in list_books(session, property_id)}
    if TABLE not in present:
        table = NewTable(id=TABLE, property=property_id, pit="vip", game=Game.PUNTO_BANCO, currency=CURRENCY)
        open_table(database, SIMULATOR, table, opens_at)
    if cage not in present:
        open_cage(database, SIMULATOR, property_id, CURRENCY, opens_at, opens_at)
    with database.transaction() as session:
        pen = Pen(session, cage, "simulated-limits", opens_at)
        for patron in REGULARS:
            pen.note(COUNT_ROOM, SetLimit(at=opens_at, patron=patron, limit=_LIMIT))
        pen.flush()


def repay_markers(database: Database, property_id: str, days: Period) -> None:
    """On each month's tenth the regulars pay what is over 30 days old, but for a few who never do."""
    cage = cage_id(property_id, CURRENCY)
    catch_up(database, cage, simulated_now=CALENDAR.start_of(days.first))
    for day in (day for day in days_between(days.first, days.last) if day.day == _PAY_DAY):
        aged = aging(database, cage, day).document()["items"]
        due = {row["patron"]: Decimal(row["total"]) - Decimal(row["days_0_30"]) for row in aged}
        with database.transaction() as session:
            pen = Pen(session, cage, f"simulated-payments-{day}", CALENDAR.start_of(day) + _EVENING)
            if not pen.has_written_before():
                for patron in sorted(set(filter(due.get, due)) - set(REGULARS[::_NEVER_PAYS])):
                    _move(pen, patron, CageMovementType.MARKER_PAYMENT, due[patron], Tender.BANK)
                pen.flush()


def play_trips(database: Database, property_id: str, quarter: Period, last: date) -> None:
    """One in the quarter's first month, and one over its end, which is left open if it reaches past `last`."""
    trips = (("T1", "V1", quarter.first + 20 * DAY), (ACROSS_THE_QUARTER, "V2", quarter.last - DAY))
    for trip, patron, first in trips:
        with database.transaction() as session:
            cage = Pen(
                session, cage_id(property_id, CURRENCY), f"simulated-{trip}", CALENDAR.start_of(first) + _EVENING
            )
            if not cage.has_written_before():
                _play_trip(session, cage, trip, patron, Period(trip, first, first + 3 * DAY), last)


def _play_trip(session: Session, cage: Pen, trip: str, patron: str, nights: Period, last: date) -> None:
    move = partial(_move, cage, patron)
    cage.note(CASHIER, StartTrip(at=cage.now, id=trip, patrons=(patron,), terms=_TERMS))
    move(CageMovementType.DEPOSIT, _FRONT_MONEY, Tender.BANK)
    move(CageMovementType.ROLLING_OUT, _FRONT_MONEY, Tender.FRONT_MONEY)
    rolling, cash_chips = _FRONT_MONEY, Decimal()
    for day in days_between(nights.first, min(nights.last, last)):
        cage.flush()
        table = Pen(session, TABLE, f"simulated-{day}", CALENDAR.start_of(day) + _EVENING + timedelta(hours=1))
        lost, won = _play_night(table, patron, Random(f"{trip} {day}"))
        rolling, cash_chips, cage.now = rolling - lost, cash_chips + won, table.now
        if day < nights.last and cash_chips:
            move(CageMovementType.ROLLING_OUT, cash_chips, Tender.CHIPS)
            rolling, cash_chips = rolling + cash_chips, Decimal()
    if nights.last <= last:
        move(CageMovementType.ROLLING_IN, rolling, Tender.FRONT_MONEY)
        move(CageMovementType.DEPOSIT, cash_chips, Tender.CHIPS)
        cage.note(CASHIER, SettleTrip(at=cage.tick(), trip=trip, tender=Tender.FRONT_MONEY))
    cage.flush()


def _move(cage: Pen, patron: str, movement: CageMovementType, amount: Decimal, tender: Tender) -> None:
    cage.note(CASHIER, RecordCageMovement(at=cage.tick(), type=movement, patron=patron, amount=amount, tender=tender))


def _play_night(pen: Pen, patron: str, random: Random) -> tuple[Decimal, Decimal]:
    """The rolling chips that the patron lost, and the cash chips won."""
    last, major = pen.table().shifts.latest, pen.table().setup.currency.major
    opener = _TRAY if last is None or last.closer is None else major(last.closer)
    pen.note(SUPERVISOR, OpenShift(at=pen.now, name="swing", opener=opener))
    shoe = ShuffledShoe(8, random)
    pen.note(TERMINAL, OpenShoe(at=pen.tick(), burn=shoe.burn))
    for cards in islice(shoe.punto_hands(), _HANDS_A_NIGHT):
        bet, stake = random.choice((Bet.BANKER, Bet.PLAYER)), Decimal(1000 * random.randint(2, 10))
        offer = Offer(patron=patron, seat=1, bet=bet, amount=stake, stake_type=StakeType.ROLLING)
        pen.note(TERMINAL, RecordHand(at=pen.tick(90), dealer="D30", cards=cards, wagers=(offer,)))
    shift = pen.table().shifts[pen.table().shifts.count]
    pen.note(SUPERVISOR, CloseShift(at=pen.tick(), shift=shift.number, closer=major(shift.tray)))
    pen.note(COUNT_ROOM, CountBox(at=pen.tick(600), shift=shift.number, cash=Decimal()))
    pen.flush()
    lost = major(shift.rolling.chips if shift.rolling else 0)
    return lost, lost - (major(shift.tray) - opener)
