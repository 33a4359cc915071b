"""A sample as a worksheet."""

from service.audit.samples.method import Sample
from service.books.format.documents import to_document
from service.reports.sheets import Sheet, count, text

_DRAW = (text("seed"), text("recorded_to"), count("population"))
_ENTRY = (text("ticket"), text("table"), count("seq"), *map(text, ("kind", "at", "booked_day", "actor", "hash")))


def sample_sheet(sample: Sample) -> Sheet:
    """Each row also has what the draw rests on, since a CSV has no other place for it."""
    draw = to_document(sample)
    items = draw.pop("items")
    return Sheet("sample", "Sample", (*_ENTRY, *_DRAW), [item | draw for item in items])
