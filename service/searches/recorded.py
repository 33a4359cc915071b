"""Limiting a search to what was recorded between two moments."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from service.books.actors import Actor
from service.searches.scope import cutoffs_in_scope
from service.store.database import Database, Session

_INSTANT = timedelta(microseconds=1)


@dataclass(frozen=True, slots=True)
class Recorded:
    """`seqs` has each table's entries of that time, and `days` their gaming days.

    Searches walk their indexes by gaming day, so `days` is what spares them the rest of history.
    """

    first: datetime | None = None
    last: datetime | None = None
    seqs: Mapping[str, range] | None = None
    days: tuple[date, ...] | None = None

    def parameters(self) -> dict[str, object]:
        """Those of the query `recorded_between`."""
        days = None if self.days is None else list(self.days)
        return {"recorded_from": self.first, "recorded_to": self.last, "recorded_days": days}


ANY_TIME = Recorded()


def recorded_between(
    database: Database,
    actor: Actor,
    property_id: str | None,
    table: str | None,
    first: datetime | None,
    last: datetime | None,
) -> Recorded:
    """Both moments are included. `recorded_at` never runs backwards in a journal, so each is found by bisection."""
    if first is None and last is None:
        return ANY_TIME
    with database.session() as session:
        ends = {cutoff.setup.table: cutoff.seq for cutoff in cutoffs_in_scope(session, actor, property_id, table)}
        through = ends if last is None else _reached(session, ends, last)
        before = {} if first is None else _reached(session, through, first - _INSTANT)
        seqs = {name: found for name, end in through.items() if (found := range(before.get(name, 0) + 1, end + 1))}
        if 2 * sum(map(len, seqs.values())) > sum(ends.values()):
            return Recorded(first, last, seqs)  # Passing over the other entries is less work than listing these.
        rows = session.rows(
            "gaming_days_of_entries",
            tables=list(seqs),
            firsts=[found[0] for found in seqs.values()],
            lasts=[found[-1] for found in seqs.values()],
        )
    return Recorded(first, last, seqs, tuple(row.gaming_day for row in rows))


def _reached(session: Session, ends: Mapping[str, int], moment: datetime) -> dict[str, int]:
    rows = session.rows("cutoffs_as_of", moment=moment, tables=list(ends), seqs=list(ends.values()))
    return {row.table_id: row.seq for row in rows}
