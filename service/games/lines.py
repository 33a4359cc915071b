"""Which line a bet hit, from however much of the hand was reported.

A bet is decided when every hand that fits the report gives the same line.
"""

from functools import cache

from service.games.bets import Definition, Match, OnEnding
from service.games.cards import SOME_TEN
from service.games.drawing import ENDINGS, Outcome
from service.games.punto import Deal, Side

_ANY_MATCH = tuple(Match)


def line_hit(bet: Definition, deal: Deal) -> str | None:
    """The line, or None if what was reported leaves it open."""
    if isinstance(bet, OnEnding):
        ending = deal.ending
        return _line_of_outcome(bet, deal.outcome) if ending is None else bet.line(ending)
    return _only({bet.line(player, banker) for player in _matches(deal.player) for banker in _matches(deal.banker)})


def needed(bet: Definition) -> str:
    """What a terminal must send for this bet always to be decided."""
    if isinstance(bet, OnEnding):
        return "both hands' cards, or their totals and counts"
    detail = "ranks" if bet.match is Match.RANK else "ranks and suits"
    return f"the cards with their {detail}"


@cache
def _line_of_outcome(bet: OnEnding, outcome: Outcome) -> str | None:
    return _only({bet.line(ending) for ending in ENDINGS if ending.outcome == outcome})


def _only(lines: set[str]) -> str | None:
    return lines.pop() if len(lines) == 1 else None


def _matches(side: Side | None) -> tuple[Match, ...]:
    """What the hand's first two cards may share."""
    if side is None:
        return _ANY_MATCH
    if not side.cards:
        # A pair's total is even.
        return (Match.NOTHING,) if side.count == 2 and side.total % 2 else _ANY_MATCH
    first, second = side.cards[:2]
    if first.value == second.value and SOME_TEN in (first.rank, second.rank):
        return _ANY_MATCH
    if first.rank != second.rank:
        return (Match.NOTHING,)
    if first.suit is None or second.suit is None:
        return Match.RANK, Match.RANK_AND_SUIT
    return (Match.RANK_AND_SUIT if first.suit == second.suit else Match.RANK,)
