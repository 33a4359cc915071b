"""A patron's credit limit."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, ClassVar

from service.books.actors import Role
from service.books.cage.state import Cage, LimitSet, time_at_cage
from service.books.entry import Body, Draft, Entry, Particulars
from service.books.kind import Kind, Route, declare
from service.books.requests import Context, Request
from service.money import Amount
from service.names import Id, Text


@dataclass(frozen=True, slots=True)
class CreditLimit(Body):
    kind: ClassVar[str] = "limit"
    patron: str
    limit: Amount
    reason: str | None

    def particulars(self) -> Particulars:
        return Particulars(patron=self.patron, amount=self.limit)

    def apply(self, cage: Cage, entry: Entry) -> None:
        patron, own = cage.patron(self.patron), LimitSet(entry.at, entry.seq, self.limit, entry.actor)
        cage.patrons.put(self.patron, replace(patron, limits=(*patron.limits, own)))

    def undo(self, cage: Cage, void: Entry) -> None:
        patron = cage.patron(self.patron)
        standing = tuple(each for each in patron.limits if each.seq != void.voids)
        cage.patrons.put(self.patron, replace(patron, limits=standing))

    def request(self, entry: Entry, cage: Cage) -> Request:
        limit = cage.setup.currency.major(self.limit)
        return SetLimit(at=entry.at, patron=self.patron, limit=limit, reason=self.reason)


@dataclass(frozen=True, slots=True, kw_only=True)
class SetLimit(Request):
    """Set a patron's credit limit

    The limit with the latest `at` stands. A patron who has none has no credit.
    """

    route: ClassVar[str] = "limits"
    roles: ClassVar = (Role.FINANCE,)
    patron: Id
    limit: Annotated[Decimal, "Zero ends the patron's credit."]
    reason: Text | None = None

    def decide(self, context: Context[Cage]) -> Draft:
        limit = context.amount(self.limit, "/limit", may_be_zero=True)
        return Draft(body=CreditLimit(self.patron, limit, self.reason), at=time_at_cage(context, self.at))


_ROUTE = Route("limits", SetLimit, "set_credit_limit", "Cage", {"patron": "M1", "limit": "250000"})
declare(Kind(Cage, CreditLimit, _ROUTE, voided_by=(Role.FINANCE,)))
