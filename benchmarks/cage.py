"""The cage, as its patrons and the hands stored grow."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from itertools import islice
from random import Random
from statistics import median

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


def trips(rig: Rig, property_id: str, table: str, day: date, hands: int, hand_seconds: float) -> None:
    """Each is the trip, over the last three days, of a patron who played at `table` on `day`."""
    cage, ends = f"/v1/properties/{cage_id(property_id, 'USD')}", datetime.combine(day, time(23), UTC)
    starts = (ends - timedelta(days=3)).isoformat()
    rig.call("POST", f"/v1/properties/{property_id}/cages", {"currency": "USD", "opens_at": starts})
    played = rig.call("GET", "/v1/hands", table=table, limit=1000, **{"from": day, "to": day})["items"]
    patrons = sorted({wager["patron"] for hand in played for wager in hand["wagers"]})
    reading, settling = [], []
    for patron in patrons:
        rig.call("POST", f"{cage}/trips", {"at": starts, "id": patron, "patrons": [patron], "terms": _TERMS})
        reading.append(rig.seconds(f"{cage}/trips/{patron}"))
        settling.append(rig.seconds(f"{cage}/trips/{patron}/settle", {"at": ends.isoformat(), "tender": "bank"}))
    wagers = median(
        len(rig.call("GET", "/v1/hands", patron=each, limit=1000, **{"from": day})["items"]) for each in patrons
    )
    read, settled = median(reading), median(settling)
    times = max(read, settled) / hand_seconds
    result = f"read {read * 1000:.0f} ms, settled {settled * 1000:.0f} ms, at most {times:.1f} x a hand"
    show(f"A trip of {wagers:,.0f} or more hands, of {hands:,} stored", result, "within 10 x", times <= 10)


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
    body = {"type": "marker", "patron": f"P{patron}", "amount": "1", "tender": "chips"}
    return rig.seconds(f"/v1/properties/{cage}/movements", body)
