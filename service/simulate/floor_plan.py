"""The tables of a simulated property."""

from decimal import Decimal
from itertools import cycle, islice
from typing import Any

from service.admin.tables import NewTable
from service.games.rules import Game

PAIRS: dict[str, Any] = {"player_pair": {}, "banker_pair": {}}
_SALON = {
    "min_bet": Decimal(100),
    "max_bet": Decimal(25_000),
    "commission": {"method": "tab"},
    "side_bets": {**PAIRS, "lucky_6": {}},
}
_EZ = {
    "variant": "ez",
    "min_bet": Decimal(100),
    "max_bet": Decimal(10_000),
    "side_bets": {**PAIRS, "dragon_7": {"max": Decimal(200)}, "panda_8": {"max": Decimal(200)}},
}
_MINI = {
    "min_bet": Decimal(50),
    "max_bet": Decimal(5000),
    "commission": {"step": Decimal("0.25"), "rounding": "up"},
    "side_bets": {**PAIRS, "dragon_bonus_player": {}, "dragon_bonus_banker": {}},
}
_BANKED = {"min_bet": Decimal(50), "min_bank": Decimal(500)}
_KINDS: tuple[tuple[str, Game, dict[str, Any]], ...] = (
    ("salon", Game.PUNTO_BANCO, _SALON),
    ("main", Game.PUNTO_BANCO, _EZ),
    ("main", Game.MINI_BACCARAT, _MINI),
    ("salon", Game.CHEMIN_DE_FER, _BANKED),
    ("salon", Game.BACCARAT_BANQUE, _BANKED),
)
EVERY_KIND = len(_KINDS)


def floor_plan(property_id: str, prefix: str, count: int) -> list[NewTable]:
    """Tables of each kind in turn, numbered from 1."""
    return [
        NewTable(id=f"{prefix}-{number}", property=property_id, pit=pit, game=game, currency="USD", rules=rules)
        for number, (pit, game, rules) in enumerate(islice(cycle(_KINDS), count), start=1)
    ]
