"""Finding in an evidence file the entries that a cage rests on."""

from collections.abc import Iterable
from itertools import chain as chained
from pathlib import Path
from typing import IO, cast

from service.audit.checks.citations import Citations
from service.audit.evidence.lines import FileHeading, Journal
from service.audit.evidence.reading import entry_lines, line_at
from service.books.cage.state import Cage
from service.books.format import chain
from service.books.table.kinds.movements import MovementType

_TRANSFER = f'"{MovementType.MARKER_TRANSFER}"'.encode()


def check_citations(path: Path, places: Iterable[int], heading: FileHeading, cage: Cage, citations: Citations) -> None:
    """`places` are those of every journal in the file."""
    with path.open("rb") as file:
        journals = {place: cast(Journal, line_at(file, place)) for place in places}
        held = {each.table: range(each.after + 1, each.through + 1) for each in journals.values()}
        citations.pass_over(held, heading.first, heading.last)
        for place, journal in journals.items():
            line_at(file, place)
            _show(file, journal, cage, citations)
    citations.finish(cage)


def _show(file: IO[bytes], journal: Journal, cage: Cage, citations: Citations) -> None:
    lines = entry_lines(file)
    first = next(lines, b"")
    try:
        book = chain.empty_book(journal.opening["setup"]) if journal.opening else chain.book_opened_by(first.decode())
    except Exception:  # That is a fault in its own book, and here it shows nothing.
        return
    if book.setup.currency != cage.setup.currency:
        return
    wanted = citations.wanted(journal.table)
    for seq, line in enumerate(chained([first], lines), start=journal.after + 1):
        if wanted.first <= seq <= wanted.last or _TRANSFER in line:
            citations.show(cage, book.setup, line.decode(errors="replace"))
