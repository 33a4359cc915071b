"""Who sits down, and how they bet."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from random import Random

from service.books.table.kinds.offers import Offer
from service.games.bets import Bet
from service.games.rules import HouseRules
from service.money import Currency

REGULARS = tuple(f"P{number}" for number in range(1001, 1061))
_SEATS = range(1, 10)
_PLAYS_A_HAND = 0.85
_TAKES_A_LONG_SHOT = 0.07


@dataclass(frozen=True, slots=True)
class Patron:
    """`unit` is the usual bet as a multiple of the table's minimum."""

    id: str
    seat: int
    unit: int
    favours_banker: float

    def offers(self, rules: HouseRules, currency: Currency, random: Random) -> list[Offer]:
        if random.random() > _PLAYS_A_HAND:
            return []
        least = least_bet(rules.min_bet, currency)
        stake = least * self.unit * random.choice((1, 1, 1, 2, 2, 3))
        if rules.max_bet is not None:
            stake = min(stake, currency.major(rules.max_bet))
        bets = [(Bet.BANKER if random.random() < self.favours_banker else Bet.PLAYER, stake)]
        if random.random() < _TAKES_A_LONG_SHOT:
            bets.append((random.choice([Bet.TIE, *rules.side_bets]), least))
        return [Offer(patron=self.id, seat=self.seat, bet=bet, amount=amount) for bet, amount in bets]


def least_bet(minimum: int | None, currency: Currency) -> Decimal:
    return Decimal(25) if minimum is None else currency.major(minimum)


def seat_patrons(random: Random, seats: Sequence[int] = ()) -> list[Patron]:
    """A night's patrons, in these seats or in any. They are regulars, whose habits are the same every night."""
    seats = seats or sorted(random.sample(_SEATS, random.randint(2, 5)))
    numbers = random.sample(range(len(REGULARS)), len(seats))
    return [_regular(number, seat) for number, seat in zip(numbers, seats, strict=True)]


def _regular(number: int, seat: int) -> Patron:
    habits = Random(number)
    return Patron(REGULARS[number], seat, max(1, round(habits.lognormvariate(1, 0.9))), habits.uniform(0.3, 0.8))
