"""Searches and shoe odds, beside the latency of recording a hand."""

from statistics import median

from benchmarks.load import drive, singles
from benchmarks.results import show
from benchmarks.rig import Rig
from service.games.bets import SIDE_BETS

_DEEPEST = 1000
_PAGE = 100


def search(rig: Rig, hand_seconds: float, **filters: object) -> None:
    """The deep page is the thousandth, or the last if there are fewer."""
    cursor, depth = None, 1
    while depth < _DEEPEST:
        pages = min(10, _DEEPEST - depth)
        following = rig.call("GET", "/v1/hands", limit=pages * _PAGE, cursor=cursor, **filters)["next"]
        if following is None:
            break
        cursor, depth = following, depth + pages
    first, deep = (median(rig.seconds("/v1/hands", cursor=at, **filters) for _ in range(15)) for at in (None, cursor))
    times = max(first, deep) / hand_seconds
    result = f"page 1 {first * 1000:.0f} ms, page {depth} {deep * 1000:.0f} ms, at most {times:.1f} x a hand"
    show(f"Search by {' and '.join(filters)}", result, "under 10 x", times < 10)


def shoe_odds(rig: Rig, table: str, hand_seconds: float) -> None:
    """The odds of a shoe that is part dealt, with all 13 side bets on offer."""
    rules = {"side_bets": {bet: {} for bet in SIDE_BETS}}
    name = rig.add_table(f"{table}-odds", rig.call("GET", f"/v1/tables/{table}")["property"], rules)
    dealt = iter(range(40, -1, -1))
    drive(rig, [name], singles, lambda _: not next(dealt))
    seconds = median(rig.seconds(f"/v1/tables/{name}/shoes/1/odds") for _ in range(30))
    result = f"{seconds * 1000:.0f} ms, {seconds / hand_seconds:.1f} x a hand"
    show("One shoe's odds, for 16 bets", result, "at most 10 x", seconds <= 10 * hand_seconds)
