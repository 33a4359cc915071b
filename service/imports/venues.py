"""A table as a hand is settled on it. The processes that settle load this, and nothing of the database."""

from dataclasses import dataclass
from datetime import date, datetime

from service.books.table.state import Table, TableSetup


@dataclass(frozen=True, slots=True)
class Venue:
    """`table` has the rules and the lock but no shoes or shifts, so deciding a hand on it asks the database nothing."""

    table: Table
    now: datetime
    opens_on: date

    @property
    def setup(self) -> TableSetup:
        return self.table.setup
