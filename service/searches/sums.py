"""What found entries add to a figure of play or to an account, and what they come to for one patron."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any

from service.books.accounts import Account
from service.books.book import Setup
from service.books.format import chain
from service.books.format.documents import Document
from service.games.stakes import nature
from service.money import Currency
from service.store.database import Session


class SummedFigure(StrEnum):
    HANDS = "hands"
    TIES = "ties"
    WAGERS = "wagers"
    VOIDS = "voids"
    HANDLE = "handle"
    GROSS_WIN = "gross_win"
    COMMISSION_CHARGED = "commission_charged"
    COMMISSION_COLLECTED = "commission_collected"
    COMMISSION_FORGIVEN = "commission_forgiven"
    WIN = "win"
    CAGNOTTE = "cagnotte"
    MISPAID = "mispaid"


Summed = SummedFigure | Account

_COUNTS = frozenset({SummedFigure.HANDS, SummedFigure.TIES, SummedFigure.WAGERS, SummedFigure.VOIDS})


def added_by_each(
    session: Session, scope: Mapping[str, Setup], summed: Summed, filters: Mapping[str, object], rows: Sequence[Any]
) -> list[Document]:
    """`filters` are those of the queries `entry_filters` and `posting_filters`."""
    query = "posted_by_each" if isinstance(summed, Account) else "added_by_each"
    added = session.rows(query, **filters, books=[row.table_id for row in rows], seqs=[row.seq for row in rows])
    return [{"adds": _shown(summed, int(row.adds), scope[row.table_id].currency)} for row in added]


def added_by_all(
    session: Session, scope: Mapping[str, Setup], summed: Summed, filters: Mapping[str, object]
) -> list[Document]:
    """A row for each currency."""
    entries: Counter[Currency] = Counter()
    sums: Counter[Currency] = Counter()
    for row in session.rows("posted_by_all" if isinstance(summed, Account) else "added_by_all", **filters):
        entries[scope[row.table_id].currency] += row.entries
        sums[scope[row.table_id].currency] += int(row.adds)
    return [
        {"currency": currency.code, "entries": entries[currency], "adds": _shown(summed, sums[currency], currency)}
        for currency in sorted(entries, key=lambda each: each.code)
    ]


def _shown(summed: Summed, total: int, currency: Currency) -> str | int:
    return total if summed in _COUNTS else currency.format(total)


def patrons_part(ids: Sequence[str], setup: Setup, row: Any) -> Document:
    """Of a hand or its void, as punter or banker. A reassignment has none, since a hand goes by its holders now."""
    entry = chain.read(row.text, setup)
    given = {each["wager"]: each["patron"] for each in row.reassigned or ()}
    own = [wager for line, wager in enumerate(entry.body.played()) if given.get(line, wager.patron) in ids]
    if not own or entry.amends:
        return {}
    staked = sum(wager.action for wager in own if not nature(wager.stake_type).free)
    net = sum(wager.net for wager in own)
    return {"patron_staked": setup.currency.format(staked), "patron_net": setup.currency.format(net)}
