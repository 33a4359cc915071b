"""What a row says of the cards and the winner."""

import re
from collections.abc import Mapping, Sequence

from service.games.cards import Card
from service.games.drawing import Outcome, compare
from service.imports.cells.cards import read_slots
from service.imports.cells.words import read_outcome
from service.imports.faults import quoted
from service.imports.files.columns import BANKER_SLOTS, CARD_FIELDS, PLAYER_SLOTS, POINTS, SIDES
from service.imports.files.lines import plain
from service.imports.rows.parts import Dealt
from service.refusals import Invalid

_TOTAL = re.compile(r"([0-9])(?:[.,]0| ?[点點점])?")


def read_deal(cells: Mapping[str, str]) -> tuple[Dealt | None, Outcome | None]:
    """Totals count only where there are no cards, and give the outcome alone."""
    has_totals_for_cards = all(_total_in(cells.get(side, "")) is not None for side in SIDES)
    dealt = None if has_totals_for_cards else _dealt(cells)
    outcome = read_outcome(cells["outcome"]) if "outcome" in cells else None
    if has_totals_for_cards:
        return None, _by_totals(cells, SIDES, outcome)
    if dealt is None and cells.keys() & POINTS:
        return None, _by_totals(cells, POINTS, outcome)
    return dealt, outcome


def _total_in(text: str) -> int | None:
    found = _TOTAL.fullmatch(plain(text))
    return int(found[1]) if found else None


def _by_totals(cells: Mapping[str, str], fields: Sequence[str], said: Outcome | None) -> Outcome:
    player, banker = (_total(cells.get(field, ""), field) for field in fields)
    outcome = compare(player, banker)
    if said not in (None, outcome):
        raise Invalid("outcome_mismatch", f"Player has {player} and Banker {banker}, so the outcome is not {said}.")
    return outcome


def _total(text: str, field: str) -> int:
    if (total := _total_in(text)) is None:
        raise Invalid(
            "bad_points",
            f"{quoted(text)} is not a hand's total, from 0 to 9. If the column means something else, leave it out "
            f"with --map {field}=.",
        )
    return total


def _dealt(cells: Mapping[str, str]) -> Dealt | None:
    slots = {field: read_slots(cells[field]) for field in CARD_FIELDS if field in cells}
    if not any(map(any, slots.values())):
        return None
    if order := slots.get("cards"):
        if len(order) != 6:
            return Dealt(cards=_names(order, filled=4))
        # With all six slots, the fifth is Player's and the sixth Banker's, whatever the rules say of who draws.
        return Dealt(_names(order[0::2]), _names(order[1::2]))
    if slots.keys() & SIDES:
        return Dealt(*(_names(slots.get(side, ())) for side in SIDES))
    sides = ([card for slot in side for card in slots.get(slot, [None])] for side in (PLAYER_SLOTS, BANKER_SLOTS))
    return Dealt(*map(_names, sides))


def _names(slots: Sequence[Card | None], filled: int = 2) -> tuple[str, ...]:
    if any(slots) and not all(slots[:filled]):
        raise Invalid("drawing_rules", "One of the first two cards of a hand is missing. Only a third may be empty.")
    return tuple(map(str, filter(None, slots)))
