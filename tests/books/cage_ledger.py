"""A cage in memory, with one table that it serves."""

from collections import Counter
from datetime import datetime

from service.books.cage.floor import CitedPlay, Floor, MarkersOut, Rolled, sent_marker
from service.books.cage.following import accrue, bring_markers
from service.books.cage.kinds.opening import CageOpening, OpenCage
from service.books.cage.state import Cage, CageSetup
from service.books.clerk import Clerk
from service.floor.entries import shown
from service.money import Currency
from tests.books.ledger import OPENS_ON, Ledger
from tests.books.table_ledger import LAS_VEGAS, TableLedger
from tests.casino import CAGE_ID, at

USD = Currency.named("USD")
OPENS_AT = datetime.fromisoformat(at("06:00", "2026-05-01"))
NOW = at("12:00", "2026-09-15")


class TablesInMemory(Floor):
    def __init__(self, ledger):
        self._ledger = ledger

    def __deepcopy__(self, memo):
        return self

    def markers_on_the_way(self):
        sent = filter(None, map(sent_marker, self._ledger.table.links))
        return [marker for marker in sent if marker.at >= OPENS_AT and not self._ledger.book.has_brought(marker)]

    def markers_out(self, patrons):
        held, sent = self._ledger.table.book.markers_of, self.markers_on_the_way()
        return {name: MarkersOut(held(name), [each for each in sent if each.patron == name]) for name in patrons}

    def play(self, stay):
        cited = []
        for links in (self._ledger.table.links, self._ledger.links):
            if own := [link for link in links if stay.rolled(link.entry)]:
                rolled = Rolled.total(stay.rolled(link.entry) for link in own)
                cited.append(CitedPlay(own[0].entry.table, own[0].entry.seq, own[-1].entry.seq, own[-1].hash, rolled))
        return tuple(cited)


class CageLedger(Ledger):
    """It is the middle of September, and the cage has been open since May."""

    def __init__(self):
        self.table = TableLedger(now=NOW)
        setup = CageSetup(table=CAGE_ID, property="lv", currency=USD, calendar=LAS_VEGAS, opens_at=OPENS_AT)
        opening = OpenCage(opening=CageOpening("lv", "USD", 2, LAS_VEGAS, OPENS_AT, None))
        super().__init__(Cage(setup, floor=TablesInMemory(self)), opening, NOW)

    def move(self, movement, amount, tender=None, patron="P1", by="cage", **more):
        return self.enter("cage_movement", by, type=movement, amount=amount, tender=tender, patron=patron, **more)

    def allow(self, limit, patron="P1", by="finance", **more):
        return self.enter("limit", by, patron=patron, limit=limit, **more)

    def start(self, when, trip="T1", patrons=("P1",), **terms):
        return self.enter("trip", "cage", id=trip, patrons=list(patrons), terms=terms, at=when)

    def settle(self, when=None, trip="T1", tender="bank", **more):
        return self.enter("settlement", "cage", {"trip": trip}, tender=tender, at=when, **more)

    def void(self, entry, by="finance 2", replacement=None):
        return super().void(entry, by, replacement)

    def replace(self, entry, by="finance 2", **body):
        return super().replace(entry, by, **body)

    def catch_up(self):
        """As the workers do. Returns the entries that it made."""
        clerk = Clerk(self.book, self.now, OPENS_ON)
        bring_markers(clerk)
        accrue(clerk, self.book.trips.held())
        self.keep(clerk)
        return [shown(link.text) for link in clerk.links]

    def costs(self):
        """What each month has borne of commission and rebates."""
        months = Counter()
        for entry in self.journal():
            for line in entry["postings"]:
                if line["account"] in ("programme_commission", "rebates"):
                    months[entry["booked_day"][:7]] += USD.read(line["amount"])
        return {month: USD.format(cost) for month, cost in months.items() if cost}
