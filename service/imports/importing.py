"""An import from start to end: read, gather, settle, compare with the books, check, and only then write."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from service.books.actors import Actor, Role
from service.imports.booking.booked import copy_booked
from service.imports.booking.checking import Checker, Totals
from service.imports.booking.matching import Matcher
from service.imports.booking.recording import Booker
from service.imports.booking.settling import settle_hands, settlers
from service.imports.booking.shoes import plan_shoes
from service.imports.faults import Rejection, Unreadable
from service.imports.files.columns import TIME_FIELDS, Layout
from service.imports.files.opening import Log
from service.imports.options import Orders, Reading
from service.imports.rows.blocks import read_blocks, spooled, spooling
from service.imports.rows.clocks import settle_repeated_times
from service.imports.rows.hands import gather_hands, spool_parts
from service.imports.rows.parts import UNNAMED, Precision, RowGroup
from service.imports.rows.reading import RowReader
from service.imports.rows.survey import Survey, survey
from service.imports.rows.voids import Voids
from service.imports.spool import Spool, opened_spool
from service.imports.tables import Tables
from service.processes import Advance
from service.refusals import Conflict, Invalid
from service.store.database import Database, Session

Progress = Callable[[str, int | None], Advance]
"""Told of each stage and its number of steps, it gives what to tell of the steps as they are done."""


@dataclass(frozen=True, slots=True)
class ImportResult:
    """`added` is the hands written. `rejections` reads from disk, since every row of a long log may be bad.

    `voided` is the rows that the log marks as void. `learnt` is how to read other logs of the same source.
    """

    totals: Totals
    added: int
    rejected: int
    rejections: Callable[[], Iterator[Rejection]]
    notes: tuple[str, ...]
    voided: int
    learnt: Reading


def unwatched(_stage: str, _steps: int | None) -> Advance:
    return lambda _done: None


def check_orders(log: Log, orders: Orders) -> None:
    """Refuse, before any database is started, an import that could not be booked."""
    if orders.dry_run:
        return
    if orders.table is None and not log.layout.has("table"):
        raise Invalid("missing_table", "This log names no table. Give --table, or --dry-run to only total it.")
    if not log.layout.has(*TIME_FIELDS):
        raise Invalid(
            "missing_column",
            "Hands are booked by their time, and no column has it. Name one with --map at=COLUMN, "
            "or give --dry-run to only total the log.",
        )


@contextmanager
def imported(
    log: Log, reading: Reading, orders: Orders, database: Database | None, progress: Progress = unwatched
) -> Iterator[ImportResult]:
    """Import a log. With no database it is settled under the default rules."""
    check_orders(log, orders)
    with ExitStack() as stack:
        spool = stack.enter_context(opened_spool())
        session = stack.enter_context(database.session()) if database else None
        tables = Tables(session, orders.table)
        notes = list(log.grid.notes)
        voids = Voids(log.layout)
        blocks = voids.left_out_of(read_blocks(log, notes))
        surveyed = survey(spooling(spool, blocks, progress("Surveying", None)), log.layout, reading)
        if not (surveyed.rows or voids.rows):
            raise Unreadable("no_rows", "This log has a header and no rows. Export it again.")
        _check_survey(log.layout, surveyed, orders)
        actor = Actor(orders.actor, frozenset({Role.TERMINAL}))
        _settle(spool, log, surveyed, voids, tables, actor, progress)
        if session and not orders.dry_run:
            stack.enter_context(_alone(session, spool))
        matcher = _compare(spool, session, tables, surveyed.precision, progress)
        checker = Checker(spool, session, tables, matcher, orders.prior_period)
        totals = checker.check(progress("Checking", spool.count("plan")))
        rejected, added = spool.count("rejections"), 0
        if session and not orders.dry_run and (orders.skip_rejected or not rejected):
            booker = Booker(spool, session, tables, actor, orders.prior_period)
            added = booker.book(progress("Booking", totals.hands - totals.already))
        notes += (*tables.notes(), *voids.notes(), *_notes(log.layout, surveyed, totals))
        if matcher.booked_as_cash:
            notes.append(
                f"Hands that an earlier release booked with every stake as cash chips: {matcher.booked_as_cash:,}. "
                "To give one its types of stake, void it with a replacement."
            )
        yield ImportResult(totals, added, rejected, spool.rejections, tuple(notes), voids.rows, surveyed.learnt)


def _check_survey(layout: Layout, surveyed: Survey, orders: Orders) -> None:
    if surveyed.rows and surveyed.precision is Precision.DAY and not layout.has("number") and not orders.dry_run:
        raise Invalid(
            "missing_column",
            "With no times of day and no hand numbers, a second import could not tell these hands from new ones. "
            "Name a column with --map time=COLUMN or --map number=COLUMN.",
        )


def _settle(
    spool: Spool, log: Log, surveyed: Survey, voids: Voids, tables: Tables, actor: Actor, progress: Progress
) -> None:
    def parts() -> Iterator[RowGroup]:
        reader, tick = RowReader(log, surveyed, tables), progress("Reading", surveyed.rows)
        for block in voids.doubted(spooled(spool)):
            yield from reader.read(block)
            tick(len(block.records))

    with settlers(surveyed.rows) as run:
        spool_parts(spool, parts())
        settle_repeated_times(spool, tables)
        hands = gather_hands(spool, numbered=log.layout.has("number"), timed=log.layout.has(*TIME_FIELDS))
        settle_hands(spool, hands, tables, actor, run, progress("Settling", surveyed.rows))


def _compare(
    spool: Spool, session: Session | None, tables: Tables, precision: Precision, progress: Progress
) -> Matcher:
    tick = progress("Comparing", spool.count("hands"))
    if session:
        copy_booked(spool, session, tables)
    matcher = Matcher(spool, session, tables, precision)
    matcher.claim_booked(tick)
    plan_shoes(spool, tables, precision)
    return matcher


@contextmanager
def _alone(session: Session, spool: Spool) -> Iterator[None]:
    """Two imports of one log in different forms would each find its hands new."""
    try:
        for (table,) in spool.rows("SELECT DISTINCT table_id FROM hands"):
            if not session.value("claim_import", table=table):
                raise Conflict("import_running", f"Another import into {table} is running. Try again when it ends.")
        yield
    finally:
        if not session.connection.closed:
            session.run("release_imports")


def _notes(layout: Layout, surveyed: Survey, totals: Totals) -> Iterator[str]:
    if layout.unused:
        yield f"Columns not used: {', '.join(map(repr, layout.unused))}."
    if not layout.has_wagers:
        yield "No column holds bets, so the hands have no wagers."
    elif not layout.has("patron", "seat"):
        yield f"No column holds patrons or seats, so every wager is of the patron {UNNAMED!r}."
    if layout.has_wagers and surveyed.idle_rows:
        yield f"Rows with a patron or seat but no wager: {surveyed.idle_rows:,}, first at line {surveyed.first_idle}."
    if layout.has_wagers and not layout.has("number"):
        yield "No column holds hand numbers, so each row is a hand of its own."
    if surveyed.short_date:
        order = surveyed.date_order
        yield f"Dates like {surveyed.short_date} were read as {order}. If the year comes first, give --date-order ymd."
    if layout.has(*TIME_FIELDS) and surveyed.precision is Precision.DAY:
        yield "The dates have no times, so each is taken as a gaming day, and its hands are put at its start."
    if totals.doubles:
        first = totals.first_double
        yield f"Hands with the same wager twice: {totals.doubles:,}, first at line {first}. Both wagers count."
