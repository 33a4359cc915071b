"""What is recorded although it breaks a house rule or needs a second look. Every flag is an exception."""

from enum import StrEnum


class Flag(StrEnum):
    COMMISSION_CARRIED = "commission_carried"
    EARLIER_SHOE = "earlier_shoe"
    ENTRIES_MOVED = "entries_moved"
    EXTRA_COUPON = "extra_coupon"
    FALSE_DRAW = "false_draw"
    IMPOSSIBLE_CARD = "impossible_card"
    LATE = "late"
    MARKER_OVERPAID = "marker_overpaid"
    MISDEAL = "misdeal"
    MISPAY = "mispay"
    NO_CARDS = "no_cards"
    NO_SHIFT = "no_shift"
    OPENER_MISMATCH = "opener_mismatch"
    OUT_OF_TURN = "out_of_turn"
    OVER_CREDIT_LIMIT = "over_credit_limit"
    OVER_DIFFERENTIAL = "over_differential"
    OVER_MAX = "over_max"
    OVER_SHORT = "over_short"
    OVERCOLLECTED = "overcollected"
    PAST_POSTED = "past_posted"
    PINCHED = "pinched"
    PRIOR_PERIOD = "prior_period"
    ROLLING_OVER_SHORT = "rolling_over_short"
    ROUND_ABANDONED = "round_abandoned"
    RULES_CHANGED = "rules_changed"
    TABLE_RETIRED = "table_retired"
    TRAY_EXCEEDED = "tray_exceeded"
    TURNOVER_MISMATCH = "turnover_mismatch"
    UNDER_MIN = "under_min"
    VOID = "void"
    WAGER_REASSIGNED = "wager_reassigned"
    WAIVER = "waiver"


def raised(**conditions: object) -> frozenset[Flag]:
    """The flags whose conditions hold: `raised(mispay=paid != due)`."""
    return frozenset(Flag(name) for name, holds in conditions.items() if holds)
