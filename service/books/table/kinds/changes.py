"""Renaming a table, moving it to another pit, and retiring it."""

from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import ClassVar

from service.books.actors import Role
from service.books.calendar import DAY
from service.books.entry import Body, Draft, Entry
from service.books.kind import Kind, declare
from service.books.requests import Context, Request
from service.books.table.placing import NotedChange
from service.books.table.state import FOR_EVER, Table
from service.refusals import Conflict, Invalid


class AlreadySo(Conflict):
    """The table is as the request would leave it."""


@dataclass(frozen=True, slots=True)
class TableChange(Body):
    """It has only what changed. The table is in `pit` on `from_day` and every later day."""

    kind: ClassVar[str] = "table_change"
    name: str | None = None
    pit: str | None = None
    from_day: date | None = None
    retired: bool | None = None

    def apply(self, table: Table, entry: Entry) -> None:
        noted = NotedChange(seq=entry.seq, at=entry.at, locked_through=table.head.locked_through, **asdict(self))
        table.head = replace(table.head, changes=(*(table.head.changes or ()), noted))

    def revises_from(self) -> date | None:
        return self.from_day

    def request(self, entry: Entry, table: Table) -> Request:
        return ChangeTable(**asdict(self))


@dataclass(frozen=True, slots=True, kw_only=True)
class ChangeTable(Request):
    route: ClassVar[str] = "table_change"
    roles: ClassVar = (Role.ADMIN,)
    name: str | None = None
    pit: str | None = None
    from_day: date | None = None
    retired: bool | None = None

    def decide(self, context: Context[Table]) -> Draft:
        if self.from_day is not None and self.pit is None:
            raise Invalid(
                "from_without_pit",
                "`from` is the first day in another `pit`. A new name and a retirement take effect now.",
                "/from",
            )
        if self.name is None and self.pit is None and self.retired is None:
            raise Invalid("no_change", "Send at least one of `name`, `pit` and `retired`.")
        placing, moved_on = context.book.placing, self._moved_on(context)
        change = TableChange(
            name=None if self.name == placing.name_on() else self.name,
            pit=self.pit if moved_on else None,
            from_day=moved_on,
            retired=None if self.retired == placing.is_retired() else self.retired,
        )
        if change == TableChange():
            raise AlreadySo("no_change", "The table is already as this change would leave it.")
        if change.retired:
            _require_wound_up(context.book)
        return Draft(body=change, at=context.now)

    def _moved_on(self, context: Context[Table]) -> date | None:
        table = context.book
        day = self.from_day or table.setup.calendar.gaming_day(context.now)
        if self.pit is None or table.placing.stays_in(self.pit, day):
            return None
        if (locked := table.head.locked_through) and day <= locked:
            raise Conflict(
                "period_locked",
                f"Days up to {locked} are locked, and keep their pits. Move the table from {locked + DAY} or later.",
                "/from",
            )
        context.require_open(day, "/from")
        return day


def _require_wound_up(table: Table) -> None:
    steps = [
        f"{'close and count' if shift.closer is None else 'count'} shift {shift.number}"
        for shift in table.shifts.after(FOR_EVER)
        if shift.counted().uncounted_shifts
    ]
    if tabs := table.tabs.open():
        steps.append(f"collect, waive, write off or refund its open tabs ({len(tabs)})")
    if steps:
        raise Conflict("table_in_use", f"This table cannot be retired yet. First {', and '.join(steps)}.", "/retired")


declare(Kind(Table, TableChange))
