"""One page of a list, and where the next starts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")

DEFAULT_LIMIT = 100
MAX_LIMIT = 1000


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    """`next` is the sort key of the last item, or None on the last page."""

    items: Sequence[T]
    next: tuple[object, ...] | None = None


def page(found: Sequence[T], limit: int, key: Callable[[T], tuple[object, ...]]) -> Page[T]:
    """Make a page of up to `limit` + 1 items, the extra one being only the sign that more follow."""
    return Page(found[:limit], key(found[limit - 1]) if len(found) > limit else None)


def every_item(first: Page[T], following: Callable[[Any], Page[T]]) -> Iterator[T]:
    """The items of a page and of all after it. No connection is held while a slow reader catches up."""
    current = first
    yield from current.items
    while current.next is not None:
        current = following(current.next)
        yield from current.items
