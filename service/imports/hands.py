"""Gathering a log's rows into hands, wherever in the file they are."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import groupby, pairwise

from msgspec import Struct

from service.games.drawing import Outcome
from service.imports.faults import Rejection
from service.imports.identity import SAME_HAND, TIME_SLIP, content_of, deal_of
from service.imports.rows import UNNAMED, Dealt, LoggedWager, Row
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

    def rejected(self, code: str, detail: str) -> list[Rejection]:
        return [Rejection(line, code, detail) for line in self.lines]


def spool_rows(spool: Spool, rows: Iterable[Row]) -> None:
    spool.add("INSERT INTO rows VALUES (?, ?, ?, ?, ?, ?, ?)", map(_stored, rows))


def _stored(row: Row) -> tuple[object, ...]:
    is_repeated = row.at is not None and row.at.tzinfo is None
    at = row.at and (row.at.replace(tzinfo=UTC) if is_repeated else row.at).timestamp()
    times = (None, at) if is_repeated else (at, None)
    return row.line, row.table, row.shoe, row.number, *times, pack(row)


def gather_hands(spool: Spool, tick: Callable[[], None], *, numbered: bool, timed: bool) -> None:
    """Fill `hands`. A hand with a bad row is left out whole, since its entry could not be added to later."""

    def hands() -> Iterator[tuple[object, ...]]:
        has_strays = None
        for rows in _groups(spool, tick, numbered=numbered):
            if has_strays is None and rows[0].number is not None:
                has_strays = spool.count("strays") > 0
            if faults := _faults(rows, timed=timed) or (has_strays and _held_for_stray(spool, rows)):
                spool.reject(faults)
                continue
            hand = _hand(rows)
            if len(set(hand.wagers)) < len(hand.wagers) and hand.wagers[0].patron != UNNAMED:
                spool.run("INSERT INTO doubles VALUES (:line)", line=hand.lines[0])
            at, content = hand.at and hand.at.timestamp(), content_of(hand.deal, hand.dealer, hand.wagers)
            yield hand.lines[0], hand.table, hand.shoe, hand.number, at, content, pack(hand)

    spool.add("INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?, NULL, ?)", hands())


def _groups(spool: Spool, tick: Callable[[], None], *, numbered: bool) -> Iterator[list[Row]]:
    # Rows with no number come first, so that the hands that they may belong to can be held back.
    order = "number IS NOT NULL, table_id, shoe, number, at, line" if numbered else "line"
    stored = spool.rows(f"SELECT body FROM rows ORDER BY {order}")
    for (_, _, number), rows in groupby(_unpacked(stored, tick), key=lambda row: (row.table, row.shoe, row.number)):
        if number is not None:
            yield from _by_time(rows)
            continue
        for row in rows:
            if numbered and row.at:
                stray = row.table, row.at.timestamp(), _deal(row), row.line
                spool.add("INSERT OR IGNORE INTO strays VALUES (?, ?, ?, ?)", [stray])
            yield [row]


def _unpacked(stored: Iterable[tuple[bytes]], tick: Callable[[], None]) -> Iterator[Row]:
    for (body,) in stored:
        tick()
        yield unpack(body, Row)


def _by_time(rows: Iterable[Row]) -> list[list[Row]]:
    """Split the rows of one shoe and number, since shoes' labels come round again."""
    hands: list[list[Row]] = []
    timeless = []
    for row in rows:
        if row.at is None:
            timeless.append(row)
        elif hands and _gap(hands[-1][0], row) <= SAME_HAND:
            hands[-1].append(row)
        else:
            if hands:
                _doubt_time(hands[-1], row)
            hands.append([row])
    for row in timeless if hands else ():
        _nearest(hands, row).append(row)
    return hands or [timeless]


def _gap(earlier: Row, later: Row) -> timedelta:
    assert earlier.at
    assert later.at
    return later.at - earlier.at


def _nearest(hands: list[list[Row]], row: Row) -> list[Row]:
    """The hand that a row with no time is of: one with its cards, and else the closest in the file."""
    return min(hands, key=lambda rows: (_deal(rows[0]) != _deal(row), abs(rows[0].line - row.line)))


def _doubt_time(hand: Sequence[Row], later: Row) -> None:
    """The same cards under the same number are one hand with a mistyped time, which must not become two."""
    earlier = hand[0]
    is_telling = (later.dealt and later.dealt.has_suits) or any(abs(row.line - later.line) == 1 for row in hand)
    if is_telling and _deal(earlier) == _deal(later) and _gap(earlier, later) < TIME_SLIP:
        for row in (earlier, later):
            row.fault = row.fault or _conflict(row.line, earlier, later, "time")


def _deal(row: Row) -> str:
    return deal_of(row.dealt.in_order() if row.dealt else (), row.outcome)


def _faults(rows: Sequence[Row], *, timed: bool) -> list[Rejection]:
    if faults := [row.fault for row in rows if row.fault]:
        return with_company(faults, sorted(row.line for row in rows))
    if timed and not any(row.at for row in rows):
        return [Rejection(row.line, "missing_time", "This hand has no time. Fill it in.") for row in rows]
    if len(rows) == 1 and rows[0].number is None:
        return []
    if conflicts := _disagreements(rows) or _listed_twice(rows):
        return conflicts
    if len(rows) > MAX_WAGERS:
        detail = f"A hand takes at most {MAX_WAGERS} wagers, and this one has {len(rows):,} rows."
        return [Rejection(row.line, "too_many_wagers", detail) for row in rows]
    return []


def _disagreements(rows: Sequence[Row]) -> list[Rejection]:
    """A row may leave out what the others give, but may not contradict them."""
    if len({(row.dealt, row.outcome, row.dealer) for row in rows}) == 1:
        return []
    for what, name in (("dealt", "cards"), ("outcome", "outcome"), ("dealer", "dealer")):
        given = [row for row in rows if getattr(row, what)]
        if other := next((row for row in given if getattr(row, what) != getattr(given[0], what)), None):
            return [_conflict(row.line, given[0], other, name) for row in rows]
    return []


def _listed_twice(rows: Sequence[Row]) -> list[Rejection]:
    """Exports that overlap and are joined hold some hands twice, which must not double their wagers."""
    wagers = [row.wager for row in rows if row.wager]
    if 2 * len(set(wagers)) > len(wagers) or min(Counter(wagers).values(), default=1) == 1:
        return []
    lines = sorted(row.line for row in rows)
    if again := next((line for above, line in pairwise(lines) if line > above + 1), None):
        detail = (
            f"The hand at line {lines[0]} comes again at line {again}, with the same wagers. Remove the copy, "
            "or if these are all wagers of one hand, put its rows together."
        )
        return [Rejection(line, "repeated_hand", detail) for line in lines]
    return []


def _held_for_stray(spool: Spool, rows: Sequence[Row]) -> list[Rejection]:
    stray = rows[0].at and spool.row(
        "SELECT line FROM strays WHERE table_id IN (:table, '') AND at = :at AND deal = :deal",
        table=rows[0].table,
        at=rows[0].at.timestamp(),
        deal=_deal(rows[0]),
    )
    if not stray:
        return []
    detail = f"Line {stray.line} seems to be of this hand too, and is rejected. Mend that line."
    return [Rejection(row.line, "incomplete_hand", detail) for row in rows]


def with_company(faults: Sequence[Rejection], lines: Sequence[int]) -> list[Rejection]:
    """The faults of a hand's bad rows, the first of which says what else is left out with them."""
    bad = {fault.line for fault in faults}
    others = [str(line) for line in lines if line not in bad]
    if not others:
        return list(faults)
    listed = ", ".join(others[:_LINES_NAMED]) + (", ..." if len(others) > _LINES_NAMED else "")
    note = f" The rest of its hand (line{'s' * (len(others) > 1)} {listed}) waits with it."
    return [replace(faults[0], detail=faults[0].detail + note), *faults[1:]]


def _conflict(line: int, one: Row, other: Row, what: str) -> Rejection:
    return Rejection(
        line,
        "conflicting_rows",
        f"Lines {one.line} and {other.line} have the same shoe and number but not the same {what}. "
        "Correct one, or give each hand a number of its own.",
    )


def _hand(rows: Sequence[Row]) -> LoggedHand:
    """Its lines are in the order of its wagers, and those with no wager come last."""
    first, ordered = rows[0], sorted(rows, key=lambda row: (row.wager is None, row.line))
    return LoggedHand(
        lines=tuple(row.line for row in ordered),
        table=first.table,
        shoe=first.shoe,
        number=first.number,
        at=first.at,
        dealer=next((row.dealer for row in rows if row.dealer), None),
        dealt=next((row.dealt for row in rows if row.dealt), None),
        outcome=next((row.outcome for row in rows if row.outcome), None),
        wagers=tuple(row.wager for row in ordered if row.wager),
    )
