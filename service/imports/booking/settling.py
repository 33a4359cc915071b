"""Settling a log's hands by their tables' rules. It needs no books, so a long log is settled on the other cores."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, cast

from msgspec import Struct

from service.books.actors import Actor
from service.books.cleaning import with_clean_ids
from service.books.clerk import Origin, compose
from service.books.flags import Flag
from service.books.requests import Context
from service.books.table.kinds.hands import Hand, RecordHand
from service.books.table.kinds.offers import Offer
from service.books.table.state import Table
from service.games.cards import Card, parse_card
from service.games.drawing import Outcome
from service.games.rules import CommissionMethod, HouseRules
from service.games.stakes import nature
from service.imports.faults import Rejection, rejected
from service.imports.rows.hands import LoggedHand, with_company
from service.imports.rows.identity import content_of
from service.imports.rows.parts import UNNAMED, Dealt
from service.imports.spool import Spool, pack, unpack
from service.imports.venues import Venue
from service.money import MAX_AMOUNT, Amount
from service.processes import Advance, Run, default_processes, pool
from service.refusals import Conflict, Invalid, Refusal

if TYPE_CHECKING:
    from service.imports.tables import Tables

WORTH_PROCESSES = 10_000
"""Rows. Fewer are settled before another process has started."""

_PROCESSES = 2  # Gathering hands cannot keep more of them busy.
HANDS_A_TASK = 200

_card = cache(parse_card)
_WAGER = re.compile(r"/wagers/(\d+)")


class Settled(Struct, frozen=True, array_like=True):
    """What a sound hand adds to its log's totals. It `has_double` if one patron or seat has the same wager twice.

    `if_new` rejects a hand with an id that format 1 took and that is now refused, unless the books have it already.
    """

    outcome: Outcome
    wagers: int
    handle: Amount
    win: Amount
    flags: frozenset[Flag]
    has_double: bool
    if_new: Sequence[Rejection]


class _Task(NamedTuple):
    """Packed hands, and all else that a process needs to settle them."""

    bodies: Sequence[bytes]
    venues: Mapping[str, Venue]
    actor: Actor


class _Stored(NamedTuple):
    """A row of `hands`."""

    line: int
    table_id: str
    shoe: str
    number: int | None
    at: float | None
    content: str
    settled: bytes | None
    body: bytes


class _Done(NamedTuple):
    hands: list[_Stored]
    rejections: list[Rejection]


Settlers = Run[_Task, _Done]


def settlers(rows: int) -> AbstractContextManager[Settlers]:
    """Processes, if the log is worth them. Started early, they are ready by the time that its rows are read."""
    return pool(_settle_all, min(_PROCESSES, default_processes()) if rows >= WORTH_PROCESSES else 1)


def settle_hands(
    spool: Spool, hands: Iterator[LoggedHand], tables: "Tables", actor: Actor, run: Settlers, tick: Advance
) -> None:
    """Fill `hands`. One that the rules refuse is kept too, since it still shows where its shoe begins and ends."""

    def tasks() -> Iterator[_Task]:
        while some := list(islice(hands, HANDS_A_TASK)):
            yield _Task(list(map(pack, some)), {hand.table: tables[hand.table] for hand in some}, actor)

    for done in run(tasks(), tick):
        spool.add("INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?, NULL, ?, ?)", done.hands)
        spool.reject(done.rejections)


def _settle_all(task: _Task, advance: Advance) -> _Done:
    done, rows = _Done([], []), 0
    contexts = {
        name: Context(book=venue.table, actor=task.actor, now=venue.now, opens_on=venue.opens_on)
        for name, venue in task.venues.items()
    }
    for body in task.bodies:
        hand, settled = unpack(body, LoggedHand), None
        try:
            settled = pack(_settle(hand, request_for(hand, task.venues[hand.table]), contexts[hand.table]))
        except (Invalid, Conflict) as refusal:
            done.rejections.extend(_rejections(hand, refusal))
        at, content = hand.at.timestamp() if hand.at else None, content_of(hand.deal, hand.dealer, hand.wagers)
        done.hands.append(_Stored(hand.lines[0], hand.table, hand.shoe, hand.number, at, content, settled, body))
        rows += len(hand.lines)
    advance(rows)
    return done


def _settle(hand: LoggedHand, request: RecordHand, context: Context[Table]) -> Settled:
    if_new = []
    try:
        request = with_clean_ids(request, context.book)
    except Invalid as refusal:
        if_new = _rejections(hand, refusal)
    draft = request.decide(context)
    body = cast(Hand, draft.body)
    staked = sum([wager.action for wager in body.wagers])
    handle = staked - sum([wager.action for wager in body.wagers if wager.stake_type and nature(wager.stake_type).free])
    if staked > MAX_AMOUNT:
        compose(context, draft, Origin(None, None))  # Only stakes like these can pass the limit of an entry.
    has_double = len(set(hand.wagers)) < len(hand.wagers) and hand.wagers[0].patron != UNNAMED
    return Settled(body.outcome, len(body.wagers), handle, body.win, draft.flags, has_double, if_new)


def request_for(hand: LoggedHand, venue: Venue, shoe: int | None = None) -> RecordHand:
    """The hand as a terminal would send it."""
    dealt = hand.dealt or Dealt()
    rules = cast(HouseRules, venue.table.rules_at(hand.at or venue.now).rules)
    # Nobody would ever collect a tab from a log. Under `pay`, as under `tab`, the dealer pays a win in full.
    method = CommissionMethod.PAY if rules.commission.method is CommissionMethod.TAB else None
    offers = tuple(
        Offer(
            bet=w.bet,
            amount=w.amount,
            patron=w.patron,
            seat=w.seat,
            paid=w.paid,
            commission_method=method,
            stake_type=w.stake_type,
        )
        for w in hand.wagers
    )
    return RecordHand(
        at=hand.at,
        shoe=shoe,
        number=hand.number,
        dealer=hand.dealer,
        player=_cards(dealt.player),
        banker=_cards(dealt.banker),
        cards=_cards(dealt.cards),
        outcome=hand.outcome,
        wagers=offers,
    )


def _cards(names: tuple[str, ...] | None) -> tuple[Card, ...] | None:
    return None if names is None else tuple(map(_card, names))


def _rejections(hand: LoggedHand, refusal: Refusal) -> list[Rejection]:
    if wager := _WAGER.match(refusal.pointer or ""):
        return with_company([Rejection(hand.lines[int(wager[1])], refusal.code, refusal.detail)], hand.lines)
    return rejected(hand.lines, refusal.code, refusal.detail)
