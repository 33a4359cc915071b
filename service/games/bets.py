"""Every house-banked bet, defined once for settlement and for odds.

A definition reads one aspect of a hand, and names the line of the pay table that it hits, or PUSH or LOSE.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum, StrEnum

from service.games.drawing import Ending, Outcome

WIN = "win"
PUSH = "push"
LOSE = "lose"


class Bet(StrEnum):
    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"
    PLAYER_PAIR = "player_pair"
    BANKER_PAIR = "banker_pair"
    EITHER_PAIR = "either_pair"
    PERFECT_PAIR = "perfect_pair"
    DRAGON_7 = "dragon_7"
    PANDA_8 = "panda_8"
    LUCKY_6 = "lucky_6"
    BIG_TIGER = "big_tiger"
    SMALL_TIGER = "small_tiger"
    DRAGON_BONUS_PLAYER = "dragon_bonus_player"
    DRAGON_BONUS_BANKER = "dragon_bonus_banker"
    SMALL = "small"
    BIG = "big"


MAIN_BETS = (Bet.PLAYER, Bet.BANKER, Bet.TIE)
SIDE_BETS = tuple(bet for bet in Bet if bet not in MAIN_BETS)


class Variant(StrEnum):
    STANDARD = "standard"
    EZ = "ez"
    NO_COMMISSION = "no_commission"


class Match(IntEnum):
    """What a hand's first two cards share."""

    NOTHING = 0
    RANK = 1
    RANK_AND_SUIT = 2


@dataclass(frozen=True, slots=True, eq=False)
class OnEnding:
    """A bet on the totals and the numbers of cards. `pays` is its usual pay table, in odds to 1."""

    line: Callable[[Ending], str]
    pays: Mapping[str, Decimal]


@dataclass(frozen=True, slots=True, eq=False)
class OnPairs:
    """A bet that the first two cards of one of these `hands` share at least `match`."""

    hands: tuple[Outcome, ...]
    match: Match
    pays: Mapping[str, Decimal]

    def line(self, player: Match, banker: Match) -> str:
        best = max(player if hand is Outcome.PLAYER else banker for hand in self.hands)
        return WIN if best >= self.match else LOSE


Definition = OnEnding | OnPairs

_PLAYER, _BANKER = Outcome.PLAYER, Outcome.BANKER


def _pays(**lines: int | str) -> Mapping[str, Decimal]:
    return {line: Decimal(odds) for line, odds in lines.items()}


def _when(wins: Callable[[Ending], bool], odds: int | str) -> OnEnding:
    return OnEnding(lambda ending: WIN if wins(ending) else LOSE, _pays(win=odds))


def _wins_with(ending: Ending, hand: Outcome, total: int, cards: int | None = None) -> bool:
    count = ending.player_cards if hand is _PLAYER else ending.banker_cards
    return ending.outcome is hand and max(ending.player, ending.banker) == total and cards in (None, count)


def _main(ending: Ending, hand: Outcome) -> str:
    if ending.outcome is Outcome.TIE:
        return PUSH
    return WIN if ending.outcome is hand else LOSE


def _lucky_6(ending: Ending) -> str:
    if not _wins_with(ending, _BANKER, 6):
        return LOSE
    return "two_cards" if ending.banker_cards == 2 else "three_cards"


def _dragon_bonus(hand: Outcome) -> OnEnding:
    def line(ending: Ending) -> str:
        if ending.natural:
            return "natural" if ending.outcome is hand else _main(ending, hand)
        margin = abs(ending.player - ending.banker)
        return f"by_{margin}" if ending.outcome is hand and margin >= 4 else LOSE

    return OnEnding(line, _pays(natural=1, by_9=30, by_8=10, by_7=6, by_6=4, by_5=2, by_4=1))


_BANKER_BY_VARIANT = {
    Variant.STANDARD: OnEnding(lambda ending: _main(ending, _BANKER), _pays(win=1)),
    Variant.EZ: OnEnding(
        lambda ending: PUSH if _wins_with(ending, _BANKER, 7, cards=3) else _main(ending, _BANKER),
        _pays(win=1),
    ),
    Variant.NO_COMMISSION: OnEnding(
        lambda ending: "six" if _wins_with(ending, _BANKER, 6) else _main(ending, _BANKER),
        _pays(win=1, six="0.5"),
    ),
}

_DEFINITIONS: dict[Bet, Definition] = {
    Bet.PLAYER: OnEnding(lambda ending: _main(ending, _PLAYER), _pays(win=1)),
    Bet.TIE: _when(lambda ending: ending.outcome is Outcome.TIE, 8),
    Bet.PLAYER_PAIR: OnPairs((_PLAYER,), Match.RANK, _pays(win=11)),
    Bet.BANKER_PAIR: OnPairs((_BANKER,), Match.RANK, _pays(win=11)),
    Bet.EITHER_PAIR: OnPairs((_PLAYER, _BANKER), Match.RANK, _pays(win=5)),
    Bet.PERFECT_PAIR: OnPairs((_PLAYER, _BANKER), Match.RANK_AND_SUIT, _pays(win=25)),
    Bet.DRAGON_7: _when(lambda ending: _wins_with(ending, _BANKER, 7, cards=3), 40),
    Bet.PANDA_8: _when(lambda ending: _wins_with(ending, _PLAYER, 8, cards=3), 25),
    Bet.LUCKY_6: OnEnding(_lucky_6, _pays(two_cards=12, three_cards=20)),
    Bet.BIG_TIGER: _when(lambda ending: _wins_with(ending, _BANKER, 6, cards=3), 50),
    Bet.SMALL_TIGER: _when(lambda ending: _wins_with(ending, _BANKER, 6, cards=2), 22),
    Bet.DRAGON_BONUS_PLAYER: _dragon_bonus(_PLAYER),
    Bet.DRAGON_BONUS_BANKER: _dragon_bonus(_BANKER),
    Bet.SMALL: _when(lambda ending: ending.player_cards + ending.banker_cards == 4, "1.5"),
    Bet.BIG: _when(lambda ending: ending.player_cards + ending.banker_cards > 4, "0.54"),
}


def definition(bet: Bet, variant: Variant = Variant.STANDARD) -> Definition:
    return _BANKER_BY_VARIANT[variant] if bet == Bet.BANKER else _DEFINITIONS[bet]
