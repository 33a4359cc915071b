"""What a table's rules would come to, before any table has them."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from service.admin.tables import currency_in_books
from service.games.bets import Bet
from service.games.odds import edge
from service.games.rules import Game, HouseRules, Rules, amend, default_rules
from service.store.database import Database


@dataclass(frozen=True, slots=True)
class PricedBet:
    """`edge` is the house's expected win on one unit from a fresh shoe, so a negative one favours the patron."""

    bet: Bet
    offered: bool
    pays: Mapping[str, Decimal]
    edge: float


@dataclass(frozen=True, slots=True)
class RulesPreview:
    """A player-banked game has no `bets`, since its draws are free."""

    game: Game
    currency: str
    digits: int
    rules: Rules
    bets: tuple[PricedBet, ...]


def preview_rules(database: Database, game: Game, code: str, changes: Mapping[str, Any]) -> RulesPreview:
    with database.session() as session:
        currency = currency_in_books(session, code)
    rules = amend(default_rules(game, currency), changes, currency)
    bets = tuple(_priced(bet, rules) for bet in Bet) if isinstance(rules, HouseRules) else ()
    return RulesPreview(game, currency.code, currency.digits, rules, bets)


def _priced(bet: Bet, rules: HouseRules) -> PricedBet:
    return PricedBet(bet, bet in rules.offered, rules.pays(bet), float(edge(bet, rules)))
