"""Hands and misdeals."""

from enum import StrEnum
from typing import Any

from flask import Response
from marshmallow.fields import Nested

from service.api.answers.shapes import WHOLE, array, record, shape
from service.api.recording import Happening, entry_shape, recorded, recording
from service.api.requests import fields
from service.api.requests.fields import CARD_SCHEMA
from service.api.requests.schemas import Fields, Many, Parsed
from service.api.routing import ANYONE, Routes
from service.books.actors import FLOOR
from service.books.format.documents import Document, to_document
from service.books.table.kinds.banked_hands import BankedHand
from service.books.table.kinds.hands import Hand, RecordHand
from service.books.table.kinds.misdeals import DeadOffer, Misdeal, RecordMisdeal
from service.books.table.kinds.offers import offer_of
from service.games.banked.hands import Tableau
from service.games.bets import Bet
from service.games.punto import GivenSide, Outcome, Progress, SideTotal, progress
from service.games.rules import CommissionMethod
from service.names import MAX_WAGERS

routes = Routes("Hands", "Recording play.")

_MOST_CARDS = 20
_BETS: dict[str, StrEnum] = {bet.value: bet for bets in (Bet, Tableau) for bet in bets}


class _SideTotalRequest(Fields):
    makes = SideTotal
    total = fields.whole(least=0, most=9, required=True)
    count = fields.whole(least=2, most=3, required=True)


_SEEN, _TOTAL = Many(fields.card(), _MOST_CARDS), _SideTotalRequest()


def _read_side(value: Any) -> GivenSide:
    side: GivenSide = _TOTAL.load(value) if isinstance(value, dict) else _SEEN.deserialize(value)
    return side


def _side() -> Parsed:
    schema = {"anyOf": [array(CARD_SCHEMA), record({"total": WHOLE, "count": WHOLE})]}
    return Parsed(_read_side, schema, "Its cards or, from a terminal that sees none, its total and how many.")


def _read_bet(value: Any) -> StrEnum:
    bet = _BETS.get(value.strip().lower()) if isinstance(value, str) else None
    if bet is None:
        raise ValueError(f"Send one of {', '.join(Bet)}; or, in banque, {', '.join(Tableau)}.")
    return bet


class _Wager(Fields):
    patron = fields.identifier()
    seat = fields.seat()
    paid = fields.decimal("What really changed hands beyond the stake: negative when it was taken.")


class WagerRequest(_Wager):
    makes = offer_of
    bet = Parsed(_read_bet, {"type": "string", "enum": list(_BETS)}, "Required, but in chemin de fer, which has none.")
    amount = fields.decimal("Required, unless `banco` stands in its place.")
    banco = fields.truth("Play for the whole bank, where a patron banks.")
    commission_method = fields.choice(CommissionMethod, "Overrides the table's.")


class DeadWagerRequest(_Wager):
    makes = DeadOffer
    bet = fields.identifier()
    amount = fields.decimal()


class _Dealt(Happening):
    shoe = fields.whole("It defaults to the shoe that was open at `at`.")
    dealer = fields.identifier()
    cards = Many(fields.card(), _MOST_CARDS)


class HandRequest(_Dealt):
    makes = RecordHand
    number = fields.whole("Its number in the shoe. It defaults to the next.")
    player = _side()
    banker = _side()
    right = _side()
    left = _side()
    outcome = fields.choice(Outcome, "Checked against the cards, or given alone.")
    wagers = Many(Nested(WagerRequest), MAX_WAGERS)


class MisdealRequest(_Dealt):
    makes = RecordMisdeal
    reason = fields.free_text(required=True)
    wagers = Many(Nested(DeadWagerRequest), MAX_WAGERS)


class DealRequest(Fields):
    cards = Many(fields.card(), _MOST_CARDS, required=True)


_HAND = {
    "dealer": "D17",
    "player": ["4H", "KS", "2C"],
    "banker": ["7D", "QC"],
    "wagers": [{"patron": "P1001", "seat": 3, "bet": "banker", "amount": "500"}],
}


@recording(routes, "hands", FLOOR, HandRequest, {"anyOf": [entry_shape(Hand), entry_shape(BankedHand)]}, _HAND)
def record_hand(table: str, body: RecordHand) -> Response:
    """Settle and record a hand

    Give the cards as `player` and `banker`, or as `cards` in dealing order. They are checked against the drawing rules.
    Chemin de fer takes only `player` and `banker`, and banque `right`, `left` and `banker`.
    """
    return recorded(table, body)


@recording(routes, "misdeals", FLOOR, MisdealRequest, entry_shape(Misdeal), {"reason": "A card fell face up"})
def record_misdeal(table: str, body: RecordMisdeal) -> Response:
    """Record a dead hand

    Nothing is settled, so whatever was `paid` on it is a mispay.
    """
    return recorded(table, body)


@routes.declare("POST", "/deal", ANYONE, shape(Progress), body=DealRequest, example={"cards": ["4H", "7D", "KS", "QC"]})
def deal(body: dict[str, Any]) -> Document:
    """Ask who draws next

    Send the cards so far, in dealing order. Nothing is recorded.
    """
    return to_document(progress(body["cards"]))
