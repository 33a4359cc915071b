"""Lists: their `limit` and `cursor`, and the page that comes back."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVar

import msgspec

from service.api.requests import fields
from service.api.requests.schemas import Filters, Parsed
from service.books.format.documents import Document
from service.store.pages import DEFAULT_LIMIT, MAX_LIMIT, Page

T = TypeVar("T")

_LARGEST = 2**31 - 1


def cursor(position: Any, largest: int = _LARGEST) -> Parsed:
    """An opaque cursor, which loads as the tuple type `position`."""

    def read(text: str) -> Any:
        try:
            parts = msgspec.json.decode(urlsafe_b64decode(text + "=="), type=position)
        except ValueError:
            parts = None
        if parts is None or not all(_is_storable(part, largest) for part in parts):
            raise ValueError("This is not a cursor of this list. Send the last page's `next`, unchanged.")
        return parts

    return Parsed(read, {"type": "string"}, "The last page's `next`.")


def _is_storable(part: object, largest: int) -> bool:
    if isinstance(part, int):
        return 0 <= part <= largest
    if isinstance(part, datetime):
        return part.utcoffset() is not None and not part.utcoffset()
    return "\0" not in str(part)


class Paged(Filters):
    limit = fields.whole("How many items at most.", most=MAX_LIMIT, load_default=DEFAULT_LIMIT)


class ByNumber(Paged):
    cursor = cursor(tuple[int])


class ById(Paged):
    cursor = cursor(tuple[str])


def after_number(query: dict[str, Any]) -> int:
    return int(query.get("cursor", (0,))[0])


def after_id(query: dict[str, Any]) -> str:
    return str(query.get("cursor", ("",))[0])


def listed(page: Page[T], show: Callable[[T], Document] | None = None) -> Document:
    following = page.next and urlsafe_b64encode(msgspec.json.encode(page.next)).decode().rstrip("=")
    return {"items": [show(item) for item in page.items] if show else page.items, "next": following}
