"""A group's figures worked out the plain way, from the written rules alone. It imports nothing of Pitbook's."""

from collections import Counter
from decimal import ROUND_HALF_UP, Decimal, localcontext

from tests.model.plain_books import COUNTS

GIVEN_BACK = ("programme_commission", "rebates", "discounts", "comps")
BALANCE = "commission_outstanding"


def with_subtotals(row):
    net = row["gross_revenue"] - sum(row[name] for name in GIVEN_BACK)
    return {**row, "net_revenue": net, "contribution": net - row["gaming_tax"] - row["bad_debt"]}


def translated(row, average, closing, unit):
    def one(name, amount):
        return (amount * (closing if name == BALANCE else average)).quantize(Decimal(unit), ROUND_HALF_UP)

    with localcontext(prec=60):
        return with_subtotals({name: n if name in COUNTS else one(name, Decimal(n)) for name, n in row.items()})


def added(rows):
    total = Counter()
    for row in rows:
        total.update(row)
    return dict(total)


def over_months(rows):
    return {**added(rows), BALANCE: rows[-1][BALANCE]}
