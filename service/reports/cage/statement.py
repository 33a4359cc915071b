"""A patron's statement: each entry on their account, with the balances that it leaves."""

from datetime import date
from typing import cast

from service.books.book import Setup
from service.books.cage.kinds.movements import CageMovement
from service.books.cage.kinds.settlements import TripSettlement
from service.books.cage.kinds.transfers import MarkerTransfer
from service.books.entry import Entry
from service.books.format import chain
from service.books.format.documents import Document
from service.books.kinds.voids import Void
from service.names import plain_id
from service.reports.cage.papers import CagePaper, heading, local, through
from service.reports.periods.fixed import Fixed
from service.reports.sheets import DAY_COLUMN, Cell, Sheet, count, money, plain, text
from service.store.books import load_cage
from service.store.database import Database

_BALANCES = ("front_money", "markers")
LINES = Sheet(
    "lines",
    "Entries",
    (
        DAY_COLUMN,
        text("time"),
        count("seq", "Entry"),
        text("description"),
        text("tender"),
        money("amount"),
        money("front_money", "Front money held"),
        money("markers", "Markers owed"),
    ),
)
SUMMARY = Sheet("summary", "Balances", (text("balance"), *map(money, ("opening", "added", "taken", "closing"))))

_WORDS = {"rolling_out": "Rolling chips bought", "rolling_in": "Rolling chips returned", "write_off": "Write-off"}


def statement(database: Database, cage: str, patron: str, first: date | None, last: date | None) -> CagePaper:
    """`first` and `last` are booked days. It leaves out reasons and the staff's names, which are the house's own."""
    patron = plain_id(patron) or patron
    with database.snapshot() as session:
        loaded = load_cage(session, cage)
        setup = loaded.book.setup
        fixed = Fixed.read(session, setup.property)
        last = last or max(setup.calendar.gaming_day(loaded.now), first or date.min)
        standing, obstacles = through(session, fixed, last)
        rows = session.rows("cage_statement", cage=cage, patron=patron, first=first or date.min, last=last)
    major, own = setup.currency.major, [row for row in rows if row.text]
    opening = {name: sum(getattr(row, name) for row in rows if not row.text) for name in _BALANCES}
    held, lines = dict(opening), []
    for row in own:
        held = {name: held[name] + getattr(row, name) for name in _BALANCES}
        lines.append(_line(chain.read(row.text, setup), setup) | {name: major(held[name]) for name in _BALANCES})
    summary = SUMMARY.filled(
        {
            "balance": LINES.only(name).columns[0].label,
            "opening": major(opening[name]),
            "added": major(sum(max(getattr(row, name), 0) for row in own)),
            "taken": major(sum(max(-getattr(row, name), 0) for row in own)),
            "closing": major(held[name]),
        }
        for name in _BALANCES
    )
    remarks = [f"Amounts in {setup.currency.code}. A marker that is still held at a table is not shown."]
    facts: Document = {"patron": patron, "currency": setup.currency.code, "from": plain(first), "to": plain(last)}
    for end, balances in (("opening", opening), ("closing", held)):
        facts |= {end: {name: setup.currency.format(amount) for name, amount in balances.items()}}
    return CagePaper(
        f"Statement of {patron}",
        heading(fixed, f"{first} to {last}" if first else f"to {last}", last, remarks),
        [LINES.filled(lines), summary],
        obstacles,
        fixed.dated(last),
        standing=standing,
        about={"patron": patron, "currency": setup.currency.code},
        facts=facts,
    )


def _line(entry: Entry, setup: Setup) -> dict[str, Cell]:
    body = entry.body.original if isinstance(entry.body, Void) else entry.body
    if isinstance(body, MarkerTransfer):
        description, tender = f"Marker from table {body.cites.table}", None
    elif isinstance(body, TripSettlement):
        description, tender = f"{'Difference on' if body.earlier else 'Settlement of'} trip {body.trip}", body.tender
    else:
        movement = cast(CageMovement, body)
        description, tender = _WORDS.get(movement.type) or text(movement.type).label, movement.tender
    return {
        "day": entry.booked_day,
        "time": local(setup.calendar, entry.at),
        "seq": entry.seq,
        "description": description if entry.voids is None else f"{description}: entry {entry.voids} taken back",
        "tender": tender and tender.value,
        "amount": setup.currency.major(entry.body.particulars().amount or 0),
    }
