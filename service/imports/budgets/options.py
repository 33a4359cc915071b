"""What a person can tell the import of a budget that its file does not."""

from dataclasses import dataclass
from enum import StrEnum

from service.imports.options import Reading
from service.reports.finance.comparatives import ComparativeBasis


class Sign(StrEnum):
    POSITIVE = "positive"
    NEGATIVE = "negative"


@dataclass(frozen=True, slots=True, kw_only=True)
class BudgetReading(Reading):
    """`columns` gives a figure its label. `year` is the fiscal year of months that name none."""

    property: str | None = None
    basis: ComparativeBasis | None = None
    currency: str | None = None
    year: int | None = None
    costs: Sign | None = None
    skip_unknown: bool = False
