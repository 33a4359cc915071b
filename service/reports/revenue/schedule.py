"""The taxes of one currency over time: which version holds in a month, and in which order they are worked out."""

from collections.abc import Iterable
from datetime import date
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from service.books.calendar import Calendar, add_months
from service.refusals import Invalid
from service.reports.revenue.taxes import Tax


class Schedule:
    """Of two versions with the same id and first month, the later in `taxes` stands."""

    def __init__(self, taxes: Iterable[Tax], calendar: Calendar) -> None:
        self.calendar = calendar
        standing = {(tax.starts, tax.id): tax for tax in taxes}
        self.versions = [standing[place] for place in sorted(standing)]

    def in_month(self, month: date) -> list[Tax]:
        """Each tax comes after those that it is net of."""
        current = {tax.id: tax for tax in self.versions if tax.starts <= month}
        try:
            order = list(TopologicalSorter({name: tax.net_of for name, tax in current.items()}).static_order())
        except CycleError as error:
            circle = ", which is net of ".join(map(repr, error.args[1][-2::-1]))
            detail = (
                f"Taxes cannot be net of each other, and from {month:%Y-%m} {error.args[1][-1]!r} would be net of "
                f"{circle}. Take one out of `net_of`."
            )
            raise Invalid("circular_taxes", detail, "/net_of") from None
        return [current[name] for name in order if name in current]

    def require_room_for(self, tax: Tax) -> None:
        joined = Schedule([*self.versions, tax], self.calendar)
        known = sorted({each.id for each in joined.versions})
        for index, name in enumerate(tax.net_of):
            if name not in known:
                detail = f"There is no tax {name!r} in {tax.currency.code} to be net of. Enter that one first."
                raise Invalid("unknown_tax", detail, f"/net_of/{index}")
        for month in sorted({each.starts for each in joined.versions}):
            joined.in_month(month)
        for earlier, later in pairwise(each for each in joined.versions if each.id == tax.id):
            self._require_whole_periods(earlier, later)

    def _require_whole_periods(self, earlier: Tax, later: Tax) -> None:
        if gone := earlier.period.months_gone(later.starts, self.calendar):
            began = max(add_months(later.starts, -gone), earlier.starts)
            following = add_months(later.starts, earlier.period.months - gone)
            detail = (
                f"From {earlier.starts:%Y-%m} the brackets of {earlier.id!r} fill by the {earlier.period.noun}, so it "
                f"cannot change in {later.starts:%Y-%m}. Change it from {began:%Y-%m} or {following:%Y-%m}."
            )
            raise Invalid("mid_period", detail, "/from")
