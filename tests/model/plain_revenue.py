"""Revenue and tax worked out the plain way, from the written rules alone. It imports nothing of Pitbook's.

A month is a number: 12 times its year, plus 0 for January. A tax is the body that was posted.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from math import floor

LENGTHS = {"month": 1, "quarter": 3, "half_year": 6, "year": 12}
GIVEN_BACK = ("programme_commission", "rebates", "discounts", "comps")
ADJUSTMENTS = (
    *("promo_taken", "promo_paid", "rebates", "discounts", "programme_commission", "bad_debt"),
    *("uncollected_commission", "unpaid_markers"),
)


def name_of(month):
    return f"{month // 12}-{month % 12 + 1:02}"


def number_of(name):
    return int(name[:4]) * 12 + int(name[5:7]) - 1


def gross(figures):
    return figures["win"] - figures["mispaid"] + figures["over_short"] + figures["cagnotte"]


def on_amount(tax, base):
    """Each rate adds its rise over the last on all that lies above its threshold."""
    total, threshold, last_rate = 0, 0, 0
    for bracket in tax["brackets"]:
        rate = Fraction(bracket["rate"])
        rate = rate / (1 + rate) if tax.get("included") else rate
        total += max(base - threshold, 0) * (rate - last_rate)
        threshold, last_rate = Fraction(bracket.get("up_to", 0)), rate
    step = Fraction(tax.get("step", "0.01"))
    return floor(total / step + Fraction(1, 2)) * step


class PlainRevenue:
    """Of one currency. `year_starts` is 1 for January."""

    def __init__(self, year_starts):
        self.year_starts = year_starts
        self.figures, self.other, self.taxes = defaultdict(Counter), {}, {}

    def enter(self, tax):
        self.taxes[tax["id"], number_of(tax["from"])] = tax

    def lines(self, months):
        """The row of `revenue`, and each tax's base and amount."""
        figures = Counter()
        for month in months:
            figures.update(self.figures[month])
        together, alone = self._assessor(self.figures), self._assessor(defaultdict(Counter))
        taxes = {}
        for name in sorted({name for name, first in self.taxes if first <= months[-1]}):
            parts = [zip(together(name, month), alone(name, month), strict=True) for month in months]
            taxes[name] = tuple(sum(both - others for both, others in each) for each in zip(*parts, strict=True))
        row = {"gross_revenue": gross(figures), **{name: figures[name] for name in (*GIVEN_BACK, "bad_debt")}}
        row["net_revenue"] = row["gross_revenue"] - sum(figures[name] for name in GIVEN_BACK)
        row = {name: Fraction(amount) for name, amount in row.items()}
        row["gaming_tax"] = sum(amount for _, amount in taxes.values())
        return row | {"contribution": row["net_revenue"] - row["gaming_tax"] - row["bad_debt"]}, taxes

    def _version(self, name, month):
        firsts = [first for each, first in self.taxes if each == name and first <= month]
        return self.taxes[name, max(firsts)] if firsts else None

    def _assessor(self, by_month):
        @cache
        def base(name, month):
            tax, figures = self._version(name, month), by_month[month]
            others, rolling = Fraction(self.other.get(month, 0)), Fraction(figures["rolling_win"])
            whole = Fraction(gross(figures)) + others
            amount = {"all": whole, "rolling": rolling, "non_rolling": whole - rolling}[tax.get("play", "all")]
            amount += sum(Fraction(figures[each]) for each in tax.get("add", ()))
            amount -= sum(Fraction(figures[each]) for each in tax.get("less", ()))
            return amount - sum(of_month(each, month)[1] for each in tax.get("net_of", ()))

        def period_start(name, month):
            tax = self._version(name, month)
            length = LENGTHS[tax.get("period", "month")]
            return max(month - (month + 1 - self.year_starts) % length, number_of(tax["from"]))

        @cache
        def so_far(name, month):
            start = period_start(name, month)
            before = self._version(name, start - 1)
            carried = min(so_far(name, start - 1), 0) if before and before.get("losses") != "drop" else 0
            return carried + sum(base(name, each) for each in range(start, month + 1))

        @cache
        def of_month(name, month):
            if (tax := self._version(name, month)) is None:
                return 0, 0
            earlier = sum(of_month(name, each)[1] for each in range(period_start(name, month), month))
            return base(name, month), on_amount(tax, so_far(name, month)) - earlier

        return of_month


def random_tax(random, name, first, earlier_names=(), **fixed):
    limits = sorted(random.sample(range(1, 3000), random.randrange(4)))
    brackets = [{"up_to": str(limit)} for limit in limits] + [{}]
    changed = random.sample(ADJUSTMENTS, random.randrange(5))
    return {
        "id": name,
        "currency": "USD",
        "from": name_of(first),
        "period": random.choice(list(LENGTHS)),
        "brackets": [each | {"rate": f"0.{random.randrange(6000):04}"} for each in brackets],
        "play": random.choice(["all", "all", "rolling", "non_rolling"]),
        "add": changed[::2],
        "less": changed[1::2],
        "included": random.random() < 0.3,
        "net_of": [each for each in earlier_names if random.random() < 0.5],
        "losses": random.choice(["carry", "carry", "drop"]),
        "step": random.choice(["0.01", "0.01", "0.05", "1"]),
        **fixed,
    }
