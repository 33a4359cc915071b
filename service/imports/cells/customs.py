"""Deciding a local custom, such as the order of day and month, from a whole column."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from service.imports.faults import quoted
from service.refusals import Invalid

C = TypeVar("C")


@dataclass(slots=True)
class Poll(Generic[C]):
    """A cell that only one custom can read is a vote for it. One that they read differently is in doubt."""

    code: str
    advice: str
    votes: Counter[C] = field(default_factory=Counter)
    doubt: str | None = None

    def count(self, readings: Mapping[C, object], line: int, column: str, text: str) -> None:
        if len(readings) == 1:
            self.votes[next(iter(readings))] += 1
        elif self.doubt is None and len(set(readings.values())) > 1:
            ways = " or ".join(map(str, readings.values()))
            self.doubt = f"In the column {quoted(column)}, {quoted(text)} on line {line} may be {ways}"

    @property
    def proven(self) -> C | None:
        """The custom that some cell shows, and none goes against."""
        return next(iter(self.votes)) if len(self.votes) == 1 else None

    def result(self, default: C) -> C:
        """The column's custom. Cells that go against it are then rejected one by one."""
        if self.doubt and len(self.votes) != 1:
            why = "other rows point both ways" if self.votes else "no other row settles it"
            raise Invalid(self.code, f"{self.doubt}, and {why}. {self.advice}")
        return max(self.votes, key=self.votes.__getitem__, default=default)
