"""The stored text of an entry, and its hash."""

from hashlib import sha256

import msgspec

from service.books.entry import FORMAT, Entry, Link
from service.books.format.documents import canonical, from_document, to_document
from service.books.table.state import Setup
from service.money import Currency


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def link(entry: Entry, currency: Currency) -> Link:
    document = to_document(entry, currency)
    document["kind"] = document["body"].pop("kind")
    text = canonical(document)
    return Link(entry, text, digest(text))


def read(text: str, currency: Currency) -> Entry:
    document = msgspec.json.decode(text)
    if document["format"] > FORMAT:
        raise ValueError(f"this entry is in format {document['format']}, which needs a later Pitbook")
    document["body"]["kind"] = document["kind"]
    return from_document(document, Entry, currency)


def read_setup(first_text: str) -> Setup:
    """A table's set-up from the text of entry 1, which gives the currency needed to read any entry."""
    document = msgspec.json.decode(first_text)
    body = document["body"]
    currency = {"code": body["currency"], "digits": body["digits"]}
    return from_document({**body, "table": document["table"], "currency": currency}, Setup)
