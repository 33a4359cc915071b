"""The entry after which a book takes nothing more on the days of a locked period."""

from dataclasses import dataclass, replace
from datetime import date
from typing import ClassVar

from service.books.actors import Role
from service.books.book import Book
from service.books.entry import Body, Draft, Entry
from service.books.kind import Kind, declare
from service.books.requests import Context, Request


@dataclass(frozen=True, slots=True)
class Lock(Body):
    kind: ClassVar[str] = "lock"
    period: str
    through: date

    def apply(self, book: Book, entry: Entry) -> None:
        if not book.is_locked(self.through):
            book.head = replace(book.head, locked_through=self.through)

    def request(self, entry: Entry, book: Book) -> Request:
        return LockBook(period=self.period, through=self.through)


@dataclass(frozen=True, slots=True, kw_only=True)
class LockBook(Request):
    route: ClassVar[str] = "lock"
    roles: ClassVar = (Role.FINANCE,)
    period: str
    through: date

    def decide(self, context: Context[Book]) -> Draft:
        return Draft(body=Lock(self.period, self.through), at=context.now)


declare(Kind(None, Lock))
