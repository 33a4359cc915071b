"""A cage worked out the plain way, from the written rules alone. It imports nothing of Pitbook's."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal

# What each movement debits and credits. None stands for its tender.
SIDES = {
    "deposit": (None, "front_money"),
    "withdrawal": ("front_money", None),
    "marker": ("markers", None),
    "marker_payment": (None, "markers"),
    "rolling_out": (None, "rolling_chips"),
    "rolling_in": ("rolling_chips", None),
    "discount": ("discounts", None),
    "comp": ("comps", None),
    "write_off": ("bad_debt", None),
    "recovery": (None, "bad_debt"),
    "transfer": ("markers", None),
    "settlement": ("accrued", None),
}
HELD = {"front_money": -1, "markers": 1, "bad_debt": 1}


def cents(amount):
    return Decimal(amount).quantize(Decimal("0.01"), ROUND_HALF_UP)


@dataclass
class Line:
    """One movement. Its void is another line, with the amount negated."""

    kind: str
    patron: str
    amount: Decimal
    tender: str
    at: datetime
    day: date
    booked_day: date
    lends: bool = False

    def accounts(self):
        debit, credit = (side or self.tender for side in SIDES[self.kind])
        return {debit: self.amount, credit: -self.amount}


@dataclass
class Played:
    at: datetime
    patron: str
    volume: Decimal
    win: Decimal
    stands: bool = True


@dataclass
class PlainTrip:
    patrons: list
    starts: datetime
    terms: dict
    ends: datetime | None = None
    settled: Counter = field(default_factory=Counter)

    def holds(self, patron, moment):
        return patron in self.patrons and self.starts <= moment and (self.ends is None or moment <= self.ends)

    def cost(self, rolled, win):
        tiers = [Decimal(tier["rate"]) for tier in self.terms["rebate"] if win >= Decimal(tier["from"])]
        commission = cents(max(rolled, 0) * Decimal(self.terms["commission"]))
        return Counter(commission=commission, rebate=cents(win * tiers[-1]) if tiers else 0)


class PlainCage:
    def __init__(self):
        self.lines, self.played, self.trips = [], [], {}
        self.limits, self.at_tables = Counter(), Counter()

    def held(self, patron, account):
        return HELD[account] * sum(line.accounts().get(account, 0) for line in self.lines if line.patron == patron)

    def available(self, patron):
        owed = self.held(patron, "markers") + self.at_tables[patron]
        return self.limits[patron] + self.held(patron, "front_money") - owed

    def refusal(self, line):
        added = Counter({name: HELD[name] * amount for name, amount in line.accounts().items() if name in HELD})
        if any(-amount > max(self.held(line.patron, name), 0) for name, amount in added.items()):
            return "exceeds_balance"
        return None

    def passes_limit(self, line):
        """New credit must be available, and so must front money that leaves, since markers may rest on it."""
        moved = Counter(line.accounts())
        drawn = max(moved["markers"], moved["markers"] + moved["front_money"])
        return drawn > 0 and drawn > self.available(line.patron)

    def play(self, trip, before=None):
        own = [each for each in self.played if each.stands and trip.holds(each.patron, each.at)]
        own = [each for each in own if before is None or each.at < before]
        return sum(each.volume for each in own), sum(each.win for each in own)

    def figures(self, trip):
        own = [line for line in self.lines if trip.holds(line.patron, line.at)]
        turnover = -sum(line.accounts().get("rolling_chips", 0) for line in own)
        volume, win = self.play(trip)
        cost = trip.cost(turnover if trip.terms["basis"] == "turnover" else volume, win)
        withheld = cents(cost["commission"] * Decimal(trip.terms["withholding"]))
        paid = cost["commission"] - withheld + cost["rebate"]
        return Counter(turnover=turnover, volume=volume, win=win, **cost, withheld=withheld, paid=paid)

    def borne_by(self, moment):
        """What all trips have cost by the end of a month."""
        borne = Counter()
        for trip in self.trips.values():
            if trip.ends and trip.ends < moment:
                borne.update({name: trip.settled[name] for name in ("commission", "rebate")})
            elif trip.starts < moment:
                borne.update(trip.cost(*self.play(trip, moment)))
        return borne

    def aged(self, patron, day):
        """Pay off the debts one by one, the oldest first."""
        own = [line for line in self.lines if line.patron == patron and line.booked_day <= day]
        debts, repaid, ages = Counter(), 0, Counter()
        for line in own:
            if line.lends:
                debts[line.day] += line.accounts()["markers"]
            else:
                repaid -= line.accounts().get("markers", 0)
        for issued, debt in sorted(debts.items()):
            age, off = (day - issued).days, max(min(debt, repaid), 0)
            name = "days_0_30" if age <= 30 else "days_31_60" if age <= 60 else "days_61_90" if age <= 90 else "over_90"
            ages[name] += debt - off
            repaid -= off
        return ages
