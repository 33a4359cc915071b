"""The `rules` of a request, which name only what changes. What the values mean is checked by the games."""

from typing import Any

from marshmallow.fields import Nested

from service.api.requests import fields
from service.api.requests.fields import DECIMAL_SCHEMA, read_decimal
from service.api.requests.schemas import Fields, Parsed
from service.games.bets import SIDE_BETS, Variant
from service.games.rules import CommissionMethod, OverLimit
from service.money import Rounding
from service.names import clean_id

_MOST_LINES = 20


class Changes(Fields):
    keeps_nulls = True


def _limit(about: str = "") -> Parsed:
    return fields.decimal(f"{about} Null means no limit.".strip(), allow_none=True)


def _read_pays(value: Any) -> Any:
    if not isinstance(value, dict):
        return read_decimal(value)
    if len(value) > _MOST_LINES:
        raise ValueError("This is more lines than any pay table has.")
    return {clean_id(line): read_decimal(odds) for line, odds in value.items()}


class _Share(Changes):
    rate = fields.decimal("A fraction of 1.")
    step = fields.decimal("It is rounded to a multiple of this amount.")
    rounding = fields.choice(Rounding)


class CommissionChanges(_Share):
    method = fields.choice(CommissionMethod)


class CagnotteChanges(_Share):
    unlimited_rate = fields.decimal("The rate of an unlimited bank, in banque.", allow_none=True)


class SideBetChanges(Changes):
    min = _limit()
    max = _limit()
    pays = Parsed(
        _read_pays,
        {"anyOf": [DECIMAL_SCHEMA, {"type": "object", "additionalProperties": DECIMAL_SCHEMA}]},
        "The odds, to 1: one number, or one for each line by name.",
    )


_SideBets = Changes.from_dict(
    {bet.value: Nested(SideBetChanges, allow_none=True) for bet in SIDE_BETS}, name="SideBetsChanges"
)


class RulesChanges(Changes):
    decks = fields.whole(most=100)
    min_bet = _limit("For Player and Banker.")
    max_bet = _limit("For Player and Banker.")
    tie_min = _limit()
    tie_max = _limit()
    max_differential = _limit("How far all the stakes on Banker may be from all those on Player.")
    over_limit = fields.choice(OverLimit)
    variant = fields.choice(Variant)
    tie_pays = fields.decimal("The odds, to 1.")
    side_bets = Nested(_SideBets, metadata={"description": "`{}` offers a bet at the usual odds; null withdraws it."})
    commission = Nested(CommissionChanges)
    min_bank = _limit("At a player-banked table.")
    cagnotte = Nested(CagnotteChanges)
