"""What each stored format added. No other module compares format numbers.

An entry is decided, and decided again, without what later formats added. A later figure is left out of every text
while it is zero, as it is for all older entries, so a report that holds only those keeps its bytes.
"""

from dataclasses import astuple, dataclass
from functools import cache

from service.refusals import Unavailable


@dataclass(frozen=True, slots=True)
class Additions:
    """`rules` are the changes in deciding that a kind asks about by name, such as a new refusal."""

    kinds: tuple[str, ...] = ()
    movements: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    figures: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()


_ADDED = {
    2: Additions(
        kinds=(
            "accrual",
            "cage_movement",
            "cage_opening",
            "limit",
            "reassignment",
            "round",
            "settlement",
            "table_change",
            "transfer",
            "trip",
        ),
        flags=(
            "earlier_shoe",
            "entries_moved",
            "extra_coupon",
            "marker_overpaid",
            "over_differential",
            "past_posted",
            "pinched",
            "rolling_over_short",
            "round_abandoned",
            "table_retired",
            "tray_exceeded",
            "wager_reassigned",
        ),
        rules=(
            "shift_corrections",
            "refunds_only_what_was_paid",
            "stake_types",
            "plain_ids",
            "note_from_first_play",
            "note_with_bridge",
            "taxes",
        ),
        figures=(
            *("rolling_wagered", "rolling_volume", "rolling_win", "counted_rolling_win"),
            *("promo_played", "promo_taken", "promo_paid"),
        ),
    ),
}

FORMAT = max(_ADDED)
"""What this release writes."""


class NewerFormat(Unavailable, ValueError):
    """A later release stored this."""


def require_known(number: int, what: str) -> None:
    if number > FORMAT:
        raise NewerFormat("newer_format", f"{what} is in format {number}, which needs a later Pitbook")


@cache
def added_after(number: int) -> Additions:
    later = [astuple(added) for version, added in _ADDED.items() if version > number]
    return Additions(*(sum(names, ()) for names in zip(*later, strict=True)))


OMITTED_WHILE_ZERO = frozenset(added_after(1).figures + added_after(1).movements)
