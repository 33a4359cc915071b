"""The entries behind an account's balance or movement."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum

from service.books.accounts import Account
from service.money import Currency
from service.refusals import Invalid
from service.reports.tracing.days import Seqs
from service.reports.tracing.places import Books, Place, limits
from service.reports.tracing.shares import Position, Share
from service.store.database import Session


class LedgerSide(StrEnum):
    DEBIT = "debit"
    CREDIT = "credit"


@dataclass(frozen=True, slots=True, kw_only=True)
class Postings:
    """Debits less credits, or those of one `side`. With `only_days`, the range's other days are left out."""

    account: Account
    first: date = date.min
    last: date = date.max
    only_days: Sequence[date] | None = None
    side: LedgerSide | None = None
    patron: str | None = None


@dataclass(frozen=True, slots=True)
class AccountTrace:
    """Its shares come by book, in the order of each journal."""

    postings: Postings
    currency: Currency
    seqs: Seqs

    def total(self, session: Session) -> int:
        return sum(row.amount for row in session.rows("account_by_book", **self._asked(), **limits(self.seqs)))

    def shares(self, session: Session, after: Position | None, wanted: int) -> Iterator[Share]:
        day, first_book, seq = after or (date.min, "", 0)
        # No index finds postings by day, so only the books that have some are walked, and one at a time.
        for book in sorted(
            row.table_id for row in session.rows("account_by_book", **self._asked(), **limits(self.seqs))
        ):
            if book >= first_book:
                start = {"seq": seq if book == first_book else 0, "day": day}
                asked = {**self._asked(), **start, "table": book, "last_seq": self.seqs[book], "limit": wanted}
                yield from (Share(*row) for row in session.rows("posting_shares", **asked))

    def written(self, amount: int) -> Decimal:
        return self.currency.major(amount)

    def _asked(self) -> dict[str, object]:
        postings = self.postings
        return {
            "account": postings.account.value,
            "first": postings.first,
            "last": postings.last,
            "patron": postings.patron,
            "days": postings.only_days,
            "debits": int(postings.side is not LedgerSide.CREDIT),
            "credits": {None: -1, LedgerSide.DEBIT: 0, LedgerSide.CREDIT: 1}[postings.side],
        }


def trace_account(
    property_id: str, postings: Postings, place: Place, session: Session, moment: datetime | None
) -> AccountTrace:
    if postings.account in (Account.GAMING_TAX, Account.TAX_PAYABLE):
        raise Invalid("not_recorded", "Tax is in no journal. A month's report has its working.", "/account")
    if place.by_pit and postings.first != postings.last:
        raise Invalid("pit_of_many_days", "Tables move between pits, so give the same `from` and `to`.", "/pit")
    books = Books.read(session, property_id, place)
    return AccountTrace(postings, books.currency, books.on(postings.last, books.seqs_at(session, moment)))
