"""A file of any kind as lines of text cells, and the limits on their size."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from msgspec import Struct

from service.imports.faults import Unreadable

MAX_FILE_BYTES = 2 * 2**30
MAX_LINE = 2**20
MAX_CELL = 2**15
MAX_COLUMNS = 1000

_PUNCTUATION = re.compile(r"[^\w#]|_")


class Typed(str):
    """A cell that its file holds as a number or a date, so that no local custom bears on how it is read."""

    __slots__ = ()


class Line(Struct, frozen=True, gc=False):
    """`fault` says why a line has no cells."""

    number: int
    cells: list[str]
    fault: str | None = None


@dataclass(frozen=True, slots=True)
class Grid:
    """One way to see a file as a table: a worksheet, or text split at one separator. It can be read many times.

    Its names `may_be_garbled` if it was taken for Windows-1252. `notes` say what else was assumed.
    """

    name: str
    lines: Callable[[], Iterator[Line]]
    may_be_garbled: bool = False
    notes: tuple[str, ...] = ()


def too_large(what: str) -> Unreadable:
    return Unreadable("too_large", f"{what} Check that this is the right file; if it is, split or trim it.")


def check_size(number: int, cells: Sequence[str]) -> None:
    if len(cells) > MAX_COLUMNS:
        raise too_large(f"Line {number} has more than {MAX_COLUMNS:,} columns.")
    if len("".join(cells)) > MAX_CELL and max(map(len, cells)) > MAX_CELL:
        raise too_large(f"Line {number} has a cell of more than {MAX_CELL:,} characters.")


def plain(text: str) -> str:
    """Full-width letters and digits, and no-break spaces, as their ordinary selves."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).strip()


def squeezed(text: str) -> str:
    """A name without its case, spacing and punctuation."""
    return _PUNCTUATION.sub("", plain(text).casefold())
