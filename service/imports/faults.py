"""What can be wrong with a log: the whole file, or some of its rows."""

from collections.abc import Iterable
from dataclasses import dataclass

from service.refusals import Invalid

_SHOWN = 40


class Unreadable(Invalid):
    """The file itself is at fault, and no option would help."""


@dataclass(frozen=True, slots=True)
class Rejection:
    """A row that cannot be booked. `line` is where it starts in the file, from 1."""

    line: int
    code: str
    detail: str


def rejected(lines: Iterable[int], code: str, detail: str) -> list[Rejection]:
    """Several rows, for one cause."""
    return [Rejection(line, code, detail) for line in dict.fromkeys(lines)]


def quoted(text: str) -> str:
    """A cell as a message shows it: short, and with control characters spelled out."""
    return repr(text if len(text) <= _SHOWN else text[:_SHOWN] + "...")
