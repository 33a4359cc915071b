"""A player-banked hand as it is reported and as it is settled, and the rules that both games share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from service.games.banked.state import Bank, BankFlag, Person, raised, same_person
from service.games.cards import Card, total
from service.games.drawing import NATURAL, Outcome
from service.games.punto import GivenSide, Side
from service.games.rules import BankRules, Game
from service.games.settlement import Result
from service.money import MAX_AMOUNT, Amount, share
from service.refusals import Conflict, Invalid


class Tableau(StrEnum):
    RIGHT = "right"
    LEFT = "left"
    CHEVAL = "cheval"


@dataclass(frozen=True, slots=True)
class BankStake:
    """`banco` stands in place of `amount`. Only banque has a `bet`."""

    patron: str | None
    seat: int | None
    amount: Amount | None = None
    banco: bool = False
    bet: Tableau | None = None


@dataclass(frozen=True, slots=True)
class DealtHand:
    """Chemin de fer has `player` and `banker`, or just `outcome`. Banque has `right`, `left`, `banker`."""

    stakes: tuple[BankStake, ...] = ()
    player: GivenSide = None
    banker: GivenSide = None
    right: GivenSide = None
    left: GivenSide = None
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class BankWager:
    """A settled stake. `result` follows the sign of `net`, so a stake that had no action is a push."""

    patron: str | None
    seat: int | None
    bet: Tableau | None
    banco: bool
    amount: Amount
    action: Amount
    result: Result
    winnings: Amount
    payout: Amount
    net: Amount


@dataclass(frozen=True, slots=True)
class Holder:
    """Who held the punters' cards; in banque, those of `tableau`."""

    patron: str | None
    seat: int | None
    tableau: Tableau | None


@dataclass(frozen=True, slots=True)
class BankHand:
    """A settled hand. The wagers' `net`, `bank_change` and `cagnotte` sum to zero.

    `bank_change` is the banker's gain after the cagnotte. `top_up` is what an unlimited banker had to bring
    beyond the bank, and `withdrawn` what a losing banker took away. A winning tableau's outcome is `player`.
    """

    bank_before: Bank
    bank: Bank | None
    wagers: tuple[BankWager, ...]
    holders: tuple[Holder, ...]
    bank_change: Amount
    cagnotte: Amount
    natural: bool | None
    banker: Side | None
    player: Side | None = None
    outcome: Outcome | None = None
    right: Side | None = None
    left: Side | None = None
    right_outcome: Outcome | None = None
    left_outcome: Outcome | None = None
    top_up: Amount = 0
    withdrawn: Amount = 0

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card that was seen."""
        sides = self.player, self.right, self.left, self.banker
        return tuple(card for side in sides if side for card in side.cards)


def is_natural(side: Side) -> bool:
    return side.count == 2 and side.total >= NATURAL


def check_naturals(punters: Mapping[str, Side], banker: Side) -> None:
    """Refuse a draw after a natural. The banker may draw as long as some punters' hand is not one."""
    for who, side in {**punters, "banker": banker}.items():
        if side.count == 2:
            continue
        if total(side.cards[:2]) >= NATURAL:
            why = f"its natural {total(side.cards[:2])} takes no card"
        elif is_natural(banker):
            why = f"the banker's natural {banker.total} ends the hand"
        elif who == "banker" and all(map(is_natural, punters.values())):
            why = "the punters' natural ends the hand"
        else:
            continue
        raise Invalid("drawing_rules", f"{who.title()} should have stood: {why}.", f"/{who}")


def is_false_draw(punter: Side, banker: Side) -> bool:
    """The punter must draw on 0 to 4 and stand on 6 or 7. A draw on unseen cards cannot be judged."""
    if punter.count == 2:
        return punter.total <= 4 and not is_natural(banker)
    return total(punter.cards[:2]) >= 6


def check_stakes(stakes: Sequence[BankStake], bank: Bank, rules: BankRules) -> None:
    banque = rules.game is Game.BACCARAT_BANQUE
    for index, stake in enumerate(stakes):
        pointer = f"/wagers/{index}"
        if stake.patron is None and stake.seat is None:
            raise Invalid("missing_punter", "Name the punter by `patron`, `seat` or both.", f"{pointer}/patron")
        require_not_the_banker(stake, bank, rules.game, pointer)
        if banque and stake.bet is None:
            raise Invalid("missing_bet", "Give the `bet`: right, left or cheval.", f"{pointer}/bet")
        if not banque and stake.bet is not None:
            raise Invalid("unexpected_bet", "A wager in chemin de fer has no `bet`.", f"{pointer}/bet")
        _check_amount(stake, bank, pointer)


def require_not_the_banker(punter: Person, bank: Bank, game: Game, pointer: str) -> None:
    # In banque the banker sits apart from the numbered seats.
    if same_person(punter, Bank(bank.patron, None, 0) if game is Game.BACCARAT_BANQUE else bank):
        raise Conflict("own_bank", "The banker cannot stake against their own bank.", pointer)


def _check_amount(stake: BankStake, bank: Bank, pointer: str) -> None:
    if stake.banco == (stake.amount is not None) or (stake.amount is not None and stake.amount <= 0):
        detail = 'Give either an `amount` above zero or `"banco": true`.'
        raise Invalid("invalid_stake", detail, f"{pointer}/amount")
    if stake.banco and not 0 < bank.amount <= MAX_AMOUNT:
        detail = f"The bank is too {'large' if bank.amount else 'small'} for banco. Give an `amount`."
        raise Conflict("banco_unavailable", detail, f"{pointer}/banco")


def limit_flags(stakes: Iterable[BankStake], rules: BankRules) -> tuple[BankFlag, ...]:
    """Banco is for the bank, whatever the limits."""
    amounts = [stake.amount for stake in stakes if stake.amount is not None]
    return raised(
        over_max=rules.max_bet is not None and any(amount > rules.max_bet for amount in amounts),
        under_min=rules.min_bet is not None and any(amount < rules.min_bet for amount in amounts),
    )


def cover(wanted: Mapping[int, Amount], funds: Amount) -> dict[int, Amount]:
    """Give each in turn what it wants, as far as the funds reach."""
    covered = {}
    for index, amount in wanted.items():
        covered[index] = min(amount, max(funds, 0))
        funds -= amount
    return covered


def settled(stake: BankStake, amount: Amount, action: Amount, net: Amount) -> BankWager:
    result = Result.PUSH if not net else Result.WIN if net > 0 else Result.LOSE
    return BankWager(stake.patron, stake.seat, stake.bet, stake.banco, amount, action, result, max(net, 0), net, net)


def split_win(wagers: Iterable[BankWager], rules: BankRules, *, unlimited: bool = False) -> tuple[Amount, Amount]:
    """The bank's change and the cagnotte, which is charged only on a net win."""
    win, terms = -sum(wager.net for wager in wagers), rules.cagnotte
    rate = terms.unlimited_rate if unlimited and terms.unlimited_rate is not None else terms.rate
    cagnotte = share(max(win, 0), rate, terms.step, terms.rounding)
    return win - cagnotte, cagnotte
