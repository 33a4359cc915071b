"""Reading tables' names and pits, without the rest of their state."""

from collections.abc import Sequence

from service.books.format.documents import from_document
from service.books.table.placing import NotedChange, Placing
from service.books.table.state import TableSetup
from service.store.books import Cutoff
from service.store.database import Session


def read_placings(session: Session, cutoffs: Sequence[Cutoff[TableSetup]]) -> dict[str, Placing]:
    """By table, each as of the entry that its cutoff names."""
    stored = dict(session.rows("table_changes", tables=[cutoff.setup.table for cutoff in cutoffs]))
    placings = {}
    for cutoff in cutoffs:
        changes = [from_document(each, NotedChange) for each in stored.get(cutoff.setup.table, ())]
        placings[cutoff.setup.table] = Placing(cutoff.setup.pit, [each for each in changes if each.seq <= cutoff.seq])
    return placings
