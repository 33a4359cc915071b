"""Declaring a kind of entry. Its route, its place in batches, its voids and its OpenAPI are drawn from this."""

from collections.abc import Mapping
from dataclasses import dataclass

from service.books.actors import Role
from service.books.book import Book
from service.books.entry import Body
from service.books.requests import Request
from service.games.rules import Game


@dataclass(frozen=True, slots=True)
class Route:
    """A POST to `path` below the book. A `<name>` in it is a field of `request`, whose docstring describes it."""

    path: str
    request: type[Request]
    operation: str
    tag: str
    example: Mapping[str, object]
    batched: bool = False


@dataclass(frozen=True, slots=True)
class Kind:
    """`banked_body` takes the place of `body` where a patron banks. A kind with no `book` is one of every book's."""

    book: type[Book] | None
    body: type[Body]
    route: Route | None = None
    voided_by: tuple[Role, ...] = ()
    only_replaced: bool = False
    banked_body: type[Body] | None = None
    instead_of_void: str = "Record a new entry instead."

    @property
    def bodies(self) -> tuple[type[Body], ...]:
        return (self.body,) if self.banked_body is None else (self.body, self.banked_body)

    def body_at(self, game: Game | None) -> type[Body]:
        return self.body if game is None or game.house_banked else self.bodies[-1]


DECLARED: dict[str, Kind] = {}


def declare(kind: Kind) -> None:
    if DECLARED.setdefault(kind.body.kind, kind) is not kind:
        raise ValueError(f"two kinds are named {kind.body.kind}")
