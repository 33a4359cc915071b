"""A table as its journal leaves it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from typing import Any, ClassVar

from service.books.accounts import Account, Posting, net
from service.books.book import Book, Head, Setup, later
from service.books.entry import Body, Draft, Entry, ShiftChange, ShiftEffect
from service.books.figures import Counted, Play
from service.books.flags import Flag, raised
from service.books.register import Register
from service.books.table.bank import BankPosition
from service.books.table.placing import NotedChange, Placing
from service.books.table.reassigned import GivenWagers
from service.books.table.round import Held, KnownRound, RoundStep, after_step, outlasting
from service.books.table.shift import Shift, to_over_short
from service.books.table.shoe import Shoe
from service.books.table.tabs import Tabs
from service.books.timeline import Timeline
from service.games.rules import Game, Rules
from service.money import Amount

FOR_EVER = datetime(1900, 1, 1, tzinfo=UTC)
"""When a table's first rules start: before any moment that an entry may have."""

_PLAY = ("opener", "shoe", "bank", "round", "hand", "misdeal", "movement")
"""The kinds that should not happen at a retired table. The others put its books in order."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TableSetup(Setup):
    pit: str | None
    game: Game = field()


@dataclass(frozen=True, slots=True)
class RulesVersion:
    """`changes` is what was asked for; the first version and restated ones have none."""

    number: int
    starts_at: datetime
    rules: Rules
    changes: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class TableHead(Head):
    """No play outside any shift is later than `latest_unshifted_at`."""

    latest_hand_at: datetime | None = None
    latest_unshifted_at: datetime | None = None
    slips: int = 0
    bank: BankPosition | None = None
    changes: tuple[NotedChange, ...] | None = None
    rounds: Held | None = None


@dataclass(frozen=True, slots=True)
class MarkersOwed:
    """A patron's markers at this table, which are neither repaid nor sent to the cage."""

    balance: Amount = 0


@dataclass(slots=True)
class Table(Book):
    sort: ClassVar[str] = "table"
    setup: TableSetup
    head: TableHead = field(default_factory=TableHead)
    tabs: Tabs = field(default_factory=Tabs)
    rules: Timeline[RulesVersion] = field(default_factory=Timeline)
    shoes: Timeline[Shoe] = field(default_factory=Timeline)
    shifts: Timeline[Shift] = field(default_factory=Timeline)
    markers: Register[MarkersOwed] = field(default_factory=lambda: Register(MarkersOwed))
    reassigned: Register[GivenWagers] = field(default_factory=lambda: Register(GivenWagers))

    @property
    def placing(self) -> Placing:
        return Placing(self.setup.pit, self.head.changes or ())

    @property
    def rounds(self) -> Held:
        return self.head.rounds or ()

    @property
    def open_round(self) -> KnownRound | None:
        return next((each for each in self.rounds if not each.ended_by), None)

    def held_round(self, round_id: str) -> KnownRound | None:
        return next((each for each in self.rounds if each.round == round_id), None)

    def last_step(self, round_id: str) -> RoundStep | None:
        held = self.held_round(round_id)
        return held.step() if held else self.archive.last_step(round_id)

    def rounds_outlasting(self, body: Body, at: datetime) -> Held:
        return outlasting(self.rounds, at, of_a_round=body.kind == "round")

    def hold_rounds(self, rounds: Held) -> None:
        if rounds != self.rounds:
            self.head = replace(self.head, rounds=rounds or None)

    def standing_flags(self, draft: Draft) -> frozenset[Flag]:
        is_play = self.head.changes is not None and draft.body.kind in _PLAY
        return raised(table_retired=is_play and self.placing.is_retired(draft.at))

    def rules_at(self, moment: datetime) -> RulesVersion:
        return self.rules.at(moment) or self.rules[1]

    def rules_version_at(self, moment: datetime) -> int:
        return self.rules_at(moment).number

    def shift_at(self, moment: datetime) -> int | None:
        shift = self.shifts.at(moment)
        return shift.number if shift and shift.holds(moment) else None

    def timelines(self) -> Mapping[str, Timeline[Any]]:
        return {"rules": self.rules, "shoe": self.shoes, "shift": self.shifts}

    def draft_play(self, body: Body, at: datetime, flags: frozenset[Flag], shoe: int | None = None) -> Draft:
        """The draft of something that happened at the table, in whichever shift holds its moment."""
        shift = self.shift_at(at)
        flags |= raised(no_shift=shift is None and self.shifts.count)
        return Draft(body=body, at=at, flags=flags, shoe=shoe, shift=shift)

    def registers(self) -> Mapping[str, Register[Any]]:
        return {"markers": self.markers, "reassigned": self.reassigned}

    def markers_of(self, patron: str) -> Amount:
        return (self.markers.find(patron) or MarkersOwed()).balance

    def given_wagers(self, hand: int) -> GivenWagers:
        return self.reassigned.find(str(hand)) or GivenWagers()

    def amended(self, entry: Entry) -> Body:
        return self.given_wagers(entry.seq).applied_to(entry.body)

    def whereabouts(self, entry: Entry) -> tuple[int | None, date]:
        if entry.body.is_play:
            return self.shift_at(entry.at), entry.gaming_day
        return entry.shift, (self.shifts.find(entry.shift or 0) or entry).gaming_day

    def shift_effect(self, draft: Draft, gaming_day: date, now: datetime) -> ShiftEffect:
        if draft.shift is None:
            return ShiftEffect()

        def on_day_of(shift: Shift, figures: Counted) -> ShiftChange:
            day = self.booked_day(shift.booked_day, now)
            return ShiftChange(day, day != shift.gaming_day, figures)

        known = self.shifts.find(draft.shift)
        before = known or Shift.opened(draft.shift, draft.at, gaming_day, self.booked_day(gaming_day, now), seq=0)
        after = entered(before, draft.body).moved(draft.move)
        over_short = to_over_short(before, after)
        differs = bool(over_short) and any(after.shortages().values())
        if draft.shift_leaves_day:
            withdrawal = on_day_of(before, -before.counted())
            if draft.voids is not None:  # It was never a shift.
                return ShiftEffect(withdrawal=withdrawal)
            after = replace(after, gaming_day=gaming_day, booked_day=self.booked_day(gaming_day, now))
            arrival = on_day_of(after, after.counted())
            return ShiftEffect(arrival, over_short, differs, withdrawal, before.counting_transfers())
        change = after.counted() - (known.counted() if known else Counted())
        return ShiftEffect(on_day_of(before, change), over_short, differs) if change or over_short else ShiftEffect()

    def figures(self, entry: Entry) -> Play:
        return entry.body.figures(self.rules[entry.rules_version].rules)

    def running_balance(self, posting: Posting) -> Amount | None:
        return self.tabs.balance(posting.holder) if posting.account is Account.TAB else None

    def take(self, entry: Entry) -> None:
        entry.body.apply(self, entry)
        if self.head.rounds and (step := entry.body.round_step(entry)):
            self.hold_rounds(after_step(self.rounds, step))
        if entry.shift is not None and (shift := self.shifts.find(entry.shift)):
            shift = entered(shift, entry.body).moved(entry.move)
            self.shifts.put(replace(shift, first_seq=min((shift.first_seq, *(entry.moved or ()))), last_seq=entry.seq))
        if entry.body.is_play:
            self._note_play(entry.shift, entry.at)
        if entry.move:
            self._note_play(entry.shift if entry.move.into else None, entry.move.latest_at)
        for posting in entry.postings:
            if posting.account is Account.TAB:
                self.tabs.post(posting.holder, posting.amount)
            if posting.account is Account.MARKERS and posting.patron is not None:
                self.markers.put(posting.patron, MarkersOwed(self.markers_of(posting.patron) + posting.amount))

    def _note_play(self, number: int | None, at: datetime) -> None:
        """An opener or closer after all the play so far moves none of it, and need not look."""
        if number is None:
            self.head = replace(self.head, latest_unshifted_at=later(self.head.latest_unshifted_at, at))
        else:
            shift = self.shifts[number]
            self.shifts.put(replace(shift, latest_play_at=later(shift.latest_play_at, at)))


def entered(shift: Shift, body: Body) -> Shift:
    """The shift after an entry of its own."""
    return body.tally(shift, 1).posted(net(body.transfers()))
