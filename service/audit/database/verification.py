"""Verifying the database: all of it as it stood at one moment, however the tables play on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from psycopg import sql

from service.audit.checks.claims import lacking
from service.audit.checks.faults import Check, Fault, Superseded, Verdict, causes
from service.audit.checks.parallel import Progress, run_tasks
from service.audit.checks.recount import Task
from service.audit.database.stored_finance import finance_faults
from service.audit.database.stored_groups import GroupFindings, verify_groups
from service.audit.database.stored_rows import PROJECTIONS, on_relation
from service.audit.database.stored_seals import read_claims
from service.audit.database.stored_table import StoredTable
from service.processes import Advance
from service.refusals import NotFound
from service.reports.revenue.months import Earned
from service.seals.signing import Keyring
from service.store.books import unknown_table
from service.store.database import Database, Session


@dataclass(frozen=True, slots=True)
class _Outcome:
    property: str
    faults: list[Fault]
    superseded: list[Superseded]
    earned: Earned


@dataclass(frozen=True, slots=True)
class _InSnapshot:
    """Verifies a table on a connection of its own that shares the caller's snapshot."""

    url: str
    snapshot: str
    closed_days: Mapping[str, frozenset[date]]

    def __call__(self, task: Task, advance: Advance) -> _Outcome:
        with Database(self.url, pool_size=1) as database, database.snapshot() as session:
            session.connection.execute(sql.SQL("SET TRANSACTION SNAPSHOT {}").format(self.snapshot))
            audit = StoredTable(session, task)
            audit.verify(self.closed_days[task.property], advance)
        return _Outcome(task.property, audit.faults.listed(), audit.superseded, audit.earned())


def verify_database(
    database: Database,
    keys: Keyring,
    property_id: str | None = None,
    table_id: str | None = None,
    *,
    known_seals: Iterable[str] = (),
    progress: Progress = lambda done, total: None,
    processes: int | None = None,
) -> Verdict:
    """`known_seals` are digests that were kept outside the database, and must still be in it."""
    with database.snapshot() as session:
        snapshot = session.value("share_snapshot")
        sizes = tables_in_scope(session, property_id, table_id)
        only = None if table_id is None else frozenset([table_id])
        claims = {casino: read_claims(session, casino, keys, tables=only) for casino in sizes}
        tasks = [
            (
                Task(property=casino, table=table, claims=tuple(claims[casino].by_table.pop(table, ()))),
                range(1, size + 1),
            )
            for casino, tables in sizes.items()
            for table, size in tables.items()
        ]
        work = _InSnapshot(database.url, snapshot, {casino: each.closed_days() for casino, each in claims.items()})
        outcomes = run_tasks(work, tasks, progress, processes)
        faults = [fault for outcome in outcomes for fault in outcome.faults]
        for casino, each in claims.items():
            own = [outcome for outcome in outcomes if outcome.property == casino]
            is_counted = table_id is None and not each.by_table and not any(outcome.faults for outcome in own)
            earned = Earned.total(outcome.earned for outcome in own) if is_counted else None
            faults += finance_faults(session, casino, each.locks, earned)
        seals, groups = {casino: each.digests for casino, each in claims.items()}, GroupFindings()
        if property_id is None and table_id is None:
            unsound = {fault.property for fault in faults} | {casino for casino in claims if claims[casino].faults}
            groups = verify_groups(session, keys, seals, unsound)
            faults += [*groups.faults, *_strays(session)]
    for casino, each in claims.items():
        faults += each.faults.listed()
        faults += [Fault(Check.SEAL, casino, table, None, "this sealed table is missing") for table in each.by_table]
    faults += lacking(known_seals, [*seals.values(), groups.digests])
    return Verdict(
        tables=len(tasks),
        entries=sum(len(numbers) for _, numbers in tasks),
        reports=sum(each.reports for each in claims.values()),
        seals=sum(map(len, seals.values())) + len(groups.digests),
        faults=causes(faults),
        superseded=tuple(sorted(each for outcome in outcomes for each in outcome.superseded)),
    )


def tables_in_scope(session: Session, property_id: str | None, table_id: str | None) -> dict[str, dict[str, int]]:
    """The length of each table's journal, by property."""
    sizes: dict[str, dict[str, int]] = {}
    for row in session.rows("journal_lengths", property=property_id, table=table_id):
        sizes.setdefault(row.property, {}).update({} if row.id is None else {row.id: row.length})
    if not sizes and table_id is not None:
        if property_id is None:
            raise unknown_table(table_id)
        raise NotFound("unknown_table", f"There is no table {table_id!r} at a property {property_id!r}.")
    if not sizes and property_id is not None:
        raise NotFound("unknown_property", f"There is no property {property_id!r}.")
    return sizes


def _strays(session: Session) -> list[Fault]:
    return [
        Fault(Check.PROJECTION, None, row.table_id, None, f"{relation} has rows of this table, which does not exist")
        for relation in ("journal", *PROJECTIONS)
        for row in session.connection.execute(on_relation("stray_tables", relation))
    ]
