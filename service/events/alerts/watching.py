"""Looking for alerts. It reads only what is new, from a snapshot, and holds no lock that a write needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from service.books.format.documents import canonical, from_document, to_document
from service.events.alerts.alert import Alert
from service.events.alerts.look import RECENT, Look
from service.events.alerts.mispays import look_at_mispays
from service.events.alerts.patron_days import PatronDays
from service.events.alerts.shifts import look_at_shifts
from service.events.alerts.stored import raise_alert
from service.events.alerts.thresholds import current_thresholds
from service.events.alerts.winners import look_at_winners
from service.store.books import list_tables
from service.store.database import Database, Session
from service.store.properties import list_properties, read_property


@dataclass(frozen=True, slots=True)
class _Watch:
    """What the last look had seen: each table's last entry, the version of the thresholds, and the aliases."""

    seqs: Mapping[str, int] = field(default_factory=dict)
    thresholds: int = 0
    aliases_at: datetime | None = None


def watched_properties(database: Database) -> list[str]:
    with database.session() as session:
        return [each.id for each in list_properties(session)]


def look_for_alerts(database: Database, property_id: str) -> list[Alert]:
    """The alerts that it raised. Of two looks that began from the same watch, only one is stored."""
    with database.snapshot() as session:
        session.require_migrated()
        if not session.value("take_watch", property=property_id):
            return []
        stored = session.row("watch", property=property_id)
        before = from_document(stored.watch, _Watch) if stored else _Watch()
        look, after = _begin(session, property_id, before)
        look.recall_alerts()
        days = PatronDays(look)
        days.catch_up()
        look_at_winners(look, days)
        look_at_mispays(look)
        look_at_shifts(look)
    if after == before and not (look.raised or look.cleared):
        return []
    with database.transaction() as session:
        looks, watch = stored.looks if stored else 0, canonical(to_document(after))
        if not session.value("advance_watch", property=property_id, looks=looks, watch=watch):
            return []
        days.store(session)
        session.run("clear_alerts", ids=look.cleared)
        return [raise_alert(session, property_id, concern, finding) for concern, finding in look.raised.items()]


def _begin(session: Session, property_id: str, before: _Watch) -> tuple[Look, _Watch]:
    calendar, now = read_property(session, property_id).calendar, session.now()
    thresholds, cutoffs = current_thresholds(session, property_id), list_tables(session, property_id)
    seqs = {cutoff.setup.table: cutoff.seq for cutoff in cutoffs}
    aliases = session.rows("alias_changes", after=before.aliases_at)
    look = Look(
        session=session,
        property=property_id,
        now=now,
        first=calendar.gaming_day(now - RECENT),
        thresholds=thresholds,
        thresholds_changed=thresholds.version != before.thresholds,
        tables={cutoff.setup.table: cutoff.setup for cutoff in cutoffs},
        unseen={table: (seen, seq) for table, seq in seqs.items() if (seen := before.seqs.get(table, 0)) < seq},
        # A first look counts every patron's day from its start anyway.
        regrouped=frozenset(name for row in aliases if before.seqs for name in (row.patron, row.alias)),
    )
    aliases_at = max((row.changed_at for row in aliases), default=before.aliases_at)
    return look, _Watch(seqs, thresholds.version, aliases_at)
