"""A round, a shoe or a closer that finds a round still open."""

from dataclasses import replace

from service.books.entry import Draft
from service.books.flags import raised
from service.books.requests import Context
from service.books.table.state import Table


def with_abandoned(context: Context[Table], draft: Draft) -> Draft:
    """The draft, naming the open rounds that it leaves behind. A replacement also has those that its original found."""
    table = context.book
    original = table.archive.entry(context.void.voids or 0) if context.void else None
    found = [each for each in (original and original.abandoned) or () if each.at <= draft.at]
    staying = table.rounds_outlasting(draft.body, draft.at)
    found += [each.abandoned() for each in table.rounds if each not in staying and not each.ended_by]
    return replace(draft, abandoned=tuple(found) or None, flags=draft.flags | raised(round_abandoned=found))
