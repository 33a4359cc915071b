"""A route's body inside another request: an event of a batch, or the replacement of a void."""

from marshmallow import Schema

from service.api.parsing import load
from service.api.resources.banks import BankRequest
from service.api.resources.commission import CommissionRequest
from service.api.resources.hands import HandRequest, MisdealRequest
from service.api.resources.shifts import CloserRequest, CountRequest, MovementRequest, OpenerRequest
from service.api.resources.shoes import ShoeRequest
from service.books.documents import Document
from service.books.kinds.shifts import CloseShift, CountBox
from service.books.kinds.voids import require_voidable
from service.books.requests import Request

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
