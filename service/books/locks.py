"""The entry after which a table books nothing more on the days of a locked period."""

from dataclasses import dataclass, replace
from datetime import date
from typing import ClassVar

from service.books.actors import Role
from service.books.entry import Body, Entry
from service.books.requests import Context, Draft, Request
from service.books.table.state import Table


@dataclass(frozen=True, slots=True)
class Lock(Body):
    kind: ClassVar[str] = "lock"
    period: str
    through: date

    def apply(self, table: Table, entry: Entry) -> None:
        if not table.is_locked(self.through):
            table.head = replace(table.head, locked_through=self.through)

    def request(self, entry: Entry, table: Table) -> Request:
        return LockTable(period=self.period, through=self.through)


@dataclass(frozen=True, slots=True, kw_only=True)
class LockTable(Request):
    route: ClassVar[str] = "lock"
    period: str
    through: date

    def roles(self) -> tuple[Role, ...]:
        return (Role.FINANCE,)

    def decide(self, context: Context) -> Draft:
        return Draft(body=Lock(self.period, self.through), at=context.now)
