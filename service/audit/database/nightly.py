"""The workers' verification of what is new, once a gaming day for each table, and its latest results."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import msgspec

from service.audit.checks.faults import Fault, Superseded, causes
from service.audit.checks.opening_state import OpeningState, read_state, state_of
from service.audit.checks.recount import Task
from service.audit.database.stored_finance import faults_of_last_lock
from service.audit.database.stored_seals import read_claims
from service.audit.database.stored_table import StoredTable, reached_after, texts_of
from service.books.calendar import DAY
from service.books.format.documents import canonical, from_document, to_document
from service.reports.days.closing import due_days
from service.seals.signing import Keyring
from service.store.announcements import EventType, announce
from service.store.database import Database, Session
from service.store.properties import Property, list_properties, read_property

TABLES_A_TICK = 50
SHOES_KEPT = 50
"""A new entry in a shoe older than these has its table verified from the start."""

_WAIT_FOR_REPORTS = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class TableVerified:
    """The last run checked `entries` entries, up to entry `through`. A table that has had none has nulls.

    `unverified_entries` are those past `through`, of which nothing is known yet.
    """

    table: str
    property: str
    verified_at: datetime | None
    through: int | None
    entries: int | None
    faults: tuple[Fault, ...]
    unverified_entries: int


@dataclass(frozen=True, slots=True)
class Verification:
    """`verified_at` is the time of the latest run on any table, and `faults` has each table's, once each.

    `superseded` has the revisions that were sealed with wrong figures and have been put right. They are no faults.
    """

    verified_at: datetime | None
    unverified_tables: int
    faults: tuple[Fault, ...]
    tables: tuple[TableVerified, ...]
    superseded: tuple[Superseded, ...]
    unverified_entries: int


@dataclass(frozen=True, slots=True)
class Waiting:
    """`since` is the table's last verification, or when it was set up if it has had none."""

    property: str
    table: str
    since: datetime


def latest_verification(
    session: Session, property_id: str | None = None, within: Collection[str] | None = None
) -> Verification:
    """`within` leaves out all other properties."""
    rows = session.rows("verifications", property=property_id, within=None if within is None else list(within))
    tables = tuple(map(_verified, rows))
    superseded = sorted(from_document(each, Superseded) for row in rows for each in row.superseded or ())
    times = [table.verified_at for table in tables if table.verified_at]
    faults = causes(fault for table in tables for fault in table.faults)
    behind = sum(table.unverified_entries for table in tables)
    return Verification(max(times, default=None), len(tables) - len(times), faults, tables, tuple(superseded), behind)


def last_verification(session: Session) -> tuple[datetime | None, int]:
    """When any table was last verified, and how many faults the latest runs found. It is one cheap query."""
    row = session.row("last_verification")
    return row.verified_at, row.faults


def furthest_behind(session: Session) -> list[Waiting]:
    """Each property's table that has gone longest without a verification."""
    return [Waiting(*row) for row in session.rows("furthest_behind")]


def tables_due(database: Database) -> list[str]:
    """The next tables to verify, a bounded number for each property."""
    with database.session() as session:
        return [table for casino in list_properties(session) for table in _due(session, casino)[:TABLES_A_TICK]]


def most_to_verify(database: Database, table_id: str) -> int:
    """How many entries a verification reads if it has no checkpoint to start from."""
    with database.session() as session:
        return int(session.value("journal_length", table=table_id))


def verify_new(database: Database, keys: Keyring, table_id: str) -> None:
    """Verify what the table has had since its last sound run. It does nothing unless that is due and not in hand."""
    with database.transaction() as session:
        session.allow_idling()
        if not session.value("try_verification_lock", table=table_id):
            return
        casino = read_property(session, session.value("property_of_table", table=table_id))
        if table_id in _due(session, casino):
            with database.snapshot() as snapshot:
                result = _verify(snapshot, keys, casino.id, table_id)
            session.run("store_verification", table=table_id, **result)
            if faults := msgspec.json.decode(str(result["faults"])):
                found = {"table": table_id, "faults": faults}
                announce(session, EventType.VERIFICATION_FAILED, casino.id, found, table_id)


def _verified(row: Any) -> TableVerified:
    faults = tuple(from_document(fault, Fault) for fault in row.faults or ())
    return TableVerified(row.id, row.property, row.verified_at, row.through, row.entries, faults, row.unverified)


def _due(session: Session, casino: Property) -> list[str]:
    now = session.now()
    today = casino.calendar.gaming_day(now)
    since = casino.calendar.start_of(today)
    tables = [row.id for row in session.rows("tables_to_verify", property=casino.id, since=since)]
    if tables and now < since + _WAIT_FOR_REPORTS and due_days(session, casino, today - DAY, limit=1):
        return []  # Last night's report is about to be built, and is to be verified too.
    return tables


def _verify(session: Session, keys: Keyring, property_id: str, table_id: str) -> dict[str, object]:
    start, after_seal = _resume(session, property_id, table_id)
    after = start.head.seq if start else 0
    is_first = table_id == session.value("first_table", property=property_id)
    claims = read_claims(session, property_id, keys, after=after_seal, tables=frozenset([table_id]), totals=is_first)
    earlier = texts_of(session, table_id, {seq for seq in reached_after(session, table_id, after) if seq <= after})
    task = Task(
        property=property_id, table=table_id, claims=tuple(claims.by_table[table_id]), start=start, earlier=earlier
    )
    audit = StoredTable(session, task)
    audit.verify(claims.closed_days(), lambda count: None)
    faults = causes([*claims.faults.listed(), *audit.faults.listed()])
    if is_first and not faults:
        faults = causes(faults_of_last_lock(session, property_id))
    # After a fault the old checkpoint stays, so that each night finds the fault again until it is put right.
    checkpoint = None
    if (book := audit.book) and not faults:
        checkpoint = canonical(
            state_of(book, audit.sums, start.first_shoe if start else 0, shoes_kept=SHOES_KEPT).document()
        )
    return {
        "through": audit.walk.seq,
        "entries": audit.walk.seq - after,
        "faults": canonical([to_document(fault) for fault in faults]),
        "superseded": canonical([to_document(each) for each in audit.superseded]),
        "last_seal": claims.last_seal if checkpoint else None,
        "checkpoint": checkpoint,
    }


def _resume(session: Session, property_id: str, table_id: str) -> tuple[OpeningState | None, int]:
    """The state to start from, and the last seal that need not be read again."""
    row = session.row("checkpoint", table=table_id)
    try:
        start = read_state(msgspec.json.decode(row.checkpoint))
    except Exception:  # There is none, or it is damaged, or another release wrote it. It only saves time.
        return None, 0
    new = session.row("reach_of_new_entries", table=table_id, after=start.head.seq)
    if new.shoe is not None and new.shoe < start.first_shoe:
        return None, 0
    # The last seal is read again to show that it is still there, and so are those of the days that have new entries.
    untouched = session.value("seals_before_day", property=property_id, day=new.day)
    return start, max(min(row.last_seal - 1, untouched), 0)
