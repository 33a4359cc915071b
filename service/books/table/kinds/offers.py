"""Wagers as a terminal sent them. A request is parsed before its table's game is known, and checked against it here."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, NoReturn

from service.books.requests import Context
from service.books.table.kinds.banked_hands import Punt
from service.books.table.state import Table
from service.games.banked.hands import Tableau
from service.games.bets import Bet
from service.games.rules import CommissionMethod, Game
from service.games.settlement import Stake, Wager, not_offered
from service.games.stakes import StakeType
from service.money import Currency
from service.names import Id, Seat
from service.refusals import Invalid

_major = lru_cache(4096)(Currency.major)  # The same few stakes come up all night.

_INSTEAD = {
    **dict.fromkeys(("right", "left"), "Give `player` and `banker`."),
    "banco": "Give the `amount`.",
    "bet": "Every stake is against the banker. Leave it out.",
    "cards": "Draws are free, so their order does not say whose they are. Give each hand's cards by its name.",
    "paid": "Stakes pass between patrons, and the tray pays nothing. Leave it out.",
    "round": "Only a table where the house banks has rounds. Send the wagers with the hand.",
    "stake_type": "Patrons play each other for cash chips alone. Leave it out.",
    "commission_method": "The house takes a cagnotte instead. Leave it out.",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Offer:
    """A wager that has all that one against the house needs."""

    bet: Bet
    amount: Decimal
    patron: Id | None = None
    seat: int | None = None
    paid: Decimal | None = None
    commission_method: CommissionMethod | None = None
    stake_type: StakeType | None = None

    @classmethod
    def of(cls, wager: Stake | Wager, currency: Currency) -> "Offer":
        return cls(
            patron=wager.patron,
            seat=wager.seat,
            bet=wager.bet,
            amount=_major(currency, wager.amount),
            paid=None if wager.paid is None else currency.major(wager.paid),
            commission_method=wager.commission_method,
            stake_type=wager.stake_type,
        )

    def stake(self, context: Context[Table], pointer: str) -> Stake:
        if self.patron is None and self.seat is None:
            raise Invalid("wager_unowned", "A wager needs a `patron`, a `seat` or both.", pointer)
        currency = context.book.setup.currency
        paid = None if self.paid is None else currency.amount(self.paid, f"{pointer}/paid")
        amount = context.amount(self.amount, f"{pointer}/amount")
        return Stake(self.patron, self.seat, self.bet, amount, paid, self.commission_method, self.stake_type)


@dataclass(frozen=True, slots=True, kw_only=True)
class LooseOffer:
    """Any other wager: one against a patron's bank, or a mistake."""

    bet: Annotated[Bet | Tableau | None, "Required, but in chemin de fer, which has none."] = None
    amount: Annotated[Decimal | None, "Required, unless `banco` stands in its place."] = None
    banco: Annotated[bool | None, "Play for the whole bank, where a patron banks."] = None
    patron: Id | None = None
    seat: Seat | None = None
    paid: Annotated[Decimal | None, "What really changed hands beyond the stake: negative when it was taken."] = None
    commission_method: Annotated[CommissionMethod | None, "Overrides the table's."] = None
    stake_type: Annotated[StakeType | None, "What was staked, where the house banks. It defaults to `cash`."] = None

    def stake(self, context: Context[Table], pointer: str) -> NoReturn:
        """Say why the house cannot take it."""
        refuse_sent(self, ["banco"], context.book.setup.game, pointer)
        if isinstance(self.bet, Tableau):
            detail = f"Only banque has the bet {self.bet}. Here, bet on player, banker, tie or a side bet."
            raise Invalid("wrong_game", detail, f"{pointer}/bet")
        name = "bet" if self.bet is None else "amount"
        raise Invalid("invalid_request", f"A wager against the house needs its `{name}`.", f"{pointer}/{name}")


def offer_of(banco: bool = False, **sent: Any) -> Offer | LooseOffer:
    if not banco and isinstance(sent.get("bet"), Bet) and "amount" in sent:
        return Offer(**sent)
    return LooseOffer(banco=banco or None, **sent)


def as_punt(offer: Offer | LooseOffer, game: Game, pointer: str) -> Punt:
    refuse_sent(offer, ["paid", "commission_method", "stake_type"], game, pointer)
    if game is Game.CHEMIN_DE_FER:
        refuse_sent(offer, ["bet"], game, pointer)
    if isinstance(offer, Offer) or isinstance(offer.bet, Bet):
        raise not_offered(str(offer.bet), Tableau, f"{pointer}/bet")
    return Punt(offer.patron, offer.seat, offer.bet, offer.amount, bool(offer.banco))


def refuse_sent(request: object, names: Sequence[str], game: Game, pointer: str = "") -> None:
    """Refuse the first of these fields that was sent, since the game has none of them."""
    for name in names:
        if getattr(request, name) is not None:
            raise Invalid("wrong_game", f"{game} has no `{name}`. {_INSTEAD[name]}", f"{pointer}/{name}")
