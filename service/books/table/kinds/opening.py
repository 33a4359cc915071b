"""Entry 1, which holds all that is needed to read a journal alone."""

from dataclasses import dataclass, replace
from datetime import date
from typing import ClassVar

from service.books.actors import Role
from service.books.calendar import Calendar
from service.books.entry import Body, Draft, Entry
from service.books.kind import Kind, declare
from service.books.requests import Context, Request
from service.books.table.state import FOR_EVER, RulesVersion, Table
from service.games.rules import Game, Rules
from service.refusals import Conflict


@dataclass(frozen=True, slots=True)
class Opening(Body):
    """`locked_through` is the property's lock at the time, which binds a new table as it does the others."""

    kind: ClassVar[str] = "opening"
    property: str
    pit: str | None
    game: Game
    currency: str
    digits: int
    calendar: Calendar
    rules: Rules
    locked_through: date | None

    def apply(self, table: Table, entry: Entry) -> None:
        table.rules.put(RulesVersion(1, FOR_EVER, self.rules))
        table.head = replace(table.head, locked_through=self.locked_through)

    def request(self, entry: Entry, table: Table) -> Request:
        return OpenTable(opening=self)


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenTable(Request):
    route: ClassVar[str] = "opening"
    roles: ClassVar = (Role.ADMIN,)
    opening: Opening

    def decide(self, context: Context[Table]) -> Draft:
        if context.book.head.seq:
            raise Conflict("table_exists", "This table is already open.")
        return Draft(body=self.opening, at=context.now, rules_version=1)


declare(Kind(Table, Opening))
