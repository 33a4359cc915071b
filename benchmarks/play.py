"""The hands that the benchmarks record: really dealt, with 7 wagers each, in random cents, among 600 patrons."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import cycle, islice
from random import Random
from typing import Any

from service.books.table.kinds.hands import RecordHand
from service.books.table.kinds.offers import Offer
from service.games.bets import Bet
from service.simulate.dealing import ShuffledShoe

WAGERS = 7
REGULAR = "P1"
"""The patron who plays every other shoe at every table, and so has pages enough to search."""

_SHOES = 100
_PATRONS = 600
_BETS = [Bet.BANKER] * 5 + [Bet.PLAYER] * 4 + [Bet.TIE]


@cache
def _shoes() -> list[list[RecordHand]]:
    random, shoes = Random(1), []
    newcomers = cycle(random.sample(range(1_000_000, 9_999_999), _PATRONS))
    for number in range(_SHOES):
        patrons = [f"P{each}" for each in islice(newcomers, WAGERS)]
        patrons[0] = REGULAR if number % 2 else patrons[0]
        dealt = ShuffledShoe(8, random).punto_hands()
        shoes.append([RecordHand(dealer="D17", cards=cards, wagers=_wagers(patrons, random)) for cards in dealt])
    return shoes


def _wagers(patrons: list[str], random: Random) -> tuple[Offer, ...]:
    return tuple(
        Offer(patron=patron, seat=seat, bet=random.choice(_BETS), amount=_stake(random))
        for seat, patron in enumerate(patrons, start=1)
    )


def _stake(random: Random) -> Decimal:
    return Decimal(random.randint(2500, 500_000)).scaleb(-2)


def endless(first_shoe: int = 0) -> Iterator[RecordHand | None]:
    """Hands for ever, with None for each shuffle."""
    start = first_shoe * 7 % _SHOES
    for shoe in cycle(_shoes()[start:] + _shoes()[:start]):
        yield None
        yield from shoe


def body(hand: RecordHand | None) -> tuple[str, dict[str, Any]]:
    """The route and the JSON that a terminal would send."""
    if hand is None:
        return "shoes", {}
    wagers = [
        {"patron": wager.patron, "seat": wager.seat, "bet": wager.bet, "amount": str(wager.amount)}
        for wager in hand.wagers or ()
    ]
    return "hands", {"dealer": hand.dealer, "cards": list(map(str, hand.cards or ())), "wagers": wagers}
