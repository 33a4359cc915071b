"""Shifts: what was counted, what the books expected, and the walk from one win to the other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import date, datetime
from enum import StrEnum

from service.books.format.documents import Document, from_document, to_document
from service.books.table.shift import Movements, Shift
from service.books.table.state import TableSetup
from service.money import Amount, nearest
from service.refusals import NotFound
from service.reports.days.summing import read_rules
from service.reports.days.tally import expected_win, play_of
from service.reports.figures import FIGURES, TRAY_FIGURES, Figures, cells
from service.reports.sheets import row_document
from service.store.books import Cutoff, list_tables, read_cutoff
from service.store.database import Database, Session
from service.store.history import StoredShelf
from service.store.pages import Page, page
from service.store.properties import read_property

SHIFT_FIGURES = (*TRAY_FIGURES, *FIGURES)


class ShiftStatus(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    COUNTED = "counted"


@dataclass(frozen=True, slots=True)
class ShiftFilter:
    """`first` and `last` are gaming days."""

    uncounted: bool | None = None
    first: date = date.min
    last: date = date.max
    waiting: bool = False


@dataclass(frozen=True, slots=True)
class ShiftHeading:
    table: str
    shift: int
    name: str | None
    game: str
    currency: str
    status: ShiftStatus
    gaming_day: date
    booked_day: date
    opened_at: datetime
    closed_at: datetime | None


@dataclass(frozen=True, slots=True)
class Holding:
    """A tray or a box. Until it is counted, `expected` is what it should hold now."""

    expected: Amount
    counted: Amount | None
    over_short: Amount | None


@dataclass(frozen=True, slots=True)
class WalkLine:
    """A line that is a `total` is the sum of the total before it and the lines between. Null awaits a count."""

    line: str
    label: str
    amount: Amount | None
    total: bool = False


@dataclass(frozen=True, slots=True)
class Reconciliation:
    """Each `_seq` is the entry that stands, which is the one to void in order to replace it.

    `rolling_tray` is the rolling chips among those of `tray`, when the opener and the closer both give `rolling`.
    """

    opener_seq: int
    closer_seq: int | None
    count_seq: int | None
    tray: Holding
    box: Holding
    cagnotte_box: Holding | None
    rolling_tray: Holding | None
    movements: Movements
    walk: tuple[WalkLine, ...]


def table_shifts(database: Database, table: str, only: ShiftFilter, after: int, limit: int) -> Page[Document]:
    with database.snapshot() as session:
        session.plan_by_keys()
        found = _shifts(session, [read_cutoff(session, table)], only, (table, after), limit)
    return page(found, limit, lambda shift: (shift["shift"],))


def property_shifts(
    database: Database, property_id: str, only: ShiftFilter, after: tuple[str, int], limit: int
) -> Page[Document]:
    with database.snapshot() as session:
        session.plan_by_keys()
        cutoffs = list_tables(session, read_property(session, property_id).id)
        found = _shifts(session, cutoffs, only, after, limit)
    return page(found, limit, lambda shift: (shift["table"], shift["shift"]))


def read_shift(database: Database, table: str, number: int) -> Document:
    with database.snapshot() as session:
        session.plan_by_keys()
        cutoff = read_cutoff(session, table)
        shift = StoredShelf(session, cutoff.setup, Shift).numbered(number)
        if shift is None:
            raise NotFound("unknown_shift", f"Table {table!r} has no shift {number}.")
        (figures,) = _figures(session, [(cutoff, shift)])
        within = {"first_seq": shift.first_seq, "last_seq": shift.last_seq}
        seqs = dict(session.rows("shift_counts_standing", table=table, shift=number, **within))
    tray, box = _holding(shift.tray, shift.closer), _holding(shift.drop_box, shift.cash)
    rolling_shortage = shift.rolling_shortage()
    reconciliation = Reconciliation(
        opener_seq=seqs["opener"],
        closer_seq=seqs.get("closer"),
        count_seq=seqs.get("count"),
        tray=tray,
        box=box,
        cagnotte_box=None if cutoff.setup.game.house_banked else _holding(shift.cagnotte_box, shift.cagnotte),
        rolling_tray=None if rolling_shortage is None else _holding(rolling_shortage, shift.rolling_closer),
        movements=shift.movements,
        walk=tuple(_walk(figures, tray, box)),
    )
    currency = cutoff.setup.currency
    every_type = {"movements": {name: currency.format(total) for name, total in asdict(shift.movements).items()}}
    return _described(cutoff.setup, shift, figures) | to_document(reconciliation, currency) | every_type


def _shifts(
    session: Session, cutoffs: Sequence[Cutoff[TableSetup]], only: ShiftFilter, after: tuple[str, int], limit: int
) -> list[Document]:
    by_table = {cutoff.setup.table: cutoff for cutoff in cutoffs}
    today = cutoffs[0].setup.calendar.gaming_day(session.now()).isoformat() if only.waiting and cutoffs else None
    rows = session.rows(
        "shifts",
        tables=list(by_table),
        after_table=after[0],
        after_number=after[1],
        uncounted=only.uncounted,
        waiting_on=today,
        first=only.first.isoformat(),
        last=only.last.isoformat(),
        limit=limit + 1,
    )
    found = [(by_table[row.table_id], row.state) for row in rows]
    shifts = [(cutoff, from_document(state, Shift, cutoff.setup.currency)) for cutoff, state in found]
    return [
        _described(cutoff.setup, shift, figures)
        for (cutoff, shift), figures in zip(shifts, _figures(session, shifts), strict=True)
    ]


def _figures(session: Session, shifts: Sequence[tuple[Cutoff[TableSetup], Shift]]) -> list[Figures]:
    """In three queries, however many shifts there are."""
    asked = {
        "tables": [cutoff.setup.table for cutoff, _ in shifts],
        "shifts": [shift.number for _, shift in shifts],
        "firsts": [shift.first_seq for _, shift in shifts],
        "lasts": [shift.last_seq for _, shift in shifts],
        "days": [_last_day(cutoff.setup, shift) for cutoff, shift in shifts],
        "ends": [shift.ends_at for _, shift in shifts],
    }
    stakes, versions = defaultdict(list), set()
    for row in session.rows("shifts_wagers", **asked):
        stakes[row.table_id, row.shift].append(row)
        versions.add((row.table_id, row.rules_version))
    rules = read_rules(session, [cutoff for cutoff, _ in shifts], versions)
    figures = []
    for (cutoff, shift), row in zip(shifts, session.rows("shifts_play", **asked), strict=True):
        table = cutoff.setup.table
        expected = nearest(expected_win(stakes[table, shift.number], rules[table].__getitem__))
        summed = Figures(play_of(row._asdict()), shift.counted(), expected, row.outstanding)
        figures.append(summed.at(cutoff.setup.game))
    return figures


def _last_day(setup: TableSetup, shift: Shift) -> date:
    return setup.calendar.gaming_day(shift.ends_at) if shift.ends_at else date.max


def _described(setup: TableSetup, shift: Shift, figures: Figures) -> Document:
    heading = ShiftHeading(
        table=setup.table,
        shift=shift.number,
        name=shift.name,
        game=setup.game.value,
        currency=setup.currency.code,
        status=_status(shift),
        gaming_day=shift.gaming_day,
        booked_day=shift.booked_day,
        opened_at=shift.starts_at,
        closed_at=shift.ends_at,
    )
    unclosed = {"closer": None} if shift.closer is None else {}
    return to_document(heading) | row_document(cells(figures, setup.currency, SHIFT_FIGURES)) | unclosed


def _status(shift: Shift) -> ShiftStatus:
    if shift.closer is None:
        return ShiftStatus.OPEN
    return ShiftStatus.CLOSED if shift.cash is None else ShiftStatus.COUNTED


def _holding(balance: Amount, counted: Amount | None) -> Holding:
    """A count takes what it found out of the account, so the balance is then what was missing."""
    return Holding(balance + (counted or 0), counted, None if counted is None else -balance)


def _walk(figures: Figures, tray: Holding, box: Holding) -> Iterator[WalkLine]:
    play, counted = figures.play, figures.counted
    expected = play.gross_win + play.commission_collected - play.mispaid
    yield WalkLine("win", "Win from hands", play.win, total=True)
    yield WalkLine("commission_charged", "Less commission charged", -play.commission_charged)
    yield WalkLine("commission_forgiven", "Plus commission forgiven", play.commission_forgiven)
    yield WalkLine("commission_collected", "Plus commission collected", play.commission_collected)
    yield WalkLine("mispaid", "Less mispays, net of recoveries", -play.mispaid)
    yield WalkLine("expected_win", "Win that the count should show", expected, total=True)
    yield WalkLine("tray_over_short", "Tray over or short", tray.over_short)
    yield WalkLine("box_over_short", "Drop box over or short", box.over_short)
    yield WalkLine("counted_win", "Counted win", None if counted.uncounted_shifts else counted.counted_win, total=True)
