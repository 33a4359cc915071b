"""The cage, as its patrons and the hands stored grow."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from itertools import islice
from random import Random
from statistics import median

from benchmarks.play import body, endless
from benchmarks.results import cost_of, show
from benchmarks.rig import PITBOOK, Rig
from service.books.actors import Actor, Role
from service.books.cage.kinds.movements import CageMovementType, RecordCageMovement
from service.books.cage.tenders import Tender
from service.floor.writing import Event, record_batch
from service.names import cage_id
from service.store.database import Database

_CASHIER = Actor("benchmark", frozenset({Role.CAGE}))
_FEW, _SOME, _MANY = 100, 10_000, 100_000
_MOVEMENTS = 300
_TRIPS, _HANDS_A_TABLE = 15, 300
_EVENTS_A_BATCH = 500
_TERMS = {"commission": "0.0125", "rebate": [{"from": "0", "rate": "0.05"}]}


def with_many_patrons(rig: Rig) -> None:
    """Three cages differ only in how many patrons have an account and a marker. Their movements take turns."""
    with rig.scheduler_paused():
        cages = {patrons: _filled_cage(rig, patrons) for patrons in (_FEW, _SOME, _MANY)}
    rig.wait_for_workers()
    rig.settle()
    random = Random(1)
    rounds = [
        [_movement(rig, cages[size], random.randrange(size)) for size in (_FEW, _MANY)] for _ in range(_MOVEMENTS)
    ]
    few, many = map(median, zip(*rounds, strict=True))
    result = f"{many * 1000:.1f} ms, {many / few:.2f} x its {few * 1000:.1f} ms with {_FEW}"
    show(f"A cage movement, with {_MANY:,} patrons", result, "within 1.5 x", many <= 1.5 * few)

    some, many = (
        median(rig.seconds(f"/v1/properties/{cages[size]}/markers") for _ in range(3)) for size in (_SOME, _MANY)
    )
    command = [*PITBOOK, "cage", "markers", cages[_MANY].partition("/")[0], "USD", "--json"]
    peak_mb = cost_of(command, rig.environment).peak_mb
    result = f"{many:.1f} s, {many / some:.1f} x a tenth of them, {peak_mb:.0f} MB"
    show(f"Aging {_MANY:,} patrons' markers", result, "about 10 x; under 300 MB", many <= 12 * some and peak_mb < 300)


def trips(rig: Rig, property_id: str, tables: Sequence[str], day: date, hands: int, hand_seconds: float) -> None:
    """Each trip's patron plays rolling chips at three of the tables, late on `day`."""
    cage, ends = f"/v1/properties/{cage_id(property_id, 'USD')}", datetime.combine(day, time(23), UTC)
    starts = (ends - timedelta(days=3)).isoformat()
    rig.call("POST", f"/v1/properties/{property_id}/cages", {"currency": "USD", "opens_at": starts})
    reading, settling = [], []
    with rig.scheduler_paused():
        for number in range(_TRIPS):
            patron = f"V{number}"
            rig.call("POST", f"{cage}/trips", {"at": starts, "id": patron, "patrons": [patron], "terms": _TERMS})
            for table in tables[number : number + 3]:
                _play(rig, table, patron, ends - timedelta(hours=1))
            reading.append(rig.seconds(f"{cage}/trips/{patron}"))
            settling.append(rig.seconds(f"{cage}/trips/{patron}/settle", {"at": ends.isoformat(), "tender": "bank"}))
    rig.wait_for_workers()
    read, settled = median(reading), median(settling)
    times = max(read, settled) / hand_seconds
    result = f"read {read * 1000:.0f} ms, settled {settled * 1000:.0f} ms, at most {times:.1f} x a hand"
    show(f"A trip of {3 * _HANDS_A_TABLE} hands, with {hands:,} stored", result, "within 10 x", times <= 10)


def _play(rig: Rig, table: str, patron: str, at: datetime) -> None:
    wager = {"patron": patron, "bet": "banker", "amount": "5000", "stake_type": "rolling"}
    hands = (body(hand)[1] | {"at": at.isoformat(), "wagers": [wager]} for hand in endless() if hand)
    events = [{"key": f"{patron}-{n}", "type": "hands", "body": next(hands)} for n in range(_HANDS_A_TABLE)]
    rig.call("POST", f"/v1/tables/{table}/batch", {"events": events})


def _filled_cage(rig: Rig, patrons: int) -> str:
    property_id = f"cage-{patrons}"
    rig.add_tables(property_id, 10)
    rig.call("POST", f"/v1/properties/{property_id}/cages", {"currency": "USD"})
    cage, events = cage_id(property_id, "USD"), _accounts(patrons)
    with Database(rig.postgres.service_url(), pool_size=1) as database:
        while batch := list(islice(events, _EVENTS_A_BATCH)):
            record_batch(database, _CASHIER, cage, batch)
    return cage


def _accounts(patrons: int) -> Iterator[Event]:
    """Each patron has front money, and a marker against it."""
    for number in range(patrons):
        for movement in (CageMovementType.DEPOSIT, CageMovementType.MARKER):
            amount = Decimal(10_000 if movement is CageMovementType.DEPOSIT else 1 + number % 5000)
            request = RecordCageMovement(type=movement, patron=f"P{number}", amount=amount, tender=Tender.CHIPS)
            yield Event(f"{movement}-{number}", request)


def _movement(rig: Rig, cage: str, patron: int) -> float:
    """A marker, which has the most to check."""
    marker = {"type": "marker", "patron": f"P{patron}", "amount": "1", "tender": "chips"}
    return rig.seconds(f"/v1/properties/{cage}/movements", marker)
