"""Entries as readers get them. Every answer is made from the stored text, so a replay equals the first."""

from collections.abc import Sequence
from typing import Any

import msgspec

from service.books.format import chain
from service.books.format.documents import Document
from service.refusals import NotFound
from service.store.books import require_book
from service.store.database import Database
from service.store.pages import Page, page


def shown(text: str, voided_by: int | None = None) -> Document:
    """The stored entry with its hash, and with its body's fields beside its own."""
    entry: Document = msgspec.json.decode(text)
    entry |= entry.pop("body")
    _name_cash(entry.get("original", entry))
    entry["hash"] = chain.digest(text)
    if voided_by is not None:
        entry["voided_by"] = voided_by
    return entry


def shown_with_corrections(row: Any) -> Document:
    """For a row with an entry's `text` and the columns of `corrections_of`."""
    entry = shown(row.text, row.voided_by)
    if row.move is not None:
        entry["moved_by"], entry["present_shift"] = row.move
    if row.reassigned:
        entry["reassigned"] = row.reassigned
    return entry


def as_reassigned(entry: Document) -> Document:
    """A hand that is shown, with each wager in the name of who holds it by now."""
    for given in entry.get("reassigned", ()):
        entry["wagers"][given["wager"]] |= {"patron": given["patron"], "seat": given["seat"]}
    return entry


def _name_cash(body: Document) -> None:
    """The journal leaves the usual type of stake unsaid. A settled wager has a `commission_method` if it has a type."""
    for wager in body.get("wagers", ()):
        if "commission_method" in wager or body["kind"] == "round":
            wager.setdefault("stake_type", "cash")


def answer(texts: Sequence[str]) -> Document:
    """The answer to the request that made these entries."""
    entry = shown(texts[0])
    if entry.get("replaced"):
        entry["replacement"] = shown(texts[1])
    return entry


def journal_page(database: Database, table: str, after: int, limit: int) -> Page[Document]:
    """Entries are numbered under the table's lock, so reading on from the last `seq` seen skips none."""
    with database.session() as session:
        require_book(session, table)
        rows = session.rows("journal_page", table=table, after=after, limit=limit + 1)
    entries = [shown_with_corrections(row) for row in rows]
    return page(entries, limit, lambda entry: (entry["seq"],))


def read_entry(database: Database, table: str, seq: int) -> Document:
    found = journal_page(database, table, seq - 1, 1).items
    if not found or found[0]["seq"] != seq:
        raise NotFound("unknown_entry", f"The journal of {table!r} has no entry {seq}.")
    return found[0]
