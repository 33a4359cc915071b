"""Where a shift starts and ends. Play belongs to the shift that holds its moment, so it moves when a bound does."""

from dataclasses import replace
from datetime import date, datetime
from functools import reduce

from service.books.archive import MOST_MOVED
from service.books.entry import Draft
from service.books.requests import Context
from service.books.table.shift import Move, Shift
from service.books.table.state import Table, entered
from service.refusals import Conflict, Invalid, NotFound


def numbered_shift(table: Table, number: int | None) -> Shift:
    shift = table.shifts.find(number or 0)
    if shift is None:
        raise NotFound("unknown_shift", f"This table has no shift {number}; it has had {table.shifts.count}.")
    return shift


def overlap(other: Shift, way_out: str) -> Conflict:
    until = "is still open" if other.ends_at is None else f"runs until {other.ends_at:%Y-%m-%dT%H:%M:%SZ}"
    opened = f"{other.starts_at:%Y-%m-%dT%H:%M:%SZ}"
    return Conflict("shift_overlap", f"Shift {other.number} opened at {opened} and {until}. {way_out}", "/at")


def with_play(context: Context[Table], draft: Draft, start: datetime, end: datetime, *, into: bool) -> Draft:
    """The draft, moving the play from `start` up to `end` into its shift or out of it."""
    table = context.book
    latest = table.head.latest_unshifted_at if into else numbered_shift(table, draft.shift).latest_play_at
    play = table.archive.play_between(start, end) if latest and start <= latest and start < end else []
    if not play:
        return draft
    if len(play) > MOST_MOVED:
        raise Conflict(
            "too_many_entries",
            f"This would move more than {MOST_MOVED:,} entries. Move the opener or closer in several shorter steps.",
        )
    empty = Shift.opened(0, start, date.min, date.min, seq=0)
    activity = reduce(entered, (entry.body for entry in play), empty).activity()
    move = Move(into, max(entry.at for entry in play), activity)
    return replace(draft, moved=tuple(entry.seq for entry in play), move=move)


def require_consent(context: Context[Table], draft: Draft, move_entries: bool | None, reason: str | None) -> Draft:
    """Whoever moves entries must say so, and why. A replacement has its void's reason."""
    if move_entries and not reason and context.void is None:
        raise Invalid("reason_required", "`move_entries` needs a `reason`.", "/reason")
    if draft.moved and draft.move and not (move_entries and context.has("shift_corrections")):
        which = f"entry {draft.moved[0]}" + (f" and {len(draft.moved) - 1:,} more" if draft.moved[1:] else "")
        raise Conflict(
            "entries_would_move",
            f"This would move {which} {'into' if draft.move.into else 'out of'} shift {draft.shift}. If the time is "
            f'right, send the same request with `"move_entries": true`{"" if context.void else " and a `reason`"}.',
            "/at",
            moved=draft.moved,
        )
    return draft


def only_replaced(what: str) -> Conflict:
    return Conflict("not_voidable", f"{what} Send the right one as `replacement`.", "/replacement")
