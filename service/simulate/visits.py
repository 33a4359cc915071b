"""A patron's stay at a table: the chips that they buy, and what they settle on leaving."""

from dataclasses import dataclass, replace
from math import ceil
from random import Random

from service.books.table.kinds.commission import SettleTab
from service.books.table.kinds.movements import MovementType, RecordMovement
from service.books.table.tabs import TabAction
from service.money import Amount, Currency
from service.simulate.patrons import Patron
from service.simulate.staff import SUPERVISOR, TERMINAL, Pen

_WAIVER = 0.01


@dataclass(slots=True)
class Visit:
    """`chips` are those that the patron can still bet, and so leave out the commission on their `tab`."""

    pen: Pen
    currency: Currency
    patron: Patron
    seat: int
    chips: Amount = 0
    tab: Amount = 0
    markers: Amount = 0

    def cover(self, wanted: Amount, round_sum: Amount) -> None:
        """Buy the chips that are lacking, in round sums, for cash or for a marker."""
        if wanted <= self.chips:
            return
        amount = ceil((wanted - self.chips) / round_sum) * round_sum
        self.chips += amount
        if self.patron.has_credit:
            self.markers += amount
        self._move(MovementType.MARKER if self.patron.has_credit else MovementType.BUY_IN, amount)

    def settle_tab(self, random: Random) -> None:
        if not self.tab:
            return
        owed, self.tab = self.currency.major(self.tab), 0
        settled = SettleTab(at=self.pen.tick(5), action=TabAction.COLLECT, patron=self.patron.id, amount=owed)
        if random.random() < _WAIVER:
            self.pen.note(SUPERVISOR, replace(settled, action=TabAction.WAIVE, reason="Courtesy to a regular"))
        else:
            self.pen.note(TERMINAL, settled)

    def leave(self, random: Random) -> None:
        """A patron who has the chips buys their markers back. Otherwise the markers go to the cage."""
        self.settle_tab(random)
        if self.markers:
            repays = self.chips >= self.markers
            self._move(MovementType.MARKER_CHIPS if repays else MovementType.MARKER_TRANSFER, self.markers)

    def _move(self, how: MovementType, amount: Amount) -> None:
        movement = RecordMovement(
            at=self.pen.tick(5), type=how, amount=self.currency.major(amount), patron=self.patron.id, seat=self.seat
        )
        self.pen.note(TERMINAL if how is MovementType.BUY_IN else SUPERVISOR, movement)
