"""The bank of a player-banked table."""

from flask import Response
from marshmallow.fields import Nested

from service.api.recording import Happening, entry_shape, recorded, recording
from service.api.requests import fields
from service.api.requests.schemas import Fields, Many
from service.api.routing import Routes
from service.books.actors import FLOOR
from service.books.table.kinds.banks import BankChange, Bid, ChangeBank
from service.games.banked.actions import BankAction

routes = Routes("Banks", "Who banks at chemin de fer and baccarat banque.")

_MOST_BIDS = 200


class BidRequest(Fields):
    makes = Bid
    patron = fields.identifier()
    seat = fields.seat()
    amount = fields.decimal(required=True)


class BankRequest(Happening):
    makes = ChangeBank
    action = fields.choice(BankAction, required=True)
    patron = fields.identifier("The banker, who need be named only to `open` or `take`.")
    seat = fields.seat()
    amount = fields.decimal("What an `open` puts up, or a `raise` adds.")
    bids = Many(Nested(BidRequest), _MOST_BIDS)


_EXAMPLE = {"action": "open", "patron": "P1", "seat": 1, "amount": "1000"}


@recording(routes, "bank", FLOOR, BankRequest, entry_shape(BankChange), _EXAMPLE)
def change_bank(table: str, body: ChangeBank) -> Response:
    """Open, raise, pass, take, accept or retire a bank

    Chemin de fer has `pass`. Banque has `accept` and `retire`, and its `open` may carry the auction's `bids`.
    """
    return recorded(table, body)
