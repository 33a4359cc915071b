"""The entries that a cage makes by itself, because of others. Any other book makes none."""

from collections.abc import Collection

from service.books.actors import PITBOOK
from service.books.cage.kinds.accruals import accruals_due
from service.books.cage.kinds.transfers import markers_due
from service.books.cage.state import Cage
from service.books.clerk import Clerk, Origin

_UNASKED = Origin(None, None)


def bring_markers(clerk: Clerk) -> None:
    if isinstance(cage := clerk.book, Cage) and cage.head.seq:
        for request in markers_due(cage):
            clerk.record(PITBOOK, request, _UNASKED)


def accrue(clerk: Clerk, trips: Collection[str] = ()) -> None:
    """For these trips, and for those that the clerk's entries have changed."""
    if isinstance(cage := clerk.book, Cage):
        for trip in sorted({*trips, *cage.trips.changed()}):
            for request in accruals_due(cage, trip, clerk.now):
                clerk.record(PITBOOK, request, _UNASKED)
