"""The odds of what is left in a shoe. They are worked out when asked for, never on the write path."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Self, cast

from service.books.format.documents import NO_CURRENCY
from service.games.bets import Bet
from service.games.cards import DECK, RANKS, SOME_TEN, Card, parse_card
from service.games.odds import Odds, shoe_odds
from service.games.rules import Game, HouseRules, default_rules
from service.games.shoe import ShoeCards
from service.refusals import Invalid
from service.reports.tables.shoes import find_shoe
from service.store.books import load_table
from service.store.database import Database

_NARROWEST_FIRST = (*DECK, *map(parse_card, RANKS + SOME_TEN))


@dataclass(frozen=True, slots=True)
class ShownOdds:
    """`combinations` counts ordered six-card sequences, as text since they outgrow a JSON number.

    `rolling_win_rates` are the house's expected win on each unit of rolling chips lost, and `free_stake_costs` what one
    unit of a free stake is expected to be paid on a hand. A figure that needs unknown ranks or suits is null.
    """

    cards: int
    combinations: Mapping[str, str]
    edges: Mapping[str, float | None]
    rolling_win_rates: Mapping[str, float | None]
    free_stake_costs: Mapping[str, float | None]

    @classmethod
    def of(cls, odds: Odds) -> Self:
        def by_bet(figure: Callable[[Bet], Fraction | None]) -> dict[str, float | None]:
            return {bet.value: None if (exact := figure(bet)) is None else float(exact) for bet in odds.edges}

        combinations = {outcome.value: str(ways) for outcome, ways in odds.combinations.items()}
        figures = by_bet(odds.edges.get), by_bet(odds.rolling_win_rate), by_bet(odds.free_stake_cost)
        return cls(odds.cards, combinations, *figures)


@dataclass(frozen=True, slots=True)
class ShoeOdds(ShownOdds):
    """The cards of `hands_without_cards` count as still in the shoe, so with any of those it is not `exact`."""

    table: str
    shoe: int
    rules_version: int
    cards_seen: int
    hands_without_cards: int
    exact: bool


def usual_odds(shoe: ShoeCards) -> ShownOdds:
    """Every bet's edge at its usual pay table."""
    return ShownOdds.of(shoe_odds(shoe, cast(HouseRules, default_rules(Game.PUNTO_BANCO, NO_CURRENCY)), Bet))


def odds_left(database: Database, table_id: str, number: int) -> ShoeOdds:
    """By the rules in force now or, for an earlier shoe, at its last hand."""
    with database.snapshot() as session:
        session.plan_by_keys()
        loaded = load_table(session, table_id)
        table, shoe = loaded.book, find_shoe(loaded.book, number)
        blind, last_at = session.row("shoe_blind_hands", table=table_id, shoe=number)
        version = table.rules_at(loaded.now if shoe == table.shoes.latest else (last_at or shoe.starts_at))
    if not isinstance(version.rules, HouseRules):
        raise Invalid("wrong_game", "Draws are free at a player-banked table, so its cards alone fix no odds.")
    seen = _cards(shoe.seen)
    odds = ShownOdds.of(shoe_odds(ShoeCards.after(version.rules.decks, seen), version.rules))
    return ShoeOdds(
        **asdict(odds),
        table=table_id,
        shoe=number,
        rules_version=version.number,
        cards_seen=len(seen),
        hands_without_cards=blind,
        exact=not blind,
    )


def _cards(by_kind: Mapping[str, int]) -> list[Card]:
    """The cards as they were reported, from a tally in which each counts towards its wider kinds too."""
    left, cards = Counter(by_kind), []
    for card in _NARROWEST_FIRST:
        copies = left[str(card)]
        cards += [card] * copies
        left.subtract(dict.fromkeys(card.kinds, copies))
    return cards
