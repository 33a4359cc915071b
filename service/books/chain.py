"""The stored text of an entry, its hash, and the fingerprint of the request behind it."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from decimal import Context, Decimal
from hashlib import sha256
from typing import Any

import msgspec

from service.books.documents import canonical, from_document, timestamp, to_document
from service.books.entry import FORMAT, Entry, Link
from service.books.requests import Request
from service.books.table import Setup
from service.games.cards import Card
from service.money import Currency

_EXACT = Context(prec=200)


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


def fingerprint(request: Request) -> str:
    """Equal for requests that mean the same, however their amounts, times and cards were spelled."""
    return digest(canonical(_plain(request)))


def _plain(value: Any) -> Any:
    if isinstance(value, str | int) or value is None:
        return value
    if isinstance(value, Decimal):
        return str(value.normalize(_EXACT)) if value else "0"
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, date):
        return timestamp(value) if isinstance(value, datetime) else value.isoformat()
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if not is_dataclass(value):
        return [_plain(item) for item in value]
    sent = {f.name: _plain(item) for f in fields(value) if (item := getattr(value, f.name)) is not None}
    return {"route": value.route, "body": sent} if isinstance(value, Request) else sent
