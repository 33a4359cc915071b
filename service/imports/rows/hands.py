"""Gathering a log's rows into hands, wherever in the file they are."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter

from msgspec import Struct

from service.games.drawing import Outcome
from service.imports.faults import Rejection, rejected
from service.imports.rows.identity import SAME_HAND, TIME_SLIP, deal_of
from service.imports.rows.parts import Dealt, LoggedWager, RowGroup
from service.imports.spool import Spool, pack, unpack
from service.names import MAX_WAGERS

_LINES_NAMED = 6


class LoggedHand(Struct, frozen=True, array_like=True):
    lines: tuple[int, ...]
    table: str
    shoe: str
    number: int | None
    at: datetime | None
    dealer: str | None
    dealt: Dealt | None
    outcome: Outcome | None
    wagers: tuple[LoggedWager, ...]

    @property
    def deal(self) -> str:
        return deal_of(self.dealt.in_order() if self.dealt else (), self.outcome)


def spool_parts(spool: Spool, parts: Iterable[RowGroup]) -> None:
    spool.add("INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?, ?)", map(_stored, parts))


def _stored(part: RowGroup) -> tuple[object, ...]:
    is_repeated = part.at is not None and part.at.tzinfo is None
    at = part.at and (part.at.replace(tzinfo=UTC) if is_repeated else part.at).timestamp()
    times = (None, at) if is_repeated else (at, None)
    return part.line, part.table, part.shoe, part.number, *times, pack(part)


def gather_hands(spool: Spool, *, numbered: bool, timed: bool) -> Iterator[LoggedHand]:
    """A hand with a bad row is left out whole, since its entry could not be added to later."""
    has_strays = None
    for parts in _groups(spool, numbered=numbered):
        if has_strays is None and parts[0].number is not None:
            has_strays = spool.count("strays") > 0
        if faults := _faults(parts, timed=timed) or (has_strays and _held_for_stray(spool, parts)):
            spool.reject(faults)
        else:
            yield _hand(parts)


def _groups(spool: Spool, *, numbered: bool) -> Iterator[list[RowGroup]]:
    # Rows with no number come first, so that the hands that they may belong to can be held back.
    order = "number IS NOT NULL, table_id, shoe, number, at, line" if numbered else "line"
    stored = (unpack(body, RowGroup) for (body,) in spool.rows(f"SELECT body FROM parts ORDER BY {order}"))
    for (_, _, number), parts in groupby(stored, key=attrgetter("table", "shoe", "number")):
        if number is not None:
            yield from _by_time(parts)
            continue
        for part in parts:
            if numbered and part.at:
                stray = part.table, part.at.timestamp(), _deal(part), part.line
                spool.add("INSERT OR IGNORE INTO strays VALUES (?, ?, ?, ?)", [stray])
            yield [part]


def _by_time(parts: Iterable[RowGroup]) -> list[list[RowGroup]]:
    """Split the rows of one shoe and number, since shoes' labels come round again."""
    hands: list[list[RowGroup]] = []
    timeless = []
    for part in parts:
        if part.at is None:
            timeless.append(part)
        elif hands and _gap(hands[-1][0], part) <= SAME_HAND:
            hands[-1].append(part)
        else:
            if hands:
                _doubt_time(hands[-1], part)
            hands.append([part])
    for part in timeless if hands else ():
        _nearest(hands, part).append(part)
    return hands or [timeless]


def _gap(earlier: RowGroup, later: RowGroup) -> timedelta:
    assert earlier.at
    assert later.at
    return later.at - earlier.at


def _nearest(hands: list[list[RowGroup]], part: RowGroup) -> list[RowGroup]:
    """The hand that rows with no time are of: one with their cards, and else the closest in the file."""
    return min(hands, key=lambda parts: (_deal(parts[0]) != _deal(part), abs(parts[0].line - part.line)))


def _doubt_time(hand: Sequence[RowGroup], later: RowGroup) -> None:
    """The same cards under the same number are one hand with a mistyped time, which must not become two."""
    earlier = hand[0]
    if _deal(earlier) != _deal(later) or _gap(earlier, later) >= TIME_SLIP:
        return
    if (later.dealt and later.dealt.has_suits) or not {later.line - 1, later.lines[-1] + 1}.isdisjoint(_lines(hand)):
        for part in (earlier, later):
            part.faults = part.faults or _conflict([part.line], earlier, later, "time")


def _deal(part: RowGroup) -> str:
    return deal_of(part.dealt.in_order() if part.dealt else (), part.outcome)


def _lines(parts: Sequence[RowGroup]) -> list[int]:
    return sorted([line for part in parts for line in part.lines])


def _faults(parts: Sequence[RowGroup], *, timed: bool) -> list[Rejection]:
    lines = _lines(parts)
    if faults := [fault for part in parts for fault in part.faults]:
        return with_company(faults, lines)
    if timed and not any(part.at for part in parts):
        return rejected(lines, "missing_time", "This hand has no time. Fill it in.")
    if conflicts := _disagreements(parts) or _listed_twice(parts, lines):
        return conflicts
    if len(lines) > MAX_WAGERS:
        detail = f"A hand takes at most {MAX_WAGERS} wagers, and this one has {len(lines):,} rows."
        return rejected(lines, "too_many_wagers", detail)
    return []


def _disagreements(parts: Sequence[RowGroup]) -> list[Rejection]:
    """A row may leave out what the others give, but may not contradict them."""
    if len(parts) == 1:
        return []
    for what, name in (("dealt", "cards"), ("outcome", "outcome"), ("dealer", "dealer")):
        given = [part for part in parts if getattr(part, what)]
        if other := next((part for part in given if getattr(part, what) != getattr(given[0], what)), None):
            return _conflict(_lines(parts), given[0], other, name)
    return []


def _listed_twice(parts: Sequence[RowGroup], lines: Sequence[int]) -> list[Rejection]:
    """Exports that overlap and are joined hold some hands twice, which must not double their wagers."""
    if lines[-1] - lines[0] < len(lines):
        return []
    if min(Counter(wager for part in parts for wager in part.wagers if wager).values(), default=1) == 1:
        return []
    again = next(line for above, line in pairwise(lines) if line > above + 1)
    detail = (
        f"The hand at line {lines[0]} comes again at line {again}, with the same wagers. Remove the copy, "
        "or if these are all wagers of one hand, put its rows together."
    )
    return rejected(lines, "repeated_hand", detail)


def _held_for_stray(spool: Spool, parts: Sequence[RowGroup]) -> list[Rejection]:
    stray = parts[0].at and spool.row(
        "SELECT line FROM strays WHERE table_id IN (:table, '') AND at = :at AND deal = :deal",
        table=parts[0].table,
        at=parts[0].at.timestamp(),
        deal=_deal(parts[0]),
    )
    if not stray:
        return []
    detail = f"Line {stray.line} seems to be of this hand too, and is rejected. Mend that line."
    return rejected(_lines(parts), "incomplete_hand", detail)


def with_company(faults: Sequence[Rejection], lines: Sequence[int]) -> list[Rejection]:
    """The faults of a hand's bad rows, the first of which says what else is left out with them."""
    bad = {fault.line for fault in faults}
    others = [str(line) for line in dict.fromkeys(lines) if line not in bad]
    if not others:
        return list(faults)
    listed = ", ".join(others[:_LINES_NAMED]) + (", ..." if len(others) > _LINES_NAMED else "")
    note = f" The rest of its hand (line{'s' * (len(others) > 1)} {listed}) waits with it."
    return [replace(faults[0], detail=faults[0].detail + note), *faults[1:]]


def _conflict(lines: Sequence[int], one: RowGroup, other: RowGroup, what: str) -> list[Rejection]:
    detail = (
        f"Lines {one.line} and {other.line} have the same shoe and number but not the same {what}. "
        "Correct one, or give each hand a number of its own."
    )
    return rejected(lines, "conflicting_rows", detail)


def _hand(parts: Sequence[RowGroup]) -> LoggedHand:
    """Its lines are in the order of its wagers, and those with no wager come last."""
    first = parts[0]
    rows = sorted([row for part in parts for row in zip(part.lines, part.wagers, strict=True)], key=itemgetter(0))
    return LoggedHand(
        lines=tuple([line for line, wager in rows if wager] + [line for line, wager in rows if not wager]),
        table=first.table,
        shoe=first.shoe,
        number=first.number,
        at=first.at,
        dealer=next((part.dealer for part in parts if part.dealer), None),
        dealt=next((part.dealt for part in parts if part.dealt), None),
        outcome=next((part.outcome for part in parts if part.outcome), None),
        wagers=tuple([wager for _, wager in rows if wager]),
    )
