"""The stored text of an entry, and its hash."""

from hashlib import sha256

import msgspec

from service.books.book import Book, Setup
from service.books.catalogue import SORTS
from service.books.entry import Entry, Link
from service.books.format.documents import Document, canonical, from_document, to_document
from service.books.format.versions import require_known
from service.money import Currency


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def link(entry: Entry, currency: Currency) -> Link:
    document = to_document(entry, currency)
    document["kind"] = document["body"].pop("kind")
    text = canonical(document)
    return Link(entry, text, digest(text))


def read(text: str, setup: Setup) -> Entry:
    document = msgspec.json.decode(text)
    require_known(document["format"], "this entry")
    document["body"]["kind"] = document["kind"]
    return from_document(document, Entry, setup.currency, setup.game)


def empty_book(setup: Document) -> Book:
    """A book with no entries yet, from the document of its set-up. Only a table's names no `sort`."""
    sort = SORTS[setup.get("sort", "table")]
    return sort(from_document(setup, _setup_type(sort)))


def book_opened_by(first_text: str) -> Book:
    """The same, from the text of entry 1, which gives the currency needed to read any entry."""
    document = msgspec.json.decode(first_text)
    require_known(document["format"], "this entry")
    body = document["body"]
    currency = {"code": body["currency"], "digits": body["digits"]}
    return empty_book({**body, "table": document["table"], "currency": currency})


def _setup_type(sort: type[Book]) -> type[Setup]:
    declared: type[Setup] = sort.__annotations__["setup"]
    return declared
