"""Paying what a trip has earned, and later any difference. Its cost is charged by accruals, to the right months."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime
from typing import Annotated, ClassVar

from service.books.accounts import Account, AccountHolder, Transfer, net
from service.books.actors import Role
from service.books.cage.balances import credit_used, require_reversible, require_within_balances
from service.books.cage.floor import CitedPlay, Stay, total
from service.books.cage.kinds.trips import require_no_overlap
from service.books.cage.state import Cage, time_at_cage
from service.books.cage.tenders import PAYABLE, Tender, require_tender
from service.books.cage.trips import Award, Trip
from service.books.entry import Body, Draft, Entry, Particulars
from service.books.flags import raised
from service.books.kind import Kind, Route, declare
from service.books.kinds.voids import replaced_body
from service.books.requests import Context, Request
from service.money import Amount
from service.names import Id, Input
from service.refusals import Conflict, Invalid


@dataclass(frozen=True, slots=True, kw_only=True)
class TripSettlement(Body):
    """The figures are the whole trip's. Of `paid`, this entry pays `difference`: what `earlier` ones have not."""

    kind: ClassVar[str] = "settlement"
    trip: str
    patron: str
    tender: Tender
    turnover: Amount
    volume: Amount
    win: Amount
    commission: Amount
    withheld: Amount
    rebate: Amount
    paid: Amount
    difference: Amount
    earlier: Award
    stay: Stay
    cites: tuple[CitedPlay, ...]
    markers_at_tables: Amount | None = None

    def transfers(self) -> Sequence[Transfer]:
        return [
            Transfer(Account.ACCRUED, self.tender.account, self.difference, AccountHolder(self.patron), self.trip),
            Transfer(Account.ACCRUED, Account.WITHHOLDING, self.withheld - self.earlier.withheld, trip=self.trip),
        ]

    def particulars(self) -> Particulars:
        return Particulars(action=self.kind, patron=self.patron, amount=self.difference)

    def issued_on(self, entry: Entry) -> date | None:
        return entry.gaming_day if self.difference < 0 else None

    def apply(self, cage: Cage, entry: Entry) -> None:
        trip, award = cage.trip(self.trip), Award(self.commission, self.withheld, self.rebate)
        settlements = (*trip.settlements, entry.seq)
        cage.put_trip(replace(trip, settled_at=trip.settled_at or entry.at, settlements=settlements, settled=award))

    def require_voidable(self, cage: Cage, entry: Entry) -> None:
        if (last := cage.trip(self.trip).settlements[-1]) != entry.seq:
            raise Conflict("not_voidable", f"The trip was settled again by entry {last}. Void that one first.")

    def voided_alone(self, context: Context[Cage], void: Draft) -> Draft:
        require_reversible(context, void)
        require_no_overlap(context.book, self._taken_back(context.book))
        return void

    def undo(self, cage: Cage, void: Entry) -> None:
        cage.put_trip(self._taken_back(cage))

    def request(self, entry: Entry, cage: Cage) -> Request:
        return SettleTrip(
            at=entry.at,
            trip=self.trip,
            tender=self.tender,
            patron=self.patron,
            cites=self.cites,
            markers_at_tables=self.markers_at_tables,
        )

    def _taken_back(self, cage: Cage) -> Trip:
        trip = cage.trip(self.trip)
        left = trip.settlements[:-1]
        return replace(trip, settled_at=trip.settled_at if left else None, settlements=left, settled=self.earlier)


@dataclass(frozen=True, slots=True, kw_only=True)
class SettleTrip(Request):
    """Settle a trip, which ends it

    Settling it again pays the `difference` that a late hand or a void has made since, or takes it back.
    """

    route: ClassVar[str] = "settle"
    roles: ClassVar = (Role.CAGE,)
    sums_stored_rows: ClassVar = True
    trip: Id
    tender: Tender
    patron: Annotated[Id | None, "Which of a party is paid. It defaults to the first."] = None
    cites: Annotated[tuple[CitedPlay, ...] | None, Input.INTERNAL] = None
    markers_at_tables: Annotated[Amount | None, Input.INTERNAL] = None

    def decide(self, context: Context[Cage]) -> Draft:
        cage, at = context.book, time_at_cage(context, self.at)
        trip = self._ended(cage, at)
        patron = self.patron or trip.patrons[0]
        if patron not in trip.patrons:
            raise Invalid("not_on_trip", f"{patron} is not on this trip. Name one of its patrons.", "/patron")
        tender = require_tender(self.tender, PAYABLE, "settlement")
        replaced = replaced_body(context)
        if isinstance(replaced, TripSettlement) and replaced.stay == trip.stay:
            # It corrects how or to whom a sum was paid. What has been earned since is not paid by that.
            body = replace(replaced, patron=patron, tender=tender)
        else:
            body = self._worked_out(cage, trip, patron, tender)
        require_within_balances(context, net(body.transfers()), "Choose another tender.")
        # What is taken back is owed already, so no limit refuses it.
        credit = credit_used(cage, net(body.transfers()), patron, self.markers_at_tables)
        flags = raised(turnover_mismatch=body.turnover != body.volume, over_credit_limit=credit.is_exceeded)
        return Draft(body=replace(body, markers_at_tables=credit.markers_at_tables), at=at, flags=flags)

    def _worked_out(self, cage: Cage, trip: Trip, patron: str, tender: Tender) -> TripSettlement:
        cites = cage.floor.play(trip.stay) if self.cites is None else self.cites
        rolled = total(cites)
        award = trip.award(rolled)
        if trip.settlements and award == trip.settled:
            detail = f"Trip {trip.id!r} was settled by entry {trip.settlements[-1]}, and nothing more is owed."
            raise Conflict("already_settled", detail)
        return TripSettlement(
            trip=trip.id,
            patron=patron,
            tender=tender,
            **asdict(rolled),
            **asdict(award),
            paid=award.paid,
            difference=award.paid - trip.settled.paid,
            earlier=trip.settled,
            stay=trip.stay,
            cites=cites,
        )

    def _ended(self, cage: Cage, at: datetime) -> Trip:
        trip = cage.trip(self.trip)
        if at < (earliest := trip.settled_at or trip.starts_at):
            since = "was first settled" if trip.settled_at else "starts"
            raise Invalid("out_of_order", f"The trip {since} at {earliest:%Y-%m-%dT%H:%M:%SZ}, after this.", "/at")
        ended = replace(trip, settled_at=trip.settled_at or at)
        require_no_overlap(cage, ended)
        return ended


_ROUTE = Route("trips/<id:trip>/settle", SettleTrip, "settle_trip", "Cage", {"tender": "front_money"})
declare(Kind(Cage, TripSettlement, _ROUTE, voided_by=(Role.FINANCE,)))
