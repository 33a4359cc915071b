"""The tables of a simulated property."""

from decimal import Decimal
from itertools import cycle, islice
from typing import Any

from service.admin.tables import NewTable
from service.games.rules import Game

_KINDS: tuple[tuple[str, Game, dict[str, Any]], ...] = (
    ("salon", Game.PUNTO_BANCO, {"min_bet": Decimal(100), "max_bet": Decimal(25_000), "commission": {"method": "tab"}}),
    ("main", Game.PUNTO_BANCO, {"min_bet": Decimal(50), "max_bet": Decimal(10_000)}),
    (
        "main",
        Game.MINI_BACCARAT,
        {"min_bet": Decimal(15), "max_bet": Decimal(2000), "commission": {"step": Decimal("0.25"), "rounding": "up"}},
    ),
)
EVERY_KIND = len(_KINDS)


def floor_plan(property_id: str, prefix: str, count: int) -> list[NewTable]:
    """Tables of each kind in turn, numbered from 1."""
    return [
        NewTable(id=f"{prefix}-{number}", property=property_id, pit=pit, game=game, currency="USD", rules=rules)
        for number, (pit, game, rules) in enumerate(islice(cycle(_KINDS), count), start=1)
    ]
