"""A marker that arrives from a table, or the table's void of one. Pitbook records these by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import ClassVar

from service.books.accounts import Account, AccountHolder, Transfer
from service.books.cage.floor import SentMarker
from service.books.cage.state import Cage, EntryNumber
from service.books.entry import Body, Draft, Entry, Particulars
from service.books.flags import raised
from service.books.kind import Kind, declare
from service.books.requests import Context, Request
from service.money import Amount
from service.refusals import Conflict


@dataclass(frozen=True, slots=True)
class MarkerTransfer(Body):
    """`markers_at_tables` are the patron's others, with which the credit limit was checked."""

    kind: ClassVar[str] = "transfer"
    cites: SentMarker
    markers_at_tables: Amount

    def transfers(self) -> Sequence[Transfer]:
        return [Transfer(Account.MARKERS, Account.TABLES, self.cites.amount, AccountHolder(self.cites.patron))]

    def particulars(self) -> Particulars:
        return Particulars(action="transfer", patron=self.cites.patron, amount=self.cites.amount)

    def issued_on(self, entry: Entry) -> date:
        return entry.gaming_day

    def apply(self, cage: Cage, entry: Entry) -> None:
        cage.brought.put(self.cites.table, EntryNumber(self.cites.seq))
        cage.arrivals.put(_name(self.cites.table, self.cites.seq), EntryNumber(entry.seq))

    def request(self, entry: Entry, cage: Cage) -> Request:
        return BringMarker(marker=self.cites, markers_at_tables=self.markers_at_tables)


@dataclass(frozen=True, slots=True, kw_only=True)
class BringMarker(Request):
    """It has happened at the table, so no balance or limit refuses it."""

    route: ClassVar[str] = "transfer"
    marker: SentMarker
    markers_at_tables: Amount

    def decide(self, context: Context[Cage]) -> Draft:
        cage, marker = context.book, self.marker
        if cage.has_brought(marker):
            raise Conflict("already_brought", f"Entry {marker.seq} of {marker.table}, or a later one, is here already.")
        voided = None if marker.voids is None else cage.arrivals.find(_name(marker.table, marker.voids))
        patron = cage.patron(marker.patron)
        flags = raised(
            over_credit_limit=marker.amount > max(patron.available(self.markers_at_tables), 0),
            marker_overpaid=-marker.amount > max(patron.markers, 0),
            void=marker.voids,
        )
        body = MarkerTransfer(marker, self.markers_at_tables)
        return Draft(body=body, at=marker.at, flags=flags, voids=voided.seq if voided else None)


def markers_due(cage: Cage) -> Iterator[Request]:
    """Record each before asking for the next."""
    if markers := cage.floor.markers_on_the_way():
        out = cage.floor.markers_out({marker.patron for marker in markers})
        for marker in markers:
            others = cage.markers_at_tables(out[marker.patron]) - marker.amount
            yield BringMarker(marker=marker, markers_at_tables=others)


def _name(table: str, seq: int) -> str:
    return f"{table}/{seq}"


declare(Kind(Cage, MarkerTransfer, instead_of_void="Void the table's entry that it `cites`, and the cage follows."))
