"""What a patron pays or is paid in."""

from enum import StrEnum

from service.books.accounts import Account
from service.refusals import Invalid


class Tender(StrEnum):
    CASH = "cash"
    BANK = "bank"
    CHIPS = "chips"
    FRONT_MONEY = "front_money"
    MARKERS = "markers"
    BROUGHT_FORWARD = "brought_forward"

    @property
    def account(self) -> Account:
        return Account(self.value)


PAYABLE = frozenset(Tender) - {Tender.BROUGHT_FORWARD}


def require_tender(tender: Tender | None, allowed: frozenset[Tender], what: str) -> Tender:
    """Where only one will do, it need not be named."""
    if tender is None and len(allowed) == 1:
        return min(allowed)
    if tender is None or tender not in allowed:
        names = ", ".join(each for each in Tender if each in allowed)
        wrong = "needs a `tender`" if tender is None else f"cannot have the tender `{tender}`"
        raise Invalid("bad_tender", f"A {what} {wrong}. It may be: {names}.", "/tender")
    return tender
