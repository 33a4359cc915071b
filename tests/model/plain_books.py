"""The books worked out the plain way, from the written rules alone. It imports nothing of Pitbook's."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal
from fractions import Fraction

# The published counts of six-card sequences from eight decks.
BANKER, PLAYER, TIE = 2_292_252_566_437_888, 2_230_518_282_592_256, 475_627_426_473_216
WAYS = BANKER + PLAYER + TIE
EDGES = {
    "banker": (PLAYER - BANKER * Fraction(95, 100)) / WAYS,
    "player": Fraction(BANKER - PLAYER, WAYS),
    "tie": Fraction(BANKER + PLAYER - 8 * TIE, WAYS),
}
FREE_EDGES = {
    "banker": -BANKER * Fraction(95, 100) / WAYS,
    "player": Fraction(-PLAYER, WAYS),
    "tie": Fraction(-8 * TIE, WAYS),
}
BANKER_DRAWS_AGAINST = {3: "012345679", 4: "234567", 5: "4567", 6: "67", 7: ""}
ROUNDINGS = {"nearest": ROUND_HALF_UP, "up": ROUND_CEILING, "down": ROUND_FLOOR}

COUNTS = ("hands", "ties", "wagers", "voids", "pushes", "uncounted_shifts")
SUMS = (
    *("handle", "pushed", "gross_win", "commission_charged", "commission_collected", "commission_forgiven", "win"),
    *("mispaid", "fills", "credits", "drop", "counted_win", "over_short"),
    *("rolling_wagered", "rolling_volume", "rolling_win", "promo_played", "promo_taken", "promo_paid"),
    *("non_rolling_drop", "non_rolling_win"),
)
RATIOS = {
    "win_rate": ("win", "handle"),
    "hold": ("counted_win", "drop"),
    "rolling_win_rate": ("rolling_win", "rolling_volume"),
    "non_rolling_hold": ("non_rolling_win", "non_rolling_drop"),
}


def deal(values):
    """Player's cards, Banker's cards and the outcome, from six card values in dealing order."""
    player, banker, rest = [values[0], values[2]], [values[1], values[3]], list(values[4:])
    if max(sum(player) % 10, sum(banker) % 10) < 8:
        if sum(player) % 10 <= 5:
            player.append(rest.pop(0))
            draws = str(player[2]) in BANKER_DRAWS_AGAINST.get(sum(banker) % 10, "0123456789")
        else:
            draws = sum(banker) % 10 <= 5
        if draws:
            banker.append(rest.pop(0))
    lead = sum(player) % 10 - sum(banker) % 10
    return player, banker, "tie" if lead == 0 else "player" if lead > 0 else "banker"


@dataclass
class Fact:
    """What one entry adds: to the figures, to tabs, and to the stakes on each bet."""

    figures: Counter = field(default_factory=Counter)
    tabs: Counter = field(default_factory=Counter)
    stakes: Counter = field(default_factory=Counter)

    def negated(self):
        return Fact(*(Counter({key: -n for key, n in part.items()}) for part in (self.figures, self.tabs, self.stakes)))


def hand_fact(outcome, wagers, method="deduct", step=Decimal("0.01"), rounding="nearest"):
    fact = Fact(Counter(hands=1, ties=int(outcome == "tie"), wagers=len(wagers)))
    for wager in wagers:
        stake, how = Decimal(wager["amount"]), wager.get("commission_method", method)
        chips = wager.get("stake_type", "cash")
        free = chips in ("promo", "coupon")
        money = 0 if free else stake
        gain, commission = -money, 0
        if wager["bet"] == outcome:
            gain = stake * (8 if outcome == "tie" else 1)
            if outcome == "banker":
                commission = min(gain, (gain / 20 / step).quantize(Decimal(1), ROUNDINGS[rounding]) * step)
        elif outcome == "tie":
            gain = 0
            fact.figures.update(pushes=1, pushed=money)
        lost = outcome not in (wager["bet"], "tie")
        if chips == "rolling":
            fact.figures.update(rolling_wagered=stake, rolling_volume=stake * lost, rolling_win=commission - gain)
            # The dealer pays in cash chips, so the tray gains only what was taken of the stake itself.
            fact.figures["rolling_chips"] += min(stake, max(-Decimal(wager.get("paid", gain)), 0))
        if free:
            taken = lost or (chips == "coupon" and wager["bet"] == outcome)
            fact.figures.update(promo_played=stake, promo_taken=stake * taken, promo_paid=gain - commission)
        fact.stakes[wager["bet"], free] += stake
        fact.figures.update(handle=money, gross_win=-gain, commission_charged=commission, win=commission - gain)
        if how == "tab":
            fact.tabs[wager.get("patron") or wager["seat"]] += commission
        else:
            fact.figures["commission_collected"] += commission
        if "paid" in wager:
            fact.figures["mispaid"] += Decimal(wager["paid"]) - (gain - commission if how == "deduct" else gain)
    return fact


def tab_fact(action, holder, amount):
    signed = -amount if action == "refund" else amount
    if action in ("collect", "refund"):
        return Fact(Counter(commission_collected=signed), Counter({holder: -signed}))
    return Fact(Counter(commission_forgiven=amount, win=-amount), Counter({holder: -amount}))


def movement_fact(kind, amount, rolling=0):
    mispaid = -amount if kind == "mispay_recovery" else 0
    return Fact(Counter({kind: amount, "mispaid": mispaid, "rolling_chips": -rolling if kind == "credit" else rolling}))


@dataclass
class PlainShift:
    day: object
    booked_day: object
    opened: object
    opener: Decimal
    closed: object = None
    closer: Decimal | None = None
    cash: Decimal | None = None
    sums: Counter = field(default_factory=Counter)
    rolling: dict = field(default_factory=dict)

    def rolling_tray(self):
        if None in (self.rolling["opener"], self.rolling["closer"]):
            return None
        expected, counted = self.rolling["opener"] + self.sums["rolling_chips"], self.rolling["closer"]
        return {"expected": expected, "counted": counted, "over_short": counted - expected}

    def expected_tray(self):
        s = self.sums
        played = s["gross_win"] + s["commission_collected"] - s["mispaid"]
        return self.opener + s["fill"] - s["credit"] - s["buy_in"] - s["marker"] + s["marker_chips"] + played

    def figures(self):
        s = self.sums
        moved = {"fills": s["fill"], "credits": s["credit"]}
        if self.cash is None:
            return Counter(uncounted_shifts=1, **moved)
        drop = self.cash + s["marker"] - s["marker_cash"]
        counted_win = self.closer - self.opener + s["credit"] - s["fill"] + drop - s["marker_chips"]
        return Counter(
            drop=drop,
            counted_win=counted_win,
            non_rolling_drop=drop,
            non_rolling_win=counted_win - s["rolling_win"],
            over_short=self.closer - self.expected_tray() + self.cash - s["buy_in"] - s["marker_cash"],
            **moved,
        )


class PlainTable:
    def __init__(self, unit):
        self.unit = Decimal(unit)
        self.days = defaultdict(Fact)
        self.prior_period = defaultdict(Fact)
        self.shifts = []

    def book(self, fact, gaming_day, booked_day):
        for book in (self.days, self.prior_period) if booked_day != gaming_day else (self.days,):
            day = book[booked_day]
            day.figures.update(fact.figures)
            day.tabs.update(fact.tabs)
            day.stakes.update(fact.stakes)

    def shift_at(self, moment):
        return next((s for s in self.shifts if s.opened <= moment and (not s.closed or moment < s.closed)), None)

    def tabs(self):
        tabs = Counter()
        for day in self.days.values():
            tabs.update(day.tabs)
        return {holder: balance for holder, balance in tabs.items() if balance}

    def figures(self, first, last, prior_period=False):
        """Every figure of a report for the days from `first` to `last`."""
        days = [
            fact for day, fact in (self.prior_period if prior_period else self.days).items() if first <= day <= last
        ]
        row = {name: sum(day.figures[name] for day in days) for name in (*COUNTS, *SUMS)}
        row["theoretical_win"] = sum(self._theoretical(day.stakes) for day in days)
        owed = sum(fact.tabs.total() for day, fact in self.days.items() if day <= last)
        row["commission_outstanding"] = 0 if prior_period else owed
        return row

    def _theoretical(self, stakes):
        exact = sum(Fraction(stake) * (FREE_EDGES if free else EDGES)[bet] for (bet, free), stake in stakes.items())
        exact /= Fraction(self.unit)
        return (Decimal(exact.numerator) / exact.denominator).quantize(Decimal(1), ROUND_HALF_UP) * self.unit


def assert_agrees(row, expected):
    """A report's row has the model's figures, and the ratios that follow from them."""
    assert {name: Decimal(row[name]) if row else 0 for name in expected} == expected
    for name, (part, whole) in RATIOS.items():
        ratio = float(Fraction(expected[part]) / Fraction(expected[whole])) if expected[whole] else None
        assert (row[name] if row else None) == ratio
