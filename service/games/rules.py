"""A table's rules. They are stored fully expanded, so that a later change of defaults resettles nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any, TypeVar

from service.games import amendments
from service.games.bets import MAIN_BETS, SIDE_BETS, WIN, Bet, Variant, definition
from service.money import Amount, Currency, Rounding
from service.refusals import Invalid


class Game(StrEnum):
    PUNTO_BANCO = "punto_banco"
    MINI_BACCARAT = "mini_baccarat"
    CHEMIN_DE_FER = "chemin_de_fer"
    BACCARAT_BANQUE = "baccarat_banque"

    @property
    def house_banked(self) -> bool:
        return self in (Game.PUNTO_BANCO, Game.MINI_BACCARAT)


class CommissionMethod(StrEnum):
    DEDUCT = "deduct"
    PAY = "pay"
    TAB = "tab"


class OverLimit(StrEnum):
    HONOUR = "honour"
    CAP = "cap"


@dataclass(frozen=True, slots=True)
class Commission:
    method: CommissionMethod
    rate: Decimal
    step: Amount
    rounding: Rounding


@dataclass(frozen=True, slots=True)
class SideBet:
    """`pays` has the odds of each line by name. The line of a bet that has only one is "win"."""

    min: Amount | None
    max: Amount | None
    pays: Mapping[str, Decimal]


@dataclass(frozen=True, slots=True)
class HouseRules:
    decks: int
    min_bet: Amount | None
    max_bet: Amount | None
    tie_min: Amount | None
    tie_max: Amount | None
    over_limit: OverLimit
    variant: Variant
    tie_pays: Decimal
    side_bets: Mapping[Bet, SideBet] = field(hash=False)  # Still compared, so rules can key a cache.
    commission: Commission
    max_differential: Amount | None = None

    @property
    def offered(self) -> tuple[Bet, ...]:
        return (*MAIN_BETS, *(bet for bet in SIDE_BETS if bet in self.side_bets))

    def pays(self, bet: Bet) -> Mapping[str, Decimal]:
        """The bet's pay table here; for a side bet that is not offered, the usual one."""
        if bet == Bet.TIE:
            return {WIN: self.tie_pays}
        return (self.side_bets.get(bet) or definition(bet, self.variant)).pays

    def limits(self, bet: Bet) -> tuple[Amount | None, Amount | None]:
        if side_bet := self.side_bets.get(bet):
            return side_bet.min, side_bet.max
        return (self.tie_min, self.tie_max) if bet == Bet.TIE else (self.min_bet, self.max_bet)

    def charges_commission(self, bet: Bet) -> bool:
        """The variants take the house's edge from Banker's pay table instead."""
        return bet == Bet.BANKER and self.variant is Variant.STANDARD


@dataclass(frozen=True, slots=True)
class Cagnotte:
    """`unlimited_rate` is None in chemin de fer, which has no unlimited bank."""

    rate: Decimal
    unlimited_rate: Decimal | None
    step: Amount
    rounding: Rounding


@dataclass(frozen=True, slots=True)
class BankRules:
    decks: int
    min_bank: Amount | None
    min_bet: Amount | None
    max_bet: Amount | None
    cagnotte: Cagnotte

    @property
    def game(self) -> Game:
        return Game.CHEMIN_DE_FER if self.cagnotte.unlimited_rate is None else Game.BACCARAT_BANQUE


Rules = HouseRules | BankRules
_R = TypeVar("_R", bound=Rules)

_DECKS = range(1, 13)
_BANQUE_DECKS = range(2, 5)
_LIMITS = frozenset({"min_bet", "max_bet", "tie_min", "tie_max", "max_differential", "min_bank"})


def default_rules(game: Game, currency: Currency) -> Rules:
    if game.house_banked:
        return HouseRules(
            decks=8,
            min_bet=None,
            max_bet=None,
            tie_min=None,
            tie_max=None,
            over_limit=OverLimit.HONOUR,
            variant=Variant.STANDARD,
            tie_pays=definition(Bet.TIE).pays[WIN],
            side_bets={},
            commission=Commission(CommissionMethod.DEDUCT, Decimal("0.05"), 1, Rounding.NEAREST),
        )
    tenth = max(1, 10**currency.digits // 10)
    if game is Game.CHEMIN_DE_FER:
        return BankRules(6, None, None, None, Cagnotte(Decimal("0.05"), None, tenth, Rounding.NEAREST))
    return BankRules(3, None, None, None, Cagnotte(Decimal("0.02"), Decimal("0.0125"), tenth, Rounding.NEAREST))


def amend(rules: _R, changes: Mapping[str, Any], currency: Currency) -> _R:
    """Apply a request's `rules`, which names what changes. None clears a limit or withdraws a side bet."""
    readers = _house_readers(currency) if isinstance(rules, HouseRules) else _bank_readers(rules, currency)
    amended = amendments.merge(rules, changes, "/rules", readers)
    amendments.check_order(amended, "min_bet", "max_bet", changes, "/rules")
    if isinstance(amended, HouseRules):
        amendments.check_order(amended, "tie_min", "tie_max", changes, "/rules")
    return amended


def only_limits(rules: Rules, changes: Mapping[str, Any]) -> bool:
    """Whether the changes touch nothing but limits, of the table or of side bets that it already offers."""
    offered = rules.side_bets if isinstance(rules, HouseRules) else {}
    side_bets = changes.get("side_bets", {})
    return (
        changes.keys() <= _LIMITS | {"side_bets"}
        and side_bets is not None
        and all(bet in offered and terms and terms.keys() <= {"min", "max"} for bet, terms in side_bets.items())
    )


def _house_readers(currency: Currency) -> amendments.Readers:
    commission = {"method": amendments.choice(CommissionMethod), **_share_readers(currency)}
    return {
        "decks": amendments.decks(_DECKS),
        **dict.fromkeys(("min_bet", "max_bet", "tie_min", "tie_max", "max_differential"), amendments.limit(currency)),
        "over_limit": amendments.choice(OverLimit),
        "variant": amendments.choice(Variant),
        "tie_pays": amendments.odds,
        "side_bets": lambda offered, changes, pointer: _side_bets(offered, changes, pointer, currency),
        "commission": amendments.nested(commission),
    }


def _bank_readers(rules: BankRules, currency: Currency) -> amendments.Readers:
    banque = rules.game is Game.BACCARAT_BANQUE
    cagnotte = {
        "unlimited_rate": amendments.rate if banque else _no_unlimited_rate,
        **_share_readers(currency),
    }
    return {
        "decks": amendments.decks(_BANQUE_DECKS if banque else _DECKS),
        **dict.fromkeys(("min_bank", "min_bet", "max_bet"), amendments.limit(currency)),
        "cagnotte": amendments.nested(cagnotte),
    }


def _share_readers(currency: Currency) -> amendments.Readers:
    return {
        "rate": amendments.rate,
        "step": amendments.amount(currency),
        "rounding": amendments.choice(Rounding),
    }


def _no_unlimited_rate(_old: None, new: object, pointer: str) -> None:
    if new is not None:
        raise Invalid("unknown_rule", "Chemin de fer has no unlimited bank. Set the cagnotte's `rate`.", pointer)


def _side_bets(
    offered: Mapping[Bet, SideBet], changes: Mapping[str, Any] | None, pointer: str, currency: Currency
) -> Mapping[Bet, SideBet]:
    if changes is None:
        return {}
    amended = dict(offered)
    for name, terms in changes.items():
        place = amendments.below(pointer, name)
        if name not in SIDE_BETS:
            raise Invalid("unknown_bet", f"{name!r} is not a side bet. Use {', '.join(SIDE_BETS)}.", place)
        bet = Bet(name)
        if terms is None:
            amended.pop(bet, None)
        else:
            amended[bet] = _side_bet(bet, amended.get(bet), terms, place, currency)
    return {bet: amended[bet] for bet in SIDE_BETS if bet in amended}


def _side_bet(bet: Bet, before: SideBet | None, terms: Mapping[str, Any], pointer: str, currency: Currency) -> SideBet:
    usual = dict(definition(bet).pays)
    before = before or SideBet(None, None, usual)
    if terms == {}:
        return replace(before, pays=usual)
    limit = amendments.limit(currency)
    amended = amendments.merge(before, terms, pointer, {"min": limit, "max": limit, "pays": amendments.pays(usual)})
    amendments.check_order(amended, "min", "max", terms, pointer)
    return amended
