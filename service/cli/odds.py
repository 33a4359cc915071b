"""`pitbook odds`."""

import re

import click

from service.books.format.documents import to_document
from service.cli.options import Checked, json_option
from service.cli.printing import print_json, print_sheet
from service.games.cards import Card, parse_card
from service.games.shoe import MAX_DECKS, USUAL_DECKS, ShoeCards
from service.reports.sheets import CellType, Column, Row, Sheet, text
from service.reports.tables.shoe_odds import ShownOdds, usual_odds


def _read_cards(listed: str) -> list[Card]:
    return [parse_card(card) for card in re.findall(r"[^,\s]+", listed)]


@click.command()
@click.option("--decks", type=click.IntRange(1, MAX_DECKS), help=f"Of a fresh shoe.  [default: {USUAL_DECKS}]")
@click.option("--cards", type=Checked("cards", _read_cards), help="All that the shoe holds, such as T,T,9H,AS,5,K.")
@json_option
def odds(decks: int | None, cards: list[Card] | None, as_json: bool) -> None:
    """Print the exact odds of a fresh shoe, or of the cards listed.

    Edges are the house's, at the usual pay tables. One that needs ranks or suits that were not given is left out.
    """
    if decks is not None and cards is not None:
        raise click.UsageError("Give --decks or --cards, not both: the cards listed are the whole shoe.")
    shown = usual_odds(ShoeCards.fresh(decks or USUAL_DECKS) if cards is None else ShoeCards.holding(cards))
    if as_json:
        print_json(to_document(shown))
    else:
        _print(shown)


def _print(shown: ShownOdds) -> None:
    counts = {outcome: int(ways) for outcome, ways in shown.combinations.items()}
    outcomes: list[Row] = [
        {"outcome": outcome, "ways": ways, "chance": _percent(ways / sum(counts.values()))}
        for outcome, ways in counts.items()
    ]
    columns = text("outcome"), Column("ways", "Six-card sequences", CellType.COUNT), text("chance")
    print_sheet(Sheet("outcomes", f"The next hand from {shown.cards:,} cards", columns, outcomes))
    figures = {
        "edge": shown.edges,
        "rolling_win_rate": shown.rolling_win_rates,
        "free_stake_cost": shown.free_stake_costs,
    }
    edges: list[Row] = [
        {"bet": bet} | {name: _percent(by_bet[bet]) for name, by_bet in figures.items()}
        for bet, edge in shown.edges.items()
        if edge is not None
    ]
    print_sheet(Sheet("edges", "The house's edge", tuple(map(text, ("bet", *figures))), edges))


def _percent(fraction: float | None) -> str | None:
    return None if fraction is None else f"{fraction:10.4%}"
