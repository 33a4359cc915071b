"""Keeping a patron within their balances and their credit. At the cage the money has not moved yet, so it can."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from service.books.accounts import Account, Posting, net
from service.books.cage.state import OWN_ACCOUNTS, Cage
from service.books.entry import Draft
from service.books.requests import Context
from service.money import Amount
from service.refusals import Conflict

_NAMES = {Account.FRONT_MONEY: "in front money", Account.MARKERS: "in markers here", Account.BAD_DEBT: "written off"}


def changes(postings: Iterable[Posting]) -> Counter[tuple[str, Account]]:
    """What the postings add to each patron's own balances."""
    added: Counter[tuple[str, Account]] = Counter()
    for posting in postings:
        if posting.patron is not None and posting.account in OWN_ACCOUNTS:
            added[posting.patron, posting.account] += OWN_ACCOUNTS[posting.account][1] * posting.amount
    return added


def require_reversible(context: Context[Cage], void: Draft) -> None:
    way_out = "Void the later entries that rest on this one first, or send the right one as `replacement`."
    require_within_balances(context, net(void.body.transfers()), way_out)


def require_within_balances(context: Context[Cage], postings: Iterable[Posting], way_out: str) -> None:
    """A void and its replacement are judged together."""
    cage, own = context.book, changes(postings)
    voided = changes(context.void.postings if context.void else ())
    for patron, account in {**voided, **own}:
        held = getattr(cage.patron(patron), OWN_ACCOUNTS[account][0]) - voided[patron, account]
        taken = -(voided[patron, account] + own[patron, account])
        if taken > max(held, 0):
            has, takes = (cage.setup.currency.format(amount) for amount in (held, taken))
            detail = f"{patron} has {has} {_NAMES[account]}, and this would take {takes} off that. {way_out}"
            raise Conflict("exceeds_balance", detail, balance=has)


@dataclass(frozen=True, slots=True)
class Credit:
    """What an entry uses of a patron's credit. `markers_at_tables` is None if it uses none."""

    drawn: Amount = 0
    available: Amount = 0
    markers_at_tables: Amount | None = None

    @property
    def is_exceeded(self) -> bool:
        return self.drawn > self.available


def credit_used(cage: Cage, postings: Iterable[Posting], patron: str, markers_at_tables: Amount | None) -> Credit:
    """`markers_at_tables` is given when an entry is decided again."""
    if not (drawn := _drawn(postings, patron)):
        return Credit()
    if markers_at_tables is None:
        markers_at_tables = cage.markers_at_tables(cage.floor.markers_out([patron])[patron])
    return Credit(drawn, cage.patron(patron).available(markers_at_tables), markers_at_tables)


def _drawn(postings: Iterable[Posting], patron: str) -> Amount:
    """New markers, and front money that is taken away, since it may be what stands behind the old ones."""
    added = changes(postings)
    markers = added[patron, Account.MARKERS]
    return max(markers, markers - added[patron, Account.FRONT_MONEY], 0)


def over_the_limit(cage: Cage, name: str, credit: Credit) -> Conflict:
    drawn, available = credit.drawn, credit.available
    patron, written = cage.patron(name), cage.setup.currency.format
    limit = f"a limit of {written(patron.limit)}" if patron.limits else "no credit limit"
    return Conflict(
        "over_credit_limit",
        f"{name} has {written(available)} available, with {limit}, {written(patron.front_money)} in front money and "
        f"{written(patron.limit + patron.front_money - available)} in markers. This would use {written(drawn)}. "
        "Take a payment on the markers first, or have finance set a higher limit.",
        available=written(available),
    )
