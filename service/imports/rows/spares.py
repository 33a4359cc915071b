"""Noticing a field that changes its name part of the way through a log, as the keys of JSON Lines can."""

from dataclasses import dataclass, field

from service.imports.faults import quoted
from service.imports.files.columns import Layout
from service.imports.files.lines import Line
from service.refusals import Invalid

_Pair = tuple[str, str, str]
"""A field, the header that it is read from, and a spare header that could mean it too."""


@dataclass(slots=True)
class Spares:
    """Where a spare column is filled and the used one is not, a cell would be lost.

    That is no loss if the two differ in some other row, as a patron's id and name do. Money gets no such benefit.
    """

    _first_alone: dict[_Pair, int] = field(default_factory=dict)
    _different: set[_Pair] = field(default_factory=set)

    def watch(self, layout: Layout, line: Line) -> None:
        for name, spare in layout.spares:
            if spare < len(line.cells) and line.cells[spare]:
                used = layout.places[name]
                pair = name, layout.headers[used], layout.headers[spare]
                if used >= len(line.cells) or not line.cells[used]:
                    self._first_alone.setdefault(pair, line.number)
                elif line.cells[used] != line.cells[spare] and name not in ("amount", "paid", "stake_type"):
                    self._different.add(pair)

    def check(self) -> None:
        for (name, used, spare), line in self._first_alone.items():
            if (name, used, spare) not in self._different:
                raise Invalid(
                    "ambiguous_column",
                    f"`{name}` is read from {quoted(used)}, but line {line} has {quoted(spare)} in its place. Put it "
                    f"under one name in every row, or leave it out with --ignore {quoted(spare)}.",
                )
