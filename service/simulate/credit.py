"""The cage's credit: who may draw markers, and when they pay."""

from datetime import date, timedelta
from decimal import Decimal

from service.admin.tables import open_cage
from service.books.cage.kinds.limits import SetLimit
from service.books.cage.kinds.movements import CageMovementType, RecordCageMovement
from service.books.cage.tenders import Tender
from service.floor.cages import catch_up
from service.names import cage_id
from service.reports.cage.aging import aging
from service.simulate.patrons import REGULARS
from service.simulate.simulation import Simulation
from service.simulate.staff import CASHIER, COUNT_ROOM, SIMULATOR, Pen
from service.store.books import list_cages
from service.store.database import Database

_ON_CREDIT = [patron.id for patron in REGULARS if patron.has_credit]
_SLOW_PAYERS = _ON_CREDIT[::5]
_LIMIT_IN_MINIMUMS = 500
_PAY_DAY = 10
_AFTER_PLAY = timedelta(hours=20)


def cage_of(casino: Simulation) -> str:
    return cage_id(casino.property, casino.tables[0].currency)


def open_credit(database: Database, casino: Simulation) -> None:
    """Open the cage and set the regulars' limits, as far as they are missing."""
    table, opens_at = casino.tables[0], casino.calendar.start_of(casino.first)
    with database.session() as session:
        present = list_cages(session, casino.property)
    if not present:
        open_cage(database, SIMULATOR, casino.property, table.currency, opens_at, opens_at)
    with database.transaction() as session:
        pen = Pen(session, cage_of(casino), "simulated-limits", opens_at)
        for patron in _ON_CREDIT:
            pen.note(
                COUNT_ROOM, SetLimit(at=opens_at, patron=patron, limit=table.rules["min_bet"] * _LIMIT_IN_MINIMUMS)
            )
        pen.flush()


def follow_markers(database: Database, casino: Simulation, day: date) -> None:
    """Take in the night's. Once a month patrons pay what is over 30 days old, and a few only what is over 90."""
    cage, now = cage_of(casino), casino.calendar.start_of(day) + _AFTER_PLAY
    catch_up(database, cage, simulated_now=now)
    if day.day != _PAY_DAY:
        return
    aged = aging(database, cage, day).document()["items"]
    with database.transaction() as session:
        pen = Pen(session, cage, f"simulated-payments-{day}", now)
        if not pen.has_written_before():
            for row in aged:
                overdue = Decimal(row["total"]) - Decimal(row["days_0_30"])
                if due := Decimal(row["over_90"]) if row["patron"] in _SLOW_PAYERS else overdue:
                    move(pen, row["patron"], CageMovementType.MARKER_PAYMENT, due, Tender.BANK)
            pen.flush()


def move(cage: Pen, patron: str, movement: CageMovementType, amount: Decimal, tender: Tender) -> None:
    """Note a movement at the cage, unless it is of nothing."""
    if amount:
        request = RecordCageMovement(at=cage.tick(), type=movement, patron=patron, amount=amount, tender=tender)
        cage.note(CASHIER, request)
