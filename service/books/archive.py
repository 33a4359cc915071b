"""A book's earlier entries, which only a correction or a round reaches for."""

from array import array
from bisect import bisect_left
from collections.abc import Container, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import msgspec

from service.books.accounts import Account, AccountHolder
from service.books.entry import Entry
from service.books.table.round import RoundStep
from service.money import Amount
from service.refusals import Conflict

MOST_MOVED = 10_000
"""How many entries one correction may move, since it reads them all under the table's lock."""


@dataclass(frozen=True, slots=True)
class TabLine:
    """One entry's change to a tab. A hand's charge has no `action`, nor has a reassignment, which `amends` a hand."""

    seq: int
    amount: Amount
    action: str | None
    amends: int | None


class Archive:
    """This one holds entries in memory: all that it is given, or only those in `kept`."""

    def __init__(self, kept: Container[int] | None = None, earlier: Iterable[Entry] = ()) -> None:
        self._kept = kept
        self._entries = {entry.seq: entry for entry in earlier}
        self._voided_by: dict[int, int] = {}
        # What became of an earlier round before the start is not known, so it is taken to be waiting.
        steps = (entry.body.round_step(entry) for _, entry in sorted(self._entries.items()) if entry.kind == "round")
        self._rounds = {step.round: step for step in steps if step}
        # Of play that is not kept, the times in order and each one's `seq`. A long journal has millions.
        self._times, self._seqs = array("q"), array("q")

    def add(self, entry: Entry) -> None:
        if self._kept is None or entry.seq in self._kept:
            self._entries[entry.seq] = entry
        elif entry.body.is_play:
            place = bisect_left(self._times, ticks := _ticks(entry.at))
            self._times.insert(place, ticks)
            self._seqs.insert(place, entry.seq)
        if entry.voids is not None:
            self._voided_by[entry.voids] = entry.seq
        if (step := entry.body.round_step(entry)) and (self._kept is None or step.round_seq in self._kept):
            self._rounds[step.round] = step

    def entry(self, seq: int) -> Entry | None:
        return self._entries.get(seq)

    def voided_by(self, seq: int) -> int | None:
        return self._voided_by.get(seq)

    def last_step(self, round_id: str) -> RoundStep | None:
        """The last thing that happened to the round with this id, if that round is kept."""
        return self._rounds.get(round_id)

    def play_between(self, start: datetime, end: datetime) -> list[Entry]:
        """The play from `start` up to `end`, voids and what they voided too, in the journal's order."""
        place = bisect_left(self._times, _ticks(start))
        if place < len(self._times) and self._times[place] < _ticks(end):
            raise Conflict("entries_would_move", f"It moves entry {self._seqs[place]} too, and does not say so.")
        return [entry for _, entry in sorted(self._entries.items()) if entry.body.is_play and start <= entry.at < end]

    def tab_history(self, holder: AccountHolder) -> list[TabLine] | None:
        """A tab's lines in order, without voids and what they voided. None if some may not have been kept."""
        if self._kept is not None:
            return None
        return [
            TabLine(entry.seq, posting.amount, entry.body.particulars().action, entry.amends)
            for entry in self._entries.values()
            for posting in entry.postings
            if (posting.account, posting.holder) == (Account.TAB, holder)
            and entry.voids is None
            and (entry.amends or entry.seq) not in self._voided_by
        ]


def _ticks(moment: datetime) -> int:
    return (moment - datetime.min.replace(tzinfo=UTC)) // timedelta(microseconds=1)


class _Reach(msgspec.Struct):
    voids: int | None = None
    amends: int | None = None
    recalls: int | None = None
    moved: tuple[int, ...] = ()


REACHING_BACK = tuple(f'"{name}":' for name in _Reach.__struct_fields__)
"""An entry's text has one of these if deciding it takes an earlier entry."""


def reached_for(text: str | bytes) -> list[int]:
    """The earlier entries that it takes. A text that cannot be read takes none, and is a fault of its own."""
    try:
        reach = msgspec.json.decode(text, type=_Reach)
    except (ValueError, RecursionError):
        return []
    return [*reach.moved, *filter(None, [reach.voids, reach.amends, reach.recalls])]
