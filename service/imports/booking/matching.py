"""Comparing a log's hands with those in the books: which are there already, and which are there but differ."""

from datetime import UTC, date, datetime
from functools import cache
from typing import Any

from msgspec.structs import replace

from service.books.calendar import zone
from service.imports.rows.hands import LoggedHand
from service.imports.rows.identity import SAME_HAND, TIME_SLIP, Provenance, content_of, label_of, span_of
from service.imports.rows.parts import Precision
from service.imports.spool import Spool, unpack
from service.imports.tables import Tables
from service.processes import Advance
from service.refusals import Conflict
from service.store.database import Session

# `_APART`: both logs say where in which shoe the hand was, and they differ.
_APART = "(coalesce(number != :number, 0) OR coalesce(label != :label AND label != '' AND :label != '', 0))"
_OVERLAPS = "at < :until AND at > :at - :longest AND until > :at"
_FREE = "table_id = :table AND NOT claimed AND NOT voided"

_SAME = f"""
    SELECT seq FROM booked INDEXED BY booked_by_content
    WHERE table_id = :table AND content = :content AND NOT claimed AND {_OVERLAPS} AND NOT {_APART} LIMIT 1"""

_SAME_BUT_UNTYPED = f"{_SAME.removesuffix('LIMIT 1')} AND untyped LIMIT 1"

# A table deals one hand at a time, so another hand at this time is this hand, unless their numbers say otherwise.
_AT_THE_SAME_TIME = f"""
    SELECT seq FROM booked INDEXED BY booked_unclaimed
    WHERE {_FREE} AND {_OVERLAPS}
        AND (NOT {_APART} OR (:has_cards AND deal = :deal) OR (until - at = 1 AND :until - :at = 1)) LIMIT 1"""

_IN_THE_SAME_PLACE = f"""
    SELECT seq FROM booked INDEXED BY booked_unclaimed
    WHERE {_FREE} AND at BETWEEN :at - :near AND :at + :near AND label = :label AND number = :number LIMIT 1"""

# Equal hands do come up by chance, the more so the less is known of their cards. So it takes a second likeness: a
# terminal's record of about that time, the shoe, the number, or a time that is off by whole half hours, as zones are.
_ZONES_APART = "(at != :at AND (at - :at) % 1800 = 0)"
_AT_ANOTHER_TIME = f"""
    SELECT seq FROM booked INDEXED BY booked_by_content
    WHERE {_FREE} AND content = :content AND at > :at - :slip AND at < :at + :slip AND NOT {_APART} AND CASE
        WHEN label IS NULL THEN :has_cards AND abs(at - :at) <= :near
        WHEN shoe = :anchor THEN :has_suits OR at BETWEEN :first AND :last
        WHEN number = :number THEN :has_suits OR (:has_cards AND {_ZONES_APART})
        ELSE :has_suits AND {_ZONES_APART}
    END LIMIT 1"""

# Cards with suits hardly ever come twice under one number, so they alone tell a hand whose zone and more have changed.
_WITH_THE_SAME_CARDS = f"""
    SELECT seq FROM booked INDEXED BY booked_by_deal
    WHERE {_FREE} AND :has_suits AND deal = :deal AND at > :at - :slip AND at < :at + :slip
        AND number = :number AND NOT {_APART} LIMIT 1"""

_LIKENESSES = (
    (_AT_THE_SAME_TIME, "at this time, with other cards, wagers, dealer or number"),
    (_IN_THE_SAME_PLACE, "with this shoe and number, at a slightly different time"),
    (_AT_ANOTHER_TIME, "just like this one, at another time"),
    (_WITH_THE_SAME_CARDS, "with this number and these cards, at another time"),
)


class Matcher:
    def __init__(self, spool: Spool, session: Session | None, tables: Tables, precision: Precision) -> None:
        self._spool, self._session, self._tables, self._precision = spool, session, tables, precision
        self._longest = dict(spool.rows("SELECT table_id, max(until - at) AS longest FROM booked GROUP BY 1"))
        spans = spool.rows("SELECT table_id, min(at) AS first, max(at) AS last FROM hands GROUP BY 1")
        self._spans = {table: {"first": first, "last": last} for table, first, last in spans}
        self._seen_before: set[str] = set()
        self._has_play_near = cache(self._read_play_near)
        self._has_untyped = spool.row("SELECT seq FROM booked WHERE untyped LIMIT 1") is not None
        self.booked_as_cash = 0

    def claim_booked(self, tick: Advance) -> None:
        """Pair hands with their entries one to one, so that of three identical hands with two booked, one is new."""
        if not self._longest:
            return
        for hand in self._spool.rows("SELECT line, table_id, shoe, number, at, content FROM hands ORDER BY at, line"):
            tick(1)
            if hand.table_id not in self._longest:
                continue
            if found := self._spool.row(_SAME, **self._terms(hand)) or self._booked_as_cash(hand):
                claim = {"table": hand.table_id, "seq": found.seq, "line": hand.line}
                self._spool.run("UPDATE booked SET claimed = 1 WHERE table_id = :table AND seq = :seq", **claim)
                self._spool.run("UPDATE hands SET booked = :seq WHERE line = :line", **claim)
                self._seen_before.add(hand.table_id)

    def _booked_as_cash(self, stored: Any) -> Any:
        """The entry that a release which knew only cash chips made of this hand, passing over its types of stake."""
        if not self._has_untyped:
            return None
        hand = unpack(self._spool.row("SELECT body FROM hands WHERE line = :line", line=stored.line).body, LoggedHand)
        content = content_of(hand.deal, hand.dealer, [replace(wager, stake_type=None) for wager in hand.wagers])
        found = self._spool.row(_SAME_BUT_UNTYPED, **self._terms(stored) | {"content": content})
        self.booked_as_cash += found is not None
        return found

    def check_is_new(self, stored: Any, hand: LoggedHand, anchor: int | None) -> None:
        """Refuse a hand that resembles an entry which no hand of the log is. `anchor` is its shoe, if that is sure."""
        has_suits = hand.dealt is not None and hand.dealt.has_suits
        if hand.table in self._longest:
            terms = self._terms(stored) | self._spans[hand.table]
            terms |= {"deal": hand.deal, "has_cards": hand.dealt is not None, "has_suits": has_suits}
            terms |= {"anchor": anchor, "near": SAME_HAND.total_seconds(), "slip": TIME_SLIP.total_seconds()}
            for statement, likeness in _LIKENESSES:
                if found := self._spool.row(statement, **terms):
                    raise _changed(hand, found.seq, likeness)
        if has_suits and hand.wagers and (seq := self._on_another_day(hand, stored.content)):
            raise _changed(hand, seq, "just like this one, on another day")

    def _on_another_day(self, hand: LoggedHand, content: str) -> int | None:
        """Its twin at any date, if this log was imported before or had its days and months the other way round."""
        if self._session is None or hand.at is None:
            return None
        local = zone(self._tables[hand.table].setup.calendar.timezone)
        wall, is_repeat = hand.at.astimezone(local), hand.table in self._seen_before
        swapped = wall.replace(month=wall.day, day=wall.month) if wall.day <= 12 and wall.day != wall.month else None
        if not (is_repeat or (swapped and self._has_play_near(hand.table, swapped.date()))):
            return None
        stem = Provenance(self._precision, label_of(hand.shoe), hand.number).stem(content)
        for seq, at in self._session.value("imported_twins", table=hand.table, stem=stem) or ():
            if (is_repeat or datetime.fromisoformat(at) == swapped) and not self._is_claimed(hand.table, seq):
                return int(seq)
        return None

    def _read_play_near(self, table: str, day: date) -> bool:
        return self._session is not None and self._session.value("has_entries_near", table=table, day=day)

    def _is_claimed(self, table: str, seq: int) -> bool:
        claim = "SELECT seq FROM booked WHERE table_id = :table AND seq = :seq AND claimed"
        return self._spool.row(claim, table=table, seq=seq) is not None

    def _terms(self, stored: Any) -> dict[str, object]:
        calendar = self._tables[stored.table_id].setup.calendar
        at, until = span_of(datetime.fromtimestamp(stored.at, UTC), self._precision, calendar)
        return {
            "table": stored.table_id,
            "label": label_of(stored.shoe),
            "number": stored.number,
            "content": stored.content,
            "at": at,
            "until": until,
            "longest": self._longest[stored.table_id],
        }


def _changed(hand: LoggedHand, seq: int, likeness: str) -> Conflict:
    return Conflict(
        "changed_hand",
        f"Entry {seq} of {hand.table} is a hand {likeness}. If this row corrects it, void that entry and import "
        "again. If they are two hands, import a log that has both.",
    )
