"""A route's body inside another request: an event of a batch, or the replacement of a void."""

from marshmallow import Schema

from service.api.requests.parsing import load
from service.api.resources.floor.banks import BankRequest
from service.api.resources.floor.commission import CommissionRequest
from service.api.resources.floor.hands import HandRequest, MisdealRequest
from service.api.resources.floor.shifts import CloserRequest, CountRequest, MovementRequest, OpenerRequest
from service.api.resources.floor.shoes import ShoeRequest
from service.books.format.documents import Document
from service.books.requests import Request
from service.books.table.kinds.shifts import CloseShift, CountBox
from service.books.voids import require_voidable

BATCHED: dict[str, Schema] = {
    "hands": HandRequest(),
    "shoes": ShoeRequest(),
    "misdeals": MisdealRequest(),
    "commission": CommissionRequest(),
    "movements": MovementRequest(),
    "bank": BankRequest(),
}
_REPLACING: dict[str, Schema] = {
    "hand": BATCHED["hands"],
    "misdeal": BATCHED["misdeals"],
    "commission": BATCHED["commission"],
    "movement": BATCHED["movements"],
    "bank": BATCHED["bank"],
    "opener": OpenerRequest(),
    "closer": CloserRequest(),
    "count": CountRequest(),
}
_OF_A_SHIFT = {"closer": CloseShift, "count": CountBox}


def replacement_of(original: Document, body: object) -> Request:
    kind = original["kind"]
    require_voidable(kind)
    loaded = load(_REPLACING[kind], body, "/replacement")
    replacement: Request = _OF_A_SHIFT[kind](shift=original["shift"], **loaded) if kind in _OF_A_SHIFT else loaded
    return replacement
