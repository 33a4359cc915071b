"""The heading of a group's report."""

from dataclasses import dataclass

from service.books.format.documents import Document, to_document
from service.reports.finality import some_of
from service.reports.groups.consolidation import MissingRate
from service.reports.report import Heading, PeriodHeading

RENAMED = {"property": "group", "property_name": "group_name"}
"""A group stands where other reports have their property."""


def group_document(heading: Heading) -> Document:
    return {RENAMED.get(name, name): value for name, value in to_document(heading).items()}


@dataclass(frozen=True, slots=True, kw_only=True)
class GroupHeading(PeriodHeading):
    """`missing_rates` are those of earlier periods or of the budget. `sealed_text` is what the `seal` has signed."""

    currency: str
    missing_rates: tuple[MissingRate, ...]
    remarks: tuple[str, ...]
    sealed_text: str | None

    def notes(self) -> list[str]:
        notes = [*PeriodHeading.notes(self), *self.remarks]
        if self.missing_rates:
            notes.append(f"Some comparisons are left out, for want of a rate for {some_of(self.missing_rates)}.")
        return notes

    def document(self) -> Document:
        return group_document(self)
