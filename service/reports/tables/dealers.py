"""Each dealer's play. It goes by booked day, so that the rows add up to the reports of those days."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from fractions import Fraction
from typing import Any

from service.books.figures import Play
from service.money import Currency, nearest
from service.reports.days.obstacles import unfinished
from service.reports.days.summing import read_rules
from service.reports.days.tally import expected_win, play_of
from service.reports.figures import Figures, cells, figure
from service.reports.finality import Obstacle, Pending
from service.reports.ledgers.general import ledger_report
from service.reports.periods.fixed import Fixed
from service.reports.periods.luck import Luck
from service.reports.report import Report
from service.reports.sheets import CURRENCY, Row, Sheet, count, money, text
from service.store.books import list_tables
from service.store.database import Database

LONGEST_PAUSE = timedelta(minutes=15)
"""A longer wait for the next hand is a break."""

_LEAST_TIMED = timedelta(minutes=1)
"""Less than this gives no pace. Hands that are sent together without their times would show thousands an hour."""

_HOUR = timedelta(hours=1)
_WIN = (
    figure("handle"),
    figure("win"),
    figure("theoretical_win", "Theoretical"),
    figure("luck", "Win less theoretical"),
    figure("standard_deviation"),
)
DEALERS = Sheet(
    "dealers",
    "Dealers",
    (
        text("dealer"),
        CURRENCY,
        count("hands"),
        count("hands_per_hour", "Hands an hour"),
        *_WIN,
        count("mispays"),
        money("mispaid"),
        count("voids"),
    ),
)
_ABOUT = (
    "The row with no dealer has the entries that name none. Hands an hour leaves out pauses of more than "
    f"{LONGEST_PAUSE // timedelta(minutes=1)} minutes. Win follows the cards: about one dealer in 20 lies more than "
    "two standard deviations from theoretical by chance."
)


@dataclass(slots=True)
class _Dealt:
    play: Play = field(default_factory=Play)
    expected: Fraction = Fraction()
    mispays: int = 0
    timed_hands: int = 0
    time: timedelta = timedelta()


def dealers_report(
    database: Database,
    property_id: str,
    first: date | None = None,
    last: date | None = None,
    only: Collection[str] | None = None,
) -> Report:
    """Of all the property's tables, or `only` of some."""
    dealt: dict[tuple[str | None, Currency], _Dealt] = defaultdict(_Dealt)
    with database.snapshot() as session:
        fixed, cutoffs = Fixed.read(session, property_id), list_tables(session, property_id, only)
        currencies = {cutoff.setup.table: cutoff.setup.currency for cutoff in cutoffs}
        within = {"tables": list(currencies), "first": first or date.min, "last": last or date.max}
        obstacles = unfinished(session, fixed.casino, first or date.min, last or date.max).obstacles

        def of(row: Any) -> _Dealt:
            return dealt[row.dealer, currencies[row.table_id]]

        for row in session.rows("dealers_play", **within):
            of(row).play += play_of(row._asdict())
        for row in session.rows("dealers_mispay_counts", **within):
            of(row).mispays += row.mispays
        for row in session.rows("dealers_pace", **within, longest_pause=LONGEST_PAUSE):
            of(row).timed_hands += row.hands
            of(row).time += row.time
        stakes = session.rows("dealers_stakes", **within)
        rules = read_rules(session, cutoffs, {(row.table_id, row.rules_version) for row in stakes})
        for row in stakes:
            of(row).expected += expected_win([row], rules[row.table_id].__getitem__)
    in_order = sorted(dealt, key=lambda key: (key[1].code, key[0] is None, key[0]))
    sheet = DEALERS.filled(_row(*key, dealt[key]) for key in in_order)
    return ledger_report(
        fixed, sheet, first, last, obstacles if only is None else list(map(_unnamed, obstacles)), _ABOUT
    )


def _row(dealer: str | None, currency: Currency, dealt: _Dealt) -> Row:
    play = dealt.play
    return {
        "dealer": dealer,
        "currency": currency.code,
        "hands": play.hands,
        "hands_per_hour": round(dealt.timed_hands * _HOUR / dealt.time) if dealt.time >= _LEAST_TIMED else None,
        **cells(Luck.of(Figures(play, theoretical_win=nearest(dealt.expected))), currency, _WIN),
        "mispays": dealt.mispays,
        "mispaid": currency.major(play.mispaid),
        "voids": play.voids,
    }


def _unnamed(obstacle: Obstacle) -> Obstacle:
    """A key that is limited to some tables is not told the names of others."""
    if obstacle.pending is not Pending.UNCOUNTED_SHIFTS:
        return obstacle
    return replace(obstacle, cause="Some of the property's shifts are not counted yet.")
