"""A table's balances and daily figures, summed from its journal and not by the database."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import cast

from service.books.accounts import Account
from service.books.figures import Counted, Play
from service.books.projections import Projection
from service.books.table.state import Table
from service.money import Amount, Currency
from service.reports.days.revision import Posted
from service.reports.days.tally import TableDay, Tally
from service.reports.revenue.figures import FROM_ACCOUNTS, Earnings
from service.reports.revenue.months import Earned


@dataclass(frozen=True, slots=True)
class Balance:
    """What was posted to an account on one day."""

    account: str
    booked_day: date
    debit: Amount
    credit: Amount


class Sums:
    """A day's figures are whole only if none of its entries lies behind the `opening` balances."""

    def __init__(self, opening: Iterable[Balance] = ()) -> None:
        self.days: dict[date, Tally] = defaultdict(Tally)
        self._posted: dict[str, dict[date, list[Amount]]] = defaultdict(lambda: defaultdict(lambda: [0, 0]))
        self._markers_brought_forward: dict[date, Amount] = defaultdict(int)
        for balance in opening:
            self._posted[balance.account][balance.booked_day] = [balance.debit, balance.credit]

    def add(self, rows: Projection) -> None:
        days = self.days
        brought_forward = {posting.seq for posting in rows.postings if posting.account == Account.BROUGHT_FORWARD}
        for posting in rows.postings:
            self._posted[posting.account][posting.booked_day][posting.amount < 0] += abs(posting.amount)
            if posting.seq in brought_forward and posting.account == Account.MARKERS:
                self._markers_brought_forward[posting.booked_day] += posting.amount
        for row in rows.figures:
            days[row.booked_day].add_play(row.prior_period, cast(Play, row.figures))
        for row in rows.counts:
            days[row.booked_day].add_counts(row.prior_period, cast(int, row.shift), cast(Counted, row.figures))
        for wager in rows.wagers:
            if wager.against_house:
                tally, prior_period = days[wager.booked_day], wager.booked_day != wager.gaming_day
                tally.add_wagers(prior_period, wager, wager.sign, wager.net)
                if wager.patron is not None:
                    tally.add_patron(wager.patron, wager.net)

    def balances(self) -> tuple[Balance, ...]:
        return tuple(
            Balance(str(account), day, *sides)
            for account, days in sorted(self._posted.items())
            for day, sides in sorted(days.items())
        )

    def earned(self, currency: Currency) -> Earned:
        earned = Earned()
        for day, tally in self.days.items():
            earned.add(day, currency, Earnings.of_play(tally.recorded()))
        for account in FROM_ACCOUNTS:
            for day, (debit, credit) in self._posted.get(account, {}).items():
                earned.add(day, currency, Earnings.of_account(account, debit - credit))
        for day, amount in self._markers_brought_forward.items():
            earned.add(day, currency, Earnings(unpaid_markers=-amount))
        return earned

    def posted_on(self, day: date) -> dict[str, Posted] | None:
        return {str(account): Posted(*days[day]) for account, days in self._posted.items() if day in days} or None

    def booked_days(self) -> set[date]:
        return {*self.days, *(day for days in self._posted.values() for day in days)}

    def books(self, table: Table, day: date) -> TableDay | None:
        tabs = self._posted[Account.TAB]
        outstanding = sum(debit - credit for booked, (debit, credit) in tabs.items() if booked <= day)
        tally = self.days.get(day, Tally())
        return tally.close(lambda version: table.rules[version].rules, outstanding, table.placing.moved_to(day))
