"""Net revenue and tax, worked out from the entries of an evidence file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from service.audit.checks.faults import Check, reason
from service.audit.checks.finance import FinanceAudit
from service.audit.evidence.lines import FileHeading, Finance
from service.books.calendar import DAY, Calendar, Period
from service.reports.revenue.months import Earned, MonthRevenue, months_of
from service.reports.revenue.sealed import SealedMonth, earned_in
from service.reports.revenue.sections import revenue_sheets
from service.reports.sheets import Sheet


@dataclass(frozen=True, slots=True)
class Recomputed:
    """The whole months of a file. Its locks vouch for the settings and for earlier months up to `locked_through`."""

    period: Period
    months: Sequence[MonthRevenue]
    locked_through: date | None
    untaxed_through: date | None

    def sheets(self) -> list[Sheet]:
        return revenue_sheets(self.months, self.period, self.untaxed_through)


def recompute(
    audit: FinanceAudit, heading: FileHeading, finance: Finance, counted: Iterable[Earned], calendar: Calendar
) -> Recomputed | None:
    """`counted` is what each journal gives. It is whole only for the months that lie wholly within the file."""
    audit.check_taxes(calendar)
    if (period := heading.whole_months()) is None:
        return None
    try:
        earned = earned_in(map(SealedMonth.read, finance.earlier)).within(date.min, period.first - DAY)
        earned.update(Earned.total(counted).within(period.first, period.last))
        months = months_of(earned, audit.settings, calendar, period.last)
    except Exception as error:  # No lock need have vouched for the settings.
        if not audit.faults:
            audit.faults.add(Check.FINANCE, None, f"no tax can be worked out for {period.name}: {reason(error)}")
        return None
    audit.check_earnings(earned, period.last)
    return Recomputed(
        period,
        [each for each in months if each.month >= period.first],
        max((lock.through for lock in audit.locks), default=None),
        max((lock.through for lock in audit.locks if lock.finance is None), default=None),
    )
