"""Open shifts whose tray needs a fill, or at which nothing has happened for a while."""

from datetime import datetime, timedelta

from service.books.book import later
from service.books.format.documents import from_document
from service.books.table.shift import Shift
from service.books.table.state import TableSetup
from service.events.alerts.alert import AlertKind, Concern, EntryLink, Finding, counted, worded
from service.events.alerts.look import RECENT, Look
from service.money import Amount

_MINUTE = timedelta(minutes=1)


def look_at_shifts(look: Look) -> None:
    """An alert that no open shift bears out any more is cleared."""
    unresolved = set()
    for table, state in look.session.rows("latest_shifts", tables=list(look.tables)):
        setup = look.tables[table]
        shift = from_document(state, Shift, setup.currency)
        if shift.ends_at is None:
            unresolved |= {_tray(look, setup, shift), _silence(look, setup, shift)}
    for concern in list(look.standing):
        if concern.kind in (AlertKind.TRAY_LOW, AlertKind.TABLE_SILENT) and concern not in unresolved:
            look.clear(concern)


def _tray(look: Look, setup: TableSetup, shift: Shift) -> Concern | None:
    """Play clears it only halfway back to the opener, so that a tray that hovers at the mark raises one alert."""
    concern = Concern(AlertKind.TRAY_LOW, None, f"{setup.table} {shift.number} {shift.movements.fill}")
    percent = look.thresholds.tray_percent
    if percent is None:
        return concern
    if 100 * shift.tray < percent * shift.opener and look.now - _last_play(shift) <= RECENT:
        fact = (
            f"The tray at {setup.table} should hold {worded(shift.tray, setup.currency)}, which is less than "
            f"{percent}% of its opener of {worded(shift.opener, setup.currency)}."
        )
        look.note(concern, _finding(look, concern, setup, shift, fact, shift.tray))
    return concern if 200 * shift.tray < (100 + percent) * shift.opener else None


def _silence(look: Look, setup: TableSetup, shift: Shift) -> Concern | None:
    """Only recent play clears it, so that a backlog or a slow clock does not raise it anew with every hand."""
    concern = Concern(AlertKind.TABLE_SILENT, None, f"{setup.table} {shift.number}")
    silent, minutes = look.now - _last_play(shift), look.thresholds.silent_minutes
    if minutes is None or silent < minutes * _MINUTE:
        return None
    if silent <= minutes * _MINUTE + RECENT:
        fact = (
            f"Shift {shift.number} is open at {setup.table}, and no play has been recorded for its last "
            f"{counted(silent // _MINUTE, 'minute')}."
        )
        look.note(concern, _finding(look, concern, setup, shift, fact))
    return concern


def _last_play(shift: Shift) -> datetime:
    return later(shift.latest_play_at, shift.starts_at)


def _finding(
    look: Look, concern: Concern, setup: TableSetup, shift: Shift, fact: str, amount: Amount | None = None
) -> Finding:
    return Finding(
        kind=concern.kind,
        fact=fact,
        gaming_day=setup.calendar.gaming_day(look.now),
        tables=(setup.table,),
        entries=tuple(EntryLink(setup.table, seq) for seq in sorted({shift.first_seq, shift.last_seq})),
        currency=setup.currency.code,
        amount=None if amount is None else setup.currency.major(amount),
    )
